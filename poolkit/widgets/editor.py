"""Enter or set a puzzle."""

from __future__ import annotations

import asyncio
import os
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import ipywidgets as ui

from poolkit.atomic import write_atomically
from poolkit.board.history import History
from poolkit.board.lab import Lab, classed
from poolkit.board.saver import Saver
from poolkit.errors import PuzzleError, quoted
from poolkit.files import Draft, load_draft
from poolkit.files.sources import Source
from poolkit.files.typed_grids import givens_of
from poolkit.games import GAMES
from poolkit.grid import DIGITS, Cell, CellsLike, Direction
from poolkit.puzzle import Puzzle
from poolkit.scene import Scene, Shade
from poolkit.smt.solve import solve
from poolkit.widgets.sketch import Sketch

QUICK, PATIENT = 1, 30  # seconds for the verdict after each change, and for "Check longer"
LULL = 0.25  # seconds without a click before the verdict is sought
TABLES = (*((game.name, kind) for kind, game in GAMES.items()), ("none", "none"))
READINGS = {key: label for game in GAMES.values() for key, label in game.editing.READINGS.items()}


def verdict(draft: Draft, seconds: float) -> Scene:
    """What is still missing, or else how many solutions there are, with any clues that clash."""
    try:
        result = solve(draft.puzzle(), timeout=seconds)
    except PuzzleError as error:
        key, named, problem = str(error).partition(": ")
        return Scene(caption=f"Unfinished ({key}): {problem}" if named else f"Unfinished. {error}")
    return Scene((Shade(tuple(cell for clue in result.clash for cell in clue.cells), "blocker"),), caption=result.text)


class Editor(Lab):
    """Start from "bumper" or "snooker" (an empty table), or from a puzzle, a draft, a file or a link.

    `path` is where Save writes; a TOML file that is opened is saved in place.
    """

    def __init__(
        self, source: Source = "bumper", *, path: str | os.PathLike[str] | None = None, theme: str = "felt"
    ) -> None:
        super().__init__(theme)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            game = GAMES.get(source.strip().lower()) if isinstance(source, str) else None
            draft = Draft(rules=(game.editing.EMPTY,)) if game else load_draft(source, partial=True)
        self._warnings = [f"Warning: {warning.message}" for warning in caught if warning.category is UserWarning]
        self._history = History(Sketch.of(draft))
        self._verdict: tuple[Draft, Scene] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._saver = Saver(self, "Save", self._write, self._is_own)
        self._saver.name.placeholder = "puzzle.toml"
        name = os.path.expanduser(source) if isinstance(source, str | os.PathLike) else ""
        opened = name.endswith(".toml") and os.path.isfile(name)
        self._saver.name.value = str(path or (name if opened else ""))
        self._saved = (Path(name).resolve(), draft.to_toml().encode()) if opened else None
        self._build()
        self._check(QUICK)
        self._refresh()

    def _build(self) -> None:
        self._table = self._choice("Table", TABLES, lambda kind: self._history.do(self._now.with_table(kind)))
        self._usual = self._button("Usual layout", lambda: self._change(self._now.editing.usual))
        self._tool = self._choice("Tool", self._now.tools, self._take)
        self._digit = self._choice("Digit", DIGITS, lambda _: self._take("given"))
        self._arrows = [self._button(way, partial(self._arrow, way)) for way in Direction]
        self._arrow_row = [ui.Label("Arrows"), *self._arrows]
        self._sum = classed(self._box("Sum", lambda text: self._history.do(self._now.with_sum(text))), "pk-short")
        self._credits = {key: self._box(key.title(), partial(self._credit, key)) for key in ("title", "author")}
        self._readings = {key: self._tick(label, partial(self._read, key)) for key, label in READINGS.items()}
        self._givens = self._box("Givens", self._paste, placeholder="or paste all 81 cells, then Enter")
        self._lay_out(
            [self._table, self._usual],
            [self._tool],
            [self._digit],
            self._arrow_row,
            [
                self._sum,
                self._button("Finish", lambda: self._take(self._now.tool), tooltip="End this line or cage"),
                self._button("Undo", self._history.undo),
                self._button("Redo", self._history.redo),
            ],
            *([classed(box, "pk-wide")] for box in (self._givens, *self._credits.values())),
            self._readings.values(),
            self._saver.row,
            [self._button("Check longer", self._check_longer, tooltip=f"Give the verdict up to {PATIENT} s")],
        )

    @property
    def draft(self) -> Draft:
        """The puzzle as it stands, finished or not."""
        return self._now.draft

    @property
    def puzzle(self) -> Puzzle:
        """The finished puzzle, or a PuzzleError that says what is missing."""
        return self.draft.puzzle()

    @property
    def _now(self) -> Sketch:
        return self._history.now

    @property
    def _clues(self) -> Draft:
        return replace(self.draft, title="", author="")

    def click(self, cells: CellsLike) -> Self:
        super().click(cells)
        self._act(self._check, QUICK)
        return self

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        super().close()

    def scene(self) -> Scene:
        now, found = self._now, self._found or Scene(caption="Checking...")
        scene, held = self.draft.scene(), f" In hand: {' '.join(map(str, now.held))}." if now.held else ""
        words = [found.caption, now.tools[now.tool] + held, *self._warnings]
        marks = (*scene.marks, Shade(now.held, "focus"), *found.marks)
        return replace(scene, marks=marks, title=scene.title or "Untitled", caption="\n".join(words))

    def _edit(self, draft: Draft) -> None:
        self._history.do(replace(self._now, draft=draft))

    def _change(self, edit: Callable[[Any], Any]) -> None:
        self._history.do(self._now.with_game(edit(self._now.game)))

    def _clicked(self, cell: Cell) -> None:
        self._history.do(self._now.clicked(cell, self._digit.value))

    def _take(self, tool: str) -> None:
        """Changing tools is no move to undo."""
        self._history.now = self._now.taking(tool)

    def _arrow(self, way: Direction) -> None:
        self._history.do(self._now.with_arrow(way))

    def _credit(self, key: str, text: Any) -> None:
        self._edit(replace(self.draft, **{key: text}))

    def _read(self, reading: str, on: bool) -> None:
        self._change(partial(self._now.editing.with_readings, **{reading: on}))

    def _paste(self, text: str) -> None:
        if text.strip():
            self._edit(replace(self.draft, givens=givens_of(text)))
            self._givens.value = ""

    def _write(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            raise PuzzleError(f"{quoted(path.name)} is not a puzzle file's name: end it in .toml.")
        data = self.draft.to_toml().encode()
        write_atomically(path, data)
        self._saved = path.resolve(), data

    def _is_own(self, path: Path) -> bool:
        """Not if it was changed behind the editor's back, or holds comments that a save would lose."""
        if not self._saved or path.resolve() != self._saved[0] or not os.access(path, os.R_OK):
            return False
        return path.read_bytes() == self._saved[1]

    # The verdict

    @property
    def _found(self) -> Scene | None:
        return self._verdict[1] if self._verdict and self._verdict[0] == self._clues else None

    def _check(self, seconds: float) -> str:
        if not self._found or seconds > QUICK:
            self._verdict = self._clues, verdict(self._clues, seconds)
        return self._notice

    def _check_longer(self) -> None:
        self._wait(f"Checking for up to {PATIENT} s...")
        self._check(PATIENT)

    def _sync(self) -> None:
        now, kind = self._now, self._now.kind
        if self._tool.options != tuple(now.tools):
            self._tool.options = tuple(now.tools)
        self._table.value, self._tool.value, self._usual.disabled = kind, now.tool, kind == "none"
        self._sum.value = str(now.cage.total or "") if now.cage else ""
        for key, box in self._credits.items():
            box.value = getattr(self.draft, key)
        for control in self._arrow_row:
            control.layout.display = None if hasattr(now.editing, "with_arrow") else "none"
        for key, tick in self._readings.items():
            value = now.editing.readings(now.game).get(key) if now.game else None
            tick.value, tick.layout.display = bool(value), "none" if value is None else None
        self._check_soon()

    def _check_soon(self) -> None:
        """The picture goes first, and a run of clicks is checked once."""
        if self._timer:
            self._timer.cancel()
        if not self._found:
            try:
                self._timer = asyncio.get_running_loop().call_later(LULL, self._act, self._check, QUICK)
            except RuntimeError:  # no kernel, so no later
                self._check(QUICK)
                self._refresh()
