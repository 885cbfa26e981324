"""Snooker's clues."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from poolkit.clues import Breach, PuzzleLike
from poolkit.encoding import Constraints, Terms
from poolkit.engine.book import Board, Book
from poolkit.engine.groups import Group
from poolkit.english import counted
from poolkit.errors import PuzzleError
from poolkit.fields import spelt_lines
from poolkit.grid import Grid, spelt
from poolkit.limits import MOST_PLAYS
from poolkit.rule import Rule
from poolkit.scene import Mark
from poolkit.snooker import constraints, deductions, frame, scenery, shortlist, wording
from poolkit.snooker.setup import Setup


@dataclass(frozen=True)
class Snooker(Setup, Rule):
    """Tobias Brixner's Snooker. `table` is two opposite corners; `balls` is (colour, cell) pairs."""

    key = "snooker"
    one_play = True

    def tidied(self) -> Snooker:
        steps, cages = (step.cells for step in self.white_steps), (tuple(sorted(cage)) for cage in self.cages)
        pockets = tuple(sorted(self.pockets))
        return replace(self, pockets=pockets, white_lines=tuple(sorted(steps)), cages=tuple(sorted(cages)))

    def section(self) -> dict[str, object]:
        balls = {colour: str(cell) for colour, cell in self.balls}
        if len(balls) < len(self.balls):
            raise PuzzleError(
                "balls: a colour is there twice, and a file has one cell for each. Remove one."
            )
        return {
            "table": spelt(self.table),
            "pockets": spelt(self.pockets),
            "balls": balls,
            "white_lines": spelt_lines(self.white_lines),
            "cages": [spelt(cage) for cage in self.cages],
            **({"exactly_three": True} if self.exactly_three else {}),
        }

    def in_words(self) -> str:
        return wording.in_words(self.exactly_three)

    def pencil_in(self, book: Book) -> None:
        deductions.pencil_in(self, book)

    def constraints(self, z: Terms) -> Constraints:
        options = shortlist.likely(self, z) if z.pruned else constraints.every_option(self, z.puzzle)
        return constraints.every_clause(self, options, z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Breach]:
        return frame.breaches(self, puzzle, grid)

    def glance(self, puzzle: PuzzleLike, alive: Group) -> Group:
        return shortlist.glance(self, puzzle, alive)

    def plays(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[frame.Frame]:
        return frame.frames(self, puzzle, grid, self.in_force(puzzle.off))

    def on_plays(self, puzzle: PuzzleLike, grid: Grid) -> str:
        frames = len(list(islice(self.plays(puzzle, grid), MOST_PLAYS)))
        return f"{'At least ' * (frames == MOST_PLAYS)}{counted(frames, 'frame')}." if frames else ""

    def played(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Mark]:
        return next((first.marks() for first in self.plays(puzzle, grid)), ())

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterable[Mark]:
        return scenery.scenery(self, off)

    def notes(self, board: Board) -> Iterable[Mark]:
        return deductions.notes(board)
