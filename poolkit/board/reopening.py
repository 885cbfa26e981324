"""JupyterLab's options for a notebook whose boards still show when it is opened again."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

VIEW, STATE = (f"application/vnd.jupyter.widget-{part}+json" for part in ("view", "state"))
OPTIONS = [
    f"--LabApp.app_settings_dir={Path(__file__).with_name('settings')}",  # which saves the widgets' state
    f"--ContentsManager.pre_save_hook={__name__}.keep_boards",
]


def keep_boards(model: dict[str, Any], path: str, contents_manager: Any) -> None:
    """JupyterLab saves no state for a widget whose kernel has gone. Keep what the file had, or else the still."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    notebook = model["content"]
    outputs = (output.get("data", {}) for cell in notebook["cells"] for output in cell.get("outputs", ()))
    states = _states(notebook)
    if not (lost := [data for data in outputs if VIEW in data and data[VIEW]["model_id"] not in states]):
        return
    try:
        old = _states(json.loads(Path(contents_manager.root_dir, path.strip("/")).read_bytes()))
    except (OSError, ValueError, LookupError):  # a new file, or a damaged one: the save must go ahead
        old = {}
    for data in lost:
        if data[VIEW]["model_id"] in old:
            states |= dict(_with_parts(data[VIEW]["model_id"], old))
        elif "image/png" in data:
            del data[VIEW]
    notebook["metadata"]["widgets"] = {STATE: {"version_major": 2, "version_minor": 0, "state": states}}


def _states(notebook: dict[str, Any]) -> dict[str, Any]:
    return dict(notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {}))


def _with_parts(name: str, states: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    yield name, states[name]
    for part in states.keys() & set(re.findall(r'"IPY_MODEL_(\w+)"', json.dumps(states[name]))):
        yield from _with_parts(part, states)
