"""What a write-up tells, in order: the puzzle and its rules, a guide's beats or a walk's steps, and the ending."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from poolkit.errors import PuzzleError, quoted
from poolkit.games import Game, game_of
from poolkit.grid import COLUMNS, ROWS, House
from poolkit.pictures.scene import Scene, Shade, Trail
from poolkit.pictures.sheets import has_links, links
from poolkit.puzzle import Puzzle
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.legend import key
from poolkit.reasoning.step import Step
from poolkit.solves.cases import View, cases_of
from poolkit.solves.explain import Walk
from poolkit.solves.guide.guide import Guide
from poolkit.sudoku.lines import Entropic, Renban

Steps = str | int | Iterable[int] | None


class Plate(NamedTuple):
    """One picture with its words."""

    name: str  # of its files, without an ending
    scene: Scene
    chapter: str = ""
    cases: Sequence[View] = ()  # which the web page plays on its board
    is_link: bool = False  # then it is among a later plate's cases


class Story(NamedTuple):
    plates: list[Plate]
    rules: list[str]  # those that the story needs
    every_rule: list[str]  # for paper, where the puzzle is set to be solved

    @property
    def title(self) -> str:
        return self.plates[0].scene.title


def story(told: Walk | Guide, steps: Steps = None, code: str | None = None) -> Story:
    puzzle = told.puzzle
    parts = chosen(told, steps)
    game = game_of(puzzle.rules)
    chapters: dict[int, str] = {}
    if isinstance(told, Guide):
        for chapter in told.chapters:
            chapters |= {beat.index: chapter.title for beat in chapter.beats}
    plates = [_cover(puzzle, game)]
    if isinstance(told, Guide) and told and steps is None:
        legend = replace(key(), title="How to read the pictures", caption="\n".join(told.legend))
        plates.append(Plate("key", legend))
    for part in parts:
        plates += _plates(part, chapters.get(part.index, ""))
    whole = steps is None or str(steps) in ("highlights", "all")
    last_chapter = "The end" if chapters else ""
    for name, scene in _ending(told, game if whole else None, code_line(puzzle, code)):
        plates.append(Plate(name, scene, last_chapter))
    cited = {clause for part in parts for clause in part.clauses}
    return Story(plates, _rules(puzzle, game, cited), _rules(puzzle, game, _in_force(puzzle, game)))


def _cover(puzzle: Puzzle, game: Game | None) -> Plate:
    about = []
    if puzzle.author:
        about.append(f"Set by {puzzle.author}")
    if puzzle.source:
        about.append(f"Source: {puzzle.source}")
    if game and game.inventor not in puzzle.author + puzzle.source:
        about.append(credit(game))
    if puzzle.off:
        about.append(puzzle.switched_off)
    caption = " ".join(part.rstrip(".") + "." for part in about)
    return Plate("puzzle", replace(puzzle.scene(), title=puzzle.title or "Untitled puzzle", caption=caption))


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


def _in_force(puzzle: Puzzle, game: Game | None) -> set[str]:
    return set(game.part("exercises").in_force(puzzle)) if game else set()


def _rules(puzzle: Puzzle, game: Game | None, cited: set[str]) -> list[str]:
    """The game's basic rules, and those others that are cited."""
    rules = ["Each row, column and box holds 1 to 9."]
    if game:
        rules += game.part("exercises").rules(puzzle, cited)
    for rule in puzzle.rules:
        if isinstance(rule, Renban | Entropic):  # by its pattern, since a page may have no colour
            words = rule.in_words("plain" if isinstance(rule, Renban) else "banded")
            nickname = game and isinstance(rule, Renban) and game.rule.nicknames.get("renban")
            rules.append(f"{words} It is called the {nickname}." if nickname else words)
        elif not (game and isinstance(rule, game.rule)):
            rules.append(rule.in_words())
    return [rule for rule in dict.fromkeys(rules) if rule]


def _plates(part: Step | Beat, chapter: str) -> Iterator[Plate]:
    """A step's or a beat's picture, after one for each of its links."""
    if isinstance(part, Beat):
        name = f"beat-{part.number:03}"
    elif part.folded:
        name = f"steps-{part.folded[0].index:03}-{part.folded[-1].index:03}"
    else:
        name = f"step-{part.number:03}"
    if has_links(part):
        *panels, _conclusion = links(part)
        noun = "what if, " if isinstance(part, Step) and part.kind == "what-if" else ""
        for n, link in enumerate(panels, 1):
            yield Plate(
                f"{name}-link-{n:02}", replace(link, title=f"{part.heading}: {noun}{link.title}"), chapter, is_link=True
            )
    yield Plate(name, replace(part.scene(), caption=part.text), chapter, cases_of(part))


def _ending(told: Walk | Guide, game: Game | None, line: House) -> Iterator[tuple[str, Scene]]:
    scene = replace(told.scene(), caption=told.ending)
    if told.outcome != "solved":
        yield "ending", replace(scene, title="Where the solve ends")
        return
    close_ups = list(game.part("exercises").close_ups(told.puzzle, scene)) if game else []
    yield from close_ups
    digits = "".join(str(scene.givens.get(cell) or scene.digits[cell]) for cell in line.cells)
    marks = scene.marks
    if close_ups:  # they have shown the shots
        marks = tuple(mark for mark in marks if not isinstance(mark, Trail))
    caption = f"{told.ending} The solution code, {line}, is {digits}."
    yield "solution", replace(scene, marks=(*marks, Shade(line.cells)), title="The solution", caption=caption)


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
