"""The routes between two cue cells, worked out afresh from the board, and what is wrong with each."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from poolkit.grid import HOUSES, Cell, House, shared_house
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.phrases import houses_between
from poolkit.snooker.pieces import BANDS, TURNS, Order, Route
from poolkit.snooker.reasons.network import LEGS, Bundle, Network
from poolkit.snooker.reasons.options import Options, Way, bands_allowed
from poolkit.support.grammar import either, in_words, listed
from poolkit.support.groups import IN_CELL, Group, cells_in, confined, numbers, one, pencil, singly, size, union

LETTERS = "abc"  # for the three places in the band order
IN_HOUSE = {house: pencil(house.cells) for house in HOUSES}


class Snag(NamedTuple):
    words: str  # for the route's own board; none if it plainly runs into a wall
    cells: tuple[Cell, ...]
    uses: Group
    lettered: bool = False  # whether it turns on the bands
    houses: tuple[str, ...] = ()  # that it rests on
    others: tuple[Tried, ...] = ()  # the routes of a leg that it shuts in
    shuts: int | None = None  # that leg, which may have no route left at all
    wall: str = ""  # which wall, should the route be drawn after all; an 8 is never worth drawing
    counted: tuple[tuple[Cell, int], ...] = ()  # the cells on other legs that it counts, and their places


class Tried(NamedTuple):
    leg: int
    way: Way
    fault: Snag | None


class Misfit(NamedTuple):
    """Why one place of a route can't have some band."""

    place: int
    cells: tuple[Cell, ...]  # one that lacks the band, or three that are too many for their house
    uses: Group
    house: House | None = None

    def said(self, orders: Iterable[Order]) -> str:
        letter = LETTERS[self.place]
        if self.house:
            return f"{self.house} has three {letter}s, too many to be high"
        return f"{self.cells[0]} takes band {letter}, and can't be {either(bands_allowed(list(orders))[self.place])}"


def leg_name(leg: int) -> str:
    return f"{TURNS[leg]} to {TURNS[leg + 1]}"


def entry_for(options: Options, route: Route) -> Entry:
    """It needs its two dots, a clear way between them, and the bands of some order."""
    leg, way = route
    if house := shared_house(*route.ends):
        return Entry(route, "route", leg_name(leg), (), f"would join two 8s in {house}")
    needs = [options.dots[leg][way[0]], options.dots[leg + 1][way[-1]]]
    for cell in route.inside:
        needs.append(options.visits[cell])
        needs += singly(options.round[cell] & ~options.along(way))
    ways = []
    for order, option in options.orders.items():
        bands = (options.bands[cell][order[n % 3]] for n, cell in enumerate(route.inside))
        ways.append((*needs, option, *bands))
    return Entry(route, "route", leg_name(leg), tuple(ways) or (tuple(needs),))


class Routes:
    """The routes on one board, which is rounded up to bands."""

    def __init__(self, network: Network, alive: Group) -> None:
        self.network, self.alive = network, alive
        self.options = options = network.options
        self.orders = options.live_orders(alive)
        self.lost_orders = options.every_order & ~alive
        self.allowed = bands_allowed(self.orders)
        self.drawn = options.drawn(alive)
        self._faults: dict[tuple[int, Way], Snag | None] = {}

        finished = union(network.having["leg", leg] for leg in self.drawn.legs)
        self.dotted = network.dotted[alive & options.every_pot] & ~finished
        walled, cut = network.walls[alive & options.path]
        if self.orders:
            walled |= network.over_an_eight(alive)
        self.shown = self.dotted & ~walled  # an argument must draw these, whether or not they work
        self.open = self.shown & ~cut & network.suited[alive & network.cloth]
        self.open &= ~self._crowded(self.open)
        shut = (network.shut[self.shown & network.having["leg", leg]] for leg in LEGS)
        self.clear = self.open & ~union(shut)  # and these leave each other leg a way

    def _crowded(self, bundle: Bundle) -> Bundle:
        """Counting finds the few that are worth looking at."""
        having = self.network.having
        suspects = 0
        for (house, n), cells in self.drawn.alike.items() if self.orders else ():
            room = len(BANDS[self.allowed[n][0]]) if len(self.allowed[n]) == 1 else 3
            suspects |= having["alike", house, n, max(1, room - len(cells) + 1)]
        for n, bands in enumerate(self.allowed):
            sure = confined(self.alive, BANDS[bands[0]]) if len(bands) == 1 else 0
            for house, marks in IN_HOUSE.items() if sure else ():
                if taken := size(sure & marks) // len(BANDS[bands[0]]):
                    taken += len(self.drawn.alike.get((house, n), ()))
                    own = 1 if (house, n) in self.drawn.alike else 2
                    suspects |= having["alike", house, n, max(own, len(BANDS[bands[0]]) - taken + 1)]
        routes = self.network.routes
        return union(1 << at for at in numbers(suspects & bundle) if self._crowd(routes[at].cells))

    def tried(self, bundle: Bundle, crossing: bool) -> tuple[Tried, ...]:
        """Each with what is wrong with it. With `crossing`, that may be that it shuts in another leg."""
        tried = []
        for at in numbers(bundle & self.dotted):
            leg, way = self.network.routes[at]
            fault = None if self.open >> at & 1 else self.fault(leg, way)
            if crossing and not fault and not self.clear >> at & 1:
                fault = self._shutting_in(at)
            tried.append(Tried(leg, way, fault))
        return tuple(tried)

    def fault(self, leg: int, way: Way) -> Snag | None:
        """The plainest."""
        if (leg, way) not in self._faults:
            fault = self.blocked(leg, way)
            if not fault and self.orders:
                fault = self._misfit(way) or self._crowd(way) or self._no_order(way)
            self._faults[leg, way] = fault
        return self._faults[leg, way]

    def eight_on(self, way: Way) -> Cell | None:
        """No 8 lies inside a leg, unless the bands are switched off."""
        eights = (cell for cell in way[1:-1] if not self.alive & IN_CELL[cell] & ~one(cell, 8))
        return next(eights, None) if self.orders else None

    def blocked(self, leg: int, way: Way) -> Snag | None:
        options, alive = self.options, self.alive
        others = options.every_skip & ~alive & ~options.along(way)
        cut = None
        if eight := self.eight_on(way):
            return Snag("", (eight,), IN_CELL[eight] & ~one(eight, 8))
        for cell in way[1:-1]:
            if not alive & options.visits[cell]:
                return Snag("", (cell,), options.visits[cell], wall=f"the path avoids {cell}")
            if met := others & options.round[cell]:
                drawn = options.round[cell] & ~alive
                joined = f"it would branch at {cell}, which is joined to {listed(options.joined_to(cell, alive))}"
                if size(drawn) > 1:
                    return Snag("", (cell,), drawn, wall=joined)
                cut = cut or Snag(joined, (cell,), met)
        for turn, cue in ((leg, way[0]), (leg + 1, way[-1])):
            met = others & options.round[cue]
            if size(met) > (0 < turn < 6):
                cut = cut or Snag(f"it misses the line drawn from {cue}", (cue,), met)
        return cut

    def _misfit(self, way: Way) -> Snag | None:
        """A cell that can't hold the band of its place, or two at one place that share no band."""
        bands, inside = self.options.bands, way[1:-1]
        for n, cell in enumerate(inside):
            allowed = self.allowed[n % 3]
            needed = 0
            for band in allowed:
                needed |= bands[cell][band]
            if not needed & self.alive:
                return Snag(f"{cell} can't be {either(allowed)}", (cell,), needed | self.lost_orders, True)
        for n in range(3) if len(self.orders) > 1 else ():
            for this, that in combinations(inside[n::3], 2):
                if not any(bands[this][band] & self.alive and bands[that][band] & self.alive for band in BANDS):
                    uses = pencil((this, that)) & ~self.alive
                    return Snag(f"{this} and {that} are both {'abc'[n]}, but share no band", (this, that), uses, True)
        return None

    def _crowd(self, way: Way) -> Snag | None:
        """A house that would have too many digits of one band."""
        for (house, n), own in self.network.alike[way].items():
            alike = self.drawn.alike.get((house, n), ())
            fewest = 2 if len(self.allowed[n]) == 1 else 4  # that can be too many
            if len(own) + len(alike) < fewest:
                continue
            known = [cell for cell in alike if cell not in own]
            if len(own) + len(known) < fewest:
                continue
            if fault := self._too_many(house, (*own, *known), n, self.allowed[n]):
                uses = union(self.drawn.places[cell].uses for cell in known)
                counted = tuple((cell, n) for cell in known)
                uses |= fault.uses | self.lost_orders
                return Snag(fault.words, fault.cells, uses, True, (str(house),), counted=counted)
        return None

    def _too_many(self, house: House, cells: tuple[Cell, ...], n: int, allowed: tuple[str, ...]) -> Snag | None:
        if len(allowed) > 1 and len(cells) > 3:
            lettered = f"{in_words(len(cells))} cells lettered {'abc'[n]}"
            return Snag(f"{house} would have {lettered}, too many for any band", cells, 0)
        if len(allowed) > 1:
            return None
        [band] = allowed
        others = cells_in(confined(self.alive, BANDS[band]) & pencil(house.cells) & ~pencil(cells))
        if len(cells) + len(others) <= len(BANDS[band]):
            return None
        words = f"{house} would have {in_words(len(cells) + len(others))} {band} digits"
        return Snag(words, (*cells, *others), pencil(others) & ~pencil(others, BANDS[band]))

    def misfits(self, way: Way) -> dict[Misfit, list[Order]]:
        """For the orders that don't suit it, as few reasons as will do."""
        spoils: dict[tuple[int, tuple[Cell, ...], House | None], list[Order]] = {}
        for n, cell in enumerate(way[1:-1]):
            bands = self.options.bands[cell]
            spoils[n % 3, (cell,), None] = [order for order in self.orders if not self.alive & bands[order[n % 3]]]
        for (crowded, n), alike in self.network.alike[way].items():
            if len(alike) > 2:
                spoils[n, tuple(alike), crowded] = [order for order in self.orders if order[n] == "high"]
        left = set(self.orders)
        misfits = {}
        while spoils and left:
            place, cells, house = best = max(spoils, key=lambda key: len(left.intersection(spoils[key])))
            orders = spoils.pop(best)
            if left.isdisjoint(orders):
                break
            left.difference_update(orders)
            uses = 0 if house else union(self.options.bands[cells[0]][order[place]] for order in orders)
            misfits[Misfit(place, cells, uses, house)] = orders
        return misfits

    def _no_order(self, way: Way) -> Snag | None:
        misfits = self.misfits(way)
        if len({order for orders in misfits.values() for order in orders}) < len(self.orders):
            return None
        words = "; ".join(misfit.said(orders) for misfit, orders in misfits.items())
        if len(misfits) > 1:
            words += ": no order fits"
        cells = tuple(cell for misfit in misfits for cell in misfit.cells)
        uses = self.lost_orders | union(misfit.uses for misfit in misfits)
        return Snag(words, cells, uses, True, tuple(str(misfit.house) for misfit in misfits if misfit.house))

    def _shutting_in(self, at: int) -> Snag:
        """For a route that leaves some other leg no way."""
        network, options = self.network, self.options
        own, way = network.routes[at]
        undotted, _ = network.rivals[at]
        bundles = {leg: network.having["leg", leg] & self.dotted for leg in LEGS}
        shut = [leg for leg, bundle in bundles.items() if network.shut[bundle & self.shown] >> at & 1]
        leg = min(shut, key=lambda leg: size(bundles[leg] & self.shown & ~undotted))
        left = self.tried(bundles[leg] & ~undotted, False)
        others = tuple(each for each in left if not each.fault or each.fault.words)
        uses = union(each.fault.uses for each in left if each.fault and not each.fault.words)
        uses |= (options.turns[leg] | options.turns[leg + 1]) & ~self.alive
        starts, ends = (options.cues(turn, self.alive) for turn in (leg, leg + 1))
        houses = (*houses_between((way[0], way[-1]), (*starts, *ends)), *houses_between(starts, ends))
        lost: list[Cell] = []
        for turn in {leg, leg + 1} - {own, own + 1}:
            lost += (
                cue for cue in options.cues(turn, self.alive) if cue in way or cue.sees(way[0]) or cue.sees(way[-1])
            )
        words = f"crosses every way from {leg_name(leg)}" if others else f"leaves no way from {leg_name(leg)}"
        taken = [cue for cue in dict.fromkeys(lost) if cue in way]
        seen = [cue for cue in dict.fromkeys(lost) if cue not in way]
        if seen:
            words = f"rules out an 8 on {either(seen)}, and {words}"
        if taken:
            words = f"takes the dot on {listed(taken)}, {words if seen else f'and {words}'}"
        met = sorted({cell for other in others for cell in other.way[1:-1] if cell in way})
        return Snag(f"it {words}", (*met, *lost), uses, houses=houses, others=others, shuts=leg)
