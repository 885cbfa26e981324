"""What a write-up tells, in order: the puzzle and its rules, a guide's beats or a walk's steps, and the ending."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from poolkit.engine.beat import Beat
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.games import Game, game_of
from poolkit.grid import COLUMNS, ROWS, House
from poolkit.pictures.scene import Scene, Shade, Trail
from poolkit.pictures.sheets import links
from poolkit.puzzle import Puzzle
from poolkit.solves.explain import Walk
from poolkit.solves.guides import Guide

Steps = str | int | Iterable[int] | None


class Plate(NamedTuple):
    """One picture with its words."""

    name: str  # of its files, without an ending
    scene: Scene
    chapter: str = ""


class Story(NamedTuple):
    plates: list[Plate]
    rules: list[str]

    @property
    def title(self) -> str:
        return self.plates[0].scene.title


def story(told: Walk | Guide, steps: Steps = None, code: str | None = None) -> Story:
    puzzle, parts = told.puzzle, chosen(told, steps)
    game = game_of(puzzle.rules)
    about = [puzzle.author and f"Set by {puzzle.author}", puzzle.source and f"Source: {puzzle.source}"]
    about += [credit(game) if game and game.inventor not in "".join(about) else "", puzzle.switched_off]
    caption = " ".join(part.rstrip(".") + "." for part in about if part)
    plates = [Plate("puzzle", replace(puzzle.scene(), title=puzzle.title or "Untitled puzzle", caption=caption))]
    chapters = {b.index: title for title, beats in (told.chapters if isinstance(told, Guide) else ()) for b in beats}
    for part in parts:
        plates += _plates(part, chapters.get(part.index, ""))
    whole = steps is None or str(steps) in ("highlights", "all")
    ending = _ending(told, game if whole else None, code_line(puzzle, code))
    plates += (Plate(name, scene, "The end" * bool(chapters)) for name, scene in ending)
    return Story(plates, _rules(puzzle, game, parts))


def credit(game: Game) -> str:
    return f"{game.name}'s rules are by {game.inventor}."


def code_line(puzzle: Puzzle, code: str | None) -> House:
    """The row or column whose digits a solver gives as proof."""
    if code is None:
        game = game_of(puzzle.rules)
        code = game.part("exercises").CODE if game else "row 1"
    if not (named := re.fullmatch(r"\s*(?:(r|row)|c|col|column)\s*([1-9])\s*", str(code).lower())):
        raise PuzzleError(f"code: {quoted(code)} is not a row or column. Write one such as 'row 5' or 'column 1'.")
    return (ROWS if named[1] else COLUMNS)[int(named[2]) - 1]


def _rules(puzzle: Puzzle, game: Game | None, parts: Sequence[Step | Beat]) -> list[str]:
    """The game's basic rules, and those others that the story cites."""
    every = [each for part in parts for each in (part, *part.chain, *(part.folded if isinstance(part, Step) else ()))]
    cited = {word for part in every for word in re.findall(r"\((S?[0-9.]+)\)", part.text)}
    cited |= {clause for part in every for clause in (part.clauses if isinstance(part, Beat) else [part.clause])}
    own = game.part("exercises").rules(puzzle, cited) if game else []
    others = (rule.in_words() for rule in puzzle.rules if not (game and isinstance(rule, game.rule)))
    return list(dict.fromkeys(filter(None, ["Each row, column and box holds 1 to 9.", *own, *others])))


def _plates(part: Step | Beat, chapter: str) -> list[Plate]:
    """A step's or a beat's picture, after one for each of its links."""
    noun, folded = ("step", part.folded) if isinstance(part, Step) else ("beat", ())
    name = f"steps-{folded[0].index:03}-{folded[-1].index:03}" if folded else f"{noun}-{part.number:03}"
    chain = (
        Plate(f"{name}-link-{n:02}", replace(link, title=f"{part.heading}: what if, {link.title}"), chapter)
        for n, link in enumerate(links(part)[:-1] if part.chain else (), 1)
    )
    return [*chain, Plate(name, replace(part.scene(), caption=part.text), chapter)]


def _ending(told: Walk | Guide, game: Game | None, line: House) -> Iterator[tuple[str, Scene]]:
    scene = replace(told.scene(), caption=told.ending)
    if told.outcome != "solved":
        yield "ending", replace(scene, title="Where the solve ends")
        return
    close_ups = list(game.part("exercises").close_ups(told.puzzle, scene)) if game else []
    yield from close_ups
    digits = "".join(str(scene.givens.get(cell) or scene.digits[cell]) for cell in line.cells)
    marks = (*(mark for mark in scene.marks if not (close_ups and isinstance(mark, Trail))), Shade(line.cells))
    caption = f"{told.ending} The solution code, {line}, is {digits}."
    yield "solution", replace(scene, marks=marks, title="The solution", caption=caption)


def chosen(told: Walk | Guide, steps: Steps) -> Sequence[Step | Beat]:
    word = steps.strip().lower() if isinstance(steps, str) else steps
    if word is None or word in ("highlights", "all"):
        return told.highlights() if isinstance(told, Walk) and word != "all" else list(told)
    parts = re.sub(r"\s*-\s*", "-", word).replace(",", " ").split() if isinstance(word, str) else word
    numbers, numbered = list[int](), {part.number: part for part in list[Step | Beat](told)}
    for part in parts if isinstance(parts, Iterable) else [parts]:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(part))
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise PuzzleError(f"steps: {quoted(part)} is not a step. Write all, or numbers such as 3,7,10-12.")
        first, last = int(span[1]), int(span[2] or span[1])
        if missing := {first, last} - numbered.keys():
            extent = f"Its {told.part}s are {min(numbered)} to {max(numbered)}." if told else f"It has no {told.part}s."
            raise PuzzleError(f"steps: this solve has no {told.part} {max(missing)}. {extent}")
        numbers += range(first, last + 1)
    if not numbers:
        raise PuzzleError("steps: none is named. Write all, or numbers such as 3,7,10-12.")
    return [numbered[number] for number in dict.fromkeys(numbers)]
