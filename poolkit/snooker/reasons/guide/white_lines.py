"""S5: some leg takes each white line. Follow the line both ways, with two turns at most, until it meets two dots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from poolkit.grid import Cell, shared_house
from poolkit.ideas.chains import concluded
from poolkit.ideas.idea import Finding, Idea, Telling
from poolkit.ideas.sheet import Sheet
from poolkit.pictures.scene import Shade
from poolkit.snooker.pieces import WhiteStep
from poolkit.snooker.reasons.guide.by_route import (
    MOST_FAILED,
    MOST_OPEN,
    AboutRoutes,
    agreed,
    both_ways,
    checked,
    distinct,
    hatched,
)
from poolkit.snooker.reasons.guide.notes import course
from poolkit.snooker.reasons.guide.options import Options, Way
from poolkit.snooker.reasons.guide.routes import Fault, Routes, Tried, leg_name
from poolkit.support.grammar import either
from poolkit.support.groups import ALL_DIGITS, Group, cleared_by, one, pencil, union

MOST_TRIED = 60  # routes


@dataclass(frozen=True, eq=False)
class Taken(AboutRoutes):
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
        hatching = hatched(self._eights_in_the_way(), sheet) if self._all_drawn() else self.hatching(sheet)
        return self.shown(text, Shade(self.step.cells, "focus"), *hatching)


class WhiteLine(Idea):
    def __init__(self, options: Options, step: WhiteStep) -> None:
        super().__init__(options.path | options.every_pot | options.every_order | ALL_DIGITS)
        self.options, self.step = options, step

    @cached_property
    def takers(self) -> list[tuple[int, Way, Group, Group]]:
        """Every route that takes it, on any board: its leg, its cells, and its two dots."""
        options = self.options
        takers = []
        for leg in range(6):
            for route in options.cloth.routes(leg):
                if self.step.on(route.cells):
                    start, end = route.ends
                    takers.append((leg, route.cells, options.dots[leg][start], options.dots[leg + 1][end]))
        return takers

    def findings(self, alive: Group) -> tuple[Finding, ...]:
        taken = any(self.step.on(way) for way in self.options.drawn(alive).legs.values())
        return () if taken or alive & union(self.options.elsewhere) else super().findings(self.options.by_band(alive))

    def look(self, alive: Group) -> Iterator[Finding]:
        drawn = self.options.drawn(alive).legs
        dotted = [(leg, way) for leg, way, start, end in self.takers if start & alive and end & alive]
        dotted = [(leg, way) for leg, way in dotted if leg not in drawn]
        routes = Routes.on(self.options, alive)
        yield from self._through(routes, dotted, None)
        for cell in self.step.cells:
            if alive & self.options.dotted.get(cell, 0) and routes.orders:
                yield from self._through(routes, [(leg, way) for leg, way in dotted if cell in way[1:-1]], cell)

    def _through(self, routes: Routes, dotted: list[tuple[int, Way]], passing: Cell | None) -> Iterator[Finding]:
        options, alive = self.options, routes.alive
        apart = [(leg, way) for leg, way in dotted if not way[0].sees(way[-1])]
        if len(apart) > MOST_TRIED:
            return
        every: list[Tried] = []
        working = set()
        for leg, way in apart:
            every.append(Tried(leg, way, routes.fault(leg, way)))
            if not every[-1].fault:
                working.add(frozenset(way))
                if len(working) > (0 if passing else MOST_OPEN):
                    return
        # Finding the routes is work too, and more where the 8s are still open.
        open_turns = sum(not options.cue(turn, alive) for turn in range(7))
        looking = 1.5 + 0.4 * open_turns
        known = options.every_pot & ~alive | union(map(options.along, routes.drawn.legs.values()))
        ends = tuple(dict.fromkeys((way[0], way[-1]) for _, way in dotted))
        in_sight = tuple(_in_sight(leg, way) for leg, way in dotted if way[0].sees(way[-1]))
        for tried in both_ways(routes, every):
            if work := checked(tried):
                facts = (options, ends, tried, self.step, in_sight, passing)
                uses, cases = work[0] | known, work[1] + looking
                if passing:
                    yield Taken(*facts, placed=one(passing, 8), uses=uses, cases=cases)
                else:
                    left = [each for each in tried if not each.fault]
                    placed = pencil((left[0].way[0], left[0].way[-1]), [8]) if len(left) == 1 else 0
                    gone = agreed(options, left) & ~cleared_by(placed)
                    yield Taken(*facts, gone=gone, placed=placed, uses=uses, cases=cases)


def _in_sight(leg: int, way: Way) -> Tried:
    ends = way[0], way[-1]
    return Tried(leg, way, Fault(f"two 8s in {shared_house(*ends)}", ends, 0))
