"""A shot, a frame or a whole solve as an animated GIF."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

from PIL import Image

from poolkit.bumper import Shot
from poolkit.errors import PuzzleError
from poolkit.pictures.display import image_of
from poolkit.pictures.figure import INCHES, Panel, sheet
from poolkit.pictures.scenes import Drawable, scene_of
from poolkit.pictures.theme import theme_of
from poolkit.scene import Disc, Label, Mark, Scene, Shade, Trail
from poolkit.snooker import Frame


def gif(thing: Drawable | Iterable[Drawable], theme: str, dpi: float, seconds: float | None) -> bytes:
    scenes = list(_scenes(thing))
    if len(scenes) < 2:
        raise PuzzleError("A GIF needs something that moves: a shot, a frame, a walk, or a list of steps.")
    panels, look = [Panel(scene, INCHES) for scene in scenes], theme_of(theme)
    above, below = max(panel.above for panel in panels), max(panel.below for panel in panels)
    for panel in panels:  # so that the board holds still while the words change
        panel.above, panel.below = above, below

    def still(panel: Panel) -> Image.Image:
        return image_of(sheet([panel], 1, look), dpi)

    # With one palette throughout, a frame stores only what changed.
    samples = [still(panel) for panel in (*panels[:: len(panels) // 8 + 1], panels[-1])]
    strip = Image.frombytes(
        "RGB", (samples[0].width, samples[0].height * len(samples)), b"".join(image.tobytes() for image in samples)
    )
    palette = strip.quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (still(panel).quantize(palette=palette, dither=Image.Dither.NONE) for panel in panels)
    pause = round(1000 * (seconds or (0.5 if isinstance(thing, Shot) else 1.5)))
    file = BytesIO()
    first.save(file, "gif", save_all=True, append_images=rest, duration=[pause] * len(rest) + [3 * pause], loop=0)
    return file.getvalue()


def _scenes(thing: Drawable | Iterable[Drawable]) -> Iterator[Scene]:
    if isinstance(thing, Shot):
        yield from _rolling(thing)
    elif isinstance(thing, Frame):
        for n in range(len(thing.pots) + 1):
            orders = thing.orders if n == len(thing.pots) else ()
            yield replace(thing, pots=thing.pots[:n], legs=thing.legs[: max(0, n - 1)], orders=orders).scene()
    elif isinstance(thing, Iterable) and not isinstance(thing, str):
        highlights = getattr(thing, "highlights", None)  # a walk ends on its final position
        stills: Iterable[Any] = [*highlights(), thing] if highlights else thing
        yield from map(scene_of, stills)


def _rolling(shot: Shot) -> Iterator[Scene]:
    whole, cells = shot.scene(), (shot.start, *shot.path)
    (trail,) = (mark for mark in shot.marks() if isinstance(mark, Trail))
    for n, cell in enumerate(cells):
        so_far = trail._replace(cells=cells[: n + 1], closed=False)
        clauses = (Label(hit.cell, hit.clause) for hit in shot.hits if hit.at <= n)
        marks: tuple[Mark, ...] = (Shade((shot.start,), "focus"), so_far, Disc(cell, "white", 0.34), *clauses)
        yield replace(whole, marks=shot.table.scene().marks + marks, givens={cell: shot.length})
    yield whole
