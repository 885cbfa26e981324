"""Tags: a few words pinned to a cell, or tied to a count in it."""

from poolkit.pictures.canvas import Canvas, Layer, Pen, box, place, tie_end
from poolkit.pictures.lettering import CAPITAL, printable, width
from poolkit.pictures.scene import Label
from poolkit.pictures.theme import Theme, legible

ASTRAY = 0.6  # a tag this far from its cell's centre could be taken for a neighbour's


def paint_label(canvas: Canvas, theme: Theme, label: Label, count: complex | None) -> None:
    """A tag at whichever edge of its cell has most room, or beside its `count`."""
    left, top, right, bottom = canvas.window
    if not (text := " ".join(printable(label.text).split())) or not canvas.window.holds(place(label.cell)):
        return
    bold = count is not None or bool(label.colour) or len(text) <= 3  # any other tag is an aside
    height = min(0.155 * canvas.zoom, (right - left - 0.1) * CAPITAL / width(text, bold))
    high = 0.125 * canvas.zoom
    wide = max(high, width(text, bold) * height / CAPITAL / 2 + 0.05)
    side = max(0, 0.5 - wide)
    rows: tuple[float, ...] = (high - 0.5, 0.5 - high, 0, -0.55, 0.55, -0.7, 0.7)
    within = (-side, side, 0)
    beside = (-0.4 - wide, 0.4 + wide)
    if len(text) <= 3:  # on the edge, a letter could be taken for the next cell's
        rows, beside = rows[:2], within[:2]
    centre = place(label.cell)
    spots = []
    for columns in (within, beside):
        spots += [centre + complex(x, y) for y in rows for x in columns]
    if count is not None:
        spots = _beside(count, wide, high)
    slack = max(0, (right - left) / 2 - wide)  # how far from the middle it may go, and stay on the board
    spots = [
        complex((left + right) / 2 + min(max(spot.real - (left + right) / 2, -slack), slack), spot.imag)
        for spot in spots
        if top + high - 0.12 <= spot.imag <= bottom - high + 0.12
    ]
    at = canvas.room(spots, wide, high, count)
    fill = theme[label.colour or "label"]
    cell = str(label.cell)
    edge = legible(theme["fails" if count is not None else "ghost"], theme["label"])
    if count is not None:
        _tie(canvas, theme, count, at, wide, edge)
    elif (out := max(abs((at - centre).real), abs((at - centre).imag))) > ASTRAY:
        _tie(canvas, theme, centre + (at - centre) * 0.25 / out, at, wide, edge)
    ink = theme.on(fill) if count is None else legible(theme["fails"], fill)
    casing = {"cell": cell, "casing": True}
    canvas.path(Layer.LABELS, "label", [box(at, wide + 0.018, high + 0.018, 0.06)], Pen(theme["label"]), **casing)
    canvas.path(Layer.LABELS, "label", [box(at, wide, high, 0.05)], Pen(fill, edge, 0.012), cell=cell)
    canvas.text(Layer.LABELS, "label", text, at, height, Pen(ink), bold=bold, cell=cell)


def _beside(count: complex, wide: float, high: float) -> list[complex]:
    """Places round a count, the nearest first."""
    spots: list[complex] = []
    for gap in (0.3, 0.45, 0.55, 0.7, 1):
        for across in (0, wide - 0.1, 0.1 - wide, wide + 0.3, -0.3 - wide):
            spots += (count + complex(across, side * (gap + high)) for side in (-1, 1))
        spots += (count + side * (gap + wide) for side in (1, -1))
    return spots


def _tie(canvas: Canvas, theme: Theme, count: complex, tag: complex, wide: float, colour: str) -> None:
    """A short line from under the count to the nearest part of its tag."""
    nearest = tie_end(count, tag, wide)
    canvas.path(Layer.DIGITS, "label", [[count, nearest]], Pen(None, theme["label"], 0.05), casing=True)
    canvas.path(Layer.DIGITS, "label", [[count, nearest]], Pen(None, colour, 0.022))
