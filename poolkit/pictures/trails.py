"""Trails: lines with their arrowheads, crosses and counts, and the key to them."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from poolkit.grid import Cell, spelt
from poolkit.pictures.canvas import Canvas, Layer, Line, Pen, place
from poolkit.pictures.lanes import ROAD, Stretch, in_lanes, joined, thin
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.scene import Trail
from poolkit.pictures.theme import Theme

# style: (width, dashes, name in the key)
STYLES: dict[str, tuple[float, tuple[float, ...], str]] = {
    "route": (0.3, (), "path"),
    "pot": (0.04, (0.2, 0.09, 0.002, 0.09), "pot"),
    "ghost": (0.03, (0.002, 0.08), "if aimed centre"),
    "centre": (0.06, (), "centre"),
    "left": (0.06, (0.15, 0.125), "left English"),
    "right": (0.075, (0.002, 0.125), "right English"),
    "arrow": (0.05, (), ""),
}
BADGE = 0.14
MOST_LANED = 16  # more trails than this would make a tangle side by side, so they share their lines
MOST_HEADED = 6  # with more trails than this, only their ends have arrowheads
MOST_COUNTS = 20  # with more than this on one board, only the last cell of each trail is numbered

Laid = list[tuple[Trail, list[Stretch]]]


def paint_trails(
    canvas: Canvas, theme: Theme, trails: Sequence[Trail], written: Collection[Cell], balls: Collection[Cell]
) -> tuple[list[Line], Laid]:
    """Returns the lines drawn, and the trails that want counts. Their ends keep clear of `written` cells and balls."""
    trails = [trail._replace(cells=tuple(cell for cell, _ in groupby(trail.cells))) for trail in trails if trail.cells]
    trails.sort(key=lambda trail: (list(STYLES).index(trail.style), -len(trail.cells)))
    for trail in trails:
        if len(trail.cells) == 1 and trail.closed:
            _cross(canvas, theme, place(trail.cells[0]) + 0.36 - 0.36j, Layer.BADGES, trail=_name(trail))
    trails = [trail for trail in trails if len(trail.cells) > 1]
    passed = {(trail.style, trail.cells[:n]) for trail in trails for n in range(2, len(trail.cells))}
    shots = {(trail.style, trail.cells) for trail in trails if trail.style not in ("pot", "route")} - passed
    laid = list(zip(trails, in_lanes(trails, 0 if len(shots) > MOST_LANED else ROAD), strict=True))
    lines: list[Line] = []
    crosses: dict[complex, complex] = {}  # where one is wanted: where it went
    for trail, moves in laid:
        first, last = moves[0], moves[-1]
        name = _name(trail)
        colour = _colour(theme, trail)
        tip = last.end - last.way * (0.4 if last.cell in balls or last.cell in written else 0)
        if trail.closed:
            if trail.style == "pot":  # at the cue cell, since other pots may share its pocket
                wanted, back = first.start + first.way * 0.62, -first.way
            else:
                wanted, back = tip, last.way
            if (wanted := complex(round(wanted.real, 2), round(wanted.imag, 2))) not in crosses:
                size = BADGE * canvas.zoom
                crosses[wanted] = canvas.room([wanted - back * size * n for n in range(5)], size, size)
                _cross(canvas, theme, crosses[wanted], Layer.BADGES, trail=name)
            tip = tip if trail.style == "pot" else crosses[wanted]
        ends_here = (trail.style, trail.cells) not in passed or trail.style == "route"
        size = (0.44 if trail.style == "route" else 0.26) * canvas.zoom**0.5
        if trail.style == "ghost":
            canvas.disc(Layer.HEADS, "head", last.end, 0.3, Pen(None, colour, 0.03), trail=name)
            tip = last.end - last.way * 0.3
        elif (not trail.closed or trail.style == "pot") and (ends_here or not trail.counts):
            _head(canvas, theme, trail, tip, last.way, size)
            tip -= last.way * size * 0.7
        if not ends_here:
            continue
        corners = [*joined(moves)[:-1], tip]
        if trail.cells[0] in written or trail.cells[0] in balls:
            corners[0] += first.way * 0.4
        elif trail.style != "route" or trail.closed:
            canvas.disc(Layer.HEADS, "head", first.start, 0.08, Pen(colour, theme["casing"], 0.02), trail=name)
        stops = [[round(at.real, 3), round(at.imag, 3)] for at in (first.start, *(move.end for move in moves))]
        if trail.style != "route":  # a route is broad enough to write on
            lines.append(corners)
        _line(canvas, theme, trail, corners, trail=name, stops=stops)
        if not trail.counts and len(trails) <= MOST_HEADED and trail.style not in ("pot", "route", "ghost"):
            for way, run in groupby(moves[:-1], key=lambda move: move.way):
                step = next(run)
                _head(canvas, theme, trail, (step.start + step.end) / 2 + way * 0.16, way, 0.8 * size)
    return lines, [(trail, moves) for trail, moves in laid if trail.counts]


def _name(trail: Trail) -> str:
    return f"{trail.style} {spelt(trail.cells)}"


def _colour(theme: Theme, trail: Trail) -> str:
    return theme[trail.colour or ("blocker" if trail.closed and trail.style in ("route", "pot") else trail.style)]


def _line(canvas: Canvas, theme: Theme, kind: Trail, corners: Line, key: bool = False, **about: Any) -> None:
    """Routes and pots pass under balls and white lines, and shots over them."""
    thick, dash, _ = STYLES[kind.style]
    dash = () if canvas.solid and kind.style in ("left", "right") else dash
    thick = 0.06 if thin(kind) else thick if kind.style == "route" else thick * canvas.zoom**0.7
    own = Layer.MARGIN if key else {"route": Layer.ROUTES, "pot": Layer.POTS}.get(kind.style)
    if kind.style == "pot":  # dashed from the pocket, so that pots in line agree
        corners = corners[::-1]
    if kind.style not in ("route", "ghost"):
        casing = Pen(None, theme["casing"] + "b0", thick + 0.04)
        name = {"trail": about["trail"]} if about else {}
        canvas.path(own or Layer.CASINGS, "key" if key else "casing", [corners], casing, **name)
    pen = Pen(None, _colour(theme, kind), thick, tuple(round(length * canvas.zoom**0.7, 3) for length in dash))
    canvas.path(own or Layer.TRAILS, "key" if key else "trail", [corners], pen, **about)


def _head(canvas: Canvas, theme: Theme, trail: Trail, tip: complex, way: complex, size: float) -> None:
    barb, edge = (0.72j, None) if trail.style == "route" else (0.52j, theme["casing"])
    head = [tip + way * size * z for z in (0, -1 + barb, -0.85, -1 - barb)]
    layer = Layer.ROUTES if trail.style == "route" else Layer.HEADS
    pen = Pen(_colour(theme, trail), edge, 0.016 if edge else 0.0)
    canvas.path(layer, "head", [head], pen, trail=_name(trail))
    canvas.take(tip - way * size * 0.55, size * 0.42, size * 0.42, 3)


def _cross(canvas: Canvas, theme: Theme, at: complex, layer: Layer, role: str = "cross", **about: Any) -> None:
    size = BADGE * canvas.zoom
    canvas.disc(layer, role, at, size, Pen(theme["struck"], "#ffffff", 0.018), **about)
    arms = [(at - size * arm, at + size * arm) for arm in (0.4 + 0.4j, 0.4 - 0.4j)]
    canvas.path(layer, role, arms, Pen(None, "#ffffff", 0.28 * size), **about)


def paint_counts(canvas: Canvas, theme: Theme, laid: Laid, written: Collection[Cell]) -> None:
    """Each count sits where the trail enters its cell, and points the way in. In a fan, the last counts are solid."""
    counts: dict[tuple[int, Cell, complex], list[tuple[Trail, Stretch]]] = {}
    for trail, moves in laid:
        for number, move in enumerate(moves, 1):
            counts.setdefault((number, move.cell, move.way), []).append((trail, move))
    size = BADGE * canvas.zoom
    for (number, cell, way), users in counts.items():
        final = any(len(trail.cells) == number + 1 for trail, _ in users)
        if (not final and len(counts) > MOST_COUNTS) or not canvas.window.holds(place(cell)):
            continue
        colours = {_colour(theme, trail) for trail, _ in users}
        colour = colours.pop() if len(colours) == 1 else theme["arrow"]
        ends = list(dict.fromkeys(move.end for _, move in users))
        back = 0.5 / max(abs(way.real), abs(way.imag)) if cell in written else 0.34
        if any(number < len(moves) and moves[number].way != way for trail, moves in laid if trail in dict(users)):
            back = max(back, 0.5)  # clear of the bounce
        door = sum(ends) / len(ends) - way * (back + 0.16 * final)
        nudges = (0, -1, 1, -2, 1j, -1j, 2j, -2j, -1 + 2j, -1 - 2j, -3, 1 + 2j, 1 - 2j, 3j, -3j)
        at = canvas.room([door + way * size * nudge for nudge in nudges], size * 0.9, size * 0.9)
        fill = colour if final and len(laid) > 3 else theme["casing"]
        about = {"trail": _name(users[0][0]), "cell": str(cell)}
        nose = [at + way * size * z for z in (1.6, 0.62 + 0.8j, 0.62 - 0.8j)]
        canvas.path(Layer.DIGITS, "count", [nose], Pen(colour, colour, 0.016), count=number, **about)
        canvas.disc(Layer.BADGES, "count", at, size, Pen(fill, colour, 0.022), count=number, **about)
        pen = Pen(theme.on(fill))
        canvas.text(Layer.COUNTS, "count", str(number), at, 1.2 * size, pen, bold=True, count=number, **about)


def paint_key(canvas: Canvas, theme: Theme, trails: Sequence[Trail]) -> None:
    """Name the kinds of trail along the bottom of the frame, if there is room."""
    styles: set[str] = {trail.style for trail in trails if not thin(trail) and not trail.colour}
    entries: list[tuple[Any, str]] = [(style, name) for style, (*_, name) in STYLES.items() if name and style in styles]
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
            _line(canvas, theme, Trail((), style), [at, at + (0.55 if style == "route" else 0.68)], key=True)
        else:
            _cross(canvas, theme, at + 0.12, Layer.MARGIN, "key")
        canvas.text(Layer.MARGIN, "key", name, at + length - 0.35 - span / 2, 0.16, Pen(theme["margin"]))
        at += length
