"""The story as Markdown, as one web page, and as a fragment to paste into a site. Users' text stays text in all."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files

from jinja2 import Environment, PackageLoader

from poolkit.pictures.lettering import printable
from poolkit.pictures.theme import Theme
from poolkit.publish.plates import Parts
from poolkit.publish.reel import reel
from poolkit.publish.story import READINGS, WriteUp

_PAGES = Environment(
    loader=PackageLoader("poolkit.publish", "templates"),
    autoescape=True,
    trim_blocks=True,
    keep_trailing_newline=True,
    finalize=lambda value: printable(value) if type(value) is str else value,  # a macro's markup is no plain str
)
_PAGES.globals["READINGS"] = READINGS


def markdown(story: WriteUp, drawn: Mapping[str, Parts]) -> str:
    parts, chapter = [], ""
    for n, plate in enumerate(story.plates):
        if plate.chapter and plate.chapter != chapter:
            parts.append(f"## {_plain(plate.chapter)}")
        chapter = plate.chapter
        opening = n == 0
        level = "###" if chapter else "##"
        parts.append(f"{'#' if opening else level} {_plain(plate.scene.title)}")
        parts += map(_paragraph, plate.scene.caption.split("\n"))
        parts.append(f"![{_plain(drawn[plate.name].alt)}](post/{plate.name}.png)")
        if opening:
            parts += ["## The rules", _bullets(story.rules)]
            parts += [READINGS, _bullets(story.readings)] if story.readings else []
    return "\n\n".join(filter(None, parts)) + "\n"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_paragraph(line)}" for line in lines)


def _paragraph(text: str) -> str:
    """One that opens no list."""
    text = re.sub(r"^[-+=]", r"\\\g<0>", _plain(text))
    return re.sub(r"^([0-9]+)([.)](?: |$))", r"\1\\\2", text)


def _plain(text: str) -> str:
    """Words that Markdown shows as they were typed, on one line."""
    text = " ".join(printable(text).split())
    return escape(re.sub(r"[\\`*_\[\]#|$~{}]", r"\\\g<0>", text), quote=False)


def fragment(story: WriteUp, drawn: Mapping[str, Parts]) -> str:
    return _PAGES.get_template("post.html").render(story=story, drawn=drawn)


def web_page(story: WriteUp, drawn: Mapping[str, Parts], theme: Theme) -> str:
    script = files("poolkit.board").joinpath("board.js").read_text(encoding="utf-8")
    page = _PAGES.get_template("page.html")
    return page.render(story=story, drawn=drawn, theme=theme.inks, reel=reel(story, drawn, theme), board_script=script)
