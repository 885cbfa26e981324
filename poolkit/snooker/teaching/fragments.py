"""A few pots in any order, for a figure such as the setter's own example."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import Cell, CellsLike, cells_of, grid_of, straight
from poolkit.puzzle import Puzzle, checked
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.frame import Frame
from poolkit.snooker.pieces import BAND_OF, ORDERS, VALUES, Pot, Route
from poolkit.snooker.rule import Snooker
from poolkit.support.grammar import either


def fragment(
    puzzle: Puzzle, pots: Mapping[Any, str], *, path: CellsLike = (), digits: Mapping[Any, int] | None = None
) -> Frame:
    """`pots` maps each cue cell, in turn, to the colour potted from it. `path` names the path's ends and corners."""
    game = checked(puzzle).rule(Snooker)
    if not isinstance(pots, Mapping) or not pots:
        raise PuzzleError(f"pots: {quoted(pots)} does not give each cue cell a colour, as {{'R6C2': 'green'}} does.")
    cloth = Cloth(game, puzzle.fixed)
    made = tuple(_pot(cloth, turn, Cell.of(cue), colour) for turn, (cue, colour) in enumerate(pots.items()))
    legs = _legs(cloth, [pot.cue for pot in made], cells_of(path))
    grid = {pot.cue: 8 for pot in made} | dict(puzzle.fixed)
    for cell, digit in grid_of(digits or {}).items():
        if grid.setdefault(cell, digit) != digit:
            raise PuzzleError(f"digits: {cell} holds {grid[cell]}, so it can't show {digit}.")
    seen = {(n % 3, BAND_OF.get(grid[cell])) for leg in legs for n, cell in enumerate(leg.inside) if cell in grid}
    orders = tuple(order for order in ORDERS if all(order[n] == band for n, band in seen))
    return Frame(made, legs, orders, puzzle, grid)


def _pot(cloth: Cloth, turn: int, cue: Cell, colour: str) -> Pot:
    if colour not in tuple(VALUES):
        raise PuzzleError(f"pots: {quoted(colour)} is not a Snooker ball.{near_miss(str(colour), VALUES)}")
    ball = dict(cloth.game.balls)[colour]
    pockets = dict(cloth.lines(ball))
    if cue not in pockets:
        raise PuzzleError(f"pots: {colour} can't be potted from {cue}. It can from {either(pockets) or 'no cell'}.")
    return Pot(turn, colour, cue, ball, pockets[cue])


def _legs(cloth: Cloth, cues: list[Cell], corners: tuple[Cell, ...]) -> tuple[Route, ...]:
    if not corners:
        return ()
    cells = [corners[0]]
    for start, end in pairwise(corners):
        if not (stretch := straight(start, end, diagonal=False)):
            raise PuzzleError(f"path: no row or column leads from {start} to {end}. Name the corner between them.")
        cells += stretch
    if [cell for cell in cells if cell in cues] != cues or (cells[0], cells[-1]) != (cues[0], cues[-1]):
        raise PuzzleError("path: it must start on the first cue cell, visit the others in turn, and end on the last.")
    if len(set(cells)) < len(cells):
        raise PuzzleError(f"path: it uses {max(cells, key=cells.count)} twice.")
    legs = []
    for leg, (start, end) in enumerate(pairwise(cues)):
        way = tuple(cells[cells.index(start) : cells.index(end) + 1])
        if way not in cloth.ways(start, end):
            raise PuzzleError(f"path: from {start} to {end} it must keep to free cloth, and turn at most twice.")
        legs.append(Route(leg, way))
    return tuple(legs)
