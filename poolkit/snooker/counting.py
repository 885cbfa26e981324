"""The moves that a guide adds for the bands, once cells have their places in the order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import ALL_DIGITS, BROKEN, IN_CELL, Group, cells_in, confined, living, pencil, size, union
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.grid import HOUSES, HOUSES_OF, Cell, House
from poolkit.snooker.entropy import Bands
from poolkit.snooker.pieces import BANDS, ENTROPY, PATH, POTS
from poolkit.snooker.shapes import Places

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
        orders = self.bands.live(alive)
        return {
            cell: {order[n] for order in orders for n in places} for cell, places in self.places.known(alive).items()
        }

    def strike(self, alive: Group) -> Group:
        kept = {
            cell: union(self.bands.digits[cell][band] for band in bands) for cell, bands in self.allowed(alive).items()
        }
        return union(IN_CELL[cell] & ~digits for cell, digits in kept.items())

    def facts(self, found: Deduction) -> Group:
        places = union(union(self.places.of[cell]) for cell in cells_in(found.gone))
        return found.board.dead & (self.bands.options | places)


class Misplaced(PlaceMove):
    """An order must give each cell inside a leg a band that it can hold."""

    def __init__(self, bands: Bands, places: Places) -> None:
        super().__init__(bands, places, pencil(places.of), "snooker.band-order")

    def spoilt(self, alive: Group) -> dict[Cell, Group]:
        """The orders that each cell rules out."""
        spoilt = {}
        for cell, places in self.places.known(alive).items():
            can = living(self.bands.digits[cell], alive)
            if len(can) < len(BANDS):
                spoilt[cell] = union(
                    them for order, them in self.bands.orders.items() if all(order[n] not in can for n in places)
                )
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

    def crowds(self, alive: Group) -> Iterator[tuple[House, str, int, list[Cell], tuple[Cell, ...]]]:
        """A house, a band and a place; the cells that have that place, and those that are in the band already."""
        known = {cell: places[0] for cell, places in self.places.known(alive).items() if len(places) == 1}
        alike: dict[tuple[House, int], list[Cell]] = {}
        for cell, place in known.items():
            for house in HOUSES_OF[cell]:
                alike.setdefault((house, place), []).append(cell)
        for band, digits in BANDS.items():
            sure = confined(alive, digits)
            for (house, place), cells in alike.items():
                if len(cells) + size(held := sure & IN_HOUSE[house]) // len(digits) > len(digits):
                    others = tuple(cell for cell in cells_in(held) if cell not in cells)
                    if len(cells) + len(others) > len(digits):
                        yield house, band, place, cells, others[: max(0, len(digits) + 1 - len(cells))]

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
        places = union(union(self.places.of[cell]) for cell in cells)
        return found.board.dead & places | pencil(others) & ~pencil(others, BANDS[band])

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, str(found.about[0]))


class FullBand(Move):
    """Cells that must all be in one band use up a house's digits of that band."""

    level = Level.SUBSET

    def __init__(self, book: Book, band: str) -> None:
        super().__init__(book, ALL_DIGITS, "snooker.count")
        self.band, self.digits = band, BANDS[band]
        self.houses = {house: pencil(house.cells, self.digits) for house in HOUSES}

    def full(self, alive: Group) -> Iterator[tuple[House, Group]]:
        sure, count = confined(alive, self.digits), len(self.digits) ** 2
        return ((house, sure & room) for house, room in self.houses.items() if size(sure & room) >= count)

    def strike(self, alive: Group) -> Group:
        count = len(self.digits) ** 2
        return union(BROKEN if size(held) > count else self.houses[house] & ~held for house, held in self.full(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for house, held in self.full(board.alive):
            if lost := gone & self.houses[house] & ~held:
                yield self.found(board, "full", lost, about=(house, cells_in(held)))

    def broken(self, board: Board) -> Deduction:
        house, held = max(self.full(board.alive), key=lambda full: size(full[1]))
        return self.found(board, "impossible", BROKEN, about=(house, cells_in(held)))

    def facts(self, found: Deduction) -> Group:
        return pencil(found.about[1]) & ~pencil(found.about[1], self.digits)

    def citing(self, found: Deduction) -> Iterable[str]:
        return [str(found.about[0])]
