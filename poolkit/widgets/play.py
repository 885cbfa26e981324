"""Solve a puzzle yourself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from poolkit.board.entries import Entries
from poolkit.board.history import History
from poolkit.board.kept import Kept
from poolkit.board.lab import Lab
from poolkit.board.saver import file_box, path_in
from poolkit.board.state import DIGIT_KEYS, UNDO_KEYS, Live
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.games import game_of
from poolkit.grid import DIGITS, Cell, Direction, Grid
from poolkit.pictures.scene import Scene
from poolkit.puzzle import Puzzle
from poolkit.solves.explain import Walk, explain
from poolkit.solves.hints import Hint, hint
from poolkit.solves.why_not import with_links
from poolkit.support.grammar import counted

MOST_LEAD_UP = 3
PENS = {
    "digit": "Click a cell, then type or press a digit. With Shift it is a pencil mark.",
    "pencil mark": "Click a cell, then type or press the digits to pencil in.",
}
KEYS = (*DIGIT_KEYS, *(f"Shift+{key}" for key in DIGIT_KEYS), *UNDO_KEYS, "0", "Delete", "Arrow", "Escape", "h")


def _lead_up(hint: Hint) -> list[str]:
    if not hint.lead_up:
        return []
    shown = hint.lead_up[-MOST_LEAD_UP:]
    last = f". The last {len(shown)}" * (len(shown) < len(hint.lead_up))
    opening = f"It rests on {counted(len(hint.lead_up), 'deduction')} that your board doesn't show{last}:"
    return [opening, *(f"• {step.text}" for step in shown)]


class Play(Lab):
    """Enter digits and pencil marks, undo, and ask for hints that start from your own position.

    From your first move on the page, your work is kept beside the notebook, and picked up when it is next shown.
    """

    def __init__(self, puzzle: Walk | Source, *, theme: str = "felt") -> None:
        super().__init__(theme)
        self._begin(puzzle.puzzle if isinstance(puzzle, Walk) else load(puzzle))
        self._walk = puzzle if isinstance(puzzle, Walk) else None  # else found at the first hint
        self._pen = self._choice("Write", self._pens, lambda _: None)
        self._file = file_box("earlier.play.json")
        digits = (self._button(str(digit), partial(self._pressed, digit)) for digit in DIGITS)
        self._lay_out(
            [
                [self._pen],
                [*digits, self._button("Erase", self._write)],
                [
                    self._button("Hint", self._ask, tooltip="Press again for a stronger hint (H)"),
                    self._button("Apply hint", self._apply),
                    self._button("Fill in pencil marks", lambda: self._history.do(self._now.pencilled())),
                    self._button("Undo", lambda: self._history.undo()),
                    self._button("Redo", lambda: self._history.redo()),
                ],
            ],
            [[self._file, self._button("Open", self._open), self._button("Start afresh", self._afresh)]],
        )

    def _begin(self, puzzle: Puzzle) -> None:
        self._history = History(Entries(puzzle))
        self._last_kept, game = self._now, game_of(puzzle.rules)
        self._playing = game and game.part("playing")
        self._kept = Kept("play", puzzle.title, self._now.puzzle_key, self._read)
        self._cell: Cell | None = None
        self._asked: tuple[Entries, int, Hint] | None = None

    @property
    def entries(self) -> Grid:
        """The digits that you have entered."""
        return dict(self._now.digits)

    @property
    def _now(self) -> Entries:
        return self._history.now

    @property
    def _pens(self) -> dict[str, str]:
        return PENS | (self._playing.PENS if self._playing else {})

    @property
    def _hint(self) -> tuple[int, Hint] | None:
        """A hint lasts until the next move."""
        return self._asked[1:] if self._asked and self._asked[0] is self._now else None

    def scene(self) -> Scene:
        scene, notes = self._now.scene(), self._notes(self._now)
        if not self._hint:
            caption = "\n".join(filter(None, (scene.caption, notes.caption)))
            return scene.marked(*notes.marks, caption=caption)
        strength, hint = self._hint
        title, words = f"Hint {strength} of 3", [hint.text, "Press Hint again for more."]
        if hint.wrong or not hint.step:
            title, words = "A mistake" if hint.wrong else "No hint is left", [hint.text]
        elif strength == 3:
            words = [with_links(hint.text, hint.step), *_lead_up(hint)]
        scene, drawing = hint.scene(), () if notes.caption else notes.marks  # a trial would be taken for the hint
        return scene.marked(*drawing, title=title, caption="\n".join(words))

    def _notes(self, entries: Entries) -> Scene:
        return self._playing.shown(entries) if self._playing else Scene()

    def _live(self) -> Live:
        live = Live(where=self._pens[self._pen.value], keys=KEYS, selected=str(self._cell or ""))
        if self._playing and self._pen.value not in PENS:
            live["drag"] = self._playing.DRAG
        return live

    def _sync(self) -> None:
        self._file.placeholder = self._kept.name or "earlier.play.json"

    # Moves

    def _clicked(self, cell: Cell) -> None:
        self._cell = cell
        if self._pen.value not in PENS:
            self._history.do(self._noted(self._now, (cell,)))

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> None:
        def stages(start: Entries) -> Iterator[Entries]:
            return (self._noted(start, cells[: n + 1], way) for n in range(1, len(cells)))

        self._cell = cells[-1]
        self._history.drag(stages, self._dragging)

    def _noted(
        self, entries: Entries, cells: tuple[Cell, ...], way: Direction | None = None, digit: int = 0
    ) -> Entries:
        assert self._playing
        return replace(entries, notes=self._playing.drawn(entries, self._pen.value, cells, way, digit))

    def _keyed(self, key: str, cell: Cell) -> None:
        if key in UNDO_KEYS:
            self._history.undo() if key == "Undo" else self._history.redo()
        elif key == "h":
            self._ask()
        elif key == "Escape":
            self._asked = None
        elif key == "Arrow":
            self._cell = cell
        else:
            self._cell = self._cell and cell  # until a cell is chosen, no cursor shows where a digit would go
            self._write() if key in ("0", "Delete") else self._pressed(int(key[-1]), pencil=key.startswith("Shift"))

    def _write(self, digit: int | None = None, marks: set[int] | None = None) -> None:
        if not self._cell:
            raise PuzzleError("Click a cell first.")
        self._history.do(self._now.written(self._cell, digit, marks or ()))

    def _pressed(self, digit: int, pencil: bool = False) -> None:
        """Pressing what is already there takes it out."""
        if pencil or self._pen.value == "pencil mark":
            self._write(marks={digit} ^ set(self._now.pencil.get(self._cell, ()) if self._cell else ()))
        elif self._pen.value not in PENS and (tried := self._noted(self._now, (), digit=digit)) != self._now:
            self._history.do(tried)
        else:
            self._write(None if self._cell and self._now.digits.get(self._cell) == digit else digit)

    # Hints

    def _found(self, strength: int) -> Hint:
        if self._walk is None:
            self._say("Looking for a hint...")
            self._walk = explain(self._now.puzzle, progress=False)
        now = self._now
        return hint(self._walk, now.digits, now.pencil, strength, jotted=now.pencil.keys() - now.complete)

    def _ask(self) -> None:
        strength = min(self._hint[0] + 1, 3) if self._hint else 1
        self._asked = self._now, strength, self._found(strength)

    def _apply(self) -> str:
        found = self._found(3)
        self._history.do(self._now.following(found))
        return found.text

    # Kept work

    def _read(self, fields: dict[str, Any]) -> Entries:
        entries = self._now.read(fields)
        self._notes(entries)  # or refuse
        return entries

    def _pick_up(self) -> str:
        entries, faults = self._kept.latest()
        self._history.do(entries or self._now)
        self._last_kept = self._now
        return " ".join([*faults, *[f"Picked up your work from {self._kept.name}."] * bool(entries)])

    def _keep(self) -> None:
        if self._now != self._last_kept:
            self._kept.write(self._now.fields())
            self._last_kept = self._now
            self._sync()

    def _afresh(self) -> str:
        self._history.do(Entries(self._now.puzzle))
        return "Started afresh." + (self._kept.leave() if self._now != self._last_kept else "")

    def _open(self) -> str:
        """Earlier work on this puzzle, or another puzzle."""
        path = path_in(self._file)
        if path.name.endswith(".play.json"):
            self._history.do(self._kept.open(path))
            return f"Opened {path}." + (self._kept.leave() if self._now != self._last_kept else "")
        self._begin(load(path))
        self._walk = None
        self._pen.options, self._pen.value = tuple(self._pens), "digit"
        return f"Opened {path}. {self._pick_up()}".strip()

    def _told(self, event: dict[str, Any]) -> str:
        self._file.value = event["text"]
        return self._open()
