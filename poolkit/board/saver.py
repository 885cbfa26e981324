"""A box for a file's name, a Save button, and a question before anything is overwritten."""

import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets as ui

from poolkit.board.lab import Control, Lab, classed, shown_if
from poolkit.errors import PuzzleError, quoted


def file_box(suggestion: str = "") -> Control:
    """Enter in it sends a "submit" event with its text, which may be ahead of its `value`."""
    return classed(ui.Text(description="File", placeholder=suggestion), "pk-wide", "pk-submits")


def path_in(box: Control) -> Path:
    """An empty box stands for the name that it suggests, and a bare name takes that one's ending."""
    name = box.value.strip() or box.placeholder
    ending = "" if os.path.splitext(name)[1] else os.path.splitext(box.placeholder)[1]
    if "\0" in name or name.endswith(("/", os.sep)) or os.path.isdir(os.path.expanduser(name + ending)):
        raise PuzzleError(f"{quoted(name)} is not a name for a file. Type one such as {box.placeholder}.")
    return Path(os.path.expanduser(name + ending))


class Saver:
    """`write` saves to a path. A file for which `is_own` holds is replaced without asking."""

    def __init__(
        self, lab: Lab, label: str, write: Callable[[Path], object], is_own: Callable[[Path], bool] = lambda _: False
    ) -> None:
        self._write, self._is_own = write, is_own
        self.name = file_box()
        self._replace = lab._button("Replace", self._confirm, tooltip="Overwrite the file of that name")
        self.row = (self.name, lab._button(label, self.save), self._replace)
        self._ask(None)

    def save(self) -> str:
        path = path_in(self.name)
        if os.path.lexists(path) and not self._is_own(path):
            self._ask(path)
            return f"Not saved: {path} already exists. Press Replace to overwrite it, or type another name."
        return self._written(path)

    def _confirm(self) -> str:
        """The answer holds only for the file that was asked about."""
        path = path_in(self.name)
        return self._written(path) if path == self._asked else self.save()

    def _written(self, path: Path) -> str:
        self._ask(None)
        try:
            self._write(path)
        except OSError as error:
            raise PuzzleError(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None
        return f"Saved {path}."

    def _ask(self, path: Path | None) -> None:
        self._asked = path
        shown_if(path, self._replace)
