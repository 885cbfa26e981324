"""Cells that hold one of a few sets of digits: a renban's runs, a cage's combinations, a colour's balls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from poolkit.clues import Case
from poolkit.engine.book import Board, Book, Lack, Region
from poolkit.engine.choices import Choice, LostDigits, SureDigits
from poolkit.engine.lacks import causes
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.engine.phrases import cant, rings, seen_by
from poolkit.engine.reason import Reason
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.support.grammar import a, capital, either, listed, written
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
MOST_TABLED = 16  # sets
MOST_CASES = 4  # that a sentence goes through; more go in a table


class SetClue(NamedTuple):
    """A cage, a line or a colour: its cells, and what to call them and their sets."""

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


def pencil_in(book: Book, clue: SetClue, sets: Mapping[Case, Digits]) -> None:
    choice = SetChoice(book, clue, sets)
    MustHold(choice)
    if len(clue.cells) <= 6:
        Deal(choice)


class SetChoice(Choice):
    level = Level.CLUE
    recaps = True

    def __init__(self, book: Book, clue: SetClue, sets: Mapping[Case, Digits]) -> None:
        super().__init__(book, clue.name, sets, clue.rule, *clue.cites, reach=pencil(clue.cells))
        self.clue, self.cells, self.noun, self.clause = clue, clue.cells, clue.noun, clue.clause
        self.sets = {digits: book.group([case]) for case, digits in sets.items()}
        nobody = f"no {clue.member}" if clue.member else "none of its cells"
        for digits, option in self.sets.items():
            for cell in self.cells:
                book.needs(option, pencil([cell], digits))
            for digit in set(digits):
                book.needs(option, pencil(self.cells, [digit]), Lack(nobody, "can be", (str(digit),)))

    def link(self, board: Board, used: Group, sure: Group) -> Deduction:
        if sure:
            return SureDigits(self, board, used | cleared_by(sure), placed=sure)
        return LostDigits(self, board, used)

    def subject(self, board: Board) -> str:
        live = living(self.sets, board.alive)
        must = "must" if len(live) == 1 else "can only"
        return f"{self.clue.purpose}{self.name} {must} hold {either(map(written, live))}"

    def nothing_left(self) -> str:
        return f"{self.clue.purpose}no {self.noun} is left for {self.name}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return (Shade(self.cells),)

    def pencilled(self, board: Board) -> Group:
        return super().pencilled(board) | pencil(self.cells)

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        """The sets that are left, then those that have gone, cause by cause."""
        if len(self.sets) > MOST_TABLED:
            return ()
        fates = {"possible": board.alive & ~gone, "ruled out now": board.alive & gone}
        for lack, options in causes(board, self.options & ~board.alive).items():
            fates[str(lack)] = options
        fates["ruled out earlier"] = ~union(fates.values())
        rows = [(f"{self.noun}s", "")]
        struck = []
        for fate, options in fates.items():
            if held := living(self.sets, options):
                if not options & board.alive & ~gone:
                    struck.append((len(rows), 0))
                rows.append((" ".join(map(written, held)), fate))
        if len(rows) <= 2:
            return ()
        return (Jotting(capital(self.name), tuple(rows), tuple(struck)),)


class SetMove(Move):
    """Reasoning from a choice's sets and its cells together."""

    def __init__(self, choice: SetChoice) -> None:
        super().__init__(choice.book, choice.options | pencil(choice.cells), choice.rule, *choice.cites)
        self.choice, self.clause = choice, choice.clause

    def pencilled(self, board: Board) -> Group:
        return self.choice.pencilled(board)

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        return self.choice.jottings(board, gone)


class MustHold(SetMove):
    """A digit that is in every surviving set is somewhere in these cells."""

    level = Level.LOCKED

    def musts(self, alive: Group) -> Iterator[Group]:
        """The places left for each such digit."""
        live = living(self.choice.sets, alive)
        if not live:
            return
        for digit in sorted(set(DIGITS).intersection(*live)):
            if places := alive & pencil(self.choice.cells, [digit]):
                yield places

    def strike(self, alive: Group) -> Group:
        return union(self.book.excluded(places) & ALL_DIGITS for places in self.musts(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for places in self.musts(board.alive):
            if lost := gone & self.book.excluded(places):
                sure = places if size(places) == 1 else 0
                cleared = cleared_by(sure) & board.alive
                yield DigitInEverySet(self, board, lost | cleared, places, placed=sure)


@dataclass(frozen=True)
class DigitInEverySet(Deduction):
    move: MustHold
    places: Group

    @property
    def digit(self) -> int:
        return candidates(self.places)[0].digit

    def clues(self) -> Iterable[str]:
        return *self.move.cites, *(region.clue for region in self.book.between(self.places, self.gone))

    @property
    def facts(self) -> Group:
        choice = self.move.choice
        without_it = union(option for held, option in choice.sets.items() if self.digit not in held)
        return without_it | pencil(choice.cells, [self.digit]) & self.board.dead

    def reason(self) -> Reason:
        choice = self.move.choice
        cells = cells_in(self.places)
        if len(cells) > 1:
            where = f"in {either(cells)}, {seen_by(self.book, self.places, self.struck)}"
        else:
            where = f"and only {cells[0]} can take it"
            if others := self.struck & ~cleared_by(self.places):
                where += f". So {cant(others)}"
        text = f"{choice.subject(self.board)}{choice.since(self.board)}. That takes {a(self.digit)}, {where}."
        return self.illustrated(text, *rings(self.places, "focus"))


class Deal(SetMove):
    """A set must be dealt out, one digit to each cell."""

    def __init__(self, choice: SetChoice) -> None:
        super().__init__(choice)
        # Dealing to two cells is a glance; to five, real work.
        self.follows = len(choice.cells) <= 3
        self.level = {1: Level.CLUE, 2: Level.CLUE, 3: Level.SUBSET}.get(len(choice.cells), Level.CROSS)

    def dealt(self, alive: Group, cells: tuple[Cell, ...], digits: Digits) -> Group | None:
        """The candidates that some way of dealing uses, or None if there is no way."""
        if not cells:
            return 0
        used = 0
        for digit in set(digits).intersection(digits_in(alive, cells[0])):
            rest = self.dealt(alive, cells[1:], _less(digits, digit))
            if rest is not None:
                used |= rest | one(cells[0], digit)
        return used or None

    def strike(self, alive: Group) -> Group:
        cells = tuple(sorted(self.choice.cells, key=lambda cell: len(digits_in(alive, cell))))
        possible = 0
        for digits, option in self.choice.sets.items():
            if option & alive and (used := self.dealt(alive, cells, digits)):
                possible |= option | used
        return self.watch & ~possible

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if closed := gone & self.choice.options:
            yield SetsDontFit(self, board, closed)
        if len(self.choice.cells) <= 3:
            for cell in cells_in(gone):
                yield RestDoesntFit(self, board, gone & pencil([cell]))
        else:  # one digit is enough for a sentence
            for candidate in singly(gone & ALL_DIGITS):
                yield RestDoesntFit(self, board, candidate)


def _less(digits: Digits, digit: int) -> Digits:
    """Without one of this digit."""
    at = digits.index(digit)
    return digits[:at] + digits[at + 1 :]


def _crowded(board: Board, cells: Sequence[Cell], digits: Digits) -> str:
    """Name cells that have too few of these digits between them, or a digit that none of them takes."""

    def fits(digit: int, some: Sequence[Cell]) -> bool:
        return bool(board.alive & pencil(some, [digit]))

    for digit in digits:
        if not fits(digit, cells):
            return f"{cells[0]} can't be {digit}" if len(cells) == 1 else f"no other cell can be {digit}"
    for count in range(1, len(cells) + 1):
        for some in combinations(cells, count):
            room = [digit for digit in digits if fits(digit, some)]
            if len(room) < count:
                left = f"only {listed(room)} between them" if room else "no digit left"
                return f"{listed(some)} would have {left}"
    raise AssertionError("Hall's theorem: digits that cannot be dealt crowd some cells")


@dataclass(frozen=True)
class Undealt(Deduction):
    """No way of dealing uses what goes."""

    move: Deal
    effort = 1

    def tabled(self, text: str, rows: Sequence[tuple[str, ...]]) -> Reason:
        """With its cases in a table of their own, which starts with its heading."""
        move, board = self.move, self.board
        tables = (*move.jottings(board, self.gone), Jotting("Why not", tuple(rows)))
        return Reason(self.rule, capital(text), move.picture(board), move.clause, (), tables, move.pencilled(board))


@dataclass(frozen=True)
class SetsDontFit(Undealt):
    def reason(self) -> Reason:
        choice = self.move.choice
        faults = {written(held): _crowded(self.board, choice.cells, held) for held in living(choice.sets, self.struck)}
        if len(faults) > MOST_CASES:
            text = (
                f"{choice.name} can't hold {either(faults)}: as the table shows, the cells can't take one digit each."
            )
            return self.tabled(text, [(choice.noun, "because"), *faults.items()])
        cases = "; nor ".join(f"{held}, since {fault}" for held, fault in faults.items())
        return self.illustrated(f"{choice.name} can't hold {cases}.")


@dataclass(frozen=True)
class RestDoesntFit(Undealt):
    """With one of these digits in its cell, the other cells could not take the rest of any set."""

    def faults(self, cell: Cell, digit: int) -> dict[str, list[str]]:
        """What would go wrong, and in which sets."""
        choice = self.move.choice
        others = [other for other in choice.cells if other != cell]
        faults = defaultdict(list)
        for held in living(choice.sets, self.board.alive):
            if digit in held:
                fault = _crowded(self.board, others, _less(held, digit))
                faults[fault].append(written(held))
        return faults

    def reason(self) -> Reason:
        choice = self.move.choice
        opening = f"{choice.subject(self.board)}, so {cant(self.struck)}"
        cases = []
        rows = []
        for cell, digit in candidates(self.struck):
            faults = self.faults(cell, digit)
            rows += [(str(digit), " ".join(sets), fault) for fault, sets in faults.items()]
            told = "; ".join(f"in {either(sets)}, {fault}" for fault, sets in faults.items())
            which = f"for {digit}, " if size(self.struck) > 1 else ""
            cases.append(which + (told or "none of those has one"))
        if len(rows) > MOST_CASES:
            text = f"{opening}: as the table shows, the other cells could not take the rest."
            return self.tabled(text, [("digit", "in", "because"), *rows])
        return self.illustrated(f"{opening}: {'; '.join(cases)}.")
