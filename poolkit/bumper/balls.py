"""Balls, their arrows, and the names of Bumper Pool's clues."""

from typing import NamedTuple

from poolkit.grid import Cell, Direction

COLOURS = ("red", "white")
BALL_SET = (1, 2, 3, 4, 5, 5, 6, 7, 8, 9)
SET, SUMS, ENGLISH = "ball set", "colour sums", "English"


class Ball(NamedTuple):
    cell: Cell
    colour: str
    arrows: tuple[Direction, ...]

    def __str__(self) -> str:
        return f"the {self.colour} ball on {self.cell}"


class Arrow(NamedTuple):
    ball: Ball
    direction: Direction

    def __str__(self) -> str:
        return f"the {self.direction.word} arrow on {self.ball.cell}"

    @property
    def name(self) -> str:
        return f"arrow {self.ball.cell} {self.direction}"
