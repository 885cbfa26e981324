"""A random frame, and a grid that fits it. Every cell that may be a given is one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from random import Random

from poolkit.grid import DIGITS, Cell, Grid, cells_of, grid_text
from poolkit.puzzle import Puzzle
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BANDS, ORDERS, VALUES, Pot, Route
from poolkit.snooker.rule import Snooker
from poolkit.sudoku.random_grids import random_grid, shuffled

Line = tuple[Cell, Cell, Cell]  # cue cell, ball, pocket

# Upright and on its side: the table's corners, then each cage with its pocket first.
TABLES = (
    ("R1C2 R9C8", ("R1C2 R1C1", "R1C8 R1C9", "R5C2 R5C1", "R5C8 R5C9", "R9C2 R9C1", "R9C8 R9C9")),
    ("R2C1 R8C9", ("R2C1 R1C1", "R8C1 R9C1", "R2C5 R1C5", "R8C5 R9C5", "R2C9 R1C9", "R8C9 R9C9")),
)


def lay(rng: Random, shown_legs: int = 3) -> tuple[Puzzle, Grid] | None:
    game, cloth, lines = _empty_table(*rng.choice(TABLES))
    # Few random spots allow any frame, so the path comes first and the balls are put where it can pot them.
    pots: list[Pot] = []
    while not pots:
        if legs := _path(rng, cloth):
            pots = _pots(rng, legs, lines)
    game = replace(game, balls=tuple((pot.colour, pot.ball) for pot in pots[1:]))
    if not (grid := _fill(rng, game, pots, legs)):
        return None
    white_lines = tuple(rng.choice(list(pairwise(leg.cells))) for leg in rng.sample(legs, shown_legs))
    path = {cell for leg in legs for cell in leg.cells}
    givens = grid_text({cell: digit for cell, digit in grid.items() if cell not in path})
    return Puzzle(givens, (replace(game, white_lines=white_lines),)), grid


@cache
def _empty_table(corners: str, cage_names: tuple[str, ...]) -> tuple[Snooker, Cloth, list[Line]]:
    cages = tuple(map(cells_of, cage_names))
    first, last = cells_of(corners)
    game = Snooker((first, last), tuple(cage[0] for cage in cages), (), cages=cages)
    cloth = Cloth(game, ())
    return game, cloth, [(cue, ball, pocket) for ball in sorted(cloth.free) for cue, pocket in cloth.lines(ball)]


def _fill(rng: Random, game: Snooker, pots: list[Pot], legs: list[Route]) -> Grid | None:
    """A grid on which the frame can be played: some band order, and three cages that collect."""
    potted = {cage: sum(pot.value for pot in pots if pot.pocket in cage) for cage in game.cages}
    collecting = [cage for cage in game.cages if 3 <= potted[cage] <= 16]
    if len(collecting) < 3:
        return None
    for order in shuffled(rng, ORDERS):
        allowed: dict[Cell, Iterable[int]] = {cell: [digit] for cell, digit in game.fixed().items()}
        allowed |= {pot.cue: [8] for pot in pots}
        allowed |= {cell: BANDS[order[n % 3]] for leg in legs for n, cell in enumerate(leg.inside)}
        if not random_grid(rng, allowed):
            continue
        # The bands leave few grids, so the cages are filled one at a time.
        filled = 0
        for pocket, beside in shuffled(rng, collecting):
            total = potted[pocket, beside]
            for digit in shuffled(rng, (digit for digit in DIGITS if total - digit in DIGITS)):
                cage = {pocket: [digit], beside: [total - digit]}
                if grid := random_grid(rng, allowed | cage):
                    allowed |= cage
                    filled += 1
                    break
            if filled == 3:
                return grid
    return None


def _path(rng: Random, cloth: Cloth) -> list[Route]:
    """Six legs between 8s that can stand together; none if the path runs into a dead end."""
    cells = shuffled(rng, sorted(cloth.free))
    cues = cells[:1]
    used = set(cues)
    legs = []
    for leg in range(6):
        ends = (cell for cell in cells if cell not in used and not any(map(cell.sees, cues)))
        ways = (way for end in ends for way in cloth.ways(cues[-1], end) if len(way) <= 6 and used.isdisjoint(way[1:]))
        if not (few := list(islice(ways, 6))):
            return []
        way = rng.choice(few)
        legs.append(Route(leg, way))
        cues.append(way[-1])
        used.update(way)
    return legs


def _pots(rng: Random, legs: list[Route], lines: list[Line]) -> list[Pot]:
    """A ball off the path for each cue cell, one of which also serves the opening pot; none if there is no room."""
    path = {cell for leg in legs for cell in leg.cells}
    cues = [legs[0].cells[0], *(leg.cells[-1] for leg in legs)]
    spots = [[line for line in lines if line[0] == cue and line[1] not in path] for cue in cues]
    if not all(spots):
        return []
    for _ in range(20):
        opening, *rest = (rng.choice(some) for some in spots)
        colours = {ball: colour for (_, ball, _), colour in zip(rest, VALUES, strict=True)}
        if len(colours) == 6 and opening[1] in colours:
            return [Pot(turn, colours[line[1]], *line) for turn, line in enumerate((opening, *rest))]
    return []
