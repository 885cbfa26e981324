"""The story as Markdown, and as one web page. Users' text stays text in both."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape

from jinja2 import Environment, PackageLoader

from poolkit.pictures.lettering import printable
from poolkit.pictures.scenes import alt_text
from poolkit.publish.story import Plate


def board_name(plate: Plate) -> str:
    return f"boards/{plate.name}.png"


def markdown(plates: Sequence[Plate], form: str) -> str:
    """Each bare board links to its captioned figure."""
    parts = []
    for n, plate in enumerate(plates):
        image = f"![{_plain(alt_text(plate.scene))}]({board_name(plate)})"
        heading = f"{'##' if n else '#'} {_plain(plate.scene.title)}"
        parts += [heading, _plain(plate.scene.caption), f"[{image}]({plate.name}.{form})"]
    return "\n\n".join(filter(None, parts)) + "\n"


def _plain(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]#|$~]", r"\\\g<0>", " ".join(printable(text).split()))
    return escape(text, quote=False)


def web_page(plates: Sequence[Plate], boards: Mapping[str, bytes]) -> str:
    pages = Environment(loader=PackageLoader("poolkit.publish", ""), autoescape=True, keep_trailing_newline=True)
    pages.filters |= {"printable": printable, "alt": alt_text}
    pngs = {plate.name: b64encode(boards[board_name(plate)]).decode() for plate in plates}
    return pages.get_template("page.html").render(title=printable(plates[0].scene.title), plates=plates, pngs=pngs)
