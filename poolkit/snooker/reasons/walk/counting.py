"""The moves that a guide adds for the bands, once cells have their places in the order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.grid import CELLS, DIGITS, HOUSES, HOUSES_OF, PEERS, Cell, House
from poolkit.snooker.pieces import BAND_OF, BANDS, ENTROPY, ORDERS, PATH, POTS
from poolkit.snooker.reasons.walk.entropy import Bands
from poolkit.snooker.reasons.walk.shapes import Places
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    Group,
    candidates,
    cells_in,
    cleared_by,
    confined,
    first,
    living,
    pencil,
    singly,
    size,
    union,
)

EACH_DIGIT = [pencil(CELLS, [digit]) for digit in DIGITS]
IN_HOUSE = {house: pencil(house.cells) for house in HOUSES}


class PlaceMove(Move):
    level = Level.LOCKED
    clause = "S6"

    def __init__(self, bands: Bands, places: Places, watch: Group, rule: str) -> None:
        super().__init__(bands.book, bands.options | places.options | watch, rule, ENTROPY, PATH, POTS)
        self.bands, self.places = bands, places


class Paint(PlaceMove):
    """A cell inside a leg holds the band of its place."""

    def __init__(self, bands: Bands, places: Places) -> None:
        super().__init__(bands, places, 0, "snooker.cell-band")

    def allowed(self, alive: Group) -> dict[Cell, set[str]]:
        orders, known = self.bands.live(alive), self.places.known(alive)
        return {cell: {order[n] for order in orders for n in places} for cell, places in known.items()}

    def strike(self, alive: Group) -> Group:
        return union(self.bands.outside(cell, bands) for cell, bands in self.allowed(alive).items())

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & (self.bands.options | self.places.among(cells_in(found.gone)))


class Misplaced(PlaceMove):
    """An order must give each cell inside a leg a band that it can hold."""

    follows = False  # in a what-if, `Banding` says the same of a whole leg

    def __init__(self, bands: Bands, places: Places) -> None:
        super().__init__(bands, places, pencil(places.of), "snooker.band-order")

    def spoilt(self, alive: Group) -> dict[Cell, Group]:
        """The orders that each cell rules out."""
        spoilt = {}
        for cell, places in self.places.known(alive).items():
            can = living(self.bands.digits[cell], alive)
            if len(can) < len(BANDS):
                spoilt[cell] = self.book.group(o for o in ORDERS if all(o[n] not in can for n in places))
        return spoilt

    def strike(self, alive: Group) -> Group:
        return union(self.spoilt(alive).values())

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        spoilt, known = self.spoilt(board.alive), self.places.known(board.alive)
        cell = max(spoilt, key=lambda cell: (size(spoilt[cell] & gone), -len(known[cell])))
        yield self.found(board, "cell", spoilt[cell] & board.alive, about=cell)

    def facts(self, found: Deduction) -> Group:
        lacking = union(digits for digits in self.bands.digits[found.about].values() if not digits & found.board.alive)
        return lacking | found.board.dead & union(self.places.of[found.about])


class Count(PlaceMove):
    """A house has three low digits, three middle and two high, so an order may not give it more."""

    level = Level.SUBSET

    def __init__(self, bands: Bands, places: Places) -> None:
        super().__init__(bands, places, ALL_DIGITS, "snooker.count")
        self._alike: dict[Group, list[tuple[House, int, list[Cell], Group]]] = self.book.memo()

    def alike(self, alive: Group) -> list[tuple[House, int, list[Cell], Group]]:
        """Two or more cells of one house that have the same place."""
        if (key := alive & self.places.options) not in self._alike:
            found: dict[tuple[House, int], list[Cell]] = defaultdict(list)
            for cell, places in self.places.known(key).items():
                for house in HOUSES_OF[cell] if len(places) == 1 else ():
                    found[house, places[0]].append(cell)
            several = [(*where, cells, pencil(cells)) for where, cells in found.items() if len(cells) > 1]
            return self.book.remember(self._alike, key, several)
        return self._alike[key]

    def crowds(self, alive: Group) -> Iterator[tuple[House, str, int, list[Cell], tuple[Cell, ...]]]:
        """A house, a band and a place; the cells that have that place, and those that are in the band already."""
        alike = self.alike(alive)
        for band, digits in BANDS.items() if alike else ():
            sure = confined(alive, digits)
            for house, place, cells, marks in alike:
                if size(others := sure & IN_HOUSE[house] & ~marks) > (room := len(digits) - len(cells)) * len(digits):
                    yield house, band, place, cells, cells_in(others)[: max(0, room + 1)]

    def orders(self, band: str, place: int) -> Group:
        return union(them for order, them in self.bands.orders.items() if order[place] == band)

    def strike(self, alive: Group) -> Group:
        return union(self.orders(band, place) for _, band, place, _, _ in self.crowds(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        crowds = (crowd for crowd in self.crowds(board.alive) if self.orders(*crowd[1:3]) & gone)
        crowd = min(crowds, key=lambda crowd: len(crowd[4]))
        yield self.found(board, "crowd", self.orders(*crowd[1:3]) & board.alive, about=crowd)

    def facts(self, found: Deduction) -> Group:
        _, band, _, cells, others = found.about
        return found.board.dead & self.places.among(cells) | pencil(others) & ~pencil(others, BANDS[band])

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, str(found.about[0]))


class AnyOrder(PlaceMove):
    """If every order forces a digit into one of a few cells, it goes from all that see them."""

    follows = False

    def __init__(self, bands: Bands, places: Places) -> None:
        super().__init__(bands, places, pencil(places.of), "snooker.any-order")

    def forced(self, alive: Group) -> Iterator[Group]:
        """For each order, the digits that are the last of their band in a cell with a known place."""
        known = {cell: places[0] for cell, places in self.places.known(alive).items() if len(places) == 1}
        for order in self.bands.live(alive):
            left = (alive & self.bands.digits[cell][order[place]] for cell, place in known.items())
            yield union(digits for digits in left if size(digits) == 1)

    def strike(self, alive: Group) -> Group:
        forced, gone = list(self.forced(alive)), 0
        for marks in EACH_DIGIT if len(forced) > 1 else ():
            gone |= reduce(and_, (cleared_by(digits & marks) & marks for digits in forced))
        return gone

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        while gone:
            # For each order, one forced digit that sees the first loser.
            [(cell, digit)] = candidates(first(gone))
            places = union(first(digits & pencil(PEERS[cell], [digit])) for digits in self.forced(board.alive))
            lost = gone & reduce(and_, map(cleared_by, singly(places)))
            gone &= ~lost
            yield self.found(board, "any_order", lost, about=places)

    def facts(self, found: Deduction) -> Group:
        [digit] = {digit for _, digit in candidates(found.about)}
        cells = cells_in(found.about)
        return found.board.dead & (self.bands.options | self.places.among(cells) | pencil(cells, BANDS[BAND_OF[digit]]))

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, *(region.clue for region in self.book.between(found.about, found.gone)))


class FullBand(Move):
    """Cells that must all be in one band use up a house's digits of that band."""

    level = Level.SUBSET

    def __init__(self, book: Book, band: str) -> None:
        super().__init__(book, ALL_DIGITS, "snooker.count")
        self.band, self.digits = band, BANDS[band]
        self.rooms = {house: pencil(house.cells, self.digits) for house in HOUSES}

    def full(self, alive: Group) -> Iterator[tuple[House, Group]]:
        sure, count = confined(alive, self.digits), len(self.digits) ** 2
        return ((house, sure & room) for house, room in self.rooms.items() if size(sure & room) >= count)

    def strike(self, alive: Group) -> Group:
        count = len(self.digits) ** 2
        return union(BROKEN if size(held) > count else self.rooms[house] & ~held for house, held in self.full(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for house, held in self.full(board.alive):
            if lost := gone & self.rooms[house] & ~held:
                yield self.found(board, "full", lost, about=(house, cells_in(held)))

    def broken(self, board: Board) -> Deduction:
        house, held = max(self.full(board.alive), key=lambda full: size(full[1]))
        return self.found(board, "impossible", BROKEN, about=(house, cells_in(held)))

    def facts(self, found: Deduction) -> Group:
        return pencil(found.about[1]) & ~pencil(found.about[1], self.digits)

    def citing(self, found: Deduction) -> Iterable[str]:
        return [str(found.about[0])]
