"""What a variant supplies: subclass `Rule`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from poolkit.grid import Cell, Grid
from poolkit.marks import Mark, Shown

if TYPE_CHECKING:
    from poolkit.logic.book import Board, Book
    from poolkit.logic.groups import Group
    from poolkit.puzzle import Puzzle
    from poolkit.terms import Constraints, Terms


class Clue(NamedTuple):
    """One thing that a step can cite and a user can switch off: an arrow, a line, a cage, a whole rule."""

    name: str
    rule: str
    text: str  # what it demands, in words
    cells: tuple[Cell, ...] = ()


class Breach(NamedTuple):
    """A clue that a full grid breaks."""

    rule: str
    clue: str
    text: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.text


class Rule:
    """One rule, told three independent ways: to the walk, to Z3 and to the plain checker. Keep it immutable."""

    # What this variant's players call another rule's clue, such as {"renban": "cue"}.
    nicknames: ClassVar[Mapping[str, str]] = {}

    def validate(self) -> None:
        """Raise PuzzleError if the clues are malformed."""

    def clues(self) -> Iterable[Clue]:
        raise NotImplementedError

    def fixed(self) -> Grid:
        """Digits that the rule's own clues give."""
        return {}

    def pencil_in(self, book: Book) -> None:
        """Add the rule's choices and moves to the book."""
        raise NotImplementedError

    def constraints(self, z: Terms) -> Constraints:
        """Yield (clue name, term) pairs."""
        raise NotImplementedError

    def breaches(self, puzzle: Puzzle, grid: Grid) -> Iterable[Breach]:
        """What a full grid breaks, found without Z3."""
        raise NotImplementedError

    def glance(self, puzzle: Puzzle, alive: Group) -> Group:
        """Candidates that are plainly impossible, found quickly and with no reasons. It only speeds up `solve`."""
        return 0

    def plays(self, puzzle: Puzzle, grid: Grid) -> Iterable[Shown]:
        """The shots or frames that realise a full grid."""
        return ()

    def played(self, puzzle: Puzzle, grid: Grid) -> Iterable[Mark]:
        """What to draw over a solution."""
        return ()

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterable[Mark]:
        """The clues as drawn, less those whose names are in `off`."""
        return ()

    def notes(self, board: Board) -> Iterable[Mark]:
        """What a player would have inked in by now, besides digits."""
        return ()
