"""An argument in its place in a guide. It has all that a walk's step has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from poolkit.engine.book import Option
from poolkit.engine.step import Step, pairs
from poolkit.grid import Candidate, Cell
from poolkit.ideas.chains import ByCases, Case, WhatIf, concluded
from poolkit.ideas.idea import Finding, Telling
from poolkit.ideas.phrases import rings
from poolkit.ideas.picture import picture
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.singles import rubbed_out, unwritten
from poolkit.pictures.scene import GONE, Mark, Scene, pointed_at
from poolkit.pictures.shown import Shown
from poolkit.support.grammar import running_on
from poolkit.support.groups import Group, candidates, cells_in, pencil, union

LONGEST_TEXT = 70  # words, for one picture


@dataclass(frozen=True, repr=False)
class Argument(Shown):
    """One finding on one board; or a few singles in a row; or the supposition that opens a case."""

    findings: tuple[Finding, ...]
    before: Sheet
    after: Sheet
    chain: tuple[Argument, ...] = ()  # a what-if's links, an either-way's cases, or a case's links
    index: int = 0
    heading: str = ""
    certain: Sheet | None = field(default=None, compare=False)  # inside a case, the board outside it
    upshot: str = ""  # at the end of a case, what that shows
    agreed: Group = 0  # and the marks that it crosses out
    folded = ()

    @staticmethod
    def of(findings: Sequence[Finding], sheet: Sheet, certain: Sheet | None = None) -> Argument:
        after = sheet
        for finding in findings:
            after = after.taking(finding)
        chain = _cases(findings[0], sheet) if isinstance(findings[0], ByCases) else ()
        return Argument(tuple(findings), sheet, after, chain, certain=certain)

    def __repr__(self) -> str:
        return f"<{self.heading or 'Step'} [{self.rule}] {self.text}>"

    def __str__(self) -> str:
        return self.text

    @property
    def number(self) -> int:
        return self.index

    def one_by_one(self) -> list[Argument]:
        """Each finding on the board that the last one leaves."""
        parts = [Argument.of(self.findings[:1], self.before, self.certain)]
        for finding in self.findings[1:]:
            parts.append(Argument.of([finding], parts[-1].after, self.certain))
        return parts

    @cached_property
    def telling(self) -> Telling:
        if len(self.findings) > 1:
            return together([self._in_turn(part) for part in self.one_by_one()])
        # Outside a case, its beat explains a single.
        [finding] = self.findings
        reminders = (*rubbed_out(self.before, [finding]), *unwritten(self.before, finding)) if self.certain else ()
        return together([*reminders, finding.tell(self.before)])

    def _in_turn(self, part: Argument) -> Telling:
        """The picture has the marks from before them all, so a part says if it needs the one before."""
        told = part.telling
        return told._replace(text=f"After that, {running_on(told.text)}") if part.uses & self.before.alive else told

    @property
    def text(self) -> str:
        if not self.certain or isinstance(self.findings[0], Supposing):
            return self.telling.text + self.upshot
        return f"{'But then' if self.contradiction else 'Then'} {running_on(self.telling.text)}{self.upshot}"

    @property
    def conclusion(self) -> str:
        """Its words already leave the links to their own pictures."""
        return self.text

    @property
    def rule(self) -> str:
        return self.findings[0].rule

    @property
    def name(self) -> str:
        return self.findings[0].title

    @property
    def kind(self) -> str:
        return self.findings[0].kind

    @cached_property
    def cites(self) -> tuple[str, ...]:
        cited = [clue for finding in self.findings for clue in finding.cites()]
        for notes in self.before.book.notes:
            cited += (clue for option, clue in notes.printed.items() if option & self.uses)
        return tuple(dict.fromkeys(cited))

    @property
    def clue(self) -> str:
        """The clue that gets the credit: the first one cited that is not a house."""
        if self.kind == "search":
            return "search"
        clues = self.before.book.puzzle.clues
        return next((name for name in self.cites if clues[name].rule != "sudoku"), "sudoku")

    @property
    def clause(self) -> str:
        clue = self.before.book.puzzle.clues.get(self.clue)
        return clue.clause if clue else ""

    @property
    def contradiction(self) -> bool:
        return self.findings[-1].broken

    @property
    def uses(self) -> Group:
        """What it takes as gone already."""
        own = union(finding.uses for finding in self.findings)
        return (own | union(link.uses for link in self.chain)) & self.before.dead

    @property
    def struck(self) -> Group:
        """What it crosses out itself. The rest of what goes is cleared by a digit, or rubbed out."""
        return union(finding.gone for finding in self.findings if not finding.broken) & self.before.alive

    @property
    def placed(self) -> list[Candidate]:
        return candidates(self.after.placed & ~self.before.placed)

    @property
    def removed(self) -> list[Candidate]:
        return candidates(self.before.alive & ~self.after.alive)

    @property
    def closed(self) -> list[Option]:
        """The shots, pots and routes that no longer fit the board."""
        return self.after.closed_since(self.before)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.telling.marks

    @property
    def evidence(self) -> tuple[Cell, ...]:
        """The cells that the picture points at."""
        inset_marks = [mark for inset in self.telling.insets for mark in inset.marks]
        return pointed_at((*self.marks, *inset_marks)) or cells_in(
            self.struck | self.after.placed & ~self.before.placed
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "rule": self.rule,
            "clause": self.clause,
            "kind": self.kind,
            "text": self.text,
            "cites": list(self.cites),
            "evidence": [str(cell) for cell in self.evidence],
            "placed": pairs(self.placed),
            "removed": pairs(self.removed),
            "closed": [str(option) for option in self.closed],
            "chain": [link.to_dict() for link in self.chain],
        }

    def scene(self) -> Scene:
        on_the_way = (self.agreed | union(finding.uses for finding in self.findings[1:])) & self.before.alive
        on_the_way &= ~pencil(cell for cell, _ in self.placed if cell not in self.telling.pencil)
        scene = picture(self.before, self.after, self.telling, self.struck | on_the_way, self.certain)
        title = f"{self.heading}: {self.name}" if self.heading else self.name
        return scene.marked(*rings(self.agreed, GONE), title=title, caption=self.text)


Step.register(Argument)  # programs know a beat's deductions and a hint's step as `poolkit.Step`


def together(tellings: Sequence[Telling]) -> Telling:
    """On one board."""
    texts, *parts = zip(*tellings, strict=True)
    return Telling(" ".join(texts), *(sum(part, ()) for part in parts))


@dataclass(frozen=True, eq=False)
class Supposing(Finding):
    """The opening of a case. The first case also says why there are no others, if the argument needs that."""

    case: Case
    preamble: Finding | None

    rule = "suppose"
    title = "the supposition"

    def cites(self) -> tuple[str, ...]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        supposition = self.case.supposition
        own = Telling(f"Suppose {supposition.claim}.", (*supposition.marks, *rings(supposition.placed, "focus")))
        return together([self.preamble.tell(sheet), own]) if self.preamble else own


def _cases(finding: ByCases, sheet: Sheet) -> tuple[Argument, ...]:
    if isinstance(finding, WhatIf):
        [case] = finding.tried
        preamble = None if case.supposition.denied else finding.split
        opening = _opening(case, sheet, preamble)
        return _numbered([opening, *_links(case, opening.after, sheet)], "Link")
    cases = []
    for n, case in enumerate(finding.tried):
        opening = _opening(case, sheet, None if n else finding.split)
        *rest, last = (opening, *_links(case, opening.after, sheet))
        opening, *links = (*rest, _ending(last, finding, sheet))
        cases.append(replace(opening, chain=_numbered(links, "Link")))
    return _numbered(cases, "Case")


def _ending(last: Argument, finding: ByCases, sheet: Sheet) -> Argument:
    """A case's last picture says and shows what all the cases agree on, unless that is its own conclusion."""
    agreed = (finding.gone | finding.placed) & sheet.alive
    if not agreed & ~last.struck & ~(last.after.placed & ~last.before.placed):
        return last
    upshot = f" In this case, {concluded(sheet, finding)}."
    fits = len((last.text + upshot).split()) <= LONGEST_TEXT  # or the beat's own sentence has it
    return replace(last, upshot=upshot if fits else "", agreed=finding.gone & sheet.alive)


def _opening(case: Case, sheet: Sheet, preamble: Finding | None) -> Argument:
    _, gone, placed, _, _ = case.supposition
    return Argument.of([Supposing(case, preamble, gone=gone, placed=placed, uses=0, cases=0)], sheet, sheet)


def _links(case: Case, sheet: Sheet, certain: Sheet) -> list[Argument]:
    links = []
    for group in case.grouped():
        if news := [link for link in group if link.lost & sheet.alive]:
            link = Argument.of(news, sheet, certain)
            links += link.one_by_one() if news[1:] and len(link.text.split()) > LONGEST_TEXT else [link]
            sheet = links[-1].after
    return links


def _numbered(parts: list[Argument], noun: str) -> tuple[Argument, ...]:
    return tuple(replace(part, index=n, heading=f"{noun} {n + 1} of {len(parts)}") for n, part in enumerate(parts))
