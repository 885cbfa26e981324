"""Every picture of a story as plain data, for the web page to draw with the live board's script."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from poolkit.board.casebook import rolls_of
from poolkit.pictures.canvas import Drawing, Shape
from poolkit.pictures.layout import asides
from poolkit.pictures.lettering import printable
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme
from poolkit.publish.plates import Parts, laid_out
from poolkit.publish.story import WriteUp, unfolded
from poolkit.solves.cases import View


def reel(story: WriteUp, drawn: Mapping[str, Parts], theme: Theme) -> str:
    """Compressed JSON, with each plate's views: the whole, and then its cases."""
    numbers: dict[str, int] = {}  # boards have most of their shapes in common, so each shape is kept once
    shapes: list[Shape] = []

    def packed(drawing: Drawing) -> dict[str, Any]:
        own = []
        for shape in drawing["shapes"]:
            own.append(numbers.setdefault(repr(shape), len(numbers)))
            if len(shapes) < len(numbers):
                shapes.append(shape)
        return {**drawing, "shapes": own}

    def whole(parts: Parts) -> dict[str, Any]:
        return {"boards": list(map(packed, parts.boards)), "asides": list(map(packed, parts.cards))}

    def played(case: View) -> dict[str, Any]:
        return whole(laid_out(case.scene, theme)) | {
            "title": printable(case.scene.title),
            "caption": printable(case.scene.caption),
            "rolling": list(map(packed, asides(Scene(jottings=case.before), theme.name))),
            "rolls": rolls_of(case.scene),
        }

    views = {}
    for plate in unfolded(story.plates):
        if not plate.is_link:
            parts = drawn.get(plate.name) or laid_out(plate.scene, theme)
            views[plate.name] = [whole(parts), *map(played, plate.cases)]
    text = json.dumps({"views": views, "shapes": shapes}, separators=(",", ":"), default=_base64)
    return _base64(zlib.compress(text.encode()))


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
