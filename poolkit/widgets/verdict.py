"""The editor's verdict on a draft."""

from typing import NamedTuple

from poolkit.errors import PuzzleError
from poolkit.files.draft import Draft
from poolkit.grid import Cell
from poolkit.smt.solve import solve


class Verdict(NamedTuple):
    text: str
    clashing: tuple[Cell, ...] = ()


def verdict(draft: Draft, seconds: float) -> Verdict:
    """What is still missing, or else how many solutions there are."""
    try:
        puzzle = draft.puzzle()
    except PuzzleError as error:
        key, named, problem = str(error).partition(": ")
        return Verdict(f"Unfinished ({key}): {problem}" if named else f"Unfinished. {error}")
    result = solve(puzzle, timeout=seconds)
    return Verdict(result.text, tuple(cell for clue in result.clash for cell in clue.cells))
