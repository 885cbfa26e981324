"""Where a player stands: all that they have written, and the reader's board that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from poolkit.grid import Cell, Grid
from poolkit.pictures.drawable import pencilled
from poolkit.pictures.scene import GONE, Ring, Scene
from poolkit.puzzle import Puzzle
from poolkit.reasoning.idea import Finding, Supposition
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.solves.hindsight import Hindsight
from poolkit.support.deadline import Deadline
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, candidates, entered, pencil, union

Marks = Mapping[Cell, tuple[int, ...]]


@lru_cache(4)
def hindsight_of(puzzle: Puzzle) -> Hindsight:
    """Z3's answers are kept, and the book's ideas remember what they have seen, so the next hint is quicker."""
    return Hindsight(Book(puzzle), Deadline(None))


def book_of(puzzle: Puzzle) -> Book:
    return hindsight_of(puzzle).book


def unmarked(marks: Marks) -> Group:
    return union(IN_CELL[cell] & ~pencil([cell], held) for cell, held in marks.items())


class Drawn(NamedTuple):
    """Something drawn with a game's own pens, and what it says."""

    notes: tuple[object, ...]  # what to rub out if it is wrong
    cells: tuple[Cell, ...]
    supposition: Supposition
    needs: Group | None = None  # one of these options must be true, if that says more
    objection: str = ""  # why it is wrong on any board


@dataclass(frozen=True)
class Standing:
    puzzle: Puzzle
    digits: Grid
    marks: Marks = field(default_factory=dict)  # all that each of these cells may hold
    jotted: Marks = field(default_factory=dict)  # a few marks, which are neither a mistake nor a reason
    drawn: tuple[Drawn, ...] = ()
    prompts: tuple[Finding, ...] = ()  # what follows at once from a drawing that no note stands for
    writable: Group = ALL_DIGITS  # what the player's pens can cross out

    @cached_property
    def sheet(self) -> Sheet:
        written = book_of(self.puzzle).start().after(0, entered(self.digits))
        drawn = union(each.supposition.gone for each in self.drawn)
        return written.after(unmarked(self.marks) | drawn)

    def scene(self) -> Scene:
        """With none of the game's own drawing."""
        scene = self.puzzle.scene()
        digits = {cell: digit for cell, digit in self.digits.items() if cell not in scene.givens}
        return replace(scene, digits=digits, pencil={**self.marks, **self.jotted}, caption="")

    def under(self, told: Scene, found: Group = 0) -> Scene:
        """An argument's picture on this board. A digit that it finds is ringed, and left for the player to write."""
        own = self.scene()
        told = pencilled(told, None)
        marks = {cell: set(held) for cell, held in own.pencil.items()}
        for cell, held in told.pencil.items():
            marks.setdefault(cell, set()).update(held)
        for cell in {cell for cell, _ in told.used or ()} & told.pencil.keys():
            marks[cell] = set(told.pencil[cell])  # a list that is read is all that the cell can hold
        for cell, digit in candidates(found):
            marks.setdefault(cell, set()).add(digit)
        filled = own.digits.keys() | own.givens.keys()
        shown = {cell: tuple(sorted(held)) for cell, held in marks.items() if cell not in filled}
        faint = {(mark.cell, mark.digit) for mark in told.marks if isinstance(mark, Ring) and mark.tone == GONE}
        used = union(pencil([cell], held) for cell, held in shown.items())
        kept = frozenset(mark for mark in candidates(used) if mark not in faint)
        return replace(told, digits=own.digits, pencil=shown, used=kept, title="", caption="")
