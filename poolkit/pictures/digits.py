"""Givens, placed digits and pencil marks, with their rings and strikes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from poolkit.grid import CELLS, Cell
from poolkit.marks import Ring, Scene
from poolkit.pictures.canvas import Canvas, Layer, Pen, box, circle, place, segments
from poolkit.pictures.lettering import glyphs
from poolkit.pictures.theme import Theme


class Ground(NamedTuple):
    """What a cell's digits are written on."""

    colour: str
    round: bool = False  # a disc, so the digits huddle
    name: str = ""


def paint_digits(
    canvas: Canvas,
    theme: Theme,
    scene: Scene,
    rings: Iterable[Ring],
    grounds: Mapping[Cell, Ground],
    crossed: Collection[Cell],
) -> None:
    by_weight = sorted(rings, key=lambda ring: ("evidence", "blocker", "focus").index(ring.tone))
    tones = {(ring.cell, ring.digit): ring.tone for ring in by_weight}
    struck = set(scene.struck)
    slashes = []

    def write(text: str, at: complex, height: float, kind: str, bold: bool) -> None:
        if cell in crossed:
            canvas.add(Layer.HALOS, glyphs(text, height, bold), Pen(ground.colour, ground.colour, 0.075), at)
        canvas.write(Layer.DIGITS, text, at, height, theme.on(ground.colour, kind), bold)

    for cell in CELLS:
        centre, ground = place(cell), grounds[cell]
        if digit := scene.givens.get(cell) or scene.digits.get(cell):
            given, height = cell in scene.givens, 0.33 if ground.name else 0.4 if ground.round else 0.46
            write(str(digit), centre - 0.075j * bool(ground.name), height, "given" if given else "digit", given)
            if ground.name:
                write(ground.name, centre + 0.195j, 0.105, "given", True)
            if tone := tones.get((cell, digit)):
                _ring(canvas, theme, centre, 0.385, tone, 0.065 if tone == "focus" else 0.035)
            canvas.take(centre, 0.2, 0.26)
            continue
        pitch, height = (0.205, 0.15) if ground.round else (0.245, 0.168)
        for digit in scene.pencil.get(cell, ()):
            at = centre + pitch * complex((digit - 1) % 3 - 1, (digit - 1) // 3 - 1)
            tone, radius = tones.get((cell, digit)), pitch * 0.54
            if (cell, digit) in struck:
                canvas.add(Layer.CHIPS, circle(radius - 0.008), Pen(theme["chip"]), at)
                canvas.write(Layer.DIGITS, str(digit), at, height, theme["struck"])
                slashes.append((at + radius * (-0.8 + 0.62j), at + radius * (0.8 - 0.62j)))
            elif tone == "focus":
                canvas.add(Layer.CHIPS, circle(radius), Pen(theme["chosen"], theme["outline"], 0.012), at)
                canvas.write(Layer.DIGITS, str(digit), at, height, theme.on(theme["chosen"]), bold=True)
            else:
                write(str(digit), at, height, "given" if tone else "pencil", bool(tone))
            if tone and (tone != "focus" or (cell, digit) in struck):
                _ring(canvas, theme, at, radius, tone, 0.024)
            canvas.take(at, *((radius, radius) if tone or (cell, digit) in struck else (0.055, height / 2)))
    if slashes:
        canvas.add(Layer.BADGES, segments(slashes), Pen(None, theme["struck"], 0.022))


def _ring(canvas: Canvas, theme: Theme, at: complex, radius: float, tone: str, width: float) -> None:
    """A blocker's ring is square."""
    shape = box(radius * 0.93, radius * 0.93, radius * 0.2) if tone == "blocker" else circle(radius)
    canvas.add(Layer.HALOS, shape, Pen(None, theme["casing"], width + 0.024), at)
    canvas.add(Layer.DIGITS, shape, Pen(None, theme[tone], width), at)
