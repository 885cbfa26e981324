"""Bumper Pool's practice questions. positions.toml holds the boards that they are asked on."""

from collections.abc import Iterator

from poolkit.bumper.reasons.arrows import Landing, NoShot, Shooting
from poolkit.bumper.reasons.colours import Colour
from poolkit.pictures.scene import Shade
from poolkit.reasoning.sheet import Sheet
from poolkit.solves.guide.positions import Question, Topic, found_by
from poolkit.sudoku.reasons.sets import Absent, Consecutive, Holding
from poolkit.support.grammar import a
from poolkit.support.groups import cells_in, digits_in


def arrows(sheet: Sheet) -> Iterator[Question]:
    """Only where one picture shows every digit that fails."""
    failing: dict[object, list[NoShot]] = {}
    for idea, finding in found_by(sheet, Shooting):
        if isinstance(finding, NoShot):
            failing.setdefault(idea, []).append(finding)
    for first, *rest in failing.values():
        whole: NoShot | None = first
        for other in rest:
            whole = whole and whole.joined(other)
        if whole:
            ball, way = whole.arrow
            yield Question(
                f"{ball.cell} {way}",
                f"Going by its {way.word} arrow alone, which of its pencil marks can {ball} hold?",
                whole,
                digits_in(sheet.alive & ~whole.gone, ball.cell),
                marks=(Shade((ball.cell,), "focus"),),
                pencilled=(ball.cell,),
            )


def landings(sheet: Sheet) -> Iterator[Question]:
    for _, finding in found_by(sheet, Shooting):
        if isinstance(finding, Landing) and finding.placed and not sheet.blank(finding.arrow.ball.cell):
            (cell, _, _), way = finding.arrow
            text = f"The ball on {cell} is {a(sheet.grid[cell])}. Where must its shot {way.word} stop?"
            yield Question(f"{cell} {way}", text, finding, cells_in(finding.placed), (), (Shade((cell,), "focus"),))


def sums(sheet: Sheet) -> Iterator[Question]:
    for finding, digits in _one_way(sheet, Colour):
        name = finding.holding.name
        text = f"Each colour adds to 25. Which five digits do {name} hold?"
        yield Question(name, text, finding, digits, pencilled=finding.holding.read)


def cue(sheet: Sheet) -> Iterator[Question]:
    for finding, digits in _one_way(sheet, Consecutive):
        cells = finding.holding.cells
        text = "The cue holds consecutive digits. Which are they?"
        yield Question(str(cells[0]), text, finding, digits, pencilled=cells, near=cells)


def _one_way(sheet: Sheet, kind: type[Holding]) -> Iterator[tuple[Absent, tuple[int, ...]]]:
    """Where one set is left. A set with both 5s can't be picked on nine buttons."""
    for _, finding in found_by(sheet, kind):
        if isinstance(finding, Absent) and len(finding.live) == 1:
            digits = (*finding.known, *finding.live[0])
            if len(set(digits)) == len(digits):
                yield finding, digits


TOPICS: dict[str, Topic] = {"arrows": arrows, "landings": landings, "sums": sums, "cue": cue}
