"""The story as Markdown, and as one web page. Users' text stays text in both."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from poolkit.pictures.lettering import printable
from poolkit.pictures.scenes import alt_text, without_words
from poolkit.publish.story import Plate


def board_name(plate: Plate) -> str:
    return f"boards/{plate.name}.png"


def markdown(plates: Sequence[Plate], form: str) -> str:
    """Each bare board links to its captioned figure."""
    parts = []
    for n, plate in enumerate(plates):
        image = f"![{_plain(alt_text(without_words(plate.scene)))}]({board_name(plate)})"
        heading = f"{'##' if n else '#'} {_plain(plate.scene.title)}"
        parts += [heading, _plain(plate.scene.caption), f"[{image}]({plate.name}.{form})"]
    return "\n\n".join(filter(None, parts)) + "\n"


def _plain(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]#|$~]", r"\\\g<0>", " ".join(printable(text).split()))
    return escape(text, quote=False)


def web_page(plates: Sequence[Plate], boards: Mapping[str, bytes]) -> str:
    slides, contents = [], []
    for n, plate in enumerate(plates):
        title, caption = (escape(printable(text)) for text in (plate.scene.title, plate.scene.caption))
        alt, png = escape(alt_text(without_words(plate.scene))), b64encode(boards[board_name(plate)]).decode()
        slides.append(
            f'<section data-name="{plate.name}"><img alt="{alt}" src="data:image/png;base64,{png}">'
            f"<div><h2>{title if n else 'The puzzle'}</h2><p>{caption}</p></div></section>"
        )
        contents.append(f"<option>{title if n else 'The puzzle'}</option>")
    template = Template((files("poolkit.publish") / "page.html").read_text(encoding="utf-8"))
    title = escape(printable(plates[0].scene.title))
    return template.substitute(title=title, slides="\n".join(slides), contents="".join(contents), last=len(plates) - 1)
