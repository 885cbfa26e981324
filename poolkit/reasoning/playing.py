"""What is there to see on a board without supposing: singles, the ideas' findings, and contradictions."""

from collections.abc import Iterator
from typing import NamedTuple

from poolkit.reasoning.idea import PLAIN, Finding, Idea
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import gaps, singles_on
from poolkit.support.groups import Group, singles


class Offer(NamedTuple):
    """A finding, with the idea that may find it again on another board."""

    idea: Idea | None
    finding: Finding

    @property
    def hard(self) -> bool:
        return not self.idea or self.finding.effort > PLAIN


def prompts(sheet: Sheet) -> list[Finding]:
    """What a player does at once, besides singles, such as a ball's last cue cell. The plainest comes first."""
    found = (finding for idea in sheet.book.prompts for finding in idea.news(sheet))
    return sorted((finding for finding in found if not finding.broken), key=lambda finding: finding.effort)


def settled(sheet: Sheet) -> Sheet:
    """With all singles and prompts written in."""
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


def contradictions(sheet: Sheet) -> list[Finding]:
    """The plainest first."""
    found = (finding for idea in sheet.book.ideas if idea.follows for finding in idea.findings(sheet.alive))
    broken = [*gaps(sheet.alive), *(finding for finding in found if finding.broken)]
    return sorted(broken, key=lambda finding: finding.effort)


def contradiction(sheet: Sheet) -> Finding | None:
    return next(iter(contradictions(sheet)), None)


def offers(sheet: Sheet, asked: Group = 0) -> Iterator[Offer]:
    """An idle idea offers only what crosses out something that is `asked` about."""
    for idea in sheet.book.ideas:
        for finding in idea.news(sheet) if asked or not idea.idle else ():
            if not finding.broken and (not idea.idle or finding.gone & asked):
                yield Offer(idea, finding)


def easiest(sheet: Sheet) -> Finding | None:
    """An idea is not looked at if it could only find something harder."""
    best: Finding | None = None
    ideas: list[Idea] = sheet.book.ideas
    for idea in sorted(ideas, key=lambda idea: idea.level):
        if idea.idle or (best and best.difficulty < (idea.level, idea.least)):
            continue
        for finding in idea.news(sheet):
            if finding.broken:
                return finding
            if not best or finding.difficulty < best.difficulty:
                best = finding
    return best


def direct(sheet: Sheet, asked: Group = 0) -> list[Finding]:
    """All that can be found now, in the order that a walk prefers, and each result once."""
    offered = sorted((offer.finding for offer in offers(sheet, asked)), key=lambda finding: finding.difficulty)
    results: dict[Group, Finding] = {}
    for finding in (*singles_on(sheet.alive, sheet.placed, sheet.unseen), *prompts(sheet), *offered):
        results.setdefault(finding.lost & sheet.alive, finding)
    return list(results.values())


def refound(offer: Offer, sheet: Sheet) -> Finding | None:
    """The same conclusion as this board shows it, if that is not much more to check."""
    idea, finding = offer
    wanted = finding.lost & sheet.alive
    ways = [finding] if sheet.is_news(finding) else []
    for other in idea.news(sheet) if idea and wanted else ():
        if (
            not other.broken
            and not wanted & ~other.lost
            and other.effort <= min(finding.effort + 1.5, max(finding.effort, PLAIN))
        ):
            ways.insert(0, other)
    return min(ways, key=lambda way: (way.outdated(sheet.alive), way.effort), default=None)
