"""Take the best step, again and again."""

from collections.abc import Generator

from poolkit.engine import direct
from poolkit.engine.book import Board
from poolkit.engine.moves import Deduction
from poolkit.engine.step import Step
from poolkit.engine.whatif import WhatIfFinder
from poolkit.grid import CELLS
from poolkit.puzzle import Puzzle
from poolkit.solves.record import SOLVED, Ending, no_solution, open_cells, out_of_time
from poolkit.solves.search import Oracle
from poolkit.support.deadline import Deadline
from poolkit.support.groups import size

PATIENCE = 12  # what-ifs in a row that remove no digit, before a puzzle with several solutions is left to search


class Walker:
    """`order` says which direct deduction is best."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, order: direct.Order = direct.easiest_first) -> None:
        self.puzzle, self.deadline, self.order = puzzle, deadline, order
        self.what_ifs = WhatIfFinder(deadline.left)
        self.oracle = Oracle(puzzle, deadline)
        self.fruitless = 0

    def walk(self, board: Board, index: int = 0) -> Generator[Step, None, Ending]:
        found = None if index else direct.opening(board)
        try:
            while True:
                if found:
                    step = Step.of(found).numbered(index)
                    index += 1
                    yield step
                    if step.contradiction:
                        return no_solution(step)
                    if step.removed:
                        self.fruitless = 0
                    elif step.chain:
                        self.fruitless += 1
                    board = step.after
                if size(board.placed) == len(CELLS) and not self.puzzle.breaches(board.grid):
                    return SOLVED
                self.deadline.left()
                with board.book.heeding(self.deadline):
                    found = direct.contradiction(board) or direct.best(board, self.order) or self.harder(board)
                if not found:
                    why = "each candidate left is in some solution"
                    return Ending("stalled", f"Stalled with {open_cells(board)} open: {why}.")
        except TimeoutError as error:
            return out_of_time(board, error)

    def harder(self, board: Board) -> Deduction | None:
        if not self.oracle.false(board):
            return None
        tired = self.oracle.several and self.fruitless >= PATIENCE
        what_if = None if tired else self.what_ifs.best(board, self.oracle.possible)
        return what_if or self.oracle.search(board)
