"""Snooker's geometry: where a ball can be potted from, and how a leg can run."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from math import gcd

from poolkit.grid import CELLS, Cell, steps_apart
from poolkit.snooker.pieces import Pot, Route
from poolkit.snooker.setup import Setup


class Cloth:
    """The cloth that is free to play on: it depends on the givens, which block the path.

    `_make` skips the reading of cells as text, which thousands of routes have no time for.
    """

    def __init__(self, game: Setup, givens: Iterable[Cell]) -> None:
        self.game = game
        self.free = frozenset(filter(game.on_table, CELLS)) - set(game.pockets) - set(givens)
        self._ways: dict[tuple[Cell, Cell], list[tuple[Cell, ...]]] = {}

    @cached_property
    def pots(self) -> tuple[tuple[Pot, ...], ...]:
        """S2: the possible pots at each of the seven turns."""
        colours = [
            tuple(Pot._make((turn, colour, cue, ball, pocket)) for cue, pocket in self.lines(ball))
            for turn, (colour, ball) in enumerate(self.game.balls, 1)
        ]
        return (tuple(pot._replace(turn=0) for pots in colours for pot in pots), *colours)

    def lines(self, ball: Cell) -> list[tuple[Cell, Cell]]:
        """S3: each cue cell and pocket that are in line with a ball here, at any slope."""
        lines: dict[tuple[int, int], Cell] = {}
        # Nearest first: of two pockets in line, the nearer takes the ball.
        for pocket in sorted(self.game.pockets, key=lambda p: steps_apart(p, ball)):
            down, right = ball.row - pocket.row, ball.column - pocket.column
            lines.setdefault((down // gcd(down, right), right // gcd(down, right)), pocket)
        found = []
        for (down, right), pocket in lines.items():
            behind = (Cell(ball.row + n * down, ball.column + n * right) for n in range(1, 9))
            found += [(cue, pocket) for cue in behind if cue in self.free]
        return sorted(found)

    def cues(self, turn: int) -> list[Cell]:
        return sorted({pot.cue for pot in self.pots[turn]})

    def routes(self, leg: int) -> list[Route]:
        """Every route from a cue cell of one turn to a cue cell of the next."""
        pairs = product(self.cues(leg), self.cues(leg + 1))
        return [Route._make((leg, way)) for start, end in pairs for way in self.ways(start, end)]

    def ways(self, start: Cell, end: Cell) -> list[tuple[Cell, ...]]:
        """S4: the orthogonal paths over free cells that turn at most twice, shortest first."""
        if (start, end) not in self._ways:
            straight = self._straight
            found = set()
            for corner, first in straight[start].items():
                # The middle stretch crosses the first, and the last runs parallel to the first.
                for other in (Cell(end.row, corner.column), Cell(corner.row, end.column)):
                    if other in straight[corner] and end in straight[other]:
                        way = (start, *first, *straight[corner][other], *straight[other][end])
                        if len(set(way)) == len(way) > 1:
                            found.add(way)
            self._ways[start, end] = sorted(found, key=lambda way: (len(way), way))
        return self._ways[start, end]

    @cached_property
    def _straight(self) -> dict[Cell, dict[Cell, tuple[Cell, ...]]]:
        """For each free cell, the cells in plain sight along its row and column, with the steps to them."""
        sight: dict[Cell, dict[Cell, tuple[Cell, ...]]] = {}
        for cell in self.free:
            sight[cell] = {cell: ()}
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                steps: tuple[Cell, ...] = ()
                ahead = Cell(cell.row + down, cell.column + right)
                while ahead in self.free:
                    steps = (*steps, ahead)
                    sight[cell][ahead] = steps
                    ahead = Cell(ahead.row + down, ahead.column + right)
        return sight
