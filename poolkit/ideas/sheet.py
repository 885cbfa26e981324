"""The reader's board, and the notebook that says what can be written on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from poolkit.clues import PuzzleLike
from poolkit.engine.book import Board, Book, Option
from poolkit.grid import CELLS, Candidate, Cell
from poolkit.ideas.idea import BLANK, Finding, Idea, blanks, writing
from poolkit.pictures.scene import Jotting, Mark, Scene
from poolkit.pictures.shown import Shown
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cleared_by, digits_in, entered, one, size, union
from poolkit.terms import Term, Terms

BLANKS = blanks(CELLS)


class Rubbing(NamedTuple):
    """What a player rubs out without a word, once all of `uses` has gone."""

    gone: Group
    uses: Group


class Notes:
    """What a game's players write besides digits, and how they keep the board tidy."""

    cites: tuple[str, ...] = ()  # the clues that its rubbings rest on
    legend = ""  # how to read its pictures

    def __init__(self, watch: Group) -> None:
        self.watch = watch
        self.printed: dict[Group, str] = {}  # what the puzzle has ruled out already, with the clue that does it
        self._rubbings: dict[Group, tuple[Rubbing, ...]] = {}

    def rub(self, alive: Group) -> Iterable[Rubbing]:
        raise NotImplementedError

    def reminder(self, gone: Group) -> str:
        """Why these are rubbed out without a beat, in a sentence."""
        return ""

    def rubbings(self, alive: Group) -> tuple[Rubbing, ...]:
        watched = alive & self.watch
        found = self._rubbings.get(watched)
        if found is None:
            found = self._rubbings[watched] = tuple(each for each in self.rub(watched) if each.gone & watched)
        return found

    def written(self, before: Group, after: Group, struck: Group) -> Iterable[str]:
        """As text, the notes that a beat writes. `struck` is what its argument crosses out."""
        return ()

    def said(self, before: Group, after: Group, struck: Group) -> Iterable[str]:
        """The same in words."""
        return ()

    def read(self, subject: str, denied: bool, values: list[str]) -> tuple[Group, Group] | None:
        """What a note crosses out and places; None if it is not one of these notes."""
        return None

    def topic(self, subject: str) -> str:
        """What a note with this subject is about."""
        return subject

    def marks(self, alive: Group, before: Group) -> Iterable[Mark]:
        """The notes as drawn. What has changed since `before` stands out."""
        return ()

    def jottings(self, alive: Group, before: Group) -> Iterable[Jotting]:
        return ()

    def allows(self, option: Option, alive: Group) -> bool:
        """Whether a shot, pot or route fits the notes."""
        return True

    def meanings(self, z: Terms) -> Mapping[Group, Term]:
        """What each of its options says, in Z3's terms."""
        return {}

    def true_in(self, plays: Iterable[object]) -> Group:
        """Its options that one of these frames has. That is hindsight, and never a reason."""
        return 0

    def writable(self, gone: Group, alive: Group) -> Group:
        """As much of this as a note can say."""
        return gone


class Notebook:
    """Each rule enters its notes and ideas here once; after that only sheets change."""

    def __init__(self, puzzle: PuzzleLike) -> None:
        self.puzzle = puzzle
        self.everything = ALL_DIGITS | BLANKS
        self.notes: list[Notes] = []
        self.ideas: list[Idea] = []
        for rule in puzzle.all_rules:
            if any(clue.name not in puzzle.off for clue in rule.clues()):
                self.ideas += rule.ideas(self)

    def option(self) -> Group:
        """A new option, for a note to rule out."""
        new = self.everything + 1
        self.everything |= new
        return new

    def start(self) -> Sheet:
        """The givens are written in. Two that clash leave each other's cells with no digit."""
        printed = union(group for notes in self.notes for group in notes.printed)
        return Sheet(self, self.everything, 0).after(printed, entered(self.puzzle.fixed))

    def tidied(self, alive: Group, record: list[Rubbing] | None = None) -> Group:
        for notes in self.notes:
            while rubbings := notes.rubbings(alive):
                for rubbing in rubbings:
                    if record is not None:
                        record.append(Rubbing(rubbing.gone & alive, rubbing.uses))
                    alive &= ~rubbing.gone
        return alive

    @cached_property
    def every_option(self) -> Book:
        """A walk's book, which lists the shots, pots and routes."""
        return Book(self.puzzle)


@dataclass(frozen=True, repr=False)
class Sheet(Shown):
    """The reader's board: digits, pencil marks and notes. A shot, pot or route is alive just when it fits those."""

    book: Notebook = field(compare=False)
    alive: Group
    placed: Group
    crossed: Group = field(default=0, compare=False)  # the pencil marks that arguments have crossed out

    def __repr__(self) -> str:
        return f"<Board: {len(self.grid)} digits, {self.marks_left} candidates>"

    def __contains__(self, option: Option | Candidate) -> bool:
        if isinstance(option, Candidate):
            return bool(self.alive & one(*option))
        return option in self._fitting and self._allows(option)

    @cached_property
    def _fitting(self) -> Board:
        """A walk's board with the same pencil marks."""
        return self.book.every_option.start().after(ALL_DIGITS & ~self.alive)

    def _allows(self, option: Option) -> bool:
        return all(notes.allows(option, self.alive) for notes in self.book.notes)

    def closed_since(self, before: Sheet) -> list[Option]:
        """The shots, pots and routes that fit that board and not this."""
        book = self.book.every_option
        closed = book.options(before._fitting.alive & ~self._fitting.alive)
        if (before.alive ^ self.alive) & ~ALL_DIGITS & ~BLANKS:
            closed += (option for option in book.options(self._fitting.alive) if not self._allows(option))
        return [option for option in closed if before._allows(option)]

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

    def taking(self, finding: Finding) -> Sheet:
        return self if finding.broken else self.after(finding.gone, finding.placed)

    def is_news(self, finding: Finding) -> bool:
        """Whether it can be argued here, and writes something."""
        return not finding.uses & self.alive and bool(finding.lost & self.alive) and not finding.placed & ~self.alive

    def news(self, ideas: Iterable[Idea]) -> Iterator[tuple[Idea, Finding]]:
        for idea in ideas:
            for finding in idea.findings(self.alive):
                if self.is_news(finding):
                    yield idea, finding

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
