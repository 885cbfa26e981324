"""A walk or a guide as pandas tables."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import mode
from typing import TYPE_CHECKING

from poolkit.errors import PuzzleError, quoted
from poolkit.puzzle import checked
from poolkit.reasoning.step import Step
from poolkit.solves.record import Beats, Steps

if TYPE_CHECKING:
    from pandas import DataFrame

KINDS = ["rule", "clause", "clue", "kind"]
COUNTS = ["placed", "removed", "closed"]
BEAT_COUNTS = ["placed", "removed", "notes"]


def steps(walk: Steps) -> DataFrame:
    import pandas as pd

    rows = []
    for step in walk:
        kinds = step.rule, step.clause, step.clue, step.kind
        counts = len(step.chain), len(step.placed), len(step.removed), len(step.closed), step.after.marks_left
        rows.append((*kinds, *counts, step.text))
    columns = [*KINDS, "links", *COUNTS, "candidates left", "text"]
    return pd.DataFrame(rows, columns=columns).rename_axis("step")


def beats(guide: Beats) -> DataFrame:
    """A beat is filed under its first deduction. Its index is its number in print."""
    import pandas as pd

    rows = {}
    for beat in guide:
        first = beat.deductions[0] if beat.deductions else None
        kinds = (first.rule, first.clause, first.clue) if first else ("", "", "")
        counts = len(beat.chain), len(beat.placed), len(beat.removed), len(beat.notes), beat.after.marks_left
        rows[beat.number] = (beat.title, *kinds, beat.kind, *counts, beat.text)
    columns = ["title", *KINDS, "links", *BEAT_COUNTS, "candidates left", "text"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("beat")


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
    return _tallied(steps(walk).assign(steps=1), walk, by, ["steps", *COUNTS])


def beat_tally(guide: Beats, by: str) -> DataFrame:
    """A claim of what was known already has no deduction to credit."""
    table = beats(guide).query("rule != ''")
    firsts = [beat.deductions[0] for beat in guide if beat.deductions]
    return _tallied(table.assign(beats=1), firsts, by, ["beats", *BEAT_COUNTS])


def _tallied(table: DataFrame, credited: Sequence[Step], by: str, counts: list[str]) -> DataFrame:
    """A few kinds of step serve several clauses: the clause column has the commonest."""
    if by not in ("rule", "clue"):
        raise PuzzleError(f"A tally is by 'rule' or by 'clue', not by {quoted(by)}.")
    clauses = [clause_of(step) if by == "rule" else _clause_of_clue(step) for step in credited]
    groups = table.assign(clause=clauses).groupby(by)
    sums = groups[counts].sum().assign(clause=groups["clause"].agg(mode))
    return sums.sort_values("removed", ascending=False, kind="stable")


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
    # A shot has columns of its own, as in `Table.to_frame`. They are blank in the other rows.
    own = pd.DataFrame([getattr(option, "columns", {}) for option in table.option]).convert_dtypes()
    return table.astype({"closed at": "Int64"}).join(own)
