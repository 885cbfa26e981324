"""Random clues that fit a random grid, for each game. Every cell that may be a given is one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import TypeVar

from poolkit.bumper import Ball, BumperPool, Table
from poolkit.bumper.balls import BALL_SET
from poolkit.bumper.colours import colour_sets
from poolkit.bumper.walls import ON_TABLE
from poolkit.grid import CELLS, DIGITS, Cell, Direction, Grid, cells_of, grid_text
from poolkit.puzzle import Puzzle
from poolkit.setting.grids import random_grid
from poolkit.snooker import Pot, Route, Snooker
from poolkit.snooker.play import BANDS, ORDERS, VALUES
from poolkit.snooker.table import Table as Cloth
from poolkit.sudoku import Renban

T = TypeVar("T")
Laid = tuple[Puzzle, Grid]

# Upright and on its side: the table's corners, then each cage with its pocket first.
TABLES = (
    ("R1C2 R9C8", ("R1C2 R1C1", "R1C8 R1C9", "R5C2 R5C1", "R5C8 R5C9", "R9C2 R9C1", "R9C8 R9C9")),
    ("R2C1 R8C9", ("R2C1 R1C1", "R8C1 R9C1", "R2C5 R1C5", "R8C5 R9C5", "R2C9 R1C9", "R8C9 R9C9")),
)


def shuffled(rng: Random, things: Iterable[T]) -> list[T]:
    things = list(things)
    return rng.sample(things, len(things))


def bumper_pool(rng: Random) -> Laid | None:
    grid, table = random_grid(rng), Table()
    if not grid:
        return None
    arrows = {
        cell: tuple(
            way
            for way in Direction
            if any(s.length == grid[cell] == grid[s.end] and s.end != cell for s in table.shots(cell, way))
        )
        for cell in shuffled(rng, sorted(ON_TABLE - table.holes - table.bumpers))
    }
    cells: list[Cell] = []
    for digit in BALL_SET:
        # More arrows leave room for fewer givens.
        fit = (cell for cell in arrows if grid[cell] == digit and arrows[cell] and cell not in cells)
        if not (best := max(fit, key=lambda cell: min(len(arrows[cell]), 3), default=None)):
            return None
        cells.append(best)
    red, balls = list(rng.choice(list(colour_sets("red", True).values()))), []
    for cell in shuffled(rng, cells):
        balls.append(Ball(cell, "red" if grid[cell] in red else "white", arrows[cell]))
        if grid[cell] in red:
            red.remove(grid[cell])
    for line in shuffled(rng, _straight_lines()):
        held = sorted(grid[cell] for cell in line)
        if held == list(range(held[0], held[0] + len(line))) and not set(line) & {*cells, *table.bumpers, *table.holes}:
            return Puzzle(grid_text(grid), (BumperPool(table, tuple(sorted(balls))), Renban(line))), grid
    return None


def _straight_lines() -> list[tuple[Cell, ...]]:
    """Where a cue of four cells can lie."""
    steps = (way.vector for way in (Direction.E, Direction.SE, Direction.S, Direction.SW))
    lines = (tuple(Cell(c.row + n * d, c.column + n * r) for n in range(4)) for d, r in steps for c in CELLS)
    return [line for line in lines if line[-1] in CELLS]


def snooker(rng: Random) -> Laid | None:
    corners, cage_names = rng.choice(TABLES)
    cages, (first, last) = tuple(map(cells_of, cage_names)), cells_of(corners)
    game = Snooker((first, last), tuple(cage[0] for cage in cages), (), cages=cages)
    spots = rng.sample(sorted(Cloth(game, ()).free), 6)
    game = replace(game, balls=tuple(zip(VALUES, spots, strict=True)))
    if not (frame := _play(rng, Cloth(game, spots), (), ())):
        return None
    pots, legs = frame
    order = rng.choice(ORDERS)
    allowed: dict[Cell, Iterable[int]] = {cell: [digit] for cell, digit in game.fixed().items()}
    allowed |= {pot.cue: [8] for pot in pots}
    allowed |= {cell: BANDS[order[n % 3]] for leg in legs for n, cell in enumerate(leg.inside)}
    potted = {cage: sum(pot.value for pot in pots if pot.pocket in cage) for cage in cages}
    if len(collecting := [cage for cage in cages if 3 <= potted[cage] <= 16]) < 3:
        return None
    for pocket, beside in rng.sample(collecting, 3):
        total = potted[pocket, beside]
        digit = rng.choice([d for d in DIGITS if total - d in DIGITS and total != 2 * d])
        allowed |= {pocket: [digit], beside: [total - digit]}
    if not (grid := random_grid(rng, allowed)):
        return None
    white_lines = tuple(rng.choice(list(pairwise(leg.cells))) for leg in rng.sample(legs, 3))
    path = {cell for leg in legs for cell in leg.cells}
    givens = grid_text({cell: digit for cell, digit in grid.items() if cell not in path})
    return Puzzle(givens, (replace(game, white_lines=white_lines),)), grid


def _play(
    rng: Random, cloth: Cloth, pots: tuple[Pot, ...], legs: tuple[Route, ...]
) -> tuple[tuple[Pot, ...], tuple[Route, ...]] | None:
    """A random frame whose seven 8s can stand together."""
    if len(pots) == 7:
        return pots, legs
    used = {cell for leg in legs for cell in leg.cells} | {pot.cue for pot in pots}
    for pot in shuffled(rng, cloth.pots[len(pots)]):
        if pot.cue in used or any(pot.cue.sees(other.cue) for other in pots):
            continue
        ways = [w for w in cloth.ways(pots[-1].cue, pot.cue) if used.isdisjoint(w[1:])] if pots else [()]
        for way in shuffled(rng, ways)[:2]:
            if frame := _play(rng, cloth, (*pots, pot), (*legs, Route(len(legs), way)) if way else ()):
                return frame
    return None
