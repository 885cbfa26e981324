"""Undo and redo."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from poolkit.errors import PuzzleError

State = TypeVar("State")
DEPTH = 500  # moves that can be undone, which bounds the memory


class History(Generic[State]):
    def __init__(self, now: State) -> None:
        self.now = self._before_drag = now
        self._past: deque[State] = deque(maxlen=DEPTH)
        self._future: list[State] = []

    def do(self, state: State) -> None:
        if state != self.now:
            self._past.append(self.now)
            self._future.clear()
            self.now = state

    def drag(self, stages: Callable[[State], Iterable[State]], going_on: bool) -> None:
        """A whole drag is one move, made again from its start as it grows. It holds up to a stage that is refused."""
        if not going_on:
            self._before_drag = self.now
        elif self.now != self._before_drag:
            self.now = self._past.pop()
        reached = self.now
        try:
            for reached in stages(self.now):  # noqa: B007
                pass
        finally:
            self.do(reached)

    def undo(self) -> None:
        if not self._past:
            raise PuzzleError("There is nothing to undo.")
        self._future.append(self.now)
        self.now = self._past.pop()

    def redo(self) -> None:
        if not self._future:
            raise PuzzleError("There is nothing to redo.")
        self._past.append(self.now)
        self.now = self._future.pop()
