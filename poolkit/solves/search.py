"""The last resort: what only Z3 can show. It is always labelled search."""

from collections.abc import Iterable
from functools import cached_property

from poolkit.engine.book import Board, Book
from poolkit.engine.follow import Follower
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.engine.phrases import cant, fitting
from poolkit.engine.wording import Reason, Wording
from poolkit.grid import CELLS
from poolkit.pictures.scene import Shade
from poolkit.puzzle import Puzzle
from poolkit.smt.solve import candidates_by, cannot_hold, clash
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import listed
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, cells_in, pencil, singly, size, union

OPENING = "No short reason was found; a search by Z3 shows that"


class Oracle:
    """Z3's knowledge of one puzzle. It says when to stop and backs search; it is never a reason."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self._false: dict[Book, Group] = {}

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

    def false_options(self, book: Book) -> Group:
        """The false candidates, and every option that plain moves close once those are gone. Some may be missed."""
        if book not in self._false:
            start = book.start()
            every = start.alive & ~start.placed
            self._false[book] = Follower(start).freed(self.false(start)) if self.possible else every
        return self._false[book]

    def search(self, board: Board) -> Deduction:
        book = board.book
        book.wordings[Search] = SearchWording
        move = (book.moves_of(Search) or [Search(book, 0, "search")])[0]
        if not self.possible:
            return move.found(board, "clash", BROKEN, about=clash(self.puzzle, self.deadline))
        # With one solution, ask for as little as will get the logic going again.
        follower, false = Follower(board), self.false(board)
        gone = false if self.several else max(singly(false), key=lambda candidate: size(follower.freed(candidate)))
        return move.found(board, "strikes", gone)


class Search(ByEye):
    level = Level.SEARCH

    def citing(self, found: Deduction) -> Iterable[str]:
        clues = self.book.puzzle.clues.values()
        needed = [*found.about, *(clue for clue in clues if clue.rule == "sudoku")] if found.gone == BROKEN else clues
        return (clue.name for clue in needed)

    def facts(self, found: Deduction) -> Group:
        return 0


class SearchWording(Wording[Search]):
    def strikes(self) -> Reason:
        return Reason("search", f"{OPENING} {cant(self.gone)}.", (Shade(cells_in(self.gone), "focus"),))

    def clash(self) -> Reason:
        clues = self.about
        opening = f"{OPENING} {cannot_hold(clues).lower()}:"
        in_full, by_name = "; ".join(clue.text for clue in clues), listed(clue.name for clue in clues)
        text = fitting(f"{opening} {in_full}.", f"{opening} {by_name}.")
        return Reason("search", text, (Shade(tuple(cell for clue in clues for cell in clue.cells), "blocker"),))
