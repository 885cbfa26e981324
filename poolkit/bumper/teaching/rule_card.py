"""Every bounce on one card."""

import re

from matplotlib.figure import Figure

from poolkit.bumper.shot import Aim
from poolkit.bumper.table import Table
from poolkit.errors import PuzzleError, quoted
from poolkit.pictures.figure import Panel, sheet
from poolkit.pictures.layout import layout
from poolkit.pictures.scene import Mark
from poolkit.pictures.theme import theme_of
from poolkit.support.grammar import capital

INCHES, POINTS = 2.4, 10  # a panel and its type: the card is narrow, so that it can be read on a phone
# Each obstacle and approach: where the ball starts, its arrow, and the corners of the close-up.
APPROACHES = (
    ("bumper, straight on", "R6C5", "N", "R5C4 R6C6"),
    ("bumper, diagonally", "R6C4", "NE", "R4C4 R6C6"),
    ("flat wall, head on", "R2C5", "N", "R1C4 R2C6"),
    ("flat wall, diagonally", "R2C4", "NE", "R1C4 R2C6"),
    ("slant cell, from the side", "R3C2", "N", "R2C1 R3C3"),
    ("slant cell, head on", "R3C3", "NW", "R2C1 R3C3"),
    ("corner cell, head on", "R3C4", "NW", "R2C2 R3C4"),
)


def rule_card(row: str = "", *, theme: str = "felt") -> Figure:
    """How a Bumper Pool ball leaves each obstacle, aimed centre and with left and right English.

    `row` keeps the rows whose names hold its words, such as "bumper, diagonally" or "wall".
    """
    words = set(re.findall(r"\w+", str(row).lower()))
    rows = [approach for approach in APPROACHES if words <= set(re.findall(r"\w+", approach[0]))]
    if not rows:
        raise PuzzleError(f"The rule card has no row {quoted(row)}. It has: {'; '.join(r[0] for r in APPROACHES)}.")
    table = Table(bumpers="R5C5", holes="")
    panels = []
    for name, start, arrow, corners in rows:
        lines = []
        trails: list[Mark] = []
        for aim in Aim:
            shots = table.trace(start, arrow, aim, 2)
            ways = " or ".join(hit.leaves.word for shot in shots if shot.legal for hit in shot.hits if hit.leaves)
            lines.append(f"{capital(aim)}: {ways or 'not allowed'} ({shots[0].hits[0].clause})")
            trails += (shot.trail() for shot in shots if shot.legal)
        scene = table.scene().marked(*trails, title=capital(name), caption="\n".join(lines))
        panels.append(Panel(scene, layout(scene, theme, crop=corners), INCHES, least=POINTS))
    caption = "Solid is centre, dashed is left English, and dotted is right English. The rules are by Zombie Hunter."
    return sheet(panels, 2, theme_of(theme), "How a ball bounces", caption)
