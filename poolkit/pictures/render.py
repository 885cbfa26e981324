"""The matplotlib back end: it paints shapes and words on any renderer, and decides nothing."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib import rc_context, rcParams
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import IdentityTransform, Transform
from numpy.typing import ArrayLike
from PIL import Image

from poolkit.pictures.canvas import Shape
from poolkit.pictures.fonts import fonts_for
from poolkit.pictures.lettering import CAPITAL, advance, font_file

SHORT = 3  # letters
_DIGITS = frozenset("0123456789")
_ALIKE = ("kind", "fill", "stroke", "width", "dash", "blunt", "text", "size", "bold")
_AS_IS = IdentityTransform()
_CIRCLE = Path.unit_circle()
_rgba = lru_cache(512)(to_rgba)


def render(shapes: Iterable[Shape], renderer: RendererBase, transform: Transform) -> None:
    """Neighbours that look alike are drawn in one call, which is what makes 700 pencil marks cheap."""
    matrix = transform.get_affine().get_matrix()
    stretch = matrix.diagonal()[:2]
    origin = matrix[:2, 2]
    points = abs(stretch[0]) / float(np.asarray(renderer.points_to_pixels(1.0)))

    def on_page(vertices: ArrayLike, codes: Any = None, shift: ArrayLike = origin) -> Path:
        # Rounding is far below what an eye can see, and halves the size of an SVG.
        path = Path((np.asarray(vertices) * stretch + shift).round(2), codes)
        path.should_simplify = False
        return path

    for _, alike in groupby(shapes, lambda shape: [shape.get(key) for key in _ALIKE]):
        batch = list(alike)
        first = batch[0]
        if first["kind"] == "image":
            _paste(renderer, first, transform)
            continue
        gc = _pen(renderer, first, points)
        fill = _rgba(first["fill"]) if "fill" in first else None
        if first["kind"] != "text":
            renderer.draw_path(gc, on_page(*_joined(batch)), _AS_IS, fill)
        elif not fill or first["text"] in _DIGITS:  # a number's halo is only an outline
            digit = _glyph(first["text"], first.get("bold", False))
            places = [(shape["x"], shape["y"]) for shape in batch]
            baseline = -first["span"] / 2, first["size"] * CAPITAL / 2
            centred = np.asarray(digit.vertices) * float(first["size"]) + baseline
            if len(batch) < 4 and isinstance(renderer, RendererAgg):  # Agg moves a marker to a whole pixel
                for at in places:
                    renderer.draw_path(gc, on_page(centred + at, digit.codes), _AS_IS, fill)  # type: ignore[no-untyped-call]
            else:
                renderer.draw_markers(gc, on_page(centred, digit.codes, 0), _AS_IS, on_page(places), _AS_IS, fill)
        else:
            for shape in batch:
                x, y = (shape["x"] - shape["span"] / 2, shape["y"] + shape["size"] * CAPITAL / 2) * stretch + origin
                em = shape["size"] * abs(stretch[0])
                write(renderer, shape["text"], x, y, em, shape["fill"], shape.get("bold", False))
        gc.restore()


def _paste(renderer: RendererBase, shape: Shape, transform: Transform) -> None:
    left, bottom = transform.transform((shape["x"], shape["y"] + shape["size"]))
    right, top = transform.transform((shape["x"] + shape["span"], shape["y"]))
    dots = renderer.get_image_magnification()
    size = round(dots * (right - left)), round(dots * (top - bottom))
    image = Image.open(BytesIO(shape["png"])).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    renderer.draw_image(renderer.new_gc(), left, bottom, np.asarray(image)[::-1].copy())


def _pen(renderer: RendererBase, shape: Shape, points: float) -> GraphicsContextBase:
    gc = renderer.new_gc()
    gc.set_foreground(_rgba(shape.get("stroke") or shape["fill"]), isRGBA=True)
    gc.set_linewidth(round(shape.get("width", 0) * points, 2))
    gc.set_capstyle("butt" if "blunt" in shape else "round")
    gc.set_joinstyle("round")
    gc.set_snap(None if "blunt" in shape else False)
    if "dash" in shape:
        gc.set_dashes(0, [length * points for length in shape["dash"]])
    return gc


def _joined(batch: Sequence[Shape]) -> tuple[ArrayLike, ArrayLike]:
    """The vertices and codes of paths, or of discs, as one path."""
    if batch[0]["kind"] == "disc":
        discs = [np.asarray(_CIRCLE.vertices) * disc["r"] + (disc["x"], disc["y"]) for disc in batch]
        return np.concatenate(discs), np.tile(np.asarray(_CIRCLE.codes), len(batch))
    vertices, codes = [], []
    for shape in batch:
        for line in shape["lines"]:
            vertices += line
            codes += [Path.MOVETO] + [Path.LINETO] * (len(line) - 1)
            if "closed" in shape:
                vertices.append(line[0])
                codes.append(Path.CLOSEPOLY)
    return vertices, codes


def write(renderer: RendererBase, text: str, x: float, y: float, em: float, colour: str, bold: bool) -> None:
    """One line from the start of its baseline, measured in the renderer's dots. A `$` is never a formula."""
    if not text.strip():
        return
    gc = _pen(renderer, {"fill": colour}, 0)
    # Outlines are five times quicker than matplotlib's own text, but in an SVG long ones take more room.
    outlined = isinstance(renderer, RendererAgg) or (hasattr(renderer, "writer") and len(text) <= SHORT)
    if outlined and text.isascii():
        outline = _outline(text, bold)
        on_page = np.asarray(outline.vertices) * (em, -em) + (x, y)
        renderer.draw_path(gc, Path(on_page.round(2), outline.codes), _AS_IS, _rgba(colour))
        return
    font, complete = fonts_for(text, bold)
    font.set_size(round(em / float(np.asarray(renderer.points_to_pixels(1.0))), 2))
    y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
    # An SVG gets outlines, which look the same everywhere. Letters that no font here has are left to its reader's.
    letters = "path" if complete else "none"
    settings = nullcontext() if rcParams["svg.fonttype"] == letters else rc_context({"svg.fonttype": letters})
    with warnings.catch_warnings(), settings:
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        renderer.draw_text(gc, x, y, text, font, 0)
    gc.restore()


def write_unseen(renderer: RendererBase, lines: Sequence[str], starts: Iterable[Any], em: float, bold: bool) -> None:
    """In an SVG, lay clear text over the outlines of these lines, to be searched and copied.

    It is one element, so that a phrase is found across a line break. Each letter has its place, so that a selection
    fits whichever font the reader has.
    """
    svg = getattr(renderer, "writer", None)
    if svg is None:
        return
    page_height = renderer.get_canvas_width_height()[1]
    text, xs, ys = "", [], []
    for line, (x, y) in zip(lines, starts, strict=True):
        if not fonts_for(line.rstrip(), bold).complete:  # it is text already
            continue
        text += line
        for char in line:
            xs.append(f"{x:.1f}")
            ys.append(f"{page_height - round(y):.0f}")
            x += em * advance(char, bold)
    weight = "bold" if bold else "normal"
    style = f"font: {weight} {em:.1f}px 'DejaVu Sans', sans-serif; fill-opacity: 0"
    svg.element("text", text, {"xml:space": "preserve"}, x=" ".join(xs), y=" ".join(ys), style=style)


@lru_cache(256)
def _glyph(char: str, bold: bool) -> Path:
    """In ems from the start of its baseline, with y running down."""
    vertices, codes = text_to_path.get_text_path(FontProperties(fname=font_file(bold)), char, ismath=False)
    return Path(np.reshape(vertices, (-1, 2)) * (0.01, -0.01), np.asarray(codes, np.uint8))


@lru_cache(256)
def _outline(text: str, bold: bool) -> Path:
    letters, x = [], 0.0
    for char in text:
        letters.append((np.add(_glyph(char, bold).vertices, (x, 0)), _glyph(char, bold).codes))
        x += advance(char, bold)
    vertices, codes = map(np.concatenate, zip(*letters, strict=True))
    return Path(vertices, codes)
