"""A house has room for a digit only on a renban line, which must then hold it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.grid import DIGITS, HOUSES, House
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import absence, cant
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.sets import AboutSets, Holding
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import Group, candidates, pencil, size, union

MOST_WAYS = 4  # that have the digit


@dataclass(frozen=True, eq=False)
class Housed(AboutSets):
    """Its `ways` are only those with the digit."""

    digit: int
    house: House

    def cites(self) -> Iterable[str]:
        return (*self.holding.cites, str(self.house))

    def opening(self) -> str:
        having = f", which has {listed(self.known)} already" if self.known else ""
        return f"{capital(str(self.house))}'s {self.digit} lies on {self.holding.name}{having}."

    def tell(self, sheet: Sheet) -> Telling:
        places = pencil(self.house.cells, [self.digit])
        inside = places & pencil(self.open_cells)
        marks = (Shade(self.house.cells), *absence(sheet, places & ~inside))
        found = [f"the {digit} on {cell}" for cell, digit in candidates(self.placed & ~sheet.placed)]
        told = self.telling(sheet, Telling("", marks))
        if found:
            return told._replace(text=f"{told.text.removesuffix('.')}, with {listed(found)}.")
        return told._replace(text=f"{told.text} So {cant(self.gone & sheet.alive)}.")


class Housing(Idea):
    """A player notices this at leisure, so no what-if uses it."""

    follows = False
    level = Level.LOCKED

    def __init__(self, holding: Holding, house: House) -> None:
        super().__init__(holding.watch | pencil(house.cells))
        self.holding, self.house = holding, house

    def look(self, alive: Group) -> Iterator[Finding]:
        known, cells, settled = self.holding.so_far(alive)
        for digit in DIGITS:
            places = pencil(self.house.cells, [digit])
            outside = places & ~pencil(cells)
            if alive & outside or size(alive & places) < 2:
                continue
            every = list(self.holding.ways(alive, known, cells))
            ways = tuple(way for way in every if digit in way.digits)
            live = [way.digits for way in ways if not way.fault]
            # It is news only if it rules out a way that the marks allow.
            if not 0 < len(live) < sum(not way.fault for way in every) or len(ways) > MOST_WAYS:
                continue
            gone = pencil(cells, (each for each in DIGITS if not any(each in digits for digits in live)))
            uses = settled | outside | union(way.uses for way in ways)
            placed = 0
            for each in set(live[0]).intersection(*live):
                marks = pencil(cells, [each])
                if size(alive & marks) == 1:
                    placed |= alive & marks
                    uses |= marks & ~alive
            facts = (self.holding, known, cells, ways, digit, self.house)
            yield Housed(*facts, gone=gone, placed=placed, uses=uses, effort=1.2 + 0.3 * len(ways))


def housings(holding: Holding) -> Iterator[Housing]:
    """One for each house that shares two cells or more with it."""
    for house in HOUSES if holding.sets else ():
        if len(set(house.cells).intersection(holding.cells)) > 1:
            yield Housing(holding, house)
