"""Bumper Pool's rules as Z3 terms, for `poolkit.smt`. The encodings are in constraints.py."""

from poolkit.puzzle import Puzzle
from poolkit.smt.builders import Built, of_kind


def ball_set(puzzle: Puzzle) -> Built:
    """2.1: the balls hold 1 to 9 and a second 5."""
    return of_kind(puzzle, "bumper.set")


def colour_sums(puzzle: Puzzle) -> Built:
    """2.1: each colour adds to 25."""
    return of_kind(puzzle, "bumper.sums")


def shots(puzzle: Puzzle) -> Built:
    """2.2 and 2.3: every arrow has a shot."""
    return of_kind(puzzle, "bumper.shot")
