"""Givens, placed digits and pencil marks, with their rings and strikes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from poolkit.grid import CELLS, Cell
from poolkit.pictures.canvas import Canvas, Layer, Line, Pen, box, place
from poolkit.pictures.scene import GONE, Ring, Scene
from poolkit.pictures.theme import Theme, mixed

SMALL, LARGE = 0.165, 0.2  # the height of a pencil mark: among many, and among few
ALONE = 0.27  # and of one that an argument picks out
FEW = 130  # pencil marks on one board
MOST_CHIPS = 36  # with more marks struck than this, it is the survivors that should stand out
KEYPAD = {n + 1: complex(n % 3 - 1, n // 3 - 1) for n in range(9)}
ROWS = {4: (2, 2), 5: (3, 2), 6: (3, 3), 7: (2, 3, 2), 8: (3, 3, 2), 9: (3, 3, 3)}  # how marks huddle on a ball
# Places that a line through the middle of a cell misses.
SIDINGS = [complex(x, y) for y in (-0.36, -0.15, 0.15, 0.36) for x in (-0.35, -0.14, 0.14, 0.35)]
CORNERS = [complex(x, y) for y in (-0.31, 0, 0.31) for x in (-0.31, 0, 0.31)]

Segment = tuple[complex, complex]


class Ground(NamedTuple):
    """What a cell's digits are written on."""

    colour: str
    round: bool = False  # the pencil marks huddle
    ball: bool = False
    name: str = ""
    quiet: bool = False  # its digit plays no part


def paint_digits(
    canvas: Canvas, theme: Theme, scene: Scene, grounds: Mapping[Cell, Ground], lines: Iterable[Line]
) -> None:
    """Pencil marks step aside for the `lines`, and digits get a thin edge against them, so no line is cut."""
    crossing = _crossing(lines)
    struck = set(scene.struck)
    rings = sorted((mark for mark in scene.marks if isinstance(mark, Ring)), key=lambda ring: weight(ring.tone))
    tones = {(ring.cell, ring.digit): ring.tone for ring in rings}
    few = sum(map(len, scene.pencil.values())) <= FEW
    for cell in CELLS:
        centre = place(cell)
        ground = grounds[cell]
        crossed = crossing.get(cell, [])
        if not canvas.window.holds(centre):
            continue
        if digit := scene.givens.get(cell) or scene.digits.get(cell):
            role = "given" if cell in scene.givens else "supposed" if cell in scene.supposed else "digit"
            _digit(canvas, theme, cell, digit, role, ground, tones.get((cell, digit)), bool(crossed))
        elif digits := scene.pencil.get(cell, ()):
            spots, height = _spots(digits, ground, [(a - centre, b - centre) for a, b in crossed], few)
            if few and len(digits) == 1 and ((cell, digits[0]) in tones or (cell, digits[0]) in struck):
                spots, height = [0j], ALONE * canvas.zoom**0.5
            lost = sum((cell, digit) in struck for digit in digits)
            chips = lost <= (3 - ground.round if len(struck) <= MOST_CHIPS else 0)  # else the survivors stand out
            for digit, spot in zip(digits, spots, strict=True):
                mark = _Mark(canvas, theme, centre + spot, height, ground.colour, {"cell": str(cell), "digit": digit})
                tone = tones.get((cell, digit))
                gone = (cell, digit) in struck
                if gone:
                    mark.struck(chips)
                elif tone == GONE:
                    mark._replace(height=min(height, LARGE)).struck(chip=False, ink="faint")
                else:
                    quiet = ground.quiet and not ground.ball
                    mark.alive(tone, bool(crossed), bold=bool(tone) or not chips, quiet=quiet)
                wide, high, matters = (0.7, 0.7, 8) if tone or gone else (0.4, 0.5, 3)
                canvas.take(mark.at, wide * height, high * height, matters)


def weight(tone: str) -> int:
    """Of two tones on one thing, the heavier shows."""
    return {GONE: -1, "evidence": 0, "blocker": 1}.get(tone, 2)


def _digit(
    canvas: Canvas, theme: Theme, cell: Cell, digit: int, role: str, ground: Ground, tone: str | None, crossed: bool
) -> None:
    centre = place(cell)
    colour = theme.on(ground.colour, role)
    if ground.quiet and not ground.ball:
        colour = mixed(colour, ground.colour, 0.5)
    at, height = (centre - 0.075j, 0.33) if ground.name else (centre, 0.43)
    about: dict[str, Any] = {"cell": str(cell), "digit": digit}
    bold = role == "given"
    if role == "supposed":
        at, height = centre - 0.075, 0.38
        canvas.text(Layer.DIGITS, role, "?", centre + 0.18 - 0.04j, 0.22, Pen(colour), bold=True, **about)
        pen = Pen(None, colour if tone is None else theme[tone], 0.04, (0.09, 0.085))
        canvas.disc(Layer.CHIPS, role, centre, 0.41 if ground.ball else 0.375, pen, **about)
    elif tone and tone != GONE:
        _ring(canvas, centre, 0.385, tone, _ring_pens(theme, tone, 0.065 if tone == "focus" else 0.04), about)
    if crossed:
        canvas.text(Layer.HALOS, role, str(digit), at, height, Pen(None, ground.colour, 0.075), bold, **about)
    canvas.text(Layer.DIGITS, role, str(digit), at, height, Pen(colour), bold, **about)
    if ground.name:
        canvas.text(Layer.DIGITS, role, ground.name, centre + 0.2j, 0.11, Pen(colour), bold=True, **about)
    canvas.take(centre, 0.28 if role == "supposed" or ground.name else 0.18, 0.24, 8)


class _Mark(NamedTuple):
    """One pencil mark in its place."""

    canvas: Canvas
    theme: Theme
    at: complex
    height: float
    behind: str
    about: dict[str, Any]

    def write(self, layer: Layer, role: str, pen: Pen, bold: bool = False) -> None:
        self.canvas.text(layer, role, str(self.about["digit"]), self.at, self.height, pen, bold, **self.about)

    def alive(self, tone: str | None, crossed: bool, bold: bool, quiet: bool) -> None:
        canvas, theme, at, height, behind, about = self
        if tone == "focus":
            behind = theme["chosen"]
            canvas.disc(Layer.CHIPS, "ring", at, 0.74 * height, Pen(behind, theme["outline"], 0.012), **about)
        elif tone:
            _ring(canvas, at, 0.74 * height, tone, _ring_pens(theme, tone, 0.026, behind), about)
        elif crossed:
            self.write(Layer.HALOS, "pencil", Pen(None, behind, 0.04), bold)
        colour = theme.on(behind, "given" if bold else "pencil")
        self.write(Layer.PENCIL, "pencil", Pen(mixed(colour, behind, 0.55) if quiet and not tone else colour), bold)

    def struck(self, chip: bool, ink: str = "slash") -> None:
        canvas, theme, at, height, behind, about = self
        if chip:
            behind = theme["chip"]
            canvas.disc(Layer.CHIPS, "struck", at, 0.76 * height, Pen(behind, theme["struck"], 0.012), **about)
        self.write(Layer.PENCIL, "struck", Pen(mixed(theme.on(behind), behind, 0 if chip else 0.42)))
        slash = height * (0.56 - 0.46j)
        pen = Pen(None, theme.on(behind, ink), 0.024)
        canvas.path(Layer.BADGES, "struck", [(at - slash, at + slash)], pen, **about)


def _ring_pens(theme: Theme, tone: str, thick: float, fill: str | None = None) -> list[Pen]:
    return [Pen(fill, theme["casing"], thick + 0.024), Pen(None, theme[tone], thick)]


def _ring(canvas: Canvas, at: complex, radius: float, tone: str, pens: list[Pen], about: dict[str, Any]) -> None:
    """A blocker's ring is square."""
    for pen in pens:
        if tone == "blocker":
            square = box(at, radius * 0.93, radius * 0.93, radius * 0.2)
            canvas.path(Layer.CHIPS, "ring", [[*square, square[0]]], pen, **about)
        else:
            canvas.disc(Layer.CHIPS, "ring", at, radius, pen, **about)


def _spots(digits: Sequence[int], ground: Ground, lines: Sequence[Segment], few: bool) -> tuple[list[complex], float]:
    """Where a cell's pencil marks go, from its centre, and how high they are."""
    if ground.round:
        height = LARGE if len(digits) <= 4 and len(digits) != 3 else 0.18 if len(digits) <= 7 else 0.155
        rows = ROWS.get(len(digits), (len(digits),))
        gap = 1.36 * height
        spots = [gap * complex(x - (n - 1) / 2, y - (len(rows) - 1) / 2) for y, n in enumerate(rows) for x in range(n)]
        return spots, height
    height, pitch = (LARGE, 0.28) if few else (SMALL, 0.26)
    keypad = [pitch * KEYPAD[digit] for digit in digits]
    if all(_clearance(spot, lines) > 0.7 * height for spot in keypad):
        return keypad, height
    free = [spot for spot in CORNERS if _clearance(spot, lines) > 0.7 * height]
    if len(free) < len(digits):
        clearest = sorted(SIDINGS, key=lambda spot: -round(_clearance(spot, lines), 2))
        free = clearest[: len(digits)]
        height = SMALL
    elif len(digits) < len(free):
        free = _nearest(keypad, free)
    return sorted(free, key=lambda spot: (spot.imag, spot.real)), height


def _nearest(usual: Iterable[complex], free: Iterable[complex]) -> list[complex]:
    """A free spot for each mark, as near as may be to its usual place."""
    left = list(free)
    taken = []
    for wanted in usual:
        gaps = [abs(spot - wanted) for spot in left]
        taken.append(left.pop(gaps.index(min(gaps))))
    return taken


def _clearance(at: complex, lines: Iterable[Segment]) -> float:
    gaps = (abs(a + (b - a) * min(max(((at - a) / (b - a or 1)).real, 0), 1) - at) for a, b in lines)
    return min(gaps, default=1.0)


def _crossing(lines: Iterable[Line]) -> dict[Cell, list[Segment]]:
    """The stretches of line that run through each cell."""
    crossing = defaultdict(list)
    for start, end in dict.fromkeys(pair for line in lines for pair in pairwise(line)):
        steps = int(4 * abs(end - start)) + 1
        points = (start + (end - start) * n / steps for n in range(steps + 1))
        for cell in {Cell(round(at.imag), round(at.real)) for at in points}:
            if _clearance(place(cell), [(start, end)]) < 0.55:
                crossing[cell].append((start, end))
    return crossing
