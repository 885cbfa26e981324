"""A deduction's sentence and picture, and how paths that would hide each other get panels of their own."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from poolkit.engine.phrases import MOST_DRAWN
from poolkit.pictures.scene import Inset, Jotting, Mark, Ring, Shade, Trail
from poolkit.support.groups import Group

Verdict = str | Callable[[Trail], str]  # what is wrong with the closed paths in a picture
STRAIGHT = ("pot", "arrow")  # trails that never tangle


class Reason(NamedTuple):
    """A sentence and its picture."""

    rule: str  # the kind of step
    text: str
    marks: tuple[Mark, ...] = ()
    clause: str = ""
    insets: tuple[Inset, ...] = ()
    jottings: tuple[Jotting, ...] = ()
    pencil: Group = 0  # the pencil marks to show, besides those that are ringed or struck
    supposed: Group = 0  # the digits that a what-if forces


class Picture(NamedTuple):
    """What is drawn on the board, and the panels beside it."""

    marks: tuple[Mark, ...]
    insets: tuple[Inset, ...] = ()


def untangled(marks: Iterable[Mark], verdict: Verdict = "ruled out", closed: int = 0) -> Picture:
    """Move paths that would hide each other to panels. `closed` counts all that are ruled out, drawn or not."""
    marks = tuple(dict.fromkeys(marks))
    paths = [mark for mark in marks if isinstance(mark, Trail) and mark.style not in STRAIGHT]
    if not _tangled(paths):
        return Picture(marks)
    live = [path for path in paths if not path.closed]
    dead = [path for path in paths if path.closed]
    live_moved = live if _tangled(live) else []
    room = max(2, MOST_DRAWN - len(live_moved))
    dead_shown = dead[:room]
    opening = "Such as " if len(dead_shown) < max(closed, len(dead)) else ""

    insets = [Inset(_title(path), _around(path, marks)) for path in live_moved]
    for path in dead_shown:
        wrong = verdict if isinstance(verdict, str) else verdict(path)
        insets.append(Inset(opening + _title(path), _around(path, marks), wrong))
    moved = [*live_moved, *dead]
    staying = tuple(mark for mark in marks if mark not in moved)
    return Picture(staying, tuple(insets))


def _title(path: Trail) -> str:
    aim = f", {path.style} English" if path.style in ("left", "right") else ""
    return f"{path.cells[0]} to {path.cells[-1]}{aim}"


def _around(path: Trail, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """The path, with the shading along it and the rings at its ends."""
    shades = []
    for mark in marks:
        if isinstance(mark, Shade) and mark.tone != "evidence":
            along = tuple(cell for cell in mark.cells if cell in path.cells)
            shades.append(mark._replace(cells=along))
    ends = path.cells[0], path.cells[-1]
    rings = [mark for mark in marks if isinstance(mark, Ring) and mark.cell in ends]
    return *shades, *rings, path


def _tangled(paths: list[Trail]) -> bool:
    """Whether they keep running over the same cells, or are more than three. The legs of one path count as one."""
    legs = [path for path in paths if path.style == "route" and not path.closed]
    starts = {leg.cells[0] for leg in legs}
    ends = {leg.cells[-1] for leg in legs}
    one_path = len(starts) == len(ends) == len(paths)
    if len(paths) > 3 and not one_path:
        return True
    visits = Counter(cell for path in paths for cell in set(path.cells[1:-1]))
    repeats = visits.total() - len(visits)
    return repeats > 2
