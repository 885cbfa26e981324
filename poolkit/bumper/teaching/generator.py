"""Random balls, arrows and a cue that fit a random grid. Every cell is a given."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from poolkit.bumper.balls import BALL_SET, Ball
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Shot
from poolkit.bumper.splits import colour_sets
from poolkit.bumper.table import Table
from poolkit.bumper.walls import ON_TABLE
from poolkit.grid import CELLS, Cell, Direction, Grid, grid_text
from poolkit.puzzle import Puzzle
from poolkit.sudoku import Renban
from poolkit.sudoku.random_grids import random_grid, shuffled


def lay(rng: Random) -> tuple[Puzzle, Grid] | None:
    if not (grid := random_grid(rng)):
        return None
    table, shots = usual_shots()
    working = {}  # the shots that each cell could make in this grid, were it a ball
    for cell in shots:
        working[cell] = [shot for shot in shots[cell] if shot.length == grid[cell] == grid[shot.end]]
    arrows = {cell: tuple(dict.fromkeys(shot.arrow for shot in working[cell])) for cell in shots}
    cells: list[Cell] = []
    for digit in BALL_SET:
        fit = shuffled(rng, (cell for cell in shots if grid[cell] == digit and arrows[cell] and cell not in cells))
        if not fit:
            return None
        # More arrows leave room for fewer givens.
        cells.append(max(fit, key=lambda cell: min(len(arrows[cell]), 3)))
    if not _varied([shot for cell in cells for shot in working[cell]]):
        return None
    game = racked(rng, table, grid, {cell: arrows[cell] for cell in cells})
    line = cue(rng, game, grid)
    return (Puzzle(grid_text(grid), (game, line)), grid) if line else None


def racked(rng: Random, table: Table, grid: Grid, arrows: dict[Cell, tuple[Direction, ...]]) -> BumperPool:
    """Balls on these ten cells, coloured so that each colour adds to 25."""
    splits = list(colour_sets("red", True).values())
    red = list(rng.choice(splits))
    balls = []
    for cell in shuffled(rng, arrows):
        if grid[cell] in red:
            red.remove(grid[cell])  # the other 5 may be white
            balls.append(Ball(cell, "red", arrows[cell]))
        else:
            balls.append(Ball(cell, "white", arrows[cell]))
    return BumperPool(table, tuple(sorted(balls)))


def cue(rng: Random, game: BumperPool, grid: Grid) -> Renban | None:
    return next(cues(game, grid, shuffled(rng, straight_lines())), None)


def cues(game: BumperPool, grid: Grid, lines: Iterable[tuple[Cell, ...]] = ()) -> Iterator[Renban]:
    """Four consecutive digits in a line, clear of everything on the table."""
    taken = {*game.cells(), *game.table.bumpers, *game.table.holes}
    for line in lines or straight_lines():
        held = sorted(grid[cell] for cell in line)
        if held == list(range(held[0], held[0] + 4)) and taken.isdisjoint(line):
            yield Renban(line)


@cache
def usual_shots() -> tuple[Table, dict[Cell, list[Shot]]]:
    """The shots from each cell where a ball shows well, less those that say nothing by stopping where they start."""
    table = Table()
    shots = {}
    for cell in sorted(ON_TABLE - table.holes - table.bumpers):
        shots[cell] = [shot for way in Direction for shot in table.shots(cell, way) if shot.end != cell]
    return table, shots


def _varied(shots: list[Shot]) -> bool:
    """Whether some arrow depends on each of left English, right English, a slanted wall and a hole."""
    arrows = Counter((shot.start, shot.arrow) for shot in shots)
    needed = [shot for shot in shots if arrows[shot.start, shot.arrow] == 1]
    every_aim = {shot.aim for shot in needed} == set(Aim)
    slant = any(hit.obstacle == "slanted wall" for shot in needed for hit in shot.hits)
    hole = any(shot.end in shot.table.holes for shot in needed)
    return every_aim and slant and hole


def straight_lines() -> Iterator[tuple[Cell, ...]]:
    """Where a cue of four cells can lie."""
    for way in (Direction.E, Direction.SE, Direction.S, Direction.SW):
        down, right = way.vector
        for first in CELLS:
            line = tuple(Cell(first.row + n * down, first.column + n * right) for n in range(4))
            if line[-1] in CELLS:
                yield line
