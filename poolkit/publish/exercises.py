"""A worksheet of shot exercises, and its answer key."""

from dataclasses import replace
from random import Random

from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted
from poolkit.games import GAMES, game_of
from poolkit.pictures.scene import Scene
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
    game = game_of(puzzle.rules) if puzzle else GAMES["bumper"]
    if not game:
        raise PuzzleError("A worksheet needs a Bumper Pool or Snooker table, and this puzzle has neither.")
    own = game.part("exercises")
    topics = {name.lower(): name for name in own.TOPICS}
    if topic and str(topic).lower() not in topics:
        raise PuzzleError(f"topic: {game.name} has none called {quoted(topic)}. Write {either(topics.values())}.")
    chosen = topics.get(str(topic).lower(), "")
    task = f"{own.task(chosen)} {credit(game)}"
    questions, answers = [], []
    for number, (question, answer) in enumerate(own.exercises(puzzle, chosen, Random(seed)), 1):
        questions.append(_numbered(question, number))
        answers.append(_numbered(answer, number))
    look = theme_of(theme)
    sheet = page(in_rows(questions, look), look, "Shot practice", task)
    key = page(in_rows(answers, look), look, "Shot practice: answers")
    return sheet, key


def _numbered(scene: Scene, number: int) -> Scene:
    return replace(scene, title="", caption=f"{number}. {scene.caption}")
