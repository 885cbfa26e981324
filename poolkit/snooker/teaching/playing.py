"""What a player draws on a Snooker board: dots, cue cells, and stretches of the path in any order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from poolkit.board.entries import Entries, Note
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction, straight
from poolkit.ideas.idea import Finding, Supposition, Telling
from poolkit.ideas.sheet import Sheet
from poolkit.pictures.scene import Dot, Label, Scene, Shade, Stroke
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import POTS, TURNS, VALUES
from poolkit.snooker.reasons.guide.cues import potted
from poolkit.snooker.reasons.guide.notes import TAGS, FrameNotes
from poolkit.snooker.reasons.guide.options import Options
from poolkit.snooker.rule import Snooker
from poolkit.snooker.teaching.visit import obstruction
from poolkit.solves.standing import Drawn, notebook_of
from poolkit.support.groups import one, union

PENS = {
    "path": "Drag to draw the path, or hold Shift and use the arrow keys. Drag along it to rub it out.",
    "dots": "Click a cell that may be a ball's cue cell, then type or press its value, or 1 for the opening pot.",
    "cue cell": "Click a cell that you are sure is a cue cell, or click again to take the mark off.",
}
DRAG = "path"
TRIALS = ()
DOTS = dict(enumerate(zip(("white", *VALUES), TAGS, strict=True), 1))  # by the digit that draws one: ink and tag


def drawn(entries: Entries, pen: str, cells: tuple[Cell, ...], way: Direction | None, digit: int) -> tuple[Note, ...]:
    """The notes after a click, a drag or a digit. A note holds a dot, a cue cell, or one step of the path."""
    if pen == "dots" and digit in DOTS and cells:
        notes = [Note(pen, cells, digit)]
    elif pen == "dots" or digit:
        return entries.notes
    elif pen == "cue cell":
        notes = [Note(pen, cells[:1])]
    else:
        steps = (pair for a, b in pairwise(cells) for pair in pairwise((a, *straight(a, b, diagonal=False))))
        notes = [Note(pen, tuple(sorted(step))) for step in steps]
    cloth = Cloth(entries.puzzle.rule(Snooker), entries.puzzle.fixed)
    for cell in (cell for note in notes for cell in note.cells):
        if why := obstruction(cloth, cell):
            barred = "off the path (S4)" if pen == "path" else "no cue cell (S3)"
            raise PuzzleError(f"{cell} {why}, so it is {barred}.")
    if notes and notes[0] in entries.notes:
        return tuple(note for note in entries.notes if note not in notes)
    return tuple(dict.fromkeys((*entries.notes, *notes)))


def shown(entries: Entries) -> Scene:
    """The marks that the notes add to the board."""
    steps = (Stroke(note.cells, "route", 0.1) for note in entries.notes if note.pen == "path")
    cues = (Label(note.cells[0], "cue") for note in entries.notes if note.pen == "cue cell")
    return Scene((*steps, *cues, *_dots(entries)))


def _dots(entries: Entries) -> Iterator[Dot]:
    """Like jotted pencil marks, they claim nothing. Another digit than 8 hides them, and so does the solution."""
    for pen, cells, digit in () if entries.solved else entries.notes:
        if pen == "dots" and entries.digits.get(cells[0], 8) == 8:
            yield Dot(cells[0], *DOTS[digit])


# For hints


def _options(entries: Entries) -> Options | None:
    """None, if the pots are switched off."""
    every = notebook_of(entries.puzzle).notes
    return next((notes.options for notes in every if isinstance(notes, FrameNotes)), None)


def meant(entries: Entries) -> Iterator[Drawn]:
    """What each piece of the drawing says. With its rule switched off, it says nothing."""
    options = _options(entries)
    if not options:
        return
    for pen, cells, _ in entries.notes:
        if pen == "cue cell":
            [cell] = cells
            pots = options.dotted.get(cell, 0)
            objection = "" if pots else "From there no ball is in line with a pocket."
            yield Drawn(cells, Supposition(f"{cell} is a cue cell", 0, one(cell, 8)), pots, objection)
        elif step := options.along(cells):
            yield Drawn(cells, Supposition(f"the path runs {cells[0]}-{cells[1]}", step))


@dataclass(frozen=True, eq=False)
class MarkedCue(Finding):
    cell: Cell
    turn: int | None  # the only one with a dot there

    rule = "snooker.cue-cells"
    title = "your own cue cell"

    def cites(self) -> Iterable[str]:
        return [POTS]

    def tell(self, sheet: Sheet) -> Telling:
        text = f"You have marked {self.cell} as a cue cell, "
        if self.turn is None:
            text += "so it holds an 8."
        else:
            text += f"and it has only one dot. So {potted(self.turn)} from there."
        return Telling(text, (Shade((self.cell,), "focus"),))


def prompts(entries: Entries) -> Iterator[Finding]:
    """A cue cell holds an 8, and belongs to a pot once the others have lost their dots there."""
    options = _options(entries)
    if not options:
        return
    undotted = union(options.elsewhere)
    for cell in (note.cells[0] for note in entries.notes if note.pen == "cue cell"):
        yield MarkedCue(cell, None, placed=one(cell, 8), uses=0, cases=1)
        for turn in range(len(TURNS)):
            if dot := options.dots[turn].get(cell):
                others = options.dotted[cell] & ~dot
                yield MarkedCue(cell, turn, gone=options.turns[turn] & ~dot, uses=others | undotted, cases=1)


def written(entries: Entries, before: Sheet, after: Sheet, notes: Iterable[str]) -> tuple[tuple[Note, ...], list[str]]:
    """A hint's path goes on with the player's own pen, so that they can rub it out. Its other notes stay as text."""
    options = _options(entries)
    if not options:
        return entries.notes, list(notes)
    steps = list(entries.notes)
    for cell, skips in options.skips.items():
        for other, skip in skips.items():
            if cell < other and skip & before.alive & ~after.alive:
                steps.append(Note("path", (cell, other)))
    return tuple(steps), [note for note in notes if "-" not in note]
