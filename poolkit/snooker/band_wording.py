"""Deductions from the bands, in words and pictures."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from poolkit.engine.groups import (
    Group,
    cells_in,
    pencil,
    size,
    union,
)
from poolkit.engine.moves import Choice
from poolkit.engine.phrases import drawn
from poolkit.engine.wording import ChoiceWording, Reason, Wording, closes, wording_of
from poolkit.english import either, first_to_fit, listed, nth
from poolkit.grid import Cell
from poolkit.scene import Mark, Shade, Trail
from poolkit.snooker.entropy import Banding, Bands, Misfits
from poolkit.snooker.leg_wording import RouteWording
from poolkit.snooker.legs import RouteChoice
from poolkit.snooker.pieces import (
    BANDS,
    ORDERS,
    Route,
)

B = TypeVar("B", Banding, Misfits)


class OrderWording(ChoiceWording[Bands]):
    @staticmethod
    def some(choice: Choice, options: Group) -> str:
        return f"the band orders {listed(choice.book.options(options))}"

    def nothing_left(self) -> str:
        return "no band order is left"


class BandWording(Wording[B]):
    @property
    def bands(self) -> Bands:
        return self.move.bands

    def picture(self) -> tuple[Mark, ...]:
        return ()

    def comes(self, cell: Cell, routes: Group) -> str:
        """How far into these routes the cell comes: '2nd or 5th'."""
        passing = self.book.each(Route, routes & self.bands.traffic.through(cell))
        return either(map(nth, sorted({route.inside.index(cell) + 1 for route in passing})))

    def facts(self, cells: Sequence[Cell], routes: Group) -> tuple[str, tuple[Mark, ...]]:
        """What these cells can be, and where they come on the routes."""
        words = []
        for cell in cells:
            can = [band for band, digits in self.bands.digits[cell].items() if digits & self.board.alive]
            cannot = either(band for band in BANDS if band not in can)
            comes = self.comes(cell, routes)
            where = f" ({comes} on the way)" if can and len(comes) < 12 else ""
            words.append(f"{cell}{where} " + (f"can't be {cannot}" if len(can) == 2 else f"is {either(can) or 'an 8'}"))
        return listed(words, most=7), (Shade(tuple(cells), "blocker"),)

    def known(self) -> str:
        """What is known of the order, as briefly as it can be put."""
        live = self.bands.live(self.board.alive)
        if len(live) == len(ORDERS):
            return "whatever the band order"
        for n, band in product(range(3), BANDS):
            if live == [order for order in ORDERS if order[n] != band]:
                return f"given that the {nth(n + 1)} band is not {band}"
        if len(live) > 3:
            return f"given that the order is not {either(order for order in ORDERS if order not in live)}"
        return f"given the order {either(live)}"


class MisfitWording(BandWording[Misfits]):
    def misfits(self) -> Reason:
        cells, gone = self.about, self.gone
        facts, marks = self.facts(cells, gone)
        if self.board.alive & pencil(cells) & ~pencil(cells, [8]):
            verdict = f"So, {self.known()}, the bands don't fit {closes(self.book, gone)}."
        else:
            verdict = f"No 8 lies inside a leg, which closes {closes(self.book, gone)}."
        return self.reason(first_to_fit(f"{facts}. {verdict}", verdict), *marks, *drawn(self.book, gone, closed=True))


class BandingWording(BandWording[Banding]):
    @property
    def routes(self) -> RouteWording[RouteChoice]:
        wording: RouteWording[RouteChoice] = wording_of(self.move.choice)(self.move.choice.found(self.board, "", 0))
        return wording

    def picture(self) -> tuple[Mark, ...]:
        few = size(self.routes.left) <= 2
        return tuple(mark._replace(counts=few) if isinstance(mark, Trail) else mark for mark in self.routes.picture())

    def impossible(self) -> Reason:
        return self.orders()

    def orders(self) -> Reason:
        left, orders = self.routes.left, self.bands.live(self.gone)
        facts, marks = self.facts(self.bands.blockers(self.board, dict.fromkeys(orders, left)), left)
        rest = [order for order in self.bands.live(self.board.alive) if order not in orders]
        if not rest:
            verdict = f"the bands don't fit, {self.known()}"
        elif len(rest) <= len(orders):
            verdict = f"the band order {'must' if len(rest) == 1 else 'can only'} be {either(rest)}"
        else:
            verdict = f"the band order can't be {either(orders)}"
        subject, so = self.routes.subject(), ". So" if rest else ":"
        wordings = (f"{subject}{why}, where {facts}{so} {verdict}." for why in (self.routes.since(), ""))
        return self.reason(first_to_fit(*wordings), *marks)

    def cells(self) -> Reason:
        bands, left, suited = self.bands, self.routes.left, self.move.suited(self.board.alive)
        verdicts, inside = [], []
        cells = tuple(sorted(cells_in(self.gone), key=self.routes.routes[0].cells.index))
        spared = dict.fromkeys(suited, 0)  # the routes that would give a cell another band, if they fitted the order
        for cell in cells:
            allowed = [band for band in BANDS if band in self.move.allowed(cell, suited)]
            cue = ["a cue cell"] if union(suited.values()) & bands.traffic.ending.get(cell, 0) else []
            if len(allowed) == len(BANDS):
                inside.append(cell)
            else:
                comes = self.comes(cell, union(suited.values()))
                verdicts.append(f"{cell}{f' ({comes} on the way)' if comes else ''} is {either(allowed + cue)}")
            for order in spared:
                spared[order] |= left & union(
                    bands.traffic.passing[cell][n] for n in range(3) if order[n] not in allowed
                )
                spared[order] |= 0 if cue else left & bands.traffic.ending.get(cell, 0)
        banded = bool(verdicts)
        verdicts += [f"{listed(inside)} can't be 8, which is never inside a leg"] if inside else []
        facts, blockers = self.facts(bands.blockers(self.board, spared), left)
        subject = self.routes.subject() + self.routes.since()
        subject += "" if size(left) == 1 else f", all using {listed(cells, most=5)}"
        subject = (not banded and self.routes.hemmed_in(cells)) or subject
        wordings = (
            f"{subject}{where}. So{f', {self.known()},' if banded else ''} {listed(verdicts, most=most)}."
            for where, most in product((f", where {facts}" if facts else "", ""), (9, 4))
        )
        return self.reason(first_to_fit(*wordings), Shade(cells, "focus"), *blockers, rule="snooker.cell-band")


WORDINGS = {Bands: OrderWording, Misfits: MisfitWording, Banding: BandingWording}
