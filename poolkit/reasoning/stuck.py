"""When nothing is plain: find the either-way or what-if that gains most for what a reader has to check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from poolkit.grid import CELLS
from poolkit.reasoning.chains import Branch, ByCases, EitherWay, WhatIf, grounds
from poolkit.reasoning.idea import LINK, Finding, Idea, Split, Supposition
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import gaps
from poolkit.reasoning.step import Step
from poolkit.reasoning.trial import Trial
from poolkit.reasoning.writing import BLANKS, writing
from poolkit.support.groups import ALL_DIGITS, EVERYTHING, Group, candidates, cells_in, pencil, singly, size, union

MOST_LINKS = 12  # pictures in a what-if, its supposition included
MOST_CASES = 3
MOST_CASE_LINKS = 3  # in an either-way
MOST_CLUES = 8  # houses aside
MOST_PLACED = 3
ROUNDS = 9  # for which a supposition is followed
CASE_ROUNDS = 3
GAIN_ROUNDS = 8
SHORTEST = 3  # cases: no argument by cases has fewer
LINK_EFFORT = 2  # about the least that a round of following adds
WORTHWHILE = 15  # a gain
HEAVY_LINK = 9  # the effort of a link, when no what-if with plain ones will do
MOST_SHORTENED = 20  # links, from which a what-if may yet be brought within the limit


class Stuck:
    """`true` is hindsight: the options that some solution has. It only saves trying what can't be refuted."""

    def __init__(self, sheet: Sheet, true: Group, tick: Callable[[], object], link: float = LINK) -> None:
        self.sheet, self.true, self.tick = sheet, true, tick
        self.link = link
        self.ideas: list[Idea] = [idea for idea in sheet.book.ideas if idea.follows or (link > LINK and not idea.idle)]
        self._trials: dict[tuple[Group, Group], Trial] = {}
        self._gains: dict[tuple[Group, Group], float] = {}

    @cached_property
    def splits(self) -> list[Split]:
        every = (split for idea in self.sheet.book.ideas for split in idea.splits(self.sheet.alive))
        return sorted(every, key=lambda split: split.effort)

    @cached_property
    def narrow(self) -> list[Split]:
        """Not the cells with many pencil marks, which seldom lead anywhere."""
        return [split for split in self.splits if len(split.suppositions) <= MOST_CASES or split.of_notes]

    def trial(self, supposition: Supposition) -> Trial:
        key = supposition.gone & self.sheet.alive, supposition.placed
        if key not in self._trials:
            self.tick()
            self._trials[key] = Trial(self.sheet, supposition, self.ideas, self.link)
        return self._trials[key]

    def gain(self, gone: Group, placed: Group = 0) -> float:
        """How much goes by plain arguments once this does. A note counts as several pencil marks."""
        key = gone & self.sheet.alive, placed
        if key not in self._gains:
            lost = self.trial(Supposition("", gone, placed)).follow(GAIN_ROUNDS).lost_within(GAIN_ROUNDS)
            self._gains[key] = size(lost & ALL_DIGITS) + 4 * size(lost & ~ALL_DIGITS)
        return self._gains[key]

    def rate(self, finding: Finding) -> float:
        """What it gains, for all that a reader must check."""
        return self.gain(finding.gone, finding.placed) / (finding.effort + SHORTEST)

    def best(self, plain: Sequence[Finding] = ()) -> list[Finding]:
        """The best; or, if none gains much, all that there are. `plain` are direct, with many cases."""
        if found := self._worthwhile(plain, self.narrow):
            return [max(found, key=self.rate)]
        found = [*plain, *self._all(self.narrow)] or self._all(self.splits)
        found.sort(key=self.rate, reverse=True)
        # The last are the first to be tried without, and a reader likes a what-if least.
        return list(filter(self.worthwhile, found))[:1] or sorted(found, key=lambda each: isinstance(each, WhatIf))

    def _all(self, splits: list[Split]) -> list[Finding]:
        what_ifs = (
            self.what_if(split, supposition, shorten=MOST_SHORTENED) for split, supposition in self.doubtful(splits)
        )
        return [*self.either_ways(splits, self.sheet.alive & ~BLANKS & ~self.true), *filter(None, what_ifs)]

    def _worthwhile(self, plain: Sequence[Finding], splits: list[Split]) -> list[Finding]:
        """Few things would gain much by going, so it is quick to aim at just those, and at near ends first."""
        gains = {each: self.gain(self.denial(*each)) for each in self.doubtful(splits)}
        aims = sorted((each for each in gains if gains[each] >= WORTHWHILE), key=lambda each: -gains[each])
        found = list(filter(self.worthwhile, plain))
        rate = max(map(self.rate, found), default=0.0)
        for rounds in range(1, ROUNDS + 1):
            for aim in list(aims):
                if gains[aim] / (SHORTEST + LINK_EFFORT * rounds) <= rate:
                    aims.remove(aim)
                elif self.trial(aim[1]).follow(rounds).contradictions:
                    aims.remove(aim)
                    found += filter(None, [self.what_if(*aim)])
                    rate = max(map(self.rate, found), default=0.0)
        best = max(found, key=self.rate, default=None)
        return [*found, *self._turned_round(best)] if isinstance(best, WhatIf) else found

    def _turned_round(self, what_if: WhatIf) -> Iterator[EitherWay]:
        """The same argument may be plainer by cases: those that the what-if goes through."""
        [case] = what_if.tried
        used = union(link.uses for link in case.links) | what_if.gone
        touched = (
            split
            for split in self.splits
            if sum(bool(each.denied & self.sheet.alive & ~used) for each in split.suppositions) <= 1
        )
        return self.either_ways(touched, what_if.gone)

    def worthwhile(self, finding: Finding) -> bool:
        return self.gain(finding.gone, finding.placed) >= WORTHWHILE

    # What-ifs

    def doubtful(self, splits: list[Split]) -> list[tuple[Split, Supposition]]:
        """The suppositions that no solution bears out."""
        found: dict[Group, tuple[Split, Supposition]] = {}
        for split in splits:
            for supposition in split.suppositions:
                gone = self.denial(split, supposition)
                if gone and not gone & self.true:
                    found.setdefault(gone, (split, supposition))
        return list(found.values())

    def denial(self, split: Split, supposition: Supposition) -> Group:
        """What is written if it fails. There is no note against one route, so there it is what the others share."""
        gone = supposition.denied
        if not gone:
            gone = EVERYTHING
            for other in split.suppositions:
                if other is not supposition:
                    gone &= other.gone
        return gone & self.sheet.alive

    def what_if(self, split: Split, supposition: Supposition, rounds: int = ROUNDS, shorten: int = 0) -> WhatIf | None:
        case = self.failing(supposition, rounds, shorten)
        found = self.concluding(split, case) if case else None
        return found if found and self._one_idea(found) and self._few_pictures(found) else None

    def failing(self, supposition: Supposition, rounds: int = ROUNDS, shorten: int = 0) -> Branch | None:
        """From the supposition to a contradiction, if few links lead to one. From `shorten` links, it seeks fewer."""
        trial = self.trial(supposition).follow(rounds)
        case = self._ending(trial, supposition)
        if case and shorten <= len(case.grouped()) < MOST_SHORTENED:
            case = self._cut_short(self._shortened(trial, case))
        return case if case and len(case.grouped()) < MOST_LINKS else None

    def concluding(self, split: Split, case: Branch) -> WhatIf:
        needed = None if case.supposition.denied else split
        work = 1 + case.effort + (needed.effort if needed else 0)
        uses = grounds(self.sheet, needed, [case])
        return WhatIf(split, (case,), gone=self.denial(split, case.supposition), uses=uses, effort=work)

    def _few_pictures(self, found: WhatIf) -> bool:
        """Singles that would share a picture get one each, if their reasons are long."""
        [case] = found.tried
        if len(case.links) < MOST_LINKS or len(case.grouped()) < MOST_LINKS - 3:
            return True
        return len(Step.of([found], self.sheet).chain) <= MOST_LINKS

    def _ending(self, trial: Trial, supposition: Supposition) -> Branch | None:
        """The plainest way to one of its contradictions."""
        cases = [Branch.of(supposition, (*trial.behind(end.uses), end)) for end in trial.contradictions[:8]]
        return next((case for case in sorted(cases, key=lambda case: case.effort) if case.end(self.sheet)), None)

    def _shortened(self, trial: Trial, case: Branch) -> Branch:
        """A trial takes all that it sees. With fewer ideas to look at, the same end may come by fewer links."""
        ideas = trial.ideas_behind()
        for spared in (None, *reversed(ideas)) if len(case.links) > 2 else ():
            if spared in (None, *ideas):
                fewer = [idea for idea in ideas if idea is not spared]
                trial = Trial(self.sheet, case.supposition, fewer, self.link).follow(ROUNDS + 3)
                other = self._ending(trial, case.supposition)
                if other and other.effort < case.effort:
                    case = other
                    ideas = trial.ideas_behind()
        return case

    def _cut_short(self, case: Branch) -> Branch:
        """A reader stops at the first contradiction that shows at a glance."""
        run = Trial(self.sheet, case.supposition, ())
        for link in case.links[:-1]:
            if seen := _glaring(Sheet(run.book, run.alive, run.placed)):
                shorter = Branch.of(case.supposition, (*run.behind(seen.uses), seen))
                return shorter if shorter.end(self.sheet) else case
            run.take(link)
        return case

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

    def either_ways(self, splits: Iterable[Split], targets: Group) -> Iterator[EitherWay]:
        """Those that rule out some of the targets."""
        for split in splits:
            shared = targets if len(split.suppositions) <= MOST_CASES else 0
            # A true case is common to many splits, so it is the cheapest to try first.
            for supposition in (
                sorted(split.suppositions, key=lambda each: not each.denied & self.true) if shared else ()
            ):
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


def _glaring(sheet: Sheet) -> Finding | None:
    prompts = (finding for idea in sheet.book.prompts for finding in idea.findings(sheet.alive))
    return next((finding for finding in (*gaps(sheet.alive), *prompts) if finding.broken), None)
