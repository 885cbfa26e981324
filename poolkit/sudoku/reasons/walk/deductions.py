"""Enter plain sudoku in the book. Every puzzle has this rule, so it brings the what-if too."""

from poolkit.engine import chain_wording
from poolkit.engine.book import Book
from poolkit.engine.chain import Suppose
from poolkit.sudoku.reasons.walk import patterns, set_wording, singles, wording


def pencil_in(book: Book) -> None:
    singles.pencil_in(book)
    patterns.pencil_in(book)
    Suppose(book, 0, "what-if")
    book.wordings |= {Suppose: chain_wording.SupposeWording, **wording.WORDINGS, **set_wording.WORDINGS}
    book.names |= chain_wording.NAMES | wording.NAMES
