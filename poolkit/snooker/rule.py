"""Snooker's clues."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.clues import Breach, PuzzleLike
from poolkit.encoding import Constraints, Terms
from poolkit.engine.book import Board, Book
from poolkit.engine.groups import Group, one, pencil
from poolkit.grid import PEERS, Grid
from poolkit.rule import Rule
from poolkit.scene import Mark
from poolkit.snooker import constraints, deductions, frame, scenery
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import POTS
from poolkit.snooker.setup import Setup


@dataclass(frozen=True)
class Snooker(Setup, Rule):
    """Tobias Brixner's Snooker. `table` is two opposite corners; `balls` is (colour, cell) pairs."""

    one_play = True

    def pencil_in(self, book: Book) -> None:
        deductions.pencil_in(self, book)

    def constraints(self, z: Terms) -> Constraints:
        return constraints.every_rule(self, z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Breach]:
        return frame.breaches(self, puzzle, grid)

    def glance(self, puzzle: PuzzleLike, alive: Group) -> Group:
        """A cell that sees every cue cell of one ball is not an 8."""
        gone = 0
        for pots in Cloth(self, puzzle.fixed).pots[1:] if POTS not in puzzle.off else ():
            cues = [PEERS[pot.cue] for pot in pots if alive & one(pot.cue, 8)]
            gone |= pencil(frozenset.intersection(*cues), [8]) if cues else 0
        return gone

    def plays(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[frame.Frame]:
        return frame.frames(self, puzzle, grid, self.in_force(puzzle.off))

    def played(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Mark]:
        return next((first.marks() for first in self.plays(puzzle, grid)), ())

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterable[Mark]:
        return scenery.scenery(self, off)

    def notes(self, board: Board) -> Iterable[Mark]:
        return deductions.notes(board)
