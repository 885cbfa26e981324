"""A few singles on one board."""

from collections.abc import Sequence

from poolkit.grid import CELLS
from poolkit.ideas.argument import Argument, together
from poolkit.ideas.idea import Telling
from poolkit.ideas.phrases import only
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.singles import LastPlace
from poolkit.pictures.scene import Label
from poolkit.support.grammar import listed, nth

FEW_MARKS = 130  # on a board with no more than this, all of them can be shown


def shows_every_mark(sheet: Sheet) -> bool:
    return sheet.marks_left <= FEW_MARKS


def told_singles(singles: Sequence[Argument]) -> Telling:
    """With many marks, each single shows what hems it in. With few, the marks show it, and the words go in turn."""
    sheet = singles[0].before
    if not shows_every_mark(sheet):
        return together([single.telling for single in singles])
    named = []
    marks = []
    dependent = any(single.uses & sheet.alive for single in singles)
    for n, single in enumerate(singles, 1):
        [finding] = single.findings
        cell, digit = only(finding.placed)
        why = f" (its only place in {finding.house})" if isinstance(finding, LastPlace) else ""
        named.append(f"{cell} is {digit}{why}")
        if dependent:
            marks.append(Label(cell, nth(n)))
    opening = "Singles, in turn" if dependent else "Singles"
    if len(singles) == 1:
        opening = "A single"
    return Telling(f"{opening}: {listed(named, most=len(named))}.", tuple(marks), CELLS)
