"""Text: outlines for the board, and wrapping for titles and captions. A `$` is never a formula."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

FAMILY = "DejaVu Sans"  # it comes with matplotlib, so pictures are the same on every machine
CAPITAL = 0.73  # the height of its capitals and digits, in ems


def font(text: str, bold: bool = False) -> FontProperties:
    families = dict.fromkeys([FAMILY, *(_family_with(char) for char in text if not char.isascii())])
    weight = "bold" if bold else "normal"
    return FontProperties(
        family=[*families, "sans-serif"], style="normal", variant="normal", weight=weight, stretch="normal", size=100
    )


@lru_cache(1024)
def _family_with(char: str) -> str:
    """A font on this machine for a character that the usual one lacks, as in a Japanese title."""
    if get_font(findfont(font(""))).get_char_index(ord(char)):
        return FAMILY
    upright = (entry for entry in fontManager.ttflist if entry.style == "normal" and "Last" not in entry.name)
    entries = sorted(upright, key=lambda entry: entry.name)
    return next((entry.name for entry in entries if get_font(entry.fname).get_char_index(ord(char))), FAMILY)


def printable(text: str) -> str:
    """The text without control characters, which no font draws and SVG forbids."""
    return "".join(" " if char != "\n" and unicodedata.category(char) in ("Cc", "Cs") else char for char in text)


@lru_cache(512)
def glyphs(text: str, height: float, bold: bool = False) -> Path:
    """One line of text centred on the origin, with capitals this high and y running down."""
    vertices, codes = text_to_path.get_text_path(font(text, bold), text, ismath=False)
    centre = (50 * width(text, bold), 50 * CAPITAL)
    return Path((np.reshape(vertices, (-1, 2)) - centre) * (1, -1) * height / (100 * CAPITAL), codes)


def outline(text: str, bold: bool) -> Path:
    """A line of plain letters from cached outlines, in ems from the start of its baseline, with y running down."""
    letters, x = [], 0.0
    for char in text:
        half, letter = _advance(char, bold) / 2, glyphs(char, CAPITAL, bold)
        letters.append((np.add(letter.vertices, (x + half, -CAPITAL / 2)), np.asarray(letter.codes, np.uint8)))
        x += 2 * half
    vertices, codes = map(np.concatenate, zip(*letters, strict=True))
    return Path(vertices, codes)


def width(text: str, bold: bool = False) -> float:
    """In ems."""
    return sum(_advance(char, bold) for char in text)


@lru_cache(1024)
def _advance(char: str, bold: bool) -> float:
    own = font(char, bold)
    own.set_family(_family_with(char))
    face = get_font(findfont(own))
    face.set_size(100, 72)
    return face.load_char(ord(char)).linearHoriAdvance / 65536 / 100 if face.get_char_index(ord(char)) else 1.2


def wrapped(text: str, ems: float, bold: bool = False) -> list[str]:
    """Lines no wider than `ems`. A word that is wider is split."""
    lines = []
    for paragraph in printable(text).splitlines():
        current, used = "", 0.0
        for char in paragraph:
            current, used = current + char, used + _advance(char, bold)
            if used > ems and char != " ":
                cut = current.rfind(" ") + 1 or max(1, len(current) - 1)
                lines.append(current[:cut].rstrip())
                current = current[cut:]
                used = width(current, bold)
        lines.append(current)
    return lines
