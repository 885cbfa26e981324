"""Whether some digits can be dealt to some cells, one each, and if not, why not."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from poolkit.grid import Cell
from poolkit.support.grammar import listed
from poolkit.support.groups import Group, digits_in, pencil

Digits = tuple[int, ...]
MOST_DEALT = 5  # cells; with more, only a digit or cell that is left out counts against a set


class Way(NamedTuple):
    """Digits for the open cells, and what is wrong with them, if anything."""

    digits: Digits
    fault: str
    uses: Group
    short: tuple[Cell, ...] = ()  # the cells that have too few of its digits, if that is the fault


@lru_cache(4096)
def less(digits: Digits, taken: Digits) -> Digits | None:
    """What is left of a set, or None if it lacks one of those."""
    left = list(digits)
    for digit in taken:
        if digit not in left:
            return None
        left.remove(digit)
    return tuple(left)


@lru_cache(4096)
def marks_for(cells: tuple[Cell, ...], digits: Digits) -> Group:
    return pencil(cells, digits)


def dealt(alive: Group, cells: tuple[Cell, ...], digits: Digits) -> Way:
    return _dealt(alive & marks_for(cells, digits), cells, digits)


@lru_cache(20_000)
def _dealt(alive: Group, cells: tuple[Cell, ...], digits: Digits) -> Way:
    marks = {cell: digits_in(alive, cell) for cell in cells}
    for digit in digits:
        if not any(digit in held for held in marks.values()):
            fault = f"{cells[0]} can't be {digit}" if len(cells) == 1 else f"no cell can take the {digit}"
            return Way(digits, fault, pencil(cells, [digit]))
    for this, that in combinations(digits, 2) if 2 < len(cells) <= MOST_DEALT else ():
        places = [cell for cell in cells if this in marks[cell] or that in marks[cell]]
        if len(places) == 1:
            both = f"both {this}s would" if this == that else f"the {this} and {that} would both"
            return Way(digits, f"{both} need {places[0]}", pencil(cells, (this, that)) & ~alive)
    for count in range(1, len(cells) if len(cells) <= MOST_DEALT else 2):
        for some in combinations(cells, count):
            room = [digit for digit in digits if any(digit in marks[cell] for cell in some)]
            if len(room) < count:
                fault = f"{listed(some)} can take {f'only the {listed(room)}' if room else 'none of those'}"
                return Way(digits, fault, pencil(some, digits) & ~alive, some)
    return Way(digits, "", 0)


def room_for(cells: tuple[Cell, ...], digits: Digits) -> tuple[Group, ...]:
    """Each digit needs a place, and each cell one of the digits."""
    return (*(pencil(cells, [digit]) for digit in digits), *(pencil([cell], digits) for cell in cells))
