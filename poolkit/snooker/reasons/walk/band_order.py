"""The choice of a band order (S6), and which routes each order suits."""

from collections.abc import Iterable, Sequence
from itertools import product

from poolkit.engine.book import Board, Book
from poolkit.engine.choices import Choice
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Jotting
from poolkit.snooker.pieces import BANDS, ENTROPY, ORDERS, Order
from poolkit.snooker.reasons.walk.legs import RouteMap
from poolkit.support.grammar import either, listed, nth
from poolkit.support.groups import BROKEN, IN_CELL, Group, confined, living, pencil, size, union

OTHERS = [tuple(digit for digit in DIGITS if digit not in band) for band in BANDS.values()]
PLACES = ("first", "second", "third")

Routes = dict[Order, Group]  # some routes for each order


class OrderChoice(Choice):
    noun = "order"
    clause = "S6"

    def __init__(self, book: Book, route_map: RouteMap) -> None:
        super().__init__(book, "the band order", ORDERS, "snooker.band-order", ENTROPY)
        self.map = route_map
        self.orders = {order: book.group([order]) for order in ORDERS}
        self.digits: dict[Cell, dict[str, Group]] = {}
        # A band's digits in a cell, with the routes that want them there as their first, second and third band.
        self.wanted: dict[Group, tuple[str, list[Group]]] = {}
        for cell in sorted(route_map.passing):
            self.digits[cell] = {band: pencil([cell], held) for band, held in BANDS.items()}
            for band, need in self.digits[cell].items():
                self.wanted[need] = band, route_map.passing[cell]
                book.guesses[need] = f"{cell} is {band}"
        for place, band in product(range(3), BANDS):
            orders = book.group(order for order in ORDERS if order[place] == band)
            book.guesses[orders] = f"the {nth(place + 1)} band is {band}"
        self.cloth = self.options | pencil(self.digits)  # all that bears on whether a route suits an order
        self._last: tuple[Group, Routes] = (BROKEN, {})
        self._known: dict[tuple[Group, ...], Routes] = book.memo()

    def live(self, alive: Group) -> list[Order]:
        return living(self.orders, alive)

    def outside(self, cell: Cell, bands: Iterable[str]) -> Group:
        """The cell's digits that are in none of these bands."""
        return IN_CELL[cell] & ~union(self.digits[cell][band] for band in bands)

    def unsuited(self, alive: Group) -> Routes:
        """For each surviving order, the routes that would put a band where a cell cannot take it."""
        # Every leg asks about the same board in turn, and all that matters is the bands that each cell lacks.
        cloth = alive & self.cloth
        if self._last[0] != cloth:
            key = cloth & self.options, *(confined(cloth, others) for others in OTHERS)
            found = self._known.get(key)
            if found is None:
                found = self.book.remember(self._known, key, self._unsuited(cloth, self.wanted))
            self._last = cloth, found
        return self._last[1]

    def stopped_by(self, alive: Group, cells: Iterable[Cell]) -> Routes:
        """The same, counting only these cells."""
        return self._unsuited(alive, (need for cell in cells for need in self.digits[cell].values()))

    def _unsuited(self, alive: Group, needs: Iterable[Group]) -> Routes:
        stuck = {band: [0, 0, 0] for band in BANDS}
        for need in needs:
            if not need & alive:
                band, (first, second, third) = self.wanted[need]
                by_place = stuck[band]
                by_place[0] |= first
                by_place[1] |= second
                by_place[2] |= third
        unsuited = {}
        for order in self.live(alive):
            unsuited[order] = stuck[order.first][0] | stuck[order.second][1] | stuck[order.third][2]
        return unsuited

    def blockers(self, board: Board, owed: Routes) -> list[Cell]:
        """A few cells that, between them, stop these routes in these orders."""
        routes = union(owed.values())
        stops = {cell: self.stopped_by(board.alive, [cell]) for cell in self.digits if self.map.through(cell) & routes}
        owed = dict(owed)

        def stopping(cell: Cell) -> int:
            return sum(size(stops[cell][order] & owed[order]) for order in owed)

        cells = []
        while any(owed.values()):
            cell = max(stops, key=stopping)
            cells.append(cell)
            stopped = stops.pop(cell)
            for order in owed:
                owed[order] &= ~stopped[order]
        return sorted(cells)

    def some(self, options: Group) -> str:
        return f"the band orders {listed(self.book.options(options))}"

    def nothing_left(self) -> str:
        return "no band order is left"

    def known(self, board: Board) -> str:
        """What is known of the order, as an aside."""
        live = self.live(board.alive)
        lost = [order for order in ORDERS if order not in live]
        return f"given that {order_news(live, lost)}" if lost else "whatever the band order"

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        orders = self.live(board.alive)
        lost = [row for row, order in enumerate(orders, 1) if self.orders[order] & gone]
        heading = ("a: 1st, 4th", "b: 2nd, 5th", "c: 3rd, 6th")
        return (Jotting("Band orders left", (heading, *orders), tuple(product(lost, range(3)))),)


def order_news(left: Sequence[Order], lost: Sequence[Order]) -> str:
    """What tells these orders from those, as briefly as it can be put."""
    if len(left) == 1:
        return f"the order is {left[0]}"
    for these, those, verb in ((left, lost, "comes"), (lost, left, "is not")):
        for n, place in enumerate(PLACES):
            bands = {order[n] for order in these}
            if len(bands) == 1 and bands.isdisjoint(order[n] for order in those):
                return f"{these[0][n]} {verb} {place}"
    return f"the order is {either(left)}" if len(left) <= len(lost) else f"the order is not {either(lost)}"
