"""Snooker's dots: where each ball may be potted from."""

from collections.abc import Collection, Mapping, Sequence

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, place
from poolkit.pictures.digits import Ground
from poolkit.pictures.scene import Dot
from poolkit.pictures.scenery import NAMED, rim_of
from poolkit.pictures.theme import Theme, legible, mixed

RADIUS, PIP = 0.165, 0.06
PIP_SPOT = 0.36 - 0.36j
# In an empty cell they huddle at the centre. Round a digit or pencil marks, they keep to the edge.
HUDDLES: dict[int, list[complex]] = {1: [0j], 2: [-0.18, 0.18], 3: [-0.18 - 0.16j, 0.18 - 0.16j, 0.16j]}
SQUARE = [complex(x, y) * 0.18 for y in (-1, 1) for x in (-1, 1)]
EDGE = [complex(x, y) * 0.345 for x, y in ((-1, 1), (1, 1), (-1, -1), (0, 1), (0, -1), (-1, 0), (1, 0))]


def paint_tile(canvas: Canvas, theme: Theme, dot: Dot, under: Ground) -> Ground:
    """A cue cell that is certain: its 8 is written on the ball's colour, with the ball's name."""
    colour = mixed(theme[dot.ink], "#ffffff", 0.72)
    tile = box(place(dot.cell), 0.35, 0.35, 0.09)
    cell = str(dot.cell)
    canvas.path(Layer.BALLS, "dot", [box(place(dot.cell), 0.39, 0.39, 0.12)], _pen(theme, dot, under), cell=cell)
    canvas.path(Layer.BALLS, "casing", [tile], Pen(colour), cell=cell)
    name = dot.ink if dot.ink in NAMED and dot.tag.isalpha() else dot.tag
    return Ground(colour, under.cloth, round=True, ball=True, name=name)


def _pen(theme: Theme, dot: Dot, under: Ground) -> Pen:
    return Pen(theme[dot.ink], rim_of(theme, theme[dot.ink], under), 0.014)


def paint_dots(
    canvas: Canvas, theme: Theme, dots: Sequence[Dot], written: Collection[Cell], grounds: Mapping[Cell, Ground]
) -> None:
    cells: dict[Cell, list[Dot]] = {}
    for dot in dots:
        if not dot.tag:
            _dot(canvas, theme, dot, place(dot.cell) + PIP_SPOT, PIP, grounds[dot.cell])
        elif not dot.sure:
            cells.setdefault(dot.cell, []).append(dot)
    for cell, own in cells.items():
        spots = EDGE if cell in written or len(own) > len(SQUARE) else HUDDLES.get(len(own), SQUARE)
        for dot, spot in zip(own, spots, strict=False):
            _dot(canvas, theme, dot, place(cell) + spot, RADIUS, grounds[cell])


def _dot(canvas: Canvas, theme: Theme, dot: Dot, at: complex, radius: float, ground: Ground) -> None:
    cell = str(dot.cell)
    pen = _pen(theme, dot, ground._replace(colour=ground.cloth))
    colour = theme[dot.ink]
    if dot.struck:
        colour = mixed(colour, "#ffffff", 0.75)
        pen = Pen(colour, theme.on(ground.cloth, "slash"), 0.014)
    canvas.disc(Layer.BADGES, "dot", at, radius, pen, cell=cell)
    if dot.tag:
        height = {1: 0.17, 2: 0.135}.get(len(dot.tag), 0.105)
        canvas.text(Layer.COUNTS, "dot", dot.tag, at, height, Pen(theme.on(colour)), bold=True, cell=cell)
    if dot.struck:
        slash = (radius + 0.04) * (0.75 - 0.75j)
        pen = Pen(None, legible(theme["struck"], colour), 0.03)
        canvas.path(Layer.SLASHES, "dot", [(at - slash, at + slash)], pen, cell=cell)
    canvas.take(at, radius, radius, 8)
