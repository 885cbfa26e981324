"""The states of a board, packed into a script for site.js to play back."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable
from typing import Any

from poolkit.board.lab import Lab
from poolkit.errors import PuzzleError

Plain = dict[str, Any]  # ready for JSON


class Tape:
    """One file of states. They have most of their shapes in common, so each shape is kept once."""

    def __init__(self) -> None:
        self._states: list[Plain] = []
        self._shapes: set[str] = set()

    def state(self, lab: Lab) -> Plain:
        """Keep the board as it is now, and return a mark to find it by."""
        state = lab.board_state()
        drawing = state.pop("drawing")
        shapes = [_shape_text(shape) for shape in drawing["shapes"]]
        self._shapes.update(shapes)
        self._states.append(state | {"box": drawing["box"], "shapes": shapes})
        return {"state": len(self._states) - 1}

    def after(self, lab: Lab, move: Callable[[], object]) -> Plain | str:
        """The state after a move, or the words that refuse it."""
        try:
            move()
        except PuzzleError as error:
            return str(error)
        return self.state(lab)

    def script(self, recorded: object) -> bytes:
        """A page that is opened from a folder may run a script beside it, but may not fetch a file."""
        numbers = {shape: number for number, shape in enumerate(sorted(self._shapes))}
        shapes = [json.loads(shape) for shape in numbers]
        states = []
        for state in self._states:
            states.append(state | {"shapes": [numbers[shape] for shape in state["shapes"]]})
        tape = {"shapes": _columns(shapes), "states": _columns(states), "recorded": recorded}
        packed = b64encode(gzip.compress(_json(tape).encode(), mtime=0))
        return b'document.currentScript.dataset.tape = "%s";\n' % packed


def _shape_text(shape: Plain) -> str:
    """A trail's name goes on to list its cells, which the live board doesn't read."""
    if "trail" in shape:
        shape = shape | {"trail": shape["trail"].split()[0]}
    return _json(shape)


def _columns(rows: list[Plain]) -> Plain:
    """Like with like, it packs to half the size."""
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: [row.get(key) for row in rows] for key in keys}


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
