"""Shots that stop where their ball's digit may not repeat, whatever else is on the grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from poolkit.bumper.balls import SET, Arrow, Ball
from poolkit.bumper.rack import Rack
from poolkit.bumper.shot import Shot
from poolkit.clues import PuzzleLike
from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Deduction, Level, Obvious
from poolkit.engine.phrases import examples
from poolkit.engine.reason import Reason
from poolkit.grid import Cell, House, shared_house
from poolkit.pictures.scene import Inset, Shade
from poolkit.support.grammar import capital, either
from poolkit.support.groups import Group

OWN_HOUSE, OTHER_BALL = "bumper.own-house", "bumper.other-ball"


class BadLanding(NamedTuple):
    house: House | None  # the ball's own house that the shot stops in; None if it stops on another ball

    @property
    def rule(self) -> str:
        return OWN_HOUSE if self.house else OTHER_BALL

    @property
    def clue(self) -> str:
        return str(self.house) if self.house else SET

    def __str__(self) -> str:
        return f"own {self.house.kind}" if self.house else "another ball"


def bad_landing(game: Rack, puzzle: PuzzleLike, shot: Shot) -> BadLanding | None:
    """What rules a legal shot out on any grid."""
    if shot.end.sees(shot.start):
        return BadLanding(shared_house(shot.start, shot.end))
    if shot.end != shot.start and shot.length != 5 and SET not in puzzle.off and shot.end in game.cells():
        return BadLanding(None)
    return None


def ends_by_length(shots: Iterable[Shot]) -> dict[int, list[Cell]]:
    """Both in order."""
    ends = defaultdict(set)
    for shot in shots:
        ends[shot.length].add(shot.end)
    return {length: sorted(ends[length]) for length in sorted(ends)}


def panel_title(shot: Shot) -> str:
    return f"{shot.length} {shot.arrow}, {shot.aim.label}"


class BadLandings(Obvious):
    """Close all such shots of one ball."""

    level = Level.LOCKED
    clause = "2.3"

    def __init__(self, book: Book, game: Rack, ball: Ball, hopeless: Group) -> None:
        super().__init__(book, hopeless, OWN_HOUSE)
        self.ball = ball
        self.landings: dict[Shot, BadLanding] = {}
        for shot in book.each(Shot, hopeless):
            if landing := bad_landing(game, book.puzzle, shot):
                self.landings[shot] = landing

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        kinds = self.book.grouped(Shot, gone, lambda shot: [self.landings[shot].rule])
        for rule in (OWN_HOUSE, OTHER_BALL):
            if kinds[rule]:
                yield LandBadly(self, board, kinds[rule], in_own_house=rule == OWN_HOUSE)


@dataclass(frozen=True)
class LandBadly(Deduction):
    move: BadLandings
    in_own_house: bool  # or else on another ball

    def clues(self) -> Iterable[str]:
        shots = self.book.each(Shot, self.gone)
        arrows = [Arrow(self.move.ball, shot.arrow).name for shot in shots]
        return arrows + [self.move.landings[shot].clue for shot in shots]

    def reason(self) -> Reason:
        ball = self.move.ball
        shots = self.book.each(Shot, self.struck)
        stops = "; ".join(f"{length} to {either(ends, 4)}" for length, ends in ends_by_length(shots).items())
        where = "in its own row, column or box" if self.in_own_house else "on another ball, unless both are 5"
        text = capital(f"{ball} can't stop {where}. That closes every shot that rolls {stops}.")
        marks = Shade((ball.cell,), "focus"), Shade(tuple(shot.end for shot in shots), "blocker")
        one_a_landing = {(shot.length, shot.end): shot for shot in shots}
        panels = tuple(map(self._panel, examples(list(one_a_landing.values()))))
        return Reason(OWN_HOUSE if self.in_own_house else OTHER_BALL, text, marks, self.move.clause, panels)

    def _panel(self, shot: Shot) -> Inset:
        marks = Shade((shot.start,), "focus"), Shade((shot.end,), "blocker"), *shot.marks(closed=True)
        return Inset(panel_title(shot), marks, f"{shot.end}: {self.move.landings[shot]}")
