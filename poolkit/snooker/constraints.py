"""Snooker as constraints."""

from collections.abc import Sequence
from itertools import chain, cycle
from typing import NamedTuple

from poolkit.clues import PuzzleLike
from poolkit.grid import DIGITS
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BANDS, CAGES, ENTROPY, ORDERS, PATH, POTS, Collects, Pot, Route
from poolkit.snooker.setup import Setup
from poolkit.terms import Constraints, Terms


class PotsAndRoutes(NamedTuple):
    turns: Sequence[Sequence[Pot]]  # the ways to make each of the seven pots
    legs: Sequence[Sequence[Route]]  # the ways to walk each of the six legs


def every_option(game: Setup, puzzle: PuzzleLike) -> PotsAndRoutes:
    cloth = Cloth(game, puzzle.fixed)
    return PotsAndRoutes(cloth.pots, [cloth.routes(leg) for leg in range(6) if PATH not in puzzle.off])


def every_clause(game: Setup, options: PotsAndRoutes, z: Terms) -> Constraints:
    for clue, builder in ((POTS, pots), (PATH, path), (PATH, white_lines), (ENTROPY, entropy), (CAGES, cages)):
        if clue in game.in_force(z.puzzle.off):
            yield from builder(game, options, z)


def pots(game: Setup, options: PotsAndRoutes, z: Terms) -> Constraints:
    """S2 and S3: each turn has one pot, made from an 8, and no cue cell serves twice."""
    for turn in options.turns:
        yield POTS, z.exactly(1, map(z.option, turn))
    for cue, made in z.options_by(chain(*options.turns), lambda pot: [pot.cue]).items():
        yield POTS, z.implies(z.any(made), z.digit(cue, 8))
        yield POTS, z.at_most(1, made)


def path(game: Setup, options: PotsAndRoutes, z: Terms) -> Constraints:
    """S4: each leg takes one route, from its cue cell to the next, and no cell is used twice."""
    cues = [z.options_by(turn, lambda pot: [pot.cue]) for turn in options.turns]
    for leg, routes in enumerate(options.legs):
        yield PATH, z.exactly(1, map(z.option, routes))
        starts = z.options_by(routes, lambda route: route.cells[:1])
        ends = z.options_by(routes, lambda route: route.cells[-1:])
        yield from ((PATH, z.same(z.any(made), z.any(starts[cue]))) for cue, made in cues[leg].items())
        yield from ((PATH, z.same(z.any(made), z.any(ends[cue]))) for cue, made in cues[leg + 1].items())
    every = chain[Pot | Route](*options.turns, *options.legs)
    for users in z.options_by(every, lambda user: [user.cue] if isinstance(user, Pot) else user.inside).values():
        yield PATH, z.at_most(1, users)


def white_lines(game: Setup, options: PotsAndRoutes, z: Terms) -> Constraints:
    """S5: some leg takes each step of each white line."""
    for step in game.white_steps:
        yield step.name, z.any(z.option(route) for route in chain(*options.legs) if step.on(route.cells))


def entropy(game: Setup, options: PotsAndRoutes, z: Terms) -> Constraints:
    """S6: there is one order, and the nth cell of any leg holds its nth band, counting round in threes."""
    yield ENTROPY, z.exactly(1, map(z.option, ORDERS))
    places = z.options_by(chain(*options.legs), lambda route: zip(route.inside, cycle(range(3))))
    nth_is = {key: z.any(orders) for key, orders in z.options_by(ORDERS, enumerate).items()}
    for (cell, n), routes in places.items():
        fits = (z.implies(nth_is[n, band], z.among(cell, digits)) for band, digits in BANDS.items())
        yield ENTROPY, z.implies(z.any(routes), z.all(fits))


def cages(game: Setup, options: PotsAndRoutes, z: Terms) -> Constraints:
    """S7: in three cages or more, the digits add up to the balls potted there."""
    for pocket in game.pockets:
        potted = [(pot.value, z.option(pot)) for pot in chain(*options.turns) if pot.pocket == pocket]
        digits = [(-digit, z.digit(cell, digit)) for cell in game.cage(pocket) for digit in DIGITS]
        yield CAGES, z.same(z.option(Collects(pocket, True)), z.adds_to(0, potted + digits))
        yield CAGES, z.same(z.option(Collects(pocket, False)), z.no(z.option(Collects(pocket, True))))
    collecting = [z.option(Collects(pocket, True)) for pocket in game.pockets]
    yield CAGES, (z.exactly if game.exactly_three else z.at_least)(3, collecting)
