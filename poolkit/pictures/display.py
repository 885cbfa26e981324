"""Small, quick PNGs for notebooks and pages."""

from base64 import b64encode
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D
from PIL import Image

from poolkit.pictures.canvas import Drawing
from poolkit.pictures.render import render
from poolkit.pictures.theme import theme_of

_Agg: Any = RendererAgg  # it has no type annotations
Bundle = tuple[dict[str, Any], dict[str, Any]]


def drawing_image(drawing: Drawing, theme: str, pixels: float) -> Image.Image:
    """`pixels` is the side of a cell."""
    left, top, wide, high = drawing["box"]
    renderer = _Agg(round(wide * pixels), round(high * pixels), 72)
    to_pixels = Affine2D().translate(-left, -top).scale(pixels, -pixels).translate(0, renderer.height)
    render(drawing["shapes"], renderer, to_pixels)
    return _opaque(renderer, theme_of(theme)["paper"])


def image_of(figure: Figure, dpi: float) -> Image.Image:
    before, figure.dpi = figure.dpi, dpi
    try:
        renderer = _Agg(round(figure.bbox.width), round(figure.bbox.height), dpi)
        figure.draw(renderer)
    finally:
        figure.dpi = before
    return _opaque(renderer, "white")


def _opaque(renderer: Any, colour: str) -> Image.Image:
    size = int(renderer.width), int(renderer.height)
    drawn = Image.frombuffer("RGBA", size, renderer.buffer_rgba(), "raw", "RGBA", 0, 1)
    image = Image.new("RGB", size, colour)
    image.paste(drawn, mask=drawn)
    return image


def small_png(image: Image.Image, colours: int = 256) -> bytes:
    """A palette makes the file a third of the size."""
    file = BytesIO()
    image.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()


def figure_bundle(figure: Figure) -> Bundle:
    image = image_of(figure, dpi=96)
    png = b64encode(small_png(image, colours=96)).decode()
    alt = getattr(figure, "alt", "")
    return {"image/png": png, "text/plain": alt}, {"image/png": {"alt": alt}}
