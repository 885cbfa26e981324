"""The [bumper_pool] section."""

import re
from collections.abc import Iterator, Mapping

from poolkit import fields
from poolkit.bumper.balls import COLOURS, Ball
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.table import Table
from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import Direction, spelt
from poolkit.limits import check_count

_READINGS = ("stop_on_start", "wall_bumper_english")
NAME = "bumper_pool"
KEYS = ("bumpers", "holes", *_READINGS, "balls")

ARROWS = dict(zip(Direction, "↑↗→↘↓↙←↖", strict=True))
_GLYPHS = {ord(glyph): f" {way} " for way, glyph in ARROWS.items()} | {0xFE0F: ""}
_UPRIGHT, _SIDEWAYS = "(?:north|south|up|down)", "(?:east|west|left|right)"
_SPACED = re.compile(rf"(?<![\w-]){_UPRIGHT}\s+{_SIDEWAYS}(?![\w-])", re.I)
_JOINED = re.compile(rf"{_UPRIGHT}[_-]?{_SIDEWAYS}", re.I)


def read(section: Mapping[str, object]) -> BumperPool:
    bumpers, holes = (fields.distinct_cells(key, section.get(key, "")) for key in ("bumpers", "holes"))
    readings = {key: fields.flag(key, section.get(key, True)) for key in _READINGS}
    entries = fields.entries("balls", section.get("balls", []))
    joins = bool(_JOINED.search(str(entries)))
    return BumperPool(Table(bumpers, holes, **readings), tuple(_ball(entry, joins) for entry in entries))


def _ball(entry: object, joins: bool) -> Ball:
    ball = fields.keyed("balls", entry, ("cell", "colour", "arrows"), needs=("cell", "colour"))
    cell = fields.cell("balls", ball["cell"])
    if (colour := str(ball["colour"]).strip().lower()) not in COLOURS:
        hint = near_miss(colour, COLOURS)
        raise PuzzleError(f"balls: the colour of {cell} is {quoted(ball['colour'])}. Write red or white.{hint}")
    with fields.under(f"balls: the arrows of {cell}"):
        names = list(_arrow_names(ball.get("arrows", ""), joins))
        check_count(len(names), "arrows")
        arrows = tuple(map(Direction.of, names))
        if len(set(arrows)) < len(arrows):
            raise PuzzleError(f"{max(arrows, key=arrows.count)} is there twice. Change or drop one.")
    return Ball(cell, colour, arrows)


def _arrow_names(arrows: object, joins: bool) -> Iterator[str]:
    """'north east' is one arrow between commas, and two in a file that `joins` its diagonals, as in 'south-west'."""
    parts = [part for entry in fields.entries("arrows", arrows) for part in re.split("[,;]", str(entry))]
    for part in parts:
        if _SPACED.fullmatch(part.strip()) and (len(parts) > 1 or isinstance(arrows, list)):
            yield part
        elif (pair := _SPACED.search(part)) and not joins:
            first, second = pair[0].split()
            raise PuzzleError(
                f"{quoted(pair[0])} could be one arrow or two. Write '{first}-{second}' or '{first}, {second}'."
            )
        else:
            yield from part.translate(_GLYPHS).split()


def write(game: BumperPool) -> dict[str, object]:
    table = game.table
    return {
        "bumpers": spelt(sorted(table.bumpers)),
        "holes": spelt(sorted(table.holes)),
        **{key: False for key in _READINGS if not getattr(table, key)},
        "balls": [{"cell": str(b.cell), "colour": b.colour, "arrows": " ".join(b.arrows)} for b in game.balls],
    }


def in_words(game: BumperPool) -> str:
    start = "may" if game.table.stop_on_start else "may not"
    wall_bumper = "unless" if game.table.wall_bumper_english else "even if"
    return (
        "Bumper Pool (rules invented by Zombie Hunter). The table is the green octagon, with grey holes and orange "
        "bumpers. The five red and five white balls hold 1 to 9 and a second 5, and each colour adds to 25.\n"
        "Every arrow on a ball needs a shot that starts that way. A ball holding N rolls through exactly N cells, not "
        "counting its start, and stops on a cell that holds N. Cells may be revisited and count again, and the ball "
        f"{start} stop where it began. Balls pass through each other. A ball that enters a hole stops there.\n"
        "A ball bounces at the centre of the cell where it hits a bumper or a wall. Starting in such a cell, or "
        "rolling along a flat wall, is no hit. A wall mirrors the ball, or sends it straight back if met head on. A "
        "slanted wall that touches only a cell's corner is hit only head on. A bumper sends an orthogonal ball "
        "straight back, and turns a diagonal one 90 degrees either way. No bumper or cell of wall is hit twice in one "
        "shot, not even by stopping on it.\n"
        "At its first hit only, a shot may take left or right English instead: it turns 135 degrees, back toward the "
        "shooter and to that side. A ball never leaves the table or runs along a slanted wall. English is not allowed "
        f"head on at a wall, {wall_bumper} that cell holds a bumper."
    )
