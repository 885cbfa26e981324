"""Every route of a table, numbered, so that a board can be tried against all of them at once.

This only sifts. An argument goes through its few routes one by one, in `routes.py`, which says what is wrong with each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from poolkit.grid import HOUSES_OF, PEERS, Cell, House
from poolkit.snooker.pieces import BANDS, ORDERS, Route
from poolkit.snooker.reasons.options import Options, Way
from poolkit.support.groups import EVERYTHING, Group, cells_in, confined, first, numbers, pencil, singly, size, union
from poolkit.support.memo import Memo

Bundle = int  # some routes, one bit each
LEGS = range(6)
MOST_SHUT_IN = 4  # routes of another leg, that one route may cut off


def alike_on(way: Way) -> dict[tuple[House, int], list[Cell]]:
    """The cells inside it, by house and place in the band order."""
    cells: dict[tuple[House, int], list[Cell]] = {}
    for n, cell in enumerate(way[1:-1]):
        for house in HOUSES_OF[cell]:
            cells.setdefault((house, n % 3), []).append(cell)
    return cells


class Rivals(NamedTuple):
    """The routes of other legs that can't be walked with one route."""

    undotted: Bundle  # it runs over one of their ends, or its own 8s rule that out
    crossed: Bundle


class Network:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.dotted = Memo(self._dotted)  # by the dots that are alive
        self.walls = Memo(self._walls)  # by the notes on the path
        self.suited = Memo(self._suited)  # by the bands and orders that are left
        self.shut = Memo(self._shut)  # by the routes that one leg has on show
        self.rivals = Memo(self._rivals)  # by a route's number
        self.alike = Memo(alike_on)

    @cached_property
    def routes(self) -> list[Route]:
        """Two 8s never see each other."""
        every = (route for leg in LEGS for route in self.options.cloth.routes(leg))
        return [route for route in every if not route.cells[0].sees(route.cells[-1])]

    @cached_property
    def having(self) -> dict[object, Bundle]:
        """Routes by what they have. The keys are those of `_features`."""
        having: dict[object, Bundle] = defaultdict(int)
        for n, route in enumerate(self.routes):
            bit = 1 << n
            for feature in self._features(route):
                having[feature] |= bit
        return having

    def _features(self, route: Route) -> Iterator[object]:
        leg, way = route
        yield "leg", leg
        yield "dot", leg, way[0]
        yield "dot", leg + 1, way[-1]
        for this, that in pairwise(way):
            yield "step", self.options.skips[this][that]
        for n, cell in enumerate(route.inside):
            yield "inside", cell
            yield "place", cell, n % 3
        for (house, n), cells in self.alike[way].items():
            yield from (("alike", house, n, count) for count in range(1, len(cells) + 1))

    def each(self, bundle: Bundle) -> list[Route]:
        return [self.routes[n] for n in numbers(bundle)]

    def bundle(self, routes: Iterable[tuple[int, Way, object]]) -> Bundle:
        return union(self._bits.get((leg, way), 0) for leg, way, _ in routes)

    @cached_property
    def _bits(self) -> dict[tuple[int, Way], Bundle]:
        return {route: 1 << n for n, route in enumerate(self.routes)}

    def lines(self, bundle: Bundle) -> int:
        """How many there are to draw. One line may serve as several legs, or in both directions."""
        many = size(bundle) > 12
        return size(bundle) if many else len({frozenset(route.cells) for route in self.each(bundle)})

    def _dotted(self, alive: Group) -> Bundle:
        lost = 0
        for turn, dots in enumerate(self.options.dots):
            lost |= union(self.having["dot", turn, cue] for cue, dot in dots.items() if not dot & alive)
        return (1 << len(self.routes)) - 1 & ~lost

    def _walls(self, alive: Group) -> tuple[Bundle, Bundle]:
        """Those that plainly run into the path or a cross, and those that would make the path branch."""
        options, having = self.options, self.having
        walled = cut = 0
        for cell, sides in options.round.items():
            if not alive & options.visits[cell]:
                walled |= having["inside", cell]
            if not (drawn := sides & ~alive):
                continue
            taking = [having["step", step] for step in singly(drawn)]
            taking_all = taking[0] & taking[-1]
            if size(drawn) > 1:
                walled |= having["inside", cell] & ~taking_all
                cut |= union(having["dot", turn, cell] for turn in range(1, 6)) & ~union(taking)
            cut |= (having["inside", cell] | having["dot", 0, cell] | having["dot", 6, cell]) & ~taking_all
        return walled, cut

    def over_an_eight(self, alive: Group) -> Bundle:
        return union(self.having["inside", cell] for cell in cells_in(confined(alive, (8,))))

    @cached_property
    def _wanting(self) -> dict[int, Bundle]:
        """By a band's first digit in a cell: the routes that want it there, in a layer for each order."""
        wanting = {}
        for cell, band in product(self.options.bands, BANDS):
            [at] = numbers(first(self.options.bands[cell][band]))
            wanting[at] = self._layered([self.having["place", cell, order.index(band)] for order in ORDERS])
        return wanting

    @cached_property
    def _overfull(self) -> Bundle:
        """Layered likewise: three high digits in one house are one too many."""
        threes = Counter[int]()
        for feature, routes in list(self.having.items()):
            if isinstance(feature, tuple) and feature[0] == "alike" and feature[3] == 3:
                threes[feature[2]] |= routes
        return self._layered([threes[order.index("high")] for order in ORDERS])

    def _layered(self, bundles: list[Bundle]) -> Bundle:
        return union(bundle << n * len(self.routes) for n, bundle in enumerate(bundles))

    @cached_property
    def cloth(self) -> Group:
        """All that bears on whether a route suits an order, on a board that is rounded up to bands."""
        return pencil(self.options.bands, map(min, BANDS.values())) | self.options.every_order

    def _suited(self, alive: Group) -> Bundle:
        wanting = self._wanting
        unsuited = self._overfull
        for at in numbers(self.cloth & ~self.options.every_order & ~alive):
            unsuited |= wanting[at]
        never = EVERYTHING
        for n, option in enumerate(self.options.orders.values()):
            if option & alive:
                never &= unsuited >> n * len(self.routes)
        return ~never if alive & self.options.every_order else EVERYTHING

    def _rivals(self, number: int) -> Rivals:
        leg, way = self.routes[number]
        having = self.having
        ends = {leg: way[0], leg + 1: way[-1]}
        barred = PEERS[way[0]].union(PEERS[way[-1]], way)
        undotted = 0
        for turn, dots in enumerate(self.options.dots):
            lost = (cue for cue in dots if (cue != ends[turn] if turn in ends else cue in barred))
            undotted |= union(having["dot", turn, cue] for cue in lost)
        return Rivals(undotted, union(having["inside", cell] for cell in way))

    def _shut(self, shown: Bundle) -> Bundle:
        """The routes of other legs that leave none of these, and cross only a few of them."""
        if not shown:
            return 0
        suspects = (1 << len(self.routes)) - 1 & ~self.having["leg", self.routes[shown.bit_length() - 1].leg]
        for number in numbers(shown):
            undotted, crossed = self.rivals[number]
            suspects &= undotted | crossed
            if not suspects:
                return 0
        return union(1 << n for n in numbers(suspects) if size(shown & ~self.rivals[n].undotted) <= MOST_SHUT_IN)
