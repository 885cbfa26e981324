"""A beat of a guide: a few deductions that make one idea, and all that the idea rests on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from poolkit.engine.book import Board
from poolkit.engine.moves import Level
from poolkit.engine.phrases import placements
from poolkit.engine.step import Change, Step, argued, pairs
from poolkit.grid import Candidate, Cell
from poolkit.pictures.scene import Inset, Jotting, Label, Mark, Ring, Scene, Shade, Trail
from poolkit.support.grammar import capital, counted, listed, nth
from poolkit.support.groups import Group, candidates, cleared_by, union

Kind = Literal["direct", "what-if", "search", "routine", "claim"]
MOST_NAMED, MOST_DRAWN, MOST_NUMBERED = 5, 2, 9  # of a routine beat's singles
MOST_SLASHES = 40


@dataclass(frozen=True, repr=False)
class Beat(Change):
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

    def __repr__(self) -> str:
        return f"<{self.heading}: {self.text}>"

    @property
    def heading(self) -> str:
        return f"{self.number}. {capital(self.title)}"

    @property
    def number(self) -> int:
        return self.index + 1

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
    def removed(self) -> list[Candidate]:
        """The pencil marks to cross out, besides those that a placed digit clears."""
        return candidates(self.before.alive & ~self.after.alive & ~cleared_by(self.after.placed))

    @property
    def leap(self) -> str:
        """How much work it takes to get here from the board before."""
        steps = [step for step in self.deductions if step.level > Level.SINGLE]
        if not steps:
            singles = len(self.deductions)
            return f"It takes only {counted(singles, 'single')}." if singles else "It is known already."
        kinds = Counter("search step" if step.kind == "search" else step.kind for step in steps)
        hard = [counted(kinds[noun], noun) for noun in ("what-if", "search step") if kinds[noun]]
        size = "A big leap" if hard or len(steps) > 8 else "A small step" if len(steps) <= 2 else "A fair leap"
        return f"{size}: {counted(len(steps), 'deduction')} besides singles{f', with {listed(hard)}' * bool(hard)}."

    @cached_property
    def text(self) -> str:
        if self.words:
            return self.words
        if self.kind == "routine":
            return self._routine()
        sentences: list[str] = []
        for lone, steps in groupby(self.deductions, lambda step: step.level is Level.SINGLE and not step.contradiction):
            if lone:
                so = "Now" if sentences and sentences[-1].startswith("So ") else "So"
                sentences.append(f"{so} {placements(union(step.deduction.placed for step in steps))}.")
                continue
            for opening, *rest in (re.split(r"(?<=\.) (?=[A-Z])", step.text) for step in steps):
                # Deductions of one idea often open alike, and the reader needs that once.
                sentences += rest if opening in sentences else [opening, *rest]
        return " ".join(sentences)

    def _routine(self) -> str:
        placed = [new for step in self.deductions for new in step.placed]
        cells = {digit: [cell for cell, same in placed if same == digit] for _, digit in placed}
        if len(placed) <= MOST_NAMED:
            named = "; ".join(f"{digit} in {listed(these)}" for digit, these in cells.items())
            return f"{'A single' if len(placed) == 1 else 'Singles'}: {named}."
        if len(self.after.grid) == 81:
            return f"Singles place the last {len(placed)} digits."
        return f"Singles place {len(placed)} digits, {placed[0].cell} first."

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "kind": self.kind,
            "title": self.title,
            "text": self.text,
            "chain": [link.to_dict() for link in self.chain],
            "placed": pairs(self.placed),
            "removed": pairs(self.removed),
            "cites": list(self.cites),
            "knows": {str(cell): list(digits) for cell, digits in self.knows.items()},
            "needs": list(self.needs),
            "support": [step.to_dict() for step in self.deductions] if self.kind == "claim" else [],
        }

    def scene(self) -> Scene:
        """Its deductions' pictures, as one. A claim shows the last of them, and many singles only their cells."""
        shown = [step for step in self.deductions if step.level > Level.SINGLE or step.contradiction]
        if self.kind == "claim":
            shown = list(self.deductions[-1:])
        elif self.kind == "routine" and len(self.deductions) <= MOST_DRAWN:
            shown = list(self.deductions)
        placed, scenes = dict(self.placed), [step.scene() for step in shown]
        own, panels = _apart(shown)
        order = [cell for step in self.deductions for cell, _ in step.placed]
        numbers = (Label(cell, nth(n)) for n, cell in enumerate(order[:MOST_NUMBERED], 1))
        own += [Ring(*new, "focus") for new in self.placed] if shown else [Shade(tuple(placed)), *numbers]
        # A digit that the argument leaves alone in its cell stays a pencil mark, beside those that it strikes.
        singles = (step for step in self.deductions if step.level is Level.SINGLE and self.kind != "claim")
        lone = {cell for step in singles if shown and step not in shown for cell, _ in step.placed}
        lost = [Candidate(cell, digit) for cell in lone for digit in self.before.digits(cell) if digit != placed[cell]]
        crowded = len(self.removed) > MOST_SLASHES
        placed = {cell: digit for cell, digit in placed.items() if cell not in lone or crowded}
        # A claim's last deduction uses the digits that come before it; with many marks struck, the rest tell more.
        board = (shown[0] if shown and self.kind == "claim" else self).before.scene()
        return argued(
            replace(board, pencil=self.after.scene().pencil) if crowded else board,
            own,
            placed,
            struck=() if crowded else tuple(sorted((*self.removed, *lost))),
            used=frozenset().union(*(scene.used or () for scene in scenes)),
            supposed=scenes[0].supposed if self.chain else {},
            insets=tuple(dict.fromkeys((*panels, *(inset for scene in scenes for inset in scene.insets)))),
            jottings=_merged(jotting for scene in scenes for jotting in scene.jottings),
            title=self.heading,
            caption=self.text,
        )


def _apart(steps: Iterable[Step]) -> tuple[list[Mark], list[Inset]]:
    """The marks for the board, and a panel for each step whose shot would run into one that is there already."""
    marks: list[Mark] = []
    panels = []
    for step in steps:
        taken = {cell for mark in marks if isinstance(mark, Trail) and mark.counts for cell in mark.cells[1:]}
        shots = (mark for mark in step.marks if isinstance(mark, Trail) and mark.counts and not mark.closed)
        if shot := next((shot for shot in shots if taken.intersection(shot.cells[1:])), None):
            panels.append(Inset(f"{shot.cells[0]} to {shot.cells[-1]}", step.marks))
        else:
            marks += step.marks
    return marks, panels


def _merged(jottings: Iterable[Jotting]) -> tuple[Jotting, ...]:
    """Tables of one title as one. A later row replaces one of the same name, and what is struck stays struck."""
    tables: dict[str, dict[object, tuple[tuple[str, ...], set[int]]]] = {}
    for title, rows, struck in jottings:
        table, named = tables.setdefault(title, {}), len({row[0] for row in rows}) == len(rows)
        named = named and all(isinstance(key, str) for key in table)
        for y, row in enumerate(rows):
            key = row[0] if named else tuple(row)
            table[key] = row, {x for at, x in struck if at == y} | (table[key][1] if key in table else set())
    return tuple(
        Jotting(
            title,
            tuple(row for row, _ in table.values()),
            tuple((y, x) for y, (_, struck) in enumerate(table.values()) for x in sorted(struck)),
        )
        for title, table in tables.items()
    )
