"""The [snooker] section."""

from collections.abc import Mapping

from poolkit import fields
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CELLS, Cell, spelt
from poolkit.snooker.pieces import VALUES
from poolkit.snooker.rule import Snooker

NAME = "snooker"
KEYS = ("table", "pockets", "balls", "white_lines", "cages", "exactly_three")


def read(section: Mapping[str, object]) -> Snooker:
    pockets = fields.cells("pockets", section.get("pockets", ""))
    balls = fields.keyed("balls", section.get("balls", {}), VALUES)
    return Snooker(
        _corners(section["table"]) if "table" in section else _spanned(pockets or CELLS),
        pockets,
        tuple((colour, fields.cell(f"balls: {colour}", cell)) for colour, cell in balls.items()),
        fields.lines("white_lines", section.get("white_lines", [])),
        tuple(fields.cells("cages", cage) for cage in fields.entries("cages", section.get("cages", []))),
        fields.flag("exactly_three", section.get("exactly_three", False)),
    )


def _corners(table: object) -> tuple[Cell, Cell]:
    corners = fields.cells("table", table.replace(":", " ").replace("-", " ") if isinstance(table, str) else table)
    if len(corners) != 2:
        raise PuzzleError(f"table: {quoted(table)} is not two cells. Write two opposite corners, such as 'R1C2 R9C8'.")
    return corners[0], corners[1]


def _spanned(cells: tuple[Cell, ...]) -> tuple[Cell, Cell]:
    rows, columns = zip(*cells, strict=True)
    return Cell(min(rows), min(columns)), Cell(max(rows), max(columns))


def write(game: Snooker) -> dict[str, object]:
    balls = {colour: str(cell) for colour, cell in game.balls}
    if len(balls) < len(game.balls):
        raise PuzzleError("balls: a colour is there twice, and a file has one cell for each. Remove one of the two.")
    return {
        "table": spelt(game.table),
        "pockets": spelt(game.pockets),
        "balls": balls,
        "white_lines": fields.spelt_lines(game.white_lines),
        "cages": [spelt(cage) for cage in game.cages],
        **({"exactly_three": True} if game.exactly_three else {}),
    }


def in_words(game: Snooker) -> str:
    return (
        "Snooker (rules invented by Tobias Brixner). The table is the green rectangle, with six grey pockets. The "
        "balls are givens: yellow 2, green 3, brown 4, blue 5, pink 6 and black 7. Make seven pots: any one ball, "
        "which goes back on its spot, then 2, 3, 4, 5, 6 and 7.\n"
        "Each pot is made from a different cue cell, which holds an 8, lies on the table and is neither a pocket nor "
        "a given. The centres of cue cell, ball and pocket lie on one line, at any slope, with the ball between. "
        "Other balls do not block, and of two pockets in line the nearer takes the ball.\n"
        "One orthogonal path starts on the first cue cell, visits the others in order and ends on the last. It turns "
        "at most twice between one cue cell and the next. It stays on the table, avoids pockets and givens, uses no "
        "cell twice, and takes in every step of every white line.\n"
        "After each cue cell, the digits on the path run through the bands 123, 456 and 79 in one repeating order, "
        "which is the same every time and starts afresh at each cue cell.\n"
        f"In {'exactly' if game.exactly_three else 'at least'} three of the cages round the pockets, the digits add "
        "up to the balls potted in that pocket. A ball potted there twice counts twice."
    )
