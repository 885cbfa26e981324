"""Deductions from clause 2.1: the ball set, and the colour sums."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from poolkit.bumper.balls import COLOURS, SET, SUMS
from poolkit.bumper.rack import Rack
from poolkit.bumper.splits import colour_sets
from poolkit.engine.book import Board, Book, Region
from poolkit.engine.moves import Contradiction, Deduction, Move
from poolkit.engine.phrases import cant, rings
from poolkit.engine.reason import Reason
from poolkit.grid import Cell
from poolkit.pictures.scene import Mark, Shade
from poolkit.sudoku.reasons.walk import sets
from poolkit.sudoku.reasons.walk.singles import Place
from poolkit.support.grammar import listed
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
            clue = sets.SetClue(
                name=f"the {colour} balls",
                cells=game.cells(colour),
                cites=cites,
                rule="bumper.sums",
                clause="2.1",
                noun="set",
                member=f"{colour} ball",
                purpose="to make 25, ",
            )
            sets.pencil_in(book, clue, colour_sets(colour, with_set))


class Fives(Move):
    """Exactly two balls are 5."""

    clause = "2.1"

    def __init__(self, book: Book, balls: tuple[Cell, ...]) -> None:
        super().__init__(book, pencil(balls), "bumper.set", SET)
        self.balls = balls
        self.fives = pencil(balls, [5])

    def sure(self, alive: Group) -> list[Cell]:
        return [cell for cell in self.balls if digits_in(alive, cell) == (5,)]

    def strike(self, alive: Group) -> Group:
        places = alive & self.fives
        sure = self.sure(alive)
        if size(places) < 2 or len(sure) > 2:
            return BROKEN
        gone = 0
        if size(places) == 2:
            gone |= pencil(cells_in(places)) & ~self.fives
        if len(sure) == 2:
            gone |= self.fives & ~pencil(sure)
        return gone

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        yield TwoFives(self, board, gone)

    def broken(self, board: Board) -> Deduction:
        return NotTwoFives(self, board)

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return Shade(self.balls), *rings(board.alive & self.fives, "focus")


@dataclass(frozen=True)
class TwoFives(Deduction):
    move: Fives

    def reason(self) -> Reason:
        alive = self.board.alive
        if self.struck & self.move.fives:
            why = f"The two 5s of the ball set are {listed(self.move.sure(alive))}"
        else:
            why = f"Two balls are 5, and only {listed(cells_in(alive & self.move.fives))} can be"
        return self.illustrated(f"{why}, so {cant(self.struck)}.")


@dataclass(frozen=True)
class NotTwoFives(Contradiction):
    move: Fives

    def reason(self) -> Reason:
        sure = self.move.sure(self.board.alive)
        if len(sure) > 2:
            return self.illustrated(f"The ball set has only two 5s, and {listed(sure)} are all 5.")
        places = cells_in(self.board.alive & self.move.fives)
        who = f"only {places[0]}" if places else "no ball"
        return self.illustrated(f"The ball set needs two 5s, and {who} can be 5.")
