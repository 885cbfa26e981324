"""Snooker on paper: its rules, and exercises for a worksheet."""

from collections.abc import Collection, Iterator
from itertools import combinations
from random import Random

from poolkit.errors import PuzzleError
from poolkit.pictures.scene import Scene, Shade, Trail
from poolkit.puzzle import Puzzle
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import CAGES, ENTROPY, PATH, Route
from poolkit.snooker.rule import Snooker
from poolkit.support.grammar import capital, listed

CODE = "column 1"  # as Snooker's setter asks
TOPICS = ("cue cells", "legs")
RULES = {
    "S2": "The balls are givens, yellow 2 to black 7. Pot any one ball, which goes back, then 2 to 7 in order (S2).",
    "S3": "Each pot has its own cue cell, which holds an 8 and is on the table, but is no pocket or given. Cue cell, "
    "ball and pocket lie in that order on one line, at any slope (S3).",
    "S4": "One orthogonal path joins the seven cue cells in order. Each leg turns at most twice. The path avoids "
    "pockets and givens, and uses no cell twice (S4).",
    "S5": "The path takes every white line (S5).",
    "S6": "After each cue cell the path's digits run through the bands low (123), middle (456) and high (79), always "
    "in one order (S6).",
    "S7": "In {three} pocket cages, the digits add up to the balls potted there, counting each pot: the cage "
    "collects (S7).",
}


def in_force(puzzle: Puzzle) -> set[str]:
    """Of the clauses that `rules` gives only if they are cited."""
    game = puzzle.rule(Snooker)
    clues = game.in_force(puzzle.off)
    clauses = {PATH: "S4", ENTROPY: "S6", CAGES: "S7"} | {step.name: "S5" for step in game.white_steps}
    return {clause for clue, clause in clauses.items() if clue in clues}


def rules(puzzle: Puzzle, cited: Collection[str]) -> Iterator[str]:
    """The rules of a pot, and those others whose clauses are cited."""
    three = "exactly three" if puzzle.rule(Snooker).exactly_three else "at least three"
    needed = {"S2", "S3", *cited}
    if "S5" in cited or "S6" in cited:  # both speak of the path
        needed.add("S4")
    return (text.format(three=three) for clause, text in RULES.items() if clause in needed)


def task(topic: str) -> str:
    if topic == "legs":
        return "A leg turns at most twice, keeps to the table, and avoids pockets and givens."
    return "Cue cell, ball and pocket lie in that order on one line, at any slope."


def exercises(puzzle: Puzzle, topic: str, random: Random) -> Iterator[tuple[Scene, Scene]]:
    """Questions with their answers."""
    game = puzzle.rule(Snooker)
    cloth = Cloth(game, puzzle.fixed)
    if topic == "legs":
        yield from _legs(puzzle, cloth, random)
        return
    for (colour, ball), pots in zip(game.balls, cloth.pots[1:], strict=True):
        ask = f"Mark every cell from which {colour} can be potted. A pocket or a given is no cue cell."
        question = Scene((*puzzle.scenery, Shade((ball,), "focus")), puzzle.fixed, caption=ask)
        cues = tuple(sorted({pot.cue for pot in pots}))
        lines = (Trail((pot.cue, ball, pot.pocket), "pot") for pot in pots)
        answer = f"{capital(colour)}: {listed(cues, most=81) or 'no cell'}."
        yield question, question.marked(Shade(cues), *lines, caption=answer)


def _legs(puzzle: Puzzle, cloth: Cloth, random: Random) -> Iterator[tuple[Scene, Scene]]:
    cues = sorted({pot.cue for pot in cloth.pots[0]})
    pairs = [(a, b) for a, b in combinations(cues, 2) if not a.sees(b) and 1 <= len(cloth.ways(a, b)) <= 3]
    if not pairs:
        raise PuzzleError("topic: this table has no two cue cells with few enough routes between them to ask for.")
    for start, end in random.sample(pairs, min(6, len(pairs))):
        ask = f"Draw every way in which a leg can run from {start} to {end}."
        question = Scene((*puzzle.scenery, Shade((start, end), "focus")), puzzle.fixed, caption=ask)
        routes = [Route(0, way) for way in cloth.ways(start, end)]
        answer = f"{listed(route.course for route in routes)}."
        yield question, question.marked(*(Trail(route.cells) for route in routes), caption=answer)


def close_ups(puzzle: Puzzle, solution: Scene) -> Iterator[tuple[str, Scene]]:
    """None: a whole frame can be followed on one board."""
    return iter(())
