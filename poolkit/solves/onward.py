"""The next thing to see on a player's board."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from poolkit.grid import CELLS
from poolkit.ideas.argument import Argument
from poolkit.ideas.idea import Finding, blanks
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.stuck import Stuck
from poolkit.solves.guide.beats import beat_of
from poolkit.solves.guide.hindsight import Hindsight
from poolkit.solves.guide.planner import plainest
from poolkit.solves.guide.playing import at_once, contradiction, offers
from poolkit.support.groups import cells_in, size


def onward(
    sheet: Sheet, hindsight: Hindsight, prompts: Sequence[Finding] = (), plain: bool = False
) -> Iterator[Argument]:
    """The plainest beat each time, with singles one by one. With `plain`, it stops where it would have to suppose."""
    while size(sheet.placed) < len(CELLS) or hindsight.doomed:
        hindsight.tick()
        found = _plain(sheet, hindsight, prompts)
        if not found and not plain:
            found = _hard(sheet, hindsight)
        if not found:
            return
        yield found
        if found.contradiction:
            return
        sheet = found.after


def _plain(sheet: Sheet, hindsight: Hindsight, prompts: Sequence[Finding]) -> Argument | None:
    if hindsight.doomed and (broken := contradiction(sheet)):
        return Argument.of([broken], sheet)
    if prompt := next(filter(sheet.is_news, prompts), None) or at_once(sheet):
        return Argument.of([prompt], sheet)
    if steps := plainest(sheet):
        others = [step.finding for step in steps[1:]]
        beat = beat_of(sheet, steps[0].finding, others, hindsight.doomed)
        return Argument.of([each.findings[0] for each in beat.deductions], sheet)
    return None


def _hard(sheet: Sheet, hindsight: Hindsight) -> Argument | None:
    if not hindsight.doomed and not hindsight.sure & ~sheet.placed:
        return None
    best = Stuck(sheet, hindsight.true, hindsight.tick).best([step.finding for step in offers(sheet)])
    return Argument.of([best[0] if best else hindsight.search(sheet, blanks(cells_in(hindsight.sure)))], sheet)


def until(arguments: Iterable[Argument], wanted: Callable[[Argument], bool]) -> list[Argument]:
    """The first that is wanted, after just those that it rests on."""
    passed: list[Argument] = []
    for found in arguments:
        if wanted(found):
            kept, uses = [found], found.uses
            for earlier in reversed(passed):
                if uses & earlier.before.alive & ~earlier.after.alive:
                    kept.insert(0, earlier)
                    uses |= earlier.uses
            return kept
        passed.append(found)
    return []
