"""What a player does without being told: singles, a ball's last cue cell, and noticing that the board is broken."""

from collections.abc import Iterator
from typing import NamedTuple

from poolkit.ideas.idea import Finding, Idea
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.singles import gaps, singles_on
from poolkit.support.groups import singles

PLAIN = 7  # cases, up to which a direct argument is taken before any supposing


class Step(NamedTuple):
    """One finding of a plan, with the idea that may find it again on another board."""

    idea: Idea | None
    finding: Finding

    @property
    def hard(self) -> bool:
        return not self.idea or self.finding.cases > PLAIN


def prompts(sheet: Sheet) -> list[Finding]:
    """Besides singles, the plainest first."""
    found = sheet.news(idea for idea in sheet.book.ideas if idea.prompt)
    return sorted((finding for _, finding in found if not finding.broken), key=lambda finding: finding.cases)


def settled(sheet: Sheet) -> Sheet:
    """With all of those written in."""
    while True:
        if new := singles(sheet.alive) & ~sheet.placed:
            sheet = sheet.after(0, new)
        elif found := prompts(sheet):
            sheet = sheet.taking(found[0])
        else:
            return sheet


def at_once(sheet: Sheet) -> Finding | None:
    """The next of them."""
    return next(singles_on(sheet.alive, sheet.placed, sheet.unseen), None) or next(iter(prompts(sheet)), None)


def contradiction(sheet: Sheet) -> Finding | None:
    """The plainest."""
    broken = [*gaps(sheet.alive), *(finding for _, finding in sheet.news(sheet.book.ideas) if finding.broken)]
    return min(broken, key=lambda finding: finding.cases, default=None)


def offers(sheet: Sheet) -> Iterator[Step]:
    for idea, finding in sheet.news(sheet.book.ideas):
        if not finding.broken:
            yield Step(idea, finding)


def refound(step: Step, sheet: Sheet) -> Finding | None:
    """The same conclusion as this board shows it, if that is not much more to check."""
    idea, finding = step
    wanted = finding.lost & sheet.alive
    ways = [finding] if sheet.is_news(finding) else []
    for _, other in sheet.news([idea] if idea and wanted else []):
        if (
            not other.broken
            and not wanted & ~other.lost
            and other.cases <= min(finding.cases + 1.5, max(finding.cases, PLAIN))
        ):
            ways.insert(0, other)
    return min(ways, key=lambda way: (way.outdated(sheet.alive), way.cases), default=None)
