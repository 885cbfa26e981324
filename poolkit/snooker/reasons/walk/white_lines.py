"""Deductions from the white lines (S5): each step of one chooses a route, of any leg."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from poolkit.engine.book import Board, Book
from poolkit.engine.choices import ChoiceDeduction
from poolkit.engine.moves import Deduction, Level
from poolkit.engine.phrases import closes, drawn
from poolkit.engine.reason import Reason, untangled
from poolkit.grid import Cell, neighbours
from poolkit.pictures.scene import Mark, Shade
from poolkit.snooker.pieces import PATH, POTS, WhiteStep
from poolkit.snooker.reasons.walk.legs import Leg, RouteChoice, RouteMap, legs_of
from poolkit.snooker.reasons.walk.pots import turns_of
from poolkit.support.grammar import either
from poolkit.support.groups import Group, size, union, within


class WhiteLine(RouteChoice):
    level = Level.CLUE
    clause = "S5"

    def __init__(self, book: Book, route_map: RouteMap, step: WhiteStep) -> None:
        super().__init__(book, route_map, str(step), route_map.taking[step], step.name, PATH, POTS)
        self.step, self.rule = step, "snooker.white-line"
        self.cutting = union(map(route_map.through, step.cells)) & ~self.options

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if closed := gone & self.cutting:
            gone &= ~closed
            yield CutsTheLine(self, board, closed)
        for leg in legs_of(self.book):
            if within(self.left(board), leg.options) and (closed := gone & leg.options):
                gone &= ~closed
                yield OnlyOneLeg(self, board, closed, leg)
        yield from super().closings(board, gone)

    def one_route(self) -> str:
        return f"route that can take {self.name}"

    def subject(self, board: Board) -> str:
        routes = self.routes(board)
        if len(routes) > 2:
            return f"{self.name} needs a leg, and {len(routes)} routes left can take it"
        return f"{self.name} can only be taken by {either(route.phrase for route in routes)}"

    def nothing_left(self) -> str:
        return f"no leg can take {self.name}"

    def hemmed_in(self, board: Board, cells: Collection[Cell]) -> str:
        cues = {cue for turn in turns_of(self.book) for cue in turn.cues(board)}
        onward = {}
        for end in self.step.cells:
            exits = (neighbours(end) & self.map.free) - set(self.step.cells)
            if end not in cues and len(exits) == 1 and exits <= set(cells):
                [onward[end]] = exits
        certain = {*self.step.cells, *onward.values()} - cues
        if not certain.issuperset(cells):
            return ""
        forced = "".join(f", and from {end} it can go on only to {cell}" for end, cell in onward.items())
        return f"the path takes {self.name}{forced}. No pot is made from {either(sorted({*cells, *onward}))}"

    def line(self) -> tuple[Mark, ...]:
        return (Shade(self.step.cells, "focus"),)

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return *super().picture(board), *self.line()


@dataclass(frozen=True)
class CutsTheLine(ChoiceDeduction):
    """These routes run over a cell of the line without taking it."""

    move: WhiteLine

    def reason(self) -> Reason:
        line = self.move
        text = (
            f"The path must take {line.name}, so a leg can't run over either of its cells without taking it. "
            f"That closes {closes(self.book, self.struck)}."
        )
        marks = *line.line(), *drawn(self.book, self.struck, closed=True)
        picture = untangled(marks, "cuts the line", size(self.struck))
        return Reason(self.rule, text, picture.marks, line.clause, picture.insets)


@dataclass(frozen=True)
class OnlyOneLeg(ChoiceDeduction):
    """Only this leg can take the line, so its other routes go."""

    leg: Leg
    level = Level.LOCKED

    def reason(self) -> Reason:
        text = f"only {self.leg.name} can still take {self.move.name}{self.move.since(self.board)}."
        return self.striking(f"{text} That closes {closes(self.book, self.struck)}.", verdict="misses the line")
