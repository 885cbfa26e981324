"""A time limit that long work checks as it goes."""

import time

from poolkit.errors import PuzzleError, quoted


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise PuzzleError(f"The time limit {quoted(seconds)} is not a number of seconds, 0 or more.")
        self.seconds = seconds
        self.end = time.monotonic() + (float("inf") if seconds is None else seconds)

    def left(self) -> float:
        """Seconds to go; TimeoutError if there are none."""
        if (left := self.end - time.monotonic()) <= 0:
            raise self.error()
        return left

    def error(self) -> TimeoutError:
        return TimeoutError(f"Stopped at the time limit of {self.seconds:g} s.")
