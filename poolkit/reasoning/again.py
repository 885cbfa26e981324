"""An argument by cases, made afresh on another board than the one that it was found on."""

from poolkit.reasoning.chains import ByCases, EachFails, WhatIf
from poolkit.reasoning.deeper import splitting
from poolkit.reasoning.idea import LINK, Finding
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.stuck import HEAVY_LINK, MOST_LINKS, Stuck
from poolkit.reasoning.writing import BLANKS


def afresh(found: Finding, sheet: Sheet) -> Finding:
    """As this board shows it, unless that is more to check."""
    if not isinstance(found, ByCases) or not (fresh := again(found, Stuck(sheet, 0, int), shorten=0)):
        return found
    stale = any(case.outdated(sheet) for case in found.tried)
    return fresh if stale or fresh.effort <= found.effort + 1 else found


def again(found: ByCases, stuck: Stuck, shorten: int = MOST_LINKS) -> ByCases | None:
    """The same suppositions, followed from that board."""
    links = [link for case in found.tried for link in case.links if not isinstance(link, EachFails)]
    if any(link.effort > LINK for link in links):
        stuck = Stuck(stuck.sheet, 0, stuck.tick, HEAVY_LINK)
    return _what_if(found, stuck, shorten) if isinstance(found, WhatIf) else _either_way(found, stuck)


def _what_if(found: WhatIf, stuck: Stuck, shorten: int) -> WhatIf | None:
    [case] = found.tried
    supposition = case.supposition
    split = found.split
    if not supposition.denied:  # then the conclusion is what the other cases share, and they may differ here
        same = (
            (other, each) for other in stuck.splits for each in other.suppositions if each.claim == supposition.claim
        )
        split, supposition = next(same, (split, supposition))
        if split.uses & stuck.sheet.alive:
            return None
    if supposition.placed & ~stuck.sheet.alive or found.gone & stuck.sheet.alive & ~stuck.denial(split, supposition):
        return None
    fresh = stuck.what_if(split, supposition, shorten=shorten)
    return fresh or (splitting(stuck, split, supposition) if isinstance(case.links[-1], EachFails) else None)


def _either_way(found: ByCases, stuck: Stuck) -> ByCases | None:
    claims = [supposition.claim for supposition in found.split.suppositions]
    wanted = found.lost & stuck.sheet.alive
    for split in stuck.splits:
        if [supposition.claim for supposition in split.suppositions] == claims:
            fresh = stuck.either_way(split, wanted & ~BLANKS)
            return fresh if fresh and not wanted & ~fresh.lost else None
    return None
