"""`explain`, and the walk that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, Cell
from poolkit.puzzle import Puzzle, checked
from poolkit.reasoning.catalogue import Option
from poolkit.reasoning.givens import clearing
from poolkit.reasoning.playing import direct
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.reasoning.step import Step
from poolkit.solves import highlights, hints, tables, why_not
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.record import SOLVED, TIME_LIMIT, Outcome, Steps, no_solution, open_cells, out_of_time
from poolkit.solves.walker import walk_from
from poolkit.support.deadline import Deadline
from poolkit.support.groups import size
from poolkit.support.progress import progress_bar

if TYPE_CHECKING:
    from pandas import DataFrame

FOREIGN = "That step is not from this puzzle. Choose one of walk.available(at)."
UNWANTED = "This walk reaches that result before it has what the step rests on. Choose one of walk.available(at)."
Progress = Callable[[Step], object] | bool | None


def explain(puzzle: Puzzle, *, timeout: float | None = TIME_LIMIT, progress: Progress = None) -> Walk:
    """Solve one deduction at a time, easiest first.

    `progress` is called with each step as it is found. Left out, long work shows a progress line; False hides that.
    """
    deadline = Deadline(timeout)
    return _walk_on(Hindsight(Book(checked(puzzle)), deadline), [], progress)


def _walk_on(hindsight: Hindsight, steps: list[Step], progress: Progress) -> Walk:
    start = hindsight.book.printed()
    with progress_bar("Explaining", len(CELLS), "digits", shown=progress in (None, True)) as bar:
        try:
            for step in _after(steps[-1] if steps else None, hindsight):
                steps.append(step.numbered(len(steps)))
                bar.update(size(step.after.placed) - bar.n)
                if callable(progress):
                    progress(steps[-1])
        except TimeoutError as error:
            return Walk(start, steps, out_of_time(steps[-1].after if steps else start, error))
    return Walk(start, steps, _ending(steps[-1] if steps else None, start))


def _after(last: Step | None, hindsight: Hindsight) -> Iterator[Step]:
    if not last and (opening := clearing(hindsight.book)):
        yield opening
    if not (last and last.contradiction):
        yield from walk_from(last.after if last else hindsight.book.start(), hindsight)


def _ending(last: Step | None, start: Sheet) -> Outcome:
    end = last.after if last else start
    if last and last.contradiction:
        return no_solution(last)
    if size(end.placed) == len(CELLS):
        return SOLVED
    return Outcome("stalled", f"Stalled with {open_cells(end)} open: each candidate left is in some solution.")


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
        sheet = self.board(at)
        own = self[at : at + 1]
        if not own or own[0].rule == "given" or own[0].contradiction:
            return list(own)
        return [Step.of([finding], sheet).numbered(at) for finding in direct(sheet)] or list(own)

    def take(self, step: Step, *, timeout: float | None = TIME_LIMIT, progress: Progress = None) -> Walk:
        """A new walk that follows this one until it can take the step, takes it, and goes on from there."""
        deadline = Deadline(timeout)
        if not isinstance(step, Step) or step.certain or step.before.book.puzzle != self.puzzle:
            raise PuzzleError(FOREIGN)
        steps = list(self[: self._place_for(step)])
        for part in step.folded or step.one_by_one():
            sheet = steps[-1].after if steps else self.board(0)
            if part.before == sheet or sheet.is_news(part.findings[0]):
                steps.append(part.on(sheet).numbered(len(steps)))
        return _walk_on(Hindsight(self.board(0).book, deadline), steps, progress)

    def _place_for(self, step: Step) -> int:
        """On its own board; or, for a hint, on the first that has its digits and all else that it rests on."""
        first = (step.folded or step.one_by_one())[0]
        if own := [each.index for each in self if each.before == first.before]:
            return own[0]
        fitting = [each for each in self if each.rule != "given" and first.holds_on(each.before)]
        if not fitting:
            raise PuzzleError(UNWANTED)
        return min(fitting, key=lambda each: size(each.before.placed ^ first.before.placed)).index
