"""A shot's counts: small and plain beside its line, and ringed where it stops. Each lies inside its cell."""

from collections.abc import Mapping
from typing import Any

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, place
from poolkit.pictures.digits import Ground
from poolkit.pictures.lanes import Reach
from poolkit.pictures.scene import Scene, Stop, Trail
from poolkit.pictures.theme import Theme, legible
from poolkit.pictures.trails import RING, Laid, colour_of_trail, is_ringed, name_of, paint_cross

HEIGHT = 0.175  # of a plain count
TIGHT = 0.17  # the radius of a stop that shares its cell
MOST_COUNTS = 20  # in a fan with more than this, only the last cell of each trail is numbered
CORNERS = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]

Count = tuple[int, Cell]


def paint_counts(
    canvas: Canvas, theme: Theme, laid: Laid, scene: Scene, grounds: Mapping[Cell, Ground]
) -> dict[Count, complex]:
    """Returns where each stop went."""
    stops = [mark for mark in scene.marks if isinstance(mark, Stop)]
    verdicts: dict[Count, bool | None] = {(stop.length, stop.cell): stop.works for stop in stops}
    counts: dict[Count, tuple[Trail, Reach]] = {}
    for trail, moves in laid:
        for number, move in enumerate(moves, 1):
            counts.setdefault((number, move.cell), (trail, move))
        if is_ringed(trail, stops):
            verdicts.setdefault((len(moves), moves[-1].cell), None)
    counts = {count: user for count, user in counts.items() if canvas.window.holds(place(count[1]))}
    digits = {**scene.givens, **scene.digits}
    spots = {}
    for number, cell in (count for count in counts if count in verdicts):
        if verdicts[number, cell] and digits.get(cell) == number:  # the digit itself is ringed
            continue
        trail, move = counts[number, cell]
        crowded = cell in digits or cell in scene.pencil or sum(other == cell for _, other in counts) > 1
        spots[number, cell] = _stop(canvas, theme, trail, move, number, verdicts[number, cell], crowded)
    for _, moves in laid:  # no count or tag should lie on a shot
        for move in moves:
            for part in (0.17, 0.33, 0.5, 0.67, 0.83, 1):
                canvas.take(move.start + part * (move.end - move.start), 0.05, 0.05, 3)
    if stops or len(counts) <= MOST_COUNTS:
        for (number, cell), (trail, move) in counts.items():
            if (number, cell) not in verdicts:
                _plain(canvas, theme, trail, move, number, grounds[cell])
    return spots


def _about(trail: Trail, move: Reach, number: int) -> dict[str, Any]:
    return {"trail": name_of(trail), "cell": str(move.cell), "count": number}


def _stop(
    canvas: Canvas, theme: Theme, trail: Trail, move: Reach, number: int, works: bool | None, crowded: bool
) -> complex:
    """On its line if there is room, or else on the way in. One that fails has a cross on its rim."""
    radius = TIGHT if crowded else RING
    reach = 0.49 - radius
    way_in = -move.way / max(abs(move.way.real), abs(move.way.imag))
    lane = move.end - place(move.cell)
    offsets = [lane + way_in * reach * crowded]
    if crowded:
        offsets += sorted((corner * reach for corner in CORNERS), key=lambda offset: abs(offset - offsets[0]))
    at = canvas.room([_inside(move.cell, offset, reach) for offset in offsets], radius * 0.9, radius * 0.9)
    fill = theme["stop works" if works else "stop fails"]
    rim = legible(colour_of_trail(theme, trail) if works is None else theme["works" if works else "fails"], fill)
    about = _about(trail, move, number)
    canvas.disc(Layer.BADGES, "casing", at, radius + 0.04, Pen(theme["stop fails"]), **about)
    canvas.disc(Layer.BADGES, "count", at, radius, Pen(fill, rim, 0.055 if works else 0.03), **about)
    ink = rim if works is False else theme.on(fill)
    canvas.text(Layer.COUNTS, "count", str(number), at, 1.1 * radius, Pen(ink), True, **about)
    if works is False:
        corner = at + radius * (0.8 - 0.8j)
        paint_cross(canvas, theme, corner, 0.075, Layer.SLASHES, "count", **about)
        canvas.take(corner, 0.07, 0.07, 8)
    return at


def _plain(canvas: Canvas, theme: Theme, trail: Trail, move: Reach, number: int, ground: Ground) -> None:
    """Beside the line, as near the cell's centre as there is room."""
    lane = move.end - place(move.cell)
    turns = (-1j, 1j, 1, 0.7 - 0.7j, 0.7 + 0.7j, -0.7 - 0.7j, -0.7 + 0.7j)
    offsets = [] if ground.ball else [lane + move.way * turn * gap for gap in (0.2, 0.3) for turn in turns]
    offsets += sorted((corner * 0.38 for corner in CORNERS), key=lambda offset: abs(offset + move.way))
    if ground.ball:
        offsets = [offset for offset in offsets if offset.real and offset.imag]
    at = canvas.room([_inside(move.cell, offset, 0.38) for offset in offsets], 0.09, 0.1)
    behind = ground.cloth if ground.ball else ground.colour
    about = _about(trail, move, number)
    canvas.text(Layer.HALOS, "count", str(number), at, HEIGHT, Pen(None, behind, 0.06), True, **about)
    ink = legible(colour_of_trail(theme, trail), behind)
    canvas.text(Layer.COUNTS, "count", str(number), at, HEIGHT, Pen(ink), True, **about)


def _inside(cell: Cell, offset: complex, reach: float) -> complex:
    across, down = (min(max(part, -reach), reach) for part in (offset.real, offset.imag))
    return place(cell) + complex(across, down)
