"""Small, quick PNGs for notebooks and widgets."""

from __future__ import annotations

from base64 import b64encode
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D
from PIL import Image

from poolkit.marks import Scene, Shown
from poolkit.pictures.board import BORDER, paint
from poolkit.pictures.figure import Picture, draw
from poolkit.pictures.theme import theme_of

MARGIN = BORDER / (9 + 2 * BORDER)  # the share of `board_png`'s side that lies outside the cells, on each side

Bundle = tuple[dict[str, Any], dict[str, Any]]


def board_image(scene: Scene, theme: str, pixels: int) -> Image.Image:
    look, renderer = theme_of(theme), RendererAgg(pixels, pixels, 72)
    cell = pixels * (1 - 2 * MARGIN) / 9
    to_pixels = Affine2D().translate(BORDER - 0.5, BORDER - 0.5).scale(cell, -cell).translate(0, pixels)
    paint(scene, look).render(renderer, to_pixels)
    board = Image.frombuffer("RGBA", (pixels, pixels), renderer.buffer_rgba(), "raw", "RGBA", 0, 1)
    image = Image.new("RGB", board.size, look["frame"])
    image.paste(board, mask=board)
    return image


def board_png(scene: Scene, theme: str = "felt", pixels: int = 540) -> bytes:
    """The square board alone, with no figure behind it: the quickest picture."""
    file = BytesIO()
    board_image(scene, theme, pixels).save(file, "png", compress_level=1)
    return file.getvalue()


def image_of(figure: Picture, dpi: float) -> Image.Image:
    before, figure.dpi = figure.dpi, dpi
    try:
        size = round(figure.bbox.width), round(figure.bbox.height)
        renderer = RendererAgg(*size, dpi)
        figure.draw(renderer)
    finally:
        figure.dpi = before
    return Image.frombuffer("RGBA", size, renderer.buffer_rgba(), "raw", "RGBA", 0, 1).convert("RGB")


def small_png(image: Image.Image) -> bytes:
    """A palette makes the file a third of the size."""
    file = BytesIO()
    image.quantize(96, Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()


def figure_bundle(figure: Picture) -> Bundle:
    png = b64encode(small_png(image_of(figure, 96))).decode()
    return {"image/png": png, "text/plain": figure.alt}, {"image/png": {"alt": figure.alt}}


def bundle(shown: Shown) -> Bundle:
    """What a notebook shows for anything with a scene."""
    data, metadata = figure_bundle(draw(shown))  # type: ignore[arg-type]
    return data | {"text/plain": repr(shown)}, metadata
