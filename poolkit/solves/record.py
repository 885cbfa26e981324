"""The steps or beats of a solve, and how it ended."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, overload

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CELLS
from poolkit.pictures.scene import Scene
from poolkit.pictures.shown import Shown
from poolkit.puzzle import checked
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.support.grammar import counted
from poolkit.support.groups import size

Part = TypeVar("Part", bound=Step | Beat)
TIME_LIMIT = 120


class Outcome(NamedTuple):
    outcome: Literal["solved", "stalled", "contradiction"]
    text: str
    timed_out: bool = False


SOLVED = Outcome("solved", "Solved: every digit is placed.")


def open_cells(board: Sheet) -> str:
    return counted(len(CELLS) - size(board.placed), "cell")


def out_of_time(board: Sheet, error: TimeoutError) -> Outcome:
    return Outcome("stalled", f"{error} {open_cells(board)} still open.", True)


def no_solution(step: Step) -> Outcome:
    clause = f" (clause {step.clause})" if step.clause else ""
    return Outcome("contradiction", f"No solution{clause}. {step.text}")


class Record(Sequence[Part], Shown, Generic[Part]):
    """A walk or a guide. A position is named by `at`: the board before that part, from 0 to its length."""

    part: ClassVar[str]  # "step" or "beat"

    def __init__(self, start: Sheet, parts: Sequence[Part], ending: Outcome) -> None:
        self.puzzle = checked(start.book.puzzle)
        self.outcome, self.ending, self.timed_out = ending
        self._start = start
        self._parts = tuple(parts)

    def __len__(self) -> int:
        return len(self._parts)

    @overload
    def __getitem__(self, index: int) -> Part: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Part, ...]: ...

    def __getitem__(self, index: int | slice) -> Part | tuple[Part, ...]:
        return self._parts[index]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.outcome} after {counted(len(self), self.part)}>"

    def board(self, at: int | None = None) -> Sheet:
        """The position before step or beat `at`, or at the end."""
        at = self.position(at)
        return self[at - 1].after if at else self._start

    def position(self, at: int | None) -> int:
        if at is not None and at not in range(len(self) + 1):
            name = type(self).__name__.lower()
            raise PuzzleError(f"at={quoted(at)} is not a position of this {name}: write 0 to {len(self)}.")
        return len(self) if at is None else int(at)

    def scene(self) -> Scene:
        end = self.board()
        scene = self.puzzle.filled(end.grid) if self.outcome == "solved" else end.scene()
        return replace(scene, caption=f"{counted(len(self), self.part)}. {self.ending}")

    def to_dict(self) -> dict[str, Any]:
        return {"outcome": self.outcome, "ending": self.ending, "timed_out": self.timed_out}


Steps = Record[Step]
Beats = Record[Beat]
