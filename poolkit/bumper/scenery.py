"""The Bumper Pool table as scenery."""

from collections.abc import Iterable, Iterator

from poolkit.grid import Cell, Direction
from poolkit.scene import Area, Disc, Mark, Pointer, Stroke

# The slanted walls run through the centres of the slant cells.
OCTAGON = ((0.5, 3.5), (0.5, 6.5), (3.5, 9.5), (6.5, 9.5), (9.5, 6.5), (9.5, 3.5), (6.5, 0.5), (3.5, 0.5))


def table_scenery(bumpers: Iterable[Cell], holes: Iterable[Cell]) -> Iterator[Mark]:
    yield Area(OCTAGON, "felt")
    yield Stroke((*OCTAGON, OCTAGON[0]), "rail", 0.12)
    yield from (Disc(cell, "hole", 0.46) for cell in sorted(holes))
    yield from (Disc(cell, "bumper", 0.48) for cell in sorted(bumpers))


def lone_ball(cell: Cell, arrow: Direction) -> tuple[Mark, ...]:
    """A white ball with one arrow, on a bare table."""
    return Disc(cell, "white", 0.39), Pointer(cell, arrow)
