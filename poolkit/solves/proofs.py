"""Put one step or beat to Z3. The constraints come from the rules, and only the options' names from the reasoning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import z3

from poolkit.clues import PuzzleLike
from poolkit.engine.book import Book
from poolkit.engine.moves import Level
from poolkit.engine.step import Step
from poolkit.grid import CELLS
from poolkit.ideas.argument import Argument
from poolkit.ideas.beat import Beat
from poolkit.ideas.idea import writing
from poolkit.ideas.sheet import BLANKS, Notebook, Sheet
from poolkit.smt.prover import ONE_DIGIT, asserted, constraints, new_solver, satisfiable
from poolkit.support.deadline import Deadline
from poolkit.support.groups import ALL_DIGITS, CANDIDATES, Group, numbers, pencil, singly, union, within
from poolkit.terms import FALSE, TRUE, Term, Terms


class Proofs:
    """`names` has a term for each option, in the order of their bits."""

    def __init__(self, puzzle: PuzzleLike, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.z = Terms(puzzle)
        self.names = [self.z.digit(*candidate) for candidate in CANDIDATES]
        self._terms = defaultdict(list)
        for clue, term in constraints(self.z):
            self._terms[clue].append(term)
        self._clues: dict[str, object] = {}
        self._solver = new_solver()

    def _load(self) -> None:
        """Once every option has its name."""
        self._solver.from_string(self.z.declarations())
        for clue, terms in self._terms.items():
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
        if not self._clues:
            self._load()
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


def _joined(steps: Sequence[Step] | Sequence[Argument]) -> bool:
    pairs: Iterable[tuple[Step | Argument, Step | Argument]] = pairwise(steps)
    return all(this.after == that.before and not this.contradiction for this, that in pairs)


class StepProofs(Proofs):
    def __init__(self, book: Book, deadline: Deadline) -> None:
        super().__init__(book.puzzle, deadline)
        self.book = book
        self.names += map(self.z.option, book.options(book.everything))

    def step(self, step: Step, supposed: Group = 0) -> bool:
        """`supposed` is for a what-if's first link: one of these options is taken to be true."""
        before, after = step.before, step.after
        if not (within(after.alive, before.alive) and within(before.placed, after.placed)):
            return False
        if step.folded:
            ends = (step.folded[0].before, step.folded[-1].after) == (before, after)
            cited = set(step.cites) <= self.puzzle.clues.keys()
            return ends and cited and _joined(step.folded) and all(map(self.step, step.folded))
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
        if union(fallen.values()) != gone & ~struck or not self.impossible(before.dead, step.cites, denial):
            return False
        return all(self.impossible(before.dead | struck, own, self.any(them)) for own, them in fallen.items() if them)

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


class BeatProofs(Proofs):
    def __init__(self, book: Notebook, deadline: Deadline) -> None:
        super().__init__(book.puzzle, deadline)
        self.book = book
        self.names += [FALSE] * len(CELLS)  # in a solution, no cell is blank
        meanings = {option: term for notes in book.notes for option, term in notes.meanings(self.z).items()}
        self.names += (meanings[option] for option in singly(book.everything & ~ALL_DIGITS & ~BLANKS))
        self.tidying = [clue for notes in book.notes for clue in notes.cites if clue in book.puzzle.clues]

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
        return all(map(self.argument, steps))

    def argument(self, step: Argument) -> bool:
        before, after = step.before, step.after
        if step.contradiction:
            return after == before and self.impossible(step.uses, step.cites, TRUE)
        placed = after.placed & ~before.placed
        if after != before.after(step.struck, placed) or not self._rubbed_out(before, after, step.struck):
            return False
        denial = self.denial(step.struck, placed)
        if step.kind in ("what-if", "either-way"):
            return self._by_cases(step, denial)
        if len(step.findings) > 1:
            return all(map(self.argument, step.one_by_one()))
        return self.impossible(step.uses, step.cites, denial)

    def _rubbed_out(self, before: Sheet, after: Sheet, struck: Group) -> bool:
        """What goes without a word must follow from the ball set, or the pots, alone."""
        rubbed = before.alive & ~after.alive & ~struck & ~writing(after.placed & ~before.placed)
        return not rubbed or self.impossible(after.dead & ~rubbed, self.tidying, self.any(rubbed))

    def _by_cases(self, step: Argument, denial: Term) -> bool:
        """Unless it is right, one of its suppositions holds; and each of those breaks, or gives the same."""
        if step.kind == "what-if":
            cases = [list(step.chain)] if step.chain else []
        else:
            cases = [[case, *case.chain] for case in step.chain]
        for opening, *links in cases:
            end = (links or [opening])[-1]
            agrees = within(end.after.alive, step.after.alive | BLANKS)
            if opening.before != step.before or not _joined([opening, *links]) or not (end.contradiction or agrees):
                return False
            for link in links:
                if not within(link.uses & step.before.dead, step.uses) or not self.argument(link):
                    return False
            if not self._rubbed_out(opening.before, opening.after, opening.struck):
                return False
        unsupposed = (self.denial(case[0].struck, case[0].after.placed & ~step.before.placed) for case in cases)
        return bool(cases) and self.impossible(step.uses, step.cites, self.z.all((denial, *unsupposed)))


class Doubter:
    """Whether some solution goes against a note, or bears it out."""

    def __init__(self, book: Notebook, deadline: Deadline) -> None:
        self.book, self.deadline = book, deadline

    def can_fail(self, gone: Group, placed: Group, possible: Group) -> bool:
        """`possible` is the digits that some solution has, which answers for digits without Z3."""
        if possible & (gone | writing(placed)):
            return True
        if not gone & ~ALL_DIGITS:
            return False
        proofs = BeatProofs(self.book, self.deadline)
        return not proofs.impossible(ALL_DIGITS & ~possible, list(self.book.puzzle.clues), proofs.any(gone))

    def can_hold(self, gone: Group, placed: Group) -> bool:
        proofs = BeatProofs(self.book, self.deadline)
        return not proofs.impossible(gone | writing(placed), list(self.book.puzzle.clues), TRUE)
