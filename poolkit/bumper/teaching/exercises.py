"""Bumper Pool on paper: its rules, exercises for a worksheet, and close-ups of a solution."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import cast

from poolkit.bumper.balls import ENGLISH, SET, SUMS
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Fault, Shot, lone_ball
from poolkit.bumper.table import Table
from poolkit.bumper.walls import NEXT
from poolkit.errors import PuzzleError
from poolkit.pictures.scene import Scene, Shade
from poolkit.puzzle import Puzzle
from poolkit.support.grammar import a, capital, listed

CODE = "row 1"
WHICH_ENGLISH = "which English"


def _aimed(aim: Aim, forks: list[Shot]) -> bool:
    """One legal shot, with one bounce or two."""
    shot = forks[0]
    return len(forks) == 1 and shot.legal and shot.aim is aim and len(shot.hits) in (1, 2)


def _forks(forks: list[Shot]) -> bool:
    return len(forks) == 2 and all(shot.legal for shot in forks)


def _hits_twice(forks: list[Shot]) -> bool:
    return len(forks) == 1 and forks[0].fault is Fault.SECOND_HIT


def _sinks(forks: list[Shot]) -> bool:
    shot = forks[0]
    return len(forks) == 1 and shot.end in shot.table.holes and shot.fault is Fault.SUNK


def _hits_only_walls(forks: list[Shot]) -> bool:
    obstacles = {hit.obstacle for hit in forks[0].hits}
    return len(forks) == 1 and bool(obstacles) and "bumper" not in obstacles


def _needs_its_english(forks: list[Shot]) -> bool:
    """No other aim stops on its cell."""
    shot = forks[0]
    if shot.aim is Aim.CENTRE or not _aimed(shot.aim, forks):
        return False
    table = cast(Table, shot.table)
    others = (table.trace(shot.start, shot.arrow, aim, shot.length) for aim in Aim if aim is not shot.aim)
    return all(other.end != shot.end for tried in others for other in tried)


# Each topic tests the forks of one attempt.
TOPICS: dict[str, Callable[[list[Shot]], bool]] = {
    "centre": partial(_aimed, Aim.CENTRE),
    "left English": partial(_aimed, Aim.LEFT),
    "right English": partial(_aimed, Aim.RIGHT),
    "forks": _forks,
    "second hits": _hits_twice,
    "holes": _sinks,
    "walls": _hits_only_walls,
    WHICH_ENGLISH: _needs_its_english,
}


def in_force(puzzle: Puzzle) -> set[str]:
    """Of the clauses that `rules` gives only if they are cited."""
    clauses = {"4.2", "4.4"} - puzzle.rule(BumperPool).table_for(puzzle.off).off
    if puzzle.off.isdisjoint({SET, SUMS}):
        clauses.add("2.1")
    return clauses


def rules(puzzle: Puzzle, cited: Collection[str]) -> Iterator[str]:
    """The rules of a plain shot, and those others whose clauses are cited."""
    if "2.1" in cited:
        yield "The ten balls hold 1 to 9 and a second 5. Each colour adds to 25 (2.1)."
    yield (
        "Each arrow on a ball needs a shot that starts that way (2.2). A ball that holds n rolls n cells and stops on "
        "a cell that holds n (2.3). It passes through other balls."
    )
    yield (
        "A wall mirrors the ball; where a slanted wall touches only a cell's corner, it is hit only head on. A bumper "
        "(an octagon) sends the ball straight back, or turns a diagonal ball 90\u00b0 either way (3.3)."
    )
    if ENGLISH not in puzzle.off:
        yield (
            "At its first hit only, a shot may take left or right English instead: it turns 135\u00b0, back and to "
            "that side. English may not meet a wall head on, or run along a slanted wall (3.4)."
        )
    if "4.2" in cited:
        yield "No shot hits a bumper, or one cell of wall, twice (4.2)."
    if "4.4" in cited:
        yield "A ball that enters a hole (a circle with no arrow) stops there (4.4)."


def task(topic: str) -> str:
    if topic == WHICH_ENGLISH:
        return "Where a cell is marked, draw the shot that stops there, and name its English."
    return "Draw each shot. Say where it can stop, or why it is illegal."


def exercises(puzzle: Puzzle | None, topic: str, random: Random) -> Iterator[tuple[Scene, Scene]]:
    """Questions with their answers."""
    table = puzzle.rule(BumperPool).table if puzzle else Table()
    arrows = [(cell, way) for cell in sorted(NEXT.keys() - table.holes - table.bumpers) for way in NEXT[cell]]
    attempts = list(product(arrows, Aim, range(4, 8)))
    if not attempts:
        raise PuzzleError("A worksheet needs a free cell to shoot from, and this table has none.")
    lessons = [TOPICS[topic]] * 6 if topic else list(TOPICS.values())[:6]
    for lesson in lessons:
        random.shuffle(attempts)
        traced = (table.trace(cell, way, aim, length) for (cell, way), aim, length in attempts)
        first = next(traced)
        forks = next(filter(lesson, traced), first)  # an unusual table may have no shot for a lesson
        if from_elsewhere := [((cell, way), aim, n) for (cell, way), aim, n in attempts if cell != forks[0].start]:
            attempts = from_elsewhere
        if topic == WHICH_ENGLISH and lesson(forks):
            yield _which_english(forks[0])
        else:
            yield _exercise(forks)


def _which_english(shot: Shot) -> tuple[Scene, Scene]:
    ask = f"{capital(a(shot.length))} rolls {shot.arrow.word} from {shot.start}. Which English stops it on {shot.end}?"
    ball = lone_ball(shot.table, shot.start, shot.arrow, shot.length)
    question = ball.marked(Shade((shot.end,), "focus"), caption=ask)
    return question, question.marked(*shot.marks(), caption=f"{capital(shot.aim.label)}.")


def _exercise(forks: list[Shot]) -> tuple[Scene, Scene]:
    shot = forks[0]
    ask = f"{capital(a(shot.length))} rolls {shot.arrow.word} from {shot.start}, {shot.aim.manner}."
    question = replace(lone_ball(shot.table, shot.start, shot.arrow, shot.length), caption=ask)
    ends = (Shade((fork.end,), "focus" if fork.legal else "blocker") for fork in forks)
    trails = (mark for fork in forks for mark in fork.marks())
    endings = ", or it ".join(dict.fromkeys(fork.ending for fork in forks))
    answer = f"It {endings}." if shot.legal else f"No shot: it {endings}."
    return question, question.marked(*ends, *trails, caption=answer)


def close_ups(puzzle: Puzzle, solution: Scene) -> Iterator[tuple[str, Scene]]:
    """A named picture for each ball: a solution's shots are too many to follow on one board."""
    game = puzzle.rule(BumperPool)
    plays = game.plays(puzzle, {**solution.givens, **solution.digits})
    for ball in game.balls:
        if shots := [shot for shot in plays if shot.start == ball.cell]:
            ends = Shade((ball.cell,), "focus"), Shade(tuple(shot.end for shot in shots))
            told = dict.fromkeys(f"{shot.arrow.word} to {shot.end} ({shot.aim.phrase})" for shot in shots)
            caption = f"The {ball.colour} {shots[0].length} rolls {listed(told)}."
            marks = (*puzzle.scenery, *ends, *(mark for shot in shots for mark in shot.marks()))
            title = f"The shots from {ball.cell}"
            yield f"shots-{ball.cell}", replace(solution, marks=marks, title=title, caption=caption, used=frozenset())
