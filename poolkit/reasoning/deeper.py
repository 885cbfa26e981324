"""The last thing to try before search: a what-if that goes as far as it can, and then splits into cases."""

from poolkit.reasoning.chains import Branch, EachFails, WhatIf, grounds
from poolkit.reasoning.idea import Split, Supposition
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.stuck import ROUNDS, Stuck
from poolkit.support.groups import BROKEN

MOST_PICTURES = 22  # in all
MOST_CASES = 4
MOST_TRIED = 30  # suppositions


def by_cases(stuck: Stuck) -> WhatIf | None:
    """The one that gains most for its length."""
    doubtful = stuck.doubtful([split for split in stuck.splits if split.of_notes] or stuck.narrow)
    doubtful.sort(key=lambda each: -stuck.gain(stuck.denial(*each)))
    found = (splitting(stuck, *each) for each in doubtful[:MOST_TRIED])
    return max(filter(None, found), key=stuck.rate, default=None)


def splitting(stuck: Stuck, split: Split, supposition: Supposition) -> WhatIf | None:
    trial = stuck.trial(supposition).follow(ROUNDS)
    if trial.contradictions:
        return None
    inner = Stuck(Sheet(trial.book, trial.alive, trial.placed), 0, stuck.tick)
    branches = []
    for cases in [each for each in inner.splits if each.of_notes] or inner.narrow:
        if len(cases.suppositions) <= MOST_CASES and (ending := _each_failing(inner, cases)):
            branch = Branch.of(supposition, (*trial.behind(ending.uses), ending))
            pictures = sum(1 + len(each.grouped()) for each in (branch, *ending.tried))
            if pictures <= MOST_PICTURES and branch.end(stuck.sheet):
                branches.append(branch)
    if not branches:
        return None
    return stuck.concluding(split, min(branches, key=lambda branch: branch.effort))


def _each_failing(inner: Stuck, split: Split) -> EachFails | None:
    cases = []
    for supposition in split.suppositions:
        if not (case := inner.failing(supposition)):
            return None
        cases.append(case)
    effort = split.effort + sum(1 + case.effort for case in cases)
    return EachFails(split, tuple(cases), gone=BROKEN, uses=grounds(inner.sheet, split, cases), effort=effort)
