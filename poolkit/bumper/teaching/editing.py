"""The editor's tools for a Bumper Pool table. Each returns a changed game, or refuses with a reason."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from poolkit.bumper.balls import Ball
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim
from poolkit.bumper.table import Table
from poolkit.bumper.walls import ON_TABLE
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction

_BALL = "Click to put a ball down. Drag from it to add an arrow, or to take one off. A second click recolours it."
EMPTY = BumperPool(Table("", ""), ())
TOOLS = {
    "bumper": "Click to put a bumper on a cell, or take it off.",
    "hole": "Click to put a hole on a cell, or take it off.",
    "red ball": _BALL,
    "white ball": _BALL,
}
AIMING = ("red ball", "white ball")  # the tools whose drag draws an arrow
GROUPS: dict[str, str] = {}
READINGS = {
    "stop_on_start": "A ball may stop on its start",
    "wall_bumper_english": "Head-on English at a wall's bumper",
}


def toggled(table: Table, cell: Cell, kind: str) -> Table:
    """The table with a 'bumper' or 'hole' put on this cell, or taken off it."""
    if kind == "bumper":
        return replace(table, bumpers=table.bumpers ^ {cell}, holes=table.holes - {cell})
    return replace(table, bumpers=table.bumpers - {cell}, holes=table.holes ^ {cell})


def usual(game: BumperPool) -> BumperPool:
    """With the setter's bumpers and holes."""
    return _clear(replace(game, table=replace(game.table, bumpers=Table().bumpers, holes=Table().holes)))


def pieces(game: BumperPool) -> Iterator[tuple[str, object]]:
    """Each thing on the table: its noun, and what tells it from the others."""
    for cell in game.table.bumpers:
        yield "bumper", cell
    for cell in game.table.holes:
        yield "hole", cell
    for ball in game.balls:
        yield "ball", (ball.cell, ball.colour)
        for way in ball.arrows:
            yield "arrow", (ball.cell, way)


def readings(game: BumperPool) -> dict[str, bool]:
    return {key: getattr(game.table, key) for key in READINGS}


def with_readings(game: BumperPool, **flags: Any) -> BumperPool:
    return replace(game, table=replace(game.table, **flags))


def clicked(game: BumperPool, tool: str, cell: Cell, held: tuple[Cell, ...]) -> tuple[BumperPool, tuple[Cell, ...]]:
    """The game after a click, and what is then in hand."""
    if not tool.endswith(" ball"):
        return _clear(replace(game, table=toggled(game.table, cell, tool))), ()
    if cell not in ON_TABLE:
        raise PuzzleError(f"{cell} is off the table. Put the ball inside the octagon.")
    colour = tool.removesuffix(" ball")
    balls = game.balls
    if cell not in game.cells():
        balls = (*balls, Ball(cell, colour, ()))
    elif cell in held:
        balls = tuple(Ball(cell, colour, ball.arrows) if ball.cell == cell else ball for ball in balls)
    return _clear(replace(game, balls=balls)), (cell,)


def dragged(
    game: BumperPool, tool: str, cells: tuple[Cell, ...], way: Direction
) -> tuple[BumperPool, tuple[Cell, ...]]:
    """A drag from a ball draws an arrow. Any other is a click where it began."""
    game, held = clicked(game, tool, cells[0], ())
    return with_arrow(game, cells[0], way) if held and len(cells) > 1 else game, held


def with_arrow(game: BumperPool, cell: Cell | None, way: Direction) -> BumperPool:
    """The arrow put on the ball, or taken off it."""
    ball = next((ball for ball in game.balls if ball.cell == cell), None)
    if not ball:
        raise PuzzleError("Click a ball first, with the red ball or white ball tool.")
    if way not in ball.arrows and not (shot := game.table.trace(ball.cell, way, Aim.CENTRE, 1)[0]).legal:
        raise PuzzleError(f"No arrow {way.word}: the ball {shot.ending}.")
    arrows = tuple(arrow for arrow in Direction if (arrow in ball.arrows) != (arrow is way))
    return replace(game, balls=tuple(Ball(b.cell, b.colour, arrows) if b is ball else b for b in game.balls))


def without_ball(game: BumperPool, cell: Cell) -> BumperPool:
    return replace(game, balls=tuple(ball for ball in game.balls if ball.cell != cell))


def without_fitting(game: BumperPool, cell: Cell) -> BumperPool:
    table = game.table
    return replace(game, table=replace(table, bumpers=table.bumpers - {cell}, holes=table.holes - {cell}))


def _clear(game: BumperPool) -> BumperPool:
    if both := set(game.cells()) & game.table.holes:
        raise PuzzleError(f"A ball can't share {min(both)} with a hole. Erase one of the two first.")
    return game
