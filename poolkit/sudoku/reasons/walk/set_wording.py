"""Runs, combinations and sets of balls, in words and pictures."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from poolkit.engine.phrases import cant, causes, fitting, placements, rings, seen_by
from poolkit.engine.wording import ChoiceWording, Reason, Wording
from poolkit.grid import Cell
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.sudoku.reasons.walk.ideas import Contents, Taken
from poolkit.sudoku.reasons.walk.sets import Deal, Digits, MustHold, SetChoice, SetMove
from poolkit.support.grammar import a, capital, either, listed, written
from poolkit.support.groups import Group, candidates, cells_in, cleared_by, living, pencil, size, union

S = TypeVar("S", bound=SetMove)


class SetWording(ChoiceWording[SetChoice]):
    recaps = True

    def subject(self) -> str:
        live, holder = living(self.move.sets, self.board.alive), self.move.holder
        must = "must" if len(live) == 1 else "can only"
        return f"{holder.purpose}{holder.name} {must} hold {either(map(written, live))}"

    def nothing_left(self) -> str:
        return f"{self.move.holder.purpose}no {self.move.noun} is left for {self.move.name}"

    def picture(self) -> tuple[Mark, ...]:
        return (Shade(self.move.cells),)

    def pencilled(self) -> Group:
        return super().pencilled() | pencil(self.move.cells)

    def jottings(self) -> tuple[Jotting, ...]:
        return self.table(self.gone)

    def table(self, gone: Group) -> tuple[Jotting, ...]:
        """The sets that are left, then those that have gone, cause by cause."""
        sets, alive = self.move.sets, self.board.alive
        if len(sets) > 16:
            return ()
        fallen = causes(self.board, self.move.options & ~alive)
        fates = {"possible": alive & ~gone, "ruled out now": alive & gone, **fallen}
        fates["ruled out earlier"] = ~union(fates.values())
        rows = [(" ".join(map(written, held)), fate) for fate in fates if (held := living(sets, fates[fate]))]
        struck = tuple((y, 0) for y, (_, fate) in enumerate(rows, 1) if fate != "possible")
        return (Jotting(capital(self.move.name), ((f"{self.move.noun}s", ""), *rows), struck),) * (len(rows) > 1)

    def forced(self) -> Reason:
        return self.sure() if self.placed else self.digits()


class SetMoveWording(Wording[S]):
    @property
    def sets(self) -> SetWording:
        return SetWording(self.move.choice.found(self.board, "", 0))

    def pencilled(self) -> Group:
        return self.sets.pencilled()

    def jottings(self) -> tuple[Jotting, ...]:
        return self.sets.table(self.gone & self.move.choice.options)


class MustHoldWording(SetMoveWording[MustHold]):
    def holds(self) -> Reason:
        places, cells = self.about, cells_in(self.about)
        if len(cells) == 1:
            others = self.gone & ~cleared_by(places)
            ending = f"and only {cells[0]} can take it" + (f". So {cant(others)}" if others else "")
        else:
            ending = f"in {either(cells)}, {seen_by(self.book, places, self.gone)}"
        taking = f"That takes {a(candidates(places)[0].digit)}, {ending}."
        wordings = (f"{self.sets.subject()}{why}. {taking}" for why in (self.sets.since(), ""))
        return self.reason(fitting(*wordings), *rings(places, "focus"))


class DealWording(SetMoveWording[Deal]):
    def crowded(self, cells: Sequence[Cell], digits: Digits) -> str:
        """Name cells that have too few of these digits between them, or a digit that none of them takes."""
        for digit in digits:
            if not any(digit in self.board.digits(cell) for cell in cells):
                return f"{cells[0]} can't be {digit}" if len(cells) == 1 else f"no other cell can be {digit}"
        for count in range(1, len(cells) + 1):
            for some in combinations(cells, count):
                room = [digit for digit in digits if any(digit in self.board.digits(cell) for cell in some)]
                if len(room) < count:
                    left = f"only {listed(room)} between them" if room else "no digit left"
                    return f"{listed(some)} would have {left}"
        raise AssertionError("Hall's theorem: digits that cannot be dealt crowd some cells")

    def closed(self) -> Reason:
        choice = self.move.choice
        sets = living(choice.sets, self.gone)
        full = "; nor ".join(f"{written(held)}, since {self.crowded(choice.cells, held)}" for held in sets)
        short = f"{either(map(written, sets))}: there is no way to give each cell one of the digits"
        return self.reason(fitting(*(f"{choice.name} can't hold {why}." for why in (full, short))))

    def digits(self) -> Reason:
        choice, [cell] = self.move.choice, cells_in(self.gone)
        others, cases = [other for other in choice.cells if other != cell], []
        for _, digit in candidates(self.gone):
            fates = defaultdict(list)
            for held in (held for held in living(choice.sets, self.board.alive) if digit in held):
                at = held.index(digit)
                fates[self.crowded(others, held[:at] + held[at + 1 :])].append(written(held))
            told = "; ".join(f"in {either(sets)}, {fate}" for fate, sets in fates.items())
            cases.append(f"{f'for {digit}, ' if size(self.gone) > 1 else ''}{told or 'none of those has one'}")
        opening = f"{self.sets.subject()}, so {cant(self.gone)}"
        short = f"{opening}: the other cells could not take the rest."
        return self.reason(fitting(f"{opening}: {'; '.join(cases)}.", short))


class TakenWording(Wording[Taken]):
    def strikes(self) -> Reason:
        region, digits = self.move.region, either(sorted({digit for _, digit in candidates(self.about)}))
        text = f"{placements(self.about)}, so no other {region.member or f'cell of {region.name}'} is {digits}."
        return self.reason(text, *rings(self.about))


class ContentsWording(SetMoveWording[Contents]):
    def contents(self) -> Reason:
        sets, absent = self.sets, self.gone & ~cleared_by(self.placed)
        only = listed(f"only {cell} can take the {digit}" for cell, digit in candidates(self.placed))
        lost = cant(absent) if len(cant(absent).split()) <= 12 else "every other digit goes from those cells"
        ends = [f"{capital(only)}."] * bool(only) + [f"So {lost}."] * bool(absent and not only)
        ends += [f"{capital(lost)}."] * bool(absent and only)
        text = fitting(*(" ".join([f"{sets.subject()}{why}.", *ends]) for why in (sets.since(), "")))
        return sets.reason(text, *rings(self.placed, "focus"))


WORDINGS = {
    SetChoice: SetWording,
    MustHold: MustHoldWording,
    Deal: DealWording,
    Taken: TakenWording,
    Contents: ContentsWording,
}
