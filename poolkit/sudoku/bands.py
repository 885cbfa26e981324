"""An entropic line chooses the order of its bands."""

from __future__ import annotations

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import Group, cells_in, pencil
from poolkit.engine.moves import Case, Choice, Level, Reason
from poolkit.english import either, first_to_fit, listed
from poolkit.grid import Cell
from poolkit.scene import Label, Mark, Shade

BANDS = {"low": (1, 2, 3), "middle": (4, 5, 6), "high": (7, 8, 9)}


class BandOrder(Choice):
    level = Level.CLUE
    recaps = True
    noun = "band order"

    def __init__(
        self, book: Book, clue: str, name: str, cells: tuple[Cell, ...], patterns: dict[Case, dict[Cell, str]]
    ) -> None:
        super().__init__(book, name, patterns, "entropic", clue, reach=pencil(cells))
        self.cells, self.cases = cells, patterns
        self.patterns = {book.group([case]): banded for case, banded in patterns.items()}
        for option, banded in self.patterns.items():
            for cell, band in banded.items():
                book.needs(option, pencil([cell], BANDS[band]), f"{cell} can't be {band}")
                book.guesses[pencil([cell], BANDS[band])] = f"{cell} is {band}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return (Shade(self.cells),)

    def tell_forced(self, board: Board, gone: Group, sure: Group) -> Reason:
        return self.tell_digits(board, gone)

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        live = [banded for option, banded in self.patterns.items() if option & board.alive]
        bands = {cell: tuple(b for b in BANDS if any(banded[cell] == b for banded in live)) for cell in cells_in(gone)}
        alike = {kind: [cell for cell in bands if bands[cell] == kind] for kind in bands.values()}
        verdict = listed(f"{listed(cells)} must be {either(kind)}" for kind, cells in alike.items())
        orders = either(case.label for case, banded in self.cases.items() if banded in live)
        opening = f"from {self.cells[0]}, the bands of {self.name} can only repeat {orders}"
        text = first_to_fit(f"{opening}{self.since(board)}, so {verdict}.", f"{opening}, so {verdict}.")
        labels = (Label(cell, "/".join(band[0].upper() for band in kind)) for cell, kind in bands.items())
        return self.reason(board, gone, text, *labels)
