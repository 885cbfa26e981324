"""Deductions from the cages (S7): which can collect, and what that takes."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Choice, Deduction, Level, Move
from poolkit.grid import Cell, shared_house
from poolkit.snooker.pieces import CAGES, POTS, Collects, Pot
from poolkit.snooker.reasons.walk.pots import PotChoice
from poolkit.snooker.setup import Setup
from poolkit.support.groups import BROKEN, Group, digits_in, living, one, pencil, union

SMALL = 3  # cells in a cage whose fillings are few enough to go through


def pencil_in(book: Book, game: Setup, turns: list[PotChoice]) -> None:
    AllCages(ThreeCages(book, game, [CageSum(book, game, pocket, turns) for pocket in game.pockets]))


def totals(amounts: Iterable[Iterable[int]]) -> set[int]:
    """Every sum of one amount from each."""
    sums = {0}
    for each in amounts:
        sums = {total + amount for amount in each for total in sums}
    return sums


class CageSum(Move):
    """A cage collects when its digits add up to the balls potted in its pocket."""

    level = Level.LOCKED
    clause = "S7"

    def __init__(self, book: Book, game: Setup, pocket: Cell, turns: list[PotChoice]) -> None:
        self.pocket, self.cells, self.strict = pocket, game.cage(pocket), game.exactly_three
        self.name = f"the cage at {pocket}"
        Choice(book, self.name, [Collects(pocket, True), Collects(pocket, False)], "snooker.cages", CAGES)
        self.collects, self.misses = (book.group([Collects(pocket, does)]) for does in (True, False))
        # For each turn: what it can add to this pocket, and by which pots.
        self.adding = [
            dict(book.grouped(Pot, turn.options, lambda pot: [pot.value * (pot.pocket == pocket)])) for turn in turns
        ]
        pairs = combinations(range(len(self.cells)), 2) if len(self.cells) <= SMALL else ()
        self.unequal = [(a, b) for a, b in pairs if self.cells[a].sees(self.cells[b])]
        self.digits = pencil(self.cells)
        self._sums: dict[Group, set[int]] = book.memo()
        watch = union(turn.options for turn in turns) | self.digits | self.collects | self.misses
        houses = (str(shared_house(self.cells[a], self.cells[b])) for a, b in self.unequal)
        super().__init__(book, watch, "snooker.cages", CAGES, POTS, *houses)

    def amounts(self, alive: Group) -> list[list[int]]:
        return [living(adding, alive) for adding in self.adding]

    def potted(self, alive: Group) -> set[int]:
        """What its pocket can get, if it gets any ball."""
        return totals(self.amounts(alive)) - {0}

    def fillings(self, alive: Group) -> list[tuple[int, ...]]:
        """The ways to fill a small cage; none for a large one, which has too many to list."""
        every = product(*(digits_in(alive, cell) for cell in self.cells)) if len(self.cells) <= SMALL else ()
        return [held for held in every if all(held[a] != held[b] for a, b in self.unequal)]

    def sums(self, alive: Group) -> set[int]:
        digits = alive & self.digits
        if digits not in self._sums:
            each = (digits_in(digits, cell) for cell in self.cells)
            sums = set(map(sum, self.fillings(digits))) if len(self.cells) <= SMALL else totals(each)
            return self.book.remember(self._sums, digits, sums)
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

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        yield self.found(board, "strikes", gone, effort=3)


class ThreeCages(Move):
    """At least three cages collect."""

    clause = "S7"

    def __init__(self, book: Book, game: Setup, cages: list[CageSum]) -> None:
        super().__init__(book, union(cage.collects | cage.misses for cage in cages), "snooker.cages", CAGES)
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


class AllCages(Move):
    """The six cages at one look. If only three can match they all do, and fewer is a contradiction."""

    level = Level.CROSS  # a walk takes them one by one, except in a what-if
    clause = "S7"

    def __init__(self, three: ThreeCages) -> None:
        self.cages = three.cages
        super().__init__(three.book, union(cage.watch for cage in self.cages), "snooker.cages", CAGES, POTS)

    def failing(self, alive: Group) -> list[CageSum]:
        return [cage for cage in self.cages if cage.collects & (~alive | cage.strikes(alive | cage.misses))]

    def strike(self, alive: Group) -> Group:
        if len(failing := self.failing(alive)) != 3:
            return BROKEN if len(failing) > 3 else 0
        return union(cage.collects if cage in failing else cage.misses for cage in self.cages)

    def citing(self, found: Deduction) -> Iterable[str]:
        return (clue for cage in self.failing(found.board.alive) for clue in cage.cites)
