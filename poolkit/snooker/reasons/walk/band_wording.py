"""Deductions from the bands, in words and pictures."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from poolkit.engine.book import Board
from poolkit.engine.moves import Choice
from poolkit.engine.phrases import drawn, examples, fitting
from poolkit.engine.wording import ChoiceWording, Reason, Wording, closes
from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Jotting, Mark, Shade
from poolkit.snooker.pieces import BANDS, ORDERS, Order, Route, between
from poolkit.snooker.reasons.walk.entropy import Banding, Bands, Misfits
from poolkit.snooker.reasons.walk.leg_wording import RouteWording, lettered, routes_of
from poolkit.snooker.reasons.walk.legs import RouteChoice
from poolkit.support.grammar import counted, either, listed, nth
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, digits_in, pencil, size, union

B = TypeVar("B", Banding, Misfits)
PLACES = ("first", "second", "third")


def orders_left(board: Board, gone: Group) -> Jotting:
    orders = [order for order in ORDERS if order in board]
    lost = [y for y, order in enumerate(orders, 1) if board.book.group([order]) & gone]
    heading = ("a: 1st, 4th", "b: 2nd, 5th", "c: 3rd, 6th")
    return Jotting("Band orders left", (heading, *orders), tuple(product(lost, range(3))))


def order_news(left: Sequence[Order], lost: Sequence[Order]) -> str:
    """What tells these orders from those, as briefly as it can be put."""
    if len(left) == 1:
        return f"the order is {left[0]}"
    for these, those, verb in ((left, lost, "comes"), (lost, left, "is not")):
        for n, place in enumerate(PLACES):
            if len(bands := {order[n] for order in these}) == 1 and bands.isdisjoint(order[n] for order in those):
                return f"{these[0][n]} {verb} {place}"
    return f"the order is {either(left)}" if len(left) <= len(lost) else f"the order is not {either(lost)}"


def order_now(board: Board, gone: Group) -> str:
    return order_news(board.book.each(Order, board.alive & ~gone), board.book.each(Order, gone))


class OrderWording(ChoiceWording[Bands]):
    @staticmethod
    def some(choice: Choice, options: Group) -> str:
        return f"the band orders {listed(choice.book.options(options))}"

    def nothing_left(self) -> str:
        return "no band order is left"

    def jottings(self) -> tuple[Jotting, ...]:
        return (orders_left(self.board, self.gone),)


class BandWording(Wording[B]):
    @property
    def bands(self) -> Bands:
        return self.move.bands

    def picture(self) -> tuple[Mark, ...]:
        return ()

    def jottings(self) -> tuple[Jotting, ...]:
        return (orders_left(self.board, self.gone),)

    def showing(self, reason: Reason, cells: Sequence[Cell], routes: Group, closed: bool = False) -> Reason:
        """With the routes lettered, each on a panel unless there is just one, and the marks of these cells."""
        every = self.book.each(Route, routes)
        shown, marks, cases = examples(every), list(reason.marks), []
        for route in shown:
            own: tuple[Mark, ...] = lettered(route, closed)
            if len(every) == 1:
                marks += own
                continue
            hit = tuple(cell for cell in cells if cell in route.inside)
            title = f"{'Such as ' * (len(shown) < len(every))}{route.cells[0]} to {route.cells[-1]}"
            cases.append(Inset(title, (Shade(hit, "blocker"), *own), self.facts(hit, 0)[0] * closed))
        read = pencil((*cells, *cells_in(self.gone & ALL_DIGITS if self.gone != self.board.alive else 0)))
        return reason._replace(marks=tuple(marks), insets=tuple(cases), pencil=read)

    def can(self, cell: Cell) -> str:
        can = [band for band, digits in self.bands.digits[cell].items() if digits & self.board.alive]
        cannot = either(band for band in BANDS if band not in can)
        return f"can't be {cannot}" if len(can) == 2 else f"is {either(can) or 'an 8'}"

    def comes(self, cell: Cell, routes: Group) -> str:
        """' (2nd on the way)', if the cell comes at only one or two places on these routes."""
        passing = self.book.each(Route, routes & self.bands.traffic.through(cell))
        places = sorted({route.inside.index(cell) + 1 for route in passing})
        return f" ({either(map(nth, places))}{'' if self.brief else ' on the way'})" if 0 < len(places) <= 2 else ""

    def facts(self, cells: Sequence[Cell], routes: Group) -> tuple[str, tuple[Mark, ...]]:
        """What these cells can be, like with like, and where they come on the routes."""
        alike: dict[str, list[str]] = defaultdict(list)
        for cell in cells:
            placed = len(cells) <= 3 and self.can(cell) != "is an 8"
            alike[self.can(cell)].append(f"{cell}{self.comes(cell, routes) * placed}")
        return _said(alike), (Shade(tuple(cells), "blocker"),)

    def known(self) -> str:
        live = self.bands.live(self.board.alive)
        lost = [order for order in ORDERS if order not in live]
        return f"given that {order_news(live, lost)}" if lost else "whatever the band order"


class MisfitWording(BandWording[Misfits]):
    def misfits(self) -> Reason:
        gone = self.gone
        cells = [cell for cell in self.about if gone & self.bands.traffic.through(cell)]
        facts, marks = self.facts(cells, gone)
        if not self.board.alive & pencil(cells) & ~pencil(cells, [8]):
            text = f"{facts}. No 8 lies inside a leg, which closes {closes(self.book, gone)}."
            reason = self.reason(text, *marks, *drawn(self.book, gone, closed=True), verdict="runs over an 8")
            return reason._replace(jottings=())
        verdict = f"So, {self.known()}, the bands don't fit {closes(self.book, gone)}."
        routes = self.book.each(Route, gone)
        text = fitting(f"{facts}. {verdict}", verdict)
        if self.brief and len(routes) <= 2 and routes[0].leg == routes[-1].leg:
            courses = either(route.course for route in routes)
            text = f"{between(routes[0].leg)} can't run {courses}: {facts}, which no band order left allows."
        return self.showing(self.reason(text, *marks), cells, gone, closed=True)


class BandingWording(BandWording[Banding]):
    @property
    def routes(self) -> RouteWording[RouteChoice]:
        return routes_of(self.move.choice, self.board)

    def picture(self) -> tuple[Mark, ...]:
        return self.routes.line()

    def opening(self, since: str) -> str:
        """Which routes, to be followed by what is known of their cells. A guide leaves the routes to the picture."""
        if self.brief:
            left = counted(size(self.routes.left), "route")
            return f"{self.routes.leg} has {left} left{since}, where " if since else f"along {self.routes.leg}, "
        return f"{self.routes.subject()}{since}, where "

    def impossible(self) -> Reason:
        return self.orders()

    def orders(self) -> Reason:
        left, orders = self.routes.left, self.bands.live(self.gone)
        blockers = self.bands.blockers(self.board, dict.fromkeys(orders, left))
        facts, marks = self.facts(blockers, left)
        verdict = f": the bands don't fit, {self.known()}"
        if len(orders) < len(self.bands.live(self.board.alive)):
            verdict = f". So {order_now(self.board, self.gone)}"
        text = fitting(*(f"{self.opening(why)}{facts}{verdict}." for why in (self.routes.since(), "")))
        return self.showing(self.reason(text, *marks), blockers, left)

    def cells(self) -> Reason:
        bands, left, suited = self.bands, self.routes.left, self.move.suited(self.board.alive)
        alike: dict[str, list[str]] = defaultdict(list)
        inside = []
        cells = tuple(sorted(cells_in(self.gone), key=self.routes.routes[0].cells.index))
        spared = dict.fromkeys(suited, 0)  # the routes that would give a cell another band, if they fitted the order
        for cell in cells:
            allowed = [band for band in BANDS if band in self.move.allowed(cell, suited)]
            cue = ["a cue cell"] if union(suited.values()) & bands.traffic.ending.get(cell, 0) else []
            if digits_in(self.gone, cell) == (8,):
                allowed = list(BANDS)  # its band is beside the point
                inside.append(cell)
            else:
                comes = self.comes(cell, union(suited.values())) if size(left) > 1 or len(cells) < 3 else ""
                alike[f"is {either(allowed + cue)}"].append(f"{cell}{comes}")
            for order in spared:
                passing = bands.traffic.passing[cell]
                spared[order] |= left & union(passing[n] for n in range(3) if order[n] not in allowed)
                spared[order] |= 0 if cue else left & bands.traffic.ending.get(cell, 0)
        banded, verdicts = bool(alike), [_said(alike)] * bool(alike)
        verdicts += [f"{listed(inside)} can't be 8, which is never inside a leg"] if inside else []
        blockers = bands.blockers(self.board, spared)
        facts, marks = self.facts(blockers, left)
        routes, since = self.routes, self.routes.since()
        verdict = f"{self.known()}, {listed(verdicts)}." if banded else f"{listed(verdicts)}."
        subject = routes.subject() + since + f", all using {listed(cells, most=5)}" * (size(left) > 1)
        if self.brief:
            subject = f"every {routes.route}{since} uses {listed(cells, most=5)}"
        hemmed = "" if banded else routes.hemmed_in(cells)
        subject = hemmed or subject
        wheres = (f", where {facts}" if facts else "", "")
        text = fitting(*(f"{subject}{where}. So{',' * banded} {verdict}" for where in wheres))
        if self.brief and banded and not facts and not since:
            text = self.opening(since) + verdict
        reason = self.reason(text, Shade(cells, "focus"), *marks, rule="snooker.cell-band")
        if hemmed:
            return reason._replace(jottings=())
        return self.showing(reason if banded else reason._replace(jottings=()), blockers, left)


def _said(alike: dict[str, list[str]]) -> str:
    """'R1C1 and R1C2 are low, and R1C3 can't be high', from who shares each predicate."""
    plural = {what: what.replace("is an 8", "are 8s").replace("is ", "are ", 1) for what in alike}
    return listed(f"{listed(who, most=9)} {plural[what] if len(who) > 1 else what}" for what, who in alike.items())


WORDINGS = {Bands: OrderWording, Misfits: MisfitWording, Banding: BandingWording}
