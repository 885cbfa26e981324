"""A rule that has no ideas of its own lends a guide the moves that it gives a walk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.engine.book import Board
from poolkit.engine.moves import Deduction, Move
from poolkit.engine.step import Step
from poolkit.ideas.idea import Finding, Idea, Telling
from poolkit.ideas.sheet import Notebook, Sheet
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, cells_in, cleared_by


@dataclass(frozen=True, eq=False)
class Deduced(Finding):
    deduction: Deduction

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.deduction.move.rule

    @property
    def title(self) -> str:
        return Step.of(self.deduction).name

    def cites(self) -> Iterable[str]:
        move = self.deduction.move
        return (*self.deduction.cites, *move.book.chosen_by(move.watch))

    def clauses(self) -> Iterable[str]:
        return self.deduction.move.clauses(self.deduction)

    def tell(self, sheet: Sheet) -> Telling:
        reason = Step.of(self.deduction).reason
        return Telling(reason.text, reason.marks, cells_in(reason.pencil | self.uses), reason.insets, reason.jottings)


class Borrowed(Idea):
    """The move's own options are worked out afresh from the pencil marks, and only digits are written down."""

    def __init__(self, move: Move) -> None:
        super().__init__((move.watch | move.book.needed(move.watch)) & ALL_DIGITS)
        self.move = move

    def look(self, alive: Group) -> Iterator[Finding]:
        book = self.move.book
        uses = self.watch & ~alive
        board = Board(book, book.standing(book.everything & ~uses), 0)
        if self.move.strikes(board.alive) == BROKEN:
            yield Deduced(self.move.broken(board), gone=BROKEN, uses=uses, cases=2)
            return
        for found in self.move.deductions(board):
            gone = found.gone & ALL_DIGITS & ~cleared_by(found.placed)
            yield Deduced(found, gone=gone, placed=found.placed, uses=uses, cases=2)


def ideas(names: set[str], notebook: Notebook) -> list[Idea]:
    """For the moves that cite these clues."""
    book = notebook.every_option
    return [Borrowed(move) for move in book.moves if names.intersection(move.cites)]
