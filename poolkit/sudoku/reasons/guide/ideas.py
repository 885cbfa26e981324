"""The ideas that every puzzle has."""

from collections.abc import Iterator

from poolkit.grid import DIGITS, HOUSES
from poolkit.ideas.idea import Idea
from poolkit.sudoku.reasons.guide.places import Marks, Places
from poolkit.sudoku.reasons.guide.subsets import Subsets, Unit


def ideas() -> Iterator[Idea]:
    yield Marks()
    for digit in DIGITS:
        yield Places(digit)
    for house in HOUSES:
        yield Subsets(Unit(str(house), str(house), house.cells))
