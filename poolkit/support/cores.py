"""Long work on every core, for the command line. A library call can't start processes: its caller may be any script."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_WORKERS = 6  # each takes a second and 80 MB to start
_workers: ContextVar[Executor | None] = ContextVar("workers", default=None)


@contextmanager
def every_core(module: str) -> Iterator[None]:
    """Inside, `spread` uses other processes. They import `module` while this one gets on."""
    count = min(os.cpu_count() or 1, MOST_WORKERS)
    # Ctrl-C reaches them too, and is the command's to report.
    workers = ProcessPoolExecutor(count, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    token = _workers.set(workers)
    try:
        for _ in range(count):
            workers.submit(_load, module)
        yield
    finally:
        _workers.reset(token)
        workers.shutdown(cancel_futures=True)


def _load(module: str) -> None:
    import_module(module)


def spread(work: Callable[[T], R], things: Iterable[T]) -> Iterator[R]:
    """As `map`."""
    workers = _workers.get()
    return workers.map(work, things) if workers else map(work, things)
