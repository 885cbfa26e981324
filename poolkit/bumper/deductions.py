"""Enter Bumper Pool in the book."""

from poolkit.bumper import arrows, brief, colours, ideas, wording
from poolkit.bumper.rack import Rack
from poolkit.engine.book import Book


def pencil_in(game: Rack, book: Book) -> None:
    arrows.pencil_in(game, book)
    colours.pencil_in(game, book)
    book.wordings.update(wording.WORDINGS)
    book.names |= wording.NAMES
    if book.for_guide:
        ideas.pencil_in(book, game.balls)
        book.wordings.update(brief.WORDINGS)
