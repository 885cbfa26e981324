"""An entropic line chooses the order of its bands."""

from poolkit.engine.book import Book
from poolkit.engine.groups import pencil
from poolkit.engine.moves import Case, Choice, Level
from poolkit.grid import Cell

BANDS = {"low": (1, 2, 3), "middle": (4, 5, 6), "high": (7, 8, 9)}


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
