"""A chapter's figure: the cause on the board where it was seen, with its effects, and lesser causes beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from poolkit.grid import CELLS
from poolkit.pictures.scene import Dot, Heading, Inset, Mark, Ring, Scene, Trail
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import AnyPassage
from poolkit.reasoning.phrases import rings
from poolkit.reasoning.picture import picture
from poolkit.solves.story.stretches import Stretch, key_of
from poolkit.support.groups import Group, one

MOST_CARDS = 3  # beside a main board
MOST_PANELS = 6


def figure(stretches: Sequence[Stretch], named: Group) -> Scene:
    """Later singles are left for the next figure, so that the cause can be checked on this one."""
    start, end = stretches[0].before, stretches[-1].after
    key = key_of(stretches)
    if not key:
        return picture(start, end, Telling(""), 0)
    passages = [stretch.passage for stretch in stretches if stretch.passage]
    if key.panelled and (cards := _cards(passages, key, MOST_PANELS))[1:]:
        return _panels(cards)
    scene = key.scene(replace(end, placed=key.after.placed | named))
    if key.apart:
        return scene
    scene = replace(scene, marks=tuple(_tidied(scene.marks, key, named)))
    scene = scene.marked(*rings(named, "focus"))
    scene = scene.marked(*(mark for teller in end.book.tellers for mark in teller.marks(start, end)))
    for passage in passages:
        sketch = passage.sketches() if passage is not key else ()
        if sketch and not (_has_shots(sketch) and _has_shots(scene.marks, key)):
            scene = scene.marked(*sketch)
        elif passage is not key and len(cards := [*scene.insets, *passage.cards()]) <= MOST_CARDS:
            scene = replace(scene, insets=tuple(cards))
    return scene


def _cards(passages: Sequence[AnyPassage], key: AnyPassage, most: int) -> list[Inset]:
    """In the order of the words. The key's come first for room, and any other's are shown whole or not at all."""
    kept = {key: list(key.cards())}
    for passage in sorted(passages, key=lambda passage: -passage.weight):
        cards = list(passage.cards())
        if passage is not key and len(cards) + sum(map(len, kept.values())) <= most:
            kept[passage] = cards
    return [card for passage in passages for card in kept.get(passage, ())]


def _panels(cards: Sequence[Inset]) -> Scene:
    """All of one size."""
    first, *rest = cards
    assert first.board
    return first.board.marked(*first.marks, Heading(CELLS[0], first.title), insets=tuple(rest))


def _has_shots(marks: Sequence[Mark], key: AnyPassage | None = None) -> bool:
    """Whether another shot among them would be a tangle. Those that were sketched in leave room."""
    own = key.telling().marks if key else marks
    shots = [mark for mark in marks if isinstance(mark, Trail) and mark.counts]
    return len(shots) > 2 or any(shot in own for shot in shots)


def _tidied(marks: Sequence[Mark], key: AnyPassage, named: Group) -> Iterator[Mark]:
    """Only named digits stand out, and only the key's own dots are crossed out: the rest are part of its cause."""
    own = key.scene(key.after).marks
    for mark in marks:
        if isinstance(mark, Dot) and mark.struck and mark not in own:
            yield mark._replace(struck=False)
        elif not (isinstance(mark, Ring) and mark.tone == "focus" and not one(mark.cell, mark.digit) & named):
            yield mark
