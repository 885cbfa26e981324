"""Enter Bumper Pool in the book."""

from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.walk import arrows, colours
from poolkit.bumper.reasons.walk.landings import BadLandings
from poolkit.engine.book import Book
from poolkit.support.groups import union

NAMES = {
    "bumper.no-shot": "a length with no legal shot",
    "bumper.own-house": "a shot that stops in the ball's own row, column or box",
    "bumper.other-ball": "a shot that stops on another ball",
    "bumper.shot": "what an arrow's landing cells can hold",
    "bumper.two-arrows": "two arrows that disagree",
    "bumper.last-shot": "an arrow's last landing cell",
    "bumper.landing-house": "shots that all land in one house",
    "bumper.set": "the ball set",
    "bumper.sums": "the colour sums",
}


def pencil_in(game: Rack, book: Book) -> None:
    choices = [arrows.ShotChoice(book, game, arrow, shots) for arrow, shots in game.shots(book.puzzle.off).items()]
    for ball in game.balls:
        hopeless = union(choice.hopeless for choice in choices if choice.arrow.ball == ball)
        BadLandings(book, game, ball, hopeless)
    colours.pencil_in(game, book)
    book.names |= NAMES
