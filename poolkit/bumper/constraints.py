"""Bumper Pool as constraints."""

from __future__ import annotations

from poolkit.bumper.balls import BALL_SET, COLOURS, SET, SUMS
from poolkit.bumper.colours import colour_sets
from poolkit.bumper.rack import Rack
from poolkit.encoding import Constraints, Terms
from poolkit.grid import DIGITS


def ball_set(game: Rack, z: Terms) -> Constraints:
    """2.1: the ten balls hold 1 to 9 and a second 5."""
    for digit in DIGITS:
        yield SET, z.exactly(BALL_SET.count(digit), [z.digit(cell, digit) for cell in game.cells()])


def colour_sums(game: Rack, z: Terms) -> Constraints:
    """2.1: each colour adds to 25."""
    with_set = SET not in z.puzzle.off
    for colour in COLOURS:
        cells = game.cells(colour)
        yield SUMS, z.adds_to(25, [(digit, z.digit(cell, digit)) for cell in cells for digit in DIGITS])
        # These only name the sets that steps speak of. With the ball set, red's name serves both colours.
        if not z.pruned and not (with_set and colour == "white"):
            for case, held in colour_sets(colour, with_set).items():
                counts = (z.exactly(held.count(digit), [z.digit(cell, digit) for cell in cells]) for digit in DIGITS)
                yield SUMS, z.same(z.option(case), z.all(counts))


def shots(game: Rack, z: Terms) -> Constraints:
    """2.2 and 2.3: every arrow has a shot whose length is in both the ball and the landing cell."""
    for arrow, legal in game.shots(z.puzzle.off).items():
        ball = arrow.ball.cell
        for digit in filter(lambda digit: z.can(ball, digit), DIGITS):
            landings = dict.fromkeys(z.digit(shot.end, digit) for shot in legal if shot.length == digit)
            yield arrow.name, z.implies(z.digit(ball, digit), z.any(landings))
        # As above: names for steps and users to speak of.
        for shot in () if z.pruned else legal:
            yield (
                arrow.name,
                z.same(z.option(shot), z.all((z.digit(ball, shot.length), z.digit(shot.end, shot.length)))),
            )
