"""The two deductions of a what-if: its first link, which supposes, and the whole, which concludes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from poolkit.engine.book import Board
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.engine.phrases import cant, closes, drawn, effect, placements, rings
from poolkit.engine.reason import Reason, untangled
from poolkit.engine.step import Step
from poolkit.pictures.scene import Inset
from poolkit.support.grammar import either, running_on
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, cleared_by, digits_in, pencil, size, union

NAMES = {"suppose": "the supposition", "what-if": "a what-if", "search": "a search", "routine": "routine steps"}
MOST_QUOTED = 55  # words, beyond which a what-if's own text leaves its reasons to its links
LONGEST_SUMMARY = 60  # words, beyond which it leaves even the contradiction to them


class Suppose(ByEye):
    """It is never tried of itself: `whatif` chooses what to suppose."""

    level = Level.WHAT_IF


def guess_for(board: Board, options: Group) -> Group:
    """The guess, such as a cell's band, that has just these several options left. Empty if there is none."""
    if size(options) > 1:
        for guess in board.book.guesses:
            if guess & board.alive == options:
                return guess
    return 0


def claim(board: Board, options: Group) -> str:
    """That one of these is true, to follow 'Suppose'."""
    if guess := guess_for(board, options):
        return board.book.guesses[guess]
    digits = [f"{cell} is {either(digits_in(options, cell))}" for cell in cells_in(options)]
    others = [option.claim for option in board.book.options(options)]
    return either(digits + others)


@dataclass(frozen=True)
class Supposed(Deduction):
    """The first link."""

    option: Group
    used: Group  # as much of what it excludes as the chain needs
    level = Level.CLUE

    def clues(self) -> Iterable[str]:
        cleared = cleared_by(self.placed) & self.board.alive
        regions = (*self.book.between(self.option, self.used), *self.book.between(self.option, cleared))
        return *self.book.chosen_by(self.option | self.used), *(region.clue for region in regions)

    @property
    def facts(self) -> Group:
        return guess_for(self.board, self.option) & self.board.dead

    def reason(self) -> Reason:
        book, option, sure = self.book, self.option, self.placed
        rivals = next((choice.options for choice in book.choices if choice.options & option), 0)
        others = self.used & ~rivals
        placing = f", so that {placements(sure)}" if sure & ~option else ""
        text = f"Suppose {claim(self.board, option)}{placing}.{effect(book, option, others)}"
        marks = (*drawn(book, option & ~sure), *drawn(book, others, closed=True), *rings(sure, "focus"))
        picture = untangled(marks, closed=size(others & ~ALL_DIGITS))
        return Reason("suppose", text, picture.marks, insets=picture.insets, pencil=self.used)


@dataclass(frozen=True)
class WhatIf(Deduction):
    """What is `gone` was supposed, and led to a contradiction."""

    chain: tuple[Deduction, ...]

    @property
    def links(self) -> tuple[Deduction, ...]:
        return self.chain

    def clues(self) -> Iterable[str]:
        return (clue for link in (self.chain[-1], *self.chain) for clue in link.cites)

    @property
    def facts(self) -> Group:
        """What the links use of the board before the supposition."""
        alive = self.board.alive
        used = union(link.facts for link in self.chain[1:])
        struck = union(link.gone for link in self.chain[:-1])
        fallen = used & alive & ~struck
        while fallen:
            needs = self.book.missing(fallen, self.chain[-1].board.alive)
            fallen = needs & alive & ~used & ~ALL_DIGITS
            used |= needs
        # A guess covers only these options while its others are gone.
        return (used | guess_for(self.board, self.gone)) & self.board.dead

    @property
    def conclusion(self) -> str:
        option = self.struck
        if option & ALL_DIGITS:
            return f"So {cant(option)}."
        for choice in self.book.choices:
            opposite = choice.options & ~option
            if size(choice.options) == 2 and size(opposite) == 1:
                return f"So {claim(self.board, opposite)}."
        return f"So that rules out {closes(self.book, option)}."

    def reason(self) -> Reason:
        """The picture is the contradiction's, with what was supposed and the digits that it forced."""
        links = [Step.of(link) for link in self.chain]
        end = links[-1].reason
        at_end = links[-1].before
        option = self.struck
        closed = drawn(self.book, option & ~ALL_DIGITS, closed=True)
        picture = untangled((*end.marks, *rings(option, "focus"), *closed))
        # A case fails because of what is supposed, so its panel shows that too.
        cause = drawn(self.book, option & ~ALL_DIGITS) if size(option) == 1 else ()
        cases = [Inset(case.title, (*cause, *case.marks), case.verdict, case.works) for case in end.insets]
        forced = at_end.placed & ~self.board.placed & ~pencil(cells_in(option))
        insets = (*cases, *picture.insets)
        read = end.pencil & at_end.alive
        return Reason("what-if", self._summary(links), picture.marks, end.clause, insets, end.jottings, read, forced)

    def _summary(self, links: list[Step]) -> str:
        """Every link if they are short; else the last; else none, as each link is a step with its own text."""
        in_full = " ".join([*(link.text for link in links), self.conclusion])
        if len(in_full.split()) <= MOST_QUOTED:
            return in_full
        opening = f"Suppose {claim(self.board, self.struck)}. Then {len(links)} links reach a contradiction"
        with_last = f"{opening}: {running_on(links[-1].reason.text)} {self.conclusion}"
        return with_last if len(with_last.split()) <= LONGEST_SUMMARY else f"{opening}. {self.conclusion}"
