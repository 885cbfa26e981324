"""Slice a plan backwards from its goal: keep of each look only what is used, and note what depends on what."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from poolkit.engine import direct
from poolkit.engine.book import Board
from poolkit.engine.looks import Look
from poolkit.engine.moves import Deduction, Level
from poolkit.solves.planner import Plan
from poolkit.support.groups import ALL_DIGITS, Group, cleared_by, first, singles, singly, size, union


@dataclass(eq=False)
class Thought:
    """One look of a plan, or one single."""

    look: Look | None
    found: list[Deduction]
    gone: Group
    facts: Group = 0
    after: list[Thought] = field(default_factory=list)  # the thoughts that it uses

    @property
    def placed(self) -> Group:
        return union(found.placed for found in self.found)

    def again(self, board: Board) -> Iterator[Deduction]:
        """On a board that has only the thoughts that were kept."""
        if self.look:
            yield from self.look.deductions(board, self.gone)
        elif found := single(board, self.placed):
            yield found


def single(board: Board, among: Group = ALL_DIGITS) -> Deduction | None:
    """One of these candidates that can be written in, by the reason that rests most on written digits."""
    if not (digit := first(singles(board.alive) & ~board.placed & among)):
        return None
    moves = (move for move in board.book.moves if move.level is Level.SINGLE and move.watch & board.alive == digit)
    unseen = board.dead & ~cleared_by(board.placed)
    found: Deduction = next(min(moves, key=lambda move: size(move.watch & unseen)).deductions(board))
    return found


def played(board: Board, plan: Plan, doomed: bool) -> Iterator[Thought]:
    """The plan and its singles, one at a time. With no solution, it ends on the first contradiction."""
    for look in (None, *plan):
        if look and (gone := look.strikes(board.alive)):
            found = list(look.deductions(board, gone))
            yield Thought(look, found, union(each.gone for each in found) & board.alive)
            board = found[-1].after
        while not (broken := direct.contradiction(board) if doomed else None) and (one := single(board)):
            yield Thought(None, [one], one.gone & board.alive)
            board = one.after
        if broken:
            yield Thought(None, [broken], 0)
            return


def sliced(board: Board, plan: Plan, place: Group, strike: Group, doomed: bool = False) -> list[Thought]:
    """The thoughts that it takes to place and strike these, or to reach a contradiction."""
    book, thoughts = board.book, list(played(board, plan, doomed))
    struck, wanted, kept = union(thought.gone for thought in thoughts) | board.dead, strike, list[Thought]()
    for thought in reversed(thoughts):
        look, at = thought.look, thought.found[0].board
        if not (thought.gone & wanted or thought.placed & place or (doomed and thought is thoughts[-1])):
            continue
        if look:
            used = thought.gone & wanted
            placing = union(one for one in singly(thought.placed) if one & place or cleared_by(one) & used)
            thought.gone &= wanted | look.whole | cleared_by(placing)
            thought.found = list(look.deductions(at, thought.gone)) or thought.found
            thought.look = replace(look, found=thought.found[0], scope=thought.gone) if look.found else look
        owed = union(found.facts for found in thought.found) & at.dead
        while owed & ~thought.facts:
            thought.facts |= owed
            owed = book.missing(owed & ~struck, at.alive)
        wanted |= thought.facts
        kept.insert(0, thought)
    for n, thought in enumerate(kept):
        thought.after = [earlier for earlier in kept[:n] if earlier.gone & thought.facts]
    return kept
