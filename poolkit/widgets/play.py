"""Solve a puzzle yourself."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property, partial

import ipywidgets as ui

from poolkit.board.entries import Entries
from poolkit.board.history import History
from poolkit.board.lab import Lab, classed, with_links
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.grid import DIGITS, Cell, Grid
from poolkit.scene import Scene, Shade
from poolkit.walk.explain import Walk, explain
from poolkit.walk.hints import Hint

MOST_LEAD_UP = 3


class Play(Lab):
    """Enter digits and pencil marks, undo, and ask for hints that start from your own position."""

    def __init__(self, puzzle: Walk | Source, *, theme: str = "felt") -> None:
        super().__init__(theme)
        if isinstance(puzzle, Walk):
            self._walk = puzzle
        self._history = History(Entries(puzzle.puzzle if isinstance(puzzle, Walk) else load(puzzle)))
        self._cell: Cell | None = None
        self._asked: tuple[Entries, int, Hint] | None = None
        self._pen = self._choice("Write", ("digit", "pencil mark"), lambda _: None)
        # An unseen box on the selected cell takes the keys. Its spaces give Backspace something to delete.
        self._typing = " " * 999
        self._keys = classed(self._watched(ui.Text(self._typing, description="Digit"), self._keyed), "pk-keys")
        digits = (self._button(str(digit), partial(self._pressed, digit)) for digit in DIGITS)
        self._lay_out(
            [self._pen],
            [ui.Label("Press"), *digits, self._button("Erase", self._write)],
            [
                ui.Label("Help"),
                self._button("Hint", self._ask, tooltip="Press again for a stronger hint"),
                self._button("Apply hint", self._apply),
                self._button("Fill in pencil marks", lambda: self._history.do(self._now.pencilled())),
            ],
            [ui.Label("Moves"), self._button("Undo", self._history.undo), self._button("Redo", self._history.redo)],
            [],
            on_board=[self._keys],
        )

    @property
    def entries(self) -> Grid:
        """The digits that you have entered."""
        return dict(self._now.digits)

    @property
    def _now(self) -> Entries:
        return self._history.now

    @cached_property
    def _walk(self) -> Walk:
        """Found at the first hint, so that the board is there at once."""
        self._wait("Looking for a hint...")
        return explain(self._now.puzzle, progress=False)

    @property
    def _hint(self) -> tuple[int, Hint] | None:
        """A hint lasts until the next click on the board, or the next move."""
        return self._asked[1:] if self._asked and self._asked[0] is self._now else None

    def scene(self) -> Scene:
        if not self._hint:
            scene = self._now.scene()
            if not self._cell:
                return replace(scene, caption=f"{scene.caption}\nClick a cell, then press or type a digit.")
            caption = f"{scene.caption}\n{self._cell} is selected."
            return replace(scene, marks=(*scene.marks, Shade((self._cell,), "focus")), caption=caption)
        strength, hint = self._hint
        if hint.wrong or not hint.step:
            return replace(hint.scene(), title="A mistake" if hint.wrong else "No hint is left")
        words = [hint.text, "Press Hint again for more."]
        if strength == 3:
            words = [f"Earlier: {step.text}" for step in hint.lead_up[-MOST_LEAD_UP:]]
            words.append(with_links(hint.text, hint.step))
        return replace(hint.scene(), title=f"Hint {strength} of 3", caption="\n".join(words))

    def _clicked(self, cell: Cell) -> None:
        self._cell, self._asked = cell, None
        self._keys.layout.top, self._keys.layout.left = (f"{10 * n}%" for n in cell)  # or the focus would scroll
        self._keys.focus()

    def _write(self, digit: int | None = None, marks: set[int] | None = None) -> None:
        if not self._cell:
            raise PuzzleError("Click a cell first.")
        self._history.do(self._now.written(self._cell, digit, marks or ()))

    def _pressed(self, digit: int) -> None:
        """Pressing what is already there takes it out."""
        if self._pen.value == "digit":
            self._write(None if self._cell and self._now.digits.get(self._cell) == digit else digit)
        else:
            self._write(marks={digit} ^ set(self._now.pencil.get(self._cell, ()) if self._cell else ()))

    def _keyed(self, text: str) -> None:
        """The box is never cleared, since that would race with the next key."""
        before, self._typing = self._typing, text
        if len(text) < len(before):
            self._write()
        for key in (Counter(text) - Counter(before)).elements():
            if key in "123456789":
                self._pressed(int(key))
            elif key in "0 ":
                self._write()

    def _ask(self) -> None:
        strength = min(self._hint[0] + 1, 3) if self._hint else 1
        self._asked = self._now, strength, self._walk.hint(self._now.digits, self._now.pencil, strength)

    def _apply(self) -> str:
        hint = self._walk.hint(self._now.digits, self._now.pencil, 3)
        self._history.do(self._now.following(hint))
        return hint.text
