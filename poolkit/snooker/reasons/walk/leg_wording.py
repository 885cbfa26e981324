"""Deductions from the path, in words and pictures."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import cycle
from typing import TypeVar

from poolkit.engine.book import Board
from poolkit.engine.moves import Choice
from poolkit.engine.phrases import cant, drawn, fitting, lacking, rings
from poolkit.engine.wording import ChoiceWording, Reason, Wording, closes, untangled, wording_of
from poolkit.grid import Cell, neighbours, shared_house
from poolkit.pictures.scene import Inset, Label, Mark, Shade, Trail
from poolkit.snooker.pieces import BAND_OF, ORDERS, Route, between
from poolkit.snooker.reasons.walk.legs import RouteChoice, SameHouse, WhiteLine, legs_of
from poolkit.snooker.reasons.walk.pot_wording import PotWording
from poolkit.snooker.reasons.walk.pots import turns_of
from poolkit.support.grammar import capital, counted, either, listed
from poolkit.support.groups import Group, living, pencil, size

R = TypeVar("R", bound=RouteChoice)


def lettered(route: Route, closed: bool, letters: str = "abc") -> tuple[Mark, ...]:
    """The route between its two 8s, with each cell's place in the band order."""
    return *rings(pencil(route.ends, [8])), *route.marks(closed), *map(Label, route.inside, cycle(letters))


class RouteWording(ChoiceWording[R]):
    @property
    def routes(self) -> list[Route]:
        return self.book.each(Route, self.left)

    @property
    def route(self) -> str:
        return f"route left for {self.move.name}"

    @property
    def leg(self) -> str:
        """As a guide calls it."""
        return between(legs_of(self.book).index(self.move))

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
        """Of too many routes to draw, only their ends are shown."""
        ends = {cell for route in self.routes for cell in route.ends}
        return *rings(pencil(ends, [8])), *super().picture()

    def fault(self, route: Route) -> str:
        """Why a route has gone, as far as the board shows."""
        book, board = self.book, self.board
        if house := shared_house(*route.ends):
            return f"joins two 8s in one {house.kind}"
        for line in book.moves_of(WhiteLine):
            if set(line.step.cells) & set(route.inside) and not line.step.on(route.cells):
                return "cuts a white line"
        if any(board.digits(cell) == (8,) for cell in route.inside):
            return "runs over an 8"
        if self.in_the_way(route):
            return "blocks another leg"
        orders = [order for order in ORDERS if order in board]
        bands = [{BAND_OF.get(digit) for digit in board.digits(cell)} for cell in route.inside]
        if orders and not any(all(order[n % 3] in can for n, can in enumerate(bands)) for order in orders):
            return "misfits the bands"
        return "falls in this what-if" if board.supposed_from & book.group([route]) else "was ruled out earlier"

    def in_the_way(self, route: Route) -> tuple[Cell, ...]:
        """Its cells that another leg must use."""
        others = (leg for n, leg in enumerate(legs_of(self.book)) if n != route.leg and leg.left(self.board))
        taken = {cell for leg in others for cell in leg.always(leg.left(self.board))}
        return tuple(cell for cell in route.inside if cell in taken)

    def panels(self, failed: Mapping[str, list[Route]], most: int) -> tuple[Inset, ...]:
        """One for each closed route; or, if there are more than `most`, an example of each fault."""
        few, panels = sum(map(len, failed.values())) <= most, []
        for fault, routes in failed.items():
            more = "" if few or len(routes) == 1 else f", like {len(routes) - 1} more"
            for route in routes if few else routes[:1]:
                blocked = Shade(self.in_the_way(route) if "another leg" in fault else (), "blocker")
                marks = (blocked, *lettered(route, True, "abc" if "bands" in fault else ""))
                panels.append(Inset(capital(between(route.leg)), marks, fault + more))
        return tuple(panels)

    def why_lost(self, option: Group) -> str:
        return listed(lacking(self.board, option) or ()) or self.fault(self.book.each(Route, option)[0])

    def unreached(self) -> Reason:
        book, turn, turns = self.book, self.about, turns_of(self.book)
        cues, starts = sorted(living(turn.at, self.gone)), self.routes[0].leg == turn.turn
        leg = turn.turn - (not starts)
        here, there = (0, -1) if starts else (-1, 0)
        far = turns[leg + starts]
        partners = far.cues(self.board)
        failed: dict[str, list[Route]] = defaultdict(list)
        for route in book.each(Route, self.move.options):
            if route.leg == leg and route.cells[here] in cues and route.cells[there] in partners:
                failed[self.fault(route)].append(route)
        opening = f"no {self.route}{self.since()} {'starts' if starts else 'ends'} on {either(cues, 8)}"
        why = f"{'each' if sum(map(len, failed.values())) > 1 else 'the only one'} {either(failed)}"
        why = why if failed else f"none can link it with a cue cell for {far.name}"
        verdict = f"That rules out {PotWording.some(turn, self.gone)}."
        text = fitting(f"{opening}: {why}. {verdict}", f"{opening}. {verdict}")
        marks = Shade(tuple(cues), "blocker"), *rings(pencil(partners, [8])), *self.line()
        return Reason(self.move.rule, capital(text), marks, self.move.clause, self.panels(failed, 4))

    def line(self) -> tuple[Mark, ...]:
        return ()

    def crossing(self) -> Reason:
        cells = self.about
        why = self.hemmed_in(cells) or f"every {self.route} runs over {listed(cells)}{self.since()}"
        text = f"{why}. No other leg or pot may use {either(cells)}, which rules out {closes(self.book, self.gone)}."
        verdict = f"uses {either(cells, 3)}"
        return self.striking(text, Shade(cells, "focus"), rule="snooker.crossing", verdict=verdict)

    def digits(self) -> Reason:
        text = f"{self.subject()}{self.since()}. A route ends on two 8s, so whichever it is, {cant(self.gone)}."
        return self.striking(text, rule="snooker.eights")

    def closed(self) -> Reason:
        each = "It" if size(self.left) == 1 else "Each one"
        text = f"{self.subject()}{self.since()}. {each} rules out {closes(self.book, self.gone)}"
        return self.striking(f"{text}: they would cross, or their cue cells clash.", rule="snooker.crossing")


def routes_of(choice: RouteChoice, board: Board) -> RouteWording[RouteChoice]:
    """For another move that speaks of a leg's or a white line's routes."""
    wording: RouteWording[RouteChoice] = wording_of(choice)(choice.found(board, "", 0))
    return wording


class WhiteLineWording(RouteWording[WhiteLine]):
    @property
    def route(self) -> str:
        return f"route that can take {self.move.name}"

    @property
    def leg(self) -> str:
        return f"the leg on {self.move.name}"

    def subject(self) -> str:
        if len(routes := self.routes) > 2:
            return f"{self.move.name} needs a leg, and {len(routes)} routes left can take it"
        return f"{self.move.name} can only be taken by {either(route.phrase for route in routes)}"

    def hemmed_in(self, cells: Collection[Cell]) -> str:
        cues = {cue for turn in turns_of(self.book) for cue in turn.cues(self.board)}
        onward = {}
        for end, other in (self.move.step.cells, self.move.step.cells[::-1]):
            exits = neighbours(end) & self.move.traffic.free - {other}
            if end not in cues and len(exits) == 1 and (cell := exits.pop()) in cells:
                onward[end] = cell
        if not set(cells) <= {*self.move.step.cells, *onward.values()} - cues:
            return ""
        forced = "".join(f", and from {end} it can go on only to {cell}" for end, cell in onward.items())
        return f"the path takes {self.move.name}{forced}. No pot is made from {either(sorted({*cells, *onward}))}"

    def nothing_left(self) -> str:
        return f"no leg can take {self.move.name}"

    def picture(self) -> tuple[Mark, ...]:
        return *drawn(self.book, self.left), *self.line()

    def line(self) -> tuple[Mark, ...]:
        return (Shade(self.move.step.cells, "focus"),)

    def missed(self) -> Reason:
        text = (
            f"the path must take {self.move.name}, so a leg can't run over either of its cells without taking it. "
            f"That closes {closes(self.book, self.gone)}."
        )
        marks = *self.line(), *drawn(self.book, self.gone, closed=True)
        return untangled(Reason(self.move.rule, capital(text), marks, "S5"), "cuts the line", size(self.gone))

    def one_leg(self) -> Reason:
        text = f"only {self.about.name} can still take {self.move.name}{self.since()}."
        return self.striking(f"{text} That closes {closes(self.book, self.gone)}.", verdict="misses the line")


class SameHouseWording(Wording[SameHouse]):
    def picture(self) -> tuple[Mark, ...]:
        return ()

    def strikes(self) -> Reason:
        pairs = self.move.pairs(self.gone)
        shown = pairs if len(pairs) <= 4 else pairs[:: -(-len(pairs) // 3)]
        joins = either(f"{start} to {end}" for start, end in shown)
        joins = joins if shown == pairs else f"{len(pairs)} pairs of cue cells, such as {joins}"
        opening = f"Both ends of {self.move.leg.name} are 8s, so they can't share a row, column or box."
        ends = rings(pencil((cell for pair in shown for cell in pair), [8]))
        return self.reason(f"{opening} It can't join {joins}.", *ends, *(Trail(pair, closed=True) for pair in shown))


WORDINGS = {RouteChoice: RouteWording, WhiteLine: WhiteLineWording, SameHouse: SameHouseWording}
