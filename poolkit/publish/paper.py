"""The story on paper: A4 pages, the booklet that they make, and slides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from matplotlib.figure import Figure

from poolkit.pictures.drawable import without_words
from poolkit.pictures.figure import Block, Panel, drawing_of, height_of, stacked
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme
from poolkit.publish.story import Story

WIDE, HIGH = 8.27, 11.69
EDGE = 0.55  # inches that a printer may not reach
ROOM = WIDE - 2 * EDGE
SLIDE = (13.333, 7.5)

Rows = list[list[Panel]]


def in_rows(scenes: Sequence[Scene], theme: Theme) -> Rows:
    """Two to a row, but a board with cases or tables beside it has a row to itself."""
    rows: Rows = []
    for scene in scenes:
        drawing = drawing_of(scene, theme, beside=True)
        panel = Panel(scene, drawing, min(ROOM, ROOM * drawing["box"][2] / 20), em=8.5)
        if rows and sum(other.inches for other in rows[-1]) + panel.inches <= ROOM + 0.01:
            rows[-1].append(panel)
        else:
            rows.append([panel])
    return rows


def page(rows: Rows, theme: Theme, title: str = "", caption: str = "", number: int = 0) -> Figure:
    """One page, with its contents shrunk if they need it."""
    figure = stacked(rows, theme, title, caption)
    wide, high = figure.get_size_inches()
    scale = min(1, (HIGH - 2 * EDGE) / high)
    across, up = scale * wide / WIDE, scale * high / HIGH
    left, bottom = (1 - scale * ROOM / WIDE) / 2, 1 - EDGE / HIGH - up
    for ax in figure.axes:
        x, y, width, height = ax.get_position(original=True).bounds
        ax.set_position((left + x * across, bottom + y * up, width * across, height * up))
    figure.set_size_inches(WIDE, HIGH)
    figure.set_facecolor("white" if theme.name == "felt" else theme["paper"])
    if number:
        _write(figure, theme, WIDE / 2, HIGH - EDGE, Block(str(number), 1, 9 / 72))
    return figure


def _write(figure: Figure, theme: Theme, left: float, top: float, *blocks: Block) -> None:
    """Words, at inches from the top left."""
    wide, high = figure.get_size_inches()
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, wide), ylim=(high, 0))
    ax.set_axis_off()
    for block in blocks:
        block.put(ax, theme, left, top, 1)
        top += block.height


def _opening(story: Story) -> Scene:
    cover = story.plates[0].scene
    return replace(cover, caption="\n".join([cover.caption, *(f"\u2022 {rule}" for rule in story.rules)]).strip())


def booklet(story: Story, theme: Theme) -> list[Rows]:
    """What each page holds: the puzzle and its rules on the cover, and the ending on a page of its own."""
    plates = story.plates
    steps = []
    for before, plate in pairwise(plates[:-1]):
        scene = plate.scene
        if plate.chapter and plate.chapter != before.chapter:
            scene = replace(scene, title=f"{plate.chapter}\n{scene.title}")
        steps.append(scene)
    pages: list[Rows] = []
    for row in in_rows(steps, theme):
        if pages and sum(map(height_of, (*pages[-1], row))) <= 1.22 * (HIGH - 2 * EDGE):
            pages[-1].append(row)
        else:
            pages.append([row])
    cover, ending = (Panel(s, drawing_of(s, theme), ROOM, em=9.5) for s in (_opening(story), plates[-1].scene))
    return [[[cover]], *pages, [[ending]]]


def slides(story: Story, theme: Theme) -> Iterator[Figure]:
    """A 16:9 page for each plate, with the words beside a narrow picture or under a wide one."""
    for n, plate in enumerate(story.plates):
        scene = plate.scene if n else _opening(story)
        drawing = drawing_of(scene, theme, beside=True)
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
            heads = Block(plate.chapter, room, 0.75 * em), Block(scene.title, room, em, bold=True)
            blocks = (*heads, Block(scene.caption, room, em))
            if top + sum(block.height for block in blocks) <= SLIDE[1] - 0.1:
                break
            em *= 0.93
        _write(figure, theme, left, top, *blocks)
        yield figure
