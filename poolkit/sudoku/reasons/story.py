"""How a story tells sudoku's own moves, and those of lines and cages."""

from collections.abc import Sequence
from typing import Any

from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.passage import MOST_LOSERS, AnyPassage, F, Passage, Teller
from poolkit.reasoning.phrases import homes, together
from poolkit.reasoning.step import Step
from poolkit.sudoku.reasons.dealing import Way
from poolkit.sudoku.reasons.entropic import Banded
from poolkit.sudoku.reasons.patterns import FISH, Caught, Wing, named
from poolkit.sudoku.reasons.places import Pointing
from poolkit.sudoku.reasons.sets import AboutSets, Absent, Needed, Repeated, Undealt
from poolkit.sudoku.reasons.subsets import SIZES, Subset
from poolkit.sudoku.reasons.sums import Extreme, Sum
from poolkit.support.grammar import a, capital, either, listed, written
from poolkit.support.groups import Group, cells_in, size

Filled = AboutSets | Extreme | Repeated
MOST_WAYS = 3  # that are named


class Small(Passage[F]):
    """A move that any solver knows. Where several come together, naming each is enough."""

    @property
    def weight(self) -> float:
        return 0.5

    def seen(self, found: F) -> str:
        """What there is to see, without what it crosses out."""
        raise NotImplementedError

    def clause(self, found: F, step: Step) -> str:
        return f"{self.seen(found)}, so {self.result(step)}"

    def joined(self, following: AnyPassage) -> AnyPassage | None:
        return Tidying([self], self.ahead).joined(following)


class Tidying(Passage[Finding]):
    most = 8

    def __init__(self, moves: Sequence[Small[Any]], ahead: Group) -> None:
        super().__init__([step for move in moves for step in move.steps], ahead)
        self.moves = moves

    @property
    def weight(self) -> float:
        return 0.4 * len(self.steps)

    def joined(self, following: AnyPassage) -> AnyPassage | None:
        if not isinstance(following, Small) or following.steps[-1].contradiction or len(self.steps) == self.most:
            return None
        return Tidying([*self.moves, following], self.ahead)

    def title(self) -> str:
        return "Tidying the pencil marks"

    def text(self) -> str:
        *rest, last = (move.seen(move.found[0]) for move in self.moves)
        return f"Some sudoku thins the marks: {'; '.join(rest)}; and {last}."

    def telling(self) -> Telling:
        """Only the cells that each move is about."""
        cells = tuple(cell for step in self.steps for cell in cells_in(step.struck))
        marks = (mark for step in self.steps for mark in step.gist.marks)
        own = tuple(cell for mark in marks if isinstance(mark, Shade) and mark.tone == "focus" for cell in mark.cells)
        return Telling("", (Shade(own, "focus"),), (*own, *cells))


class Points(Small[Pointing]):
    kinds = (Pointing,)

    def seen(self, found: Pointing) -> str:
        return f"{found.house}'s {found.digit} lies in {found.other}"


class Pair(Small[Subset]):
    kinds = (Subset,)

    @property
    def weight(self) -> float:
        return self.found[0].effort / 2

    def where(self, found: Subset) -> str:
        return f"in {found.unit.name}"

    def seen(self, found: Subset) -> str:
        cells = listed(found.cells)
        if found.hidden:
            return f"{self.where(found)}, only {cells} can take {listed(found.digits)}"
        return f"{cells} form a {written(found.digits)} {SIZES[len(found.cells)]} {self.where(found)}"

    def result(self, step: Step) -> str:
        return f"{listed(self.found[0].cells)} hold nothing else" if self.found[0].hidden else super().result(step)


class Pattern(Passage[Caught | Wing]):
    kinds = (Caught, Wing)

    def clause(self, found: Caught | Wing, step: Step) -> str:
        if isinstance(found, Wing):
            cases = f"whether {found.pivot} is {either(found.held)}, {either(found.wings)} is {found.digit}"
            return f"there is an XY-wing: {cases}, so {self.result(step)}"
        fish = f"the {found.digit}s of {named(found.base)} lie in {named(found.cover)} ({FISH[len(found.base)]})"
        return f"{fish}, so {self.result(step)}"


class BandedLine(Passage[Banded]):
    kinds = (Banded,)
    theme = "the lines"

    def clause(self, found: Banded, step: Step) -> str:
        ending = "they can't be kept" if found.broken else self.result(step)
        return f"the bands repeat every three cells along {found.line.name}, so by {listed(found.read)}, {ending}"


def _settles(found: Filled) -> bool:
    """Whether it leaves just one set of digits."""
    if isinstance(found, Extreme):
        return not found.capped
    return isinstance(found, AboutSets) and len(found.live) == 1


def _sets_left(found: Filled) -> str:
    wholes = [sorted(found.known + digits) for digits in found.live] if isinstance(found, AboutSets) else []
    return f"{found.holding.name}: {wholes}"


def _rivals(found: AboutSets, step: Step) -> list[Way]:
    """The sets that fail, though the cells' marks have all their digits."""
    pool = {digit for cell in found.open_cells for digit in step.before.digits(cell)}
    return [way for way in found.ways if way.fault and pool.issuperset(way.digits)]


def _faults(ways: Sequence[Way]) -> str:
    faults = dict.fromkeys(way.fault for way in ways if not way.short)
    if short := dict.fromkeys(listed(way.short) for way in ways if way.short):
        faults[f"{either(short)} could not be filled"] = None
    return ", or ".join(faults) if len(faults) <= MOST_WAYS else "some cell has no digit, or some digit no cell"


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

    def words(self, taught: set[str]) -> str:
        """A set that an earlier passage has settled is not worked out again."""
        sentences = []
        for found, step in self.told:
            name = found.holding.name
            if taught & {name, _sets_left(found)} and isinstance(found, Needed) and found.open_cells[1:]:
                sentences.append(f"{capital(self._upshot(found, step, f' that {name} must have'))}.")
            else:
                sentences += self._sentences(found, step)
            taught.add(name if _settles(found) else _sets_left(found))
        return " ".join(dict.fromkeys(sentences))

    def _sentences(self, found: Filled, step: Step) -> list[str]:
        if isinstance(found, Repeated):
            return [f"{capital(self.clause(found, step))}."]
        if isinstance(found, Extreme):
            left = (f"That leaves it {either(step.after.digits(cell))}." for cell in found.capped)
            sentences = [found.holding.demand(found.known, found.open_cells), found.reason()]
            return [*sentences, *left] if step is not self.steps[-1] else sentences
        if found.placed and len(found.open_cells) == len(found.ways) == 1:
            return [step.gist.text]
        if found.broken:
            return [found.opening(), "No set of digits fits."]
        if len(found.open_cells) == 1 and isinstance(found.holding, Sum):
            return [found.opening()]
        if len(found.live) > MOST_WAYS:
            if isinstance(found, Needed):
                return [found.opening(), f"Every set that works has {a(found.digit)}, so {self._upshot(found, step)}."]
            return [found.opening(), f"Going through the sets that work, {self._upshot(found, step)}."]
        if isinstance(found, Absent) and not found.live[1:]:
            return [found.opening(), self._sets(found, step)]
        return [found.opening(), self._sets(found, step), f"So {self._upshot(found, step)}."]

    @staticmethod
    def _sets(found: AboutSets, step: Step) -> str:
        """Those that are left, and what is wrong with the others."""
        live = either(map(found.named, found.live))
        rivals = _rivals(found, step)
        if not rivals:
            return f"The marks allow only {live}."
        if len(rivals) == 1:
            rival = found.named(rivals[0].digits)
            return f"{capital(found.holding.name)} can't be {rival}, as {rivals[0].fault}, which leaves {live}."
        return f"That means {live}: with any other set, {_faults(rivals)}."

    def _upshot(self, found: AboutSets, step: Step, whose: str = "") -> str:
        if isinstance(found, Needed) and (whose or not found.placed):
            where = f"the {found.digit}{whose} is on {either(cells_in(found.places))}"
            if found.placed:
                return where
            if size(step.struck) > MOST_LOSERS and (houses := homes(found.places, step.struck)):
                return f"{where}, and is the {found.digit} of {listed(houses)}"
            return f"{where}, {'so' if whose else 'and'} {self.result(step)}"
        if isinstance(found, Undealt):
            return f"{self.result(step)}, or the other cells could not take the rest"
        return self.result(step)

    def clause(self, found: Filled, step: Step) -> str:
        name = found.holding.name
        if isinstance(found, Repeated):
            return f"no digit repeats in {name}, so {self.result(step)}"
        total = found.holding.total if isinstance(found.holding, Sum) else None
        if not found.broken:
            return (
                f"for {name} to make {total}, {self.result(step)}" if total else f"to fill {name}, {self.result(step)}"
            )
        fails = f"the marks on {name} can't make {total}" if total else f"no set of digits fits the marks on {name}"
        rivals = _rivals(found, step) if isinstance(found, AboutSets) else []
        return f"{fails}, as {_faults(rivals)}" if rivals else fails

    @property
    def most_struck(self) -> int:
        """A least or most is read off the marks as they were."""
        return 3 * super().most_struck if isinstance(self.found[0], Extreme) else super().most_struck

    def telling(self) -> Telling:
        told = together([step.gist for step in self.steps])
        return told._replace(jottings=told.jottings[:1])


class SudokuTeller(Teller):
    passages = (Points, Pair, Pattern, BandedLine, Filling)
