"""Figures as files: the same bytes on every run, whatever the user's matplotlib settings."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, cast
from xml.sax.saxutils import escape

from matplotlib import rc_context, rcParamsDefault
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CellsLike
from poolkit.pictures.animation import gif
from poolkit.pictures.canvas import Drawing
from poolkit.pictures.drawable import Drawable, Pencil, Played, is_deck, own_marks, reworded
from poolkit.pictures.figure import composed, draw
from poolkit.pictures.scene import Mark, Scene
from poolkit.pictures.slides import slide
from poolkit.pictures.theme import theme_of
from poolkit.support.atomic import write_atomically

FORMATS = ("svg", "png", "pdf")
_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}


def save(
    thing: Figure | Drawable | Iterable[Figure | Drawable],
    path: str | PathLike[str],
    *,
    theme: str | None = None,
    dpi: float | None = None,
    seconds: float | None = None,
    pencil: Pencil | Mapping[Any, Iterable[int] | str] = None,
    digits: str | Mapping[Any, int] | None = None,
    crop: CellsLike | None = None,
    marks: Iterable[Mark | Played] = (),
    title: str | None = None,
    caption: str | None = None,
) -> Path:
    """Write a figure, or anything that `draw` takes, as .svg, .png or .pdf: the same bytes on every run.

    The options from `pencil` on are `draw`'s. A list makes a .pdf of slides, a page each; but a list of nothing but
    shots is a fan, as in `draw`, so write `[[shot] for shot in shots]` for their slides.
    A .gif animates a shot, a frame, a walk's highlights or a list of steps, showing each picture for `seconds`.
    A figure keeps the look that it was drawn with. As with `savefig`, a file of that name is replaced.

    Each letter that DejaVu Sans lacks comes from an installed font that has it. If none has it, you get a warning: an
    SVG leaves the letter to its reader, and other formats show a box. After installing a font, delete `fontlist-*.json`
    from `matplotlib.get_cachedir()`, so that matplotlib finds it.
    """
    file = Path(path).expanduser()
    form = file.suffix.lower().lstrip(".")
    if form not in (*FORMATS, "gif"):
        raise PuzzleError(f"{quoted(file.name)} names no format: end it in .svg, .png, .pdf or .gif.")
    if dpi is not None and not 30 <= dpi <= 1200:
        raise PuzzleError(f"dpi: {quoted(dpi)} is not between 30 and 1200.")
    if seconds is not None and not 0.02 <= seconds <= 60:
        raise PuzzleError(f"seconds: {quoted(seconds)} is not between 0.02 and 60.")
    if isinstance(thing, Iterator):
        thing = list(thing)
    changes: dict[str, Any] = {"pencil": pencil, "digits": digits, "crop": crop, "marks": own_marks(marks)}
    changed = any(change not in (None, ()) for change in (*changes.values(), title, caption))
    if isinstance(thing, Figure):
        _warn_if_unheeded(thing, theme, changed)
    look = theme_of("felt" if theme is None else theme)

    def picture(part: Any) -> tuple[Scene, Drawing]:
        scene, drawing = composed(part, look.name, **changes)
        return reworded(scene, title, caption), drawing

    if form == "gif":
        data = gif(cast(Drawable, thing), picture, look, dpi or 96, seconds)
    elif isinstance(thing, Figure):
        data = to_bytes(thing, form, dpi or 150)
    elif form == "pdf" and is_deck(thing):
        parts = cast(Iterable[Figure | Drawable], thing)
        pages = (part if isinstance(part, Figure) else slide(*picture(part), look) for part in parts)
        data = to_pdf(pages, file.stem)
    else:
        figure = draw(cast(Drawable, thing), theme=look.name, title=title, caption=caption, **changes)
        data = to_bytes(figure, form, dpi or 150)
    try:
        write_atomically(file, data)
    except OSError as error:
        raise PuzzleError(f"Cannot write {str(file)!r}: {error.strerror}.") from None
    return file


def _warn_if_unheeded(figure: Figure, theme: str | None, changed: bool) -> None:
    if theme and theme_of(theme).name != getattr(figure, "theme", None):
        advice = f"Pass theme={theme!r} to the call that draws it."
        warnings.warn(f"This figure is already drawn, so it keeps its theme. {advice}", stacklevel=3)
    if changed:
        warnings.warn("This figure is already drawn. Pass draw's options to the call that draws it.", stacklevel=3)


def _settings() -> AbstractContextManager[None]:
    groups = ("savefig.", "svg.", "pdf.", "text.", "path.", "agg.", "font.")
    usual: dict[Any, Any] = {key: value for key, value in rcParamsDefault.items() if key.startswith(groups)}
    return rc_context(usual | {"svg.hashsalt": "poolkit", "pdf.fonttype": 42})


def format_of(name: str) -> str:
    if (form := str(name).lower().lstrip(".")) not in FORMATS:
        raise PuzzleError(f"{quoted(name)} is not a format for a figure: write svg, png or pdf.")
    return form


def to_bytes(figure: Figure, form: str, dpi: float = 150) -> bytes:
    file = BytesIO()
    with _settings():
        figure.savefig(file, format=form, dpi=dpi, metadata=_UNDATED[form])
    if form == "svg" and (alt := getattr(figure, "alt", "")):
        return file.getvalue().replace(b"<metadata>", f"<desc>{escape(alt)}</desc>\n <metadata>".encode(), 1)
    return file.getvalue()


def to_pdf(pages: Iterable[Figure], title: str) -> bytes:
    file = BytesIO()
    with _settings(), PdfPages(file, metadata=_UNDATED["pdf"] | {"Title": title}) as pdf:
        for page in pages:
            pdf.savefig(page)
    return file.getvalue()
