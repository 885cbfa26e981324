"""The steps of a solve, and how it ended."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, overload

from poolkit.engine.book import Board
from poolkit.engine.step import Step
from poolkit.english import counted
from poolkit.errors import PuzzleError, quoted
from poolkit.pictures.shown import Shown
from poolkit.puzzle import checked
from poolkit.scene import Scene

Outcome = Literal["solved", "stalled", "contradiction"]


class Ending(NamedTuple):
    outcome: Outcome
    text: str
    timed_out: bool = False


class Record(Sequence[Step], Shown):
    """A position is named by `at`: the board before that step, from 0 to len(walk)."""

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
        at = self.position(at)
        return self[at - 1].after if at else self._start

    def scene(self) -> Scene:
        end = self.board()
        scene = self.puzzle.filled(end.grid) if self.outcome == "solved" else end.scene()
        return replace(scene, caption=f"{counted(len(self), 'step')}. {self.ending}")

    def position(self, at: int | None) -> int:
        if at is not None and at not in range(len(self) + 1):
            raise PuzzleError(f"at={quoted(at)} is not a position of this walk: write 0 to {len(self)}.")
        return len(self) if at is None else int(at)
