"""A walk's step 0, which a guide takes as done."""

from collections.abc import Iterable
from dataclasses import dataclass

from poolkit.grid import CELLS, HOUSES_OF, Cell
from poolkit.reasoning.idea import Finding, Level, Telling
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.reasoning.step import Step
from poolkit.support.groups import cleared_by


@dataclass(frozen=True, eq=False)
class Givens(Finding):
    cells: tuple[Cell, ...]

    rule = "given"
    level = Level.SINGLE
    title = "the givens"

    def cites(self) -> Iterable[str]:
        return (str(house) for cell in self.cells for house in HOUSES_OF[cell])

    def tell(self, sheet: Sheet) -> Telling:
        sentences = ["Each given clears its digit from its row, column and box."]
        cleared = sheet.alive & ~self.gone
        for notes in sheet.book.notes:
            if notes.rubbings[cleared & notes.watch]:
                sentences.append(notes.reminder(cleared & ~sheet.book.start().alive))
        return Telling(" ".join(sentences), pencil=CELLS)


def clearing(book: Book) -> Step | None:
    """None, if there is nothing to clear."""
    before = book.printed()
    after = book.start()
    if before == after:
        return None
    finding = Givens(tuple(before.grid), gone=cleared_by(before.placed), uses=before.dead, effort=0)
    return Step((finding,), before, after)
