"""What becomes of each way to roll a digit along an arrow."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from poolkit.bumper.balls import ENGLISH, SET, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.clues import PuzzleLike
from poolkit.engine.book import Board
from poolkit.grid import shared_house

CLAUSES = {Fault.HEAD_ON_ENGLISH: "3.4.4", Fault.SECOND_HIT: "4.2", Fault.SUNK: "4.4"}


class Failure(NamedTuple):
    rule: str  # the kind of step that it makes
    clue: str = ""

    @property
    def house(self) -> str:
        """'row', 'column' or 'box', if the shot stops in one of the ball's own."""
        return self.clue.split()[0] if self.rule == "bumper.own-house" else ""


def bad_landing(game: Rack, puzzle: PuzzleLike, shot: Shot) -> Failure | None:
    """What rules a legal shot out on any grid."""
    if shot.end.sees(shot.start):
        return Failure("bumper.own-house", str(shared_house(shot.start, shot.end)))
    if shot.end != shot.start and shot.length != 5 and SET not in puzzle.off and shot.end in game.cells():
        return Failure("bumper.other-ball", SET)
    return None


class Attempts:
    """All the ways to roll one digit along one arrow, when none of them works."""

    def __init__(self, game: Rack, board: Board, arrow: Arrow, digit: int) -> None:
        self.game, self.board, self.arrow, self.digit = game, board, arrow, digit
        aims = [Aim.CENTRE] if ENGLISH in board.book.puzzle.off else list(Aim)
        table = game.table_for(board.book.puzzle.off)
        tried = (shot for aim in aims for shot in table.trace(arrow.ball.cell, arrow.direction, aim, digit))
        # Until the first bounce the aim makes no difference.
        shots = [shot for shot in tried if shot.hits or shot.aim is Aim.CENTRE]
        # Half a fork that points off the table is no fork to a player.
        on_table = [shot for shot in shots if shot.fault is not Fault.OFF_THE_TABLE]
        self.shots = [s for s in shots if s in on_table or all(other.aim is not s.aim for other in on_table)]

    @property
    def straight(self) -> bool:
        return self.shots[0].legal and not self.shots[0].hits

    @property
    def likeness(self) -> object:
        """Digits that fail alike share a step."""
        if self.straight:
            return "straight"
        if any(shot.legal for shot in self.shots):
            return self.digit
        return frozenset((shot.aim, shot.fault, shot.end) for shot in self.shots)

    @cached_property
    def failures(self) -> list[tuple[Shot, Failure]]:
        def failure(shot: Shot) -> Failure:
            if not shot.legal:
                return Failure("bumper.no-shot")
            return bad_landing(self.game, self.board.book.puzzle, shot) or Failure("bumper.shot")

        return [(shot, failure(shot)) for shot in self.shots]

    @property
    def clauses(self) -> Iterator[str]:
        return (CLAUSES[shot.fault] for shot in self.shots if shot.fault in CLAUSES)

    @property
    def cites(self) -> tuple[str, ...]:
        return self.arrow.name, *(failure.clue for _, failure in self.failures if failure.clue)
