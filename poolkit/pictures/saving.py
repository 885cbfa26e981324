"""`save`: one line from anything drawable to a file."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import cast

from matplotlib.figure import Figure

from poolkit.atomic import write_atomically
from poolkit.errors import PuzzleError, quoted
from poolkit.pictures.animation import gif
from poolkit.pictures.export import FORMATS, to_bytes
from poolkit.pictures.figure import draw
from poolkit.pictures.scenes import Drawable


def save(
    thing: Figure | Drawable | Iterable[Drawable],
    path: str | PathLike[str],
    *,
    theme: str = "felt",
    dpi: float | None = None,
    seconds: float | None = None,
) -> Path:
    """Write a figure, or anything that `draw` takes, as .svg, .png or .pdf: the same bytes on every run.

    A .gif animates a shot, a frame, a walk's highlights or a list of steps, showing each picture for `seconds`.
    As with `savefig`, a file of that name is replaced.
    """
    file = Path(path).expanduser()
    form = file.suffix.lower().lstrip(".")
    if form not in (*FORMATS, "gif"):
        raise PuzzleError(f"{quoted(file.name)} names no format: end it in .svg, .png, .pdf or .gif.")
    if dpi is not None and not 30 <= dpi <= 1200:
        raise PuzzleError(f"dpi: {quoted(dpi)} is not between 30 and 1200.")
    if seconds is not None and not 0.02 <= seconds <= 60:
        raise PuzzleError(f"seconds: {quoted(seconds)} is not between 0.02 and 60.")
    if form == "gif":
        data = gif(cast(Drawable, thing), theme, dpi or 96, seconds)
    else:
        figure = thing if isinstance(thing, Figure) else draw(cast(Drawable, thing), theme=theme)
        data = to_bytes(figure, form, dpi or 150)
    try:
        write_atomically(file, data)
    except OSError as error:
        raise PuzzleError(f"Cannot write {str(file)!r}: {error.strerror}.") from None
    return file
