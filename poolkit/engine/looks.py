"""A look is one place for a guide to turn its eye: a move, and how much it costs the reader."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import ByEye, Choice, Deduction, Level, Move, Obvious
from poolkit.engine.whatif import retold
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, size

# Roughly the words that each takes to tell.
COSTS = {Level.SINGLE: 18, Level.CLUE: 16, Level.LOCKED: 20, Level.SUBSET: 22, Level.CROSS: 22, Level.FISH: 36}
EITHER_WAY, LINK, SEARCH = 44, 22, 1000
MOST_CASES = 4  # of a choice whose options all close another


@dataclass(frozen=True, eq=False, slots=True)
class Look:
    move: Move
    cost: int
    topic: str = ""  # looks at one topic may share a beat, and it is that beat's title
    theme: str = ""  # the title of a chapter
    scope: Group = BROKEN  # as much of the move's strike as it takes
    whole: Group = 0  # what it tells whether or not that is used, because part would take as many words
    several: bool = False  # whether its strike takes several sentences, which are then chosen one by one
    most: int = 0  # if set, it waits until the move has no more options than this
    found: Deduction | None = None  # for a pattern or a what-if, which is found once and not looked for again

    @property
    def supposes(self) -> bool:
        return bool(self.found and self.found.links)

    @property
    def hard(self) -> bool:
        return bool(self.found and self.found.level >= Level.WHAT_IF)

    def strikes(self, alive: Group) -> Group:
        if self.found:
            return 0 if self.found.facts & alive else self.scope & alive
        if self.most and size(alive & self.move.watch) > self.most:
            return 0
        gone = self.move.strikes(alive)
        return 0 if gone == BROKEN else gone & self.scope & alive

    def offers(self, board: Board) -> list[Look]:
        """Itself if it finds anything, or else a look for each of its sentences."""
        if not (gone := self.strikes(board.alive)):
            return []
        if not self.several:
            return [self]
        parts = list(self.move.parts(board, gone)) or [next(self.move.deductions(board))]
        return [replace(self, scope=found.gone, found=found, several=False) for found in parts]

    def deductions(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """Those that strike `gone`, each on the board that the last one leaves."""
        while left := gone & self.strikes(board.alive):
            if self.found:
                found = retold(self.found, board) if self.supposes else self.found.on(board, left)
            else:
                found = next(self.move.parts(board, left), None) or next(self.move.deductions(board))
            yield found
            board = found.after


def look_for(found: Deduction) -> Look:
    cost = LINK * (len(found.links) + 1) if found.links else COSTS.get(found.level, SEARCH)
    return Look(found.move, cost, scope=found.gone, found=found)


def looks_of(book: Book) -> list[Look]:
    """The looks that the rules have entered, and for the rest of each move's strike, plain ones."""
    looks: list[Look] = list(book.looks)
    for move in (move for move in book.moves if not isinstance(move, ByEye | Obvious)):
        own = [look for look in book.looks if look.move is move]
        if not own and move.cites:
            scope, several = ALL_DIGITS if isinstance(move, Choice) else BROKEN, move.level > Level.CLUE
            looks.append(Look(move, COSTS[move.level] + 8 * several, scope=scope, several=several))
        if isinstance(move, Choice) and not any(look.scope & ~ALL_DIGITS for look in own):
            theme = own[0].theme if own else ""
            looks.append(Look(move, EITHER_WAY, theme=theme, scope=~ALL_DIGITS, several=True, most=MOST_CASES))
    return looks
