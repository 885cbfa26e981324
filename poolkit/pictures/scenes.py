"""From what an author passes to a scene, and from a scene to alt text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol, get_args, runtime_checkable

from poolkit.english import counted, either, listed
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, cells_of, digit_of
from poolkit.pictures.lettering import printable
from poolkit.pictures.trails import STYLES
from poolkit.scene import Mark, Scene, Shade, Tone, Trail


@runtime_checkable
class HasScene(Protocol):
    def scene(self) -> Scene: ...


@runtime_checkable
class Play(Protocol):
    """A shot: it can be drawn over another picture, and several make a fan."""

    def marks(self) -> tuple[Mark, ...]: ...
    @staticmethod
    def fan(plays: Sequence[Any]) -> Scene: ...


Drawable = HasScene | Scene | Iterable[Play]


def scene_of(thing: Drawable) -> Scene:
    if isinstance(thing, Scene):
        return thing
    if isinstance(thing, HasScene):
        return thing.scene()
    if isinstance(thing, str) or not isinstance(thing, Iterable):
        raise PuzzleError(f"{quoted(thing)} cannot be drawn: pass a puzzle from load, a result, step, shot or frame.")
    plays = list(thing)
    if not plays or not all(isinstance(play, Play) for play in plays):
        raise PuzzleError("A fan needs a list of one or more shots. For a list of other things, use contact_sheet.")
    return plays[0].fan(plays)


def own_marks(marks: Mark | Play | Iterable[Mark | Play]) -> tuple[Mark, ...]:
    """An author's marks, checked, with cells where they wrote names. A shot stands for its trail."""
    given = [marks] if isinstance(marks, Mark | str) or not isinstance(marks, Iterable) else marks
    return tuple(part for mark in given for part in (mark.marks() if isinstance(mark, Play) else [_checked(mark)]))


def _checked(mark: Any) -> Mark:
    if not isinstance(mark, Mark):
        raise PuzzleError(f"marks: {quoted(mark)} is not a mark. Use Shade, Ring, Trail or Label, or a shot.")
    fields: dict[str, Any] = mark._asdict()
    for key, known in (("tone", get_args(Tone)), ("style", tuple(STYLES))):
        if key in fields and fields[key] not in known:
            raise PuzzleError(f"marks: {quoted(fields[key])} is not a {key}. Write {either(known)}.")
    readers: dict[str, Any] = {"cell": Cell.of, "cells": cells_of, "text": str}
    readers["digit"] = lambda digit: digit_of(digit, fields["cell"])
    mark = type(mark)(**{key: readers[key](value) if key in readers else value for key, value in fields.items()})
    if isinstance(mark, Trail) and len(set(mark.cells)) < 2:
        raise PuzzleError("marks: a trail needs two cells or more.")
    checked: Mark = mark
    return checked


def without_words(scene: Scene) -> Scene:
    return replace(scene, title="", caption="")


def alt_text(scene: Scene) -> str:
    """What the picture shows, for a reader who cannot see it."""
    focus = sorted(
        {cell for mark in scene.marks if isinstance(mark, Shade) and mark.tone == "focus" for cell in mark[0]}
    )
    trails = [f"{mark.cells[0]} to {mark.cells[-1]}" for mark in scene.marks if isinstance(mark, Trail) and mark.cells]
    struck = [f"{digit} in {cell}" for cell, digit in scene.struck]
    parts = [f"A sudoku grid with {counted(len({*scene.givens, *scene.digits}), 'digit')} filled in."]
    for name, things in (("Highlighted", focus), ("Paths", list(dict.fromkeys(trails))), ("Crossed out", struck)):
        parts += [f"{name}: {listed(things, most=6)}."] * bool(things)
    title = scene.title and scene.title.rstrip(".") + "."
    return " ".join(printable(" ".join([title, *parts, scene.caption])).split())
