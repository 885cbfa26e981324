"""A beat of a guide: one idea, argued from what is on the board, and ending in something to write down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from poolkit.grid import Candidate, Cell
from poolkit.pictures.scene import Scene
from poolkit.pictures.shown import Shown
from poolkit.reasoning.author import Touches
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.phrases import together
from poolkit.reasoning.picture import picture
from poolkit.reasoning.routine import told_singles
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark, LastPlace
from poolkit.reasoning.step import Step, pairs
from poolkit.reasoning.writing import BLANKS
from poolkit.support.grammar import capital, counted, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, union


class Claim(NamedTuple):
    """What an author claims, and how a story would tell its proof."""

    lost: Group
    said: str
    summary: str  # a paragraph, if one is enough
    figure: Scene


@dataclass(frozen=True, repr=False)
class Beat(Shown):
    """Where to look, why, and what to write down."""

    kind: str
    title: str
    deductions: tuple[Step, ...]
    before: Sheet
    after: Sheet
    cites: tuple[str, ...]  # the clues that it rests on
    knows: dict[Cell, tuple[int, ...]] = field(hash=False)  # the pencil marks that it rests on
    reads: Group  # the options whose notes it rests on
    needs: tuple[int, ...] = ()  # the beats that wrote those notes
    index: int = 0
    words: str = ""  # an author's own
    touches: Touches = field(default=Touches(), hash=False)  # an author's, to the picture
    own_title: bool = False  # then it keeps its letter case
    steps: tuple[Beat, ...] = ()  # a claim's argument
    claim: Claim | None = field(default=None, hash=False)

    @staticmethod
    def of(kind: str, title: str, deductions: list[Step], before: Sheet) -> Beat:
        after = deductions[-1].after if deductions else before
        uses = union(step.uses for step in deductions) & before.dead
        knows = {cell: before.digits(cell) for cell in cells_in(uses)}
        cites = tuple(dict.fromkeys(clue for step in deductions for clue in step.cites))
        return Beat(kind, title, tuple(deductions), before, after, cites, knows, uses & ~ALL_DIGITS & ~BLANKS)

    def following(self, earlier: Sequence[Beat]) -> Beat:
        """As the next beat after these."""
        writers = (beat for beat in earlier if beat.before.alive & ~beat.after.alive & self.reads)
        return replace(self, index=len(earlier), needs=tuple(beat.index for beat in writers if beat.notes))

    def reworded(self, text: str, title: str | None, touches: Touches) -> Beat:
        """In an author's words, where there are any."""
        words = str(text or "").strip() or self.words
        title = str(title or "").strip()
        own_title = self.own_title or bool(title)
        return replace(self, words=words, title=title or self.title, own_title=own_title, touches=touches)

    def __repr__(self) -> str:
        return f"<{self.heading}: {self.text}>"

    def __str__(self) -> str:
        return self.text

    @property
    def name(self) -> str:
        """Its title, to stand alone."""
        return self.title if self.own_title else capital(self.title)

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.name}"

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def chain(self) -> tuple[Step, ...]:
        """A what-if's links, or an either-way beat's cases, in reading order."""
        return self.deductions[0].chain if self.kind in ("what-if", "either-way") else ()

    def outline(self) -> Iterator[str]:
        """Those as lines of text."""
        return self.deductions[0].outline() if self.chain else iter(())

    @property
    def shown_steps(self) -> tuple[Beat, ...]:
        """A claim's steps have a picture each, unless its author has drawn the step."""
        return () if self.touches.figure else self.steps

    @property
    def clauses(self) -> tuple[str, ...]:
        """The numbers of the clauses behind its clues, and of those that no clue stands for."""
        return tuple(dict.fromkeys(number for step in self.deductions for number in step.clauses))

    @property
    def contradiction(self) -> bool:
        return any(step.contradiction for step in self.deductions)

    @property
    def struck(self) -> Group:
        return union(step.struck for step in self.deductions)

    @property
    def placed(self) -> list[Candidate]:
        return candidates(self.after.placed & ~self.before.placed)

    @property
    def removed(self) -> list[Candidate]:
        """The pencil marks to cross out, besides those that a placed digit clears."""
        return candidates(self.struck)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What else it writes, such as 'pink=R4C3'."""
        return self.after.noted_since(self.before, self.struck)

    @property
    def leap(self) -> str:
        """How much work it takes to get here from the board before."""
        steps = [step for step in self.deductions if not isinstance(step.findings[0], LastMark | LastPlace)]
        if not self.deductions:
            return "It is known already."
        if not steps:
            return f"It takes only {counted(len(self.deductions), 'single')}."
        kinds = Counter("search step" if step.kind == "search" else step.kind for step in steps)
        hard = [counted(kinds[noun], noun) for noun in ("what-if", "search step") if kinds[noun]]
        work = f"{counted(len(steps), 'deduction')} besides singles"
        if hard:
            return f"A big leap: {work}, with {listed(hard)}."
        if len(steps) <= 2:
            return f"A small step: {work}."
        return f"{'A big leap' if len(steps) > 8 else 'A fair leap'}: {work}."

    @cached_property
    def telling(self) -> Telling:
        if self.kind == "routine":
            return told_singles(self.before, [step.findings[0] for step in self.deductions])
        if self.claim:
            return Telling(self.claim.said)
        return together([step.gist for step in self.deductions])

    @property
    def text(self) -> str:
        return self.words or self.telling.text

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "kind": self.kind,
            "title": self.title,
            "text": self.text,
            "chain": [link.to_dict() for link in self.chain],
            "placed": pairs(self.placed),
            "removed": pairs(self.removed),
            "notes": list(self.notes),
            "cites": list(self.cites),
            "knows": {str(cell): list(digits) for cell, digits in self.knows.items()},
            "needs": list(self.needs),
            "support": [step.to_dict() for step in self.deductions] if self.kind == "claim" else [],
        }

    def scene(self) -> Scene:
        scene = self.claim.figure if self.claim else picture(self.before, self.after, self.telling, self.struck)
        return replace(self.touches.on(scene), title=self.heading, caption=self.text)
