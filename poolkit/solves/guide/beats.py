"""Tell a plan as beats: singles and the like at once, and then whatever has fewest cases."""

from collections.abc import Iterator

from poolkit.ideas.argument import Argument
from poolkit.ideas.beat import Beat
from poolkit.ideas.chains import ByCases
from poolkit.ideas.idea import Finding
from poolkit.ideas.routine import is_unlisted, shows_every_mark, told_singles
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.singles import LastMark, last_mark, singles_on
from poolkit.ideas.stuck import Stuck
from poolkit.solves.guide.planner import appeal
from poolkit.solves.guide.playing import Step, contradiction, prompts, refound
from poolkit.support.groups import ALL_DIGITS, Group, cells_in

MOST_LAST_MARKS, MOST_LAST_PLACES = 5, 2  # in one beat, where every mark is shown
MOST_SHOWN_SINGLES = 2  # where each needs the digits that hem it in
MOST_LONE = 2  # digits that an argument leaves alone in their cells, and that its beat writes in
MOST_WORDS = 62  # in a beat that several findings share
STAYING = 1.5  # how much a finding gains by having the last beat's subject


def told(
    sheet: Sheet, plan: list[Step], doomed: bool, until: Group | None = None, wanted: Group = ALL_DIGITS
) -> Iterator[Beat]:
    """With `until`, they stop as soon as that has gone. Only the `wanted` singles are written in."""
    pending = list(plan)
    subject = ""
    while until is None or sheet.alive & until:
        if doomed and (broken := contradiction(sheet)):
            yield Beat.of("direct", "a contradiction", [Argument.of([broken], sheet)], sheet)
            return
        beat = routine(sheet, wanted) or prompted(sheet, doomed) or _next(sheet, pending, subject, doomed)
        if not beat:
            return
        yield beat
        if beat.contradiction:
            return
        sheet = beat.after
        subject = subject if beat.kind == "routine" else beat.title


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
    arguments: list[Argument] = []
    sheet = start
    for finding in found:
        if sheet.is_news(finding):
            arguments.append(Argument.of([finding], sheet))
            sheet = arguments[-1].after
    # Singles on balls come with reasons, so fewer of them fit.
    while arguments[1:] and len(told_singles(arguments).text.split()) > MOST_WORDS:
        arguments.pop()
    return Beat.of("routine", "singles" if arguments[1:] else "a single", arguments, start) if arguments else None


def prompted(sheet: Sheet, doomed: bool = False) -> Beat | None:
    found = prompts(sheet)
    return beat_of(sheet, found[0], found[1:], doomed) if found else None


def _next(sheet: Sheet, pending: list[Step], subject: str, doomed: bool) -> Beat | None:
    pending[:] = [step for step in pending if step.finding.lost & sheet.alive]
    ready = list(filter(None, (refound(step, sheet) for step in pending)))
    if not ready:
        return None
    ready.sort(key=lambda finding: -appeal(sheet, finding) * (STAYING if finding.title == subject else 1))
    first = ready[0]
    if isinstance(first, ByCases):
        again = Stuck(sheet, 0, int).again(first)
        if again and (again.cases <= first.cases + 1 or any(case.outdated(sheet) for case in first.tried)):
            first = again
    waiting = [step.finding for step in pending if step.finding.uses & sheet.alive]
    return beat_of(sheet, first, ready[1:] + waiting, doomed)


def beat_of(start: Sheet, first: Finding, others: list[Finding], doomed: bool = False) -> Beat:
    """One finding, with any of the others that belong on its board, and the digits that it leaves alone."""
    for other in others:
        both = first.joined(other) if other.lost & start.alive & ~first.lost else None
        if both and start.is_news(both) and _words([Argument.of([both], start)]) <= MOST_WORDS:
            first = both
    wider = first.widened(start)
    arguments = [Argument.of([wider if _words([Argument.of([wider], start)]) <= MOST_WORDS else first], start)]
    for other in others:
        alike = type(other) is type(first) and len(arguments) < first.sharing
        if alike and arguments[-1].after.is_news(other):
            longer = [*arguments, Argument.of([other], arguments[-1].after)]
            if _words(longer) <= MOST_WORDS and not any(each.telling.jottings for each in longer):
                arguments = longer
    title = first.title if len({each.name for each in arguments}) == 1 else first.chapter.lower()
    if not doomed:
        arguments += _lone_digits(arguments)
    return Beat.of(first.kind, title, arguments, start)


def _lone_digits(arguments: list[Argument]) -> list[Argument]:
    start = sheet = arguments[-1].after
    lone: list[Argument] = []
    for cell in cells_in(arguments[0].struck & ALL_DIGITS):
        finding = last_mark(start, cell)
        if finding and sheet.is_news(finding):
            lone.append(Argument.of([finding], sheet))
            sheet = lone[-1].after
    return lone if len(lone) <= MOST_LONE and _words([*arguments, *lone]) <= MOST_WORDS + 8 else []


def _words(arguments: list[Argument]) -> int:
    return sum(len(argument.text.split()) for argument in arguments)
