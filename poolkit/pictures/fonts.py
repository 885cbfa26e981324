"""The fonts that a user's text needs."""

import warnings
from functools import lru_cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties, fontManager, get_font

from poolkit.pictures.lettering import font_file
from poolkit.support.grammar import listed

USUAL = "DejaVu Sans"
REGULAR, BOLD = 400, 700


class Fonts(NamedTuple):
    properties: FontProperties
    complete: bool  # whether they have every letter


def fonts_for(text: str, bold: bool) -> Fonts:
    """The usual font, and then others for the letters that it lacks. It warns of a letter that none has."""
    strange = [letter for letter in dict.fromkeys(text) if letter != "\n" and not _has(font_file(bold), letter)]
    if not strange:
        return Fonts(FontProperties(fname=font_file(bold)), True)
    if missing := [repr(letter) for letter in strange if not _font_with(letter)]:
        warnings.warn(f"matplotlib knows no font with {listed(missing)}, so a figure may show boxes.", stacklevel=1)
    others = dict.fromkeys(filter(None, map(_font_with, strange)))
    # Many fonts have no bold, and matplotlib complains when it is asked for one.
    with_bold = {font.name for font in fontManager.ttflist if font.weight == BOLD}
    weight = BOLD if bold and with_bold.issuperset(others) else REGULAR
    return Fonts(FontProperties(family=[USUAL, *others], weight=weight), not missing)


def _has(file: str, letter: str) -> bool:
    return bool(get_font(file).get_char_index(ord(letter)))


@lru_cache(1024)
def _font_with(letter: str) -> str:
    for font in sorted(fontManager.ttflist, key=lambda font: (font.weight != REGULAR, font.name)):
        # A last-resort font has a box for every letter.
        if font.style == "normal" and "Last" not in font.name and _has(font.fname, letter):
            return font.name
    return ""
