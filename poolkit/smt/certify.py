"""Have Z3 confirm each step or beat from only what it says that it rests on, and check that they join up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import z3

from poolkit.engine.beat import Beat
from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Level
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.smt.prover import ONE_DIGIT, asserted, constraints, new_solver, satisfiable
from poolkit.support.deadline import Deadline
from poolkit.support.groups import (
    ALL_DIGITS,
    Group,
    candidates,
    cleared_by,
    entered,
    numbers,
    pencil,
    size,
    union,
    within,
)
from poolkit.terms import TRUE, Term, Terms

T = TypeVar("T", bound=Step | Beat)


def certify(walk: Iterable[T] | T, *, timeout: float | None = 600) -> list[T]:
    """The steps or beats that Z3 cannot confirm: none when all is well. Raises TimeoutError at the time limit.

    In a whole solve, and wherever two are numbered in a row, each must also start where the last one ended.
    """
    parts, deadline = list(walk) if isinstance(walk, Iterable) else [walk], Deadline(timeout)
    if not all(isinstance(part, Step | Beat) for part in parts):
        raise PuzzleError(f"{quoted(walk)} is not a walk, a guide or a step. Get one from poolkit.explain().")
    certifiers = {book: Certifier(book, deadline) for book in dict.fromkeys(part.before.book for part in parts)}
    own_start = hasattr(walk, "board")
    whole = own_start or (len(parts) > 2 and parts[0].index == 0 and _ends(parts[-1]))
    failed = []
    for last, part in zip([None, *parts], parts, strict=False):
        if last is None:
            joins = not own_start or _at_the_start(part.before)
        else:
            end = (getattr(last, "folded", ()) or [last])[-1]
            next_to = part.before.book is last.before.book and part.index == end.index + 1
            joins = not (whole or next_to) or part.before == last.after
        if whole and isinstance(part, Beat):
            joins = joins and all(beat.index < part.index and beat in parts for beat in part.rests_on)
        certifier = certifiers[part.before.book]
        if not (joins and (certifier.beat(part) if isinstance(part, Beat) else certifier.step(part))):
            failed.append(part)
    return failed


def _ends(part: Step | Beat) -> bool:
    return part.contradiction or size(part.after.placed) == 81


def _at_the_start(board: Board) -> bool:
    givens = entered(board.book.puzzle.fixed)
    return board.placed == givens and within(ALL_DIGITS & ~cleared_by(givens), board.alive)


def _joined(steps: Sequence[Step]) -> bool:
    return all(this.after == that.before and not this.contradiction for this, that in pairwise(steps))


class Certifier:
    """Shares only the names of the options with the engine: the constraints come from the rules."""

    def __init__(self, book: Book, deadline: Deadline) -> None:
        self.book, self.deadline, self.z = book, deadline, Terms(book.puzzle)
        by_clue = defaultdict(list)
        for clue, term in constraints(self.z):
            by_clue[clue].append(term)
        by_clue[ONE_DIGIT] += (term for meaning in book.meanings for term in meaning(self.z))
        self.names = [self.z.digit(*candidate) for candidate in candidates(ALL_DIGITS)]
        self.names += map(self.z.option, book.options(book.everything))
        self.solver, self.clues = new_solver(), {}
        self.solver.from_string(self.z.declarations())
        for clue, terms in by_clue.items():
            self.solver.push()
            self.solver.from_string(asserted(terms))
            self.clues[clue] = z3.And(*self.solver.assertions(), self.solver.ctx)
            self.solver.pop()

    def any(self, group: Group) -> Term:
        return self.z.any(self.names[at] for at in numbers(group & self.book.everything))

    def impossible(self, dead: Group, cites: Sequence[str], claim: Term) -> bool:
        """Whether the claim cannot hold, given only these clues and that these options are false."""
        if not set(cites) <= self.book.puzzle.clues.keys():
            return False
        self.solver.push()
        try:
            self.solver.add(*(self.clues[clue] for clue in (ONE_DIGIT, *cites) if clue in self.clues))
            self.solver.from_string(asserted([self.z.no(self.any(dead)), claim]))
            return not satisfiable(self.solver, self.deadline)
        finally:
            self.solver.pop()

    def denial(self, gone: Group, placed: Group) -> Term:
        """That one of these is true after all, or that a placed digit is not."""
        return self.z.any((self.any(gone), *(self.z.no(self.names[at]) for at in numbers(placed))))

    def step(self, step: Step, supposed: Group = 0) -> bool:
        """`supposed` is for a what-if's first link: one of these options is taken to be true."""
        before, after = step.before, step.after
        if not (within(after.alive, before.alive) and within(before.placed, after.placed)):
            return False
        if step.folded:
            ends = (step.folded[0].before, step.folded[-1].after) == (before, after)
            return (
                ends
                and _joined(step.folded)
                and self.impossible(ALL_DIGITS, step.cites, TRUE)
                and all(map(self.step, step.folded))
            )
        if (step.chain or step.level is Level.WHAT_IF) and not self.chain(step):
            return False
        if step.contradiction:
            return self.impossible(before.dead, step.cites, TRUE)
        gone = before.alive & ~after.alive
        struck = gone & (step.struck | ALL_DIGITS)
        supposition = self.any(supposed) if supposed else TRUE
        denial = self.z.all((supposition, self.denial(struck, after.placed & ~before.placed)))
        # What merely fell with that must follow from its own clue alone.
        fallen: dict[tuple[str, ...], Group] = defaultdict(int)
        for choice in self.book.choices:
            fallen[choice.cites] |= gone & ~struck & choice.options
        return (
            union(fallen.values()) == gone & ~struck
            and self.impossible(before.dead, step.cites, denial)
            and all(self.impossible(before.dead | struck, own, self.any(them)) for own, them in fallen.items() if them)
        )

    def chain(self, step: Step) -> bool:
        """It supposes what the step rules out, on the step's own board, and runs unbroken to a contradiction."""
        links = step.chain
        return (
            len(links) > 1
            and (links[0].before.alive, links[0].before.placed) == (step.before.alive, step.before.placed)
            and _joined(links)
            and links[-1].contradiction
            and self.step(links[0], supposed=step.struck)
            and all(map(self.step, links[1:]))
        )

    def beat(self, beat: Beat) -> bool:
        before, after, steps = beat.before, beat.after, beat.deductions
        unknown = union(pencil([cell]) & ~pencil([cell], digits) for cell, digits in beat.knows.items())
        dead = unknown | union(earlier.closes for earlier in beat.rests_on)
        placed = after.placed & ~before.placed
        removed = before.alive & ~after.alive & ALL_DIGITS & ~cleared_by(after.placed)
        if steps and not (steps[0].before == before and _joined(steps)):
            return False
        # Only a claim keeps less than its deductions show.
        if steps and not (
            within(steps[-1].after.alive, after.alive) if beat.kind == "claim" else steps[-1].after == after
        ):
            return False
        return (
            within(unknown, before.dead)
            and within(after.alive, before.alive)
            and all(self.chain(step) for step in steps if step.chain or step.level is Level.WHAT_IF)
            and self.impossible(
                dead, beat.cites, TRUE if beat.contradiction else self.denial(removed | beat.closes, placed)
            )
        )
