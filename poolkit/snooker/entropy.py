"""Deductions from the bands (S6). A route, an order and a cell's digit bear on each other three ways at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from poolkit.grid import DIGITS, Cell
from poolkit.logic.book import Board, Book
from poolkit.logic.groups import BROKEN, Group, cells_in, first, pencil, size, union
from poolkit.logic.moves import Choice, Finding, Level, Move, Reason
from poolkit.logic.phrases import closes, drawn
from poolkit.marks import Label, Mark, Shade
from poolkit.snooker.legs import RouteChoice, Traffic, routes_in
from poolkit.snooker.play import BANDS, ENTROPY, ORDERS, PATH, Order
from poolkit.words import capital, either, first_to_fit, listed, nth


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
        self.cloth = self.options | pencil(self.digits)
        self._last: tuple[Group, dict[Order, Group]] = (BROKEN, {})

    def live(self, alive: Group) -> list[Order]:
        return [order for order, option in self.orders.items() if option & alive]

    def unsuited(self, alive: Group, cells: Iterable[Cell] | None = None) -> dict[Order, Group]:
        """For each surviving order, the routes that would put a band where these cells (or any) cannot take it."""
        if cells is None:
            # Every leg asks about the same board in turn.
            if self._last[0] != alive & self.cloth:
                self._last = (alive & self.cloth, self.unsuited(alive, self.digits))
            return self._last[1]
        stuck = {band: [0, 0, 0] for band in BANDS}
        for cell in cells:
            for band, digits in self.digits[cell].items():
                if not digits & alive:
                    so_far, here = stuck[band], self.traffic.passing[cell]
                    stuck[band] = [so_far[0] | here[0], so_far[1] | here[1], so_far[2] | here[2]]
        return {o: stuck[o.first][0] | stuck[o.second][1] | stuck[o.third][2] for o in self.live(alive)}

    def blockers(self, board: Board, routes: Group, orders: list[Order]) -> list[Cell]:
        """A few cells that stop every one of these routes in every one of these orders."""
        stops = {
            cell: self.unsuited(board.alive, [cell]) for cell in self.digits if self.traffic.through(cell) & routes
        }
        owed, cells = dict.fromkeys(orders, routes), []
        while any(owed.values()):
            cell = max(stops, key=lambda cell: sum(size(stops[cell][order] & owed[order]) for order in orders))
            owed = {order: owed[order] & ~stops[cell][order] for order in orders}
            cells.append(cell)
            del stops[cell]
        return sorted(cells)

    def facts(self, board: Board, cells: list[Cell]) -> tuple[str, tuple[Mark, ...]]:
        """What these cells can be, in words and as labels."""
        kinds = {cell: [band for band, digits in self.digits[cell].items() if digits & board.alive] for cell in cells}
        words = (
            f"{cell} can't be {next(b for b in BANDS if b not in kind)}"
            if len(kind) == 2
            else f"{cell} {'is ' + kind[0] if kind else 'is an 8'}"
            for cell, kind in kinds.items()
        )
        return listed(words, most=7), (Shade(tuple(cells), "blocker"),)

    def known(self, board: Board) -> str:
        """What is known of the order."""
        live = self.live(board.alive)
        if len(live) == len(ORDERS):
            return "in any order"
        return f"in the order {either(live)}"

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
            cells = self.bands.blockers(board, gone, orders)
            if len(cells) > (6 if board.supposed_from else 4):
                cells = self.bands.blockers(board, first(gone), orders)
                while len(cells) < 4 and (rest := gone & ~self.misfits(board.alive, cells)):
                    cells = sorted({*cells, *self.bands.blockers(board, first(rest), orders)})
            closed = gone & self.misfits(board.alive, cells)
            gone &= ~closed
            yield Finding(self.level, closed, partial(self.tell, board, cells, closed), effort=2)

    def tell(self, board: Board, cells: list[Cell], gone: Group) -> Reason:
        facts, marks = self.bands.facts(board, cells)
        text = f"{facts}, so the bands can't run {self.bands.known(board)} along {closes(self.book, gone)}."
        marks += drawn(self.book, gone, closed=True)
        return Reason("snooker.band-route", text, (ENTROPY, PATH), marks, "S6")


class Banding(Move):
    """One of a choice's routes is walked: the order must suit one, and cells that all use get a band."""

    level = Level.LOCKED

    def __init__(self, bands: Bands, choice: RouteChoice) -> None:
        super().__init__(bands.book, bands.cloth | choice.options)
        self.bands, self.choice = bands, choice

    def allowed(self, cell: Cell, suited: dict[Order, Group]) -> set[str]:
        passing = self.bands.traffic.passing[cell]
        return {order[n] for order, routes in suited.items() for n in range(3) if routes & passing[n]}

    def suited(self, alive: Group) -> dict[Order, Group]:
        return {order: alive & self.choice.options & ~routes for order, routes in self.bands.unsuited(alive).items()}

    def banned(self, cell: Cell, suited: dict[Order, Group]) -> Group:
        kept = [digit for band in self.allowed(cell, suited) for digit in BANDS[band]]
        kept += [8] if union(suited.values()) & self.bands.traffic.ending.get(cell, 0) else []
        return pencil([cell], set(DIGITS).difference(kept))

    def strike(self, alive: Group) -> Group:
        if not (left := alive & self.choice.options) or not alive & self.bands.options:
            return 0  # the empty choice speaks for itself
        suited = self.suited(alive)
        if not any(suited.values()):
            return BROKEN
        orders = union(self.bands.orders[order] for order, routes in suited.items() if not routes)
        return orders | union(
            self.banned(cell, suited) for cell in self.choice.always(left) if cell in self.bands.digits
        )

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if orders := gone & self.bands.options:
            yield Finding(self.level, orders, partial(self.tell_orders, board, self.bands.live(orders)))
        if cells := cells_in(gone):
            yield Finding(self.level, gone & ~orders, partial(self.tell_cells, board, cells))

    def reason(self, board: Board, rule: str, marks: tuple[Mark, ...], *wordings: str) -> Reason:
        cites = (ENTROPY, *self.choice.cites)
        return Reason(rule, capital(first_to_fit(*wordings)), cites, (*self.choice.picture(board), *marks), "S6")

    def tell_orders(self, board: Board, orders: list[Order]) -> Reason:
        facts, marks = self.bands.facts(board, self.bands.blockers(board, self.choice.left(board), orders))
        rest = [order for order in self.bands.live(board.alive) if order not in orders]
        if not rest:
            verdict = f"the bands can't run there {self.bands.known(board)}"
        elif len(rest) < len(orders):
            verdict = f"the band order can only be {either(rest)}"
        else:
            verdict = f"the band order can't be {either(orders)}"
        subject, since = self.choice.subject(board), self.choice.since(board)
        wordings = (f"{subject}{why}. As {facts}, {verdict}." for why in (since, ""))
        return self.reason(board, "snooker.band-order", marks, *wordings)

    def impossible(self, board: Board) -> Reason:
        return self.tell_orders(board, self.bands.live(board.alive))

    def tell_cells(self, board: Board, cells: tuple[Cell, ...]) -> Reason:
        left, suited = self.choice.left(board), self.suited(board.alive)
        routes, verdicts, labels = routes_in(self.book, left), [], []
        for cell in cells:
            bands = [band for band in BANDS if band in self.allowed(cell, suited)]
            places = sorted({route.inside.index(cell) + 1 for route in routes if cell in route.inside})
            cue = ["a cue 8"] if union(suited.values()) & self.bands.traffic.ending.get(cell, 0) else []
            comes = f" (the {either(map(nth, places), 4)} cell)" if places and len(bands) < 3 else ""
            verdicts.append(f"{cell}{comes} is {'not an 8' if len(bands) == 3 else either(bands + cue)}")
            labels.append(Label(cell, "/".join(band[0].upper() for band in bands)))
        plainly = dict.fromkeys(suited, left)
        fitting = (
            "" if all(self.banned(c, suited) == self.banned(c, plainly) for c in cells) else ", as their cells allow"
        )
        subject = self.choice.subject(board) + self.choice.since(board)
        over = "" if len(routes) == 1 else f", all over {listed(cells, most=5)}"
        wordings = (
            f"{subject}{over}. With the bands {self.bands.known(board)}{fitting}, {listed(verdicts, most=most)}."
            for most in (9, 5, 2)
        )
        marks: tuple[Mark, ...] = (Shade(cells, "focus"), *(label for label in labels if 0 < len(label.text) < 5))
        return self.reason(board, "snooker.cell-band", marks, *wordings)
