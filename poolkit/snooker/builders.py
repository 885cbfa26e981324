"""Snooker's rules as Z3 terms, for `poolkit.smt`. The encodings are in constraints.py."""

from poolkit.puzzle import Puzzle
from poolkit.smt.builders import Built, of_kind


def pots(puzzle: Puzzle) -> Built:
    """S2 and S3: seven pots from seven different 8s."""
    return of_kind(puzzle, "snooker.pots")


def path(puzzle: Puzzle) -> Built:
    """S4: a route for each leg, and no cell twice. Add `pots` too."""
    return of_kind(puzzle, "snooker.path")


def white_lines(puzzle: Puzzle) -> Built:
    """S5: the path takes every white line. Add `path` too."""
    return of_kind(puzzle, "snooker.white-lines")


def entropy(puzzle: Puzzle) -> Built:
    """S6: one band order along every leg. Add `path` too."""
    return of_kind(puzzle, "snooker.entropy")


def cages(puzzle: Puzzle) -> Built:
    """S7: three cages add up to their potted balls. Add `pots` too."""
    return of_kind(puzzle, "snooker.cages")
