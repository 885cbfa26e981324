"""The book holds a puzzle's options and how they bear on each other; a board says which are still alive."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from poolkit.clues import PuzzleLike
from poolkit.grid import CELLS, DIGITS, HOUSES, Candidate, Cell
from poolkit.pictures.scene import Mark, Scene
from poolkit.pictures.shown import Shown
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import either
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    CANDIDATES,
    CLEARS,
    IN_CELL,
    Group,
    candidates,
    digits_in,
    entered,
    numbered,
    numbers,
    pencil,
    singly,
    union,
)

if TYPE_CHECKING:
    from poolkit.engine.choices import Choice
    from poolkit.engine.moves import Move

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
MEMO = 100_000  # entries in all of a book's memos, beyond which they are cleared


class Option(Protocol):
    """Anything besides a digit that a solver pencils in: a shot, a pot, a run. Hashable, with a unique str()."""

    @property
    def phrase(self) -> str:
        """As a noun: 'the run 3456'."""

    @property
    def claim(self) -> str:
        """As a statement, to follow 'Suppose'."""

    def marks(self, closed: bool = False) -> tuple[Mark, ...]: ...

    def __hash__(self) -> int: ...


class Region(NamedTuple):
    """Cells in which these digits do not repeat: a house, a cage, the ten balls."""

    name: str
    cells: tuple[Cell, ...]
    clue: str
    rule: str
    clause: str = ""
    digits: tuple[int, ...] = DIGITS
    member: str = ""  # one of the cells, if there is a better word for it

    @property
    def is_house(self) -> bool:
        return self.rule == "sudoku"


class Lack(NamedTuple):
    """A need that is gone, in parts, so that several can be said at once: R1C1, "can't be", low."""

    subject: Cell | str
    verb: str = ""
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.subject} {self.verb} {either(self.values)}" if self.verb else str(self.subject)


class Book:
    """Each rule writes its choices, needs and moves in here once; after that only boards change."""

    def __init__(self, puzzle: PuzzleLike, *, for_guide: bool = False) -> None:
        """`for_guide` has no effect. It is accepted because it was released."""
        self.puzzle = puzzle
        self.moves: list[Move] = []
        self.choices: list[Choice] = []  # those that brought options other than digits
        self.names: dict[str, str] = {}  # what a player calls each kind of step
        self.regions = [Region(str(house), house.cells, str(house), "sudoku") for house in HOUSES]
        self.dependents: dict[Group, Group] = defaultdict(int)  # a need, and the options that fall with it
        self.lacks: dict[Group, Lack] = {}
        self.guesses: dict[Group, str] = {}  # what else a player would suppose: one of these, in words
        self._options: list[Option] = []
        self._numbers: dict[Option | Candidate, int] = {option: n for n, option in enumerate(CANDIDATES)}
        self._excludes = list(CLEARS)
        self._memos: list[dict[Any, Any]] = []
        self._remembered = 0
        self._deadline: Deadline | None = None
        self._orders: dict[object, list[Move]] = self.memo()
        self._in_turn: dict[int, Group] = self.memo()
        for rule in puzzle.all_rules:
            if any(clue.name not in puzzle.off for clue in rule.clues()):
                rule.pencil_in(self)
        # An option excludes whatever all the ways to meet one of its needs exclude.
        for need, options in self.dependents.items():
            self._exclude(options, self.excluded(need))

    # Writing the book

    def add(self, options: Iterable[Option]) -> Group:
        """The group of these options, which are added if new."""
        options = list(options)
        for option in options:
            if self._numbers.setdefault(option, len(self._excludes)) == len(self._excludes):
                self._options.append(option)
                self._excludes.append(0)
        return self.group(options)

    def needs(self, options: Group, need: Group, lack: Lack | str = "") -> None:
        """The options fall when all of `need` is gone; `lack` says so in words. State a need's own needs first."""
        self.dependents[need] |= options
        if lack:
            self.lacks[need] = Lack(lack) if isinstance(lack, str) else lack

    def rivals(self, options: Group) -> None:
        """At most one of these is true."""
        for at in numbers(options):
            self._excludes[at] |= options & ~(1 << at)

    def apart(self, these: Group, those: Group) -> None:
        """None of these goes with any of those."""
        self._exclude(these, those)
        self._exclude(those, these)

    def distinct(self, region: Region) -> None:
        self.regions.append(region)
        for digit in region.digits:
            self.rivals(pencil(region.cells, [digit]))

    def memo(self) -> dict[Any, Any]:
        """A cache that counts toward the book's one limit. Fill it with `remember`."""
        self._memos.append({})
        return self._memos[-1]

    def remember(self, memo: dict[K, T], key: K, value: T) -> T:
        if self._deadline:
            self._deadline.left()
        self._remembered += 1
        if self._remembered > MEMO:
            self._remembered = 1
            for each in self._memos:
                each.clear()
        memo[key] = value
        return value

    @contextmanager
    def heeding(self, deadline: Deadline) -> Iterator[None]:
        """Raise TimeoutError from any move that works past the deadline. All fresh work passes through `remember`."""
        self._deadline = deadline
        try:
            yield
        finally:
            self._deadline = None

    def _exclude(self, options: Group, others: Group) -> None:
        for at in numbers(options):
            self._excludes[at] |= others

    # Reading it

    def __contains__(self, option: object) -> bool:
        return isinstance(option, Hashable) and option in self._numbers

    def in_order(self, order: Callable[[Move], tuple[int, int]]) -> list[Move]:
        key = order, len(self.moves)
        if key not in self._orders:
            return self.remember(self._orders, key, sorted(self.moves, key=order))
        return self._orders[key]

    def moves_of(self, kind: type[T]) -> list[T]:
        return [move for move in self.moves if isinstance(move, kind)]

    def group(self, options: Iterable[Option | Candidate]) -> Group:
        return numbered(self._numbers[option] for option in options)

    def options(self, group: Group) -> list[Option]:
        """A group's members, other than digits."""
        return [self._options[at] for at in numbers(group >> len(CANDIDATES))]

    def each(self, kind: type[T], group: Group) -> list[T]:
        """A group's members of one class."""
        return [option for option in self.options(group) if isinstance(option, kind)]

    def grouped(self, kind: type[T], group: Group, keys: Callable[[T], Iterable[K]]) -> dict[K, Group]:
        """A group's members of one class, under each of their keys. Any other key has none."""
        groups: dict[K, Group] = defaultdict(int)
        for option in singly(group):
            for member in self.each(kind, option):
                for key in keys(member):
                    groups[key] |= option
        return groups

    def chosen_by(self, options: Group) -> tuple[str, ...]:
        """The clues that these options belong to."""
        return tuple(clue for choice in self.choices if choice.options & options for clue in choice.cites)

    def excluded(self, options: Group) -> Group:
        """What every one of these options excludes."""
        common = BROKEN
        for at in numbers(options):
            common &= self._excludes[at]
        return common

    def excluded_in_turn(self, options: Group) -> Group:
        """What every one of these options excludes, or leaves without something that it needs."""
        common = BROKEN
        for at in numbers(options):
            if (gone := self._in_turn.get(at)) is None:
                gone = self.remember(self._in_turn, at, self.with_fallen(self._excludes[at]))
            common &= gone
        return common

    def standing(self, alive: Group) -> Group:
        """An option falls when something that it needs is gone."""
        for need, options in self.dependents.items():
            if not need & alive:
                alive &= ~options
        return alive

    def with_fallen(self, gone: Group) -> Group:
        """These, and the options that fall with them even if all else is alive."""
        for need, options in self.dependents.items():
            if need & gone == need:
                gone |= options
        return gone

    def held(self, options: Group) -> Group:
        """The digits that every one of these options puts in the grid."""
        if options & ALL_DIGITS:
            return options if options.bit_count() == 1 else 0
        sure = (need for need, them in self.dependents.items() if them & options == options and need.bit_count() == 1)
        return union(sure) & ALL_DIGITS

    def needed(self, options: Group) -> Group:
        return union(need for need, them in self.dependents.items() if them & options)

    def missing(self, fallen: Group, alive: Group) -> Group:
        """For each of these options that has lost a need, one such need."""
        missing = 0
        for need, options in self.dependents.items():
            if options & fallen and not need & alive:
                missing |= need
                fallen &= ~options
        return missing

    def region(self, digit: int, *cells: Cell) -> Region | None:
        """The first region in which the digit cannot stand in two of these cells."""
        for region in self.regions:
            if digit in region.digits and all(cell in region.cells for cell in cells):
                return region
        return None

    def between(self, options: Group, gone: Group) -> Iterator[Region]:
        """The regions through which the digits of these options rule out `gone`."""
        targets = (gone | self.needed(gone)) & ALL_DIGITS
        sources = options
        for need, them in self.dependents.items():
            if them & options and need & ALL_DIGITS and self.excluded(need) & targets:
                sources |= need
        sources &= ALL_DIGITS
        for source in singly(sources):
            [(cell, digit)] = candidates(source)
            for other, _ in candidates(self.excluded(source) & targets & ~IN_CELL[cell]):
                if region := self.region(digit, cell, other):
                    yield region

    @property
    def everything(self) -> Group:
        return (1 << len(self._excludes)) - 1

    def start(self) -> Board:
        """The givens fixed, and everything else still possible."""
        givens = entered(self.puzzle.fixed)
        return Board(self, self.everything & ~pencil(self.puzzle.fixed) | givens, givens)


@dataclass(frozen=True, repr=False)
class Board(Shown):
    """A position in a solve: every candidate, shot, pot and route that is still possible."""

    book: Book = field(compare=False)
    alive: Group
    placed: Group
    supposed_from: Group = 0  # inside a what-if, what was alive before it

    def __repr__(self) -> str:
        return f"<Board: {len(self.grid)} digits, {self.marks_left} candidates>"

    def __contains__(self, option: Option | Candidate) -> bool:
        return option in self.book and bool(self.alive & self.book.group([option]))

    @property
    def dead(self) -> Group:
        return self.book.everything & ~self.alive

    @property
    def marks_left(self) -> int:
        """How far the solve has still to go."""
        return (self.alive & ALL_DIGITS & ~self.placed).bit_count()

    def digits(self, cell: Cell | str) -> tuple[int, ...]:
        """The cell's candidates."""
        return digits_in(self.alive, cell if isinstance(cell, Cell) else Cell.of(cell))

    @property
    def grid(self) -> dict[Cell, int]:
        """The digits written in so far, givens included."""
        return dict(candidates(self.placed))

    def after(self, gone: Group, placed: Group = 0) -> Board:
        alive = self.book.standing(self.alive & ~gone)
        return Board(self.book, alive, self.placed | placed, self.supposed_from)

    def scene(self) -> Scene:
        puzzle = self.book.puzzle
        grid = self.grid
        notes = tuple(mark for rule in puzzle.rules for mark in rule.notes(self))
        marks = {cell: self.digits(cell) for cell in CELLS if cell not in grid}
        return puzzle.scene().holding(grid).marked(*notes, pencil=marks, caption="")
