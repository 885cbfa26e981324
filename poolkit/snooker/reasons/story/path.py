"""The path: tight corners, white lines, and legs with few routes."""

from collections.abc import Iterator
from typing import Any

from poolkit.pictures.scene import Inset, Shade
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.passage import Passage, card
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import TURNS
from poolkit.snooker.reasons.by_route import AboutRoutes, distinct
from poolkit.snooker.reasons.exits import DeadEnd, EightOnPath, GoesOn, PassesThrough
from poolkit.snooker.reasons.legs import Leg, Unreached
from poolkit.snooker.reasons.notes import course
from poolkit.snooker.reasons.routes import leg_name
from poolkit.snooker.reasons.white_lines import Extended
from poolkit.support.grammar import capital, either, in_words, listed

PATH = "the path"
MOST_RIVALS = 3  # that get a board each


def spoilers(found: AboutRoutes) -> str:
    """What is wrong with the routes that are clear of walls, to follow 'the other routes'."""
    faults = [each.fault for each in found.failed if each.fault]
    kinds = []
    if any(fault.lettered for fault in faults):
        kinds.append("break the bands")
    if any(fault.others for fault in faults):
        kinds.append("shut in another leg")
    if any(not fault.lettered and not fault.others for fault in faults):
        kinds.append("clash with the path or 8s already known")
    return either(kinds)


class Corners(Passage):
    """Cells with too few free neighbours."""

    kinds = (GoesOn,)
    theme = PATH
    most = 6

    @classmethod
    def eager(cls, finding: Any) -> bool:
        return False

    @property
    def weight(self) -> float:
        return 0.8

    def title(self) -> str:
        return "The path is hemmed in"

    def text(self) -> str:
        cells = [part.cell for found in self.found for part in (found, *found.further)]
        if cells[1:]:
            return f"Hemmed in at {listed(cells)}, the path has just one way through each."
        return f"{capital(self.clause(self.steps[0]))}."

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if found.further:
            return f"the path is hemmed in at {listed(part.cell for part in (found, *found.further))}"
        if len(found.exits) == 1:
            return f"the path can reach {found.cell} only by {found.exits[0]}"
        return f"the path can pass through {found.cell} only by {listed(found.exits)}"

    def telling(self) -> Telling:
        cells = tuple(part.cell for found in self.found for part in (found, *found.further))
        return Telling("", (Shade(cells, "focus"),))


class DeadEnds(Passage):
    kinds = (DeadEnd, PassesThrough, EightOnPath)
    theme = PATH

    @property
    def weight(self) -> float:
        return 2.5 if isinstance(self.found[0], DeadEnd) else 1

    def title(self) -> str:
        found = self.found[0]
        return f"A dead end on {found.cell}" if isinstance(found, DeadEnd) else f"The path through {found.cell}"

    def text(self) -> str:
        return " ".join(f"{capital(self.clause(step))}." for step in self.steps)

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, PassesThrough):
            return f"the path runs on through {found.cell}, so {self.result(step)}"
        if isinstance(found, DeadEnd):
            ending = "though the path must pass through it" if found.broken else f"so {self.result(step)}"
            return f"{found.cell} is a dead end for the path, {ending}"
        if found.turn is None:
            return f"{found.cell} is on the path and pots nothing, so it can't be 8"
        return f"the 8 on {found.cell} is on the path, so it is the cue cell of {TURNS[found.turn]}"


class ByRoutes(Passage):
    theme = PATH

    def telling(self) -> Telling:
        told = super().telling()
        return told._replace(insets=told.insets[:MOST_RIVALS])

    def cards(self) -> Iterator[Inset]:
        step = self.shown()
        yield card(step, self.title(), after=step.after)


class WholeLegs(ByRoutes):
    """Legs that have one route left."""

    most = 4

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        return type(finding) is Leg and len(finding.open) == 1

    @classmethod
    def eager(cls, finding: Any) -> bool:
        return len(finding.pairs) == 1 and not finding.failed

    @classmethod
    def closes(cls, finding: Any) -> bool:
        return True

    @classmethod
    def subject(cls, finding: Any) -> object:
        """A leg that needs a reason of its own is told by itself."""
        return None if cls.eager(finding) else finding

    @property
    def weight(self) -> float:
        return super().weight + len(self.steps)

    def title(self) -> str:
        return "Legs with one route" if self.steps[1:] else f"From {leg_name(self.found[0].leg)}"

    def text(self) -> str:
        if not self.steps[1:]:
            return super().text()
        legs = listed(f"from {leg_name(leg)}" for leg in sorted(found.leg for found in self.found))
        return f"With at most two turns, only one route is left {legs}."

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        way = course(found.open[0].way)
        if not found.failed:
            return f"the only route from {leg_name(found.leg)} is {way}"
        others = "the other clear routes" if found.failed[1:] else "its one clear rival"
        return f"{leg_name(found.leg)} runs {way}, as {others} would {spoilers(found)}"

    def result(self, step: Step) -> str:
        found: Any = step.findings[0]
        return f"{leg_name(found.leg)} runs {course(found.open[0].way)}"

    def shown(self) -> Step:
        return self.steps[0]

    def telling(self) -> Telling:
        return Telling("") if self.steps[1:] else super().telling()

    def cards(self) -> Iterator[Inset]:
        """A drawn leg is on every later board."""
        return iter(())


class SomeRoutes(ByRoutes):
    """What a leg's few routes share, and a dot from which it has none."""

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        return type(finding) in (Leg, Unreached)

    def title(self) -> str:
        [found] = self.found
        if isinstance(found, Unreached):
            return f"Out of reach of {TURNS[found.other]}"
        return f"From {leg_name(found.leg)}"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        why = f" (any clear one would {spoilers(found)})" if found.failed else ""
        if isinstance(found, Unreached):
            partners = either(found.options.cues(found.other, step.before.alive))
            ends = f"{either(found.cues)} to {TURNS[found.other]}'s 8 on {partners}"
            return f"no leg can join {ends}{why}, so {self.result(step)}"
        if not found.open:
            return f"no route is left from {leg_name(found.leg)}{why}"
        count = in_words(len(distinct(found.open)))
        return f"{leg_name(found.leg)} has just {count} routes that work, and whichever it takes, {self.result(step)}"


class WhiteLines(ByRoutes):
    kinds = (Extended,)

    @property
    def weight(self) -> float:
        return super().weight + 3

    def title(self) -> str:
        return capital(str(self.found[0].step))

    def lesson(self) -> str:
        return "A white line must lie on a leg, which joins the 8s of two consecutive pots in at most two turns."

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if found.passing:
            return f"no leg can take {found.step} and run on through {found.passing}, so that is a cue cell"
        if not found.open:
            return f"no leg can take {found.step}"
        if len(found.open) == 1:
            [only] = found.open
            return f"only {leg_name(only.leg)} can take {found.step}, by {course(only.way)}"
        legs = either(dict.fromkeys(leg_name(each.leg) for each in found.open))
        return f"only {legs} can take {found.step}, and however it runs, {self.result(step)}"
