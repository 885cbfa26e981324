"""What stands beside the board: a small board for one case of an argument, or a table."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import accumulate

from poolkit.grid import Cell, neighbours
from poolkit.pictures.canvas import WHOLE, Canvas, Drawing, Layer, Line, Pen, Shape, Window, box, moved, place
from poolkit.pictures.drawable import pencilled
from poolkit.pictures.lettering import CAPITAL, width, wrapped
from poolkit.pictures.painter import BORDER, every, paint
from poolkit.pictures.scene import (
    Area,
    Cage,
    Disc,
    Inset,
    Jotting,
    Mark,
    Pointer,
    Ring,
    Scene,
    Shade,
    Strip,
    Stroke,
    Trail,
    pointed_at,
)
from poolkit.pictures.theme import Theme

CARD = 6.0  # the width of an inset's card
SHRUNK = 0.68  # a card's unit, in cells of the main board
LARGE = 0.8 / SHRUNK  # a cell of a large case
STRIP = 10 / SHRUNK  # as wide as the main board
BOLD = 0.6  # the em of a strip's entries
TABLE = 29  # ems, beyond which its longest entries wrap
EM = 0.4  # of the words on a card
LEADING = 1.35 * EM
TICK: list[Line] = [(-0.15, -0.04 + 0.13j, 0.17 - 0.15j)]
ARROW: list[Line] = [(-0.17, 0.17), (0.05 - 0.12j, 0.17, 0.05 + 0.12j)]
CROSS: list[Line] = [(arm, -arm) for arm in (0.12 + 0.12j, 0.12 - 0.12j)]


def _square(cells: Collection[Cell]) -> Window:
    """The smallest square of four cells a side or more that holds these."""
    left, top, right, bottom = Window.about(cells) if cells else WHOLE
    side = max(4, right - left, bottom - top)
    x, y = (min(max(low - (side - (high - low)) // 2, 0.5), 9.5 - side) for low, high in ((left, right), (top, bottom)))
    return Window(x, y, x + side, y + side)


def alone(scene: Scene, inset: Inset) -> Scene:
    """The scene with only this case's marks on its scenery."""
    marks: list[Mark] = [mark for mark in scene.marks if isinstance(mark, Area | Stroke | Disc | Pointer | Cage)]
    ends = {(trail.cells[0], trail.cells[-1]) for trail in every(Trail, inset.marks) if trail.closed}
    if ends:  # show the other legs, which it might run into
        legs = (trail for trail in every(Trail, scene.marks) if trail.style == "route" and not trail.closed)
        marks += (leg._replace(colour="inked") for leg in legs if (leg.cells[0], leg.cells[-1]) not in ends)
    # A case that fails is argued before the digits that it leads to are written.
    proved = {ring.cell for ring in every(Ring, scene.marks) if ring.tone == "focus" and not inset.works}
    digits = {cell: digit for cell, digit in scene.digits.items() if cell not in proved or cell in scene.supposed}
    own = replace(scene, marks=(*marks, *inset.marks), digits=digits, struck=(), used=frozenset(), insets=())
    return pencilled(own, None)


def _around(cells: Collection[Cell], least: int) -> Window:
    """The rectangle that holds these, `least` cells a side or more."""
    left, top, right, bottom = Window.about(cells) if cells else WHOLE
    edges = []
    for low, high in ((left, right), (top, bottom)):
        side = max(least, high - low)
        start = min(max(low - (side - (high - low)) // 2, 0.5), 9.5 - side)
        edges.append((start, start + side))
    (left, right), (top, bottom) = edges
    return Window(left, top, right, bottom)


def _turns(trail: Trail) -> list[Cell]:
    triples = zip(trail.cells, trail.cells[1:], trail.cells[2:], strict=False)
    return [at for before, at, after in triples if place(at) - place(before) != place(after) - place(at)]


def rivals_window(scene: Scene) -> Window:
    """What holds the marks of every board, with a cell to spare round each bounce. One with none is shown whole."""
    if not all(inset.marks for inset in scene.insets):
        return WHOLE
    marks = [*scene.marks, *(mark for inset in scene.insets for mark in inset.marks)]
    cells = [*pointed_at(mark for mark in marks if not isinstance(mark, Shade)), *(cell for cell, _ in scene.struck)]
    cells += pointed_at(shade for shade in every(Shade, marks) if shade.tone != "blocker")
    for trail in every(Trail, marks):
        cells += (near for bounce in _turns(trail) for near in neighbours(bounce))
    return _around(cells, 5)


def case_card(scene: Scene, inset: Inset, theme: Theme) -> Drawing:
    """A case that brings its own board is drawn nearly as large as the main one; any other is a thumbnail."""
    styles = {trail.style for trail in every(Trail, inset.marks)}
    if inset.board:
        rivals = all(every(Trail, other.marks) and not other.works for other in scene.insets)
        window = rivals_window(replace(scene, marks=(), struck=())) if rivals else _around(pointed_at(inset.marks), 5)
        board = Canvas(window, solid=len(styles) == 1)
        paint(board, pencilled(inset.board.marked(*inset.marks), None), theme)
    else:
        window = _square(pointed_at(inset.marks))
        board = Canvas(window, max(1.1, (window.right - window.left) / 4.4), solid=len(styles) == 1)
        paint(board, alone(scene, inset), theme)
    left, top, right, bottom = board.window
    border = BORDER * board.zoom**0.5
    scale = CARD / (right - left + 2 * border)
    if inset.board:
        scale = LARGE * max(1, 6 / (max(right - left, bottom - top) + 1))
    wide = scale * (right - left + 2 * border)
    # Every case leaves room for the longest title, so that the boards line up.
    heading = LEADING * max(len(wrapped(other.title, (wide - 0.2) / EM, True)) for other in scene.insets) + 0.08
    card = Canvas()
    _words(card, inset.title, 0.1, 0.0, wide - 0.2, theme["words"], bold=True)
    corner = complex(0, heading) - scale * complex(left - border, top - border)
    high = heading + scale * (bottom - top + 2 * border)
    if inset.verdict or inset.works:
        at = complex(0.3, high + 0.1 + LEADING / 2)
        sign = TICK if inset.works else CROSS
        if inset.works and inset.board:  # what follows from a case, where a tick could be taken for a cage's
            sign = ARROW
        pen = Pen(None, theme["works" if inset.works else "fails"], 0.075)
        card.path(Layer.LABELS, "words", [[at + z for z in line] for line in sign], pen)
        high = _words(card, inset.verdict or "works", 0.62, high + 0.1, wide - 0.7, theme["words"])
    alt = ": ".join(filter(None, (inset.title, inset.verdict))) + "."
    return _card(card, theme, wide, high, alt, moved(board.shapes(), scale, corner))


def strip_card(strip: Strip, theme: Theme) -> Drawing:
    """A box for each entry, with its reason under it."""
    things = strip.rows[0]
    reasons = strip.rows[1] if len(strip.rows) > 1 else ("",) * len(things)
    needs = [
        max(BOLD * width(thing, True), EM * min(width(why), 8)) + 0.45
        for thing, why in zip(things, reasons, strict=True)
    ]
    card = Canvas()
    top = bottom = _words(card, strip.title, 0.1, 0.0, STRIP - 0.2, theme["words"], bold=True) + 0.08
    left = 0.0
    for n, (thing, why, wide) in enumerate(zip(things, reasons, needs, strict=True)):
        if left + wide > STRIP:
            left, top = 0.0, bottom + 0.15
        crossed = (0, n) in strip.struck
        middle = complex(left + wide / 2, top + 0.45)
        pen = Pen(theme["strip crossed" if crossed else "aside"], theme["aside line"], 0.02)
        card.path(Layer.CLOTH, "grid", [box(middle, wide / 2 - 0.04, 0.43, 0.1)], pen)
        ink = Pen(theme["aside faint" if crossed else "words"])
        card.text(Layer.LABELS, "words", thing, middle, BOLD * CAPITAL, ink, bold=True)
        if crossed:
            half = BOLD * width(thing, True) / 2 + 0.1
            card.path(
                Layer.MARGIN,
                "struck",
                [(middle - half + 0.12j, middle + half - 0.12j)],
                Pen(None, theme["fails"], 0.05),
            )
        bottom = max(bottom, _words(card, why, left + 0.15, top + 0.92, wide - 0.25, theme["words"]))
        left += wide
    return _card(card, theme, STRIP, bottom, _read_aloud(strip), ())


def table_card(jotting: Jotting, theme: Theme) -> Drawing:
    columns = max(map(len, jotting.rows), default=0)
    rows = [[*row, *[""] * (columns - len(row))] for row in jotting.rows]
    widths = [max(width(row[n], not y) for y, row in enumerate(rows)) for n in range(columns)]
    most = next((ems for ems in range(20, 8, -1) if sum(min(ems, each) for each in widths) <= TABLE), 8)
    spans = [EM * min(most, each) + 0.4 for each in widths]
    wide = max(sum(spans), min(CARD + 1, EM * width(jotting.title, True) + 0.3))
    edges = [wide * x / (sum(spans) or 1) for x in accumulate(spans, initial=0)]
    card = Canvas()
    top = _words(card, jotting.title, 0.1, 0.0, wide - 0.15, theme["words"], bold=True) + 0.08
    for y, row in enumerate(rows):
        bottom = top + LEADING
        for x, entry in enumerate(row):
            gone = (y, x) in jotting.struck
            colour = theme["aside faint" if gone else "words"]
            left, room = edges[x] + 0.2, edges[x + 1] - edges[x] - 0.38
            bottom = max(bottom, _words(card, entry, left, top + 0.07, room, colour, bold=not y))
            for n, line in enumerate(wrapped(entry, room / EM, not y) if gone else ()):
                at = complex(left, top + 0.07 + LEADING * (n + 0.5))
                stroke = (at - 0.06, at + EM * width(line, not y) + 0.06)
                card.path(Layer.MARGIN, "struck", [stroke], Pen(None, theme["fails"], 0.03))
        middle = complex(wide, top + bottom + 0.07) / 2
        pen = Pen(theme["aside" if y else "aside heading"], theme["aside line"], 0.02)
        card.path(Layer.CLOTH, "grid", [box(middle, wide / 2 - 0.02, (bottom + 0.07 - top) / 2)], pen)
        top = bottom + 0.07
    return _card(card, theme, wide, top, _read_aloud(jotting), ())


def _read_aloud(jotting: Jotting) -> str:
    """A table's alt text."""
    rows = []
    for y, row in enumerate(jotting.rows):
        entries = []
        for x, entry in enumerate(row):
            if entry:
                entries.append(f"{entry} (ruled out)" if (y, x) in jotting.struck else entry)
        rows.append(", ".join(entries))
    return f"{jotting.title}: {'; '.join(rows)}."


def _words(card: Canvas, text: str, left: float, top: float, room: float, colour: str, bold: bool = False) -> float:
    """Write wrapped text, and return where it ends."""
    for line in wrapped(text, room / EM, bold):
        at = complex(left + EM * width(line, bold) / 2, top + LEADING / 2)
        card.text(Layer.LABELS, "words", line, at, EM * CAPITAL, Pen(colour), bold)
        top += LEADING
    return top


def _card(card: Canvas, theme: Theme, wide: float, high: float, alt: str, board: Iterable[Shape]) -> Drawing:
    high += 0.08
    card.path(Layer.FRAME, "frame", [box(complex(wide, high) / 2, wide / 2, high / 2, 0.15)], Pen(theme["paper"]))
    return {"box": [0, 0, round(wide, 3), round(high, 3)], "shapes": [*card.shapes(), *board], "alt": alt}
