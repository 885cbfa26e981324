"""`poolkit lab`: copy the course to a working folder, and open it."""

import json
import os
import subprocess
import sys
from pathlib import Path

from poolkit.files import shipped
from poolkit.support.atomic import write_atomically
from poolkit.support.grammar import listed


def copy_course(folder: Path) -> list[Path]:
    """Copy the notebooks that the folder lacks. One that is there already is the user's, and stays as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(shipped.folder("notebooks").glob("*.ipynb"))
    for notebook in notebooks:
        if not os.path.lexists(folder / notebook.name):
            write_atomically(folder / notebook.name, notebook.read_bytes())
    return [folder / notebook.name for notebook in notebooks]


def outdated(copy: Path) -> bool:
    """Whether it comes from another edition of its lesson. Running or editing a notebook leaves its edition alone."""
    lesson = json.loads((shipped.folder("notebooks") / copy.name).read_bytes())
    readable = copy.is_file() and os.access(copy, os.R_OK)
    return readable and lesson["metadata"]["poolkit"]["edition"].encode() not in copy.read_bytes()


def open_lab(folder: Path, options: list[str]) -> int:
    copies = copy_course(folder)
    print(f"The notebooks are in {folder}. Delete one to get a fresh copy next time.", file=sys.stderr)
    if old := [copy.name for copy in copies if outdated(copy)]:
        news = f"poolkit's own copy is newer than your {listed(old, most=11)}. Nothing was replaced."
        how = "rename yours and run this again; or get them all with `poolkit lab --dir NEW-FOLDER`"
        print(f"{news}\nTo get a newer copy, {how}.", file=sys.stderr)
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{copies[0].name}", *options]
    # Jupyter's kernel is the first `python` on PATH in some set-ups, and it must be the one that has poolkit.
    env = os.environ | {"PATH": os.pathsep.join((str(Path(sys.executable).parent), os.environ.get("PATH", "")))}
    if os.name == "posix":
        os.execve(sys.executable, command, env)  # so that Ctrl-C is JupyterLab's to handle
    return subprocess.call(command, env=env)
