"""Take the easiest step, again and again."""

from collections.abc import Iterator
from math import inf

from poolkit.grid import CELLS
from poolkit.reasoning.playing import at_once, contradiction, easiest
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.solves.hard import HardSteps
from poolkit.solves.hindsight import Hindsight
from poolkit.support.groups import ALL_DIGITS, size


def walk_from(sheet: Sheet, hindsight: Hindsight, supposing: bool = True) -> Iterator[Step]:
    """Until the grid is full, or broken, or every candidate that is left is in some solution.

    Without `supposing`, it stops where nothing is direct. Z3 is asked only then, so the first steps come at once.
    """
    hard = None
    while True:
        hindsight.tick()
        if _solved(sheet, hindsight):
            return
        found = contradiction(sheet) or at_once(sheet) or easiest(sheet)
        if not found and supposing and sheet.alive & ALL_DIGITS & ~hindsight.possible:
            hard = hard or HardSteps(hindsight, ALL_DIGITS & ~hindsight.possible, plain=inf)
            found = hard.next(sheet)
        if not found:
            return
        step = Step.of([found], sheet)
        yield step
        if step.contradiction:
            return
        sheet = step.after


def _solved(sheet: Sheet, hindsight: Hindsight) -> bool:
    return size(sheet.placed) == len(CELLS) and not hindsight.puzzle.breaches(sheet.grid)
