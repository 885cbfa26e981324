"""Ask Z3 for grids."""

import threading
import time
from collections.abc import Collection, Iterable
from typing import Any

import z3

from poolkit.grid import CELLS, DIGITS, Cell, Grid, grid_of
from poolkit.puzzle import Puzzle
from poolkit.support.deadline import Deadline
from poolkit.support.groups import ALL_DIGITS, Group, cleared_by, digits_in, entered, has_gap, singles, union
from poolkit.terms import FALSE, TRUE, Constraints, Term, Terms

ONE_DIGIT = "one digit in a cell"  # not a clue: it is what the Booleans mean
_threads = threading.local()


def new_solver() -> Any:
    # A Z3 context must stay on one thread.
    if not hasattr(_threads, "context"):
        _threads.context = z3.Context()
    # Straight to the SAT core: QF_FD's preprocessing costs several times the search itself.
    return z3.Tactic("sat", _threads.context).solver()


def satisfiable(solver: Any, deadline: Deadline) -> bool:
    """Z3 answers `unknown` to both a timeout and Ctrl-C. Neither may be read as a no."""
    solver.set("timeout", int(min(deadline.left(), 4e6) * 1000) + 1)
    answer = solver.check()
    if answer != z3.unknown:
        return bool(answer == z3.sat)
    why = solver.reason_unknown()
    if "timeout" in why or deadline.end - time.monotonic() < 0.01:
        raise deadline.error()
    if "cancel" in why or "interrupt" in why:
        raise KeyboardInterrupt
    raise RuntimeError(f"Z3 gave up: {why}")


def constraints(z: Terms) -> Constraints:
    """Every constraint that is in force."""
    yield ONE_DIGIT, z.all(z.exactly(1, [z.digit(cell, digit) for digit in DIGITS]) for cell in CELLS)
    for rule in z.puzzle.all_rules:
        yield from ((clue, term) for clue, term in rule.constraints(z) if clue not in z.puzzle.off)


def asserted(terms: Iterable[Term]) -> str:
    return "".join([f"(assert {term})" for term in terms if term is not TRUE])


def glanced(puzzle: Puzzle, givens: Grid) -> Group:
    """Follow singles, and what each rule can tell at a glance, until nothing changes or a gap shows."""
    alive = ALL_DIGITS & ~cleared_by(entered(givens))
    placed = 0
    while not has_gap(alive):
        if new := singles(alive) & ~placed:
            gone = cleared_by(new)
            placed |= new
        elif not (gone := alive & union(rule.glance(puzzle, alive) for rule in puzzle.rules)):
            break
        alive &= ~gone
    return alive


def digits_left(puzzle: Puzzle, givens: Grid) -> dict[Cell, tuple[int, ...]]:
    alive = glanced(puzzle, givens)
    return {cell: digits_in(alive, cell) for cell in CELLS}


class Prover:
    """One puzzle in Z3. With `prune`, singles are followed first; `ignoring` lists givens whose digit is left open."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, prune: bool = True, ignoring: Collection[Cell] = ()) -> None:
        givens = {cell: digit for cell, digit in puzzle.fixed.items() if cell not in ignoring}
        self.z = Terms(puzzle, digits_left(puzzle, givens) if prune else None)
        self.deadline = deadline
        ignored = {f"given {cell}" for cell in ignoring}
        terms = asserted(term for clue, term in constraints(self.z) if clue not in ignored)
        self.solver = new_solver()
        # Asking a model for each Boolean costs more than the search, so one term spells the grid, in hexadecimal.
        spelt = " ".join(map(self._digit_in, CELLS))
        self.solver.from_string(self.z.declarations())
        self.solver.push()
        self.solver.from_string(f"(assert (= (concat {spelt}) (_ bv0 324)))")
        self.grid = self.solver.assertions()[0].arg(0)
        self.solver.pop()
        self.solver.from_string(terms)

    def _digit_in(self, cell: Cell) -> Term:
        *others, last = self.z.digits(cell) or (0,)
        return "".join(f"(ite {self.z.digit(cell, n)} #x{n} " for n in others) + f"#x{last}" + ")" * len(others)

    def find(self, condition: Term = TRUE) -> dict[Cell, int] | None:
        """A solution that also meets the condition."""
        if condition is FALSE:
            return None
        self.solver.push()
        try:
            self.solver.from_string(asserted([condition]))
            if not satisfiable(self.solver, self.deadline):
                return None
            return grid_of(f"{self.solver.model().eval(self.grid, model_completion=True).as_long():x}")
        finally:
            self.solver.pop()

    def another(self, grid: Grid) -> dict[Cell, int] | None:
        return self.find(self.z.no(self.z.all(self.z.digit(cell, digit) for cell, digit in grid.items())))
