"""The short way to state an idea: say what must go, and leave the telling to the clue's own words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Telling
from poolkit.reasoning.phrases import losses
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.support.grammar import capital
from poolkit.support.groups import BROKEN, Group, cells_in, fewest, singly, within

MOST_READ = 10  # cells whose pencil marks are all shown


class Move(Idea):
    """Making one enters it in the book. `rule` is the kind of step that it makes, and `cites` names its clues."""

    def __init__(self, book: Book, watch: Group, rule: str, *cites: str) -> None:
        super().__init__(watch)
        self.book, self.rule, self.cites = book, rule, cites
        book.ideas.append(self)

    def strike(self, alive: Group) -> Group:
        """What must go, while only these are alive. Fewer alive must never strike less."""
        raise NotImplementedError

    def subject(self, board: Sheet) -> str:
        """What it sees, as the opening of a sentence."""
        return self.book.puzzle.clues[self.cites[0]].text

    def look(self, alive: Group) -> Iterator[Finding]:
        gone = self.strike(alive)
        if gone != BROKEN:
            gone &= alive | self.book.everything & ~self.watch
        if gone:
            lost = list(singly(self.watch & ~alive))
            uses = fewest(lost, lambda dead: within(gone, self.strike(self.watch & ~dead)))
            yield Struck(self, gone=gone, uses=uses, effort=2)


@dataclass(frozen=True, eq=False)
class Struck(Finding):
    move: Move

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.move.rule

    @property
    def title(self) -> str:
        return f"the {self.rule} rule"

    def cites(self) -> Iterable[str]:
        return self.move.cites

    def tell(self, sheet: Sheet) -> Telling:
        result = "which can no longer hold" if self.broken else f"so {'; '.join(losses(self.gone & sheet.alive))}"
        watched = cells_in(self.move.watch)
        read = watched if len(watched) <= MOST_READ else cells_in(self.uses)
        return Telling(capital(f"{self.move.subject(sheet)}, {result}."), (Shade(watched),), read)
