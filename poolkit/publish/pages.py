"""The story as Markdown, as one web page, and as a fragment to paste into a site. Users' text stays text in all."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from poolkit.pictures.canvas import Drawing
from poolkit.pictures.display import drawing_image, small_png
from poolkit.pictures.export import to_bytes
from poolkit.pictures.figure import captioned
from poolkit.pictures.layout import asides, layout, together
from poolkit.pictures.lettering import printable
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme, theme_of
from poolkit.publish.reel import board_script, reel
from poolkit.publish.story import Plate, Story

_PAGES = Environment(
    loader=PackageLoader("poolkit.publish", "templates"),
    autoescape=True,
    trim_blocks=True,
    keep_trailing_newline=True,
    finalize=lambda value: printable(value) if type(value) is str else value,  # a macro's markup is no plain str
)
_PAGES.globals.update(board_script=board_script, reel=reel)
_PAGES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_PAGES.filters["base64"] = lambda data: b64encode(data).decode()


class Png(NamedTuple):
    data: bytes
    alt: str
    size: list[float]  # in cells


class Pictures(NamedTuple):
    """A plate without its words, whole and in parts for a page to arrange; and the file that has its words too."""

    whole: Png
    board: Png
    cards: list[Png]
    figure: bytes


def pictures(scene: Scene, theme: str, form: str) -> Pictures:
    def png(drawing: Drawing, pixels: int) -> Png:
        return Png(small_png(drawing_image(drawing, theme, pixels)), drawing["alt"], drawing["box"][2:])

    board = layout(scene, theme)
    cards = asides(scene, theme)
    alone = png(board, 72)
    whole = png(together(board, cards, beside=False), 72) if cards else alone
    figure = captioned(scene, together(board, cards), theme_of(theme))
    return Pictures(whole, alone, [png(card, 64) for card in cards], to_bytes(figure, form))


def board_name(plate: Plate) -> str:
    return f"boards/{plate.name}.png"


def post_name(number: int) -> str:
    return f"{number:02}.png"


def markdown(story: Story, drawn: Sequence[Pictures], form: str) -> str:
    """Each bare picture links to its captioned figure."""
    parts, chapter = [], ""
    for n, (plate, (whole, *_)) in enumerate(zip(story.plates, drawn, strict=True)):
        if plate.chapter and plate.chapter != chapter:
            parts.append(f"## {_plain(plate.chapter)}")
        chapter = plate.chapter
        opening = n == 0
        level = "###" if chapter else "##"
        parts.append(f"{'#' if opening else level} {_plain(plate.scene.title)}")
        parts += map(_plain, plate.scene.caption.split("\n"))
        parts.append(f"[![{_plain(whole.alt)}]({board_name(plate)})]({plate.name}.{form})")
        if opening:
            parts.append("## The rules")
            parts.append("\n".join(f"- {_plain(rule)}" for rule in story.rules))
    return "\n\n".join(filter(None, parts)) + "\n"


def _plain(text: str) -> str:
    """One line that Markdown shows as it was typed."""
    text = " ".join(printable(text).split())
    text = re.sub(r"[\\`*_\[\]#|$~{}]|^[-+=]", r"\\\g<0>", text)
    text = re.sub(r"^([0-9]+)([.)](?: |$))", r"\1\\\2", text)  # or it would open a numbered list
    return escape(text, quote=False)


def html(template: str, story: Story, drawn: Sequence[Pictures], theme: Theme) -> str:
    plates = list(zip(story.plates, drawn, strict=True))
    page = _PAGES.get_template(template)
    return page.render(story=story, plates=plates, theme=theme.inks, theme_name=theme.name, post_name=post_name)
