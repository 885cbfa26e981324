"""When nothing is plain: find the either-way or what-if that gains most for what a reader has to check."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from poolkit.grid import CELLS
from poolkit.reasoning.chains import Branch, ByCases, EitherWay, WhatIf, grounds
from poolkit.reasoning.idea import Finding, Split, Supposition
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.trial import Trial
from poolkit.reasoning.writing import BLANKS, writing
from poolkit.support.groups import ALL_DIGITS, EVERYTHING, Group, candidates, cells_in, pencil, singly, size

MOST_LINKS = 12  # pictures in a what-if, its supposition included
MOST_CASE_LINKS = 3  # in an either-way
MOST_CLUES = 8  # houses aside
MOST_PLACED = 3
ROUNDS = 9  # for which a supposition is followed
CASE_ROUNDS = 3
GAIN_ROUNDS = 8
SHORTEST = 3  # cases: no argument by cases has fewer
SUPPOSING = 2  # how much less a reader likes a what-if than an either-way of the same size
WORTHWHILE = 15  # a gain
HANDFUL = 6
PATIENCE = 50  # suppositions that are followed after the first that fails


class Stuck:
    """`true` is hindsight: the options that some solution has. It only saves trying what can't be refuted."""

    def __init__(self, sheet: Sheet, true: Group, tick: Callable[[], object]) -> None:
        self.sheet, self.true, self.tick = sheet, true, tick
        self.ideas = [idea for idea in sheet.book.ideas if idea.follows]
        self._trials: dict[tuple[Group, Group], Trial] = {}
        self._gains: dict[tuple[Group, Group], float] = {}

    @cached_property
    def splits(self) -> list[Split]:
        every = (split for idea in self.sheet.book.ideas for split in idea.splits(self.sheet.alive))
        return sorted(every, key=lambda split: split.effort)

    def trial(self, supposition: Supposition) -> Trial:
        key = supposition.gone & self.sheet.alive, supposition.placed
        if key not in self._trials:
            self.tick()
            self._trials[key] = Trial(self.sheet, supposition, self.ideas)
        return self._trials[key]

    def gain(self, gone: Group, placed: Group = 0) -> float:
        """How much goes by plain arguments once this does. A note counts as several pencil marks."""
        key = gone & self.sheet.alive, placed
        if key not in self._gains:
            lost = self.trial(Supposition("", gone, placed)).follow(GAIN_ROUNDS).lost_within(GAIN_ROUNDS)
            self._gains[key] = size(lost & ALL_DIGITS) + 4 * size(lost & ~ALL_DIGITS)
        return self._gains[key]

    def rate(self, finding: Finding) -> float:
        effort = finding.effort + SHORTEST
        if isinstance(finding, WhatIf):
            effort *= SUPPOSING
        return self.gain(finding.gone, finding.placed) / effort

    def best(self, plain: Sequence[Finding] = ()) -> list[Finding]:
        """The best; or several, if none gains much, for the planner to sift. `plain` are direct, with many cases."""
        found = [*plain, *self.either_ways(2)]
        if not any(self.gain(each.gone, each.placed) >= WORTHWHILE for each in found):
            found += self.either_ways(3)
        rate = max(map(self.rate, found), default=0.0)
        tried = 0
        for gain, split, supposition in self._doubtful():
            if found and (tried > PATIENCE or gain / (2 * SHORTEST * SUPPOSING) <= rate):
                break
            tried += bool(found)
            if what_if := self.what_if(split, supposition):
                found.append(what_if)
                rate = max(rate, self.rate(what_if))
        found.sort(key=self.rate, reverse=True)
        return found[:1] if found and self.gain(found[0].gone, found[0].placed) >= WORTHWHILE else found[:HANDFUL]

    # What-ifs

    def _doubtful(self) -> list[tuple[float, Split, Supposition]]:
        """The suppositions that no solution bears out, those whose failure gains most first."""
        found: dict[Group, tuple[float, Split, Supposition]] = {}
        for split in self.splits:
            for supposition in split.suppositions:
                gone = self._denial(split, supposition)
                if gone and not gone & self.true and gone not in found:
                    found[gone] = self.gain(gone), split, supposition
        return sorted(found.values(), key=lambda each: -each[0])

    def _denial(self, split: Split, supposition: Supposition) -> Group:
        """What is written if it fails. There is no note against one route, so there it is what the others share."""
        gone = supposition.denied
        if not gone:
            gone = EVERYTHING
            for other in split.suppositions:
                if other is not supposition:
                    gone &= other.gone
        return gone & self.sheet.alive

    def what_if(self, split: Split, supposition: Supposition, rounds: int = ROUNDS) -> WhatIf | None:
        trial = self.trial(supposition).follow(rounds)
        cases = [Branch.of(supposition, (*trial.behind(end.uses), end)) for end in trial.contradictions[:8]]
        for case in sorted(cases, key=lambda case: case.effort):
            if len(case.grouped()) < MOST_LINKS and case.end(self.sheet):
                needed = None if supposition.denied else split
                uses = grounds(self.sheet, split, [case])
                work = 1 + case.effort + (needed.effort if needed else 0)
                found = WhatIf(split, (case,), gone=self._denial(split, supposition), uses=uses, effort=work)
                return found if self._one_idea(found) else None
        return None

    def refuting(self, option: Group) -> WhatIf | None:
        """The what-if that rules out just this."""
        for split in self.splits:
            for supposition in split.suppositions:
                if supposition.denied & self.sheet.alive == option:
                    return self.what_if(split, supposition)
        return None

    def _one_idea(self, found: ByCases) -> bool:
        clues = self.sheet.book.puzzle.clues
        cited = {name for name in found.cites() if clues[name].rule != "sudoku"}
        for notes in self.sheet.book.notes:
            cited.update(name for option, name in notes.printed.items() if option & found.uses)
        return len(cited) <= MOST_CLUES and size(found.placed) <= MOST_PLACED

    # Either-ways

    def either_ways(self, cases: int) -> Iterator[EitherWay]:
        for split in self.splits:
            if len(split.suppositions) == cases:
                shared = self.sheet.alive & ~BLANKS
                for supposition in split.suppositions:
                    if shared:
                        shared &= self.trial(supposition).follow(CASE_ROUNDS).lost_within(CASE_ROUNDS)
                yield from self._agreeing(split, shared)

    def _agreeing(self, split: Split, shared: Group) -> Iterator[EitherWay]:
        for target in sorted(singly(shared), key=lambda target: -self.gain(target))[:6]:
            if target & shared and (found := self.either_way(split, target)):
                shared &= ~found.lost
                yield found

    def either_way(self, split: Split, target: Group) -> EitherWay | None:
        """Each case as far as it takes for the target to go, and all that they then agree on."""
        sheet = self.sheet
        cases = []
        gone, placed = sheet.alive & ~BLANKS, ALL_DIGITS & ~sheet.placed
        for supposition in split.suppositions:
            case = Branch.of(supposition, self.trial(supposition).follow(CASE_ROUNDS).behind(target))
            end = case.end(sheet) if len(case.grouped()) <= MOST_CASE_LINKS else None
            if not end:
                return None
            cases.append(case)
            gone &= ~end.alive
            placed &= end.placed
        # It tells one thing: where a digit goes, or what is noted.
        digits = {digit for _, digit in candidates(target)}
        gone &= pencil(cells_in(target)) | pencil(CELLS, digits) if digits else EVERYTHING
        gone &= sheet.after(gone & ALL_DIGITS, placed).alive | ALL_DIGITS & ~writing(placed)
        for notes in sheet.book.notes:
            gone = notes.writable(gone, sheet.alive)
        work = split.effort + sum(1 + case.effort for case in cases)
        found = EitherWay(split, tuple(cases), gone=gone, placed=placed, uses=grounds(sheet, split, cases), effort=work)
        return found if found.lost & target and self._one_idea(found) else None

    # On another board

    def again(self, found: ByCases) -> ByCases | None:
        """The same suppositions, followed afresh."""
        claims = [supposition.claim for supposition in found.split.suppositions]
        for split in self.splits:
            if isinstance(found, WhatIf):
                claim = found.tried[0].supposition.claim
                for supposition in split.suppositions:
                    if supposition.claim == claim and not found.gone & self.sheet.alive & ~self._denial(
                        split, supposition
                    ):
                        return self.what_if(split, supposition)
            elif [supposition.claim for supposition in split.suppositions] == claims:
                again = self.either_way(split, found.lost & self.sheet.alive & ~BLANKS)
                return again if again and not found.lost & self.sheet.alive & ~again.lost else None
        return None
