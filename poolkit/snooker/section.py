"""Reading the [snooker] section."""

from collections.abc import Mapping
from typing import Any

from poolkit import fields
from poolkit.grid import CELLS, Cell
from poolkit.snooker.pieces import VALUES
from poolkit.snooker.rule import Snooker

KEYS = ("table", "pockets", "balls", "white_lines", "cages", "exactly_three")


def read(section: Mapping[str, Any]) -> Snooker:
    pockets = fields.cells("pockets", section.get("pockets", ""))
    rows, columns = zip(*pockets or CELLS, strict=True)
    balls = fields.keyed("balls", section.get("balls", {}), VALUES)
    return Snooker(
        section.get("table", (Cell(min(rows), min(columns)), Cell(max(rows), max(columns)))),
        pockets,
        tuple((colour, fields.cell(f"balls: {colour}", cell)) for colour, cell in balls.items()),
        section.get("white_lines", ()),
        section.get("cages", ()),
        fields.flag("exactly_three", section.get("exactly_three", False)),
    )
