"""The steps to take when nothing is plain. Hindsight chooses them, and is never a reason."""

from collections.abc import Iterable

from poolkit.reasoning.again import afresh, again
from poolkit.reasoning.chains import ByCases
from poolkit.reasoning.deeper import by_cases
from poolkit.reasoning.idea import LINK, Finding
from poolkit.reasoning.playing import at_once, contradiction, offers
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.stuck import HEAVY_LINK, WORTHWHILE, Stuck
from poolkit.reasoning.trial import Run
from poolkit.reasoning.writing import BLANKS
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.search import search
from poolkit.support.groups import ALL_DIGITS, Group, size
from poolkit.support.memo import filling_memos

PATIENCE = 12  # suppositions in a row that remove no digit, before what several solutions leave open is left to search
ENOUGH = 40  # suppositions, after which one search is kinder to a reader than the many more that would spare it


class HardSteps:
    """Those that one solve needs, until all of `goal` has gone. Direct findings up to the effort `plain` come first.

    With no solution, it ends where the board is broken.
    """

    def __init__(self, hindsight: Hindsight, goal: Group, plain: float) -> None:
        self.hindsight, self.goal, self.plain = hindsight, goal, plain
        self.asked = goal & ~ALL_DIGITS & ~BLANKS  # the notes that an author claims
        self._planned: list[Finding] = []
        self._exhausted: dict[Group, tuple[Sheet, list[Finding]]] = {}
        self._again: dict[tuple[ByCases, Group], Finding | None] = {}

    @filling_memos()
    def next(self, sheet: Sheet) -> Finding:
        """Most suppositions lead nowhere, so it goes to the end first, and keeps those that it needed."""
        found = self._recalled(sheet, self._planned)
        if not found:
            self._planned = self._fewer(sheet, self._to_the_end(sheet))
        found = found or self._recalled(sheet, self._planned) or self.best(sheet)[0]
        return afresh(found, sheet)

    def best(self, sheet: Sheet, deeper: bool = True) -> list[Finding]:
        """Without looking far ahead: the best, and then any that are as good."""
        many_cases = [offer.finding for offer in offers(sheet)]
        plain, heavy = (Stuck(sheet, self.hindsight.true, self.hindsight.tick, link) for link in (LINK, HEAVY_LINK))
        if found := plain.best(many_cases) or heavy.best():
            return found
        nested = by_cases(plain) if deeper else None
        return [nested or search(sheet, self.goal, self.hindsight)]

    def reached(self, sheet: Sheet) -> bool:
        return bool(contradiction(sheet)) if self.hindsight.doomed else not sheet.alive & self.goal

    def _to_the_end(self, sheet: Sheet) -> list[Finding]:
        """The hard steps that the goal leans on, in order."""
        run = Run(sheet)
        hard: list[Finding] = []
        waiting: list[Finding] = []
        fruitless = 0
        while not self.reached(sheet):
            found = self._recalled(sheet, waiting)
            if (
                not found
                and fruitless >= PATIENCE
                and self.hindsight.several
                and not self.hindsight.sure & ~sheet.placed
            ):
                found = search(sheet, self.goal, self.hindsight)
            elif not found:
                found, *waiting = self.best(sheet, deeper=len(hard) < ENOUGH)
            if found.broken:
                return [found]
            after, plain = self._exhaust(sheet.taking(found))
            fruitless = 0 if (sheet.alive ^ after.alive) & ALL_DIGITS else fruitless + 1
            if size(sheet.alive & ~after.alive) > 2 * WORTHWHILE:
                waiting = []  # there may well be better ones now
            hard.append(found)
            for finding in (found, *plain):
                run.take(finding)
            sheet = after
        broken = contradiction(sheet) if self.hindsight.doomed else None
        needed = set(run.behind(broken.uses if broken else self.goal))
        return [finding for finding in hard if finding in needed]

    def _fewer(self, start: Sheet, hard: list[Finding]) -> list[Finding]:
        """Try without each in turn, the last first. The later ones may do with other help, or none."""
        at = len(hard) - 1
        while at >= 0 and hard[1:]:
            hard = self._winning(start, hard[:at] + hard[at + 1 :]) or hard
            at = min(at, len(hard)) - 1
        return hard

    def _winning(self, sheet: Sheet, known: list[Finding]) -> list[Finding] | None:
        taken = []
        while not self.reached(sheet):
            if not (found := self._recalled(sheet, known)):
                return None
            taken.append(found)
            sheet, _ = self._exhaust(sheet.taking(found))
        return taken

    def _recalled(self, sheet: Sheet, known: Iterable[Finding]) -> Finding | None:
        """The first of these that can be argued here, as it stands or afresh."""
        stuck = Stuck(sheet, 0, self.hindsight.tick)
        for finding in known:
            if sheet.is_news(finding):
                return finding
            if isinstance(finding, ByCases) and finding.lost & sheet.alive:
                key = finding, sheet.alive
                if key not in self._again:
                    self._again[key] = again(finding, stuck)
                if fresh := self._again[key]:
                    return fresh
        return None

    def _exhaust(self, start: Sheet) -> tuple[Sheet, list[Finding]]:
        """What is left when nothing more is plain, and how."""
        if start.alive not in self._exhausted:
            sheet = start
            taken: list[Finding] = []
            while not self.reached(sheet) and (found := self._plain_on(sheet)):
                for finding in found:
                    if sheet.is_news(finding):
                        sheet = sheet.taking(finding)
                        taken.append(finding)
            self._exhausted[start.alive] = sheet, taken
        return self._exhausted[start.alive]

    def _plain_on(self, sheet: Sheet) -> list[Finding]:
        self.hindsight.tick()
        if prompt := at_once(sheet):
            return [prompt]
        found = [offer.finding for offer in offers(sheet, self.asked) if offer.finding.effort <= self.plain]
        return sorted(found, key=lambda finding: finding.effort)
