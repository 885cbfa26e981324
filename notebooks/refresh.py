"""Run the notebooks and save them with their outputs: `python notebooks/refresh.py [NOTEBOOK ...]`.

After editing a lesson, run this and then `pytest tests/test_notebooks.py`, whose docstring says how facts are checked.

A hidden answer's picture is part of its Markdown cell, so that one click opens both and no kernel is needed. The code
that draws it is that cell's "picture" metadata.
"""

import os
import re
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from poolkit.support.atomic import write_atomically

NOTEBOOKS = sorted(Path(__file__).parent.glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
PICTURE = re.compile(r"!\[[^]]*\]\(attachment:answer.png\)")
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

Node = Any  # nbformat has no type annotations
notebooks: Any = nbformat


def read(path: Path) -> Node:
    return notebooks.read(path, as_version=4)


def run(notebook: Node, folder: Path) -> None:
    """Run every cell, with `folder` as the working folder."""
    client = NotebookClient(notebook, timeout=600, store_widget_state=False, record_timing=False, coalesce_streams=True)
    # A user's start-up files or matplotlib backend would change the outputs.
    env = {key: value for key, value in os.environ.items() if key != "MPLBACKEND"}
    with TemporaryDirectory() as private:
        # Sockets in a private folder need no free ports. With no folders to search, the only kernel is this Python.
        sockets = {"transport": "ipc", "ip": f"{private}/kernel"} if os.name == "posix" else {}
        client.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **sockets)
        client.execute(cwd=str(folder), env=env | {"IPYTHONDIR": private})


def is_progress(output: Node) -> bool:
    """The empty output that a progress bar leaves on a slow machine."""
    return bool(output.get("data") == {})


def tidy(notebook: Node) -> None:
    """Keep only what is the same on every run, and reads well with no kernel."""
    notebook.metadata = notebooks.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata.pop("execution", None)
            cell.outputs = [output for output in cell.outputs if not is_progress(output)]
            if "jupyter-only" in cell.metadata.get("tags", ()):
                cell.outputs = []  # such as a link to a file that only this run wrote
            for output in cell.outputs:
                # With no kernel behind it, a trusted notebook would show an error in place of the still picture.
                output.get("data", {}).pop(WIDGET, None)


def edition(notebook: Node) -> str:
    """It changes with a lesson's words or code, and stays in a learner's copy. `poolkit lab` compares the two."""
    return sha256("\n".join(PICTURE.sub("", cell.source) for cell in notebook.cells).encode()).hexdigest()[:12]


def attach(cell: Node, drawn: Node) -> None:
    """Put the picture that a code cell has drawn into a Markdown cell."""
    [output] = drawn.outputs
    alt = re.sub(r"[][<>*_`$\\]", "", output.metadata["image/png"]["alt"])
    cell.attachments = {"answer.png": {"image/png": output.data["image/png"]}}
    cell.source = PICTURE.sub(f"![{alt}](attachment:answer.png)", cell.source)


def refresh(path: Path) -> None:
    notebook = read(path)
    cells = notebook.cells
    notebook.cells = ran = [
        notebooks.v4.new_code_cell(cell.metadata.picture) if "picture" in cell.metadata else cell for cell in cells
    ]
    with TemporaryDirectory() as folder:
        run(notebook, Path(folder))
    tidy(notebook)
    for cell, drawn in zip(cells, ran, strict=True):
        if cell is not drawn:
            attach(cell, drawn)
    notebook.cells = cells
    notebook.metadata.poolkit = {"edition": edition(notebook)}
    for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), 1):
        for counted in (cell, *(output for output in cell.outputs if "execution_count" in output)):
            counted.execution_count = count
    write_atomically(path, f"{notebooks.writes(notebook)}\n".encode())


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or NOTEBOOKS:
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
