"""Remake docs/images from the shipped puzzles: python docs/make_images.py"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

import poolkit
from poolkit.bumper import Ball, BumperPool, Shot, Table
from poolkit.files import Draft
from poolkit.grid import Cell
from poolkit.pictures import Label, Shade, before_after, contact_sheet, rule_card, save, what_if
from poolkit.pictures.display import image_of, small_png
from poolkit.pictures.scene import Mark, Scene, Trail
from poolkit.publish import worksheet
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.step import Step
from poolkit.setting import heat_map
from poolkit.snooker import Snooker, fragment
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
    """A chapter of each guide, with its main board alone."""
    scenes = []
    for game, guide, opening in (("Bumper Pool", bumper, "The crux"), ("Snooker", snooker, "The order")):
        scene = next(chapter for chapter in guide.chapters if chapter.title.startswith(opening)).scene()
        scenes.append(replace(scene, title=f"{game}, {scene.title}", insets=(), jottings=()))
    return contact_sheet(scenes, theme="light")


def setters_examples(table: Table) -> None:
    keep("example-a", poolkit.draw(table.trace("R4C7", "W", length=7)), 80)
    keep("example-b", poolkit.draw(table.trace("R6C1", "SE", "right")), 80)
    keep("example-c", poolkit.draw(table.trace("R6C9", "S", length=9)), 80)
    balls = Ball("R6C1", "red", "NE"), Ball("R8C7", "white", "NE"), Ball("R6C9", "red", "S")
    pink = Shade((Cell(5, 2), Cell(6, 9)), "hotpink")
    keep("pink-cells", poolkit.draw(Draft(rules=(BumperPool(table, balls),)), marks=[pink], crop="R4C1 R9C9"), 80)
    spots = {"yellow": "R2C4", "green": "R8C6", "brown": "R2C6", "blue": "R5C6", "pink": "R3C6", "black": "R3C3"}
    cages = ["R1C2 R1C1", "R1C8 R1C9", "R5C2 R5C1", "R5C8 R5C9", "R9C2 R9C1", "R9C8 R9C9"]
    game = Snooker.read({"pockets": "R1C2 R1C8 R5C2 R5C8 R9C2 R9C8", "balls": spots, "cages": cages})
    pots = {"R6C2": "green", "R7C4": "green", "R4C5": "pink"}
    digits = {"R7C2": 2, "R7C3": 9, "R9C8": 4, "R9C9": 2}
    frame = fragment(poolkit.Puzzle(rules=(game,)), pots, path="R6C2 R7C2 R7C4 R4C4 R4C5", digits=digits)
    keep("fragment", poolkit.draw(frame), 80)


def for_setters(table: Table) -> None:
    miscopied = poolkit.load(poolkit.load("snooker").to_toml().replace('"R6C7"', '"R6C8"'))
    keep("report", poolkit.draw(poolkit.check(miscopied)), 80)
    allowed = table.to_frame().query("not own_house").groupby(["start", "arrow"]).length.nunique()
    fewest = allowed.groupby("start").min()
    keep("heat-map", heat_map(table, fewest, title="The fewest digits that an arrow here allows"), 70)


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
    sevens = table.trace("R4C7", "W", length=7)
    setters_examples(table)
    for_setters(table)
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
