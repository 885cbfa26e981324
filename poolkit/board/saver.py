"""A file name, a Save button, and a question before anything is overwritten."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets as ui

from poolkit.board.lab import Lab, classed
from poolkit.errors import PuzzleError, quoted


class Saver:
    """`write` saves to a path. A file for which `is_own` holds is replaced without asking."""

    def __init__(
        self, lab: Lab, label: str, write: Callable[[Path], object], is_own: Callable[[Path], bool] = lambda _: False
    ) -> None:
        self._write, self._is_own = write, is_own
        self._asked: Path | None = None
        self.name = classed(ui.Text(description="File"), "pk-wide")
        self._replace = lab._button("Replace", self._confirm, disabled=True, tooltip="Overwrite the file of that name")
        self.row = (self.name, lab._button(label, self._save), self._replace)

    def _path(self) -> Path:
        """An empty box stands for the name that it suggests, and a bare name takes that one's ending."""
        name = self.name.value.strip() or self.name.placeholder
        ending = "" if os.path.splitext(name)[1] else os.path.splitext(self.name.placeholder)[1]
        if "\0" in name or name.endswith(("/", os.sep)) or os.path.isdir(os.path.expanduser(name + ending)):
            raise PuzzleError(f"{quoted(name)} is not a name for a file. Type one such as {self.name.placeholder}.")
        return Path(os.path.expanduser(name + ending))

    def _save(self) -> str:
        path = self._path()
        if os.path.lexists(path) and not self._is_own(path):
            self._ask(path)
            return f"Not saved: {path} already exists. Press Replace to overwrite it, or type another name."
        return self._written(path)

    def _confirm(self) -> str:
        """The answer holds only for the file that was asked about."""
        return self._written(self._path()) if self._path() == self._asked else self._save()

    def _written(self, path: Path) -> str:
        self._ask(None)
        try:
            self._write(path)
        except OSError as error:
            raise PuzzleError(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None
        return f"Saved {path}."

    def _ask(self, path: Path | None) -> None:
        self._asked, self._replace.disabled = path, path is None
