"""A Snooker with hardly a given: balls near their real spots, and the white lines that its frame allows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from poolkit.clues import Clue
from poolkit.grid import Cell, Grid, cells_of, grid_text, neighbours
from poolkit.puzzle import Puzzle
from poolkit.smt.prover import Prover
from poolkit.snooker.pieces import VALUES, WhiteStep
from poolkit.snooker.rule import Snooker
from poolkit.snooker.teaching.generator import TABLES
from poolkit.support.deadline import Deadline
from poolkit.terms import Term

REAL_SPOTS = dict(zip(VALUES, cells_of("R7C6 R7C4 R7C5 R5C5 R3C5 R2C5"), strict=True))  # on the upright table
MOST_SOLUTIONS = 12  # for a given and white lines to choose among
MOST_WHITE = 12  # steps of white line


def lay(rng: Random) -> tuple[Puzzle, Grid] | None:
    """Few sets of spots allow only a handful of grids, and with more than two balls astray hardly any do."""
    spots = REAL_SPOTS.copy()
    for colour in rng.sample(list(spots), 2):
        steps = sorted(neighbours(spots[colour]))
        spots[colour] = rng.choice([spots[colour], *steps, *steps])  # or the real spots would win nearly every time
    if len({*spots.values()}) < len(spots):
        return None
    corners, cages = TABLES[0]
    first, last = cells_of(corners)
    pockets = tuple(cells_of(cage)[0] for cage in cages)
    puzzle = Puzzle(rules=(Snooker((first, last), pockets, tuple(spots.items()), cages=tuple(map(cells_of, cages))),))
    grids = _solutions(puzzle)
    return (puzzle, rng.choice(grids)) if 0 < len(grids) <= MOST_SOLUTIONS else None


def _solutions(puzzle: Puzzle) -> list[dict[Cell, int]]:
    """All of them, in an order that owes nothing to Z3; or else one too many."""
    prover = Prover(puzzle, Deadline(None))
    z = prover.z
    grids: list[dict[Cell, int]] = []
    seen: list[Term] = []
    while len(grids) <= MOST_SOLUTIONS and (grid := prover.find(z.no(z.any(seen)))):
        grids.append(grid)
        seen.append(z.all(z.digit(cell, digit) for cell, digit in grid.items()))
    return sorted(grids, key=grid_text)


def variations(puzzle: Puzzle, grid: Grid) -> Iterator[Puzzle]:
    """One more step of the path, shown as a white line."""
    game = puzzle.rule(Snooker)
    if len(game.white_steps) < MOST_WHITE:
        for a, b in pairwise(next(game.plays(puzzle, grid)).path):
            if WhiteStep((min(a, b), max(a, b))) not in game.white_steps:
                yield _lined(puzzle, [*game.white_lines, (a, b)])


def without(puzzle: Puzzle, clue: Clue) -> Puzzle | None:
    """With this clue rubbed out, if it is a white line."""
    steps = puzzle.rule(Snooker).white_steps
    others = [step.cells for step in steps if step.name != clue.name]
    return _lined(puzzle, others) if len(others) < len(steps) else None


def _lined(puzzle: Puzzle, lines: Iterable[tuple[Cell, ...]]) -> Puzzle:
    return replace(puzzle, rules=(replace(puzzle.rule(Snooker), white_lines=tuple(lines)),))
