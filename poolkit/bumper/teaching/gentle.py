"""A layout for a beginner: one arrow to a ball, and shots that are easy to follow."""

from collections.abc import Iterable
from random import Random

from poolkit.bumper.balls import BALL_SET
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Shot
from poolkit.bumper.teaching.generator import cue, racked, usual_shots
from poolkit.grid import Cell, Grid, grid_text
from poolkit.puzzle import Puzzle
from poolkit.sudoku.random_grids import random_grid, shuffled

CLAUSES = ("2.1", "2.3", "3.4", "3.4.4", "4.2", "4.4", "5")
LATER = ("2.1", "5")  # than the shots, in the course
LONGEST_ENGLISH = 6  # cells


def lay(rng: Random, needs: str | None) -> tuple[Puzzle, Grid] | None:
    if not (grid := random_grid(rng)):
        return None
    table, shots = usual_shots()
    working = [shot for cell in shots for shot in shots[cell] if shot.length == grid[cell] == grid[shot.end]]
    centre = [shot for shot in working if shot.aim is Aim.CENTRE]
    english = [shot for shot in _only_english(working) if shot.length <= LONGEST_ENGLISH] if needs == "3.4" else []
    chosen: list[Shot] = []
    for digit in BALL_SET:
        taken = {cell for shot in chosen for cell in (shot.start, shot.end)}
        fit = [shot for shot in english + centre if shot.length == digit and taken.isdisjoint((shot.start, shot.end))]
        if not fit:
            return None
        chosen.append(min(shuffled(rng, fit), key=lambda shot: (shot not in english, abs(len(shot.hits) - 1))))
    game = racked(rng, table, grid, {shot.start: (shot.arrow,) for shot in chosen})
    if needs != "5":
        return Puzzle(grid_text(grid), (game,)), grid
    line = cue(rng, game, grid)
    return (Puzzle(grid_text(grid), (game, line)), grid) if line else None


def to_find(puzzle: Puzzle, grid: Grid) -> set[Cell]:
    """The cells to leave empty if we can: where the balls stop."""
    return {shot.end for shot in puzzle.rule(BumperPool).plays(puzzle, grid)}


def lacking(puzzle: Puzzle, grid: Grid, clause: str) -> Puzzle:
    """The puzzle of a solver who doesn't know the clause. English only allows shots, so its arrows go instead."""
    if clause != "3.4":
        return puzzle.without(clause)
    shots = _only_english(puzzle.rule(BumperPool).plays(puzzle, grid))
    return puzzle.without(*(f"arrow {shot.start} {shot.arrow}" for shot in shots))


def _only_english(shots: Iterable[Shot]) -> list[Shot]:
    """Those whose arrows have no centre shot among these."""
    shots = list(shots)
    centred = {(shot.start, shot.arrow) for shot in shots if shot.aim is Aim.CENTRE}
    return [shot for shot in shots if (shot.start, shot.arrow) not in centred]
