"""Deductions from the bands (S6). A route, an order and a cell's digit bear on each other three ways at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.engine.phrases import closes, drawn, examples
from poolkit.engine.reason import Picture, Reason, untangled
from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Mark, Shade
from poolkit.snooker.pieces import BANDS, ENTROPY, PATH, Route
from poolkit.snooker.reasons.walk.band_order import OrderChoice, Routes, order_news
from poolkit.snooker.reasons.walk.legs import RouteChoice, RouteMap, lettered
from poolkit.support.grammar import capital, either, listed, nth
from poolkit.support.groups import BROKEN, Group, cells_in, digits_in, first, one, pencil, size, union, without


def pencil_in(book: Book, route_map: RouteMap, choices: list[RouteChoice]) -> None:
    bands = OrderChoice(book, route_map)
    RouteNeedsOrder(bands, union(choice.options for choice in choices))
    for choice in choices:
        LegBands(bands, choice)


class BandMove(Move):
    level = Level.LOCKED
    clause = "S6"

    def __init__(self, bands: OrderChoice, watch: Group, rule: str, *cites: str) -> None:
        super().__init__(bands.book, watch, rule, ENTROPY, *cites)
        self.bands = bands


class Predicate(NamedTuple):
    """What is said of one cell, and of several."""

    one: str
    several: str

    @staticmethod
    def being(bands: list[str]) -> Predicate:
        return Predicate(f"is {either(bands)}", f"are {either(bands)}")


EIGHT = Predicate("is an 8", "are 8s")


def _said(alike: Mapping[Predicate, list[str]]) -> str:
    """'R1C1 and R1C2 are low, and R1C3 can't be high'."""
    statements = []
    for predicate, cells in alike.items():
        statements.append(f"{listed(cells, most=9)} {predicate.one if len(cells) == 1 else predicate.several}")
    return listed(statements)


@dataclass(frozen=True)
class BandDeduction(Deduction):
    """It rests on a few cells that cannot take some band: its blockers."""

    move: BandMove

    @property
    def bands(self) -> OrderChoice:
        return self.move.bands

    def can_be(self, cell: Cell) -> Predicate:
        possible = [band for band, digits in self.bands.digits[cell].items() if digits & self.board.alive]
        if len(possible) == 2:
            [lost] = set(BANDS) - set(possible)
            return Predicate(f"can't be {lost}", f"can't be {lost}")
        return Predicate.being(possible) if possible else EIGHT

    def on_the_way(self, cell: Cell, routes: Group) -> str:
        """'R1C1 (2nd on the way)', if the cell comes at only one or two places on these routes."""
        passing = self.book.each(Route, routes & self.bands.map.through(cell))
        places = sorted({route.inside.index(cell) + 1 for route in passing})
        return f"{cell} ({either(map(nth, places))} on the way)" if 0 < len(places) <= 2 else str(cell)

    def described(self, cells: Sequence[Cell], routes: Group = 0) -> str:
        """What these cells can be, like with like, and where they come on the routes."""
        alike: dict[Predicate, list[str]] = defaultdict(list)
        for cell in cells:
            predicate = self.can_be(cell)
            place_matters = len(cells) <= 3 and predicate != EIGHT
            alike[predicate].append(self.on_the_way(cell, routes) if place_matters else str(cell))
        return _said(alike)

    def lettering(self, routes: Group, blockers: Sequence[Cell], closed: bool = False) -> Picture:
        """The blockers, and the routes lettered: each on a panel, unless there is just one."""
        shade = Shade(tuple(blockers), "blocker")
        every = self.book.each(Route, routes)
        if len(every) == 1:
            return Picture((shade, *lettered(every[0], closed)))
        shown = examples(every)
        opening = "Such as " if len(shown) < len(every) else ""
        panels = []
        for route in shown:
            hit = tuple(cell for cell in blockers if cell in route.inside)
            marks = (Shade(hit, "blocker"), *lettered(route, closed))
            verdict = self.described(hit) if closed else ""
            panels.append(Inset(f"{opening}{route.cells[0]} to {route.cells[-1]}", marks, verdict))
        return Picture((shade,), tuple(panels))

    def beside_orders(self, text: str, picture: Picture, read: Sequence[Cell], *marks: Mark) -> Reason:
        """With the table of orders, and the pencil marks of the cells `read`."""
        table = self.bands.jottings(self.board, self.gone)
        marks = (*marks, *picture.marks)
        return Reason(self.rule, capital(text), marks, self.move.clause, picture.insets, table, pencil(read))


class RouteNeedsOrder(BandMove):
    """A route must suit some surviving order."""

    def __init__(self, bands: OrderChoice, routes: Group) -> None:
        super().__init__(bands, bands.cloth, "snooker.band-route", PATH)
        self.routes = routes

    def in_every_order(self, unsuited: Routes) -> Group:
        routes = self.routes
        for each in unsuited.values():
            routes &= each
        return routes

    def strike(self, alive: Group) -> Group:
        return self.in_every_order(self.bands.unsuited(alive)) if alive & self.bands.options else 0

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """Each closes as many routes as a few cells can account for."""
        orders = self.bands.live(board.alive)
        most = 6 if board.supposed_from else 4

        def blockers(routes: Group) -> list[Cell]:
            return self.bands.blockers(board, dict.fromkeys(orders, routes))

        def stopped(cells: list[Cell]) -> Group:
            return self.in_every_order(self.bands.stopped_by(board.alive, cells))

        while gone:
            cells = blockers(gone)
            if len(cells) > most:
                cells = blockers(first(gone))
                while len(cells) < 4 and (rest := gone & ~stopped(cells)):
                    cells = sorted({*cells, *blockers(first(rest))})
            closed = gone & stopped(cells)
            gone &= ~closed
            yield RoutesMisfit(self, board, closed, tuple(cells))


@dataclass(frozen=True)
class RoutesMisfit(BandDeduction):
    blockers: tuple[Cell, ...]
    effort = 2

    def reason(self) -> Reason:
        routes = self.struck
        cells = tuple(cell for cell in self.blockers if routes & self.bands.map.through(cell))
        facts = self.described(cells, routes)
        closed = closes(self.book, routes)
        if all(self.can_be(cell) == EIGHT for cell in cells):
            marks = (Shade(cells, "blocker"), *drawn(self.book, routes, closed=True))
            picture = untangled(marks, "runs over an 8", size(routes))
            text = f"{facts}. No 8 lies inside a leg, which closes {closed}."
            return Reason(self.rule, text, picture.marks, self.move.clause, picture.insets)
        text = f"{facts}. So, {self.bands.known(self.board)}, the bands don't fit {closed}."
        return self.beside_orders(text, self.lettering(routes, cells, closed=True), cells)


class LegBands(BandMove):
    """One of a choice's routes is walked: the order must suit one, and cells that all use get a band."""

    def __init__(self, bands: OrderChoice, choice: RouteChoice) -> None:
        super().__init__(bands, bands.cloth | choice.options, "snooker.band-order", *choice.cites)
        self.choice = choice
        # Most changes of digit leave the suited routes as they were.
        self._strikes: dict[tuple[Group, ...], Group] = self.book.memo()

    def suited(self, alive: Group) -> Routes:
        left = alive & self.choice.options
        return {order: without(left, routes) for order, routes in self.bands.unsuited(alive).items()}

    def allowed(self, cell: Cell, suited: Routes) -> set[str]:
        """The bands that these routes give the cell."""
        passing = self.bands.map.passing[cell]
        return {order[n] for order, routes in suited.items() for n in range(3) if routes & passing[n]}

    def may_be_cue(self, cell: Cell, suited: Routes) -> bool:
        return bool(union(suited.values()) & self.bands.map.ending.get(cell, 0))

    def strike(self, alive: Group) -> Group:
        left = alive & self.choice.options
        orders = alive & self.bands.options
        if not left or not orders:
            return 0  # the empty choice speaks for itself
        suited = self.suited(alive)
        key = left, orders, *suited.values()
        if key not in self._strikes:
            return self.book.remember(self._strikes, key, self._against(left, suited))
        return self._strikes[key]

    def _against(self, left: Group, suited: Routes) -> Group:
        if not any(suited.values()):
            return BROKEN
        gone = union(self.bands.orders[order] for order, routes in suited.items() if not routes)
        for cell in self.choice.always(left):
            if cell in self.bands.digits:
                eight = one(cell, 8) if self.may_be_cue(cell, suited) else 0
                gone |= self.bands.outside(cell, self.allowed(cell, suited)) & ~eight
        return gone

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if orders := gone & self.bands.options:
            yield OrdersMisfit(self, board, orders)
        if digits := gone & ~orders:
            yield CellBands(self, board, digits)

    def broken(self, board: Board) -> Deduction:
        return OrdersMisfit(self, board, BROKEN)


@dataclass(frozen=True)
class OrdersMisfit(BandDeduction):
    """These orders suit none of the choice's routes. If that is every order, it is a contradiction."""

    move: LegBands

    @property
    def level(self) -> Level:
        return Level.CLUE if self.gone == BROKEN else self.move.level

    def reason(self) -> Reason:
        choice, board = self.move.choice, self.board
        left = choice.left(board)
        lost = self.bands.live(board.alive & self.gone)
        kept = self.bands.live(board.alive & ~self.gone)
        blockers = self.bands.blockers(board, dict.fromkeys(lost, left))
        text = f"{choice.subject(board)}{choice.since(board)}, where {self.described(blockers, left)}"
        if kept:
            text += f". So {order_news(kept, lost)}."
        else:
            text += f": the bands don't fit, {self.bands.known(board)}."
        return self.beside_orders(text, self.lettering(left, blockers), blockers, *choice.line())


@dataclass(frozen=True)
class CellBands(BandDeduction):
    """Cells that every route uses keep only the bands that some route and order give them."""

    move: LegBands
    rule = "snooker.cell-band"

    def loses_only_eight(self, cell: Cell) -> bool:
        return digits_in(self.struck, cell) == (8,)

    def blockers(self, cells: Sequence[Cell], suited: Routes) -> list[Cell]:
        """What stops the routes that would give one of these cells a digit that it loses."""
        route_map = self.bands.map
        left = self.move.choice.left(self.board)
        spared = dict.fromkeys(suited, 0)
        for cell in cells:
            allowed = set(BANDS) if self.loses_only_eight(cell) else self.move.allowed(cell, suited)
            as_cue = 0 if self.move.may_be_cue(cell, suited) else route_map.ending.get(cell, 0)
            for order in spared:
                in_other_band = union(route_map.passing[cell][n] for n in range(3) if order[n] not in allowed)
                spared[order] |= left & (in_other_band | as_cue)
        return self.bands.blockers(self.board, spared)

    def verdict(self, cells: Sequence[Cell], suited: Routes) -> str:
        one_route = size(self.move.choice.left(self.board)) == 1
        places_help = not one_route or len(cells) < 3
        alike: dict[Predicate, list[str]] = defaultdict(list)
        inside = []
        for cell in cells:
            if self.loses_only_eight(cell):
                inside.append(cell)
                continue
            allowed = [band for band in BANDS if band in self.move.allowed(cell, suited)]
            if self.move.may_be_cue(cell, suited):
                allowed.append("a cue cell")
            name = self.on_the_way(cell, union(suited.values())) if places_help else str(cell)
            alike[Predicate.being(allowed)].append(name)
        no_eight = f"{listed(inside)} can't be 8, which is never inside a leg"
        if not alike:
            return f"So {no_eight}."
        banded = f"So, {self.bands.known(self.board)}, {_said(alike)}"
        return f"{banded} and {no_eight}." if inside else f"{banded}."

    def reason(self) -> Reason:
        choice, board = self.move.choice, self.board
        left = choice.left(board)
        suited = self.move.suited(board.alive)
        cells = tuple(sorted(cells_in(self.struck), key=choice.routes(board)[0].cells.index))
        blockers = self.blockers(cells, suited)
        only_eights = all(map(self.loses_only_eight, cells))
        hemmed = choice.hemmed_in(board, cells) if only_eights else ""

        opening = choice.subject(board) + choice.since(board)
        if size(left) > 1:
            opening += f", all using {listed(cells, most=5)}"
        where = f", where {self.described(blockers, left)}" if blockers else ""
        text = capital(f"{hemmed or opening}{where}. {self.verdict(cells, suited)}")

        marks = (*choice.line(), Shade(cells, "focus"))
        read = (*blockers, *cells)
        if hemmed:
            return Reason(self.rule, text, (*marks, Shade(tuple(blockers), "blocker")), self.move.clause)
        picture = self.lettering(left, blockers)
        if only_eights:  # the order is beside the point
            return Reason(self.rule, text, (*marks, *picture.marks), self.move.clause, picture.insets, (), pencil(read))
        return self.beside_orders(text, picture, read, *marks)
