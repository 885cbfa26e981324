"""Words and marks that many findings share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from poolkit.grid import CELLS, DIGITS, HOUSES_OF, Candidate, Cell, House, shared_house
from poolkit.pictures.scene import GONE, Mark, Ring, Shade, Tone
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import either, listed
from poolkit.support.groups import ALL_DIGITS, CLEARS, Group, candidates, cells_in, digits_in, numbers, one, pencil

EVERY = {digit: pencil(CELLS, [digit]) for digit in DIGITS}
MOST_NAMED = 5  # cells in a conclusion; with more, the picture says which


def seeing_all(places: Group) -> Group:
    """The marks that go, whichever of these is true."""
    common = ALL_DIGITS
    for at in numbers(places):
        common &= CLEARS[at]
    return common


def them_all(places: Group) -> str:
    return {1: "it", 2: "both"}.get(len(cells_in(places)), "them all")


def homes(places: Group, gone: Group) -> list[House]:
    """The houses that hold all of these places, if between them they hold all that goes too."""
    first, *others = cells_in(places)
    shared = [house for house in HOUSES_OF[first] if set(others) <= set(house.cells)]
    losers = set(cells_in(gone))
    if whole := [house for house in shared if losers <= set(house.cells)]:
        return whole[:1]
    return shared if losers <= {cell for house in shared for cell in house.cells} else []


def sighted(places: Group, gone: Group) -> Telling:
    """One of these places has the digit, so the cells that see them all lose it."""
    digit = candidates(places)[0].digit
    if houses := homes(places, gone):
        shade = Shade(tuple(cell for house in houses for cell in house.cells))
        return Telling(f"That is the {digit} of {listed(houses)}, so {cant(gone)}.", (shade,))
    return Telling(f"No cell that sees {them_all(places)} can be {digit}, so {cant(gone)}.")


def same(this: Cell, that: Cell) -> str:
    """'the same box', of two cells that see each other."""
    house = shared_house(this, that)
    assert house
    return f"the same {house.kind}"


def houses_between(these: Iterable[Cell], those: Iterable[Cell]) -> Iterator[str]:
    for this, that in product(these, those):
        if this.sees(that):
            yield str(shared_house(this, that))


def cant(gone: Group) -> str:
    """'R2C1 and R2C3 can't be 7', to follow 'so'."""
    return ", and ".join(losses(gone))


def losses(gone: Group) -> list[str]:
    """The same, as a clause for each group of cells that fare alike."""
    losers: dict[tuple[int, ...], list[Cell]] = {}
    for cell in cells_in(gone):
        losers.setdefault(digits_in(gone, cell), []).append(cell)
    if len(losers) <= 2 and len(cells_in(gone)) <= MOST_NAMED:
        return [f"{listed(cells)} can't be {either(digits)}" for digits, cells in losers.items()]
    digits = sorted({digit for _, digit in candidates(gone)})
    if len(digits) > 3:
        return ["the crossed marks go"]
    return [f"the crossed {listed(f'{digit}s' for digit in digits)} go"]


def placements(placed: Group) -> str:
    """'R1C1 is 3 and R2C2 is 4'."""
    return listed(f"{cell} is {digit}" for cell, digit in candidates(placed))


def rings(group: Group, tone: Tone | str = "evidence") -> tuple[Mark, ...]:
    return tuple(Ring(cell, digit, tone) for cell, digit in candidates(group))


def twin(sheet: Sheet, cell: Cell, digit: int) -> tuple[House, Cell] | None:
    """A house of the cell that already has the digit, and where."""
    for house in HOUSES_OF[cell]:
        for other in house.cells:
            if other != cell and sheet.placed & one(other, digit):
                return house, other
    return None


def rubbed_by(sheet: Sheet, marks: Group) -> Group:
    """The digits that rub these marks out from outside their houses, as one ball's does on the others."""
    culprits = 0
    for notes in sheet.book.notes:
        for gone, uses in notes.rub(sheet.alive):
            digits = {digit for _, digit in candidates(gone & marks & sheet.unseen & ~sheet.crossed)}
            culprits |= sheet.placed & pencil(cells_in(uses), digits)
    return culprits


def absence(sheet: Sheet, missing: Group) -> tuple[Mark, ...]:
    """Why empty cells lack these marks: a ring on the digit that clears one, or else the mark, crossed out."""
    marks: list[Mark] = []
    for cell, digit in candidates(missing & ~sheet.alive):
        if not sheet.blank(cell):
            continue
        seen = twin(sheet, cell, digit)
        if seen:
            marks.append(Ring(seen[1], digit))
        else:
            marks += (Ring(cell, digit, GONE), *rings(rubbed_by(sheet, one(cell, digit))))
    return tuple(marks)


def only(group: Group) -> Candidate:
    [candidate] = candidates(group)
    return candidate


def clearing(placed: Iterable[Candidate], struck: Group, mark: Candidate) -> str:
    """How a digit that is placed reaches a mark that the argument does not cross out itself."""
    cell, digit = mark
    for other, same in placed:
        if same == digit and other != cell and not struck & one(cell, digit):
            return f" That {digit} clears it from {cell}." if other.sees(cell) else f" No other ball is then {digit}."
    return ""


def together(tellings: Sequence[Telling]) -> Telling:
    """On one board."""
    texts, *parts = zip(*tellings, strict=True)
    return Telling(" ".join(texts), *(sum(part, ()) for part in parts))
