"""Findings taken one after another, and which of them a result leans on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from poolkit.reasoning.idea import LINK, Finding, Idea, Supposition
from poolkit.reasoning.notes import Rubbing
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import gaps, singles_on
from poolkit.reasoning.writing import writing
from poolkit.support.groups import ALL_DIGITS, Group, union


class Taken(NamedTuple):
    """What one finding took off the board. With no finding, it was only rubbed out."""

    lost: Group
    uses: Group
    finding: Finding | None


class Run:
    """A board that changes in place, and remembers why each thing went."""

    def __init__(self, sheet: Sheet) -> None:
        self.book = sheet.book
        self.alive = sheet.alive
        self.placed = sheet.placed
        self.taken: list[Taken] = []

    def take(self, finding: Finding) -> None:
        # Of two singles that clash, the first leaves a gap where the second was.
        if finding.lost & self.alive and not finding.placed & ~self.alive:
            self._lose(Taken(finding.lost & self.alive, finding.uses, finding), finding.placed)

    def _lose(self, taken: Taken, placed: Group) -> None:
        rubbings: list[Rubbing] = []
        self.alive = self.book.tidied(self.alive & ~taken.lost, rubbings)
        self.placed |= placed
        self.taken.append(taken)
        self.taken += (Taken(gone, uses, None) for gone, uses in rubbings)

    def behind(self, wanted: Group) -> list[Finding]:
        """In order, just the findings that it takes for all this to go."""
        kept = []
        for lost, uses, finding in reversed(self.taken):
            if lost & wanted:
                wanted |= uses
                if finding:
                    kept.append(finding)
        return kept[::-1]


class Trial(Run):
    """What follows from a supposition, a round at a time, so that the nearest contradiction is met first."""

    def __init__(self, sheet: Sheet, supposition: Supposition, ideas: Iterable[Idea], most: float = LINK) -> None:
        super().__init__(sheet)
        self.ideas, self.most = ideas, most  # no link is more effort than that
        self.finders: dict[Finding, Idea] = {}
        self.start = sheet.alive
        self.contradictions: list[Finding] = []
        self._lose(Taken((supposition.gone | writing(supposition.placed)) & sheet.alive, 0, None), supposition.placed)
        self.rounds = [sheet.alive, self.alive]  # what was alive before it, and after each round

    def follow(self, rounds: int) -> Trial:
        """Go on until it has had this many rounds, or ends."""
        while len(self.rounds) - 2 < rounds and not self.contradictions:
            changed = self.rounds[-2] & ~self.alive
            if not changed:
                break
            self._round(changed)
        return self

    def _round(self, changed: Group) -> None:
        alive = self.alive
        found: list[Finding] = []
        if changed & ALL_DIGITS:
            self.contradictions = list(gaps(alive))
            found += singles_on(alive, self.placed, self.start & ~alive)
        for idea in self.ideas:
            if idea.watch & changed:
                for finding in idea.links(alive) if self.most == LINK else idea.findings(alive):
                    if finding.lost & alive and finding.effort <= self.most:
                        found.append(finding)
                        self.finders[finding] = idea
        self.contradictions += (finding for finding in found if finding.broken)
        if not self.contradictions:
            for finding in sorted(found, key=lambda finding: finding.effort):
                # One that is outdated is looked for again in the next round.
                if finding.lost & self.alive and (self.alive == alive or not finding.outdated(self.alive)):
                    self._take_with_prompts(finding)
                    if self.contradictions:
                        break
            self.rounds.append(self.alive)

    def _take_with_prompts(self, finding: Finding) -> None:
        """A ball's last cue cell is taken at once, or a later link could give it to another ball."""
        before = self.alive
        self.take(finding)
        changed = before & ~self.alive
        for idea in self.book.prompts if changed & ~ALL_DIGITS else ():
            for prompt in idea.links(self.alive) if idea.watch & changed and not self.contradictions else ():
                if prompt.broken:
                    self.contradictions.append(prompt)
                elif prompt.lost & self.alive:
                    self._take_with_prompts(prompt)

    def ideas_behind(self) -> list[Idea]:
        """Those that its contradictions lean on."""
        ends = self.contradictions[:8]
        findings = (*self.behind(union(end.uses for end in ends)), *ends)
        return list(dict.fromkeys(self.finders[finding] for finding in findings if finding in self.finders))

    def lost_within(self, rounds: int) -> Group:
        return self.start & ~self.rounds[: rounds + 2][-1]
