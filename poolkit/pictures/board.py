"""The painter: one pure function from a scene to shapes. It knows no variant."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from poolkit.grid import CELLS, Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, circle, line, moved, place, polygon, segments
from poolkit.pictures.digits import PENCIL, Ground, paint_digits
from poolkit.pictures.lettering import CAPITAL, glyphs, printable, width
from poolkit.pictures.theme import Theme, mixed
from poolkit.pictures.trails import paint_key, paint_trails
from poolkit.scene import Area, Cage, Disc, Label, Pointer, Scene, Shade, Stroke, Trail

BORDER = 0.5  # the frame round the cells, which holds the row and column numbers
WHOLE = Bbox.from_extents(0.5, 0.5, 9.5, 9.5)
NAMED = ("yellow", "green", "brown", "blue", "pink", "black")  # too many to tell by shade, so a ball says its colour
QUIET = ("rail", "renban", "entropic")  # every theme keeps these close to the cloth, so digits on them need no halo

M = TypeVar("M")


def paint(scene: Scene, theme: Theme, window: Bbox = WHOLE) -> Canvas:
    def every(kind: type[M]) -> list[M]:
        return [mark for mark in dict.fromkeys(scene.marks) if isinstance(mark, kind)]

    canvas = Canvas(window)
    floor = theme["floor" if any(area.ink == "felt" for area in every(Area)) else "bare"]
    grounds = dict.fromkeys(CELLS, Ground(floor))
    _frame(canvas, theme, floor)
    for area in every(Area):
        _area(canvas, theme, area, grounds)
    for tone in ("evidence", "blocker", "focus"):
        if cells := {cell for shade in every(Shade) if shade.tone == tone for cell in shade.cells}:
            _shade(canvas, theme, cells, tone, grounds)
    for stroke in every(Stroke):
        _stroke(canvas, theme, stroke)
    for disc in every(Disc):
        _disc(canvas, theme, disc)
        ball, name = disc.ink not in ("bumper", "hole"), disc.ink if disc.ink in NAMED else ""
        grounds[disc.cell] = Ground(theme[disc.ink], True, ball, name)
    for pointer in every(Pointer):
        _pointer(canvas, theme, pointer)
    for cage in every(Cage):
        _cage(canvas, theme, cage, grounds)
    loud = [stroke for stroke in every(Stroke) if stroke.ink not in QUIET]
    paint_digits(canvas, theme, scene, grounds, loud)
    paint_trails(canvas, theme, every(Trail), {*scene.givens, *scene.digits, *scene.pencil})
    paint_key(canvas, theme, every(Trail))
    for label in every(Label):
        _label(canvas, theme, label)
    return canvas


def _frame(canvas: Canvas, theme: Theme, floor: str) -> None:
    left, top, right, bottom = canvas.window.extents
    middle, wide, high = complex(left + right, top + bottom) / 2, (right - left) / 2, (bottom - top) / 2
    canvas.add(Layer.FRAME, moved(box(wide + BORDER, high + BORDER, 0.3), middle), Pen(theme["frame"]))
    canvas.add(Layer.FLOOR, moved(box(wide, high), middle), Pen(floor))
    for every, pen in ((1, Pen(None, theme["cell line"], 0.016)), (3, Pen(None, theme["box line"], 0.042))):
        rules = [n + 0.5 for n in range(0, 10, every)]
        across = [(complex(0.48, n), complex(9.52, n)) for n in rules]
        down = [(complex(n, 0.48), complex(n, 9.52)) for n in rules]
        canvas.add(Layer.GRID, segments(across + down), pen._replace(blunt=True))
    names = [("C", n, complex(n, top - 0.27)) for n in range(int(left) + 1, int(right) + 1)]
    names += [("R", n, complex(left - 0.27, n)) for n in range(int(top) + 1, int(bottom) + 1)]
    for letter, number, at in names:
        canvas.write(Layer.MARGIN, letter, at - 0.074, PENCIL, theme["margin"])
        canvas.write(Layer.MARGIN, str(number), at + 0.074, PENCIL, theme["margin"])


def _area(canvas: Canvas, theme: Theme, area: Area, grounds: dict[Cell, Ground]) -> None:
    outline = polygon([place(corner) for corner in area.corners])
    canvas.add(Layer.CLOTH, outline, Pen(theme[area.ink]))
    for cell, inside in zip(CELLS, outline.contains_points([cell[::-1] for cell in CELLS]), strict=True):
        if inside:
            grounds[cell] = Ground(theme[area.ink])


def _shade(canvas: Canvas, theme: Theme, cells: set[Cell], tone: str, grounds: dict[Cell, Ground]) -> None:
    """Focus has a heavy outline, evidence a light one, and a blocker is hatched."""
    wash = theme[f"{tone} wash"]
    squares = (polygon([place(cell) + (0.5 + 0.5j) * 1j**n for n in range(4)]) for cell in sorted(cells))
    canvas.add(Layer.WASH, Path.make_compound_path(*squares), Pen(wash))
    heavy = 0.06 if tone == "focus" else 0.022
    canvas.add(Layer.OUTLINES, _outline(cells, 0.015 + heavy / 2), Pen(None, theme[tone], heavy))
    for cell in sorted(cells):
        if tone == "blocker":
            canvas.add(Layer.WASH, _HATCH, Pen(None, theme[tone] + "60", 0.018), place(cell))
        grounds[cell] = Ground(mixed(grounds[cell].colour, wash, to_rgba(wash)[3]))


_HATCH = segments(
    (side * complex(-0.48, n), side * complex(n, -0.48))
    for side in (1, -1)
    for n in (-0.288, -0.096, 0.096, 0.288, 0.48)
)


def _outline(cells: Iterable[Cell], inset: float) -> Path:
    """The edge of a group of cells, drawn a little inside it."""
    places = [place(cell) for cell in sorted(cells)]

    def end(at: complex, out: complex, along: complex) -> complex:
        reach = -inset if at + along not in places else inset if at + along + out in places else 0
        return at + out * (0.5 - inset) + along * (0.5 + reach)

    sides = ((at, out) for at in places for out in (1, 1j, -1, -1j) if at + out not in places)
    return segments((end(at, out, out * 1j), end(at, out, out * -1j)) for at, out in sides)


def _stroke(canvas: Canvas, theme: Theme, stroke: Stroke) -> None:
    places = [place(point) for point in stroke.points]
    path = line(places * 2 if len(places) == 1 else places)
    if stroke.ink == "white line":  # it must show on white paper
        canvas.add(Layer.GRID, path, Pen(None, theme["outline"], stroke.width + 0.04))
    canvas.add(Layer.LINES, path, Pen(None, theme[stroke.ink], stroke.width))
    if stroke.ink == "entropic":  # banded, unlike a renban
        canvas.add(Layer.LINES, path, Pen(None, theme["casing"] + "d0", stroke.width, (0.06, 0.14), blunt=True))


def _disc(canvas: Canvas, theme: Theme, disc: Disc) -> None:
    at, radius, colour = place(disc.cell), disc.radius, theme[disc.ink]
    if disc.ink == "bumper":  # eight-sided, so that it shows round a ball and is never taken for one
        corners = [complex(radius, side * radius * 0.52) * 1j**n for n in range(4) for side in (-1, 1)]
        canvas.add(Layer.DISCS, polygon([at + 0.95 * z for z in corners]), Pen(colour, theme["bumper rim"], 0.05))
    elif disc.ink == "hole":
        canvas.add(Layer.DISCS, circle(radius - 0.02), Pen(colour, theme["hole rim"], 0.05), at)
    else:
        canvas.add(Layer.BALLS, circle(radius), Pen("#00000038"), at + 0.02 + 0.035j)
        canvas.add(Layer.BALLS, circle(radius), Pen(colour, theme["outline"], 0.02), at)


def _pointer(canvas: Canvas, theme: Theme, pointer: Pointer) -> None:
    """An arrowhead on the ball's rim, clear of its pencil marks."""
    at, way = place(pointer.cell), place(pointer.direction.vector)
    base, tip = (0.375, 0.63) if pointer.direction.diagonal else (0.325, 0.525)
    way /= abs(way)
    head = polygon([at + way * z for z in (tip, base + 0.13j, base + 0.025, base - 0.13j)])
    canvas.add(Layer.CHIPS, head, Pen(theme["pointer"], theme["casing"], 0.018))
    canvas.take(at + way * (base + 0.07), 0.07, 0.07)


def _cage(canvas: Canvas, theme: Theme, cage: Cage, grounds: dict[Cell, Ground]) -> None:
    canvas.add(Layer.CASINGS, _outline(cage.cells, 0.075), Pen(None, theme["cage"], 0.02, (0.07, 0.05), blunt=True))
    if cage.label:
        first, wide = min(cage.cells), width(cage.label, True) * 0.14 / CAPITAL / 2 + 0.02
        at, ground = place(first) + complex(wide - 0.47, -0.395), grounds[first].colour
        canvas.add(Layer.CHIPS, box(wide, 0.085), Pen(ground), at)
        canvas.write(Layer.DIGITS, cage.label, at, 0.14, theme.on(ground), bold=True)
        canvas.take(at, wide, 0.085)
        grounds[first] = grounds[first]._replace(tight=True)


def _label(canvas: Canvas, theme: Theme, label: Label) -> None:
    """A tag at whichever edge of its cell has most room."""
    if not (text := " ".join(printable(label.text).split())):
        return
    height = min(0.145, 8 * CAPITAL / width(text, True))
    wide, high = max(0.11, width(text, True) * height / CAPITAL / 2 + 0.045), 0.11
    side = max(0, 0.49 - wide)
    spots = [place(label.cell) + complex(x, y) for y in (-0.4, 0.4, 0, -0.63, 0.63) for x in (-side, side, 0)]
    left, right = canvas.window.x0 + wide, canvas.window.x1 - wide
    at = canvas.room([complex(min(max(spot.real, left), right), spot.imag) for spot in spots], wide, high)
    canvas.add(Layer.LABELS, moved(box(wide, high, 0.06), at), Pen(theme["label"], theme["outline"], 0.014))
    canvas.add(Layer.LABELS, moved(glyphs(text, height, True), at), Pen(theme.on(theme["label"])))
