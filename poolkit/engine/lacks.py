"""Why options have fallen: the needs that they have lost."""

from collections import defaultdict
from collections.abc import Iterable

from poolkit.engine.book import Board, Lack
from poolkit.engine.phrases import cant
from poolkit.grid import Cell
from poolkit.support.grammar import listed
from poolkit.support.groups import Group, cells_in, digits_in, size, union

CANT_BE = "can't be"


def causes(board: Board, fallen: Group) -> dict[Lack, Group]:
    """A few missing needs, with the fallen options that each accounts for."""
    book = board.book
    lacks: dict[Lack, Group] = defaultdict(int)
    missing = [need for need, options in book.dependents.items() if options & fallen and not need & board.alive]
    while fallen and missing:
        need = max(missing, key=lambda need: size(book.dependents[need] & fallen))
        accounted = book.dependents[need] & fallen
        if not accounted:
            break
        lack = book.lacks.get(need) or _shown_on(board, need)
        lacks[lack] |= accounted
        fallen &= ~accounted
    return lacks


def lacking(board: Board, fallen: Group) -> list[Lack]:
    """A few missing needs that account for all these fallen options; none if a step closed some of them."""
    lacks = causes(board, fallen)
    if fallen & ~union(lacks.values()):
        return []
    return _by_cells(_by_subject(sorted(lacks, key=str)))


def _shown_on(board: Board, need: Group) -> Lack:
    """A lost need that its rule gave no words for."""
    cells = cells_in(need)
    if not cells:
        closed = (option.phrase for option in board.book.options(need))
        return Lack(f"{listed(closed, most=3)} is closed")
    if len(cells) > 1:
        return Lack(cant(need))
    [cell] = cells
    left = board.digits(cell)
    if 0 < len(left) <= size(need):
        return Lack(cell, "is", tuple(map(str, left)))
    return Lack(cell, CANT_BE, tuple(map(str, digits_in(need, cell))))


def _by_subject(lacks: Iterable[Lack]) -> list[Lack]:
    """Join those that differ only in their values: "R1C1 can't be 1 or 2"."""
    values: dict[tuple[Cell | str, str], set[str]] = defaultdict(set)
    for lack in lacks:
        values[lack.subject, lack.verb].update(lack.values)
    return [Lack(subject, verb, tuple(sorted(each))) for (subject, verb), each in values.items()]


def _by_cells(lacks: Iterable[Lack]) -> list[Lack]:
    """Join those that differ only in their cell: "R1C1 and R1C2 can't be 1"."""
    cells: dict[tuple[str, ...], list[Cell]] = defaultdict(list)
    others = []
    for lack in lacks:
        if isinstance(lack.subject, Cell) and lack.verb == CANT_BE:
            cells[lack.values].append(lack.subject)
        else:
            others.append(lack)
    joined = [Lack(listed(these), CANT_BE, values) for values, these in cells.items()]
    return joined + others
