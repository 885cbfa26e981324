"""Bumper Pool's deductions, in words and pictures."""

from poolkit.bumper.balls import SET
from poolkit.bumper.reasons.walk.arrows import BadLandings, ShotChoice
from poolkit.bumper.reasons.walk.attempt_wording import AttemptWording, no_shot, one_shot, table
from poolkit.bumper.reasons.walk.colours import Fives
from poolkit.bumper.shot import Aim, Shot
from poolkit.engine.phrases import cant, clash, examples, fitting, gathered, rings
from poolkit.engine.wording import ChoiceWording, Reason, Wording
from poolkit.grid import Cell, shared_house
from poolkit.pictures.scene import Inset, Jotting, Mark, Ring, Shade
from poolkit.support.grammar import a, capital, counted, either, listed
from poolkit.support.groups import Group, cells_in, pencil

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
        # "(3.4)" and "(as ...)" would stand side by side.
        if len(shots) == 1 and self.brief and self.placed and (shots[0].aim is Aim.CENTRE or not self.since()):
            return one_shot(shots)
        if len(shots) == 1:
            [shot] = shots
            english = "" if shot.aim is Aim.CENTRE else f", with {shot.aim} English (3.4)"
            return f"{name} has one shot left{english}: {counted(shot.length, 'cell')} to {shot.end}"
        ends = {n: sorted({s.end for s in shots if s.length == n}) for n in sorted({s.length for s in shots})}
        return f"{name} can only put {', or '.join(f'{a(n)} on {either(cells)}' for n, cells in ends.items())}"

    def picture(self) -> tuple[Mark, ...]:
        ends = (Ring(shot.end, shot.length, "focus") for shot in self.shots)
        return Shade((self.move.arrow.ball.cell,), "focus"), *ends, *super().picture()

    def pencilled(self) -> Group:
        return super().pencilled() | pencil([self.move.arrow.ball.cell])

    def jottings(self) -> tuple[Jotting, ...]:
        """Where each aim lands, or why it can't, for each digit that the ball may hold."""
        tried = [AttemptWording(attempts) for attempts in self.move.attempts(self.board, self.board.alive)]
        worth_it = len(tried) <= 4 and not all(each.straight for each in tried)
        return (table(capital(self.move.name), tried),) if worth_it else ()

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
        return self.striking(f"{opening}." if self.brief else fitting(f"{opening}: {why}.", f"{opening}."))

    def disagreement(self) -> Reason:
        book, cell, [other] = self.book, self.move.arrow.ball.cell, self.book.each(Shot, self.gone)
        same_ball = cell in (other.start, other.end)
        mine = [shot for shot in self.shots if not same_ball or shot.length == other.length]
        clashes = [clash(book, book.group([shot]), self.gone) for shot in mine]
        making = f"{cell} is {other.length} and " if same_ball else ""
        opening = f"Two arrows disagree. If {other.claim}, {making}{self.move.name} has no shot"
        ends = either(dict.fromkeys(shot.end for shot in mine))
        why = f"landing on {ends} would put {gathered(clashes)}" if mine else f"it has no {other.length} left"
        text = fitting(f"{opening}: {why}. So that shot is closed.", f"{opening}. So that shot is closed.")
        if self.brief:
            text = fitting(f"Rule out {other.phrase}: for {self.move.name}, {why}.", text)
        supposed = Ring(other.start, other.length, "focus"), Ring(other.end, other.length, "focus")
        marks = (*supposed, *(Ring(shot.end, shot.length, "blocker") for shot in mine))
        cases = tuple(
            Inset(_title(shot), (*supposed, Ring(shot.end, shot.length, "blocker"), *shot.marks(closed=True)), wrong)
            for shot, wrong in zip(mine, clashes, strict=True)
        )
        return Reason("bumper.two-arrows", text, (*marks, *other.marks()), self.move.clause, cases)

    def impossible(self) -> Reason:
        reason, arrow = super().impossible(), self.move.arrow
        if len(batch := self.move.attempts(self.board, self.board.alive)) != 1:
            return reason._replace(insets=()) if reason.jottings else reason
        only = AttemptWording(batch[0])
        opening = capital(f"{arrow.ball} is {only.digit}, and has no shot {arrow.direction.word}")
        text = f"{opening}: {only.told}."
        return Reason(reason.rule, text, only.marks, reason.clause, only.insets, (), pencil([arrow.ball.cell]))


def _title(shot: Shot) -> str:
    return f"{shot.length} {shot.arrow}, {shot.aim.label}"


class BadLandingsWording(Wording[BadLandings]):
    def picture(self) -> tuple[Mark, ...]:
        ends = Shade(tuple(shot.end for shot in self.book.each(Shot, self.gone)), "blocker")
        return Shade((self.move.ball.cell,), "focus"), ends

    def landings(self) -> Reason:
        shots, rule = self.book.each(Shot, self.gone), self.about
        lengths = sorted({shot.length for shot in shots})
        stops = "; ".join(f"{n} to {either(sorted({s.end for s in shots if s.length == n}), 4)}" for n in lengths)
        where = "in its own row, column or box" if rule == "bumper.own-house" else "on another ball, unless both are 5"
        text = f"{self.move.ball} can't stop {where}. That closes every shot that rolls {stops}."
        reason = self.reason(text, rule=rule)
        cases = []
        for shot in examples(list({(shot.length, shot.end): shot for shot in shots}.values())):
            why = f"own {self.move.failures[shot].house}" if rule == "bumper.own-house" else "another ball"
            marks = Shade((shot.start,), "focus"), Shade((shot.end,), "blocker"), *shot.marks(closed=True)
            cases.append(Inset(_title(shot), marks, f"{shot.end}: {why}"))
        return reason._replace(insets=tuple(cases))


class FivesWording(Wording[Fives]):
    @property
    def places(self) -> tuple[Cell, ...]:
        return cells_in(self.board.alive & self.move.fives)

    def picture(self) -> tuple[Mark, ...]:
        return Shade(self.move.balls), *rings(self.board.alive & self.move.fives, "focus")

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


WORDINGS = {ShotChoice: ShotWording, BadLandings: BadLandingsWording, Fives: FivesWording}
