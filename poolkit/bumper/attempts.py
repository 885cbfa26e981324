"""Why an arrow has no shot of some length, aim by aim."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from poolkit.bumper.balls import ENGLISH, SET, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.clues import PuzzleLike
from poolkit.engine.book import Board
from poolkit.engine.moves import Reason
from poolkit.engine.phrases import blocker
from poolkit.english import capital, counted, either, first_to_fit, listed
from poolkit.grid import shared_house
from poolkit.scene import Mark, Shade


class Failure(NamedTuple):
    rule: str
    why: str  # follows "stops on R2C8, "
    clue: str = ""
    marks: tuple[Mark, ...] = ()


def doom(game: Rack, puzzle: PuzzleLike, shot: Shot) -> Failure | None:
    """What rules a legal shot out on any grid."""
    if shot.end.sees(shot.start) and (house := shared_house(shot.start, shot.end)):
        return Failure("bumper.own-house", f"in the ball's own {house.kind}", str(house))
    if shot.end != shot.start and shot.length != 5 and SET not in puzzle.off and shot.end in game.cells():
        return Failure("bumper.other-ball", "which is another ball (only 5 repeats)", SET)
    return None


class Attempts:
    """All the ways to roll one digit along one arrow, when none of them works."""

    def __init__(self, game: Rack, board: Board, arrow: Arrow, digit: int) -> None:
        self.game, self.board, self.arrow, self.digit = game, board, arrow, digit
        aims = [Aim.CENTRE] if ENGLISH in board.book.puzzle.off else list(Aim)
        tried = (shot for aim in aims for shot in game.table.trace(arrow.ball.cell, arrow.direction, aim, digit))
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
        return self.digit if any(shot.legal for shot in self.shots) else self.aim_by_aim

    def failure(self, shot: Shot) -> Failure:
        board, end = self.board, shot.end
        if not shot.legal:
            return Failure("bumper.no-shot", "")
        if found := doom(self.game, board.book.puzzle, shot):
            return found._replace(marks=(Shade((end,), "blocker"),))
        if self.digit in board.digits(end):
            return Failure("bumper.shot", f"but that shot was closed {board.when_closed(shot)}")
        why, marks = blocker(board, end, self.digit)
        return Failure("bumper.shot", why, marks=marks)

    @cached_property
    def failures(self) -> list[tuple[Shot, Failure]]:
        return [(shot, self.failure(shot)) for shot in self.shots]

    @property
    def cites(self) -> tuple[str, ...]:
        return self.arrow.name, *(failure.clue for _, failure in self.failures if failure.clue)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """In a wide fan, one English stands for both where they fare alike, and only legal shots are counted out."""
        wide = len(self.shots) > 6
        mirrored = wide and self._fate(Aim.LEFT) == self._fate(Aim.RIGHT)
        marks: list[Mark] = [Shade((self.arrow.ball.cell,), "focus")]
        for shot, failure in self.failures:
            if not (mirrored and shot.aim is Aim.RIGHT):
                marks += (shot.trail()._replace(closed=True, counts=shot.legal or not wide), *failure.marks)
        return tuple(marks)

    @property
    def aim_by_aim(self) -> str:
        told = {aim: self._fate(aim) for aim in dict.fromkeys(shot.aim for shot in self.shots)}
        if not self.shots[0].hits:
            return f"it {told[Aim.CENTRE]}"
        if Aim.LEFT in told and len(set(told.values())) == 1:
            return f"whatever the aim, it {told[Aim.CENTRE]}"
        if Aim.LEFT in told and told[Aim.LEFT] == told[Aim.RIGHT]:
            return f"the centre shot {told[Aim.CENTRE]}; with either English it {told[Aim.LEFT]}"
        return "; ".join(f"{aim.phrase} {fate}" for aim, fate in told.items())

    def _fate(self, aim: Aim) -> str:
        forks = [(shot, failure) for shot, failure in self.failures if shot.aim is aim]
        twice = sorted({shot.end for shot, _ in forks if shot.fault is Fault.SECOND_HIT})
        fates = dict.fromkeys(
            f"stops on {shot.end}, {failure.why}"
            if shot.legal
            else f"hits {either(twice)} twice (4.2)"
            if shot.fault is Fault.SECOND_HIT and len(twice) > 1
            else shot.ending
            for shot, failure in forks
        )
        opening = "forks: one way it " if len(fates) > 1 else "forks, and every way " if len(twice) > 1 else ""
        return opening + ", another it ".join(fates)

    @property
    def in_short(self) -> str:
        """For a fan too wide to go through: the landing cells, by what is wrong with them."""
        wrong = {
            "bumper.own-house": "in the ball's own row, column or box",
            "bumper.other-ball": "on another ball",
            "bumper.shot": f"where {self.digit} is ruled out",
        }
        ends = {why: sorted({s.end for s, f in self.failures if f.rule == rule}) for rule, why in wrong.items()}
        stops = either(f"{why} ({listed(cells)})" for why, cells in ends.items() if cells)
        faults = listed(dict.fromkeys(shot.fault for shot in self.shots if shot.fault))
        if not stops:
            return f"every shot is illegal ({faults})"
        return f"every shot stops {stops}" + (f", or is illegal ({faults})" if faults else "")

    @staticmethod
    def tell(batch: list[Attempts]) -> Reason:
        last, digits = batch[-1], either(attempts.digit for attempts in batch)
        opening = capital(f"{last.arrow.ball} can't be {digits}")
        way = last.arrow.direction.word
        if last.straight and len(batch) > 1:
            stops = "; ".join(f"{each.digit} {each.aim_by_aim.removeprefix('it ')}" for each in batch)
            text = first_to_fit(
                f"{opening}. Rolling {way}, {stops}.", f"{opening}: no roll {way} has a cell to stop on."
            )
            marks = (*last.marks, *(mark for each in batch for mark in each.failures[0][1].marks))
        else:
            rolling = f"Rolling {counted(last.digit, 'cell') if len(batch) == 1 else 'that far'} {way}"
            text = first_to_fit(*(f"{opening}. {rolling}, {why}." for why in (last.aim_by_aim, last.in_short)))
            marks = last.marks
        # The step is named for the subtlest thing that it needs.
        rules = {failure.rule for each in batch for _, failure in each.failures}
        rule = next(r for r in ("bumper.shot", "bumper.other-ball", "bumper.own-house", "bumper.no-shot") if r in rules)
        return Reason(rule, text, tuple(clue for each in batch for clue in each.cites), marks, "2.3")
