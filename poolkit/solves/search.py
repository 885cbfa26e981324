"""The last resort: what only Z3 can show. It is always labelled search."""

from collections.abc import Iterable
from dataclasses import dataclass

from poolkit.clues import Clue
from poolkit.pictures.scene import Jotting, Shade
from poolkit.reasoning.chains import concluded
from poolkit.reasoning.idea import Finding, Level, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.stuck import Stuck
from poolkit.reasoning.writing import BLANKS
from poolkit.smt.solve import cannot_hold, clash
from poolkit.solves.hindsight import Hindsight
from poolkit.support.grammar import listed
from poolkit.support.groups import BROKEN, Group, cells_in, singly

OPENING = "No reason was found that a reader could follow; a search by Z3 shows that"
EFFORT = 100


@dataclass(frozen=True, eq=False)
class Searched(Finding):
    clues: tuple[Clue, ...]

    rule = kind = "search"
    level = Level.SEARCH
    title = "a search"

    def cites(self) -> Iterable[str]:
        return (clue.name for clue in self.clues)

    def tell(self, sheet: Sheet) -> Telling:
        if not self.broken:
            return Telling(f"{OPENING} {concluded(sheet, self)}.", (Shade(cells_in(self.gone | self.placed), "focus"),))
        clashing = tuple(clue for clue in self.clues if clue.rule != "sudoku")
        text = f"{OPENING} {cannot_hold(clashing).lower()}: {listed(clue.name for clue in clashing)}."
        cells = tuple(cell for clue in clashing for cell in clue.cells)
        table = Jotting("Clues that clash", (("clue",), *((clue.text,) for clue in clashing)))
        return Telling(text, (Shade(cells, "blocker"),), jottings=(table,))


def search(sheet: Sheet, goal: Group, hindsight: Hindsight) -> Finding:
    """For the one digit that gains most; or, with none to find, for the goal itself."""
    clues = tuple(hindsight.puzzle.clues.values())
    if hindsight.doomed:
        houses = (clue for clue in clues if clue.rule == "sudoku")
        return Searched((*clash(hindsight.puzzle, hindsight.deadline), *houses), gone=BROKEN, uses=0, effort=EFFORT)
    unplaced = hindsight.sure & ~sheet.placed
    if not unplaced:
        return Searched(clues, gone=goal & sheet.alive & ~BLANKS, uses=0, effort=EFFORT)
    stuck = Stuck(sheet, 0, hindsight.tick)
    digit = max(singly(unplaced), key=lambda digit: stuck.gain(0, digit))
    return Searched(clues, placed=digit, uses=0, effort=EFFORT)
