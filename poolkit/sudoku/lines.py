"""Renban and entropic lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, permutations
from typing import TYPE_CHECKING, ClassVar

from poolkit.clues import Breach, Case, Clause, Clue, PuzzleLike
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import DIGITS, Cell, Grid, cells_of, spelt
from poolkit.pictures.scene import Mark, Stroke
from poolkit.rule import Rule
from poolkit.sudoku import constraints
from poolkit.support.fields import spelt_lines
from poolkit.support.grammar import capital, listed, written
from poolkit.terms import Constraints, Terms

if TYPE_CHECKING:
    from poolkit.reasoning.sheet import Book


@dataclass(frozen=True)
class Line(Rule):
    """`line` is the cells as drawn: a loop repeats its first cell at the end."""

    line: tuple[Cell, ...]

    demand: ClassVar[str]

    def __post_init__(self) -> None:
        vars(self).update(line=cells_of(self.line))

    def __str__(self) -> str:
        if self.loop:
            return f"the {self.key} loop through {self.line[0]}"
        return f"the {self.key} line {self.line[0]}-{self.line[-1]}"

    @property
    def name(self) -> str:
        return f"{self.key} {spelt(self.line)}"

    @property
    def loop(self) -> bool:
        return self.line[0] == self.line[-1]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(self.line))

    def validate(self) -> None:
        if len(self.cells) < 2:
            raise PuzzleError(f"{self.key}: {quoted(spelt(self.line))} is too short. Give it two cells or more.")
        for a, b in pairwise(self.line):
            if max(abs(a.row - b.row), abs(a.column - b.column)) != 1:
                raise PuzzleError(
                    f"{self.key}: the line breaks from {a} to {b}. Step to a neighbouring cell each time."
                )

    def tidied(self) -> Line:
        line = self.line
        starts = [line[n:-1] + line[: n + 1] for n in range(len(line) - 1)] if self.loop else [line]
        return replace(self, line=min(way for start in starts for way in (start, start[::-1])))

    def section(self) -> list[object]:
        return spelt_lines([self.line])

    def clues(self) -> Iterator[Clue]:
        yield Clue(self.name, self.key, f"{self} {self.demand}", self.cells)

    def clauses(self) -> Iterator[Clause]:
        yield Clause(self.key, f"each {self.key} line {self.demand}", (self.key,))

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterator[Mark]:
        if self.name not in off:
            yield Stroke(self.line, self.key, 0.26)


class Renban(Line):
    """Distinct, consecutive digits in any order. In Bumper Pool it is the cue."""

    key = "renban"
    demand = "holds consecutive digits, each once"

    def in_words(self, look: str = "purple") -> str:
        return f"Digits on a {look} renban line are consecutive, in any order, and do not repeat."

    def validate(self) -> None:
        super().validate()
        if len(self.cells) > 9:
            raise PuzzleError(f"renban: the line from {self.line[0]} has {len(self.cells)} cells. Nine is the most.")

    def runs(self, called: str = "") -> dict[Case, tuple[int, ...]]:
        runs = (DIGITS[low : low + len(self.cells)] for low in range(10 - len(self.cells)))
        return {Case(self.name, written(run), "run", called): run for run in runs}

    def pencil_in(self, book: Book) -> None:
        from poolkit.sudoku.reasons.housed import housings
        from poolkit.sudoku.reasons.sets import Consecutive

        called = self.called(book.puzzle)
        line = Consecutive(called, self.name, self.cells, self.runs(called))
        book.ideas += (line, *housings(line))

    def called(self, puzzle: PuzzleLike) -> str:
        """'the cue', if a game has that name for its one renban."""
        nicknames = [rule.nicknames[self.key] for rule in puzzle.rules if self.key in rule.nicknames]
        alone = sum(isinstance(rule, Renban) for rule in puzzle.rules) == 1
        return f"the {nicknames[0]}" if nicknames and alone else str(self)

    def constraints(self, z: Terms) -> Constraints:
        return constraints.different_digits(self.name, self.cells, self.runs(), z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[Breach]:
        held = sorted(grid[cell] for cell in self.cells)
        if held != list(range(held[0], held[0] + len(held))):
            yield Breach(self.key, self.name, capital(f"{self} holds {listed(held, most=9)}, not a run."), self.cells)


class Entropic(Line):
    """Any three cells in a row along the line hold one low, one middle and one high digit."""

    key = "entropic"
    demand = "has a low, a middle and a high digit in any three cells in a row"

    def in_words(self, look: str = "peach") -> str:
        bands = "a low (123), a middle (456) and a high (789) digit"
        return f"Any three cells in a row on a {look} entropic line hold {bands}."

    @property
    def windows(self) -> list[tuple[Cell, ...]]:
        """The stretches whose bands must all differ."""
        if len(self.cells) == 2:
            return [self.cells]
        line = self.line + self.line[1:2] if self.loop else self.line
        return [line[n : n + 3] for n in range(len(line) - 2)]

    @property
    def patterns(self) -> dict[Case, dict[Cell, str]]:
        """The ways to band the line. Its first three cells settle the rest, so a loop may have none."""
        line = self.cells if len(self.cells) == 2 else self.line
        found = {}
        for order in permutations(constraints.BANDS):
            banded = {cell: order[n % 3] for n, cell in enumerate(line)}
            if all(len({banded[cell] for cell in window}) == len(window) for window in self.windows):
                found[Case(self.name, "-".join(banded[cell] for cell in line[:3]), "band order", str(self))] = banded
        return found

    def pencil_in(self, book: Book) -> None:
        from poolkit.sudoku.reasons.entropic import Bands

        cells = self.cells if len(self.cells) == 2 else self.line
        book.ideas.append(Bands(str(self), self.name, cells, self.patterns))

    def constraints(self, z: Terms) -> Constraints:
        return constraints.entropic(self.name, self.patterns, z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[Breach]:
        for window in self.windows:
            if len({(grid[cell] - 1) // 3 for cell in window}) < len(window):
                yield Breach(self.key, self.name, f"On {self}, {listed(window)} repeat a band.", window)
                return
