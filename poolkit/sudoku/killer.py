"""Killer cages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

from poolkit.clues import Breach, Case, Clause, Clue, PuzzleLike
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import DIGITS, HOUSES, Cell, Grid, cells_of, spelt
from poolkit.pictures.scene import Cage, Mark
from poolkit.rule import Rule
from poolkit.sudoku import constraints
from poolkit.support.fields import number
from poolkit.support.grammar import capital, listed, written
from poolkit.terms import Constraints, Terms

if TYPE_CHECKING:
    from poolkit.reasoning.sheet import Book


@dataclass(frozen=True)
class Killer(Rule):
    """Distinct digits, which add to `total` if the cage has one."""

    cells: tuple[Cell, ...]
    total: int | None = None

    key = "killer"

    def __post_init__(self) -> None:
        total = None if self.total is None else number("killer: sum", self.total)
        vars(self).update(cells=cells_of(self.cells), total=total)

    def __str__(self) -> str:
        return f"the cage at {min(self.cells)}" if self.total is None else f"the {self.total} cage at {min(self.cells)}"

    @property
    def name(self) -> str:
        return f"cage {spelt(self.cells)}" + ("" if self.total is None else f" sum {self.total}")

    @property
    def combinations(self) -> dict[Case, tuple[int, ...]]:
        ways = (digits for digits in combinations(DIGITS, len(self.cells)) if sum(digits) == self.total)
        return {Case(self.name, written(digits), "combination", str(self)): digits for digits in ways}

    def validate(self) -> None:
        cage = quoted(spelt(self.cells))
        size = len(self.cells)
        if not 1 <= size <= 9:
            raise PuzzleError(f"killer: the cage {cage} has {size} cells. Give it one to nine.")
        if len(set(self.cells)) < size:
            raise PuzzleError(f"killer: the cage {cage} names {max(self.cells, key=self.cells.count)} twice. Drop one.")
        if self.total is not None and not 1 <= self.total <= 45:
            raise PuzzleError(f"killer: the cage {cage} has the sum {quoted(self.total)}. Write a sum from 1 to 45.")

    def tidied(self) -> Killer:
        return replace(self, cells=tuple(sorted(self.cells)))

    def section(self) -> list[object]:
        return [{"cells": spelt(self.cells)} | ({} if self.total is None else {"sum": self.total})]

    def in_words(self) -> str:
        return "Digits in a cage do not repeat, and add up to the number in its corner, if it has one."

    def clues(self) -> Iterator[Clue]:
        adding = "" if self.total is None else f" that add to {self.total}"
        yield Clue(self.name, "killer", f"the cage {spelt(self.cells)} holds different digits{adding}", self.cells)

    def clauses(self) -> Iterator[Clause]:
        yield Clause("killer", "each cage holds different digits that make its sum", ("killer",))

    def pencil_in(self, book: Book) -> None:
        from poolkit.sudoku.reasons.forty_five import FortyFive
        from poolkit.sudoku.reasons.sums import KillerCage

        puzzle = book.puzzle
        killers = [rule for rule in puzzle.rules if isinstance(rule, Killer) and rule.name not in puzzle.off]
        if self is killers[0]:  # the rule of 45 needs them all, so the first cage enters the others too
            cages = [KillerCage(str(k), k.name, k.cells, k.total, k.combinations) for k in killers]
            book.ideas += cages
            book.ideas += (FortyFive(house, cages) for house in HOUSES)

    def constraints(self, z: Terms) -> Constraints:
        return constraints.different_digits(self.name, self.cells, None if self.total is None else self.combinations, z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[Breach]:
        held = [grid[cell] for cell in self.cells]
        if len(set(held)) < len(held) or self.total not in (None, sum(held)):
            yield Breach("killer", self.name, capital(f"{self} holds {listed(held, most=9)}."), self.cells)

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterator[Mark]:
        if self.name not in off:
            yield Cage(self.cells, "" if self.total is None else str(self.total))
