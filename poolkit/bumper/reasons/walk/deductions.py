"""Enter Bumper Pool in the book."""

from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.walk import arrows, ball_wording, colours, ideas, wording
from poolkit.engine.book import Book


def pencil_in(game: Rack, book: Book) -> None:
    arrows.pencil_in(game, book)
    colours.pencil_in(game, book)
    if book.for_guide:
        ideas.pencil_in(book, game.balls)
    book.wordings |= {**wording.WORDINGS, **ball_wording.WORDINGS}
    book.names |= wording.NAMES
