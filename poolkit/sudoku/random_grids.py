"""Random full grids. They owe nothing to Z3, whose choice of model may change from one version to the next."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import TypeVar

from poolkit.grid import Cell
from poolkit.support.groups import (
    ALL_DIGITS,
    IN_CELL,
    SUDOKU_CHOICES,
    Group,
    candidates,
    cleared_by,
    pencil,
    singly,
    size,
)

T = TypeVar("T")
TRIES = 200  # placements before a start is given up as hopeless


def shuffled(rng: Random, things: Iterable[T]) -> list[T]:
    things = list(things)
    return rng.sample(things, len(things))


def random_grid(rng: Random, allowed: Mapping[Cell, Iterable[int]] | None = None) -> dict[Cell, int] | None:
    """A sudoku grid in which these cells hold one of these digits, if one is soon found."""
    alive = ALL_DIGITS
    for cell, held in (allowed or {}).items():
        alive &= ~IN_CELL[cell] | pencil([cell], held)
    pending: list[tuple[Group, Group]] = [(alive, 0)]
    for _ in range(TRIES):
        if not pending:
            break
        alive, placed = pending.pop()
        choices = [alive & choice for choice in SUDOKU_CHOICES if not placed & choice]
        if not choices:
            return dict(candidates(placed))
        digits = list(singly(min(choices, key=size)))
        rng.shuffle(digits)
        pending += [(alive & ~cleared_by(digit), placed | digit) for digit in digits]
    return None
