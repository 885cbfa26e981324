"""A worksheet of shot exercises, and its answer key."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from matplotlib.figure import Figure

from poolkit.errors import PuzzleError
from poolkit.games import GAMES, game_of
from poolkit.pictures.theme import theme_of
from poolkit.publish.paper import page
from poolkit.publish.story import credit
from poolkit.puzzle import Puzzle


def worksheet(puzzle: Puzzle | None = None, *, seed: int = 0, theme: str = "greyscale") -> tuple[Figure, Figure]:
    """A page of six exercises on the puzzle's table (or Bumper Pool's usual one), and a page of answers."""
    if not (game := game_of(puzzle.rules) if puzzle else GAMES["bumper"]):
        raise PuzzleError("A worksheet needs a Bumper Pool or Snooker table, and this puzzle has neither.")
    task, exercises = f"{game.exercises.TASK} {credit(game)}", game.exercises.exercises(puzzle, Random(seed))
    questions, answers = (
        [replace(scene, title="", caption=f"{n}. {scene.caption}") for n, scene in enumerate(scenes, 1)]
        for scenes in zip(*exercises, strict=True)
    )
    look = theme_of(theme)
    return page(questions, 2, look, "Shot practice", task), page(answers, 2, look, "Shot practice: answers")
