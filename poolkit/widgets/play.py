"""Solve a puzzle yourself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from poolkit.board.casebook import at_case, live_cases
from poolkit.board.entries import Entries
from poolkit.board.lab import Lab
from poolkit.board.state import DIGIT_KEYS, UNDO_KEYS, Live
from poolkit.board.work import Work
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.games import game_of
from poolkit.grid import DIGITS, Cell, Direction, Grid
from poolkit.pictures.scene import Dot, Scene, Shade
from poolkit.puzzle import Puzzle
from poolkit.reasoning.legend import legend
from poolkit.solves.cases import View, cases_of
from poolkit.solves.explain import Walk
from poolkit.solves.hints import Hint, next_beat, strays
from poolkit.solves.standing import Standing
from poolkit.support.grammar import listed
from poolkit.widgets.play_files import PlayFiles

PENS = {
    "digit": "Click a cell, then type or press a digit. With Shift it is a pencil mark.",
    "pencil mark": "Click a cell, then type or press the digits to pencil in.",
}
KEYS = (*DIGIT_KEYS, *(f"Shift+{key}" for key in DIGIT_KEYS), *UNDO_KEYS, "0", "Delete", "Arrow", "Escape", "h")


def _playing(puzzle: Puzzle) -> ModuleType | None:
    """The pens of the puzzle's game, if it has one."""
    game = game_of(puzzle.rules)
    return game.part("playing") if game else None


def _notes(entries: Entries) -> Scene:
    playing = _playing(entries.puzzle)
    return playing.shown(entries) if playing else Scene()


def _standing(entries: Entries) -> Standing:
    """All that the player has written."""
    playing = _playing(entries.puzzle)
    return playing.standing(entries) if playing else entries.standing()


def _following(entries: Entries, hint: Hint) -> Entries:
    """With all that the hint writes, in the player's own pens."""
    entries = entries.following(hint)
    playing = _playing(entries.puzzle)
    if not playing or not hint.step or hint.wrong or hint.strays:
        return entries
    return replace(entries, notes=playing.written(entries, hint.step.after))


def _legends(entries: Entries, hint: Hint) -> list[str]:
    """How to read a game's notes, on the way to the first hint that writes one."""
    if entries.notes or not hint.step or not _following(entries, hint).notes:
        return []
    return [" ".join(legend([hint.step.scene()]).sentences)]


def _with_drawing(scene: Scene, drawing: Scene) -> Scene:
    """An argument's picture has its own dots and strips, which show what it crosses out."""
    dotted = any(isinstance(mark, Dot) for mark in scene.marks)
    marks = (mark for mark in drawing.marks if not (dotted and isinstance(mark, Dot)))
    titles = {jotting.title for jotting in scene.jottings}
    jottings = (jotting for jotting in drawing.jottings if jotting.title not in titles)
    return scene.marked(*marks, jottings=(*scene.jottings, *jottings))


class Asked(NamedTuple):
    entries: Entries
    strength: int
    hint: Hint
    cases: list[View]
    case: int = 0


class Play(Lab):
    """Enter digits and pencil marks, undo, and ask for hints that start from your own position.

    From your first move on the page, your work is kept beside the notebook, and picked up when it is next shown.
    """

    def __init__(self, puzzle: Walk | Source, *, theme: str = "felt") -> None:
        super().__init__(theme)
        entries = Entries(puzzle.puzzle if isinstance(puzzle, Walk) else load(puzzle))
        self._work = Work(entries, PlayFiles(entries.puzzle))
        self._cell: Cell | None = None
        self._asked: Asked | None = None
        self._pen = self._choice("Write", self._pens, lambda _: None)
        digits = (self._button(str(digit), partial(self._pressed, digit)) for digit in DIGITS)
        self._lay_out(
            [
                [self._pen],
                [*digits, self._button("Erase", self._erase)],
                [
                    self._button("Hint", self._ask, tooltip="Press again for a stronger hint (H)"),
                    self._button("Apply hint", self._apply),
                    self._button("Fill in pencil marks", self._fill),
                    self._button("Undo", self._work.undo),
                    self._button("Redo", self._work.redo),
                ],
            ],
            [[self._button("Start afresh", self._afresh)]],
        )

    @property
    def entries(self) -> Grid:
        """The digits that you have entered."""
        return dict(self._now.digits)

    @property
    def puzzle(self) -> Puzzle:
        return self._now.puzzle

    @property
    def _now(self) -> Entries:
        return self._work.now

    @property
    def _pens(self) -> dict[str, str]:
        playing = _playing(self._now.puzzle)
        return PENS | (playing.PENS if playing else {})

    @property
    def _hint(self) -> Asked | None:
        """A hint lasts until the next move."""
        return self._asked if self._asked and self._asked.entries is self._now else None

    def scene(self) -> Scene:
        if not (asked := self._hint):
            return self._own_scene()
        hint = asked.hint
        title, words = f"Hint {asked.strength} of 3", [hint.text]
        if hint.wrong or hint.strays:
            title = "A mistake"
        elif not hint.step:
            title = "No hint is left"
        elif asked.strength < 3:
            words += ["Press Hint again for more.", *_legends(self._now, hint)]
        elif not hint.step.contradiction:
            words.append("Apply hint writes this on your board.")
        if asked.cases:
            words.append("Press Hint to see it happen, or click a case.")
        notes = _notes(self._now)
        drawing = Scene() if notes.caption else notes  # a trial would be taken for the hint
        whole = replace(_with_drawing(hint.scene(), drawing), title=title, caption="\n".join(words))
        return at_case(whole, asked.cases, asked.case)

    def _own_scene(self) -> Scene:
        now = self._now
        notes = _notes(now)
        if not now.solved or notes.caption:  # a trial may be made on a solved board too
            scene = _with_drawing(now.scene(), notes)
            return replace(scene, caption="\n".join(filter(None, (scene.caption, notes.caption))))
        if wrong := strays(_standing(now)):
            cells = tuple(dict.fromkeys(cell for stray in wrong for cell in stray.cells))
            caption = "Every digit is right, but your drawing is not. Hint says why."
            return _with_drawing(now.standing().scene(), notes).marked(Shade(cells, "blocker"), caption=caption)
        return now.scene()  # which has its own shots or frame

    def _live(self) -> Live:
        pen = self._pen.value
        live = Live(where=self._marks_meaning() or self._pens[pen], keys=KEYS, selected=str(self._cell or ""))
        if (playing := _playing(self._now.puzzle)) and pen in playing.DRAG:
            live["drag"] = playing.DRAG[pen]
        if asked := self._hint:
            live |= live_cases(self.scene(), asked.cases, asked.case)
        return live

    def _marks_meaning(self) -> str:
        """Jotted marks look like a full set, so the chosen cell says which it has."""
        if self._pen.value not in PENS or self._cell not in self._now.pencil:
            return ""
        if self._cell in self._now.complete:
            return f"The marks in {self._cell} are all that it may hold. Hints check them, and build on them."
        return f"The marks in {self._cell} are jotted. Hints do not take them as all that it may hold."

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
        if key == "Undo":
            self._work.undo()
        elif key == "Redo":
            self._work.redo()
        elif key == "h":
            self._ask()
        elif key == "Escape":
            self._asked = None
        elif key == "Arrow":
            self._cell = cell
        else:
            return self._type(key, cell)
        return None

    def _type(self, key: str, cell: Cell) -> str:
        self._cell = self._cell and cell  # until a cell is chosen, no cursor shows where a digit would go
        if key in ("0", "Delete"):
            return self._erase()
        self._pressed(int(key[-1]), pencil=key.startswith("Shift"))
        return ""

    def _write(self, digit: int | None = None, marks: set[int] | None = None) -> None:
        if not self._cell:
            raise PuzzleError("Click a cell first.")
        self._move(self._now.written(self._cell, digit, marks or ()))

    def _move(self, entries: Entries) -> None:
        """A trial goes with the next move."""
        playing = _playing(entries.puzzle)
        trials = playing.TRIALS if playing else ()
        self._work.do(entries.without(note for note in entries.notes if note.pen in trials))

    def _erase(self) -> str:
        """What the pen in hand has put in the cell or beside the grid; or, if nothing, what the others have."""
        now, cell, pen = self._now, self._cell, self._pen.value
        beside = [note for note in now.notes if not note.cells]
        drawn = [note for note in now.notes if cell in note.cells]
        own = [note for note in (*beside, *drawn) if note.pen == pen]
        if own:
            self._move(now.without(own))
        elif cell in now.digits or cell in now.pencil:
            self._write()
        elif drawn:
            self._move(now.without(drawn))
        elif beside:
            return f"To rub out the strip beside the grid, choose {beside[0].pen} under Write, and press Erase."
        else:
            self._write()
        return ""

    def _pressed(self, digit: int, pencil: bool = False) -> None:
        """Pressing what is already there takes it out."""
        chosen = (self._cell,) if self._cell else ()
        if pencil or self._pen.value == "pencil mark":
            self._write(marks={digit} ^ set(self._now.pencil.get(self._cell, ()) if self._cell else ()))
        elif self._pen.value not in PENS and (tried := self._noted(self._now, chosen, digit=digit)) != self._now:
            self._work.do(tried)
        else:
            self._write(None if self._cell and self._now.digits.get(self._cell) == digit else digit)

    def _fill(self) -> str:
        self._move(self._now.pencilled())
        if jotted := sorted(self._now.jotted):
            return f"Your own marks in {listed(jotted, most=4)} stay as they are. Erase a cell to have it filled."
        return ""

    # Hints

    def _found(self, strength: int) -> Hint:
        self._say("Looking for a hint...")
        try:
            return next_beat(_standing(self._now), strength)
        except TimeoutError as error:
            raise PuzzleError(f"{error} No hint was found.") from None

    def _ask(self) -> None:
        """Each press says more, and then goes through the cases."""
        asked = self._hint
        if asked and asked.cases:
            self._see((asked.case + 1) % (len(asked.cases) + 1))
            return
        strength = min(asked.strength + 1, 3) if asked else 1
        hint = self._found(strength)
        told = strength == 3 or hint.wrong or hint.strays
        self._asked = Asked(self._now, strength, hint, cases_of(hint.step) if told and hint.step and hint.plays else [])

    def _see(self, case: int) -> None:
        if (asked := self._hint) and 0 <= case <= len(asked.cases):
            self._asked = asked._replace(case=case)

    def _apply(self) -> str:
        found = self._found(3)
        self._move(_following(self._now, found))
        return found.text

    def _told(self, event: dict[str, Any]) -> None:
        self._see(event["case"])

    # Kept work

    def _pick_up(self) -> str:
        found, notes = self._work.pick_up()
        if not found and self.puzzle.title and (others := self._work.kept.namesakes()):  # perhaps just corrected
            notes.append(f"Your work in {others[0]} is on other clues, and comes back when you play those.")
        self._work.take_as_kept()  # clicks from code are not the user's work
        return " ".join(notes)

    def _keep(self) -> str:
        return self._work.keep()

    def _afresh(self) -> str:
        return f"Started afresh. {self._work.start_over(Entries(self._now.puzzle))}".strip()
