"""Sudoku, lines and cages as constraints."""

from collections.abc import Iterable, Mapping

from poolkit.clues import Case
from poolkit.grid import DIGITS, HOUSES, Cell
from poolkit.terms import Constraints, Terms

BANDS = {"low": (1, 2, 3), "middle": (4, 5, 6), "high": (7, 8, 9)}


def sudoku(givens: Iterable[tuple[Cell, int]], z: Terms) -> Constraints:
    """The givens stand, and each house holds each digit once."""
    for cell, digit in givens:
        yield f"given {cell}", z.digit(cell, digit)
    for house in HOUSES:
        yield str(house), z.all(z.exactly(1, places) for places in z.places(house.cells))


def different_digits(
    clue: str, cells: tuple[Cell, ...], sets: Mapping[Case, tuple[int, ...]] | None, z: Terms
) -> Constraints:
    """A renban or a cage repeats no digit, and holds one of these sets, if it has any."""
    for digit in DIGITS:
        places = [z.digit(cell, digit) for cell in cells]
        yield clue, z.at_most(1, places)
        if sets is not None:
            yield clue, z.same(z.any(z.option(case) for case in sets if digit in sets[case]), z.any(places))
    if sets is not None:
        yield clue, z.exactly(1, map(z.option, sets))


def entropic(clue: str, patterns: Mapping[Case, Mapping[Cell, str]], z: Terms) -> Constraints:
    """The line runs through the bands in one order."""
    yield clue, z.exactly(1, map(z.option, patterns))
    for case, bands in patterns.items():
        for cell, band in bands.items():
            yield clue, z.implies(z.option(case), z.among(cell, BANDS[band]))
