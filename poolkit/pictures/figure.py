"""`draw`: a board with its title and caption, on a matplotlib figure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from poolkit.grid import CellsLike
from poolkit.pictures.canvas import Drawing
from poolkit.pictures.display import figure_bundle
from poolkit.pictures.drawable import Drawable, Pencil, Played, own_marks, own_pencil, reworded, scene_of, with_digits
from poolkit.pictures.layout import abreast, asides, has_rivals, layout, rivals, together
from poolkit.pictures.lettering import broken, font_file, printable
from poolkit.pictures.render import render, write, write_unseen
from poolkit.pictures.scene import Mark, Scene
from poolkit.pictures.theme import Theme, theme_of

INCHES = 6.0  # the width of a single board
WIDEST = 10.5  # of a board with its cases and tables beside it
LEADING = 1.42


def draw(
    thing: Drawable,
    *,
    ax: Axes | None = None,
    theme: str = "felt",
    pencil: Pencil | Mapping[Any, Iterable[int] | str] = None,
    digits: str | Mapping[Any, int] | None = None,
    crop: CellsLike | None = None,
    marks: Iterable[Mark | Played] = (),
    title: str | None = None,
    caption: str | None = None,
) -> Figure:
    """Draw a puzzle, result, step, beat, board, shot or frame, or a list of shots as a fan.

    A step shows the pencil marks that it uses: `pencil` may be True for all, False for none, digits such as [8], or
    your own, such as {"R1C1": [2, 5]}. `digits` and `marks` add your own. `crop` names cells, and keeps only the
    smallest rectangle that holds them. A `title` or `caption` replaces the thing's own, and "" leaves it out. On the
    axes, x is the column and y is the row.
    """
    scene, drawing = composed(thing, theme, pencil=pencil, digits=digits, crop=crop, marks=marks)
    scene = reworded(scene, title, caption)
    look = theme_of(theme)
    if ax is None:
        return sheet([Panel(scene, drawing, INCHES)], 1, look) if crop else captioned(scene, drawing, look)
    panel = Panel(scene, drawing, min(ax.bbox.width, ax.bbox.height) / ax.figure.dpi)
    panel.put(ax, look, panel.above, panel.below)
    return ax.figure.figure


def captioned(scene: Scene, drawing: Drawing, theme: Theme) -> Figure:
    """The drawing with the scene's words. Its board is the same size whatever lies beside it, until it is too wide."""
    inches = INCHES if scene.crop else min(WIDEST, INCHES * drawing["box"][2] / 10)
    return sheet([Panel(scene, drawing, inches)], 1, theme)


def composed(
    thing: Drawable,
    theme: str,
    *,
    pencil: Pencil | Mapping[Any, Iterable[int] | str],
    digits: str | Mapping[Any, int] | None,
    crop: CellsLike | None,
    marks: Iterable[Mark | Played],
) -> tuple[Scene, Drawing]:
    """The thing's scene with an author's changes, and its drawing."""
    scene, shown = own_pencil(with_digits(scene_of(thing), digits), pencil)
    scene = replace(scene, marks=scene.marks + own_marks(marks))
    return scene, drawing_of(scene, theme_of(theme), shown, crop, beside=True)


def drawing_of(
    scene: Scene, theme: Theme, pencil: Pencil = None, crop: CellsLike | None = None, beside: bool = False
) -> Drawing:
    """The board with its cases and tables. A close-up is of the board alone."""
    if has_rivals(scene) and not crop:
        tables = asides(replace(scene, insets=()), theme.name)
        return together(abreast(rivals(scene, theme, pencil)), tables, beside=False)
    return together(layout(scene, theme.name, pencil, crop), [] if crop else asides(scene, theme.name), beside)


class Picture(Figure):
    """A figure that shows itself in a notebook, with no pyplot."""

    alt = ""
    theme = ""

    def _repr_mimebundle_(self, **_: object) -> Any:
        return figure_bundle(self)

    def _ipython_display_(self) -> None:
        """Once pyplot has been used, IPython would rather make its own PNG: five times the size, with no alt text."""
        from IPython.display import publish_display_data

        publish_display_data(*figure_bundle(self))  # type: ignore[no-untyped-call]


class Panel:
    """One drawing and its scene's words, laid out for a width in inches. Heights are in inches too."""

    def __init__(self, scene: Scene, drawing: Drawing, inches: float, em: float = 11.5, least: float = 0) -> None:
        """`em` is the largest type to use, in points, and `least` the smallest."""
        self.drawing, self.inches = drawing, inches
        title = scene.title and scene.title.rstrip(".") + "."
        self.alt = " ".join(printable(f"{title} {drawing['alt']} {scene.caption}").split())
        self.gutter = 0.04 + 0.012 * inches
        room, (_, _, wide, high) = inches - 2 * self.gutter, drawing["box"]
        self.cell = room / max(wide, min(high, 10), 4)
        self.board = self.cell * high
        self.em = max(least, min(5.4 + 0.85 * inches, 2 + 3 * inches, em)) / 72
        self.title = Block(scene.title, room, self.em * 1.2, bold=True)
        self.caption = Block(scene.caption, room, self.em)
        self.above, self.below = self.title.height + self.gutter, self.caption.height + self.gutter

    def put(self, ax: Axes, theme: Theme, above: float, below: float) -> None:
        x, top, wide, high = self.drawing["box"]
        middle, half = x + wide / 2, self.inches / 2 / self.cell
        ax.set_axis_off()
        ax.set_aspect("equal", adjustable="box", anchor="N")
        ax.set_xlim(middle - half, middle + half)
        ax.set_ylim(top + high + below / self.cell, top - above / self.cell)
        ax.add_artist(_Shapes(self.drawing))
        left = middle - half + self.gutter / self.cell
        self.title.put(ax, theme, left, top - (self.title.height + self.gutter / 3) / self.cell, self.cell)
        self.caption.put(ax, theme, left, top + high + self.gutter / 3 / self.cell, self.cell)


class Block:
    """Wrapped text, measured in inches."""

    def __init__(self, text: str, inches: float, em: float, bold: bool = False) -> None:
        self.em, self.bold = em, bold
        self.typed = broken(text, 0.96 * inches / em, bold)  # hinting can widen small text a little
        self.lines = [line.rstrip() for line in self.typed]
        self.height = em * (LEADING * len(self.lines) + 0.3) if self.lines else 0.0

    def put(self, ax: Axes, theme: Theme, left: float, top: float, unit: float) -> None:
        """`unit` is the inches in one unit of the axes."""
        starts = [(left, top + self.em * (1.25 + LEADING * n) / unit) for n in range(len(self.lines))]
        for (x, y), text in zip(starts, self.lines, strict=True):
            words = _Words(x, y, text, color=theme["words"], usetex=False, parse_math=False)
            words.set_fontproperties(FontProperties(fname=font_file(self.bold), size=self.em * 72))
            words.em, words.bold = self.em / unit, self.bold
            ax.add_artist(words).set_in_layout(False)
        if self.lines:
            ax.add_artist(_Selectable(self, starts, self.em / unit))


def sheet(panels: Sequence[Panel], columns: int, theme: Theme, title: str = "", caption: str = "") -> Picture:
    return stacked([panels[n : n + columns] for n in range(0, len(panels), columns)], theme, title, caption)


def height_of(row: Sequence[Panel]) -> float:
    return max(panel.above for panel in row) + max(panel.board + panel.below for panel in row)


def stacked(rows: Sequence[Sequence[Panel]], theme: Theme, title: str = "", caption: str = "") -> Picture:
    """Rows of panels, under a heading."""
    wide = max(sum(panel.inches for panel in row) for row in rows)
    margin = rows[0][0].gutter
    heading = [Block(title, wide - 2 * margin, 0.19, bold=True), Block(caption, wide - 2 * margin, 0.15)]
    top = sum(block.height for block in heading)
    if title or caption:
        top += margin
    heights = list(map(height_of, rows))
    high = ceil((top + sum(heights)) * 24) / 24  # whole points and whole pixels
    figure = Picture((wide, high), dpi=120, facecolor=theme["paper"])
    _QuickPng(figure)
    figure.set_layout_engine("none")
    figure.alt = " ".join(filter(None, [title, caption, *(panel.alt for row in rows for panel in row)]))
    figure.theme = theme.name
    if top:
        ax = figure.add_axes((0, 1 - top / high, 1, top / high), xlim=(0, wide), ylim=(top, 0))
        ax.set_axis_off()
        heading[0].put(ax, theme, margin, margin, 1)
        heading[1].put(ax, theme, margin, margin + heading[0].height, 1)
    for row, height in zip(rows, heights, strict=True):
        top += height
        above = max(panel.above for panel in row)
        for n, panel in enumerate(row):
            left = sum(earlier.inches for earlier in row[:n])
            ax = figure.add_axes((left / wide, 1 - top / high, panel.inches / wide, height / high))
            panel.put(ax, theme, above, height - above - panel.board)
    return figure


class _QuickPng(FigureCanvasAgg):
    """The usual compression takes as long as all the drawing, and saves little."""

    def print_png(self, filename_or_obj: Any, *, metadata: Any = None, pil_kwargs: Any = None, **_: object) -> None:
        options = {"compress_level": 2, **(pil_kwargs or {})}
        super().print_png(filename_or_obj, metadata=metadata, pil_kwargs=options)  # type: ignore[no-untyped-call]


class _Shapes(Artist):
    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self.drawing = drawing
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            render(self.drawing["shapes"], renderer, self.get_transform())


class _Words(Text):
    """Text that scales with its axes, as the board does, so that it still fits if a layout resizes them."""

    em, bold = 1.0, False

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.get_position()
        (left, base), (right, _) = self.get_transform().transform([(x, y), (x + self.em, y)])
        if self.get_visible():
            write(renderer, self.get_text(), left, round(base), abs(right - left), str(self.get_color()), self.bold)


class _Selectable(Artist):
    """A block's words again, unseen, so that a reader of an SVG can find and copy them."""

    zorder = Text.zorder + 1  # on top, or the outlines would catch the pointer

    def __init__(self, block: Block, starts: Sequence[tuple[float, float]], em: float) -> None:
        """`starts` and `em` are in the axes' units."""
        super().__init__()
        self.block, self.starts, self.em = block, starts, em
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        transform = self.get_transform()
        em = abs(self.em * transform.get_affine().get_matrix()[0, 0])
        if self.get_visible():
            write_unseen(renderer, self.block.typed, transform.transform(self.starts), em, self.block.bold)
