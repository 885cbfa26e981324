"""`explain`, and the walk that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, overload

from poolkit.engine import direct
from poolkit.engine.book import Board, Book, Option
from poolkit.engine.step import Step
from poolkit.english import counted
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle, checked
from poolkit.scene import Scene
from poolkit.smt.prover import Deadline
from poolkit.walk import highlights, hints, tables, why_not
from poolkit.walk.progress import Ticker
from poolkit.walk.walker import Ending, Walker

if TYPE_CHECKING:
    from pandas import DataFrame

Progress = Callable[[Step], object] | bool | None
TIME_LIMIT = 120


def explain(puzzle: Puzzle, *, timeout: float | None = TIME_LIMIT, progress: Progress = None) -> Walk:
    """Solve one deduction at a time, easiest first.

    `progress` is called with each step as it is found. Left out, long work shows a progress line; False hides that.
    """
    deadline = Deadline(timeout)
    return _walk_on(Book(checked(puzzle)).start(), [], deadline, progress)


def _walk_on(start: Board, steps: list[Step], deadline: Deadline, progress: Progress) -> Walk:
    walker = Walker(checked(start.book.puzzle), deadline).walk(steps[-1].after if steps else start)
    with Ticker() as ticker:
        while True:
            try:
                steps.append(next(walker))
            except StopIteration as stop:
                return Walk(start, tuple(steps), stop.value)
            if progress is not False:
                (progress if callable(progress) else ticker)(steps[-1])


class Walk(Sequence[Step], Shown):
    """The steps of a solve. A position is named by `at`: the board before that step, from 0 to len(walk)."""

    def __init__(self, start: Board, steps: tuple[Step, ...], ending: Ending) -> None:
        self.puzzle = checked(start.book.puzzle)
        self.outcome, self.ending, self.timed_out = ending
        self._start, self._steps = start, steps

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        return self._steps[index]

    def __repr__(self) -> str:
        return f"<Walk: {self.outcome} after {counted(len(self), 'step')}>"

    def board(self, at: int | None = None) -> Board:
        """The position before step `at`, or at the end."""
        at = self._checked(at)
        return self[at - 1].after if at else self._start

    def scene(self) -> Scene:
        end = self.board()
        scene = self.puzzle.filled(end.grid) if self.outcome == "solved" else end.scene()
        return replace(scene, caption=f"{counted(len(self), 'step')}. {self.ending}")

    def to_dict(self) -> dict[str, Any]:
        steps = [step.to_dict() for step in self]
        return {"outcome": self.outcome, "ending": self.ending, "timed_out": self.timed_out, "steps": steps}

    def to_frame(self) -> DataFrame:
        """A row for each step, with the number of candidates left after it."""
        return tables.steps(self)

    def tally(self, by: Literal["rule", "clue"] = "rule") -> DataFrame:
        """Steps, placements, removals and closures for each rule or clue."""
        return tables.tally(self, by)

    def options(self, at: int | None = None) -> DataFrame:
        """Every shot, pot, route and run: alive, or the step that closed it."""
        return tables.options(self, self._checked(at))

    @cached_property
    def grade(self) -> highlights.Grade:
        return highlights.grade(self)

    @cached_property
    def break_in(self) -> Step | None:
        """The hardest step before a tenth of the empty cells are filled. None if singles get that far."""
        return highlights.break_in(self)

    def highlights(self) -> list[Step]:
        """The walk with each run of routine steps folded into one."""
        return highlights.fold(self)

    def why_not(self, what: Cell | str | Option, digit: int | None = None, at: int | None = None) -> why_not.Answer:
        """Why a cell can't hold a digit, or why a shot, pot or route can't be played."""
        return why_not.ask(self, what, digit, self._checked(at))

    def hint(
        self,
        entries: str | Mapping[Cell, int] | Mapping[str, int] | None = None,
        pencil: Mapping[Cell, Iterable[int]] | Mapping[str, Iterable[int]] | None = None,
        strength: int = 1,
    ) -> hints.Hint:
        """From your own digits and pencil marks: 1 says where to look, 2 which rule, 3 the step."""
        return hints.hint(self, entries or {}, pencil or {}, strength)

    def available(self, at: int = 0) -> list[Step]:
        """Every step that could be taken at this position, easiest first. Pass one to `take`."""
        board, own = self.board(at), self[at : at + 1]
        if not own or own[0].rule == "given" or own[0].contradiction:
            return list(own)
        steps = [Step.taken(board, finding) for finding in direct.every(board)] or own
        return [step.numbered() for step in steps]

    def take(self, step: Step, *, timeout: float | None = TIME_LIMIT, progress: Progress = None) -> Walk:
        """A new walk that follows this one up to an available step, takes it, and goes on from there."""
        if (
            not isinstance(step, Step)
            or step.before.book is not self._start.book
            or step.index >= len(self)
            or step.before != self.board(step.index)
        ):
            raise PuzzleError("That step is not from this walk. Choose one of walk.available(at).")
        return (
            self
            if step.contradiction
            else _walk_on(self._start, [*self[: step.index], step], Deadline(timeout), progress)
        )

    def _checked(self, at: int | None) -> int:
        if at is not None and at not in range(len(self) + 1):
            raise PuzzleError(f"at={quoted(at)} is not a position of this walk: write 0 to {len(self)}.")
        return len(self) if at is None else int(at)
