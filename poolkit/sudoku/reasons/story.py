"""How a story tells sudoku's own moves, and those of lines and cages."""

from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.passage import Passage, Teller
from poolkit.reasoning.phrases import together
from poolkit.reasoning.step import Step
from poolkit.sudoku.reasons.entropic import Banded
from poolkit.sudoku.reasons.housed import Housed
from poolkit.sudoku.reasons.patterns import FISH, Caught, Wing, named
from poolkit.sudoku.reasons.places import Pointing
from poolkit.sudoku.reasons.sets import AboutSets, Absent, Needed, Repeated, Undealt
from poolkit.sudoku.reasons.subsets import SIZES, Subset
from poolkit.sudoku.reasons.sums import Extreme, Sum
from poolkit.support.grammar import a, capital, either, listed, written
from poolkit.support.groups import cells_in, size

Filled = AboutSets | Extreme | Repeated
MOST_WAYS = 3  # that are named


class Points(Passage[Pointing]):
    kinds = (Pointing,)

    @property
    def weight(self) -> float:
        return 0.5

    def clause(self, found: Pointing, step: Step) -> str:
        return f"{found.house}'s {found.digit} lies in {found.other}, so {self.result(step)}"


class Pair(Passage[Subset]):
    kinds = (Subset,)

    @property
    def weight(self) -> float:
        return super().weight / 2

    def where(self, found: Subset) -> str:
        return f"in {found.unit.name}"

    def clause(self, found: Subset, step: Step) -> str:
        cells = listed(found.cells)
        if found.hidden:
            return f"{self.where(found)}, only {cells} can take {listed(found.digits)}, so they hold nothing else"
        group = f"{written(found.digits)} {SIZES[len(found.cells)]}"
        return f"{cells} form a {group} {self.where(found)}, so {self.result(step)}"


class Pattern(Passage[Caught | Wing]):
    kinds = (Caught, Wing)

    def clause(self, found: Caught | Wing, step: Step) -> str:
        if isinstance(found, Wing):
            cases = f"whether {found.pivot} is {either(found.held)}, {either(found.wings)} is {found.digit}"
            return f"{cases}, so {self.result(step)}"
        fish = f"the {found.digit}s of {named(found.base)} lie in {named(found.cover)} ({FISH[len(found.base)]})"
        return f"{fish}, so {self.result(step)}"


class BandedLine(Passage[Banded]):
    kinds = (Banded,)
    theme = "the lines"

    def clause(self, found: Banded, step: Step) -> str:
        ending = "they can't be kept" if found.broken else self.result(step)
        return f"the bands repeat every three cells along {found.line.name}, so by {listed(found.read)}, {ending}"


class Filling(Passage[Filled]):
    """Cells that hold one of a few sets of digits."""

    theme = "the lines"
    most = 3

    @classmethod
    def tells(cls, found: Finding) -> bool:
        return isinstance(found, Filled)

    @classmethod
    def subject(cls, found: Filled) -> object:
        return found.holding

    @property
    def weight(self) -> float:
        return 3 + size(self.named) + len(self.steps) / 2

    def aim(self) -> str:
        return f"The digits round {self.found[0].holding.name} now leave it little room."

    def text(self) -> str:
        sentences = []
        for found, step in self.told:
            sentences += self._sentences(found, step)
        return " ".join(dict.fromkeys(sentences))

    def _sentences(self, found: Filled, step: Step) -> list[str]:
        if isinstance(found, Repeated):
            return [f"{capital(self.clause(found, step))}."]
        if isinstance(found, Extreme):
            return [found.holding.demand(found.known, found.open_cells), found.reason()]
        if found.placed and len(found.open_cells) == len(found.ways) == 1:
            return [step.gist.text]
        if found.broken:
            return [found.opening(), "No set of digits fits."]
        if isinstance(found, Housed):
            ways = either(map(found.named, found.live))
            failed = [way for way in found.ways if way.fault]
            fits = f"With {a(found.digit)}, only {ways} fits the marks"
            if len(failed) == 1:
                fits = f"It can't be {found.named(failed[0].digits)}, as {failed[0].fault}. So it is {ways}"
            return [found.opening(), f"{fits}, and {self.result(step)}."]
        if len(found.live) > MOST_WAYS:
            fits = "Every set that fits the marks"
            why = (
                f"{fits} has {a(found.digit)}"
                if isinstance(found, Needed)
                else "Go through the sets that fit the marks"
            )
            return [found.opening(), f"{why}, and {self._upshot(found, step)}."]
        fits = f"Only {either(map(found.named, found.live))} fits the marks."
        if isinstance(found, Absent) and not found.live[1:]:
            return [found.opening(), f"Only {found.named(found.live[0])} fits the marks of {listed(found.open_cells)}."]
        return [found.opening(), fits, f"So {self._upshot(found, step)}."]

    def _upshot(self, found: AboutSets, step: Step) -> str:
        if isinstance(found, Needed) and not found.placed:
            return f"the {found.digit} is on {either(cells_in(found.places))}, and {self.result(step)}"
        if isinstance(found, Undealt):
            return f"{self.result(step)}, or the other cells could not take the rest"
        return self.result(step)

    def clause(self, found: Filled, step: Step) -> str:
        name = found.holding.name
        if isinstance(found, Repeated):
            return f"no digit repeats in {name}, so {self.result(step)}"
        if isinstance(found.holding, Sum) and (total := found.holding.total):
            return f"{name} can't make {total}" if found.broken else f"for {name} to make {total}, {self.result(step)}"
        return f"{name} can't be filled" if found.broken else f"to fill {name}, {self.result(step)}"

    @property
    def most_struck(self) -> int:
        """A least or most is read off the marks as they were."""
        return 2 * super().most_struck if isinstance(self.found[0], Extreme) else super().most_struck

    def telling(self) -> Telling:
        told = together([step.gist for step in self.steps])
        return told._replace(jottings=told.jottings[:1])


class SudokuTeller(Teller):
    passages = (Points, Pair, Pattern, BandedLine, Filling)
