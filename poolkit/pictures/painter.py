"""The painter: one pure function from a scene to shapes. It knows no variant."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from poolkit.grid import CELLS, Cell
from poolkit.pictures.canvas import Canvas, Layer, Line, Pen, box, place
from poolkit.pictures.counts import paint_counts
from poolkit.pictures.digits import Ground, paint_digits, weight
from poolkit.pictures.dots import paint_dots
from poolkit.pictures.labels import paint_label
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.scene import (
    TONES,
    Area,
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
from poolkit.pictures.theme import Theme, mixed
from poolkit.pictures.trails import paint_trails

BORDER = 0.5  # the frame round the cells, which holds the row and column numbers
NAMED = ("yellow", "green", "brown", "blue", "pink", "black")  # too many to tell by shade, so a ball says its colour
PATH = ("route", "inked")  # a piece of Snooker's path: new, or drawn earlier
MUTED = (
    "rail",
    "renban",
    "entropic",
    *PATH,
)  # every theme keeps these close to the cloth, so digits can be written on them
FADE = {"bumper": 0.6, "hole": 0.35}  # how far scenery that plays no part sinks into the cloth
SMALL = 1.05  # the zoom beyond which a board is a thumbnail
SHRINK = 0.78  # a ball that plays no part would lose its colour that way, so it is drawn smaller

M = TypeVar("M")


def every(kind: type[M], marks: Iterable[Mark]) -> list[M]:
    return list(dict.fromkeys(mark for mark in marks if isinstance(mark, kind)))


def paint(canvas: Canvas, scene: Scene, theme: Theme) -> None:
    marks = scene.marks
    trails = every(Trail, marks)
    floor = theme["floor" if any(area.ink == "felt" for area in every(Area, marks)) else "bare"]
    grounds = dict.fromkeys(CELLS, Ground(floor))
    cast = _Cast(scene)
    _frame(canvas, theme, floor)
    for area in every(Area, marks):
        canvas.path(Layer.CLOTH, "cloth", [list(map(place, area.corners))], Pen(theme[area.ink]))
        grounds |= dict.fromkeys(covered_by(area), Ground(theme[area.ink]))
    loudest = sorted(every(Shade, marks), key=lambda shade: weight(shade.tone))
    washes = {cell: shade.tone for shade in loudest for cell in shade.cells}
    for tone in dict.fromkeys(shade.tone for shade in loudest):
        cells = {cell for shade in loudest if shade.tone == tone for cell in shade.cells}
        _shade(canvas, theme, cells, tone, [cell for cell in sorted(cells) if washes[cell] == tone], grounds)
    walked = {cell for trail in trails if trail.style == "route" for cell in trail.cells[1:-1]}
    for route in (trail for trail in trails if trail.style == "route" and not trail.closed):
        grounds |= dict.fromkeys(route.cells[1:-1], Ground(theme[route.colour or "route"]))
    filled = {*scene.givens, *scene.digits, *(scene.pencil.keys() & pointed_at(every(Label, marks)))}
    filled |= {dot.cell for dot in every(Dot, marks)}
    filled |= {cell for cell, digits in scene.pencil.items() if len(digits) == 1}
    for stroke in every(Stroke, marks):
        _stroke(canvas, theme, stroke, stroke.ink in ("rail", "white line", *PATH) or cast.has(*stroke.points), filled)
    for cage in every(Cage, marks):
        _cage(canvas, theme, cage, grounds, cast.has(*cage.cells))
    for disc in every(Disc, marks):
        grounds[disc.cell] = _disc(canvas, theme, disc, grounds[disc.cell], cast.shows(disc))
    for pointer in every(Pointer, marks):
        _pointer(canvas, theme, pointer, cast.aims(pointer), cast.shows(Disc(pointer.cell, "")))
    written = {*scene.givens, *scene.digits, *scene.pencil}
    lines, counts = paint_trails(canvas, theme, trails, written, {cell for cell in CELLS if grounds[cell].ball})
    lines += [list(map(place, stroke.points)) for stroke in every(Stroke, marks) if stroke.ink not in MUTED]
    tagged = [label.cell for label in every(Label, marks)] + [dot.cell for dot in every(Dot, marks)]
    grounds |= {cell: grounds[cell]._replace(round=True) for cell in tagged}
    if canvas.zoom > SMALL:  # a small board can spare the digits that play no part
        grounds |= {cell: ground._replace(quiet=True) for cell, ground in grounds.items() if cell not in cast.named}
    if every(Stop, marks):  # digits that a roll only passes over could be taken for its counts
        grounds |= {cell: grounds[cell]._replace(quiet=True) for cell in set(CELLS) - _read_by_a_roll(scene)}
    paint_digits(canvas, theme, scene, grounds, lines)
    paint_dots(canvas, theme, every(Dot, marks), written)
    spots = paint_counts(canvas, theme, counts, written, every(Stop, marks))
    for _, moves in counts:  # a tag should not hide a shot
        for move in moves:
            for part in (0.25, 0.5, 0.75, 1):
                canvas.take(move.start + part * (move.end - move.start), 0.06, 0.06, 3)
    stops = {}  # the latest in each cell, which a label there is about
    for mark in marks:
        if isinstance(mark, Stop):
            stops[mark.cell] = spots.get((mark.length, mark.cell))
        elif isinstance(mark, Label):
            paint_label(canvas, theme, mark, mark.cell in walked and mark.cell not in written, stops.get(mark.cell))


def _read_by_a_roll(scene: Scene) -> set[Cell]:
    cells = {mark.cell for mark in scene.marks if isinstance(mark, Stop | Ring)}
    cells.update(pointed_at(every(Shade, scene.marks)))
    cells.update(cell for cell, _ in scene.struck)
    return cells


class _Cast:
    """Which scenery plays a part. With no argument to draw, all of it does."""

    def __init__(self, scene: Scene) -> None:
        marks = [*scene.marks, *(mark for inset in scene.insets for mark in inset.marks)]
        marks = [mark for mark in marks if getattr(mark, "colour", "") != "inked"]
        trails = [trail for trail in every(Trail, marks) if trail.cells]
        self.everything = scene.used is None
        self.passed = set(pointed_at(marks))
        self.named = {*pointed_at(mark for mark in marks if not isinstance(mark, Trail)), *scene.pencil}
        self.named |= {stop.cell for stop in every(Stop, marks)}
        self.named |= {cell for trail in trails for cell in _stars(trail)}
        self.aimed = {trail.cells[:2] for trail in trails}

    def has(self, *cells: Point) -> bool:
        return self.everything or any(cell in self.passed or cell in self.named for cell in cells)

    def shows(self, disc: Disc) -> bool:
        """A ball that a shot only rolls through plays no part."""
        return self.has(disc.cell) if disc.ink in ("bumper", "hole") else self.everything or disc.cell in self.named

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
    for step, pen in ((1, Pen(None, theme["cell line"], 0.016)), (3, Pen(None, theme["box line"], 0.042))):
        rules = [n + 0.5 for n in range(0, 10, step)]
        across = [(complex(left - 0.02, n), complex(right + 0.02, n)) for n in rules if top <= n <= bottom]
        down = [(complex(n, top - 0.02), complex(n, bottom + 0.02)) for n in rules if left <= n <= right]
        canvas.path(Layer.GRID, "grid", across + down, pen._replace(blunt=True))
    names = [(f"C{n}", complex(n, top - 0.54 * border)) for n in range(int(left) + 1, int(right) + 1)]
    names += [(f"R{n}", complex(left - 0.52 * border, n)) for n in range(int(top) + 1, int(bottom) + 1)]
    for name, at in names:
        canvas.text(Layer.MARGIN, "margin", name, at, 0.17 * canvas.zoom**0.8, Pen(theme["margin"]))


def _shade(
    canvas: Canvas, theme: Theme, cells: set[Cell], tone: str, washed: list[Cell], grounds: dict[Cell, Ground]
) -> None:
    """Focus has a heavy outline, evidence a light one, and a blocker is hatched. A cell takes one wash at most."""
    wash = theme[f"{tone} wash"] if tone in TONES else theme[tone] + "80"
    heavy = 0.06 if tone == "focus" else 0.024
    canvas.path(Layer.OUTLINES, "shade", _outline(cells, 0.015 + heavy / 2), Pen(None, theme[tone], heavy))
    for cell in washed:
        at = place(cell)
        canvas.path(Layer.WASH, "shade", [box(at, 0.5, 0.5)], Pen(wash), cell=str(cell))
        grounds[cell] = Ground(mixed(grounds[cell].colour, wash, int(wash[7:], 16) / 255))
    if tone == "blocker":
        hatch = [(side * complex(-0.48, n), side * complex(n, -0.48)) for side in (1, -1) for n in (-0.2, 0.14)]
        hatch.append((0.48j - 0.48, 0.48 - 0.48j))
        lines = [(place(cell) + start, place(cell) + end) for cell in washed for start, end in hatch]
        canvas.path(Layer.WASH, "shade", lines, Pen(None, theme[tone] + "48", 0.02))


def _outline(cells: Collection[Cell], inset: float) -> list[Line]:
    """The edge of a group of cells, drawn a little inside it."""
    places = dict.fromkeys(map(place, sorted(cells)))

    def end(at: complex, out: complex, along: complex) -> complex:
        reach = -inset if at + along not in places else inset if at + along + out in places else 0
        return at + out * (0.5 - inset) + along * (0.5 + reach)

    sides = ((at, out) for at in places for out in (1, 1j, -1, -1j) if at + out not in places)
    return [(end(at, out, out * 1j), end(at, out, out * -1j)) for at, out in sides]


def _stroke(canvas: Canvas, theme: Theme, stroke: Stroke, loud: bool, filled: Collection[Point]) -> None:
    places = [place(point) for point in stroke.points]
    alpha = "" if loud else "70"
    path = [places * 2 if len(places) == 1 else places]
    if stroke.ink == "white line" and len(places) > 1:  # it stops short of a digit, which would be lost on it
        for end, inner in ((0, 1), (-1, -2)):
            if stroke.points[end] in filled:
                way = place(stroke.points[inner]) - place(stroke.points[end])
                places[end] += 0.32 * way
    layer = Layer.LINES if stroke.ink == "white line" else Layer.OUTLINES  # a route runs under a white line
    if stroke.ink == "white line":  # it must show on white paper
        canvas.path(Layer.EDGES, "line", path, Pen(None, theme["outline"] + alpha, stroke.width + 0.04))
        alpha = "" if loud else "a0"
    canvas.path(layer, "line", path, Pen(None, theme[stroke.ink] + alpha, stroke.width))
    if stroke.ink == "entropic":  # banded, unlike a renban
        canvas.path(layer, "line", path, Pen(None, theme["casing"] + "90", stroke.width, (0.06, 0.14), blunt=True))


def _disc(canvas: Canvas, theme: Theme, disc: Disc, under: Ground, loud: bool) -> Ground:
    def ink(name: str) -> str:
        return theme[name] if loud else mixed(theme[name], under.colour, FADE.get(disc.ink, 0.12))

    at = place(disc.cell)
    radius = disc.radius
    cell = str(disc.cell)
    if disc.ink == "bumper":  # eight-sided, so that it shows round a ball and is never taken for one
        corners = [at + 0.95 * radius * complex(1, side * 0.52) * 1j**n for n in range(4) for side in (-1, 1)]
        canvas.path(Layer.DISCS, "bumper", [corners], Pen(ink("bumper"), ink("bumper rim"), 0.04), cell=cell)
        return Ground(ink("bumper"))
    if disc.ink == "hole":
        canvas.disc(Layer.DISCS, "hole", at, radius - 0.02, Pen(ink("hole"), ink("hole rim"), 0.045), cell=cell)
        return Ground(ink("hole"), round=True)
    colour = ink(disc.ink)
    if not loud and disc.ink not in NAMED:
        radius *= SHRINK
    canvas.disc(Layer.BALLS, "ball", at, radius, Pen(colour, ink("outline"), 0.022), cell=cell)
    return Ground(colour, round=True, ball=True, name=disc.ink if disc.ink in NAMED else "")


def _pointer(canvas: Canvas, theme: Theme, pointer: Pointer, loud: bool, large: bool) -> None:
    """An arrowhead on the ball's rim, clear of its pencil marks."""
    at = place(pointer.cell)
    way = place(pointer.direction.vector)
    base, tip = (0.375, 0.63) if pointer.direction.diagonal else (0.345, 0.55)
    way *= (1 if large else SHRINK) / abs(way)
    head = [at + way * z for z in (tip, base + 0.13j, base + 0.025, base - 0.13j)]
    pen = Pen(theme["pointer"], theme["casing"], 0.018) if loud else Pen(theme["pointer"] + "a0")
    if canvas.window.holds(at):
        canvas.path(Layer.HEADS, "pointer", [head], pen, cell=str(pointer.cell))
        canvas.take(at + way * (base + 0.07), 0.07, 0.07)


def _cage(canvas: Canvas, theme: Theme, cage: Cage, grounds: dict[Cell, Ground], loud: bool) -> None:
    pen = Pen(None, theme["cage"] + ("" if loud else "70"), 0.02, (0.07, 0.05), blunt=True)
    canvas.path(Layer.DISCS, "cage", _outline(cage.cells, 0.075), pen)
    if cage.label:
        first = min(cage.cells)
        wide = width(cage.label, True) * 0.15 / CAPITAL / 2 + 0.02
        at = place(first) + complex(wide - 0.47, -0.385)
        ground = grounds[first].colour
        canvas.path(Layer.CHIPS, "cage", [box(at, wide, 0.09)], Pen(ground))
        canvas.text(Layer.DIGITS, "cage", cage.label, at, 0.15, Pen(theme.on(ground)), bold=True)
        canvas.take(at, wide, 0.09, 8)
        grounds[first] = grounds[first]._replace(round=True)
