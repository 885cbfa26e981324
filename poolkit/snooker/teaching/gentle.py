"""A layout for a beginner: a white line on every leg."""

from random import Random

from poolkit.grid import Cell, Grid
from poolkit.puzzle import Puzzle
from poolkit.snooker.rule import Snooker
from poolkit.snooker.teaching import generator

CLAUSES = ("S3", "S4", "S5", "S6", "S7")
LATER = ("S4", "S6", "S7")  # than the pots, in the course


def lay(rng: Random, needs: str | None) -> tuple[Puzzle, Grid] | None:
    return generator.lay(rng, shown_legs=6)


def to_find(puzzle: Puzzle, grid: Grid) -> set[Cell]:
    """The cells to leave empty if we can: the 8s and the cages."""
    eights = {cell for cell, digit in grid.items() if digit == 8}
    return eights.union(*puzzle.rule(Snooker).cages)


def lacking(puzzle: Puzzle, grid: Grid, clause: str) -> Puzzle:
    """The puzzle of a solver who doesn't know the clause."""
    return puzzle.without(clause)
