"""What matters in a walk: its grade, its break-in, and the steps worth reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from poolkit.engine.groups import size, union
from poolkit.engine.moves import Level
from poolkit.engine.names import name_of
from poolkit.engine.step import Step
from poolkit.english import counted, listed

if TYPE_CHECKING:
    from poolkit.walk.explain import Walk

GRADES = ("easy", "medium", "hard", "extreme")


class Grade(NamedTuple):
    """Graded by the hardest move that the walk needed."""

    name: str
    why: str

    def __str__(self) -> str:
        return f"{self.name} ({self.why})"


def grade(walk: Walk) -> Grade:
    return graded(walk) if walk.outcome == "solved" else Grade("ungraded", "the walk does not reach a solution")


def graded(steps: Sequence[Step]) -> Grade:
    easy, medium, hard, extreme = GRADES
    if searches := sum(step.kind == "search" for step in steps):
        return Grade(extreme, counted(searches, "search step"))
    if chains := [len(step.chain) for step in steps if step.chain]:
        name = medium if len(chains) <= 3 and max(chains) <= 6 else hard
        return Grade(name, f"{counted(len(chains), 'what-if')} of at most {max(chains)} links")
    if tricky := sum(step.level > Level.LOCKED for step in steps):
        return Grade(medium, f"{counted(tricky, 'step')} with a pattern or two clues at once")
    return Grade(easy, "every step reads one clue")


def break_in(walk: Walk) -> Step | None:
    givens = size(walk.board(0).placed)
    early = [
        step for step in walk if 10 * (size(step.before.placed) - givens) < 81 - givens and step.level > Level.SINGLE
    ]
    # Of equally hard steps, the last is the one that opened the grid.
    return max(early, key=lambda step: (step.level, step.index), default=None)


def fold(walk: Walk) -> list[Step]:
    """A step stands alone if it shows a rule for the first time, or is hard and changes a digit."""
    firsts = {step.rule: step.index for step in reversed(walk)}

    def routine(step: Step) -> bool:
        new = firsts[step.rule] == step.index and step.level > Level.SINGLE
        hard = step.level >= Level.WHAT_IF or (step.level > Level.LOCKED and bool(step.removed))
        return not (new or hard or step.contradiction or step is walk.break_in)

    shown = []
    for dull, group in groupby(walk, routine):
        run = list(group)
        shown += [_folded(run)] if dull and len(run) > 1 else run
    return [replace(s, heading=f"{s.heading}, the break-in") if s is walk.break_in else s for s in shown]


def _folded(run: list[Step]) -> Step:
    first, last = run[0], run[-1]
    whole = replace(first, after=last.after, struck=union(step.struck for step in run), folded=tuple(run))
    done = [
        f"{verb} {counted(len(things), noun)}"
        for verb, things, noun in (
            ("place", whole.placed, "digit"),
            ("remove", whole.removed, "candidate"),
            ("close", whole.closed, "option"),
        )
        if things
    ]
    kinds = (name_of(rule) for rule, _ in Counter(step.rule for step in run).most_common())
    return replace(
        whole,
        rule="routine",
        clause="",
        text=f"{len(run)} routine steps {listed(done)}. They use {listed(kinds, most=4)}.",
        cites=tuple(dict.fromkeys(clue for step in run for clue in step.cites)),
        marks=(),
        level=max(step.level for step in run),
        heading=f"Steps {first.index}-{last.index}",
    )
