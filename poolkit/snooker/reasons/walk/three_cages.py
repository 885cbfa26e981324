"""Deductions from the six cages together (S7): at least three collect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.engine.reason import Reason
from poolkit.grid import Cell
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.snooker.pieces import CAGES, POTS, Pot
from poolkit.snooker.reasons.walk.cages import CageSum, potting_marks
from poolkit.snooker.reasons.walk.pots import PotChoice
from poolkit.snooker.setup import Setup
from poolkit.support.grammar import either, listed, spans
from poolkit.support.groups import BROKEN, Group, pencil, union


def pencil_in(book: Book, game: Setup, turns: list[PotChoice]) -> None:
    cages = [CageSum(book, game, pocket, turns) for pocket in game.pockets]
    ThreeCages(book, cages, game.exactly_three)
    AllCages(book, cages)


def _cells(cages: Iterable[CageSum]) -> tuple[Cell, ...]:
    return tuple(cell for cage in cages for cell in cage.cells)


def _pockets(cages: Iterable[CageSum]) -> str:
    return listed(cage.pocket for cage in cages)


class ThreeCages(Move):
    """Count the cages that are known to collect, and those that still can."""

    clause = "S7"

    def __init__(self, book: Book, cages: list[CageSum], strict: bool) -> None:
        super().__init__(book, union(cage.collects | cage.misses for cage in cages), "snooker.cages", CAGES)
        self.cages, self.strict = cages, strict

    def can(self, alive: Group) -> list[CageSum]:
        return [cage for cage in self.cages if cage.collects & alive]

    def must(self, alive: Group) -> list[CageSum]:
        return [cage for cage in self.cages if not cage.misses & alive]

    def strike(self, alive: Group) -> Group:
        can = self.can(alive)
        must = self.must(alive)
        if len(can) < 3 or (self.strict and len(must) > 3):
            return BROKEN
        gone = 0
        if len(can) == 3:
            gone |= union(cage.misses for cage in can)
        if self.strict and len(must) == 3:
            gone |= union(cage.collects for cage in self.cages if cage not in must)
        return gone

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        yield CagesCounted(self, board, gone)

    def broken(self, board: Board) -> Deduction:
        return CagesCounted(self, board, BROKEN)

    def picture(self, board: Board) -> tuple[Mark, ...]:
        can = self.can(board.alive)
        too_few = len(can) <= 3
        return (Shade(_cells(can if too_few else self.must(board.alive)), "focus"),)

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        can = self.can(board.alive)
        rows = ((str(cage.pocket), "can" if cage in can else "can't") for cage in self.cages)
        struck = tuple((row, 0) for row, cage in enumerate(self.cages, 1) if cage not in can)
        return (Jotting("The cages", (("pocket", "collect?"), *rows), struck),)


@dataclass(frozen=True)
class CagesCounted(Deduction):
    """The count settles the rest, or cannot be met."""

    move: ThreeCages

    def reason(self) -> Reason:
        can = self.move.can(self.board.alive)
        must = self.move.must(self.board.alive)
        if not can:
            text = "Three cages must collect, and none can."
        elif len(can) < 3:
            text = f"Three cages must collect, and only {_pockets(can)} can."
        elif self.gone == BROKEN:
            text = f"Exactly three cages may collect, and those at {_pockets(must)} all do."
        elif len(can) == 3:
            text = f"Three cages must collect, and only those at {_pockets(can)} still can, so all three do."
        else:
            text = f"The cages at {_pockets(must)} collect, and exactly three do, so no other can."
        return self.illustrated(text)


class AllCages(Move):
    """The six cages' sums at one look. If only three can match they all do, and fewer is a contradiction."""

    level = Level.CROSS  # a walk takes them one by one, except in a what-if
    clause = "S7"

    def __init__(self, book: Book, cages: list[CageSum]) -> None:
        super().__init__(book, union(cage.watch for cage in cages), "snooker.cages", CAGES, POTS)
        self.cages = cages

    def failing(self, alive: Group) -> list[CageSum]:
        """Those that are out already, or can't match what is potted there."""
        failing = []
        for cage in self.cages:
            if not cage.collects & alive or cage.collects & cage.strikes(alive | cage.misses):
                failing.append(cage)
        return failing

    def strike(self, alive: Group) -> Group:
        failing = self.failing(alive)
        if len(failing) != 3:
            return BROKEN if len(failing) > 3 else 0
        return union(cage.collects if cage in failing else cage.misses for cage in self.cages)

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        yield CagesFail(self, board, gone)

    def broken(self, board: Board) -> Deduction:
        return CagesFail(self, board, BROKEN)

    def picture(self, board: Board) -> tuple[Mark, ...]:
        failing = self.failing(board.alive)
        rest = [cage for cage in self.cages if cage not in failing]
        pots = self.book.each(Pot, board.alive & union(cage.pots for cage in failing))
        return Shade(_cells(failing), "blocker"), Shade(_cells(rest), "focus"), *potting_marks(pots)

    def pencilled(self, board: Board) -> Group:
        return pencil(_cells(self.failing(board.alive)))

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        """All six cages, with those that fail struck out."""
        failing = self.failing(board.alive)
        rows = [("pocket", "gets", "cage can make")]
        struck = []
        for cage in self.cages:
            if cage in failing:
                struck.append((len(rows), 0))
            gets = spans(cage.potted(board.alive)) or "nothing"
            rows.append((str(cage.pocket), gets, spans(cage.sums(board.alive))))
        return (Jotting("The cages", tuple(rows), tuple(struck)),)


@dataclass(frozen=True)
class CagesFail(Deduction):
    """Three cages fail, so the others collect; or more do, which is a contradiction."""

    move: AllCages

    @property
    def level(self) -> Level:
        return Level.CLUE if self.gone == BROKEN else self.move.level

    @property
    def failing(self) -> list[CageSum]:
        return self.move.failing(self.board.alive)

    def clues(self) -> Iterable[str]:
        return (clue for cage in self.failing for clue in cage.cites)

    def why(self) -> str:
        empty = []
        short = []
        out = []
        for cage in self.failing:
            potted = cage.potted(self.board.alive)
            if not potted:
                empty.append(cage.pocket)
            elif potted.isdisjoint(cage.sums(self.board.alive)):
                short.append(f"{spans(potted)} at {cage.pocket}")
            else:
                out.append(f"the cage at {cage.pocket} is out already")
        told = []
        if empty:
            told.append(f"no ball goes into {either(empty)}")
        if short:
            told.append(f"the cages can't make {', nor '.join(short)}")
        return ", and ".join(told + out)

    def reason(self) -> Reason:
        if self.gone == BROKEN:
            return self.illustrated(f"fewer than three cages match: {self.why()}.")
        rest = _pockets(cage for cage in self.move.cages if cage not in self.failing)
        return self.illustrated(f"{self.why()}. So the three that match their pots are {rest}.")
