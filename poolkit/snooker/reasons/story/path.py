"""The path: tight corners, white lines, and legs with few routes."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Shade, Trail
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.passage import Passage, card
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import TURNS
from poolkit.snooker.reasons.by_route import AboutRoutes, distinct
from poolkit.snooker.reasons.cues import potted
from poolkit.snooker.reasons.exits import GoesOn
from poolkit.snooker.reasons.legs import Leg, Unreached
from poolkit.snooker.reasons.notes import course
from poolkit.snooker.reasons.routes import leg_name
from poolkit.snooker.reasons.white_lines import Extended
from poolkit.support.grammar import capital, either, in_words, listed
from poolkit.support.groups import Group, union

R = TypeVar("R", bound=AboutRoutes)
PATH = "the path"
MOST_WORDS = 12  # for what is wrong with a route
MOST_RIVALS = 3  # that get a board each


def _snag(findings: Sequence[AboutRoutes]) -> str:
    """What is wrong with the routes that no wall stops, to follow their noun. Nothing, if there are none."""
    faults = [each.fault for found in findings for each in found.failed if each.fault]
    words = list(dict.fromkeys(fault.words for fault in faults))
    drawn = [fault for fault in faults if not fault.lettered and fault.shuts is None]
    brief = all(len(each.split()) <= MOST_WORDS for each in words)
    if brief and len(words) <= 2 and len({fault.words for fault in drawn}) <= 1:
        return f"fails because {', or because '.join(words)}" if words else ""
    kinds = []
    if banded := [fault.words for fault in faults if fault.lettered]:
        plainest = min(banded, key=len)
        kinds.append(
            f"breaks the bands ({plainest}, for one)" if len(plainest.split()) <= MOST_WORDS else "breaks the bands"
        )
    if cut := dict.fromkeys(leg_name(fault.shuts) for fault in faults if fault.shuts is not None):
        kinds.append(f"leaves no way from {either(cut)}")
    if drawn:
        kinds.append(f"clashes with a line drawn at {either(dict.fromkeys(fault.cells[0] for fault in drawn))}")
    return ", or ".join(kinds)


def _given_lines(found: AboutRoutes) -> str:
    """If a line that is drawn already is what stops another route."""
    cells = sorted({each.fault.cells[0] for each in found.tried if each.fault and each.fault.wall})
    if len(cells) > MOST_RIVALS:
        return "given the path so far, "
    return f"given the path at {listed(cells)}, " if cells else ""


class Corners(Passage[GoesOn]):
    """Cells with too few free neighbours."""

    kinds = (GoesOn,)
    theme = PATH
    most = 6

    @property
    def weight(self) -> float:
        return 0.8

    @property
    def _cells(self) -> list[object]:
        return [part.cell for found in self.found for part in (found, *found.further)]

    def title(self) -> str:
        return "The path is hemmed in"

    def text(self) -> str:
        cells = self._cells
        drawn = self.found[0].options.drawn
        had = drawn(self.before.alive).legs
        has = drawn(self.after.alive).legs
        legs = [leg_name(leg) for leg in has if leg not in had]
        upshot = f", which joins {listed(legs)}" if legs else ""
        if cells[1:]:
            struck = union(step.struck for step in self.steps)
            said = (each.said(self.before.alive, self.after.alive, struck) for each in self.before.book.notes)
            return f"{listed(cells)} have no free neighbour to spare, so {listed(chain(*said))}{upshot}."
        return f"{capital(self.clause(*self.told[0]))}{upshot}."

    def clause(self, found: GoesOn, step: Step) -> str:
        if found.further:
            return f"the path has only one way through {listed(part.cell for part in (found, *found.further))}"
        if len(found.exits) == 1:
            return f"the path can reach {found.cell} only from {found.exits[0]}"
        return f"the path can pass through {found.cell} only by {listed(found.exits)}"

    def telling(self) -> Telling:
        cells = tuple(part.cell for found in self.found for part in (found, *found.further))
        return Telling("", (Shade(cells, "focus"),))


class ByRoutes(Passage[R]):
    theme = PATH

    @property
    def named(self) -> Group:
        return super().named | self.concluded()

    def lesson(self) -> str:
        return (
            "A leg joins two 8s that don't see each other. It turns at most twice, and avoids givens, pockets and 8s."
        )

    def outdated(self, later: Sheet) -> bool:
        return len(distinct(self.found[0].open)) > 1 and later.alive != self.after.alive

    def telling(self) -> Telling:
        told = super().telling()
        return told._replace(insets=told.insets[:MOST_RIVALS])

    def cards(self) -> Iterator[Inset]:
        step = self.shown()
        yield card(step, self.title(), step.gist.marks)


class WholeLegs(ByRoutes[Leg]):
    """Legs that have one route left."""

    most = 5

    @classmethod
    def tells(cls, found: Finding) -> bool:
        return type(found) is Leg and len(found.open) == 1

    @classmethod
    def eager(cls, found: Leg) -> bool:
        return len(found.pairs) == 1 and not found.failed

    @classmethod
    def closes(cls, found: Leg) -> bool:
        return True

    @classmethod
    def subject(cls, found: Leg) -> object:
        """A leg that needs a reason of its own is told by itself."""
        return None if cls.eager(found) else found

    @property
    def weight(self) -> float:
        return 2.5 * len(self.steps) if self.steps[1:] else super().weight

    @property
    def sequel(self) -> bool:
        return False

    def title(self) -> str:
        if not self.before.marks_left:
            return "The rest of the path"
        return "Joining up the 8s" if self.steps[1:] else f"From {leg_name(self.found[0].leg)}"

    def lesson(self) -> str:
        return super().lesson() if self.before.marks_left else "Only the path is left to finish."

    def aim(self) -> str:
        return "Now more of the path can be drawn." if self.before.marks_left else ""

    def text(self) -> str:
        if not self.steps[1:]:
            return super().text()
        first, *rest = self.found
        others = (f"{leg_name(found.leg)} ({course(found.open[0].way)})" for found in rest)
        leaves = "That leaves one route in turn for" if rest[1:] else "Then there is just one route for"
        return f"{capital(self.clause(first, self.steps[0]))}. {leaves} {listed(others)}."

    def clause(self, found: Leg, step: Step) -> str:
        way = course(found.open[0].way)
        if not found.failed:
            return f"{_given_lines(found)}the only route from {leg_name(found.leg)} is {way}"
        rival = "any other route" if found.failed[1:] else f"the route {course(found.failed[0].way)}"
        return f"{leg_name(found.leg)} must run {way}: {rival} {_snag([found])}"

    def result(self, step: Step) -> str:
        [(leg, way, _)] = self.found[self.steps.index(step)].open
        return f"{leg_name(leg)} runs {course(way)}"

    def telling(self) -> Telling:
        """The rivals that a wall stops would only put crosses on the path."""
        return Telling("") if self.steps[1:] else self.found[0].shown(self.before, "")._replace(jottings=())

    def cards(self) -> Iterator[Inset]:
        """A drawn leg is on the main board already."""
        return iter(())


def _walled(findings: Sequence[AboutRoutes]) -> str:
    """What is wrong with all their routes, to follow 'every route'."""
    snag = _snag(findings)
    return f"is blocked, or {snag}" if snag else "is blocked"


class SomeRoutes(ByRoutes[Leg]):
    """What a leg's few routes share."""

    @classmethod
    def tells(cls, found: Finding) -> bool:
        return type(found) is Leg

    def title(self) -> str:
        return f"From {leg_name(self.found[0].leg)}"

    def clause(self, found: Leg, step: Step) -> str:
        if not found.open:
            return f"every route from {leg_name(found.leg)} {_walled([found])}"
        count = len(distinct(found.open))
        whichever = "either way" if count == 2 else "whichever it takes,"
        return f"only {in_words(count)} routes from {leg_name(found.leg)} work, and {whichever} {self.result(step)}"


def _cues(findings: Sequence[Unreached]) -> list[Cell]:
    return sorted({cue for found in findings for cue in found.cues})


class OutOfReach(ByRoutes[Unreached]):
    """Dots from which no leg reaches the next pot, or the last."""

    kinds = (Unreached,)
    most = 4

    @classmethod
    def subject(cls, found: Unreached) -> object:
        return found.turn, found.other

    def title(self) -> str:
        return f"No way through to {TURNS[self.found[0].other]}"

    def aim(self) -> str:
        first = self.found[0]
        return f"To choose among the dots for {TURNS[first.turn]}, ask which a leg could join to {TURNS[first.other]}."

    def words(self, taught: set[str]) -> str:
        """Two pots that share a dot may lose it for one reason."""
        why = self._why(self.found, self.before)
        told = f"For the same reason, {self._upshot(self.found, self.after)}."
        if why not in taught:
            told = f"{capital(why)}, so {self._upshot(self.found, self.after)}."
        taught.add(why)
        return told

    def clause(self, found: Unreached, step: Step) -> str:
        return f"{self._why([found], step.before)}, so {self._upshot([found], step.after)}"

    @staticmethod
    def _why(findings: Sequence[Unreached], before: Sheet) -> str:
        first = findings[0]
        other = TURNS[first.other]
        cues = _cues(findings)
        partners = first.options.cues(first.other, before.alive)
        seen = [dot for dot in partners if all(dot == cue or dot.sees(cue) for cue in cues)]
        rest = [dot for dot in partners if dot not in seen]
        sees = f"an 8 on {either(cues)} would leave {other} {f'only {either(rest)}' if rest else 'no dot'}"
        if not rest:
            return sees
        if seen:
            return f"{sees}, and every route there {_walled(findings)}"
        clash = "joins 8s that see each other, or " if any(dot.sees(cue) for dot in rest for cue in cues) else ""
        return f"every route from {either(cues)} to {other} on {either(rest)} {clash}{_walled(findings)}"

    @staticmethod
    def _upshot(findings: Sequence[Unreached], after: Sheet) -> str:
        first = findings[0]
        cues = _cues(findings)
        left = first.options.cues(first.turn, after.alive)
        if len(left) == 1:
            return f"{potted(first.turn)} from {left[0]}"
        return f"{TURNS[first.turn]} loses its {'dots' if cues[1:] else 'dot'} on {listed(cues)}"

    def cards(self) -> Iterator[Inset]:
        for found, step in self.told:
            failing = (Trail(each.way, "route", closed=True) for each in found.failed)
            yield card(step, f"From {either(found.cues)}", (*step.gist.marks, *failing))

    def telling(self) -> Telling:
        told = super().telling()
        _, *others = self.cards()
        return told._replace(insets=tuple(others)) if others else told


class WhiteLines(ByRoutes[Extended]):
    kinds = (Extended,)

    @classmethod
    def closes(cls, found: Extended) -> bool:
        return len(found.open) == 1

    @property
    def weight(self) -> float:
        return super().weight + 3

    def title(self) -> str:
        return capital(str(self.found[0].step))

    def lesson(self) -> str:
        return (
            "Each white line must lie on some leg, which joins the dots of two consecutive pots in at most two turns."
        )

    def telling(self) -> Telling:
        [found] = self.found
        told = found.shown(self.before, "", Shade(found.step.cells, "focus"))
        return told._replace(insets=told.insets[:MOST_RIVALS])

    def aim(self) -> str:
        return "Another white line still needs its leg."

    def clause(self, found: Extended, step: Step) -> str:
        if found.passing:
            return f"no leg can take {found.step} and run on through {found.passing}, so that is a cue cell"
        if not found.open:
            return f"no leg can take {found.step}"
        if len(found.open) == 1:
            [only] = found.open
            route = f"only one route takes {found.step}: {leg_name(only.leg)}, by {course(only.way)}"
            return f"{route}; any other that joins consecutive pots {snag}" if (snag := _snag([found])) else route
        legs = either(dict.fromkeys(leg_name(each.leg) for each in found.open))
        return f"only the leg from {legs} can take {found.step}, and however it runs, {self.result(step)}"
