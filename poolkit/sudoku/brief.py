"""A guide's shorter words for plain sudoku and for what-ifs."""

from __future__ import annotations

from poolkit.engine.chain import Suppose
from poolkit.engine.chain_wording import SupposeWording
from poolkit.engine.groups import IN_CELL, candidates, cells_in, size, union
from poolkit.engine.looks import Taken
from poolkit.engine.phrases import cant, rings
from poolkit.engine.wording import Reason, Wording
from poolkit.english import capital, listed
from poolkit.grid import HOUSES_OF
from poolkit.scene import Mark, Shade
from poolkit.sudoku.singles import Place
from poolkit.sudoku.wording import PlaceWording


class PlaceBrief(PlaceWording):
    def digits(self) -> Reason:
        reason, cells = super().digits(), cells_in(self.left | self.gone)
        house = next((house for house in HOUSES_OF[cells[0]] if set(cells) <= set(house.cells)), None)
        if not house or size(self.left) == 1:
            return reason
        return reason._replace(text=f"The {self.move.digit} of {self.move.name} lies in {house}, so {cant(self.gone)}.")


class TakenBrief(Wording[Taken]):
    def picture(self) -> tuple[Mark, ...]:
        return (Shade(self.move.region.cells),)

    def strikes(self) -> Reason:
        digits = {digit for _, digit in candidates(self.gone)}
        held = (self.board.alive & IN_CELL[cell] for cell in self.move.region.cells)
        settled = union(one for one in held if size(one) == 1 and candidates(one)[0].digit in digits)
        text = f"{self.move.region.name} already has its {listed(sorted(digits))}, so {cant(self.gone)}."
        return self.reason(capital(text), *rings(settled))


class SupposeBrief(SupposeWording):
    def refuted(self) -> Reason:
        """The links tell the rest."""
        return super().refuted()._replace(text=f"What if {self.claim(self.gone)}? That fails. {self.verdict()}")


WORDINGS = {Place: PlaceBrief, Taken: TakenBrief, Suppose: SupposeBrief}
