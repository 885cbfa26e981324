"""A guide's words and pictures for a leg as a shape."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from poolkit.engine.phrases import MOST_DRAWN, cant, fitting, placements, rings
from poolkit.engine.wording import Reason, Wording
from poolkit.grid import neighbours
from poolkit.pictures.scene import Inset, Mark, Shade, Trail
from poolkit.snooker.pieces import Pot, Route, between
from poolkit.snooker.reasons.walk.leg_wording import RouteWording, routes_of
from poolkit.snooker.reasons.walk.legs import RouteChoice, WhiteLine
from poolkit.snooker.reasons.walk.pot_wording import lost_pots
from poolkit.snooker.reasons.walk.pots import turns_of
from poolkit.snooker.reasons.walk.shapes import DeadEnd, Ends, Reach, RouteMove, Shape
from poolkit.support.grammar import capital, either, listed
from poolkit.support.groups import Group, cleared_by, pencil, union

R = TypeVar("R", bound=RouteMove)
FEW = 4  # routes that are drawn one by one


class DeadEndWording(Wording[DeadEnd]):
    def picture(self) -> tuple[Mark, ...]:
        return ()

    def strikes(self) -> Reason:
        cues = sorted({pot.cue for pot in self.book.each(Pot, self.gone)})
        each = f"{cues[0]} has" if len(cues) == 1 else f"{listed(cues)} each have"
        exits = "one free neighbour" if all(self.move.exits[cue] for cue in cues) else "at most one free neighbour"
        text = f"{each} {exits}, so the path can't both arrive and leave. So {lost_pots(self)}."
        ways = (Trail((cue, way), "route") for cue in cues for way in self.move.exits[cue])
        walls = tuple(sorted({cell for cue in cues for cell in neighbours(cue)} - self.move.exits.keys()))
        return self.reason(text, Shade(tuple(cues), "focus"), Shade(walls, "blocker"), *rings(pencil(cues, [8])), *ways)


def otherwise(failed: Iterable[str]) -> str:
    """What would go wrong on any other route."""
    return f"; any other way {either(failed)}" if failed else ""


class RouteMoveWording(Wording[R]):
    @property
    def words(self) -> RouteWording[RouteChoice]:
        return routes_of(self.move.choice, self.board)

    def failed(self, routes: Group) -> dict[str, list[Route]]:
        """Those of these closed routes that join two cue cells still in play, by what is wrong with them."""
        cues, failed = [turn.cues(self.board) for turn in turns_of(self.book)], defaultdict(list)
        for route in self.book.each(Route, routes & self.board.dead):
            if route.cells[0] in cues[route.leg] and route.cells[-1] in cues[route.leg + 1]:
                apart = not route.cells[0].sees(route.cells[-1])
                failed[self.words.fault(route) if apart else "joins clashing 8s"].append(route)
        return failed

    def told(self, text: str, failed: dict[str, list[Route]], *marks: Mark) -> Reason:
        """The routes that are left go on the board, or in panels; of the others, each cause gets an example."""
        routes, line = self.words.routes, self.words.line()
        legs = {turn for route in routes for turn in (route.leg, route.leg + 1)}
        cues = pencil((cue for turn in legs for cue in turns_of(self.book)[turn].cues(self.board)), [8])
        left = [Inset(capital(between(route.leg)), route.marks(), "possible", True) for route in routes]
        left = left if 1 < len(routes) <= FEW else []
        cues &= ~pencil(routes[0].inside) if len(routes) == 1 else cues
        marks = (*line, *rings(cues), *(routes[0].marks() if len(routes) == 1 else ()), *marks)
        cases = (*left, *self.words.panels(failed, MOST_DRAWN - len(left)))
        return Reason(self.move.rule, capital(text), marks, self.move.clause, cases)

    def only(self, failed: dict[str, list[Route]]) -> str:
        """The one route that is left, and why."""
        [route], choice = self.words.routes, self.move.choice
        if isinstance(choice, WhiteLine):
            return f"Only {between(route.leg)} can take {choice.name}, along {route.course}{otherwise(failed)}."
        return f"{between(route.leg)} {'runs' if failed else 'has one way,'} {route.course}{otherwise(failed)}."


class ShapeWording(RouteMoveWording[Shape]):
    def shape(self) -> Reason:
        routes, failed = self.words.routes, self.failed(self.move.watch)
        if len(routes) == 1:
            text = self.only(failed)
        elif hemmed := self.words.hemmed_in(self.about):
            text, failed = f"{hemmed}.", {}
        else:
            text = f"{self.words.leg} must use {listed(self.about)}{otherwise(failed)}."
        inside = self.gone & pencil(self.about) & ~cleared_by(self.placed)
        ends = listed(filter(None, (placements(self.placed), cant(inside))))
        eights = f" So {ends}." if ends else ""
        return self.told(text + eights, failed, *[Shade(self.about, "focus")] * (len(routes) > 1))


class EndsWording(RouteMoveWording[Ends]):
    def ends(self) -> Reason:
        failed = self.failed(self.move.watch)
        text = f"{self.words.leg} needs an 8 on {either(self.about)}{otherwise(failed)}. So {cant(self.gone)}."
        return self.told(text, failed, Shade(self.about, "focus"))


class ReachWording(RouteMoveWording[Reach]):
    def strikes(self) -> Reason:
        choice, routes, pots = self.move.choice, self.words.routes, self.book.each(Pot, self.gone)
        cues, leg = sorted({pot.cue for pot in pots}), routes[0].leg
        so = f" So {lost_pots(self)}." if pots else ""
        if len(routes) == 1:
            failed = self.failed(self.move.watch)
            text = self.only(failed)
        elif isinstance(choice, WhiteLine):
            failed = self.failed(self.move.watch)
            starts, ends = (either(sorted({route.cells[n] for route in routes})) for n in (0, -1))
            where = f", from {starts} to {ends}" if pots else ""
            text = f"Only {between(leg)} can take {choice.name}{where}{otherwise(failed)}."
        else:
            failed = self.failed(self.move.watch & union(choice.traffic.ending[cue] for cue in cues))
            why = f"each way {either(failed)}" if failed else "that takes too many turns"
            text, so = f"{between(leg)} can't use {either(cues)} as a cue cell: {why}.", ""
        reason = self.told(fitting(text + so, text), failed, Shade(tuple(cues), "blocker"))
        plain = len(routes) > 1 and not isinstance(choice, WhiteLine)
        return reason._replace(insets=tuple(inset for inset in reason.insets if not (plain and inset.works)))


WORDINGS = {DeadEnd: DeadEndWording, Shape: ShapeWording, Ends: EndsWording, Reach: ReachWording}
