"""Enter plain sudoku in the book. Every puzzle has this rule, so it brings the what-if too."""

from poolkit.engine import supposition
from poolkit.engine.book import Book
from poolkit.sudoku.reasons.walk import patterns, singles

NAMES = {
    "given": "the givens' clean-up",
    "sudoku.naked-single": "a cell's last candidate",
    "sudoku.hidden-single": "a digit's last place",
    "sudoku.pointing": "a pointing pair or triple",
    "sudoku.claiming": "a row or column that claims a box's digit",
    "sudoku.either-way": "a digit's few cases, which all agree",
    "sudoku.x-wing": "an X-wing",
    "sudoku.swordfish": "a swordfish",
    "sudoku.xy-wing": "an XY-wing",
    **{f"sudoku.{how}-{what}": f"a {how} {what}" for how in ("naked", "hidden") for what in ("pair", "triple", "quad")},
    "renban": "a renban's runs",
    "entropic": "an entropic line's bands",
    "killer": "a cage's combinations",
}


def pencil_in(book: Book) -> None:
    singles.pencil_in(book)
    patterns.pencil_in(book)
    supposition.Suppose(book, 0, "what-if")
    book.names |= supposition.NAMES | NAMES
