"""Givens, placed digits and pencil marks, with their rings and strikes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from poolkit.grid import CELLS, Cell
from poolkit.pictures.canvas import Canvas, Layer, Line, Pen, box, place
from poolkit.pictures.scene import GONE, Ring, Scene, Stop
from poolkit.pictures.theme import Theme, contrast, legible, mixed

SMALL, LARGE = 0.165, 0.2  # the height of a pencil mark: among many, and among few
ALONE = 0.27  # and of one that an argument picks out
FEW = 130  # pencil marks on one board
MOST_HUDDLED = 6  # more would reach the corner where a shot stops
STOPS = "stops"  # the tone of a digit on which a shot of that length stops
KEYPAD = {n + 1: complex(n % 3 - 1, n // 3 - 1) for n in range(9)}
ROWS = {4: (2, 2), 5: (3, 2), 6: (3, 3), 7: (2, 3, 2), 8: (3, 3, 2), 9: (3, 3, 3)}  # how marks huddle on a ball
# Places that a line through the middle of a cell misses.
SIDINGS = [complex(x, y) for y in (-0.36, -0.15, 0.15, 0.36) for x in (-0.35, -0.14, 0.14, 0.35)]
ON_A_DISC = [0.72 * spot for spot in SIDINGS if abs(spot) < 0.45]
CORNERS = [complex(x, y) for y in (-0.31, 0, 0.31) for x in (-0.31, 0, 0.31)]

Segment = tuple[complex, complex]


class Ground(NamedTuple):
    """What a cell's digits are written on."""

    colour: str
    cloth: str  # round any disc that they are on
    round: bool = False  # on a disc
    huddled: bool = False  # the pencil marks leave the corners free
    stop: complex = 0  # the corner that they leave for a shot's stop
    lettered: bool = False  # they leave the top left one free
    ball: bool = False
    name: str = ""
    quiet: bool = False  # its digit plays no part
    lined: bool = False  # scenery runs under its digits


def paint_digits(
    canvas: Canvas, theme: Theme, scene: Scene, grounds: Mapping[Cell, Ground], lines: Iterable[Line]
) -> None:
    """Pencil marks step aside for the `lines`, and digits get a thin edge against them, so no line is cut."""
    stretches = crossing(lines)
    struck = set(scene.struck)
    rings = sorted((mark for mark in scene.marks if isinstance(mark, Ring)), key=lambda ring: weight(ring.tone))
    tones = {(ring.cell, ring.digit): ring.tone for ring in rings}
    stops = {(stop.cell, stop.length) for stop in scene.marks if isinstance(stop, Stop) and stop.works}
    few = sum(map(len, scene.pencil.values())) <= FEW
    for cell in CELLS:
        centre = place(cell)
        ground = grounds[cell]
        crossed = stretches.get(cell, [])
        if not canvas.window.holds(centre):
            continue
        if digit := scene.givens.get(cell) or scene.digits.get(cell):
            role = "given" if cell in scene.givens else "supposed" if cell in scene.supposed else "digit"
            tone = STOPS if (cell, digit) in stops else tones.get((cell, digit))
            _digit(canvas, theme, cell, digit, role, ground, tone, bool(crossed) or ground.lined)
        elif digits := scene.pencil.get(cell, ()):
            spots, height = _spots(digits, ground, [(a - centre, b - centre) for a, b in crossed], few)
            alone = few and len(digits) == 1 and not crossed
            if alone and ((cell, digits[0]) in tones or (cell, digits[0]) in struck):
                spots, height = [0j], ALONE * canvas.zoom**0.5
            thinned = any((cell, digit) in struck for digit in digits)
            for digit, spot in zip(digits, spots, strict=True):
                mark = _Mark(canvas, theme, centre + spot, height, ground.colour, {"cell": str(cell), "digit": digit})
                tone = tones.get((cell, digit))
                if (crossed or ground.lined) and tone != "focus":
                    mark.write(Layer.HALOS, "pencil", Pen(None, ground.colour, 0.05), thinned)
                if (cell, digit) in struck:
                    mark.struck("slash")
                elif tone == GONE:
                    mark._replace(height=min(height, LARGE)).struck("faint")
                else:
                    mark.alive(tone, bold=bool(tone) or thinned, quiet=cell in scene.standing)
                wide, high = (0.7, 0.7) if tone else (0.45, 0.55)
                canvas.take(mark.at, wide * height, high * height, 8)


def weight(tone: str) -> int:
    """Of two tones on one thing, the heavier shows."""
    return {GONE: -1, "evidence": 0, "blocker": 1}.get(tone, 2)


def _digit(
    canvas: Canvas, theme: Theme, cell: Cell, digit: int, role: str, ground: Ground, tone: str | None, crossed: bool
) -> None:
    centre = place(cell)
    about: dict[str, Any] = {"cell": str(cell), "digit": digit}
    behind = ground.colour
    if tone == STOPS and not ground.ball:
        behind = theme["stop works"]
        canvas.disc(Layer.CHIPS, "ring", centre, 0.33, Pen(behind, legible(theme["works"], behind), 0.055), **about)
    elif role == "supposed":
        pen = Pen(None, theme.on(ground.cloth, role), 0.035, (0.09, 0.085))
        canvas.path(Layer.CHIPS, role, [_square(centre, 0.43 if ground.round else 0.38)], pen, **about)
    elif tone and tone != GONE:
        behind = _pick_out(canvas, theme, centre, 0.43 if ground.round else 0.34, tone, ground, about)
    colour = theme.on(behind, role)
    if ground.ball and role != "supposed" and contrast(colour, behind) < 4.5:  # a coloured ball needs more
        colour = theme.on(behind)
    if ground.quiet and not ground.ball:
        colour = legible(mixed(colour, behind, 0.5), behind)
    at, height = (centre - 0.075j, 0.33) if ground.name else (centre, 0.43)
    if digit > 99:  # a heat map's count
        height = 0.3
    bold = role == "given"
    if role == "supposed":
        at -= 0.075
        height = min(height, 0.38)
        canvas.text(Layer.DIGITS, role, "?", at + 0.255 - 0.04j, 0.22, Pen(colour), bold=True, **about)
    if crossed:
        canvas.text(Layer.HALOS, role, str(digit), at, height, Pen(None, behind, 0.11), bold, **about)
    canvas.text(Layer.DIGITS, role, str(digit), at, height, Pen(colour), bold, **about)
    if ground.name:
        canvas.text(Layer.DIGITS, role, ground.name, centre + 0.2j, 0.11, Pen(theme.on(behind)), bold=True, **about)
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

    def alive(self, tone: str | None, bold: bool, quiet: bool) -> None:
        canvas, theme, at, height, behind, about = self
        if tone:
            behind = _pick_out(canvas, theme, at, 0.68 * height, tone, Ground(behind, behind), about)
        ink = "given" if bold else "faint" if quiet else "pencil"
        self.write(Layer.PENCIL, "pencil", Pen(theme.on(behind, ink)), bold)

    def struck(self, ink: str) -> None:
        canvas, theme, at, height, behind, about = self
        colour = theme.on(behind, ink)
        self.write(Layer.PENCIL, "struck", Pen(colour))
        slash = height * (0.56 - 0.5j)
        canvas.path(Layer.BADGES, "struck", [(at - slash, at + slash)], Pen(None, colour, 0.026), **about)


def _square(at: complex, half: float, rounding: float = 0.3) -> list[complex]:
    corners = box(at, half, half, half * rounding)
    return [*corners, corners[0]]


def _pick_out(
    canvas: Canvas, theme: Theme, at: complex, half: float, tone: str, ground: Ground, about: dict[str, Any]
) -> str:
    """A find is on a solid tile, a reason in a light outline, a blocker in a sharp one. Returns the digit's ground."""
    thick = 0.02 + 0.04 * half
    if tone == "focus" and not ground.round:
        edge = theme.on(ground.colour, "pencil") if half < LARGE else legible(theme[tone], ground.colour)
        pen = Pen(theme["chosen"], edge, 0.014 if half < LARGE else thick)
        canvas.path(Layer.CHIPS, "ring", [_square(at, half)], pen, **about)
        return theme["chosen"]
    pen = Pen(None, legible(theme[tone], ground.cloth), thick if tone == "evidence" else 1.7 * thick)
    layer = Layer.DISCS if ground.round else Layer.CHIPS
    if tone == "focus":  # the ball lies on the tile
        pen = Pen(theme["chosen"], pen.stroke, thick)
        layer = Layer.TILES
    canvas.path(layer, "ring", [_square(at, half, 0 if tone == "blocker" else 0.3)], pen, **about)
    return ground.colour


def _spots(digits: Sequence[int], ground: Ground, lines: Sequence[Segment], few: bool) -> tuple[list[complex], float]:
    """Where a cell's pencil marks go, from its centre, and how high they are."""
    if ground.stop and len(digits) > MOST_HUDDLED:
        return _round_a_stop(len(digits), ground, lines), 0.15 if ground.round else SMALL
    if ground.round or ground.huddled:
        height = LARGE if len(digits) <= 4 and len(digits) != 3 else 0.18 if len(digits) <= 7 else 0.155
        rows = ROWS.get(len(digits), (len(digits),))
        gap = 1.36 * height
        spots = [gap * complex(x - (n - 1) / 2, y - (len(rows) - 1) / 2) for y, n in enumerate(rows) for x in range(n)]
        return spots, height
    height, pitch = (LARGE, 0.28) if few else (SMALL, 0.26)
    keypad = [pitch * KEYPAD[digit] for digit in digits]
    if not ground.lettered and all(_clearance(spot, lines) > 0.7 * height for spot in keypad):
        return keypad, height
    free = [spot for spot in CORNERS[ground.lettered :] if _clearance(spot, lines) > 0.7 * height]
    if len(free) < len(digits):
        sidings = (spot for spot in SIDINGS if not ground.lettered or abs(spot - CORNERS[0]) > 0.25)
        clearest = sorted(sidings, key=lambda spot: -round(_clearance(spot, lines), 2))
        free = clearest[: len(digits)]
        height = SMALL
    elif len(digits) < len(free):
        free = _nearest(keypad, free)
    return sorted(free, key=lambda spot: (spot.imag, spot.real)), height


def _round_a_stop(count: int, ground: Ground, lines: Sequence[Segment]) -> list[complex]:
    corner = ground.stop
    spots = ON_A_DISC if ground.round else SIDINGS
    free = (spot for spot in spots if spot.real * corner.real < 0 or spot.imag * corner.imag < 0)
    clearest = sorted(free, key=lambda spot: -round(_clearance(spot, lines), 2))
    return sorted(clearest[:count], key=lambda spot: (spot.imag, spot.real))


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


def crossing(lines: Iterable[Line]) -> dict[Cell, list[Segment]]:
    """The stretches of line that run through each cell."""
    found = defaultdict(list)
    for start, end in dict.fromkeys(pair for line in lines for pair in pairwise(line)):
        steps = int(4 * abs(end - start)) + 1
        points = (start + (end - start) * n / steps for n in range(steps + 1))
        for cell in {Cell(round(at.imag), round(at.real)) for at in points}:
            if _clearance(place(cell), [(start, end)]) < 0.55:
                found[cell].append((start, end))
    return found
