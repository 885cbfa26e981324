"""Between Snooker's pens and the hints: what each note says, and the notes that say what a hint has found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from poolkit.board.entries import Entries, Note
from poolkit.grid import Cell
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Supposition, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import ORDERS, POTS, TURNS, VALUES, Collects
from poolkit.snooker.reasons.cues import potted
from poolkit.snooker.reasons.notes import FrameNotes, initials
from poolkit.snooker.reasons.options import Options
from poolkit.solves.standing import Drawn, Standing, book_of
from poolkit.support.grammar import either
from poolkit.support.groups import Group, one, union

# A note's digit, for each pen. A dot's is its turn, from 1.
TICK, CROSS = 1, 2
BAND_ORDERS = dict(enumerate(ORDERS, 1))
BALLS = {value: colour for colour, value in VALUES.items()}


def dots_of(entries: Entries, digit: int) -> list[Note]:
    """One pot's dots. Another digit than 8 covers a dot, which then neither shows nor counts."""
    dots = (note for note in entries.notes if (note.pen, note.digit) == ("dots", digit))
    return sorted(dot for dot in dots if entries.digits.get(dot.cells[0], 8) == 8)


def _options(entries: Entries) -> Options | None:
    """None, if the pots are switched off."""
    every = book_of(entries.puzzle).notes
    return next((notes.options for notes in every if isinstance(notes, FrameNotes)), None)


def _meanings(options: Options) -> Iterator[tuple[Note, str, Group]]:
    """Each note that stands alone, with what it says and rules out. One whose rule is switched off says nothing."""
    for cell, skips in options.skips.items():
        for other, skip in skips.items():
            if cell < other:
                yield Note("path", (cell, other)), f"the path runs {cell}-{other}", skip
        yield Note("yes or no", (cell,), TICK), f"the path uses {cell}", options.avoids[cell]
        yield Note("yes or no", (cell,), CROSS), f"the path avoids {cell}", options.visits[cell]
    for pocket in options.collects:
        yield Note("yes or no", (pocket,), TICK), Collects(pocket, True).claim, options.misses[pocket]
        yield Note("yes or no", (pocket,), CROSS), Collects(pocket, False).claim, options.collects[pocket]
    for digit, order in BAND_ORDERS.items() if options.orders else ():
        yield Note("band order", (), digit), f"the order is not {initials(order)}", options.orders[order]
    for digit, colour in BALLS.items():
        yield Note("opening ball", (), digit), f"the opening ball is not {colour}", options.openers[colour]


def standing(entries: Entries) -> Standing:
    """All that the player has written."""
    options = _options(entries)
    if not options:
        return entries.standing()
    cues = [note for note in entries.notes if note.pen == "cue cell"]
    drawn = [*_dotted(entries, options), *(_cue_cell(note, options) for note in cues)]
    for note, claim, gone in _meanings(options):
        if note in entries.notes:
            drawn.append(Drawn((note,), note.cells, Supposition(claim, gone)))
    prompts = [prompt for note in cues for prompt in _prompts(note.cells[0], options)]
    writable = book_of(entries.puzzle).everything
    return replace(entries.standing(), drawn=tuple(drawn), prompts=tuple(prompts), writable=writable)


def _dotted(entries: Entries, options: Options) -> Iterator[Drawn]:
    """A pot that has dots is made from one of them."""
    for turn, own in enumerate(options.turns):
        if dots := dots_of(entries, turn + 1):
            cells = tuple(dot.cells[0] for dot in dots)
            named = union(options.dots[turn].get(cell, 0) for cell in cells)
            claim = Supposition(f"{potted(turn)} from {either(cells)}", own & ~named)
            objection = "" if named else "From there the ball is not in line with a pocket."
            yield Drawn(tuple(dots), cells, claim, objection=objection)


def _cue_cell(note: Note, options: Options) -> Drawn:
    [cell] = note.cells
    pots = options.dotted[cell]
    objection = "" if pots else "From there no ball is in line with a pocket."
    return Drawn((note,), note.cells, Supposition(f"{cell} is a cue cell", 0, one(cell, 8)), pots, objection)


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


def _prompts(cell: Cell, options: Options) -> Iterator[Finding]:
    """A cue cell holds an 8, and belongs to a pot once the others have lost their dots there."""
    undotted = options.undotted
    yield MarkedCue(cell, None, placed=one(cell, 8), uses=0, effort=1)
    for turn in range(len(TURNS)):
        if dot := options.dots[turn].get(cell):
            others = options.dotted[cell] & ~dot
            yield MarkedCue(cell, turn, gone=options.turns[turn] & ~dot, uses=others | undotted, effort=1)


def written(entries: Entries, sheet: Sheet) -> tuple[Note, ...]:
    """The player's notes, with the sheet's written in, and without the dots that it has lost."""
    options = _options(entries)
    if not options:
        return entries.notes
    notes = list(entries.notes)
    for turn in range(len(TURNS)):
        if not sheet.alive & options.elsewhere[turn]:
            dots = [Note("dots", (cell,), turn + 1) for cell in options.cues(turn, sheet.alive)]
            lost = set(dots_of(entries, turn + 1)).difference(dots)
            notes = [note for note in (*notes, *dots) if note not in lost]
    # What the puzzle or the opening pot's dots show already needs no note.
    undotted = union(pots for pots in options.dots[0].values() if not pots & sheet.alive)
    news = sheet.book.start().alive & ~undotted
    notes += (note for note, _, gone in _meanings(options) if gone & news and not gone & sheet.alive)
    return tuple(dict.fromkeys(notes))
