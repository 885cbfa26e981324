"""What a write-up tells, in order: the puzzle, the chosen steps and the ending."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from poolkit.bumper import BumperPool
from poolkit.english import listed
from poolkit.errors import PuzzleError, quoted
from poolkit.pictures.scenes import own_marks
from poolkit.pictures.sheets import links
from poolkit.puzzle import Puzzle
from poolkit.scene import Scene, Shade
from poolkit.snooker import Snooker

if TYPE_CHECKING:
    from poolkit.engine.step import Step
    from poolkit.walk.explain import Walk

CREDITS = {BumperPool: "Bumper Pool's rules are by Zombie Hunter.", Snooker: "Snooker's rules are by Tobias Brixner."}

Steps = str | int | Iterable[int] | None


class Plate(NamedTuple):
    name: str  # of its files, without an ending
    scene: Scene


def story(walk: Walk, steps: Steps) -> list[Plate]:
    puzzle = walk.puzzle
    credits = [CREDITS[type(rule)] for rule in puzzle.rules if type(rule) in CREDITS]
    about = [puzzle.author and f"Set by {puzzle.author}", puzzle.source and f"Source: {puzzle.source}", *credits]
    caption = " ".join(part.rstrip(".") + "." for part in about if part)
    plates = [Plate("puzzle", replace(puzzle.scene(), title=puzzle.title or "Untitled puzzle", caption=caption))]
    for step in chosen(walk, steps):
        plates += _plates(step)
    if walk.outcome != "solved":
        return [*plates, Plate("ending", replace(walk.scene(), title="Where the solve ends", caption=walk.ending))]
    solution = replace(walk.scene(), title="The solution", caption=walk.ending)
    if (steps is None or str(steps) in ("highlights", "all")) and BumperPool in map(type, puzzle.rules):
        plates += _ball_by_ball(puzzle, solution)
    return [*plates, Plate("solution", solution)]


def _ball_by_ball(puzzle: Puzzle, solution: Scene) -> Iterator[Plate]:
    """The solution's shots are too many to follow on one board."""
    game = puzzle.rule(BumperPool)
    plays = game.plays(puzzle, {**solution.givens, **solution.digits})
    for ball in game.balls:
        if shots := [shot for shot in plays if shot.start == ball.cell]:
            ends = Shade((ball.cell,), "focus"), Shade(tuple(shot.end for shot in shots))
            told = dict.fromkeys(f"{shot.arrow.word} to {shot.end} ({shot.aim.phrase})" for shot in shots)
            caption = f"The {ball.colour} {shots[0].length} rolls {listed(told)}."
            marks = puzzle.scenery + own_marks([*ends, *shots])
            title = f"The shots from {ball.cell}"
            yield Plate(f"shots-{ball.cell}", replace(solution, marks=marks, title=title, caption=caption))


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
