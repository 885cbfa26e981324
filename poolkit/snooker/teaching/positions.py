"""Snooker's practice questions. positions.toml holds the boards that they are asked on."""

from collections.abc import Iterable, Iterator
from functools import partial

from poolkit.engine.book import Board
from poolkit.engine.moves import Choice
from poolkit.engine.phrases import drawn
from poolkit.grid import Cell
from poolkit.pictures.scene import Shade
from poolkit.snooker.pieces import BANDS, TURNS, Pot, Route
from poolkit.snooker.reasons.walk.cages import CageSum
from poolkit.snooker.reasons.walk.counting import Count, Misplaced, Paint
from poolkit.snooker.reasons.walk.entropy import Bands
from poolkit.snooker.reasons.walk.legs import legs_of
from poolkit.snooker.reasons.walk.pots import Cues, turns_of
from poolkit.snooker.reasons.walk.shapes import Shape
from poolkit.solves.positions import Question, Topic
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import IN_CELL, Group, size, union


def pots(board: Board) -> Iterator[Question]:
    for move in board.book.moves_of(Cues)[1:]:
        turn = move.turn
        [ball] = {pot.ball for pot in board.book.each(Pot, turn.options)}
        lost = sorted(turn.at.keys() - turn.cues(board))
        preface = f"{listed(lost)} would be in line, but can't be 8." if lost else ""
        text = f"Going by the pockets and the digits alone, where can {turn.name} be potted from?"
        yield Question(turn.name, text, [move], turn.cues, (), (_focus(ball),), preface=preface)


def legs(board: Board) -> Iterator[Question]:
    turns = turns_of(board.book)
    every = legs_of(board.book)
    shapes = [move for move in board.book.moves_of(Shape) if move.choice in every]
    for n, move in enumerate(shapes):
        known = _found(board, turns[n : n + 2])
        ends = board.book.each(Pot, known)
        if len(ends) == 2 and all(pot.cue in board.grid for pot in ends):
            cues = tuple(pot.cue for pot in ends)
            leg = f"The path runs from the 8 on {cues[0]} to the 8 on {cues[1]}."
            text = f"{leg} Which cells does it cross between them?"
            others = _found(board, (leg for leg in every if leg is not move.choice))
            marks = (_focus(*cues), *drawn(board.book, others))
            yield Question(TURNS[n], text, [move], partial(_inside, move), (), marks, known=known | others)


def order(board: Board) -> Iterator[Question]:
    found = _found(board, legs_of(board.book))
    inside = tuple(cell for route in board.book.each(Route, found) for cell in route.inside)
    shapes = [move for move in board.book.moves_of(Shape) if move.choice.left(board) & found]
    for bands in board.book.moves_of(Bands):
        for place, word in enumerate(("first", "second", "third")):
            yield Question(
                word,
                f"Which band comes {word} after each 8?",
                [*board.book.moves_of(Misplaced), *board.book.moves_of(Count)],
                partial(_band, bands, place),
                tuple(BANDS),
                drawn(board.book, found),
                pencilled=inside,
                known=found,
                unspoken=shapes,
            )


def bands(board: Board) -> Iterator[Question]:
    for paint in board.book.moves_of(Paint):
        order = _found(board, [paint.bands])
        if not order:
            continue
        for shape in board.book.moves_of(Shape)[:6]:
            found = _found(board, [shape.choice])
            for route in board.book.each(Route, found):
                opening = f"This leg starts on {route.cells[0]}, and the order is {paint.bands.live(order)[0]}."
                empty = [cell for cell in route.inside if cell not in board.grid]
                for cell in empty:
                    yield Question(
                        str(cell),
                        f"{opening} Which of its pencil marks can {cell} hold?",
                        [paint],
                        partial(Board.digits, cell=cell),
                        marks=(_focus(cell), *route.marks()),
                        pencilled=(cell,),
                        known=found | order,
                        scope=IN_CELL[cell],
                        unspoken=[shape],
                        near=route.cells,
                        work=route.cells.index(cell),
                    )


def cages(board: Board) -> Iterator[Question]:
    found = _found(board, turns_of(board.book))
    made = board.book.each(Pot, found)
    if len(made) != len(TURNS):
        return
    for cage in board.book.moves_of(CageSum):
        if cage.misses & board.alive:  # it is not yet known to collect
            continue
        balls = listed(f"{pot.colour} {pot.value}" for pot in made if pot.pocket == cage.pocket)
        for cell in sorted(set(cage.cells) - board.grid.keys()):
            yield Question(
                str(cell),
                f"{capital(cage.name)} adds up to what its pocket takes: {balls}. Which digits can {cell} hold?",
                [cage],
                partial(Board.digits, cell=cell),
                marks=(_focus(cell),),
                pencilled=cage.cells,
                known=found | cage.collects,
                near=cage.cells,
            )


def _focus(*cells: Cell) -> Shade:
    return Shade(cells, "focus")


def _found(board: Board, choices: Iterable[Choice]) -> Group:
    """The options that are the last of their choice."""
    remaining = (choice.left(board) for choice in choices)
    return union(left for left in remaining if size(left) == 1)


def _inside(move: Shape, board: Board) -> list[Cell]:
    return [cell for route in board.book.each(Route, _found(board, [move.choice])) for cell in route.inside]


def _band(bands: Bands, place: int, board: Board) -> set[str]:
    left = {order[place] for order in bands.live(board.alive)}
    return left if len(left) == 1 else set()


TOPICS: dict[str, Topic] = {"pots": pots, "legs": legs, "order": order, "bands": bands, "cages": cages}
