"""What a player draws on a Snooker board: stretches of the path, in any order, and cue cells."""

from itertools import pairwise

from poolkit.board.entries import Entries, Note
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction, straight
from poolkit.pictures.scene import Label, Scene, Stroke
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.rule import Snooker
from poolkit.snooker.teaching.visit import obstruction

PENS = {
    "path": "Drag to draw the path, or hold Shift and use the arrow keys. Drag along it to rub it out.",
    "cue cell": "Click a cell to mark it as a cue cell, or to take the mark off.",
}
DRAG = "path"


def drawn(entries: Entries, pen: str, cells: tuple[Cell, ...], way: Direction | None, digit: int) -> tuple[Note, ...]:
    """The notes after a click or a drag. A note holds a cue cell, or one step of the path."""
    if digit:
        return entries.notes
    if pen == "cue cell":
        notes = [Note(pen, cells[:1])]
    else:
        steps = (pair for a, b in pairwise(cells) for pair in pairwise((a, *straight(a, b, diagonal=False))))
        notes = [Note(pen, tuple(sorted(step))) for step in steps]
    cloth = Cloth(entries.puzzle.rule(Snooker), entries.puzzle.fixed)
    for cell in (cell for note in notes for cell in note.cells):
        if why := obstruction(cloth, cell):
            barred = "no cue cell (S3)" if pen == "cue cell" else "off the path (S4)"
            raise PuzzleError(f"{cell} {why}, so it is {barred}.")
    if notes and notes[0] in entries.notes:
        return tuple(note for note in entries.notes if note not in notes)
    return tuple(dict.fromkeys((*entries.notes, *notes)))


def shown(entries: Entries) -> Scene:
    """The marks that the notes add to the board."""
    steps = (Stroke(note.cells, "route", 0.1) for note in entries.notes if note.pen == "path")
    return Scene((*steps, *(Label(note.cells[0], "cue") for note in entries.notes if note.pen == "cue cell")))
