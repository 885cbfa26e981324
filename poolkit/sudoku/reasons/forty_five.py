"""A house adds to 45. If cages fill it but for one cell, or overflow it by one, that cell is known."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from poolkit.grid import Cell, House
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.sums import KillerCage
from poolkit.support.grammar import capital
from poolkit.support.groups import BROKEN, Group, one


@dataclass(frozen=True, eq=False)
class OddCell(Finding):
    house: House
    cages: tuple[KillerCage, ...]
    cell: Cell
    digit: int

    rule = "killer"
    title = "the rule of 45"

    def cites(self) -> Iterable[str]:
        return (str(self.house), *(cage.cites[0] for cage in self.cages))

    def tell(self, sheet: Sheet) -> Telling:
        totals = [cage.total or 0 for cage in self.cages]
        cover = "all of it but" if self.cell in self.house.cells else "it and"
        verdict = f"would be {self.digit}, which it can't" if self.broken else f"is {self.digit}"
        text = (
            f"{capital(str(self.house))} adds to 45. Cages that cover {cover} {self.cell} add to "
            f"{' + '.join(map(str, totals))} = {sum(totals)}. So {self.cell} {verdict}."
        )
        return Telling(text, (Shade(self.house.cells), Shade((self.cell,), "focus")))


class FortyFive(Idea):
    def __init__(self, house: House, cages: Sequence[KillerCage]) -> None:
        super().__init__(watch=0)  # it reads the cages alone, and no pencil mark
        self.house = house
        self.cages = [cage for cage in cages if cage.total]

    def look(self, alive: Group) -> Iterator[Finding]:
        for overflow in (0, 1):
            cages = self.covering(overflow)
            covered = {cell for cage in cages for cell in cage.cells}
            odd = covered.symmetric_difference(self.house.cells)
            if len(odd) != 1:
                continue
            [cell] = odd
            total = sum(cage.total or 0 for cage in cages)
            digit = total - 45 if cell in covered else 45 - total
            if 1 <= digit <= 9:
                yield OddCell(self.house, cages, cell, digit, placed=one(cell, digit), uses=0, effort=1)
            else:
                yield OddCell(self.house, cages, cell, digit, gone=BROKEN, uses=0, effort=1)

    def covering(self, overflow: int) -> tuple[KillerCage, ...]:
        """Cages that share no cell, each with at most this many cells outside the house."""
        chosen: list[KillerCage] = []
        taken: set[Cell] = set()
        for cage in self.cages:
            outside = set(cage.cells).difference(self.house.cells)
            if len(outside) <= min(overflow, len(cage.cells) - 1) and taken.isdisjoint(cage.cells):
                chosen.append(cage)
                taken.update(cage.cells)
        return tuple(chosen)
