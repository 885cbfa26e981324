"""How to read a guide's pictures, in words and as a key."""

from poolkit.grid import Candidate, Cell, cells_of
from poolkit.pictures.scene import GONE, Label, Ring, Scene, Shade

LEGEND = (
    "An empty cell's pencil marks are the digits that its row, column and box lack, less any that a beat has crossed "
    "out. They appear when a beat reads or changes them. A plain list is all that the cell can hold, a ringed mark "
    "only points at one of them, and a faint crossed mark went earlier. A heavy ring or frame, or a solid spot, is "
    "what a beat finds. A light ring points at a digit that the argument rests on, and a hatched cell is where "
    "something fails. A dashed digit with a question mark is only supposed."
)


def key() -> Scene:
    """The legend's marks, each named, on a strip of empty grid."""
    given, placed, found, reason, supposed = cells_of("R1C1 R1C3 R1C5 R1C7 R1C9")
    marks, pointed, crossed, earlier, fails = cells_of("R3C1 R3C3 R3C5 R3C7 R3C9")
    names = {given: "given", placed: "placed", found: "found", reason: "a reason", supposed: "supposed"}
    names |= {marks: "marks", pointed: "one mark", crossed: "crossed out", earlier: "went earlier", fails: "fails"}
    rings = (Ring(found, 3, "focus"), Ring(reason, 4), Ring(pointed, 5), Ring(earlier, 5, GONE))
    labels = (Label(Cell(cell.row + 1, cell.column), name) for cell, name in names.items())
    lists = {marks: (7, 8, 9), crossed: (6, 7, 8)}
    return Scene(
        marks=(*rings, Shade((fails,), "blocker"), *labels),
        givens={given: 1},
        digits={placed: 2, found: 3, reason: 4, supposed: 5},
        supposed={supposed: 5},
        pencil={**lists, pointed: (5, 6, 7, 8, 9), earlier: (6, 7, 8, 9)},
        struck=(Candidate(crossed, 6),),
        used=frozenset(Candidate(cell, digit) for cell, digits in lists.items() for digit in digits),
        crop=cells_of("R1C1 R4C9"),
    )
