"""The Snooker table as scenery."""

from collections.abc import Iterator

from poolkit.scene import Area, Cage, Disc, Mark, Stroke
from poolkit.snooker.setup import Setup


def scenery(game: Setup, off: frozenset[str]) -> Iterator[Mark]:
    first, last = game.table
    top, left, bottom, right = first.row - 0.5, first.column - 0.5, last.row + 0.5, last.column + 0.5
    corners = ((top, left), (top, right), (bottom, right), (bottom, left))
    yield Area(corners, "felt")
    yield Stroke((*corners, corners[0]), "rail", 0.12)
    yield from (Stroke(step.cells, "white line", 0.14) for step in game.white_steps if step.name not in off)
    yield from (Disc(cell, "hole", 0.44) for cell in game.pockets)
    yield from (Disc(cell, colour, 0.39) for colour, cell in game.balls)
    if "cages" not in off:
        yield from map(Cage, game.cages)
