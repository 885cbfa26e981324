"""Tick clauses on and off, and watch the candidates go and come back."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

import ipywidgets as ui

from poolkit.board.casebook import at_case, live_cases
from poolkit.board.lab import Lab
from poolkit.board.state import DIGIT_KEYS, Live
from poolkit.errors import PuzzleError, quoted
from poolkit.files.sources import Source, load
from poolkit.grid import DIGITS, Candidate, Cell
from poolkit.pictures.scene import Ring, Scene, Shade
from poolkit.puzzle import Puzzle
from poolkit.smt.prover import Prover
from poolkit.smt.solve import TrueCandidates, true_candidates
from poolkit.solves.cases import View, boards_of, cases_of
from poolkit.solves.guide.guide import guide
from poolkit.solves.refuting import refutation
from poolkit.solves.standing import hindsight_of
from poolkit.sudoku.reasons.places import supposing_digit
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import a, counted, either, listed
from poolkit.support.groups import one

TIME_LIMIT = 10  # seconds, for one tick or one question


class Switchboard(Lab):
    """The digits that some solution puts in each cell, under the ticked clauses. `off` names some, as in "2.1 5"."""

    def __init__(self, puzzle: Source, *, off: str = "", theme: str = "felt") -> None:
        super().__init__(theme)
        self._whole = load(puzzle)
        if not (clauses := self._whole.clauses):
            raise PuzzleError("This puzzle is plain sudoku, so it has no clause to switch off.")
        if not isinstance(off, str):
            raise PuzzleError(f"off: write the clauses in one string, such as '2.1 5', not {quoted(off)}.")
        self._candidates: Callable[[Puzzle], TrueCandidates] = cache(
            lambda puzzle: true_candidates(puzzle, timeout=TIME_LIMIT)
        )
        self.puzzle = self._whole.without(*off.split())
        self._now = self._before = self._candidates(self.puzzle)
        self._last = ""  # the clause that was last switched
        self._change = "Tick a clause, or untick one."
        self._choose(None)
        self._ticks = {
            number: self._tick(f"{number} {clause.says}", partial(self._switch, number))
            for number, clause in clauses.items()
        }
        digits = (self._button(str(digit), partial(self._why, digit)) for digit in DIGITS)
        self._lay_out([[tick] for tick in self._ticks.values()], [[ui.Label("Why"), *digits]])

    def scene(self) -> Scene:
        return at_case(self._whole_scene(), self._cases, self._case)

    @property
    def _cases(self) -> list[View]:
        if self._now.status == "none":
            return _impossible(self.puzzle)[1]
        return self._argued

    def _whole_scene(self) -> Scene:
        if self._answer:
            return self._answer
        scene = self._now.scene()
        now = _marks(self._now)
        before = _marks(self._before)
        if not now:
            why, _ = _impossible(self.puzzle)
            return replace(why, title="No solution", caption=f"{self._change}\n{why.caption}")
        gone, back = before - now, now - before
        tip = "Click a cell, then a digit, to ask why it is there or gone."
        if self._cell:
            tip = f"{self._cell} can be {either(sorted(self._now[self._cell]))}. Press a digit to ask why."
        pencil = {cell: tuple(sorted(self._now[cell] | self._before[cell])) for cell in scene.pencil}
        rings = [Ring(*mark, "focus") for mark in sorted(back)]
        struck = tuple(sorted(mark for mark in gone if mark.cell in pencil))
        title = f"{counted(len(now), 'candidate')}, and several solutions" if pencil else "One solution"
        return scene.marked(*rings, pencil=pencil, struck=struck, title=title, caption=f"{self._change}\n{tip}")

    def _live(self) -> Live:
        live = Live(keys=(*DIGIT_KEYS, "Escape", "Arrow"), selected=str(self._cell or ""))
        return live | live_cases(self.scene(), self._cases, self._case)

    def _told(self, event: dict[str, Any]) -> None:
        self._case = max(0, min(event["case"], len(self._cases)))

    def _sync(self) -> None:
        for number, tick in self._ticks.items():
            tick.value = number in self.puzzle.clauses

    def _switched(self, number: str) -> Puzzle:
        return self._whole.without(*(self._ticks.keys() - self.puzzle.clauses.keys()) ^ {number})

    def _switch(self, number: str, on: bool) -> None:
        puzzle = self._switched(number)
        try:
            found = self._candidates(puzzle)
        except TimeoutError as error:
            raise PuzzleError(f"{error} The tick is as it was.") from None
        self._before = self._now
        self._now = found
        self.puzzle = puzzle
        self._last = number
        changes = []
        if gone := _marks(self._before) - _marks(found):
            changes.append(f"{len(gone)} gone")
        if back := _marks(found) - _marks(self._before):
            changes.append(f"{len(back)} back")
        self._change = f"With {number} {'on' if on else 'off'}: {listed(changes) or 'no change'}."
        self._choose(self._cell)

    def _choose(self, cell: Cell | None) -> None:
        self._cell = cell
        self._case = 0
        self._answer: Scene | None = None
        self._argued: list[View] = []  # the cases of that answer

    def _clicked(self, cell: Cell) -> None:
        self._choose(None if cell == self._cell and not self._answer else cell)

    def _keyed(self, key: str, cell: Cell) -> None:
        self._choose(None if key == "Escape" else cell)
        if key in DIGIT_KEYS:
            self._why(int(key))

    def _why(self, digit: int) -> None:
        if self._now.status == "none":
            raise PuzzleError("With no solution, no cell has a candidate to ask about. The board shows why.")
        if not (cell := self._cell):
            raise PuzzleError("Click a cell first, then the digit that you want to ask about.")
        there = digit in self._now[cell]
        try:
            scene, self._argued = (self._witness(cell, digit), []) if there else self._refuted(cell, digit)
        except TimeoutError as error:
            raise PuzzleError(str(error)) from None
        caption = "\n".join(filter(None, (self._blame(cell, digit), scene.caption, "Click a cell to go back.")))
        self._answer = scene.marked(Shade((cell,), "focus"), caption=caption)
        self._case = 0

    def _blame(self, cell: Cell, digit: int) -> str:
        """The last switch, if that brought the candidate back or took it away."""
        there = digit in self._now[cell]
        if there == (digit in self._before[cell]):
            return ""
        switched = "ticked" if self._last in self.puzzle.clauses else "unticked"
        says = self._whole.clauses[self._last].says
        return f"It {'came back' if there else 'went'} when you {switched} {self._last}: {says}."

    def _witness(self, cell: Cell, digit: int) -> Scene:
        grid = _grid_with(self.puzzle, cell, digit)
        assert grid, "a true candidate is in some solution"
        breaches = self._before.puzzle.breaches(grid) if self._last in self._ticks.keys() - self.puzzle.clauses else []
        clause = self._last if breaches else "an unticked one"
        breaches = breaches or self._whole.breaches(grid)
        caption = f"This grid has {a(digit)} there, and keeps every ticked clause."
        scene = self.puzzle.scene().holding(grid).marked(title=f"{cell} can be {digit}", caption=caption)
        for rule in self.puzzle.rules:
            if rule.one_play:  # a frame can be followed on one board, but every ball's shots can't
                scene = scene.marked(*rule.played(self.puzzle, grid))
        if not breaches:
            return scene
        breach = breaches[0]
        clues = self._whole.scenery  # the one that is broken is unticked, so this board lacks it
        return scene.marked(*clues, Shade(breach.cells, "blocker"), caption=f"{caption} It breaks {clause}: {breach}")

    def _refuted(self, cell: Cell, digit: int) -> tuple[Scene, list[View]]:
        hindsight = hindsight_of(self.puzzle).within(TIME_LIMIT)
        why = refutation(hindsight.book.start(), supposing_digit(one(cell, digit)), hindsight)
        title = f"{cell} can't be {digit}"
        if why.marks:  # a given shows it, whatever is ticked
            return self._now.scene().marked(*why.marks, title=title, caption=why.text), []
        keys = [number for number in self._ticks if _grid_with(self._switched(number), cell, digit)]
        verb = "Untick" if self.puzzle.clauses.keys() >= set(keys) else "Switch"
        cure = f"{verb} {either(keys)}, and it comes back." if keys else "No one tick brings it back."
        shown = why.pictured or (why.steps[-1] if why.steps else None)
        scene = shown.scene() if shown else self._now.scene()
        return replace(scene, title=title, caption=f"{why.in_full}\n{cure}"), cases_of(shown) if shown else []


@lru_cache(8)
def _impossible(puzzle: Puzzle) -> tuple[Scene, list[View]]:
    """Where a solve under these clauses breaks down, and the beats that lead there."""
    beats = guide(puzzle, timeout=TIME_LIMIT, progress=False)
    if beats.outcome != "contradiction":
        return replace(puzzle.scene(), caption="No grid keeps all the ticked clauses, as a search by Z3 shows."), []
    *earlier, last = beats
    scene = last.scene()
    cases = [View(f"Beat {beat.number}", replace(beat.scene(), insets=())) for beat in earlier]
    opening = f"Under the ticked clauses, the solve breaks down after {counted(len(earlier), 'beat')}. "
    return replace(scene, caption=f"{opening if earlier else ''}{last.text}"), [*cases, *boards_of(scene)]


def _marks(found: TrueCandidates) -> set[Candidate]:
    return {Candidate(cell, digit) for cell, digits in found.items() for digit in digits}


def _grid_with(puzzle: Puzzle, cell: Cell, digit: int) -> dict[Cell, int] | None:
    prover = Prover(puzzle, Deadline(TIME_LIMIT))
    return prover.find(prover.z.digit(cell, digit))
