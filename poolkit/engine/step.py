"""A step of a solve, as data."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from poolkit.engine.book import Board, Option
from poolkit.engine.groups import Group, candidates
from poolkit.engine.moves import Finding, Level, Reason
from poolkit.engine.names import name_of
from poolkit.grid import Candidate, Cell
from poolkit.pictures.shown import Shown
from poolkit.scene import Mark, Ring, Scene, Shade, Trail

Kind = Literal["direct", "what-if", "search"]


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """One deduction: a sentence, its picture, and the board before and after."""

    rule: str
    clause: str
    text: str
    cites: tuple[str, ...]  # names of the clues that it rests on
    marks: tuple[Mark, ...]
    level: Level
    before: Board
    after: Board
    struck: Group  # what the sentence itself rules out; the rest of `closed` fell with that
    contradiction: bool = False
    chain: tuple[Step, ...] = ()  # a what-if's links, in reading order
    folded: tuple[Step, ...] = field(default=(), compare=False)  # in the highlights, the steps that it stands for
    index: int = 0
    heading: str = ""

    @staticmethod
    def taken(board: Board, finding: Finding) -> Step:
        after = board.after(finding.gone, finding.placed)
        return Step._told(finding.tell(), finding.level, board, after, finding.gone & board.alive)

    @staticmethod
    def stuck(board: Board, reason: Reason, level: Level = Level.CLUE) -> Step:
        return replace(Step._told(reason, level, board, board, 0), contradiction=True)

    @staticmethod
    def _told(reason: Reason, level: Level, before: Board, after: Board, struck: Group) -> Step:
        cites, marks = tuple(dict.fromkeys(reason.cites)), tuple(dict.fromkeys(reason.marks))
        return Step(reason.rule, reason.clause, reason.text, cites, marks, level, before, after, struck)

    def numbered(self) -> Step:
        """As the next step of a walk."""
        index, history = len(self.before.history), (*self.before.history, self.after.alive)
        return replace(self, index=index, heading=f"Step {index}", after=replace(self.after, history=history))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.heading or 'Step'} [{self.rule}] {self.text}>"

    @property
    def kind(self) -> Kind:
        return "search" if self.level is Level.SEARCH else "what-if" if self.level is Level.WHAT_IF else "direct"

    @property
    def clue(self) -> str:
        """The clue that gets the credit: the first one cited that is not a house."""
        clues = self.before.book.puzzle.clues
        own = (name for name in self.cites if name in clues and clues[name].rule != "sudoku")
        return "search" if self.kind == "search" else next(own, "givens" if self.rule == "given" else "sudoku")

    @property
    def placed(self) -> list[Candidate]:
        return candidates(self.after.placed & ~self.before.placed)

    @property
    def removed(self) -> list[Candidate]:
        return candidates(self.before.alive & ~self.after.alive)

    @property
    def closed(self) -> list[Option]:
        """The shots, pots, routes and other options that end here."""
        return self.before.book.options(self.before.alive & ~self.after.alive)

    @property
    def evidence(self) -> tuple[Cell, ...]:
        """The cells that the picture points at."""
        cells: list[Cell] = []
        for mark in self.marks:
            cells += mark.cells if isinstance(mark, Shade | Trail) else [mark.cell] if isinstance(mark, Ring) else []
        return tuple(dict.fromkeys(cells))

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "rule": self.rule,
            "clause": self.clause,
            "kind": self.kind,
            "text": self.text,
            "cites": list(self.cites),
            "evidence": [str(cell) for cell in self.evidence],
            "placed": [[str(cell), digit] for cell, digit in self.placed],
            "removed": [[str(cell), digit] for cell, digit in self.removed],
            "closed": [str(option) for option in self.closed],
            "chain": [link.to_dict() for link in self.chain],
        }

    def scene(self) -> Scene:
        before, placed = self.before.scene(), dict(self.placed)
        own = {mark.cells for mark in self.marks if isinstance(mark, Trail)}
        inked = (mark for mark in before.marks if not (isinstance(mark, Trail) and mark.cells in own))
        clause = f" ({self.clause})" if self.clause else ""
        return replace(
            before,
            marks=tuple(dict.fromkeys((*inked, *self.marks, *(Ring(*new, "focus") for new in self.placed)))),
            digits={**before.digits, **placed},
            pencil={cell: digits for cell, digits in before.pencil.items() if cell not in placed},
            struck=tuple(gone for gone in self.removed if gone.cell not in placed),
            title=": ".join(filter(None, (self.heading, name_of(self.rule) + clause))),
            caption=self.text,
        )
