"""A guide's words and pictures for the cue cells and the path."""

from __future__ import annotations

from collections import defaultdict
from typing import TypeVar

from poolkit.engine.groups import Group, cells_in, cleared_by, pencil, union
from poolkit.engine.phrases import MOST_DRAWN, cant, fitting, placements, rings
from poolkit.engine.wording import Reason, Wording, wording_of
from poolkit.english import capital, either, listed
from poolkit.grid import Cell, Direction, shared_house
from poolkit.scene import Inset, Mark, Shade, Trail
from poolkit.snooker.band_wording import lettered
from poolkit.snooker.cage_wording import spans
from poolkit.snooker.leg_wording import RouteWording
from poolkit.snooker.legs import RouteChoice, WhiteLine, legs_of
from poolkit.snooker.pieces import TURNS, Pot, Route
from poolkit.snooker.pot_wording import EightsWording, PotWording
from poolkit.snooker.pots import Eights, turns_of
from poolkit.snooker.shapes import Cues, DeadEnd, Ends, Reach, RouteMove, Shape

R = TypeVar("R", bound=RouteMove)
FEW = 4  # routes that are drawn one by one


def lost(wording: Wording[Cues] | Wording[Eights] | Wording[DeadEnd] | Wording[Reach]) -> str:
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


class CuesBrief(Wording[Cues]):
    def cues(self) -> Reason:
        turn = self.move.turn
        pots, cues = PotWording(turn.found(self.board, "", self.gone)), turn.cues(self.board)
        potted = f"{turn.name} {'is potted' if turn.turn else 'is made'}"
        if self.placed:
            text = f"{potted} from {cues[0]}, its last cue cell, so that is an 8."
        elif len(cues) == 1:
            text = f"{potted} from {cues[0]}, and no cue cell serves twice. So {lost(self)}."
        elif house := shared_house(*cues, *cells_in(self.gone), *(pot.cue for pot in self.book.each(Pot, self.gone))):
            text = f"{potted} from {either(cues)}, and takes the 8 of {house}. So {lost(self)}."
        else:
            text = f"{potted} from {either(cues)}. Whichever holds its 8, {lost(self)}."
        return pots.reason(text)


class EightsBrief(EightsWording):
    def crowd(self) -> Reason:
        turns, houses = self.about
        kinds = f"{houses[0].kind}{'es' if houses[0].kind == 'box' else 's'}"
        where = f"{kinds} {spans({house.number for house in houses}).replace(' or ', ' and ')}"
        text = f"{listed(turn.name for turn in turns)} are potted from {where}, and use up their 8s."
        if len(turns) == len(TURNS):
            text = f"Seven 8s need seven {kinds}, and the cue cells lie only in {where}."
        so = lost(self) if len(lost(self).split()) <= 10 else f"no other 8 or cue cell is in those {kinds}"
        if len(turns) == len(TURNS):
            so = cant(self.gone) if len(cells_in(self.gone)) <= 3 else f"every 8 in those {kinds} is a cue cell"
        return super().crowd()._replace(text=capital(f"{text} So {so}."))


class DeadEndBrief(Wording[DeadEnd]):
    def picture(self) -> tuple[Mark, ...]:
        return ()

    def strikes(self) -> Reason:
        cues = sorted({pot.cue for pot in self.book.each(Pot, self.gone)})
        each = f"{cues[0]} has" if len(cues) == 1 else f"{listed(cues)} each have"
        exits = "one free neighbour" if all(self.move.exits[cue] for cue in cues) else "at most one free neighbour"
        text = f"{each} {exits}, so the path can't both arrive and leave. So {lost(self)}."
        ways = (Trail((cue, way), "route") for cue in cues for way in self.move.exits[cue])
        around = {cue.step(way) for cue in cues for way in Direction if not way.diagonal}
        walls = tuple(sorted(cell for cell in around - self.move.exits.keys() if 1 <= min(cell) <= max(cell) <= 9))
        return self.reason(text, Shade(tuple(cues), "focus"), Shade(walls, "blocker"), *rings(pencil(cues, [8])), *ways)


def between(leg: int) -> str:
    return f"{TURNS[leg]} to {TURNS[leg + 1]}"


class RouteBrief(Wording[R]):
    @property
    def words(self) -> RouteWording[RouteChoice]:
        words: RouteWording[RouteChoice] = wording_of(self.move.choice)(self.move.choice.found(self.board, "", 0))
        return words

    def picture(self) -> tuple[Mark, ...]:
        return ()

    def failed(self, routes: Group) -> dict[str, list[Route]]:
        """Those of these closed routes that join two cue cells still in play, by what is wrong with them."""
        cues, failed = [turn.cues(self.board) for turn in turns_of(self.book)], defaultdict(list)
        for route in self.book.each(Route, routes & self.board.dead):
            if route.cells[0] in cues[route.leg] and route.cells[-1] in cues[route.leg + 1]:
                apart = not route.cells[0].sees(route.cells[-1])
                failed[self.words.fault(route) if apart else "joins 8s that see each other"].append(route)
        return failed

    def told(self, text: str, failed: dict[str, list[Route]], *marks: Mark) -> Reason:
        """The routes that are left go on the board, or in panels; of the others, each cause gets an example."""
        routes, line = self.words.routes, self.words.line()
        legs = {turn for route in routes for turn in (route.leg, route.leg + 1)}
        cues = pencil((cue for turn in legs for cue in turns_of(self.book)[turn].cues(self.board)), [8])
        left = [
            Inset(f"Leg {route.leg + 1}", route.marks(), "possible", True) for route in routes if 1 < len(routes) <= FEW
        ]
        few = len(left) + sum(map(len, failed.values())) <= MOST_DRAWN
        others = [
            self.closed(route, fault + ("" if few or len(some) == 1 else f", like {len(some) - 1} more"))
            for fault, some in failed.items()
            for route in (some if few else some[:1])
        ]
        cues &= ~pencil(routes[0].inside) if len(routes) == 1 else cues
        drawn = routes[0].marks() if len(routes) == 1 else ()
        return Reason(
            self.move.rule, capital(text), (*line, *rings(cues), *drawn, *marks), self.move.clause, (*left, *others)
        )

    def closed(self, route: Route, fault: str) -> Inset:
        """With the cells that are in its way."""
        others = (leg for n, leg in enumerate(legs_of(self.book)) if n != route.leg and leg.left(self.board))
        taken = {cell for leg in others for cell in leg.always(leg.left(self.board))} if "another leg" in fault else ()
        marks = (*rings(pencil((route.cells[0], route.cells[-1]), [8])), *route.marks(closed=True))
        if "bands" in fault:
            marks = lettered(route, True)
        return Inset(
            f"Leg {route.leg + 1}", (Shade(tuple(c for c in route.inside if c in taken), "blocker"), *marks), fault
        )

    def only(self, failed: dict[str, list[Route]]) -> str:
        """The one route that is left, and why."""
        [route], choice = self.words.routes, self.move.choice
        others = f"Any other way {either(failed)}." if failed else "Any other way turns too often."
        if isinstance(choice, WhiteLine):
            return (
                f"Only one leg can take {choice.name}: {between(route.leg)}, along {route.course}."
                + f" {others}" * bool(failed)
            )
        return f"From {between(route.leg)} the path runs {route.course}. {others}"


class ShapeBrief(RouteBrief[Shape]):
    def shape(self) -> Reason:
        choice, routes, failed = self.move.choice, self.words.routes, self.failed(self.move.watch)
        if len(routes) == 1:
            text = self.only(failed)
        elif hemmed := self.words.hemmed_in(self.about):
            text, failed = f"{hemmed}.", {}
        else:
            way = f"to take {choice.name}" if isinstance(choice, WhiteLine) else f"from {between(routes[0].leg)}"
            every = "Both ways" if len(routes) == 2 else f"All {len(routes)} ways"
            text = f"{every} {way} use {listed(self.about)}." + f" Any other {either(failed)}." * bool(failed)
        inside = self.gone & pencil(self.about) & ~cleared_by(self.placed)
        ends = listed(filter(None, (placements(self.placed), cant(inside))))
        eights = f" So {ends}." if ends else ""
        return self.told(text + eights, failed, *[Shade(self.about, "focus")] * (len(routes) > 1))


class EndsBrief(RouteBrief[Ends]):
    def ends(self) -> Reason:
        choice, routes, failed = self.move.choice, self.words.routes, self.failed(self.move.watch)
        way = f"to take {choice.name}" if isinstance(choice, WhiteLine) else f"from {between(routes[0].leg)}"
        text, so = f"Every way {way} has a cue cell on {either(self.about)}.", f" So {cant(self.gone)}."
        others = f" Any other {either(failed)}." * bool(failed)
        return self.told(fitting(text + others + so, text + so), failed, Shade(self.about, "focus"))


class ReachBrief(RouteBrief[Reach]):
    def strikes(self) -> Reason:
        choice, routes, pots = self.move.choice, self.words.routes, self.book.each(Pot, self.gone)
        cues, leg = sorted({pot.cue for pot in pots}), routes[0].leg
        so = f" So {lost(self)}." if pots else ""
        if len(routes) == 1:
            failed = self.failed(self.move.watch)
            text = self.only(failed)
        elif isinstance(choice, WhiteLine):
            failed = self.failed(self.move.watch)
            starts, ends = (either(sorted({route.cells[n] for route in routes})) for n in (0, -1))
            text = f"Only the leg from {between(leg)} can take {choice.name}" + f", from {starts} to {ends}" * bool(
                pots
            )
            text += "." + f" Any other way {either(failed)}." * bool(failed)
        else:
            failed = self.failed(self.move.watch & union(choice.traffic.ending[cue] for cue in cues))
            why = f"each way {either(failed)}" if failed else "it would take more than two turns"
            text = f"No leg from {between(leg)} can use {either(cues)}: {why}."
        reason = self.told(fitting(text + so, text), failed, Shade(tuple(cues), "blocker"))
        plain = len(routes) > 1 and not isinstance(choice, WhiteLine)
        return reason._replace(insets=tuple(inset for inset in reason.insets if not (plain and inset.works)))


WORDINGS = {
    Cues: CuesBrief,
    Eights: EightsBrief,
    DeadEnd: DeadEndBrief,
    Shape: ShapeBrief,
    Ends: EndsBrief,
    Reach: ReachBrief,
}
