"""The bands: their order, and what they leave in the cells of the path."""

from collections.abc import Iterable, Sequence

from poolkit.pictures.scene import Mark
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.phrases import together
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import BANDS
from poolkit.snooker.reasons.bands import FullBand, Misplaced, Painted, TooMany
from poolkit.snooker.reasons.legs import LegBands, LegOrder
from poolkit.snooker.reasons.options import bands_allowed
from poolkit.snooker.reasons.routes import LETTERS, leg_name
from poolkit.sudoku.reasons.story import Small
from poolkit.support.grammar import either, in_words, listed
from poolkit.support.groups import cells_in, digits_in

BANDED = "the bands"
LETTERED = "Along each leg, letter the cells a, b, c, a, b, c from its first 8. Each letter is one band on every leg."


def _verdict(found: Misplaced | TooMany, step: Step) -> str:
    """What it shows of one letter."""
    if found.broken:
        return "no band order is left"
    kept = bands_allowed(found.options.live_orders(step.after.alive))[found.place]
    lost = bands_allowed(found.options.live_orders(step.struck))[found.place]
    return f"{LETTERS[found.place]} is {kept[0] if len(kept) == 1 else f'not {either(lost)}'}"


class BandOrder(Passage[Misplaced | TooMany | LegOrder]):
    kinds = (Misplaced, TooMany, LegOrder)
    theme = BANDED
    most = 3

    @property
    def weight(self) -> float:
        return super().weight + 2 + len(self.steps)

    def _orders(self) -> Sequence[Sequence[str]]:
        return self.found[0].options.live_orders(self.after.alive)

    def title(self) -> str:
        found, step = self.told[-1]
        if len(self._orders()) == 1 or isinstance(found, LegOrder):
            return "The order of the bands"
        return f"Band {_verdict(found, step)}" if not found.broken else "No band order fits"

    def lesson(self) -> str:
        return LETTERED

    def aim(self) -> str:
        return "The path and its digits now say more about the order."

    def text(self) -> str:
        orders = self._orders()
        settled = len(orders) == 1 and not self.steps[-1].contradiction
        return super().text() + (f" The order is therefore {', '.join(orders[0])}." if settled else "")

    def clause(self, found: Misplaced | TooMany | LegOrder, step: Step) -> str:
        if isinstance(found, LegOrder):
            orders = either(found.options.live_orders(step.struck))
            return f"no route from {leg_name(found.leg)} fits the order {orders}"
        letter = LETTERS[found.place]
        if isinstance(found, Misplaced):
            [cell] = found.cells
            held = step.before.digits(cell)
            marks = either(held) if len(held) <= 4 else ""
            lacks = f"is {marks}" if marks else f"has no {either(found.lacking)} digit left"
            return f"{cell} has the letter {letter} and {lacks}, so {_verdict(found, step)}"
        room = f"{found.house} has only {in_words(len(BANDS[found.band]))} {found.band} digits"
        if found.others:
            room += f", and {listed(found.others)} {'are among them' if found.others[1:] else 'is one'}"
        have = "all have" if found.cells[2:] else "both have"
        return f"{listed(found.cells)} {have} the letter {letter}, but {room}, so {_verdict(found, step)}"

    def outdated(self, later: Sheet) -> bool:
        """Once the order is known, the cells are lettered L, M and H."""
        return len(self.found[0].options.live_orders(later.alive)) == 1

    def telling(self) -> Telling:
        if any(isinstance(found, LegOrder) for found in self.found):
            return self.steps[0].gist
        return together([step.gist for step in self.steps])


class Pencilling(Passage[Painted]):
    kinds = (Painted,)
    most = 3

    @classmethod
    def eager(cls, found: Painted) -> bool:
        return all(len(bands) == 1 for bands in found.allowed)

    @property
    def weight(self) -> float:
        return 0.6

    def title(self) -> str:
        return "The bands along the path"

    def lesson(self) -> str:
        return "" if self.eager(self.found[0]) else LETTERED

    def text(self) -> str:
        return f"The bands then limit the cells of {self._legs()}."

    def _legs(self) -> str:
        legs = {leg for found in self.found for leg in found.legs}
        return f"the leg from {leg_name(legs.pop())}" if len(legs) == 1 else "the path"

    def clause(self, found: Painted, step: Step) -> str:
        return self.result(step)

    def result(self, step: Step) -> str:
        return f"the cells of {self._legs()} take their bands"

    def sketch(self, found: Painted, step: Step) -> Iterable[Mark]:
        return step.gist.marks


class BandCount(Small[FullBand]):
    kinds = (FullBand,)

    def seen(self, found: FullBand) -> str:
        return f"{listed(found.cells)} take the {found.band} digits of {found.house}"

    def clause(self, found: FullBand, step: Step) -> str:
        if found.broken:
            return f"{listed(found.cells)} are all {found.band}, too many for {found.house}"
        return super().clause(found, step)


class SharedBands(Passage[LegBands]):
    kinds = (LegBands,)
    theme = BANDED

    def title(self) -> str:
        return f"The bands from {leg_name(self.found[0].leg)}"

    def outdated(self, later: Sheet) -> bool:
        return later.alive != self.after.alive

    def clause(self, found: LegBands, step: Step) -> str:
        cells = cells_in(step.struck & self.ahead or step.struck)
        bands = (f"{cell} be {either(_bands(digits_in(step.struck, cell)) or [8])}" for cell in cells)
        return f"no route from {leg_name(found.leg)} lets {', or '.join(bands)}"


def _bands(digits: Sequence[int]) -> list[str]:
    return [band for band, held in BANDS.items() if set(held).intersection(digits)]
