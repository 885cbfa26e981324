"""A worksheet of shot exercises, and its answer key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted
from poolkit.games import GAMES, game_of
from poolkit.pictures.figure import drawing_of
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import Theme, theme_of
from poolkit.publish.paper import Rows, in_rows, page
from poolkit.publish.preface import credit
from poolkit.puzzle import Puzzle
from poolkit.support.grammar import either

PANELS = 6


def worksheet(
    puzzle: Puzzle | None = None, *, topic: str | Sequence[str] = "", seed: int = 0, theme: str = "greyscale"
) -> tuple[Figure, Figure]:
    """A worked example and five exercises on the puzzle's table (or Bumper Pool's usual one), and a page of answers.

    `topic` keeps to one kind of exercise, such as "forks" or "left English". A list of topics takes them in turn.
    Bumper Pool has centre, left English, right English, which English, forks, second hits, holes and walls, mixed by
    default. Snooker has cue cells, the default, and legs.
    """
    game = game_of(puzzle.rules) if puzzle else GAMES["bumper"]
    if not game:
        raise PuzzleError("A worksheet needs a Bumper Pool or Snooker table, and this puzzle has neither.")
    own = game.part("exercises")
    topics = {name.lower(): name for name in own.TOPICS}
    asked = topic if isinstance(topic, list | tuple) else [topic]
    for name in filter(None, asked):
        if str(name).lower() not in topics:
            raise PuzzleError(f"topic: {game.name} has none called {quoted(name)}. Write {either(topics.values())}.")
    chosen = list(dict.fromkeys(topics[str(name).lower()] for name in asked if name)) or [""]
    if len(chosen) > PANELS:
        raise PuzzleError(f"topic: a page has room for {PANELS} topics, not {len(chosen)}.")
    task = " ".join([*dict.fromkeys(map(own.task, chosen)), credit(game)])
    random = Random(seed)
    streams = [own.exercises(puzzle, name, random) for name in chosen]
    (question, answer), *rest = islice(_in_turn(streams), PANELS)
    example = replace(answer, title="", caption=f"Example. {question.caption}\nAnswer: {answer.caption}")
    questions, answers = [example], [example]
    for number, (question, answer) in enumerate(rest, 1):
        questions.append(_numbered(question, number))
        answers.append(_numbered(answer, number))
    look = theme_of(theme)
    sheet = page(_rows(questions, look), look, "Shot practice", task)
    key = page(_rows(answers, look), look, "Shot practice: answers")
    return sheet, key


def _rows(scenes: list[Scene], theme: Theme) -> Rows:
    return in_rows((scene, drawing_of(scene, theme, beside=True)) for scene in scenes)


def _in_turn(streams: list[Iterator[tuple[Scene, Scene]]]) -> Iterator[tuple[Scene, Scene]]:
    for _ in range(PANELS):
        for stream in streams:
            yield from islice(stream, 1)


def _numbered(scene: Scene, number: int) -> Scene:
    return replace(scene, title="", caption=f"{number}. {scene.caption}")
