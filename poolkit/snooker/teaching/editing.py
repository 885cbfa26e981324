"""The editor's tools for a Snooker table. Each returns a changed game, or refuses with a reason."""

from collections.abc import Iterator
from dataclasses import replace

from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, Cell, Direction, neighbours
from poolkit.snooker.pieces import VALUES
from poolkit.snooker.rule import Snooker

EMPTY = Snooker((CELLS[0], CELLS[-1]), (), ())
TOOLS = {
    "corners": "Drag from one corner of the table to the opposite one, or click the two.",
    "pocket": "Click to put a pocket on a cell, or take it off.",
    "pocket cage": "Drag over a pocket's cage, or click its cells. A cell that is apart from it starts another.",
    "white line": "Drag along the white line. Or click its cells in order, and the last one twice.",
    **{colour: f"Click the cell of the {colour} ball ({value})." for colour, value in VALUES.items()},
}
AIMING = ()
GROUPS = {"white line": "white_lines", "pocket cage": "cages"}  # the field that each of these tools draws in
READINGS = {"exactly_three": "Exactly three cages match"}


def usual(game: Snooker) -> Snooker:
    """With pockets in the table's corners and halfway along its long sides."""
    (top, left), (bottom, right) = game.table
    tall = bottom - top > right - left
    ends = (top, bottom) if tall else (left, right)
    if sum(ends) % 2 or top == bottom or left == right:
        raise PuzzleError("The table has no middle cell on each long side. Move its corners, or click the pockets.")
    along = (ends[0], sum(ends) // 2, ends[1])
    pockets = tuple(Cell(r, c) for r in (along if tall else (top, bottom)) for c in ((left, right) if tall else along))
    return _clear(replace(game, pockets=pockets))


def pieces(game: Snooker) -> Iterator[tuple[str, object]]:
    """Each thing on the table: its noun, and what tells it from the others."""
    for corner in set(game.table) - set(EMPTY.table):
        yield "table corner", corner
    for cell in game.pockets:
        yield "pocket", cell
    for ball in game.balls:
        yield "ball", ball
    for cage in game.cages:
        yield "pocket cage", frozenset(cage)
    for line in game.white_lines:
        yield "white line", min(line, line[::-1])


def readings(game: Snooker) -> dict[str, bool]:
    return {"exactly_three": game.exactly_three}


def with_readings(game: Snooker, exactly_three: bool) -> Snooker:
    return replace(game, exactly_three=exactly_three)


def clicked(game: Snooker, tool: str, cell: Cell, held: tuple[Cell, ...]) -> tuple[Snooker, tuple[Cell, ...]]:
    """The game after a click, and what is then in hand."""
    if tool == "corners":
        return (replace(game, table=(held[0], cell)), ()) if held else (game, (cell,))
    if tool == "pocket" and cell in game.pockets:
        return without_fitting(game, cell), ()
    _check_on_table(game, cell)
    if tool == "pocket":
        return _clear(replace(game, pockets=(*game.pockets, cell))), ()
    others = (ball for ball in game.balls if ball[0] != tool and ball[1] != cell)
    return _clear(replace(game, balls=(*others, (tool, cell)))), ()


def dragged(game: Snooker, tool: str, cells: tuple[Cell, ...], way: Direction) -> tuple[Snooker, tuple[Cell, ...]]:
    """A drag spans the table. Any other is a click where it ends."""
    return clicked(game, tool, cells[-1], cells[:1])


def joins(game: Snooker, tool: str, held: tuple[Cell, ...], cell: Cell) -> bool:
    """Whether the cell belongs with the line or cage in hand. If not, it starts another."""
    if tool == "white line":
        _check_on_table(game, cell)
        return True
    touches = not neighbours(cell).isdisjoint(held)
    return not held or (touches and not (cell in game.pockets and set(game.pockets) & set(held)))


def without_ball(game: Snooker, cell: Cell) -> Snooker:
    return replace(game, balls=tuple(ball for ball in game.balls if ball[1] != cell))


def without_fitting(game: Snooker, cell: Cell) -> Snooker:
    return replace(game, pockets=tuple(pocket for pocket in game.pockets if pocket != cell))


def _check_on_table(game: Snooker, cell: Cell) -> None:
    if not game.on_table(cell):
        raise PuzzleError(f"{cell} is off the table. Move the table's corners first.")


def _clear(game: Snooker) -> Snooker:
    if both := set(game.fixed()) & set(game.pockets):
        raise PuzzleError(f"A ball can't share {min(both)} with a pocket. Erase one of the two first.")
    return game
