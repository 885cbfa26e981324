"""Where chapters start: each should keep to one theme, end on a result, and be a paragraph long."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import inf

from poolkit.solves.story.paragraph import paragraph
from poolkit.solves.story.stretches import Stretch
from poolkit.support.groups import size

WORDS = 62  # in a paragraph that is neither thin nor heavy
MOST_WORDS = 118  # unless one passage needs more
MOST_CHAPTERS = 12
LONGEST = 7  # stretches in a chapter


def _cost(run: Sequence[Stretch], lessons: set[str]) -> float:
    passages = [stretch.passage for stretch in run if stretch.passage]
    words = len(paragraph(run, set(lessons)).text.split())
    if (passages[1:] and words > MOST_WORDS) or (run[1:] and any(stretch.is_claim for stretch in run)):
        return inf
    cost = ((words - WORDS) / 30) ** 2
    if words < WORDS / 2:
        cost += 2
    cost += 6 * max(sum(passage.apart for passage in passages) - 1, 0)
    cost += 1.2 * sum(this != that for this, that in pairwise(p.theme for p in passages if p.theme and not p.sequel))
    if len({passage.survey for passage in passages}) > 1:
        cost += 5
    if passages and passages[0].sequel:
        cost += 3
    # A result closes a chapter, and so does a run of singles.
    gains = [size(stretch.after.placed & ~stretch.before.placed) for stretch in run]
    cost += sum(min(gain, 12) / 8 for gain in gains[:-1])
    return cost + (0 if gains[-1] or any(passage.survey for passage in passages) else 1)


def cuts(stretches: Sequence[Stretch], fixed: Collection[int]) -> list[int]:
    """The beats that start chapters. Those that are `fixed` do."""
    starts = [stretch.beats[0].index for stretch in stretches]
    costs: dict[tuple[int, int], float] = {}
    lessons: set[str] = set()
    for first, stretch in enumerate(stretches):
        for end in range(first + 1, min(first + LONGEST, len(stretches)) + 1):
            costs[first, end] = _cost(stretches[first:end], lessons)
            if costs[first, end] == inf or (end < len(starts) and starts[end] in fixed):
                break
        lessons |= {stretch.passage.lesson(), stretch.passage.aim()} if stretch.passage else set()
    for price in (0, 0.5, 1, 2, 4):  # of one more chapter
        firsts = _cheapest(costs, len(stretches), price)
        if len(firsts) <= MOST_CHAPTERS:
            break
    return [starts[first] for first in firsts]


def _cheapest(costs: dict[tuple[int, int], float], count: int, price: float) -> list[int]:
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for (first, end), cost in costs.items():
        total, firsts = best[first]
        way = total + cost + price, [*firsts, first]
        best[end] = min(best.get(end, way), way)
    return best[count][1]
