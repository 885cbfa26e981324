"""The setter's report: what is wrong with a puzzle, or what is spare in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from poolkit.clues import Clue
from poolkit.grid import ROWS, Candidate, Cell, grid_of
from poolkit.pictures.scene import Scene
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle, checked
from poolkit.setting.clashes import cited, jotted, reason, refuted
from poolkit.setting.mending import Mends, mends, offered, remarks
from poolkit.smt.prover import Prover
from poolkit.smt.solve import Result, TrueCandidates, candidates_by, cannot_hold, clash, solve
from poolkit.solves.explain import explain
from poolkit.solves.guide.guide import Guide
from poolkit.solves.highlights import Grade
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import capital, either, listed

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_LISTED = 6  # clashing clues to spell out, a line each
MOST_CELLS = 12  # to send a copier back to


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
    why: Guide | None = None  # with no solution, the guide from the clashing clues to the contradiction
    clash: tuple[Clue, ...] = ()  # of a puzzle's many clashes, the one that `why` explains
    remarks: tuple[str, ...] = ()
    mends: Mends | None = None

    def __str__(self) -> str:
        return "\n".join([*self._findings(grids=True), *self._advice(listing=True)])

    __repr__ = __str__

    def scene(self) -> Scene:
        """The puzzle, with a close-up of each change that is offered."""
        best = self.mends.best if self.mends else []
        advice = list(self._advice(listing=False))
        if self.why and not best:
            return self._why(self.why, *advice)
        if self.result.status == "none" and best:
            return offered(self.result.puzzle.scene(), best).marked(caption=" ".join(["No solution.", *advice]))
        shown = self.candidates or self.result
        return offered(shown.scene(), best).marked(caption=" ".join([*self._findings(grids=False), *advice]))

    def _ipython_display_(self) -> None:
        """A notebook has room for the picture of the reason too, above the changes."""
        from IPython.display import display

        from poolkit.pictures.figure import draw

        show: Any = display  # it has no type annotations
        if self.why and self.mends and self.mends.best:
            show(draw(self._why(self.why)))
        data, metadata = self._repr_mimebundle_()
        show(data, metadata=metadata, raw=True)

    def _why(self, why: Guide, *more: str) -> Scene:
        caption = " ".join([*self._findings(grids=False), *more])
        return replace(why[-1].scene(), title=self.result.puzzle.title, caption=caption)

    def _findings(self, grids: bool) -> Iterator[str]:
        result = self.result
        if result.status == "none":
            yield from self._clash(grids)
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
        if self.redundant is not None:
            names = listed((clue.name for clue in self.redundant), most=200 if grids else 8)
            yield f"Redundant, each taken by itself: {names}." if names else "No clue is redundant."
        if result.status == "unique":
            grid = grid_of(result.solutions[0])
            yield from filter(None, (rule.on_plays(result.puzzle, grid) for rule in result.puzzle.rules))
        if self.grade:
            yield f"Grade: {self.grade}."

    def _clash(self, in_full: bool) -> Iterator[str]:
        clues = self.clash or self.result.clash
        if len(clues) > MOST_LISTED:
            names = listed((clue.name for clue in clues), most=200 if in_full else 4)
            yield f"No solution. These {len(clues)} clues cannot all hold: {names}."
        elif in_full:
            yield f"No solution. {cannot_hold(clues)}:"
            yield from (f"  {capital(clue.text)}." for clue in clues)
        else:
            yield f"No solution. {cannot_hold(clues)}: {'; '.join(clue.text for clue in clues)}."
        if self.why:
            yield f"Why: {reason(self.why)}"
            yield from (f"  {line}" for line in jotted(self.why) if in_full)

    def _advice(self, listing: bool) -> Iterator[str]:
        yield from self.remarks
        if self.timed_out:
            yield "The time limit cut this report short."
        if self.mends is not None:
            yield from self._givens(self.mends)
            yield from filter(None, [self.mends.heading])
            for number, mend in enumerate(self.mends.best, 1):
                if listing or not mend.edit.cells:  # the others have a close-up
                    yield f"  {number}. {mend}"

    def _givens(self, found: Mends) -> Iterator[str]:
        """For the copier who has missed one, where there is no room to offer them."""
        settling = [mend for mend in found if mend.edit.given and mend.unique]
        cells = sorted({mend.edit.cells[0] for mend in settling})
        if len(cells) <= MOST_CELLS and not {*settling} <= {*found.best}:
            yield f"If you have missed a given, look in {either(cells, most=MOST_CELLS)}."


def check(puzzle: Puzzle, *, timeout: float | None = 120, progress: bool = True) -> Report:
    """Solve the puzzle, and say what a setter or a copier would want to know next."""
    deadline = Deadline(timeout)
    result = solve(puzzle, timeout=timeout)
    report = Report(result, timed_out=result.status == "unknown")
    try:
        if result.status == "unique":
            grid = grid_of(result.solutions[0])
            spare = (clue for clue in _optional(puzzle) if _only(puzzle.without(clue.name), grid, deadline))
            report.redundant = tuple(spare)
            report.remarks = remarks(puzzle, deadline)
            walk = explain(puzzle, timeout=deadline.left())
            report.grade, report.timed_out = walk.grade, walk.timed_out
        elif result.status != "unknown":
            _mend(report, deadline, progress)
    except TimeoutError:
        report.timed_out = True
    return report


def _mend(report: Report, deadline: Deadline, progress: bool) -> None:
    puzzle = report.result.puzzle
    report.mends = found = mends(puzzle, deadline, progress)
    report.timed_out = found.timed_out
    if report.result.status == "multiple":
        report.candidates = found.true
        if giving := next((mend for mend in found if mend.edit.given), None):
            report.helpful, report.settles = giving.edit.given, giving.unique
    report.remarks = remarks(puzzle, deadline)
    if report.result.status == "none":
        report.why = why = refuted(puzzle, deadline)
        # Z3 adds any given that the guide leans on without a word.
        report.clash = clash(why.puzzle, deadline, keeping=cited(why)) if why else report.result.clash


def _optional(puzzle: Puzzle) -> list[Clue]:
    """The clues that can be switched off: all but the houses, and givens that are balls."""
    givens = grid_of(puzzle.givens)
    return [c for c in puzzle.clues.values() if c.rule != "sudoku" and (c.rule != "given" or c.cells[0] in givens)]


def _only(puzzle: Puzzle, grid: dict[Cell, int], deadline: Deadline) -> bool:
    return not puzzle.breaches(grid) and not Prover(puzzle, deadline).another(grid)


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
