"""What a picture shows, as plain data. Rules describe; `poolkit.pictures` paints."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from poolkit.grid import CELLS, Candidate, Cell, Direction, Grid, cells_of

# (row, column), where a cell's centre has whole numbers: a Cell is a Point.
Point = tuple[float, float]

# focus: what the sentence is about; evidence: what it rests on; blocker: what stands in the way.
Tone = Literal["focus", "evidence", "blocker"]
TONES: tuple[Tone, ...] = ("evidence", "blocker", "focus")  # from the quietest
SUPPOSED_PATH = "supposed path"  # the ink of path that is drawn only inside a case
GONE = "gone"  # a ring's tone for a pencil mark that went earlier, and is shown because its absence matters


class Shade(NamedTuple):
    """Highlighted cells."""

    cells: tuple[Cell, ...]
    tone: Tone | str = "evidence"  # or any colour


class Ring(NamedTuple):
    """Picks out one pencil mark, or the digit if the cell is filled. It is squarish, unlike a ball or a stop."""

    cell: Cell
    digit: int
    tone: Tone | str = "evidence"


class Trail(NamedTuple):
    """A path from its first cell to its last: a shot (by aim), a leg's route, a pot's line, or a plain arrow."""

    cells: tuple[Cell, ...]
    style: Literal["centre", "left", "right", "route", "pot", "arrow", "ghost"] = "arrow"
    closed: bool = False  # ruled out, so it ends in a cross
    counts: bool = False  # number the cells after the first
    colour: str = ""  # a writer's own, in place of the style's


class Label(NamedTuple):
    """A few characters pinned to a cell."""

    cell: Cell
    text: str
    colour: str = ""


class Stop(NamedTuple):
    """Where a roll of some length ends. That count is ringed, as working or failing. A label after it is its tag."""

    cell: Cell
    length: int
    works: bool


class Dot(NamedTuple):
    """A Snooker player's note that a ball may be potted from here, with its initials. With none, it is a small pip."""

    cell: Cell
    ink: str
    tag: str
    sure: bool = False  # then its 8 lies on a tile of the ball's colour
    struck: bool = False


class Band(NamedTuple):
    """A cell of a Snooker leg, coloured by its place in the band order, with a letter in its corner."""

    cell: Cell
    place: int  # from 0
    letter: str


class Heading(NamedTuple):
    """Which shots from this cell the main board has, when their rivals are in insets. All are then drawn alike."""

    cell: Cell
    text: str


class Area(NamedTuple):
    """Scenery: a filled polygon. The theme gives each `ink` its colour."""

    corners: tuple[Point, ...]
    ink: str


class Stroke(NamedTuple):
    """Scenery: a line, with its width in cells."""

    points: tuple[Point, ...]
    ink: str
    width: float = 0.2


class Disc(NamedTuple):
    """Scenery: a ball, bumper, hole or pocket."""

    cell: Cell
    ink: str
    radius: float = 0.42
    called: str = ""  # if not by its ink: a pocket is drawn as a hole


class Pointer(NamedTuple):
    """Scenery: an arrow on a ball."""

    cell: Cell
    direction: Direction


class Cage(NamedTuple):
    """Scenery: a dashed outline with a small label."""

    cells: tuple[Cell, ...]
    label: str = ""


Mark = Shade | Ring | Trail | Label | Stop | Dot | Band | Heading | Area | Stroke | Disc | Pointer | Cage


class Inset(NamedTuple):
    """One case of an argument, for a small board of its own that is cropped to its marks."""

    title: str  # which case: "5 east, left English"
    marks: tuple[Mark, ...]
    verdict: str = ""  # "row 7 has its 5"
    works: bool = False
    board: Scene | None = None  # what lies under the marks, if not the main board


class Jotting(NamedTuple):
    """A small table that a solver pencils beside the grid. Its first row is the heading."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    struck: tuple[tuple[int, int], ...] = ()  # (row, column) of each entry that is ruled out


class Strip(Jotting):
    """A few things in a row, each kept or crossed. The second row has the reasons."""

    __slots__ = ()

    @staticmethod
    def of(title: str, reasons: Iterable[tuple[str, str]]) -> Strip:
        """A thing with a reason is crossed. Neighbours that fare alike share a box."""
        boxes = [(" ".join(thing for thing, _ in alike), why) for why, alike in groupby(reasons, itemgetter(1))]
        struck = tuple((0, n) for n, (_, why) in enumerate(boxes) if why)
        return Strip(title, tuple(zip(*boxes, strict=True)), struck)

    @staticmethod
    def plain(title: str, things: Sequence[tuple[str, bool]]) -> Strip:
        """Each thing, and whether it is crossed."""
        struck = tuple((0, n) for n, (_, crossed) in enumerate(things) if crossed)
        return Strip(title, (tuple(thing for thing, _ in things),), struck)


class Bitmap(NamedTuple):
    """A figure that is drawn already."""

    png: bytes
    aspect: float  # its height over its width
    alt: str


@dataclass(frozen=True)
class Scene:
    """Everything in one picture."""

    marks: tuple[Mark, ...] = ()
    givens: Grid = field(default_factory=dict)
    digits: Grid = field(default_factory=dict)  # placed or entered, and never drawn like a given
    pencil: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)
    struck: tuple[Candidate, ...] = ()  # pencil marks to cross out
    title: str = ""
    caption: str = ""
    used: frozenset[Candidate] | None = None  # the pencil marks that an argument uses; None if there is no argument
    standing: frozenset[Cell] = frozenset()  # cells whose pencil marks are on show, but play no part
    supposed: Grid = field(default_factory=dict)  # those of `digits` that hold only inside a what-if
    insets: tuple[Inset, ...] = ()
    jottings: tuple[Jotting, ...] = ()
    crop: tuple[Cell, ...] = ()  # an author's close-up holds these cells
    figure: Bitmap | None = None  # an author's own, in place of the board

    def holding(self, grid: Grid) -> Scene:
        """With those of the grid's digits written in that are no givens."""
        return replace(self, digits={cell: digit for cell, digit in grid.items() if cell not in self.givens})

    def marked(self, *marks: Mark, **changes: Any) -> Scene:
        """With these marks too, and any other fields changed."""
        return replace(self, marks=tuple(dict.fromkeys((*self.marks, *marks))), **changes)


def with_cells(mark: Any) -> Any:
    """A mark, clue or breach, with cells where its writer put their names."""
    key = next(key for key in mark._fields if key in ("cell", "cells", "points", "corners"))
    if isinstance(place := getattr(mark, key), str):
        return mark._replace(**{key: Cell.of(place) if key == "cell" else cells_of(place)})
    named = (Cell.of(part) if isinstance(part, str) else part for part in place)
    return mark if key == "cell" else mark._replace(**{key: tuple(named)})


def pointed_at(marks: Iterable[Mark]) -> tuple[Cell, ...]:
    """The cells that an argument's marks shade, ring, label or run over."""
    argued = (mark for mark in marks if isinstance(mark, Shade | Trail | Ring | Label | Band))
    each = (mark.cells if isinstance(mark, Shade | Trail) else [mark.cell] for mark in argued)
    return tuple(dict.fromkeys(cell for cells in each for cell in cells))


@lru_cache(32)
def covered_by(area: Area) -> tuple[Cell, ...]:
    """The cells whose centres lie in it or on a side of it. From inside, a ray east crosses an odd number of sides."""
    sides = list(pairwise((*area.corners, area.corners[0])))

    def inside(y: float, x: float) -> int:
        return sum((a > y) != (c > y) and x < b + (d - b) * (y - a) / (c - a) for (a, b), (c, d) in sides) % 2

    return tuple(cell for cell in CELLS if any(inside(cell.row, cell.column + nudge) for nudge in (-0.01, 0.01)))
