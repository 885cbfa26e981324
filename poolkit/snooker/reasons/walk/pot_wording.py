"""Deductions from the pots, in words and pictures."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from poolkit.engine.book import Board
from poolkit.engine.moves import Choice
from poolkit.engine.phrases import cant, fitting, rings
from poolkit.engine.wording import ChoiceWording, Reason, Wording, closes
from poolkit.grid import Cell, shared_house, spelt, steps_apart
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.snooker.pieces import TURNS, Pot, Route
from poolkit.snooker.reasons.walk.pots import Cues, Eights, PotChoice, turns_of
from poolkit.support.grammar import capital, counted, either, listed, spans
from poolkit.support.groups import Group, cells_in, pencil, size, union


def potting(pots: list[Pot]) -> str:
    """'pink from R2C4 or R3C4', for some pots of one turn."""
    cues = {pot.colour: [other.cue for other in pots if other.colour == pot.colour] for pot in pots}
    if len(pots) > 9:
        return f"{either(cues)} from any of {counted(len({pot.cue for pot in pots}), 'cell')}"
    return ", or ".join(f"{colour} from {either(cells)}" for colour, cells in cues.items())


def lines(pots: list[Pot]) -> tuple[Mark, ...]:
    """One line for all the pots of a ball into a pocket, if such lines are few."""
    nearest_first = sorted(pots, key=lambda pot: steps_apart(pot.cue, pot.ball))
    longest = {(pot.ball, pot.pocket): pot.marks()[0] for pot in nearest_first}
    return tuple(longest.values()) if len(longest) <= 5 else ()


def served(board: Board, cells: Iterable[Cell], gone: Group) -> tuple[Jotting, ...]:
    """Which pots each of these cue cells could serve, with those that go struck out."""
    turns, rows, struck = turns_of(board.book), [], []
    for y, cell in enumerate(sorted(set(cells)), 1):
        left = {turn: turn.at.get(cell, 0) & board.alive for turn in turns if turn.at.get(cell, 0) & board.alive}
        rows.append((str(cell), *(turn.name if turn.turn else "opening" for turn in left)))
        struck += [(y, x) for x, pots in enumerate(left.values(), 1) if not pots & ~gone]
    return (Jotting("Cue cells", (("cell", "could pot"), *rows), tuple(struck)),) * (0 < len(rows) <= 14)


class PotWording(ChoiceWording[PotChoice]):
    @property
    def cues(self) -> list[Cell]:
        return self.move.cues(self.board)

    @staticmethod
    def some(choice: Choice, options: Group) -> str:
        pots = choice.book.each(Pot, options)
        return f"{'potting' if pots[0].turn else 'opening with'} {potting(pots)}"

    def subject(self) -> str:
        if self.move.turn:
            return f"{self.move.name} can be potted only from {either(self.cues)}"
        return f"the opening pot can only be {potting(self.book.each(Pot, self.left))}"

    def nothing_left(self) -> str:
        return f"{self.move.name} has no cue cell left"

    def picture(self) -> tuple[Mark, ...]:
        return *rings(pencil(self.cues, [8]), "focus"), *lines(self.book.each(Pot, self.left))

    def digits(self) -> Reason:
        house = shared_house(*self.cues, *cells_in(self.gone))
        why = "One of those is an 8, which rules 8 out of any cell that sees them all"
        why = f"That puts the 8 of {house} there" if house else why
        text = f"{self.subject()}{self.since()}. {why}: {cant(self.gone)}."
        return self.striking(text, Shade(house.cells if house else ()))

    def eights(self) -> Reason:
        opening, lost = turns_of(self.book)[0], self.book.each(Pot, self.gone)
        cues = sorted({pot.cue for pot in lost})
        if cues == self.cues and len(cues) == 1:
            why = "No cue cell serves twice"
        elif cues == self.cues:
            why = f"Only one of those can be an 8, and {self.move.name} needs it"
        else:
            why = f"Whichever it takes, {listed(cues, most=6)} would be that very 8 or see it"
        text = f"{self.subject()}{self.since()}. {why}, so no other pot is made from there."
        rest = {pot.colour for pot in self.book.each(Pot, opening.left(self.board) & ~self.gone)}
        if out := dict.fromkeys(pot.colour for pot in lost if not pot.turn and pot.colour not in rest):
            text = fitting(f"{text} That leaves {listed(out)} no way to go first.", text)
        reason = self.reason(text, Shade(tuple(cues)), rule="snooker.first-ball" if out else "snooker.eights")
        return reason._replace(jottings=served(self.board, cues, self.gone))

    def routes(self) -> Reason:
        cues, gone, route = self.cues, self.gone, self.book.each(Route, self.gone)[0]
        ends = route.ends
        seer = {cue: None if cue in route.cells else next(filter(cue.sees, ends), None) for cue in cues}
        spoilt = {end: listed(cue for cue in cues if seer[cue] == end) for end in seer.values()}
        harm = [f"its 8 on {end} sees {cells}" if end else f"it uses {cells}" for end, cells in spoilt.items()]
        them = "that cell" if len(cues) == 1 else "one of those cells"
        opening = f"{self.subject()}{self.since()}, and every route must leave it {them}."
        example = f"{capital(route.phrase)} doesn't: {', and '.join(harm)}."
        rest = "" if size(gone) == 1 else f" That closes it, and {counted(size(gone) - 1, 'more route')} like it."
        text = fitting(f"{opening} {example}{rest}", f"{opening} That closes {closes(self.book, gone)}.")
        marks = (*route.marks(closed=True), *rings(pencil(ends, [8]), "blocker"))
        return self.reason(text, *marks, rule="snooker.crossing")


class EightsWording(Wording[Eights]):
    def picture(self) -> tuple[Mark, ...]:
        turns, houses = self.about
        cues = pencil((cue for turn in turns for cue in turn.cues(self.board)), [8])
        pots = self.book.each(Pot, union(turn.left(self.board) for turn in turns))
        return Shade(tuple(cell for house in houses for cell in house.cells)), *rings(cues, "focus"), *lines(pots)

    def jottings(self) -> tuple[Jotting, ...]:
        rows = ((turn.name.removeprefix("the "), spelt(turn.cues(self.board))) for turn in self.about[0])
        return (Jotting("Cue cells", (("pot", "from"), *rows)),)

    def crowd(self) -> Reason:
        turns, houses = self.about
        kinds = f"{houses[0].kind}{'es' if houses[0].kind == 'box' else 's'}"
        where = f"{kinds} {spans({house.number for house in houses}, 'and')}"
        text = f"{listed(turn.name for turn in turns)} have all their cue cells in {where}, and take those 8s."
        if len(turns) == len(TURNS):
            text = f"Seven 8s need seven {kinds}, and only {where} have cue cells. Each 8 there is a cue cell."
        ends = ["every other cell there loses 8"] * bool(cells_in(self.gone))
        ends += ["no other pot is made from there"] * bool(self.gone & self.move.watch)
        return self.reason(text if self.brief else f"{text} So {', and '.join(ends)}.")


def lost_pots(wording: Wording[Any]) -> str:
    """The 8s and pots that go."""
    cues: dict[tuple[int, str], dict[Cell, None]] = defaultdict(dict)
    eights = cells_in(wording.gone)
    for pot in wording.book.each(Pot, wording.gone):
        if pot.cue not in eights:
            cues[pot.turn, TURNS[pot.turn]][pot.cue] = None
    pots = (
        f"{name} {'is not potted' if turn else 'is not'} from {either(cells, 6)}"
        for (turn, name), cells in cues.items()
    )
    return listed(filter(None, (cant(wording.gone), *pots)))


class CuesWording(Wording[Cues]):
    def cues(self) -> Reason:
        turn = self.move.turn
        pots, cues = PotWording(turn.found(self.board, "", self.gone)), turn.cues(self.board)
        potted = f"{turn.name} {'is potted' if turn.turn else 'is made'}"
        if self.placed:
            text = f"{potted} from {cues[0]}, its last cue cell, so that is an 8."
        elif len(cues) == 1:
            text = f"{potted} from {cues[0]}, and no cue cell serves twice. So {lost_pots(self)}."
        elif house := shared_house(*cues, *cells_in(self.gone), *(pot.cue for pot in self.book.each(Pot, self.gone))):
            text = f"{potted} from {either(cues)}, and takes the 8 of {house}. So {lost_pots(self)}."
        else:
            text = f"{potted} from {either(cues)}. Whichever holds its 8, {lost_pots(self)}."
        return pots.reason(text)


WORDINGS = {PotChoice: PotWording, Eights: EightsWording, Cues: CuesWording}
