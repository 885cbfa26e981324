"""All of Bumper Pool's ideas."""

from collections.abc import Iterator
from itertools import combinations

from poolkit.bumper.balls import COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.agreeing import Agreeing
from poolkit.bumper.reasons.arrows import Shooting
from poolkit.bumper.reasons.ball_set import BallNotes, BallWith
from poolkit.bumper.reasons.colours import Colour
from poolkit.bumper.reasons.story.teller import BumperTeller
from poolkit.bumper.reasons.two_arrows import TwoArrows
from poolkit.grid import DIGITS
from poolkit.reasoning.idea import Idea
from poolkit.reasoning.sheet import Book
from poolkit.sudoku.reasons.subsets import Subsets, Unit

NAMES = {
    "bumper.no-shot": "a length with no legal shot",
    "bumper.own-house": "a shot that stops in the ball's own row, column or box",
    "bumper.other-ball": "a shot that stops on another ball",
    "bumper.shot": "what an arrow's landing cells can hold",
    "bumper.last-shot": "an arrow's last landing cell",
    "bumper.landing-house": "a digit's landing cells, which all see another",
    "bumper.shots-agree": "what all of an arrow's shots agree on",
    "bumper.two-arrows": "two arrows that disagree",
    "bumper.set": "the ball set",
    "bumper.sums": "the colour sums",
}


def ideas(game: Rack, book: Book) -> Iterator[Idea]:
    off = book.puzzle.off
    with_set = SET not in off
    book.notes.append(BallNotes(game.cells() if with_set else ()))
    book.tellers.append(BumperTeller(game.cells()))
    arrows = [Shooting(game, off, arrow) for arrow in game.arrows if arrow.name not in off]
    yield from arrows
    yield from (Agreeing(arrow, game.cells() if with_set else ()) for arrow in arrows)
    for this, that in combinations(arrows, 2):
        if this.cell == that.cell:
            yield TwoArrows(this, that)
    if with_set:
        yield from (BallWith(game.cells(), digit) for digit in DIGITS)
        yield Subsets(Unit("the ball set", SET, game.cells(), (1, 2, 3, 4, 6, 7, 8, 9), "bumper.set"))
    if SUMS not in off:
        yield from (Colour(game, colour, with_set) for colour in COLOURS)
