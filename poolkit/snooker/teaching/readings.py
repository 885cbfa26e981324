"""Our choices where Tobias Brixner's text is silent, for a write-up to state."""

from collections.abc import Collection, Iterator
from itertools import combinations, product
from math import gcd

from poolkit.grid import Cell
from poolkit.puzzle import Puzzle
from poolkit.snooker.rule import Snooker


def readings(puzzle: Puzzle, cited: Collection[str], drawn: Collection[tuple[Cell, ...]]) -> Iterator[str]:
    """Those that a solve uses, given the clauses that it cites. The pots decide the rest, drawn or not."""
    game = puzzle.rule(Snooker)
    yield "Nothing blocks a pot, not even another ball."
    for (_, ball), (pocket, other) in product(game.balls, combinations(game.pockets, 2)):
        if _bearing(ball, pocket) == _bearing(ball, other):
            yield "Of two pockets in line, the nearer takes the ball."
            break
    if not {"S4", "S5", "S6"}.isdisjoint(cited):
        yield "The path starts on the first cue cell and ends on the last. A potted ball still blocks it."
    if "S7" in cited:
        yield "No fourth cage may collect." if game.exactly_three else "A fourth cage may collect too."
        if any(not cell.sees(other) for cage in game.cages for cell, other in combinations(cage, 2)):
            yield "A cage may repeat a digit where sudoku allows."


def _bearing(ball: Cell, pocket: Cell) -> tuple[int, int]:
    down, right = pocket.row - ball.row, pocket.column - ball.column
    steps = gcd(down, right)
    return down // steps, right // steps
