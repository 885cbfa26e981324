"""Reading Penpa+ data. It has givens and killer cages, but no type for a renban or entropic line."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from poolkit.errors import PuzzleError, quoted
from poolkit.files.fpuzzles import killer
from poolkit.files.prose import Reading
from poolkit.grid import CELLS, DIGITS, Cell, cells_of, grid_text, spelt
from poolkit.puzzle import Draft
from poolkit.rule import Rule
from poolkit.support.limits import check_count, check_nesting

_NUMBERS, _CORNERS, _EDGES, _CAGES, _OUTLINES = "zN", "z1", "zE", "z6", "zC"
_HISTORY = ("zR", "zU", "z8", "z_")
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "=", "zZ": "z", "zO": "null"}  # not a URL's
_DRAWINGS = {
    "zS": "shading",
    "zY": "symbols",
    "zL": "lines",
    "zF": "lines",
    "z2": "edges",
    "zT": "thermometers",
    "z7": "thermometers",
    "z3": "arrows",
    "zD": "direction arrows",
    "z0": "frames",
    "z5": "polygons",
    "zW": "walls",
    "z4": "erased edges",
}


class _Canvas:
    """Penpa numbers its cells, then their bottom right corners, then their sides, then four spots in each cell."""

    def __init__(self, across: int, down: int, margins: list[int]) -> None:
        self.top, bottom, self.left, right = margins
        self.width, self.area = across + 4, (across + 4) * (down + 4)
        if (size := (across - self.left - right, down - self.top - bottom)) != (9, 9):
            raise PuzzleError(
                f"The link's grid has size {quoted(size[0])}x{quoted(size[1])}, and poolkit takes only 9x9."
            )

    def cell(self, index: int | str) -> Cell:
        """Not always a cell of the grid."""
        row, column = divmod(int(index), self.width)
        return Cell(row - 1 - self.top, column - 1 - self.left)

    def edge(self, key: str) -> tuple[Cell, ...]:
        return tuple(sorted(self.cell(int(end) - self.area) for end in key.split(",")))

    def spot(self, index: str) -> Cell:
        return self.cell(int(index) // 4 - self.area)


def read(text: str) -> Reading:
    lines = text.split("\n")
    head = [_unescaped(field) for field in lines[0].split(",")] + [""] * 19
    if head[0] not in ("sudoku", "square"):
        raise PuzzleError(f"The link's grid is of the kind {quoted(head[0])}, and poolkit takes only a 9x9 sudoku.")
    canvas = _Canvas(int(head[1]), int(head[2]), _layer(lines[1]))
    layer = _layer(lines[3])  # line 4 holds the solver's own digits, which are no clues

    unread = ["diagonals"] if "1" in (head[11], head[14]) else []
    handled = (_NUMBERS, _CORNERS, _EDGES, _CAGES, _OUTLINES, *_HISTORY)
    unread += (_DRAWINGS.get(key, quoted(key)) for key, drawn in layer.items() if drawn and key not in handled)
    unread += _odd_edges(layer.get(_EDGES, {}), canvas)
    if {canvas.cell(index) for index in accumulate(_layer(lines[5]))} != set(CELLS):
        unread.append("cells added to or cut from the grid")

    givens = {}
    for index, (written, _, mode, *_) in layer.get(_NUMBERS, {}).items():  # a turned digit has a fourth field
        cell = canvas.cell(index)
        number = str(written).strip()
        if cell in CELLS and number in map(str, DIGITS) and mode == "1":
            givens[cell] = int(number)
        elif number:
            unread.append(f"the text {quoted(number)} in {cell}" if cell in CELLS else "text outside the grid")
    rules = tuple(_cages(layer, canvas, unread))
    title = head[15].removeprefix("Title:").strip()
    author = head[16].removeprefix("Author:").strip()
    source, rule_text = head[17:19]
    return Reading(Draft(grid_text(givens), rules, title, author, source), unread, rule_text)


def _unescaped(field: str) -> str:
    return re.sub("|".join(_ESCAPES), lambda code: _ESCAPES[code[0]], field)


def _layer(line: str) -> Any:
    """JSON, but with bare tokens for its usual keys and for null, and `zZ` for the letter z."""

    def spelt_out(token: re.Match[str]) -> str:
        if token[0].startswith('"'):
            return token[0].replace("zZ", "z")
        return "null" if token[0] == "zO" else f'"{token[0]}"'

    check_nesting(line)
    return json.loads(re.sub(r'"(?:\\.|[^"\\])*+"?|z\w', spelt_out, line))


def _odd_edges(edges: dict[str, int], canvas: _Canvas) -> Iterator[str]:
    """Whatever is wrong with the thick edges, which should outline the nine boxes."""

    def borders(*lines: int) -> set[tuple[Cell, ...]]:
        across = {(Cell(line, n - 1), Cell(line, n)) for line in lines for n in DIGITS}
        return {*across, *(tuple(Cell(end.column, end.row) for end in edge) for edge in across)}

    drawn = {canvas.edge(key): style for key, style in edges.items()}
    if not drawn.keys() >= borders(3, 6):
        yield "missing box borders"
    for edge in sorted(drawn.keys() - borders(0, 3, 6, 9)):
        yield "diagonals" if drawn[edge] == 12 else "edges"


def _cages(layer: dict[str, Any], canvas: _Canvas, unread: list[str]) -> Iterator[Rule]:
    check_count(len(layer.get(_CAGES, [])), "cages")
    cages = [tuple(map(canvas.cell, cage)) for cage in layer.get(_CAGES, []) if cage]
    corners = {index: label for index, (label, *_) in layer.get(_CORNERS, {}).items() if str(label).strip()}
    sums = {canvas.spot(index): label for index, label in corners.items() if int(index) % 4 == 0}
    used = set()
    for cage in cages:
        labelled = min((cell for cell in cage if cell in sums), default=None)
        label = None
        if labelled:
            label = sums[labelled]
            used.add(labelled)
        try:
            yield killer(cells_of(cage), label)
        except PuzzleError:
            unread.append(f"the cage {quoted(spelt(cage))} marked {quoted(label)}")
    if len(used) < len(corners):
        unread.append("corner numbers")
    outlined = {canvas.spot(end) for key in layer.get(_OUTLINES, {}) for end in key.split(",")}
    if outlined - {cell for cage in cages for cell in cage}:
        unread.append("cage outlines")
