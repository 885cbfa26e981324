"""Givens, placed digits and pencil marks, with their rings and strikes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from poolkit.grid import CELLS, Cell
from poolkit.marks import Point, Ring, Scene, Stroke, Trail
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, circle, place, segments
from poolkit.pictures.lettering import CAPITAL, width
from poolkit.pictures.theme import Theme

PENCIL = 0.16  # the height of a pencil mark


class Ground(NamedTuple):
    """What a cell's digits are written on."""

    colour: str
    tight: bool = False  # the pencil marks huddle, as on a ball
    name: str = ""


def paint_digits(
    canvas: Canvas,
    theme: Theme,
    scene: Scene,
    grounds: Mapping[Cell, Ground],
    strokes: Sequence[Stroke],
) -> None:
    """`strokes` are the lines that digits would be lost on."""
    trails = (mark.cells for mark in scene.marks if isinstance(mark, Trail))
    crossed = _crossed([*trails, *(stroke.points for stroke in strokes)])
    rings = (mark for mark in scene.marks if isinstance(mark, Ring))
    by_weight = sorted(rings, key=lambda ring: ("evidence", "blocker", "focus").index(ring.tone))
    tones = {(ring.cell, ring.digit): ring.tone for ring in by_weight}
    struck = set(scene.struck)
    slashes = []

    def write(text: str, at: complex, height: float, kind: str, bold: bool) -> None:
        colour = ground.colour
        if cell in crossed:  # the line fades out under the digit, unless it is broad enough to write on
            if height == PENCIL and not ground.tight:
                colour = next((theme[stroke.ink] for stroke in strokes if _bears(stroke, at)), colour)
            wide, high = width(text, bold) * height / CAPITAL / 2, height * 0.61
            canvas.add(
                Layer.HALOS, box(wide, high, min(wide, high)), Pen(colour if height == PENCIL else colour + "e0"), at
            )
        canvas.write(Layer.DIGITS, text, at, height, theme.on(colour, kind), bold)

    for cell in CELLS:
        centre, ground = place(cell), grounds[cell]
        if digit := scene.givens.get(cell) or scene.digits.get(cell):
            given, height = cell in scene.givens, 0.33 if ground.name else 0.43
            write(str(digit), centre - 0.075j * bool(ground.name), height, "given" if given else "digit", given)
            if ground.name:
                write(ground.name, centre + 0.19j, 0.11, "given", True)
            if tone := tones.get((cell, digit)):
                _ring(canvas, theme, centre, 0.385, tone, 0.065 if tone == "focus" else 0.035)
            canvas.take(centre, 0.2, 0.26)
            continue
        pitch = 0.2 if ground.tight else 0.245
        for digit in scene.pencil.get(cell, ()):
            at = centre + pitch * complex((digit - 1) % 3 - 1, (digit - 1) // 3 - 1)
            tone, radius = tones.get((cell, digit)), 0.122
            if (cell, digit) in struck:
                canvas.add(Layer.CHIPS, circle(radius - 0.014), Pen(theme["chip"]), at)
                canvas.write(Layer.DIGITS, str(digit), at, PENCIL, theme["struck"])
                slashes.append((at + radius * (-0.8 + 0.62j), at + radius * (0.8 - 0.62j)))
            elif tone == "focus":
                canvas.add(Layer.CHIPS, circle(radius), Pen(theme["chosen"], theme["outline"], 0.012), at)
                canvas.write(Layer.DIGITS, str(digit), at, PENCIL, theme.on(theme["chosen"]), bold=True)
            else:
                write(str(digit), at, PENCIL, "given" if tone else "pencil", bool(tone))
            if tone and (tone != "focus" or (cell, digit) in struck):
                _ring(canvas, theme, at, radius, tone, 0.024)
            canvas.take(at, *((radius, radius) if tone or (cell, digit) in struck else (0.055, PENCIL / 2)))
    if slashes:
        canvas.add(Layer.BADGES, segments(slashes), Pen(None, theme["struck"], 0.022))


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
