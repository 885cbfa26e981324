"""An argument's picture: the reader's board, with all that is written on it, and the argument's marks on top."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from poolkit.grid import Cell
from poolkit.pictures.scene import SUPPOSED_PATH, Band, Disc, Label, Mark, Ring, Scene, Shade, Stroke, Trail, pointed_at
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, candidates, cells_in, cleared_by, pencil, size

FEW, MOST_LISTED = 3, 6  # pencil marks in a cell
MOST_STRUCK = 24  # with more than this crossed out of listed cells, a picture shows only what is left


def _balls(sheet: Sheet) -> Iterable[Disc]:
    discs = (mark for mark in sheet.book.puzzle.scenery if isinstance(mark, Disc))
    return (disc for disc in discs if disc.ink not in ("bumper", "hole", "pocket"))


def _worth_listing(sheet: Sheet, cell: Cell, crossed: Group) -> bool:
    """Whether a player would pencil in what is left, and not just note what has gone. On a ball, always."""
    left = len(sheet.digits(cell))
    if any(mark.cell == cell for mark in _balls(sheet)):
        return True
    return left <= FEW or (left <= MOST_LISTED and size(crossed & IN_CELL[cell]) > 1)


def pencilled(sheet: Sheet, scene: Scene, read: Sequence[Cell] = ()) -> Scene:
    """Showing the marks that have been written down, and those of the cells that are read."""
    thinned = (cell for cell in cells_in(sheet.crossed) if sheet.blank(cell))
    standing = {cell for cell in thinned if _worth_listing(sheet, cell, sheet.crossed)}.difference(read)
    used = candidates(sheet.alive & pencil({*read, *standing}))
    return replace(scene, used=frozenset(used), standing=frozenset(standing))


def supposing(sheet: Sheet, certain: Sheet) -> Scene:
    """A board inside a case. What is not on the `certain` board is only supposed."""
    supposed = dict(candidates(sheet.placed & ~certain.placed))
    scene = sheet.scene(certain)
    sure = certain.scene().marks
    marks = tuple(_doubted(mark, sure) for mark in scene.marks)
    return pencilled(sheet, replace(scene, marks=marks, supposed=supposed, jottings=()))


def _doubted(mark: Mark, sure: Sequence[Mark]) -> Mark:
    """A path or a tag that is new inside a case is only supposed."""
    match mark:
        case Label() if mark not in sure:
            return mark._replace(text=f"{mark.text}?")
        case Trail(style="route", colour=""):
            return mark._replace(colour=SUPPOSED_PATH)
        case Stroke(ink="route"):
            return mark._replace(ink=SUPPOSED_PATH)
    return mark


def _cleared_for(marks: Sequence[Mark], board: Scene) -> Scene:
    """Pencil marks that play no part would crowd an argument's lines, or be taken for a shot's counts."""
    if not any(isinstance(mark, Trail | Band) for mark in marks):
        return board
    return replace(board, used=frozenset(mark for mark in board.used or () if mark.cell not in board.standing))


def picture(
    before: Sheet,
    after: Sheet,
    telling: Telling,
    struck: Group,
    certain: Sheet | None = None,
    most_struck: int = MOST_STRUCK,
) -> Scene:
    """The board before, so that the argument can be checked on it, with the notes that it writes."""
    placed = after.placed & ~before.placed
    crossed = struck & before.alive & ALL_DIGITS
    thinned = (cell for cell in cells_in(crossed) if _worth_listing(before, cell, before.crossed | crossed))
    read = (*telling.pencil, *thinned)
    wiped = crossed & pencil(read) if size(crossed & pencil(read)) > most_struck else 0
    crossed &= ~wiped
    noted = replace(before, alive=before.alive & ALL_DIGITS & ~wiped | after.alive & ~ALL_DIGITS)
    scene = noted.scene(before)
    # A digit whose cell's marks are part of the argument stays a mark among them, in gold.
    opens_a_case = certain is not None and before.alive == certain.alive
    written = {cell: digit for cell, digit in candidates(placed) if opens_a_case or cell not in read}
    supposed = dict(candidates(after.placed & ~certain.placed)) if certain else {}
    shown = _cleared_for(telling.marks, pencilled(before, scene, read))
    plain = replace(pencilled(before, before.scene(), read), supposed=supposed, jottings=())
    own = {jotting.title for jotting in telling.jottings}
    changed = (jotting for jotting in scene.jottings if jotting.struck and jotting.title not in own)
    insets = (inset._replace(board=inset.board or _cleared_for(inset.marks, plain)) for inset in telling.insets)
    left = {cell: digits for cell, digits in scene.pencil.items() if cell not in written}
    ringed: list[Mark] = []
    for cell, digit in candidates(placed):
        mistaken = certain and cell not in written  # a gold mark would pass for certain inside a case
        ringed.append(Shade((cell,), "focus") if mistaken else Ring(cell, digit, "focus"))
    slashed = tuple(mark for mark in candidates(crossed) if mark.cell not in written)
    standing = shown.standing.difference(pointed_at(telling.marks), cells_in(crossed))
    stale = candidates(cleared_by(placed) & pencil(shown.standing) & ~crossed & ~placed)
    return shown.marked(
        *telling.marks,
        *ringed,
        digits={**scene.digits, **written},
        pencil=left,
        used=frozenset(shown.used or ()).difference(stale),
        standing=standing,
        struck=slashed,
        supposed=supposed,
        insets=tuple(insets),
        jottings=(*telling.jottings, *changed),
        caption=telling.text,
    )
