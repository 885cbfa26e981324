"""Plain sudoku, which every puzzle obeys."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from poolkit.clues import Breach, Clue, PuzzleLike
from poolkit.grid import DIGITS, HOUSES, Cell, Grid
from poolkit.rule import Rule
from poolkit.sudoku import constraints
from poolkit.support.grammar import capital, listed
from poolkit.terms import Constraints, Terms

if TYPE_CHECKING:
    from poolkit.reasoning.sheet import Book


@dataclass(frozen=True)
class Sudoku(Rule):
    givens: tuple[tuple[Cell, int], ...]

    def clues(self) -> Iterator[Clue]:
        for cell, digit in self.givens:
            yield Clue(f"given {cell}", "given", f"{cell} is given as {digit}", (cell,))
        for house in HOUSES:
            yield Clue(str(house), "sudoku", f"{house} holds 1 to 9 once each", house.cells)

    def clauses(self) -> tuple[()]:
        return ()

    def pencil_in(self, book: Book) -> None:
        from poolkit.sudoku.reasons.ideas import NAMES, ideas
        from poolkit.sudoku.reasons.story import SudokuTeller

        book.ideas += ideas()
        book.names |= NAMES
        book.tellers.append(SudokuTeller())

    def constraints(self, z: Terms) -> Constraints:
        return constraints.sudoku(self.givens, z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[Breach]:
        for cell, digit in self.givens:
            if grid[cell] != digit:
                yield Breach("given", f"given {cell}", f"{cell} is given as {digit}, not {grid[cell]}.", (cell,))
        for house in HOUSES:
            for digit in DIGITS:
                if len(cells := tuple(cell for cell in house.cells if grid[cell] == digit)) > 1:
                    yield Breach("sudoku", str(house), capital(f"{house} has {digit} in {listed(cells)}."), cells)
