"""What Z3 knows of the puzzle. It says when to stop and what is worth trying, and backs search. It is no reason."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from poolkit.clues import Clue
from poolkit.grid import CELLS
from poolkit.ideas.chains import concluded
from poolkit.ideas.idea import Finding, Telling, blanks
from poolkit.ideas.sheet import Notebook, Sheet
from poolkit.ideas.stuck import Stuck
from poolkit.pictures.scene import Shade
from poolkit.puzzle import checked
from poolkit.smt.solve import cannot_hold, clash
from poolkit.solves.search import Oracle
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import listed
from poolkit.support.groups import BROKEN, IN_CELL, Group, candidates, cells_in, singly, size, union
from poolkit.support.limits import MOST_PLAYS

OPENING = "No reason was found that a reader could follow; a search by Z3 shows that"


@dataclass(frozen=True, eq=False)
class Searched(Finding):
    clues: tuple[Clue, ...]

    rule = kind = "search"
    title = "a search"

    def cites(self) -> Iterable[str]:
        return (clue.name for clue in self.clues)

    def tell(self, sheet: Sheet) -> Telling:
        if not self.broken:
            return Telling(f"{OPENING} {concluded(sheet, self)}.", (Shade(cells_in(self.gone | self.placed), "focus"),))
        clashing = tuple(clue for clue in self.clues if clue.rule != "sudoku")
        text = f"{OPENING} {cannot_hold(clashing).lower()}: {listed(clue.name for clue in clashing)}."
        return Telling(text, (Shade(tuple(cell for clue in clashing for cell in clue.cells), "blocker"),))


class Hindsight:
    def __init__(self, book: Notebook) -> None:
        self.book = book
        self.puzzle = checked(book.puzzle)
        self.oracle = Oracle(self.puzzle, Deadline(None))

    def tick(self) -> None:
        self.oracle.deadline.left()

    @property
    def doomed(self) -> bool:
        return not self.oracle.possible

    @cached_property
    def sure(self) -> Group:
        """The digits that all solutions share."""
        each = (self.oracle.possible & marks for marks in IN_CELL.values())
        return union(digits for digits in each if size(digits) == 1)

    @cached_property
    def true(self) -> Group:
        """Options that some solution has. With several solutions, only digits are known."""
        true = self.oracle.possible
        if size(self.sure) == len(CELLS):
            grid = dict(candidates(true))
            plays = [play for rule in self.puzzle.rules for play in islice(rule.plays(self.puzzle, grid), MOST_PLAYS)]
            true |= union(notes.true_in(plays) for notes in self.book.notes)
        return true

    def search(self, sheet: Sheet, goal: Group) -> Finding:
        """For the one digit that gains most; or, with none to find, for the goal itself."""
        clues = self.puzzle.clues.values()
        if self.doomed:
            houses = (clue for clue in clues if clue.rule == "sudoku")
            return Searched((*clash(self.puzzle, self.oracle.deadline), *houses), gone=BROKEN, uses=0, cases=100)
        if not self.sure & ~sheet.placed:
            return Searched(tuple(clues), gone=goal & sheet.alive & ~blanks(CELLS), uses=0, cases=100)
        stuck = Stuck(sheet, 0, self.tick)
        digit = max(singly(self.sure & ~sheet.placed), key=lambda digit: stuck.gain(0, digit))
        return Searched(tuple(clues), placed=digit, uses=0, cases=100)
