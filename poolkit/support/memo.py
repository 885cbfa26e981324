"""Answers that are worth keeping, but not for ever."""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

Key = TypeVar("Key", bound=Hashable)
Answer = TypeVar("Answer")


class Memo(dict[Key, Answer]):
    """`memo[key]` is `work(key)`. Unlike `lru_cache`, it goes with the object that holds it, and can be pickled."""

    def __init__(self, work: Callable[[Key], Answer], most: int = 4000) -> None:
        self.work, self.most = work, most

    def __missing__(self, key: Key) -> Answer:
        if len(self) >= self.most:
            self.clear()
        answer = self[key] = self.work(key)
        return answer

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo.__new__, (Memo,), vars(self)


@contextmanager
def filling_memos() -> Iterator[None]:
    """Python's cycle collector would go through the growing memos again and again, and free nothing."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
