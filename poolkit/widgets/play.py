"""Solve a puzzle yourself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

from poolkit.board.entries import Entries
from poolkit.board.kept_entries import KeptEntries
from poolkit.board.lab import Lab
from poolkit.board.saver import file_box, path_in
from poolkit.board.state import DIGIT_KEYS, UNDO_KEYS, Live
from poolkit.board.work import Work
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.games import game_of
from poolkit.grid import DIGITS, Cell, Direction, Grid
from poolkit.pictures.scene import Scene
from poolkit.puzzle import Puzzle
from poolkit.solves.explain import Walk, explain
from poolkit.solves.hints import Hint, hint
from poolkit.solves.why_not import with_links
from poolkit.support.grammar import counted, listed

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
    last = f". The last {len(shown)}" if len(shown) < len(hint.lead_up) else ""
    opening = f"It rests on {counted(len(hint.lead_up), 'deduction')} that your board doesn't show{last}:"
    return [opening, *(f"• {step.text}" for step in shown)]


def _playing(puzzle: Puzzle) -> ModuleType | None:
    """The pens of the puzzle's game, if it has one."""
    game = game_of(puzzle.rules)
    return game.part("playing") if game else None


def _notes(entries: Entries) -> Scene:
    playing = _playing(entries.puzzle)
    return playing.shown(entries) if playing else Scene()


class Play(Lab):
    """Enter digits and pencil marks, undo, and ask for hints that start from your own position.

    From your first move on the page, your work is kept beside the notebook, and picked up when it is next shown.
    """

    def __init__(self, puzzle: Walk | Source, *, theme: str = "felt") -> None:
        super().__init__(theme)
        entries = Entries(puzzle.puzzle if isinstance(puzzle, Walk) else load(puzzle))
        self._work = Work(entries, KeptEntries(entries.puzzle, _notes))
        self._cell: Cell | None = None
        self._asked: tuple[Entries, int, Hint] | None = None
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
                    self._button("Fill in pencil marks", self._fill),
                    self._button("Undo", self._work.undo),
                    self._button("Redo", self._work.redo),
                ],
            ],
            [[self._file, self._button("Open", self._open), self._button("Start afresh", self._afresh)]],
        )

    @property
    def entries(self) -> Grid:
        """The digits that you have entered."""
        return dict(self._now.digits)

    @property
    def _now(self) -> Entries:
        return self._work.now

    @property
    def _pens(self) -> dict[str, str]:
        playing = _playing(self._now.puzzle)
        return PENS | (playing.PENS if playing else {})

    @property
    def _hint(self) -> tuple[int, Hint] | None:
        """A hint lasts until the next move."""
        return self._asked[1:] if self._asked and self._asked[0] is self._now else None

    def scene(self) -> Scene:
        scene = self._now.scene()
        notes = _notes(self._now)
        if not self._hint:
            caption = "\n".join(filter(None, (scene.caption, notes.caption)))
            return scene.marked(*notes.marks, caption=caption)
        strength, hint = self._hint
        title, words = f"Hint {strength} of 3", [hint.text, "Press Hint again for more."]
        if hint.wrong or not hint.step:
            title, words = "A mistake" if hint.wrong else "No hint is left", [hint.text]
        elif strength == 3:
            words = [with_links(hint.text, hint.step), *_lead_up(hint)]
        drawing = () if notes.caption else notes.marks  # a trial would be taken for the hint
        return hint.scene().marked(*drawing, title=title, caption="\n".join(words))

    def _live(self) -> Live:
        pen = self._pen.value if self._pen.value in self._pens else "digit"  # another puzzle has other pens
        live = Live(where=self._pens[pen], keys=KEYS, selected=str(self._cell or ""))
        if pen not in PENS and (playing := _playing(self._now.puzzle)):
            live["drag"] = playing.DRAG
        return live

    def _sync(self) -> None:
        if tuple(self._pen.options) != tuple(self._pens):
            self._pen.options = tuple(self._pens)
            self._pen.value = "digit"
        self._file.placeholder = self._work.kept.name or "earlier.play.json"

    # Moves

    def _clicked(self, cell: Cell) -> None:
        self._cell = cell
        if self._pen.value not in PENS:
            self._work.do(self._noted(self._now, (cell,)))

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> None:
        def stages(start: Entries) -> Iterator[Entries]:
            return (self._noted(start, cells[: n + 1], way) for n in range(1, len(cells)))

        self._cell = cells[-1]
        self._work.drag(stages, self._dragging)

    def _noted(
        self, entries: Entries, cells: tuple[Cell, ...], way: Direction | None = None, digit: int = 0
    ) -> Entries:
        playing = _playing(entries.puzzle)
        assert playing
        return replace(entries, notes=playing.drawn(entries, self._pen.value, cells, way, digit))

    def _keyed(self, key: str, cell: Cell) -> str | None:
        if key in UNDO_KEYS:
            return self._work.undo() if key == "Undo" else self._work.redo()
        if key == "h":
            self._ask()
        elif key == "Escape":
            self._asked = None
        elif key == "Arrow":
            self._cell = cell
        else:
            self._type(key, cell)
        return None

    def _type(self, key: str, cell: Cell) -> None:
        self._cell = self._cell and cell  # until a cell is chosen, no cursor shows where a digit would go
        if key in ("0", "Delete"):
            self._write()
        else:
            self._pressed(int(key[-1]), pencil=key.startswith("Shift"))

    def _write(self, digit: int | None = None, marks: set[int] | None = None) -> None:
        if not self._cell:
            raise PuzzleError("Click a cell first.")
        self._work.do(self._now.written(self._cell, digit, marks or ()))

    def _pressed(self, digit: int, pencil: bool = False) -> None:
        """Pressing what is already there takes it out."""
        if pencil or self._pen.value == "pencil mark":
            self._write(marks={digit} ^ set(self._now.pencil.get(self._cell, ()) if self._cell else ()))
        elif self._pen.value not in PENS and (tried := self._noted(self._now, (), digit=digit)) != self._now:
            self._work.do(tried)
        else:
            self._write(None if self._cell and self._now.digits.get(self._cell) == digit else digit)

    def _fill(self) -> str:
        self._work.do(self._now.pencilled())
        if jotted := sorted(self._now.jotted):
            return f"Your own marks in {listed(jotted, most=4)} stay as they are. Erase a cell to have it filled."
        return ""

    # Hints

    def _found(self, strength: int) -> Hint:
        if self._walk is None or self._walk.puzzle != self._now.puzzle:
            self._say("Looking for a hint...")
            self._walk = explain(self._now.puzzle, progress=False)
        now = self._now
        return hint(self._walk, now.digits, now.pencil, strength, jotted=now.jotted)

    def _ask(self) -> None:
        strength = min(self._hint[0] + 1, 3) if self._hint else 1
        self._asked = self._now, strength, self._found(strength)

    def _apply(self) -> str:
        found = self._found(3)
        self._work.do(self._now.following(found))
        return found.text

    # Kept work

    def _pick_up(self) -> str:
        entries, notes = self._latest(self._work.kept)
        if entries:
            self._work.start_from(entries, self._work.kept)
        self._work.take_as_kept()  # clicks from code are not the user's work
        return " ".join(notes)

    def _latest(self, kept: KeptEntries) -> tuple[Entries | None, list[str]]:
        entries, notes = kept.latest()
        if entries and not kept.is_spare(entries):
            notes.insert(0, f"Picked up your work from {kept.name}.")
        return entries, notes

    def _keep(self) -> None:
        self._work.keep()

    def _afresh(self) -> str:
        earlier = self._work.turn_to(Entries(self._now.puzzle), self._work.kept.another())
        return f"Started afresh. {earlier}".strip()

    def _open(self) -> str:
        """Earlier work on this puzzle, or another puzzle."""
        path = path_in(self._file)
        notes: list[str] = []
        if path.name.endswith(".play.json"):
            kept = self._work.kept.another()
            entries = kept.open(path)
        else:
            puzzle = load(path)
            kept = KeptEntries(puzzle, _notes)
            found, notes = self._latest(kept)
            entries = found or Entries(puzzle)
        earlier = self._work.turn_to(entries, kept)
        return " ".join([f"Opened {path}.", *notes, earlier]).strip()

    def _told(self, event: dict[str, Any]) -> str:
        self._file.value = event["text"]
        return self._open()
