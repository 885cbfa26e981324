"""A cell chooses a digit, and a digit chooses a cell in each house: singles, pointing and claiming."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.choices import Choice, ChoiceDeduction, ClosedOptions
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.engine.phrases import absence, cant, closes, rings, seen_by
from poolkit.engine.reason import Reason
from poolkit.grid import BOXES, CELLS, COLUMNS, DIGITS, HOUSES, ROWS, Cell, shared_house, spelt
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.support.grammar import capital, either, listed
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    IN_CELL,
    Group,
    candidates,
    cells_in,
    cleared_by,
    entered,
    pencil,
    singly,
    size,
)

BOX_CELLS = {box.cells for box in BOXES}


def pencil_in(book: Book) -> None:
    Givens(book, 0, "given")
    for cell in CELLS:
        CellChoice(book, cell)
    for box, line in product(BOXES, ROWS + COLUMNS):
        if cells := set(box.cells) & set(line.cells):
            book.guesses |= {pencil(cells, [digit]): f"the {digit} of {box} is in {line}" for digit in DIGITS}
    # Boxes first: that is where a player looks first.
    for house in sorted(book.regions, key=lambda house: house.cells not in BOX_CELLS):
        for digit in DIGITS:
            Place(book, house, digit, "sudoku.hidden-single")


class Givens(ByEye):
    """Each given clears its houses. It is the first step of a solve, and never needed again."""

    level = Level.SINGLE

    def deductions(self, board: Board) -> Iterator[Deduction]:
        if not board.alive & self.cleared:
            return
        givens = board.placed
        for given in singly(givens):
            if twins := cleared_by(given) & givens:
                yield TwinGivens(self, board, BROKEN, given, twins)
                return
        yield CleanUp(self, board, cleared_by(givens))

    @cached_property
    def cleared(self) -> Group:
        return cleared_by(entered(self.book.puzzle.fixed))

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & pencil(found.board.grid)


@dataclass(frozen=True)
class CleanUp(Deduction):
    def clues(self) -> Iterable[str]:
        filled = set(self.board.grid)
        return (str(house) for house in HOUSES if not filled.isdisjoint(house.cells))

    def reason(self) -> Reason:
        text = "Each given clears its digit from the rest of its row, column and box."
        if closed := self.board.alive & ~self.after.alive & ~ALL_DIGITS:
            text += f" Whatever needs a digit that has gone goes with it: here, {closes(self.book, closed)}."
        return Reason("given", text, pencil=ALL_DIGITS & ~self.struck)


@dataclass(frozen=True)
class TwinGivens(Deduction):
    """A given sees others of its digit."""

    given: Group
    twins: Group

    @property
    def house(self) -> Region:
        return next(self.book.between(self.given, self.twins))

    def clues(self) -> Iterable[str]:
        return [self.house.clue]

    def reason(self) -> Reason:
        first, second, *_ = candidates(self.given | self.twins)
        text = f"{first.cell} and {second.cell} are both given as {first.digit}, in {self.house.name}."
        return Reason("given", text, rings(self.given | self.twins, "blocker"))


class DigitChoice(Choice):
    """A choice among candidates. When one is left it is written in, even if that removes nothing."""

    level = Level.SINGLE

    def deductions(self, board: Board) -> Iterator[Deduction]:
        left = self.left(board)
        if size(left) == 1 and not left & board.placed:
            return iter([Single(self, board, cleared_by(left), placed=left)])
        found = super().deductions(board)
        # With more cases than a reader can check at a glance, a what-if tells it better.
        return found if size(left) <= 5 else (each for each in found if each.level < Level.CROSS)

    def closing(self, board: Board, options: Group) -> Deduction:
        return EitherWay(self, board, options)

    def called(self, rule: str) -> str:
        """The kind of step that sudoku has this name for."""
        return rule

    def pencilled(self, board: Board) -> Group:
        return 0


@dataclass(frozen=True)
class Single(ChoiceDeduction):
    """A cell's last candidate, or a digit's last place."""

    @property
    def level(self) -> Level:
        return self.move.level

    def reason(self) -> Reason:
        return self.illustrated(f"{self.move.subject(self.board)}.")


@dataclass(frozen=True)
class EitherWay(ClosedOptions):
    """Each of a few candidates closes these options."""

    move: DigitChoice

    @property
    def effort(self) -> int:
        # A variant's own clues usually say the same thing more plainly.
        return super().effort + 20

    @property
    def rule(self) -> str:
        return self.move.called("sudoku.either-way")


class CellChoice(DigitChoice):
    def __init__(self, book: Book, cell: Cell) -> None:
        super().__init__(book, str(cell), IN_CELL[cell], "sudoku.naked-single")
        self.cell = cell

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if not board.supposed_from and size(self.left(board)) == 1:
            [digit] = board.digits(self.cell)
            for region in self.book.regions:
                its_own = self.cell in region.cells and digit in region.digits
                if its_own and (lost := gone & pencil(region.cells, [digit])):
                    gone &= ~lost
                    yield ClearsRegion(self, board, lost, region)
        if gone:
            yield from super().parts(board, gone)

    def subject(self, board: Board) -> str:
        digits = board.digits(self.cell)
        if len(digits) > 1 or board.placed & self.options:
            return f"{self.cell} is {either(digits)}"
        if board.supposed_from:
            return f"{self.cell} can only be {digits[0]}"
        return f"{self.cell} must be {digits[0]}, its last candidate"

    def nothing_left(self) -> str:
        return f"{self.cell} has no candidate left"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        shade = Shade((self.cell,), "focus")
        left = self.left(board)
        if size(left) > 1 or left & board.placed:
            return shade, *rings(left)
        return shade, *absence(board, self.options), *rings(left, "focus")


@dataclass(frozen=True)
class ClearsRegion(ChoiceDeduction):
    """Beyond its houses, a digit that is written in clears its cage, its line or the other balls."""

    region: Region
    level = Level.CLUE

    def clues(self) -> Iterable[str]:
        return [self.region.clue]

    def reason(self) -> Reason:
        [(cell, digit)] = candidates(self.left)
        region = self.region
        text = f"{cell} is {digit}, and {region.name} can have only one {digit}, so {cant(self.struck)}."
        marks = (Shade(region.cells), *self.move.picture(self.board))
        return Reason(region.rule, text, marks, region.clause, pencil=self.struck)


class Place(DigitChoice):
    """Where a digit goes in a region that must hold it once."""

    cases_level = Level.LOCKED

    def __init__(self, book: Book, region: Region, digit: int, rule: str) -> None:
        super().__init__(book, region.name, pencil(region.cells, [digit]), rule, region.clue)
        self.region, self.digit, self.clause = region, digit, region.clause
        self.level = Level.SINGLE if region.is_house else Level.CLUE

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if size(self.left(board)) > 1 or board.supposed_from:
            yield from super().parts(board, gone)

    def removing(self, board: Board, digits: Group) -> Deduction:
        return SeenFromEveryPlace(self, board, digits)

    def called(self, rule: str) -> str:
        """Only a house's deductions go by sudoku's names."""
        return rule if self.region.is_house else self.rule

    def subject(self, board: Board) -> str:
        cells = cells_in(self.left(board))
        if len(cells) != 1:
            return f"{self.name} has room for {self.digit} only in {listed(cells, most=9)}"
        if board.supposed_from:
            return f"the {self.digit} of {self.name} is {cells[0]}"
        return f"{cells[0]} must be {self.digit}: {self.name} has no other place for it"

    def nothing_left(self) -> str:
        return f"{self.name} has no place left for {self.digit}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return Shade(cells_in(self.options)), *absence(board, self.options), *rings(self.left(board), "focus")

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        """Where each digit can go in a region whose cells are scattered."""
        if self.region.is_house:
            return ()
        rows = [("digit", "can be on")]
        for digit in DIGITS:
            cells = cells_in(board.alive & pencil(self.region.cells, [digit]))
            places = spelt(cells) if len(cells) < 4 else f"{len(cells)} places"
            rows.append((str(digit), places))
        return (Jotting(capital(self.name), tuple(rows)),)


@dataclass(frozen=True)
class SeenFromEveryPlace(ChoiceDeduction):
    """Pointing and claiming: cells that see all of a digit's places in a region lose it."""

    move: Place

    @property
    def rule(self) -> str:
        if not shared_house(*cells_in(self.left | self.struck)):
            return self.move.called("sudoku.either-way")
        in_a_box = self.move.region.cells in BOX_CELLS
        return self.move.called("sudoku.pointing" if in_a_box else "sudoku.claiming")

    def reason(self) -> Reason:
        return self.illustrated(f"{self.move.subject(self.board)}, {seen_by(self.book, self.left, self.struck)}.")
