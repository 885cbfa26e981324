"""S4: a leg between known 8s, and a dot that no leg reaches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle

from poolkit.grid import Cell
from poolkit.ideas.chains import concluded
from poolkit.ideas.idea import Finding, Idea, Split, Supposition, Telling
from poolkit.ideas.phrases import cant
from poolkit.ideas.sheet import Sheet
from poolkit.pictures.scene import Inset, Label, Shade, Trail
from poolkit.snooker.pieces import BANDS, TURNS
from poolkit.snooker.reasons.guide.bands import LETTERS, order_verdict
from poolkit.snooker.reasons.guide.by_route import AboutRoutes, agreed, both_ways, checked
from poolkit.snooker.reasons.guide.notes import course, initials
from poolkit.snooker.reasons.guide.options import Options, Way, bands_allowed
from poolkit.snooker.reasons.guide.routes import Routes, leg_name
from poolkit.support.grammar import either, listed
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, cells_in, union

MOST_PARTNERS = 3  # dots at the other end of a leg
FEW_PAIRS = 6  # of dots, that a link of a what-if may go through


@dataclass(frozen=True, eq=False)
class Leg(AboutRoutes):
    leg: int

    @property
    def title(self) -> str:
        return f"from {leg_name(self.leg)}"

    def ways(self, sheet: Sheet) -> Telling:
        [(start, end)] = self.pairs
        text = f"From {leg_name(self.leg)}, with {self.limits()}, there {self.count()}."
        return self.shown(text, Shade((start, end), "focus"), *self.hatching(sheet))

    def tell(self, sheet: Sheet) -> Telling:
        text, *picture = self.ways(sheet)
        if len(self.open) == 1:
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
        boards = [_lettered(each.way, cells, "possible") for each in self.open]
        places = []
        for cell in cells:
            letters = sorted({LETTERS[_place(each.way, cell)] for each in self.open})
            places.append(f"{cell} is {either(letters)}")
        text += f" Whichever it takes, {listed(places)}, so {cant(self.gone & sheet.alive)}."
        return Telling(text, marks, (*read, *cells), (*boards, *insets))


@dataclass(frozen=True, eq=False)
class LegOrder(Leg):
    """Orders that fit none of a leg's few routes."""

    misfits: tuple[Cell, ...]  # for each route, the cell that spoils them

    rule = "snooker.cell-band"

    def tell(self, sheet: Sheet) -> Telling:
        text, marks, read, insets, _ = self.ways(sheet)
        orders = self.options.live_orders(self.gone & sheet.alive)
        boards = []
        reasons = {}
        for each, cell in zip(self.open, self.misfits, strict=True):
            place = _place(each.way, cell)
            reason = f"{cell} takes band {LETTERS[place]}, and can't be {either(bands_allowed(orders)[place])}"
            reasons[reason] = place
            boards.append(_lettered(each.way, (cell,), reason))
        text += f" Whichever it takes, {'; or '.join(reasons)}. "
        if len(reasons) == 1:
            text += order_verdict(self.options, sheet, self.gone, *reasons.values())
        else:
            text += f"Each rules out {listed(map(initials, orders))}."
        return Telling(text, marks, (*read, *self.misfits), (*boards, *insets))


def _place(way: Way, cell: Cell) -> int:
    return (way.index(cell) - 1) % 3


def _lettered(way: Way, cells: tuple[Cell, ...], verdict: str) -> Inset:
    letters = map(Label, way[1:-1], cycle(LETTERS))
    return Inset(course(way), (Trail(way, "route"), Shade(cells, "focus"), *letters), verdict, True)


@dataclass(frozen=True, eq=False)
class WhichWay(Split):
    leg: Leg

    def cites(self) -> Iterable[str]:
        return self.leg.cites()

    def tell(self, sheet: Sheet) -> Telling:
        return self.leg.ways(sheet)


@dataclass(frozen=True, eq=False)
class Unreached(AboutRoutes):
    turn: int
    other: int
    cues: tuple[Cell, ...]
    partners: tuple[Cell, ...]

    title = "a dot that no leg reaches"

    def joined(self, other: Finding) -> Finding | None:
        if not isinstance(other, Unreached) or (other.turn, other.partners) != (self.turn, self.partners):
            return None
        if len(self.cues) >= 3 or len(self.failed) + len(other.failed) > 3:
            return None
        both = (self.options, self.pairs + other.pairs, self.tried + other.tried, self.turn, self.other)
        gone, uses = self.gone | other.gone, self.uses | other.uses
        return Unreached(*both, self.cues + other.cues, self.partners, gone=gone, uses=uses, cases=self.cases + 1)

    def tell(self, sheet: Sheet) -> Telling:
        dotted = self.options.cues(self.other, sheet.alive)
        partners = tuple(cue for cue in self.partners if cue in dotted) or self.partners
        pairs = tuple(pair for pair in self.pairs if set(pair).intersection(partners))
        return replace(self, partners=partners, pairs=pairs, tried=self.still_dotted(self.tried, sheet))._told(sheet)

    def _told(self, sheet: Sheet) -> Telling:
        name = TURNS[self.turn]
        start = f"{name}'s dot on {either(self.cues)}"
        sentences = [f"A leg would have to join {start} to {TURNS[self.other]} on {either(self.partners)}."]
        if any(start == end for start, end in self.pairs):
            sentences.append("Two pots can't share a cue cell, or its row, column or box.")
        elif any(start.sees(end) for start, end in self.pairs):
            sentences.append("Two cue cells can't share a row, column or box.")
        if any(start != end and not start.sees(end) for start, end in self.pairs):
            sentences.append(f"With {self.limits()}, there {self.count()}.")
        sentences.append(f"So {concluded(sheet, self)}.")
        marks = (Shade(self.partners), Shade(self.cues, "focus"), *self.hatching(sheet))
        return self.shown(" ".join(sentences), *marks)


class Legs(Idea):
    """With `far`, it goes through several pairs of dots at once, which is too much inside a what-if."""

    def __init__(self, options: Options, far: bool) -> None:
        super().__init__(options.path | options.every_pot | options.every_order | ALL_DIGITS)
        self.options, self.far = options, far
        self.follows = not far

    def findings(self, alive: Group) -> tuple[Finding, ...]:
        """Once the path is drawn there is nothing to look at, however the digits change."""
        return () if len(self.options.drawn(alive).legs) == 6 else super().findings(self.options.by_band(alive))

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        if alive & union(options.elsewhere):
            return
        routes = Routes.on(options, alive)
        undrawn = [leg for leg in range(6) if leg not in options.drawn(alive).legs]
        for leg in undrawn:
            if not self.far:
                yield from self._leg(routes, leg)
            yield from self._unreached(routes, leg, leg, leg + 1)
            yield from self._unreached(routes, leg, leg + 1, leg)

    def _leg(self, routes: Routes, leg: int) -> Iterator[Leg]:
        options = self.options
        start = options.cue(leg, routes.alive)
        end = options.cue(leg + 1, routes.alive)
        if not start or not end or start == end or start.sees(end):
            return
        ends = (options.turns[leg] | options.turns[leg + 1]) & ~routes.alive
        for tried in both_ways(routes, routes.between(leg, start, end)):
            if work := checked(tried):
                gone = agreed(options, [each for each in tried if not each.fault])
                found = Leg(options, ((start, end),), tried, leg, gone=gone, uses=work[0] | ends, cases=work[1])
                yield found
                if routes.orders and len(found.open) > 1 and len(found.open) + len(found.failed) <= 3:
                    yield from self._bands(routes, found)

    def _bands(self, routes: Routes, found: Leg) -> Iterator[Leg]:
        options = self.options
        facts = (options, found.pairs, found.tried, found.leg)
        ways = [each.way for each in found.open]
        gone = 0
        for cell in ways[0][1:-1]:
            if all(cell in way for way in ways):
                bands = {band for way in ways for band in routes.allowed[_place(way, cell)]}
                if len(bands) < len(BANDS):
                    gone |= IN_CELL[cell] & ~union(options.bands[cell][band] for band in bands)
        yield LegBands(*facts, gone=gone, uses=found.uses | routes.lost_orders, cases=found.cases + 1)
        spoilt: dict[tuple[Cell, ...], tuple[Group, Group]] = {}  # the orders that these cells spoil, and how
        for order in routes.orders if len(routes.orders) > 1 else ():
            misfits = list(filter(None, (routes.misfit_for(order, way) for way in ways)))
            if len(misfits) == len(ways):
                cells = tuple(cell for cell, _ in misfits)
                gone, uses = spoilt.get(cells, (0, found.uses))
                uses |= union(options.bands[cell][band] for cell, band in misfits)
                spoilt[cells] = gone | options.orders[order], uses
        for cells, (gone, uses) in spoilt.items():
            yield LegOrder(*facts, cells, gone=gone, uses=uses, cases=found.cases + 2)

    def _unreached(self, routes: Routes, leg: int, turn: int, other: int) -> Iterator[Finding]:
        options = self.options
        cues = options.cues(turn, routes.alive)
        partners = tuple(options.cues(other, routes.alive))
        if len(partners) > MOST_PARTNERS or len(cues) == len(partners) == 1:
            return
        if self.far != (len(partners) > 1 or len(cues) > FEW_PAIRS):
            return
        for cue in cues:
            pairs = tuple((cue, partner) if turn == leg else (partner, cue) for partner in partners)
            apart = [(start, end) for start, end in pairs if start != end and not start.sees(end)]
            if any(routes.one_works(leg, *pair) for pair in apart):
                continue
            every = [each for pair in apart for each in routes.between(leg, *pair)]
            for tried in both_ways(routes, every):
                if all(each.fault for each in tried) and (work := checked(tried)):
                    uses = work[0] | options.turns[other] & ~routes.alive
                    facts = (options, pairs, tried, turn, other, (cue,), partners)
                    yield Unreached(*facts, gone=options.dots[turn][cue], uses=uses, cases=work[1] + len(partners))

    def splits(self, alive: Group) -> Iterator[Split]:
        for found in self.findings(alive):
            if type(found) is Leg and len(found.open) > 1:
                suppositions = []
                for each in found.open:
                    claim = f"{leg_name(each.leg)} runs {course(each.way)}"
                    suppositions.append(Supposition(claim, agreed(self.options, [each])))
                yield WhichWay(tuple(suppositions), found, uses=found.uses, cases=found.cases)
