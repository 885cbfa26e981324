"""A guide's words and pictures for a whole ball, and for where a shot lands."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from poolkit.bumper.reasons.walk.arrows import ShotChoice
from poolkit.bumper.reasons.walk.attempt_wording import AttemptWording, one_shot, own_houses, table
from poolkit.bumper.reasons.walk.attempts import Attempts
from poolkit.bumper.reasons.walk.ideas import BallDigit, Landing
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.engine.book import Board
from poolkit.engine.phrases import clash, fitting, gathered, placements
from poolkit.engine.wording import Reason, Wording
from poolkit.pictures.scene import Inset, Mark, Shade
from poolkit.support.grammar import a, capital, either
from poolkit.support.groups import IN_CELL, digits_in, singly, union

MOST_FORKS = 3  # in one panel
FEW = 2  # digits whose failures are told in words as well as in the table


def attempt(arrow: ShotChoice, board: Board, digit: int) -> AttemptWording:
    return AttemptWording(Attempts(arrow.game, board, arrow.arrow, digit))


def panels(failed: Sequence[AttemptWording]) -> Iterator[Inset]:
    """For each aim that fails. A short roll is the start of a long one, so one path shows several digits."""
    for aim in Aim:
        tries = [(each, shot, why) for each in failed for shot, why in each.failures if shot.aim is aim and shot.hits]
        tries = [(each, shot, why) for each, shot, why in tries if shot.listed not in each.board]
        # The centre shot's panel shows the wall that forbids English, and the table has the illegal forks.
        twice = [each for each in tries if each[1].fault in (Fault.SECOND_HIT, Fault.SUNK)]
        shown = [each for each in tries if each[1].legal] or sorted(twice, key=lambda each: len(each[1].path))[:1]
        paths = [shot.path for _, shot, _ in shown]
        forks = {path for path in paths if not any(other[: len(path)] == path != other for other in paths)}
        by_digit = (list(same) for _, same in groupby(shown, lambda each: each[0].digit))
        for some in filter(None, [shown] if len(forks) <= MOST_FORKS else by_digit):
            ends: dict[str, dict[int, None]] = {}
            for each, shot, why in some:
                ends.setdefault(each.verdict(shot, why), {})[each.digit] = None
            marks = (mark for each, shot, why in some for mark in (*each.why(shot, why)[1], *shot.marks(closed=True)))
            verdict = "; ".join(f"{', '.join(map(str, digits))}: {fate}" for fate, digits in ends.items())
            yield Inset(f"{some[0][1].start} {some[0][1].arrow}, {aim}", tuple(dict.fromkeys(marks)), verdict)


def causes(failed: Sequence[AttemptWording]) -> str:
    """Where their legal shots stop, if that is quickly said."""
    failures = [each for tried in failed for each in tried.failures]
    own, rules = own_houses(failures), {failure.rule for _, failure in failures}
    where = {"own-house": f"in its own {own}", "other-ball": "on another ball", "shot": "where that digit can't go"}
    ends = [words for rule, words in where.items() if f"bumper.{rule}" in rules]
    return ", or ".join(ends) if len(ends) <= 2 else ""


class BallWording(Wording[BallDigit]):
    def picture(self) -> tuple[Mark, ...]:
        return (Shade((self.move.ball.cell,), "focus"),)

    def digits(self) -> Reason:
        ball, (blamed, quarrels) = self.move.ball, self.about
        failed = {arrow: [attempt(arrow, self.board, digit) for digit in digits] for arrow, digits in blamed.items()}
        lost = digits_in(self.gone, ball.cell)
        left = [digit for digit in self.board.digits(ball.cell) if digit not in lost]
        verdict = f"is {either(left)}" if 0 < len(left) <= len(lost) else f"can't be {either(lost)}"
        rest = [*map(self.quarrel, quarrels)]
        told = (" ".join([*(self.arrow(each, why) for each in failed.values()), *rest]) for why in (True, False))
        text = fitting(*(f"The ball on {ball.cell} {verdict}. {each}" for each in told))
        tried = [each for batch in failed.values() for each in batch]
        rows = [*tried, *(attempt(arrow, self.board, digit) for digit in quarrels for arrow in quarrels[digit])]
        rows += (attempt(arrow, self.board, left[0]) for arrow in blamed if len(left) == 1)
        held = " ".join(map(str, self.board.digits(ball.cell)))
        return self.reason(text, *self.straight(failed))._replace(
            insets=(*(inset for batch in failed.values() for inset in panels(batch)), *map(self.both, quarrels)),
            jottings=(table(f"{ball.cell} could be {held}", rows),),
            pencil=IN_CELL[ball.cell],
        )

    def arrow(self, failed: list[AttemptWording], why: bool) -> str:
        way, digits = failed[0].arrow.direction.word, either(each.digit for each in failed)
        shots = [shot for each in failed for shot in each.shots]
        if all(shot.fault is Fault.SUNK for shot in shots) and len({shot.end for shot in shots}) == 1:
            return f"Rolling {way}, it sinks on {shots[0].end} at count {len(shots[0].path)}."
        stops = ((each, shot) for each in failed for shot, failure in each.failures if failure.rule == "bumper.shot")
        if any(each.digit in self.board.digits(shot.end) for each, shot in stops):  # an earlier beat closed that one
            return f"{capital(way)} has no shot of {digits} left."
        if why and (len(failed) <= FEW or all(each.straight for each in failed)) and (where := causes(failed)):
            return f"{'Every legal' if any(shot.hits for shot in shots) else 'Rolling'} {digits} {way} stops {where}."
        return f"{capital(way)} has no shot of {digits}."

    def quarrel(self, digit: int) -> str:
        this, that = (self.board.alive & self.move.lengths[digit] & arrow.options for arrow in self.about[1][digit])
        clashes = gathered(clash(self.book, one, other) for one in singly(this) for other in singly(that))
        ways = " and ".join(arrow.arrow.direction.word for arrow in self.about[1][digit])
        return f"As {a(digit)}, its shots {ways} would put {clashes}."

    def both(self, digit: int) -> Inset:
        shots = self.board.alive & self.move.lengths[digit] & union(arrow.options for arrow in self.about[1][digit])
        each = self.book.each(Shot, shots)
        marks = (Shade(tuple(shot.end for shot in each), "blocker"), *(mark for shot in each for mark in shot.marks()))
        return Inset(f"{digit}: two arrows", marks, self.quarrel(digit).partition("would put ")[2].rstrip("."))

    def straight(self, failed: dict[ShotChoice, list[AttemptWording]]) -> Iterator[Mark]:
        """Shots with no bounce go on the big board."""
        for tried in (each for batch in failed.values() for each in batch if not any(shot.hits for shot in each.shots)):
            yield from (*tried.shots[0].marks(closed=True), *tried.why(*tried.failures[0])[1])


class LandingWording(Wording[Landing]):
    def lands(self) -> Reason:
        shots = self.book.each(Shot, self.board.alive & self.move.watch)
        shot, aims = shots[0], {shot.aim for shot in shots}
        text = f"{one_shot(shots)}: {placements(self.placed)}."
        reason = Reason(self.move.rule, text, (Shade((shot.start,), "focus"), *shot.marks()), self.move.clause)
        # If the ball's digit was open, its other digits have to fail too.
        tried = [attempt(self.move.arrow, self.board, digit) for digit in self.board.digits(shot.start)]
        if len(tried) == 1 and tried[0].straight:
            return reason
        others = ((each, other, why) for each in tried for other, why in each.failures if other.aim not in aims)
        marks = (*reason.marks, *(mark for each, other, why in others for mark in each.why(other, why)[1]))
        aimed = table(f"Every aim from {shot.start}", tried)
        return reason._replace(marks=marks, jottings=(aimed,), pencil=IN_CELL[shot.start])


WORDINGS = {BallDigit: BallWording, Landing: LandingWording}
