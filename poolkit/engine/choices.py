"""A choice has exactly one true option, so whatever all of its surviving options exclude must go."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from poolkit.clues import Case
from poolkit.engine.book import Board, Book, Option
from poolkit.engine.clashes import clash, gathered
from poolkit.engine.lacks import lacking
from poolkit.engine.moves import Contradiction, Deduction, Level, Move
from poolkit.engine.phrases import cant, closes, drawn, effect, examples, placements, rings
from poolkit.engine.reason import Reason, Verdict
from poolkit.pictures.scene import Mark
from poolkit.support.grammar import a, counted, either, listed
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    Group,
    candidates,
    cells_in,
    cleared_by,
    pencil,
    singly,
    size,
    union,
)

MOST_RECALLED = 3  # earlier losses that a sentence reminds its reader of


class Choice(Move):
    """One of these options is true.

    `name` reads as a noun ('the cue'); `reach` limits what the choice may strike.
    """

    level = Level.LOCKED
    cases_level = Level.SINGLE  # going through its cases is at least this hard, however easy the move
    noun = "case"
    recaps = False  # whether its sentences say why its other options are gone, even outside a what-if
    names_each = False  # whether `some` lists options, rather than counting them

    def __init__(
        self, book: Book, name: str, options: Group | Iterable[Option], rule: str, *cites: str, reach: Group = BROKEN
    ) -> None:
        if not isinstance(options, int):
            options = book.add(options)
            book.choices.append(self)
        super().__init__(book, options, rule, *cites)
        self.name, self.options, self.reach = name, options, reach & ~options
        book.rivals(options)

    def left(self, board: Board) -> Group:
        return board.alive & self.options

    def strike(self, alive: Group) -> Group:
        if not alive:
            return BROKEN
        plainly = self.book.excluded(alive) & self.reach
        if size(alive) == 1:
            return plainly
        indirectly = self.book.excluded_in_turn(alive) & self.reach & ~plainly
        if not indirectly:
            return plainly
        # Leave out what falls anyway, so that each strike has its simplest reason.
        return plainly | indirectly & ~self.book.with_fallen(plainly)

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        book = self.book
        lost &= self.options
        if gone == BROKEN or size(alive & self.options) == 1:
            return lost
        plain = gone & book.excluded(alive & self.options)
        needed = 0
        for option in singly(lost):
            if plain & ~book.excluded(option) or gone & ~book.excluded_in_turn(option):
                needed |= option
        return needed

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & self.options

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        left = self.left(board)
        sure = self.book.held(left) & ~board.placed
        if board.supposed_from and size(left) == 1:
            yield self.link(board, gone, sure)
            return
        if gone & cleared_by(sure):
            yield self.placing(board, sure)
        if digits := gone & ALL_DIGITS & ~cleared_by(sure):
            yield self.removing(board, digits)
        yield from self.closings(board, gone & ~ALL_DIGITS)

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """A deduction for each choice that loses options."""
        for choice in self.book.choices:
            if closed := gone & choice.options:
                gone &= ~closed
                yield self.closing(board, closed)

    # The kinds of deduction that it makes. A subclass swaps in those that it can tell better.

    def link(self, board: Board, used: Group, sure: Group) -> Deduction:
        return LastOption(self, board, used | cleared_by(sure), used, placed=sure)

    def placing(self, board: Board, sure: Group) -> Deduction:
        return SureDigits(self, board, cleared_by(sure), placed=sure)

    def removing(self, board: Board, digits: Group) -> Deduction:
        return LostDigits(self, board, digits)

    def closing(self, board: Board, options: Group) -> Deduction:
        return ClosedOptions(self, board, options)

    def broken(self, board: Board) -> Deduction:
        return NoOptionLeft(self, board)

    # What they all say and show

    def subject(self, board: Board) -> str:
        """The surviving options, as the opening of a sentence."""
        options = self.book.options(self.left(board))
        labels = (option.label if isinstance(option, Case) else option.phrase for option in options)
        return f"{self.name} {'must' if len(options) == 1 else 'can only'} be {either(labels, 8)}"

    def some(self, options: Group) -> str:
        """Several of its options, as a noun."""
        return f"{counted(size(options), self.noun)} for {self.name}"

    def nothing_left(self) -> str:
        return f"{self.name} has no {self.noun} left"

    def newly_lost(self, board: Board) -> Group:
        """The options whose loss is news: inside a what-if, those lost since the supposition."""
        earlier = board.supposed_from or (self.options if self.recaps else 0)
        return earlier & self.options & ~board.alive & ~ALL_DIGITS

    def since(self, board: Board) -> str:
        return because(board, self.newly_lost(board))

    def why_lost(self, board: Board, option: Group) -> str:
        return listed(lacking(board, option)) or "ruled out earlier"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return drawn(self.book, self.left(board))

    def pencilled(self, board: Board) -> Group:
        """The cells that `since` speaks of."""
        if not self.since(board):
            return 0
        missing = self.book.missing(self.newly_lost(board), board.alive)
        return pencil(cells_in(missing))


def because(board: Board, fallen: Group) -> str:
    """A reminder of why these options went, if that is soon said: " (as R1C1 can't be 3)"."""
    lacks = lacking(board, fallen & ~ALL_DIGITS)
    return f" (as {listed(lacks)})" if 0 < len(lacks) <= MOST_RECALLED else ""


def verdicts(book: Book, options: Group, why: Callable[[Group], str]) -> Verdict:
    """For each path of these options, what `why` says of its option."""
    owners = {}
    for option in examples(list(singly(options & ~ALL_DIGITS))):
        for mark in drawn(book, option, closed=True):
            owners[mark] = option
    return lambda path: why(owners[path]) if path in owners else "ruled out"


@dataclass(frozen=True)
class ChoiceDeduction(Deduction):
    """Something that every surviving option of a choice agrees on."""

    move: Choice

    @property
    def level(self) -> Level:
        return max(self.move.level, self.move.cases_level)

    @property
    def left(self) -> Group:
        return self.move.left(self.board)

    def clues(self) -> Iterable[str]:
        regions = (region.clue for region in self.book.between(self.left, self.struck))
        return *self.move.cites, *regions, *self.book.chosen_by(self.struck)

    def opening(self) -> str:
        """The options that are left, and why the others are not."""
        return self.move.subject(self.board) + self.move.since(self.board)

    def striking(self, text: str, *marks: Mark, rule: str = "", verdict: Verdict = "ruled out") -> Reason:
        """`illustrated`, with the options that it closes drawn too."""
        closed = drawn(self.book, self.struck, closed=True)
        return self.illustrated(text, *closed, *marks, rule=rule, verdict=verdict)


@dataclass(frozen=True)
class LastOption(ChoiceDeduction):
    """A link of a what-if: the one option left."""

    used: Group  # as much of what it excludes as the chain needs

    def reason(self) -> Reason:
        placing = f", so {placements(self.placed)}" if self.placed & ~self.move.options else ""
        text = f"{self.opening()}{placing}.{effect(self.book, self.left, self.used)}"
        closed = drawn(self.book, self.used, closed=True)
        return self.illustrated(text, *closed, *rings(self.placed, "focus"), pencil=self.used)


@dataclass(frozen=True)
class SureDigits(ChoiceDeduction):
    """Every option puts these digits in the grid."""

    def reason(self) -> Reason:
        return self.striking(f"{self.opening()}, so {placements(self.placed)}.", *rings(self.placed, "focus"))


@dataclass(frozen=True)
class LostDigits(ChoiceDeduction):
    """Every option rules out these candidates."""

    def reason(self) -> Reason:
        return self.striking(f"{self.opening()}, so {cant(self.struck)}.")


@dataclass(frozen=True)
class ClosedOptions(ChoiceDeduction):
    """Every option rules out these options of another choice."""

    level = Level.CROSS

    @property
    def effort(self) -> int:
        return size(self.left)

    def reason(self) -> Reason:
        closed = closes(self.book, self.struck)
        cells = cells_in(self.left)
        held = self.book.held(self.struck)
        if cells and set(cells) <= set(cells_in(held)):
            where = {1: "that cell", 2: "both"}.get(len(cells), "them all")
            digit = candidates(held)[0].digit
            return self.striking(f"{self.opening()}. That rules out {closed}, which would put {a(digit)} in {where}.")

        whichever = {1: "That", 2: "Either one"}.get(size(self.left), "Each of them")
        text = f"{self.opening()}. {whichever} rules out {closed}"
        shown = examples(list(singly(self.struck)))
        blockers = rings(union(map(self.book.held, shown)), "blocker")
        clashes = [clash(self.book, mine, other) for mine in singly(self.left) for other in singly(self.struck)]
        if not all(clashes):
            return self.striking(f"{text}.", *blockers)
        verdict = verdicts(self.book, self.struck, self._clashes_with)
        return self.striking(f"{text}, as there would be {gathered(clashes)}.", *blockers, verdict=verdict)

    def _clashes_with(self, other: Group) -> str:
        return gathered(clash(self.book, mine, other) for mine in singly(self.left))


@dataclass(frozen=True)
class NoOptionLeft(Contradiction):
    move: Choice

    @property
    def lost(self) -> Group:
        """Its options; inside a what-if, those that the supposition found alive."""
        return (self.board.supposed_from or self.move.options) & self.move.options

    def sentence(self) -> str:
        return f"{self.move.nothing_left()}{because(self.board, self.lost)}."

    def reason(self) -> Reason:
        verdict = verdicts(self.book, self.lost, lambda option: self.move.why_lost(self.board, option))
        return self.illustrated(self.sentence(), *drawn(self.book, self.lost, closed=True), verdict=verdict)
