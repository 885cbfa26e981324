"""What a puzzle prints: lines, cages, balls, bumpers and holes. A piece that plays no part is not `loud`."""

from collections.abc import Collection
from functools import reduce

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, place
from poolkit.pictures.digits import Ground, crossing
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.scene import SUPPOSED_PATH, Cage, Disc, Point, Pointer, Stroke
from poolkit.pictures.shading import outline
from poolkit.pictures.theme import Theme, legible, mixed
from poolkit.pictures.trails import DOTTED, STYLES

NAMED = ("yellow", "green", "brown", "blue", "pink", "black")  # too many to tell by shade, so a ball says its colour
PATH = ("route", "inked", SUPPOSED_PATH)  # a piece of Snooker's path: new, drawn earlier, or supposed
UNDERFOOT = ("rail", "renban", "entropic")  # digits are written on these, and don't step aside
FADE = {"bumper": 0.6, "hole": 0.35}  # how far scenery that plays no part sinks into the cloth
SHRINK = 0.78  # a ball that plays no part would lose its colour that way, so it is drawn smaller
BROAD = 0.125  # a line that is wider is a pale band with an edge


def paint_stroke(
    canvas: Canvas, theme: Theme, stroke: Stroke, loud: bool, filled: Collection[Point], grounds: dict[Cell, Ground]
) -> None:
    places = [place(point) for point in stroke.points]
    path = [places * 2 if len(places) == 1 else places]
    colour = theme[stroke.ink]
    if stroke.ink in PATH:
        thick = STYLES["route"][0] if len(places) > 1 else 0.2
        canvas.path(Layer.ROUTE_CASINGS, "casing", path, Pen(None, theme["casing"], thick + 0.03))
        canvas.path(Layer.ROUTES, "line", path, Pen(None, colour, thick, DOTTED if stroke.ink == SUPPOSED_PATH else ()))
        return
    if stroke.ink in UNDERFOOT:
        grounds |= {cell: grounds[cell]._replace(lined=True) for cell in grounds.keys() & crossing(path)}
    if stroke.width <= BROAD:
        thick = stroke.width * (0.45 if stroke.ink == "rail" else 1)
        canvas.path(Layer.OUTLINES, "line", path, Pen(None, colour, thick))
        return
    if stroke.ink == "white line":
        for end, inner in ((0, 1), (-1, -2)) if len(places) > 1 else ():
            if stroke.points[end] in filled:  # it stops short of a digit, which would be lost on it
                places[end] += 0.32 * (place(stroke.points[inner]) - place(stroke.points[end]))
        canvas.path(Layer.EDGES, "casing", path, Pen(None, theme["outline"], stroke.width + 0.09))
        canvas.path(Layer.LINES, "line", path, Pen(None, colour, stroke.width + 0.05))
        return
    edge = reduce(legible, (theme["evidence wash"], theme["focus wash"], colour), colour)
    canvas.path(Layer.OUTLINES, "edge", path, Pen(None, edge, stroke.width + (0.036 if loud else 0.02)))
    canvas.path(Layer.OUTLINES, "line", path, Pen(None, colour, stroke.width))
    if stroke.ink == "entropic":  # banded, unlike a renban
        canvas.path(Layer.OUTLINES, "casing", path, Pen(None, theme["casing"], stroke.width, (0.06, 0.14), blunt=True))


def paint_disc(canvas: Canvas, theme: Theme, disc: Disc, under: Ground, loud: bool, shared: bool) -> Ground:
    """Where a ball and a bumper have `shared` a cell, the bumper shows all round it."""
    at = place(disc.cell)
    cell = str(disc.cell)
    colour = theme[disc.ink]
    if disc.ink in FADE:
        rim, thick = theme[f"{disc.ink} rim"], 0.04
        if not loud:
            colour = mixed(colour, under.colour, FADE[disc.ink])
            rim = mixed(rim, under.colour, 0.6)
            thick = 0.016
        pen = Pen(colour, legible(rim, under.colour), thick)
        if disc.ink == "hole":
            canvas.disc(Layer.DISCS, "hole", at, disc.radius - 0.03, pen, cell=cell)
            return under._replace(colour=colour, round=True, lined=False)
        half = 0.47 if shared else 0.95 * disc.radius
        corners = [at + half * complex(1, side * 0.52) * 1j**n for n in range(4) for side in (-1, 1)]
        canvas.path(Layer.DISCS, "bumper", [corners], pen, cell=cell)  # eight-sided, and never taken for a ball
        return under._replace(colour=colour, lined=False)
    radius = disc.radius * (0.93 if shared else 1)
    if not loud and disc.ink not in NAMED:
        radius = disc.radius * SHRINK
    canvas.disc(Layer.BALLS, "ball", at, radius, Pen(colour, rim_of(theme, colour, under), 0.02), cell=cell)
    return Ground(colour, under.cloth, round=True, ball=True, name=disc.ink if disc.ink in NAMED else "")


def paint_face(canvas: Canvas, theme: Theme, disc: Disc, ball: Ground) -> Ground:
    """A pale centre, on which pencil marks can be read and crossed out."""
    canvas.disc(Layer.BALLS, "casing", place(disc.cell), 0.78 * disc.radius, Pen(theme["face"]), cell=str(disc.cell))
    return ball._replace(colour=theme["face"])


def rim_of(theme: Theme, colour: str, under: Ground) -> str:
    """An outline by which a fill shows on its ground."""
    return theme["outline"] if legible(colour, under.colour) == colour else theme.on(under.colour, "pencil")


def paint_pointer(canvas: Canvas, theme: Theme, pointer: Pointer, loud: bool, large: bool) -> None:
    """An arrowhead on the ball's rim, clear of its pencil marks."""
    at = place(pointer.cell)
    way = place(pointer.direction.vector)
    base, tip = (0.375, 0.63) if pointer.direction.diagonal else (0.345, 0.55)
    way *= (1 if large else SHRINK) / abs(way)
    head = [at + way * z for z in (tip, base + 0.13j, base + 0.025, base - 0.13j)]
    colour = theme["pointer"] if loud else mixed(theme["pointer"], theme["felt"], 0.18)
    if canvas.window.holds(at):
        canvas.path(Layer.HEADS, "pointer", [head], Pen(colour, theme["casing"], 0.014), cell=str(pointer.cell))
        canvas.take(at + way * (base + 0.07), 0.07, 0.07)


def paint_cage(canvas: Canvas, theme: Theme, cage: Cage, grounds: dict[Cell, Ground], loud: bool) -> None:
    pen = Pen(None, theme["cage" if loud else "ghost"], 0.02 if loud else 0.012, (0.07, 0.05), blunt=True)
    canvas.path(Layer.DISCS, "cage", outline(cage.cells, 0.075), pen)
    if cage.label:
        first = min(cage.cells)
        wide = width(cage.label, True) * 0.15 / CAPITAL / 2 + 0.02
        at = place(first) + complex(wide - 0.47, -0.385)
        ground = grounds[first].colour
        canvas.path(Layer.CHIPS, "casing", [box(at, wide, 0.09)], Pen(ground))
        canvas.text(Layer.DIGITS, "cage", cage.label, at, 0.15, Pen(theme.on(ground)), bold=True)
        canvas.take(at, wide, 0.09, 8)
        grounds[first] = grounds[first]._replace(huddled=True)
