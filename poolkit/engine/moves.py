"""Moves look at a board and strike options out. What they find is a `Deduction`: a record, with no words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

from poolkit.clues import Case
from poolkit.engine.book import Board, Book, Option
from poolkit.support.grammar import either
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
    union,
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


@dataclass(frozen=True)
class Deduction:
    """What one move found on one board. It holds on any board that still lacks its `facts`."""

    move: Move
    board: Board = field(repr=False)
    how: str  # which of the move's arguments it is; the move's wording has a method of this name
    gone: Group  # BROKEN for a contradiction
    level: Level
    placed: Group = 0
    effort: int = 0  # breaks ties within a level
    about: Any = field(default=None, hash=False)  # whatever else it turns on: some cells, a what-if's links

    @cached_property
    def facts(self) -> Group:
        """The missing candidates and closed options that it uses."""
        return self.move.facts(self)

    @cached_property
    def cites(self) -> tuple[str, ...]:
        """The names of the clues that it uses."""
        return tuple(dict.fromkeys(self.move.citing(self)))

    @property
    def links(self) -> tuple[Deduction, ...]:
        """A what-if's links, from the supposition to the contradiction."""
        return tuple(self.about) if self.level is Level.WHAT_IF else ()

    def on(self, board: Board, gone: Group) -> Deduction:
        """A share of the same deduction, on another board that lacks its facts."""
        placed = self.placed & ~board.placed
        return replace(self, board=board, gone=gone | cleared_by(placed), placed=placed)

    @property
    def after(self) -> Board:
        return self.board if self.gone == BROKEN else self.board.after(self.gone, self.placed)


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

    def strike(self, alive: Group) -> Group:
        """What is ruled out, or BROKEN. Fewer alive must never strike less."""
        raise NotImplementedError

    def subject(self, board: Board) -> str:
        """What it sees, as the opening of a sentence. A move with a `Wording` of its own needs none."""
        return self.book.puzzle.clues[self.cites[0]].text

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """Split any share of the strike into deductions, easiest first."""
        yield self.found(board, "strikes", gone)

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, *self.houses(found))

    def pieces(self, found: Deduction) -> list[Group]:
        """How to split a deduction that is too much for one beat."""
        gone = found.gone & found.board.alive & self.strikes(found.board.alive)
        return [*(gone & IN_CELL[cell] for cell in cells_in(gone)), *singly(gone & ~ALL_DIGITS)]

    def clauses(self, found: Deduction) -> Iterable[str]:
        """The clauses that it uses and that are no clues, such as one that makes a shot illegal."""
        return ()

    def houses(self, found: Deduction) -> Iterator[str]:
        """Those that its placed digits clear."""
        cleared = cleared_by(found.placed) & found.board.alive
        return (region.clue for region in self.book.between(found.placed, cleared) if region.rule == "sudoku")

    def found(self, board: Board, how: str, gone: Group, level: Level | None = None, **rest: Any) -> Deduction:
        return Deduction(self, board, how, gone, level or self.level, **rest)

    def broken(self, board: Board) -> Deduction:
        return self.found(board, "impossible", BROKEN, Level.CLUE)

    def strikes(self, alive: Group) -> Group:
        watched = alive & self.watch
        if (gone := self.memo.get(watched)) is None:
            gone = self.book.remember(self.memo, watched, self.strike(watched))
        return gone

    def deductions(self, board: Board) -> Iterator[Deduction]:
        gone = self.strikes(board.alive)
        return self.parts(board, gone & board.alive) if gone != BROKEN and gone & board.alive else iter(())

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        """Of the options `lost`, some that are enough to strike `gone`. It is quick, and may keep a few too many."""
        lost &= self.watch
        pieces = [lost & choice.options for choice in self.book.choices if lost & choice.options]
        for piece in (lost & ALL_DIGITS, *pieces, *(lost & IN_CELL[cell] for cell in cells_in(lost))):
            if piece & lost and within(gone, self.strikes(alive | piece)):
                alive, lost = alive | piece, lost & ~piece
        return lost

    def facts(self, found: Deduction) -> Group:
        """With none to spare. Where there is a choice, it rests on what written digits show."""
        board, everything = found.board, self.book.everything
        gone = self.strikes(board.alive) & (found.gone & board.alive | cleared_by(found.placed))
        gone = BROKEN if found.gone == BROKEN else gone
        plain = board.dead & self.watch & cleared_by(board.placed)
        pieces = [*singly(board.dead & self.watch & ~plain), *singly(plain)]
        return fewest(pieces, lambda dead: within(gone, self.strikes(everything & ~dead)))


class ByEye(Move):
    """A move that has no strike, but only `deductions`, or what is handed to it."""

    follows = False

    def strike(self, alive: Group) -> Group:
        return 0


class Obvious(Move):
    """It closes the options that it watches, on any board. A guide mentions that only where it is used."""

    follows = False

    def strike(self, alive: Group) -> Group:
        return alive


class Choice(Move):
    """One of these options is true. Move 2: whatever every surviving option excludes must go.

    `name` reads as a noun ('the cue'); `reach` limits what the choice may strike.
    """

    level = Level.LOCKED
    noun = "case"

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

    def subject(self, board: Board) -> str:
        """The surviving options, as the opening of a sentence."""
        options = self.book.options(self.left(board))
        labels = (option.label if isinstance(option, Case) else option.phrase for option in options)
        return f"{self.name} {'must' if len(options) == 1 else 'can only'} be {either(labels, 8)}"

    def strike(self, alive: Group) -> Group:
        if not alive:
            return BROKEN
        plainly = self.book.excluded(alive) & self.reach
        if size(alive) == 1 or not (indirectly := self.book.excluded_in_turn(alive) & self.reach & ~plainly):
            return plainly
        # Leave out what falls anyway, so that each strike has its simplest reason.
        return plainly | indirectly & self.book.standing(~plainly)

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        book, lost = self.book, lost & self.options
        if gone == BROKEN or size(alive & self.options) == 1:
            return lost
        plain = gone & book.excluded(alive & self.options)
        return union(o for o in singly(lost) if plain & ~book.excluded(o) or gone & ~book.excluded_in_turn(o))

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & self.options

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        left = self.left(board)
        sure = self.book.held(left) & ~board.placed
        if board.supposed_from and size(left) == 1:
            yield self.found(board, "forced", gone | cleared_by(sure), placed=sure, about=gone)
            return
        if gone & cleared_by(sure):
            yield self.found(board, "sure", cleared_by(sure), placed=sure)
        if digits := gone & ALL_DIGITS & ~cleared_by(sure):
            yield self.found(board, "digits", digits)
        yield from self.closings(board, gone & ~ALL_DIGITS)

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        for choice in self.book.choices:
            if closed := gone & choice.options:
                gone &= ~closed
                yield self.found(board, "closed", closed, Level.CROSS, effort=size(self.left(board)))

    def citing(self, found: Deduction) -> Iterable[str]:
        if found.gone == BROKEN:
            return self.cites
        gone = found.gone & found.board.alive
        regions = (region.clue for region in self.book.between(self.left(found.board), gone))
        return (*self.cites, *regions, *self.book.chosen_by(gone))
