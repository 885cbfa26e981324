"""Snooker's pens: what a player draws with each, and how it looks. A hint writes with the same pens."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from poolkit.board.entries import Entries, Note
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction, neighbours, straight
from poolkit.pictures.scene import Dot, Jotting, Label, Mark, Scene, Strip, Stroke
from poolkit.puzzle import Puzzle
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import VALUES
from poolkit.snooker.reasons.notes import TAGS, initials
from poolkit.snooker.rule import Snooker
from poolkit.snooker.teaching.hinting import BALLS, BAND_ORDERS, CROSS, TICK, dots_of, standing, written
from poolkit.snooker.teaching.visit import obstruction

__all__ = ["DRAG", "PENS", "TRIALS", "can_hold", "drawn", "shown", "standing", "written"]

ORDER_NAMES = {digit: initials(order) for digit, order in BAND_ORDERS.items()}
ORDER_KEYS = ", ".join(f"{digit} {name}" for digit, name in ORDER_NAMES.items())
PENS = {
    "path": "Drag to draw the path, or hold Shift and use the arrow keys. Drag along it to rub it out.",
    "dots": "Dot every cell that a ball may be potted from: click it, then type the ball's value, or 1 for the opener.",
    "cue cell": "Click a cell that you are sure is a cue cell, or click again to take the mark off.",
    "yes or no": "Click a cell that the path uses, or a pocket whose cage collects. Click again for no.",
    "band order": f"Cross out a band order, or bring it back, with its digit: {ORDER_KEYS}.",
    "opening ball": "Cross out a ball that can't go first, or bring it back, with its value.",
}
DRAG = {"path": "path"}
TRIALS = ()
DOTS = dict(enumerate(zip(("white", *VALUES), TAGS, strict=True), 1))  # by the digit that draws one: ink and tag
STRIPS = {"band order": ORDER_NAMES, "opening ball": BALLS}  # beside the grid, by the digit that crosses each out


@lru_cache(4)
def _cloth(puzzle: Puzzle) -> Cloth:
    return Cloth(puzzle.rule(Snooker), puzzle.fixed)


@lru_cache(4)
def _every_note(puzzle: Puzzle) -> set[Note]:
    free = _cloth(puzzle).free
    notes = {Note(pen, (), digit) for pen, names in STRIPS.items() for digit in names}
    for cell in free:
        notes.add(Note("cue cell", (cell,)))
        notes.update(Note("dots", (cell,), digit) for digit in DOTS)
        notes.update(Note("path", (cell, other)) for other in neighbours(cell) & free if cell < other)
    for cell, answer in product((*free, *puzzle.rule(Snooker).pockets), (TICK, CROSS)):
        notes.add(Note("yes or no", (cell,), answer))
    return notes


def can_hold(entries: Entries) -> bool:
    """Whether the pens could have drawn these notes."""
    return _every_note(entries.puzzle).issuperset(entries.notes)


def drawn(entries: Entries, pen: str, cells: tuple[Cell, ...], way: Direction | None, digit: int) -> tuple[Note, ...]:
    """The notes after a click, a drag or a digit. Drawing what is there already rubs it out."""
    notes = _strokes(pen, cells, digit)
    for note in notes:
        _check(entries.puzzle, note)
    if not notes:
        return entries.notes
    if pen == "yes or no":
        return _next_answer(entries, notes[0])
    if notes[0] in entries.notes:
        return entries.without(notes).notes
    return tuple(dict.fromkeys((*entries.notes, *notes)))


def _strokes(pen: str, cells: tuple[Cell, ...], digit: int) -> list[Note]:
    if pen == "dots":
        return [Note(pen, cells, digit)] if cells and digit in DOTS else []
    if pen in STRIPS:
        if digit and digit not in STRIPS[pen]:
            raise PuzzleError(f"This pen takes {min(STRIPS[pen])} to {max(STRIPS[pen])}.")
        return [Note(pen, (), digit)] if digit else []
    if digit:
        return []
    if pen != "path":
        return [Note(pen, cells, TICK if pen == "yes or no" else 0)]
    steps = (pair for a, b in pairwise(cells) for pair in pairwise((a, *straight(a, b, diagonal=False))))
    return [Note(pen, tuple(sorted(step))) for step in steps]


def _check(puzzle: Puzzle, note: Note) -> None:
    for cell in () if note in _every_note(puzzle) else note.cells:
        if why := obstruction(_cloth(puzzle), cell):
            barred = "no cue cell (S3)" if note.pen in ("dots", "cue cell") else "off the path (S4)"
            raise PuzzleError(f"{cell} {why}, so it is {barred}.")


def _next_answer(entries: Entries, yes: Note) -> tuple[Note, ...]:
    no = yes._replace(digit=CROSS)
    others = entries.without([yes, no]).notes
    if no in entries.notes:
        return others
    return (*others, no if yes in entries.notes else yes)


def shown(entries: Entries) -> Scene:
    """What the notes add to the board."""
    pockets = entries.puzzle.rule(Snooker).pockets
    marks: list[Mark] = []
    for pen, cells, digit in entries.notes:
        if pen == "path":
            marks.append(Stroke(cells, "route", 0.1))
        elif pen == "cue cell":
            marks.append(Label(cells[0], "cue"))
        elif pen == "yes or no" and cells[0] in pockets:
            marks.append(Label(cells[0], "✓", "works") if digit == TICK else Label(cells[0], "✗", "fails"))
        elif pen == "yes or no":
            marks.append(Stroke(cells, "route", 0.3) if digit == TICK else Label(cells[0], "no path"))
    return Scene((*marks, *_dots(entries)), jottings=tuple(_strips(entries)))


def _dots(entries: Entries) -> Iterator[Dot]:
    for digit, (ink, tag) in DOTS.items():
        cells = [note.cells[0] for note in dots_of(entries, digit)]
        for cell in cells:
            yield Dot(cell, ink, tag, sure=cells == [cell] and cell in entries.digits)


def _strips(entries: Entries) -> Iterator[Jotting]:
    for pen, names in STRIPS.items():
        crossed = {note.digit for note in entries.notes if note.pen == pen}
        if crossed:
            yield Strip.plain(pen.capitalize(), [(name, digit in crossed) for digit, name in names.items()])
