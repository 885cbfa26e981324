"""A player's own digits and pencil marks. They are never givens: the puzzle stays as it is."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, DIGITS, PEERS, Candidate, Cell, Grid
from poolkit.pictures.scene import Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle
from poolkit.solves.standing import Standing
from poolkit.support.grammar import counted, listed

if TYPE_CHECKING:
    from poolkit.solves.hints import Hint


def unseen(grid: Grid, cell: Cell) -> tuple[int, ...]:
    """The cell's digit, or else those that its row, column and box still lack."""
    seen = {grid.get(peer) for peer in PEERS[cell]}
    return (grid[cell],) if cell in grid else tuple(digit for digit in DIGITS if digit not in seen)


class Note(NamedTuple):
    """Something drawn with one of a game's own pens. One that stands beside the grid has no cells."""

    pen: str
    cells: tuple[Cell, ...]
    digit: int = 0


@dataclass(frozen=True)
class Entries(Shown):
    puzzle: Puzzle
    digits: Grid = field(default_factory=dict)
    pencil: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)
    complete: frozenset[Cell] = frozenset()  # cells whose pencil marks began as all that they might hold
    notes: tuple[Note, ...] = ()
    waiting: frozenset[Candidate] = frozenset()  # marks that are out of those cells only for a digit of the player's

    @property
    def grid(self) -> Grid:
        return {**self.digits, **self.puzzle.fixed}

    @property
    def jotted(self) -> set[Cell]:
        """The cells whose pencil marks are the player's own few."""
        return self.pencil.keys() - self.complete

    def may_hold(self, cell: Cell) -> tuple[int, ...]:
        """By sudoku and the pencil marks, unless those are only a jotted few."""
        return tuple(d for d in unseen(self.grid, cell) if cell not in self.complete or d in self.pencil[cell])

    def standing(self) -> Standing:
        """All but the game's own drawing."""
        marks = {cell: held for cell, held in self.pencil.items() if cell in self.complete}
        jotted = {cell: held for cell, held in self.pencil.items() if cell not in self.complete}
        return Standing(self.puzzle, self.digits, marks, jotted)

    def without(self, notes: Iterable[Note]) -> Entries:
        gone = set(notes)
        return replace(self, notes=tuple(note for note in self.notes if note not in gone))

    def written(self, cell: Cell, digit: int | None = None, marks: Iterable[int] = ()) -> Entries:
        """With a digit in the cell, or else these pencil marks, or else nothing."""
        if cell in self.puzzle.fixed:
            raise PuzzleError(f"{cell} is a given, so it stays {self.puzzle.fixed[cell]}.")
        digits = {other: held for other, held in self.digits.items() if other != cell}
        if digit:
            digits[cell] = digit
        entries = replace(self, digits=digits)._marked(cell, () if digit else marks)
        return entries._with_marks_back() if cell in self.digits else entries

    def _marked(self, cell: Cell, marks: Iterable[int]) -> Entries:
        """With just these marks in the cell. One that leaves a full set for a digit of the player's waits."""
        held = tuple(sorted(set(marks)))
        pencil = {**self.pencil, cell: held}
        if not held:
            del pencil[cell]
            waiting = frozenset(mark for mark in self.waiting if mark.cell != cell)
            return replace(self, pencil=pencil, complete=self.complete - {cell}, waiting=waiting)
        if cell not in self.complete:
            return replace(self, pencil=pencil)
        barred = self.barred(cell).intersection(self.pencil[cell])
        waiting = self.waiting | {Candidate(cell, digit) for digit in barred}
        waiting -= {Candidate(cell, digit) for digit in held}
        return replace(self, pencil=pencil, waiting=waiting)

    def barred(self, cell: Cell) -> set[int]:
        """The digits that the givens allow in an empty cell, and the player's own do not."""
        return set(unseen(self.puzzle.fixed, cell)) - set(unseen(self.grid, cell))

    def _with_marks_back(self) -> Entries:
        """A digit that is rubbed out may have been wrong, so the marks that went for it return."""
        entries = self
        for cell, digit in self.waiting:
            if digit not in self.barred(cell):
                entries = entries._marked(cell, (*entries.pencil[cell], digit))
        return entries

    def _completed(self, cell: Cell, marks: Iterable[int]) -> Entries:
        """With these marks as all that the cell may hold."""
        if cell in self.complete:
            return self._marked(cell, marks)
        pencil = {**self.pencil, cell: unseen(self.puzzle.fixed, cell)}
        return replace(self, pencil=pencil, complete=self.complete | {cell})._marked(cell, marks)

    def pencilled(self) -> Entries:
        """Each empty cell marked with what plain sudoku allows. What the player jotted or rubbed out stays so."""
        entries = self
        for cell in set(CELLS) - set(self.grid) - self.jotted:
            entries = entries._completed(cell, self.may_hold(cell))
        return entries

    def following(self, hint: Hint) -> Entries:
        """With the hint's mistakes rubbed out, or else its digits and pencil marks written."""
        strays = {note for stray in hint.strays for note in stray.notes}
        entries = self.without(note for note in self.notes if note in strays)
        for cell in hint.wrong:
            if cell not in self.puzzle.fixed:
                entries = entries.written(cell)
        if hint.wrong or hint.strays or not hint.step or hint.step.contradiction:
            return entries
        placed = dict(hint.step.placed)
        for cell, digit in placed.items():
            if cell not in self.grid:
                entries = entries.written(cell, digit)
        for cell in set(CELLS) - set(entries.grid):
            entries = entries._narrowed(cell, hint.step.after.digits(cell))
        return entries

    def _narrowed(self, cell: Cell, possible: Collection[int]) -> Entries:
        """A cell is marked afresh only for a removal that no digit on the board shows."""
        left = tuple(digit for digit in self.may_hold(cell) if digit in possible)
        if cell not in self.complete and left == unseen(self.grid, cell):
            return self
        if cell in self.jotted and set(self.pencil[cell]).issubset(left):
            return self
        return self._completed(cell, left)  # what is left of a few jottings may lack the true digit

    @property
    def solved(self) -> bool:
        return len(self.grid) == len(CELLS) and not self.puzzle.breaches(self.grid)

    def scene(self) -> Scene:
        grid = self.grid
        wrong = tuple(cell for cell in sorted(self.digits) if any(grid.get(peer) == grid[cell] for peer in PEERS[cell]))
        if wrong:
            words = f"A digit repeats in a row, column or box: see {listed(wrong)}."
        elif len(grid) < len(CELLS):
            words = f"{counted(len(CELLS) - len(grid), 'cell')} to go."
        elif breaches := self.puzzle.breaches(grid):
            wrong, words = breaches[0].cells, f"The grid is full, but not right. {breaches[0]}"
        else:
            return replace(self.puzzle.filled(grid), caption="Solved: the grid keeps every rule.")
        return self.standing().scene().marked(Shade(wrong, "blocker"), caption=words)
