"""`explain`, and the walk that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from poolkit.engine import direct
from poolkit.engine.book import Board, Book, Option
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError
from poolkit.grid import Cell
from poolkit.ideas.argument import Argument
from poolkit.puzzle import Puzzle, checked
from poolkit.solves import highlights, hints, tables, why_not
from poolkit.solves.record import TIME_LIMIT, Steps
from poolkit.solves.walker import Walker
from poolkit.support.deadline import Deadline
from poolkit.support.groups import size
from poolkit.support.progress import progress_bar

if TYPE_CHECKING:
    from pandas import DataFrame

FOREIGN = "That step is not from this walk. Choose one of walk.available(at)."
Progress = Callable[[Step], object] | bool | None


def explain(puzzle: Puzzle, *, timeout: float | None = TIME_LIMIT, progress: Progress = None) -> Walk:
    """Solve one deduction at a time, easiest first.

    `progress` is called with each step as it is found. Left out, long work shows a progress line; False hides that.
    """
    deadline = Deadline(timeout)
    return _walk_on(Book(checked(puzzle)).start(), [], deadline, progress)


def _walk_on(start: Board, steps: list[Step], deadline: Deadline, progress: Progress) -> Walk:
    board = steps[-1].after if steps else start
    walker = Walker(checked(start.book.puzzle), deadline).walk(board, len(steps))
    with progress_bar("Explaining", 81, "digits", shown=progress in (None, True)) as bar:
        while True:
            try:
                steps.append(next(walker))
            except StopIteration as stop:
                return Walk(start, steps, stop.value)
            bar.update(size(steps[-1].after.placed) - bar.n)
            if callable(progress):
                progress(steps[-1])


class Walk(Steps):
    """A solve, one deduction at a time, and the questions that it can answer."""

    part = "step"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"steps": [step.to_dict() for step in self]}

    def to_frame(self) -> DataFrame:
        """A row for each step, with the number of candidates left after it."""
        return tables.steps(self)

    def tally(self, by: Literal["rule", "clue"] = "rule") -> DataFrame:
        """Steps, placements, removals and closures for each rule or clue."""
        return tables.tally(self, by)

    def options(self, at: int | None = None) -> DataFrame:
        """Every shot, pot, route and run: alive, or the step that closed it."""
        return tables.options(self, self.position(at))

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
        return why_not.ask(self, what, digit, self.position(at))

    def hint(
        self,
        entries: str | Mapping[Cell, int] | Mapping[str, int] | None = None,
        pencil: Mapping[Cell, Iterable[int]] | Mapping[str, Iterable[int]] | None = None,
        strength: int = 1,
    ) -> hints.Hint:
        """From your own digits and pencil marks: 1 says where to look, 2 which rule, 3 the step."""
        return hints.hint(self.puzzle, entries or {}, pencil or {}, strength)

    def available(self, at: int = 0) -> list[Step]:
        """Every step that could be taken at this position, easiest first. Pass one to `take`."""
        board = self.board(at)
        own = self[at : at + 1]
        if not own or own[0].rule == "given" or own[0].contradiction:
            return list(own)
        steps = [Step.of(found) for found in direct.every(board)]
        return [step.numbered(at) for step in steps or own]

    def take(self, step: Step | Argument, *, timeout: float | None = TIME_LIMIT, progress: Progress = None) -> Walk:
        """A new walk that follows this one as far as the step's board, takes the step, and goes on from there."""
        if isinstance(step, Argument):
            return self._take_hinted(step, timeout, progress)
        ours = isinstance(step, Step) and step.before.book is self._start.book
        at = next((own.index for own in self if own.before == step.before), None) if ours else None
        if at is None:
            raise PuzzleError(FOREIGN)
        if step.contradiction:
            return self
        taken = (each.numbered(n) for n, each in enumerate(step.folded or [step], at))
        return _walk_on(self._start, [*self[:at], *taken], Deadline(timeout), progress)

    def _take_hinted(self, hinted: Argument, timeout: float | None, progress: Progress) -> Walk:
        """A hint argues as a guide does. Take the walk's own step to the same end, from the same digits."""
        positions = [step.index for step in self if step.before.placed == hinted.before.placed]
        if hinted.before.book.puzzle != self.puzzle or not positions:
            raise PuzzleError(FOREIGN)
        wanted = set(hinted.removed)
        for at in positions:
            for step in self.available(at):
                if step.rule != "given" and wanted.intersection(step.removed):
                    return self.take(step, timeout=timeout, progress=progress)
        return self
