"""Shapes measured in cells, and how any matplotlib renderer draws them.

A place is the complex number column + row * 1j. Widths are in cells too, so a board looks the same at every size.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform
from numpy.typing import ArrayLike

from poolkit.pictures.lettering import glyphs
from poolkit.scene import Point


class Layer(IntEnum):
    """Bottom to top. A crop cuts all but the first two and the last."""

    FRAME = auto()
    FLOOR = auto()
    CLOTH = auto()
    WASH = auto()
    GRID = auto()
    LINES = auto()
    OUTLINES = auto()
    DISCS = auto()
    CASINGS = auto()
    TRAILS = auto()
    BALLS = auto()
    HEADS = auto()
    HALOS = auto()
    CHIPS = auto()
    DIGITS = auto()
    BADGES = auto()
    LABELS = auto()
    MARGIN = auto()


class Pen(NamedTuple):
    fill: str | None = None
    edge: str | None = None
    width: float = 0.0
    dash: tuple[float, ...] = ()
    blunt: bool = False  # square ends, kept sharp on the pixel grid


class Canvas:
    """A board's shapes. Copies of one shape are drawn in one call, which is what makes 700 pencil marks cheap."""

    def __init__(self, window: Bbox) -> None:
        self.window = window  # the cells on show
        self._shapes: dict[tuple[Layer, Path, Pen], list[complex]] = {}
        self._taken = array("d")

    def add(self, layer: Layer, path: Path, pen: Pen, at: complex | None = None) -> None:
        places = self._shapes.setdefault((layer, path, pen), [])
        if at is not None:
            places.append(at)

    def write(self, layer: Layer, text: str, at: complex, height: float, colour: str, bold: bool = False) -> None:
        self.add(layer, glyphs(text, height, bold), Pen(colour), at)

    def take(self, at: complex, wide: float, high: float, weight: float = 1) -> None:
        """Keep badges off this box, given by its centre and half its sides. `weight` is how much that matters."""
        self._taken.extend((at.real, at.imag, wide, high, weight))

    def room(self, places: Sequence[complex], wide: float, high: float) -> complex:
        """Take the place where a box covers least. Earlier places are preferred."""
        taken, spots = np.array(self._taken).reshape(-1, 5), np.asarray(line(places).vertices)[:, None]
        overlaps = (taken[:, 2:4] + (wide, high) - abs(taken[:, :2] - spots)).clip(0, (2 * wide, 2 * high))
        best = places[int(np.argmin((overlaps.prod(2) @ taken[:, 4]).round(6) + 0.002 * np.arange(len(places))))]
        self.take(best, wide, high, 3)
        return best

    def render(self, renderer: RendererBase, transform: Transform) -> None:
        matrix = transform.get_affine().get_matrix()
        stretch, origin, as_is = matrix.diagonal()[:2], matrix[:2, 2], IdentityTransform()
        points = abs(stretch[0]) / float(np.asarray(renderer.points_to_pixels(1.0)))

        def sized(path: Path, shift: ArrayLike) -> Path:
            # Rounding is far below what an eye can see, and halves the size of an SVG.
            path = Path((np.asarray(path.vertices) * stretch + shift).round(2), path.codes)
            path.should_simplify = False
            return path

        whole = self.window.width == self.window.height == 9
        crop = None if whole else Bbox(np.sort(transform.transform(self.window.padded(0.021).get_points()), axis=0))
        for (layer, path, pen), places in sorted(self._shapes.items(), key=lambda shape: shape[0][0]):
            gc = renderer.new_gc()
            if crop and Layer.FLOOR < layer < Layer.MARGIN:
                gc.set_clip_rectangle(crop)
            gc.set_foreground(_rgba(pen.edge or pen.fill), isRGBA=True)
            gc.set_linewidth(round(pen.width * points, 2) if pen.edge else 0)
            gc.set_capstyle("butt" if pen.blunt else "round")
            gc.set_joinstyle("round")
            gc.set_snap(None if pen.blunt else False)
            if pen.dash:
                gc.set_dashes(0, [length * points for length in pen.dash])
            fill = _rgba(pen.fill) if pen.fill else None
            if places:
                renderer.draw_markers(gc, sized(path, 0), as_is, sized(line(places), origin), as_is, fill)
            else:
                renderer.draw_path(gc, sized(path, origin), as_is, fill)
            gc.restore()


_rgba = lru_cache(256)(to_rgba)


def place(point: Point) -> complex:
    return complex(point[1], point[0])


def line(places: Iterable[complex]) -> Path:
    return Path(np.array(list(places), complex).view(float).reshape(-1, 2))


def polygon(places: Sequence[complex]) -> Path:
    return Path(line([*places, places[0]]).vertices, closed=True)


def segments(pairs: Iterable[tuple[complex, complex]]) -> Path:
    ends = [end for pair in pairs for end in pair]
    return Path(line(ends).vertices, [Path.MOVETO, Path.LINETO] * (len(ends) // 2))


@lru_cache(64)
def circle(radius: float) -> Path:
    return Path.circle((0, 0), radius)


@lru_cache(128)
def box(wide: float, high: float, corner: float = 0.0) -> Path:
    """A rectangle about the origin, given by half its sides, with rounded corners."""
    places = []
    for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        tip = complex(x * wide, y * high)
        places += [tip - y * corner * 1j, tip, tip - x * corner][:: x * y]
    codes = [Path.MOVETO, *[Path.CURVE3, Path.CURVE3, Path.LINETO] * 4][:-1]
    return Path(line([*places, places[0]]).vertices, [*codes, Path.CLOSEPOLY])


def moved(path: Path, to: complex) -> Path:
    return path.transformed(Affine2D().translate(to.real, to.imag))
