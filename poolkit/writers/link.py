"""Writing a SudokuPad link: f-puzzles data that draws the table and states the rules.

One more key, `poolkit`, holds the table, the source and the clues that are switched off, with a checksum of each thing
drawn or written for them. So the link reads back whole, and an edit to the drawing is noticed.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from poolkit.clues import PuzzleLike
from poolkit.grid import CELLS, ROWS, Cell
from poolkit.pictures.scene import Area, Cage, Disc, Mark, Point, Pointer, Stroke, covered_by
from poolkit.rule import Rule
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.support.grammar import listed
from poolkit.writers import lzstring
from poolkit.writers.toml import to_toml

LINE_KEYS = {"renban": Renban, "entropicline": Entropic}
TYPED = (Renban, Entropic, Killer)  # the rules that f-puzzles has words for
OWN_KEY = "poolkit"  # holds the rest

# Light enough for a dark digit to show on each.
_INKS = {
    "felt": "#B0FFB0",  # a cell takes only the colours of f-puzzles' palette
    "rail": "#7A4A21",
    "hole": "#8C8C8C",
    "bumper": "#FFB347",
    "red": "#FF7070",
    "white": "#FFFFFF",
    "white line": "#FFFFFF",
    "yellow": "#FFE94D",
    "green": "#3FB55F",
    "brown": "#C08A55",
    "blue": "#70A8FF",
    "pink": "#FFB0D0",
    "black": "#606060",
    "renban": "#F067F0",
    "entropic": "#FFCCAA",
}
_TWINS = {"renban": "Renban", "entropicline": "Entropic Line"}
_BLACK, _GREY = "#000000", "#C0C0C0"


def fingerprint(*drawn: object) -> int:
    """A link lists these for what poolkit drew and wrote in it, so that a later edit shows."""
    return zlib.crc32(json.dumps(drawn, sort_keys=True).encode())


def typed(rule: Rule, off: frozenset[str]) -> bool:
    """Whether a link states the rule in f-puzzles' own terms."""
    return type(rule) in TYPED and not any(clue.name in off for clue in rule.clues())


def to_link(puzzle: PuzzleLike, author: str, source: str) -> str:
    stated = [rule for rule in puzzle.rules if typed(rule, puzzle.off)]
    others = [rule for rule in puzzle.rules if rule not in stated]
    # With a line switched off, only the whole list keeps the order of the lines.
    own_file = to_toml("", puzzle.rules if puzzle.off else others, puzzle.off, source=source)

    squares: dict[Cell, dict[str, object]] = {cell: {} for cell in CELLS}
    for cell, digit in puzzle.fixed.items():
        squares[cell] |= {"value": digit, "given": True}
    data: dict[str, Any] = {"size": 9, "title": puzzle.title, "author": author}
    data["grid"] = [[squares[cell] for cell in row.cells] for row in ROWS]

    drawn = []
    for mark in (mark for rule in others for mark in rule.scenery(puzzle.off)):
        if isinstance(mark, Area):
            for cell in covered_by(mark):
                squares[cell]["c"] = _ink(mark.ink)
                drawn.append(fingerprint(cell, "c", _ink(mark.ink)))
        for key, entry in _drawings(mark):
            data.setdefault(key, []).append(entry)
            drawn.append(fingerprint(key, entry))

    for rule in stated:
        if isinstance(rule, Killer):
            total = {} if rule.total is None else {"value": str(rule.total)}
            data.setdefault("killercage", []).append({"cells": _names(rule.cells), **total})
        for key, kind in LINE_KEYS.items():
            if isinstance(rule, kind):
                data.setdefault(key, []).append({"lines": [_names(rule.line)]})
                # SudokuPad draws only this copy.
                twin = _line(rule.line, rule.key, 0.26) | {"isNewConstraint": True, "fromConstraint": _TWINS[key]}
                data.setdefault("line", []).append(twin)

    told = list(dict.fromkeys(rule.in_words() for rule in others if type(rule) not in TYPED))
    if puzzle.off:
        says = {clause.name: f"{clause.name} ({clause.says})" for rule in others for clause in rule.clauses()}
        off = [says.get(name, name) for name in sorted(puzzle.off)]
        told.append(f"These are switched off: {listed(off, most=len(off))}.")
    drawn += (fingerprint(line) for text in told for line in text.split("\n"))
    usual = dict.fromkeys(rule.in_words() for rule in stated)
    data["ruleset"] = "\n".join(["Normal sudoku rules apply.", *told, *usual])
    data[OWN_KEY] = {"file": own_file, "drawn": drawn}
    packed = lzstring.compress(json.dumps(data, separators=(",", ":")))
    return f"https://sudokupad.app/fpuzzles{quote(packed, safe='')}"


def _drawings(mark: Mark) -> Iterator[tuple[str, dict[str, object]]]:
    match mark:
        case Stroke(points, ink, width):
            # An f-puzzles line joins cell centres. Where a rail runs between cells, the edge of the felt shows it.
            for a, b in pairwise(points):
                if len(cells := [cell for cell in CELLS if _between(a, cell, b)]) > 1:
                    yield "line", _line(cells, ink, width)
        case Disc(cell, ink, radius):
            size = {"width": 2 * radius, "height": 2 * radius}
            yield "circle", {"cells": [str(cell)], "baseC": _ink(ink), "outlineC": _BLACK, "fontC": _BLACK, **size}
        case Pointer(cell, direction):
            between = _names((cell, cell.step(direction)))
            yield "text", {"cells": between, "value": direction.glyph, "fontC": _BLACK, "size": 0.5}
        case Cage(outlined, label):
            yield "cage", {"cells": _names(outlined), "value": label, "outlineC": _BLACK, "fontC": _BLACK}


def _line(cells: Iterable[Cell], ink: str, width: float) -> dict[str, object]:
    return {"lines": [_names(cells)], "outlineC": _ink(ink), "width": width}


def _ink(name: str) -> str:
    return _INKS.get(name, _GREY)


def _names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in cells]


def _between(a: Point, point: Point, b: Point) -> bool:
    in_line = (b[0] - a[0]) * (point[1] - a[1]) == (b[1] - a[1]) * (point[0] - a[0])
    return in_line and min(a, b) <= point <= max(a, b)
