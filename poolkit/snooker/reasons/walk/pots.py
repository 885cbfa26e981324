"""Deductions from the pots (S2, S3): each turn chooses a cue cell, and the seven 8s must coexist."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Choice, Deduction, Level, Move
from poolkit.grid import BOXES, COLUMNS, ROWS, Cell, House
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import POTS, TURNS, VALUES, Pot
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, cleared_by, living, one, pencil, union


def pencil_in(book: Book, table: Cloth) -> list[PotChoice]:
    turns = [PotChoice(book, turn, pots) for turn, pots in enumerate(table.pots)]
    for this, that in combinations(turns, 2):
        for cue in this.at.keys() & that.at.keys():
            book.apart(this.at[cue], that.at[cue])
    for colour in VALUES:
        book.guesses[book.group(pot for pot in table.pots[0] if pot.colour == colour)] = f"{colour} goes first"
    for houses in (COLUMNS, ROWS, BOXES):
        Eights(book, turns, houses)
    return turns


def turns_of(book: Book) -> list[PotChoice]:
    return [choice for choice in book.choices if isinstance(choice, PotChoice)]


class PotChoice(Choice):
    level = Level.CLUE
    noun = "pot"
    clause = "S3"

    def __init__(self, book: Book, turn: int, pots: tuple[Pot, ...]) -> None:
        super().__init__(book, TURNS[turn], pots, "snooker.cue-cells", POTS)
        self.turn = turn
        self.at = dict(book.grouped(Pot, self.options, lambda pot: [pot.cue]))
        for cue, group in self.at.items():
            book.needs(group, one(cue, 8))

    def cues(self, board: Board) -> list[Cell]:
        return sorted(living(self.at, board.alive))

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """Other pots that have no room beside this one, then routes that are in its way."""
        if pots := gone & union(turn.options for turn in turns_of(self.book)):
            yield self.found(board, "eights", pots, Level.LOCKED)
        if routes := gone & ~pots:
            cues = len(self.cues(board))
            yield self.found(board, "routes", routes, Level.LOCKED if cues == 1 else Level.CROSS, effort=cues)


class Eights(Move):
    """The cue cells are different 8s, so n pots that fit only n houses take all the 8s of those houses."""

    level = Level.SUBSET
    follows = False
    clause = "S3"

    def __init__(self, book: Book, turns: list[PotChoice], houses: tuple[House, ...]) -> None:
        super().__init__(book, union(turn.options for turn in turns), "snooker.eights", POTS)
        self.turns = turns
        self.within = {h: union(turn.at.get(cell, 0) for turn in turns for cell in h.cells) for h in houses}

    def crowds(self, alive: Group) -> Iterator[tuple[tuple[PotChoice, ...], tuple[House, ...], Group]]:
        """Turns that fit only as many houses, and what that strikes."""
        reach = {turn: set(living(self.within, alive & turn.options)) for turn in self.turns}
        for count in range(2, 8):
            for turns in combinations((turn for turn in self.turns if len(reach[turn]) <= count), count):
                if len(houses := set().union(*(reach[turn] for turn in turns))) == count:
                    cues = (cue for turn in turns for cue in living(turn.at, alive))
                    others = union(self.within[house] for house in houses) & ~union(turn.options for turn in turns)
                    eights = pencil((cell for house in houses for cell in house.cells), [8]) & ~pencil(cues, [8])
                    yield turns, tuple(sorted(houses)), others | eights

    def strike(self, alive: Group) -> Group:
        return union(gone for _, _, gone in self.crowds(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for turns, houses, struck in self.crowds(board.alive):
            if struck & gone:
                yield self.found(board, "crowd", struck & gone, effort=len(turns), about=(turns, houses))

    def citing(self, found: Deduction) -> Iterable[str]:
        return (POTS, *map(str, found.about[1]))

    def facts(self, found: Deduction) -> Group:
        turns, houses = found.about
        inside = union(self.within[house] for house in houses)
        losers = union(turn.at.get(cell, 0) for turn in turns for cell in cells_in(found.gone))
        return union(turn.options for turn in turns) & (~inside | losers)


class Cues(Move):
    """A ball's cue cells hold one 8 between them, and it serves no other pot."""

    follows = False
    clause = "S3"

    def __init__(self, turn: PotChoice) -> None:
        super().__init__(turn.book, turn.options, "snooker.cue-cells", POTS)
        self.turn, self.scope = turn, ALL_DIGITS | union(other.options for other in turns_of(turn.book))

    def strike(self, alive: Group) -> Group:
        return self.book.excluded(alive) & self.scope & ~self.watch if alive else 0

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        sure = self.book.held(self.turn.left(board)) & ~board.placed
        yield self.found(board, "cues", (self.strikes(board.alive) | cleared_by(sure)) if sure else gone, placed=sure)

    def facts(self, found: Deduction) -> Group:
        return self.turn.facts(found)

    def citing(self, found: Deduction) -> Iterable[str]:
        return self.turn.citing(found)
