"""The story on paper: A4 pages, the booklet that they make, and slides."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from matplotlib.figure import Figure

from poolkit.pictures.canvas import Drawing
from poolkit.pictures.figure import Block, Panel, height_of, stacked
from poolkit.pictures.scene import Scene
from poolkit.pictures.slides import slide, write_on
from poolkit.pictures.theme import Theme
from poolkit.publish.plates import Parts, on_a_sheet
from poolkit.publish.story import READINGS, WriteUp

WIDE, HIGH = 8.27, 11.69
EDGE = 0.55  # inches that a printer may not reach
ROOM = WIDE - 2 * EDGE

Rows = list[list[Panel]]


def in_rows(pictures: Iterable[tuple[Scene, Drawing]]) -> Rows:
    """Two to a row, but a board with cases or tables beside it has a row to itself."""
    rows: Rows = []
    for scene, drawing in pictures:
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
        write_on(figure, theme, WIDE / 2, HIGH - EDGE, Block(str(number), 1, 9 / 72))
    return figure


def _opening(story: WriteUp) -> Scene:
    cover = story.plates[0].scene
    lines = [cover.caption, *(f"\u2022 {rule}" for rule in story.every_rule)]
    if story.readings:
        lines.append(f"{READINGS} {' '.join(story.readings)}")
    return replace(cover, caption="\n".join(lines).strip())


def booklet(story: WriteUp, drawn: Mapping[str, Parts]) -> list[Rows]:
    """What each page holds: the puzzle and its rules on the cover, and the ending on a page of its own."""
    plates = story.plates
    steps = []
    for before, plate in pairwise(plates[:-1]):
        scene = plate.scene
        if plate.chapter and plate.chapter != before.chapter:
            scene = replace(scene, title=f"{plate.chapter}\n{scene.title}")
        steps.append((scene, on_a_sheet(drawn[plate.name])))
    pages: list[Rows] = []
    for row in in_rows(steps):
        if pages and sum(map(height_of, (*pages[-1], row))) <= 1.22 * (HIGH - 2 * EDGE):
            pages[-1].append(row)
        else:
            pages.append([row])
    cover = Panel(_opening(story), on_a_sheet(drawn[plates[0].name]), ROOM, em=9.5)
    ending = Panel(plates[-1].scene, on_a_sheet(drawn[plates[-1].name]), ROOM, em=9.5)
    return [[[cover]], *pages, [[ending]]]


def slides(story: WriteUp, drawn: Mapping[str, Parts], theme: Theme) -> Iterator[Figure]:
    for n, plate in enumerate(story.plates):
        scene = plate.scene if n else _opening(story)
        yield slide(scene, on_a_sheet(drawn[plate.name], landscape=True), theme, plate.chapter)
