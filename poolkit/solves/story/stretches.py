"""Beats gathered into stretches: a passage, and the singles that fall from it."""

from collections.abc import Sequence
from typing import NamedTuple

from poolkit.reasoning.beat import Beat
from poolkit.reasoning.passage import AnyPassage, kind_of
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.solves.story.authored import Authored
from poolkit.solves.story.supposing import EveryCase, Supposed
from poolkit.support.groups import Group, size, union


class Stretch(NamedTuple):
    beats: tuple[Beat, ...]
    passage: AnyPassage | None  # none, for singles that follow nothing

    @property
    def before(self) -> Sheet:
        return self.beats[0].before

    @property
    def after(self) -> Sheet:
        return self.beats[-1].after

    @property
    def is_claim(self) -> bool:
        """Then it is a chapter by itself, in just its author's words."""
        return bool(self.beats[0].claim)

    @property
    def singles(self) -> list[Step]:
        return [step for beat in self.beats for step in beat.deductions if step.findings[0].routine]

    @property
    def fallen(self) -> Group:
        """The digits that its passage does not name."""
        return self.after.placed & ~self.before.placed & ~(self.passage.named if self.passage else 0)


def key_of(stretches: Sequence[Stretch]) -> AnyPassage | None:
    """The passage that the chapter is about."""
    passages = [stretch.passage for stretch in stretches if stretch.passage]
    return max(passages, key=lambda passage: passage.weight, default=None)


def stars(sheet: Sheet) -> Group:
    return union(teller.stars(sheet) for teller in sheet.book.tellers)


def _ideas(beat: Beat) -> list[Step]:
    return [step for step in beat.deductions if not step.findings[0].routine]


def _kind(beat: Beat) -> type[AnyPassage] | None:
    """None, for singles."""
    if beat.kind == "claim" or beat.words:
        return Authored
    if not (ideas := _ideas(beat)):
        return None
    by_cases: dict[str, type[AnyPassage]] = {"what-if": Supposed, "either-way": EveryCase}
    return by_cases.get(beat.kind) or kind_of(ideas[0].findings[0], beat.before)


def _goes_on(run: Sequence[Beat], beat: Beat) -> bool:
    """Whether the beat is told in the same breath as these."""
    kind = _kind(beat)
    if run[0].claim or not kind:
        return not run[0].claim
    steps = [step for each in (*run, beat) for step in _ideas(each)]
    if kind is not _kind(run[0]) or kind is Authored or len(steps) > kind.most:
        return False
    between = beat.before.placed & ~steps[-1 - len(_ideas(beat))].after.placed
    same = kind.subject(steps[0].findings[0]) == kind.subject(steps[-1].findings[0])
    return same and size(between) <= kind.passes and not between & stars(beat.before)


def stretches(beats: Sequence[Beat], ahead: Group) -> list[Stretch]:
    """`ahead` is what the whole solve rests on."""
    runs: list[list[Beat]] = []
    for beat in beats:
        if runs and _goes_on(runs[-1], beat):
            runs[-1].append(beat)
        else:
            runs.append([beat])
    told: list[Stretch] = []
    for run in runs:
        stretch = Stretch(tuple(run), _passage(run, ahead))
        if told and (both := _joined(told[-1], stretch)):
            told[-1] = both
        else:
            told.append(stretch)
    return told


def _passage(run: Sequence[Beat], ahead: Group) -> AnyPassage | None:
    kind = _kind(run[0])
    if kind is Authored:
        return Authored(run[0])
    return kind([step for beat in run for step in _ideas(beat)], ahead) if kind else None


def _joined(this: Stretch, that: Stretch) -> Stretch | None:
    both = this.passage and that.passage and not this.fallen and this.passage.joined(that.passage)
    return Stretch(this.beats + that.beats, both) if both else None
