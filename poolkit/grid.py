"""Cells, directions and houses of the 9x9 grid."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from poolkit.errors import PuzzleError, quoted

DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9)


class Cell(NamedTuple):
    """R1C1 is top left; north is up."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"R{self.row}C{self.column}"

    def __repr__(self) -> str:
        return str(self)

    @property
    def box(self) -> int:
        return (self.row - 1) // 3 * 3 + (self.column - 1) // 3 + 1

    def sees(self, other: Cell) -> bool:
        """Whether the two are different cells of one row, column or box."""
        return other in PEERS[self]

    def step(self, direction: Direction) -> Cell:
        down, right = _STEPS[direction]
        return Cell(self.row + down, self.column + right)

    @staticmethod
    def of(name: Cell | str) -> Cell:
        """The cell called 'R4C7', in any letter case."""
        if isinstance(name, Cell | str) and (cell := _NAMED.get(name) or _NAMED.get(str(name).strip().upper())):
            return cell
        if isinstance(name, tuple) and name in CELLS:  # (row, column)
            return _NAMED[name]
        raise PuzzleError(f"{quoted(name)} is not a cell of the grid: write R1C1 (top left) to R9C9.")


class Direction(StrEnum):
    """The eight arrows, clockwise from north."""

    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"

    @property
    def vector(self) -> tuple[int, int]:
        """(rows down, columns right)."""
        return _STEPS[self]

    @property
    def diagonal(self) -> bool:
        return len(self) == 2

    @property
    def word(self) -> str:
        return "-".join(_POINTS[letter] for letter in self)

    @property
    def glyph(self) -> str:
        return "↑↗→↘↓↙←↖"[_BEARINGS[self]]

    def turned(self, degrees: int) -> Direction:
        """Turned clockwise, that is to the traveller's right."""
        return _COMPASS[(_BEARINGS[self] + degrees // 45) % 8]

    @staticmethod
    def of(name: str) -> Direction:
        """The direction called 'NE', 'north-east' or 'up-right', in any letter case."""
        if isinstance(name, Direction):
            return name
        letters = re.sub(r"[\s_-]", "", str(name).lower())
        for letter, word in (*_POINTS.items(), *zip("NESW", ("up", "right", "down", "left"), strict=True)):
            letters = letters.replace(word, letter)
        if letters.upper() not in _COMPASS:
            raise PuzzleError(f"{quoted(name)} is not an arrow: write one of {' '.join(_COMPASS)}.")
        return Direction(letters.upper())


class House(NamedTuple):
    """A row, column or box."""

    kind: str
    number: int
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    def __hash__(self) -> int:
        return hash((self.kind, self.number))  # its nine cells would take ten times as long


class Candidate(NamedTuple):
    """A digit pencilled into a cell."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"


Grid = Mapping[Cell, int]
CellsLike = str | Iterable[Cell | str]

_COMPASS = tuple(Direction)
_BEARINGS = {way: n for n, way in enumerate(_COMPASS)}
_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_STEPS = {way: (("S" in way) - ("N" in way), ("E" in way) - ("W" in way)) for way in Direction}

CELLS = tuple(Cell(row, column) for row in DIGITS for column in DIGITS)
_NAMED: dict[Cell | str, Cell] = {name: cell for cell in CELLS for name in (cell, str(cell))}
ROWS = tuple(House("row", n, CELLS[9 * n - 9 : 9 * n]) for n in DIGITS)
COLUMNS = tuple(House("column", n, CELLS[n - 1 :: 9]) for n in DIGITS)
BOXES = tuple(House("box", n, tuple(cell for cell in CELLS if cell.box == n)) for n in DIGITS)
HOUSES = ROWS + COLUMNS + BOXES
HOUSES_OF = {cell: (ROWS[cell.row - 1], COLUMNS[cell.column - 1], BOXES[cell.box - 1]) for cell in CELLS}


def _peers(cell: Cell) -> frozenset[Cell]:
    row, column, box = HOUSES_OF[cell]
    return frozenset(row.cells + column.cells + box.cells) - {cell}


PEERS = {cell: _peers(cell) for cell in CELLS}


def cells_of(names: CellsLike) -> tuple[Cell, ...]:
    """Cells from 'R1C1 R1C2' (commas allowed) or from a list."""
    if isinstance(names, Cell) or not isinstance(names, Iterable):
        return (Cell.of(names),)
    return tuple(map(Cell.of, names.replace(",", " ").split() if isinstance(names, str) else names))


def spelt(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


def shared_house(*cells: Cell) -> House | None:
    """The row, else the column, else the box that holds all these cells."""
    return next((house for house in HOUSES_OF[cells[0]] if all(cell in house.cells for cell in cells)), None)


def grid_of(digits: str | Mapping[Cell, int] | Mapping[str, int]) -> dict[Cell, int]:
    """The filled cells of 81 characters ('.' or 0 for empty), or of a mapping such as {'R1C1': 5}."""
    if isinstance(digits, str):
        text = "".join(digits.split())
        if stray := re.search(r"[^.0-9]", text):
            raise PuzzleError(f"{quoted(stray[0])} is not a digit: write 1 to 9, or '.' for an empty cell.")
        if len(text) != 81:
            raise PuzzleError(f"A grid has 81 cells, but this one has {len(text)}.")
        return {cell: int(char) for cell, char in zip(CELLS, text, strict=True) if char not in ".0"}
    if not isinstance(digits, Mapping):
        raise PuzzleError(f"{quoted(digits)} is not a grid: write 81 characters, or a dict such as {{'R1C1': 5}}.")
    return {Cell.of(cell): digit_of(digit, cell) for cell, digit in digits.items()}


def digit_of(digit: object, cell: Cell | str) -> int:
    if str(digit) not in tuple("123456789"):
        raise PuzzleError(f"{quoted(digit)} in {cell} is not a digit from 1 to 9.")
    return int(str(digit))


def grid_text(grid: Grid) -> str:
    """81 characters, row by row, with '.' for an empty cell."""
    return "".join(str(grid.get(cell, ".")) for cell in CELLS)


def straight(start: Cell, end: Cell, diagonal: bool) -> tuple[Cell, ...]:
    """The cells after `start` as far as `end`, or none if the two are not in line."""
    down, right = end.row - start.row, end.column - start.column
    if down and right and not (diagonal and abs(down) == abs(right)):
        return ()
    steps = max(abs(down), abs(right))
    return tuple(Cell(start.row + n * down // steps, start.column + n * right // steps) for n in range(1, steps + 1))


def steps_apart(cell: Cell, other: Cell) -> int:
    """Along rows and columns."""
    return abs(cell.row - other.row) + abs(cell.column - other.column)


def neighbours(cell: Cell) -> set[Cell]:
    return {other for other in PEERS[cell] if steps_apart(cell, other) == 1}
