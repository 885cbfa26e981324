"""Deductions from clause 2.1: the ball set, and the colour sums."""

from poolkit.bumper.balls import COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.splits import colour_sets
from poolkit.engine.book import Book, Region
from poolkit.engine.moves import Move
from poolkit.grid import Cell
from poolkit.sudoku.reasons.walk import sets
from poolkit.sudoku.reasons.walk.singles import Place
from poolkit.support.groups import BROKEN, Group, cells_in, digits_in, pencil, size


def pencil_in(game: Rack, book: Book) -> None:
    with_set = SET not in book.puzzle.off
    if with_set:
        balls = Region("the ball set", game.cells(), SET, "bumper.set", "2.1", (1, 2, 3, 4, 6, 7, 8, 9), "ball")
        book.distinct(balls)
        for digit in balls.digits:
            Place(book, balls, digit, balls.rule)
        Fives(book, game.cells())
    if SUMS not in book.puzzle.off:
        for colour in COLOURS:
            cites = (SUMS, SET) if with_set else (SUMS,)
            words = ("set", f"{colour} ball", "to make 25, ")
            holder = sets.Holder(f"the {colour} balls", game.cells(colour), cites, "bumper.sums", "2.1", *words)
            sets.pencil_in(book, holder, colour_sets(colour, with_set))


class Fives(Move):
    """Exactly two balls are 5."""

    clause = "2.1"

    def __init__(self, book: Book, balls: tuple[Cell, ...]) -> None:
        super().__init__(book, pencil(balls), "bumper.set", SET)
        self.balls, self.fives = balls, pencil(balls, [5])

    def sure(self, alive: Group) -> list[Cell]:
        return [cell for cell in self.balls if digits_in(alive, cell) == (5,)]

    def strike(self, alive: Group) -> Group:
        places, sure = alive & self.fives, self.sure(alive)
        if size(places) < 2 or len(sure) > 2:
            return BROKEN
        rest = pencil(cells_in(places)) & ~self.fives if size(places) == 2 else 0
        return rest | (self.fives & ~pencil(sure) if len(sure) == 2 else 0)
