"""Each rule as a list of Z3 terms for your own solver. The encodings are in each variant's `constraints` module."""

from __future__ import annotations

from typing import Any

import z3

from poolkit.encoding import Terms
from poolkit.grid import CELLS, DIGITS, Cell, digit_of
from poolkit.puzzle import Puzzle, checked
from poolkit.smt import prover

Built = list[Any]  # of z3.BoolRef, which has no type annotations


def digit(cell: Cell | str, value: int) -> Any:
    """The Boolean that says that the cell holds this digit."""
    return z3.Bool(f"{Cell.of(cell)}={digit_of(value, cell)}")


def read_grid(model: Any) -> str:
    """The 81 digits of a Z3 model."""
    held = (next((str(d) for d in DIGITS if z3.is_true(model.eval(digit(cell, d)))), ".") for cell in CELLS)
    return "".join(held)


def constraints(puzzle: Puzzle, *rules: str) -> Built:
    """The terms of the named rules (see `puzzle.clues`), or of the whole puzzle."""
    z = Terms(checked(puzzle))
    rule_of = {name: clue.rule for name, clue in puzzle.clues.items()} | {prover.ONE_DIGIT: "sudoku"}
    text = prover.asserted(term for clue, term in prover.constraints(z) if not rules or rule_of[clue] in rules)
    return list(z3.parse_smt2_string(z.declarations() + text))


def sudoku(puzzle: Puzzle) -> Built:
    """One digit in each cell, each digit once in each house, and the givens. Every other builder assumes this one."""
    return constraints(puzzle, "sudoku", "given")


def renban(puzzle: Puzzle) -> Built:
    """Each renban line, the cue included, holds a run."""
    return constraints(puzzle, "renban")


def entropic(puzzle: Puzzle) -> Built:
    """Each entropic line repeats one order of the bands."""
    return constraints(puzzle, "entropic")


def killer(puzzle: Puzzle) -> Built:
    """Each killer cage holds different digits that make its sum."""
    return constraints(puzzle, "killer")


def ball_set(puzzle: Puzzle) -> Built:
    """2.1: the balls hold 1 to 9 and a second 5."""
    return constraints(puzzle, "bumper.set")


def colour_sums(puzzle: Puzzle) -> Built:
    """2.1: each colour adds to 25."""
    return constraints(puzzle, "bumper.sums")


def shots(puzzle: Puzzle) -> Built:
    """2.2 and 2.3: every arrow has a shot."""
    return constraints(puzzle, "bumper.shot")


def pots(puzzle: Puzzle) -> Built:
    """S2 and S3: seven pots from seven different 8s."""
    return constraints(puzzle, "snooker.pots")


def path(puzzle: Puzzle) -> Built:
    """S4: a route for each leg, and no cell twice. Add `pots` too."""
    return constraints(puzzle, "snooker.path")


def white_lines(puzzle: Puzzle) -> Built:
    """S5: the path takes every white line. Add `path` too."""
    return constraints(puzzle, "snooker.white-lines")


def entropy(puzzle: Puzzle) -> Built:
    """S6: one band order along every leg. Add `path` too."""
    return constraints(puzzle, "snooker.entropy")


def cages(puzzle: Puzzle) -> Built:
    """S7: three cages add up to their potted balls. Add `pots` too."""
    return constraints(puzzle, "snooker.cages")
