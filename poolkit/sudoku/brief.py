"""A guide's shorter words for plain sudoku and for what-ifs."""

from __future__ import annotations

from poolkit.engine.chain import Suppose
from poolkit.engine.chain_wording import SupposeWording
from poolkit.engine.groups import candidates, cells_in, cleared_by, size
from poolkit.engine.phrases import cant, fitting, placements, rings
from poolkit.engine.wording import Reason, Wording
from poolkit.english import capital, either, listed
from poolkit.grid import HOUSES_OF
from poolkit.scene import Mark, Shade
from poolkit.sudoku.ideas import Contents, Taken
from poolkit.sudoku.set_wording import SetMoveWording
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

    def other(self) -> str:
        return f"cell of {self.move.region.name}"

    def strikes(self) -> Reason:
        digits = either(sorted({digit for _, digit in candidates(self.about)}))
        return self.reason(f"{placements(self.about)}, so no other {self.other()} is {digits}.", *rings(self.about))


class ContentsBrief(SetMoveWording[Contents]):
    def contents(self) -> Reason:
        sets, absent = self.sets, self.gone & ~cleared_by(self.placed)
        only = listed(f"only {cell} can take the {digit}" for cell, digit in candidates(self.placed))
        lost = cant(absent) if len(cant(absent).split()) <= 12 else "every other digit goes from those cells"
        ends = [f"{capital(only)}."] * bool(only) + [f"So {lost}."] * bool(absent and not only)
        ends += [f"{capital(lost)}."] * bool(absent and only)
        text = fitting(*(" ".join([f"{sets.subject()}{why}.", *ends]) for why in (sets.since(), "")))
        return sets.reason(text, *rings(self.placed, "focus"))


class SupposeBrief(SupposeWording):
    def refuted(self) -> Reason:
        """The links tell the rest."""
        return super().refuted()._replace(text=f"What if {self.claim(self.gone)}? That fails. {self.verdict()}")


WORDINGS = {Place: PlaceBrief, Taken: TakenBrief, Contents: ContentsBrief, Suppose: SupposeBrief}
