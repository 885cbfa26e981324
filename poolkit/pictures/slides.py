"""A picture and its words on a 16:9 page."""

from matplotlib.figure import Figure

from poolkit.pictures.canvas import Drawing
from poolkit.pictures.drawable import without_words
from poolkit.pictures.figure import Block, Panel, height_of
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme

SLIDE = (13.333, 7.5)


def slide(scene: Scene, drawing: Drawing, theme: Theme, chapter: str = "") -> Figure:
    """The words go beside a narrow picture, or under a wide one."""
    _, _, wide, high = drawing["box"]
    under = wide > 1.5 * high
    inches = min(12.9, 5.5 * wide / high) if under else min(9.2, 7 * wide / high)
    panel = Panel(without_words(scene), drawing, inches)
    figure = Figure(SLIDE, facecolor=theme["paper"])
    tall = height_of([panel])
    ax = figure.add_axes((0.015, 0.985 - tall / SLIDE[1], panel.inches / SLIDE[0], tall / SLIDE[1]))
    panel.put(ax, theme, panel.above, panel.below)
    left, top = (0.4, tall) if under else (panel.inches + 0.35, 0.3)
    room, em = SLIDE[0] - left - 0.3, 20 / 72
    while True:  # the largest type that fits
        heads = Block(chapter, room, 0.75 * em), Block(scene.title, room, em, bold=True)
        blocks = (*heads, Block(scene.caption, room, em))
        if top + sum(block.height for block in blocks) <= SLIDE[1] - 0.1:
            break
        em *= 0.93
    write_on(figure, theme, left, top, *blocks)
    return figure


def write_on(figure: Figure, theme: Theme, left: float, top: float, *blocks: Block) -> None:
    """Words, at inches from the top left."""
    wide, high = figure.get_size_inches()
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, wide), ylim=(high, 0))
    ax.set_axis_off()
    for block in blocks:
        block.put(ax, theme, left, top, 1)
        top += block.height
