"""Make a beat of some steps: trace their facts back to clues, pencil marks and earlier beats."""

from collections.abc import Sequence

from poolkit.engine.beat import Beat, Kind
from poolkit.engine.book import Board
from poolkit.engine.moves import Obvious
from poolkit.engine.phrases import twin
from poolkit.engine.step import Step
from poolkit.grid import Cell
from poolkit.support.grammar import listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, cleared_by, size, union

MOST_NEEDS = 8


def beat_of(kind: Kind, title: str, steps: Sequence[Step], before: Board, earlier: Sequence[Beat]) -> Beat:
    for marks_first in (False, True):
        grounds = Grounds(before, earlier, marks_first)
        for step in steps:
            grounds.add(step)
        if len(grounds.needs()) <= MOST_NEEDS:
            break
    after = steps[-1].after if steps else before
    knows, cites = dict(sorted(grounds.knows.items())), tuple(dict.fromkeys(grounds.cites))
    return Beat(kind, title, tuple(steps), before, after, cites, knows, grounds.needs(), grounds.closes(), len(earlier))


def stock_taking(needs: Sequence[Beat], board: Board, index: int) -> Beat:
    """A beat that gathers what several have closed, for one that would rest on too many."""
    closed = union(beat.closes for beat in needs)
    numbers = listed(sorted(beat.number for beat in needs))
    words = f"Take stock of what beats {numbers} ruled out: the next one uses it all."
    return Beat("direct", "taking stock", (), board, board, (), {}, tuple(needs), closed, index, words)


class Grounds:
    """With `marks_first`, it rests on pencil marks wherever it can, and so on fewer beats."""

    def __init__(self, before: Board, earlier: Sequence[Beat], marks_first: bool) -> None:
        self.marks_first = marks_first
        self.book, self.before, self.earlier = before.book, before, earlier
        self.obvious = self.book.moves_of(Obvious)
        self.told = union(beat.closes for beat in earlier)
        self.cites: list[str] = []
        self.knows: dict[Cell, tuple[int, ...]] = {}
        self.borrowed = 0  # from earlier beats
        self.shown = 0  # all that is accounted for so far

    def add(self, step: Step) -> None:
        self.cites += step.cites
        board, book, owed = step.before, self.book, step.deduction.facts
        while owed := owed & ~self.shown:
            self.shown |= owed
            self._digits(board, owed & ALL_DIGITS)
            closed = owed & ~ALL_DIGITS
            for move in self.obvious:
                if own := closed & move.watch:
                    closed &= ~own
                    self.cites += (clue for found in move.parts(board, own) for clue in found.cites)
            # What a written digit shows is the plainest ground, then an earlier beat, then a pencil mark.
            owed = book.missing(closed, ~(self.shown & ALL_DIGITS | cleared_by(board.placed)))
            if self.marks_first:
                owed |= book.missing(closed & book.standing(~owed), board.alive | ~ALL_DIGITS)
            rest = closed & book.standing(~owed)
            self.borrowed |= rest & self.told
            owed |= book.missing(rest & ~self.told, ~self.told)
            owed |= book.missing(rest & ~self.told & book.standing(~owed), board.alive)
            self.cites += book.chosen_by(closed & ~self.borrowed)
        self.shown |= step.struck & ~cleared_by(step.after.placed & ~board.placed)

    def _digits(self, board: Board, missing: Group) -> None:
        grid = board.grid
        seen = {mark: twin(board, *mark) for mark in candidates(missing) if mark.cell not in grid}
        read = {cell for (cell, _), by in seen.items() if not by} | (set(cells_in(missing)) & grid.keys())
        for (cell, digit), by in seen.items():
            if by and not (cell in read and digit not in self.before.digits(cell)):
                self.cites.append(by[0])
                read.add(by[1])
        for cell in read:
            # A digit that this beat has placed needs no ground.
            if cell not in grid or cell in self.before.grid:
                self.knows[cell] = self.before.digits(cell)

    def needs(self) -> tuple[Beat, ...]:
        owed, needs = self.borrowed, []
        while owed:
            needs.append(max(self.earlier, key=lambda beat: size(beat.closes & owed)))
            owed &= ~needs[-1].closes
        return tuple(needs)

    def closes(self) -> Group:
        """What it rests on counts too, so that a later beat need not cite that beat's own sources."""
        cited = union(choice.options for choice in self.book.choices if set(choice.cites) <= set(self.cites))
        return (self.shown | cited & ~self.book.standing(~self.shown)) & ~ALL_DIGITS
