"""2.1: each colour adds to 25."""

from collections.abc import Iterator
from operator import itemgetter

from poolkit.bumper.balls import BALL_SET, COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.splits import colour_sets
from poolkit.grid import Cell
from poolkit.reasoning.catalogue import Entry
from poolkit.sudoku.reasons.dealing import Digits, Way, less, marks_for, room_for
from poolkit.sudoku.reasons.sums import Sum
from poolkit.support.grammar import capital, in_words, listed
from poolkit.support.groups import Group, pencil

TOTAL = 25


class Colour(Sum):
    repeats = True

    def __init__(self, game: Rack, colour: str, with_set: bool) -> None:
        super().__init__(f"the {colour} balls", "bumper.sums", (SUMS, SET) if with_set else (SUMS,), game.cells(colour))
        self.colour, self.total = colour, TOTAL
        self.sets = dict(sorted(colour_sets(colour, with_set).items(), key=itemgetter(1)))
        [self.other] = [each for each in COLOURS if each != colour]
        self.others = game.cells(self.other) if with_set else ()
        self.watch |= pencil(self.others)
        self.read += self.others

    def copies(self, digit: int) -> int:
        return BALL_SET.count(digit) if self.others else len(self.cells)

    def demand(self, known: Digits, open_cells: tuple[Cell, ...]) -> str:
        adds = f"{capital(self.colour)} adds to {TOTAL}"
        if not known or not open_cells:
            return f"{adds}, but has {listed(known)}." if known else f"{adds}."
        rest = "last ball is" if len(open_cells) == 1 else f"other {in_words(len(open_cells))} balls make"
        return f"{adds} and has {listed(known)}, so its {rest} {TOTAL - sum(known)}."

    def last(self, known: Digits, cell: Cell, digit: int) -> str:
        return f"To make {TOTAL}, the last {self.colour}, {cell}, is {digit}."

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
                return Way(digits, f"no {self.other} ball could take the {digit}", places)
        for cell in self.others:
            if not alive & (marks := marks_for((cell,), rest)):
                return Way(digits, f"nothing would be left for {cell}", marks)
        return own
