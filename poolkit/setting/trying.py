"""Count the solutions of many puzzles that are nearly the same, asking Z3 as seldom as may be."""

from functools import cache
from itertools import islice

from poolkit.grid import Grid
from poolkit.puzzle import Draft, Puzzle
from poolkit.smt.prover import Prover, glanced
from poolkit.support.deadline import Deadline
from poolkit.support.groups import Group, entered, has_gap, within

MOST_RECALLED = 6  # known grids to try on one puzzle, before Z3 is quicker


class Solver:
    """It keeps the grids that it has met, since a solution of one puzzle often solves the next."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._known: dict[Group, Grid] = {}
        self.solvable = cache(self._solvable)

    def solutions(self, puzzle: Puzzle, most: int = 2) -> list[Grid]:
        """One or two, or none."""
        self.deadline.left()
        alive = glanced(puzzle, puzzle.fixed)
        if has_gap(alive):
            return []
        found = self._recalled(puzzle, alive, most)
        prover = Prover(puzzle, self.deadline) if len(found) < most else None
        while prover and len(found) < most:
            grid = prover.another(found[0]) if found else prover.find()
            if not grid:
                break
            found.append(grid)
            self._known[entered(grid)] = grid
        return found

    def _solvable(self, draft: Draft) -> bool:
        return bool(self.solutions(draft.puzzle(), most=1))

    def _recalled(self, puzzle: Puzzle, alive: Group, most: int) -> list[Grid]:
        fitting = [grid for digits, grid in self._known.items() if within(digits, alive)]
        found: list[Grid] = []
        for grid in fitting[:MOST_RECALLED]:
            if len(found) < most and obeys(puzzle, grid):
                found.append(grid)
        return found


def obeys(puzzle: Puzzle, grid: Grid) -> bool:
    """For a grid that has the givens. To find a frame is far quicker than to say why there is none."""
    framed = (any(rule.plays(puzzle, grid)) for rule in puzzle.rules if rule.one_play)
    broken = (any(rule.breaches(puzzle, grid)) for rule in puzzle.rules if not rule.one_play)
    return all(framed) and not any(broken)


def sound(puzzle: Puzzle, grid: Grid) -> bool:
    """One grid, and one frame on it. No time limit, which would make the result depend on the machine."""
    for rule in puzzle.rules:
        if rule.one_play:
            frames = list(islice(rule.plays(puzzle, grid), 2))
            if len(frames) != 1:
                return False
    return not Prover(puzzle, Deadline(None)).another(grid)
