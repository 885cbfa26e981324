"""The last resort: what only Z3 can show. It is always labelled search."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from poolkit.clues import Clue
from poolkit.engine.book import Board
from poolkit.engine.consequences import Consequences
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.engine.phrases import cant
from poolkit.engine.reason import Reason
from poolkit.grid import CELLS
from poolkit.pictures.scene import Jotting, Shade
from poolkit.puzzle import Puzzle
from poolkit.smt.solve import candidates_by, cannot_hold, clash
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import listed, running_on
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, cells_in, pencil, singly, size, union

LONGEST = 350  # characters of clues that a sentence spells out; more go in a table
OPENING = "No short reason was found; a search by Z3 shows that"


class Oracle:
    """Z3's knowledge of one puzzle. It says when to stop and backs search; it is never a reason."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline

    @cached_property
    def possible(self) -> Group:
        """The candidates that some solution uses."""
        return union(pencil([cell], digits) for cell, digits in candidates_by(self.puzzle, self.deadline).items())

    @property
    def known(self) -> bool:
        """Whether `possible` has been found."""
        return "possible" in vars(self)

    @property
    def several(self) -> bool:
        return size(self.possible) > len(CELLS)

    def false(self, board: Board) -> Group:
        return board.alive & ALL_DIGITS & ~self.possible

    def search(self, board: Board) -> Deduction:
        made = board.book.moves_of(Search)
        move = made[0] if made else Search(board.book, 0, "search")
        if not self.possible:
            return CluesClash(move, board, BROKEN, clash(self.puzzle, self.deadline))
        if self.several:
            return InNoSolution(move, board, self.false(board))
        # With one solution, ask for as little as will get the logic going again.
        consequences = Consequences(board)
        most_freeing = max(singly(self.false(board)), key=lambda candidate: size(consequences.freed(candidate)))
        return InNoSolution(move, board, most_freeing)


class Search(ByEye):
    level = Level.SEARCH

    def facts(self, found: Deduction) -> Group:
        return 0


@dataclass(frozen=True)
class InNoSolution(Deduction):
    def clues(self) -> Iterable[str]:
        return self.book.puzzle.clues

    def reason(self) -> Reason:
        return Reason("search", f"{OPENING} {cant(self.struck)}.", (Shade(cells_in(self.struck), "focus"),))


@dataclass(frozen=True)
class CluesClash(Deduction):
    """No grid meets all of these."""

    clashing: tuple[Clue, ...]

    def clues(self) -> Iterable[str]:
        houses = [clue for clue in self.book.puzzle.clues.values() if clue.rule == "sudoku"]
        return (clue.name for clue in (*self.clashing, *houses))

    def reason(self) -> Reason:
        opening = f"{OPENING} {running_on(cannot_hold(self.clashing))}"
        cells = tuple(cell for clue in self.clashing for cell in clue.cells)
        marks = (Shade(cells, "blocker"),)
        in_full = "; ".join(clue.text for clue in self.clashing)
        if len(in_full) <= LONGEST:
            return Reason("search", f"{opening}: {in_full}.", marks)
        names = listed(clue.name for clue in self.clashing)
        table = Jotting("Clues that clash", (("clue",), *((clue.text,) for clue in self.clashing)))
        return Reason("search", f"{opening}: {names}.", marks, jottings=(table,))
