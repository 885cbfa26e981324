"""Deductions from the bands (S6). A route, an order and a cell's digit bear on each other three ways at once."""

from collections.abc import Iterable, Iterator
from itertools import product

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Choice, Deduction, Level, Move
from poolkit.grid import DIGITS, Cell
from poolkit.snooker.pieces import BANDS, ENTROPY, ORDERS, PATH, Order
from poolkit.snooker.reasons.walk.legs import RouteChoice, Traffic
from poolkit.support.grammar import nth
from poolkit.support.groups import BROKEN, IN_CELL, Group, confined, first, living, one, pencil, size, union, without

OTHERS = [tuple(digit for digit in DIGITS if digit not in band) for band in BANDS.values()]


def pencil_in(book: Book, choices: list[RouteChoice]) -> None:
    bands = Bands(book, choices[0].traffic)
    Misfits(bands, union(choice.options for choice in choices))
    for choice in choices:
        Banding(bands, choice)


class Bands(Choice):
    """The choice of an order, and which routes each order suits."""

    noun = "order"
    clause = "S6"

    def __init__(self, book: Book, traffic: Traffic) -> None:
        super().__init__(book, "the band order", ORDERS, "snooker.band-order", ENTROPY)
        self.traffic = traffic
        self.orders = {order: book.group([order]) for order in ORDERS}
        self.digits = {c: {band: pencil([c], held) for band, held in BANDS.items()} for c in sorted(traffic.passing)}
        # A band's digits in a cell, with the routes that want them there as their first, second and third band.
        self.wanted = {need: (band, traffic.passing[c]) for c in self.digits for band, need in self.digits[c].items()}
        book.guesses |= {need: f"{c} is {band}" for c in self.digits for band, need in self.digits[c].items()}
        for n, band in product(range(3), BANDS):
            book.guesses[book.group(o for o in ORDERS if o[n] == band)] = f"the {nth(n + 1)} band is {band}"
        self.cloth = self.options | pencil(self.digits)
        self._last: tuple[Group, dict[Order, Group]] = (BROKEN, {})
        self._known: dict[tuple[Group, ...], dict[Order, Group]] = book.memo()

    def live(self, alive: Group) -> list[Order]:
        return living(self.orders, alive)

    def outside(self, cell: Cell, bands: Iterable[str]) -> Group:
        """The cell's digits that are in none of these bands."""
        return IN_CELL[cell] & ~union(self.digits[cell][band] for band in bands)

    def unsuited(self, alive: Group, cells: Iterable[Cell] | None = None) -> dict[Order, Group]:
        """For each surviving order, the routes that would put a band where these cells (or any) cannot take it."""
        if cells is not None:
            needs = (need for cell in cells for need in self.digits[cell].values())
            return self._unsuited(alive, [need for need in needs if not need & alive])
        # Every leg asks about the same board in turn, and all that matters is the bands that each cell lacks.
        if self._last[0] != (cloth := alive & self.cloth):
            lacks = cloth & self.options, *(confined(cloth, others) for others in OTHERS)
            if (found := self._known.get(lacks)) is None:
                found = self._unsuited(cloth, [need for need in self.wanted if not need & cloth])
                self.book.remember(self._known, lacks, found)
            self._last = cloth, found
        return self._last[1]

    def _unsuited(self, alive: Group, missing: list[Group]) -> dict[Order, Group]:
        stuck = dict.fromkeys(BANDS, (0, 0, 0))
        for need in missing:
            band, here = self.wanted[need]
            so_far = stuck[band]
            stuck[band] = (so_far[0] | here[0], so_far[1] | here[1], so_far[2] | here[2])
        return {o: stuck[o.first][0] | stuck[o.second][1] | stuck[o.third][2] for o in self.live(alive)}

    def blockers(self, board: Board, owed: dict[Order, Group]) -> list[Cell]:
        """A few cells that, between them, stop these routes in these orders."""
        crossed = (cell for cell in self.digits if self.traffic.through(cell) & union(owed.values()))
        stops, cells = {cell: self.unsuited(board.alive, [cell]) for cell in crossed}, []
        while any(owed.values()):
            cell = max(stops, key=lambda cell: sum(size(stops[cell][order] & owed[order]) for order in owed))
            owed = {order: routes & ~stops[cell][order] for order, routes in owed.items()}
            cells.append(cell)
            del stops[cell]
        return sorted(cells)


class Misfits(Move):
    """A route must suit some surviving order."""

    level = Level.LOCKED
    clause = "S6"

    def __init__(self, bands: Bands, routes: Group) -> None:
        super().__init__(bands.book, bands.cloth, "snooker.band-route", ENTROPY, PATH)
        self.bands, self.routes = bands, routes

    def misfits(self, alive: Group, cells: list[Cell] | None = None) -> Group:
        routes = self.routes
        for unsuited in self.bands.unsuited(alive, cells).values():
            routes &= unsuited
        return routes

    def strike(self, alive: Group) -> Group:
        return self.misfits(alive) if alive & self.bands.options else 0

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        orders = self.bands.live(board.alive)
        while gone:
            # As many routes as a few cells can account for.
            cells = self.bands.blockers(board, dict.fromkeys(orders, gone))
            if len(cells) > (6 if board.supposed_from else 4):
                cells = self.bands.blockers(board, dict.fromkeys(orders, first(gone)))
                while len(cells) < 4 and (rest := gone & ~self.misfits(board.alive, cells)):
                    cells = sorted({*cells, *self.bands.blockers(board, dict.fromkeys(orders, first(rest)))})
            closed = gone & self.misfits(board.alive, cells)
            gone &= ~closed
            yield self.found(board, "misfits", closed, effort=2, about=tuple(cells))


class Banding(Move):
    """One of a choice's routes is walked: the order must suit one, and cells that all use get a band."""

    level = Level.LOCKED
    clause = "S6"

    def __init__(self, bands: Bands, choice: RouteChoice) -> None:
        super().__init__(bands.book, bands.cloth | choice.options, "snooker.band-order", ENTROPY, *choice.cites)
        self.bands, self.choice = bands, choice
        # Most changes of digit leave the suited routes as they were.
        self._strikes: dict[tuple[object, ...], Group] = self.book.memo()

    def allowed(self, cell: Cell, suited: dict[Order, Group]) -> set[str]:
        passing = self.bands.traffic.passing[cell]
        return {order[n] for order, routes in suited.items() for n in range(3) if routes & passing[n]}

    def suited(self, alive: Group) -> dict[Order, Group]:
        left = alive & self.choice.options
        return {order: without(left, routes) for order, routes in self.bands.unsuited(alive).items()}

    def banned(self, cell: Cell, suited: dict[Order, Group]) -> Group:
        cue = one(cell, 8) if union(suited.values()) & self.bands.traffic.ending.get(cell, 0) else 0
        return self.bands.outside(cell, self.allowed(cell, suited)) & ~cue

    def strike(self, alive: Group) -> Group:
        if not (left := alive & self.choice.options) or not alive & self.bands.options:
            return 0  # the empty choice speaks for itself
        suited = self.suited(alive)
        if (key := (left, *suited.values(), alive & self.bands.options)) not in self._strikes:
            orders = union(self.bands.orders[order] for order, routes in suited.items() if not routes)
            digits = (self.banned(cell, suited) for cell in self.choice.always(left) if cell in self.bands.digits)
            return self.book.remember(self._strikes, key, orders | union(digits) if any(suited.values()) else BROKEN)
        return self._strikes[key]

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if orders := gone & self.bands.options:
            yield self.found(board, "orders", orders)
        if digits := gone & ~orders:
            yield self.found(board, "cells", digits)
