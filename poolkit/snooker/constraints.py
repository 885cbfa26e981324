"""Snooker as constraints."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from poolkit.encoding import Constraints, Term, Terms
from poolkit.grid import DIGITS, Cell
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BANDS, CAGES, ENTROPY, ORDERS, PATH, POTS, Collects, Pot, Route
from poolkit.snooker.setup import Setup


class Plays:
    """The Booleans for the pots and routes. When pruning, those that plainly fail are left out."""

    def __init__(self, game: Setup, z: Terms) -> None:
        self.game, self.z, self.table = game, z, Cloth(game, z.puzzle.fixed)
        self.pots: list[dict[Pot, Term]] = [
            {p: z.option(p) for p in pots if z.can(p.cue, 8)} for pots in self.table.pots
        ]

    @cached_property
    def routes(self) -> list[dict[Route, Term]]:
        legs = [list(self._routes(leg)) for leg in range(6)]
        # When pruning, a route must meet one on either side.
        for n in (0, 1, 2, 3, 4, 3, 2, 1, 0) if self.z.pruned else ():
            meeting = {route.cells[-1] for route in legs[n]} & {route.cells[0] for route in legs[n + 1]}
            legs[n] = [route for route in legs[n] if route.cells[-1] in meeting]
            legs[n + 1] = [route for route in legs[n + 1] if route.cells[0] in meeting]
        return [{route: self.z.option(route) for route in leg} for leg in legs]

    def _routes(self, leg: int) -> Iterator[Route]:
        """When pruning: none between 8s that see each other, or across a white line without taking it."""
        pruned = self.z.pruned
        lines = [step for step in self.game.white_steps if pruned and step.name not in self.z.puzzle.off]
        for start, end in product(*(sorted({pot.cue for pot in self.pots[turn]}) for turn in (leg, leg + 1))):
            for way in () if pruned and start.sees(end) else self.table.ways(start, end):
                inside = set(way[1:-1])
                if all(inside.isdisjoint(step.cells) or step.on(way) for step in lines):
                    yield Route(leg, way)


def every_rule(game: Setup, z: Terms) -> Constraints:
    plays, rules = Plays(game, z), game.in_force(z.puzzle.off)
    for clue, builder in ((POTS, pots), (PATH, path), (PATH, white_lines), (ENTROPY, entropy), (CAGES, cages)):
        if clue in rules:
            yield from builder(plays, z)


def pots(plays: Plays, z: Terms) -> Constraints:
    """S2 and S3: each turn has one pot, made from an 8, and no cue cell serves twice."""
    made_from = defaultdict(list)
    for turn in plays.pots:
        yield POTS, z.exactly(1, turn.values())
        for pot, made in turn.items():
            made_from[pot.cue].append(made)
            yield POTS, z.implies(made, z.digit(pot.cue, 8))
    for made_here in made_from.values():
        yield POTS, z.at_most(1, made_here)


def path(plays: Plays, z: Terms) -> Constraints:
    """S4: each leg takes one route between its two cue cells, and no cell is used twice."""
    users: dict[Cell, list[Term]] = defaultdict(list)
    for each_turn in plays.pots:
        for pot, made in each_turn.items():
            users[pot.cue].append(made)
    for leg, routes in enumerate(plays.routes):
        yield PATH, z.exactly(1, routes.values())
        for turn, end in ((leg, 0), (leg + 1, -1)):
            serving = defaultdict(list)
            for route, taken in routes.items():
                serving[route.cells[end]].append(taken)
            for cue in dict.fromkeys(pot.cue for pot in plays.pots[turn]):
                made = z.any(made for pot, made in plays.pots[turn].items() if pot.cue == cue)
                yield PATH, z.same(made, z.any(serving[cue]))
        for route, taken in routes.items():
            for cell in route.inside:
                users[cell].append(taken)
    for here in users.values():
        yield PATH, z.at_most(1, here)


def white_lines(plays: Plays, z: Terms) -> Constraints:
    """S5: some leg takes each step of each white line."""
    for step in plays.game.white_steps:
        yield step.name, z.any(taken for leg in plays.routes for route, taken in leg.items() if step.on(route.cells))


def entropy(plays: Plays, z: Terms) -> Constraints:
    """S6: there is one order, and the nth cell of any leg holds its nth band, counting round in threes."""
    yield ENTROPY, z.exactly(1, map(z.option, ORDERS))
    coming = defaultdict(list)
    for leg in plays.routes:
        for route, taken in leg.items():
            for n, cell in enumerate(route.inside):
                coming[cell, n % 3].append(taken)
    band_is = {}
    for n in range(3):
        for band in BANDS:
            band_is[n, band] = z.option(f"band {n + 1} is {band}")
            yield ENTROPY, z.same(band_is[n, band], z.any(z.option(order) for order in ORDERS if order[n] == band))
    for (cell, n), routes in coming.items():
        comes = z.option(f"{cell} takes band {n + 1}")
        yield ENTROPY, z.same(comes, z.any(routes))
        for band, digits in BANDS.items():
            yield ENTROPY, z.any((z.no(comes), z.no(band_is[n, band]), z.among(cell, digits)))


def cages(plays: Plays, z: Terms) -> Constraints:
    """S7: in three cages or more, the digits add up to the balls potted there."""
    game = plays.game
    for pocket in game.pockets:
        cage, collects = game.cage(pocket), z.option(Collects(pocket, True))
        potted = [(pot.value, made) for turn in plays.pots for pot, made in turn.items() if pot.pocket == pocket]
        # potted = digits, written with no negative amount: potted + (9 - each digit) = 9 for each cell.
        short_of_nine = [(9 - digit, z.digit(cell, digit)) for cell in cage for digit in DIGITS]
        yield CAGES, z.same(collects, z.adds_to(9 * len(cage), potted + short_of_nine))
        yield CAGES, z.same(z.option(Collects(pocket, False)), z.no(collects))
    collecting = [z.option(Collects(pocket, True)) for pocket in game.pockets]
    yield CAGES, (z.exactly if game.exactly_three else z.at_least)(3, collecting)
