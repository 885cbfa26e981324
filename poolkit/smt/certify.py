"""Have Z3 confirm each step from the board before it and only the clues that it cites."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

import z3

from poolkit.encoding import TRUE, Term, Terms
from poolkit.engine.book import Book
from poolkit.engine.groups import ALL_DIGITS, Group, candidates, numbers
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.smt.prover import ONE_DIGIT, Deadline, asserted, constraints, new_solver, satisfiable


def certify(walk: Iterable[Step] | Step, *, timeout: float | None = 600) -> list[Step]:
    """The steps that Z3 cannot confirm: none when all is well. Raises TimeoutError at the time limit."""
    deadline = Deadline(timeout)
    certifiers: dict[Book, Certifier] = {}
    failed = []
    for step in walk if isinstance(walk, Iterable) else [walk]:
        if not isinstance(step, Step):
            raise PuzzleError(f"{quoted(walk)} is not a walk or a step. Get one from poolkit.explain().")
        if (book := step.before.book) not in certifiers:
            certifiers[book] = Certifier(book, deadline)
        if not all(map(certifiers[book].confirms, step.folded or [step])):
            failed.append(step)
    return failed


class Certifier:
    """Shares only the names of the options with the walk: the constraints come from the rules."""

    def __init__(self, book: Book, deadline: Deadline) -> None:
        self.book, self.deadline, self.z = book, deadline, Terms(book.puzzle)
        by_clue = defaultdict(list)
        for clue, term in constraints(self.z):
            by_clue[clue].append(term)
        self.everything = book.everything
        self.names = [self.z.digit(*candidate) for candidate in candidates(ALL_DIGITS)]
        self.names += map(self.z.option, book.options(self.everything))
        self.solver, self.clues = new_solver(), {}
        self.solver.from_string(self.z.declarations())
        for clue, terms in by_clue.items():
            self.solver.push()
            self.solver.from_string(asserted(terms))
            self.clues[clue] = z3.And(*self.solver.assertions(), self.solver.ctx)
            self.solver.pop()

    def terms(self, group: Group) -> list[Term]:
        return [self.names[at] for at in numbers(group)]

    def impossible(self, alive: Group, cites: Iterable[str], claim: Term) -> bool:
        """Whether the claim cannot hold, given only these clues and that everything not alive is false."""
        self.solver.push()
        try:
            self.solver.add(*(self.clues[clue] for clue in (ONE_DIGIT, *cites) if clue in self.clues))
            self.solver.from_string(asserted([self.z.no(self.z.any(self.terms(self.everything & ~alive))), claim]))
            return not satisfiable(self.solver, self.deadline)
        finally:
            self.solver.pop()

    def confirms(self, step: Step) -> bool:
        z, before = self.z, step.before.alive
        if step.contradiction:
            return self.impossible(before, step.cites, TRUE)
        gone = before & ~step.after.alive
        struck = gone & (step.struck | ALL_DIGITS)
        unplaced = map(z.no, self.terms(step.after.placed & ~step.before.placed))
        if not self.impossible(before, step.cites, z.any((*self.terms(struck), *unplaced))):
            return False
        # What merely fell with that must follow from its own clue alone.
        fallen: dict[tuple[str, ...], Group] = defaultdict(int)
        for choice in self.book.choices:
            fallen[choice.cites] |= gone & ~struck & choice.options
        if not all(
            self.impossible(before & ~struck, own, z.any(self.terms(them))) for own, them in fallen.items() if them
        ):
            return False
        # A chain's first link is supposed, not shown.
        return all(map(self.confirms, step.chain[1:]))
