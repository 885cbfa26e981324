"""Figures with several boards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from poolkit.bumper import Aim, Table
from poolkit.english import capital
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CellsLike
from poolkit.pictures.figure import Panel, sheet
from poolkit.pictures.scenes import Drawable, scene_of, without_words
from poolkit.pictures.theme import theme_of
from poolkit.scene import Scene

if TYPE_CHECKING:
    from poolkit.engine.step import Step

MOST_PANELS = 120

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


def contact_sheet(
    things: Iterable[Drawable],
    *,
    columns: int = 2,
    theme: str = "felt",
    pencil: bool = True,
    crop: CellsLike | None = None,
    title: str = "",
    caption: str = "",
) -> Figure:
    """Chosen steps, or anything else that `draw` takes, in rows of `columns`."""
    scenes = [scene_of(thing) for thing in things]
    if not 1 <= len(scenes) <= MOST_PANELS:
        raise PuzzleError(f"A sheet holds 1 to {MOST_PANELS} pictures, not {len(scenes)}.")
    if columns not in range(1, 13):
        raise PuzzleError(f"columns: {quoted(columns)} is not a number from 1 to 12.")
    inches = max(3.2, min(6, 9 / min(columns, len(scenes))))
    return sheet([Panel(scene, inches, pencil, crop) for scene in scenes], columns, theme_of(theme), title, caption)


def links(step: Step) -> list[Scene]:
    """A what-if's links, numbered, and then what it proves."""
    numbered = [replace(link.scene(), title=f"{n} of {len(step.chain)}") for n, link in enumerate(step.chain, 1)]
    _, so, proved = step.text.rpartition("So ")  # the panels have told the rest
    return [*numbered, replace(step.scene(), title="Conclusion", caption=so + proved)]


def what_if(step: Step, *, columns: int = 2, theme: str = "felt", crop: CellsLike | None = None) -> Figure:
    """A what-if as numbered panels, one for each link and one for the conclusion."""
    if not getattr(step, "chain", ()):
        raise PuzzleError("Only a what-if step has links to draw as panels. Use draw for any other.")
    return contact_sheet(links(step), columns=columns, theme=theme, crop=crop, title=step.scene().title)


def before_after(step: Step, *, theme: str = "felt", crop: CellsLike | None = None) -> Figure:
    """A step's reasons on the board that it found, beside the board that it leaves."""
    if not hasattr(step, "after"):
        raise PuzzleError(f"{quoted(step)} has no before and after: pass a step, such as walk[3].")
    scene = step.scene()
    unplaced = step.before.scene()
    before = replace(without_words(scene), digits=unplaced.digits, pencil=unplaced.pencil, title="Before")
    after = replace(without_words(step.after.scene()), title="After")
    return contact_sheet([before, after], theme=theme, crop=crop, title=scene.title, caption=scene.caption)


def rule_card(*, theme: str = "felt") -> Figure:
    """How a Bumper Pool ball leaves each obstacle, aimed centre and with left and right English."""
    table, panels = Table(bumpers="R5C5", holes=""), []
    for name, start, arrow, corners in APPROACHES:
        for aim in Aim:
            shots = table.trace(start, arrow, aim, 2)
            ways = " or ".join(hit.leaves.word for shot in shots if shot.legal for hit in shot.hits if hit.leaves)
            verdict = f"leaves {ways}" if ways else "not allowed"
            trails = tuple(mark for shot in shots for mark in shot.marks())
            scene = Scene(
                table.scene().marks + trails,
                title=capital(name) if aim is Aim.CENTRE else "",
                caption=f"{capital(aim.phrase.removeprefix('the '))}: {verdict} ({shots[0].hits[0].clause})",
            )
            panels.append(Panel(scene, 2.3, crop=corners))
    return sheet(panels, 3, theme_of(theme), "How a ball bounces", "Bumper Pool's rules are by Zombie Hunter.")
