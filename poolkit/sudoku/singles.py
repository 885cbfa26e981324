"""A cell chooses a digit, and a digit chooses a cell in each house: singles, pointing and claiming."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.groups import IN_CELL, Group, cells_in, cleared_by, pencil, size
from poolkit.engine.moves import Choice, Finding, Level, Reason
from poolkit.engine.phrases import cant, rings, seen_by
from poolkit.english import either, listed
from poolkit.grid import BOXES, CELLS, COLUMNS, DIGITS, ROWS, Cell, shared_house
from poolkit.scene import Mark, Shade


def pencil_in(book: Book) -> None:
    for cell in CELLS:
        CellChoice(book, cell)
    for box, line in product(BOXES, ROWS + COLUMNS):
        if cells := set(box.cells) & set(line.cells):
            book.guesses |= {pencil(cells, [digit]): f"the {digit} of {box} is in {line}" for digit in DIGITS}
    # Boxes first: that is where a player looks first.
    for house in sorted(book.regions, key=lambda house: not house.name.startswith("box")):
        for digit in DIGITS:
            Place(book, house, digit, "sudoku.hidden-single")


class DigitChoice(Choice):
    """A choice among candidates. When one is left it is written in, even if that removes nothing."""

    level = Level.SINGLE

    def findings(self, board: Board) -> Iterator[Finding]:
        left = self.left(board)
        if size(left) == 1 and not left & board.placed:
            return iter([Finding(self.level, cleared_by(left), partial(self.tell_single, board), left)])
        # With more cases than a reader can check at a glance, a what-if tells it better.
        return (found for found in super().findings(board) if found.level < Level.CROSS or size(left) <= 5)

    def tell_single(self, board: Board) -> Reason:
        return self.reason(board, cleared_by(self.left(board)) & board.alive, f"{self.subject(board)}.")

    def closings(self, board: Board, gone: Group) -> Iterator[Finding]:
        # A variant's own clues usually say the same thing more plainly.
        return (found._replace(effort=found.effort + 20) for found in super().closings(board, gone))

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return Shade(cells_in(self.options), "evidence" if self.cites else "focus"), *rings(self.left(board))


class CellChoice(DigitChoice):
    def __init__(self, book: Book, cell: Cell) -> None:
        super().__init__(book, str(cell), IN_CELL[cell], "sudoku.naked-single")
        self.cell = cell

    def subject(self, board: Board) -> str:
        digits = board.digits(self.cell)
        if len(digits) > 1 or board.placed & self.options:
            return f"{self.cell} is {either(digits)}"
        return f"{self.cell} must be {digits[0]}, its last candidate"

    def nothing_left(self, board: Board) -> str:
        return f"{self.cell} has no candidate left"

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if board.supposed_from or size(self.left(board)) > 1:
            yield from super().parts(board, gone)
            return
        # Beyond its houses, a digit that is written in clears its cage, its line or the other balls.
        [digit] = board.digits(self.cell)
        for region in self.book.regions:
            if self.cell in region.cells and digit in region.digits and (lost := gone & pencil(region.cells, [digit])):
                gone &= ~lost
                yield Finding(Level.CLUE, lost, partial(self.tell_region, board, region, digit, lost))
        if gone:
            yield from super().parts(board, gone)

    def tell_region(self, board: Board, region: Region, digit: int, gone: Group) -> Reason:
        text = f"{self.cell} is {digit}, and {region.name} can have only one {digit}, so {cant(gone)}."
        return Reason(region.rule, text, (region.clue,), (Shade(region.cells), *self.picture(board)), region.clause)

    def tell_closed(self, board: Board, gone: Group) -> Reason:
        return super().tell_closed(board, gone)._replace(rule="sudoku.either-way")


class Place(DigitChoice):
    """Where a digit goes in a region that must hold it once."""

    def __init__(self, book: Book, region: Region, digit: int, rule: str) -> None:
        super().__init__(book, region.name, pencil(region.cells, [digit]), rule, region.clue)
        self.region, self.digit, self.clause = region, digit, region.clause
        self.level = Level.SINGLE if region.rule == "sudoku" else Level.CLUE

    def subject(self, board: Board) -> str:
        cells = cells_in(self.left(board))
        if len(cells) == 1:
            return f"{cells[0]} must be {self.digit}: {self.name} has no other place for it"
        return f"{self.name} has room for {self.digit} only in {listed(cells, most=9)}"

    def nothing_left(self, board: Board) -> str:
        return f"{self.name} has no place left for {self.digit}"

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if size(self.left(board)) > 1 or board.supposed_from:
            yield from (part._replace(level=max(part.level, Level.LOCKED)) for part in super().parts(board, gone))

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        text = f"{self.subject(board)}, {seen_by(self.book, self.left(board), gone)}."
        rule = "sudoku.pointing" if self.name.startswith("box") else "sudoku.claiming"
        if not shared_house(*cells_in(self.left(board) | gone)):
            rule = "sudoku.either-way"
        return self.reason(board, gone, text, rule=rule if self.region.rule == "sudoku" else self.rule)

    def tell_closed(self, board: Board, gone: Group) -> Reason:
        reason = super().tell_closed(board, gone)
        return reason._replace(rule="sudoku.either-way") if self.region.rule == "sudoku" else reason
