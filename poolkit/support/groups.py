"""Sets of options as integers, one bit an option. Combine groups with & | ~; only this module and the book count bits.

The 729 candidates come first, so their groups are the same in every puzzle.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from poolkit.grid import CELLS, DIGITS, HOUSES, PEERS, Candidate, Cell, Grid

Group = int
T = TypeVar("T")

EVERYTHING: Group = -1  # where to start, to find what some groups share
BROKEN: Group = EVERYTHING  # what a contradiction crosses out

CANDIDATES = tuple(Candidate(cell, digit) for cell in CELLS for digit in DIGITS)
ALL_DIGITS: Group = (1 << len(CANDIDATES)) - 1
_FIRST = {cell: 9 * n for n, cell in enumerate(CELLS)}
_SUBSETS = [tuple(digit for digit in DIGITS if bits >> digit - 1 & 1) for bits in range(512)]


def numbers(group: Group) -> list[int]:
    """The positions of a group's options, in order."""
    positions = []
    while group > 0:
        at = group.bit_length() - 1
        positions.append(at)
        group ^= 1 << at
    positions.reverse()
    return positions


def numbered(positions: Iterable[int]) -> Group:
    return union(1 << at for at in positions)


def singly(group: Group) -> Iterator[Group]:
    """Each option as a group of its own."""
    return (1 << at for at in numbers(group))


def first(group: Group) -> Group:
    return group & -group


size = int.bit_count


def union(groups: Iterable[Group]) -> Group:
    whole = 0
    for group in groups:
        whole |= group
    return whole


def within(these: Group, those: Group) -> bool:
    return these & those == these


def living(named: Mapping[T, Group], alive: Group) -> list[T]:
    """The names whose groups still have a member."""
    return [name for name, group in named.items() if group & alive]


def fewest(pieces: list[Group], enough: Callable[[Group], bool], kept: Group = 0) -> Group:
    """Some of the pieces that are still enough, of which none can be spared. Early ones are dropped first."""
    if not pieces or enough(kept):
        return 0
    if len(pieces) == 1:
        return pieces[0]
    half = len(pieces) // 2
    early, late = pieces[:half], pieces[half:]
    needed = fewest(early, enough, kept | union(late))
    return needed | fewest(late, enough, kept | needed)


def one(cell: Cell, digit: int) -> Group:
    return 1 << _FIRST[cell] + digit - 1


def pencil(cells: Iterable[Cell], digits: Iterable[int] = DIGITS) -> Group:
    """These digits in these cells."""
    pattern = whole = 0
    for digit in digits:
        pattern |= 1 << digit - 1
    for cell in cells:
        whole |= pattern << _FIRST[cell]
    return whole


def entered(grid: Grid) -> Group:
    """Each cell's own digit."""
    return union(one(cell, digit) for cell, digit in grid.items())


def digits_in(group: Group, cell: Cell) -> tuple[int, ...]:
    return _SUBSETS[group >> _FIRST[cell] & 511]


def candidates(group: Group) -> list[Candidate]:
    return [CANDIDATES[at] for at in numbers(group & ALL_DIGITS)]


def cells_in(group: Group) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(cell for cell, _ in candidates(group)))


def cleared_by(placed: Group) -> Group:
    """What plain sudoku removes when these digits are written in."""
    return union(CLEARS[at] for at in numbers(placed))


def singles(alive: Group) -> Group:
    """The candidates that are the last of their cell, or of their digit in a house. It counts all at once."""
    alive &= ALL_DIGITS
    found = 0
    for starts, shifts, spread in _COUNTERS:
        once = twice = 0
        for shift in shifts:
            here = alive >> shift & starts
            twice |= once & here
            once |= here
        found |= (once & ~twice) * spread
    return found & alive


def has_gap(alive: Group) -> bool:
    """Whether a cell has no candidate, or a digit has no place in a house."""
    for starts, shifts, _ in _COUNTERS:
        filled = 0
        for shift in shifts:
            filled |= alive >> shift
        if starts & ~filled:
            return True
    return False


def confined(alive: Group, digits: tuple[int, ...]) -> Group:
    """These digits, in the cells that can hold nothing else."""
    shifts, spread = _others(digits)
    others = 0
    for shift in shifts:
        others |= alive >> shift
    return (_COUNTERS[0][0] & ~others) * spread


def rounded_up(alive: Group, bands: Iterable[tuple[int, ...]]) -> Group:
    """With the whole of each band in any cell that has some of it."""
    for band in bands:
        some = pattern = 0
        for digit in band:
            some |= alive >> digit - 1
            pattern |= 1 << digit - 1
        alive |= (some & _COUNTERS[0][0]) * pattern
    return alive


@cache
def _others(digits: tuple[int, ...]) -> tuple[list[int], Group]:
    return [digit - 1 for digit in DIGITS if digit not in digits], numbered(digit - 1 for digit in digits)


def _counter(choices: list[Group]) -> tuple[Group, list[int], Group]:
    """Choices of one shape: where each starts, and the shape."""
    return union(map(first, choices)), list(numbers(choices[0])), choices[0]


IN_CELL = {cell: 511 << _FIRST[cell] for cell in CELLS}
# Each cell, and each digit in each house: a grid takes exactly one candidate from every one of these.
SUDOKU_CHOICES = (*IN_CELL.values(), *(pencil(house.cells, [digit]) for house in HOUSES for digit in DIGITS))
_COUNTERS = [_counter(list(SUDOKU_CHOICES[start : start + 81])) for start in range(0, 324, 81)]
_ONES_SEEN = {cell: pencil(PEERS[cell], [1]) for cell in CELLS}
CLEARS = tuple(_ONES_SEEN[cell] << digit - 1 | IN_CELL[cell] & ~one(cell, digit) for cell, digit in CANDIDATES)
