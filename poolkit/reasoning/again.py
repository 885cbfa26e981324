"""An argument by cases, made afresh on another board than the one that it was found on."""

from poolkit.reasoning.chains import ByCases, EachFails, WhatIf
from poolkit.reasoning.deeper import splitting
from poolkit.reasoning.idea import LINK, Finding
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.stuck import HEAVY_LINK, Stuck
from poolkit.reasoning.writing import BLANKS


def afresh(found: Finding, sheet: Sheet) -> Finding:
    """As this board shows it, unless that is more to check."""
    if not isinstance(found, ByCases) or not (fresh := again(found, Stuck(sheet, 0, int))):
        return found
    stale = any(case.outdated(sheet) for case in found.tried)
    return fresh if stale or fresh.effort <= found.effort + 1 else found


def again(found: ByCases, stuck: Stuck) -> ByCases | None:
    """The same suppositions, followed from that board."""
    links = [link for case in found.tried for link in case.links if not isinstance(link, EachFails)]
    if any(link.effort > LINK for link in links):
        stuck = Stuck(stuck.sheet, 0, stuck.tick, HEAVY_LINK)
    return _what_if(found, stuck) if isinstance(found, WhatIf) else _either_way(found, stuck)


def _what_if(found: WhatIf, stuck: Stuck) -> WhatIf | None:
    [case] = found.tried
    for split in stuck.splits:
        for supposition in split.suppositions:
            if supposition.claim != case.supposition.claim:
                continue
            if not found.gone & stuck.sheet.alive & ~stuck.denial(split, supposition):
                by_cases = isinstance(case.links[-1], EachFails)
                return stuck.what_if(split, supposition) or (splitting(stuck, split, supposition) if by_cases else None)
    return None


def _either_way(found: ByCases, stuck: Stuck) -> ByCases | None:
    claims = [supposition.claim for supposition in found.split.suppositions]
    wanted = found.lost & stuck.sheet.alive
    for split in stuck.splits:
        if [supposition.claim for supposition in split.suppositions] == claims:
            fresh = stuck.either_way(split, wanted & ~BLANKS)
            return fresh if fresh and not wanted & ~fresh.lost else None
    return None
