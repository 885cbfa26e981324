"""From what an author passes to a scene, and from a scene to alt text."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import DIGITS, PEERS, Cell, cells_of, digit_of, grid_of
from poolkit.pictures.painter import every
from poolkit.pictures.scene import GONE, TONES, Mark, Ring, Scene, Shade, Trail, pointed_at, with_cells
from poolkit.pictures.theme import colour_of
from poolkit.pictures.trails import STYLES
from poolkit.support.grammar import counted, either, listed


@runtime_checkable
class HasScene(Protocol):
    def scene(self) -> Scene: ...


@runtime_checkable
class Played(Protocol):
    """A shot: it can be drawn over another picture, and several make a fan."""

    def marks(self) -> tuple[Mark, ...]: ...
    @staticmethod
    def fan(plays: Sequence[Any]) -> Scene: ...


Pencil = bool | Collection[int] | None
Drawable = HasScene | Scene | Iterable[Played]


def scene_of(thing: Drawable) -> Scene:
    if isinstance(thing, Scene):
        return thing
    if isinstance(thing, HasScene):
        return thing.scene()
    if isinstance(thing, str) or not isinstance(thing, Iterable):
        raise PuzzleError(f"{quoted(thing)} cannot be drawn: pass a puzzle from load, a result, step, shot or frame.")
    plays = list(thing)
    if not plays or not all(isinstance(play, Played) for play in plays):
        raise PuzzleError("A fan needs a list of one or more shots. For others, use contact_sheet or save a .pdf.")
    return plays[0].fan(plays)


def own_marks(marks: Mark | Played | Iterable[Mark | Played]) -> tuple[Mark, ...]:
    """An author's marks, checked, with cells where they wrote names. A shot stands for its trail."""
    given = [marks] if isinstance(marks, Mark | str) or not isinstance(marks, Iterable) else marks
    return tuple(part for mark in given for part in (mark.marks() if isinstance(mark, Played) else [_checked(mark)]))


def _checked(mark: Any) -> Mark:
    if not isinstance(mark, Mark):
        raise PuzzleError(f"marks: {quoted(mark)} is not a mark. Use Shade, Ring, Trail or Label, or a shot.")
    fields: dict[str, Any] = mark._asdict()
    if fields.get("style", "arrow") not in tuple(STYLES):
        raise PuzzleError(f"marks: {quoted(fields['style'])} is not a style. Write {either(STYLES)}.")
    for key, known in (("tone", TONES), ("colour", ("",))):
        if key in fields and fields[key] not in known:
            if not (colour := colour_of(fields[key])):
                hint = "focus, evidence, blocker, or a colour" if key == "tone" else "one"
                raise PuzzleError(f"marks: {quoted(fields[key])} is not a {key}. Write {hint} such as orange.")
            fields[key] = colour
    readers: dict[str, Any] = {"cell": Cell.of, "cells": cells_of, "text": str}
    readers["digit"] = lambda digit: digit_of(digit, fields["cell"])
    for key, typed in fields.items():
        if key in readers:
            fields[key] = readers[key](typed)
    mark = with_cells(type(mark)(**fields))
    if isinstance(mark, Trail) and len(set(mark.cells)) < 2:
        raise PuzzleError("marks: a trail needs two cells or more.")
    checked: Mark = mark
    return checked


def with_digits(scene: Scene, digits: str | Mapping[Any, int] | None) -> Scene:
    """With an author's own digits written in."""
    own = grid_of({} if digits is None else digits)
    for cell, digit in own.items():
        if scene.givens.get(cell, digit) != digit:
            raise PuzzleError(f"digits: {cell} is a given {scene.givens[cell]}, so it can't show {digit}.")
    return replace(scene, digits={**scene.digits, **own})


def own_pencil(scene: Scene, pencil: Any) -> tuple[Scene, Pencil]:
    """An author's `pencil`, checked: the scene with any marks of their own, and which marks to show."""

    def digits(typed: Any, where: str) -> tuple[int, ...]:
        parts = typed if isinstance(typed, Iterable) else str(typed)
        return tuple(sorted({digit_of(digit, where) for digit in parts if digit not in (" ", ",")}))

    if pencil is None or isinstance(pencil, bool) or pencil == 0:
        return scene, pencil if pencil is None else bool(pencil)
    if not isinstance(pencil, Mapping):
        return scene, digits(pencil, "pencil")
    own = {Cell.of(cell): digits(typed, str(cell)) for cell, typed in pencil.items()}
    if filled := sorted(cell for cell in own if own[cell] and (cell in scene.givens or cell in scene.digits)):
        raise PuzzleError(f"pencil: {filled[0]} holds a digit, so it has no room for pencil marks.")
    struck = tuple(gone for gone in scene.struck if gone.digit in own.get(gone.cell, ()))
    return replace(scene, pencil=own, struck=struck), True


def pencilled(scene: Scene, pencil: Pencil) -> Scene:
    """The scene with only the pencil marks that are to be shown."""
    if pencil is True or (pencil is None and scene.used is None):
        return scene
    if pencil is None:
        # What a digit on the board clears goes without saying.
        written = {**scene.givens, **scene.digits}
        news = ((cell, digit) for cell, digit in scene.struck if digit not in map(written.get, PEERS[cell]))
        rings = every(Ring, scene.marks)
        shown = {*(scene.used or ()), *news, *((ring.cell, ring.digit) for ring in rings)}
        gone = {(ring.cell, ring.digit) for ring in rings if ring.tone == GONE}
    else:
        shown = {(cell, digit) for cell in scene.pencil for digit in pencil or ()}
        gone = set()
    marks = {}
    for cell, alive in scene.pencil.items():
        there = [digit for digit in DIGITS if digit in alive or (cell, digit) in gone]
        if digits := tuple(digit for digit in there if (cell, digit) in shown):
            marks[cell] = digits
    struck = tuple(mark for mark in scene.struck if mark in shown)
    return replace(scene, pencil=marks, struck=struck)


def reworded(scene: Scene, title: str | None, caption: str | None) -> Scene:
    """None keeps the scene's own."""
    title = scene.title if title is None else str(title)
    caption = scene.caption if caption is None else str(caption)
    return replace(scene, title=title, caption=caption)


def is_deck(thing: object) -> bool:
    """Whether it is a list of pictures. A list of nothing but shots is one picture, a fan."""
    return isinstance(thing, list | tuple) and not all(isinstance(part, Played) for part in thing)


def without_words(scene: Scene) -> Scene:
    return replace(scene, title="", caption="")


def alt_text(scene: Scene) -> str:
    """What the picture shows, for a reader who cannot see it."""
    focus = sorted(pointed_at(shade for shade in every(Shade, scene.marks) if shade.tone == "focus"))
    trails = [f"{mark.cells[0]} to {mark.cells[-1]}" for mark in scene.marks if isinstance(mark, Trail) and mark.cells]
    struck = [f"{digit} in {cell}" for cell, digit in scene.struck]
    supposed = [f"{digit} in {cell}" for cell, digit in scene.supposed.items()]
    filled = {*scene.givens, *scene.digits}.difference(scene.supposed)
    parts = [f"A sudoku grid with {counted(len(filled), 'digit')} filled in."]
    paths = list(dict.fromkeys(trails))
    for name, things in (("Supposed", supposed), ("Highlighted", focus), ("Paths", paths), ("Crossed out", struck)):
        if things:
            parts.append(f"{name}: {listed(things, most=6)}.")
    return " ".join(parts)
