"""A Jupyter Server extension that saves each board as its still picture. Installing poolkit enables it.

A live board is nothing without its kernel, and JupyterLab would show an error for it in place of the picture.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
OURS = "poolkit"  # a key in the metadata of a widget's output, and the class of its outermost box

Node = dict[str, Any]  # a part of a notebook
Models = dict[str, Node]  # the widgets whose state a notebook holds, by their ids


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)


def keep_stills(model: Node, **_: object) -> None:
    """Take the live boards out of a notebook that is about to be saved. Other widgets stay as they are."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    notebook = model["content"]
    saved = notebook.get("metadata", {}).get("widgets", {})
    models: Models = saved.get(STATE, {}).get("state", {})
    boards = {name for name, widget in models.items() if OURS in widget.get("state", {}).get("_dom_classes", ())}

    in_view = set()
    for output in _outputs(notebook, models):
        data = output.get("data", {})
        if VIEW not in data:
            continue
        name = data[VIEW].get("model_id")
        if "image/png" in data and (OURS in output.get("metadata", {}) or name in boards):
            del data[VIEW]
        else:
            in_view.add(name)

    # A board in a layout of the user's own has no still, so that layout keeps it.
    ours = _with_parts(boards, models)
    needed = _with_parts(in_view | (models.keys() - ours), models)
    for name in ours - needed:
        del models[name]
    if ours and not models:
        del notebook["metadata"]["widgets"]


def _outputs(notebook: Node, models: Models) -> Iterator[Node]:
    for cell in notebook.get("cells", ()):
        yield from cell.get("outputs", ())
    for widget in models.values():
        if widget.get("model_name") == "OutputModel":
            yield from widget["state"].get("outputs", ())


def _with_parts(names: Iterable[str], models: Models) -> set[str]:
    """These widgets, with their children, layouts and styles."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name in models and name not in found:
            found.add(name)
            waiting += re.findall(r'"IPY_MODEL_([\w-]+)"', json.dumps(models[name]))
    return found
