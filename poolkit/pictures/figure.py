"""`draw`: a board with its title and caption, on a matplotlib figure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import Any, cast

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from poolkit.errors import PuzzleError
from poolkit.grid import CellsLike, cells_of
from poolkit.pictures.board import BORDER, WHOLE, paint
from poolkit.pictures.canvas import Canvas
from poolkit.pictures.display import figure_bundle
from poolkit.pictures.lettering import FAMILY, font, outline, wrapped
from poolkit.pictures.scenes import Drawable, Play, alt_text, own_marks, scene_of
from poolkit.pictures.theme import Theme, theme_of
from poolkit.scene import Mark, Scene

INCHES = 6.0  # the width of a single board
LEADING = 1.42


def draw(
    thing: Drawable,
    *,
    ax: Axes | None = None,
    theme: str = "felt",
    pencil: bool = True,
    crop: CellsLike | None = None,
    marks: Iterable[Mark | Play] = (),
    title: str | None = None,
    caption: str | None = None,
) -> Figure:
    """Draw a puzzle, result, step, board, shot or frame, or a list of shots as a fan.

    `crop` names cells, and keeps the smallest rectangle that holds them. `marks` adds your own. A `title` or `caption`
    replaces the thing's own, and "" leaves it out. On the axes, x is the column and y is the row.
    """
    scene = scene_of(thing)
    scene = replace(
        scene,
        marks=scene.marks + own_marks(marks),
        title=scene.title if title is None else str(title),
        caption=scene.caption if caption is None else str(caption),
    )
    if ax is None:
        return sheet([Panel(scene, INCHES, pencil, crop)], 1, theme_of(theme))
    panel = Panel(scene, min(ax.bbox.width, ax.bbox.height) / ax.figure.dpi, pencil, crop)
    panel.put(ax, theme_of(theme), panel.above, panel.below)
    return ax.figure.figure


class Picture(Figure):
    """A figure that shows itself in a notebook, with no pyplot."""

    alt = ""

    def _repr_mimebundle_(self, **_: object) -> Any:
        return figure_bundle(self)

    def _ipython_display_(self) -> None:
        """Once pyplot has been used, IPython would rather make its own PNG: five times the size, with no alt text."""
        from IPython.display import publish_display_data

        publish_display_data(*figure_bundle(self))  # type: ignore[no-untyped-call]


class Panel:
    """One board and its words, laid out for a width in inches. Heights are in inches too."""

    def __init__(self, scene: Scene, inches: float, pencil: bool = True, crop: CellsLike | None = None) -> None:
        self.scene = scene if pencil else replace(scene, pencil={}, struck=())
        self.inches, self.window = inches, WHOLE if crop is None else _window(crop)
        self.gutter = 0.04 + 0.012 * inches
        room = inches - 2 * self.gutter
        self.cell = room / (max(*self.window.size, 3) + 2 * BORDER)
        self.board = self.cell * (self.window.height + 2 * BORDER)
        self.em = min(5.4 + 0.85 * inches, 2 + 3 * inches, 13) / 72
        self.title = Block(scene.title, room, self.em * 1.2, bold=True)
        self.caption = Block(scene.caption, room, self.em)
        self.above, self.below = self.title.height + self.gutter, self.caption.height + self.gutter

    def put(self, ax: Axes, theme: Theme, above: float, below: float) -> None:
        frame, middle, half = self.window.padded(BORDER), self.window.intervalx.mean(), self.inches / 2 / self.cell
        ax.set_axis_off()
        ax.set_aspect("equal", adjustable="box", anchor="N")
        ax.set_xlim(middle - half, middle + half)
        ax.set_ylim(frame.y1 + below / self.cell, frame.y0 - above / self.cell)
        ax.add_artist(_Board(paint(self.scene, theme, self.window)))
        left = middle - half + self.gutter / self.cell
        self.title.put(ax, theme, left, frame.y0 - (self.title.height + self.gutter / 3) / self.cell, self.cell)
        self.caption.put(ax, theme, left, frame.y1 + self.gutter / 3 / self.cell, self.cell)


class Block:
    """Wrapped text, measured in inches."""

    def __init__(self, text: str, inches: float, em: float, bold: bool = False) -> None:
        self.em, self.bold = em, bold
        self.lines = wrapped(text, 0.96 * inches / em, bold)  # hinting can widen small text a little
        self.height = em * (LEADING * len(self.lines) + 0.3) if self.lines else 0.0

    def put(self, ax: Axes, theme: Theme, left: float, top: float, unit: float) -> None:
        """`unit` is the inches in one unit of the axes."""
        for n, text in enumerate(self.lines):
            words = _Words(left, top + self.em * (1.25 + LEADING * n) / unit, text, color=theme["words"])
            words.set(fontproperties=font(text, self.bold), fontsize=self.em * 72, usetex=False, parse_math=False)
            words.em = self.em / unit
            ax.add_artist(words).set(clip_on=False, in_layout=False)


def sheet(panels: Sequence[Panel], columns: int, theme: Theme, title: str = "", caption: str = "") -> Picture:
    """Panels in rows, under a heading."""
    rows = [panels[n : n + columns] for n in range(0, len(panels), columns)]
    inches, margin = panels[0].inches, panels[0].gutter
    wide = inches * len(rows[0])
    heading = [Block(title, wide - 2 * margin, 0.19, bold=True), Block(caption, wide - 2 * margin, 0.15)]
    top = sum(block.height for block in heading) + margin * bool(title or caption)
    heights = [max(p.above for p in row) + max(p.board + p.below for p in row) for row in rows]
    high = ceil((top + sum(heights)) * 24) / 24  # whole points and whole pixels
    figure = Picture((wide, high), dpi=120, facecolor=theme["paper"])
    _QuickPng(figure)
    figure.set_layout_engine("none")
    figure.alt = " ".join(filter(None, [title, caption, *(alt_text(panel.scene) for panel in panels)]))
    if top:
        ax = figure.add_axes((0, 1 - top / high, 1, top / high), xlim=(0, wide), ylim=(top, 0))
        ax.set_axis_off()
        heading[0].put(ax, theme, margin, margin, 1)
        heading[1].put(ax, theme, margin, margin + heading[0].height, 1)
    for row, height in zip(rows, heights, strict=True):
        top, above = top + height, max(panel.above for panel in row)
        for n, panel in enumerate(row):
            ax = figure.add_axes((n * inches / wide, 1 - top / high, inches / wide, height / high))
            panel.put(ax, theme, above, height - above - panel.board)
    return figure


def _window(crop: CellsLike) -> Bbox:
    if not (cells := cells_of(crop)):
        raise PuzzleError('crop: name at least one cell, or two opposite corners such as "R1C1 R4C5".')
    rows, columns = zip(*cells, strict=True)
    return Bbox.from_extents(min(columns) - 0.5, min(rows) - 0.5, max(columns) + 0.5, max(rows) + 0.5)


class _QuickPng(FigureCanvasAgg):
    """The usual compression takes as long as all the drawing, and saves little."""

    def print_png(self, filename_or_obj: Any, *, metadata: Any = None, pil_kwargs: Any = None, **_: object) -> None:
        options = {"compress_level": 2, **(pil_kwargs or {})}
        super().print_png(filename_or_obj, metadata=metadata, pil_kwargs=options)  # type: ignore[no-untyped-call]


class _Board(Artist):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            self.canvas.render(renderer, self.get_transform())


class _Words(Text):
    """Text that scales with its axes, as the board does, so that it still fits if a layout resizes them."""

    em = 1.0

    def draw(self, renderer: RendererBase) -> None:
        (left, _), (right, _) = self.get_transform().transform([(0, 0), (self.em, 0)])
        em, text = abs(right - left), self.get_text()
        self.set_fontsize(round(em * 72 / self.figure.dpi, 2))
        if isinstance(renderer, RendererAgg) and text.strip() and text.isascii() and self.get_visible():
            # Cached outlines take a fifth of the time of matplotlib's own text. Other scripts need its shaping.
            gc, (x, y) = renderer.new_gc(), self.get_transform().transform(self.get_position())
            gc.set_linewidth(0)
            gc.set_snap(False)
            letters, to_page = outline(text, self.get_fontweight() == "bold"), Affine2D().scale(em, -em)
            cast(RendererBase, renderer).draw_path(
                gc, letters, to_page.translate(x, round(y)), to_rgba(self.get_color())
            )
            return
        # In an SVG the words stay text, which can be searched and copied and is a tenth the size of their outlines.
        with rc_context({"svg.fonttype": "none", "font.sans-serif": [FAMILY, "Verdana"]}):
            super().draw(renderer)
