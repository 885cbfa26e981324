"""Deductions that need no supposing."""

from collections.abc import Callable, Iterator

from poolkit.engine.book import Board
from poolkit.engine.moves import Deduction, Move
from poolkit.support.groups import BROKEN, Group

# Which move to try first, and which deduction to prefer: the least. A deduction never comes before its own move.
Order = Callable[[Move | Deduction], tuple[int, int]]


def easiest_first(tried: Move | Deduction) -> tuple[int, int]:
    effort = tried.effort if isinstance(tried, Deduction) else 0
    return tried.level, effort


def opening(board: Board) -> Deduction | None:
    """The givens' own clean-up, unless it is done already."""
    for move in board.book.moves:
        if move.rule == "given":
            return next(move.deductions(board), None)
    return None


def contradiction(board: Board) -> Deduction | None:
    alive = board.alive
    broken = [move for move in board.book.moves if move.follows and move.strikes(alive) == BROKEN]
    move = min(broken, key=easiest_first, default=None)
    return move.broken(board) if move else None


def best(board: Board, order: Order = easiest_first) -> Deduction | None:
    found: Deduction | None = None
    for move in board.book.in_order(order):
        if found and order(move) >= order(found):
            break
        other = next(move.deductions(board), None)
        if other and (not found or order(other) < order(found)):
            found = other
    return found


def every(board: Board) -> Iterator[Deduction]:
    """All that can be found now, easiest first, each conclusion once."""
    deductions = [found for move in board.book.in_order(easiest_first) for found in move.deductions(board)]
    seen = set()
    for found in sorted(deductions, key=easiest_first):
        conclusion = found.gone & board.alive, found.placed
        if conclusion not in seen:
            seen.add(conclusion)
            yield found


def ruling_out(board: Board, option: Group) -> Deduction | None:
    """The easiest that takes this option off the board."""
    return next((found for found in every(board) if not found.after.alive & option), None)
