"""What Z3 knows of the puzzle. It says when to stop and what is worth trying, and backs search. It is no reason."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, product

from poolkit.grid import CELLS
from poolkit.puzzle import Puzzle, checked
from poolkit.reasoning.sheet import Book
from poolkit.smt.solve import candidates_by
from poolkit.solves.proofs import Proofs
from poolkit.support.deadline import Deadline
from poolkit.support.groups import IN_CELL, Group, candidates, pencil, size, union
from poolkit.support.limits import MOST_PLAYS


@dataclass
class Known:
    possible: Group | None = None
    ways: list[Group] | None = None


@dataclass(frozen=True)
class Hindsight:
    """Each job has its own, with its own time limit. They share only what has been found out."""

    book: Book
    deadline: Deadline
    _known: Known = field(default_factory=Known)

    def within(self, seconds: float | None) -> Hindsight:
        return replace(self, deadline=Deadline(seconds))

    def tick(self) -> None:
        self.deadline.left()

    @property
    def puzzle(self) -> Puzzle:
        return checked(self.book.puzzle)

    @property
    def possible(self) -> Group:
        """The candidates that some solution uses."""
        if self._known.possible is None:
            found = candidates_by(self.puzzle, self.deadline)
            self._known.possible = union(pencil([cell], digits) for cell, digits in found.items())
        return self._known.possible

    @property
    def asked(self) -> bool:
        """Whether Z3 has answered yet."""
        return self._known.possible is not None

    @property
    def doomed(self) -> bool:
        return not self.possible

    @property
    def several(self) -> bool:
        return size(self.possible) > len(CELLS)

    @property
    def sure(self) -> Group:
        """The digits that all solutions share."""
        each = (self.possible & marks for marks in IN_CELL.values())
        return union(digits for digits in each if size(digits) == 1)

    @property
    def true(self) -> Group:
        """Options that some solution has. With several solutions, only digits are known."""
        return self.possible | union(self._ways)

    def allows(self, dead: Group, needs: Sequence[Group] = ()) -> bool:
        """Whether some solution has nothing that is `dead`, and something of each need."""
        if 0 < len(self._ways) < MOST_PLAYS:
            return any(not true & dead and all(true & need for need in needs) for true in self._ways)
        proofs = self._proofs
        claim = proofs.z.all(map(proofs.any, needs))
        return not proofs.impossible(dead, list(self.puzzle.clues), claim)

    @cached_property
    def _proofs(self) -> Proofs:
        """A solver can't be shared, so each job makes its own."""
        return Proofs(self.book, self.deadline)

    @property
    def _ways(self) -> list[Group]:
        """With one solution: all that is true, for each way to play it."""
        if self._known.ways is None:
            self._known.ways = [] if self.several or self.doomed else self._played()
        return self._known.ways

    def _played(self) -> list[Group]:
        puzzle = self.puzzle
        grid = dict(candidates(self.possible))
        plays = [play for rule in puzzle.rules for play in islice(rule.plays(puzzle, grid), MOST_PLAYS)]
        noted = product(*(notes.true_in(plays) for notes in self.book.notes))
        return [self.possible | union(true) for true in noted]
