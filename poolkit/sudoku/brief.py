"""A guide's shorter words for plain sudoku and for what-ifs."""

from typing import Any

from poolkit.engine.chain import Suppose
from poolkit.engine.chain_wording import SupposeWording
from poolkit.engine.groups import ALL_DIGITS, candidates, cells_in, cleared_by, size, within
from poolkit.engine.phrases import cant, fitting, placements, rings
from poolkit.engine.wording import Reason, Wording, closes
from poolkit.english import capital, either, listed
from poolkit.grid import HOUSES_OF
from poolkit.scene import Mark, Shade
from poolkit.sudoku.ideas import Contents, Taken
from poolkit.sudoku.set_wording import SetMoveWording
from poolkit.sudoku.singles import CellChoice, Place
from poolkit.sudoku.wording import CellWording, PlaceWording


def plainly(link: Wording[Any]) -> bool:
    """Whether a link only writes a digit in. What that clears from its houses needs no telling."""
    return bool(link.placed) and within(link.about, cleared_by(link.placed))


class CellBrief(CellWording):
    def forced(self) -> Reason:
        reason, [(cell, digit)] = super().forced(), candidates(self.left)
        return reason._replace(text=f"{cell} can only be {digit}.") if plainly(self) else reason


class PlaceBrief(PlaceWording):
    def forced(self) -> Reason:
        reason, [(cell, digit)] = super().forced(), candidates(self.left)
        return reason._replace(text=f"The {digit} of {self.move.name} is {cell}.") if plainly(self) else reason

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
    def supposed(self) -> Reason:
        reason, (option, used) = super().supposed(), self.about
        plain = within(option, ALL_DIGITS) and size(option) == 1 and within(used, cleared_by(option))
        return reason._replace(text=f"Suppose {self.claim(option)}.") if plain else reason

    def refuted(self) -> Reason:
        """The links tell the rest."""
        verdict = cant(self.gone) if self.gone & ALL_DIGITS else f"rule out {closes(self.book, self.gone)}"
        return super().refuted()._replace(text=capital(f"{verdict}, as trying it shows."))


WORDINGS = {CellChoice: CellBrief, Place: PlaceBrief, Taken: TakenBrief, Contents: ContentsBrief, Suppose: SupposeBrief}
