"""A look is one place for a guide to turn its eye: a move, and how much it costs the reader."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.groups import ALL_DIGITS, BROKEN, IN_CELL, Group, candidates, pencil, size, union
from poolkit.engine.moves import Choice, Deduction, Level, Move

# Roughly the words that each takes to tell.
COSTS = {Level.SINGLE: 18, Level.CLUE: 16, Level.LOCKED: 20, Level.SUBSET: 24, Level.CROSS: 28, Level.FISH: 36}
EITHER_WAY, LINK, SEARCH = 44, 22, 1000
MOST_CASES = 4  # of a choice whose options all close another


@dataclass(frozen=True, eq=False, slots=True)
class Look:
    move: Move
    cost: int
    topic: str = ""  # looks at one topic may share a beat, and it is that beat's title
    theme: str = ""  # the title of a chapter
    scope: Group = BROKEN  # as much of the move's strike as it takes
    whole: bool = False  # whether to tell all that it finds, because part would take as many words
    most: int = 0  # if set, it waits until the move has no more options than this
    found: Deduction | None = None  # for a pattern or a what-if, which is found once and not looked for again

    def strikes(self, alive: Group) -> Group:
        if self.found:
            return 0 if self.found.facts & alive else self.scope & alive
        if self.most and size(alive & self.move.watch) > self.most:
            return 0
        gone = self.move.strikes(alive)
        return 0 if gone == BROKEN else gone & self.scope & alive

    def deductions(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """Those that strike `gone`, each on the board that the last one leaves."""
        while left := gone & self.strikes(board.alive):
            if self.found:
                found = self.move.again(self.found, board, left)
            else:
                found = next(self.move.parts(board, left), None) or next(self.move.deductions(board))
            yield found
            board = found.after


class Taken(Move):
    """A digit that is settled in a cage, on a line or among the balls goes from the rest of it."""

    follows = False

    def __init__(self, book: Book, region: Region) -> None:
        super().__init__(book, pencil(region.cells), region.rule, region.clue)
        self.region, self.clause = region, region.clause

    def strike(self, alive: Group) -> Group:
        cells, digits = self.region.cells, self.region.digits
        settled = (
            candidate for cell in cells if size(left := alive & IN_CELL[cell]) == 1 for candidate in candidates(left)
        )
        return union(pencil(set(cells) - {cell}, [digit]) for cell, digit in settled if digit in digits)


def look_for(found: Deduction) -> Look:
    cost = (
        SEARCH if found.level is Level.SEARCH else LINK * (len(found.links) + 1) if found.links else COSTS[found.level]
    )
    return Look(found.move, cost, scope=found.gone, found=found)


def looks_of(book: Book) -> list[Look]:
    """The looks that the rules have entered, and for the rest of each move's strike, plain ones."""
    book.looks += (Look(Taken(book, region), 8, region.clue) for region in book.regions if region.rule != "sudoku")
    looks: list[Look] = list(book.looks)
    for move in book.moves:
        own = [look for look in book.looks if look.move is move]
        if move.by_eye or move in book.obvious:
            continue
        clue = book.puzzle.clues.get(move.cites[0]) if move.cites else None
        topic = own[0].topic if own else clue.name if clue and clue.rule != "sudoku" else ""
        if not own and move.cites:
            scope = ALL_DIGITS if isinstance(move, Choice) else BROKEN
            looks.append(Look(move, COSTS[move.level], topic, scope=scope))
        if isinstance(move, Choice) and not any(look.scope & ~ALL_DIGITS for look in own):
            looks.append(Look(move, EITHER_WAY, topic, own[0].theme if own else "", ~ALL_DIGITS, most=MOST_CASES))
    return looks
