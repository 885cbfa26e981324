"""Bumper Pool's deductions, in words and pictures."""

from __future__ import annotations

from poolkit.bumper.arrows import BadLandings, ShotChoice
from poolkit.bumper.attempt_wording import AttemptWording, no_shot
from poolkit.bumper.balls import SET
from poolkit.bumper.colours import Fives
from poolkit.bumper.shot import Shot
from poolkit.engine.groups import (
    cells_in,
)
from poolkit.engine.phrases import cant, clash, drawn, rings
from poolkit.engine.wording import ChoiceWording, Reason, Wording
from poolkit.english import a, capital, counted, either, first_to_fit, listed
from poolkit.grid import Cell, shared_house
from poolkit.scene import Mark, Shade

NAMES = {
    "bumper.no-shot": "a length with no legal shot",
    "bumper.own-house": "a shot that stops in the ball's own row, column or box",
    "bumper.other-ball": "a shot that stops on another ball",
    "bumper.shot": "what an arrow's landing cells can hold",
    "bumper.two-arrows": "two arrows that disagree",
    "bumper.last-shot": "an arrow's last landing cell",
    "bumper.landing-house": "shots that all land in one house",
    "bumper.set": "the ball set",
    "bumper.sums": "the colour sums",
}


class ShotWording(ChoiceWording[ShotChoice]):
    @property
    def shots(self) -> list[Shot]:
        return self.book.each(Shot, self.left)

    def subject(self) -> str:
        shots, name = self.shots, self.move.name
        if len(shots) == 1:
            [shot] = shots
            return f"{name} has one shot left: {shot.aim.phrase}, {counted(shot.length, 'cell')} to {shot.end}"
        stops = dict.fromkeys(f"{a(shot.length)} on {shot.end}" for shot in sorted(shots, key=lambda s: s.length))
        return f"{name} has {len(shots)} shots left, which put {either(stops, 6)}"

    def picture(self) -> tuple[Mark, ...]:
        ends = tuple(shot.end for shot in self.shots)
        return Shade((self.move.arrow.ball.cell,), "focus"), Shade(ends), *super().picture()

    def no_shot(self) -> Reason:
        return no_shot(self.move.attempts(self.board, self.gone))

    def sure(self) -> Reason:
        return super().sure()._replace(rule="bumper.last-shot")

    def digits(self) -> Reason:
        shots, gone, opening = self.shots, self.gone, f"{self.subject()}{self.since()}."
        house = shared_house(*(shot.end for shot in shots), *cells_in(gone))
        if house and len({shot.length for shot in shots}) == 1:
            return self.striking(f"{opening} Each lands in {house}, so {cant(gone)}.", rule="bumper.landing-house")
        if {shot.end for shot in shots} == set(cells_in(gone)) and len(cells_in(gone)) == 1:
            return self.striking(f"{opening} So {cant(gone)}.")
        balls = any(region.clue == SET for region in self.book.between(self.left, gone))
        why = f"each shot fills the cell or puts that digit in sight of it{', or on another ball' * balls}"
        opening = f"{opening} Whichever it is, {cant(gone)}"
        return self.striking(first_to_fit(f"{opening}: {why}.", f"{opening}."))

    def disagreement(self) -> Reason:
        book, cell, [other] = self.book, self.move.arrow.ball.cell, self.book.each(Shot, self.gone)
        same_ball = cell in (other.start, other.end)
        mine = [shot for shot in self.shots if not same_ball or shot.length == other.length]
        cases = (f"{s.length} to {s.end} would put {clash(book, book.group([s]), self.gone)}" for s in mine)
        making = f"{cell} is {other.length} and " if same_ball else ""
        opening = f"Two arrows disagree. If {other.claim}, {making}{self.move.name} has no shot"
        why = listed(dict.fromkeys(cases), most=12) or f"it has no {other.length} left"
        text = first_to_fit(f"{opening}: {why}. So that shot is closed.", f"{opening}. So that shot is closed.")
        marks = (*other.marks(closed=True), *(mark for shot in mine for mark in shot.marks()))
        ends = Shade(tuple(shot.end for shot in mine)), Shade((other.start, other.end), "focus")
        return self.reason(text, rule="bumper.two-arrows")._replace(marks=(*ends, *marks))

    def impossible(self) -> Reason:
        reason, arrow = super().impossible(), self.move.arrow
        if len(batch := self.move.attempts(self.board, self.board.alive)) != 1:
            return reason
        only = AttemptWording(batch[0])
        opening = capital(f"{arrow.ball} is {only.digit}, and has no shot {arrow.direction.word}")
        text = first_to_fit(f"{opening}: {only.aim_by_aim}.", f"{opening}: {only.in_short}.")
        return reason._replace(text=text, marks=only.marks)


class LandingWording(Wording[BadLandings]):
    def picture(self) -> tuple[Mark, ...]:
        ends = Shade(tuple(shot.end for shot in self.book.each(Shot, self.gone)), "blocker")
        return Shade((self.move.ball.cell,), "focus"), ends, *drawn(self.book, self.gone, closed=True)

    def landings(self) -> Reason:
        shots, rule = self.book.each(Shot, self.gone), self.about
        lengths = sorted({shot.length for shot in shots})
        stops = "; ".join(f"{n} to {either(sorted({s.end for s in shots if s.length == n}), 4)}" for n in lengths)
        where = "in its own row, column or box" if rule == "bumper.own-house" else "on another ball, unless both are 5"
        return self.reason(
            f"{self.move.ball} can't stop {where}. That closes every shot that rolls {stops}.", rule=rule
        )


class FivesWording(Wording[Fives]):
    @property
    def places(self) -> tuple[Cell, ...]:
        return cells_in(self.board.alive & self.move.fives)

    def picture(self) -> tuple[Mark, ...]:
        return Shade(self.move.balls), *rings(self.board.alive & self.move.fives)

    def strikes(self) -> Reason:
        if self.gone & self.move.fives:
            sure = listed(self.move.sure(self.board.alive))
            return self.reason(f"The two 5s of the ball set are {sure}, so {cant(self.gone)}.")
        return self.reason(f"Two balls are 5, and only {listed(self.places)} can be, so {cant(self.gone)}.")

    def impossible(self) -> Reason:
        if len(sure := self.move.sure(self.board.alive)) > 2:
            return self.reason(f"The ball set has only two 5s, and {listed(sure)} are all 5.")
        who = f"only {self.places[0]}" if self.places else "no ball"
        return self.reason(f"The ball set needs two 5s, and {who} can be 5.")


WORDINGS = {ShotChoice: ShotWording, BadLandings: LandingWording, Fives: FivesWording}
