"""Measuring and wrapping text, so that a picture can be laid out before anything is drawn."""

import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

CAPITAL = 0.73  # the height of DejaVu Sans's capitals and digits, in ems


@lru_cache(2)
def font_file(bold: bool) -> str:
    """DejaVu Sans comes with matplotlib, so pictures are the same on every machine."""
    home = Path(getattr(find_spec("matplotlib"), "origin", "")).parent
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return str(home / "mpl-data/fonts/ttf" / name)


@lru_cache(2)
def _face(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), 2048, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(1024)
def advance(char: str, bold: bool) -> float:
    """In ems. A letter that the font lacks gets room for any other font's."""
    own = _face(bold).getlength(char)
    return 1.15 if not char.isascii() and own == _face(bold).getlength("\uffff") else own / 2048


@lru_cache(1024)
def width(text: str, bold: bool = False) -> float:
    """In ems."""
    return sum(advance(char, bold) for char in text)


def printable(text: str) -> str:
    """The text without control characters, which no font draws and SVG forbids."""
    if text.isprintable():
        return text
    return "".join(" " if char != "\n" and unicodedata.category(char) in ("Cc", "Cs") else char for char in text)


def wrapped(text: str, ems: float, bold: bool = False) -> list[str]:
    """Lines no wider than `ems`. A word that is wider is split."""
    return [line.rstrip() for line in broken(text, ems, bold)]


def broken(text: str, ems: float, bold: bool = False) -> list[str]:
    """The same lines, each with the space that follows it, so that they join up into the text again."""
    lines = []
    for paragraph in printable(text).splitlines():
        current, used = "", 0.0
        for char in paragraph:
            current += char
            used += advance(char, bold)
            if used > ems and char != " ":
                cut = current.rfind(" ") + 1 or max(1, len(current) - 1)
                lines.append(current[:cut])
                current = current[cut:]
                used = width(current, bold)
        lines.append(current + " ")
    return lines
