"""A walk as pandas tables."""

from __future__ import annotations

from statistics import mode
from typing import TYPE_CHECKING

from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.puzzle import checked
from poolkit.solves.record import Record
from poolkit.support.groups import union

if TYPE_CHECKING:
    from pandas import DataFrame


COUNTS = ["placed", "removed", "closed"]


def steps(walk: Record[Step]) -> DataFrame:
    import pandas as pd

    rows = [
        (
            *(step.rule, step.clause, step.clue, step.kind, len(step.chain)),
            *(len(step.placed), len(step.removed), len(step.closed)),
            *(step.after.marks_left, step.text),
        )
        for step in walk
    ]
    columns = ["rule", "clause", "clue", "kind", "links", *COUNTS, "candidates left", "text"]
    return pd.DataFrame(rows, columns=columns).rename_axis("step")


def clause_of(step: Step) -> str:
    """The row of `pruning` that gets the credit. Plain sudoku has none, and nor has a what-if, which uses several."""
    puzzle = checked(step.before.book.puzzle)
    if step.kind != "direct":
        return ""
    return step.clause if step.clause in puzzle.clauses else getattr(puzzle.clues.get(step.clue), "clause", "")


def tally(walk: Record[Step], by: str) -> DataFrame:
    """A few kinds of step serve several clauses: the clause column has the commonest."""
    if by not in ("rule", "clue"):
        raise PuzzleError(f"A tally is by 'rule' or by 'clue', not by {quoted(by)}.")
    clues = walk.puzzle.clues
    clauses = [clause_of(step) if by == "rule" else getattr(clues.get(step.clue), "clause", "") for step in walk]
    groups = steps(walk).assign(steps=1, clause=clauses).groupby(by)
    table = groups[["steps", *COUNTS]].sum().assign(clause=groups["clause"].agg(mode))
    return table.sort_values("removed", ascending=False, kind="stable")


def options(walk: Record[Step], at: int) -> DataFrame:
    import pandas as pd

    book, closer = walk.board(0).book, {option: step for step in walk[:at] for option in step.closed}
    rows = [
        (choice.name, choice.noun, option.phrase, step is None, step and step.index, step and step.rule, option)
        for n, choice in enumerate(book.choices)
        for option in book.options(choice.options & ~union(earlier.options for earlier in book.choices[:n]))
        for step in [closer.get(option)]
    ]
    table = pd.DataFrame(rows, columns=["choice", "kind", "text", "alive", "closed at", "rule", "option"])
    return table.astype({"closed at": "Int64"})
