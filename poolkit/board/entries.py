"""A player's own digits and pencil marks. They are never givens: the puzzle stays as it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CELLS, DIGITS, PEERS, Cell, Grid, cells_of, digit_of, grid_of, grid_text, spelt
from poolkit.pictures.scene import Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle
from poolkit.support.grammar import counted, listed

if TYPE_CHECKING:
    from poolkit.solves.hints import Hint


def unseen(grid: Grid, cell: Cell) -> tuple[int, ...]:
    """The cell's digit, or else those that its row, column and box still lack."""
    seen = {grid.get(peer) for peer in PEERS[cell]}
    return (grid[cell],) if cell in grid else tuple(digit for digit in DIGITS if digit not in seen)


class Note(NamedTuple):
    """Something drawn with one of a game's own pens."""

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

    @property
    def grid(self) -> Grid:
        return {**self.digits, **self.puzzle.fixed}

    def may_hold(self, cell: Cell) -> tuple[int, ...]:
        """By sudoku and the pencil marks, unless those are only a jotted few."""
        return tuple(d for d in unseen(self.grid, cell) if cell not in self.complete or d in self.pencil[cell])

    def written(self, cell: Cell, digit: int | None = None, marks: Iterable[int] = ()) -> Entries:
        """With a digit in the cell, or else these pencil marks, or else nothing."""
        if cell in self.puzzle.fixed:
            raise PuzzleError(f"{cell} is a given, so it stays {self.puzzle.fixed[cell]}.")
        digits = {c: d for c, d in {**self.digits, cell: digit}.items() if d}
        pencil = {c: m for c, m in {**self.pencil, cell: () if digit else tuple(sorted(set(marks)))}.items() if m}
        return replace(self, digits=digits, pencil=pencil, complete=self.complete.intersection(pencil))

    def _completed(self, cell: Cell, marks: Iterable[int]) -> Entries:
        return replace(self, complete=self.complete | {cell}).written(cell, marks=marks)

    def pencilled(self) -> Entries:
        """Every empty cell marked with what plain sudoku allows. A mark that was rubbed out of a full set stays out."""
        entries = self
        for cell in set(CELLS) - set(self.grid):
            entries = entries._completed(cell, self.may_hold(cell))
        return entries

    def following(self, hint: Hint) -> Entries:
        """With the hint's mistakes rubbed out, or else its step made."""
        entries, grid = self, self.grid
        for cell in hint.wrong:
            entries = entries if cell in self.puzzle.fixed else entries.written(cell)
        if hint.wrong or not hint.step or hint.step.contradiction:
            return entries
        after, placed = hint.step.after, dict(hint.step.placed)
        for cell in set(CELLS) - set(grid):
            kept = tuple(digit for digit in self.may_hold(cell) if digit in after.digits(cell))
            if cell in placed:
                entries = entries.written(cell, placed[cell])
            elif cell in self.complete or kept != unseen({**grid, **placed}, cell):
                entries = entries._completed(cell, kept)  # a removal that no digit on the board shows
        return entries

    # As kept in a file

    @property
    def puzzle_key(self) -> str:
        """The same for the same clues, whatever the title."""
        clues = sorted(f"{name} {spelt(sorted(clue.cells))}" for name, clue in self.puzzle.clues.items())
        return sha256("\n".join([grid_text(self.puzzle.fixed), *clues]).encode()).hexdigest()[:16]

    def fields(self) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle_key,
            "title": self.puzzle.title,
            "digits": grid_text(self.digits),
            "pencil": {str(cell): "".join(map(str, marks)) for cell, marks in sorted(self.pencil.items())},
            "complete": spelt(sorted(self.complete)),
            "notes": [[note.pen, spelt(note.cells), note.digit] for note in self.notes],
        }

    def read(self, fields: Mapping[str, Any]) -> Entries:
        """The entries on this puzzle that `fields` gave."""
        if fields["puzzle"] != self.puzzle_key:
            raise PuzzleError(f"It holds work on another puzzle, {quoted(fields['title'])}.")
        entries = Entries(self.puzzle)
        for cell, marks in fields["pencil"].items():
            entries = entries.written(Cell.of(cell), marks=[digit_of(mark, cell) for mark in marks])
        for cell, digit in grid_of(fields["digits"]).items():
            entries = entries.written(cell, digit)
        notes = tuple(Note(str(pen), cells_of(cells), int(digit)) for pen, cells, digit in fields["notes"])
        complete = frozenset(cells_of(fields["complete"])).intersection(entries.pencil)
        return replace(entries, complete=complete, notes=notes)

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
