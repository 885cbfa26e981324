"""Pairs, triples and quads, in a house or among the balls."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeVar

from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import cant, rings
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import listed
from poolkit.support.groups import Group, digits_in, pencil

SIZES = {2: "pair", 3: "triple", 4: "quad"}
Key = TypeVar("Key")
Value = TypeVar("Value", bound=Hashable)


def tight(options: Mapping[Key, Collection[Value]], size: int) -> Iterator[tuple[tuple[Key, ...], set[Value]]]:
    """`size` keys with only `size` values between them, so that they use those values up."""
    few = [key for key, values in options.items() if 2 <= len(values) <= size]
    for keys in combinations(few, size):
        values = {value for key in keys for value in options[key]}
        if len(values) == size:
            yield keys, values


class Unit(NamedTuple):
    """Cells that hold each of these digits once."""

    name: str
    clue: str
    cells: tuple[Cell, ...]
    digits: tuple[int, ...] = DIGITS
    rule: str = ""  # the kind of step, unless it is a house


@dataclass(frozen=True, eq=False)
class Subset(Finding):
    unit: Unit
    cells: tuple[Cell, ...]
    digits: tuple[int, ...]
    hidden: bool

    level = Level.SUBSET

    @property
    def rule(self) -> str:  # type: ignore[override]
        if self.unit.rule:
            return self.unit.rule
        return f"sudoku.{'hidden' if self.hidden else 'naked'}-{SIZES[len(self.cells)]}"

    @property
    def title(self) -> str:
        return f"a {SIZES[len(self.cells)]} in {self.unit.name}"

    def cites(self) -> Iterable[str]:
        return [self.unit.clue]

    def tell(self, sheet: Sheet) -> Telling:
        cells = listed(self.cells)
        digits = listed(self.digits)
        marks = (Shade(self.unit.cells), *rings(sheet.alive & pencil(self.cells, self.digits)))
        lost = cant(self.gone & sheet.alive)
        if self.hidden:
            text = f"In {self.unit.name}, only {cells} can take {digits}, so they hold nothing else: {lost}."
            return Telling(text, marks, self.unit.cells)
        shades = (Shade(self.unit.cells), Shade(self.cells, "focus"))
        return Telling(f"In {self.unit.name}, {cells} hold {digits} between them. So {lost}.", shades, self.cells)


class Subsets(Idea):
    follows = False
    level = Level.SUBSET
    least = 2

    def __init__(self, unit: Unit) -> None:
        super().__init__(pencil(unit.cells))
        self.unit = unit

    def look(self, alive: Group) -> Iterator[Finding]:
        unit = self.unit
        marks = {cell: digits_in(alive, cell) for cell in unit.cells}
        own = {cell: digits for cell, digits in marks.items() if set(digits) <= set(unit.digits)}
        places = {digit: [cell for cell in marks if digit in marks[cell]] for digit in unit.digits}
        for count in SIZES:
            for cells, held in tight(own, count):
                kept = pencil(cells, held)
                if gone := alive & pencil(unit.cells, held) & ~kept:
                    uses = pencil(cells) & ~kept
                    yield Subset(unit, cells, tuple(sorted(held)), False, gone=gone, uses=uses, effort=count)
            for digits, homes in tight(places, count):
                kept = pencil(homes, digits)
                if gone := alive & pencil(homes) & ~kept:
                    uses = pencil(unit.cells, digits) & ~kept
                    yield Subset(unit, tuple(sorted(homes)), digits, True, gone=gone, uses=uses, effort=2 * count - 1)
