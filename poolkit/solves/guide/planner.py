"""Choose a guide's findings: take what is least to check, and suppose only when nothing is plain.

Hindsight chooses here, and is never a reason.
"""

from collections.abc import Callable

from poolkit.reasoning.idea import PLAIN, Finding
from poolkit.reasoning.playing import Offer, offers, settled
from poolkit.reasoning.sheet import Sheet
from poolkit.solves.hard import HardSteps
from poolkit.solves.hindsight import Hindsight
from poolkit.support.groups import ALL_DIGITS, Group, size

CLOSE = 1.5  # of effort: among findings this near the simplest, the one that gains most is taken


def appeal(sheet: Sheet, finding: Finding) -> float:
    """Less to check counts for most, and then how much it clears."""
    lost = sheet.alive & ~settled(sheet.taking(finding)).alive
    gain = size(lost & ALL_DIGITS) + 4 * size(lost & ~ALL_DIGITS)
    return float(gain**0.25 / finding.effort)


def plainest(sheet: Sheet) -> list[Offer]:
    """The direct findings that are worth taking next, the best first."""
    steps = [step for step in offers(sheet) if not step.hard]
    least = min((step.finding.effort for step in steps), default=0)
    near = [step for step in steps if step.finding.effort <= least + CLOSE]
    return sorted(near, key=lambda step: -appeal(sheet, step.finding))


class Planner:
    """The way from one board until all of `goal` has gone. With no solution, it ends where the board is broken."""

    def __init__(self, start: Sheet, goal: Group, hindsight: Hindsight) -> None:
        self.start = settled(start)
        self.hard = HardSteps(hindsight, goal, PLAIN)
        self.reached = self.hard.reached
        self.tick = hindsight.tick
        self._after: dict[Group, Sheet] = {}

    def after(self, sheet: Sheet, finding: Finding) -> Sheet:
        """With the singles that follow. Pruning asks about the same boards again and again."""
        key = sheet.alive & ~finding.lost
        if key not in self._after:
            self._after[key] = settled(sheet.taking(finding))
        return self._after[key]

    def onward(self, plan: list[Offer], report: Callable[[int], object]) -> None:
        """Fill the plan in place, so that it holds as much as there was time for."""
        sheet = self.start
        while not self.reached(sheet):
            self.tick()
            plain = self._asked(sheet) or plainest(sheet)
            step = plain[0] if plain else Offer(None, self.hard.next(sheet))
            plan.append(step)
            if step.finding.broken:
                return
            sheet = self.after(sheet, step.finding)
            report(size(sheet.placed))

    def _asked(self, sheet: Sheet) -> list[Offer]:
        """What would be of no use, but that the goal is a note."""
        offered = offers(sheet, self.hard.asked) if self.hard.asked else ()
        return [offer for offer in offered if offer.idea and offer.idea.idle]
