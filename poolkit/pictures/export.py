"""Figures as bytes: the same bytes on every run, whatever the user's matplotlib settings."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from matplotlib import rc_context, rcParamsDefault
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted

FORMATS = ("svg", "png", "pdf")
_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}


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
