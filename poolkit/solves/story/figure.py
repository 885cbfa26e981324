"""A chapter's figure: the cause on the board where it was seen, with its effects, and lesser causes beside it."""

from collections.abc import Sequence
from dataclasses import replace

from poolkit.pictures.scene import Heading, Mark, Ring, Scene
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.phrases import rings
from poolkit.reasoning.picture import picture
from poolkit.solves.story.stretches import Stretch
from poolkit.support.groups import Group, one

MOST_CARDS = 4


def key_of(stretches: Sequence[Stretch]) -> Passage | None:
    """The passage that the chapter is about."""
    passages = [stretch.passage for stretch in stretches if stretch.passage]
    return max(passages, key=lambda passage: passage.weight, default=None)


def figure(stretches: Sequence[Stretch], named: Group) -> Scene:
    """Later singles are left for the next figure, so that the cause can be checked on this one."""
    end = stretches[-1].after
    key = key_of(stretches)
    if not key:
        return picture(stretches[0].before, end, Telling(""), 0)
    scene = key.scene(replace(end, placed=key.after.placed | named))
    scene = scene.marked(*(mark for teller in end.book.tellers for mark in teller.marks(stretches[0].before, end)))
    if key.apart:
        return scene
    marks: list[Mark] = [mark for mark in scene.marks if not isinstance(mark, Heading) and not _is_unnamed(mark, named)]
    marks += (ring for ring in rings(named, "focus") if ring not in marks)
    cards = list(scene.insets)
    others = [stretch.passage for stretch in stretches if stretch.passage and stretch.passage is not key]
    for passage in others:
        own = list(passage.cards())
        cards += own if len(cards + own) <= MOST_CARDS else ()
    return replace(scene, marks=tuple(marks), insets=tuple(cards))


def _is_unnamed(mark: object, named: Group) -> bool:
    return isinstance(mark, Ring) and mark.tone == "focus" and not one(mark.cell, mark.digit) & named
