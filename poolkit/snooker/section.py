"""Reading the [snooker] section."""

from collections.abc import Mapping

from poolkit import fields
from poolkit.grid import CELLS, Cell
from poolkit.snooker.pieces import VALUES
from poolkit.snooker.rule import Snooker
from poolkit.snooker.setup import corners_of

KEYS = ("table", "pockets", "balls", "white_lines", "cages", "exactly_three")


def read(section: Mapping[str, object]) -> Snooker:
    pockets = fields.cells("pockets", section.get("pockets", ""))
    balls = fields.keyed("balls", section.get("balls", {}), VALUES)
    return Snooker(
        corners_of(section["table"]) if "table" in section else _spanned(pockets or CELLS),
        pockets,
        tuple((colour, fields.cell(f"balls: {colour}", cell)) for colour, cell in balls.items()),
        fields.lines("white_lines", section.get("white_lines", [])),
        tuple(fields.cells("cages", cage) for cage in fields.entries("cages", section.get("cages", []))),
        fields.flag("exactly_three", section.get("exactly_three", False)),
    )


def _spanned(cells: tuple[Cell, ...]) -> tuple[Cell, Cell]:
    rows, columns = zip(*cells, strict=True)
    return Cell(min(rows), min(columns)), Cell(max(rows), max(columns))
