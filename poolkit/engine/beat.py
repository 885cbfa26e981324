"""A beat of a guide: a few deductions that make one idea, and all that the idea rests on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from poolkit.engine.book import Board
from poolkit.engine.groups import Group, candidates, cleared_by
from poolkit.engine.moves import Level
from poolkit.engine.phrases import placements
from poolkit.engine.step import Step
from poolkit.english import capital, counted, listed
from poolkit.grid import Candidate, Cell
from poolkit.pictures.shown import Shown
from poolkit.scene import Ring, Scene, Shade

Kind = Literal["direct", "what-if", "search", "routine", "claim"]
MOST_NAMED = 5  # of a routine beat's digits


@dataclass(frozen=True, repr=False)
class Beat(Shown):
    """Where to look, why, and what to write down."""

    kind: Kind
    title: str
    deductions: tuple[Step, ...]
    before: Board
    after: Board
    cites: tuple[str, ...]  # the clues that it rests on
    knows: Mapping[Cell, tuple[int, ...]] = field(hash=False)  # the pencil marks that it rests on
    rests_on: tuple[Beat, ...] = field(compare=False)
    closes: Group  # the shots, pots and routes that it shows to be closed, for later beats to rest on
    index: int = 0
    words: str = ""  # an author's own

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.heading}: {self.text}>"

    @property
    def heading(self) -> str:
        return f"{self.index + 1}. {capital(self.title)}"

    @property
    def needs(self) -> tuple[int, ...]:
        return tuple(sorted(beat.index for beat in self.rests_on))

    @property
    def chain(self) -> tuple[Step, ...]:
        """A what-if's links, in reading order."""
        return self.deductions[0].chain if self.kind == "what-if" else ()

    @property
    def clauses(self) -> tuple[str, ...]:
        """The numbers of the clauses behind its clues, and of those that no clue stands for."""
        clues = self.before.book.puzzle.clues
        small = (number for step in self.deductions for number in step.deduction.move.clauses(step.deduction))
        return tuple(dict.fromkeys(filter(None, (*(clues[name].clause for name in self.cites), *small))))

    @property
    def contradiction(self) -> bool:
        return any(step.contradiction for step in self.deductions)

    @property
    def placed(self) -> list[Candidate]:
        return candidates(self.after.placed & ~self.before.placed)

    @property
    def removed(self) -> list[Candidate]:
        """The pencil marks to cross out, besides those that a placed digit clears."""
        return candidates(self.before.alive & ~self.after.alive & ~cleared_by(self.after.placed))

    @property
    def leap(self) -> str:
        """How much work it takes to get here from the board before."""
        steps = [step for step in self.deductions if step.level > Level.SINGLE]
        if not steps:
            return (
                f"It takes only {counted(len(self.deductions), 'single')}."
                if self.deductions
                else "It is known already."
            )
        hard = [
            counted(number, noun)
            for noun, kind in (("what-if", "what-if"), ("search step", "search"))
            if (number := sum(step.kind == kind for step in steps))
        ]
        size = "A big leap" if hard or len(steps) > 8 else "A small step" if len(steps) <= 2 else "A fair leap"
        return f"{size}: {counted(len(steps), 'deduction')} besides singles{f', with {listed(hard)}' * bool(hard)}."

    @cached_property
    def text(self) -> str:
        if self.words:
            return self.words
        if self.kind == "routine":
            return self._routine()
        # Deductions of one idea often open alike, and the reader needs that sentence once.
        told = (step.text for step in self.deductions if step.level > Level.SINGLE or step.contradiction)
        sentences = list(dict.fromkeys(part for text in told for part in re.split(r"(?<=\.) (?=[A-Z])", text)))
        if left := [new for step in self.deductions if step.level is Level.SINGLE for new in step.placed]:
            so = "Now" if sentences and sentences[-1].startswith("So ") else "So"
            sentences.append(f"{so} {placements(self.before.book.group(left))}.")
        return " ".join(sentences)

    def _routine(self) -> str:
        placed = [new for step in self.deductions for new in step.placed]
        named = [f"{digit} in {cell}" for cell, digit in placed]
        if len(placed) <= MOST_NAMED:
            return f"{'A single places' if len(placed) == 1 else 'Singles place'} {listed(named)}."
        last = "the last " * (len(self.after.grid) == 81)
        return f"Singles place {last}{len(placed)} digits, starting with {named[0]}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "kind": self.kind,
            "title": self.title,
            "text": self.text,
            "chain": [link.to_dict() for link in self.chain],
            "placed": [[str(cell), digit] for cell, digit in self.placed],
            "removed": [[str(cell), digit] for cell, digit in self.removed],
            "cites": list(self.cites),
            "knows": {str(cell): list(digits) for cell, digits in self.knows.items()},
            "needs": list(self.needs),
            "support": [step.to_dict() for step in self.deductions] if self.kind == "claim" else [],
        }

    def scene(self) -> Scene:
        before, placed = self.before.scene(), dict(self.placed)
        shown = [step for step in self.deductions if step.level > Level.SINGLE or step.contradiction]
        scenes = [step.scene() for step in (shown[-1:] if self.kind == "claim" else shown)]
        marks = [*(scenes[0] if scenes else before).marks, *(m for step in shown[1 : len(scenes)] for m in step.marks)]
        marks += [Ring(*new, "focus") for new in self.placed] if scenes else [Shade(tuple(placed), "focus")]
        return replace(
            before,
            marks=tuple(dict.fromkeys(marks)),
            digits={**before.digits, **placed},
            pencil={cell: digits for cell, digits in before.pencil.items() if cell not in placed},
            struck=tuple(self.removed),
            used=frozenset().union(*(scene.used or () for scene in scenes)),
            insets=tuple(dict.fromkeys(inset for scene in scenes for inset in scene.insets)),
            jottings=tuple({jotting.title: jotting for scene in scenes for jotting in scene.jottings}.values()),
            title=self.heading,
            caption=self.text,
        )
