"""The moves that a guide adds for a renban, a cage or a set of balls."""

from collections.abc import Iterator

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.looks import Look
from poolkit.engine.moves import Deduction, Move
from poolkit.sudoku.reasons.walk.sets import MustHold, SetChoice, SetMove
from poolkit.support.groups import BROKEN, IN_CELL, Group, candidates, cells_in, cleared_by, pencil, singly, size, union


def looks(book: Book) -> None:
    """Once every rule is in the book."""
    for move in list(book.moves):
        if isinstance(move, MustHold):
            book.looks.append(Look(Contents(move), 20, move.choice.name))
        if isinstance(move, SetMove):
            book.looks.append(Look(move, 28, move.choice.name, several=True))
        if isinstance(move, SetChoice):
            book.looks.append(Look(move, 40, move.name))
    for region in (region for region in book.regions if region.rule != "sudoku"):
        book.looks.append(Look(Taken(book, region), 8, region.name))


class Taken(Move):
    """A digit that is settled in a cage, on a line or among the balls goes from the rest of it."""

    follows = False

    def __init__(self, book: Book, region: Region) -> None:
        super().__init__(book, pencil(region.cells), region.rule, region.clue)
        self.region, self.clause = region, region.clause

    def settled(self, alive: Group) -> Iterator[Group]:
        marks = pencil(self.region.cells, self.region.digits)
        return (left for cell in self.region.cells if size(left := alive & IN_CELL[cell]) == 1 and left & marks)

    def clears(self, digit: Group) -> Group:
        return pencil(self.region.cells, [candidates(digit)[0].digit]) & ~digit

    def strike(self, alive: Group) -> Group:
        return union(map(self.clears, self.settled(alive)))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        digits = union(digit for digit in self.settled(board.alive) if self.clears(digit) & gone)
        sure = digits & ~board.placed
        yield self.found(board, "strikes", gone | cleared_by(sure), placed=sure, about=digits)

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & pencil(cells_in(found.about))


class Contents(SetMove):
    """What the sets that are left say of their cells: digits that none has, and digits that only one cell can take."""

    follows = False

    def __init__(self, must_hold: MustHold) -> None:
        super().__init__(must_hold.choice)
        self.must_hold = must_hold

    def sure(self, alive: Group) -> Group:
        return union(places for places in self.must_hold.musts(alive) if size(places) == 1)

    def strike(self, alive: Group) -> Group:
        absent = self.choice.strikes(alive)
        return 0 if absent == BROKEN else absent | cleared_by(self.sure(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        sure = union(one for one in singly(self.sure(board.alive) & ~board.placed) if cleared_by(one) & gone)
        yield self.found(board, "contents", gone | cleared_by(sure), placed=sure)

    def facts(self, found: Deduction) -> Group:
        gone = found.gone & found.board.alive
        cleared = union(one for one in singly(self.sure(found.board.alive)) if cleared_by(one) & gone)
        places = pencil(self.choice.cells, {digit for _, digit in candidates(cleared | found.placed)})
        return found.board.dead & (self.choice.options | places)
