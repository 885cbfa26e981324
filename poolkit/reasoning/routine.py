"""A few singles on one board."""

from collections.abc import Sequence

from poolkit.pictures.scene import GONE, Label, Mark, Shade
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.phrases import absence, only, placements, rings, together
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark, LastPlace, rubbed_out
from poolkit.support.groups import cells_in, size, union

FEW_MARKS = 200  # on a board with no more than this, all of them can be shown
MOST_GHOSTS = 4  # faint crossed marks in one cell


def shows_every_mark(sheet: Sheet) -> bool:
    return sheet.marks_left <= FEW_MARKS


def is_unlisted(sheet: Sheet, single: Finding) -> bool:
    """A last mark in a cell whose marks no beat has written. It needs the other eight digits picked out."""
    return isinstance(single, LastMark) and not sheet.crossed & single.uses


def told_singles(sheet: Sheet, findings: Sequence[Finding]) -> Telling:
    return together([*rubbed_out(sheet, findings), _by_sudoku(sheet, findings)])


def _crossed_earlier(sheet: Sheet, single: Finding) -> tuple[Mark, ...]:
    """The few marks that sudoku would leave beside a last mark. With more, its list was long since pencilled."""
    lost = single.uses & sheet.unseen & sheet.crossed
    return rings(lost, GONE) if isinstance(single, LastMark) and size(lost) <= MOST_GHOSTS else ()


def _by_sudoku(sheet: Sheet, findings: Sequence[Finding]) -> Telling:
    """With many marks, each single shows what hems it in. With few, the marks show it."""
    last_places = [finding for finding in findings if isinstance(finding, LastPlace)]
    tags = tuple(Label(only(single.placed).cell, str(single.house)) for single in last_places)
    if not shows_every_mark(sheet):
        told = together([finding.tell(sheet) for finding in findings])
        if is_unlisted(sheet, findings[0]):
            return told._replace(marks=absence(sheet, findings[0].uses))
        ghosts = (ghost for finding in findings for ghost in _crossed_earlier(sheet, finding))
        marks = (*told.marks, *ghosts, *(tags if len(tags) > 1 else ()))
        return told._replace(text=_said(findings), marks=marks)
    houses = (Shade(single.house.cells) for single in last_places)
    tagged = {tag.cell for tag in tags}  # these need no marks, so their digits are written in
    read = [cell for finding in findings for cell in cells_in(finding.uses) if cell not in tagged]
    ghosts = (ghost for finding in findings for ghost in _crossed_earlier(sheet, finding))
    return Telling(_said(findings), (*houses, *tags, *ghosts), tuple(read))


def _said(findings: Sequence[Finding]) -> str:
    last_places = [finding for finding in findings if isinstance(finding, LastPlace)]
    sentences = []
    if last_marks := union(finding.placed for finding in findings if finding not in last_places):
        whose = "its last mark" if size(last_marks) == 1 else "their last marks"
        sentences.append(f"{placements(last_marks)}, {whose}.")
    for single in last_places:
        cell, digit = only(single.placed)
        sentences.append(f"{cell} is {digit}, its only place in {single.house}.")
    return " ".join(sentences)
