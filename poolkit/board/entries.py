"""A player's own digits and pencil marks. They are never givens: the puzzle stays as it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from poolkit.english import counted, listed
from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, DIGITS, PEERS, Cell, Grid
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle
from poolkit.scene import Scene, Shade

if TYPE_CHECKING:
    from poolkit.walk.hints import Hint


def unseen(grid: Grid, cell: Cell) -> tuple[int, ...]:
    """The cell's digit, or else those that its row, column and box still lack."""
    seen = {grid.get(peer) for peer in PEERS[cell]}
    return (grid[cell],) if cell in grid else tuple(digit for digit in DIGITS if digit not in seen)


@dataclass(frozen=True)
class Entries(Shown):
    puzzle: Puzzle
    digits: Grid = field(default_factory=dict)
    pencil: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)

    @property
    def grid(self) -> Grid:
        return {**self.digits, **self.puzzle.fixed}

    def written(self, cell: Cell, digit: int | None = None, marks: Iterable[int] = ()) -> Entries:
        """With a digit in the cell, or else these pencil marks, or else nothing."""
        if cell in self.puzzle.fixed:
            raise PuzzleError(f"{cell} is a given, so it stays {self.puzzle.fixed[cell]}.")
        digits = {**self.digits, cell: digit or 0}
        pencil = {**self.pencil, cell: () if digit else tuple(sorted(set(marks)))}
        return Entries(self.puzzle, {c: d for c, d in digits.items() if d}, {c: m for c, m in pencil.items() if m})

    def pencilled(self) -> Entries:
        """Every empty cell marked with what plain sudoku allows. A mark that was rubbed out stays out."""
        grid, entries = self.grid, self
        for cell in set(CELLS) - set(grid):
            entries = entries.written(cell, marks=set(self.pencil.get(cell, DIGITS)) & set(unseen(grid, cell)))
        return entries

    def following(self, hint: Hint) -> Entries:
        """With the hint's mistakes rubbed out, or else its step made."""
        entries, grid = self, self.grid
        for cell in hint.wrong:
            entries = entries if cell in self.puzzle.fixed else entries.written(cell)
        if hint.wrong or not hint.step or hint.step.contradiction:
            return entries
        after = hint.step.after
        placed = after.grid
        for cell in set(CELLS) - set(grid):
            held = self.pencil.get(cell) or unseen(grid, cell)
            kept = tuple(digit for digit in held if digit in after.digits(cell))
            if cell in placed:
                entries = entries.written(cell, placed[cell])
            elif kept != held and (cell in self.pencil or kept != unseen({**grid, **placed}, cell)):
                entries = entries.written(cell, marks=kept)  # a removal that no digit on the board shows
        return entries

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
        scene = self.puzzle.scene()
        marks = (*scene.marks, Shade(wrong, "blocker"))
        return replace(scene, marks=marks, digits=self.digits, pencil=self.pencil, caption=words)
