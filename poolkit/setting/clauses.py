"""What each clause prunes. The counts are of true candidates: digits that some solution puts in a cell."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from poolkit.grid import CELLS, Cell
from poolkit.puzzle import Puzzle, checked
from poolkit.smt.solve import TrueCandidates, candidates_by
from poolkit.solves.guide.guide import guide
from poolkit.support.deadline import Deadline

if TYPE_CHECKING:
    from pandas import DataFrame


class Trials:
    """One puzzle, with its clauses switched on and off."""

    def __init__(self, puzzle: Puzzle, timeout: float | None) -> None:
        self.puzzle = checked(puzzle)
        self.deadline = Deadline(timeout)
        self.candidates: Callable[[Puzzle], TrueCandidates] = cache(lambda trial: candidates_by(trial, self.deadline))

    def alone(self, number: str) -> dict[Cell, int]:
        """How many candidates it removes from each cell, given only the clauses that it builds on."""
        clauses = self.puzzle.clauses
        trial = self.puzzle.without(*clauses.keys() - {number, *clauses[number].builds_on})
        return self._removed(trial, number)

    def without(self, number: str) -> dict[Cell, int]:
        """How many come back to each cell when it alone is off."""
        return self._removed(self.puzzle, number)

    def allows(self, number: str) -> dict[Cell, int]:
        """How many each cell has only because of it."""
        on = self.candidates(self.puzzle)
        off = self.candidates(self.puzzle.without(number))
        return {cell: len(on[cell] - off[cell]) for cell in CELLS}

    def _removed(self, trial: Puzzle, number: str) -> dict[Cell, int]:
        before = self.candidates(trial.without(number))
        after = self.candidates(trial)
        return {cell: len(before[cell] - after[cell]) for cell in CELLS}


def pruning(puzzle: Puzzle, *, timeout: float | None = 120) -> DataFrame:
    """A row for each clause: what it removes, and what happens without it. Raises TimeoutError at the time limit.

    `first_needed` is a beat's number as the guide prints it, from 1.
    """
    import pandas as pd

    trials = Trials(puzzle, timeout)
    beats = guide(puzzle, timeout=timeout)
    if beats.timed_out:
        raise trials.deadline.error()
    rows = {}
    for number, clause in puzzle.clauses.items():
        first = next((at for at, beat in enumerate(beats, 1) if number in beat.clauses), None)
        alone = sum(trials.alone(number).values())
        without = sum(trials.without(number).values())
        allows = sum(trials.allows(number).values())
        verdict = trials.candidates(puzzle.without(number)).status
        rows[number] = (clause.says, alone, without, allows, verdict, first)
    columns = ["says", "alone", "without", "allows", "verdict", "first_needed"]
    table = pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("clause")
    return table.astype({"first_needed": "Int64"})
