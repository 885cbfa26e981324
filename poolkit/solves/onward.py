"""The next thing to see on a player's board."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from poolkit.grid import CELLS
from poolkit.reasoning.idea import PLAIN, Finding
from poolkit.reasoning.playing import at_once, contradiction
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step, behind
from poolkit.reasoning.writing import blanks
from poolkit.solves.guide.beats import beat_of
from poolkit.solves.guide.planner import plainest
from poolkit.solves.hard import HardSteps
from poolkit.solves.hindsight import Hindsight
from poolkit.support.groups import cells_in, size


def onward(sheet: Sheet, hindsight: Hindsight, prompts: Sequence[Finding] = ()) -> Iterator[Step]:
    """The plainest beat each time, with singles one by one."""
    hard = HardSteps(hindsight, blanks(cells_in(hindsight.sure)), PLAIN)
    while size(sheet.placed) < len(CELLS) or hindsight.doomed:
        hindsight.tick()
        found = _plain(sheet, hindsight, prompts)
        if not found and (hindsight.doomed or hindsight.sure & ~sheet.placed):
            found = Step.of(hard.best(sheet)[:1], sheet)
        if not found:
            return
        yield found
        if found.contradiction:
            return
        sheet = found.after


def _plain(sheet: Sheet, hindsight: Hindsight, prompts: Sequence[Finding]) -> Step | None:
    if hindsight.doomed and (broken := contradiction(sheet)):
        return Step.of([broken], sheet)
    if prompt := next(filter(sheet.is_news, prompts), None) or at_once(sheet):
        return Step.of([prompt], sheet)
    if steps := plainest(sheet):
        others = [step.finding for step in steps[1:]]
        beat = beat_of(sheet, steps[0].finding, others, hindsight.doomed)
        return Step.of([each.findings[0] for each in beat.deductions], sheet)
    return None


def until(steps: Iterable[Step], wanted: Callable[[Step], bool]) -> tuple[Step, ...]:
    """The first that is wanted, after just those that it rests on."""
    passed: list[Step] = []
    for step in steps:
        passed.append(step)
        if wanted(step):
            return behind(passed)
    return ()
