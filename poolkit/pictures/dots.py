"""Snooker's dots: where each ball may be potted from."""

from collections.abc import Collection, Sequence

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, place
from poolkit.pictures.scene import Dot
from poolkit.pictures.theme import Theme, mixed

RADIUS = 0.165
# In an empty cell they huddle at the centre. Round a digit or pencil marks, they keep to the edge.
HUDDLES: dict[int, list[complex]] = {1: [0j], 2: [-0.18, 0.18], 3: [-0.18 - 0.16j, 0.18 - 0.16j, 0.16j]}
SQUARE = [complex(x, y) * 0.18 for y in (-1, 1) for x in (-1, 1)]
EDGE = [complex(x, y) * 0.345 for x, y in ((-1, 1), (1, 1), (-1, -1), (1, -1), (0, 1), (0, -1), (-1, 0), (1, 0))]


def paint_dots(canvas: Canvas, theme: Theme, dots: Sequence[Dot], written: Collection[Cell]) -> None:
    cells: dict[Cell, list[Dot]] = {}
    for dot in dots:
        cells.setdefault(dot.cell, []).append(dot)
    for cell, own in cells.items():
        spots = EDGE if cell in written or len(own) > len(SQUARE) else HUDDLES.get(len(own), SQUARE)
        for dot, spot in zip(own, spots, strict=False):
            _dot(canvas, theme, dot, place(cell) + spot)


def _dot(canvas: Canvas, theme: Theme, dot: Dot, at: complex) -> None:
    colour = theme[dot.ink]
    cell = str(dot.cell)
    if dot.sure:
        for pen in (Pen(None, theme["dot rim"], 0.11), Pen(None, colour, 0.08)):
            canvas.disc(Layer.BALLS, "dot", place(dot.cell), 0.35, pen, cell=cell)
    if dot.struck:
        colour = mixed(colour, theme["chip"], 0.45)
    canvas.disc(Layer.BADGES, "dot", at, RADIUS, Pen(colour, theme["dot rim"], 0.016), cell=cell)
    height = {1: 0.17, 2: 0.135}.get(len(dot.tag), 0.105)
    canvas.text(Layer.COUNTS, "dot", dot.tag, at, height, Pen(theme.on(colour)), bold=True, cell=cell)
    if dot.struck:
        arms = [(at - RADIUS * arm, at + RADIUS * arm) for arm in (0.8 + 0.8j, 0.8 - 0.8j)]
        canvas.path(Layer.SLASHES, "dot", arms, Pen(None, theme["struck"], 0.035), cell=cell)
    canvas.take(at, RADIUS, RADIUS, 8)
