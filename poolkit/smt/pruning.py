"""The cheapest deductions, made before Z3 is called so that it has less to read."""

from poolkit.engine.groups import ALL_DIGITS, SUDOKU_CHOICES, cleared_by, digits_in, entered, size, union
from poolkit.grid import CELLS, Cell, Grid
from poolkit.puzzle import Puzzle


def digits_left(puzzle: Puzzle, givens: Grid) -> dict[Cell, tuple[int, ...]]:
    """Follow singles, and what each rule can tell at a glance, until nothing changes."""
    alive, before, placed = ALL_DIGITS, 0, 0
    singles = entered(givens)
    while alive != before:
        before = alive
        alive &= ~cleared_by(singles & ~placed)
        placed |= singles
        for rule in puzzle.rules:
            alive &= ~rule.glance(puzzle, alive)
        singles = union([left for choice in SUDOKU_CHOICES if size(left := choice & alive) == 1])
        before = 0 if singles & ~placed and alive else before
    return {cell: digits_in(alive, cell) for cell in CELLS}
