"""A picture once it is laid out: a list of paths, discs and texts, ready for JSON, that any back end paints in order.

The unit is a cell: x is the column and y is the row. In Python a place is the complex number x + y * 1j.

    kind   keys
    path   lines (of [x, y] points), closed, stops (on a trail: where a ball is at each count)
    disc   x, y, r
    text   x, y (the middle of its capitals), text, size, span (its width), bold
    image  png (its bytes), x, y (its top left), span, size (its height); only on paper and in pages
    all    role; fill, stroke, width, dash, blunt; what it stands for: cell, digit, trail, count

A casing, by its role or by that key, only lies under another shape to set it off.
"""

from __future__ import annotations

from cmath import exp, pi
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypedDict

from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.scene import Point

Shape = dict[str, Any]
Line = Sequence[complex]


class Drawing(TypedDict):
    box: list[float]  # left, top, width, height
    shapes: list[Shape]
    alt: str


class Window(NamedTuple):
    """The edges of the cells on show."""

    left: float = 0.5
    top: float = 0.5
    right: float = 9.5
    bottom: float = 9.5

    @staticmethod
    def about(cells: Iterable[Point]) -> Window:
        rows, columns = zip(*cells, strict=True)
        return Window(min(columns) - 0.5, min(rows) - 0.5, max(columns) + 0.5, max(rows) + 0.5)

    def holds(self, at: complex, margin: float = 0.0) -> bool:
        across = self.left - margin <= at.real <= self.right + margin
        return across and self.top - margin <= at.imag <= self.bottom + margin


WHOLE = Window()


class Layer(IntEnum):
    """Bottom to top. A crop cuts all but the first and the last two."""

    FRAME = auto()
    CLOTH = auto()
    WASH = auto()
    GRID = auto()
    OUTLINES = auto()
    TILES = auto()
    DISCS = auto()
    EDGES = auto()  # of white lines, all under the lines so that no joint shows
    LINES = auto()
    ROUTE_CASINGS = auto()
    ROUTES = auto()
    POTS = auto()
    BALLS = auto()
    CASINGS = auto()
    TRAILS = auto()
    HEADS = auto()
    CHIPS = auto()
    HALOS = auto()
    PENCIL = auto()
    DIGITS = auto()
    BADGES = auto()
    COUNTS = auto()
    SLASHES = auto()
    LABELS = auto()
    MARGIN = auto()


class Pen(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0
    dash: tuple[float, ...] = ()
    blunt: bool = False  # square ends, kept sharp on the pixel grid


class Canvas:
    """Collects shapes, cuts them to the window, and remembers which places are taken."""

    def __init__(self, window: Window = WHOLE, zoom: float = 1.0, solid: bool = False) -> None:
        self.window = window
        self.zoom = zoom  # how much larger the small print must be, on a board that will be shrunk
        self.solid = solid  # a lone shot is easier to follow without the dashes that tell its aim
        self._layers: dict[Layer, list[Shape]] = {layer: [] for layer in Layer}
        self._taken: list[tuple[complex, float, float, float]] = []

    def path(self, layer: Layer, role: str, lines: Iterable[Line], pen: Pen, **about: Any) -> None:
        """With a fill, the lines are closed."""
        if self._crops(layer):
            lines = [part for line in lines for part in _cut(line, self.window, pen)]
        if points := [[[round(at.real, 3), round(at.imag, 3)] for at in line] for line in lines]:
            about |= {"closed": True} if pen.fill else {}
            self._layers[layer].append({"kind": "path", "role": role, "lines": points, **_style(pen), **about})

    def disc(self, layer: Layer, role: str, at: complex, radius: float, pen: Pen, **about: Any) -> None:
        self._put(layer, at, {"kind": "disc", "role": role, "r": round(radius, 3), **about}, pen)

    def text(
        self, layer: Layer, role: str, text: str, at: complex, height: float, pen: Pen, bold: bool = False, **about: Any
    ) -> None:
        """`height` is that of a capital."""
        size = round(height / CAPITAL, 3)
        span = round(size * width(text, bold), 3)
        about |= {"bold": True} if bold else {}
        self._put(layer, at, {"kind": "text", "role": role, "text": text, "size": size, "span": span, **about}, pen)

    def _put(self, layer: Layer, at: complex, shape: Shape, pen: Pen) -> None:
        if not self._crops(layer) or self.window.holds(at, 0.05):
            shape.update(_style(pen), x=round(at.real, 3), y=round(at.imag, 3))
            self._layers[layer].append(shape)

    def _crops(self, layer: Layer) -> bool:
        return self.window != WHOLE and Layer.FRAME < layer < Layer.LABELS

    def take(self, at: complex, wide: float, high: float, weight: float = 1) -> None:
        """Keep badges off this box, given by its centre and half its sides. `weight` is how much that matters."""
        self._taken.append((at, wide, high, weight))

    def room(self, places: Sequence[complex], wide: float, high: float, tied: complex | None = None) -> complex:
        """Take the place where a box, and any line to where it is `tied`, covers least. Earlier ones are preferred."""
        reach = wide + (1.4 if tied is None else 2.4)
        near = [box for box in self._taken if abs(box[0] - places[0]) < reach + box[1]]

        step = 0.002 if tied is None else 0.001  # a tied tag may stray further

        def covered(at: complex, wide: float, high: float) -> float:
            total = 0.0
            for other, other_wide, other_high, weight in near:
                gap = other - at
                if (x := wide + other_wide - abs(gap.real)) > 0 and (y := high + other_high - abs(gap.imag)) > 0:
                    total += weight * (min(x, 2 * wide) * min(y, 2 * high) + 0.004)
            return total

        def cost(n: int) -> float:
            tie = () if tied is None else _points_along(tied, tie_end(tied, places[n], wide))
            # A tie that crosses a count or runs along a shot would pin its tag to that.
            crossed = max((covered(at, 0.04, 0.04) for at in tie), default=0)
            return step * n + covered(places[n], wide, high) + crossed

        best = places[min(range(len(places)), key=cost)]
        self.take(best, wide, high, 8)
        return best

    def shapes(self) -> list[Shape]:
        for layer in (Layer.HALOS, Layer.PENCIL, Layer.COUNTS):  # like with like, for a back end to draw at one go
            self._layers[layer].sort(
                key=lambda shape: (shape["text"], shape["size"], shape.get("fill") or shape["stroke"])
            )
        return [shape for layer in self._layers.values() for shape in layer]


def tie_end(start: complex, tag: complex, wide: float) -> complex:
    """The part of a tag that is nearest."""
    reach = max(wide - 0.12, 0)
    return complex(min(max(start.real, tag.real - reach), tag.real + reach), tag.imag)


def _points_along(start: complex, end: complex) -> list[complex]:
    """Those clear of the count at one end, and of the tag at the other."""
    length = abs(end - start)
    return [start + (end - start) * way / length for way in (0.35, 0.55, 0.75, 0.95) if way < length - 0.1]


@lru_cache(512)
def _style(pen: Pen) -> Shape:
    return {key: round(value, 3) if key == "width" else value for key, value in pen._asdict().items() if value}


def _cut(line: Line, window: Window, pen: Pen) -> list[Line]:
    """What lies inside the window. An open line may fall into pieces."""
    closed = bool(pen.fill)
    # A broad line's round end must stay off the frame.
    margin = 0.0 if closed else 0.025 if pen.width < 0.2 else -pen.width / 2
    if all(window.holds(at, margin) for at in line):
        return [line]
    parts = [line]
    for inward, edge in ((1, window.left), (1j, window.top), (-1, -window.right), (-1j, -window.bottom)):
        parts = [piece for part in parts for piece in _beyond(part, inward, edge - margin, closed) if len(piece) > 1]
    return [part for part in parts if any(abs(at - part[0]) > 0.1 for at in part)]  # no crumbs


def _beyond(line: Line, inward: complex, edge: float, closed: bool) -> Iterator[Line]:
    """The pieces on the inner side of one edge."""
    depths = [(at, (at / inward).real - edge) for at in (*line, *line[:closed])]
    piece = [line[0]] if depths[0][1] >= 0 and not closed else []
    for (start, before), (end, after) in pairwise(depths):
        if (before < 0) != (after < 0):
            piece.append(start + (end - start) * before / (before - after))
        if after >= 0:
            piece.append(end)
        elif not closed:
            yield piece
            piece = []
    yield piece


def moved(shapes: Iterable[Shape], scale: float, shift: complex) -> Iterator[Shape]:
    """Scaled about the origin, then shifted."""

    def point(x: float, y: float) -> list[float]:
        return [round(x * scale + shift.real, 3), round(y * scale + shift.imag, 3)]

    for shape in shapes:
        new = shape | {key: round(shape[key] * scale, 4) for key in ("r", "size", "span", "width") if key in shape}
        if "lines" in shape:
            new["lines"] = [[point(x, y) for x, y in line] for line in shape["lines"]]
        else:
            new["x"], new["y"] = point(shape["x"], shape["y"])
        if "dash" in shape:
            new["dash"] = [round(length * scale, 4) for length in shape["dash"]]
        if "stops" in shape:
            new["stops"] = [point(x, y) for x, y in shape["stops"]]
        yield new


def place(point: Point) -> complex:
    return complex(point[1], point[0])


def box(at: complex, wide: float, high: float, corner: float = 0.0) -> list[complex]:
    """A rectangle, given by its centre and half its sides, with rounded corners."""
    turns = range(7) if corner else range(1)
    return [
        at + complex(x * (wide - corner), y * (high - corner)) + corner * 1j**n * exp(1j * pi * turn / 12)
        for n, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1)))
        for turn in turns
    ]
