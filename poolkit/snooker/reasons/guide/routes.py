"""The routes between two cue cells, worked out afresh from the board, and what is wrong with each."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from poolkit.grid import HOUSES_OF, Cell, House
from poolkit.pictures.scene import Label
from poolkit.snooker.pieces import BANDS, TURNS, Order
from poolkit.snooker.reasons.guide.notes import initials
from poolkit.snooker.reasons.guide.options import Options, Way, bands_allowed
from poolkit.support.grammar import either, in_words, listed
from poolkit.support.groups import IN_CELL, Group, cells_in, confined, one, pencil, size, union

MOST_ORDERS = 3  # that a route is tried against, one by one
MOST_SHUT_IN = 3  # routes of another leg, that one route may cut off


class Fault(NamedTuple):
    words: str  # for the route's own board; none if it plainly runs into a wall
    cells: tuple[Cell, ...]
    uses: Group
    lettered: bool = False  # whether it turns on the bands
    house: House | None = None
    others: tuple[Tried, ...] = ()  # the routes of a leg that it shuts in
    wall: str = ""  # which wall, should the route be drawn after all; an 8 is never worth drawing
    letters: tuple[Label, ...] = ()  # of the cells on other legs that it counts


class Tried(NamedTuple):
    leg: int
    way: Way
    fault: Fault | None


def leg_name(leg: int) -> str:
    return f"{TURNS[leg]} to {TURNS[leg + 1]}"


class Routes:
    """The routes on one board."""

    def __init__(self, options: Options, alive: Group) -> None:
        self.options, self.alive = options, alive
        self.orders = options.live_orders(alive)
        self.lost_orders = options.every_order & ~alive
        self.allowed = bands_allowed(self.orders)
        self.drawn = options.drawn(alive)
        self._tried: dict[tuple[int, Cell, Cell], list[Tried]] = {}
        self._faults: dict[tuple[int, Way], Fault | None] = {}

    @staticmethod
    @lru_cache(1)
    def on(options: Options, alive: Group) -> Routes:
        """The legs and each white line look at the same board in turn, and share their work."""
        return Routes(options, alive)

    def pairs(self, leg: int) -> list[tuple[Cell, Cell]]:
        """The dots that the leg might join. Two 8s never see each other."""
        starts = self.options.cues(leg, self.alive)
        ends = self.options.cues(leg + 1, self.alive)
        return [(start, end) for start in starts for end in ends if start != end and not start.sees(end)]

    def between(self, leg: int, start: Cell, end: Cell) -> list[Tried]:
        key = leg, start, end
        if key not in self._tried:
            self._tried[key] = [Tried(leg, way, self.fault(leg, way)) for way in self.options.cloth.ways(start, end)]
        return self._tried[key]

    def one_works(self, leg: int, start: Cell, end: Cell) -> bool:
        """Quicker than going through them all."""
        each = (Tried(leg, way, self.fault(leg, way)) for way in self.options.cloth.ways(start, end))
        return any(not self.shutting_in(tried).fault for tried in each)

    def fault(self, leg: int, way: Way) -> Fault | None:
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

    def blocked(self, leg: int, way: Way) -> Fault | None:
        options, alive = self.options, self.alive
        others = options.every_skip & ~alive & ~options.along(way)
        cut = None
        if eight := self.eight_on(way):
            return Fault("", (eight,), IN_CELL[eight] & ~one(eight, 8))
        for cell in way[1:-1]:
            if not alive & options.visits[cell]:
                return Fault("", (cell,), options.visits[cell], wall=f"the path avoids {cell}")
            if met := others & options.round[cell]:
                drawn = options.round[cell] & ~alive
                joined = f"it would branch, as {cell} is joined to {listed(options.joined_to(cell, alive))}"
                if size(drawn) > 1:
                    return Fault("", (cell,), drawn, wall=joined)
                cut = cut or Fault(joined, (cell,), met)
        for turn, cue in ((leg, way[0]), (leg + 1, way[-1])):
            met = others & options.round[cue]
            if size(met) > (0 < turn < 6):
                cut = cut or Fault(f"it must take the line drawn from {cue}, and doesn't", (cue,), met)
        return cut

    def _misfit(self, way: Way) -> Fault | None:
        """A cell that can't hold the band of its place, or two at one place that share no band."""
        bands, inside = self.options.bands, way[1:-1]
        for n, cell in enumerate(inside):
            allowed = self.allowed[n % 3]
            needed = 0
            for band in allowed:
                needed |= bands[cell][band]
            if not needed & self.alive:
                return Fault(f"{cell} can't be {either(allowed)}", (cell,), needed | self.lost_orders, True)
        for n in range(3) if len(self.orders) > 1 else ():
            for this, that in combinations(inside[n::3], 2):
                if not any(bands[this][band] & self.alive and bands[that][band] & self.alive for band in BANDS):
                    uses = pencil((this, that)) & ~self.alive
                    return Fault(f"{this} and {that} are both {'abc'[n]}, but share no band", (this, that), uses, True)
        return None

    def _crowd(self, way: Way) -> Fault | None:
        """A house that would have too many digits of one band."""
        for (house, n), own in _by_house_and_place(way).items():
            alike = self.drawn.alike.get((house, n), ())
            fewest = 2 if len(self.allowed[n]) == 1 else 4  # that can be too many
            if len(own) + len(alike) < fewest:
                continue
            known = [cell for cell in alike if cell not in own]
            if len(own) + len(known) < fewest:
                continue
            if fault := self._too_many(house, (*own, *known), n, self.allowed[n]):
                uses = union(self.drawn.places[cell].uses for cell in known)
                letters = tuple(Label(cell, "abc"[n]) for cell in known)
                uses |= fault.uses | self.lost_orders
                return Fault(fault.words, fault.cells, uses, True, house, letters=letters)
        return None

    def _too_many(self, house: House, cells: tuple[Cell, ...], n: int, allowed: tuple[str, ...]) -> Fault | None:
        if len(allowed) > 1 and len(cells) > 3:
            return Fault(f"{house} would have {in_words(len(cells))} {'abc'[n]}s, too many for any band", cells, 0)
        if len(allowed) > 1:
            return None
        [band] = allowed
        others = cells_in(confined(self.alive, BANDS[band]) & pencil(house.cells) & ~pencil(cells))
        if len(cells) + len(others) <= len(BANDS[band]):
            return None
        words = f"{house} would have {in_words(len(cells) + len(others))} {band} digits"
        return Fault(words, (*cells, *others), pencil(others) & ~pencil(others, BANDS[band]))

    def misfit_for(self, order: Order, way: Way) -> tuple[Cell, str] | None:
        """A cell that can't hold the band that this order gives it."""
        for n, cell in enumerate(way[1:-1]):
            if not self.alive & self.options.bands[cell][order[n % 3]]:
                return cell, order[n % 3]
        return None

    def _no_order(self, way: Way) -> Fault | None:
        if not 1 < len(self.orders) <= MOST_ORDERS:
            return None
        words, cells = [], []
        uses = self.lost_orders
        for order in self.orders:
            if not (misfit := self.misfit_for(order, way)):
                return None
            cell, band = misfit
            words.append(f"for {initials(order)}, {cell} can't be {band}")
            cells.append(cell)
            uses |= self.options.bands[cell][band]
        return Fault("; ".join(words), tuple(cells), uses, True)

    @cached_property
    def _narrow(self) -> list[tuple[int, tuple[Tried, ...], Group]]:
        """The legs between known 8s that have few routes: those routes, and what shows that there are no more."""
        options = self.options
        narrow = []
        for leg in range(6):
            start = options.cue(leg, self.alive)
            end = options.cue(leg + 1, self.alive)
            if leg in self.drawn.legs or not start or not end:
                continue
            every = self.between(leg, start, end)
            shown = tuple(each for each in every if not each.fault or each.fault.words)
            if 0 < len(shown) <= MOST_SHUT_IN:
                uses = union(each.fault.uses for each in every if each.fault and not each.fault.words)
                narrow.append((leg, shown, uses | (options.turns[leg] | options.turns[leg + 1]) & ~self.alive))
        return narrow

    def shutting_in(self, tried: Tried) -> Tried:
        """With a fault, if it would cut off every route of another leg."""
        for leg, others, uses in () if tried.fault else self._narrow:
            inside = set(tried.way[1:-1])
            if leg != tried.leg and all(inside.intersection(other.way) for other in others):
                met = tuple(inside.intersection(cell for other in others for cell in other.way))
                fault = Fault(f"it crosses every way from {leg_name(leg)}", tuple(sorted(met)), uses, others=others)
                return Tried(tried.leg, tried.way, fault)
        return tried


@lru_cache(4096)
def _by_house_and_place(way: Way) -> dict[tuple[House, int], list[Cell]]:
    cells: dict[tuple[House, int], list[Cell]] = {}
    for n, cell in enumerate(way[1:-1]):
        for house in HOUSES_OF[cell]:
            cells.setdefault((house, n % 3), []).append(cell)
    return cells
