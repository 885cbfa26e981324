"""An argument on a live board: as a whole, or at one of its cases."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, pairwise

from poolkit.board.state import Live, RollingBall
from poolkit.pictures.scene import Scene, Trail
from poolkit.solves.cases import View

AIMS = ("centre", "left", "right")


def rolls_of(scene: Scene) -> list[RollingBall]:
    """A ball for the picture's shot. Several at once would be no clearer than the still."""
    shots = [mark for mark in scene.marks if isinstance(mark, Trail) and mark.style in AIMS]
    if len(shots) != 1:
        return []
    [shot] = shots
    steps = [(that.row - this.row, that.column - this.column) for this, that in pairwise(shot.cells)]
    hits = [at for at, (arrives, leaves) in zip(count(1), pairwise(steps)) if arrives != leaves]
    return [RollingBall(style=shot.style, cells=list(map(str, shot.cells)), hits=hits)]


def at_case(whole: Scene, cases: Sequence[View], number: int) -> Scene:
    """Cases count from 1, and 0 is the whole."""
    if not number:
        return whole
    scene = cases[number - 1].scene
    return replace(scene, title=". ".join(filter(None, (whole.title, scene.title))))


def live_cases(scene: Scene, cases: Sequence[View], number: int) -> Live:
    """The buttons for the cases, and the ball that rolls in `scene`."""
    live = Live(rolls=rolls_of(scene) if number or not cases else [], take=number)
    if cases:
        live["cases"] = ["Whole", *(case.label for case in cases)]
        live["case"] = number
    if number and cases[number - 1].before:
        live["rolling"] = cases[number - 1].before
    return live
