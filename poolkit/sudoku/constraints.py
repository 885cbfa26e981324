"""Sudoku, lines and cages as constraints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from poolkit.encoding import Constraints, Terms
from poolkit.engine.moves import Case
from poolkit.grid import DIGITS, HOUSES, Cell
from poolkit.sudoku.bands import BANDS

if TYPE_CHECKING:
    from poolkit.sudoku.classic import Sudoku
    from poolkit.sudoku.killer import Killer
    from poolkit.sudoku.lines import Entropic, Renban


def sudoku(rule: Sudoku, z: Terms) -> Constraints:
    """The givens stand, and each house holds each digit once."""
    for cell, digit in rule.givens:
        yield f"given {cell}", z.digit(cell, digit)
    for house in HOUSES:
        yield str(house), z.all(z.exactly(1, places) for places in z.places(house.cells))


def renban(line: Renban, z: Terms) -> Constraints:
    """The line holds one run of consecutive digits."""
    return _different_digits(line.name, line.cells, line.runs(), z)


def killer(cage: Killer, z: Terms) -> Constraints:
    """The cage repeats no digit, and holds one combination that makes its sum."""
    return _different_digits(cage.name, cage.cells, None if cage.total is None else cage.combinations, z)


def _different_digits(
    clue: str, cells: tuple[Cell, ...], sets: Mapping[Case, tuple[int, ...]] | None, z: Terms
) -> Constraints:
    for digit in DIGITS:
        places = [z.digit(cell, digit) for cell in cells]
        yield clue, z.at_most(1, places)
        if sets is not None:
            yield clue, z.same(z.any(z.option(case) for case in sets if digit in sets[case]), z.any(places))
    if sets is not None:
        yield clue, z.exactly(1, map(z.option, sets))


def entropic(line: Entropic, z: Terms) -> Constraints:
    """The line runs through the bands in one order."""
    patterns = line.patterns
    yield line.name, z.exactly(1, map(z.option, patterns))
    for case, bands in patterns.items():
        for cell, band in bands.items():
            yield line.name, z.implies(z.option(case), z.among(cell, BANDS[band]))
