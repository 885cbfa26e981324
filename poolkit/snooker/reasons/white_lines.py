"""S5: some leg takes each white line. Follow the line both ways, with two turns at most, until it meets two dots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise, product

from poolkit.grid import Cell, shared_house
from poolkit.pictures.scene import Inset, Mark, Shade, Trail
from poolkit.reasoning.chains import concluded
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import TURNS, WhiteStep
from poolkit.snooker.reasons.blocked import is_wall
from poolkit.snooker.reasons.by_route import MOST_FAILED, AboutRoutes, ByRoute, agreed, checked, distinct
from poolkit.snooker.reasons.network import LEGS, Bundle, Network
from poolkit.snooker.reasons.notes import course
from poolkit.snooker.reasons.options import Way
from poolkit.snooker.reasons.routes import Routes, Snag, Tried, leg_name
from poolkit.support.grammar import either
from poolkit.support.groups import IN_CELL, Group, cleared_by, one, pencil, size, union
from poolkit.support.memo import Memo

MOST_INSETS = 3
MOST_TRIED = 60  # routes, with those that plainly run into something


@dataclass(frozen=True, eq=False)
class Extended(AboutRoutes):
    step: WhiteStep
    in_sight: tuple[Tried, ...]  # the routes whose two 8s would see each other
    passing: Cell | None  # if set, only the routes that run on through this end of it are tried

    rule = "snooker.white-line"

    @property
    def title(self) -> str:
        return str(self.step)

    def cites(self) -> Iterable[str]:
        return (self.step.name, *super().cites())

    @property
    def failed(self) -> list[Tried]:
        """With the routes that fail at a glance too, if there is room to draw them."""
        failed = super().failed
        return failed + self._plain() if self._all_drawn() else failed

    def _plain(self) -> list[Tried]:
        walled = (each for each in self.tried if each.fault and each.fault.wall)
        plain = {frozenset(each.way): each for each in self.in_sight}
        for leg, way, fault in walled:
            assert fault
            plain[frozenset(way)] = Tried(leg, way, fault._replace(words=fault.wall))
        working = {frozenset(each.way) for each in self.open}
        return [each for cells, each in plain.items() if cells not in working]

    def _eights_in_the_way(self) -> tuple[Cell, ...]:
        faults = (each.fault for each in self.tried if each.fault)
        eights = (fault.cells[0] for fault in faults if not fault.words and not fault.wall)
        ends = {cell for each in (*self.open, *self.failed) for cell in (each.way[0], each.way[-1])}
        return tuple(cell for cell in dict.fromkeys(eights) if cell not in ends)

    def _all_drawn(self) -> bool:
        return len(super().failed) + len(self._plain()) <= MOST_FAILED

    def tell(self, sheet: Sheet) -> Telling:
        tried = self.still_dotted(self.tried, sheet)
        return replace(self, tried=tried, in_sight=self.still_dotted(self.in_sight, sheet))._told(sheet)

    def _told(self, sheet: Sheet) -> Telling:
        through = f" and on through {self.passing}" if self.passing else ""
        apart = "" if self._all_drawn() else " that don't see each other"
        text = (
            f"Some leg takes {self.step}. Extend it at both ends{through}, with two turns at most, to dots of "
            f"consecutive pots{apart}: there {self.count()}."
        )
        if self.passing:
            text += f" So it can't go past {self.passing}, and ends there on an 8."
        elif len(self.open) == 1:
            text += f" So {leg_name(self.open[0].leg)} runs {course(self.open[0].way)}."
            new = self.placed & ~sheet.placed
            text += self.why_eights(sheet) or (" Its ends are 8s." if new else "")
            text += " Dots that see them go." if new else ""
        elif self.open:
            opening = "So" if len(distinct(self.open)) == 1 else "Whichever it takes,"
            legs = dict.fromkeys(leg_name(each.leg) for each in self.open)
            text += f" It is {either(legs)}.{self.why_eights(sheet)} {opening} {concluded(sheet, self)}."
        eights = self._eights_in_the_way()
        told = self.shown(sheet, text, Shade(self.step.cells, "focus"), Shade(eights, "blocker"))
        rivals = self._rivals(sheet) if len(told.insets) < MOST_INSETS and not self.passing else []
        return told._replace(insets=(*told.insets, *rivals))

    def _rivals(self, sheet: Sheet) -> list[Inset]:
        """One board for the ways to extend it that are clear, and join dots of pots that don't follow each other."""
        options, alive = self.options, sheet.alive
        dotted = [set(options.cues(turn, alive)) for turn in range(len(TURNS))]
        joinable = {frozenset(pair) for this, that in pairwise(dotted) for pair in product(this, that)}
        ways: list[Way] = []
        for pair in combinations(sorted(set().union(*dotted)), 2):
            if frozenset(pair) not in joinable:
                ways += (way for way in options.cloth.ways(*pair) if self.step.on(way))
        clear = [way for way in ways if not any(is_wall(options, alive, cell, way) for cell in way[1:-1])]
        ends = tuple(dict.fromkeys(cell for way in clear for cell in (way[0], way[-1])))
        marks: tuple[Mark, ...] = (Shade(ends, "blocker"), *(Trail(way, "route", closed=True) for way in clear))
        return [Inset("Other ways to extend it", marks, "their pots are not consecutive")] if clear else []


class WhiteLine(ByRoute):
    def __init__(self, network: Network, routes: Memo[Group, Routes], step: WhiteStep) -> None:
        super().__init__(network, routes)
        self.step = step

    @cached_property
    def in_sight(self) -> list[tuple[Tried, Group, Group]]:
        """The routes that would take it, but that their 8s see each other; with their two dots."""
        dots = self.options.dots
        every = (route for leg in LEGS for route in self.options.cloth.routes(leg))
        barred = (route for route in every if route.cells[0].sees(route.cells[-1]) and self.step.on(route.cells))
        return [(_in_sight(leg, way), dots[leg][way[0]], dots[leg + 1][way[-1]]) for leg, way in barred]

    def among(self, routes: Routes, most: float) -> Iterator[Finding]:
        options, having = self.options, self.network.having
        if any(self.step.on(way) for way in routes.drawn.legs.values()):
            return
        takers = having["step", options.along(self.step.cells)] & routes.dotted
        yield from self._through(routes, takers, None, most)
        for cell in self.step.cells:
            passing = takers & having["inside", cell]
            open_eight = routes.alive & options.dotted.get(cell, 0) and routes.alive & IN_CELL[cell] != one(cell, 8)
            if open_eight and routes.orders and not passing & routes.clear:
                yield from self._through(routes, passing, cell, most)

    def _through(self, routes: Routes, takers: Bundle, passing: Cell | None, most: float) -> Iterator[Finding]:
        options, alive = self.options, routes.alive
        # Finding the routes is work too, and more where the 8s are still open.
        looking = 1.5 + 0.4 * sum(not options.cue(turn, alive) for turn in range(7))
        for left, crossing in self.survivors(routes, takers, most - looking) if size(takers) <= MOST_TRIED else ():
            ways = self.network.each(left)
            if passing:
                gone = 0
                placed = 0 if ways else one(passing, 8)
            else:
                placed = pencil(ways[0].ends, [8]) if len(ways) == 1 else 0
                gone = agreed(options, ways, alive) & ~cleared_by(placed)
            if not (gone & alive or placed):
                continue
            tried = routes.tried(takers, crossing)
            if sum(not each.fault for each in tried) == len(ways) and (work := checked(tried)):
                in_sight = tuple(self._in_sight(routes, passing))
                ends = tuple(dict.fromkeys((each.way[0], each.way[-1]) for each in (*tried, *in_sight)))
                uses = work[0] | options.every_pot & ~alive | union(map(options.along, routes.drawn.legs.values()))
                facts = (self.network, ends, tried, self.step, in_sight, passing)
                yield Extended(*facts, gone=gone, placed=placed, uses=uses, effort=work[1] + looking)

    def _in_sight(self, routes: Routes, passing: Cell | None) -> Iterator[Tried]:
        for each, start, end in self.in_sight:
            dotted = start & routes.alive and end & routes.alive and each.leg not in routes.drawn.legs
            if dotted and (not passing or passing in each.way[1:-1]):
                yield each


def _in_sight(leg: int, way: Way) -> Tried:
    ends = way[0], way[-1]
    return Tried(leg, way, Snag(f"two 8s in {shared_house(*ends)}", ends, 0))
