"""What a write-up tells, in order: the puzzle and its rules, chapters or else beats or steps, and the ending."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from poolkit.games import Game, game_of
from poolkit.grid import House
from poolkit.pictures.scene import Scene, Shade, Trail
from poolkit.pictures.sheets import has_links, links
from poolkit.publish import preface
from poolkit.publish.choosing import Steps, chosen, code_line
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.step import Step
from poolkit.solves.cases import View, cases_of
from poolkit.solves.explain import Walk
from poolkit.solves.guide.guide import Guide
from poolkit.solves.story.chapter import Chapter
from poolkit.support.grammar import counted

READINGS = "Where the rules are silent, this solve reads them so:"


class Plate(NamedTuple):
    """One picture with its words. Only the web page has its cases, and the plates that are folded under it."""

    name: str  # of its files, without an ending
    scene: Scene
    chapter: str = ""  # that it lies in
    cases: Sequence[View] = ()
    outline: Sequence[str] = ()  # its links as lines of text
    is_link: bool = False  # then it is among a later plate's cases
    fold: str = ""  # what to call those under it
    under: Sequence[Plate] = ()


class WriteUp(NamedTuple):
    plates: list[Plate]
    by_chapters: bool
    rules: list[str]  # those that the story needs
    every_rule: list[str]  # for paper, where the puzzle is set to be solved
    readings: list[str]
    further_marks: str  # that only the web page shows

    @property
    def title(self) -> str:
        return self.plates[0].scene.title


def story(told: Walk | Guide, steps: Steps = None, code: str | None = None) -> WriteUp:
    puzzle = told.puzzle
    game = game_of(puzzle.rules)
    parts = chosen(told, steps)
    whole = steps is None or str(steps).strip().lower() in ("highlights", "all")
    by_chapters = isinstance(told, Guide) and whole and str(steps).strip().lower() != "all"
    *close_ups, last = _ending(told, game if whole else None, code_line(puzzle, code))
    if isinstance(told, Walk):
        body = [*_one_by_one(parts, {}), *close_ups, last]
    elif by_chapters:
        body = [*map(_chapter, told.chapters), last._replace(fold="Each ball's shots", under=close_ups)]
    else:
        titles = {beat.index: chapter.title for chapter in told.chapters for beat in chapter.beats}
        body = [*_one_by_one(parts, titles), *(plate._replace(chapter="The end") for plate in (*close_ups, last))]
    shown = [plate.scene for plate in body]
    opened = list(unfolded(body))
    folded = [plate.scene for plate in opened]
    folded += (case.scene for plate in opened for case in plate.cases)
    plates = [Plate("puzzle", preface.cover(puzzle, game))]
    if isinstance(told, Guide) and parts and whole and (key := preface.key(shown)):
        plates.append(Plate("key", key))

    cited = {clause for part in parts for clause in part.clauses}
    every_rule = preface.rules(puzzle, game, preface.in_force(puzzle, game))
    rules = preface.rules(puzzle, game, cited)
    if by_chapters:
        words = " ".join(scene.caption for scene in folded)
        rules = [preface.unnumbered(rule, words) for rule in every_rule]
    readings = preface.readings(puzzle, game, cited, folded)
    return WriteUp(plates + body, by_chapters, rules, every_rule, readings, preface.further_marks(shown, folded))


def unfolded(plates: Iterable[Plate]) -> Iterator[Plate]:
    for plate in plates:
        yield plate
        yield from plate.under


def _chapter(chapter: Chapter) -> Plate:
    """Under it are its beats. A claim comes after the steps that prove it, unless the chapter has said it."""
    under = []
    for beat in chapter.beats:
        plate = _plate(beat, chapter.heading)
        plate = plate._replace(scene=replace(plate.scene, title=f"Beat {beat.number}: {beat.name}"))
        for n, step in enumerate(beat.steps, 1):
            scene = replace(step.scene(), title=f"Step {n} of {len(beat.steps)}: {step.name}")
            under.append(_plate(step, chapter.heading)._replace(name=f"{plate.name}-step-{n:02}", scene=scene))
        if not beat.claim:
            under.append(plate)
        elif beat.text != chapter.text:
            under.append(plate._replace(cases=()))
    claimed = any(beat.claim for beat in chapter.beats)
    fold = "The proof" if claimed else f"In full: {counted(len(under), 'beat')}"
    return Plate(f"chapter-{chapter.number:02}", chapter.scene(), fold=fold, under=under)


def _plate(part: Step | Beat, chapter: str) -> Plate:
    if isinstance(part, Beat):
        name = f"beat-{part.number:03}"
    elif part.folded:
        name = f"steps-{part.folded[0].index:03}-{part.folded[-1].index:03}"
    else:
        name = f"step-{part.number:03}"
    return Plate(name, replace(part.scene(), caption=part.text), chapter, cases_of(part), list(part.outline()))


def _one_by_one(parts: Iterable[Step | Beat], chapters: dict[int, str]) -> Iterator[Plate]:
    """Each step's or beat's picture, after one for each of its links."""
    for part in parts:
        plate = _plate(part, chapters.get(part.index, ""))
        noun = "what if, " if isinstance(part, Step) and part.kind == "what-if" else ""
        for n, link in enumerate(links(part)[:-1] if has_links(part) else (), 1):
            scene = replace(link, title=f"{part.heading}: {noun}{link.title}")
            yield Plate(f"{plate.name}-link-{n:02}", scene, plate.chapter, is_link=True)
        yield plate


def _ending(told: Walk | Guide, game: Game | None, line: House) -> Iterator[Plate]:
    scene = replace(told.scene(), caption=told.ending)
    if told.outcome != "solved":
        yield Plate("ending", replace(scene, title="Where the solve ends"))
        return
    close_ups = [Plate(*named) for named in game.part("exercises").close_ups(told.puzzle, scene)] if game else []
    yield from close_ups
    digits = "".join(str(scene.givens.get(cell) or scene.digits[cell]) for cell in line.cells)
    marks = scene.marks
    if close_ups:  # they show the shots
        marks = tuple(mark for mark in marks if not isinstance(mark, Trail))
    caption = f"The solution code, {line}, is {digits}."
    if told.timed_out:
        caption = f"{told.ending} {caption}"
    yield Plate("solution", replace(scene, marks=(*marks, Shade(line.cells)), title="The solution", caption=caption))
