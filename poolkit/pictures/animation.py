"""A shot, a frame or a whole solve as an animated GIF."""

from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any, ClassVar, Protocol, runtime_checkable

from PIL import Image

from poolkit.errors import PuzzleError
from poolkit.pictures.canvas import Drawing
from poolkit.pictures.display import image_of
from poolkit.pictures.drawable import Drawable, scene_of
from poolkit.pictures.figure import INCHES, WIDEST, Panel, sheet
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme


@runtime_checkable
class Moving(Protocol):
    """A shot or a frame."""

    pace: ClassVar[float]  # seconds for each still

    def stills(self) -> Iterable[Scene]: ...


def gif(
    thing: Drawable | Iterable[Drawable],
    picture: Callable[[Scene], tuple[Scene, Drawing]],
    look: Theme,
    dpi: float,
    seconds: float | None,
) -> bytes:
    """`picture` draws one still, with any changes of the author's."""
    scenes = list(_scenes(thing))
    if len(scenes) < 2:
        raise PuzzleError("A GIF needs something that moves: a shot, a frame, a guide, a walk, or a list of steps.")
    pictures = list(map(picture, scenes))
    drawings = [drawing for _, drawing in pictures]
    wide, high = (max(drawing["box"][n] for drawing in drawings) for n in (2, 3))
    inches = min(WIDEST, INCHES * wide / 10)
    panels = []
    for scene, drawing in pictures:
        left, top, _, _ = drawing["box"]
        panels.append(Panel(scene, drawing | {"box": [left, top, wide, high]}, inches))
    above = max(panel.above for panel in panels)
    below = max(panel.below for panel in panels)
    for panel in panels:  # so that the board holds still while the words change
        panel.above, panel.below = above, below

    def still(panel: Panel) -> Image.Image:
        return image_of(sheet([panel], 1, look), dpi)

    # With one palette throughout, a frame stores only what changed.
    samples = [still(panel) for panel in (*panels[:: len(panels) // 8 + 1], panels[-1])]
    pixels = b"".join(image.tobytes() for image in samples)
    strip = Image.frombytes("RGB", (samples[0].width, samples[0].height * len(samples)), pixels)
    palette = strip.quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (still(panel).quantize(palette=palette, dither=Image.Dither.NONE) for panel in panels)
    if seconds is None:
        seconds = thing.pace if isinstance(thing, Moving) else 1.5
    pause = round(1000 * seconds)
    file = BytesIO()
    first.save(file, "gif", save_all=True, append_images=rest, duration=[pause] * len(rest) + [3 * pause], loop=0)
    return file.getvalue()


def _scenes(thing: Any) -> Iterable[Scene]:
    if isinstance(thing, Moving):
        return thing.stills()
    if hasattr(thing, "highlights"):  # a walk ends on its final position
        thing = [*thing.highlights(), thing]
    return map(scene_of, thing) if isinstance(thing, Iterable) and not isinstance(thing, str) else ()
