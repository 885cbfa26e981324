"""Figures with several boards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import DIGITS, Candidate, CellsLike
from poolkit.pictures.display import Bundle, figure_bundle
from poolkit.pictures.drawable import Drawable, HasScene, Pencil, own_pencil, scene_of, without_words
from poolkit.pictures.figure import Panel, draw, drawing_of, sheet
from poolkit.pictures.scene import Scene
from poolkit.pictures.theme import theme_of

MOST_PANELS = 120
MOST_LINKS = 5  # in a notebook, a longer what-if shows one board and lists its links


@runtime_checkable
class Chained(HasScene, Protocol):
    """A step or a beat. A what-if has links."""

    @property
    def index(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def chain(self) -> Sequence[Chained]: ...


class BeforeAfter(HasScene, Protocol):
    """A step or a beat, with the board that it finds and the board that it leaves."""

    @property
    def before(self) -> HasScene: ...
    @property
    def after(self) -> HasScene: ...


def contact_sheet(
    things: Iterable[Drawable],
    *,
    columns: int = 2,
    theme: str = "felt",
    pencil: Pencil = None,
    crop: CellsLike | None = None,
    title: str = "",
    caption: str = "",
) -> Figure:
    """Chosen steps, or anything else that `draw` takes, in rows of `columns`."""
    scenes = [scene_of(thing) for thing in things]
    if not 1 <= len(scenes) <= MOST_PANELS:
        raise PuzzleError(f"A sheet holds 1 to {MOST_PANELS} pictures, not {len(scenes)}.")
    if columns not in range(1, 13):
        raise PuzzleError(f"columns: {quoted(columns)} is not a number from 1 to 12.")
    inches = max(3.2, min(6, 9 / min(columns, len(scenes))))
    look = theme_of(theme)
    pencilled = (own_pencil(scene, pencil) for scene in scenes)
    panels = [Panel(scene, drawing_of(scene, look, shown, crop, columns == 1), inches) for scene, shown in pencilled]
    return sheet(panels, columns, look, title, caption)


def links(step: Chained) -> list[Scene]:
    """A what-if's links, an either-way's cases or a claim's steps, numbered, and then what it proves."""
    scenes: list[Scene] = []
    for n, part in enumerate(steps := getattr(step, "shown_steps", ()), 1):
        title = f"step {n} of {len(steps)}"
        *inner, last = links(part)
        scenes += (replace(scene, title=f"{title}, {scene.title}") for scene in inner)
        scenes.append(replace(last, title=title))
    for n, part in enumerate(step.chain, 1):
        if getattr(step, "kind", "") == "either-way":
            scenes += _case(part, f"case {n} of {len(step.chain)}")
        else:
            scenes.append(replace(part.scene(), title=f"{n} of {len(step.chain)}"))
            for number, case in enumerate(part.chain, 1):  # a what-if may end in cases
                scenes += _case(case, f"case {number} of {len(part.chain)}")
    return [*scenes, replace(step.scene(), title="Conclusion", caption=step.text)]


def has_links(thing: object) -> bool:
    return bool(getattr(thing, "chain", ()) or getattr(thing, "shown_steps", ()))


def _case(case: Chained, title: str) -> list[Scene]:
    """A supposed digit shows on its first link's board. Any other supposition needs a picture."""
    opening = case.scene()
    scenes = [replace(link.scene(), title=title) for link in case.chain]
    if not scenes or opening.insets or case.index == 0 or not opening.supposed:
        return [replace(opening, title=title), *scenes]
    return [replace(scenes[0], caption=f"{case.text} {scenes[0].caption}"), *scenes[1:]]


def what_if(step: Chained, *, columns: int = 2, theme: str = "felt", crop: CellsLike | None = None) -> Figure:
    """A what-if as numbered panels, one for each link and one for the conclusion."""
    if not has_links(step):
        raise PuzzleError("Only a what-if step has links to draw as panels. Use draw for any other.")
    return contact_sheet(links(step), columns=columns, theme=theme, crop=crop, title=step.scene().title)


def before_after(step: BeforeAfter, *, theme: str = "felt", crop: CellsLike | None = None) -> Figure:
    """A step's reasons on the board that it found, beside the board that it leaves."""
    if not hasattr(step, "after"):
        raise PuzzleError(f"{quoted(step)} has no before and after: pass a step, such as walk[3].")
    scene = step.scene()
    unplaced = step.before.scene()
    before = replace(without_words(scene), digits=unplaced.digits, pencil=unplaced.pencil, title="Before")
    # The same cells show their pencil marks on both boards.
    cells = {cell for cell, _ in (*(scene.used or ()), *scene.struck)}
    used = None if scene.used is None else frozenset(Candidate(cell, digit) for cell in cells for digit in DIGITS)
    before = replace(before, used=used, insets=(), jottings=())
    after = replace(without_words(step.after.scene()), title="After", used=used)
    return contact_sheet([before, after], theme=theme, crop=crop, title=scene.title, caption=scene.caption)


def for_notebook(thing: HasScene) -> Bundle:
    """What a notebook shows for anything with a scene."""
    if not isinstance(thing, Chained) or not has_links(thing):
        figure = draw(thing)
    elif len(thing.chain) <= MOST_LINKS and len(links(thing)) <= 2 * MOST_LINKS:
        figure = what_if(thing)
    else:
        parts = thing.chain or getattr(thing, "shown_steps", ())
        listing = (f"{n}. {part.text}" for n, part in enumerate(parts, 1))
        figure = draw(thing, caption="\n".join([thing.scene().caption, *listing]))
    data, metadata = figure_bundle(figure)
    return data | {"text/plain": repr(thing)}, metadata
