"""An entropic line chooses the order of its bands."""

from collections import defaultdict
from dataclasses import dataclass

from poolkit.clues import Case
from poolkit.engine.book import Board, Book, Lack
from poolkit.engine.choices import Choice, ChoiceDeduction
from poolkit.engine.lacks import CANT_BE
from poolkit.engine.moves import Deduction, Level
from poolkit.engine.reason import Reason
from poolkit.grid import Cell
from poolkit.pictures.scene import Label, Mark, Shade
from poolkit.sudoku.constraints import BANDS
from poolkit.support.grammar import either, listed
from poolkit.support.groups import Group, cells_in, pencil


class BandOrder(Choice):
    level = Level.CLUE
    noun = "band order"
    recaps = True

    def __init__(
        self, book: Book, clue: str, name: str, cells: tuple[Cell, ...], patterns: dict[Case, dict[Cell, str]]
    ) -> None:
        super().__init__(book, name, patterns, "entropic", clue, reach=pencil(cells))
        self.cells, self.patterns = cells, patterns
        for case, banded in patterns.items():
            for cell, band in banded.items():
                need = pencil([cell], BANDS[band])
                book.needs(book.group([case]), need, Lack(cell, CANT_BE, (band,)))
                book.guesses[need] = f"{cell} is {band}"

    def link(self, board: Board, used: Group, sure: Group) -> Deduction:
        return BandsOfCells(self, board, used)

    def removing(self, board: Board, digits: Group) -> Deduction:
        return BandsOfCells(self, board, digits)

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return (Shade(self.cells),)


@dataclass(frozen=True)
class BandsOfCells(ChoiceDeduction):
    """Cells keep only the bands that some surviving order gives them."""

    move: BandOrder

    def reason(self) -> Reason:
        line = self.move
        live = {case.label: banded for case, banded in line.patterns.items() if case in self.board}
        cells = cells_in(self.struck)
        alike: dict[tuple[str, ...], list[Cell]] = defaultdict(list)
        labels = []
        for cell in cells:
            taken = {banded[cell] for banded in live.values()}
            bands = tuple(band for band in BANDS if band in taken)
            alike[bands].append(cell)
            labels.append(Label(cell, "/".join(band[0].upper() for band in bands)))
        verdict = listed(f"{listed(these)} must be {either(bands)}" for bands, these in alike.items())
        opening = f"from {line.cells[0]}, the bands of {line.name} can only repeat {either(live)}"
        return self.illustrated(f"{opening}{line.since(self.board)}, so {verdict}.", *labels, pencil=pencil(cells))
