"""The bands: their order, and what they leave in the cells of the path."""

from typing import Any

from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.phrases import together
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import BANDS
from poolkit.snooker.reasons.bands import FullBand, Misplaced, Painted, TooMany
from poolkit.snooker.reasons.by_route import distinct
from poolkit.snooker.reasons.legs import LegBands, LegOrder
from poolkit.snooker.reasons.options import Options, bands_allowed
from poolkit.snooker.reasons.routes import LETTERS, leg_name
from poolkit.support.grammar import either, in_words, listed

BANDED = "the bands"
LETTERED = "Letter the cells after each 8 a, b, c, a, b, c along its leg: a letter is one band, on every leg."


def _verdict(options: Options, step: Step, place: int) -> str:
    """What it shows of one letter."""
    if step.contradiction:
        return "no band order is left"
    kept = bands_allowed(options.live_orders(step.after.alive))[place]
    lost = bands_allowed(options.live_orders(step.struck))[place]
    return f"{LETTERS[place]} is {kept[0] if len(kept) == 1 else f'not {either(lost)}'}"


class Order(Passage):
    kinds = (Misplaced, TooMany, LegOrder)
    theme = BANDED
    most = 3

    @property
    def weight(self) -> float:
        return super().weight + 2 + len(self.steps)

    def title(self) -> str:
        orders = self.found[0].options.live_orders(self.after.alive)
        return "The order of the bands" if len(orders) == 1 else "Narrowing the band order"

    def lesson(self) -> str:
        return LETTERED

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, LegOrder):
            orders = either(found.options.live_orders(step.struck))
            return f"none of the routes from {leg_name(found.leg)} fits the order {orders}"
        letter = LETTERS[found.place]
        verdict = _verdict(found.options, step, found.place)
        if isinstance(found, Misplaced):
            [cell] = found.cells
            held = step.before.digits(cell)
            lacks = f"holds {held[0]}" if len(held) == 1 else f"can't be {either(found.lacking)}"
            return f"{cell} is lettered {letter} and {lacks}, so {verdict}"
        room = f"{found.house} has room for only {in_words(len(BANDS[found.band]) - len(found.others))}"
        room += (
            f" {'more ' * bool(found.others)}{found.band} digit{'s' * (len(BANDS[found.band]) - len(found.others) > 1)}"
        )
        if len(found.others) == len(BANDS[found.band]):
            room = f"{found.house} has its {found.band} digits elsewhere"
        return f"{listed(found.cells)} are {'all' if found.cells[2:] else 'both'} lettered {letter}, but {room}, so {verdict}"

    def shown(self) -> Step:
        return self.steps[0]

    def telling(self) -> Telling:
        if any(isinstance(found, LegOrder) for found in self.found):
            return self.steps[0].gist
        return together([step.gist for step in self.steps])


class Painting(Passage):
    kinds = (Painted,)
    theme = BANDED
    most = 3

    def title(self) -> str:
        return "The bands along the path"

    def lesson(self) -> str:
        return LETTERED if len(self.found[0].options.live_orders(self.before.alive)) > 1 else ""

    def text(self) -> str:
        return f"Pencil those bands in along {self._legs(self.found)}."

    @staticmethod
    def _legs(found: list[Painted]) -> str:
        legs = {leg for each in found for leg in each.legs}
        return f"the leg from {leg_name(legs.pop())}" if len(legs) == 1 else "the path"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        return f"the bands are pencilled along {self._legs([found])}"

    def result(self, step: Step) -> str:
        return self.clause(step)

    def sketch(self, step: Step) -> Any:
        return step.gist.marks


class BandCount(Passage):
    kinds = (FullBand, LegBands)
    theme = BANDED

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, LegBands):
            count = in_words(len(distinct(found.open)))
            return f"by the bands of its {count} routes, {leg_name(found.leg)} shows that {self.result(step)}"
        if found.broken:
            return f"{listed(found.cells)} are all {found.band}, too many for {found.house}"
        return f"{listed(found.cells)} take the {found.band} digits of {found.house}, so {self.result(step)}"
