"""What a Snooker player can note on the board, as options that a note rules out, and how to read them back."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from poolkit.grid import HOUSES_OF, Cell, House, neighbours
from poolkit.reasoning.sheet import Book
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BANDS, CAGES, ENTROPY, ORDERS, PATH, VALUES, Order, Pot
from poolkit.snooker.setup import Setup
from poolkit.support.groups import Group, living, pencil, rounded_up, union
from poolkit.support.memo import Memo

CUES, THE_PATH, THE_BANDS, THE_CAGES = "The cue cells", "The path", "The bands", "The cages"
Way = tuple[Cell, ...]


class Place(NamedTuple):
    """Where a cell of the drawn path comes in the band order, from 0."""

    number: int
    leg: int
    uses: Group


class DrawnPath(NamedTuple):
    legs: dict[int, Way]  # those that are drawn from 8 to 8
    places: dict[Cell, Place]
    alike: dict[tuple[House, int], list[Cell]]  # the same cells, by house and place


class Options:
    def __init__(self, game: Setup, book: Book) -> None:
        self.game = game
        self.in_force = game.in_force(book.puzzle.off)
        self.cloth = Cloth(game, book.puzzle.fixed)
        self._enter_pots(book)
        self._enter_path(book)
        self.orders = {order: book.option() for order in ORDERS if ENTROPY in self.in_force}
        self.every_order = union(self.orders.values())
        pockets = game.pockets if CAGES in self.in_force else ()
        self.collects = {pocket: book.option() for pocket in pockets}
        self.misses = {pocket: book.option() for pocket in pockets}
        self.bands = {cell: {band: pencil([cell], held) for band, held in BANDS.items()} for cell in self.cloth.free}
        self.drawing = self.every_pot | self.every_skip  # all that says how much of the path is drawn
        self._drawn = Memo(self._read_path)
        # The board as the path sees it: a cell's bands matter, and not its digits. Few marks change that.
        self.by_band = Memo(partial(rounded_up, bands=tuple(BANDS.values())), most=50)
        self._along = Memo(self._steps_of)
        self._cues = [Memo(partial(living, dots)) for dots in self.dots]

    def _enter_pots(self, book: Book) -> None:
        self.pots = {pot: book.option() for pots in self.cloth.pots for pot in pots}
        # Until a turn's cue cells are dotted, the reader has yet to see that it can't be made from elsewhere.
        self.elsewhere = [book.option() for _ in self.cloth.pots]
        self.dots: list[dict[Cell, Group]] = []
        for turn, pots in enumerate(self.cloth.pots):
            self.dots.append({cue: self.of(pot for pot in pots if pot.cue == cue) for cue in self.cloth.cues(turn)})
        self.turns = [self.of(pots) | self.elsewhere[turn] for turn, pots in enumerate(self.cloth.pots)]
        self.every_pot = union(self.turns)
        self.undotted = union(self.elsewhere)
        self.openers = {colour: self.of(pot for pot in self.cloth.pots[0] if pot.colour == colour) for colour in VALUES}
        self.dotted = {cell: self.of(pot for pot in self.pots if pot.cue == cell) for cell in self.cloth.free}

    def _enter_path(self, book: Book) -> None:
        """A step is drawn once the path can no longer skip it."""
        cells = sorted(self.cloth.free) if PATH in self.in_force else []
        self.skips: dict[Cell, dict[Cell, Group]] = {cell: {} for cell in cells}
        for cell in cells:
            for other in sorted(neighbours(cell) & self.cloth.free):
                self.skips[cell][other] = self.skips[other].get(cell) or book.option()
        self.round = {cell: union(skips.values()) for cell, skips in self.skips.items()}
        self.avoids = {cell: book.option() for cell in cells}
        self.visits = {cell: book.option() for cell in cells}
        self.every_skip = union(self.round.values())
        self.path = self.every_skip | union(self.avoids.values()) | union(self.visits.values())

    def of(self, pots: Iterable[Pot]) -> Group:
        return union(self.pots[pot] for pot in pots)

    def along(self, way: Way) -> Group:
        """What goes when this much path is drawn."""
        return self._along[way]

    def _steps_of(self, way: Way) -> Group:
        return union(self.skips.get(this, {}).get(that, 0) for this, that in pairwise(way))

    def cues(self, turn: int, alive: Group) -> list[Cell]:
        return self._cues[turn][alive & self.turns[turn]]

    def cue(self, turn: int, alive: Group) -> Cell | None:
        """The turn's cue cell, if it has just one dot left."""
        cues = self.cues(turn, alive)
        return cues[0] if len(cues) == 1 and not alive & self.elsewhere[turn] else None

    def live_orders(self, alive: Group) -> list[Order]:
        return living(self.orders, alive)

    def joined_to(self, cell: Cell, alive: Group) -> list[Cell]:
        """The neighbours to which its path is drawn."""
        return [other for other, skip in self.skips[cell].items() if not skip & alive]

    def on_path(self, cell: Cell, alive: Group) -> Group:
        """What shows that the path uses the cell; nothing if that is not known."""
        if drawn := (self.round[cell] | self.avoids[cell]) & ~alive:
            return drawn
        for turn, dots in enumerate(self.dots):
            if cell in dots and not alive & self.turns[turn] & ~dots[cell]:
                return self.turns[turn] & ~dots[cell]
        return 0

    def drawn(self, alive: Group) -> DrawnPath:
        return self._drawn[alive & self.drawing]

    def _read_path(self, alive: Group) -> DrawnPath:
        drawn = DrawnPath({}, {}, {})
        cues = [self.cue(turn, alive) for turn in range(7)]
        for leg, (start, end) in enumerate(pairwise(cues)):
            if not start or not self.skips:
                continue
            uses = self.turns[leg] & ~alive
            ways = self.cloth.ways(start, end) if end else []
            if way := next((way for way in ways if not self.along(way) & alive), None):
                drawn.legs[leg] = way
                inside = way[1:-1]
            elif leg == 0 or leg - 1 in drawn.legs:
                behind = drawn.legs.get(leg - 1, ())
                way = self._onward(behind[-2:] or (start,), leg, alive)
                inside = way[1:]
                uses |= self.along(behind) | self.turns[max(leg - 1, 0)] & ~alive
            else:
                continue
            uses |= self.along(way) | self.turns[leg + 1] & ~alive
            for n, cell in enumerate(inside):
                drawn.places[cell] = Place(n % 3, leg, uses)
        for cell, place in sorted(drawn.places.items()):
            for house in HOUSES_OF[cell]:
                drawn.alike.setdefault((house, place.number), []).append(cell)
        return drawn

    def _onward(self, behind: Way, leg: int, alive: Group) -> Way:
        """From the last of these cells, as far as the path is drawn and can't have reached the next 8."""
        way = list(behind)
        while not alive & self.elsewhere[leg + 1]:
            ahead = [cell for cell in self.joined_to(way[-1], alive) if cell not in way]
            if len(ahead) != 1 or alive & self.dots[leg + 1].get(ahead[0], 0):
                break
            way.append(ahead[0])
        return tuple(way[len(behind) - 1 :])

    def writable(self, gone: Group, alive: Group) -> Group:
        """The opening pot is ruled out by its cell or by its ball. There is no note for one of each."""
        opening = self.turns[0] & ~self.elsewhere[0]
        kinds = (*self.dots[0].values(), *self.openers.values())
        return gone & ~opening | union(pots for pots in kinds if not pots & alive & ~gone) & alive


def bands_allowed(orders: Sequence[Order]) -> tuple[tuple[str, ...], ...]:
    """For each of the places a, b and c, the bands that these orders give it."""
    allowed = []
    for place in range(3):
        given = {order[place] for order in orders}
        allowed.append(tuple(band for band in BANDS if band in given))
    return tuple(allowed)
