"""A Bumper Pool with no givens: a grid that is bred for telling arrows, and the changes that keep it a solution."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

from poolkit.bumper.balls import BALL_SET, Ball
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.teaching.generator import cues, racked, usual_shots
from poolkit.clues import Clue
from poolkit.grid import CELLS, DIGITS, PEERS, Cell, Direction, Grid
from poolkit.puzzle import Puzzle
from poolkit.sudoku import Renban
from poolkit.sudoku.random_grids import random_grid
from poolkit.support.groups import ALL_DIGITS, cleared_by, entered, singles, size

SWAPS = 400  # of two digits, in breeding one grid
MOST_ARROWS = 4  # on a ball, that count in its favour
MOST_OPEN = 30  # candidates that sudoku may leave, once the balls and their landings are known


def lay(rng: Random) -> tuple[Puzzle, Grid] | None:
    if not (grid := random_grid(rng)):
        return None
    grid = _bred(rng, grid)
    cells: list[Cell] = []
    for digit in BALL_SET:
        if not (fit := [cell for cell in _spots(grid, digit) if cell not in cells]):
            return None
        cells.append(max(fit, key=lambda cell: _worth(grid, cell)))
    table, _ = usual_shots()
    game = racked(rng, table, grid, {cell: _arrows(grid, cell) for cell in cells})
    known = [cell for ball in cells for cell in (ball, *_landings(grid, ball))]
    lines = list(cues(game, grid))
    line = min(lines, key=lambda line: _open(grid, [*known, *line.cells]), default=None)
    if not line or _open(grid, [*known, *line.cells]) > MOST_OPEN:
        return None
    return Puzzle(rules=(game, line)), grid


def variations(puzzle: Puzzle, grid: Grid) -> Iterator[Puzzle]:
    """A ball moved to another cell of its digit, the colours dealt afresh, or the cue moved."""
    game = puzzle.rule(BumperPool)
    line = puzzle.rule(Renban)
    taken = {*game.cells(), *line.cells}
    for ball in game.balls:
        for cell in _spots(grid, grid[ball.cell]):
            if cell not in taken:
                moved = Ball(cell, ball.colour, _arrows(grid, cell))
                yield _racked(puzzle, (moved if other is ball else other for other in game.balls))
    for red in combinations(game.cells(), 5):
        if sum(grid[cell] for cell in red) == 25 and red[0] == game.balls[0].cell:
            yield _racked(puzzle, (Ball(b.cell, "red" if b.cell in red else "white", b.arrows) for b in game.balls))
    for other in cues(game, grid):
        yield replace(puzzle, rules=(game, other))


def without(puzzle: Puzzle, clue: Clue) -> Puzzle | None:
    """With this clue rubbed out, if it is an arrow, and not its ball's last."""
    game = puzzle.rule(BumperPool)
    for arrow in game.arrows:
        ball = arrow.ball
        if arrow.name == clue.name and ball.arrows[1:]:
            thinner = Ball(ball.cell, ball.colour, (way for way in ball.arrows if way is not arrow.direction))
            return _racked(puzzle, (thinner if other is ball else other for other in game.balls))
    return None


def _racked(puzzle: Puzzle, balls: Iterable[Ball]) -> Puzzle:
    game = replace(puzzle.rule(BumperPool), balls=tuple(sorted(balls)))
    return replace(puzzle, rules=(game, puzzle.rule(Renban)))


def _bred(rng: Random, grid: dict[Cell, int]) -> dict[Cell, int]:
    """Swap two digits along a chain of cells that see each other, whenever that leaves their balls no worse."""
    for _ in range(SWAPS):
        one, other = rng.sample(DIGITS, 2)
        pair = [cell for cell in CELLS if grid[cell] in (one, other)]
        chain = [rng.choice(pair)]
        for cell in chain:
            chain += [peer for peer in pair if peer in PEERS[cell] and peer not in chain]
        swapped = grid | {cell: one + other - grid[cell] for cell in chain}
        if _best(swapped, one) + _best(swapped, other) >= _best(grid, one) + _best(grid, other):
            grid = swapped
    return grid


def _best(grid: Grid, digit: int) -> int:
    worths = sorted((_worth(grid, cell) for cell in _spots(grid, digit)), reverse=True)
    return sum(worths[: BALL_SET.count(digit)])


def _worth(grid: Grid, cell: Cell) -> int:
    """A good ball has several arrows, which between them allow few digits."""
    arrows = _arrows(grid, cell)
    allowed = set(DIGITS).intersection(*(_stops(cell)[arrow] for arrow in arrows))
    return 2 * min(len(arrows), MOST_ARROWS) + len(DIGITS) - len(allowed)


def _spots(grid: Grid, digit: int) -> list[Cell]:
    _, shots = usual_shots()
    return [cell for cell in shots if grid[cell] == digit and _arrows(grid, cell)]


def _arrows(grid: Grid, cell: Cell) -> tuple[Direction, ...]:
    """Those that would work in this grid, were the cell a ball."""
    digit = grid[cell]
    return tuple(way for way, stops in _stops(cell).items() if digit in map(grid.get, stops.get(digit, ())))


def _landings(grid: Grid, cell: Cell) -> list[Cell]:
    digit = grid[cell]
    return [stop for stops in _stops(cell).values() for stop in stops.get(digit, ()) if grid[stop] == digit]


@cache
def _stops(cell: Cell) -> dict[Direction, dict[int, list[Cell]]]:
    """For each arrow and length, where a ball can stop without repeating its digit in a house."""
    table, _ = usual_shots()
    stops: dict[Direction, dict[int, list[Cell]]] = {}
    for way in Direction:
        for shot in table.shots(cell, way):
            if not shot.own_house:
                stops.setdefault(way, {}).setdefault(shot.length, []).append(shot.end)
    return stops


def _open(grid: Grid, known: Iterable[Cell]) -> int:
    """The candidates that singles leave, beyond one a cell."""
    placed = 0
    alive = ALL_DIGITS
    new = entered({cell: grid[cell] for cell in known})
    while new:
        alive &= ~cleared_by(new)
        placed |= new
        new = singles(alive) & ~placed
    return size(alive) - len(CELLS)
