"""Remake docs/images from the shipped puzzles: python docs/make_images.py"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

import poolkit
from poolkit.bumper import Shot, Table
from poolkit.grid import Cell
from poolkit.pictures import Label, Shade, before_after, contact_sheet, rule_card, save, what_if
from poolkit.pictures.display import image_of, small_png
from poolkit.pictures.scene import Mark, Scene, Trail
from poolkit.publish import worksheet
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.step import Step
from poolkit.solves.guide.guide import Guide

IMAGES = Path(__file__).parent / "images"


def keep(name: str, figure: Figure, dpi: int = 110) -> None:
    (IMAGES / f"{name}.png").write_bytes(small_png(image_of(figure, dpi)))


def clearest(parts: Sequence[Step | Beat], cases: int) -> Scene:
    """The picture that has about this many cases, and least else."""

    def clutter(scene: Scene) -> float:
        rows = sum(len(jotting.rows) for jotting in scene.jottings)
        paths = sum(len(mark.cells) for inset in scene.insets for mark in inset.marks if isinstance(mark, Trail))
        return 10 * abs(len(scene.insets) - cases) + rows + paths / 10 + len(scene.caption) / 40

    return min((part.scene() for part in parts if part.kind == "direct"), key=clutter)


def hero(bumper: Guide, snooker: Guide) -> Figure:
    """Two early beats of each guide."""
    chosen = (
        ("Bumper Pool", bumper, ("the south-east arrow on R6C6", "two arrows on R6C6")),
        ("Snooker", snooker, ("where yellow is potted from", "the band order")),
    )
    scenes = []
    for game, guide, titles in chosen:
        for title in titles:
            scene = next(beat for beat in guide if beat.title == title).scene()
            scenes.append(replace(scene, title=f"{game}, {scene.title}"))
    return contact_sheet(scenes)


def main() -> None:
    bumper, snooker = (poolkit.load(name) for name in ("bumper-pool", "snooker"))
    walks = poolkit.explain(bumper), poolkit.explain(snooker)
    # Not the flagships, whose answers the course works up to.
    results = [poolkit.solve(poolkit.load(name)) for name in ("bumper-pool-easy", "snooker-easy")]
    frame, table = results[1].plays[0], Table()

    keep("hero", hero(poolkit.guide(bumper), poolkit.guide(snooker)), 150)
    keep("puzzles", contact_sheet([bumper, snooker]))
    keep("solutions", contact_sheet(results))
    keep("cases", poolkit.draw(clearest(poolkit.guide(bumper), 2)))
    bands = next(step for step in walks[1] if step.rule == "snooker.band-order")
    keep("tables", poolkit.draw(bands))
    shot = next(step for step in walks[0] if step.rule == "bumper.last-shot" and "English" in step.text).scene()
    themes = Figure((12, 3))
    for n, theme in enumerate(("light", "dark", "plain", "greyscale")):
        ax = themes.add_axes((n / 4, 0, 1 / 4, 1))
        poolkit.draw(replace(shot, jottings=()), ax=ax, theme=theme, title="", caption="")
    keep("themes", themes, 130)
    keep("before-after", before_after(next(step for step in walks[0] if step.rule == "sudoku.pointing")))
    hard = poolkit.explain(poolkit.load("bumper-pool-hard"))
    what_ifs = [step for step in (*walks[0], *hard) if step.chain]
    keep("what-if", what_if(min(what_ifs, key=lambda step: (step.kind != "what-if", abs(step.length - 4)))), 100)
    sevens = [shot for aim in ("centre", "left", "right") for shot in table.trace("R4C7", "W", aim, 7)]
    keep("fan", poolkit.draw([shot for shot in sevens if shot.legal]), 90)
    keep("rule-card", rule_card(theme="light"), 100)
    marks: list[Mark | Shot] = [
        Shade((Cell(6, 1),), "focus"),
        Label(Cell(1, 5), "sunk", "orange"),
        *table.trace("R6C1", "NE", "left", 6),
    ]
    own = poolkit.draw(table, marks=marks, digits={"R6C1": 6}, pencil={"R1C5": [2, 6]}, crop="R1C1 R6C6")
    keep("own-marks", own, 75)
    keep("worksheet", worksheet(bumper)[1], 90)
    save(next(shot for shot in sevens if shot.legal and shot.aim == "left"), IMAGES / "shot.gif", dpi=72)
    save(frame, IMAGES / "frame.gif", dpi=72)


if __name__ == "__main__":
    main()
