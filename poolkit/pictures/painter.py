"""The painter: one pure function from a scene to shapes. It knows no variant."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from poolkit.grid import CELLS, DIGITS, Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, place
from poolkit.pictures.counts import paint_counts
from poolkit.pictures.digits import Ground, paint_digits
from poolkit.pictures.dots import paint_dots, paint_tile
from poolkit.pictures.labels import paint_label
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
    Ring,
    Scene,
    Shade,
    Stop,
    Stroke,
    Trail,
    covered_by,
    pointed_at,
)
from poolkit.pictures.scenery import PATH, UNDERFOOT, paint_cage, paint_disc, paint_face, paint_pointer, paint_stroke
from poolkit.pictures.shading import paint_band, paint_shades
from poolkit.pictures.theme import Theme
from poolkit.pictures.trails import paint_trails

BORDER = 0.5  # the frame round the cells, which holds the row and column numbers
SMALL = 1.05  # the zoom beyond which a board is a thumbnail

M = TypeVar("M")


def every(kind: type[M], marks: Iterable[Mark]) -> list[M]:
    return list(dict.fromkeys(mark for mark in marks if isinstance(mark, kind)))


def paint(canvas: Canvas, scene: Scene, theme: Theme) -> None:
    marks = scene.marks
    trails = every(Trail, marks)
    floor = theme["floor" if any(area.ink == "felt" for area in every(Area, marks)) else "bare"]
    grounds = dict.fromkeys(CELLS, Ground(floor, floor))
    cast = _Cast(scene)
    _frame(canvas, theme, floor)
    for area in every(Area, marks):
        canvas.path(Layer.CLOTH, "cloth", [list(map(place, area.corners))], Pen(theme[area.ink]))
        grounds |= dict.fromkeys(covered_by(area), Ground(theme[area.ink], theme[area.ink]))
    paint_shades(canvas, theme, every(Shade, marks), grounds)
    for band in every(Band, marks):
        grounds[band.cell] = paint_band(canvas, theme, band)
    _scenery(canvas, theme, scene, cast, grounds)
    written = {*scene.givens, *scene.digits, *scene.pencil}
    stops = every(Stop, marks)
    lines, counts = paint_trails(canvas, theme, trails, written, {cell for cell in CELLS if grounds[cell].ball}, stops)
    lines += [list(map(place, stroke.points)) for stroke in every(Stroke, marks) if stroke.ink not in UNDERFOOT]
    rails = (map(place, stroke.points) for stroke in every(Stroke, marks) if stroke.ink == "rail")
    lines += ([a, b] for rail in rails for a, b in pairwise(rail) if a.real != b.real and a.imag != b.imag)  # slants
    tagged = [mark.cell for mark in marks if isinstance(mark, Label | Dot | Stop)]
    grounds |= {cell: grounds[cell]._replace(huddled=True) for cell in tagged}
    grounds |= {stop.cell: grounds[stop.cell]._replace(stop=_corner(stop, trails)) for stop in stops}
    if canvas.zoom > SMALL:  # a small board can spare the digits that play no part
        grounds |= {cell: ground._replace(quiet=True) for cell, ground in grounds.items() if cell not in cast.named}
    cut_short = not cast.everything and any(trail.counts and trail.closed for trail in trails)
    if stops or cut_short:  # digits that a roll only passes over could be taken for its counts
        grounds |= {cell: grounds[cell]._replace(quiet=True) for cell in set(CELLS) - _read_by_a_roll(scene)}
    paint_digits(canvas, theme, scene, grounds, lines)
    paint_dots(canvas, theme, every(Dot, marks), written, grounds)
    spots = paint_counts(canvas, theme, counts, scene, grounds)
    latest = {}  # the stop in each cell that a label there is about
    for mark in marks:
        if isinstance(mark, Stop):
            latest[mark.cell] = spots.get((mark.length, mark.cell))
        elif isinstance(mark, Label):
            paint_label(canvas, theme, mark, latest.get(mark.cell))


def _scenery(canvas: Canvas, theme: Theme, scene: Scene, cast: "_Cast", grounds: dict[Cell, Ground]) -> None:
    """It changes the grounds of the cells that it covers."""
    marks = scene.marks
    filled = {*scene.givens, *scene.digits, *(dot.cell for dot in every(Dot, marks))}
    filled |= {cell for cell, digits in scene.pencil.items() if len(digits) == 1}
    for stroke in every(Stroke, marks):
        loud = stroke.ink in ("rail", "white line", *PATH) or cast.has(*stroke.points)
        paint_stroke(canvas, theme, stroke, loud, filled, grounds)
    for cage in every(Cage, marks):
        paint_cage(canvas, theme, cage, grounds, cast.has(*cage.cells))
    discs = every(Disc, marks)
    for disc in discs:
        shared = sum(other.cell == disc.cell for other in discs) > 1
        grounds[disc.cell] = paint_disc(canvas, theme, disc, grounds[disc.cell], cast.shows(disc), shared)
        if disc.ink == "red" and scene.pencil.get(disc.cell):
            grounds[disc.cell] = paint_face(canvas, theme, disc, grounds[disc.cell])
    for dot in every(Dot, marks):
        if dot.sure:
            grounds[dot.cell] = paint_tile(canvas, theme, dot, grounds[dot.cell])
    for pointer in every(Pointer, marks):
        paint_pointer(canvas, theme, pointer, cast.aims(pointer), cast.shows(Disc(pointer.cell, "")))


def _read_by_a_roll(scene: Scene) -> set[Cell]:
    cells = {mark.cell for mark in scene.marks if isinstance(mark, Stop | Ring)}
    cells.update(pointed_at(shade for shade in every(Shade, scene.marks) if shade.tone == "focus"))
    cells.update(cell for cell, _ in scene.struck)
    return cells


class _Cast:
    """Which scenery plays a part. With no argument to draw, all of it does."""

    def __init__(self, scene: Scene) -> None:
        marks = [mark for mark in scene.marks if getattr(mark, "colour", "") != "inked"]
        trails = [trail for trail in every(Trail, marks) if trail.cells]
        self.everything = scene.used is None
        if every(Stop, marks):  # what merely lies in a shaded house plays no part in a shot
            marks = [mark for mark in marks if not isinstance(mark, Shade) or len(mark.cells) < len(DIGITS)]
        self.passed = set(pointed_at(marks))
        self.named = {*pointed_at(mark for mark in marks if not isinstance(mark, Trail)), *scene.pencil}
        self.named |= {stop.cell for stop in every(Stop, marks)}
        self.named |= {cell for trail in trails for cell in _stars(trail)}
        self.met = set(pointed_at(trails))
        self.aimed = {trail.cells[:2] for trail in trails}

    def has(self, *cells: Point) -> bool:
        return self.everything or any(cell in self.passed or cell in self.named for cell in cells)

    def shows(self, disc: Disc) -> bool:
        """A ball that a shot only rolls through plays no part."""
        return self.everything or disc.cell in (self.met if disc.ink in ("bumper", "hole") else self.named)

    def aims(self, pointer: Pointer) -> bool:
        return self.everything or (pointer.cell, pointer.cell.step(pointer.direction)) in self.aimed


def _stars(trail: Trail) -> tuple[Cell, ...]:
    return trail.cells if trail.style in ("pot", "route") else (trail.cells[0], trail.cells[-1])


def _frame(canvas: Canvas, theme: Theme, floor: str) -> None:
    left, top, right, bottom = canvas.window
    middle = complex(left + right, top + bottom) / 2
    wide, high = (right - left) / 2, (bottom - top) / 2
    border = BORDER * canvas.zoom**0.5
    canvas.path(Layer.FRAME, "frame", [box(middle, wide + border, high + border, 0.3)], Pen(theme["frame"]))
    canvas.path(Layer.FRAME, "cloth", [box(middle, wide, high)], Pen(floor))
    for step, pen in ((1, Pen(None, theme["cell line"], 0.008)), (3, Pen(None, theme["box line"], 0.032))):
        rules = [n + 0.5 for n in range(0, 10, step)]
        across = [(complex(left - 0.02, n), complex(right + 0.02, n)) for n in rules if top <= n <= bottom]
        down = [(complex(n, top - 0.02), complex(n, bottom + 0.02)) for n in rules if left <= n <= right]
        canvas.path(Layer.GRID, "grid", across + down, pen._replace(blunt=True))
    names = [(f"C{n}", complex(n, top - 0.54 * border)) for n in range(int(left) + 1, int(right) + 1)]
    names += [(f"R{n}", complex(left - 0.52 * border, n)) for n in range(int(top) + 1, int(bottom) + 1)]
    for name, at in names:
        canvas.text(Layer.MARGIN, "margin", name, at, 0.17 * canvas.zoom**0.8, Pen(theme["margin"]))


def _corner(stop: Stop, trails: list[Trail]) -> complex:
    """Where its shot comes in, or the next corner round if an arrowhead is there."""
    steps = (step for trail in trails for step in pairwise(trail.cells))
    back = next((place(start) - place(end) for start, end in steps if end == stop.cell), 0j)
    corner = complex(back.real or 1, back.imag or 1)
    return corner * 1j if any(trail.cells[-1] == stop.cell for trail in trails) else corner
