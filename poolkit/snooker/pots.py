"""Deductions from the pots (S2, S3): each turn chooses a cue cell, and the seven 8s must coexist."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import cast

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import Group, cells_in, one, pencil, size, union
from poolkit.engine.moves import Choice, Finding, Level, Move, Reason
from poolkit.engine.phrases import cant, closes, drawn, rings
from poolkit.english import capital, counted, either, first_to_fit, listed
from poolkit.grid import BOXES, COLUMNS, ROWS, Cell, House, shared_house
from poolkit.scene import Mark, Shade
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import POTS, TURNS, VALUES, Pot, Route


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
    return [home for home in book.homes if isinstance(home, PotChoice)]


def pots_in(book: Book, group: Group) -> list[Pot]:
    return cast(list[Pot], book.options(group))


def potting(pots: list[Pot]) -> str:
    """'pink from R2C4 or R3C4', for some pots of one turn."""
    cues = {pot.colour: [other.cue for other in pots if other.colour == pot.colour] for pot in pots}
    if len(pots) > 9:
        return f"{either(cues)} from any of {counted(len({pot.cue for pot in pots}), 'cell')}"
    return ", or ".join(f"{colour} from {either(cells)}" for colour, cells in cues.items())


class PotChoice(Choice):
    level = Level.CLUE
    noun = "pot"
    clause = "S3"

    def __init__(self, book: Book, turn: int, pots: tuple[Pot, ...]) -> None:
        super().__init__(book, TURNS[turn], pots, "snooker.cue-cells", POTS)
        self.turn = turn
        self.at: dict[Cell, Group] = defaultdict(int)
        for pot in pots:
            self.at[pot.cue] |= book.group([pot])
        for cue, group in self.at.items():
            book.needs(group, one(cue, 8))

    def cues(self, board: Board) -> list[Cell]:
        return sorted(cue for cue, group in self.at.items() if group & board.alive)

    def subject(self, board: Board) -> str:
        pots = pots_in(self.book, self.left(board))
        if self.turn:
            return f"{self.name} can be potted only from {either(self.cues(board))}"
        return f"the opening pot can only be {potting(pots)}"

    def nothing_left(self, board: Board) -> str:
        return f"{self.name} has no cue cell left"

    def some(self, options: Group) -> str:
        return f"{'potting' if self.turn else 'opening with'} {potting(pots_in(self.book, options))}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return Shade(tuple(self.cues(board)), "focus"), *super().picture(board)

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        house = shared_house(*self.cues(board), *cells_in(gone))
        why = (
            f"That puts the 8 of {house} there"
            if house
            else "One of those is an 8, which rules 8 out of any cell that sees them all"
        )
        return self.reason(board, gone, f"{self.subject(board)}{self.since(board)}. {why}: {cant(gone)}.")

    def closings(self, board: Board, gone: Group) -> Iterator[Finding]:
        """Other pots that have no room beside this one, then routes that are in its way."""
        if pots := gone & union(turn.options for turn in turns_of(self.book)):
            yield Finding(Level.LOCKED, pots, partial(self.tell_eights, board, pots))
        if routes := gone & ~pots:
            level = Level.LOCKED if len(self.cues(board)) == 1 else Level.CROSS
            yield Finding(level, routes, partial(self.tell_routes, board, routes), effort=len(self.cues(board)))

    def tell_eights(self, board: Board, gone: Group) -> Reason:
        opening, lost = turns_of(self.book)[0], pots_in(self.book, gone)
        cues = sorted({pot.cue for pot in lost})
        if cues == self.cues(board) and len(cues) == 1:
            why = "No cue cell serves twice"
        elif cues == self.cues(board):
            why = f"Only one of those can be an 8, and {self.name} needs it"
        else:
            why = f"Whichever it takes, {listed(cues, most=6)} would be that very 8 or see it"
        text = f"{self.subject(board)}{self.since(board)}. {why}, so no other pot is made from there."
        rest = {pot.colour for pot in pots_in(self.book, opening.left(board) & ~gone)}
        if out := dict.fromkeys(pot.colour for pot in lost if not pot.turn and pot.colour not in rest):
            text = first_to_fit(f"{text} That leaves {listed(out)} no way to go first.", text)
        return self.reason(board, gone, text, rule="snooker.first-ball" if out else "snooker.eights")

    def tell_routes(self, board: Board, gone: Group) -> Reason:
        cues, route = self.cues(board), cast(Route, self.book.options(gone)[0])
        ends = (route.cells[0], route.cells[-1])
        seer = {cue: None if cue in route.cells else next(filter(cue.sees, ends), None) for cue in cues}
        spoilt = {end: listed(cue for cue in cues if seer[cue] == end) for end in seer.values()}
        harm = [f"has an 8 on {end}, which sees {cells}" if end else f"uses {cells}" for end, cells in spoilt.items()]
        them = "that cell" if len(cues) == 1 else "one of those cells"
        opening = f"{self.subject(board)}{self.since(board)}, and every route must leave it {them}."
        example = f"{capital(route.phrase)} doesn't: it {', and '.join(harm)}."
        rest = "" if size(gone) == 1 else f" That closes it, and {counted(size(gone) - 1, 'more route')} like it."
        text = first_to_fit(f"{opening} {example}{rest}", f"{opening} That closes {closes(self.book, gone)}.")
        reason = self.reason(board, gone, text, rule="snooker.crossing")
        return reason._replace(
            marks=(*self.picture(board), *route.marks(closed=True), *rings(pencil(ends, [8]), "blocker"))
        )


class Eights(Move):
    """The cue cells are different 8s, so n pots that fit only n houses take all the 8s of those houses."""

    level = Level.SUBSET
    follows = False

    def __init__(self, book: Book, turns: list[PotChoice], houses: tuple[House, ...]) -> None:
        super().__init__(book, union(turn.options for turn in turns))
        self.turns = turns
        self.within = {h: union(turn.at.get(cell, 0) for turn in turns for cell in h.cells) for h in houses}

    def findings(self, board: Board) -> Iterator[Finding]:
        reach = {turn: {h for h, pots in self.within.items() if pots & turn.left(board)} for turn in self.turns}
        for count in range(2, 8):
            for turns in combinations(self.turns, count):
                if len(houses := sorted(set().union(*(reach[turn] for turn in turns)))) != count:
                    continue
                cues = {cue for turn in turns for cue in turn.cues(board)}
                others = union(self.within[house] for house in houses) & ~union(turn.options for turn in turns)
                eights = pencil((cell for house in houses for cell in house.cells if cell not in cues), [8])
                if gone := (others | eights) & board.alive:
                    yield Finding(self.level, gone, partial(self.tell, board, turns, houses, gone), effort=count)

    def tell(self, board: Board, turns: tuple[PotChoice, ...], houses: list[House], gone: Group) -> Reason:
        who = "the seven pots" if len(turns) == 7 else listed(turn.name for turn in turns)
        where = f"{houses[0].kind}{'es' if houses[0].kind == 'box' else 's'} {listed(h.number for h in houses)}"
        ends = ["every other cell there loses 8"] if cells_in(gone) else []
        ends += ["no other pot is made from there"] if gone & self.watch else []
        text = (
            f"{who} need {len(turns)} different 8s, and their cue cells all lie in {where}. "
            f"So they take the 8s of those {where.split()[0]}: {', and '.join(ends)}."
        )
        cues = pencil((cue for turn in turns for cue in turn.cues(board)), [8])
        marks = (Shade(cells_in(cues), "focus"), *rings(cues), *drawn(self.book, gone, closed=True))
        return Reason("snooker.eights", capital(text), (POTS, *map(str, houses)), marks, "S3")
