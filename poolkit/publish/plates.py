"""A picture is laid out once, in parts. The post, the figure and the web page each arrange those in their own way."""

from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from poolkit.pictures.canvas import Drawing
from poolkit.pictures.display import drawing_image
from poolkit.pictures.layout import abreast, asides, has_rivals, layout, rivals, together
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme

PIXELS = 72  # a cell
WIDEST = 19  # cells. A site shrinks a picture to its column, and in a wider one the pencil marks would be lost.


class Parts(NamedTuple):
    boards: list[Drawing]  # several, for rival shots
    cards: list[Drawing]

    @property
    def alt(self) -> str:
        return " ".join(drawing["alt"] for drawing in (*self.boards, *self.cards))

    @property
    def pixels(self) -> int:
        """The width of its PNG."""
        return round(PIXELS * _in_a_column(_hollow(self))["box"][2])


def laid_out(scene: Scene, theme: Theme) -> Parts:
    if has_rivals(scene):
        return Parts(rivals(scene, theme), asides(replace(scene, insets=()), theme.name))
    return Parts([layout(scene, theme.name)], asides(scene, theme.name))


def on_a_sheet(parts: Parts, landscape: bool = False) -> Drawing:
    """For a figure, a page or a slide, which have room at the side."""
    if parts.boards[1:]:
        return together(abreast(parts.boards, landscape), parts.cards, beside=False)
    return together(parts.boards[0], parts.cards)


def post_png(parts: Parts, theme: Theme) -> bytes:
    """In full colour, since a quick palette makes one tint of pale cloth and white paper."""
    file = BytesIO()
    drawing_image(_in_a_column(parts), theme.name, PIXELS).save(file, "png", compress_level=2)
    return file.getvalue()


def _in_a_column(parts: Parts) -> Drawing:
    """As many cards as fit go beside the board, and the rest under it."""
    if parts.boards[1:]:
        return on_a_sheet(parts)
    [board], cards = _hollow(parts)
    beside = 0
    for count in range(1, len(cards) + 1):
        _, _, wide, high = together(board, cards[:count])["box"]
        if wide <= WIDEST and (count == 1 or high <= 1.3 * board["box"][3]):
            beside = count
    return together(together(parts.boards[0], parts.cards[:beside]), parts.cards[beside:], beside=False)


def _hollow(parts: Parts) -> Parts:
    """With no shapes, so that arrangements are quick to measure."""
    boards, cards = ([Drawing(box=each["box"], shapes=[], alt="") for each in drawings] for drawings in parts)
    return Parts(boards, cards)
