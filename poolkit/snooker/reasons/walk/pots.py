"""Deductions from the pots (S2, S3): each turn chooses a cue cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from poolkit.engine.book import Board, Book
from poolkit.engine.choices import Choice, ChoiceDeduction
from poolkit.engine.moves import Deduction, Level
from poolkit.engine.phrases import cant, rings
from poolkit.engine.reason import Reason
from poolkit.grid import Cell, shared_house, steps_apart
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import POTS, TURNS, VALUES, Pot, Route
from poolkit.support.grammar import capital, counted, either, listed
from poolkit.support.groups import Group, cells_in, living, one, pencil, union

MOST_ROWS = 14  # in a table of cue cells


def pencil_in(book: Book, table: Cloth) -> list[PotChoice]:
    turns = [PotChoice(book, turn, pots) for turn, pots in enumerate(table.pots)]
    for this, that in combinations(turns, 2):
        for cue in this.at.keys() & that.at.keys():
            book.apart(this.at[cue], that.at[cue])
    for colour in VALUES:
        book.guesses[book.group(pot for pot in table.pots[0] if pot.colour == colour)] = f"{colour} goes first"
    return turns


def turns_of(book: Book) -> list[PotChoice]:
    return [choice for choice in book.choices if isinstance(choice, PotChoice)]


def pots_from(turns: Iterable[PotChoice], cell: Cell) -> Group:
    return union(turn.at.get(cell, 0) for turn in turns)


def potting(pots: list[Pot]) -> str:
    """'pink from R2C4 or R3C4', for some pots of one turn."""
    cues = defaultdict(list)
    for pot in pots:
        cues[pot.colour].append(pot.cue)
    if len(pots) > 9:
        return f"{either(cues)} from any of {counted(len({pot.cue for pot in pots}), 'cell')}"
    return ", or ".join(f"{colour} from {either(cells)}" for colour, cells in cues.items())


def lines(pots: list[Pot]) -> tuple[Mark, ...]:
    """One line for all the pots of a ball into a pocket, if such lines are few."""
    nearest_first = sorted(pots, key=lambda pot: steps_apart(pot.cue, pot.ball))
    longest = {(pot.ball, pot.pocket): pot.marks()[0] for pot in nearest_first}
    return tuple(longest.values()) if len(longest) <= 5 else ()


class PotChoice(Choice):
    level = Level.CLUE
    noun = "pot"
    clause = "S3"
    names_each = True

    def __init__(self, book: Book, turn: int, pots: tuple[Pot, ...]) -> None:
        super().__init__(book, TURNS[turn], pots, "snooker.cue-cells", POTS)
        self.turn = turn
        self.at = dict(book.grouped(Pot, self.options, lambda pot: [pot.cue]))
        for cue, group in self.at.items():
            book.needs(group, one(cue, 8))

    def cues(self, board: Board) -> list[Cell]:
        return sorted(living(self.at, board.alive))

    def pots(self, board: Board) -> list[Pot]:
        return self.book.each(Pot, self.left(board))

    def removing(self, board: Board, digits: Group) -> Deduction:
        return SeesEveryCue(self, board, digits)

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if pots := gone & union(turn.options for turn in turns_of(self.book)):
            yield NoRoomForPots(self, board, pots)
        if routes := gone & ~pots:
            yield RoutesInTheWay(self, board, routes)

    def subject(self, board: Board) -> str:
        if self.turn:
            return f"{self.name} can be potted only from {either(self.cues(board))}"
        return f"the opening pot can only be {potting(self.pots(board))}"

    def some(self, options: Group) -> str:
        return f"{'potting' if self.turn else 'opening with'} {potting(self.book.each(Pot, options))}"

    def nothing_left(self) -> str:
        return f"{self.name} has no cue cell left"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return *rings(pencil(self.cues(board), [8]), "focus"), *lines(self.pots(board))


@dataclass(frozen=True)
class SeesEveryCue(ChoiceDeduction):
    """A cell that sees all of a turn's cue cells is no 8."""

    move: PotChoice

    def reason(self) -> Reason:
        house = shared_house(*self.move.cues(self.board), *cells_in(self.struck))
        if house:
            why = f"That puts the 8 of {house} there"
        else:
            why = "One of those is an 8, which rules 8 out of any cell that sees them all"
        return self.illustrated(f"{self.opening()}. {why}: {cant(self.struck)}.", Shade(house.cells if house else ()))


@dataclass(frozen=True)
class NoRoomForPots(ChoiceDeduction):
    """Pots of other turns would take, or see, the 8 that this turn needs."""

    move: PotChoice
    level = Level.LOCKED

    def cannot_open(self) -> list[str]:
        """The colours that lose their last way to go first."""
        openings = turns_of(self.book)[0].left(self.board)
        kept = {pot.colour for pot in self.book.each(Pot, openings & ~self.struck)}
        lost = dict.fromkeys(pot.colour for pot in self.book.each(Pot, openings & self.struck))
        return [colour for colour in lost if colour not in kept]

    def reason(self) -> Reason:
        turn, board = self.move, self.board
        cues = sorted({pot.cue for pot in self.book.each(Pot, self.struck)})
        if cues != turn.cues(board):
            why = f"Whichever it takes, {listed(cues, most=6)} would be that very 8 or see it"
        elif len(cues) == 1:
            why = "No cue cell serves twice"
        else:
            why = f"Only one of those can be an 8, and {turn.name} needs it"
        text = capital(f"{self.opening()}. {why}, so no other pot is made from there.")
        rule = "snooker.eights"
        if colours := self.cannot_open():
            text += f" That leaves {listed(colours)} no way to go first."
            rule = "snooker.first-ball"
        marks = (*turn.picture(board), Shade(tuple(cues)))
        tables = (self._served(cues),) if len(cues) <= MOST_ROWS else ()
        return Reason(rule, text, marks, turn.clause, (), tables, turn.pencilled(board))

    def _served(self, cues: list[Cell]) -> Jotting:
        """Which pots each of these cue cells could serve, with those that go struck out."""
        rows: list[tuple[str, ...]] = [("cell", "could pot")]
        struck = []
        for cue in cues:
            row = [str(cue)]
            for turn in turns_of(self.book):
                if pots := turn.at.get(cue, 0) & self.board.alive:
                    if not pots & ~self.struck:
                        struck.append((len(rows), len(row)))
                    row.append(turn.name if turn.turn else "opening")
            rows.append(tuple(row))
        return Jotting("Cue cells", tuple(rows), tuple(struck))


@dataclass(frozen=True)
class RoutesInTheWay(ChoiceDeduction):
    """Each of these routes would use or see every cue cell of the turn."""

    move: PotChoice
    rule = "snooker.crossing"

    @property
    def effort(self) -> int:
        return len(self.move.cues(self.board))

    @property
    def level(self) -> Level:
        return Level.LOCKED if self.effort == 1 else Level.CROSS

    def reason(self) -> Reason:
        cues = self.move.cues(self.board)
        route, *others = self.book.each(Route, self.struck)
        them = "that cell" if len(cues) == 1 else "one of those cells"
        text = f"{self.opening()}, and every route must leave it {them}."
        text += f" {capital(route.phrase)} doesn't: {_harm(route, cues)}."
        if others:
            text += f" That closes it, and {counted(len(others), 'more route')} like it."
        return self.illustrated(text, *route.marks(closed=True), *rings(pencil(route.ends, [8]), "blocker"))


def _harm(route: Route, cues: list[Cell]) -> str:
    """How the route spoils each of these cue cells."""
    spoilt: dict[str, list[Cell]] = defaultdict(list)
    for cue in cues:
        seers = [end for end in route.ends if cue.sees(end)]
        how = f"its 8 on {seers[0]} sees" if seers and cue not in route.cells else "it uses"
        spoilt[how].append(cue)
    return ", and ".join(f"{how} {listed(cells)}" for how, cells in spoilt.items())
