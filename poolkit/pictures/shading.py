"""Coloured cells: an argument's shades, and the bands along a leg."""

from collections.abc import Collection, Iterable

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Line, Pen, box, place
from poolkit.pictures.digits import Ground, weight
from poolkit.pictures.scene import TONES, Band, Shade
from poolkit.pictures.theme import Theme, legible

PENS = {"focus": (0.05, ()), "blocker": (0.026, (0.002, 0.07))}  # width and dashes, if not light and solid
TILE = 0.47  # half the side of a wash that keeps clear of the grid's lines


def paint_shades(canvas: Canvas, theme: Theme, shades: Iterable[Shade], grounds: dict[Cell, Ground]) -> None:
    """Focus has a heavy outline, evidence a light one, and a blocker a dotted one. A cell takes one wash at most."""
    loudest = sorted(shades, key=lambda shade: weight(shade.tone))
    washes = {cell: shade.tone for shade in loudest for cell in shade.cells}
    for tone in dict.fromkeys(shade.tone for shade in loudest):
        cells = {cell for shade in loudest if shade.tone == tone for cell in shade.cells}
        # A writer's own colour is solid, since the cloth would show through and change it.
        wash, half = (theme[f"{tone} wash"], 0.5) if tone in TONES else (theme[tone], TILE)
        thick, dash = PENS.get(tone, (0.02, ()))
        pen = Pen(None, legible(theme[tone], wash), thick, dash)
        canvas.path(Layer.OUTLINES, "shade", outline(cells, 0.515 - half + thick / 2), pen)
        for cell in sorted(cell for cell in cells if washes[cell] == tone):
            canvas.path(Layer.WASH, "shade", [box(place(cell), half, half)], Pen(wash), cell=str(cell))
            grounds[cell] = Ground(wash, wash)


def paint_band(canvas: Canvas, theme: Theme, band: Band) -> Ground:
    colour = theme[f"band {'abc'[band.place]}"]
    centre = place(band.cell)
    corner = centre - 0.32 - 0.31j
    cell = str(band.cell)
    canvas.path(Layer.WASH, "band", [box(centre, 0.5, 0.5)], Pen(colour), cell=cell)
    canvas.text(Layer.COUNTS, "band", band.letter, corner, 0.18, Pen(theme.on(colour)), bold=True, cell=cell)
    canvas.take(corner, 0.1, 0.11, 8)
    return Ground(colour, colour, lettered=True)


def outline(cells: Collection[Cell], inset: float) -> list[Line]:
    """The edge of a group of cells, drawn a little inside it."""
    places = dict.fromkeys(map(place, sorted(cells)))

    def end(at: complex, out: complex, along: complex) -> complex:
        reach = -inset if at + along not in places else inset if at + along + out in places else 0
        return at + out * (0.5 - inset) + along * (0.5 + reach)

    sides = ((at, out) for at in places for out in (1, 1j, -1, -1j) if at + out not in places)
    return [(end(at, out, out * 1j), end(at, out, out * -1j)) for at, out in sides]
