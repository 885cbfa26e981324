"""Moves look at a board and strike options out. What they find is a `Deduction`, which can give its reason."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from poolkit.engine.book import Board, Book
from poolkit.engine.phrases import cant, closes
from poolkit.engine.reason import Reason, Verdict, untangled
from poolkit.pictures.scene import Inset, Jotting, Mark, Shade
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    IN_CELL,
    Group,
    cells_in,
    cleared_by,
    fewest,
    singly,
    size,
    within,
)


class Level(IntEnum):
    """How hard a step is to see."""

    SINGLE = 1
    CLUE = 2  # one clue, read directly
    LOCKED = 3  # one clue's cases, which all agree
    SUBSET = 4
    CROSS = 5  # two clues against each other
    FISH = 6
    WHAT_IF = 7
    SEARCH = 8


class Move:
    """Subclass this for reasoning that is not a plain choice. Making one enters it in the book.

    It sees only the options in `watch`. `rule` is the kind of step that it makes, and `cites` names its clues.
    """

    level = Level.CLUE  # of its easiest deduction
    follows = True  # whether a what-if may use it
    clause = ""

    def __init__(self, book: Book, watch: Group, rule: str, *cites: str) -> None:
        self.book, self.watch, self.rule, self.cites = book, watch, rule, cites
        self.memo: dict[Group, Group] = book.memo()
        book.moves.append(self)

    # Finding

    def strike(self, alive: Group) -> Group:
        """What is ruled out, or BROKEN. Fewer alive must never strike less."""
        raise NotImplementedError

    def strikes(self, alive: Group) -> Group:
        """`strike`, remembered."""
        watched = alive & self.watch
        if (gone := self.memo.get(watched)) is None:
            gone = self.book.remember(self.memo, watched, self.strike(watched))
        return gone

    def deductions(self, board: Board) -> Iterator[Deduction]:
        gone = self.strikes(board.alive)
        if gone == BROKEN or not gone & board.alive:
            return iter(())
        return self.parts(board, gone & board.alive)

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """Split any share of the strike into deductions, easiest first."""
        yield RuledOut(self, board, gone)

    def broken(self, board: Board) -> Deduction:
        """The contradiction, on a board where it strikes BROKEN."""
        return Contradiction(self, board)

    # What a strike rests on

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        """Of the options `lost`, some that are enough to strike `gone`. It is quick, and may keep a few too many."""
        lost &= self.watch
        by_choice = [lost & choice.options for choice in self.book.choices if lost & choice.options]
        by_cell = [lost & IN_CELL[cell] for cell in cells_in(lost)]
        for piece in (lost & ALL_DIGITS, *by_choice, *by_cell):
            if piece & lost and within(gone, self.strikes(alive | piece)):
                alive |= piece
                lost &= ~piece
        return lost

    def facts(self, found: Deduction) -> Group:
        """With none to spare. Where there is a choice, it rests on what written digits show."""
        board = found.board
        everything = self.book.everything
        gone = BROKEN
        if found.gone != BROKEN:
            gone = self.strikes(board.alive) & (found.struck | cleared_by(found.placed))
        lost = board.dead & self.watch
        plain = lost & cleared_by(board.placed)
        pieces = [*singly(lost & ~plain), *singly(plain)]
        return fewest(pieces, lambda dead: within(gone, self.strikes(everything & ~dead)))

    def clauses(self, found: Deduction) -> Iterable[str]:
        """The clauses that it uses and that are no clues. The library's own moves have none."""
        return ()

    # What all of its deductions say and show

    def subject(self, board: Board) -> str:
        """What it sees, as the opening of a sentence."""
        return self.book.puzzle.clues[self.cites[0]].text

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return (Shade(cells_in(self.watch)),)

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        """What a solver would pencil beside the grid, with what is `gone` crossed out."""
        return ()

    def pencilled(self, board: Board) -> Group:
        """The pencil marks that it reads."""
        return self.watch if len(cells_in(self.watch)) <= 10 else 0


class ByEye(Move):
    """A move that has no strike, but only `deductions`, or what is handed to it."""

    follows = False

    def strike(self, alive: Group) -> Group:
        return 0


class Obvious(Move):
    """It closes the options that it watches, on any board."""

    follows = False

    def strike(self, alive: Group) -> Group:
        return alive


@dataclass(frozen=True)
class Deduction:
    """What one move found on one board. It holds on any board that still lacks its `facts`.

    Each kind is a subclass, which adds whatever else it turns on, and a `reason`.
    """

    move: Move
    board: Board = field(repr=False)
    gone: Group  # BROKEN for a contradiction
    placed: Group = field(default=0, kw_only=True)

    def reason(self) -> Reason:
        """Its sentence and picture. No words are made until this is called."""
        raise NotImplementedError

    def clues(self) -> Iterable[str]:
        """The names of the clues that it uses, perhaps with repeats."""
        cleared = cleared_by(self.placed) & self.board.alive
        houses = (region.clue for region in self.book.between(self.placed, cleared) if region.is_house)
        return *self.move.cites, *houses

    @cached_property
    def cites(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.clues()))

    @property
    def facts(self) -> Group:
        """The missing candidates and closed options that it uses."""
        return self.move.facts(self)

    @property
    def level(self) -> Level:
        return self.move.level

    @property
    def effort(self) -> int:
        """Breaks ties within a level."""
        return 0

    @property
    def rule(self) -> str:
        """The kind of step that `illustrated` makes."""
        return self.move.rule

    @property
    def links(self) -> tuple[Deduction, ...]:
        """A what-if's links, from the supposition to the contradiction."""
        return ()

    @property
    def conclusion(self) -> str:
        """A what-if's last sentence."""
        return ""

    @property
    def book(self) -> Book:
        return self.board.book

    @property
    def struck(self) -> Group:
        """What it takes off this board. A contradiction takes nothing."""
        return 0 if self.gone == BROKEN else self.gone & self.board.alive

    @property
    def after(self) -> Board:
        return self.board if self.gone == BROKEN else self.board.after(self.gone, self.placed)

    def illustrated(
        self,
        text: str,
        *marks: Mark,
        rule: str = "",
        verdict: Verdict = "ruled out",
        insets: tuple[Inset, ...] = (),
        pencil: Group = 0,
    ) -> Reason:
        """The sentence, with its move's picture, tables and pencil marks, and these besides."""
        move, board = self.move, self.board
        picture = untangled((*move.picture(board), *marks), verdict, size(self.struck & ~ALL_DIGITS))
        return Reason(
            rule or self.rule,
            capital(text),
            picture.marks,
            move.clause,
            (*picture.insets, *insets),
            move.jottings(board, self.gone),
            move.pencilled(board) | pencil,
        )


@dataclass(frozen=True)
class RuledOut(Deduction):
    """A strike by a move that has no more to say than its `subject`."""

    def reason(self) -> Reason:
        ends = []
        if self.struck & ALL_DIGITS:
            ends.append(cant(self.struck))
        if self.struck & ~ALL_DIGITS:
            ends.append(f"that rules out {closes(self.book, self.struck)}")
        return self.illustrated(f"{self.move.subject(self.board)}, so {listed(ends)}.")


@dataclass(frozen=True)
class Contradiction(Deduction):
    """The move finds the board impossible."""

    gone: Group = field(default=BROKEN, kw_only=True)
    level = Level.CLUE

    def reason(self) -> Reason:
        return self.illustrated(f"{self.move.subject(self.board)}, which can no longer hold.")
