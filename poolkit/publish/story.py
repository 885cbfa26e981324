"""What a write-up tells, in order: the puzzle, the chosen steps and the ending."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.games import Game, game_of
from poolkit.pictures.sheets import links
from poolkit.scene import Scene
from poolkit.walk.explain import Walk

Steps = str | int | Iterable[int] | None


class Plate(NamedTuple):
    name: str  # of its files, without an ending
    scene: Scene


def story(walk: Walk, steps: Steps) -> list[Plate]:
    puzzle, game = walk.puzzle, game_of(walk.puzzle.rules)
    credits = [credit(game)] if game else []
    about = [puzzle.author and f"Set by {puzzle.author}", puzzle.source and f"Source: {puzzle.source}", *credits]
    caption = " ".join(part.rstrip(".") + "." for part in about if part)
    plates = [Plate("puzzle", replace(puzzle.scene(), title=puzzle.title or "Untitled puzzle", caption=caption))]
    for step in chosen(walk, steps):
        plates += _plates(step)
    if walk.outcome != "solved":
        return [*plates, Plate("ending", replace(walk.scene(), title="Where the solve ends", caption=walk.ending))]
    solution = replace(walk.scene(), title="The solution", caption=walk.ending)
    if game and (steps is None or str(steps) in ("highlights", "all")):
        plates += map(Plate._make, game.exercises.close_ups(puzzle, solution))
    return [*plates, Plate("solution", solution)]


def credit(game: Game) -> str:
    return f"{game.name}'s rules are by {game.inventor}."


def _plates(step: Step) -> list[Plate]:
    """A step's picture, after one for each of its links."""
    name = f"steps-{step.folded[0].index:03}-{step.folded[-1].index:03}" if step.folded else f"step-{step.index:03}"
    chain = (
        Plate(f"{name}-link-{n:02}", replace(link, title=f"{step.heading}: what if, {link.title}"))
        for n, link in enumerate(links(step)[:-1], 1)
    )
    return [*chain, Plate(name, step.scene())]


def chosen(walk: Walk, steps: Steps) -> list[Step]:
    word = steps.strip().lower() if isinstance(steps, str) else steps
    if word is None or word == "highlights":
        return walk.highlights()
    if word == "all":
        return list(walk)
    parts = re.sub(r"\s*-\s*", "-", word).replace(",", " ").split() if isinstance(word, str) else word
    numbers: set[int] = set()
    for part in parts if isinstance(parts, Iterable) else [parts]:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(part))
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise PuzzleError(f"steps: {quoted(part)} is not a step. Write all, or numbers such as 3,7,10-12.")
        first, last = int(span[1]), int(span[2] or span[1])
        if last >= len(walk):
            extent = f"Its steps are 0 to {len(walk) - 1}." if walk else "It has no steps."
            raise PuzzleError(f"steps: this solve has no step {last}. {extent}")
        numbers.update(range(first, last + 1))
    if not numbers:
        raise PuzzleError("steps: none is named. Write all, or numbers such as 3,7,10-12.")
    return [walk[number] for number in sorted(numbers)]
