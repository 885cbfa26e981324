"""The cue cells are different 8s (S3), so n pots that fit only n houses take all the 8s of those houses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.engine.phrases import rings
from poolkit.engine.reason import Reason
from poolkit.grid import BOXES, COLUMNS, ROWS, Cell, House, spelt
from poolkit.pictures.scene import Jotting, Shade
from poolkit.snooker.pieces import POTS, SHORT_TURNS, TURNS, Pot
from poolkit.snooker.reasons.walk.pots import PotChoice, lines, pots_from
from poolkit.support.grammar import capital, listed, spans
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, living, pencil, union

PLURALS = {"row": "rows", "column": "columns", "box": "boxes"}


def pencil_in(book: Book, turns: list[PotChoice]) -> None:
    for houses in (COLUMNS, ROWS, BOXES):
        Eights(book, turns, houses)


def _cells_of(houses: Iterable[House]) -> tuple[Cell, ...]:
    return tuple(cell for house in houses for cell in house.cells)


class Eights(Move):
    level = Level.SUBSET
    follows = False
    clause = "S3"

    def __init__(self, book: Book, turns: list[PotChoice], houses: tuple[House, ...]) -> None:
        super().__init__(book, union(turn.options for turn in turns), "snooker.eights", POTS)
        self.turns = turns
        self.pots_in = {house: union(pots_from(turns, cell) for cell in house.cells) for house in houses}

    def crowds(self, alive: Group) -> Iterator[tuple[tuple[PotChoice, ...], tuple[House, ...], Group]]:
        """Turns that fit only as many houses, and what that strikes."""
        reach = {turn: set(living(self.pots_in, alive & turn.options)) for turn in self.turns}
        for count in range(2, 8):
            narrow = [turn for turn in self.turns if len(reach[turn]) <= count]
            for turns in combinations(narrow, count):
                houses = set().union(*(reach[turn] for turn in turns))
                if len(houses) == count:
                    yield turns, tuple(sorted(houses)), self._displaced(alive, turns, houses)

    def _displaced(self, alive: Group, turns: tuple[PotChoice, ...], houses: set[House]) -> Group:
        """The houses' other pots, and their 8s that are no cue cells of these turns."""
        own_pots = union(turn.options for turn in turns)
        other_pots = union(self.pots_in[house] for house in houses) & ~own_pots
        cues = (cue for turn in turns for cue in living(turn.at, alive))
        return other_pots | pencil(_cells_of(houses), [8]) & ~pencil(cues, [8])

    def strike(self, alive: Group) -> Group:
        return union(gone for _, _, gone in self.crowds(alive))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for turns, houses, struck in self.crowds(board.alive):
            if struck & gone:
                yield EightsTaken(self, board, struck & gone, turns, houses)


@dataclass(frozen=True)
class EightsTaken(Deduction):
    move: Eights
    turns: tuple[PotChoice, ...]
    houses: tuple[House, ...]

    @property
    def effort(self) -> int:
        return len(self.turns)

    def clues(self) -> Iterable[str]:
        return POTS, *map(str, self.houses)

    @property
    def facts(self) -> Group:
        inside = union(self.move.pots_in[house] for house in self.houses)
        losers = union(pots_from(self.turns, cell) for cell in cells_in(self.gone))
        return union(turn.options for turn in self.turns) & (~inside | losers)

    def sentence(self) -> str:
        kinds = PLURALS[self.houses[0].kind]
        where = f"{kinds} {spans({house.number for house in self.houses}, 'and')}"
        if len(self.turns) == len(TURNS):
            why = f"Seven 8s need seven {kinds}, and only {where} have cue cells. Each 8 there is a cue cell."
        else:
            why = f"{listed(turn.name for turn in self.turns)} have all their cue cells in {where}, and take those 8s."
        ends = []
        if self.struck & ALL_DIGITS:
            ends.append("every other cell there loses 8")
        if self.struck & self.move.watch:
            ends.append("no other pot is made from there")
        return capital(f"{why} So {', and '.join(ends)}.")

    def reason(self) -> Reason:
        pots: list[Pot] = []
        rows = [("pot", "from")]
        for turn in self.turns:
            pots += turn.pots(self.board)
            rows.append((SHORT_TURNS[turn.turn], spelt(turn.cues(self.board))))
        cues = pencil((pot.cue for pot in pots), [8])
        marks = (Shade(_cells_of(self.houses)), *rings(cues, "focus"), *lines(pots))
        return Reason(self.rule, self.sentence(), marks, self.move.clause, (), (Jotting("Cue cells", tuple(rows)),))
