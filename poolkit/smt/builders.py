"""Each rule as a list of Z3 terms for your own solver. The encodings are in each variant's `constraints` module."""

from collections.abc import Callable
from typing import Any

import z3

from poolkit.clues import Clue
from poolkit.grid import CELLS, DIGITS, Cell, digit_of
from poolkit.puzzle import Puzzle, checked, named
from poolkit.smt import prover
from poolkit.terms import Terms

Built = list[Any]  # of z3.BoolRef, which has no type annotations


def digit(cell: Cell | str, value: int) -> Any:
    """The Boolean that says that the cell holds this digit."""
    return z3.Bool(f"{Cell.of(cell)}={digit_of(value, cell)}")


def read_grid(model: Any) -> str:
    """The 81 digits of a Z3 model."""
    grid = ""
    for cell in CELLS:
        held = (str(value) for value in DIGITS if z3.is_true(model.eval(digit(cell, value))))
        grid += next(held, ".")
    return grid


def constraints(puzzle: Puzzle, *rules: str) -> Built:
    """The terms of the whole puzzle, or of some clues or kinds of clue, named as for `Puzzle.without`."""
    plain = [name for name in rules if name in ("given", "renban", "entropic", "killer")]  # any puzzle may have none
    clues = [clue for name in rules if name not in plain for clue in named(name, checked(puzzle).all_rules)]
    return _built(puzzle, lambda clue: not rules or clue.rule in plain or clue in clues)


def of_kind(puzzle: Puzzle, *kinds: str) -> Built:
    return _built(puzzle, lambda clue: clue.rule in kinds)


def _built(puzzle: Puzzle, wanted: Callable[[Clue], bool]) -> Built:
    z = Terms(checked(puzzle))
    clues = {prover.ONE_DIGIT: puzzle.clues["row 1"], **puzzle.clues}
    text = prover.asserted(term for name, term in prover.constraints(z) if wanted(clues[name]))
    return list(z3.parse_smt2_string(z.declarations() + text))


def sudoku(puzzle: Puzzle) -> Built:
    """One digit in each cell, each digit once in each house, and the givens. Every other builder assumes this one."""
    return of_kind(puzzle, "sudoku", "given")


def renban(puzzle: Puzzle) -> Built:
    """Each renban line, the cue included, holds a run."""
    return of_kind(puzzle, "renban")


def entropic(puzzle: Puzzle) -> Built:
    """Each entropic line repeats one order of the bands."""
    return of_kind(puzzle, "entropic")


def killer(puzzle: Puzzle) -> Built:
    """Each killer cage holds different digits that make its sum."""
    return of_kind(puzzle, "killer")
