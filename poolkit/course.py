"""`poolkit lab`: copy the course to a working folder, and open it."""

import os
import subprocess
import sys
from pathlib import Path

from poolkit.atomic import write_atomically
from poolkit.files import shipped

# With its widgets' state saved in it, a notebook shows their last pictures when it is next opened.
SETTINGS = Path(__file__).with_name("board") / "settings"


def copy_course(folder: Path) -> list[Path]:
    """Copy the notebooks that the folder lacks. One that is there already is the user's, and stays as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(shipped.folder("notebooks").glob("*.ipynb"))
    for notebook in notebooks:
        if not os.path.lexists(folder / notebook.name):
            write_atomically(folder / notebook.name, notebook.read_bytes())
    return [folder / notebook.name for notebook in notebooks]


def open_lab(folder: Path, options: list[str]) -> int:
    first, *_ = copy_course(folder)
    print(f"The notebooks are in {folder}. Delete one to get a fresh copy next time.", file=sys.stderr)
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{first.name}", f"--LabApp.app_settings_dir={SETTINGS}", *options]
    # Jupyter's kernel is the first `python` on PATH in some set-ups, and it must be the one that has poolkit.
    env = os.environ | {"PATH": os.pathsep.join((str(Path(sys.executable).parent), os.environ.get("PATH", "")))}
    if os.name == "posix":
        os.execve(sys.executable, command, env)  # so that Ctrl-C is JupyterLab's to handle
    return subprocess.call(command, env=env)
