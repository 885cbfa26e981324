"""An argument's picture: the reader's board, with all that is written on it, and the argument's marks on top."""

from collections.abc import Iterable
from dataclasses import replace

from poolkit.grid import Cell
from poolkit.ideas.idea import Telling
from poolkit.ideas.sheet import Sheet
from poolkit.pictures.scene import GONE, Disc, Mark, Ring, Scene
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, candidates, cells_in, pencil

MOST_LISTED = 5  # a cell with more marks than this shows what is crossed out, not what is left
LEGEND = (
    "An empty cell's pencil marks are the digits that its row, column and box lack, less any that a beat has crossed "
    "out. They appear when a beat reads or changes them. A plain list is all that the cell can hold; a ringed mark only "
    "points at one of them; a faint crossed mark went earlier. A beat crosses marks out in red, and finds digits in "
    "gold. A dashed digit with a question mark is only supposed."
)


def pencilled(sheet: Sheet, scene: Scene, read: Iterable[Cell] = ()) -> Scene:
    """Showing the marks that have been written down, and those of the cells that are read."""
    balls = {mark.cell for mark in scene.marks if isinstance(mark, Disc) and mark.ink not in ("bumper", "hole")}
    listed = set(read)
    ghosts: list[Mark] = []
    unseen = sheet.unseen & sheet.crossed
    for cell in cells_in(sheet.crossed):
        if cell in listed or not sheet.blank(cell):
            continue
        if cell in balls or len(sheet.digits(cell)) <= MOST_LISTED:
            listed.add(cell)
        else:
            ghosts += (Ring(*mark, GONE) for mark in candidates(unseen & IN_CELL[cell]))
    return scene.marked(*ghosts, used=frozenset(candidates(sheet.alive & pencil(listed))))


def supposing(sheet: Sheet, certain: Sheet) -> Scene:
    """A board inside a case. What is not on the `certain` board is only supposed."""
    supposed = dict(candidates(sheet.placed & ~certain.placed))
    return pencilled(sheet, replace(sheet.scene(certain), supposed=supposed, jottings=()))


def picture(before: Sheet, after: Sheet, telling: Telling, struck: Group, certain: Sheet | None = None) -> Scene:
    """The board before, so that the argument can be checked on it, with the notes that it writes."""
    placed = after.placed & ~before.placed
    noted = replace(before, alive=before.alive & ALL_DIGITS | after.alive & ~ALL_DIGITS)
    scene = noted.scene(before)
    crossed = struck & before.alive & ALL_DIGITS
    # A digit whose cell's marks are part of the argument stays a mark among them, in gold.
    read = (*telling.pencil, *(cell for cell in cells_in(crossed) if len(before.digits(cell)) <= MOST_LISTED))
    written = {cell: digit for cell, digit in candidates(placed) if cell not in read}
    supposed = dict(candidates(after.placed & ~certain.placed)) if certain else {}
    shown = pencilled(before, scene, read)
    plain = replace(pencilled(before, before.scene(), read), supposed=supposed, jottings=())
    own = {jotting.title for jotting in telling.jottings}
    return shown.marked(
        *telling.marks,
        *(Ring(cell, digit, "focus") for cell, digit in candidates(placed)),
        digits={**scene.digits, **written},
        pencil={cell: digits for cell, digits in scene.pencil.items() if cell not in written},
        struck=tuple(mark for mark in candidates(crossed) if mark.cell not in written),
        supposed=supposed,
        insets=tuple(inset if inset.board else inset._replace(board=plain) for inset in telling.insets),
        jottings=(*telling.jottings, *(jotting for jotting in scene.jottings if jotting.title not in own)),
        caption=telling.text,
    )
