"""2.1: each colour adds to 25."""

from collections.abc import Iterator
from operator import itemgetter

from poolkit.bumper.balls import BALL_SET, COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.splits import colour_sets
from poolkit.grid import Cell
from poolkit.reasoning.catalogue import Entry
from poolkit.sudoku.reasons.dealing import Digits, Way, less, marks_for, room_for
from poolkit.sudoku.reasons.sets import Sum
from poolkit.support.groups import Group, pencil


class Colour(Sum):
    repeats = True

    def __init__(self, game: Rack, colour: str, with_set: bool) -> None:
        super().__init__(f"the {colour} balls", "bumper.sums", (SUMS, SET) if with_set else (SUMS,), game.cells(colour))
        self.total = 25
        self.sets = dict(sorted(colour_sets(colour, with_set).items(), key=itemgetter(1)))
        [self.other] = [each for each in COLOURS if each != colour]
        self.others = game.cells(self.other) if with_set else ()
        self.watch |= pencil(self.others)
        self.read += self.others

    def entries(self) -> Iterator[Entry]:
        """With the ball set, one option settles both colours."""
        for case, digits in (self.sets or {}).items():
            rest = room_for(self.others, less(BALL_SET, digits) or ()) if self.others else ()
            yield Entry(case, case.noun, "the balls", (room_for(self.cells, digits) + rest,))

    def judged(self, alive: Group, cells: tuple[Cell, ...], digits: Digits, whole: Digits) -> Way:
        """The other colour must be able to take the digits that are left over."""
        own = super().judged(alive, cells, digits, whole)
        if own.fault or not self.others:
            return own
        rest = less(BALL_SET, whole) or ()
        for digit in rest:
            if not alive & (places := marks_for(self.others, (digit,))):
                return Way(digits, f"leaves the {digit} to {self.other}, which can't take it", places)
        for cell in self.others:
            if not alive & (marks := marks_for((cell,), rest)):
                return Way(digits, f"leaves nothing for {cell}", marks)
        return own
