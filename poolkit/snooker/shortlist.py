"""Speed-ups for `solve`: the pots and routes that are worth putting to Z3."""

from itertools import pairwise, product

from poolkit.clues import PuzzleLike
from poolkit.grid import PEERS
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.constraints import PotsAndRoutes
from poolkit.snooker.pieces import PATH, POTS, Route
from poolkit.snooker.setup import Setup
from poolkit.support.groups import Group, one, pencil
from poolkit.terms import Terms


def glance(game: Setup, puzzle: PuzzleLike, alive: Group) -> Group:
    """A cell that sees every cue cell of one ball is not an 8."""
    if POTS in puzzle.off:
        return 0
    gone = 0
    for pots in Cloth(game, puzzle.fixed).pots[1:]:
        if seen := [PEERS[pot.cue] for pot in pots if alive & one(pot.cue, 8)]:
            gone |= pencil(frozenset.intersection(*seen), [8])
    return gone


def likely(game: Setup, z: Terms) -> PotsAndRoutes:
    """No pot from a cell that can't be 8. No route between 8s that see each other, or that crosses a white line."""
    cloth = Cloth(game, z.puzzle.fixed)
    in_force = game.in_force(z.puzzle.off)
    turns = [[pot for pot in pots if 8 in z.digits(pot.cue)] for pots in cloth.pots]
    if PATH not in in_force:
        return PotsAndRoutes(turns, [])
    cues = [sorted({pot.cue for pot in pots}) for pots in turns]
    lines = [(set(step.cells), step) for step in game.white_steps if step.name in in_force]
    legs: list[list[Route]] = []
    for leg, (starts, ends) in enumerate(pairwise(cues)):
        legs.append([])
        for start, end in product(starts, ends):
            if start.sees(end):
                continue
            for way in cloth.ways(start, end):
                if all(cells.isdisjoint(way[1:-1]) or step.on(way) for cells, step in lines):
                    legs[leg].append(Route._make((leg, way)))
    # A route must meet one on either side, so sweep along the legs and back.
    for n in (0, 1, 2, 3, 4, 3, 2, 1, 0):
        meeting = {route.cells[-1] for route in legs[n]} & {route.cells[0] for route in legs[n + 1]}
        legs[n] = [route for route in legs[n] if route.cells[-1] in meeting]
        legs[n + 1] = [route for route in legs[n + 1] if route.cells[0] in meeting]
    return PotsAndRoutes(turns, legs)
