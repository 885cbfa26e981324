"""Drawing by hand."""

from poolkit.grid import Cell

HOW_TO_DRAW = "Drag along the line. Or click its cells in order, and the last one twice."


def straight(start: Cell, end: Cell, diagonal: bool) -> tuple[Cell, ...]:
    """The cells after `start` as far as `end`, or none if the two are not in line."""
    down, right = end.row - start.row, end.column - start.column
    if down and right and not (diagonal and abs(down) == abs(right)):
        return ()
    steps = max(abs(down), abs(right))
    return tuple(Cell(start.row + n * down // steps, start.column + n * right // steps) for n in range(1, steps + 1))
