"""What the live board is told, as plain data that is ready for JSON. board.js draws it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict

from poolkit.board.spoken import spoken
from poolkit.grid import CELLS, HOUSES, Cell
from poolkit.pictures.layout import asides, layout
from poolkit.pictures.scene import Disc, Jotting, Scene, Stroke, Trail
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.step import Step
from poolkit.support.groups import candidates

DIGIT_KEYS = tuple("123456789")
UNDO_KEYS = ("Undo", "Redo")
# A line may step diagonally, and a path may not. An aim has only its two ends too, and need not leave its cell.
Drag = Literal["line", "path", "ends", "aim"]


class RollingBall(TypedDict):
    style: str
    cells: list[str]
    hits: list[int]  # the counts at which the ball pauses


class CueBall(TypedDict):
    label: str
    zones: list[str]  # from left to right
    chosen: list[str]


class Live(TypedDict, total=False):
    """What a board has besides its scene."""

    where: str  # a line above the title
    crop: list[str]  # opposite corners of the square of cells to show
    keys: Sequence[str]  # those to send: "5", "Shift+5", "Delete", "Undo", "Arrow"...
    drag: Drag
    grips: list[str]  # if given, a finger drags only from these cells, and scrolls from the others
    selected: str
    dots: list[str]  # where the next move may go
    rolls: list[RollingBall]
    take: int  # another number rolls the same shots again
    rolling: Sequence[Jotting]  # what is beside the board until the ball has stopped
    cases: list[str]  # a button for each, in place of the small boards
    case: int  # the one on show
    cue_ball: CueBall
    tick: int  # milliseconds after which to send a tick
    tracing: bool  # whether it takes a screenshot to trace


def state_of(scene: Scene, theme: str, live: Live) -> dict[str, Any]:
    scene = replace(scene, crop=(), figure=None)  # a live board is there to be clicked
    named = _named(scene)
    lines = [list(_phrases(line, named)) for line in scene.caption.splitlines()]
    beside = replace(scene, insets=()) if "cases" in live else scene
    return {
        "drawing": layout(scene, theme, crop=live.get("crop")),
        "asides": asides(beside, theme),
        "title": scene.title,
        "lines": lines,
        "spoken": spoken(scene),
        **live,
        "rolling": asides(Scene(jottings=tuple(live.get("rolling", ()))), theme),
    }


def tips_of(steps: Sequence[Step | Beat]) -> dict[str, Any]:
    """For each pencil mark, when it goes or is placed, and which of the `texts` says why."""
    marks = {}
    for n, step in enumerate(steps):
        when = f"{'beat' if isinstance(step, Beat) else 'step'} {step.number}"
        placed = step.placed
        for cell, digit in candidates(step.before.alive & ~step.after.alive):
            causes = ((c, d) for c, d in placed if c == cell or (d == digit and c.sees(cell)))
            cause = next((f", when {c} becomes {d}" for c, d in causes), "")
            marks[f"{cell}={digit}"] = f"{digit} goes from {cell} at {when}{cause}.", n
        for cell, digit in placed:
            marks[f"{cell}={digit}"] = f"{digit} is placed in {cell} at {when}.", n
    return {"texts": [step.text for step in steps], "marks": marks}


def _named(scene: Scene) -> dict[str, list[Cell]]:
    """The words that name something in this picture, besides its cells."""
    named = defaultdict(list, {str(house): list(house.cells) for house in HOUSES})
    for mark in scene.marks:
        if isinstance(mark, Disc):
            named[mark.called or mark.ink].append(mark.cell)
        elif isinstance(mark, Stroke):
            named[mark.ink] += [cell for cell in CELLS if cell in mark.points]
        elif isinstance(mark, Trail) and mark.style in ("left", "right", "centre"):
            named["centre shot" if mark.style == "centre" else f"{mark.style} english"] += mark.cells
    return {name.lower(): cells for name, cells in named.items() if cells}


def _phrases(line: str, named: dict[str, list[Cell]]) -> Iterator[dict[str, Any]]:
    """The line in pieces, each with the cells and the digit that it names, if any."""
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    owned = rf"(?:(?:{names})(?: ball| line)? (?:on|at) )"  # in "the red ball on R5C5", red names only that ball
    pattern = rf"\b(?:(?:([1-9]) (?:in|from) |{owned})?(R[1-9]C[1-9])|({names})(?: ball| line)?s?)\b"
    done = 0
    for found in re.finditer(pattern, line, re.IGNORECASE | re.ASCII):
        digit, cell, name = found.groups()
        cells = [Cell.of(cell)] if cell else dict.fromkeys(named[name.lower()])
        yield {"text": line[done : found.start()]}
        phrase: dict[str, Any] = {"text": found[0], "cells": list(map(str, cells))}
        if digit:
            phrase["digit"] = int(digit)
        yield phrase
        done = found.end()
    yield {"text": line[done:]}
