"""A scene laid out as drawings: the board, and beside it the cases and tables of an argument. No matplotlib."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, CellsLike, cells_of
from poolkit.pictures.canvas import Canvas, Drawing, Layer, Pen, Shape, Window, moved
from poolkit.pictures.cards import SHRUNK, STRIP, case_card, rivals_window, strip_card, table_card
from poolkit.pictures.drawable import Pencil, alt_text, pencilled
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.painter import BORDER, every, paint
from poolkit.pictures.scene import Bitmap, Heading, Scene, Strip, Trail
from poolkit.pictures.theme import Theme, theme_of
from poolkit.pictures.trails import paint_key

GAP = 0.3  # between drawings
HEADING = 0.55  # the room for one, over a board
NARROW = 7  # cells; three boards as narrow as this share a row
WIDEST = 15  # cells, for the cards beside a board


def layout(scene: Scene, theme: str = "felt", pencil: Pencil = None, crop: CellsLike | None = None) -> Drawing:
    """The board alone. It shows the pencil marks that the argument uses, unless `pencil` says all, none or which."""
    if scene.figure and crop is None:
        return _framed(scene.figure)
    corners = scene.crop or CELLS
    if crop is not None and not (corners := cells_of(crop)):
        raise PuzzleError('crop: name at least one cell, or two opposite corners such as "R1C1 R4C5".')
    canvas = Canvas(Window.about(corners))
    look = theme_of(theme)
    scene = pencilled(scene, pencil)
    paint(canvas, scene, look)
    paint_key(canvas, look, every(Trail, scene.marks))
    left, top, right, bottom = canvas.window
    bounds = [left - BORDER, top - BORDER, right - left + 2 * BORDER, bottom - top + 2 * BORDER]
    return {"box": bounds, "shapes": canvas.shapes(), "alt": alt_text(scene)}


def _framed(figure: Bitmap) -> Drawing:
    """As wide as a board."""
    wide = STRIP * SHRUNK
    high = wide * figure.aspect
    image = {"kind": "image", "png": figure.png, "x": 0, "y": 0, "span": wide, "size": high}
    return {"box": [0, 0, wide, high], "shapes": [image], "alt": figure.alt}


def asides(scene: Scene, theme: str = "felt") -> list[Drawing]:
    """A card for each table and each case."""
    if scene.figure:
        return []
    look = theme_of(theme)
    cards = [strip_card(each, look) if isinstance(each, Strip) else table_card(each, look) for each in scene.jottings]
    return cards + [case_card(scene, inset, look) for inset in scene.insets]


def has_rivals(scene: Scene) -> bool:
    """Whether its main board is just one of several with shots on them."""
    return bool(every(Heading, scene.marks)) and bool(scene.insets) and not (scene.figure or scene.crop)


def rivals(scene: Scene, theme: Theme, pencil: Pencil = None) -> list[Drawing]:
    """Rival shots on boards of one size, each under its heading."""
    window = rivals_window(scene)
    boards = [(every(Heading, scene.marks)[0].text, pencilled(scene, pencil))]
    boards += ((inset.title, pencilled((inset.board or scene).marked(*inset.marks), None)) for inset in scene.insets)
    left, top = window.left - BORDER, window.top - BORDER - HEADING
    wide = window.right + BORDER - left
    high = window.bottom + BORDER - top
    drawings: list[Drawing] = []
    for title, board in boards:
        styles = {trail.style for trail in every(Trail, board.marks)}
        canvas = Canvas(window, solid=len(styles) == 1)
        paint(canvas, board, theme)
        if len(styles) > 1:
            paint_key(canvas, theme, every(Trail, board.marks))
        height = min(0.25, (wide - 0.4) * CAPITAL / width(title, True))
        at = complex(left + 0.2 + height / CAPITAL * width(title, True) / 2, top + HEADING / 2)
        canvas.text(Layer.MARGIN, "words", title, at, height, Pen(theme["words"]), bold=True)
        alt = f"{title}." if drawings else f"{alt_text(scene)} {title}."
        drawings.append(Drawing(box=[left, top, wide, high], shapes=canvas.shapes(), alt=alt))
    return drawings


def abreast(boards: Sequence[Drawing], landscape: bool = False) -> Drawing:
    """Rivals as one drawing, for a column of text or else for a slide."""
    left, top, wide, high = boards[0]["box"]
    columns = 3 if len(boards) == 3 and wide <= NARROW else 2
    if landscape:
        columns = len(boards) if len(boards) <= 3 else ceil(len(boards) / 2)
    shapes: list[Shape] = []
    for n, board in enumerate(boards):
        row, column = divmod(n, columns)
        shapes += moved(board["shapes"], 1, complex(column * (wide + 0.1), row * high))
    bounds = [left, top, columns * (wide + 0.1) - 0.1, ceil(len(boards) / columns) * high]
    return {"box": bounds, "shapes": shapes, "alt": " ".join(board["alt"] for board in boards)}


def together(board: Drawing, cards: Sequence[Drawing], beside: bool = True) -> Drawing:
    """One drawing: the strips under the board, and the other cards to its right or under those."""
    if not cards:
        return board
    left, top, wide, high = board["box"]
    strips = [card for card in cards if card["box"][2] == round(STRIP, 3)] if beside else list(cards)
    others = [card for card in cards if card not in strips]
    under = _flowed(strips, wide)
    height = high + max((each.end.imag + GAP for each in under), default=0)
    plans = [_flowed(others, room) for room in range(4, WIDEST + 1)]
    right = min(plans, key=lambda plan: _bulk(plan, wide, height))
    shapes = [*board["shapes"]]
    end = complex(left + wide, top + high)
    for origin, placed in ((complex(left, top + high + GAP), under), (complex(left + wide + GAP, top), right)):
        for card, at, far in placed:
            shapes += moved(card["shapes"], SHRUNK, origin + at)
            end = complex(max(end.real, (origin + far).real), max(end.imag, (origin + far).imag))
    bounds = [left, top, end.real - left, end.imag - top]
    return {"box": bounds, "shapes": shapes, "alt": " ".join(drawing["alt"] for drawing in (board, *cards))}


class _Placed(NamedTuple):
    card: Drawing
    start: complex
    end: complex


def _flowed(cards: Sequence[Drawing], room: float) -> list[_Placed]:
    """In rows, as words fill lines."""
    placed: list[_Placed] = []
    at = 0j
    for card in cards:
        size = SHRUNK * complex(*card["box"][2:])
        if placed and at.real + size.real > room + 0.01:
            at = complex(0, max(each.end.imag for each in placed) + GAP)
        placed.append(_Placed(card, at, at + size))
        at += size.real + GAP
    return placed


def _bulk(plan: Sequence[_Placed], wide: float, high: float) -> float:
    """How much a figure with these cards to its right must shrink to fit a page."""
    across = wide + max((each.end.real for each in plan), default=0)
    down = max([high, *(each.end.imag for each in plan)])
    return max(across, 1.1 * down) + 0.01 * down
