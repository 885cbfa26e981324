"""Moves: each looks at a board, strikes options out, and can say why."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from poolkit.engine.book import Board, Book, Option
from poolkit.engine.groups import (
    ALL_DIGITS,
    BROKEN,
    IN_CELL,
    Group,
    candidates,
    cells_in,
    cleared_by,
    singly,
    size,
    union,
)
from poolkit.engine.phrases import cant, closes, drawn, lacking, rings, takes
from poolkit.english import a, capital, counted, either, first_to_fit, listed
from poolkit.scene import Mark


class Level(IntEnum):
    """How hard a step is to see. The walk always takes the easiest."""

    SINGLE = 1
    CLUE = 2  # one clue, read directly
    LOCKED = 3  # one clue's cases, which all agree
    SUBSET = 4
    CROSS = 5  # two clues against each other
    FISH = 6
    WHAT_IF = 7
    SEARCH = 8


class Reason(NamedTuple):
    """A sentence, the clues that make it true, and its picture."""

    rule: str
    text: str
    cites: tuple[str, ...]
    marks: tuple[Mark, ...] = ()
    clause: str = ""


class Finding(NamedTuple):
    """One sentence's worth of progress. Most are never chosen, so the sentence is written on demand."""

    level: Level
    gone: Group
    tell: Callable[[], Reason]
    placed: Group = 0
    effort: int = 0  # breaks ties within a level


@dataclass(frozen=True)
class Case:
    """A ready-made option with no picture of its own, such as one run of a renban."""

    clue: str
    label: str
    noun: str = field(default="case", compare=False)
    owner: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.clue}: {self.label}"

    @property
    def phrase(self) -> str:
        return f"the {self.noun} {self.label} for {self.owner or self.clue}"

    @property
    def claim(self) -> str:
        return f"the {self.noun} for {self.owner or self.clue} is {self.label}"

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        return ()


class Move:
    """Subclass this for reasoning that is not a plain choice. Making one enters it in the book."""

    level = Level.CLUE  # of its easiest finding
    follows = True  # whether a what-if may use it

    def __init__(self, book: Book, watch: Group) -> None:
        self.book, self.watch = book, watch
        self.memo: dict[Group, Group] = {}
        book.moves.append(self)

    def strike(self, alive: Group) -> Group:
        """What is ruled out, or BROKEN. It sees only the watched options, and fewer alive must never strike less."""
        raise NotImplementedError

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        """Split any share of the strike into findings, easiest first."""
        raise NotImplementedError

    def impossible(self, board: Board) -> Reason:
        """Why the strike is BROKEN."""
        raise NotImplementedError

    def strikes(self, alive: Group) -> Group:
        watched = alive & self.watch
        if (gone := self.memo.get(watched)) is None:
            gone = self.memo[watched] = self.strike(watched)
        return gone

    def findings(self, board: Board) -> Iterator[Finding]:
        gone = self.strikes(board.alive)
        return self.parts(board, gone & board.alive) if gone != BROKEN and gone & board.alive else iter(())

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        """Of the options `lost` in a what-if, the ones that striking `gone` depends on."""
        lost &= self.watch
        pieces = [lost & home.options for home in self.book.homes if lost & home.options]
        for piece in (lost & ALL_DIGITS, *pieces, *(lost & IN_CELL[cell] for cell in cells_in(lost))):
            if piece & lost and self.strikes(alive | piece) & gone == gone:
                alive, lost = alive | piece, lost & ~piece
        return lost


class Choice(Move):
    """One of these options is true. Move 2: whatever every surviving option excludes must go.

    `name` reads as a noun ('the cue'); `reach` limits what the choice may strike.
    """

    level = Level.LOCKED
    noun = "case"
    clause = ""
    recaps = False  # whether its sentences say why its other options are gone, even outside a what-if

    def __init__(
        self, book: Book, name: str, options: Group | Iterable[Option], rule: str, *cites: str, reach: Group = BROKEN
    ) -> None:
        if not isinstance(options, int):
            options = book.add(options)
            book.homes.append(self)
        super().__init__(book, options)
        self.name, self.options, self.rule, self.cites, self.reach = name, options, rule, cites, reach & ~options
        book.rivals(options)

    def strike(self, alive: Group) -> Group:
        if not alive:
            return BROKEN
        plainly = self.book.excluded(alive) & self.reach
        if size(alive) == 1 or not (indirectly := self.book.felled(alive) & self.reach & ~plainly):
            return plainly
        # Leave out what falls anyway, so that each strike has its simplest reason.
        return plainly | indirectly & self.book.standing(~plainly)

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        lost &= self.options
        if gone == BROKEN or size(alive & self.options) == 1:
            return lost
        plain = gone & self.book.excluded(alive & self.options)
        book = self.book
        return union(o for o in singly(lost) if plain & ~book.excluded(o) or gone & ~book.felled(o))

    # What the sentences are made of. Override these to speak a variant's language.

    def left(self, board: Board) -> Group:
        return board.alive & self.options

    def subject(self, board: Board) -> str:
        """The surviving options, as a clause."""
        options = self.book.options(self.left(board))
        labels = (option.label if isinstance(option, Case) else option.phrase for option in options)
        return f"{self.name} {'must' if len(options) == 1 else 'can only'} be {either(labels, 8)}"

    def nothing_left(self, board: Board) -> str:
        return f"{self.name} has no {self.noun} left"

    def some(self, options: Group) -> str:
        return f"{counted(size(options), self.noun)} for {self.name}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return drawn(self.book, self.left(board))

    def since(self, board: Board) -> str:
        """What has cost this choice its other options: inside a what-if, since the supposition."""
        earlier = board.supposed_from or (self.options if self.recaps else 0)
        return self.because(board, earlier & self.options & ~board.alive)

    def because(self, board: Board, fallen: Group) -> str:
        facts = lacking(board, fallen & ~ALL_DIGITS)
        return f" (as {listed(facts)})" if facts and len(facts) <= 3 else ""

    # The sentences

    def reason(self, board: Board, gone: Group, text: str, *marks: Mark, rule: str = "") -> Reason:
        """Add the clues and marks that any strike by this choice rests on."""
        regions = (region.clue for region in self.book.between(self.left(board), gone))
        homes = (clue for home in self.book.homes if home.options & gone for clue in home.cites)
        marks = (*self.picture(board), *drawn(self.book, gone, closed=True), *marks)
        return Reason(rule or self.rule, capital(text), (*self.cites, *regions, *homes), marks, self.clause)

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        left = self.left(board)
        sure = self.book.held(left) & ~board.placed
        if board.supposed_from and size(left) == 1:
            yield Finding(self.level, gone | cleared_by(sure), partial(self.tell_forced, board, gone, sure), sure)
            return
        if gone & cleared_by(sure):
            yield Finding(self.level, cleared_by(sure), partial(self.tell_sure, board, sure), sure)
        if digits := gone & ALL_DIGITS & ~cleared_by(sure):
            yield Finding(self.level, digits, partial(self.tell_digits, board, digits))
        yield from self.closings(board, gone & ~ALL_DIGITS)

    def closings(self, board: Board, gone: Group) -> Iterator[Finding]:
        for home in self.book.homes:
            if closed := gone & home.options:
                gone &= ~closed
                yield Finding(Level.CROSS, closed, partial(self.tell_closed, board, closed), 0, size(self.left(board)))

    def tell_forced(self, board: Board, gone: Group, sure: Group) -> Reason:
        """A link of a what-if: the one option left, and what the chain needs from it."""
        effect = takes(self.book, self.left(board), gone)
        placing = f", so {placements(sure)}" if sure & ~self.options else ""
        opening = f"{self.subject(board)}{self.since(board)}{placing}."
        text = first_to_fit(f"{opening} That {effect}." if effect else opening, opening)
        return self.reason(board, gone | cleared_by(sure) & board.alive, text, *rings(sure, "focus"))

    def tell_sure(self, board: Board, sure: Group) -> Reason:
        text = f"{self.subject(board)}{self.since(board)}, so {placements(sure)}."
        return self.reason(board, cleared_by(sure) & board.alive, text, *rings(sure, "focus"))

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        return self.reason(board, gone, f"{self.subject(board)}{self.since(board)}, so {cant(gone)}.")

    def tell_closed(self, board: Board, gone: Group) -> Reason:
        way = {1: "That", 2: "Either one"}.get(size(self.left(board)), "Each of them")
        opening = f"{self.subject(board)}{self.since(board)}. {way} rules out {closes(self.book, gone)}"
        return self.reason(board, gone, first_to_fit(f"{opening}{self.clashes(board, gone)}.", f"{opening}."))

    def clashes(self, board: Board, gone: Group) -> str:
        """Name the digits that cannot stand together, if every pair has such a clash."""
        found = dict.fromkeys(
            clash(self.book, mine, other) for mine in singly(self.left(board)) for other in singly(gone)
        )
        return f", as there would be {either(found, 6)}" if all(found) else ""

    def impossible(self, board: Board) -> Reason:
        lost = (board.supposed_from or self.options) & self.options
        marks = (*self.picture(board), *drawn(self.book, lost, closed=True))
        text = first_to_fit(f"{self.nothing_left(board)}{self.because(board, lost)}.", f"{self.nothing_left(board)}.")
        return Reason(self.rule, capital(text), self.cites, marks, self.clause)


def placements(sure: Group) -> str:
    by_digit = {digit: [cell for cell, same in candidates(sure) if same == digit] for _, digit in candidates(sure)}
    return listed(f"{listed(cells)} {'is' if len(cells) == 1 else 'are'} {digit}" for digit, cells in by_digit.items())


def clash(book: Book, this: Group, that: Group) -> str:
    """How the digits of two options collide: 'two 6s in row 2'. Empty if they do not."""
    for cell, digit in candidates(book.held(this)):
        for other, second in candidates(book.held(that)):
            if cell == other and digit != second:
                return f"both {a(min(digit, second))} and {a(max(digit, second))} in {cell}"
            if cell != other and digit == second and (region := book.region(digit, cell, other)):
                return f"two {digit}s in {region.name}"
    return ""
