"""Have Z3 confirm each step or beat from only what it says that it rests on, and check that they join up."""

from collections.abc import Iterable
from typing import TypeVar

from poolkit.errors import PuzzleError, quoted
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.sheet import Book
from poolkit.reasoning.step import Step
from poolkit.solves.proofs import Proofs
from poolkit.solves.record import Beats, Record, Steps
from poolkit.support.deadline import Deadline
from poolkit.support.groups import size

Part = Step | Beat
T = TypeVar("T", bound=Part)


def certify(walk: Iterable[T] | T, *, timeout: float | None = 600) -> list[T]:
    """The steps or beats that Z3 cannot confirm: none when all is well. Raises TimeoutError at the time limit.

    A walk or guide must run unbroken from the givens to its ending. A plain list is a selection: there, only two that
    are numbered in a row must join.
    """
    parts = list(walk) if isinstance(walk, Iterable) else [walk]
    if not all(isinstance(part, Part) for part in parts):
        raise PuzzleError(f"{quoted(walk)} is not a walk, a guide or a step. Get one from poolkit.explain().")
    deadline = Deadline(timeout)
    whole = isinstance(walk, Record)
    if isinstance(walk, Record) and not parts and not _ends_as_it_says(walk):
        raise PuzzleError(f"This one says that it is {walk.outcome}, but has no {walk.part} to show it.")
    provers: dict[Book, Proofs] = {}
    failed = []
    for at, part in enumerate(parts):
        joins = _follows(parts[at - 1], part, whole) if at else not whole or _at_the_start(part)
        if isinstance(walk, Record) and part is parts[-1]:
            joins = joins and _ends_as_it_says(walk)
        book = part.before.book
        if book not in provers:
            provers[book] = Proofs(book, deadline)
        proved = provers[book].beat(part) if isinstance(part, Beat) else provers[book].step(part)
        if not (joins and proved):
            failed.append(part)
    return failed


def _follows(last: Part, part: Part, whole: bool) -> bool:
    end = last.folded[-1] if isinstance(last, Step) and last.folded else last
    next_to = part.before.book.puzzle == last.before.book.puzzle and part.index == end.index + 1
    return not (whole or next_to) or part.before == last.after


def _at_the_start(part: Part) -> bool:
    book = part.before.book
    return part.before == (book.start() if isinstance(part, Beat) else book.printed())


def _ends_as_it_says(solve: Steps | Beats) -> bool:
    if solve.outcome == "contradiction":
        return bool(solve) and solve[-1].contradiction
    return solve.outcome != "solved" or size(solve.board().placed) == 81
