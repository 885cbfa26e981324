"""Beats told as chapters, with the break-in and the crux named."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from poolkit.pictures.scene import Scene
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.passage import rested_on
from poolkit.solves.story.authored import Authored
from poolkit.solves.story.chapter import Chapter, Retelling
from poolkit.solves.story.cutting import cuts
from poolkit.solves.story.figure import figure
from poolkit.solves.story.paragraph import paragraph
from poolkit.solves.story.stretches import Stretch, key_of, stretches
from poolkit.solves.story.supposing import EveryCase, Supposed
from poolkit.support.grammar import running_on
from poolkit.support.groups import Group, size

LONGEST_TITLE = 55  # letters, for one that names two things


class Chapters(NamedTuple):
    chapters: list[Chapter]
    break_in: Chapter | None


def story(beats: Sequence[Beat], retold: Mapping[int, Retelling], settled: int) -> Chapters:
    """`retold` has the chapters that an author has fixed, by their first beats. Up to `settled` there are no others."""
    ahead = rested_on(step for beat in beats for step in beat.deductions)
    starts = {start for start in retold if start < len(beats)}
    edges = sorted({settled, len(beats), *(start for start in starts if start > settled)})
    open_run = [each for first, end in pairwise(edges) for each in stretches(beats[first:end], ahead)]
    starts.update(cuts(open_run, starts))
    runs = [list(stretches(beats[first:end], ahead)) for first, end in pairwise([*sorted(starts), len(beats)])]
    break_in = _break_in(runs)
    solved = bool(beats) and not beats[-1].after.marks_left and not beats[-1].contradiction
    finish = next((n for n, run in enumerate(runs) if solved and not run[-1].after.marks_left), None)
    roles = {
        finish: "The finish",
        _crux(runs, break_in): "The crux",
        break_in: "The break-in",
    }
    taught: set[str] = set()
    chapters: list[Chapter] = []
    for n, run in enumerate(runs):
        own = retold.get(run[0].beats[0].index, Retelling())
        text, named = paragraph(run, taught)
        if solved and run is runs[-1] and not run[-1].is_claim:
            end = run[-1].after
            text = " ".join([text, *(said for teller in end.book.tellers for said in teller.loose_ends(end))])
        its_beats = tuple(beat for stretch in run for beat in stretch.beats)
        title = own.title or _title(run, roles.get(n, ""))
        if not own.title and any(chapter.title == title for chapter in chapters):
            title = f"{title.removesuffix('?')}, again"
        chapters.append(Chapter(title, own.text or text, its_beats, n, partial(_figure, run, named, own)))
    return Chapters(chapters, chapters[break_in] if chapters else None)


def _figure(run: Sequence[Stretch], named: Group, own: Retelling) -> Scene:
    return own.touches.on(figure(run, named))


def _title(run: Sequence[Stretch], role: str) -> str:
    key = key_of(run)
    if not key:
        return "Singles"
    if role and not isinstance(key, Authored):
        return f"{role}: {running_on(key.title())}"
    rivals = (each.passage for each in run if each.passage and each.passage.theme not in (key.theme, ""))
    second = max(rivals, key=lambda passage: passage.weight, default=None)
    if not second or second.weight < key.weight / 2 or "?" in key.title() + second.title():
        return key.title()
    this, that = (each.passage.title() for each in run if each.passage and each.passage in (key, second))
    both = f"{this}, then {running_on(that)}"
    return both if len(both) <= LONGEST_TITLE else key.title()


def _gain(run: Sequence[Stretch]) -> int:
    return size(run[-1].after.placed & ~run[0].before.placed)


def _break_in(runs: Sequence[Sequence[Stretch]]) -> int:
    """The first chapter in which an argument leads to a digit."""
    argued = [n for n, key in enumerate(map(key_of, runs)) if key and not key.survey]
    return next((n for n in argued if _gain(runs[n])), argued[0] if argued else 0)


def _crux(runs: Sequence[Sequence[Stretch]], break_in: int) -> int | None:
    """Of the chapters that suppose something, the one that is hardest and opens most before the next is needed."""
    hard = [n for n, run in enumerate(runs) if isinstance(key_of(run), Supposed | EveryCase)]
    opened = {n: sum(map(_gain, runs[n:end])) for n, end in pairwise([*hard, len(runs)]) if n > break_in}
    return max(opened, key=lambda n: _most_links(runs[n]) * (4 + opened[n]) ** 0.3, default=None)


def _most_links(run: Sequence[Stretch]) -> int:
    return max(beat.deductions[0].length for stretch in run for beat in stretch.beats)
