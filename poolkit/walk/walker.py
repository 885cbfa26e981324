"""Take the best step, again and again."""

from collections.abc import Generator

from poolkit.engine import direct
from poolkit.engine.book import Board
from poolkit.engine.groups import size
from poolkit.engine.moves import Deduction
from poolkit.engine.step import Step
from poolkit.engine.whatif import WhatIfFinder
from poolkit.english import counted, listed
from poolkit.grid import CELLS
from poolkit.puzzle import Puzzle
from poolkit.smt.prover import Deadline
from poolkit.walk.record import Ending
from poolkit.walk.search import Oracle

PATIENCE = 12  # what-ifs in a row that remove no digit, before a puzzle with several solutions is left to search
SOLVED = Ending("solved", "Solved: every digit is placed.")


class Walker:
    """`order` says which direct deduction is best."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, order: direct.Order = direct.easiest_first) -> None:
        self.puzzle, self.deadline, self.order = puzzle, deadline, order
        self.what_ifs, self.oracle = WhatIfFinder(deadline.left), Oracle(puzzle, deadline)
        self.fruitless = 0

    def walk(self, board: Board, index: int = 0) -> Generator[Step, None, Ending]:
        found = None if index else direct.opening(board)
        try:
            while True:
                if found:
                    step, index = Step.of(found).numbered(index), index + 1
                    yield step
                    if step.contradiction:
                        return no_solution(step)
                    self.fruitless = 0 if step.removed else self.fruitless + bool(step.chain)
                    board = step.after
                if size(board.placed) == len(CELLS) and not self.puzzle.breaches(board.grid):
                    return SOLVED
                self.deadline.left()
                if not (found := direct.contradiction(board) or direct.best(board, self.order) or self.harder(board)):
                    return stalled(board)
        except TimeoutError as error:
            return out_of_time(board, error)

    def harder(self, board: Board) -> Deduction | None:
        if not self.oracle.false(board):
            return None
        patient = not (self.oracle.several and self.fruitless >= PATIENCE)
        return (patient and self.what_ifs.best(board, self.oracle.possible)) or self.oracle.search(board)


def _open_cells(board: Board) -> str:
    return counted(len(CELLS) - size(board.placed), "cell")


def stalled(board: Board) -> Ending:
    return Ending("stalled", f"Stalled with {_open_cells(board)} open: each candidate left is in some solution.")


def out_of_time(board: Board, error: TimeoutError) -> Ending:
    return Ending("stalled", f"{error} {_open_cells(board)} still open.", True)


def no_solution(step: Step) -> Ending:
    """The contradiction, with its clause and, unless its sentence has them, its cells."""
    clause = f" (clause {step.clause})" if step.clause else ""
    named = not step.evidence or any(str(cell) in step.text for cell in step.evidence)
    cells = "" if named else f" See {listed(step.evidence, most=10)}."
    return Ending("contradiction", f"No solution{clause}. {step.text}{cells}")
