"""An argument that goes route by route: how many there are, how each is drawn, and what they agree on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Mark, Shade, Trail
from poolkit.reasoning.idea import Finding, Idea, Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import EVERY, houses_between
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import ENTROPY, PATH, POTS, Route
from poolkit.snooker.reasons.blocked import stopped
from poolkit.snooker.reasons.network import Bundle, Network
from poolkit.snooker.reasons.notes import banded, bands_along, course, orders_left
from poolkit.snooker.reasons.options import THE_PATH, Options, Way
from poolkit.snooker.reasons.routes import Routes, Tried, leg_name
from poolkit.support.grammar import in_words
from poolkit.support.groups import ALL_DIGITS, BROKEN, EVERYTHING, Group, cells_in, cleared_by, pencil, size, union
from poolkit.support.memo import Memo

MOST_OPEN = 4  # routes that are left
MOST_STUBS = 8  # blocked ways; with more, only the cells that stop them are shaded
MOST_FAILED = 6  # routes that fail for more than a wall; they share three boards


@dataclass(frozen=True, eq=False)
class AboutRoutes(Finding):
    network: Network
    pairs: tuple[tuple[Cell, Cell], ...]  # the ends that it goes through, whether or not they see each other
    tried: tuple[Tried, ...]

    rule = "snooker.no-leg"
    level = Level.LOCKED
    chapter = THE_PATH

    @property
    def options(self) -> Options:
        return self.network.options

    def cites(self) -> Iterable[str]:
        yield from (PATH, POTS)
        if self.options.orders:
            yield ENTROPY
        for start, end in self.pairs:
            yield from houses_between([start], [end])
        if not self.broken:
            yield from houses_between(self.ends, cells_in(self.gone))
        yield from (house for each in self.tried if each.fault for house in each.fault.houses)

    @property
    def ends(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for each in self.open for cell in (each.way[0], each.way[-1])))

    @property
    def open(self) -> list[Tried]:
        return [each for each in self.tried if not each.fault]

    @property
    def failed(self) -> list[Tried]:
        working = {frozenset(each.way) for each in self.open}
        failed = [each for each in self.tried if each.fault and each.fault.words]
        return [each for each in failed if frozenset(each.way) not in working or (each.fault and each.fault.lettered)]

    def ways(self, sheet: Sheet) -> Telling:
        """Why there are no others."""
        raise NotImplementedError

    def outdated(self, alive: Group) -> bool:
        network = self.network
        walled, cut = network.walls[alive & self.options.path]
        eights = network.over_an_eight(alive) if self.options.orders else 0
        undotted = ~network.dotted[alive & self.options.every_pot]
        if network.bundle(self.open) & (walled | cut | eights | undotted):
            return True
        return bool(network.bundle(each for each in self.tried if each.fault and each.fault.words) & eights)

    def still_dotted(self, routes: Iterable[Tried], sheet: Sheet) -> tuple[Tried, ...]:
        """It may have been found on an earlier board. A failing route whose dot has gone since is no case here."""
        dots = self.options.dots
        kept = []
        for each in routes:
            ends = dots[each.leg][each.way[0]], dots[each.leg + 1][each.way[-1]]
            if not each.fault or all(end & sheet.alive for end in ends):
                kept.append(each)
        return tuple(kept)

    def why_eights(self, sheet: Sheet) -> str:
        """If it crosses out any."""
        crossed = cells_in(self.gone & sheet.alive & EVERY[8])
        if any(cell not in each.way for each in self.open for cell in crossed):
            return " Only its ends are 8s, clearing what they see."
        return " Only its ends are 8s." if crossed else ""

    def blocked(self, sheet: Sheet) -> tuple[Mark, ...]:
        """The ways that the bare table would allow, each as far as what stops it. They would crowd open rivals."""
        if len(distinct(self.open)) > 1:
            return ()
        pairs = [(start, end) for start, end in self.pairs if start != end and not start.sees(end)]
        drawn = {each.way for each in self.tried if not each.fault or each.fault.words}
        stubs = stopped(self.options, sheet.alive, pairs, drawn)
        if len(stubs) <= MOST_STUBS:
            return tuple(Trail(stub, "route", closed=True) for stub in stubs)
        return (Shade(tuple(dict.fromkeys(stub[-1] for stub in stubs)), "blocker"),)

    def rivals(self, sheet: Sheet) -> str:
        """A sentence for those."""
        marks = self.blocked(sheet)
        where = "a cross" if any(isinstance(mark, Trail) for mark in marks) else "a shaded cell"
        which = "Others stop" if self.open or self.failed else "Each stops"
        return f" {which} at {where}." if marks else ""

    def count(self) -> str:
        """How many ways there are, to follow 'there'."""
        ways = len(distinct(self.open)) + len(self.failed)
        text = "is no way" if not ways else "is one way" if ways == 1 else f"are {in_words(ways)} ways"
        if not self.failed:
            return text
        if not self.open:
            return f"{text}, and {'it fails' if ways == 1 else 'each fails'} as shown"
        return f"{text}, and {in_words(len(self.failed))} fail{'s' if len(self.failed) == 1 else ''} as shown"

    def shown(self, sheet: Sheet, text: str, *marks: Mark) -> Telling:
        """The open routes on the main board, and the failing ones on boards of their own."""
        ways = distinct(self.open)
        alternatives = [Trail(way, "arrow", colour="route") for way in ways] if ways[1:] else []
        failed = self.failed
        share = 1 if len(failed) <= 3 else 2
        insets = tuple(_board(self.options, sheet, failed[n : n + share]) for n in range(0, len(failed), share))
        read = tuple(cell for each in failed if each.fault and each.fault.lettered for cell in each.fault.cells)
        orders = orders_left(self.options, sheet.alive) if read else ()
        return Telling(text, (*marks, *alternatives), read, insets, orders)


def distinct(routes: Sequence[Tried]) -> list[Way]:
    """One line may serve as several legs, or in both directions."""
    return list({frozenset(each.way): each.way for each in routes}.values())


def _board(options: Options, sheet: Sheet, failed: Sequence[Tried]) -> Inset:
    marks: list[Mark] = []
    verdicts = []
    for _, way, fault in failed:
        assert fault
        marks += (Trail(way, "route", closed=True), Shade(fault.cells, "blocker"))
        marks += (Trail(other.way, "arrow", colour="evidence") for other in fault.others)
        if fault.lettered:
            marks += (banded(options, sheet.alive, cell, place) for cell, place in fault.counted)
            bands = bands_along(options, sheet.alive, way)
            marks += (band for band in bands if len(failed) == 1 or band.cell in fault.cells)
        verdicts.append(fault.words)
    title = " or ".join(course(each.way) for each in failed)
    return Inset(title, tuple(marks), "; ".join(dict.fromkeys(verdicts)))


def agreed(options: Options, routes: Sequence[Route | Tried], alive: Group) -> Group:
    """What goes whichever of these is walked: what they all take is drawn, and no 8 lies inside them."""
    if not routes:
        return BROKEN
    gone = EVERYTHING
    for leg, way, *_ in routes:
        own = options.along(way) | union(options.avoids[cell] for cell in way[1:-1])
        own |= cleared_by(pencil((way[0], way[-1]), [8])) & EVERY[8]
        if options.orders:
            own |= pencil(way[1:-1], [8])
        for turn, cue in ((leg, way[0]), (leg + 1, way[-1])):
            own |= options.turns[turn] & ~options.dots[turn][cue]
        gone &= own
    steps = gone | ~alive
    drawn = (options.avoids[cell] for cell in routes[0][1] if options.round[cell] & steps)
    return gone & ~union(drawn)  # a cell that the path is drawn through needs no dot


def checked(tried: Sequence[Tried]) -> tuple[Group, float] | None:
    """What going through these routes uses, and how much it is to check; None if it is too much to draw."""
    faults = [each.fault for each in tried if each.fault]
    failed = [fault for fault in faults if fault.words]
    left = len(distinct([each for each in tried if not each.fault]))
    if left > MOST_OPEN or len(failed) > MOST_FAILED:
        return None
    effort = 0.8 + 0.7 * left + sum(1 + len(fault.others) / 2 for fault in failed) + 0.05 * min(len(faults), 20)
    return union(fault.uses for fault in faults), effort


class ByRoute(Idea):
    """It goes through a bundle of routes, if they are few enough to draw."""

    level = Level.LOCKED

    def __init__(self, network: Network, routes: Memo[Group, Routes]) -> None:
        options = network.options
        super().__init__(options.path | options.every_pot | options.every_order | ALL_DIGITS)
        self.network, self.options = network, options
        self.routes = routes  # by board: the legs and each white line share that work

    def seen(self, alive: Group) -> Group:
        return self.options.by_band[alive] & self.watch

    def look(self, alive: Group) -> Iterable[Finding]:
        return self.look_for(alive, inf)

    def look_for(self, alive: Group, most: float) -> Iterable[Finding]:
        if alive & self.options.undotted or len(self.options.drawn(alive).legs) == 6:
            return ()
        return self.among(self.routes[alive], most)

    def among(self, routes: Routes, most: float) -> Iterable[Finding]:
        """Those of more effort than `most` may be left out."""
        raise NotImplementedError

    def survivors(self, routes: Routes, bundle: Bundle, most: float) -> Iterator[tuple[Bundle, bool]]:
        """As they stand, and then with those that would shut in another leg ruled out too, if that can be drawn."""
        shown = size(bundle & routes.shown)
        plain, further = bundle & routes.open, bundle & routes.clear
        for left, crossing in [(plain, False), (further, True)][: 1 + (further != plain)]:
            failed = shown - size(left)
            ways = size(left) if size(left) <= MOST_OPEN or failed > MOST_FAILED else self.network.lines(left)
            if ways <= MOST_OPEN and failed <= MOST_FAILED and 0.8 + 0.7 * ways + failed <= most:
                yield left, crossing


@dataclass(frozen=True, eq=False)
class WhichWay(Split):
    ways: AboutRoutes

    def cites(self) -> Iterable[str]:
        return self.ways.cites()

    def tell(self, sheet: Sheet) -> Telling:
        return self.ways.ways(sheet)

    def in_short(self, sheet: Sheet) -> str:
        return f"Only {in_words(len(self.suppositions))} routes work here."

    @staticmethod
    def of(found: AboutRoutes, alive: Group) -> WhichWay:
        suppositions = []
        for each in found.open:
            claim = f"{leg_name(each.leg)} runs {course(each.way)}"
            gone = agreed(found.options, [each], alive)
            ends = pencil((each.way[0], each.way[-1]), [8])
            suppositions.append(Supposition(claim, gone & ~cleared_by(ends), ends))
        return WhichWay(tuple(suppositions), found, uses=found.uses, effort=found.effort)
