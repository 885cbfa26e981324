"""What the shot lab shows: one arrow's shots on a bare table, or at a step of a solve."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from poolkit.bumper.shot import Aim, Fault, Hit, Shot, lone_ball
from poolkit.bumper.table import Table
from poolkit.bumper.walls import NEXT, ON_TABLE
from poolkit.errors import PuzzleError
from poolkit.grid import DIGITS, Cell, Direction, steps_apart
from poolkit.pictures.scene import Label, Mark, Scene, Shade, Trail
from poolkit.pictures.shown import Shown
from poolkit.solves.explain import Walk
from poolkit.support.grammar import capital, counted, either, listed


@dataclass(frozen=True)
class TrialShot(Shown):
    """A shot to try. With no aim it tries all three, and with no length every length."""

    table: Table
    start: Cell
    arrow: Direction
    aim: Aim | None
    length: int | None

    def __post_init__(self) -> None:
        self.table.trace(self.start, self.arrow, Aim.CENTRE, 1 if self.length is None else self.length)  # or refuse

    @property
    def shots(self) -> list[Shot]:
        """Of one length, legal or not; of every length, the legal ones."""
        if self.length is None:
            legal = self.table.shots(self.start, self.arrow)
            aimed = (shot for shot in legal if self.aim in (None, shot.aim) or not shot.hits)
            return sorted(aimed, key=lambda shot: (shot.length, shot.aim))
        aims = [self.aim] if self.aim else Aim
        tried = [shot for aim in aims for shot in self.table.trace(self.start, self.arrow, aim, self.length)]
        return tried if any(shot.hits for shot in tried) else tried[:1]

    def head_on(self) -> TrialShot:
        """The nearest shot that 3.4.4 forbids, with a run-up if there is one."""
        aim = Aim.RIGHT if self.aim is Aim.RIGHT else Aim.LEFT
        for start in sorted(ON_TABLE - self.table.holes, key=lambda cell: (steps_apart(cell, self.start), cell)):
            tried = [shot for way in NEXT[start] for shot in self.table.trace(start, way, aim, 5)]
            if forbidden := [shot for shot in tried if shot.fault is Fault.HEAD_ON_ENGLISH]:
                shot = max(forbidden, key=lambda shot: len(shot.path))
                return TrialShot(self.table, shot.start, shot.arrow, aim, shot.length)
        raise PuzzleError("No ball can meet a wall head on, on this table. Take a bumper or a hole away.")

    def scene(self) -> Scene:
        shots = self.shots
        board = lone_ball(self.table, self.start, self.arrow, self.length)
        marks = (*self._ghosts(shots), *_marks(shots, labelled=self.length is not None))
        return self._on(board, marks, self._words(shots))

    def _ghosts(self, shots: list[Shot]) -> list[Trail]:
        """Beside one shot with English, where the centre shot would have gone from the first hit."""
        if self.aim in (None, Aim.CENTRE) or not self.length or not shots[0].hits:
            return []
        rests = (shot.path[shots[0].hits[0].at - 1 :] for shot in replace(self, aim=Aim.CENTRE).shots)
        return [Trail(rest, "ghost") for rest in rests if len(rest) > 1]

    def during(self, walk: Walk, at: int) -> Scene:
        """The same on the board before a step: which shots still live, and what closed the others."""
        board = walk.board(at)
        shots = self.shots
        catalogue = board.book.catalogue.entries
        if not any(shot in catalogue for shot in self.table.shots(self.start, self.arrow)):
            note = "The puzzle has no such arrow, so this is only practice. Click a ball to see its shots."
            return self._on(board.scene(), _marks(shots, self.length is not None), [note, *self._words(shots)])
        listed_as = {shot: shot.listed for shot in shots if shot.legal}
        entered = {shot: entry for shot, entry in listed_as.items() if entry in catalogue}
        live = [shot for shot, entry in entered.items() if entry in board]
        if self.length is None:
            words = [f"Before step {at}, {len(live)} of {counted(len(entered), 'shot')} still live."]
            if live:
                words.append(f"Alive: {listed(map(_brief, live), most=40)}.")
            if hopeless := [shot for shot, entry in entered.items() if entry not in walk.board(0)]:
                words.append(f"No grid fits {listed(map(_brief, hopeless), most=40)}.")
            for step in walk[:at]:
                if closed := [s for s, entry in entered.items() if entry in step.before and entry not in step.after]:
                    words.append(f"Step {step.index} ({step.name}) closed {listed(map(_brief, closed), most=40)}.")
            if len(live) < len(entered):
                words.append("Choose a length to read why.")
            return self._on(board.scene(), _marks(live, False), words)
        words = self._words(shots)
        for shot, entry in listed_as.items():
            if shot not in entered:
                words.append(f"{capital(shot.phrase)} is not in play: English is switched off.")
            elif shot in live:
                words.append(f"{capital(shot.phrase)} is still alive before step {at}.")
            elif not clash(shot):  # that has been said
                words.append(walk.why_not(entry, at=at).text)
        trails = (mark for shot in shots for mark in shot.marks(closed=shot not in live))
        return self._on(board.scene(), (*trails, *_clauses(shots)), words)

    def _on(self, board: Scene, marks: tuple[Mark, ...], words: list[str]) -> Scene:
        aim = "every aim" if self.aim is None else self.aim.label
        length = counted(self.length, "cell") if self.length else "every length"
        title = f"{self.start} {self.arrow.word}, {aim}, {length}"
        return board.marked(Shade((self.start,), "focus"), *marks, title=title, caption="\n".join(words))

    def _words(self, shots: list[Shot]) -> list[str]:
        if self.length is None:
            return [f"{n}: {self._stops([shot for shot in shots if shot.length == n])}." for n in DIGITS]
        words = []
        for shot in shots:
            told = shot.text if self.aim and len(shots) == 1 else _in_short(shot, shots)
            if way := _forbidden(shot):
                told += f" The plain line shows the forbidden turn {way.word}."
            words.append(told)
        words += dict.fromkeys(f"No puzzle can use {shot.end}: {clash(shot)}." for shot in shots if clash(shot))
        if self.aim is not Aim.CENTRE and shots[0].legal and not shots[0].hits:
            words.append("It makes no bounce, so the aim makes no difference.")
        return words

    def _stops(self, shots: list[Shot]) -> str:
        """Of one length: where it can stop, and apart from those, where sudoku won't let it."""

        def stop(shot: Shot) -> str:
            return f"{shot.end} ({shot.aim})" if shot.hits and not self.aim else str(shot.end)

        fine = either(dict.fromkeys(stop(shot) for shot in shots if not shot.own_house), most=12)
        own = (f"{stop(shot)}, in its own {shot.own_house.kind}" for shot in shots if shot.own_house)
        barred = ", nor on ".join(dict.fromkeys(own))
        if fine and barred:
            return f"can stop on {fine}, but not on {barred}"
        if barred:
            return f"can't stop on {barred}"
        return f"can stop on {fine}" if fine else "no legal shot"


def _in_short(shot: Shot, shots: list[Shot]) -> str:
    """One shot of several."""
    subject = capital(shot.aim.phrase)
    forks = [other for other in shots if other.aim is shot.aim]
    if len(forks) > 1:
        subject += f", fork {forks.index(shot) + 1} of {len(forks)}"
    bounces = listed(f"{hit.cell} ({hit.clause})" for hit in shot.hits if hit.leaves)
    course = f"bounces on {bounces}, then {shot.ending}" if bounces else shot.ending
    verdict = "" if shot.legal else " No shot."
    return f"{subject}: it {course}.{verdict}"


def clash(shot: Shot) -> str:
    """Why sudoku forbids a legal shot's stop, if it does."""
    return f"it shares {shot.own_house} with the ball" if shot.own_house else ""


def hit_label(hit: Hit) -> Label:
    """The turn, and the clause that makes it."""
    turn = next((abs(n) for n in range(-135, 181, 45) if hit.arrives.turned(n) is hit.leaves), None)
    return Label(hit.cell, f"{turn}° {hit.clause}" if turn else hit.clause)


def _marks(shots: list[Shot], labelled: bool) -> tuple[Mark, ...]:
    ends = (Shade((shot.end,), "evidence" if shot.legal and not clash(shot) else "blocker") for shot in shots)
    return (*ends, *(mark for shot in shots for mark in shot.marks()), *(_clauses(shots) if labelled else ()))


def _clauses(shots: list[Shot]) -> Iterator[Mark]:
    roomy = len({shot.aim for shot in shots}) == 1  # with every aim, there is no room for the angles
    for shot in shots:
        yield from (hit_label(hit) if roomy else Label(hit.cell, hit.clause) for hit in shot.hits)
        if house := shot.own_house:
            yield Label(shot.end, f"own {house.kind}")
        if way := _forbidden(shot):
            yield Trail((shot.end, shot.end.step(way)), "arrow", closed=True)


def _forbidden(shot: Shot) -> Direction | None:
    """Where head-on English would have sent the ball."""
    if shot.fault is not Fault.HEAD_ON_ENGLISH:
        return None
    way = shot.hits[-1].arrives.turned(-135 if shot.aim is Aim.LEFT else 135)
    return way if way in NEXT[shot.end] else None


def _brief(shot: Shot) -> str:
    english = "" if shot.aim is Aim.CENTRE else f" ({shot.aim})"
    return f"the {shot.length} to {shot.end}{english}"
