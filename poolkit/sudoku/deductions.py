"""Enter plain sudoku in the book."""

from poolkit.engine.book import Book
from poolkit.sudoku import patterns, singles


def pencil_in(book: Book) -> None:
    singles.pencil_in(book)
    patterns.pencil_in(book)
