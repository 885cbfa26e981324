"""A worksheet of shot exercises, and its answer key."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from random import Random

from matplotlib.figure import Figure

from poolkit.bumper import Aim, BumperPool, Fault, Shot, Table
from poolkit.bumper.walls import NEXT
from poolkit.english import a, capital, listed
from poolkit.errors import PuzzleError
from poolkit.pictures.theme import theme_of
from poolkit.publish.paper import page
from poolkit.publish.story import CREDITS
from poolkit.puzzle import Puzzle
from poolkit.scene import Disc, Pointer, Scene, Shade, Trail
from poolkit.snooker import Snooker
from poolkit.snooker.cloth import Cloth

Exercise = tuple[Scene, Scene]  # the question and the answer

# What the six exercises teach, easiest first. Each tests the forks of one attempt.
LESSONS: tuple[Callable[[list[Shot]], bool], ...] = (
    lambda forks: _plain(forks, Aim.CENTRE, bounces=1),
    lambda forks: _plain(forks, Aim.LEFT, bounces=1),
    lambda forks: _plain(forks, Aim.RIGHT, bounces=2),
    lambda forks: len(forks) == 2 and all(shot.legal for shot in forks),
    lambda forks: len(forks) == 1 and forks[0].fault is Fault.SECOND_HIT,
    lambda forks: len(forks) == 1 and forks[0].fault in (Fault.SUNK, Fault.HEAD_ON_ENGLISH) and bool(forks[0].hits),
)


def worksheet(puzzle: Puzzle | None = None, *, seed: int = 0, theme: str = "greyscale") -> tuple[Figure, Figure]:
    """A page of six exercises on the puzzle's table (or Bumper Pool's usual one), and a page of answers."""
    rules = {type(rule): rule for rule in puzzle.rules} if puzzle else {}
    if puzzle and Snooker in rules:
        task = f"Cue cell, ball and pocket lie on one line, at any slope. {CREDITS[Snooker]}"
        exercises = list(_pots(puzzle))
    elif puzzle is None or BumperPool in rules:
        task = f"Draw each shot. Say where it can stop, or why it is illegal. {CREDITS[BumperPool]}"
        exercises = list(_shots(puzzle.rule(BumperPool).table if puzzle else Table(), Random(seed)))
    else:
        raise PuzzleError("A worksheet needs a Bumper Pool or Snooker table, and this puzzle has neither.")
    questions, answers = (
        [replace(scene, title="", caption=f"{n}. {scene.caption}") for n, scene in enumerate(scenes, 1)]
        for scenes in zip(*exercises, strict=True)
    )
    look = theme_of(theme)
    return page(questions, 2, look, "Shot practice", task), page(answers, 2, look, "Shot practice: answers")


def _plain(forks: list[Shot], aim: Aim, bounces: int) -> bool:
    return len(forks) == 1 and forks[0].legal and forks[0].aim is aim and len(forks[0].hits) == bounces


def _shots(table: Table, random: Random) -> Iterator[Exercise]:
    arrows = [(cell, way) for cell in sorted(NEXT.keys() - table.holes - table.bumpers) for way in NEXT[cell]]
    attempts = list(product(arrows, Aim, range(4, 8)))
    if not attempts:
        raise PuzzleError("A worksheet needs a free cell to shoot from, and this table has none.")
    for lesson in LESSONS:
        random.shuffle(attempts)
        traced = (table.trace(cell, way, aim, length) for (cell, way), aim, length in attempts)
        first = next(traced)
        forks = next(filter(lesson, traced), first)  # an unusual table may have no shot for a lesson
        attempts = [attempt for attempt in attempts if attempt[0][0] != forks[0].start] or attempts
        yield _exercise(forks)


def _exercise(forks: list[Shot]) -> Exercise:
    shot = forks[0]
    ball = (*shot.table.scene().marks, Disc(shot.start, "white", 0.39), Pointer(shot.start, shot.arrow))
    aim = "aimed centre" if shot.aim is Aim.CENTRE else f"with {shot.aim} English"
    ask = f"{capital(a(shot.length))} rolls {shot.arrow.word} from {shot.start}, {aim}."
    question = Scene(ball, {shot.start: shot.length}, caption=ask)
    ends = (Shade((fork.end,), "focus" if fork.legal else "blocker") for fork in forks)
    trails = (mark for fork in forks for mark in fork.marks())
    endings = ", or it ".join(dict.fromkeys(fork.ending for fork in forks))
    answer = f"It {endings}." if shot.legal else f"No shot: it {endings}."
    return question, replace(question, marks=(*ball, *ends, *trails), caption=answer)


def _pots(puzzle: Puzzle) -> Iterator[Exercise]:
    game = puzzle.rule(Snooker)
    for (colour, ball), pots in zip(game.balls, Cloth(game, puzzle.fixed).pots[1:], strict=True):
        ask = f"Mark every cell from which {colour} can be potted. A pocket or a given is no cue cell."
        question = Scene((*puzzle.scenery, Shade((ball,), "focus")), puzzle.fixed, caption=ask)
        cues = tuple(sorted({pot.cue for pot in pots}))
        lines = (Trail((pot.cue, ball, pot.pocket), "pot") for pot in pots)
        answer = f"{capital(colour)}: {listed(cues, most=81) or 'no cell'}."
        yield question, replace(question, marks=(*question.marks, Shade(cues), *lines), caption=answer)
