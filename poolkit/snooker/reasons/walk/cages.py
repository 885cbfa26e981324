"""Deductions from one cage (S7): whether it can collect, and what that takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from poolkit.engine.book import Board, Book
from poolkit.engine.choices import Choice
from poolkit.engine.moves import Contradiction, Deduction, Level, Move
from poolkit.engine.phrases import cant, closes, rings
from poolkit.engine.reason import Reason
from poolkit.grid import Cell, shared_house
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.snooker.pieces import CAGES, POTS, SHORT_TURNS, Collects, Pot
from poolkit.snooker.reasons.walk.pots import PotChoice, lines
from poolkit.snooker.setup import Setup
from poolkit.support.grammar import capital, either, listed, spans
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, digits_in, living, one, pencil, union

SMALL = 3  # cells in a cage whose fillings are few enough to go through


def totals(amounts: Iterable[Iterable[int]]) -> set[int]:
    """Every sum of one amount from each."""
    sums = {0}
    for each in amounts:
        sums = {total + amount for amount in each for total in sums}
    return sums


def potting_marks(pots: list[Pot]) -> tuple[Mark, ...]:
    return *rings(pencil((pot.cue for pot in pots), [8])), *lines(pots)


class CageSum(Move):
    """A cage collects when its digits add up to the balls potted in its pocket."""

    level = Level.LOCKED
    clause = "S7"

    def __init__(self, book: Book, game: Setup, pocket: Cell, turns: list[PotChoice]) -> None:
        self.pocket, self.strict = pocket, game.exactly_three
        self.cells = game.cage(pocket)
        self.name = f"the cage at {pocket}"
        Choice(book, self.name, [Collects(pocket, True), Collects(pocket, False)], "snooker.cages", CAGES)
        self.collects = book.group([Collects(pocket, True)])
        self.misses = book.group([Collects(pocket, False)])

        def added(pot: Pot) -> list[int]:
            return [pot.value if pot.pocket == pocket else 0]

        # For each turn: what it can add to this pocket, and by which pots.
        self.adding = [dict(book.grouped(Pot, turn.options, added)) for turn in turns]
        every_pot = union(turn.options for turn in turns)
        self.pots = every_pot & ~union(adding.get(0, 0) for adding in self.adding)
        pairs = combinations(range(len(self.cells)), 2) if len(self.cells) <= SMALL else ()
        self.unequal = [(a, b) for a, b in pairs if self.cells[a].sees(self.cells[b])]
        self.digits = pencil(self.cells)
        self._sums: dict[Group, set[int]] = book.memo()
        watch = every_pot | self.digits | self.collects | self.misses
        houses = (str(shared_house(self.cells[a], self.cells[b])) for a, b in self.unequal)
        super().__init__(book, watch, "snooker.cages", CAGES, POTS, *houses)

    def amounts(self, alive: Group) -> list[list[int]]:
        return [living(adding, alive) for adding in self.adding]

    def potted(self, alive: Group) -> set[int]:
        """What its pocket can get, if it gets any ball."""
        return totals(self.amounts(alive)) - {0}

    def fillings(self, alive: Group) -> list[tuple[int, ...]]:
        """The ways to fill a small cage; none for a large one, which has too many to list."""
        if len(self.cells) > SMALL:
            return []
        every = product(*(digits_in(alive, cell) for cell in self.cells))
        return [held for held in every if all(held[a] != held[b] for a, b in self.unequal)]

    def sums(self, alive: Group) -> set[int]:
        digits = alive & self.digits
        if digits in self._sums:
            return self._sums[digits]
        if len(self.cells) <= SMALL:
            sums = set(map(sum, self.fillings(digits)))
        else:
            sums = totals(digits_in(digits, cell) for cell in self.cells)
        return self.book.remember(self._sums, digits, sums)

    def strike(self, alive: Group) -> Group:
        amounts = self.amounts(alive)
        potted = totals(amounts)
        sums = self.sums(alive)
        if not sums & potted:
            return self.collects if alive & self.misses else BROKEN
        if alive & self.misses:
            return self.misses if self.strict and len(sums | potted) == 1 else 0
        gone = 0
        for cell in self.cells:
            for digit in digits_in(alive, cell):
                written_in = alive & ~pencil([cell]) | one(cell, digit)
                if not potted & self.sums(written_in):
                    gone |= one(cell, digit)
        for turn, adding in enumerate(self.adding):
            others = totals(amounts[:turn] + amounts[turn + 1 :])
            for amount, pots in adding.items():
                if not any(amount + rest in sums for rest in others):
                    gone |= pots
        return gone

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if gone & (self.collects | self.misses):
            yield CageSettled(self, board, gone)
        else:
            yield CageMustMatch(self, board, gone)

    def broken(self, board: Board) -> Deduction:
        return CageCannotMatch(self, board)

    def balls(self, alive: Group) -> str:
        """Which balls must, and which may, go into the pocket, and what they add to."""
        must: list[str] = []
        may: list[str] = []
        for turn, adding in enumerate(self.adding):
            pots = self.book.each(Pot, alive & self.pots & union(adding.values()))
            if not pots:
                continue
            names = either(dict.fromkeys(f"{pot.colour} {pot.value}" for pot in pots))
            if not turn:
                names = f"the opening pot ({names})"
            if adding.get(0, 0) & alive:
                may.append(names)
            else:
                must.append(names)
        told = (f"{verb} {listed(balls)}" for verb, balls in (("takes", must), ("may take", may)) if balls)
        return f"its pocket {' and '.join(told)}, for a total of {spans(self.potted(alive))}"

    def adds_to(self, alive: Group) -> str:
        sums = self.sums(alive)
        if not sums:
            return "its cells can't all be filled"
        whose = "its digits" if len(self.cells) <= SMALL else "its cells' candidates, each taken by itself,"
        return f"{whose} add to {spans(sums)}"

    def mismatch(self, alive: Group) -> str:
        if not self.potted(alive):
            return "no pot that is left goes into its pocket"
        return f"{self.balls(alive)}, but {self.adds_to(alive)}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return Shade(self.cells, "focus"), *potting_marks(self.book.each(Pot, self.pots & board.alive))

    def pencilled(self, board: Board) -> Group:
        return self.digits

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        """What each pot can add to its pocket, beside what its digits can make."""
        amounts = self.amounts(board.alive)
        rows = [("pot", "adds")]
        for name, each in zip(SHORT_TURNS, amounts, strict=True):
            if any(each):
                rows.append((name, either(sorted(each))))
        rows.append(("total potted", spans(totals(amounts))))
        rows.append(("digits add to", spans(self.sums(board.alive)) or "nothing"))
        return (Jotting(capital(self.name), tuple(rows)),)


@dataclass(frozen=True)
class CageSettled(Deduction):
    """The cage can't collect, or can't help it."""

    move: CageSum
    effort = 3

    def reason(self) -> Reason:
        cage, alive = self.move, self.board.alive
        if self.gone & cage.collects:
            return self.illustrated(f"{cage.name} can't collect: {cage.mismatch(alive)}.")
        return self.illustrated(f"{cage.name} collects: {cage.balls(alive)}, and {cage.adds_to(alive)}.")


@dataclass(frozen=True)
class CageMustMatch(Deduction):
    """The cage collects, so digits and pots that can make no match go."""

    move: CageSum
    effort = 3

    def reason(self) -> Reason:
        cage, alive = self.move, self.board.alive
        potted = cage.potted(alive)
        if self.struck & ALL_DIGITS and self.struck & ~ALL_DIGITS:  # with two things to say, the table lists the balls
            text = f"{cage.name} must collect, and its pots (see the table) total {spans(potted)}."
        else:
            text = f"{cage.name} must collect, and {cage.balls(alive)}."
        if self.struck & ALL_DIGITS:
            fillings = [_added(held) for held in cage.fillings(alive) if sum(held) in potted]
            ways = f"can only be {either(fillings)}" if 0 < len(fillings) <= 6 else "must make that"
            text += f" {' + '.join(map(str, cage.cells))} {ways}, so {cant(self.struck)}."
        if self.struck & ~ALL_DIGITS:
            text += f" The cage can make {spans(cage.sums(alive))}, which rules out {closes(self.book, self.struck)}."
        return self.illustrated(text)


def _added(digits: Iterable[int]) -> str:
    return "+".join(map(str, digits))


@dataclass(frozen=True)
class CageCannotMatch(Contradiction):
    move: CageSum

    def reason(self) -> Reason:
        return self.illustrated(f"{self.move.name} must collect, and can't: {self.move.mismatch(self.board.alive)}.")
