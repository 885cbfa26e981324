"""A cell chooses a digit, and a digit chooses a cell in each house: singles, pointing and claiming."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.moves import ByEye, Choice, Deduction, Level
from poolkit.grid import BOXES, CELLS, COLUMNS, DIGITS, HOUSES, ROWS, Cell
from poolkit.support.groups import BROKEN, IN_CELL, Group, cleared_by, entered, pencil, singly, size


def pencil_in(book: Book) -> None:
    Givens(book, 0, "given")
    for cell in CELLS:
        CellChoice(book, cell)
    for box, line in product(BOXES, ROWS + COLUMNS):
        if cells := set(box.cells) & set(line.cells):
            book.guesses |= {pencil(cells, [digit]): f"the {digit} of {box} is in {line}" for digit in DIGITS}
    # Boxes first: that is where a player looks first.
    for house in sorted(book.regions, key=lambda house: not house.name.startswith("box")):
        for digit in DIGITS:
            Place(book, house, digit, "sudoku.hidden-single")


class Givens(ByEye):
    """Each given clears its houses. It is the first step of a solve, and never needed again."""

    level = Level.SINGLE

    def deductions(self, board: Board) -> Iterator[Deduction]:
        givens = board.placed
        if board.alive & cleared_by(self.givens):
            if twin := next((given for given in singly(givens) if cleared_by(given) & givens), 0):
                yield self.found(board, "twins", BROKEN, about=(twin, cleared_by(twin) & givens))
            else:
                yield self.found(board, "clean_up", cleared_by(givens))

    @cached_property
    def givens(self) -> Group:
        return entered(self.book.puzzle.fixed)

    def citing(self, found: Deduction) -> Iterable[str]:
        if found.about:
            return [next(self.book.between(*found.about)).clue]
        return (str(house) for house in HOUSES if not found.board.grid.keys().isdisjoint(house.cells))

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & pencil(found.board.grid)


class DigitChoice(Choice):
    """A choice among candidates. When one is left it is written in, even if that removes nothing."""

    level = Level.SINGLE

    def deductions(self, board: Board) -> Iterator[Deduction]:
        left = self.left(board)
        if size(left) == 1 and not left & board.placed:
            return iter([self.found(board, "single", cleared_by(left), placed=left)])
        found = super().deductions(board)
        # With more cases than a reader can check at a glance, a what-if tells it better.
        return found if size(left) <= 5 else (each for each in found if each.level < Level.CROSS)

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        # A variant's own clues usually say the same thing more plainly.
        return (replace(found, effort=found.effort + 20) for found in super().closings(board, gone))


class CellChoice(DigitChoice):
    def __init__(self, book: Book, cell: Cell) -> None:
        super().__init__(book, str(cell), IN_CELL[cell], "sudoku.naked-single")
        self.cell = cell

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if not board.supposed_from and size(self.left(board)) == 1:
            # Beyond its houses, a digit that is written in clears its cage, its line or the other balls.
            [digit] = board.digits(self.cell)
            for region in self.book.regions:
                its_own = self.cell in region.cells and digit in region.digits
                if its_own and (lost := gone & pencil(region.cells, [digit])):
                    gone &= ~lost
                    yield self.found(board, "region", lost, Level.CLUE, about=region)
        if gone:
            yield from super().parts(board, gone)

    def citing(self, found: Deduction) -> Iterable[str]:
        return [found.about.clue] if found.how == "region" else super().citing(found)


class Place(DigitChoice):
    """Where a digit goes in a region that must hold it once."""

    def __init__(self, book: Book, region: Region, digit: int, rule: str) -> None:
        super().__init__(book, region.name, pencil(region.cells, [digit]), rule, region.clue)
        self.region, self.digit, self.clause = region, digit, region.clause
        self.level = Level.SINGLE if region.rule == "sudoku" else Level.CLUE

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if size(self.left(board)) > 1 or board.supposed_from:
            yield from (replace(part, level=max(part.level, Level.LOCKED)) for part in super().parts(board, gone))
