"""A worksheet of shot exercises, and its answer key."""

from dataclasses import replace
from random import Random

from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted
from poolkit.games import GAMES, game_of
from poolkit.pictures.theme import theme_of
from poolkit.publish.paper import in_rows, page
from poolkit.publish.story import credit
from poolkit.puzzle import Puzzle
from poolkit.support.grammar import either


def worksheet(
    puzzle: Puzzle | None = None, *, topic: str = "", seed: int = 0, theme: str = "greyscale"
) -> tuple[Figure, Figure]:
    """A page of six exercises on the puzzle's table (or Bumper Pool's usual one), and a page of answers.

    `topic` keeps to one kind of exercise, such as "forks" or "left English".
    """
    if not (game := game_of(puzzle.rules) if puzzle else GAMES["bumper"]):
        raise PuzzleError("A worksheet needs a Bumper Pool or Snooker table, and this puzzle has neither.")
    own = game.part("exercises")
    topics = {name.lower(): name for name in own.TOPICS}
    if topic and str(topic).lower() not in topics:
        raise PuzzleError(f"topic: {game.name} has none called {quoted(topic)}. Write {either(topics.values())}.")
    chosen = topics.get(str(topic).lower(), "")
    task, exercises = f"{own.task(chosen)} {credit(game)}", own.exercises(puzzle, chosen, Random(seed))
    questions, answers = (
        [replace(scene, title="", caption=f"{n}. {scene.caption}") for n, scene in enumerate(scenes, 1)]
        for scenes in zip(*exercises, strict=True)
    )
    look = theme_of(theme)
    sheet = page(in_rows(questions, look), look, "Shot practice", task)
    return sheet, page(in_rows(answers, look), look, "Shot practice: answers")
