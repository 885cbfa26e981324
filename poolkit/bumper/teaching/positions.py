"""Bumper Pool's practice questions. positions.toml holds the boards that they are asked on."""

from collections.abc import Iterator
from functools import partial

from poolkit.bumper.balls import SUMS
from poolkit.bumper.reasons.walk.ideas import BallDigit, Landing
from poolkit.engine.book import Board
from poolkit.grid import Cell
from poolkit.pictures.scene import Shade
from poolkit.solves.positions import Question, Topic
from poolkit.sudoku.reasons.walk.ideas import Contents
from poolkit.support.grammar import a
from poolkit.support.groups import cells_in, living


def arrows(board: Board) -> Iterator[Question]:
    for move in board.book.moves_of(BallDigit):
        if (cell := move.ball.cell) not in board.grid:
            yield Question(
                str(cell),
                f"Going by its arrows alone, which of its pencil marks can {move.ball} hold?",
                [move],
                partial(Board.digits, cell=cell),
                marks=(Shade((cell,), "focus"),),
                pencilled=(cell,),
                work=3 * len(move.arrows) * sum(board.digits(cell)),
            )


def landings(board: Board) -> Iterator[Question]:
    for move in board.book.moves_of(Landing):
        if (cell := move.arrow.arrow.ball.cell) in board.grid:
            way = move.arrow.arrow.direction
            text = f"The ball on {cell} is {a(board.grid[cell])}. Where must its shot {way.word} stop?"
            yield Question(f"{cell} {way}", text, [move], partial(_filled, board), (), (Shade((cell,), "focus"),))


def sums(board: Board) -> Iterator[Question]:
    sets = [move for move in board.book.moves_of(Contents) if SUMS in move.cites]
    balls = tuple(cell for move in sets for cell in move.choice.cells)
    for move in sets:
        text = f"Each colour adds to 25. Which five digits do {move.choice.name} hold?"
        yield Question(move.choice.name, text, [move], partial(_held, move), pencilled=balls)


def cue(board: Board) -> Iterator[Question]:
    for move in board.book.moves_of(Contents):
        if move.rule == "renban":
            cells = move.choice.cells
            text = "The cue holds consecutive digits. Which are they?"
            yield Question(str(cells[0]), text, [move], partial(_held, move), pencilled=cells, near=cells)


def _filled(before: Board, after: Board) -> tuple[Cell, ...]:
    return cells_in(after.placed & ~before.placed)


def _held(move: Contents, board: Board) -> tuple[int, ...]:
    """The one set that is left. A set with both 5s can't be picked on nine buttons."""
    held, *others = living(move.choice.sets, board.alive)
    return () if others or len(set(held)) < len(held) else held


TOPICS: dict[str, Topic] = {"arrows": arrows, "landings": landings, "sums": sums, "cue": cue}
