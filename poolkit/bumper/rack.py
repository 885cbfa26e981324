"""A table with its ten balls."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from poolkit.bumper.balls import COLOURS, ENGLISH, SWITCHES, Arrow, Ball
from poolkit.bumper.shot import Shot
from poolkit.bumper.table import Table
from poolkit.bumper.walls import NEXT, ON_TABLE, along_slant
from poolkit.errors import PuzzleError
from poolkit.grid import Cell

_shots = lru_cache(128)(Table.shots)  # a puzzle's edits share nearly all of its arrows


@dataclass(frozen=True)
class Rack:
    table: Table
    balls: tuple[Ball, ...]

    def __post_init__(self) -> None:
        vars(self).update(balls=tuple(self.balls))
        if not isinstance(self.table, Table) or not all(isinstance(ball, Ball) for ball in self.balls):
            raise PuzzleError("BumperPool takes a Table and a list of balls, such as Ball('R4C2', 'red', 'N E').")

    def validate(self) -> None:
        if self.table.off:
            raise PuzzleError(f"Switch {min(self.table.off)} off in the puzzle, not in its table: use puzzle.without.")
        for ball in self.balls:
            self._validate_ball(ball)
        for cell, times in Counter(self.cells()).items():
            if times > 1:
                raise PuzzleError(f"balls: two balls are on {cell}. Move one.")
        red, white = (len(self.cells(colour)) for colour in COLOURS)
        if (red, white) != (5, 5):
            raise PuzzleError(f"balls: there are {red} red and {white} white. Make it five of each.")

    def _validate_ball(self, ball: Ball) -> None:
        cell = ball.cell
        if cell not in ON_TABLE:
            raise PuzzleError(f"balls: {cell} is off the table. Move the ball inside the octagon.")
        if cell in self.table.holes:
            raise PuzzleError(f"balls: {cell} is a hole. Move the ball or the hole.")
        if not ball.arrows:
            raise PuzzleError(f"balls: {cell} has no arrows. Give it at least one.")
        for way in ball.arrows:
            if way not in NEXT[cell]:
                raise PuzzleError(f"balls: the arrow {way} on {cell} leaves the table. Turn it or remove it.")
            if along_slant(cell, NEXT[cell][way]):
                raise PuzzleError(
                    f"balls: the arrow {way} on {cell} runs along the slanted wall. Turn it or remove it."
                )

    def cells(self, colour: str | None = None) -> tuple[Cell, ...]:
        return tuple(ball.cell for ball in self.balls if colour in (None, ball.colour))

    @cached_property
    def arrows(self) -> tuple[Arrow, ...]:
        return tuple(Arrow(ball, way) for ball in self.balls for way in ball.arrows)

    def table_for(self, off: frozenset[str]) -> Table:
        """The table as it plays in a puzzle that has these clues and clauses off."""
        numbers = [number for number, clause in SWITCHES.items() if (ENGLISH if clause.kinds else clause.name) in off]
        return self.table.without(*numbers) if numbers else self.table

    @cached_property
    def _traced(self) -> dict[Table, dict[Arrow, list[Shot]]]:
        return {}

    def shots(self, off: frozenset[str] = frozenset()) -> dict[Arrow, list[Shot]]:
        """The legal shots of each arrow that is in force."""
        if (table := self.table_for(off)) not in self._traced:
            self._traced[table] = {arrow: _shots(table, arrow.ball.cell, arrow.direction) for arrow in self.arrows}
        return {arrow: shots.copy() for arrow, shots in self._traced[table].items() if arrow.name not in off}
