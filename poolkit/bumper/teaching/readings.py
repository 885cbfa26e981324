"""Our choices where Zombie Hunter's text is silent, for a write-up to state."""

from collections.abc import Collection, Iterator

from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Shot
from poolkit.bumper.walls import FLATS, SLANTS
from poolkit.grid import Cell
from poolkit.puzzle import Puzzle


def readings(puzzle: Puzzle, cited: Collection[str], drawn: Collection[tuple[Cell, ...]]) -> Iterator[str]:
    """Those that a solve uses, given the clauses that it cites and the paths that it draws."""
    game = puzzle.rule(BumperPool)
    table = game.table
    legal = [shot for shots in game.shots(puzzle.off).values() for shot in shots]
    shots = [shot for shot in legal if (shot.start, *shot.path) in drawn]
    if not table.stop_on_start:
        yield "A ball may not stop on the cell that it started from."
    elif shots and any(shot.end == shot.start for shot in legal):  # drawn or not, it keeps a mark alive
        yield "A ball may stop on the cell that it started from."
    if any(shot.start in table.bumpers or shot.start in FLATS or shot.start in SLANTS for shot in shots):
        yield "Starting on a bumper or at a wall is not a hit."
    if not table.wall_bumper_english:
        yield "A bumper in a wall cell takes no English head on."
    elif any(map(_takes_english_head_on, shots)):
        yield "A bumper in a wall cell bounces as a bumper, so it may take English head on."
    if "4.2" in cited:
        yield "Each cell of wall is an obstacle of its own, so a shot may hit one wall in two places."


def _takes_english_head_on(shot: Shot) -> bool:
    if shot.aim is Aim.CENTRE or not shot.hits:
        return False
    first = shot.hits[0]
    return FLATS.get(first.cell) is first.arrives
