"""Givens, placed digits and pencil marks, with their rings and strikes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from poolkit.grid import CELLS, Cell
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, circle, place, segments
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.theme import Theme
from poolkit.scene import Point, Ring, Scene, Shade, Stroke, Trail

PENCIL = 0.16  # the height of a pencil mark
SPOT = 0.122  # the radius of its ring
SLASH = 0.1 - 0.075j
MOST_CHIPS = 36  # with more marks struck than this, it is the survivors that should stand out


class Ground(NamedTuple):
    """What a cell's digits are written on."""

    colour: str
    tight: bool = False  # the pencil marks huddle, as on a ball
    ball: bool = False  # lines pass under it
    name: str = ""


def paint_digits(
    canvas: Canvas, theme: Theme, scene: Scene, grounds: Mapping[Cell, Ground], strokes: Sequence[Stroke]
) -> None:
    """`strokes` are the lines that digits would be lost on."""
    trails = [mark.cells for mark in scene.marks if isinstance(mark, Trail)]
    crossed = _crossed([*trails, *(stroke.points for stroke in strokes)])
    rings = (mark for mark in scene.marks if isinstance(mark, Ring))
    by_weight = sorted(rings, key=lambda ring: ("evidence", "blocker", "focus").index(ring.tone))
    tones = {(ring.cell, ring.digit): ring.tone for ring in by_weight}
    struck = set(scene.struck)
    slashes: dict[str, list[tuple[complex, complex]]] = defaultdict(list)
    playing = sum(isinstance(mark, Trail) and mark.style != "route" for mark in scene.marks) > 1
    involved = {cell for mark in scene.marks if isinstance(mark, Shade) for cell in mark.cells}
    involved |= {cell for cell, _ in (*tones, *struck)} | {cells[-1] for cells in trails if cells}

    def write(text: str, at: complex, height: float, kind: str) -> str:
        """Write on the current cell, and return the colour behind."""
        behind, bold = ground.colour, kind == "given"
        if cell in crossed and not ground.ball:  # a line breaks for the digit, unless it is broad enough to write on
            if height == PENCIL and not ground.tight:
                behind = next((theme[stroke.ink] for stroke in strokes if _bears(stroke, at)), behind)
            wide, high = width(text, bold) * height / CAPITAL / 2 + 0.012, height * 0.5 + 0.028
            canvas.add(Layer.HALOS, box(wide, high, min(wide, high)), Pen(behind + "e0" * (height > PENCIL)), at)
        canvas.write(Layer.DIGITS, text, at, height, theme.on(behind, kind), bold)
        return behind

    for cell in CELLS:
        centre, ground = place(cell), grounds[cell]
        if digit := scene.givens.get(cell) or scene.digits.get(cell):
            kind = "given" if cell in scene.givens else "digit"
            write(str(digit), centre - 0.075j * bool(ground.name), 0.33 if ground.name else 0.43, kind)
            if ground.name:
                write(ground.name, centre + 0.19j, 0.11, "given")
            if tone := tones.get((cell, digit)):
                _ring(canvas, theme, centre, 0.385, tone, 0.065 if tone == "focus" else 0.035)
            canvas.take(centre, 0.2, 0.26, 4)
            continue
        for digit in scene.pencil.get(cell, ()):
            at = centre + (0.2 if ground.tight else 0.245) * complex((digit - 1) % 3 - 1, (digit - 1) // 3 - 1)
            tone, gone = tones.get((cell, digit)), (cell, digit) in struck
            if gone and len(struck) > MOST_CHIPS:
                behind = write(str(digit), at, PENCIL, "faint")
                slashes[theme.on(behind, "slash")].append((at - SLASH, at + SLASH))
            elif gone:
                canvas.add(Layer.CHIPS, circle(SPOT + 0.008), Pen(theme["chip"], theme["struck"], 0.01), at)
                canvas.write(Layer.DIGITS, str(digit), at, PENCIL, theme.on(theme["chip"]))
                slashes[theme["struck"]].append((at - SLASH, at + SLASH))
            elif tone == "focus":
                canvas.add(Layer.CHIPS, circle(SPOT), Pen(theme["chosen"], theme["outline"], 0.012), at)
                canvas.write(Layer.DIGITS, str(digit), at, PENCIL, theme.on(theme["chosen"]), bold=True)
            else:  # among shots and pots, the pencil marks that play no part stand back
                faint = playing and cell not in involved and not ground.ball
                write(str(digit), at, PENCIL, "given" if tone else "faint" if faint else "pencil")
            if tone and (tone != "focus" or gone):
                _ring(canvas, theme, at, SPOT, tone, 0.024)
            canvas.take(at, *((SPOT, SPOT, 8) if tone or gone else (0.055, PENCIL / 2, 1)))
    for colour, ends in slashes.items():
        canvas.add(Layer.BADGES, segments(ends), Pen(None, colour, 0.024))


def _ring(canvas: Canvas, theme: Theme, at: complex, radius: float, tone: str, thick: float) -> None:
    """A blocker's ring is square."""
    shape = box(radius * 0.93, radius * 0.93, radius * 0.2) if tone == "blocker" else circle(radius)
    canvas.add(Layer.HALOS, shape, Pen(None, theme["casing"], thick + 0.024), at)
    canvas.add(Layer.DIGITS, shape, Pen(None, theme[tone], thick), at)


def _bears(stroke: Stroke, at: complex) -> bool:
    for start, end in pairwise(map(place, stroke.points)):
        along = min(max(((at - start) / (end - start or 1)).real, 0), 1)
        if abs(start + (end - start) * along - at) < (stroke.width - PENCIL) / 2:
            return True
    return False


def _crossed(lines: Iterable[Iterable[Point]]) -> set[Cell]:
    """The cells whose digits these lines run under."""
    crossed = set()
    for start, end in {pair for points in lines for pair in pairwise(map(place, points))}:
        steps = int(4 * abs(end - start)) + 1
        for at in (start + (end - start) * n / steps for n in range(steps + 1)):
            cell = Cell(round(at.imag), round(at.real))
            if max(abs(at.imag - cell.row), abs(at.real - cell.column)) < 0.42:
                crossed.add(cell)
    return crossed
