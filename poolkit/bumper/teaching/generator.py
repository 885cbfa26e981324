"""Random balls, arrows and a cue that fit a random grid. Every cell is a given."""

from collections import Counter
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
    table, shots = _usual_shots()
    working = {cell: [shot for shot in shots[cell] if shot.length == grid[cell] == grid[shot.end]] for cell in shots}
    cells: list[Cell] = []
    for digit in BALL_SET:
        fit = shuffled(rng, (cell for cell in shots if grid[cell] == digit and working[cell] and cell not in cells))
        if not fit:
            return None
        # More arrows leave room for fewer givens.
        cells.append(max(fit, key=lambda cell: min(len({shot.arrow for shot in working[cell]}), 3)))
    if not _varied([shot for cell in cells for shot in working[cell]]):
        return None
    red, balls = list(rng.choice(list(colour_sets("red", True).values()))), []
    for cell in shuffled(rng, cells):
        arrows = tuple(dict.fromkeys(shot.arrow for shot in working[cell]))
        balls.append(Ball(cell, "red" if grid[cell] in red else "white", arrows))
        if grid[cell] in red:
            red.remove(grid[cell])
    for line in shuffled(rng, _straight_lines()):
        held = sorted(grid[cell] for cell in line)
        if held == list(range(held[0], held[0] + 4)) and set(line).isdisjoint((*cells, *table.bumpers, *table.holes)):
            return Puzzle(grid_text(grid), (BumperPool(table, tuple(sorted(balls))), Renban(line))), grid
    return None


@cache
def _usual_shots() -> tuple[Table, dict[Cell, list[Shot]]]:
    """The shots from each cell where a ball shows well, less those that say nothing by stopping where they start."""
    table = Table()
    spots = sorted(ON_TABLE - table.holes - table.bumpers)
    return table, {c: [shot for way in Direction for shot in table.shots(c, way) if shot.end != c] for c in spots}


def _varied(shots: list[Shot]) -> bool:
    """Whether some arrow depends on each of left English, right English, a slanted wall and a hole."""
    arrows = Counter((shot.start, shot.arrow) for shot in shots)
    needed = [shot for shot in shots if arrows[shot.start, shot.arrow] == 1]
    return (
        {shot.aim for shot in needed} == set(Aim)
        and any(hit.obstacle == "slanted wall" for shot in needed for hit in shot.hits)
        and any(shot.end in shot.table.holes for shot in needed)
    )


def _straight_lines() -> list[tuple[Cell, ...]]:
    """Where a cue of four cells can lie."""
    steps = (way.vector for way in (Direction.E, Direction.SE, Direction.S, Direction.SW))
    lines = (tuple(Cell(c.row + n * d, c.column + n * r) for n in range(4)) for d, r in steps for c in CELLS)
    return [line for line in lines if line[-1] in CELLS]
