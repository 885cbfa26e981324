"""Remake docs/images from the shipped puzzles: python docs/make_images.py"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

import poolkit
from poolkit.bumper import Shot, Table
from poolkit.engine.step import Step
from poolkit.grid import Cell
from poolkit.pictures import Label, Shade, before_after, contact_sheet, rule_card, save, what_if
from poolkit.pictures.display import image_of, small_png
from poolkit.publish import worksheet
from poolkit.scene import Mark, Trail

IMAGES = Path(__file__).parent / "images"


def keep(name: str, figure: Figure, dpi: int = 110) -> None:
    (IMAGES / f"{name}.png").write_bytes(small_png(image_of(figure, dpi)))


def clearest(walk: Iterable[Step], variant: str) -> Step:
    """A step of the variant's own that shows a few well-spread trails and removes a digit, in few words."""

    def clutter(step: Step) -> tuple[bool, bool, bool, float]:
        trails = [mark for mark in step.marks if isinstance(mark, Trail)]
        spread = len({cell for trail in trails for cell in trail.cells}) / 4 + len({trail.style for trail in trails})
        fuss = abs(len(trails) - 3) + sum(trail.closed for trail in trails) + len(step.text) / 100
        return not step.rule.startswith(variant), not trails, not step.removed, fuss - spread

    return min((step for step in walk if step.kind == "direct"), key=clutter)


def main() -> None:
    bumper, snooker = (poolkit.load(name) for name in ("bumper-pool", "snooker"))
    walks = poolkit.explain(bumper), poolkit.explain(snooker)
    step, snooker_step = clearest(walks[0], "bumper"), clearest(walks[1], "snooker")
    # Not the flagships, whose answers the course works up to.
    results = [poolkit.solve(poolkit.load(name)) for name in ("bumper-pool-easy", "snooker-easy")]
    frame, table = results[1].plays[0], Table()

    keep(
        "hero",
        contact_sheet([replace(step.scene(), title="Bumper Pool"), replace(frame.scene(), title="Snooker")]),
        130,
    )
    keep("puzzles", contact_sheet([bumper, snooker]))
    keep("solutions", contact_sheet(results))
    keep("steps", contact_sheet([step, snooker_step]))
    for theme in ("light", "greyscale"):
        keep(theme, contact_sheet([step, snooker_step], theme=theme))
    keep("before-after", before_after(next(step for step in walks[0] if step.placed and step.removed)))
    keep("what-if", what_if(next(step for step in walks[0] if step.chain)), 100)
    sevens = [shot for aim in ("centre", "left", "right") for shot in table.trace("R4C7", "W", aim, 7)]
    keep("fan", poolkit.draw([shot for shot in sevens if shot.legal]), 90)
    keep("rule-card", rule_card(theme="light"), 100)
    marks: list[Mark | Shot] = [
        Shade((Cell(6, 1),), "focus"),
        Label(Cell(1, 5), "sunk"),
        *table.trace("R6C1", "NE", "left", 6),
    ]
    keep("own-marks", poolkit.draw(table, marks=marks, crop="R1C1 R6C6", title="Left English, into the hole"), 75)
    keep("worksheet", worksheet(bumper)[1], 90)
    save(next(shot for shot in sevens if shot.legal and shot.aim == "left"), IMAGES / "shot.gif", dpi=72)
    save(frame, IMAGES / "frame.gif", dpi=72)


if __name__ == "__main__":
    main()
