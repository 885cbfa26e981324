"""Bumper Pool as constraints."""

from poolkit.bumper.balls import BALL_SET, COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.grid import DIGITS
from poolkit.terms import Constraints, Terms


def ball_set(game: Rack, z: Terms) -> Constraints:
    """2.1: the ten balls hold 1 to 9 and a second 5."""
    for digit in DIGITS:
        yield SET, z.exactly(BALL_SET.count(digit), [z.digit(cell, digit) for cell in game.cells()])


def colour_sums(game: Rack, z: Terms) -> Constraints:
    """2.1: each colour adds to 25."""
    for colour in COLOURS:
        yield SUMS, z.adds_to(25, [(digit, z.digit(cell, digit)) for cell in game.cells(colour) for digit in DIGITS])


def shots(game: Rack, z: Terms) -> Constraints:
    """2.2 and 2.3: if a ball holds n, then each of its arrows has a shot of n cells that stops on an n."""
    for arrow, legal in game.shots(z.puzzle.off).items():
        for n in z.digits(arrow.ball.cell):
            stops = sorted({shot.end for shot in legal if shot.length == n})
            yield arrow.name, z.implies(z.digit(arrow.ball.cell, n), z.any(z.digit(stop, n) for stop in stops))
