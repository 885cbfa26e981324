"""Cells that hold one of a few sets of digits: a renban's runs, a cage's combinations, a colour's balls."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from poolkit.clues import Case
from poolkit.engine.book import Board, Book, Region
from poolkit.engine.moves import Choice, Deduction, Level, Move
from poolkit.grid import DIGITS, Cell
from poolkit.support.groups import (
    ALL_DIGITS,
    Group,
    candidates,
    cells_in,
    cleared_by,
    digits_in,
    living,
    one,
    pencil,
    singly,
    size,
    union,
)

Digits = tuple[int, ...]


class Holder(NamedTuple):
    """The cells, and what to call them and their sets."""

    name: str
    cells: tuple[Cell, ...]
    cites: tuple[str, ...]
    rule: str
    clause: str
    noun: str
    member: str = ""  # one of the cells, if there is a better word for it
    purpose: str = ""  # opens each sentence

    @property
    def region(self) -> Region:
        return Region(self.name, self.cells, self.cites[0], self.rule, self.clause)


def pencil_in(book: Book, holder: Holder, sets: Mapping[Case, Digits]) -> None:
    choice = SetChoice(book, holder, sets)
    MustHold(choice)
    if len(holder.cells) <= 6:
        Deal(choice)


class SetChoice(Choice):
    level = Level.CLUE

    def __init__(self, book: Book, holder: Holder, sets: Mapping[Case, Digits]) -> None:
        super().__init__(book, holder.name, sets, holder.rule, *holder.cites, reach=pencil(holder.cells))
        self.holder, self.cells, self.noun, self.clause = holder, holder.cells, holder.noun, holder.clause
        self.sets = {digits: book.group([case]) for case, digits in sets.items()}
        nobody = f"no {holder.member}" if holder.member else "none of its cells"
        for digits, option in self.sets.items():
            for cell in self.cells:
                book.needs(option, pencil([cell], digits))
            for digit in set(digits):
                book.needs(option, pencil(self.cells, [digit]), f"{nobody} can be {digit}")


class SetMove(Move):
    """Reasoning from a choice's sets and its cells together."""

    def __init__(self, choice: SetChoice) -> None:
        super().__init__(choice.book, choice.options | pencil(choice.cells), choice.rule, *choice.cites)
        self.choice, self.clause = choice, choice.clause


class MustHold(SetMove):
    """A digit that is in every surviving set is somewhere in these cells."""

    level = Level.LOCKED

    def musts(self, alive: Group) -> Iterator[Group]:
        """The places left for each such digit."""
        live = living(self.choice.sets, alive)
        common = [digit for digit in DIGITS if live and all(digit in held for held in live)]
        return filter(None, (alive & pencil(self.choice.cells, [digit]) for digit in common))

    def strike(self, alive: Group) -> Group:
        return union(self.book.excluded(places) & ALL_DIGITS for places in self.musts(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for places in self.musts(board.alive):
            if lost := gone & self.book.excluded(places):
                sure = places if size(places) == 1 else 0
                yield self.found(board, "holds", lost | cleared_by(sure) & board.alive, placed=sure, about=places)

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, *(region.clue for region in self.book.between(found.about, found.gone)))

    def facts(self, found: Deduction) -> Group:
        digit = candidates(found.about)[0].digit
        lacking = union(option for held, option in self.choice.sets.items() if digit not in held)
        return lacking | pencil(self.choice.cells, [digit]) & found.board.dead


class Deal(SetMove):
    """A set must be dealt out, one digit to each cell."""

    def __init__(self, choice: SetChoice) -> None:
        super().__init__(choice)
        # Dealing to two cells is a glance; to five, real work.
        self.follows = len(choice.cells) <= 3
        self.level = Level.CLUE if len(choice.cells) <= 2 else Level.SUBSET if self.follows else Level.CROSS

    def dealt(self, alive: Group, cells: tuple[Cell, ...], digits: Digits) -> Group | None:
        """The candidates that some way of dealing uses, or None if there is no way."""
        if not cells:
            return 0
        used = 0
        for digit in set(digits).intersection(digits_in(alive, cells[0])):
            at = digits.index(digit)
            if (rest := self.dealt(alive, cells[1:], digits[:at] + digits[at + 1 :])) is not None:
                used |= rest | one(cells[0], digit)
        return used or None

    def strike(self, alive: Group) -> Group:
        cells = tuple(sorted(self.choice.cells, key=lambda cell: len(digits_in(alive, cell))))
        deals = {o: self.dealt(alive, cells, digits) for digits, o in self.choice.sets.items() if o & alive}
        return self.watch & ~union(option | used for option, used in deals.items() if used)

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if closed := gone & self.choice.options:
            yield self.found(board, "closed", closed, effort=1)
        # With more than three cells, one digit makes a sentence.
        shares = [gone & pencil([cell]) for cell in cells_in(gone)]
        for lost in shares if len(self.choice.cells) <= 3 else singly(gone & ALL_DIGITS):
            yield self.found(board, "digits", lost, effort=1)
