"""Why an arrow has no shot of some length, aim by aim."""

from __future__ import annotations

from collections.abc import Sequence

from poolkit.bumper.attempts import Attempts, Failure
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.engine.phrases import blocker
from poolkit.engine.wording import Reason
from poolkit.english import capital, counted, either, first_to_fit, listed
from poolkit.scene import Mark, Shade


class AttemptWording:
    def __init__(self, attempts: Attempts) -> None:
        self.board, self.arrow, self.digit = attempts.board, attempts.arrow, attempts.digit
        self.shots, self.failures, self.straight = attempts.shots, attempts.failures, attempts.straight

    def why(self, shot: Shot, failure: Failure) -> tuple[str, tuple[Mark, ...]]:
        """What follows 'stops on R2C8, ', and what shows it."""
        if not shot.legal:
            return "", ()
        if failure.rule == "bumper.own-house":
            return f"in the ball's own {failure.clue.split()[0]}", (Shade((shot.end,), "blocker"),)
        if failure.rule == "bumper.other-ball":
            return "which is another ball (only 5 repeats)", (Shade((shot.end,), "blocker"),)
        if self.digit in self.board.digits(shot.end):
            return "but that shot is already ruled out", ()
        return blocker(self.board, shot.end, self.digit)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """In a wide fan, one English stands for both where they fare alike, and only legal shots are counted out."""
        wide = len(self.shots) > 6
        mirrored = wide and self._fate(Aim.LEFT) == self._fate(Aim.RIGHT)
        marks: list[Mark] = [Shade((self.arrow.ball.cell,), "focus")]
        for shot, failure in self.failures:
            if not (mirrored and shot.aim is Aim.RIGHT):
                marks += (
                    shot.trail()._replace(closed=True, counts=shot.legal or not wide),
                    *self.why(shot, failure)[1],
                )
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
            f"stops on {shot.end}, {self.why(shot, failure)[0]}"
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


def no_shot(failed: Sequence[Attempts]) -> Reason:
    """Why the ball can't hold these digits, which fail alike."""
    batch = [AttemptWording(attempts) for attempts in failed]
    last, digits = batch[-1], either(attempts.digit for attempts in batch)
    opening = capital(f"{last.arrow.ball} can't be {digits}")
    way = last.arrow.direction.word
    if last.straight and len(batch) > 1:
        stops = "; ".join(f"{each.digit} {each.aim_by_aim.removeprefix('it ')}" for each in batch)
        text = first_to_fit(f"{opening}. Rolling {way}, {stops}.", f"{opening}: no roll {way} has a cell to stop on.")
        marks = (*last.marks, *(mark for each in batch for mark in each.why(*each.failures[0])[1]))
    else:
        rolling = f"Rolling {counted(last.digit, 'cell') if len(batch) == 1 else 'that far'} {way}"
        text = first_to_fit(*(f"{opening}. {rolling}, {why}." for why in (last.aim_by_aim, last.in_short)))
        marks = last.marks
    # The step is named for the subtlest thing that it needs.
    rules = {failure.rule for each in batch for _, failure in each.failures}
    rule = next(r for r in ("bumper.shot", "bumper.other-ball", "bumper.own-house", "bumper.no-shot") if r in rules)
    return Reason(rule, text, marks, "2.3")
