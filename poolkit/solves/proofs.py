"""Put one step or beat to Z3. The constraints come from the rules, and only the options' names from the reasoning."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import z3

from poolkit.grid import CELLS
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.reasoning.step import Step
from poolkit.reasoning.writing import BLANKS, writing
from poolkit.smt.prover import ONE_DIGIT, asserted, constraints, new_solver, satisfiable
from poolkit.support.deadline import Deadline
from poolkit.support.groups import ALL_DIGITS, CANDIDATES, Group, numbers, pencil, singly, union, within
from poolkit.terms import FALSE, TRUE, Term, Terms


class Proofs:
    def __init__(self, book: Book, deadline: Deadline) -> None:
        self.book, self.puzzle, self.deadline = book, book.puzzle, deadline
        self.z = Terms(book.puzzle)
        by_clue = defaultdict(list)
        for clue, term in constraints(self.z):
            by_clue[clue].append(term)
        # A term for each option, in the order of their bits. In a solution, no cell is blank.
        self.names = [self.z.digit(*candidate) for candidate in CANDIDATES] + [FALSE] * len(CELLS)
        meanings = {option: term for notes in book.notes for option, term in notes.meanings(self.z).items()}
        self.names += (meanings[option] for option in singly(book.everything & ~ALL_DIGITS & ~BLANKS))
        self.tidying = [clue for notes in book.notes for clue in notes.cites if clue in book.puzzle.clues]
        self._clues: dict[str, object] = {}
        self._solver = new_solver()
        self._solver.from_string(self.z.declarations())
        for clue, terms in by_clue.items():
            self._solver.push()
            self._solver.from_string(asserted(terms))
            self._clues[clue] = z3.And(*self._solver.assertions(), self._solver.ctx)
            self._solver.pop()

    def any(self, group: Group) -> Term:
        return self.z.any(self.names[at] for at in numbers(group & (1 << len(self.names)) - 1))

    def impossible(self, dead: Group, cites: Sequence[str], claim: Term) -> bool:
        """Whether the claim cannot hold, given only these clues and that these options are false."""
        if not set(cites) <= self.puzzle.clues.keys():
            return False
        self._solver.push()
        try:
            self._solver.add(*(self._clues[clue] for clue in (ONE_DIGIT, *cites) if clue in self._clues))
            self._solver.from_string(asserted([self.z.no(self.any(dead)), claim]))
            return not satisfiable(self._solver, self.deadline)
        finally:
            self._solver.pop()

    def denial(self, gone: Group, placed: Group) -> Term:
        """That one of these is true after all, or that a placed digit is not."""
        return self.z.any((self.any(gone), *(self.z.no(self.names[at]) for at in numbers(placed))))

    def beat(self, beat: Beat) -> bool:
        """Each deduction follows from the marks and notes that the beat says it reads, and from those before it."""
        steps = beat.deductions
        known = beat.reads | union(pencil([cell]) & ~pencil([cell], digits) for cell, digits in beat.knows.items())
        ends = (steps[0].before, steps[-1].after) if steps else (beat.before, beat.before)
        if ends != (beat.before, beat.after) or not _joined(steps) or not within(known, beat.before.dead):
            return False
        if not set(beat.cites) <= self.puzzle.clues.keys() or bool(beat.chain) != (
            beat.kind in ("what-if", "either-way")
        ):
            return False
        for step in steps:
            so_far = beat.before.alive & ~step.before.alive
            if not within(step.uses & ~BLANKS, known | so_far) or not set(step.cites) <= set(beat.cites):
                return False
        return all(map(self.step, steps))

    def step(self, step: Step) -> bool:
        before, after = step.before, step.after
        if step.folded:
            ends = step.folded[0].before, step.folded[-1].after
            whole = ends == (before, after) and _joined(step.folded)
            return whole and set(step.cites) <= self.puzzle.clues.keys() and all(map(self.step, step.folded))
        if step.contradiction:
            return after == before and (
                self._by_cases(step, TRUE) if step.chain else self.impossible(step.uses, step.cites, TRUE)
            )
        placed = after.placed & ~before.placed
        if after != before.after(step.struck, placed) or not self._rubbed_out(before, after, step.struck):
            return False
        denial = self.denial(step.struck, placed)
        if step.kind in ("what-if", "either-way"):
            return self._by_cases(step, denial)
        if len(step.findings) > 1:
            return all(map(self.step, step.one_by_one()))
        return self.impossible(step.uses, step.cites, denial)

    def _rubbed_out(self, before: Sheet, after: Sheet, struck: Group) -> bool:
        """What goes without a word must follow from the ball set, or the pots, alone."""
        rubbed = before.alive & ~after.alive & ~struck & ~writing(after.placed & ~before.placed)
        return not rubbed or self.impossible(after.dead & ~rubbed, self.tidying, self.any(rubbed))

    def _by_cases(self, step: Step, denial: Term) -> bool:
        """Unless it is right, one of its suppositions holds; and each of those breaks, or gives the same."""
        if step.kind == "what-if":
            cases = [list(step.chain)] if step.chain else []
        else:
            cases = [[case, *case.chain] for case in step.chain]
        for opening, *links in cases:
            end = (links or [opening])[-1]
            agrees = not step.contradiction and within(end.after.alive, step.after.alive | BLANKS)
            if opening.before != step.before or not _joined([opening, *links]) or not (end.contradiction or agrees):
                return False
            for link in links:
                if not within(link.uses & step.before.dead, step.uses) or not self.step(link):
                    return False
            if not self._rubbed_out(opening.before, opening.after, opening.struck):
                return False
        unsupposed = (self.denial(case[0].struck, case[0].after.placed & ~step.before.placed) for case in cases)
        return bool(cases) and self.impossible(step.uses, step.cites, self.z.all((denial, *unsupposed)))


def _joined(steps: Sequence[Step]) -> bool:
    return all(this.after == that.before and not this.contradiction for this, that in pairwise(steps))
