"""Enter Bumper Pool in a guide's notebook."""

from collections.abc import Iterator
from itertools import combinations

from poolkit.bumper.balls import COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.guide.arrows import Shooting
from poolkit.bumper.reasons.guide.ball_set import BallNotes, BallWith
from poolkit.bumper.reasons.guide.colours import Colour
from poolkit.bumper.reasons.guide.two_arrows import TwoArrows
from poolkit.grid import DIGITS
from poolkit.ideas.idea import Idea
from poolkit.ideas.sheet import Notebook
from poolkit.sudoku.reasons.guide.subsets import Subsets, Unit


def ideas(game: Rack, notebook: Notebook) -> Iterator[Idea]:
    off = notebook.puzzle.off
    with_set = SET not in off
    notebook.notes.append(BallNotes(game.cells() if with_set else ()))
    arrows = [Shooting(game, off, arrow) for arrow in game.arrows if arrow.name not in off]
    yield from arrows
    for this, that in combinations(arrows, 2):
        if this.cell == that.cell:
            yield TwoArrows(this, that)
    if with_set:
        yield from (BallWith(game.cells(), digit) for digit in DIGITS)
        yield Subsets(Unit("the ball set", SET, game.cells(), (1, 2, 3, 4, 6, 7, 8, 9)))
    if SUMS not in off:
        yield from (Colour(game, colour, with_set) for colour in COLOURS)
