"""Lay trails side by side where they would hide each other."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise
from math import gcd
from typing import NamedTuple

from poolkit.grid import Cell
from poolkit.pictures.canvas import place
from poolkit.pictures.scene import Trail

LANE = 0.3  # between neighbours
ROAD = 0.6  # from the first lane to the last, at most


class Straight(NamedTuple):
    """A straight part of a trail. Trails that agree up to there share one line."""

    style: str
    so_far: tuple[Cell, ...]
    step: complex  # from one cell to the next
    thin: bool

    @property
    def heading(self) -> complex:
        return self.step / abs(self.step)


class Reach(NamedTuple):
    """One step of a trail, shifted into its lane."""

    start: complex
    end: complex
    way: complex  # of length 1
    cell: Cell  # where it arrives


def thin(trail: Trail) -> bool:
    """A closed route is drawn apart from the open ones, which it would pass for."""
    return trail.closed and trail.style == "route"


def in_lanes(trails: Sequence[Trail], road: float = ROAD) -> list[list[Reach]]:
    runs = [_runs(trail) for trail in trails]
    covered: dict[Straight, set[complex]] = defaultdict(set)  # the midpoints of its steps
    for trail, own in zip(trails, runs, strict=True):
        for (start, end), run in zip(pairwise(map(place, trail.cells)), own, strict=True):
            laned = trail.style != "pot" and trail.colour != "inked"
            steps = round(abs(end - start) / abs(run.step)) if laned else 0
            covered[run] |= {start + run.step * (n + 0.5) for n in range(steps)}
    shifts = _shifts(covered, road)
    laid = []
    for trail, own in zip(trails, runs, strict=True):
        stretches = []
        for (leaves, arrives), run in zip(pairwise(trail.cells), own, strict=True):
            shift = shifts[run]
            stretches.append(Reach(place(leaves) + shift, place(arrives) + shift, run.heading, arrives))
        laid.append(stretches)
    return laid


def _runs(trail: Trail) -> list[Straight]:
    """The run that each step belongs to."""
    runs: list[Straight] = []
    for n, (start, end) in enumerate(pairwise(trail.cells)):
        way = (place(end) - place(start)) / gcd(end.row - start.row, end.column - start.column)
        shared = trail.cells[-1:] if trail.style == "pot" else trail.cells[: n + 1]  # pots in line share a pocket
        style = "centre" if n == 0 and trail.style in ("left", "right") else trail.style  # aims part at the first hit
        runs.append(runs[-1] if runs and runs[-1].step == way else Straight(style, shared, way, thin(trail)))
    return runs


def _shifts(covered: dict[Straight, set[complex]], widest: float) -> dict[Straight, complex]:
    # Left English keeps to the left of the centre shot, and right English to the right.
    order = sorted(covered, key=lambda run: {"left": -1, "right": 1}.get(run.style, 0))
    lanes: dict[Straight, int] = {}
    roads: dict[Straight, list[Straight]] = {}
    for run in order:
        beside = [other for other in lanes if other.step in (run.step, -run.step) and covered[other] & covered[run]]
        # Routes never double back, and overlap only as alternatives, so one line serves them all.
        sharing = [other for other in beside if run.style == other.style == "route" and run.thin == other.thin]
        used = {lanes[other] for other in beside if other not in sharing}
        lanes[run] = next(lane for lane in count() if lane not in used)
        road = sorted({run, *(member for other in beside for member in roads[other])}, key=order.index)
        roads.update(dict.fromkeys(road, road))
    shifts = {}
    for run, road in roads.items():
        last = max(lanes[other] for other in road)
        rightward = road[0].heading * 1j
        shifts[run] = (lanes[run] - last / 2) * min(LANE, widest / max(last, 1)) * rightward
    return shifts


def joined(moves: Sequence[Reach]) -> list[complex]:
    """The corners of one line through these moves."""
    corners = [moves[0].start]
    for before, after in pairwise(moves):
        turn, gap = after.way / before.way, after.start - before.end
        if abs(turn + 1) < 1e-6:  # straight back: a hairpin
            bend = ((0, 0), (0.15, 0.35), (0.5, 0.5), (0.85, 0.35), (1, 0))
            corners += [before.end + gap * across + before.way * abs(gap) * (ahead - 0.5) for across, ahead in bend]
        elif abs(turn.imag) > 1e-6:
            onward = -(gap / after.way).imag / turn.imag
            corners += [before.end + before.way * onward] if abs(onward) < 0.36 else [before.end, after.start]
    return [*corners, moves[-1].end]
