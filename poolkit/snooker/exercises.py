"""Snooker on paper: exercises for a worksheet."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from poolkit.english import capital, listed
from poolkit.puzzle import Puzzle
from poolkit.scene import Scene, Shade, Trail
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.rule import Snooker

TASK = "Cue cell, ball and pocket lie on one line, at any slope."


def exercises(puzzle: Puzzle, random: Random) -> Iterator[tuple[Scene, Scene]]:
    """Questions with their answers."""
    game = puzzle.rule(Snooker)
    for (colour, ball), pots in zip(game.balls, Cloth(game, puzzle.fixed).pots[1:], strict=True):
        ask = f"Mark every cell from which {colour} can be potted. A pocket or a given is no cue cell."
        question = Scene((*puzzle.scenery, Shade((ball,), "focus")), puzzle.fixed, caption=ask)
        cues = tuple(sorted({pot.cue for pot in pots}))
        lines = (Trail((pot.cue, ball, pot.pocket), "pot") for pot in pots)
        answer = f"{capital(colour)}: {listed(cues, most=81) or 'no cell'}."
        yield question, replace(question, marks=(*question.marks, Shade(cues), *lines), caption=answer)


def close_ups(puzzle: Puzzle, solution: Scene) -> Iterator[tuple[str, Scene]]:
    """None: a whole frame can be followed on one board."""
    return iter(())
