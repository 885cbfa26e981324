"""Trails: lines with their arrowheads, crosses and counts, and the key to them."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from poolkit.grid import Cell, spelt
from poolkit.pictures.canvas import Canvas, Layer, Line, Pen, place
from poolkit.pictures.lanes import ROAD, Reach, in_lanes, joined, thin
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.scene import SUPPOSED_PATH, Stop, Trail
from poolkit.pictures.theme import Theme

# style: (width, dashes, name in the key)
STYLES: dict[str, tuple[float, tuple[float, ...], str]] = {
    "route": (0.1, (), "path"),
    "pot": (0.03, (0.2, 0.09, 0.002, 0.09), "pot"),
    "ghost": (0.03, (0.002, 0.08), "if aimed centre"),
    "centre": (0.048, (), "centre"),
    "left": (0.048, (0.2, 0.1), "left English"),
    "right": (0.062, (0.002, 0.1), "right English"),
    "arrow": (0.04, (), ""),
}
DOTTED = (0.06, 0.17)  # a supposed route's dashes
BADGE = 0.12
RING = 0.25  # the radius of a stop
MOST_LANED = 16  # more trails than this would make a tangle side by side, so they share their lines
MOST_HEADED = 6  # with more trails than this, only their ends have arrowheads

Laid = list[tuple[Trail, list[Reach]]]


def paint_trails(
    canvas: Canvas,
    theme: Theme,
    trails: Sequence[Trail],
    written: Collection[Cell],
    balls: Collection[Cell],
    ends: Collection[Stop],
) -> tuple[list[Line], Laid]:
    """Returns the lines drawn, and the trails that want counts. Their ends keep clear of `written` cells and balls."""
    trails = [trail._replace(cells=tuple(cell for cell, _ in groupby(trail.cells))) for trail in trails if trail.cells]
    trails.sort(key=lambda trail: (list(STYLES).index(trail.style), -len(trail.cells)))
    for trail in trails:
        if len(trail.cells) == 1 and trail.closed:
            _cross(canvas, theme, place(trail.cells[0]) + 0.36 - 0.36j, Layer.BADGES, trail=name_of(trail))
    trails = [trail for trail in trails if len(trail.cells) > 1]
    passed = {(trail.style, trail.cells[:n]) for trail in trails for n in range(2, len(trail.cells))}
    shots = {(trail.style, trail.cells) for trail in trails if trail.style not in ("pot", "route")} - passed
    laid = list(zip(trails, in_lanes(trails, 0 if len(shots) > MOST_LANED else ROAD), strict=True))
    lines: list[Line] = []
    crosses: dict[complex, complex] = {}  # where one is wanted: where it went
    for trail, moves in laid:
        first, last = moves[0], moves[-1]
        name = name_of(trail)
        colour = colour_of_trail(theme, trail)
        tip = last.end - last.way * (0.4 if last.cell in balls or last.cell in written else 0)
        if trail.closed:
            if trail.style == "pot":  # at the cue cell, since other pots may share its pocket
                wanted, back = first.start + first.way * 0.62, -first.way
            else:
                wanted, back = tip, last.way
            if (wanted := complex(round(wanted.real, 2), round(wanted.imag, 2))) not in crosses:
                size = BADGE * canvas.zoom
                places = [wanted - back * size * n for n in range(5)]
                if trail.style not in ("pot", "route"):  # a shot's cross says in which cell it stops
                    places = [wanted, *_within(last.cell, wanted)]
                crosses[wanted] = canvas.room(places, size, size)
                _cross(canvas, theme, crosses[wanted], Layer.BADGES, trail=name)
            tip = tip if trail.style == "pot" else crosses[wanted]
        ends_here = (trail.style, trail.cells) not in passed or trail.style == "route"
        size = (0.3 if trail.style == "route" else 0.21) * canvas.zoom**0.5
        if trail.style == "ghost":
            canvas.disc(Layer.HEADS, "head", last.end, 0.3, Pen(None, colour, 0.03), trail=name)
            tip = last.end - last.way * 0.3
        elif trail.counts and not trail.closed:  # it runs up to the ring round its last count
            ringed = is_ringed(trail, ends)
            tip = last.end - last.way * (0.36 if last.cell in balls or last.cell in written else RING * ringed)
            if ends_here:
                _head(canvas, theme, trail, tip, last.way, size)
                tip -= last.way * size * 0.7
        elif not trail.closed or trail.style == "pot":
            _head(canvas, theme, trail, tip, last.way, size)
            tip -= last.way * size * 0.7
        if not ends_here:
            continue
        corners = [*joined(moves)[:-1], tip]
        if trail.cells[0] in written or trail.cells[0] in balls:
            corners[0] += first.way * 0.4
        elif trail.style != "route":
            canvas.disc(Layer.HEADS, "head", first.start, 0.08, Pen(colour, theme["casing"], 0.02), trail=name)
        stops = [[round(at.real, 3), round(at.imag, 3)] for at in (first.start, *(move.end for move in moves))]
        lines.append(corners)
        _line(canvas, theme, trail, corners, trail=name, stops=stops)
        if len(shots) <= MOST_HEADED and trail.style not in ("pot", "route", "ghost"):
            runs = [list(run) for _, run in groupby(moves, key=lambda move: move.way)]
            for *_, step in runs[:-1]:  # one just before each turn
                _head(canvas, theme, trail, (step.start + step.end) / 2 + step.way * 0.14, step.way, 0.9 * size)
    return lines, [(trail, moves) for trail, moves in laid if trail.counts]


def is_ringed(trail: Trail, stops: Collection[Stop]) -> bool:
    """Whether its last count is. An argument names its stops; any other shot stops where it ends."""
    end = (trail.cells[-1], len(trail.cells) - 1)
    return any((stop.cell, stop.length) == end for stop in stops) if stops else not trail.closed


def _within(cell: Cell, wanted: complex) -> list[complex]:
    """Places for a badge in the cell, the nearest first."""
    reach = 0.49 - BADGE
    offsets = (reach * complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
    return sorted((place(cell) + offset for offset in offsets), key=lambda at: abs(at - wanted))


def name_of(trail: Trail) -> str:
    return f"{trail.style} {spelt(trail.cells)}"


def colour_of_trail(theme: Theme, trail: Trail) -> str:
    return theme[trail.colour or ("blocker" if trail.closed and trail.style in ("route", "pot") else trail.style)]


def _line(canvas: Canvas, theme: Theme, kind: Trail, corners: Line, key: bool = False, **about: Any) -> None:
    """Routes and pots pass under balls, and shots over them."""
    thick, dash, _ = STYLES[kind.style]
    dash = () if canvas.solid and kind.style in ("left", "right") else dash
    dash = DOTTED if kind.colour == SUPPOSED_PATH else dash
    thick = 0.035 if thin(kind) else thick if kind.style == "route" else thick * canvas.zoom**0.7
    own = Layer.MARGIN if key else {"route": Layer.ROUTES, "pot": Layer.POTS}.get(kind.style)
    if kind.style == "pot":  # dashed from the pocket, so that pots in line agree
        corners = corners[::-1]
    if not key:
        under = Layer.ROUTE_CASINGS if kind.style == "route" else own or Layer.CASINGS
        canvas.path(under, "casing", [corners], Pen(None, theme["casing"], thick + 0.03), trail=about["trail"])
    pen = Pen(None, colour_of_trail(theme, kind), thick, tuple(round(length * canvas.zoom**0.7, 3) for length in dash))
    canvas.path(own or Layer.TRAILS, "key" if key else "trail", [corners], pen, **about)


def _head(canvas: Canvas, theme: Theme, trail: Trail, tip: complex, way: complex, size: float) -> None:
    barb = 0.6j if trail.style == "route" else 0.5j
    head = [tip + way * size * z for z in (0, -1 + barb, -0.85, -1 - barb)]
    layer = Layer.ROUTES if trail.style == "route" else Layer.HEADS
    pen = Pen(colour_of_trail(theme, trail), theme["casing"], 0.012)
    canvas.path(layer, "head", [head], pen, trail=name_of(trail))
    canvas.take(tip - way * size * 0.55, size * 0.42, size * 0.42, 3)


def _cross(canvas: Canvas, theme: Theme, at: complex, layer: Layer, role: str = "cross", **about: Any) -> None:
    paint_cross(canvas, theme, at, BADGE * canvas.zoom, layer, role, **about)


def paint_cross(canvas: Canvas, theme: Theme, at: complex, size: float, layer: Layer, role: str, **about: Any) -> None:
    arms = [(at - size * arm, at + size * arm) for arm in (0.75 + 0.75j, 0.75 - 0.75j)]
    canvas.path(layer, "casing", arms, Pen(None, "#ffffff", 0.45 * size + 0.04), **about)
    canvas.path(layer, role, arms, Pen(None, theme["struck"], 0.45 * size), **about)


def paint_key(canvas: Canvas, theme: Theme, trails: Sequence[Trail]) -> None:
    """Name the kinds of trail along the bottom of the frame, if there is room."""
    styles: set[str] = {trail.style for trail in trails if not thin(trail) and not trail.colour}
    entries: list[tuple[Any, str]] = [(style, name) for style, (*_, name) in STYLES.items() if name and style in styles]
    if styles in ({"route"}, {"pot"}):  # the words say what one kind of line is
        entries = []
    if any(trail.closed for trail in trails):
        entries.append(("", "ruled out"))
    spans = [width(name) * 0.16 / CAPITAL for _, name in entries]
    lengths = [(0.85 if style else 0.36) + span + 0.35 for (style, _), span in zip(entries, spans, strict=True)]
    left, _, right, bottom = canvas.window
    if sum(lengths) > right - left + 0.35:
        return
    at = complex((left + right - sum(lengths) + 0.35) / 2, bottom + 0.28)
    for (style, name), length, span in zip(entries, lengths, spans, strict=True):
        if style:
            _line(canvas, theme, Trail((), style), [at, at + 0.68], key=True)
        else:
            _cross(canvas, theme, at + 0.12, Layer.MARGIN, "key")
        canvas.text(Layer.MARGIN, "key", name, at + length - 0.35 - span / 2, 0.16, Pen(theme["margin"]))
        at += length
