"""Arguing by cases: a what-if shows that one case fails, and an either-way that all of them agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from poolkit.pictures.scene import GONE, Inset, Mark, Ring
from poolkit.reasoning.idea import Finding, Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import cant, placements, rings
from poolkit.reasoning.picture import supposing
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark, LastPlace
from poolkit.reasoning.trial import Trial
from poolkit.reasoning.writing import writing
from poolkit.support.grammar import capital, in_words, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, cleared_by, union

SINGLES_TO_A_LINK = 3
MOST_CONCLUSIONS = 3  # in a sentence; more are easier to read off the board


class Branch(NamedTuple):
    """A supposition, and what follows from it."""

    supposition: Supposition
    links: tuple[Finding, ...]

    @staticmethod
    def of(supposition: Supposition, findings: Iterable[Finding]) -> Branch:
        """Neighbours that make one argument are one link."""
        links: list[Finding] = []
        for finding in findings:
            both = links[-1].joined(finding) if links else None
            if both and not both.uses & links[-1].lost:
                links[-1] = both
            else:
                links.append(finding)
        return Branch(supposition, tuple(links))

    @property
    def effort(self) -> float:
        return sum(link.effort + 0.5 for link in self.links)

    def grouped(self) -> list[tuple[Finding, ...]]:
        """Its links as they are told: a few singles in a row share a picture."""
        groups: list[tuple[Finding, ...]] = []
        for single, links in groupby(self.links, lambda link: isinstance(link, LastMark | LastPlace)):
            run = tuple(links)
            step = SINGLES_TO_A_LINK if single else 1
            groups += (run[n : n + step] for n in range(0, len(run), step))
        return groups

    def opening(self, sheet: Sheet) -> Sheet:
        return sheet.after(self.supposition.gone, self.supposition.placed)

    def outdated(self, sheet: Sheet) -> bool:
        """Whether a link has been overtaken, as one found on an earlier board may be."""
        sheet = self.opening(sheet)
        for link in self.links:
            if link.outdated(sheet.alive):
                return True
            sheet = sheet.taking(link)
        return False

    def end(self, sheet: Sheet) -> Sheet | None:
        """The board that it leaves, or None if a link does not follow here."""
        sheet = self.opening(sheet)
        for link in self.links:
            if link.uses & sheet.alive or link.placed & ~sheet.alive:
                return None
            sheet = sheet.taking(link)
        return sheet


def concluded(sheet: Sheet, finding: Finding) -> str:
    """What a finding writes, to follow 'so'."""
    gone = finding.gone & sheet.alive & ~cleared_by(finding.placed)
    parts = []
    if finding.placed:
        parts.append(placements(finding.placed))
    if gone & ALL_DIGITS:
        parts.append(cant(gone & ALL_DIGITS))
    after = sheet.taking(finding)
    noted = [said for notes in sheet.book.notes for said in notes.said(sheet.alive, after.alive, gone)]
    if len(parts) + len(noted) > MOST_CONCLUSIONS:
        return f"{placements(finding.placed) or noted[0]}, and the picture has the rest"
    return listed(parts + noted)


@dataclass(frozen=True, eq=False)
class ByCases(Finding):
    split: Split
    tried: tuple[Branch, ...]

    level = Level.SUPPOSING

    def cites(self) -> Iterable[str]:
        yield from self.split.cites()
        for case in self.tried:
            for link in case.links:
                yield from link.cites()

    def clauses(self) -> Iterable[str]:
        for case in self.tried:
            for link in case.links:
                yield from link.clauses()


@dataclass(frozen=True, eq=False)
class WhatIf(ByCases):
    rule = kind = "what-if"
    title = "a what-if"

    def tell(self, sheet: Sheet) -> Telling:
        supposition = self.tried[0].supposition
        text = f"Supposing that {supposition.claim} ends in a contradiction. So {concluded(sheet, self)}."
        return Telling(text, pencil=cells_in(self.gone & sheet.alive))


@dataclass(frozen=True, eq=False)
class Refuted(WhatIf):
    """What is supposed here is a player's mistake, and there may be no note for its opposite."""

    def tell(self, sheet: Sheet) -> Telling:
        return Telling(f"Supposing that {self.tried[0].supposition.claim} ends in a contradiction.")


@dataclass(frozen=True, eq=False)
class EitherWay(ByCases):
    rule = kind = "either-way"

    @property
    def title(self) -> str:
        return "either way" if len(self.tried) == 2 else "in every case"

    def tell(self, sheet: Sheet) -> Telling:
        opening = self.split.tell(sheet)
        verdict = f"{capital(self.title)}, {concluded(sheet, self)}."
        # The boards here are the cases', so an opening with boards of its own stays with the first case.
        cases = f"Case 1 shows why there are just {in_words(len(self.tried))} cases."
        text = " ".join([cases if opening.insets else opening.text, *self._reminders(sheet), verdict])
        insets = tuple(self._board(sheet, case) for case in self.tried)
        return Telling(text, opening.marks, opening.pencil, insets)

    def _reminders(self, sheet: Sheet) -> Iterator[str]:
        """Where a case reaches the conclusion only as marks or dots are rubbed out."""
        for notes in sheet.book.notes:
            for case in self.tried:
                argued = case.supposition.gone | writing(case.supposition.placed)
                argued |= union(link.lost for link in case.links)
                if rubbed := self.gone & sheet.alive & ~argued & notes.watch:
                    yield notes.reminder(rubbed)
                    break

    def _board(self, sheet: Sheet, case: Branch) -> Inset:
        """Where the case ends, with the digits that it forces."""
        end = case.end(sheet) or sheet
        forced = end.placed & ~sheet.placed
        lost = rings(sheet.alive & ~end.alive)  # a supposed place may itself go on the way
        marks: list[Mark] = [mark for mark in case.supposition.marks if mark not in lost]
        marks += rings(forced, "focus")
        marks += (Ring(*mark, GONE) for mark in candidates(self.gone & sheet.alive) if end.blank(mark.cell))
        verdict = concluded(sheet, self)
        if follows := forced & ~case.supposition.placed & ~self.placed:
            verdict = f"{placements(follows)}, so {verdict}"
        return Inset(f"If {case.supposition.claim}", tuple(marks), verdict, True, supposing(end, sheet))


@dataclass(frozen=True, eq=False)
class EachFails(ByCases):
    """The last link of a what-if that has to go by cases."""

    rule = kind = "either-way"
    title = "every case fails"

    def tell(self, sheet: Sheet) -> Telling:
        opening = self.split.tell(sheet)
        count = in_words(len(self.tried))
        cases = f"There are just {count} cases, as the first shows." if opening.insets else opening.text
        return Telling(f"{cases} Each ends in a contradiction.", opening.marks, opening.pencil)


def grounds(sheet: Sheet, split: Split | None, tried: Sequence[Branch]) -> Group:
    """What these cases use of the board as it stands."""
    uses = split.uses if split else 0
    for case in tried:
        for link in case.links:
            uses |= link.uses
        # A link may use what was only rubbed out on the way, and a rubbing has grounds of its own.
        uses |= _rubbed_by(sheet, case, uses)
    return uses & sheet.dead


def _rubbed_by(sheet: Sheet, case: Branch, wanted: Group) -> Group:
    run = Trial(sheet, case.supposition, ())
    for link in case.links:
        if not link.broken:
            run.take(link)
    for lost, uses, _ in reversed(run.taken):
        if lost & wanted:
            wanted |= uses
    return wanted
