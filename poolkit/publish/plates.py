"""A picture is laid out once, in parts. The post, the figure and the web page each arrange those in their own way."""

from dataclasses import replace
from typing import NamedTuple

from matplotlib.figure import Figure

from poolkit.pictures.canvas import Drawing
from poolkit.pictures.display import drawing_image, small_png
from poolkit.pictures.figure import captioned
from poolkit.pictures.layout import abreast, asides, has_rivals, layout, together
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme

PIXELS = 72  # a cell
WIDEST = 19  # cells. A site shrinks a picture to its column, and in a wider one the pencil marks would be lost.


class Parts(NamedTuple):
    board: Drawing
    cards: list[Drawing]
    abreast: bool = False  # then the board is several, and has no room beside it

    @property
    def alt(self) -> str:
        return " ".join(drawing["alt"] for drawing in (self.board, *self.cards))

    @property
    def pixels(self) -> int:
        """The width of its PNG."""
        return round(PIXELS * _in_a_column(_hollow(self))["box"][2])


def laid_out(scene: Scene, theme: Theme) -> Parts:
    if has_rivals(scene):
        return Parts(abreast(scene, theme), asides(replace(scene, insets=()), theme.name), abreast=True)
    return Parts(layout(scene, theme.name), asides(scene, theme.name))


def with_words(scene: Scene, parts: Parts, theme: Theme) -> Figure:
    return captioned(scene, together(parts.board, parts.cards, beside=not parts.abreast), theme)


def post_png(parts: Parts, theme: Theme) -> bytes:
    return small_png(drawing_image(_in_a_column(parts), theme.name, PIXELS))


def _in_a_column(parts: Parts) -> Drawing:
    """As many cards as fit go beside the board, and the rest under it."""
    board, cards, _ = _hollow(parts)
    beside = 0
    for count in range(1, 0 if parts.abreast else len(cards) + 1):
        _, _, wide, high = together(board, cards[:count])["box"]
        if wide <= WIDEST and (count == 1 or high <= 1.3 * board["box"][3]):
            beside = count
    return together(together(parts.board, parts.cards[:beside]), parts.cards[beside:], beside=False)


def _hollow(parts: Parts) -> Parts:
    """With no shapes, so that arrangements are quick to measure."""
    board, *cards = (Drawing(box=each["box"], shapes=[], alt="") for each in (parts.board, *parts.cards))
    return Parts(board, cards, parts.abreast)
