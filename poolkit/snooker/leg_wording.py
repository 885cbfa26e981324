"""Deductions from the path, in words and pictures."""

from __future__ import annotations

from collections.abc import Collection
from typing import TypeVar

from poolkit.engine.groups import (
    Group,
    living,
    size,
)
from poolkit.engine.moves import Choice
from poolkit.engine.phrases import MOST_DRAWN, cant, drawn
from poolkit.engine.wording import ChoiceWording, Reason, Wording, closes
from poolkit.english import counted, either, listed
from poolkit.grid import Cell, Direction
from poolkit.scene import Mark, Shade
from poolkit.snooker.legs import RouteChoice, SameHouse, WhiteLine
from poolkit.snooker.pieces import (
    Route,
)
from poolkit.snooker.pot_wording import PotWording
from poolkit.snooker.pots import turns_of

R = TypeVar("R", bound=RouteChoice)


class RouteWording(ChoiceWording[R]):
    @property
    def routes(self) -> list[Route]:
        return self.book.each(Route, self.left)

    @property
    def route(self) -> str:
        return f"route left for {self.move.name}"

    @staticmethod
    def some(choice: Choice, options: Group) -> str:
        return f"{counted(size(options), 'route')} for {choice.name.partition(' (')[0]}"

    def hemmed_in(self, cells: Collection[Cell]) -> str:
        """Why every route runs over these cells, if that can be seen without going through the routes."""
        return ""

    def subject(self) -> str:
        routes, name = self.routes, self.move.name
        if len(routes) > 3:
            return f"{name} has {len(routes)} routes left"
        return f"{name} {'must' if len(routes) == 1 else 'can only'} run {either(r.course for r in routes)}"

    def picture(self) -> tuple[Mark, ...]:
        """Too many routes to draw become the cloth that they cover."""
        if size(self.left) <= MOST_DRAWN:
            return super().picture()
        return (Shade(tuple(sorted({cell for route in self.routes for cell in route.cells}))),)

    def unreached(self) -> Reason:
        turn = self.about
        cues, verb = sorted(living(turn.at, self.gone)), "starts" if self.routes[0].leg == turn.turn else "ends"
        text = f"no {self.route}{self.since()} {verb} on {either(cues, 8)}."
        return self.striking(
            f"{text} That rules out {PotWording.some(turn, self.gone)}.", Shade(tuple(cues), "blocker")
        )

    def crossing(self) -> Reason:
        cells = self.about
        why = self.hemmed_in(cells) or f"every {self.route}{self.since()} runs over {listed(cells)}"
        text = f"{why}. No other leg or pot may use {either(cells)}, which rules out {closes(self.book, self.gone)}."
        return self.striking(text, Shade(cells, "focus"), rule="snooker.crossing")

    def digits(self) -> Reason:
        text = f"{self.subject()}{self.since()}. A route ends on two 8s, so whichever it is, {cant(self.gone)}."
        return self.striking(text, rule="snooker.eights")

    def closed(self) -> Reason:
        each, them = "It" if size(self.left) == 1 else "Each one", "it" if size(self.gone) == 1 else "them"
        text = (
            f"{self.subject()}{self.since()}. {each} rules out {closes(self.book, self.gone)}, "
            f"by crossing {them} or by needing a cue cell that won't go with {them}."
        )
        return self.striking(text, rule="snooker.crossing")


class WhiteLineWording(RouteWording[WhiteLine]):
    @property
    def route(self) -> str:
        return f"route that can take {self.move.name}"

    def subject(self) -> str:
        if len(routes := self.routes) > 2:
            return f"{self.move.name} needs a leg, and {len(routes)} routes left can take it"
        return f"{self.move.name} can only be taken by {either(route.phrase for route in routes)}"

    def hemmed_in(self, cells: Collection[Cell]) -> str:
        cues = {cue for turn in turns_of(self.book) for cue in turn.cues(self.board)}
        onward = {}
        for end, other in (self.move.step.cells, self.move.step.cells[::-1]):
            exits = {end.step(way) for way in Direction if not way.diagonal} & self.move.traffic.free - {other}
            if end not in cues and len(exits) == 1 and (cell := exits.pop()) in cells:
                onward[end] = cell
        if not set(cells) <= {*self.move.step.cells, *onward.values()} - cues:
            return ""
        forced = "".join(f", and from {end} it can go on only to {cell}" for end, cell in onward.items())
        return f"the path takes {self.move.name}{forced}. No pot is made from {either(sorted({*cells, *onward}))}"

    def nothing_left(self) -> str:
        return f"no leg can take {self.move.name}"

    def picture(self) -> tuple[Mark, ...]:
        few = size(self.left) <= 2 * MOST_DRAWN
        return *(super().picture() if few else ()), Shade(self.move.step.cells, "focus")

    def missed(self) -> Reason:
        text = (
            f"the path must take {self.move.name}, so a leg can't run over either of its cells without taking it. "
            f"That closes {closes(self.book, self.gone)}."
        )
        marks = Shade(self.move.step.cells, "focus"), *drawn(self.book, self.gone, closed=True)
        return self.reason(text)._replace(marks=marks)

    def one_leg(self) -> Reason:
        text = f"only {self.about.name} can still take {self.move.name}{self.since()}."
        return self.striking(f"{text} That closes {closes(self.book, self.gone)}.")


class SameHouseWording(Wording[SameHouse]):
    def picture(self) -> tuple[Mark, ...]:
        return drawn(self.book, self.gone, closed=True)

    def strikes(self) -> Reason:
        pairs = self.move.pairs(self.gone)
        joins = either((f"{start} to {end}" for start, end in pairs), 5) + " such pairs" * (len(pairs) > 5)
        opening = f"Both ends of {self.move.leg.name} are 8s, so they can't share a row, column or box."
        return self.reason(f"{opening} It can't join {joins}.")


WORDINGS = {RouteChoice: RouteWording, WhiteLine: WhiteLineWording, SameHouse: SameHouseWording}
