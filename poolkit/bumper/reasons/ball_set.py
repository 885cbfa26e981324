"""2.1: the balls hold 1 to 9 and a second 5."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.bumper.balls import BALL_SET, SET
from poolkit.bumper.reasons.arrows import BALLS
from poolkit.grid import DIGITS, Cell, shared_house
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Level, Split, Telling
from poolkit.reasoning.notes import Notes, Rubbing
from poolkit.reasoning.phrases import houses_between, placements, rings, seeing_all, sighted
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.writing import BLANK, blanks
from poolkit.sudoku.reasons.places import supposing_digit
from poolkit.support.grammar import listed
from poolkit.support.groups import BROKEN, Group, candidates, cells_in, one, pencil, singly, size


class BallNotes(Notes):
    """A ball's digit leaves the other balls at once; a 5 does when two balls have it."""

    cites = (SET,)

    def __init__(self, balls: tuple[Cell, ...]) -> None:
        super().__init__(pencil(balls) | blanks(balls))
        self.balls = balls
        if balls:
            self.legend = "A digit on a ball is rubbed out on the other balls, except that two balls may be 5."

    def reminder(self, gone: Group) -> str:
        digits = sorted({digit for _, digit in candidates(gone & self.watch)})
        if len(digits) == 1 and digits != [5]:
            return f"Another ball has the {digits[0]}."
        taken = [str(digit) for digit in digits if digit != 5]
        if 5 in digits:
            taken.append("both 5s")
        return f"Other balls have {listed(taken)}."

    def rub(self, alive: Group) -> Iterator[Rubbing]:
        filled = [cell for cell in self.balls if not alive & BLANK[cell]]
        for digit in DIGITS:
            holders = [cell for cell in filled if alive & one(cell, digit)][: BALL_SET.count(digit)]
            if len(holders) == BALL_SET.count(digit):
                others = [cell for cell in self.balls if cell not in holders]
                yield Rubbing(pencil(others, [digit]), (pencil(holders) | blanks(holders)) & ~alive)


@dataclass(frozen=True, eq=False)
class FewBalls(Finding):
    """The balls that can hold a digit."""

    balls: tuple[Cell, ...]
    digit: int
    places: Group

    rule = "bumper.set"
    title = "the ball set"
    chapter = BALLS

    @property
    def level(self) -> Level:  # type: ignore[override]
        return Level.CLUE if self.placed else Level.LOCKED

    def cites(self) -> Iterable[str]:
        losers = cells_in(self.places if self.broken else self.gone)
        return (SET, *houses_between(cells_in(self.places), losers))

    def opening(self) -> Telling:
        needs = "Two balls must be 5" if self.digit == 5 else f"Some ball must be {self.digit}"
        can = f"only {listed(cells_in(self.places))}" if self.places else "none"
        return Telling(f"{needs}, and {can} can be.", (Shade(self.balls), *rings(self.places)), self.balls)

    def tell(self, sheet: Sheet) -> Telling:
        text, marks, read, _, _ = self.opening()
        if self.placed and size(self.places) == 1:
            text = f"{cells_in(self.places)[0]} is the only ball that can be {self.digit}, so it is."
        elif self.placed:
            text += f" So {placements(self.placed & ~sheet.placed)}."
        elif not self.broken:
            ending = sighted(self.places, self.gone & sheet.alive)
            text += f" {ending.text}"
        elif size(self.places) == 2:
            text += f" But they share {shared_house(*cells_in(self.places))}."
        return Telling(text, marks, read)


@dataclass(frozen=True, eq=False)
class WhichBall(Split):
    few: FewBalls

    def cites(self) -> Iterable[str]:
        return [SET]

    def tell(self, sheet: Sheet) -> Telling:
        return self.few.opening()


class BallWith(Idea):
    def __init__(self, balls: tuple[Cell, ...], digit: int) -> None:
        super().__init__(pencil(balls, [digit]))
        self.balls, self.digit = balls, digit

    def look(self, alive: Group) -> Iterator[Finding]:
        facts = (self.balls, self.digit, alive)
        uses = self.watch & ~alive
        wanted = BALL_SET.count(self.digit)
        if size(alive) < wanted:
            yield FewBalls(*facts, gone=BROKEN, uses=uses, effort=1.2)
        elif size(alive) == wanted and not any(alive & seeing_all(place) for place in singly(alive)):
            yield FewBalls(*facts, placed=alive, uses=uses, effort=1.2)
        elif size(alive) == wanted:
            yield FewBalls(*facts, gone=BROKEN, uses=uses, effort=1.2)
        elif size(alive) <= 3:
            yield FewBalls(*facts, gone=seeing_all(alive), uses=uses, effort=2)

    def splits(self, alive: Group) -> Iterator[Split]:
        places = alive & self.watch
        if self.digit != 5 and 2 <= size(places) <= 3:
            few = FewBalls(self.balls, self.digit, places, uses=self.watch & ~alive, effort=1)
            yield WhichBall(tuple(map(supposing_digit, singly(places))), few, uses=few.uses, effort=1)
