"""A walk as pandas tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from poolkit.engine.groups import ALL_DIGITS, size, union
from poolkit.errors import PuzzleError, quoted
from poolkit.walk.record import Record

if TYPE_CHECKING:
    from pandas import DataFrame


COUNTS = ["placed", "removed", "closed"]


def steps(walk: Record) -> DataFrame:
    import pandas as pd

    rows = [
        (
            *(step.rule, step.clause, step.clue, step.kind, len(step.chain)),
            *(len(step.placed), len(step.removed), len(step.closed)),
            size(step.after.alive & ALL_DIGITS & ~step.after.placed),
            step.text,
        )
        for step in walk
    ]
    columns = ["rule", "clause", "clue", "kind", "links", *COUNTS, "candidates left", "text"]
    return pd.DataFrame(rows, columns=columns).rename_axis("step")


def tally(walk: Record, by: str) -> DataFrame:
    if by not in ("rule", "clue"):
        raise PuzzleError(f"A tally is by 'rule' or by 'clue', not by {quoted(by)}.")
    table = steps(walk).assign(steps=1).groupby(by)[["steps", *COUNTS]].sum()
    return table.sort_values("removed", ascending=False, kind="stable")


def options(walk: Record, at: int) -> DataFrame:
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
