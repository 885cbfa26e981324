"""An entropic line chooses the order of its bands."""

from poolkit.clues import Case
from poolkit.engine.book import Book
from poolkit.engine.moves import Choice, Level
from poolkit.grid import Cell
from poolkit.sudoku.constraints import BANDS
from poolkit.support.groups import pencil


class BandOrder(Choice):
    level = Level.CLUE
    noun = "band order"

    def __init__(
        self, book: Book, clue: str, name: str, cells: tuple[Cell, ...], patterns: dict[Case, dict[Cell, str]]
    ) -> None:
        super().__init__(book, name, patterns, "entropic", clue, reach=pencil(cells))
        self.cells, self.patterns = cells, patterns
        for case, banded in patterns.items():
            for cell, band in banded.items():
                book.needs(book.group([case]), pencil([cell], BANDS[band]), f"{cell} can't be {band}")
                book.guesses[pencil([cell], BANDS[band])] = f"{cell} is {band}"
