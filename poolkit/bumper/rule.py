"""Bumper Pool's clues."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from poolkit.bumper import constraints
from poolkit.bumper.balls import BALL_SET, COLOURS, ENGLISH, SET, SUMS, SWITCHES, Ball, read_balls
from poolkit.bumper.rack import Rack
from poolkit.bumper.shot import Shot
from poolkit.bumper.table import READINGS, Table
from poolkit.clues import Breach, Clause, Clue, PuzzleLike
from poolkit.grid import PEERS, Grid, spelt
from poolkit.pictures.scene import Disc, Mark, Pointer
from poolkit.rule import Rule
from poolkit.support import fields
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import Group, digits_in, one, pencil
from poolkit.terms import Constraints, Terms

if TYPE_CHECKING:
    from poolkit.reasoning.sheet import Book


@dataclass(frozen=True)
class BumperPool(Rack, Rule):
    """Zombie Hunter's Bumper Pool: a table and ten balls. The cue is a renban line of its own."""

    key = "bumper_pool"
    keys = ("bumpers", "holes", *READINGS, "balls")
    nicknames: ClassVar[Mapping[str, str]] = {"renban": "cue"}

    def tidied(self) -> BumperPool:
        return replace(self, balls=tuple(sorted(Ball(b.cell, b.colour, sorted(b.arrows)) for b in self.balls)))

    @staticmethod
    def read(section: Mapping[str, object]) -> BumperPool:
        bumpers, holes = (fields.distinct_cells(key, section.get(key, "")) for key in ("bumpers", "holes"))
        readings: dict[str, Any] = {key: fields.flag(key, section.get(key, True)) for key in READINGS}
        return BumperPool(Table(bumpers, holes, **readings), read_balls(section.get("balls", [])))

    def section(self) -> dict[str, object]:
        readings = {key: False for key in READINGS if not getattr(self.table, key)}
        balls = [
            {"cell": str(ball.cell), "colour": ball.colour, "arrows": " ".join(ball.arrows)} for ball in self.balls
        ]
        return {
            "bumpers": spelt(sorted(self.table.bumpers)),
            "holes": spelt(sorted(self.table.holes)),
            **readings,
            "balls": balls,
        }

    def in_words(self) -> str:
        start = "may" if self.table.stop_on_start else "may not"
        wall_bumper = "unless" if self.table.wall_bumper_english else "even if"
        return (
            "Bumper Pool (rules invented by Zombie Hunter). The table is the green octagon, with grey holes and "
            "orange bumpers. The five red and five white balls hold 1 to 9 and a second 5, and each colour adds to "
            "25.\n"
            "Every arrow on a ball needs a shot that starts that way. A ball holding N rolls through exactly N "
            "cells, not counting its start, and stops on a cell that holds N. Cells may be revisited and count "
            f"again, and the ball {start} stop where it began. Balls pass through each other. A ball that enters a "
            "hole stops there.\n"
            "A ball bounces at the centre of the cell where it hits a bumper or a wall. Starting in such a cell, or "
            "rolling along a flat wall, is no hit. A wall mirrors the ball, or sends it straight back if met head "
            "on. A slanted wall that touches only a cell's corner is hit only head on. A bumper sends an orthogonal "
            "ball straight back, and turns a diagonal one 90 degrees either way. No bumper or cell of wall is hit "
            "twice in one shot, not even by stopping on it.\n"
            "At its first hit only, a shot may take left or right English instead: it turns 135 degrees, back "
            "toward the shooter and to that side. A ball never leaves the table or runs along a slanted wall. "
            f"English is not allowed head on at a wall, {wall_bumper} that cell holds a bumper."
        )

    def clues(self) -> Iterator[Clue]:
        yield Clue(SET, "bumper.set", "the balls hold 1 to 9 and a second 5", self.cells())
        yield Clue(SUMS, "bumper.sums", "each colour adds to 25", self.cells())
        yield Clue(ENGLISH, "bumper.english", "a shot may take left or right English")
        for arrow in self.arrows:
            yield Clue(arrow.name, "bumper.shot", f"{arrow} needs a shot", (arrow.ball.cell,))

    def clauses(self) -> Iterator[Clause]:
        yield Clause("2.1", "the ball set and its sums", ("bumper.set", "bumper.sums"))
        yield Clause("2.3", "every arrow has a shot", ("bumper.shot",), ("3.4",), also="2.2")
        yield from SWITCHES.values()
        yield Clause("5", "the cue holds consecutive digits", ("renban",))

    def pencil_in(self, book: Book) -> None:
        from poolkit.bumper.reasons.ideas import NAMES, ideas

        book.ideas += ideas(self, book)
        book.names |= NAMES

    def constraints(self, z: Terms) -> Constraints:
        for builder in (constraints.ball_set, constraints.colour_sums, constraints.shots):
            yield from builder(self, z)

    def breaches(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[Breach]:
        held = tuple(sorted(grid[cell] for cell in self.cells()))
        if held != BALL_SET:
            text = f"The balls hold {' '.join(map(str, held))}, not 1 to 9 and a second 5 (2.1)."
            yield Breach("bumper.set", SET, text, self.cells())
        for colour in COLOURS:
            if (total := sum(grid[cell] for cell in self.cells(colour))) != 25:
                text = f"The {colour} balls add to {total}, not 25 (2.1)."
                yield Breach("bumper.sums", SUMS, text, self.cells(colour))
        made = {(shot.start, shot.arrow) for shot in self.plays(puzzle, grid)}
        for arrow in self.arrows:
            cell, digit = arrow.ball.cell, grid[arrow.ball.cell]
            if (cell, arrow.direction) not in made:
                text = f"{capital(str(arrow))} has no {digit}-cell shot that stops on another {digit} (2.3)."
                yield Breach("bumper.shot", arrow.name, text, (cell,))

    def plays(self, puzzle: PuzzleLike, grid: Grid) -> list[Shot]:
        every = (shot for shots in self.shots(puzzle.off).values() for shot in shots)
        return [shot for shot in every if grid[shot.start] == shot.length == grid[shot.end]]

    def on_plays(self, puzzle: PuzzleLike, grid: Grid) -> str:
        shots = Counter(f"{shot.start} {shot.arrow}" for shot in self.plays(puzzle, grid))
        several = listed((f"{arrow} ({number})" for arrow, number in shots.items() if number > 1), most=80)
        if several:
            return f"Arrows with several shots: {several}."
        return "Every arrow has one shot." if shots else ""

    def played(self, puzzle: PuzzleLike, grid: Grid) -> Iterator[Mark]:
        one_each = {(shot.start, shot.arrow): shot for shot in reversed(self.plays(puzzle, grid))}
        return (shot.trail() for shot in reversed(one_each.values()))

    def glance(self, puzzle: PuzzleLike, alive: Group) -> Group:
        gone = 0
        for arrow, shots in self.shots(puzzle.off).items():
            cell = arrow.ball.cell
            lost = set(digits_in(alive, cell))
            own = PEERS[cell]
            for shot in shots:
                if shot.length in lost and shot.path[-1] not in own and alive & one(shot.path[-1], shot.length):
                    lost.remove(shot.length)
            if lost:
                gone |= pencil([cell], lost)
            alive &= ~gone
        return gone

    def scenery(self, off: frozenset[str] = frozenset()) -> Iterable[Mark]:
        yield from self.table_for(off).scene().marks
        yield from (Disc(ball.cell, ball.colour, 0.39) for ball in self.balls)
        yield from (Pointer(arrow.ball.cell, arrow.direction) for arrow in self.arrows if arrow.name not in off)
