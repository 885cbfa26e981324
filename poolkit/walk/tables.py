"""A walk as pandas tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from poolkit.engine.groups import ALL_DIGITS, size
from poolkit.errors import PuzzleError, quoted

if TYPE_CHECKING:
    from pandas import DataFrame

    from poolkit.walk.explain import Walk

COUNTS = ["placed", "removed", "closed"]


def steps(walk: Walk) -> DataFrame:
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


def tally(walk: Walk, by: str) -> DataFrame:
    if by not in ("rule", "clue"):
        raise PuzzleError(f"A tally is by 'rule' or by 'clue', not by {quoted(by)}.")
    table = steps(walk).assign(steps=1).groupby(by)[["steps", *COUNTS]].sum()
    return table.sort_values("removed", ascending=False, kind="stable")


def options(walk: Walk, at: int) -> DataFrame:
    import pandas as pd

    book, closer = walk.board(0).book, {option: step for step in walk[:at] for option in step.closed}
    homes = {option: home for home in reversed(book.homes) for option in book.options(home.options)}
    rows = [
        (home.name, home.noun, option.phrase, step is None, step and step.index, step and step.rule, option)
        for home in book.homes
        for option in book.options(home.options)
        if homes[option] is home
        for step in [closer.get(option)]
    ]
    table = pd.DataFrame(rows, columns=["choice", "kind", "text", "alive", "closed at", "rule", "option"])
    return table.astype({"closed at": "Int64"})
