"""Facts about a board, in words and in marks, for any rule's sentences."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from poolkit.engine.book import Board, Book
from poolkit.grid import HOUSES_OF, Cell, shared_house
from poolkit.pictures.scene import GONE, Mark, Ring, Shade, Tone
from poolkit.support.grammar import a, either, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, digits_in, one, size, union

T = TypeVar("T")
MOST_DRAWN = 6  # paths that may have a panel each
EXAMPLES = 3  # of more closed paths than that, only these few are drawn
MOST_WORDS = 55


def fitting(*sentences: str) -> str:
    """The fullest of these wordings that is short enough to take in."""
    return next((sentence for sentence in sentences if len(sentence.split()) <= MOST_WORDS), sentences[-1])


def cant(gone: Group) -> str:
    """'R2C1 and R2C3 can't be 7', with cells that lose the same digits together."""
    losers: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
    for cell in cells_in(gone):
        losers[digits_in(gone, cell)].append(cell)
    if len(losers) > 4:
        return f"{size(gone & ALL_DIGITS)} candidates go from {listed(cells_in(gone))}"
    return "; ".join(f"{listed(cells)} can't be {either(digits)}" for digits, cells in losers.items())


def seen_by(book: Book, places: Group, gone: Group) -> str:
    """Why a digit that is in one of these places cannot be in the cells that lose it."""
    cells, losers = cells_in(places), cells_in(gone)
    if house := shared_house(*cells, *losers):
        return f"all in {house}, so {cant(gone)}"
    others = dict.fromkeys(region.name for region in book.between(places, gone) if region.rule != "sudoku")
    through = f", counting {listed(others)} as a house" if others else ""
    return f"so {cant(gone)}: {'it sees' if len(losers) == 1 else 'they see'} each of those{through}"


def twin(board: Board, cell: Cell, digit: int) -> tuple[str, Cell] | None:
    """A house of the cell that already has the digit, and where."""
    for house in HOUSES_OF[cell]:
        for other in house.cells:
            if other != cell and board.placed & one(other, digit):
                return str(house), other
    return None


def blocker(board: Board, cell: Cell, digit: int) -> tuple[str, tuple[Mark, ...]]:
    """Why a cell that has lost a digit cannot hold it, as far as the board shows."""
    if len(left := board.digits(cell)) == 1:
        return f"which is {a(left[0])}", (Shade((cell,), "blocker"),)
    if seen := twin(board, cell, digit):
        return f"but {seen[0]} already has {a(digit)}", (Shade((cell,), "blocker"), Ring(seen[1], digit, "blocker"))
    return f"which can't be {digit}", (Shade((cell,), "blocker"), Ring(cell, digit, GONE))


def causes(board: Board, fallen: Group) -> dict[str, Group]:
    """A few missing needs, in words, with the fallen options that each accounts for."""
    book = board.book
    facts: dict[str, Group] = defaultdict(int)
    missing = [need for need, options in book.dependents.items() if options & fallen and not need & board.alive]
    while fallen and missing:
        need = max(missing, key=lambda need: size(book.dependents[need] & fallen))
        if not book.dependents[need] & fallen:
            break
        facts[book.lacks.get(need) or _cell_lacks(board, need)] |= book.dependents[need] & fallen
        fallen &= ~book.dependents[need]
    return facts


def lacking(board: Board, fallen: Group) -> list[str] | None:
    """A few missing needs that account for all these fallen options; None if some were closed by a step."""
    facts = causes(board, fallen)
    return None if fallen & ~union(facts.values()) else _merged(sorted(facts))


def _merged(facts: list[str]) -> list[str]:
    """Join facts that differ only in their last word, then those that differ only in their cell."""
    endings, cells, rest = defaultdict(list), defaultdict(list), []
    for stem, _, last in (fact.rpartition(" ") for fact in facts):
        endings[stem].append(last)
    for fact in (f"{stem} {either(lasts)}" for stem, lasts in endings.items()):
        if re.match(r"R\dC\d can't", fact):
            cells[fact[4:]].append(fact[:4])
        else:
            rest.append(fact)
    return [listed(these) + predicate for predicate, these in cells.items()] + rest


def _cell_lacks(board: Board, need: Group) -> str:
    cells = cells_in(need)
    if len(cells) == 1 and 0 < len(left := board.digits(cells[0])) <= size(need):
        return f"{cells[0]} is {either(left)}"
    closed = (option.phrase for option in board.book.options(need))
    return cant(need) if cells else f"{listed(closed, most=3)} is closed"


def rings(group: Group, tone: Tone = "evidence") -> tuple[Mark, ...]:
    return tuple(Ring(cell, digit, tone) for cell, digit in candidates(group))


def examples(things: Sequence[T]) -> Sequence[T]:
    """All of a few, or some from across a long list."""
    return things if len(things) <= MOST_DRAWN else things[:: -(-len(things) // EXAMPLES)]


def drawn(book: Book, group: Group, closed: bool = False) -> tuple[Mark, ...]:
    """Marks for a group's members. Of many, closed ones are shown by examples; a few open ones would pass for all."""
    options = book.options(group)
    shown = examples(options) if closed or len(options) <= MOST_DRAWN else ()
    return (*(() if closed else rings(group)), *(mark for option in shown for mark in option.marks(closed)))


def absence(board: Board, missing: Group) -> tuple[Mark, ...]:
    """What shows that empty cells lack these candidates: a ring on the digit that clears one, or else its ghost."""
    grid = board.grid
    lost = ((each, twin(board, *each)) for each in candidates(missing & ~board.alive) if each.cell not in grid)
    return tuple(Ring(seen[1], digit) if seen else Ring(cell, digit, GONE) for (cell, digit), seen in lost)


def placements(sure: Group) -> str:
    by_digit = {digit: [cell for cell, same in candidates(sure) if same == digit] for _, digit in candidates(sure)}
    return listed(f"{listed(cells)} {'is' if len(cells) == 1 else 'are'} {digit}" for digit, cells in by_digit.items())


def clash(book: Book, this: Group, that: Group) -> str:
    """How the digits of two options collide: 'two 6s in row 2'. Empty if they do not."""
    for cell, digit in candidates(book.held(this)):
        for other, second in candidates(book.held(that)):
            if cell == other and digit != second:
                return f"two digits in {cell}"
            if cell != other and digit == second and (region := book.region(digit, cell, other)):
                return f"two {digit}s in {region.name}"
    return ""


def gathered(clashes: Iterable[str]) -> str:
    """'two 6s in row 2 or box 1, or two digits in R1C1'."""
    places: dict[str, list[str]] = defaultdict(list)
    for what, _, where in (each.partition(" in ") for each in dict.fromkeys(clashes)):
        places[what].append(where)
    return ", or ".join(f"{what} in {either(where)}" for what, where in places.items())
