"""Remake docs/images from the shipped puzzles: python docs/make_images.py"""

from dataclasses import replace
from pathlib import Path

import poolkit
from poolkit.bumper import Table
from poolkit.marks import Trail
from poolkit.pictures import Label, Shade, before_after, contact_sheet, rule_card, save, what_if
from poolkit.pictures.display import image_of, small_png
from poolkit.publish import worksheet

IMAGES = Path(__file__).parent / "images"


def keep(name, figure, dpi=110):
    (IMAGES / f"{name}.png").write_bytes(small_png(image_of(figure, dpi)))


def clearest(walk, variant):
    """A step of the variant's own that shows a few well-spread trails and removes a digit, in few words."""

    def clutter(step):
        trails = [mark for mark in step.marks if isinstance(mark, Trail)]
        spread = len({cell for trail in trails for cell in trail.cells}) / 4 + len({trail.style for trail in trails})
        fuss = abs(len(trails) - 3) + sum(trail.closed for trail in trails) + len(step.text) / 100
        return not step.rule.startswith(variant), not trails, not step.removed, fuss - spread

    return min((step for step in walk if step.kind == "direct"), key=clutter)


def main():
    bumper, snooker = (poolkit.load(name) for name in ("bumper-pool", "snooker"))
    walks = poolkit.explain(bumper), poolkit.explain(snooker)
    step, snooker_step = clearest(walks[0], "bumper"), clearest(walks[1], "snooker")
    results = [poolkit.solve(puzzle) for puzzle in (bumper, snooker)]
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
    if what_ifs := [step for walk in walks for step in walk if step.chain]:
        keep("what-if", what_if(min(what_ifs, key=lambda step: abs(len(step.chain) - 3))), 100)
    else:
        print("The shipped puzzles need no what-if, so what-if.png stays as it is.")
    sevens = [shot for aim in ("centre", "left", "right") for shot in table.trace("R4C7", "W", aim, 7)]
    keep("fan", poolkit.draw([shot for shot in sevens if shot.legal]), 90)
    keep("rule-card", rule_card(theme="light"), 100)
    marks = [Shade("R6C1", "focus"), Label("R1C5", "sunk"), *table.trace("R6C1", "NE", "left", 6)]
    keep("own-marks", poolkit.draw(table, marks=marks, crop="R1C1 R6C6", title="Left English, into the hole"), 75)
    keep("worksheet", worksheet(bumper)[1], 90)
    save(next(shot for shot in sevens if shot.legal and shot.aim == "left"), IMAGES / "shot.gif", dpi=72)
    save(frame, IMAGES / "frame.gif", dpi=72)


if __name__ == "__main__":
    main()
