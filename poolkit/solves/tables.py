"""A walk as pandas tables."""

from __future__ import annotations

from statistics import mode
from typing import TYPE_CHECKING

from poolkit.errors import PuzzleError, quoted
from poolkit.puzzle import checked
from poolkit.reasoning.step import Step
from poolkit.solves.record import Steps

if TYPE_CHECKING:
    from pandas import DataFrame


COUNTS = ["placed", "removed", "closed"]


def steps(walk: Steps) -> DataFrame:
    import pandas as pd

    rows = []
    for step in walk:
        kinds = step.rule, step.clause, step.clue, step.kind
        counts = len(step.chain), len(step.placed), len(step.removed), len(step.closed), step.after.marks_left
        rows.append((*kinds, *counts, step.text))
    columns = ["rule", "clause", "clue", "kind", "links", *COUNTS, "candidates left", "text"]
    return pd.DataFrame(rows, columns=columns).rename_axis("step")


def clause_of(step: Step) -> str:
    """The row of `pruning` that gets the credit. Plain sudoku has none, and nor has a what-if, which uses several."""
    puzzle = checked(step.before.book.puzzle)
    if step.kind != "direct":
        return ""
    return step.clause if step.clause in puzzle.clauses else _clause_of_clue(step)


def _clause_of_clue(step: Step) -> str:
    clue = step.before.book.puzzle.clues.get(step.clue)
    return clue.clause if clue else ""


def tally(walk: Steps, by: str) -> DataFrame:
    """A few kinds of step serve several clauses: the clause column has the commonest."""
    if by not in ("rule", "clue"):
        raise PuzzleError(f"A tally is by 'rule' or by 'clue', not by {quoted(by)}.")
    clauses = [clause_of(step) if by == "rule" else _clause_of_clue(step) for step in walk]
    groups = steps(walk).assign(steps=1, clause=clauses).groupby(by)
    table = groups[["steps", *COUNTS]].sum().assign(clause=groups["clause"].agg(mode))
    return table.sort_values("removed", ascending=False, kind="stable")


def options(walk: Steps, at: int) -> DataFrame:
    import pandas as pd

    sheet = walk.board(at)
    closers = {option: step for step in walk[:at] for option in step.closed}
    rows: list[tuple[object, ...]] = []
    for option, entry in sheet.book.catalogue.entries.items():
        closer = closers.get(option)
        fate = (closer.index, closer.rule) if closer else (None, None)
        rows.append((entry.choice, entry.kind, option.phrase, option in sheet, *fate, option))
    table = pd.DataFrame(rows, columns=["choice", "kind", "text", "alive", "closed at", "rule", "option"])
    return table.astype({"closed at": "Int64"})
