"""Facts about a board, in words and in marks, for any rule's sentences."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from poolkit.engine.book import Board, Book
from poolkit.grid import HOUSES_OF, Cell, shared_house
from poolkit.pictures.scene import GONE, Mark, Ring, Shade, Tone
from poolkit.support.grammar import a, counted, either, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, digits_in, one, size

T = TypeVar("T")
MOST_DRAWN = 6  # paths that may have a panel each
EXAMPLES = 3  # of more closed paths than that, only these few are drawn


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
    losers = cells_in(gone)
    if house := shared_house(*cells_in(places), *losers):
        return f"all in {house}, so {cant(gone)}"
    others = dict.fromkeys(region.name for region in book.between(places, gone) if not region.is_house)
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


def rings(group: Group, tone: Tone = "evidence") -> tuple[Mark, ...]:
    return tuple(Ring(cell, digit, tone) for cell, digit in candidates(group))


def examples(things: Sequence[T], most: int = MOST_DRAWN) -> Sequence[T]:
    """All of a few, or some from across a long list."""
    if len(things) <= most:
        return things
    stride = ceil(len(things) / EXAMPLES)
    return things[::stride]


def drawn(book: Book, group: Group, closed: bool = False) -> tuple[Mark, ...]:
    """Marks for a group's members. Of many, closed ones are shown by examples; a few open ones would pass for all."""
    options = book.options(group)
    marks: list[Mark] = [] if closed else list(rings(group))
    if closed or len(options) <= MOST_DRAWN:
        for option in examples(options):
            marks += option.marks(closed)
    return tuple(marks)


def absence(board: Board, missing: Group) -> tuple[Mark, ...]:
    """What shows that empty cells lack these candidates: a ring on the digit that clears one, or else its ghost."""
    grid = board.grid
    marks = []
    for cell, digit in candidates(missing & ~board.alive):
        if cell not in grid:
            seen = twin(board, cell, digit)
            marks.append(Ring(seen[1], digit) if seen else Ring(cell, digit, GONE))
    return tuple(marks)


def placements(sure: Group) -> str:
    """'R1C1 and R4C2 are 3'."""
    holders: dict[int, list[Cell]] = defaultdict(list)
    for cell, digit in candidates(sure):
        holders[digit].append(cell)
    return listed(f"{listed(cells)} {'is' if len(cells) == 1 else 'are'} {digit}" for digit, cells in holders.items())


def closes(book: Book, gone: Group) -> str:
    """The options in a group: by name if few, else by choice, else by kind."""
    if size(gone & ~ALL_DIGITS) <= 2:
        return listed(option.phrase for option in book.options(gone))
    choices = {gone & choice.options: choice for choice in book.choices if gone & choice.options}
    if len(choices) <= 3:
        each = [choice.some(options) for options, choice in choices.items()]
        lists = any(choice.names_each and size(options) > 1 for options, choice in choices.items())
        return "; and ".join(each) if lists else listed(each)
    kinds: Counter[str] = Counter()
    for options, choice in choices.items():
        kinds[choice.noun] += size(options)
    return listed(counted(number, noun) for noun, number in kinds.items())


def effect(book: Book, source: Group, gone: Group) -> str:
    """What a link's one option does to the rest, if anything: ' That takes 4 from R2C8, and closes ...'."""
    effects = []
    if losers := _losers(book, source, gone):
        taken = (f"{digit} from {listed(cells, most=6)}" for digit, cells in losers.items())
        effects.append(f"takes {listed(taken, most=4)}")
    if gone & ~ALL_DIGITS:
        effects.append(f"closes {closes(book, gone)}")
    return f" That {', and '.join(effects)}." if effects else ""


def _losers(book: Book, source: Group, gone: Group) -> dict[int, list[str]]:
    """The other cells that lose each digit, with the region through which they do, if it is no house."""
    held = book.held(source) or source & ALL_DIGITS
    losers = defaultdict(list)
    for cell, digit in candidates(gone):
        if cell in cells_in(held):
            continue
        regions = (book.region(digit, cell, other) for other, same in candidates(held) if same == digit)
        region = next(filter(None, regions), None)
        losers[digit].append(f"{cell} ({region.name})" if region and not region.is_house else str(cell))
    return losers
