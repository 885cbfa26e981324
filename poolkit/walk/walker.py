"""Take the easiest step, again and again."""

from __future__ import annotations

from collections.abc import Generator
from functools import cached_property
from typing import Literal, NamedTuple

from poolkit.engine import direct, whatif
from poolkit.engine.book import Board
from poolkit.engine.follow import Follower
from poolkit.engine.groups import ALL_DIGITS, Group, cells_in, pencil, singly, size, union
from poolkit.engine.moves import Finding, Level, Reason
from poolkit.engine.phrases import cant
from poolkit.engine.step import Step
from poolkit.english import counted, first_to_fit, listed
from poolkit.grid import CELLS
from poolkit.puzzle import Puzzle
from poolkit.scene import Shade
from poolkit.smt.prover import Deadline
from poolkit.smt.solve import candidates_by, cannot_hold, clash

Outcome = Literal["solved", "stalled", "contradiction"]
PATIENCE = 12  # what-ifs in a row that remove no digit, before a puzzle with several solutions is left to search


class Ending(NamedTuple):
    outcome: Outcome
    text: str
    timed_out: bool = False


class Walker:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.scout = whatif.Scout(deadline.left)

    @cached_property
    def possible(self) -> Group:
        """The candidates that some solution uses. It says when to stop and backs search; it never picks a reason."""
        found = candidates_by(self.puzzle, self.deadline)
        return union(pencil([cell], digits) for cell, digits in found.items())

    def walk(self, board: Board) -> Generator[Step, None, Ending]:
        step, fruitless = direct.opening(board), 0
        try:
            while True:
                if step:
                    step = step.numbered()
                    yield step
                    if step.contradiction:
                        return Ending("contradiction", _breach(step))
                    fruitless = 0 if step.removed else fruitless + bool(step.chain)
                    board = step.after
                if size(board.placed) == len(CELLS) and not self.puzzle.breaches(board.grid):
                    return Ending("solved", "Solved: every digit is placed.")
                self.deadline.left()
                step = direct.contradiction(board) or direct.easiest(board) or self.harder(board, fruitless)
                if not step:
                    cells = counted(len(CELLS) - size(board.placed), "cell")
                    return Ending("stalled", f"Stalled with {cells} open: each candidate left is in some solution.")
        except TimeoutError as error:
            return Ending("stalled", f"{error} {counted(len(CELLS) - size(board.placed), 'cell')} still open.", True)

    def harder(self, board: Board, fruitless: int) -> Step | None:
        false = board.alive & ALL_DIGITS & ~self.possible
        if not false:
            return None
        several = size(self.possible) > len(CELLS)
        if not (several and fruitless >= PATIENCE) and (step := self.scout.best(board)):
            return step
        if not self.possible:
            return self.no_solution(board)
        # With one solution, ask for as little as will get the logic going again.
        follower = Follower(board)
        gone = false if several else max(singly(false), key=lambda candidate: size(follower.freed(candidate)))
        text = f"No short reason was found; a search by Z3 shows that {cant(gone)}."
        reason = Reason("search", text, tuple(self.puzzle.clues), (Shade(cells_in(gone), "focus"),))
        return Step.taken(board, Finding(Level.SEARCH, gone, lambda: reason))

    def no_solution(self, board: Board) -> Step:
        clues = clash(self.puzzle, self.deadline)
        opening = f"No short reason was found; a search by Z3 shows that {cannot_hold(clues).lower()}:"
        text = first_to_fit(
            f"{opening} {'; '.join(clue.text for clue in clues)}.", f"{opening} {listed(clue.name for clue in clues)}."
        )
        houses = (name for name, clue in self.puzzle.clues.items() if clue.rule == "sudoku")
        marks = (Shade(tuple(cell for clue in clues for cell in clue.cells), "blocker"),)
        return Step.stuck(board, Reason("search", text, (*(clue.name for clue in clues), *houses), marks), Level.SEARCH)


def _breach(step: Step) -> str:
    """The contradiction, with its clause and, unless its sentence has them, its cells."""
    clause = f" (clause {step.clause})" if step.clause else ""
    named = not step.evidence or any(str(cell) in step.text for cell in step.evidence)
    return f"No solution{clause}. {step.text}" + ("" if named else f" See {listed(step.evidence, most=10)}.")
