"""Cells that hold one of a few sets of digits: a renban's runs, a cage's combinations, a colour's balls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.groups import (
    ALL_DIGITS,
    Group,
    candidates,
    cells_in,
    cleared_by,
    digits_in,
    one,
    pencil,
    singly,
    size,
    union,
)
from poolkit.engine.moves import Case, Choice, Finding, Level, Move, Reason
from poolkit.engine.phrases import cant, rings, seen_by
from poolkit.english import a, capital, either, first_to_fit, listed
from poolkit.grid import DIGITS, Cell
from poolkit.scene import Mark, Shade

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


def written(digits: Iterable[int]) -> str:
    return "".join(map(str, digits))


def pencil_in(book: Book, holder: Holder, sets: Mapping[Case, Digits]) -> None:
    choice = SetChoice(book, holder, sets)
    MustHold(choice)
    if len(holder.cells) <= 6:
        Deal(choice)


class SetChoice(Choice):
    level = Level.CLUE
    recaps = True

    def __init__(self, book: Book, holder: Holder, sets: Mapping[Case, Digits]) -> None:
        super().__init__(book, holder.name, sets, holder.rule, *holder.cites, reach=pencil(holder.cells))
        self.cells, self.noun, self.clause, self.purpose = holder.cells, holder.noun, holder.clause, holder.purpose
        self.sets = {book.group([case]): digits for case, digits in sets.items()}
        nobody = f"no {holder.member}" if holder.member else "none of its cells"
        for option, digits in self.sets.items():
            for cell in self.cells:
                book.needs(option, pencil([cell], digits))
            for digit in set(digits):
                book.needs(option, pencil(self.cells, [digit]), f"{nobody} can be {digit}")

    def live(self, alive: Group) -> list[Digits]:
        return [digits for option, digits in self.sets.items() if option & alive]

    def subject(self, board: Board) -> str:
        live = self.live(board.alive)
        return f"{self.purpose}{self.name} {'must' if len(live) == 1 else 'can only'} hold {either(map(written, live))}"

    def nothing_left(self, board: Board) -> str:
        return f"{self.purpose}no {self.noun} is left for {self.name}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return (Shade(self.cells),)

    def tell_forced(self, board: Board, gone: Group, sure: Group) -> Reason:
        return self.tell_sure(board, sure) if sure else self.tell_digits(board, gone)


class MustHold(Move):
    """A digit that is in every surviving set is somewhere in these cells."""

    level = Level.LOCKED

    def __init__(self, choice: SetChoice) -> None:
        super().__init__(choice.book, choice.options | pencil(choice.cells))
        self.choice = choice
        self.spots = {digit: pencil(choice.cells, [digit]) for digit in DIGITS}

    def musts(self, alive: Group) -> Iterator[tuple[int, Group]]:
        live = self.choice.live(alive)
        return ((digit, alive & self.spots[digit]) for digit in DIGITS if live and all(digit in held for held in live))

    def strike(self, alive: Group) -> Group:
        return union(self.book.excluded(places) & ALL_DIGITS for _, places in self.musts(alive) if places)

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        for digit, places in self.musts(board.alive):
            if places and (lost := gone & self.book.excluded(places)):
                sure = places if size(places) == 1 else 0
                lost |= cleared_by(sure) & board.alive
                yield Finding(self.level, lost, partial(self.tell, board, digit, places, lost), sure)

    def tell(self, board: Board, digit: int, places: Group, gone: Group) -> Reason:
        choice, cells = self.choice, cells_in(places)
        if len(cells) == 1:
            others = gone & ~cleared_by(places)
            ending = f"and only {cells[0]} can take it" + (f". So {cant(others)}" if others else "")
        else:
            ending = f"in {either(cells)}, {seen_by(self.book, places, gone)}"
        wordings = (
            f"{choice.subject(board)}{why}. That takes {a(digit)}, {ending}." for why in (choice.since(board), "")
        )
        cites = (*choice.cites, *(region.clue for region in self.book.between(places, gone)))
        marks = (Shade(choice.cells), *rings(places))
        return Reason(choice.rule, capital(first_to_fit(*wordings)), cites, marks, choice.clause)


class Deal(Move):
    """A set must be dealt out, one digit to each cell."""

    def __init__(self, choice: SetChoice) -> None:
        super().__init__(choice.book, choice.options | pencil(choice.cells))
        self.choice = choice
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
        deals = {o: self.dealt(alive, cells, digits) for o, digits in self.choice.sets.items() if o & alive}
        return self.watch & ~union(option | used for option, used in deals.items() if used)

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if closed := gone & self.choice.options:
            yield Finding(self.level, closed, partial(self.tell_closed, board, closed), effort=1)
        # With more than three cells, one digit makes a sentence.
        shares = [gone & pencil([cell]) for cell in cells_in(gone)]
        for lost in shares if len(self.choice.cells) <= 3 else singly(gone & ALL_DIGITS):
            yield Finding(self.level, lost, partial(self.tell_digits, board, lost), effort=1)

    def reason(self, board: Board, *wordings: str) -> Reason:
        choice = self.choice
        return Reason(choice.rule, capital(first_to_fit(*wordings)), choice.cites, choice.picture(board), choice.clause)

    def crowded(self, board: Board, cells: Sequence[Cell], digits: Digits) -> str:
        """Name cells that have too few of these digits between them, or a digit that none of them takes."""
        for digit in digits:
            if not any(digit in board.digits(cell) for cell in cells):
                return f"{cells[0]} can't be {digit}" if len(cells) == 1 else f"no other cell can be {digit}"
        for count in range(1, len(cells) + 1):
            for some in combinations(cells, count):
                room = [digit for digit in digits if any(digit in board.digits(cell) for cell in some)]
                if len(room) < count:
                    return (
                        f"{listed(some)} would have {f'only {listed(room)} between them' if room else 'no digit left'}"
                    )
        raise AssertionError("Hall's theorem: digits that cannot be dealt crowd some cells")

    def tell_closed(self, board: Board, closed: Group) -> Reason:
        choice = self.choice
        sets = [choice.sets[option] for option in singly(closed)]
        full = "; nor ".join(f"{written(held)}, since {self.crowded(board, choice.cells, held)}" for held in sets)
        short = f"{either(map(written, sets))}: there is no way to give each cell one of the digits"
        return self.reason(board, *(f"{choice.name} can't hold {why}." for why in (full, short)))

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        choice, [cell] = self.choice, cells_in(gone)
        others, cases = [other for other in choice.cells if other != cell], []
        for _, digit in candidates(gone):
            fates = defaultdict(list)
            for held in (held for held in choice.live(board.alive) if digit in held):
                at = held.index(digit)
                fates[self.crowded(board, others, held[:at] + held[at + 1 :])].append(written(held))
            told = "; ".join(f"in {either(sets)}, {fate}" for fate, sets in fates.items())
            cases.append(f"{f'for {digit}, ' if size(gone) > 1 else ''}{told or 'none of those has one'}")
        opening = f"{choice.subject(board)}, so {cant(gone)}"
        short = f"{opening}: the other cells could not take the rest."
        return self.reason(board, f"{opening}: {'; '.join(cases)}.", short)
