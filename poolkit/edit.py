"""One change to a puzzle, as a game lists it for `poolkit.edits`."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from poolkit.grid import CELLS, Candidate, Cell, Direction
from poolkit.puzzle import Draft
from poolkit.rule import Rule


class Odds(IntEnum):
    """How soon a change is worth a look, among those with one verdict."""

    USUAL = 0  # it brings back the usual layout
    LIKELY = 1  # an everyday slip, or a clue that a setter would be glad to add
    MISREAD = 2  # a given, changed or moved
    FAIR = 3
    UNLIKELY = 4
    LAST = 5  # one more given


class Edit(NamedTuple):
    text: str
    draft: Draft  # it may break a rule of the table, and is then dropped
    cells: tuple[Cell, ...]  # where to look
    odds: Odds = Odds.LIKELY
    adds: bool = False  # it only adds a demand, so it can't bring a solution
    eased: Draft | None = None  # the puzzle without the clue that it changes: if that has no solution, nor has this
    given: Candidate | None = None  # the one that it adds


def swapped(puzzle: Draft, old: Rule | None, *new: Rule) -> Draft:
    """With these rules in place of that one. A clue that was switched off stays off, if it is still there."""
    rules = (*(rule for rule in puzzle.rules if rule is not old), *new)
    off = puzzle.off
    if old and off:
        kept = {clue.name for rule in new for clue in rule.clues()}
        off -= {clue.name for clue in old.clues()} - kept
    return Draft(puzzle.givens, rules, puzzle.title, puzzle.author, puzzle.source, off)


def beside(cell: Cell, odds: Odds = Odds.LIKELY) -> Iterator[tuple[Cell, Odds]]:
    """Where a thing on this cell may have been meant. To be out by both a row and a column is rarer."""
    for way in Direction:
        if cell.step(way) in CELLS:
            yield cell.step(way), max(odds, Odds.UNLIKELY) if way.diagonal else odds
    mirrored = Cell(cell.column, cell.row)
    if abs(cell.row - cell.column) > 1:
        yield mirrored, Odds.UNLIKELY
