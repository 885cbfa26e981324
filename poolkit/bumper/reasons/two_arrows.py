"""Two arrows of one ball, whose shots of some length would stop in sight of each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.bumper.balls import Arrow
from poolkit.bumper.reasons.arrows import BALLS, Shooting, endings_of
from poolkit.bumper.reasons.boards import MOST_BOARDS, by_board, crowded, drawn
from poolkit.bumper.reasons.endings import Ending, Roll
from poolkit.bumper.reasons.one_by_one import shots
from poolkit.grid import shared_house
from poolkit.pictures.scene import Mark, Shade
from poolkit.reasoning.idea import Attempt, Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import houses_between, seeing_all
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import a, capital, either
from poolkit.support.groups import Group, cells_in, digits_in, one, within


def _boards(this: Roll, that: Roll) -> list[list[Ending]]:
    both = endings_of((this, that))
    return [*by_board(this.endings), *by_board(that.endings)] if crowded(both) else [both]


@dataclass(frozen=True, eq=False)
class Clash(Finding):
    arrows: tuple[Arrow, Arrow]
    rolls: tuple[Roll, Roll]
    stops: tuple[Group, Group]

    rule = "bumper.two-arrows"
    level = Level.CROSS
    chapter = BALLS

    @property
    def title(self) -> str:
        return f"two arrows on {self.arrows[0].ball.cell}"

    def houses(self) -> list[str]:
        here, there = self.stops
        if house := shared_house(*cells_in(here | there)):
            return [str(house)]
        return list(dict.fromkeys(houses_between(*map(cells_in, self.stops))))

    def cites(self) -> Iterable[str]:
        yield from (arrow.name for arrow in self.arrows)
        yield from self.houses()
        for ending in endings_of(self.rolls):
            yield from ending.cites

    def clauses(self) -> Iterable[str]:
        return (number for each in self.rolls for number in each.clauses)

    def one_by_one(self, sheet: Sheet) -> Iterable[Attempt]:
        return shots(self.rolls, sheet, f"two {self.rolls[0].digit}s in {either(self.houses())}")

    def _meeting(self) -> Iterable[Mark]:
        """The house that both arrows' stops share."""
        here, there = self.stops
        if house := shared_house(*cells_in(here | there)):
            yield Shade(house.cells)

    def tell(self, sheet: Sheet) -> Telling:
        cell, digit = self.arrows[0].ball.cell, self.rolls[0].digit
        here, there = (stops & sheet.alive or stops for stops in self.stops)
        this, that = (arrow.direction.word for arrow in self.arrows)
        failing = not all(ending.works(here | there) for ending in endings_of(self.rolls))
        verb = "can stop only" if failing else "stops"
        landings = f"{capital(this)} it {verb} on {either(cells_in(here))}, and {that} on {either(cells_in(there))}."
        sentences = [f"Try {a(digit)} on {cell}.", landings]
        clash = f"two {digit}s in {either(self.houses())}"
        sentences.append(f"That makes {clash}, so {cell} can't be {digit}.")
        marks, insets = drawn(_boards(*self.rolls), self.rolls, sheet, *self._meeting())
        return Telling(" ".join(sentences), marks, (cell,), insets)


class TwoArrows(Idea):
    level = Level.CROSS

    def __init__(self, this: Shooting, that: Shooting) -> None:
        super().__init__(this.watch | that.watch)
        self.this, self.that = this, that

    def look(self, alive: Group) -> Iterator[Finding]:
        cell = self.this.cell
        held = digits_in(alive, cell)
        # With a known digit, each arrow's own landing says it more simply.
        for digit in held if len(held) > 1 else ():
            this, that = self.this.rolls[digit], self.that.rolls[digit]
            here, there = this.stops & alive, that.stops & alive
            if here and there and within(there, seeing_all(here)) and len(_boards(this, that)) <= MOST_BOARDS:
                yield Clash(
                    (self.this.arrow, self.that.arrow),
                    (this, that),
                    (here, there),
                    gone=one(cell, digit),
                    uses=(this.stops | that.stops) & ~alive,
                    effort=this.effort + that.effort + 0.5,
                )
