"""The rivals of a route: the ways of two turns that run into something, for a picture."""

from collections.abc import Collection, Iterable

from poolkit.grid import Cell
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.reasons.options import Options, Way
from poolkit.support.groups import IN_CELL, Group, one, size


def is_wall(options: Options, alive: Group, cell: Cell, way: Way) -> bool:
    """Whether this way can't pass through the cell: a pocket, a given, an 8, or a piece of path that it would cross."""
    if cell not in options.cloth.free or not alive & options.visits[cell]:
        return True
    if options.orders and alive & IN_CELL[cell] == one(cell, 8):
        return True
    drawn = options.round[cell] & ~alive
    return size(drawn) > 1 and bool(drawn & ~options.along(way))


def stopped(options: Options, alive: Group, pairs: Iterable[tuple[Cell, Cell]], drawn: Collection[Way]) -> list[Way]:
    """Each way between these cells that is not `drawn` elsewhere, from whichever end takes less ink."""
    bare = Cloth(options.game, ())
    bare.free |= set(options.game.pockets)
    ways = [way for start, end in pairs for way in bare.ways(start, end) if way not in drawn]
    forwards = _stubs(options, alive, ways)
    backwards = _stubs(options, alive, [way[::-1] for way in ways])
    return min(forwards, backwards, key=lambda stubs: sum(map(len, stubs)))


def _stubs(options: Options, alive: Group, ways: Iterable[Way]) -> list[Way]:
    stubs: list[Way] = []
    for way in ways:
        walls = [n for n in range(1, len(way) - 1) if is_wall(options, alive, way[n], way)]
        stubs += (way[: n + 1] for n in walls[:1])
    return list(dict.fromkeys(stubs))
