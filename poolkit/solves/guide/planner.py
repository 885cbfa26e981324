"""Choose a guide's findings: take what has fewest cases, and suppose only when nothing is plain.

Hindsight chooses here, and is never a reason.
"""

from collections.abc import Callable, Sequence

from poolkit.ideas.chains import ByCases
from poolkit.ideas.idea import Finding
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.stuck import Stuck
from poolkit.solves.guide.hindsight import Hindsight
from poolkit.solves.guide.playing import Step, contradiction, offers, settled
from poolkit.support.groups import ALL_DIGITS, Group, size

CLOSE = 1.5  # cases: among findings this near the simplest, the one that gains most is taken


def appeal(sheet: Sheet, finding: Finding) -> float:
    """Fewer cases count for most, and then how much it clears."""
    lost = sheet.alive & ~settled(sheet.taking(finding)).alive
    gain = size(lost & ALL_DIGITS) + 4 * size(lost & ~ALL_DIGITS)
    return float(gain**0.25 / finding.cases)


def plainest(sheet: Sheet) -> list[Step]:
    """The direct findings that are worth taking next, the best first."""
    steps = [step for step in offers(sheet) if not step.hard]
    least = min((step.finding.cases for step in steps), default=0)
    near = [step for step in steps if step.finding.cases <= least + CLOSE]
    return sorted(near, key=lambda step: -appeal(sheet, step.finding))


class Planner:
    """The way from one board until all of `goal` has gone. With no solution, it ends where the board is broken."""

    def __init__(self, start: Sheet, goal: Group, hindsight: Hindsight) -> None:
        self.start = settled(start)
        self.goal = goal
        self.hindsight = hindsight
        self.tick = hindsight.tick
        self._after: dict[Group, Sheet] = {}
        self._exhausted: dict[Group, Sheet] = {}

    def after(self, sheet: Sheet, finding: Finding) -> Sheet:
        """With the singles that follow. Pruning asks about the same boards again and again."""
        key = sheet.alive & ~finding.lost
        if key not in self._after:
            self._after[key] = settled(sheet.taking(finding))
        return self._after[key]

    def reached(self, sheet: Sheet) -> bool:
        return bool(contradiction(sheet)) if self.hindsight.doomed else not sheet.alive & self.goal

    def onward(self, plan: list[Step], report: Callable[[int], object], known: Sequence[Finding] = ()) -> None:
        """Fill the plan in place, so that it holds as much as there was time for. `known` are hard steps to use."""
        sheet = self.start
        pending = list(known)
        while not self.reached(sheet):
            self.tick()
            if steps := plainest(sheet):
                step = steps[0]
            else:
                step = Step(None, self._recalled(sheet, pending) or self._hard(sheet, pending))
            plan.append(step)
            if step.finding.broken:
                return
            sheet = self.after(sheet, step.finding)
            report(size(sheet.placed))

    def _hard(self, sheet: Sheet, pending: list[Finding]) -> Finding:
        """The best there is. Any others that are as good wait in `pending`."""
        stuck = Stuck(sheet, self.hindsight.true, self.tick)
        best = stuck.best([step.finding for step in offers(sheet)])
        pending += best[1:]
        return best[0] if best else self.hindsight.search(sheet, self.goal)

    def _recalled(self, sheet: Sheet, pending: list[Finding]) -> Finding | None:
        """The first of these that can be argued here, as it stands or afresh."""
        pending[:] = [finding for finding in pending if finding.lost & sheet.alive]
        stuck = Stuck(sheet, 0, self.tick)
        for finding in pending:
            if sheet.is_news(finding):
                return finding
            if isinstance(finding, ByCases) and (again := stuck.again(finding)):
                return again
        return None

    def exhausted(self, sheet: Sheet) -> Sheet:
        """What is left when nothing more is plain."""
        key = sheet.alive
        if key not in self._exhausted:
            sheet = settled(sheet)
            while steps := [step for step in offers(sheet) if not step.hard]:
                self.tick()
                for step in steps:
                    if sheet.is_news(step.finding):
                        sheet = sheet.taking(step.finding)
                sheet = settled(sheet)
            self._exhausted[key] = sheet
        return self._exhausted[key]

    def fewer_hard(self, hard: list[Finding]) -> list[Finding]:
        """Try without each in turn, the last first. The later ones may do with other help, or none."""
        at = len(hard) - 1
        while at >= 0:
            spared = self._winning(hard[:at] + hard[at + 1 :])
            hard = hard if spared is None else spared
            at = min(at, len(hard)) - 1
        return hard

    def _winning(self, pending: list[Finding]) -> list[Finding] | None:
        taken = []
        sheet = self.exhausted(self.start)
        while not self.reached(sheet):
            if not (found := self._recalled(sheet, pending)):
                return None
            taken.append(found)
            if found.broken:
                break
            sheet = self.exhausted(sheet.taking(found))
        return taken
