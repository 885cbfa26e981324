"""What a variant supplies: subclass `Rule`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from poolkit.clues import Breach, Clause, Clue, PuzzleLike
from poolkit.errors import PuzzleError
from poolkit.grid import Grid
from poolkit.pictures.scene import Mark
from poolkit.pictures.shown import Shown
from poolkit.support.groups import Group
from poolkit.terms import Constraints, Terms

if TYPE_CHECKING:
    from poolkit.reasoning.sheet import Book


class Rule:
    """One rule, told three independent ways: to a reader, to Z3 and to the plain checker. Keep it immutable."""

    key: ClassVar[str]  # its key in a puzzle file
    # What this variant's players call another rule's clue, such as {"renban": "cue"}.
    nicknames: ClassVar[Mapping[str, str]] = {}
    one_play: ClassVar[bool] = False  # whether a well-set puzzle has just one of `plays`

    def validate(self) -> None:
        """Raise PuzzleError if the clues are malformed."""

    def tidied(self) -> Rule:
        """The same rule with its parts in one fixed order and direction. Puzzles compare by this."""
        return self

    def section(self) -> list[object] | dict[str, object]:
        """What a puzzle file holds under `key`: entries to join those of its kind, or a table of its own."""
        raise PuzzleError(f"The rule {type(self).__name__} has no place in a puzzle file or link. Leave it out.")

    def in_words(self) -> str:
        """The rule as a link states it to a player."""
        return ""

    def clues(self) -> Iterable[Clue]:
        raise NotImplementedError

    def clauses(self) -> Iterable[Clause]:
        """The parts of the rule that can be switched off."""
        return (Clause(clue.rule, clue.text, (clue.rule,)) for clue in self.clues())

    def fixed(self) -> Grid:
        """Digits that the rule's own clues give."""
        return {}

    def pencil_in(self, book: Book) -> None:
        """Enter the rule's ideas in the book, for walks, guides and hints."""
        raise NotImplementedError

    def constraints(self, z: Terms) -> Constraints:
        """Yield (clue name, term) pairs."""
        raise NotImplementedError

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Breach]:
        """What a full grid breaks, found without Z3."""
        raise NotImplementedError

    def glance(self, puzzle: PuzzleLike, alive: Group) -> Group:
        """Candidates that are plainly impossible, found quickly and with no reasons. It only speeds up `solve`."""
        return 0

    def plays(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Shown]:
        """The shots or frames that realise a full grid."""
        return ()

    def on_plays(self, puzzle: PuzzleLike, grid: Grid) -> str:
        """What the setter's report says of `plays`."""
        return ""

    def played(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Mark]:
        """What to draw over a solution."""
        return ()

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterable[Mark]:
        """The clues as drawn, less those whose names are in `off`."""
        return ()
