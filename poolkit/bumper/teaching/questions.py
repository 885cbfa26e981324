"""Questions on where a shot stops, and the slip behind a wrong answer."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import count
from random import Random

from poolkit.bumper.shot import Aim, Fault, Shot, lone_ball
from poolkit.bumper.table import Table
from poolkit.bumper.teaching.trial import hit_label
from poolkit.bumper.walls import NEXT, ON_TABLE, SLANTS, along_slant
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction
from poolkit.pictures.scene import Label, Mark, Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.support.grammar import a, either


class Slip(StrEnum):
    """The usual mistakes, each worded to follow 'You may have'."""

    COUNTED_START = "counted the start"
    ENGLISH_TWICE = "used English at the second hit"
    SWAPPED = "swapped left and right"
    NO_ENGLISH = "left out the English"
    HIT_TWICE = "hit an obstacle twice"
    TOO_FAR = "counted one cell too many"
    # These lead to "no legal shot".
    ONE_FORK = "followed only one side of the fork"
    REVISIT = "taken a second visit for a second hit"
    STOPPED = "thought that a ball can't stop on an obstacle"
    IN_HOLE = "thought that a ball can't stop in a hole"
    OWN_HOUSE = "ruled out a stop in the ball's own row, column or box"
    BOUNCE = "ruled out a legal bounce"


ADVICE = {
    Slip.COUNTED_START: "The first cell that the ball rolls into is count 1 (2.3).",
    Slip.ENGLISH_TWICE: "The aim matters at the first hit only; every later bounce is a centre one (4.1).",
    Slip.SWAPPED: "Left and right are the shooter's, who faces the way that the ball rolls (3.4.1, 3.4.2).",
    Slip.NO_ENGLISH: "At the first hit, English turns the ball back toward the shooter, 45 degrees to one side (3.4).",
    Slip.HIT_TWICE: "No obstacle is hit twice in one shot, not even by stopping on it (4.2).",
    Slip.TOO_FAR: "Each cell that the ball rolls into counts, even one where it bounces (2.3, 3.1).",
    Slip.IN_HOLE: "It may, on its last count. Only a ball that sinks early has no shot (4.4).",
    Slip.ONE_FORK: "One legal side is enough (3.3.2).",
    Slip.REVISIT: "A ball may cross a cell again (2.3). Only hitting one obstacle twice is barred (4.2).",
    Slip.STOPPED: "It may, unless it has hit that one before (4.2, 4.3).",
    Slip.OWN_HOUSE: "Sudoku would forbid that stop, but the shot itself is legal.",
    Slip.BOUNCE: "Only head-on English (3.4.4), a hole (4.4) or a second hit (4.2) would end this shot early.",
}
TRIES = 2000  # random shots to try for one question
UNREPEATED = 200  # questions before one may come again


@dataclass(frozen=True)
class ShotQuestion(Shown):
    """Where does this shot stop? A guess is a cell, or None for 'no legal shot'."""

    table: Table
    start: Cell
    arrow: Direction
    aim: Aim
    length: int

    @cached_property
    def shots(self) -> list[Shot]:
        return self.table.trace(self.start, self.arrow, self.aim, self.length)

    @cached_property
    def answers(self) -> set[Cell | None]:
        """Either fork will do."""
        return {shot.end for shot in self.shots if shot.legal} or {None}

    @cached_property
    def traps(self) -> dict[Slip, set[Cell]]:
        """Where each slip would land the ball."""
        aim, length = self.aim, self.length
        second_hits = {shot.end for shot in self.shots if shot.fault is Fault.SECOND_HIT}
        lands = {
            Slip.HIT_TWICE: (self._ends(length, aim) | second_hits) - {shot.end for shot in self.shots if shot.legal},
            Slip.COUNTED_START: self._ends(length - 1, aim),
        }
        if aim is not Aim.CENTRE:
            lands[Slip.SWAPPED] = self._ends(length, Aim.LEFT if aim is Aim.RIGHT else Aim.RIGHT)
            lands[Slip.ENGLISH_TWICE] = self._ends(length, aim, aim) | self._ends(length, *[aim] * length)
            lands[Slip.ENGLISH_TWICE] -= self._ends(length, aim)  # with one hit, it is no slip
            lands[Slip.NO_ENGLISH] = self._ends(length)
        return {slip: cells for slip, cells in lands.items() if cells}

    def slip(self, guess: Cell | None) -> Slip | None:
        if guess in self.answers:
            return None
        if guess:
            lands = self.traps | {Slip.TOO_FAR: self._ends(self.length + 1, self.aim)}
            return next((slip for slip, cells in lands.items() if guess in cells), None)
        return self._why_missed()

    def _why_missed(self) -> Slip:
        """The likeliest reason to answer that a legal shot is none."""
        shot = next(shot for shot in self.shots if shot.legal)
        cells = (shot.start, *shot.path)
        other = Aim.LEFT if self.aim is Aim.RIGHT else Aim.RIGHT
        heading = next(way for way in Direction if cells[-2].step(way) == shot.end)
        if shot.end in self.table.holes:
            return Slip.IN_HOLE
        if not all(fork.legal for fork in self.shots):
            return Slip.ONE_FORK
        if self.aim is not Aim.CENTRE and None in replace(self, aim=other).answers:
            return Slip.SWAPPED
        if None in replace(self, aim=Aim.CENTRE).answers:
            return Slip.NO_ENGLISH
        if len(set(cells)) < len(cells):
            return Slip.REVISIT
        if self.table.obstacle(shot.end, heading):
            return Slip.STOPPED
        if shot.end.sees(shot.start):
            return Slip.OWN_HOUSE
        return Slip.BOUNCE

    def scene(self) -> Scene:
        ball = lone_ball(self.table, self.start, self.arrow, self.length)
        words = f"The ball on {self.start} holds {a(self.length)} and rolls {self.arrow.word}, {self.aim.manner}."
        return replace(ball, title="Where does it stop?", caption=words)

    def revealed(self, guess: Cell | None) -> Scene:
        """The shot itself, and what to make of the guess."""
        right = guess in self.answers
        cells = sorted(filter(None, self.answers))
        words = [f"It stops on {either(cells)}." if cells else "There is no legal shot."]
        if slip := self.slip(guess):
            you = f"To reach {guess}, you" if guess else "You"
            words.append(f"{you} may have {slip}. {ADVICE[slip]}")
        marks: list[Mark] = [Shade(tuple(cells), "focus")]
        for shot in self.shots:
            marks += [*shot.marks(), *map(hit_label, shot.hits)]
            words.append(shot.text)
        if guess:
            marks += [Shade((guess,), "focus" if right else "blocker"), Label(guess, "you")]
        return self.scene().marked(*marks, title="Right" if right else "Not quite", caption="\n".join(words))

    def _ends(self, length: int, *aims: Aim) -> set[Cell]:
        return set(_careless(self.table, self.start, self.arrow, length, aims))


def _careless(table: Table, cell: Cell, heading: Direction, length: int, aims: tuple[Aim, ...]) -> Iterator[Cell]:
    """Where a player lands who forgets 4.2, and takes these aims at the first hits."""
    ahead = NEXT[cell].get(heading)
    if not length:
        yield cell
    elif ahead and cell not in table.holes and not along_slant(cell, ahead):
        if length == 1 or not table.obstacle(ahead, heading):
            yield from _careless(table, ahead, heading, length - 1, aims)
            return
        for hit in table.bounces(ahead, heading, aims[0] if aims else Aim.CENTRE):
            if hit.leaves:
                yield from _careless(table, ahead, hit.leaves, length - 1, aims[1:])


def questions(table: Table, seed: int, english: bool) -> Iterator[ShotQuestion]:
    """Endless questions, which grow longer over the first five. From the third, about one in five has no legal shot."""
    rng = Random(seed)
    starts = sorted(ON_TABLE - SLANTS.keys() - table.holes - table.bumpers)
    if not starts:
        raise PuzzleError("The table has no free cell to start a shot from. Take some bumpers or holes away.")
    asked: deque[ShotQuestion] = deque(maxlen=UNREPEATED)
    for number in count():
        aims = [Aim.LEFT, Aim.RIGHT] if english and number % 4 != 3 else [Aim.CENTRE]
        trick = number > 1 and rng.random() < 0.2
        wanted = [number + 1] if number < 2 else [1, 2, 3]  # bounces
        for attempt in range(TRIES):
            start = rng.choice(starts)
            length = rng.randint(3, min(4 + number, 8))
            question = ShotQuestion(table, start, rng.choice(list(NEXT[start])), rng.choice(aims), length)
            bounces = max(len(shot.hits) for shot in question.shots)
            suits = (None in question.answers) == trick and bounces in wanted
            new = question not in asked or attempt > TRIES * 3 // 4  # a crowded table may have few
            if (suits or attempt > TRIES // 2) and new and _fair(question):
                asked.append(question)
                yield question
                break
        else:
            raise PuzzleError("This table is too crowded for a quiz. Take some bumpers or holes away.")


def _fair(question: ShotQuestion) -> bool:
    """It bounces, forks at most once, and no two slips, nor a slip and the answer, land on one cell."""
    shots = question.shots
    if len(shots) > 2 or not all(shot.hits and shot.fault in (None, Fault.SECOND_HIT) for shot in shots):
        return False
    lands = [*question.answers, *(cell for cells in question.traps.values() for cell in cells)]
    return len(set(lands)) == len(lands)
