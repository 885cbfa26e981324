"""Which steps or beats a write-up is asked for, and which line is its solution code."""

import re
from collections.abc import Iterable, Sequence

from poolkit.errors import PuzzleError, quoted
from poolkit.games import game_of
from poolkit.grid import COLUMNS, ROWS, House
from poolkit.puzzle import Puzzle
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.step import Step
from poolkit.solves.explain import Walk
from poolkit.solves.guide.guide import Guide

Steps = str | int | Iterable[int] | None


def code_line(puzzle: Puzzle, code: str | None) -> House:
    """The row or column whose digits a solver gives as proof."""
    if code is None:
        game = game_of(puzzle.rules)
        code = game.part("exercises").CODE if game else "row 1"
    if not (named := re.fullmatch(r"\s*(?:(r|row)|c|col|column)\s*([1-9])\s*", str(code).lower())):
        raise PuzzleError(f"code: {quoted(code)} is not a row or column. Write one such as 'row 5' or 'column 1'.")
    return (ROWS if named[1] else COLUMNS)[int(named[2]) - 1]


def chosen(told: Walk | Guide, steps: Steps) -> Sequence[Step | Beat]:
    word = steps.strip().lower() if isinstance(steps, str) else steps
    if word is None or word in ("highlights", "all"):
        return told.highlights() if isinstance(told, Walk) and word != "all" else list(told)
    parts = re.sub(r"\s*-\s*", "-", word).replace(",", " ").split() if isinstance(word, str) else word
    numbered = {part.number: part for part in list[Step | Beat](told)}
    numbers: list[int] = []
    for part in parts if isinstance(parts, Iterable) else [parts]:
        span = _span(part)
        if missing := {span[0], span[-1]} - numbered.keys():
            extent = f"Its {told.part}s are {min(numbered)} to {max(numbered)}." if told else f"It has no {told.part}s."
            raise PuzzleError(f"steps: this solve has no {told.part} {max(missing)}. {extent}")
        numbers += span
    if not numbers:
        raise PuzzleError("steps: none is named. Write all, or numbers such as 3,7,10-12.")
    return [numbered[number] for number in dict.fromkeys(numbers)]


def _span(typed: object) -> range:
    """The numbers that 7 or 10-12 stands for."""
    if ends := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(typed)):
        first = int(ends[1])
        last = int(ends[2] or first)
        if first <= last:
            return range(first, last + 1)
    raise PuzzleError(f"steps: {quoted(typed)} is not a step. Write all, or numbers such as 3,7,10-12.")
