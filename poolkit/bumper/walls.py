"""Where the octagon's walls run. Each wall cell maps to the heading that meets its wall head on."""

from poolkit.grid import CELLS, Cell, Direction, steps_apart


def _distance(cell: Cell) -> int:
    return steps_apart(cell, Cell(5, 5))


def _outward(cell: Cell) -> Direction:
    return Direction(("N" if cell.row < 5 else "S") + ("W" if cell.column < 5 else "E"))


ON_TABLE = frozenset(cell for cell in CELLS if _distance(cell) <= 6)
SLANTS = {cell: _outward(cell) for cell in CELLS if _distance(cell) == 6}
FLATS = {
    cell: way
    for cell in sorted(ON_TABLE - SLANTS.keys())
    for way in (Direction.N, Direction.E, Direction.S, Direction.W)
    if cell.step(way) not in ON_TABLE
}
CORNERS = {cell: _outward(cell) for cell in CELLS if _distance(cell) == 5 and cell not in FLATS}
NEXT = {cell: {way: cell.step(way) for way in Direction if cell.step(way) in ON_TABLE} for cell in ON_TABLE}

# The slanted walls run through the centres of the slant cells.
OCTAGON = ((0.5, 3.5), (0.5, 6.5), (3.5, 9.5), (6.5, 9.5), (9.5, 6.5), (9.5, 3.5), (6.5, 0.5), (3.5, 0.5))


def along_slant(cell: Cell, ahead: Cell) -> bool:
    return cell in SLANTS and ahead in SLANTS
