"""Singles, and the contradictions that are their opposite: a cell with no mark, a digit with no place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from poolkit.grid import CELLS, DIGITS, HOUSES, HOUSES_OF, Cell, House
from poolkit.pictures.scene import GONE, Ring, Shade
from poolkit.reasoning.idea import Finding, Level, Telling
from poolkit.reasoning.phrases import absence, only, rings, rubbed_by, twin
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import capital
from poolkit.support.groups import (
    BROKEN,
    IN_CELL,
    Group,
    cells_in,
    first,
    has_gap,
    pencil,
    singles,
    singly,
    size,
    union,
)

SINGLE = 0.6  # its effort: less than any other argument's


@dataclass(frozen=True, eq=False)
class LastMark(Finding):
    rule = "sudoku.naked-single"
    level = Level.SINGLE
    title = "a cell's last mark"

    def cites(self) -> Iterable[str]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        cell, digit = only(self.placed)
        return Telling(f"{cell} is {digit}, its last mark.", (), (cell,))


@dataclass(frozen=True, eq=False)
class LastPlace(Finding):
    house: House

    rule = "sudoku.hidden-single"
    level = Level.SINGLE
    title = "a digit's last place"

    def cites(self) -> Iterable[str]:
        return [str(self.house)]

    def tell(self, sheet: Sheet) -> Telling:
        cell, digit = only(self.placed)
        marks = (Shade(self.house.cells), *absence(sheet, self.uses))
        return Telling(f"{cell} is {digit}, its only place in {self.house}.", marks)


@dataclass(frozen=True, eq=False)
class NoMark(Finding):
    cell: Cell

    rule = "sudoku.naked-single"
    title = "a contradiction"

    def cites(self) -> Iterable[str]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        marks = (Shade((self.cell,), "blocker"), *absence(sheet, self.uses))
        if sheet.blank(self.cell):
            text = f"{self.cell} has no digit left: each is in its row, column or box, or crossed out."
            return Telling(text, marks)
        digit = sheet.grid[self.cell]
        if seen := twin(sheet, self.cell, digit):
            house, other = seen
            both = (Ring(self.cell, digit, "blocker"), Ring(other, digit, "blocker"))
            return Telling(f"{self.cell} and {other} are both {digit}, in {house}.", both)
        return Telling(f"{self.cell} holds {digit}, which is ruled out there.", marks)


@dataclass(frozen=True, eq=False)
class NoPlace(Finding):
    house: House
    digit: int

    rule = "sudoku.hidden-single"
    title = "a contradiction"

    def cites(self) -> Iterable[str]:
        return [str(self.house)]

    def tell(self, sheet: Sheet) -> Telling:
        marks = (Shade(self.house.cells, "blocker"), *absence(sheet, self.uses))
        return Telling(capital(f"{self.house} has no place left for {self.digit}."), marks)


def rubbed_out(sheet: Sheet, findings: Iterable[Finding]) -> Iterator[Telling]:
    """Why the singles among these lack marks that neither plain sudoku nor a beat has taken."""
    told = 0
    for single in (finding for finding in findings if isinstance(finding, LastMark | LastPlace)):
        missing = single.uses & sheet.dead
        for notes in sheet.book.notes:
            gone = missing & sheet.unseen & ~sheet.crossed & union(each.gone for each in notes.rub(sheet.alive))
            if gone & ~told and (culprits := rubbed_by(sheet, gone)):
                told |= gone
                yield _rubbing(sheet, single, gone, culprits, notes.reminder(gone))


def _rubbing(sheet: Sheet, single: LastMark | LastPlace, gone: Group, culprits: Group, reminder: str) -> Telling:
    marks = (*rings(culprits), *rings(gone, GONE))
    if isinstance(single, LastPlace) or sheet.crossed & single.uses:  # a pencilled cell shows what else has gone
        return Telling(reminder, marks)
    return Telling(reminder, (*marks, *absence(sheet, single.uses & ~gone)))


def unwritten(sheet: Sheet, finding: Finding) -> Iterator[Telling]:
    """The last marks that an argument takes as digits, though no link has written them in."""
    for cell in () if isinstance(finding, LastMark) else cells_in(finding.uses):
        if (single := last_mark(sheet, cell)) and not single.uses & ~finding.uses:
            yield Telling(f"{cell} has only {only(single.placed).digit} left.", (), (cell,))


@cache
def _ways_to_see(candidate: Group) -> tuple[Finding, ...]:
    """As the last mark of its cell, or the last place in its box, row or column."""
    cell, digit = only(candidate)
    ways: list[Finding] = [LastMark(placed=candidate, uses=IN_CELL[cell] & ~candidate, effort=SINGLE)]
    row, column, box = HOUSES_OF[cell]
    for house in (box, row, column):
        others = pencil(house.cells, [digit]) & ~candidate
        ways.append(LastPlace(house, placed=candidate, uses=others, effort=SINGLE))
    return tuple(ways)


def singles_on(alive: Group, placed: Group, news: Group = 0) -> Iterator[Finding]:
    """Each single, seen in the way that leans least on `news`."""
    for candidate in singly(singles(alive) & ~placed):
        ways = [way for way in _ways_to_see(candidate) if not way.uses & alive]
        yield min(ways, key=lambda way: size(way.uses & news))


def last_mark(sheet: Sheet, cell: Cell) -> Finding | None:
    left = sheet.alive & IN_CELL[cell]
    return _ways_to_see(left)[0] if sheet.blank(cell) and left and left == first(left) else None


_PLACES = {(house, digit): pencil(house.cells, [digit]) for house in HOUSES for digit in DIGITS}


def gaps(alive: Group) -> Iterator[Finding]:
    if not has_gap(alive):
        return
    for cell in CELLS:
        if not alive & IN_CELL[cell]:
            yield NoMark(cell, gone=BROKEN, uses=IN_CELL[cell], effort=1)
    for (house, digit), places in _PLACES.items():
        if not alive & places:
            yield NoPlace(house, digit, gone=BROKEN, uses=places, effort=1)
