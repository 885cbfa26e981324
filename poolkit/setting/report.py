"""The setter's report: what is wrong with a puzzle, or what is spare in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from poolkit.clues import Clue
from poolkit.grid import CELLS, ROWS, Candidate, Cell, grid_of, grid_text
from poolkit.pictures.scene import Scene
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle, checked
from poolkit.smt.prover import Prover
from poolkit.smt.solve import Result, TrueCandidates, candidates_by, cannot_hold, solve
from poolkit.solves.explain import explain
from poolkit.solves.guide.guide import Guide, guide
from poolkit.solves.highlights import Grade
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import capital, counted, listed

if TYPE_CHECKING:
    from pandas import DataFrame

TELLING = 10  # seconds, to find a reason why there is no solution
MOST_TRIES = 150  # givens to try, looking for one that makes the puzzle unique


@dataclass(repr=False)
class Report(Shown):
    """Only the fields that suit the verdict are filled; print it to read them."""

    result: Result
    candidates: TrueCandidates | None = None
    helpful: Candidate | None = None  # a given to add
    settles: bool = False  # whether that given makes the puzzle unique
    redundant: tuple[Clue, ...] | None = None  # each can go by itself, though perhaps not with the others
    grade: Grade | None = None
    timed_out: bool = False
    why: Guide | None = None  # with no solution, the guide that ends on the contradiction

    def __str__(self) -> str:
        return "\n".join(self._lines(grids=True))

    __repr__ = __str__

    def scene(self) -> Scene:
        if self.why:
            return replace(self.why[-1].scene(), title="", caption=" ".join([self.result.text, *self._reason()]))
        return replace((self.candidates or self.result).scene(), caption=" ".join(self._lines(grids=False)))

    def _lines(self, grids: bool) -> Iterator[str]:
        result = self.result
        if result.status == "none" and grids:
            yield f"No solution. {cannot_hold(result.clash)}:"
            yield from (f"  {capital(clue.text)}." for clue in result.clash)
            yield from self._reason()
            return
        yield result.text
        if grids:
            yield from result.rows
        if grids and (found := self.candidates):
            yield "True candidates:"
            written = {cell: "".join(map(str, sorted(digits))) for cell, digits in found.items()}
            width = max(map(len, written.values()))
            for row in ROWS:
                padded = " ".join(written[cell].ljust(width) for cell in row.cells)
                yield f"  {padded.rstrip()}"
        if self.helpful:
            effect = "makes it unique" if self.settles else "would help"
            yield f"A given {self.helpful.digit} in {self.helpful.cell} {effect}."
        if self.redundant is not None:
            names = listed((clue.name for clue in self.redundant), most=200 if grids else 8)
            yield f"Redundant, each taken by itself: {names}." if names else "No clue is redundant."
        if result.status == "unique":
            grid = grid_of(result.solutions[0])
            yield from filter(None, (rule.on_plays(result.puzzle, grid) for rule in result.puzzle.rules))
        if self.grade:
            yield f"Grade: {self.grade}."
        if self.timed_out:
            yield "The time limit cut this report short."

    def _reason(self) -> Iterator[str]:
        if self.why:
            lead_up = f", after {counted(len(self.why) - 1, 'beat')} of its guide" if len(self.why) > 1 else ""
            yield f"Why{lead_up}: {self.why[-1].text}"


def check(puzzle: Puzzle, *, timeout: float | None = 120) -> Report:
    """Solve the puzzle, and say what a setter would want to know next."""
    deadline = Deadline(timeout)
    result = solve(puzzle, timeout=timeout)
    report = Report(result, timed_out=result.status == "unknown")
    try:
        if result.status == "multiple":
            report.candidates = candidates_by(puzzle, deadline)
            _suggest(report, report.candidates, deadline)
        elif result.status == "none":
            told = guide(puzzle, timeout=min(deadline.left(), TELLING), progress=False)
            report.why = told if told.outcome == "contradiction" and told[-1].kind != "search" else None
        elif result.status == "unique":
            grid = grid_of(result.solutions[0])
            spare = (clue for clue in _optional(puzzle) if _only(puzzle.without(clue.name), grid, deadline))
            report.redundant = tuple(spare)
            walk = explain(puzzle, timeout=deadline.left())
            report.grade, report.timed_out = walk.grade, walk.timed_out
    except TimeoutError:
        report.timed_out = True
    return report


def _optional(puzzle: Puzzle) -> list[Clue]:
    """The clues that can be switched off: all but the houses, and givens that are balls."""
    givens = grid_of(puzzle.givens)
    return [c for c in puzzle.clues.values() if c.rule != "sudoku" and (c.rule != "given" or c.cells[0] in givens)]


def _only(puzzle: Puzzle, grid: dict[Cell, int], deadline: Deadline) -> bool:
    return not puzzle.breaches(grid) and not Prover(puzzle, deadline).another(grid)


def _suggest(report: Report, candidates: TrueCandidates, deadline: Deadline) -> None:
    """Try each given for real, since on a Snooker table a given also blocks the path."""
    puzzle = report.result.puzzle
    first = grid_of(report.result.solutions[0])
    # The most open cells first, and for each the digit of the solution already shown.
    cells = sorted((cell for cell in CELLS if len(candidates[cell]) > 1), key=lambda cell: -len(candidates[cell]))
    tries = [Candidate(cell, digit) for cell in cells for digit in sorted(candidates[cell])]
    for given in sorted(tries, key=lambda given: first[given.cell] != given.digit)[:MOST_TRIES]:
        givens = grid_of(puzzle.givens) | {given.cell: given.digit}
        prover = Prover(replace(puzzle, givens=grid_text(givens)), deadline)
        if grid := prover.find():
            report.helpful = report.helpful or given
            if not prover.another(grid):
                report.helpful, report.settles = given, True
                return


def each_rule(puzzle: Puzzle, *, timeout: float | None = 120) -> DataFrame:
    """Switch off each rule in turn: the verdict, and how much of the grid the other rules still settle."""
    import pandas as pd

    deadline = Deadline(timeout)
    clauses = {clue.rule: clue.clause for clue in _optional(checked(puzzle))}
    rows = {}
    for kind, clause in clauses.items():
        found = candidates_by(puzzle.without(kind), deadline)
        sizes = [len(digits) for digits in found.values()]
        rows[kind] = (found.status, sizes.count(1), sum(size for size in sizes if size > 1), clause)
    columns = ["verdict", "cells settled", "candidates left", "clause"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("without")
