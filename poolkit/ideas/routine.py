"""A few singles on one board."""

from collections.abc import Sequence

from poolkit.grid import CELLS
from poolkit.ideas.argument import Argument, together
from poolkit.ideas.idea import Finding, Telling
from poolkit.ideas.phrases import only
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.singles import LastPlace
from poolkit.support.grammar import capital, listed

FEW_MARKS = 200  # on a board with no more than this, all of them can be shown


def shows_every_mark(sheet: Sheet) -> bool:
    return sheet.marks_left <= FEW_MARKS


def told_singles(singles: Sequence[Argument]) -> Telling:
    """With many marks, each single shows what hems it in. With few, the marks show it, and the words go in turn."""
    sheet = singles[0].before
    if not shows_every_mark(sheet):
        return together([single.telling for single in singles])
    sentences = []
    for n, wave in enumerate(_waves(singles)):
        last_marks, last_places = [], []
        for single in wave:
            cell, digit = only(single.placed)
            if isinstance(single, LastPlace):
                last_places.append(f"{cell} is {digit} ({single.house})")
            else:
                last_marks.append(f"{cell} is {digit}")
        kinds = (("last mark in its cell", last_marks), ("only place in its house", last_places))
        said = [f"{kind}: {listed(named)}." for kind, named in kinds if named]
        sentences.append(f"Then, {said[0]}" if n else capital(said[0]))
        sentences += map(capital, said[1:])
    return Telling(" ".join(sentences), pencil=CELLS)


def _waves(singles: Sequence[Argument]) -> list[list[Finding]]:
    """Those in plain sight, then those that they uncover."""
    waves: list[list[Finding]] = []
    sheet = None
    for single in singles:
        if not sheet or single.uses & sheet.alive:
            sheet = single.before
            waves.append([])
        waves[-1] += single.findings
    return waves
