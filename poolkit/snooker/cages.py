"""Deductions from the cages (S7): which can collect, and what that takes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, product

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import BROKEN, Group, cells_in, digits_in, one, pencil, union
from poolkit.engine.moves import Choice, Finding, Level, Move, Reason
from poolkit.engine.phrases import cant, closes, drawn
from poolkit.english import capital, either, first_to_fit, listed
from poolkit.grid import Cell, shared_house
from poolkit.scene import Shade
from poolkit.snooker.pieces import CAGES, POTS, Collects
from poolkit.snooker.pots import PotChoice, pots_in
from poolkit.snooker.setup import Setup

SMALL = 3  # cells in a cage whose fillings are few enough to go through


def pencil_in(book: Book, game: Setup, turns: list[PotChoice]) -> None:
    ThreeCages(book, game, [CageSum(book, game, pocket, turns) for pocket in game.pockets])


def totals(amounts: Iterable[Iterable[int]]) -> set[int]:
    """Every sum of one amount from each."""
    sums = {0}
    for each in amounts:
        sums = {total + amount for amount in each for total in sums}
    return sums


def spans(numbers: set[int]) -> str:
    """'3 to 6, 9 or 11'."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return either((part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run)), 12)


class CageSum(Move):
    """A cage collects when its digits add up to the balls potted in its pocket."""

    level = Level.LOCKED

    def __init__(self, book: Book, game: Setup, pocket: Cell, turns: list[PotChoice]) -> None:
        self.pocket, self.cells, self.strict = pocket, game.cage(pocket), game.exactly_three
        self.name = f"the cage at {pocket}"
        Choice(book, self.name, [Collects(pocket, True), Collects(pocket, False)], "snooker.cages", CAGES)
        self.collects, self.misses = (book.group([Collects(pocket, does)]) for does in (True, False))
        # For each turn: what it can add to this pocket, and by which pots.
        self.adding: list[dict[int, Group]] = [defaultdict(int) for _ in turns]
        for turn, adding in zip(turns, self.adding, strict=True):
            for pot in pots_in(book, turn.options):
                adding[pot.value if pot.pocket == pocket else 0] |= book.group([pot])
        pairs = combinations(range(len(self.cells)), 2) if len(self.cells) <= SMALL else ()
        self.unequal = [(a, b) for a, b in pairs if self.cells[a].sees(self.cells[b])]
        self.digits = pencil(self.cells)
        self._sums: dict[Group, set[int]] = {}
        super().__init__(book, union(turn.options for turn in turns) | self.digits | self.collects | self.misses)

    def amounts(self, alive: Group) -> list[list[int]]:
        return [[amount for amount, pots in adding.items() if pots & alive] for adding in self.adding]

    def fillings(self, alive: Group) -> list[tuple[int, ...]]:
        """The ways to fill a small cage; none for a large one, which has too many to list."""
        every = product(*(digits_in(alive, cell) for cell in self.cells)) if len(self.cells) <= SMALL else ()
        return [held for held in every if all(held[a] != held[b] for a, b in self.unequal)]

    def sums(self, alive: Group) -> set[int]:
        digits = alive & self.digits
        if digits not in self._sums:
            small = len(self.cells) <= SMALL
            each = (digits_in(digits, cell) for cell in self.cells)
            self._sums[digits] = set(map(sum, self.fillings(digits))) if small else totals(each)
        return self._sums[digits]

    def strike(self, alive: Group) -> Group:
        amounts, sums = self.amounts(alive), self.sums(alive)
        potted = totals(amounts)
        if not sums & potted:
            return self.collects if alive & self.misses else BROKEN
        if alive & self.misses:
            return self.misses if self.strict and len(sums | potted) == 1 else 0
        gone = 0
        for cell in self.cells:
            for digit in digits_in(alive, cell):
                if not potted & self.sums(alive & ~pencil([cell]) | one(cell, digit)):
                    gone |= one(cell, digit)
        for turn, adding in enumerate(self.adding):
            others = totals(amounts[:turn] + amounts[turn + 1 :])
            gone |= union(pots for amount, pots in adding.items() if not any(amount + n in sums for n in others))
        return gone

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        yield Finding(self.level, gone, partial(self.tell, board, gone), effort=3)

    def tell(self, board: Board, gone: Group, verdict: str = "can't collect") -> Reason:
        potted, sums = totals(self.amounts(board.alive)) - {0}, self.sums(board.alive)
        balls = (
            f"{self.balls(board)}, for a total of {spans(potted)}"
            if potted
            else "no pot that is left goes into its pocket"
        )
        digits = f"its digits add to {spans(sums)}"
        if len(self.cells) > SMALL and sums:
            digits = f"its cells' candidates, each taken by itself, add to {spans(sums)}"
        if gone & self.collects:
            return self.reason(board, f"{self.name} {verdict}: {balls}{f', but {digits}' if potted else ''}.", gone)
        if gone & self.misses:
            return self.reason(board, f"{self.name} collects: {balls}, and {digits}.", gone)
        ends = []
        if cells_in(gone):
            fillings = ["+".join(map(str, held)) for held in self.fillings(board.alive) if sum(held) in potted]
            ways = f"can only be {either(fillings)}" if 0 < len(fillings) <= 6 else "must make that"
            ends.append(f"{' + '.join(map(str, self.cells))} {ways}, so {cant(gone)}.")
        if self.book.options(gone):
            ends.append(capital(f"{digits}, and the balls can't match that with {closes(self.book, gone)}."))
        opening = f"{self.name} must collect, and {balls}."
        return self.reason(board, first_to_fit(" ".join((opening, *ends)), f"{opening} What can't match goes."), gone)

    def balls(self, board: Board) -> str:
        """Which balls must, and which may, go into the pocket."""
        must: list[str] = []
        may: list[str] = []
        for turn, adding in enumerate(self.adding):
            pots = pots_in(self.book, board.alive & union(pots for amount, pots in adding.items() if amount))
            if names := either(dict.fromkeys(f"{pot.colour} {pot.value}" for pot in pots)):
                (may if adding[0] & board.alive else must).append(names if turn else f"the opening pot ({names})")
        told = (f"{verb} {listed(names)}" for verb, names in (("takes", must), ("may take", may)) if names)
        return f"its pocket {' and '.join(told)}"

    def impossible(self, board: Board) -> Reason:
        return self.tell(board, self.collects, "must collect, and can't")

    def reason(self, board: Board, text: str, gone: Group) -> Reason:
        here = union(pots for adding in self.adding for amount, pots in adding.items() if amount) & board.alive
        houses = (str(shared_house(self.cells[a], self.cells[b])) for a, b in self.unequal)
        marks = (Shade(self.cells, "focus"), *drawn(self.book, here & ~gone), *drawn(self.book, gone, closed=True))
        return Reason("snooker.cages", capital(text), (CAGES, POTS, *houses), marks, "S7")


class ThreeCages(Move):
    def __init__(self, book: Book, game: Setup, cages: list[CageSum]) -> None:
        super().__init__(book, union(cage.collects | cage.misses for cage in cages))
        self.cages, self.strict = cages, game.exactly_three

    def can(self, alive: Group) -> list[CageSum]:
        return [cage for cage in self.cages if cage.collects & alive]

    def must(self, alive: Group) -> list[CageSum]:
        return [cage for cage in self.cages if not cage.misses & alive]

    def strike(self, alive: Group) -> Group:
        can, must = self.can(alive), self.must(alive)
        if len(can) < 3 or (self.strict and len(must) > 3):
            return BROKEN
        gone = union(cage.misses for cage in can) if len(can) == 3 else 0
        return gone | union(c.collects for c in self.cages if self.strict and len(must) == 3 and c not in must)

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if len(cages := self.can(board.alive)) == 3:
            text = "Three cages must collect, and only those at {} still can, so all three do."
        else:
            cages, text = self.must(board.alive), "The cages at {} collect, and exactly three do, so no other can."
        yield Finding(Level.CLUE, gone, partial(self.reason, text, cages))

    def impossible(self, board: Board) -> Reason:
        if len(cages := self.can(board.alive)) >= 3:
            return self.reason("Exactly three cages may collect, and those at {} all do.", self.must(board.alive))
        return self.reason("Three cages must collect, and " + ("only {} can." if cages else "none can."), cages)

    def reason(self, text: str, cages: list[CageSum]) -> Reason:
        marks = (Shade(tuple(cell for cage in cages for cell in cage.cells), "focus"),)
        return Reason("snooker.cages", text.format(listed(cage.pocket for cage in cages)), (CAGES,), marks, "S7")
