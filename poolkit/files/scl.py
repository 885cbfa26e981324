"""SudokuPad's own scl data, put into f-puzzles' terms. Only its givens, regions and cages are more than drawings."""

import json
import re
from typing import Any

from poolkit.grid import HOUSES, Cell

_KEYS = {"ce": "cells", "v": "value", "re": "regions", "ca": "cages", "l": "lines", "a": "arrows", "t": "title"}
_KEYS |= {"u": "underlays", "o": "overlays", "c1": "borderColor", "cs": "cellSize"}
_NO_CLUES = ("id", "cellSize", "settings", "videos", "vd", "duration", "d")
_HOUSES = [sorted(house.cells) for house in HOUSES]  # some links list these as cages
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*+"?|'((?:\\.|[^'\\])*+)'?|[^][{}:,'"\s]++|(?<=[,\[])(?=,)|(?<=,)(?=])""")


def as_json(text: str) -> str:
    """The short form has bare keys, single quotes, `t` and `f`, and nothing at all for an empty cell."""

    def spelt_out(token: re.Match[str]) -> str:
        if token[1] is not None:
            return '"' + re.sub(r'\\.|"', lambda mark: {"\\'": "'", '"': '\\"'}.get(mark[0], mark[0]), token[1]) + '"'
        if text.startswith(":", token.end()):
            return json.dumps(_KEYS.get(token[0], token[0].strip('"')))
        if re.fullmatch(r'(?s)".*|-?(0|[1-9]\d*)(\.\d+)?|true|false|null', token[0]):
            return token[0]
        return {"t": "true", "f": "false", "": "{}"}.get(token[0], json.dumps(token[0]))

    return _TOKEN.sub(spelt_out, text)


def as_fpuzzles(data: dict[str, Any]) -> dict[str, Any]:
    grid = [[(square or {}) | {"given": True, "region": None} for square in row] for row in data.pop("cells")]
    for number, region in enumerate(data.pop("regions", [])):
        for row, column in region:
            grid[row][column]["region"] = number
    named = data.pop("metadata", {}) | {key: data.pop(key) for key in ("title", "author", "rules") if key in data}
    cages: dict[str, list[Any]] = {"killercage": [], "cage": []}
    for key, value in named.items():
        text = "\n".join(value) if isinstance(value, list) else value
        if text:  # f-puzzles keeps metadata in cages with no cells
            cages["cage"].append({"value": f"{key}: {text}"})
    for cage in data.pop("cages", []):
        cells = [Cell(row + 1, column + 1) for row, column in cage.get("cells", [])]
        ink = "#00000000" if cage.get("hidden") else cage.get("borderColor")
        if (value := cage.get("value") or cage.get("sum")) or sorted(cells) not in _HOUSES:
            entry = {"cells": [*map(str, cells)], "value": value, "outlineC": ink}
            cages["killercage" if cage.get("unique") else "cage"].append(entry)
    drawings = {f"drawn {key}": value for key, value in data.items() if key not in _NO_CLUES}
    return drawings | cages | {"grid": grid}
