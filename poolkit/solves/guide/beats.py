"""Tell a plan as beats: singles and the like at once, and then one thread at a time."""

from collections.abc import Iterator

from poolkit.reasoning.again import afresh
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.idea import Finding
from poolkit.reasoning.passage import kind_of
from poolkit.reasoning.playing import Offer, contradiction, prompts, refound
from poolkit.reasoning.routine import is_unlisted, shows_every_mark, told_singles
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark, last_mark, singles_on
from poolkit.reasoning.step import Step
from poolkit.solves.guide.threads import threaded
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, size

MOST_LAST_MARKS, MOST_LAST_PLACES = 5, 2  # in one beat, where every mark is shown
MOST_SHOWN_SINGLES = 2  # where each needs the digits that hem it in
MOST_LONE = 2  # digits that an argument leaves alone in their cells, and that its beat writes in
MOST_WORDS = 62  # in a beat that several findings share


def told(
    sheet: Sheet, plan: list[Offer], doomed: bool, until: Group | None = None, wanted: Group = ALL_DIGITS
) -> Iterator[Beat]:
    """With `until`, they stop as soon as that has gone. Only the `wanted` singles are written in."""
    pending = list(plan) if doomed else threaded(sheet, plan)
    while until is None or sheet.alive & until:
        if doomed and (broken := contradiction(sheet)):
            yield Beat.of("direct", "a contradiction", [Step.of([broken], sheet)], sheet)
            return
        beat = routine(sheet, wanted) or prompted(sheet, doomed) or _next(sheet, pending, doomed)
        if not beat:
            return
        yield beat
        if beat.contradiction:
            return
        sheet = beat.after


def routine(start: Sheet, wanted: Group = ALL_DIGITS) -> Beat | None:
    """Some singles that are all in plain sight, so that they can be checked in any order."""
    crowded = not shows_every_mark(start)
    found = list(singles_on(start.alive, start.placed | ALL_DIGITS & ~wanted, start.unseen if crowded else 0))
    last_marks = [finding for finding in found if isinstance(finding, LastMark)]
    last_places = [finding for finding in found if finding not in last_marks]
    if crowded:
        found = (last_marks + last_places)[:MOST_SHOWN_SINGLES]
        unlisted = [finding for finding in found if is_unlisted(start, finding)]
        found = unlisted[:1] or found
    else:
        found = last_marks[:MOST_LAST_MARKS] + last_places[:MOST_LAST_PLACES]
    steps: list[Step] = []
    sheet = start
    for finding in found:
        if sheet.is_news(finding):
            steps.append(Step.of([finding], sheet))
            sheet = steps[-1].after
    # Singles on balls come with reasons, so fewer of them fit.
    while steps[1:] and _words_of_singles(steps) > MOST_WORDS:
        steps.pop()
    return Beat.of("routine", "singles" if steps[1:] else "a single", steps, start) if steps else None


def prompted(sheet: Sheet, doomed: bool = False) -> Beat | None:
    found = prompts(sheet)
    return beat_of(sheet, found[0], found[1:], doomed) if found else None


def _next(sheet: Sheet, pending: list[Offer], doomed: bool) -> Beat | None:
    pending[:] = [offer for offer in pending if offer.finding.lost & sheet.alive]
    ready = list(filter(None, (refound(offer, sheet) for offer in pending)))
    if not ready:
        return None
    ready.sort(key=lambda finding: _urgency(finding, sheet))
    first = afresh(ready[0], sheet)
    waiting = [offer.finding for offer in pending if offer.finding.uses & sheet.alive]
    return beat_of(sheet, first, ready[1:] + waiting, doomed)


def _urgency(finding: Finding, sheet: Sheet) -> tuple[int, bool]:
    """First the opening marks, the most telling first, and then what is written down on sight.

    The rest keep their order.
    """
    kind = kind_of(finding, sheet)
    return -size(finding.lost & sheet.alive) if kind.survey else 0, not kind.eager(finding)


def beat_of(start: Sheet, first: Finding, others: list[Finding], doomed: bool = False) -> Beat:
    """One finding, with any of the others that belong on its board, and the digits that it leaves alone."""
    for other in others:
        both = first.joined(other) if other.lost & start.alive & ~first.lost else None
        if (
            both
            and _is_like(both, first, start)
            and start.is_news(both)
            and _words([Step.of([both], start)]) <= MOST_WORDS
        ):
            first = both
    wider = first.widened(start)
    wider = wider if _is_like(wider, first, start) else first
    steps = [Step.of([wider if _words([Step.of([wider], start)]) <= MOST_WORDS else first], start)]
    for other in others:
        alike = type(other) is type(first) and len(steps) < first.sharing
        if alike and steps[-1].after.is_news(other):
            longer = [*steps, Step.of([other], steps[-1].after)]
            if _words(longer) <= MOST_WORDS and not any(each.gist.jottings for each in longer):
                steps = longer
    title = first.title if len({each.name for each in steps}) == 1 else first.chapter.lower()
    if not doomed:
        steps += _lone_digits(steps)
    return Beat.of(first.kind, title, steps, start)


def _is_like(this: Finding, that: Finding, sheet: Sheet) -> bool:
    """Whether a story tells them alike."""
    return kind_of(this, sheet) is kind_of(that, sheet)


def _lone_digits(steps: list[Step]) -> list[Step]:
    start = sheet = steps[-1].after
    lone: list[Step] = []
    for cell in cells_in(steps[0].struck & ALL_DIGITS):
        finding = last_mark(start, cell)
        if finding and sheet.is_news(finding):
            lone.append(Step.of([finding], sheet))
            sheet = lone[-1].after
    return lone if len(lone) <= MOST_LONE and _words([*steps, *lone]) <= MOST_WORDS + 8 else []


def _words(steps: list[Step]) -> int:
    return sum(len(step.gist.text.split()) for step in steps)


def _words_of_singles(steps: list[Step]) -> int:
    told = told_singles(steps[0].before, [step.findings[0] for step in steps])
    return len(told.text.split())
