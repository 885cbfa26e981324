"""A chapter's figure: the cause and its effects on one board, or on two where they would be muddled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from poolkit.grid import CELLS, Candidate
from poolkit.pictures.scene import Dot, Heading, Inset, Mark, Ring, Scene, Stop, Trail
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import AnyPassage
from poolkit.reasoning.phrases import rings
from poolkit.reasoning.picture import pencilled, picture
from poolkit.reasoning.sheet import Sheet
from poolkit.solves.story.stretches import Stretch, key_of
from poolkit.support.groups import Group, cleared_by, one, union

MOST_CARDS = 3  # beside a main board
MOST_PANELS = 5  # of causes
MOST_SHOTS = 3  # on one board


def figure(stretches: Sequence[Stretch], named: Group) -> Scene:
    start, end = stretches[0].before, stretches[-1].after
    key = key_of(stretches)
    if not key:
        return picture(start, end, Telling(""), 0)
    passages = [stretch.passage for stretch in stretches if stretch.passage]
    news = [mark for teller in end.book.tellers for mark in teller.marks(start, end)]
    if key.panelled and (cards := _cards(passages, key))[1:]:
        full = key.survey or len(cards) > MOST_PANELS
        return _panels(cards if full else [*cards, *_outcome(stretches, key, named, news, always=bool(named))])
    # Later singles are left out, so that the cause can be checked on its board.
    together = key.scene(replace(end, placed=key.after.placed | named))
    alone = key.scene(key.after)
    muddled = any(map(_is_tried, together.marks)) or _denied(together) > _denied(alone)
    if key.apart or key.outdated(end) or (muddled and together != alone):
        scene = _with_others(alone, [] if key.apart else passages[: passages.index(key)], key, key.after)
        return replace(scene, insets=(*scene.insets, *_outcome(stretches, key, named, news)))
    marks = (mark for mark in together.marks if not _is_unnamed(mark, named))
    scene = replace(together, marks=tuple(marks)).marked(*rings(named, "focus"), *news)
    return _with_others(scene, [passage for passage in passages if passage is not key], key, end)


def _is_tried(mark: Mark) -> bool:
    """Whether it shows something that fails, and so belongs to one moment of the solve."""
    return (
        (isinstance(mark, Trail) and mark.closed)
        or (isinstance(mark, Stop) and not mark.works)
        or (isinstance(mark, Dot) and mark.struck)
    )


def _denied(scene: Scene) -> set[Candidate]:
    """The pencil marks on show that a digit on show rules out."""
    cleared = cleared_by(union(one(cell, digit) for cell, digit in scene.digits.items()))
    live = set(scene.used or ()).difference(scene.struck)
    return {mark for mark in live if mark.cell not in scene.digits and one(*mark) & cleared}


def _is_unnamed(mark: Mark, named: Group) -> bool:
    return isinstance(mark, Ring) and mark.tone == "focus" and not one(mark.cell, mark.digit) & named


def _with_others(scene: Scene, others: Sequence[AnyPassage], key: AnyPassage, board: Sheet) -> Scene:
    """Lesser causes are sketched in if there is room, and else stand beside it."""
    for passage in others:
        sketch = () if passage.outdated(board) else passage.sketches()
        crowded = _shots(key.telling().marks) or _shots((*scene.marks, *sketch)) > MOST_SHOTS
        if sketch and not (_shots(sketch) and crowded):
            scene = scene.marked(*sketch)
        elif len(cards := (*scene.insets, *passage.cards())) <= MOST_CARDS:
            scene = replace(scene, insets=cards)
    if scene.insets[len(key.telling().insets) :]:  # then they are not all rivals of the main board
        return _without_heading(scene)
    return scene


def _without_heading(scene: Scene) -> Scene:
    return replace(scene, marks=tuple(mark for mark in scene.marks if not isinstance(mark, Heading)))


def _shots(marks: Sequence[Mark]) -> int:
    return sum(isinstance(mark, Trail) and mark.counts for mark in marks)


def _outcome(
    stretches: Sequence[Stretch], key: AnyPassage, named: Group, news: Sequence[Mark], always: bool = False
) -> Iterator[Inset]:
    """A board for what follows the key passage, if there is more to see than the solution."""
    end = stretches[-1].after
    passages = [stretch.passage for stretch in stretches if stretch.passage]
    later = passages[passages.index(key) + 1 :]
    if news or (end.marks_left and (always or later or (named & ~key.named and not key.apart))):
        sketches = [mark for passage in later if not passage.outdated(end) for mark in passage.sketches()]
        board = pencilled(end, end.scene(stretches[0].before))
        kept = (mark for mark in board.marks if not _is_tried(mark))
        board = replace(board, marks=tuple(kept), jottings=())
        marks = (*(sketches if _shots(sketches) <= MOST_SHOTS else ()), *rings(named, "focus"), *news)
        yield Inset("Afterwards", (), board=board.marked(*marks))


def _cards(passages: Sequence[AnyPassage], key: AnyPassage) -> list[Inset]:
    """In the order of the words. The key's come first for room, and any other's are shown whole or not at all."""
    kept = {key: list(key.cards())}
    for passage in sorted(passages, key=lambda passage: -passage.weight):
        cards = [] if passage.sequel else list(passage.cards())
        if passage is not key and len(cards) + sum(map(len, kept.values())) <= MOST_PANELS:
            kept[passage] = cards
    return [card for passage in passages for card in kept.get(passage, ())]


def _panels(cards: Sequence[Inset]) -> Scene:
    """All of one size."""
    first, *rest = cards
    assert first.board
    return first.board.marked(*first.marks, Heading(CELLS[0], first.title), insets=tuple(rest))
