"""Reading the [bumper_pool] section."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from poolkit import fields
from poolkit.bumper.balls import JOINED, Ball, arrows_of
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.table import READINGS, Table
from poolkit.errors import PuzzleError

KEYS = ("bumpers", "holes", *READINGS, "balls")


def read(section: Mapping[str, object]) -> BumperPool:
    bumpers, holes = (fields.distinct_cells(key, section.get(key, "")) for key in ("bumpers", "holes"))
    readings: dict[str, Any] = {key: fields.flag(key, section.get(key, True)) for key in READINGS}
    entries = fields.entries("balls", section.get("balls", []))
    joins = bool(JOINED.search(str(entries)))
    return BumperPool(Table(bumpers, holes, **readings), tuple(_ball(entry, joins) for entry in entries))


def _ball(entry: object, joins: bool) -> Ball:
    ball = fields.keyed("balls", entry, ("cell", "colour", "arrows"), needs=("cell", "colour"))
    cell = fields.cell("balls", ball["cell"])
    with fields.under(f"balls: the arrows of {cell}"):
        arrows = list(islice(arrows_of(ball.get("arrows", ""), joins), 9))  # of nine, one is a repeat
        if len(set(arrows)) < len(arrows):
            raise PuzzleError(f"{max(arrows, key=arrows.count)} is there twice. Change or drop one.")
    return Ball(cell, str(ball["colour"]), arrows)
