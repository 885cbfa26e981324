"""What a screen reader says of each cell, after its name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist, isclose

from poolkit.grid import CELLS, Cell, Direction
from poolkit.pictures.scene import (
    Area,
    Band,
    Cage,
    Disc,
    Dot,
    Label,
    Mark,
    Point,
    Pointer,
    Scene,
    Shade,
    Stroke,
    Trail,
    covered_by,
)
from poolkit.support.grammar import listed

LINES = {"renban": "renban line", "entropic": "entropic line", "route": "path", "inked": "path"}
UNSPOKEN = ("rail", "ghost", "label")  # the table tells of its own edge, and the others only guide the eye


def spoken(scene: Scene) -> dict[str, str]:
    said: dict[Point, list[str]] = defaultdict(list)
    for cell, digit in {**scene.digits, **scene.givens}.items():
        said[cell].append(f"given {digit}" if cell in scene.givens else str(digit))
    for cell, digits in scene.pencil.items():
        if digits:
            said[cell].append(f"pencil marks {listed(digits, most=9)}")
    for cell, digit in scene.struck:
        said[cell].append(f"{digit} struck")
    for mark in scene.marks:
        for place, words in _described(mark):
            said[place].append(words)
    return {str(cell): ", ".join(dict.fromkeys(said[cell])) for cell in CELLS if said[cell]}


def _described(mark: Mark) -> Iterable[tuple[Point, str]]:
    match mark:
        case Area(_, "felt"):
            return _table(mark).items()
        case Disc(cell, ink, _, called):
            return [(cell, called or (ink if ink in ("bumper", "hole") else f"{ink} ball"))]
        case Pointer(cell, direction):
            return [(cell, f"arrow {direction.word}")]
        case Stroke(points, ink) if ink not in UNSPOKEN:
            line = [Cell(int(row), int(column)) for row, column in points if (row, column) in CELLS]
            return _each(line, f"{LINES.get(ink, ink)} through {listed(line, most=81)}")
        case Cage(cells, label):
            name = f"cage {label}".strip()
            return _each(cells, f"{name} of {listed(cells, most=81)}")
        case Dot(cell, _, tag, _, struck):
            name = f"dot {tag or '1st'}"
            return [(cell, f"{name} struck" if struck else name)]
        case Band(cell, _, letter):
            return [(cell, f"band {letter}")]
        case Label(cell, text):
            return [(cell, text)]
        case Trail(cells):
            return _each(cells, "on a path")
        case Shade(cells, tone):
            return _each(cells, "in the way" if tone == "blocker" else "highlighted")
    return ()


def _each(cells: Iterable[Point], words: str) -> Iterator[tuple[Point, str]]:
    return ((cell, words) for cell in cells)


@lru_cache(32)
def _table(felt: Area) -> dict[Cell, str]:
    said = dict.fromkeys(CELLS, "off the table")
    for cell in covered_by(felt):
        said[cell] = _walls(felt, cell)
    return {cell: words for cell, words in said.items() if words}


def _walls(felt: Area, cell: Cell) -> str:
    """A wall runs through a cell, or along its side, or touches only its corner."""
    touching = []
    for way in Direction:
        down, right = way.vector
        if _on_wall(felt, cell, way):
            return f"slanted wall through it, on the {way.word}"
        if _on_wall(felt, (cell.row + down / 2, cell.column + right / 2), way):
            touching.append(way)
    if sides := [way.word for way in touching if not way.diagonal]:
        return f"wall to the {listed(sides)}"
    return f"slanted wall at its {touching[0].word} corner" if touching else ""


def _on_wall(felt: Area, point: Point, way: Direction) -> bool:
    """Whether the point lies on the wall that a ball heading this way meets head on."""
    down, right = way.vector
    reach = {corner: corner[0] * down + corner[1] * right for corner in felt.corners}
    furthest = max(reach.values())
    for start, end in pairwise((*felt.corners, felt.corners[0])):
        if reach[start] == reach[end] == furthest:
            return isclose(dist(start, point) + dist(point, end), dist(start, end))
    return False
