"""The Bumper Pool table as scenery."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from poolkit.scene import Area, Disc, Mark, Pointer, Stroke

if TYPE_CHECKING:
    from poolkit.bumper.rule import BumperPool
    from poolkit.bumper.table import Table

# The slanted walls run through the centres of the slant cells.
OCTAGON = ((0.5, 3.5), (0.5, 6.5), (3.5, 9.5), (6.5, 9.5), (9.5, 6.5), (9.5, 3.5), (6.5, 0.5), (3.5, 0.5))


def table_scenery(table: Table) -> Iterator[Mark]:
    yield Area(OCTAGON, "felt")
    yield Stroke((*OCTAGON, OCTAGON[0]), "rail", 0.12)
    yield from (Disc(cell, "hole", 0.46) for cell in sorted(table.holes))
    yield from (Disc(cell, "bumper", 0.48) for cell in sorted(table.bumpers))


def scenery(game: BumperPool, off: frozenset[str]) -> Iterator[Mark]:
    yield from table_scenery(game.table)
    yield from (Disc(ball.cell, ball.colour, 0.39) for ball in game.balls)
    yield from (Pointer(arrow.ball.cell, arrow.direction) for arrow in game.arrows if arrow.name not in off)
