"""A scene laid out as drawings: the board, and beside it the cases and tables of an argument. No matplotlib."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from poolkit.errors import PuzzleError
from poolkit.grid import DIGITS, PEERS, Cell, CellsLike, cells_of
from poolkit.pictures.board import BORDER, cells_in, every, paint
from poolkit.pictures.lettering import CAPITAL, width, wrapped
from poolkit.pictures.scenes import alt_text
from poolkit.pictures.shapes import WHOLE, Canvas, Drawing, Layer, Pen, Shape, Window, box, moved
from poolkit.pictures.theme import Theme, theme_of
from poolkit.pictures.trails import paint_key
from poolkit.scene import GONE, Area, Cage, Disc, Inset, Jotting, Mark, Pointer, Ring, Scene, Stroke, Trail

CARD = 6.0  # the width of an inset's card
TABLE = 29  # ems, beyond which its longest entries wrap
EM = 0.4  # of the words on a card
LEADING = 1.35 * EM
GAP = 0.3  # between drawings
WIDEST = 20  # cells, beyond which a picture is shrunk to fit a page
LEGIBLE = 0.55  # rather than shrink more than this, cards run on below the board
SHRUNK = 0.68  # a card's unit, in cells of the big board

Pencil = bool | Collection[int] | None


def layout(scene: Scene, theme: str = "felt", pencil: Pencil = None, crop: CellsLike | None = None) -> Drawing:
    """The board alone. It shows the pencil marks that the argument uses, unless `pencil` says all, none or which."""
    canvas, look, scene = Canvas(WHOLE if crop is None else _cropped(crop)), theme_of(theme), _pencilled(scene, pencil)
    paint(canvas, scene, look)
    paint_key(canvas, look, every(Trail, scene.marks))
    left, top, right, bottom = canvas.window
    bounds = [left - BORDER, top - BORDER, right - left + 2 * BORDER, bottom - top + 2 * BORDER]
    return {"box": bounds, "shapes": canvas.shapes(), "alt": alt_text(scene)}


def asides(scene: Scene, theme: str = "felt") -> list[Drawing]:
    """A card for each table and each case."""
    look = theme_of(theme)
    lines = max((len(wrapped(inset.title, (CARD - 0.2) / EM, True)) for inset in scene.insets), default=0)
    cases = (_case(scene, inset, look, lines * LEADING + 0.08) for inset in scene.insets)
    return [*(_table(jotting, look) for jotting in scene.jottings), *cases]


def together(board: Drawing, cards: Sequence[Drawing], beside: bool = True) -> Drawing:
    """One drawing, with the cards to the right of the board or under it."""
    if not cards:
        return board
    left, top, wide, high = board["box"]
    plans = [_arranged(cards, columns, tables_left) for columns in range(1, 7) for tables_left in (False, True)]
    if beside:  # the plan whose cards look largest, when the whole is shown at one width
        fits = [max(high / size.imag, min(LEGIBLE, 1.5 * high / size.imag)) for _, size in plans]
        scales = [min(SHRUNK, fit, 1.5 * wide / size.real) for fit, (_, size) in zip(fits, plans, strict=True)]
        best = max(
            range(len(plans)), key=lambda n: round(scales[n] / max(WIDEST, wide + scales[n] * plans[n][1].real), 4)
        )
    else:
        scales = [min(SHRUNK, wide / size.real) for _, size in plans]
        best = max(range(len(plans)), key=lambda n: round(min(scales[n], high / plans[n][1].imag), 2))
        scales[best] = min(scales[best], high / plans[best][1].imag)
    (places, size), scale = plans[best], scales[best]
    origin = complex(left + wide + GAP, top) if beside else complex(left, top + high + GAP)
    shapes = [*board["shapes"]]
    for card, at in zip(cards, places, strict=True):
        shapes += moved(card["shapes"], scale, origin + scale * at)
    end = origin + scale * size
    bounds = [left, top, max(wide, end.real - left), max(high, end.imag - top)]
    return {"box": bounds, "shapes": shapes, "alt": " ".join(drawing["alt"] for drawing in (board, *cards))}


def _arranged(cards: Sequence[Drawing], columns: int, tables_left: bool) -> tuple[list[complex], complex]:
    """Where each card goes, and the size of them all: tables in a pile, and cases in a grid under or beside it."""
    sizes = [complex(*card["box"][2:]) + complex(GAP, GAP) for card in cards]
    tables = list(takewhile(lambda size: size.real != CARD + GAP, sizes))
    *places, end = accumulate((size.imag * 1j for size in tables), initial=0j)
    corner = complex(max((size.real for size in tables), default=0)) if tables_left else end
    for first in range(len(tables), len(sizes), columns):
        row = sizes[first : first + columns]
        places += (corner + n * (CARD + GAP) for n in range(len(row)))
        corner += max(size.imag for size in row) * 1j
    ends = [at + size for at, size in zip(places, sizes, strict=True)]
    return places, complex(max(at.real for at in ends) - GAP, max(at.imag for at in ends) - GAP)


def _pencilled(scene: Scene, pencil: Pencil) -> Scene:
    """The scene with only the pencil marks that are to be shown."""
    if pencil is True or (pencil is None and scene.used is None):
        return scene
    if pencil is None:
        # What a digit on the board clears goes without saying.
        written = {**scene.givens, **scene.digits}
        news = ((cell, digit) for cell, digit in scene.struck if digit not in map(written.get, PEERS[cell]))
        shown = {*(scene.used or ()), *news, *((ring.cell, ring.digit) for ring in every(Ring, scene.marks))}
    else:
        shown = {(cell, digit) for cell in scene.pencil for digit in pencil or ()}
    gone = {ring[:2] for ring in every(Ring, scene.marks) if ring.tone == GONE}
    marks = {
        cell: tuple(d for d in DIGITS if (cell, d) in shown and (d in digits or (pencil is None and (cell, d) in gone)))
        for cell, digits in scene.pencil.items()
    }
    struck = tuple(mark for mark in scene.struck if mark in shown)
    return replace(scene, pencil={cell: digits for cell, digits in marks.items() if digits}, struck=struck)


def _cropped(crop: CellsLike) -> Window:
    if not (cells := cells_of(crop)):
        raise PuzzleError('crop: name at least one cell, or two opposite corners such as "R1C1 R4C5".')
    rows, columns = zip(*cells, strict=True)
    return Window(min(columns) - 0.5, min(rows) - 0.5, max(columns) + 0.5, max(rows) + 0.5)


def _square(cells: Collection[Cell]) -> Window:
    """The smallest square of four cells a side or more that holds these."""
    left, top, right, bottom = _cropped(cells) if cells else WHOLE
    side = max(4, right - left, bottom - top)
    x, y = (min(max(low - (side - (high - low)) // 2, 0.5), 9.5 - side) for low, high in ((left, right), (top, bottom)))
    return Window(x, y, x + side, y + side)


def _case(scene: Scene, inset: Inset, theme: Theme, top: float) -> Drawing:
    """`top` is the room for its title."""
    window = _square(set(cells_in(inset.marks)))
    side = window.right - window.left
    scenery: tuple[Mark, ...] = tuple(
        mark for mark in scene.marks if isinstance(mark, Area | Stroke | Disc | Pointer | Cage)
    )
    ends = {(trail.cells[0], trail.cells[-1]) for trail in every(Trail, inset.marks) if trail.closed}
    if ends:  # show the other legs, which it might run into
        legs = (trail for trail in every(Trail, scene.marks) if trail.style == "route" and not trail.closed)
        scenery += tuple(leg._replace(colour="inked") for leg in legs if (leg.cells[0], leg.cells[-1]) not in ends)
    # A case that fails is argued before the digits that it leads to are written.
    proved = {ring.cell for ring in every(Ring, scene.marks) if ring.tone == "focus" and not inset.works}
    digits = {cell: digit for cell, digit in scene.digits.items() if cell not in proved or cell in scene.supposed}
    own = replace(scene, marks=scenery + inset.marks, digits=digits, struck=(), used=frozenset(), insets=())
    board, card = (
        Canvas(window, max(1.1, side / 4.4), solid=len({trail.style for trail in every(Trail, inset.marks)}) == 1),
        Canvas(),
    )
    paint(board, _pencilled(own, None), theme)
    border = BORDER * board.zoom**0.5
    scale = CARD / (side + 2 * border)
    _words(card, inset.title, 0.1, 0.0, CARD - 0.2, theme["words"], bold=True)
    corner = complex(0, top) - scale * complex(window.left - border, window.top - border)
    bottom = top + CARD
    if inset.verdict or inset.works:
        at = complex(0.3, bottom + 0.1 + LEADING / 2)
        sign = (
            [(-0.15, -0.04 + 0.13j, 0.17 - 0.15j)] if inset.works else [(z, -z) for z in (0.12 + 0.12j, 0.12 - 0.12j)]
        )
        pen = Pen(None, theme["works" if inset.works else "fails"], 0.075)
        card.path(Layer.LABELS, "words", [[at + z for z in line] for line in sign], pen)
        bottom = _words(card, inset.verdict or "works", 0.62, bottom + 0.1, CARD - 0.7, theme["words"])
    alt = ": ".join(filter(None, (inset.title, inset.verdict))) + "."
    return _card(card, theme, CARD, bottom, alt, moved(board.shapes(), scale, corner))


def _table(jotting: Jotting, theme: Theme) -> Drawing:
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
            colour, left, room = (
                theme["aside faint" if gone else "words"],
                edges[x] + 0.2,
                edges[x + 1] - edges[x] - 0.38,
            )
            bottom = max(bottom, _words(card, entry, left, top + 0.07, room, colour, bold=not y))
            for n, line in enumerate(wrapped(entry, room / EM, not y) if gone else ()):
                at = complex(left, top + 0.07 + LEADING * (n + 0.5))
                stroke = (at - 0.06, at + EM * width(line, not y) + 0.06)
                card.path(Layer.MARGIN, "struck", [stroke], Pen(None, theme["fails"], 0.03))
        middle = complex(wide, top + bottom + 0.07) / 2
        pen = Pen(theme["aside" if y else "aside heading"], theme["aside line"], 0.02)
        card.path(Layer.CLOTH, "grid", [box(middle, wide / 2 - 0.02, (bottom + 0.07 - top) / 2)], pen)
        top = bottom + 0.07
    told = "; ".join(
        ", ".join(f"{e} (ruled out)" if (y, x) in jotting.struck else e for x, e in enumerate(row) if e)
        for y, row in enumerate(rows)
    )
    return _card(card, theme, wide, top, f"{jotting.title}: {told}.", ())


def _words(card: Canvas, text: str, left: float, top: float, room: float, colour: str, bold: bool = False) -> float:
    """Write wrapped text, and return where it ends."""
    for line in wrapped(text, room / EM, bold):
        at = complex(left + EM * width(line, bold) / 2, top + LEADING / 2)
        card.text(Layer.LABELS, "words", line, at, EM * CAPITAL, Pen(colour), **({"bold": True} if bold else {}))
        top += LEADING
    return top


def _card(card: Canvas, theme: Theme, wide: float, high: float, alt: str, board: Iterable[Shape]) -> Drawing:
    high += 0.08
    card.path(Layer.FRAME, "frame", [box(complex(wide, high) / 2, wide / 2, high / 2, 0.15)], Pen(theme["paper"]))
    return {"box": [0, 0, round(wide, 3), round(high, 3)], "shapes": [*card.shapes(), *board], "alt": alt}
