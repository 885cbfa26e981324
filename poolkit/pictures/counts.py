"""A shot's counts. Each lies inside its cell, since it is the cell's centre that the rule counts."""

from collections.abc import Collection, Iterable

from poolkit.grid import Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, place
from poolkit.pictures.lanes import Stretch
from poolkit.pictures.scene import Stop, Trail
from poolkit.pictures.theme import Theme
from poolkit.pictures.trails import Laid, colour_of_trail, name_of

COUNT, CORNER, STOP = 0.155, 0.145, 0.2  # radii
MOST_COUNTS = 20  # in a fan with more than this, only the last cell of each trail is numbered
CORNERS = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def paint_counts(
    canvas: Canvas, theme: Theme, laid: Laid, written: Collection[Cell], stops: Iterable[Stop]
) -> dict[tuple[int, Cell], complex]:
    """Returns where each count went."""
    spots = {}
    verdicts = {(stop.length, stop.cell): stop.works for stop in stops}
    counts: dict[tuple[int, Cell], list[tuple[Trail, Stretch]]] = {}
    for trail, moves in laid:
        for number, move in enumerate(moves, 1):
            counts.setdefault((number, move.cell), []).append((trail, move))
    fan = len(counts) > MOST_COUNTS and not verdicts
    # Those that the argument is about choose their places first.
    for number, cell in sorted(counts, key=lambda count: count not in verdicts):
        users = counts[number, cell]
        final = any(len(trail.cells) == number + 1 for trail, _ in users)
        if (fan and not final) or not canvas.window.holds(place(cell)):
            continue
        colours = {colour_of_trail(theme, trail) for trail, _ in users}
        rim = colours.pop() if len(colours) == 1 else theme["arrow"]
        fill = rim if final else theme["casing"]
        radius = CORNER if cell in written else COUNT * canvas.zoom**0.7
        if (number, cell) in verdicts:
            fill = theme["count works" if verdicts[number, cell] else "count fails"]
            rim = theme["count rim"]
            radius = STOP * canvas.zoom**0.5 if cell not in written else radius * 1.1
        trail, move = users[0]
        shared = sum(other == cell for _, other in counts) > 1
        at = canvas.room(_places(move, radius, cell in written, shared), radius * 0.9, radius * 0.9)
        spots[number, cell] = at
        about = {"trail": name_of(trail), "cell": str(cell), "count": number}
        canvas.disc(Layer.BADGES, "count", at, radius, Pen(fill, rim, 0.024), **about)
        canvas.text(Layer.COUNTS, "count", str(number), at, 1.2 * radius, Pen(theme.on(fill)), True, **about)
    return spots


def _places(move: Stretch, radius: float, written: bool, shared: bool) -> list[complex]:
    """On its line if there is room: at the centre, or else on the way in. All lie wholly in the cell."""
    centre = place(move.cell)
    reach = 0.49 - radius
    way_in = -move.way / max(abs(move.way.real), abs(move.way.imag))
    lane = move.end - centre
    offsets = [lane + way_in * reach]
    if not written:
        offsets.insert(0, lane + way_in * 0.17 if shared else lane)
    offsets += sorted((corner * reach for corner in CORNERS), key=lambda offset: abs(offset - offsets[0]))
    return [centre + complex(_clamped(offset.real, reach), _clamped(offset.imag, reach)) for offset in offsets]


def _clamped(value: float, most: float) -> float:
    return min(max(value, -most), most)
