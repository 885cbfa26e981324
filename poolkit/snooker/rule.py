"""Snooker's clues."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from poolkit.clues import Breach, PuzzleLike
from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, Cell, Grid, spelt
from poolkit.pictures.scene import Area, Cage, Disc, Mark, Stroke
from poolkit.rule import Rule
from poolkit.snooker import constraints, frame, shortlist
from poolkit.snooker.pieces import VALUES
from poolkit.snooker.setup import Setup
from poolkit.support import fields
from poolkit.support.grammar import counted
from poolkit.support.groups import Group
from poolkit.support.limits import MOST_PLAYS
from poolkit.terms import Constraints, Terms

if TYPE_CHECKING:
    from poolkit.reasoning.sheet import Book


@dataclass(frozen=True)
class Snooker(Setup, Rule):
    """Tobias Brixner's Snooker. `table` is two opposite corners; `balls` is (colour, cell) pairs."""

    key = "snooker"
    keys = ("table", "pockets", "balls", "white_lines", "cages", "exactly_three")
    one_play = True

    def tidied(self) -> Snooker:
        steps = (step.cells for step in self.white_steps)
        cages = (tuple(sorted(cage)) for cage in self.cages)
        pockets = tuple(sorted(self.pockets))
        return replace(self, pockets=pockets, white_lines=tuple(sorted(steps)), cages=tuple(sorted(cages)))

    @staticmethod
    def read(section: Mapping[str, Any]) -> Snooker:
        pockets = fields.cells("pockets", section.get("pockets", ""))
        rows, columns = zip(*pockets or CELLS, strict=True)
        table = section.get("table", (Cell(min(rows), min(columns)), Cell(max(rows), max(columns))))
        spots = fields.keyed("balls", section.get("balls", {}), VALUES)
        balls = tuple((colour, fields.cell(f"balls: {colour}", cell)) for colour, cell in spots.items())
        exactly = fields.flag("exactly_three", section.get("exactly_three", False))
        return Snooker(table, pockets, balls, section.get("white_lines", ()), section.get("cages", ()), exactly)

    def section(self) -> dict[str, object]:
        balls = {colour: str(cell) for colour, cell in self.balls}
        if len(balls) < len(self.balls):
            raise PuzzleError("balls: a colour is there twice, and a file has one cell for each. Remove one.")
        return {
            "table": spelt(self.table),
            "pockets": spelt(self.pockets),
            "balls": balls,
            "white_lines": fields.spelt_lines(self.white_lines),
            "cages": [spelt(cage) for cage in self.cages],
            **({"exactly_three": True} if self.exactly_three else {}),
        }

    def in_words(self) -> str:
        return (
            "Snooker (rules invented by Tobias Brixner). The table is the green rectangle, with six grey pockets. "
            "The balls are givens: yellow 2, green 3, brown 4, blue 5, pink 6 and black 7. Make seven pots: any one "
            "ball, which goes back on its spot, then 2, 3, 4, 5, 6 and 7.\n"
            "Each pot is made from a different cue cell, which holds an 8, lies on the table and is neither a "
            "pocket nor a given. The centres of cue cell, ball and pocket lie on one line, at any slope, with the "
            "ball between. Other balls do not block, and of two pockets in line the nearer takes the ball.\n"
            "One orthogonal path starts on the first cue cell, visits the others in order and ends on the last. It "
            "turns at most twice between one cue cell and the next. It stays on the table, avoids pockets and "
            "givens, uses no cell twice, and takes in every step of every white line.\n"
            "After each cue cell, the digits on the path run through the bands 123, 456 and 79 in one repeating "
            "order, which is the same every time and starts afresh at each cue cell.\n"
            f"In {'exactly' if self.exactly_three else 'at least'} three of the cages round the pockets, the digits "
            "add up to the balls potted in that pocket. A ball potted there twice counts twice."
        )

    def pencil_in(self, book: Book) -> None:
        from poolkit.snooker.reasons.ideas import NAMES, ideas

        book.ideas += ideas(self, book)
        book.names |= NAMES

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
        if frames == MOST_PLAYS:
            return f"At least {frames} frames."
        return f"{counted(frames, 'frame')}." if frames else ""

    def played(self, puzzle: PuzzleLike, grid: Grid) -> Iterable[Mark]:
        return next((first.marks() for first in self.plays(puzzle, grid)), ())

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterable[Mark]:
        first, last = self.table
        top, left, bottom, right = first.row - 0.5, first.column - 0.5, last.row + 0.5, last.column + 0.5
        corners = ((top, left), (top, right), (bottom, right), (bottom, left))
        yield Area(corners, "felt")
        yield Stroke((*corners, corners[0]), "rail", 0.12)
        yield from (Stroke(step.cells, "white line", 0.14) for step in self.white_steps if step.name not in off)
        yield from (Disc(cell, "hole", 0.44, "pocket") for cell in self.pockets)
        yield from (Disc(cell, colour, 0.39) for colour, cell in self.balls)
        if "cages" not in off:
            yield from map(Cage, self.cages)
