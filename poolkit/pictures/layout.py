"""A scene laid out as drawings: the board, and beside it the cases and tables of an argument. No matplotlib."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, CellsLike, cells_of
from poolkit.pictures.canvas import Canvas, Drawing, Window, moved
from poolkit.pictures.cards import CARD, case_card, table_card
from poolkit.pictures.drawable import Pencil, alt_text, pencilled
from poolkit.pictures.painter import BORDER, every, paint
from poolkit.pictures.scene import Scene, Trail
from poolkit.pictures.theme import theme_of
from poolkit.pictures.trails import paint_key

GAP = 0.3  # between drawings
WIDEST = 20  # cells, beyond which a picture is shrunk to fit a page
LEGIBLE = 0.55  # rather than shrink more than this, cards run on below the board
SHRUNK = 0.68  # a card's unit, in cells of the big board


def layout(scene: Scene, theme: str = "felt", pencil: Pencil = None, crop: CellsLike | None = None) -> Drawing:
    """The board alone. It shows the pencil marks that the argument uses, unless `pencil` says all, none or which."""
    if not (corners := CELLS if crop is None else cells_of(crop)):
        raise PuzzleError('crop: name at least one cell, or two opposite corners such as "R1C1 R4C5".')
    canvas = Canvas(Window.about(corners))
    look = theme_of(theme)
    scene = pencilled(scene, pencil)
    paint(canvas, scene, look)
    paint_key(canvas, look, every(Trail, scene.marks))
    left, top, right, bottom = canvas.window
    bounds = [left - BORDER, top - BORDER, right - left + 2 * BORDER, bottom - top + 2 * BORDER]
    return {"box": bounds, "shapes": canvas.shapes(), "alt": alt_text(scene)}


def asides(scene: Scene, theme: str = "felt") -> list[Drawing]:
    """A card for each table and each case."""
    look = theme_of(theme)
    tables = [table_card(jotting, look) for jotting in scene.jottings]
    return tables + [case_card(scene, inset, look) for inset in scene.insets]


def together(board: Drawing, cards: Sequence[Drawing], beside: bool = True) -> Drawing:
    """One drawing, with the cards to the right of the board or under it."""
    if not cards:
        return board
    left, top, wide, high = board["box"]
    plans = [_arranged(cards, columns, tables_left) for columns in range(1, 7) for tables_left in (False, True)]
    if beside:  # the plan whose cards look largest, when the whole is shown at one width
        fits = [max(high / size.imag, min(LEGIBLE, 1.5 * high / size.imag)) for _, size in plans]
        scales = [min(SHRUNK, fit, 1.5 * wide / size.real) for fit, (_, size) in zip(fits, plans, strict=True)]
        widths = (max(WIDEST, wide + scale * size.real) for scale, (_, size) in zip(scales, plans, strict=True))
        apparent = [scale / whole for scale, whole in zip(scales, widths, strict=True)]
    else:
        scales = apparent = [min(SHRUNK, wide / size.real, high / size.imag) for _, size in plans]
    best = apparent.index(max(apparent))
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
