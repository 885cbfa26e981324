"""A step: a deduction in its place in a solve. Its sentence and picture are made when they are asked for."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import wrap
from typing import Any, Literal

from poolkit.engine.book import Board, Option
from poolkit.engine.moves import Deduction, Level
from poolkit.engine.phrases import cant, placements
from poolkit.engine.reason import Reason
from poolkit.grid import Candidate, Cell, Grid
from poolkit.pictures.scene import Jotting, Mark, Ring, Scene, Trail, pointed_at
from poolkit.pictures.shown import Shown
from poolkit.support.grammar import counted, running_on
from poolkit.support.groups import BROKEN, Group, candidates, size

Kind = Literal["direct", "what-if", "search"]
LONGEST = 490  # characters of a reason, so that a text with its opening words stays within 500


def argued(board: Scene, marks: Sequence[Mark], placed: Grid, **rest: Any) -> Scene:
    """The board with an argument's marks, and these digits written in. Paths that were found earlier fade."""
    own = {mark.cells for mark in marks if isinstance(mark, Trail)}
    earlier = (mark for mark in board.marks if not (isinstance(mark, Trail) and mark.cells in own))
    inked = (mark._replace(colour="inked") if isinstance(mark, Trail) else mark for mark in earlier)
    pencil = {cell: digits for cell, digits in board.pencil.items() if cell not in placed}
    drawn = tuple(dict.fromkeys((*inked, *marks)))
    return replace(board, marks=drawn, digits={**board.digits, **placed}, pencil=pencil, **rest)


def pairs(marks: Iterable[Candidate]) -> list[list[object]]:
    """For JSON."""
    return [[str(cell), digit] for cell, digit in marks]


@dataclass(frozen=True, repr=False)
class Step(Shown, ABC):
    """One deduction, with the board before and after."""

    deduction: Deduction
    before: Board
    after: Board
    cites: tuple[str, ...]  # names of the clues that it rests on
    chain: tuple[Step, ...] = ()  # a what-if's links, in reading order
    folded: tuple[Step, ...] = field(default=(), compare=False)  # in the highlights, the steps that it stands for
    index: int = 0
    heading: str = ""
    certain: Group = BROKEN  # in a link, the digits that were placed before the supposition

    @staticmethod
    def of(found: Deduction) -> Step:
        chain = []
        for n, link in enumerate(found.links):
            heading = f"Link {n + 1} of {len(found.links)}"
            certain = found.board.placed
            chain.append(Step(link, link.board, link.after, link.cites, index=n, heading=heading, certain=certain))
        return Step(found, found.board, found.after, found.cites, tuple(chain))

    @property
    def number(self) -> int:
        """As its heading has it."""
        return self.index

    def numbered(self, index: int) -> Step:
        return replace(self, index=index, heading=f"Step {index}")

    @cached_property
    def reason(self) -> Reason:
        reason = self.deduction.reason()
        return reason if len(reason.text) <= LONGEST else self._beside_the_grid(reason)

    def _beside_the_grid(self, whole: Reason) -> Reason:
        """A reason that is too long for a caption is written out in a table, and the sentence says what follows."""
        if self.contradiction:
            result = "this position is impossible"
        elif self.deduction.placed:
            result = placements(self.deduction.placed)
        else:
            result = cant(self.struck) or f"that closes {counted(size(self.struck), 'option')}"
        text = f"As the table of working shows, {result}."
        lines = tuple((line,) for line in wrap(whole.text, 50))
        tables = (Jotting("Working", (("",), *lines)), *whole.jottings)
        return Reason(whole.rule, text, whole.marks, whole.clause, whole.insets, tables, whole.pencil, whole.supposed)

    @property
    def text(self) -> str:
        if not self.before.supposed_from or self.rule == "suppose":
            return self.reason.text
        return f"{'But then' if self.contradiction else 'Then'} {running_on(self.reason.text)}"

    @property
    def conclusion(self) -> str:
        """A what-if's last sentence, which says what it proves. Empty for any other step."""
        return self.deduction.conclusion

    @property
    def rule(self) -> str:
        """The kind of step, such as 'bumper.own-house'."""
        return self.reason.rule

    @property
    def name(self) -> str:
        """What a player calls that kind."""
        return self.before.book.names.get(self.rule, f"the {self.rule} rule")

    @property
    def clause(self) -> str:
        return self.reason.clause

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(dict.fromkeys(self.reason.marks))

    @property
    def level(self) -> Level:
        return self.deduction.level

    @property
    def contradiction(self) -> bool:
        return self.deduction.gone == BROKEN

    @property
    def struck(self) -> Group:
        """What the sentence itself rules out; the rest of `closed` fell with that."""
        return 0 if self.contradiction else self.deduction.gone & self.before.alive

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.heading or 'Step'} [{self.rule}] {self.text}>"

    @property
    def kind(self) -> Kind:
        if self.level is Level.SEARCH:
            return "search"
        return "what-if" if self.level is Level.WHAT_IF else "direct"

    @property
    def clue(self) -> str:
        """The clue that gets the credit: the first one cited that is not a house."""
        if self.kind == "search":
            return "search"
        clues = self.before.book.puzzle.clues
        own = (name for name in self.cites if name in clues and clues[name].rule != "sudoku")
        return next(own, "givens" if self.rule == "given" else "sudoku")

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
        on_panels = (mark for inset in self.reason.insets for mark in inset.marks)
        return pointed_at((*self.marks, *on_panels))

    def to_dict(self) -> dict[str, Any]:
        evidence = [str(cell) for cell in self.evidence]
        closed = [str(option) for option in self.closed]
        chain = [link.to_dict() for link in self.chain]
        return {
            "index": self.index,
            "rule": self.rule,
            "clause": self.clause,
            "kind": self.kind,
            "text": self.text,
            "cites": list(self.cites),
            "evidence": evidence,
            "placed": pairs(self.placed),
            "removed": pairs(self.removed),
            "closed": closed,
            "chain": chain,
        }

    def scene(self) -> Scene:
        placed = dict([*self.placed, *candidates(self.reason.supposed)])
        name = f"{self.name} ({self.clause})" if self.clause else self.name
        title = f"{self.heading}: {name}" if self.heading else name
        found = [Ring(cell, digit, "focus") for cell, digit in self.placed]
        struck = tuple(gone for gone in self.removed if gone.cell not in placed)
        used = candidates(self.reason.pencil & self.before.alive)
        supposed = candidates(self.after.placed & ~self.certain | self.reason.supposed)
        return argued(
            self.before.scene(),
            (*self.marks, *found),
            placed,
            struck=struck,
            title=title,
            caption=self.text,
            used=frozenset(used),
            supposed=dict(supposed),
            insets=self.reason.insets,
            jottings=self.reason.jottings,
        )
