"""Deductions from the bands (S6). A route, an order and a cell's digit bear on each other three ways at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import BROKEN, IN_CELL, Group, cells_in, first, one, pencil, size, union
from poolkit.engine.moves import Choice, Finding, Level, Move, Reason
from poolkit.engine.phrases import closes, drawn
from poolkit.english import capital, either, first_to_fit, listed, nth
from poolkit.grid import Cell
from poolkit.scene import Mark, Shade, Trail
from poolkit.snooker.legs import RouteChoice, Traffic, routes_in
from poolkit.snooker.pieces import BANDS, ENTROPY, ORDERS, PATH, Order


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

    def live(self, alive: Group) -> list[Order]:
        return [order for order, option in self.orders.items() if option & alive]

    def unsuited(self, alive: Group, cells: Iterable[Cell] | None = None) -> dict[Order, Group]:
        """For each surviving order, the routes that would put a band where these cells (or any) cannot take it."""
        if cells is not None:
            return self._unsuited(
                alive, [need for cell in cells for need in self.digits[cell].values() if not need & alive]
            )
        # Every leg asks about the same board in turn.
        if self._last[0] != (cloth := alive & self.cloth):
            self._last = (cloth, self._unsuited(cloth, [need for need in self.wanted if not need & cloth]))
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

    def comes(self, cell: Cell, routes: Group) -> str:
        """How far into these routes the cell comes: '2nd or 5th'."""
        passing = routes_in(self.book, routes & self.traffic.through(cell))
        return either(map(nth, sorted({route.inside.index(cell) + 1 for route in passing})))

    def facts(self, board: Board, cells: list[Cell], routes: Group) -> tuple[str, tuple[Mark, ...]]:
        """What these cells can be, and where they come on the routes."""
        words = []
        for cell in cells:
            can = [band for band, digits in self.digits[cell].items() if digits & board.alive]
            cannot = either(band for band in BANDS if band not in can)
            comes = self.comes(cell, routes)
            where = f" ({comes} on the way)" if can and len(comes) < 12 else ""
            words.append(f"{cell}{where} " + (f"can't be {cannot}" if len(can) == 2 else f"is {either(can) or 'an 8'}"))
        return listed(words, most=7), (Shade(tuple(cells), "blocker"),)

    def known(self, board: Board) -> str:
        """What is known of the order, as briefly as it can be put."""
        live = self.live(board.alive)
        if len(live) == len(ORDERS):
            return "whatever the band order"
        for n, band in product(range(3), BANDS):
            if live == [order for order in ORDERS if order[n] != band]:
                return f"given that the {nth(n + 1)} band is not {band}"
        if len(live) > 3:
            return f"given that the order is not {either(order for order in ORDERS if order not in live)}"
        return f"given the order {either(live)}"

    def some(self, options: Group) -> str:
        return f"the band orders {listed(self.live(options))}"

    def nothing_left(self, board: Board) -> str:
        return "no band order is left"


class Misfits(Move):
    """A route must suit some surviving order."""

    level = Level.LOCKED

    def __init__(self, bands: Bands, routes: Group) -> None:
        super().__init__(bands.book, bands.cloth)
        self.bands, self.routes = bands, routes

    def misfits(self, alive: Group, cells: list[Cell] | None = None) -> Group:
        routes = self.routes
        for unsuited in self.bands.unsuited(alive, cells).values():
            routes &= unsuited
        return routes

    def strike(self, alive: Group) -> Group:
        return self.misfits(alive) if alive & self.bands.options else 0

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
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
            yield Finding(self.level, closed, partial(self.tell, board, cells, closed), effort=2)

    def tell(self, board: Board, cells: list[Cell], gone: Group) -> Reason:
        facts, marks = self.bands.facts(board, cells, gone)
        known = self.bands.known(board)
        if any(board.alive & pencil([cell]) & ~pencil([cell], [8]) for cell in cells):
            verdict = f"So, {known}, the bands don't fit {closes(self.book, gone)}."
        else:
            verdict = f"No 8 lies inside a leg, which closes {closes(self.book, gone)}."
        marks += drawn(self.book, gone, closed=True)
        return Reason("snooker.band-route", first_to_fit(f"{facts}. {verdict}", verdict), (ENTROPY, PATH), marks, "S6")


class Banding(Move):
    """One of a choice's routes is walked: the order must suit one, and cells that all use get a band."""

    level = Level.LOCKED

    def __init__(self, bands: Bands, choice: RouteChoice) -> None:
        super().__init__(bands.book, bands.cloth | choice.options)
        self.bands, self.choice = bands, choice
        # Most changes of digit leave the suited routes as they were.
        self._strikes: dict[tuple[object, ...], Group] = {}

    def allowed(self, cell: Cell, suited: dict[Order, Group]) -> set[str]:
        passing = self.bands.traffic.passing[cell]
        return {order[n] for order, routes in suited.items() for n in range(3) if routes & passing[n]}

    def suited(self, alive: Group) -> dict[Order, Group]:
        left = alive & self.choice.options
        return {order: left ^ (left & routes) for order, routes in self.bands.unsuited(alive).items()}

    def banned(self, cell: Cell, suited: dict[Order, Group]) -> Group:
        kept = union(self.bands.digits[cell][band] for band in self.allowed(cell, suited))
        kept |= one(cell, 8) if union(suited.values()) & self.bands.traffic.ending.get(cell, 0) else 0
        return IN_CELL[cell] & ~kept

    def strike(self, alive: Group) -> Group:
        if not (left := alive & self.choice.options) or not alive & self.bands.options:
            return 0  # the empty choice speaks for itself
        suited = self.suited(alive)
        if (key := (left, *suited.items())) not in self._strikes:
            orders = union(self.bands.orders[order] for order, routes in suited.items() if not routes)
            digits = (self.banned(cell, suited) for cell in self.choice.always(left) if cell in self.bands.digits)
            self._strikes[key] = orders | union(digits) if any(suited.values()) else BROKEN
        return self._strikes[key]

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if orders := gone & self.bands.options:
            yield Finding(self.level, orders, partial(self.tell_orders, board, self.bands.live(orders)))
        if cells := cells_in(gone):
            yield Finding(self.level, gone & ~orders, partial(self.tell_cells, board, cells))

    def reason(self, board: Board, rule: str, marks: tuple[Mark, ...], *wordings: str) -> Reason:
        cites = (ENTROPY, *self.choice.cites)
        few = size(self.choice.left(board)) <= 2
        routes = (m._replace(counts=few) if isinstance(m, Trail) else m for m in self.choice.picture(board))
        return Reason(rule, capital(first_to_fit(*wordings)), cites, (*routes, *marks), "S6")

    def tell_orders(self, board: Board, orders: list[Order]) -> Reason:
        left = self.choice.left(board)
        facts, marks = self.bands.facts(board, self.bands.blockers(board, dict.fromkeys(orders, left)), left)
        rest = [order for order in self.bands.live(board.alive) if order not in orders]
        if not rest:
            verdict = f"the bands don't fit, {self.bands.known(board)}"
        elif len(rest) <= len(orders):
            verdict = f"the band order {'must' if len(rest) == 1 else 'can only'} be {either(rest)}"
        else:
            verdict = f"the band order can't be {either(orders)}"
        subject, so = self.choice.subject(board), ". So" if rest else ":"
        wordings = (f"{subject}{why}, where {facts}{so} {verdict}." for why in (self.choice.since(board), ""))
        return self.reason(board, "snooker.band-order", marks, *wordings)

    def impossible(self, board: Board) -> Reason:
        return self.tell_orders(board, self.bands.live(board.alive))

    def tell_cells(self, board: Board, cells: tuple[Cell, ...]) -> Reason:
        bands, left, suited = self.bands, self.choice.left(board), self.suited(board.alive)
        verdicts, inside = [], []
        cells = tuple(sorted(cells, key=routes_in(self.book, first(left))[0].cells.index))
        spared = dict.fromkeys(suited, 0)  # the routes that would give a cell another band, if they fitted the order
        for cell in cells:
            allowed = [band for band in BANDS if band in self.allowed(cell, suited)]
            cue = ["a cue cell"] if union(suited.values()) & bands.traffic.ending.get(cell, 0) else []
            if len(allowed) == len(BANDS):
                inside.append(cell)
            else:
                comes = bands.comes(cell, union(suited.values()))
                verdicts.append(f"{cell}{f' ({comes} on the way)' if comes else ''} is {either(allowed + cue)}")
            for order in spared:
                spared[order] |= left & union(
                    bands.traffic.passing[cell][n] for n in range(3) if order[n] not in allowed
                )
                spared[order] |= 0 if cue else left & bands.traffic.ending.get(cell, 0)
        banded = bool(verdicts)
        verdicts += [f"{listed(inside)} can't be 8, which is never inside a leg"] if inside else []
        facts, blockers = bands.facts(board, bands.blockers(board, spared), left)
        subject = self.choice.subject(board) + self.choice.since(board)
        subject += "" if size(left) == 1 else f", all using {listed(cells, most=5)}"
        subject = (not banded and self.choice.hemmed_in(board, cells)) or subject
        wordings = (
            f"{subject}{where}. So{f', {bands.known(board)},' if banded else ''} {listed(verdicts, most=most)}."
            for where, most in product((f", where {facts}" if facts else "", ""), (9, 4))
        )
        return self.reason(board, "snooker.cell-band", (Shade(cells, "focus"), *blockers), *wordings)
