"""How a story tells sudoku's own moves, and those of lines and cages."""

from typing import Any

from poolkit.reasoning.idea import Finding
from poolkit.reasoning.passage import Passage, Teller
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.sudoku.reasons.entropic import Banded
from poolkit.sudoku.reasons.housed import Housed
from poolkit.sudoku.reasons.patterns import FISH, Caught, Wing
from poolkit.sudoku.reasons.places import Pointing
from poolkit.sudoku.reasons.sets import AboutSets, Needed, Repeated
from poolkit.sudoku.reasons.subsets import SIZES, Subset
from poolkit.sudoku.reasons.sums import Extreme
from poolkit.support.grammar import capital, either, listed, written
from poolkit.support.groups import cells_in

SUDOKU = "sudoku"
MOST_WAYS = 3  # that are named


class Points(Passage):
    kinds = (Pointing,)
    theme = SUDOKU

    @property
    def weight(self) -> float:
        return 0.5

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        return f"{found.house}'s {found.digit} lies in {found.other}, so {self.result(step)}"


class Pair(Passage):
    kinds = (Subset,)
    theme = SUDOKU

    @property
    def weight(self) -> float:
        return super().weight / 2

    def where(self, step: Step) -> str:
        found: Any = step.findings[0]
        return f"in {found.unit.name}"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        cells = listed(found.cells)
        if found.hidden:
            return f"{self.where(step)}, only {cells} can take {listed(found.digits)}, so they hold nothing else"
        group = f"{written(found.digits)} {SIZES[len(found.cells)]}"
        return f"{cells} are a {group} {self.where(step)}, so {self.result(step)}"


class Pattern(Passage):
    kinds = (Caught, Wing)
    theme = SUDOKU

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, Wing):
            cases = f"whether {found.pivot} is {either(found.held)}, {either(found.wings)} is {found.digit}"
            return f"{cases}, so {self.result(step)}"
        base, cover = (
            f"{lines[0].kind}s {listed(line.number for line in lines)}" for lines in (found.base, found.cover)
        )
        return f"the {found.digit}s of {base} lie in {cover} ({FISH[len(found.base)]}), so {self.result(step)}"


class Line(Passage):
    kinds = (Banded,)
    theme = "lines"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        ending = "the bands can't be kept" if found.broken else self.result(step)
        return f"the bands repeat every three cells along {found.line.name}, so by {listed(found.read)}, {ending}"


class Filling(Passage):
    """Cells that hold one of a few sets of digits. A step that needs no table is short enough as it is."""

    theme = "lines"
    most = 2

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        return isinstance(finding, AboutSets | Extreme | Repeated)

    @classmethod
    def subject(cls, finding: Any) -> object:
        return finding.holding

    @property
    def weight(self) -> float:
        return super().weight + 2 + len(cells_in(self.named))

    def text(self) -> str:
        return " ".join(map(self._sentences, self.steps))

    def _sentences(self, step: Step) -> str:
        found: Any = step.findings[0]
        whole = not step.gist.jottings and "crossed" not in step.gist.text
        if whole and isinstance(found, Extreme | Housed | Repeated):
            return step.gist.text
        if not isinstance(found, AboutSets):
            return f"{capital(self.clause(step))}."
        if len(found.open_cells) == len(found.ways) == 1 and found.placed:
            return step.gist.text
        return f"{found.opening()} {capital(self._ways(step))}."

    def _ways(self, step: Step) -> str:
        found: Any = step.findings[0]
        if found.broken:
            return "no set of digits fits"
        if len(found.live) <= MOST_WAYS:
            ways = f"only {either(map(found.named, found.live))} fits the marks"
            if isinstance(found, Needed) and not found.placed:
                ways += f", with the {found.digit} on {either(cells_in(found.places))}"
            return f"{ways}, so {self.result(step)}"
        if isinstance(found, Needed):
            return f"every set that fits the marks has a {found.digit}, so {self.result(step)}"
        return f"going through the sets that fit the marks, {self.result(step)}"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        name = found.holding.name
        total = getattr(found.holding, "total", None)
        if found.broken:
            return f"{name} can't make {total}" if total else f"{name} can't be filled"
        if isinstance(found, Repeated):
            return f"no digit repeats in {name}, so {self.result(step)}"
        return f"for {name} to make {total}, {self.result(step)}" if total else f"to fill {name}, {self.result(step)}"


class SudokuTeller(Teller):
    passages = (Points, Pair, Pattern, Line, Filling)
