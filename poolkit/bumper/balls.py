"""Balls, their arrows, and the names of Bumper Pool's clues."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from poolkit.clues import Clause
from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import Cell, Direction
from poolkit.support import fields

COLOURS = ("red", "white")
BALL_SET = (1, 2, 3, 4, 5, 5, 6, 7, 8, 9)
SET, SUMS, ENGLISH = "ball set", "colour sums", "English"
# The clauses that change how a ball rolls. English only allows shots, so the arrows build on it.
SWITCHES = {
    "3.4": Clause("3.4", "a shot may take English", ("bumper.english",)),
    "3.4.4": Clause("3.4.4", "no English head on at a wall", (), ("2.3", "3.4")),
    "4.2": Clause("4.2", "no obstacle is hit twice", (), ("2.3", "3.4")),
    "4.4": Clause("4.4", "a ball stops in a hole", (), ("2.3", "3.4")),
}

_GLYPHS = {ord(way.glyph): f" {way} " for way in Direction} | {0xFE0F: ""}
_UPRIGHT, _SIDEWAYS = "(?:north|south|up|down)", "(?:east|west|left|right)"
_SPACED = re.compile(rf"(?<![\w-]){_UPRIGHT}\s+{_SIDEWAYS}(?![\w-])", re.I)
_JOINED = re.compile(rf"{_UPRIGHT}[_-]?{_SIDEWAYS}", re.I)


class _Ball(NamedTuple):
    cell: Cell
    colour: str
    arrows: tuple[Direction, ...]


class Ball(_Ball):
    """A named tuple that also takes text: Ball("R4C2", "red", "N E")."""

    __slots__ = ()

    def __new__(cls, cell: Cell | str, colour: str, arrows: Iterable[str]) -> Ball:
        if (plain := str(colour).strip().lower()) not in COLOURS:
            hint = near_miss(plain, COLOURS)
            raise PuzzleError(f"balls: the colour of {cell} is {quoted(colour)}. Write red or white.{hint}")
        return super().__new__(cls, Cell.of(cell), plain, tuple(arrows_of(arrows)))

    @classmethod
    def _make(cls, parts: Iterable[Any]) -> Ball:  # type: ignore[override]
        return cls(*parts)  # for `_replace`

    def __str__(self) -> str:
        return f"the {self.colour} ball on {self.cell}"


def arrows_of(arrows: object, joins: bool = False) -> Iterator[Direction]:
    """'north east' is one arrow between commas, and two in a file that `joins` its diagonals, as in 'south-west'."""
    if isinstance(arrows, Iterable) and not isinstance(arrows, str | dict):
        parts = [part for entry in arrows for part in re.split("[,;]", str(entry))]
        apart = True
    else:
        parts = re.split("[,;]", str(arrows))
        apart = len(parts) > 1
    for part in parts:
        if apart and _SPACED.fullmatch(part.strip()):
            yield Direction.of(part)
        elif (pair := _SPACED.search(part)) and not joins:
            first, second = pair[0].split()
            raise PuzzleError(
                f"{quoted(pair[0])} could be one arrow or two. Write '{first}-{second}' or '{first}, {second}'."
            )
        else:
            yield from map(Direction.of, part.translate(_GLYPHS).split())


class Arrow(NamedTuple):
    ball: Ball
    direction: Direction

    def __str__(self) -> str:
        return f"the {self.direction.word} arrow on {self.ball.cell}"

    @property
    def name(self) -> str:
        return f"arrow {self.ball.cell} {self.direction}"


def read_balls(typed: object) -> tuple[Ball, ...]:
    """As a puzzle file lists them."""
    entries = fields.entries("balls", typed)
    joins = bool(_JOINED.search(str(entries)))
    return tuple(_ball(entry, joins) for entry in entries)


def _ball(entry: object, joins: bool) -> Ball:
    ball = fields.keyed("balls", entry, ("cell", "colour", "arrows"), needs=("cell", "colour"))
    cell = fields.cell("balls", ball["cell"])
    with fields.under(f"balls: the arrows of {cell}"):
        arrows = list(islice(arrows_of(ball.get("arrows", ""), joins), 9))  # of nine, one is a repeat
        if len(set(arrows)) < len(arrows):
            raise PuzzleError(f"{max(arrows, key=arrows.count)} is there twice. Change or drop one.")
    return Ball(cell, str(ball["colour"]), arrows)
