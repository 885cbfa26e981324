"""A box for a file's name, a Save button, and a question before anything is overwritten."""

import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets as ui

from poolkit.board.kept import is_writable
from poolkit.board.lab import Control, Lab, classed, shown_if
from poolkit.errors import PuzzleError, quoted
from poolkit.support.grammar import counted


def path_in(box: Control) -> Path:
    """An empty box stands for the name that it suggests, and a bare name takes that one's ending."""
    name = box.value.strip() or box.placeholder
    ending = "" if os.path.splitext(name)[1] else os.path.splitext(box.placeholder)[1]
    if "\0" in name or name.endswith(("/", os.sep)) or os.path.isdir(os.path.expanduser(name + ending)):
        raise PuzzleError(f"{quoted(name)} is not a name for a file. Type one such as {box.placeholder}.")
    return Path(os.path.expanduser(name + ending))


def all_of(path: Path) -> str:
    return f"the {counted(path.lstat().st_size, 'byte')} that it holds"


class Saver:
    """`write` saves to a path. `at_stake` says what replacing a file would lose, or None if there is no need to ask."""

    def __init__(
        self, lab: Lab, label: str, write: Callable[[Path], object], at_stake: Callable[[Path], str | None] = all_of
    ) -> None:
        self._write, self._at_stake = write, at_stake
        # Enter in it sends a "submit" event.
        self.name = classed(ui.Text(description="File"), "pk-wide", "pk-submits")
        self._replace = lab._button("Replace", self._confirm, tooltip="Overwrite the file of that name")
        self._replace.button_style = "danger"
        # Replace takes its room from the box. After Save, it would push Save aside and appear under the pointer.
        self.row = (self.name, self._replace, lab._button(label, self.save))
        self._question = ""
        self._asked_about: tuple[Path, int] | None = None

    def save(self) -> str:
        path = path_in(self.name)
        if os.path.lexists(path) and (lost := self._at_stake(path)):
            self._asked_about = _version(path)
            locked = "" if is_writable(path) else ", and is read-only"
            self._question = (
                f"Not saved: {path} already exists{locked}. Replacing it would lose {lost}. "
                "Press Replace, or type another name."
            )
            return self._question
        return self._written(path)

    def sync(self, notice: str) -> None:
        """Replace is there only for as long as its question is."""
        if not (self._question and notice.startswith(self._question)):
            self._asked_about = None
        shown_if(self._asked_about, self._replace)

    def _confirm(self) -> str:
        """The answer holds only for the file that was asked about, as it then was."""
        path = path_in(self.name)
        if os.path.lexists(path) and _version(path) == self._asked_about:
            return self._written(path)
        return self.save()

    def _written(self, path: Path) -> str:
        try:
            self._write(path)
        except OSError as error:
            raise PuzzleError(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None
        return f"Saved {path}."


def _version(path: Path) -> tuple[Path, int]:
    return path, path.stat().st_mtime_ns if path.exists() else 0
