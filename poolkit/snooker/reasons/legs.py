"""S4: what all of a leg's routes share, and a dot that no leg reaches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf

from poolkit.grid import Cell, shared_house
from poolkit.pictures.scene import Inset, Shade, Trail
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.chains import concluded
from poolkit.reasoning.idea import Finding, Split, Telling
from poolkit.reasoning.phrases import cant, same
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import BANDS, TURNS, Order
from poolkit.snooker.reasons.bands import order_verdict
from poolkit.snooker.reasons.by_route import AboutRoutes, ByRoute, WhichWay, agreed, checked
from poolkit.snooker.reasons.network import LEGS
from poolkit.snooker.reasons.notes import bands_along, course, initials, orders_left
from poolkit.snooker.reasons.options import Options, Way
from poolkit.snooker.reasons.routes import LETTERS, Misfit, Routes, entry_for, leg_name
from poolkit.support.grammar import capital, either, listed
from poolkit.support.groups import IN_CELL, Group, cells_in, size, union

MOST_PARTNERS = 3  # dots at the other end of a leg


def pairs_of(options: Options, leg: int, alive: Group) -> tuple[tuple[Cell, Cell], ...]:
    return tuple(product(options.cues(leg, alive), options.cues(leg + 1, alive)))


def _in_sight(pairs: Sequence[tuple[Cell, Cell]]) -> str:
    """Why no leg joins some of these dots, in a sentence."""
    barred = [(start, end) for start, end in pairs if start == end or start.sees(end)]
    if len(barred) > 2:
        return "Two cue cells can't share a row, column or box."
    reasons = []
    if both := [start for start, end in barred if start == end]:
        reasons.append(f"{either(both)} can't serve both pots")
    houses: dict[str, list[Cell]] = {}
    for start, end in barred:
        if start != end:
            houses.setdefault(str(shared_house(start, end)), []).extend((start, end))
    for cells in houses.values():
        reasons.append(f"{listed(sorted(set(cells)))} are in {same(*cells[:2])}")
    return f"{', and '.join(reasons)}." if reasons else ""


@dataclass(frozen=True, eq=False)
class Leg(AboutRoutes):
    leg: int

    @property
    def title(self) -> str:
        return f"from {leg_name(self.leg)}"

    def ways(self, sheet: Sheet) -> Telling:
        text = f"From {leg_name(self.leg)}, with at most two turns, there {self.count()}.{self.rivals(sheet)}"
        ends = tuple(dict.fromkeys(cell for pair in self.pairs for cell in pair))
        undecided = [Shade(ends, "focus")] if self.pairs[1:] or len(self.open) != 1 else []
        return self.shown(sheet, f"{_in_sight(self.pairs)} {text}".strip(), *undecided, *self.blocked(sheet))

    def lettered(self, sheet: Sheet, way: Way, cells: tuple[Cell, ...], verdict: str) -> Inset:
        bands = bands_along(self.options, sheet.alive, way)
        return Inset(course(way), (Trail(way, "route"), Shade(cells, "focus"), *bands), verdict, True)

    def outdated(self, alive: Group) -> bool:
        return self.pairs != pairs_of(self.options, self.leg, alive) or super().outdated(alive)

    def tell(self, sheet: Sheet) -> Telling:
        text, *picture = self.ways(sheet)
        if len(self.open) == 1 and self.pairs[1:]:
            text += f" So it runs {course(self.open[0].way)}, and takes those two dots.{self.why_eights(sheet)}"
        elif len(self.open) == 1:
            text += f" Draw {course(self.open[0].way)}.{self.why_eights(sheet)}"
        elif self.open:
            text += f" Whichever it takes, {concluded(sheet, self)}."
        return Telling(text, *picture)  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False)
class LegBands(Leg):
    """What a leg's few routes agree on, of a cell's band."""

    rule = "snooker.cell-band"

    def tell(self, sheet: Sheet) -> Telling:
        text, marks, read, insets, _ = self.ways(sheet)
        cells = cells_in(self.gone & sheet.alive)
        boards = [self.lettered(sheet, each.way, cells, "possible") for each in self.open]
        orders = self.options.live_orders(sheet.alive)
        names = orders[0] if len(orders) == 1 else LETTERS
        places = []
        for cell in cells:
            letters = [names[place] for place in sorted({_place(each.way, cell) for each in self.open})]
            places.append(f"{cell} is {either(letters)}")
        text += f" Whichever it takes, {listed(places)}, so {cant(self.gone & sheet.alive)}."
        return Telling(text, marks, (*read, *cells), (*boards, *insets), orders_left(self.options, sheet.alive))


@dataclass(frozen=True, eq=False)
class LegOrder(Leg):
    """Orders that fit none of a leg's few routes."""

    misfits: tuple[Misfit, ...]  # for each route, what spoils them

    rule = "snooker.band-order"

    def cites(self) -> Iterable[str]:
        return (*super().cites(), *(str(misfit.house) for misfit in self.misfits if misfit.house))

    def tell(self, sheet: Sheet) -> Telling:
        text, marks, read, insets, _ = self.ways(sheet)
        orders = self.options.live_orders(self.gone & sheet.alive)
        boards = []
        reasons = {}
        for each, misfit in zip(self.open, self.misfits, strict=True):
            reason = misfit.said(orders)
            reasons[reason] = misfit.place
            boards.append(self.lettered(sheet, each.way, misfit.cells, reason))
            read += () if misfit.house else misfit.cells
        text += f" Whichever it takes, {'; or '.join(reasons)}. "
        if len(reasons) == 1:
            text += order_verdict(self.options, sheet, self.gone, *reasons.values())
        else:
            text += f"Each rules out {listed(map(initials, orders))}."
        return Telling(text, marks, read, (*boards, *insets))


def _place(way: Way, cell: Cell) -> int:
    return (way.index(cell) - 1) % 3


@dataclass(frozen=True, eq=False)
class Unreached(AboutRoutes):
    turn: int
    other: int
    cues: tuple[Cell, ...]
    partners: tuple[Cell, ...]

    title = "a dot that no leg reaches"

    def outdated(self, alive: Group) -> bool:
        """If it is the ball's last dot by now, the leg itself is the contradiction."""
        return not alive & self.options.turns[self.turn] & ~self.gone or super().outdated(alive)

    def joined(self, other: Finding) -> Finding | None:
        if not isinstance(other, Unreached) or (other.turn, other.partners) != (self.turn, self.partners):
            return None
        if len(self.cues) >= 3 or len(self.failed) + len(other.failed) > 3:
            return None
        both = (self.network, self.pairs + other.pairs, self.tried + other.tried, self.turn, self.other)
        gone, uses = self.gone | other.gone, self.uses | other.uses
        return Unreached(*both, self.cues + other.cues, self.partners, gone=gone, uses=uses, effort=self.effort + 1)

    def tell(self, sheet: Sheet) -> Telling:
        dotted = self.options.cues(self.other, sheet.alive)
        partners = tuple(cue for cue in self.partners if cue in dotted) or self.partners
        pairs = tuple(pair for pair in self.pairs if set(pair).intersection(partners))
        return replace(self, partners=partners, pairs=pairs, tried=self.still_dotted(self.tried, sheet))._told(sheet)

    def _told(self, sheet: Sheet) -> Telling:
        name = TURNS[self.turn]
        start = f"{capital(name)} on {either(self.cues)}"
        sentences = [f"{start} would need a leg to {TURNS[self.other]} on {either(self.partners)}."]
        sentences += filter(None, [_in_sight(self.pairs)])
        if any(start != end and not start.sees(end) for start, end in self.pairs):
            sentences.append(f"With at most two turns, there {self.count()}.{self.rivals(sheet)}")
        sentences.append(f"So {concluded(sheet, self)}.")
        marks = (Shade(self.partners), Shade(self.cues, "focus"), *self.blocked(sheet))
        return self.shown(sheet, " ".join(sentences), *marks)


class Legs(ByRoute):
    def entries(self) -> Iterator[Entry]:
        for leg in LEGS:
            yield from (entry_for(self.options, route) for route in self.options.cloth.routes(leg))

    def among(self, routes: Routes, most: float) -> Iterator[Finding]:
        for leg in LEGS:
            if leg not in routes.drawn.legs:
                yield from self._leg(routes, leg, most)
                yield from self._unreached(routes, leg, leg, leg + 1, most)
                yield from self._unreached(routes, leg, leg + 1, leg, most)

    def _leg(self, routes: Routes, leg: int, most: float) -> Iterator[Leg]:
        for left, crossing in self.survivors(
            routes, self.network.having["leg", leg], most - self._looking(routes, leg)
        ):
            ways = self.network.each(left)
            gone = agreed(self.options, ways, routes.alive)
            banding = routes.orders and len(ways) > 1 and size(routes.shown & self.network.having["leg", leg]) <= 3
            bands = self._bands(routes, [route.cells for route in ways]) if banding else 0
            spoilt = self._spoilt(routes, [route.cells for route in ways]) if banding else {}
            if ((gone | bands) & routes.alive or spoilt) and (found := self._ways(routes, leg, crossing, gone)):
                facts = (self.network, found.pairs, found.tried, leg)
                yield found
                yield LegBands(*facts, gone=bands, uses=found.uses | routes.lost_orders, effort=found.effort + 1)
                for misfits, orders in spoilt.items():
                    uses = found.uses | union(misfit.uses for misfit in misfits)
                    yield LegOrder(*facts, misfits, gone=orders, uses=uses, effort=found.effort + 2)

    def _looking(self, routes: Routes, leg: int) -> float:
        """Finding the routes is more work between more pairs of dots."""
        starts = self.options.cues(leg, routes.alive)
        ends = self.options.cues(leg + 1, routes.alive)
        return 0.4 * (len(starts) * len(ends) - 1)

    def _ways(self, routes: Routes, leg: int, crossing: bool, gone: Group) -> Leg | None:
        options = self.options
        tried = routes.tried(self.network.having["leg", leg], crossing)
        pairs = pairs_of(options, leg, routes.alive)
        if not pairs or not (work := checked(tried)):
            return None
        uses = work[0] | (options.turns[leg] | options.turns[leg + 1]) & ~routes.alive
        return Leg(self.network, pairs, tried, leg, gone=gone, uses=uses, effort=work[1] + self._looking(routes, leg))

    def _bands(self, routes: Routes, ways: list[Way]) -> Group:
        """The digits that no route allows in a cell that they all use."""
        gone = 0
        for cell in ways[0][1:-1]:
            if all(cell in way[1:-1] for way in ways):
                bands = {band for way in ways for band in routes.allowed[_place(way, cell)]}
                if len(bands) < len(BANDS):
                    gone |= IN_CELL[cell] & ~union(self.options.bands[cell][band] for band in bands)
        return gone

    def _spoilt(self, routes: Routes, ways: list[Way]) -> dict[tuple[Misfit, ...], Group]:
        """The orders that suit none of the routes, by what spoils them on each."""
        if len(routes.orders) == 1:
            return {}
        reasons: list[dict[Order, Misfit]] = []
        for way in ways:
            reasons.append({order: misfit for misfit, orders in routes.misfits(way).items() for order in orders})
            if not reasons[-1]:
                return {}
        spoilt: dict[tuple[Misfit, ...], Group] = {}
        for order in routes.orders:
            if all(order in each for each in reasons):
                misfits = tuple(each[order] for each in reasons)
                spoilt[misfits] = spoilt.get(misfits, 0) | self.options.orders[order]
        return spoilt

    def _unreached(self, routes: Routes, leg: int, turn: int, other: int, most: float) -> Iterator[Finding]:
        options, having = self.options, self.network.having
        cues = options.cues(turn, routes.alive)
        partners = tuple(options.cues(other, routes.alive))
        if not 0 < len(partners) <= MOST_PARTNERS or len(cues) == 1:
            return
        for cue in cues:
            bundle = having["leg", leg] & having["dot", turn, cue]
            if bundle & routes.clear:
                continue
            for left, crossing in self.survivors(routes, bundle, most - len(partners)):
                tried = () if left else routes.tried(bundle, crossing)
                if not left and all(each.fault for each in tried) and (work := checked(tried)):
                    pairs = tuple((cue, partner) if turn == leg else (partner, cue) for partner in partners)
                    uses = work[0] | options.turns[other] & ~routes.alive
                    facts = (self.network, pairs, tried, turn, other, (cue,), partners)
                    yield Unreached(*facts, gone=options.dots[turn][cue], uses=uses, effort=work[1] + len(partners))

    def splits(self, alive: Group) -> Iterator[Split]:
        routes = self.routes[self.seen(alive)]
        for leg in () if alive & self.options.undotted else LEGS:
            for left, crossing in self.survivors(routes, self.network.having["leg", leg], inf):
                if size(left) > 1 and (found := self._ways(routes, leg, crossing, 0)):
                    yield WhichWay.of(found, alive)
