"""The ball set, the colour sums, and Bumper Pool's news."""

from collections.abc import Iterator, Sequence

from poolkit.bumper.reasons.ball_set import FewBalls
from poolkit.bumper.reasons.colours import TOTAL, Colour
from poolkit.bumper.reasons.story.balls import BALLS, FirstMarks, OneBall
from poolkit.bumper.reasons.story.shots import AllShots, Shots
from poolkit.grid import Cell
from poolkit.reasoning.idea import Finding
from poolkit.reasoning.passage import Passage, Teller
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark
from poolkit.reasoning.step import Step
from poolkit.sudoku.reasons.story import Filled, Filling, Pair
from poolkit.sudoku.reasons.subsets import Subset
from poolkit.support.grammar import a, capital, listed
from poolkit.support.groups import Group, cells_in, pencil, size


class BallSet(Passage[FewBalls]):
    kinds = (FewBalls,)
    theme = BALLS

    @property
    def weight(self) -> float:
        return 4.5 if self.named else 1

    def title(self) -> str:
        digit = self.found[0].digit
        return "Which balls are the 5s?" if digit == 5 else f"Which ball is the {digit}?"

    def aim(self) -> str:
        digit = self.found[0].digit
        return "Two balls have to be 5s." if digit == 5 else f"Some ball has to be the {digit}."

    def clause(self, found: FewBalls, step: Step) -> str:
        cells = cells_in(found.places)
        if found.broken:
            return "no two balls can be the 5s" if found.digit == 5 else f"no ball can be {found.digit}"
        if found.placed:
            if cells[1:]:
                return f"{listed(cells)} must be the 5s, as no other ball can"
            return f"{cells[0]} must be the {found.digit}, as no other ball can"
        return f"only the balls on {listed(cells)} can be {found.digit}, so {self.result(step)}"


class BallPair(Pair):
    theme = BALLS

    @classmethod
    def tells(cls, found: Finding) -> bool:
        return found.rule == FewBalls.rule and super().tells(found)

    def title(self) -> str:
        return f"Which balls are the {listed(self.found[0].digits)}?"

    def where(self, found: Subset) -> str:
        return "among the balls"


class Colours(Filling):
    theme = BALLS

    @classmethod
    def tells(cls, found: Finding) -> bool:
        return isinstance(found, Filled) and isinstance(found.holding, Colour)

    @classmethod
    def subject(cls, found: Filled) -> object:
        return None

    def aim(self) -> str:
        return "Enough is known of the balls for the colour sums to bite."

    def title(self) -> str:
        colours = {found.holding.colour for found in self.found if isinstance(found.holding, Colour)}
        return f"{capital(colours.pop()) if len(colours) == 1 else 'Each colour'} adds to {TOTAL}"


class BumperTeller(Teller):
    passages = (FirstMarks, OneBall, Shots, AllShots, BallSet, BallPair, Colours)

    def __init__(self, balls: tuple[Cell, ...]) -> None:
        self.count = len(balls)
        self.balls = pencil(balls)

    def stars(self, sheet: Sheet) -> Group:
        return self.balls

    def fallen(self, stars: Group, singles: Sequence[Step]) -> str:
        steps = [step for step in singles if step.findings[0].placed & stars]
        digits = [mark for step in steps for mark in step.placed]
        if all(isinstance(step.findings[0], LastMark) for step in steps):
            (ball, its_digit), *rest = digits
            left = [f"{a(its_digit)} for the ball on {ball}", *(f"{a(digit)} for {cell}" for cell, digit in rest)]
            return f"That leaves only {listed(left, most=self.count)}."
        settled = listed((f"{cell} is {digit}" for cell, digit in digits), most=self.count)
        by = "Sudoku and the ball set then settle more balls" if digits[1:] else "Sudoku then settles a ball"
        return f"{by}: {settled}."

    def news(self, before: Sheet, after: Sheet) -> Iterator[str]:
        if size(before.placed & self.balls) < size(after.placed & self.balls) == self.count:
            yield "All ten balls are now known."
