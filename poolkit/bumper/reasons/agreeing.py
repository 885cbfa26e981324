"""A ball's digit is not known yet, but every shot that one arrow has left does the same to some other cell."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.bumper.balls import SET
from poolkit.bumper.reasons.arrows import SHOTS, AboutArrow, Shooting, endings_of, places_of
from poolkit.bumper.reasons.boards import MOST_BOARDS, by_board, crowded, drawn
from poolkit.bumper.reasons.endings import Roll
from poolkit.grid import Cell
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import cant, houses_between, same
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import a, capital, either
from poolkit.support.groups import (
    ALL_DIGITS,
    IN_CELL,
    Group,
    cells_in,
    cleared_by,
    digits_in,
    one,
    pencil,
    singly,
    union,
)

MOST_DIGITS = 4
MOST_PLACES = 8  # where its shots end, whether or not they work


@dataclass(frozen=True, eq=False)
class ShotsAgree(AboutArrow):
    stops: Group
    balls: tuple[Cell, ...]  # none, if the ball set is switched off

    rule = "bumper.shots-agree"
    level = Level.LOCKED
    chapter = SHOTS

    def cites(self) -> Iterable[str]:
        yield from super().cites()
        losers = cells_in(self.gone)
        yield from houses_between((self.arrow.ball.cell, *cells_in(self.stops)), losers)
        if set(losers).intersection(self.balls):
            yield SET

    def outdated(self, alive: Group) -> bool:
        marks = pencil([self.arrow.ball.cell], (each.digit for each in self.rolls))
        return bool((self.stops | marks) & ~alive)

    def tell(self, sheet: Sheet) -> Telling:
        cell = self.arrow.ball.cell
        rolls = [each for each in self.rolls if each.digit in sheet.digits(cell)]
        gone = self.gone & sheet.alive
        [loser] = cells_in(gone)
        filling = [each.digit for each in rolls if cells_in(each.stops & sheet.alive) == (loser,)]
        sentences = [f"Follow {self.arrow}."]
        if filling:
            sentences.append(f"{capital(either([a(filling[0]), *filling[1:]]))} can stop only on {loser}.")
        sentences += (self._reaching(each, loser, sheet) for each in rolls if each.digit not in filling)
        sentences.append(f"{'Either way' if len(rolls) == 2 else 'Whichever it is'}, {cant(gone)}.")
        marks, insets = drawn(by_board(endings_of(rolls), MOST_BOARDS), rolls, sheet, Shade((loser,)))
        return Telling(" ".join(sentences), marks, (cell, loser), insets)

    def _reaching(self, roll: Roll, loser: Cell, sheet: Sheet) -> str:
        """How the ball's digit, if it is this one, is kept out of a cell that its shot misses."""
        subject = capital(a(roll.digit))
        stops = cells_in(roll.stops & sheet.alive)
        if not all(stop.sees(loser) for stop in stops):
            ball = self.arrow.ball.cell
            why = f"is in {same(ball, loser)}" if ball.sees(loser) else "leaves none for another ball"
            return f"{subject} on the ball {why}."
        houses = dict.fromkeys(houses_between(stops, [loser]))
        return f"{subject} can stop only on {either(stops)}, in {either(houses)}."


class Agreeing(Idea):
    level = Level.LOCKED
    least = 2

    def __init__(self, shooting: Shooting, balls: tuple[Cell, ...]) -> None:
        super().__init__(shooting.watch)
        self.shooting, self.balls = shooting, balls

    def look(self, alive: Group) -> Iterator[Finding]:
        cell = self.shooting.cell
        rolls = tuple(self.shooting.rolls[digit] for digit in digits_in(alive, cell))
        # A digit with no shot is crossed out first, and a known digit's landing is simpler.
        if not 1 < len(rolls) <= MOST_DIGITS or not all(each.stops & alive for each in rolls):
            return
        gone = ALL_DIGITS & ~IN_CELL[cell]
        for each in rolls:
            others = pencil(self.balls, [each.digit]) if each.digit != 5 else 0
            for stop in singly(each.stops & alive):
                gone &= cleared_by(stop | one(cell, each.digit)) | others
        if gone and places_of(rolls) <= MOST_PLACES and not any(map(crowded, by_board(endings_of(rolls), MOST_BOARDS))):
            stops = union(each.stops for each in rolls)
            uses = (IN_CELL[cell] | stops) & ~alive
            effort = 1 + 0.8 * sum(each.effort for each in rolls)
            for loser in cells_in(gone):
                lost = gone & IN_CELL[loser]
                yield ShotsAgree(
                    self.shooting.arrow, rolls, stops & alive, self.balls, gone=lost, uses=uses, effort=effort
                )
