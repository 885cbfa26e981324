"""Bumper Pool as constraints."""

from poolkit.bumper.balls import BALL_SET, COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.splits import colour_sets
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


def names(game: Rack, z: Terms) -> Constraints:
    """What a step means by a shot, or by a colour's set of digits. These demand nothing."""
    for arrow, legal in game.shots(z.puzzle.off).items():
        for shot in legal:
            works = z.all(z.digit(cell, shot.length) for cell in (shot.start, shot.end))
            yield arrow.name, z.same(z.option(shot), works)
    with_set = SET not in z.puzzle.off
    for colour in ["red"] if with_set else COLOURS:  # with the ball set, red's digits settle white's
        for case, held in colour_sets(colour, with_set).items():
            counts = (z.exactly(held.count(n), [z.digit(cell, n) for cell in game.cells(colour)]) for n in DIGITS)
            yield SUMS, z.same(z.option(case), z.all(counts))
