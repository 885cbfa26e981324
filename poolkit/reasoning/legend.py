"""How to read some pictures: a sentence for each mark that they show, and a key."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from poolkit.grid import Candidate, Cell
from poolkit.pictures.drawable import pencilled
from poolkit.pictures.scene import GONE, Band, Dot, Label, Mark, Ring, Scene, Shade, Stop, Stroke, Trail

SENTENCES = {
    "marks": "Small digits are pencil marks, shown where they matter.",
    "crossed out": "A slash crosses a mark out.",
    "went earlier": "A faint slashed mark went earlier.",
    "found": "A digit on a solid tile has just been found.",
    "a reason": "An outlined digit is a reason.",
    "supposed": "A dashed digit with a question mark is only supposed.",
    "shaded": "Shaded cells are what an argument is about if their edge is heavy, and what it rests on if it is light.",
    "in the way": "Cells with a dotted edge are where something fails.",
    "shot": "A shot is an arrow, with a small count in each cell that it enters.",
    "stops": "A ring is where a roll of that length stops.",
    "fails": "A ring with a cross is a stop that fails.",
    "own house": "No shot can stop on another cell of its ball's row, column or box, which would repeat the digit.",
    "another ball": "Only a 5 can stop on another ball, as no other digit is on two balls.",
    "wall": "A ball that heads for a cell's corner bounces there if the slanted wall touches it; that is tagged.",
    "head on": "A ball that meets a wall head on takes no English.",
    "barred": "An aim or fork that would leave the table or run along the slant is tagged, and not drawn.",
    "dot": (
        "A dot shows where a ball may be potted from: Y, G, Br, Bl, P and Bk are yellow, green, brown, blue, pink and "
        "black. It is rubbed out when its cell can't be 8, or becomes another pot's 8."
    ),
    "pip": "A small pip in a cell's corner shows where the opening pot may be made from.",
    "opening": "The opening pot is marked 1st.",
    "cue cell": "An 8 with a ball's name under it is that ball's cue cell.",
    "pot": "A dash-dot arrow is a pot.",
    "path": "The thick line is the path. A brighter part was the last to be drawn. A route is named by its corners.",
    "supposed path": "A dashed path is only supposed.",
    "rival": "A thin line that ends in a cross is a route that fails.",
    "places": "The letters a, b and c count along a leg from its first 8, for the first, second and third band.",
    "bands": "L, M and H mark low (123), middle (456) and high (79) cells.",
    "cages": "A cage gets a tick if it collects, by adding up to the balls potted in its pocket, and else a cross.",
    "doubted": "A tick or cross with a question mark is only supposed.",
}
KEYED = ("marks", "crossed out", "went earlier", "found", "a reason", "supposed", "in the way", "stops", "fails")
IN_A_ROW = 5
STOPS = {"stops": 4, "fails": 7}  # their columns, so that each sample shot leaves its row, column and box


class Legend(NamedTuple):
    sentences: list[str]
    key: Scene | None  # if any of the marks has a place in one


def legend(scenes: Iterable[Scene]) -> Legend:
    """Just what these scenes need."""
    shown = {name for scene in scenes for name in _shown(scene)}
    keyed = [name for name in KEYED if name in shown]
    return Legend([words for name, words in SENTENCES.items() if name in shown], key(keyed) if keyed else None)


def _shown(scene: Scene) -> Iterator[str]:
    if scene.figure:
        return
    scene = pencilled(scene, None)
    parts = {"marks": scene.pencil, "crossed out": scene.struck, "supposed": scene.supposed}
    yield from (name for name, part in parts.items() if part)
    yield from (name for mark in scene.marks for name in _names(mark))
    for inset in scene.insets:
        yield from _shown((inset.board or Scene()).marked(*inset.marks, insets=()))


def _names(mark: Mark) -> Iterator[str]:
    match mark:
        case Ring(_, _, tone):
            yield {GONE: "went earlier", "focus": "found"}.get(tone, "a reason")
        case Shade(cells, "blocker") if cells:
            yield "in the way"
        case Shade(cells, "evidence") if cells:
            yield "shaded"
        case Stop(_, _, works):
            yield from ("stops",) if works else ("stops", "fails")
        case Trail(counts=True):
            yield from ("shot", "stops")
        case Trail(colour="supposed path") | Stroke(ink="supposed path"):
            yield "supposed path"
        case Trail(_, "route", True):
            yield "rival"
        case Trail(_, "route") | Stroke(_, "route" | "inked"):
            yield "path"
        case Trail(_, "pot"):
            yield "pot"
        case Dot(_, _, "1st"):
            yield "opening"
        case Dot(_, _, tag, sure):
            yield "cue cell" if sure else "dot" if tag else "pip"
        case Band(_, _, letter):
            yield "places" if letter.islower() else "bands"
        case Label(_, "own row" | "own column" | "own box"):
            yield "own house"
        case Label(_, "wall" | "head on" | "another ball" as tag):
            yield tag
        case Label(_, tag) if tag.endswith((" English", " fork")):
            yield "barred"
        case Label(_, "✓" | "✗"):
            yield "cages"
        case Label(_, "✓?" | "✗?"):
            yield from ("cages", "doubted")


def key(names: Iterable[str] = KEYED) -> Scene:
    """These marks, each named, on a strip of empty grid."""
    scene = Scene(used=frozenset())
    corner = Cell(2, 1)
    names = list(names)
    for n, name in enumerate(name for name in names if name not in STOPS):
        row, column = divmod(n, IN_A_ROW)
        cell = Cell(2 * row + 1, 2 * column + 1)
        scene = _with_sample(scene, name, cell, n + 1).marked(Label(Cell(cell.row + 1, cell.column), name))
        corner = Cell(cell.row + 1, 9)
    top = corner.row + 1 if scene.marks else 1
    for name in (name for name in STOPS if name in names):
        stop = Cell(top, STOPS[name])
        below = Cell(top + 1, stop.column)
        shot = Trail((Cell(below.row, below.column - 1), stop), counts=True)
        scene = scene.marked(shot, Stop(stop, 1, name == "stops"), Label(below, name))
        corner = Cell(below.row, 9)
    return replace(scene, crop=(Cell(1, 1), corner))


def _with_sample(scene: Scene, name: str, cell: Cell, digit: int) -> Scene:
    match name:
        case "marks" | "crossed out":
            listed = [Candidate(cell, each) for each in (1, 2, 3)]
            struck = (*scene.struck, *listed[: name == "crossed out"])
            used = frozenset([*(scene.used or ()), *listed])
            return replace(scene, pencil={**scene.pencil, cell: (1, 2, 3)}, struck=struck, used=used)
        case "went earlier":
            return scene.marked(Ring(cell, digit, GONE), pencil={**scene.pencil, cell: ()})
        case "in the way":
            return scene.marked(Shade((cell,), "blocker"))
        case "supposed":
            return replace(scene, digits={**scene.digits, cell: digit}, supposed={cell: digit})
    ring = Ring(cell, digit, "focus" if name == "found" else "evidence")
    return scene.marked(ring, digits={**scene.digits, cell: digit})
