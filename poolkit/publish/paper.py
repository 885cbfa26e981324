"""Sheets fitted to A4 pages, and the booklet that they make."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from poolkit.pictures.figure import Panel, drawing_of, sheet
from poolkit.pictures.lettering import font_file
from poolkit.pictures.theme import Theme
from poolkit.scene import Scene

WIDE, HIGH = 8.27, 11.69
EDGE = 0.55  # inches that a printer may not reach
ROOM = WIDE - 2 * EDGE


def page(scenes: Sequence[Scene], columns: int, theme: Theme, title: str = "", caption: str = "") -> Figure:
    """One page, with its contents shrunk if they need it."""
    figure = sheet(
        [Panel(scene, drawing_of(scene, theme), ROOM / columns) for scene in scenes], columns, theme, title, caption
    )
    wide, high = figure.get_size_inches()
    scale = min(1, (HIGH - 2 * EDGE) / high)
    across, up = scale * wide / WIDE, scale * high / HIGH
    left, bottom = (1 - scale * ROOM / WIDE) / 2, 1 - EDGE / HIGH - up
    for ax in figure.axes:
        x, y, width, height = ax.get_position(original=True).bounds
        ax.set_position((left + x * across, bottom + y * up, width * across, height * up))
    figure.set_size_inches(WIDE, HIGH)
    figure.set_facecolor("white" if theme.name == "felt" else theme["paper"])
    return figure


def booklet(scenes: Sequence[Scene], theme: Theme) -> Iterator[Figure]:
    """The puzzle on the cover, four steps to a page, and the ending on a page of its own."""
    cover, *steps, ending = scenes
    yield page([replace(cover, title="")], 1, theme, cover.title)
    groups = [(steps[n : n + 4], 2) for n in range(0, len(steps), 4)]
    for number, (group, columns) in enumerate([*groups, ([ending], 1)], 2):
        figure = page(group, columns, theme)
        figure.text(
            0.5, 0.03, str(number), ha="center", fontproperties=Path(font_file(False)), fontsize=9, color=theme["words"]
        )
        yield figure
