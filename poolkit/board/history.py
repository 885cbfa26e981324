"""Undo and redo."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from poolkit.errors import PuzzleError

State = TypeVar("State")
DEPTH = 500  # moves that can be undone, or redone, which bounds the memory


class History(Generic[State]):
    def __init__(self, now: State) -> None:
        self.now = self._before_drag = now
        self.past: list[State] = []
        self.future: list[State] = []  # the furthest first

    def do(self, state: State) -> None:
        """Redo still brings back what was undone before this, so a stray move costs nothing."""
        if state != self.now:
            self.past.append(self.now)
            self.now = state
            self.past[:-DEPTH] = filter(self._lasts, self.past[:-DEPTH])
            self.future[1:-DEPTH] = filter(self._lasts, self.future[1:-DEPTH])  # the furthest has the most work

    def _lasts(self, state: State) -> bool:
        """Whether it stays however old it is."""
        return False

    def drag(self, stages: Callable[[State], Iterable[State]], going_on: bool) -> None:
        """A whole drag is one move, made again from its start as it grows. It holds up to a stage that is refused."""
        if not going_on:
            self._before_drag = self.now
        elif self.now != self._before_drag:
            self.now = self.past.pop()
        reached = self.now
        try:
            for reached in stages(self.now):  # noqa: B007
                pass
        finally:
            self.do(reached)

    def undo(self) -> None:
        if not self.past:
            raise PuzzleError("There is nothing to undo.")
        self.future.append(self.now)
        self.now = self.past.pop()

    def redo(self) -> None:
        if not self.future:
            raise PuzzleError("There is nothing to redo.")
        self.past.append(self.now)
        self.now = self.future.pop()
