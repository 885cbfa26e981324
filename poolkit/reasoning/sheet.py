"""The reader's board, and the book that says what can be written on it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from poolkit.clues import PuzzleLike
from poolkit.grid import CELLS, Candidate, Cell
from poolkit.pictures.scene import Jotting, Mark, Scene
from poolkit.pictures.shown import Shown
from poolkit.reasoning.catalogue import Catalogue, Option
from poolkit.reasoning.notes import Notes, Rubbing
from poolkit.reasoning.writing import BLANK, BLANKS, Change, blanks, writing
from poolkit.support.groups import (
    ALL_DIGITS,
    Group,
    candidates,
    cleared_by,
    digits_in,
    entered,
    one,
    pencil,
    size,
    union,
)


class Book:
    """Each rule enters its notes and ideas here once; after that only sheets change."""

    def __init__(self, puzzle: PuzzleLike) -> None:
        self.puzzle = puzzle
        self.everything = ALL_DIGITS | BLANKS
        self.notes: list[Notes] = []
        self.ideas: list[Any] = []  # an `Idea` speaks of sheets, so this file can't name it
        self.tellers: list[Any] = []  # nor a `Teller`
        self.names: dict[str, str] = {}  # what a player calls each kind of step
        for rule in puzzle.all_rules:
            if any(clue.name not in puzzle.off for clue in rule.clues()):
                rule.pencil_in(self)

    def option(self) -> Group:
        """A new option, for a note to rule out."""
        new = self.everything + 1
        self.everything |= new
        return new

    def printed(self) -> Sheet:
        """The givens, and all nine candidates in every other cell."""
        givens = entered(self.puzzle.fixed)
        settled = pencil(self.puzzle.fixed) & ~givens | blanks(self.puzzle.fixed)
        settled |= union(group for notes in self.notes for group in notes.printed)
        return Sheet(self, self.everything & ~settled, givens)

    def start(self) -> Sheet:
        """The givens have cleared their houses. Two that clash leave each other's cells with no digit."""
        printed = self.printed()
        return printed.after(0, printed.placed)

    def tidied(self, alive: Group, record: list[Rubbing] | None = None) -> Group:
        for notes in self.notes:
            while rubbings := notes.rubbings[alive & notes.watch]:
                for rubbing in rubbings:
                    if record is not None:
                        record.append(Rubbing(rubbing.gone & alive, rubbing.uses))
                    alive &= ~rubbing.gone
        return alive

    @cached_property
    def prompts(self) -> list[Any]:
        """The ideas that a player acts on at once."""
        return [idea for idea in self.ideas if idea.prompt]

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(entry for idea in self.ideas for entry in idea.entries())


@dataclass(frozen=True, repr=False)
class Sheet(Shown):
    """The reader's board: digits, pencil marks and notes. A shot, pot or route is alive just when it fits those."""

    book: Book = field(compare=False)
    alive: Group
    placed: Group
    crossed: Group = field(default=0, compare=False)  # the pencil marks that arguments have crossed out

    def __repr__(self) -> str:
        return f"<Board: {len(self.grid)} digits, {self.marks_left} candidates>"

    def __contains__(self, option: Option | Candidate) -> bool:
        if isinstance(option, Candidate):
            return bool(self.alive & one(*option))
        return self.book.catalogue.fits(option, self.alive)

    @property
    def dead(self) -> Group:
        return self.book.everything & ~self.alive

    @property
    def marks_left(self) -> int:
        """How far the solve has still to go."""
        return size(self.alive & ALL_DIGITS & ~self.placed)

    def digits(self, cell: Cell | str) -> tuple[int, ...]:
        """The cell's pencil marks, or its digit."""
        return digits_in(self.alive, Cell.of(cell))

    @property
    def grid(self) -> dict[Cell, int]:
        """The digits written in so far, givens included."""
        return dict(candidates(self.placed))

    def blank(self, cell: Cell) -> bool:
        return bool(self.alive & BLANK[cell])

    def after(self, gone: Group, placed: Group = 0) -> Sheet:
        alive = self.book.tidied(self.alive & ~gone & ~writing(placed))
        return Sheet(self.book, alive, self.placed | placed, self.crossed | gone & self.alive & ALL_DIGITS)

    def taking(self, change: Change) -> Sheet:
        return self if change.broken else self.after(change.gone, change.placed)

    def is_news(self, change: Change) -> bool:
        """Whether it can be argued here, and writes something."""
        return not change.uses & self.alive and bool(change.lost & self.alive) and not change.placed & ~self.alive

    def noted_since(self, before: Sheet, struck: Group) -> tuple[str, ...]:
        """As text, the notes that were written on the way from that board."""
        return tuple(note for notes in self.book.notes for note in notes.written(before.alive, self.alive, struck))

    @property
    def unseen(self) -> Group:
        """The marks that have gone, though no digit in their houses shows it."""
        return self.dead & ALL_DIGITS & ~cleared_by(self.placed)

    def scene(self, before: Sheet | None = None) -> Scene:
        """With every pencil mark. The notes that are new since `before` stand out."""
        since = (before or self).alive
        marks: list[Mark] = []
        jottings: list[Jotting] = []
        for notes in self.book.notes:
            marks += notes.marks(self.alive, since)
            jottings += notes.jottings(self.alive, since)
        grid = self.grid
        pencil = {cell: self.digits(cell) for cell in CELLS if cell not in grid}
        scene = replace(self.book.puzzle.scene(), caption="", pencil=pencil, jottings=tuple(jottings))
        return scene.holding(grid).marked(*marks)
