"""What matters in a walk: its grade, its break-in, and the steps worth reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from poolkit.reasoning.idea import Level, Telling
from poolkit.reasoning.step import Step
from poolkit.solves.record import Steps
from poolkit.support.grammar import counted, listed
from poolkit.support.groups import size

GRADES = ("easy", "medium", "hard", "extreme")


class Grade(NamedTuple):
    """Graded by the hardest move that the walk needed."""

    name: str
    why: str

    def __str__(self) -> str:
        return f"{self.name} ({self.why})"


def grade(walk: Steps) -> Grade:
    return graded(walk) if walk.outcome == "solved" else Grade("ungraded", "the walk does not reach a solution")


def graded(steps: Sequence[Step]) -> Grade:
    easy, medium, hard, extreme = GRADES
    if searches := sum(step.kind == "search" for step in steps):
        return Grade(extreme, counted(searches, "search step"))
    if chains := [step.length for step in steps if step.chain]:
        name = medium if len(chains) <= 3 and max(chains) <= 8 else hard
        return Grade(name, f"{counted(len(chains), 'supposition')} of at most {max(chains)} links")
    if tricky := sum(step.level > Level.LOCKED for step in steps):
        return Grade(medium, f"{counted(tricky, 'step')} with a pattern or two clues at once")
    return Grade(easy, "every step reads one clue")


def break_in(walk: Steps) -> Step | None:
    givens = size(walk.board(0).placed)
    opening = (step for step in walk if 10 * (size(step.before.placed) - givens) < 81 - givens)
    early = [step for step in opening if step.level > Level.SINGLE]
    # Of equally hard steps, the last is the one that opened the grid.
    return max(early, key=lambda step: (step.level, step.index), default=None)


def fold(walk: Steps) -> list[Step]:
    """A step stands alone if it shows a rule for the first time, or is hard and changes a digit."""
    firsts = {step.rule: step.index for step in reversed(walk)}
    opener = break_in(walk)

    def routine(step: Step) -> bool:
        new = firsts[step.rule] == step.index and step.level > Level.SINGLE
        hard = step.level >= Level.SUPPOSING or (step.level > Level.LOCKED and bool(step.removed))
        return not (new or hard or step.contradiction or step is opener)

    shown: list[Step] = []
    for dull, group in groupby(walk, routine):
        run = list(group)
        if dull and len(run) > 1:
            shown.append(Routine.run(run))
        else:
            shown += run
    return [replace(step, heading=f"{step.heading}, the break-in") if step is opener else step for step in shown]


@dataclass(frozen=True, repr=False)
class Routine(Step):
    """A run of routine steps, as one."""

    @staticmethod
    def run(steps: list[Step]) -> Routine:
        first, last = steps[0], steps[-1]
        findings = tuple(finding for step in steps for finding in step.findings)
        heading = f"Steps {first.index}-{last.index}"
        return Routine(findings, first.before, last.after, index=first.index, heading=heading, folded=tuple(steps))

    rule = "routine"
    name = "routine steps"

    @cached_property
    def telling(self) -> Telling:
        counts = (
            ("place", self.placed, "digit"),
            ("remove", self.removed, "candidate"),
            ("close", self.closed, "option"),
        )
        done = (f"{verb} {counted(len(things), noun)}" for verb, things, noun in counts if things)
        kinds = (name for name, _ in Counter(step.idea for step in self.folded).most_common())
        return Telling(f"{len(self.folded)} routine steps {listed(done)}. They use {listed(kinds, most=4)}.")
