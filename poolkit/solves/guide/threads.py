"""Put a plan in the order of a story: one result at a time, with the steps that serve it."""

from collections.abc import Sequence

from poolkit.reasoning.idea import Finding
from poolkit.reasoning.passage import kind_of
from poolkit.reasoning.playing import Offer, offers, settled
from poolkit.reasoning.sheet import Sheet
from poolkit.solves.guide.pruning import BEAT, replay

Thread = frozenset[Finding]
STAYING = 1.5  # how much a thread gains by keeping to the last one's theme


def threaded(sheet: Sheet, plan: list[Offer]) -> list[Offer]:
    offered = {offer.finding: offer for offer in plan}
    run = replay(sheet, plan)
    needs = {finding: frozenset(run.behind(finding.uses)).intersection(offered) for finding in offered}
    digits = (taken for taken in run.taken if taken.finding and taken.finding.placed)
    results = [frozenset(run.behind(taken.lost)).intersection(offered) for taken in digits]
    order: list[Finding] = []
    while unmet := [result.difference(order) for result in results if result.difference(order)]:
        thread = _best(sheet, unmet, order)
        _follow(sheet, [finding for finding in offered if finding in thread], needs, order)
    return [offered[finding] for finding in dict.fromkeys([*order, *offered])]


def _best(sheet: Sheet, unmet: Sequence[Thread], order: Sequence[Finding]) -> Thread:
    """Of the nearest results, the one that unlocks most digits for its work. Supposing comes last."""
    theme = kind_of(order[-1], sheet).theme if order else None

    def worth(thread: Thread) -> tuple[bool, float]:
        direct = all(finding.kind == "direct" for finding in thread)
        staying = all(kind_of(finding, sheet).theme in (theme, "") for finding in thread)
        work = sum(sorted(BEAT + finding.effort for finding in thread))
        return direct, unmet.count(thread) ** 0.4 / work * (STAYING if staying else 1)

    threads = list(dict.fromkeys(unmet))
    return max((thread for thread in threads if not any(other < thread for other in threads)), key=worth)


def _follow(sheet: Sheet, thread: list[Finding], needs: dict[Finding, Thread], order: list[Finding]) -> None:
    """Add its steps to the order, like with like. Those about the last one's subject wait for it."""

    def about(finding: Finding) -> tuple[str, object]:
        kind = kind_of(finding, sheet)
        return kind.theme, (kind, kind.subject(finding))

    goal = about(thread[-1])
    while thread:
        last = about(order[-1]) if order else ("", None)
        ready = [finding for finding in thread if needs[finding].isdisjoint(thread)] or thread
        order.append(min(ready, key=lambda each: (about(each) != last, about(each) == goal, about(each)[0] != last[0])))
        thread.remove(order[-1])


def loose_ends(sheet: Sheet, plan: Sequence[Offer]) -> list[Offer]:
    """What no digit needs, but a story should not leave open, such as the last leg of a path."""
    run = replay(sheet, list(plan))
    sheet = Sheet(sheet.book, run.alive, run.placed)
    ends: list[Offer] = []
    while True:
        sheet = settled(sheet)
        found = (offer for offer in offers(sheet) if kind_of(offer.finding, sheet).closes(offer.finding))
        if not (end := min(found, key=lambda offer: offer.finding.effort, default=None)):
            return ends
        ends.append(end)
        sheet = sheet.taking(end.finding)
