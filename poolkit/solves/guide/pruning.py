"""Drop from a plan whatever the goal can do without."""

from collections.abc import Callable

from poolkit.reasoning.playing import Offer, at_once, contradiction, offers, refound
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.trial import Run
from poolkit.solves.guide.planner import Planner
from poolkit.solves.hindsight import Hindsight
from poolkit.support.groups import Group

BEAT = 1.5  # the effort of reading one


def replay(start: Sheet, plan: list[Offer], doomed: bool = False) -> Run:
    """The plan with its singles, up to any contradiction."""
    run = Run(start)
    pending = plan[::-1]
    while True:
        sheet = Sheet(start.book, run.alive, run.placed)
        if doomed and contradiction(sheet):
            return run
        finding = at_once(sheet) or (pending.pop().finding if pending else None)
        if not finding or finding.broken:
            return run
        run.take(finding)


def sliced(start: Sheet, plan: list[Offer], goal: Group, doomed: bool) -> list[Offer]:
    """The steps that the goal leans on, or that the first contradiction does."""
    run = replay(start, plan, doomed)
    if broken := contradiction(Sheet(start.book, run.alive, run.placed)) if doomed else None:
        goal = broken.uses
    elif plan and plan[-1].finding.broken:
        return plan[-1:]
    needed = set(run.behind(goal))
    return [step for step in plan if step.finding in needed]


def cost(plan: list[Offer]) -> float:
    """A beat is something to read, however few its cases."""
    return sum(BEAT + step.finding.effort for step in plan)


def pruned(planner: Planner, plan: list[Offer]) -> list[Offer]:
    """Try without each step in turn, the dearest first."""
    for step in sorted(plan, key=lambda step: -step.finding.effort):
        planner.tick()
        others = [other for other in plan if other.finding is not step.finding]
        if len(others) < len(plan):
            shorter = _replayed(planner, others)
            if shorter is not None and cost(shorter) < cost(plan):
                plan = shorter
    return plan


def absorbed(planner: Planner, plan: list[Offer]) -> list[Offer]:
    """Where one plain finding does the work of several steps, such as a whole leg for its pieces, take it instead."""
    at = 0
    sheet = planner.start
    while at < len(plan):
        planner.tick()
        for offer in (each for each in offers(sheet) if not each.hard):
            left = planner.after(sheet, offer.finding).alive
            spared = [step for step in plan[at:] if not step.finding.lost & left]
            if cost(spared) > cost([offer]):
                shorter = _replayed(planner, [*plan[:at], offer, *plan[at:]])
                if shorter is not None and cost(shorter) < cost(plan):
                    plan = shorter
                    break
        if at < len(plan):
            sheet = planner.after(sheet, plan[at].finding)
        at += 1
    return plan


def _replayed(planner: Planner, pending: list[Offer]) -> list[Offer] | None:
    """The steps that still find something, going round again if need be; None if they fall short."""
    sheet = planner.start
    taken = []
    while pending:
        waiting = []
        for step in pending:
            found = step.finding if sheet.is_news(step.finding) else refound(step, sheet)
            if found:
                taken.append(Offer(step.idea, found))
                sheet = planner.after(sheet, found)
            elif step.finding.lost & sheet.alive:
                waiting.append(step)
        if len(waiting) == len(pending):
            break
        pending = waiting
    return taken if planner.reached(sheet) else None


def planned(
    sheet: Sheet, goal: Group, hindsight: Hindsight, report: Callable[[int], object] = int
) -> tuple[list[Offer], TimeoutError | None]:
    """A short plan that rules out all of `goal`, and the time limit if that cut the work short."""
    doomed = hindsight.doomed
    planner = Planner(sheet, goal, hindsight)
    plan: list[Offer] = []
    try:
        planner.onward(plan, report)
        plan = pruned(planner, sliced(sheet, plan, goal, doomed))
        return pruned(planner, absorbed(planner, plan)), None
    except TimeoutError as error:
        return sliced(sheet, plan, goal, doomed), error
