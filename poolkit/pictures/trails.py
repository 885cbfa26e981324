"""Trails: lines with their arrowheads, crosses and counts, and the key to them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, circle, line, place, polygon, segments
from poolkit.pictures.lanes import ROAD, Stretch, in_lanes, joined, thin
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.theme import Theme
from poolkit.scene import Trail

# style: (width, dashes, name in the key)
STYLES: dict[str, tuple[float, tuple[float, ...], str]] = {
    "route": (0.085, (), "path"),
    "pot": (0.036, (0.2, 0.08, 0.002, 0.08), "pot"),
    "centre": (0.052, (), "centre"),
    "left": (0.052, (0.15, 0.115), "left English"),
    "right": (0.062, (0.002, 0.11), "right English"),
    "arrow": (0.045, (), ""),
}
BADGE = 0.118
ARMS = segments((-arm, arm) for arm in (0.048 + 0.048j, 0.048 - 0.048j))
MOST_LANED = 16  # more trails than this would make a tangle side by side, so they share their lines
MOST_HEADED = 6  # with more trails than this, only their ends have arrowheads
MOST_COUNTS = 30  # with more than this on one board, only the last cell of each trail is numbered


def paint_trails(canvas: Canvas, theme: Theme, trails: Sequence[Trail], written: Collection[Cell]) -> None:
    """`written` holds the cells with digits in them, which a trail's ends keep clear of."""
    trails = [trail._replace(cells=tuple(cell for cell, _ in groupby(trail.cells))) for trail in trails if trail.cells]
    trails.sort(key=lambda trail: (list(STYLES).index(trail.style), -len(trail.cells)))
    stuck = [trail for trail in trails if len(trail.cells) == 1 and trail.closed]
    trails = [trail for trail in trails if len(trail.cells) > 1]
    passed = {(trail.style, trail.cells[:n]) for trail in trails for n in range(2, len(trail.cells))}
    busy = (
        len({(trail.style, trail.cells) for trail in trails if trail.style not in ("pot", "route")} - passed)
        > MOST_LANED
    )
    laid = list(zip(trails, in_lanes(trails, 0 if busy else ROAD), strict=True))
    crosses = {spot: spot for spot in (place(trail.cells[0]) + 0.36 - 0.36j for trail in stuck)}  # wanted: found
    for trail, moves in laid:
        first, last = moves[0], moves[-1]
        short = _to_edge(last.way) * (0.76 if trail.closed else 0.58) if last.cell in written else 0.0
        tip = last.end - last.way * short
        if trail.closed:
            if (tip := complex(round(tip.real, 3), round(tip.imag, 3))) not in crosses:
                crosses[tip] = canvas.room([tip - last.way * back for back in (0, 0.06, 0.12)], BADGE, BADGE)
            tip = crosses[tip]
        ends_here = (trail.style, trail.cells) not in passed or trail.style == "route"
        if not trail.closed and (ends_here or not trail.counts):
            _head(canvas, theme, trail.style, tip, last.way, 0.25)
        if ends_here:
            corners = joined(moves)
            if trail.cells[0] in written:
                corners[0] += first.way * 0.33
            else:
                canvas.add(Layer.HALOS, circle(0.08), Pen(theme[trail.style], theme["casing"], 0.02), first.start)
            corners[-1] = tip - last.way * (0 if trail.closed else 0.14)
            if trail.style == "pot":  # dashed from the pocket so that pots in line agree
                _line(canvas, theme, "pot", corners[::-1])
                continue
            if thin(trail):
                canvas.add(Layer.TRAILS, line(corners), Pen(None, theme["blocker"], 0.035))
                continue
            _line(canvas, theme, trail.style, corners)
            if not trail.counts and not busy and len(trails) <= MOST_HEADED:
                for way, run in groupby(moves[:-1], key=lambda move: move.way):
                    step = next(run)
                    _head(canvas, theme, trail.style, (step.start + step.end) / 2 + way * 0.08, way, 0.19)
    for at in crosses.values():
        _cross(canvas, theme, at, Layer.BADGES)
    _counts(canvas, theme, [(trail, moves) for trail, moves in laid if trail.counts], written)


def _to_edge(way: complex) -> float:
    """How far it is from a cell's centre to its edge, going this way."""
    return 0.5 / max(abs(way.real), abs(way.imag))


def _line(canvas: Canvas, theme: Theme, style: str, corners: list[complex], layer: Layer | None = None) -> None:
    (thick, dash, _), path = STYLES[style], line(corners)
    canvas.add(layer or Layer.CASINGS, path, Pen(None, theme["casing"] + "b0", thick + 0.04))
    canvas.add(layer or Layer.TRAILS, path, Pen(None, theme[style], thick, dash))


def _head(canvas: Canvas, theme: Theme, style: str, tip: complex, way: complex, size: float) -> None:
    barb = 0.72j if style == "route" else 0.52j
    head = polygon([tip + way * size * z for z in (0, -1 + barb, -0.8, -1 - barb)])
    canvas.add(Layer.HEADS, head, Pen(theme[style], theme["casing"], 0.016))
    canvas.take(tip - way * size * 0.55, size * 0.42, size * 0.42)


def _cross(canvas: Canvas, theme: Theme, at: complex, layer: Layer) -> None:
    canvas.add(layer, circle(BADGE), Pen(theme["struck"], "#ffffff", 0.018), at)
    canvas.add(layer, ARMS, Pen(None, "#ffffff", 0.034), at)


def _counts(
    canvas: Canvas, theme: Theme, laid: Sequence[tuple[Trail, list[Stretch]]], written: Collection[Cell]
) -> None:
    """Each count sits where the trail enters its cell, and points the way in. A count that ends a trail is solid."""
    counts: dict[tuple[int, Cell, complex], list[tuple[Trail, Stretch]]] = {}
    for trail, moves in laid:
        for number, move in enumerate(moves, 1):
            counts.setdefault((number, move.cell, move.way), []).append((trail, move))
    for (number, cell, way), users in counts.items():
        final = any(len(trail.cells) == number + 1 for trail, _ in users)
        if not final and len(counts) > MOST_COUNTS:
            continue
        styles = {trail.style for trail, _ in users}
        colour = theme[styles.pop() if len(styles) == 1 else "arrow"]
        ends = list(dict.fromkeys(move.end for _, move in users))
        door = sum(ends) / len(ends) - way * (_to_edge(way) if cell in written else 0.3)
        nudges = (0, -0.12, 0.1, -0.24, 0.12j, -0.12j, 0.24j, -0.24j, -0.36, 0.36j, -0.36j)
        at = canvas.room([door + way * nudge for nudge in nudges], BADGE, BADGE)
        fill = colour if final else theme["casing"]
        nose = polygon([at + way * BADGE * z for z in (1.6, 0.62 + 0.8j, 0.62 - 0.8j)])
        canvas.add(Layer.DIGITS, nose, Pen(colour, colour, 0.016))
        canvas.add(Layer.BADGES, circle(BADGE), Pen(fill, colour, 0.02), at)
        canvas.write(Layer.LABELS, str(number), at, 0.14, theme.on(fill), bold=True)


def paint_key(canvas: Canvas, theme: Theme, trails: Sequence[Trail]) -> None:
    """Name the kinds of trail along the bottom of the frame, if there is room."""
    styles: set[str] = {trail.style for trail in trails if not thin(trail)}
    entries = [(style, name) for style, (_, _, name) in STYLES.items() if name and style in styles]
    entries += [("", "ruled out")] * any(trail.closed for trail in trails)
    lengths = [(0.85 if style else 0.35) + width(name) * 0.14 / CAPITAL + 0.35 for style, name in entries]
    window = canvas.window
    if sum(lengths) > window.width + 0.35:
        return
    at = complex((window.x0 + window.x1 - sum(lengths) + 0.35) / 2, window.y1 + 0.28)
    for (style, name), length in zip(entries, lengths, strict=True):
        if style:
            _line(canvas, theme, style, [at, at + 0.68], Layer.MARGIN)
        else:
            _cross(canvas, theme, at + 0.12, Layer.MARGIN)
        canvas.write(Layer.MARGIN, name, at + length - 0.35 - width(name) * 0.07 / CAPITAL, 0.14, theme["margin"])
        at += length
