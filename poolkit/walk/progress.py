"""A progress line for long work, shown only to someone who is watching."""

import sys
import time
from typing import Self

from poolkit.engine.step import Step

QUIET = 2.0  # seconds before the line first shows


class Ticker:
    def __init__(self) -> None:
        self.due, self.width = time.monotonic() + QUIET, 0
        self.watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())

    def __call__(self, step: Step) -> None:
        if self.watched and time.monotonic() >= self.due:
            self.due = time.monotonic() + 0.5
            self._show(f"Explaining: step {step.index}, {len(step.after.grid)} of 81 digits")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.width:
            self._show("")

    def _show(self, line: str) -> None:
        print(f"\r{line:{self.width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self.width = len(line)
