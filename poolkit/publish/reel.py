"""A story's cases as plain data, for the web page to draw with the live board's script."""

import json
from importlib.resources import files
from typing import Any

from poolkit.board.casebook import rolls_of
from poolkit.pictures.layout import asides, layout
from poolkit.pictures.lettering import printable
from poolkit.pictures.scene import Scene
from poolkit.publish.story import Story
from poolkit.solves.cases import View


def board_script() -> str:
    return files("poolkit.board").joinpath("board.js").read_text(encoding="utf-8")


def reel(story: Story, theme: str) -> dict[str, Any]:
    """Boards have most of their shapes in common, so each shape is kept once."""
    numbers: dict[str, int] = {}
    cases = {}
    for plate in story.plates:
        if plate.cases:
            cases[plate.name] = [_drawn(case, theme, numbers) for case in plate.cases]
    return {"cases": cases, "shapes": [json.loads(shape) for shape in numbers]}


def _drawn(case: View, theme: str, numbers: dict[str, int]) -> dict[str, Any]:
    scene = case.scene
    drawing = layout(scene, theme)
    shapes = [numbers.setdefault(json.dumps(shape), len(numbers)) for shape in drawing["shapes"]]
    return {
        "title": printable(scene.title),
        "caption": printable(scene.caption),
        "drawing": {**drawing, "shapes": shapes},
        "asides": asides(scene, theme),
        "rolling": asides(Scene(jottings=case.before), theme),
        "rolls": rolls_of(scene),
    }
