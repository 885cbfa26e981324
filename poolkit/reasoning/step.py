"""A step: a finding on its board. Its words and picture are made when they are asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from poolkit.grid import Candidate, Cell
from poolkit.pictures.scene import GONE, Mark, Scene, pointed_at
from poolkit.pictures.shown import Shown
from poolkit.reasoning.catalogue import Option
from poolkit.reasoning.chains import Branch, ByCases, Refuted, WhatIf, concluded
from poolkit.reasoning.idea import Finding, Level, Telling
from poolkit.reasoning.phrases import rings, together
from poolkit.reasoning.picture import picture
from poolkit.reasoning.routine import told_singles
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark, LastPlace, rubbed_out, unwritten
from poolkit.support.grammar import running_on
from poolkit.support.groups import Group, candidates, cells_in, pencil, union

LONGEST_TEXT = 70  # words, for one picture


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """One deduction, with the board before and after. In a case, it may be a few singles, or the supposition."""

    findings: tuple[Finding, ...]
    before: Sheet
    after: Sheet
    chain: tuple[Step, ...] = ()  # a what-if's links, an either-way's cases, or a case's links
    index: int = 0
    heading: str = ""
    certain: Sheet | None = field(default=None, compare=False)  # inside a case, the board outside it
    upshot: str = ""  # at the end of a case, what that shows
    agreed: Group = 0  # and the marks that it crosses out
    folded: tuple[Step, ...] = field(default=(), compare=False)  # in the highlights, the steps that it stands for

    @staticmethod
    def of(findings: Sequence[Finding], sheet: Sheet, certain: Sheet | None = None) -> Step:
        after = sheet
        for finding in findings:
            after = after.taking(finding)
        chain = _cases(findings[0], sheet, certain or sheet) if isinstance(findings[0], ByCases) else ()
        return Step(tuple(findings), sheet, after, chain, certain=certain)

    def __repr__(self) -> str:
        return f"<{self.heading or 'Step'} [{self.rule}] {self.text}>"

    def __str__(self) -> str:
        return self.text

    @property
    def number(self) -> int:
        """As its heading has it."""
        return self.index

    def numbered(self, index: int) -> Step:
        return replace(self, index=index, heading=f"Step {index}")

    def holds_on(self, sheet: Sheet) -> bool:
        """Whether it can be argued on another board of its puzzle, and writes something there."""
        finding = self.findings[0]
        cases = finding.tried if isinstance(finding, ByCases) else ()
        return sheet.is_news(finding) and all(case.end(sheet) for case in cases)

    def on(self, sheet: Sheet) -> Step:
        return self if sheet == self.before else Step.of(self.findings, sheet)

    def one_by_one(self) -> list[Step]:
        """Each finding on the board that the last one leaves."""
        if not self.findings[1:]:
            return [self]
        parts = [Step.of(self.findings[:1], self.before, self.certain)]
        for finding in self.findings[1:]:
            parts.append(Step.of([finding], parts[-1].after, self.certain))
        return parts

    @cached_property
    def telling(self) -> Telling:
        """Its whole proof."""
        if len(self.findings) > 1:
            return together([self._in_turn(part) for part in self.one_by_one()])
        [finding] = self.findings
        if self.certain:
            return together([*rubbed_out(self.before, [finding]), *unwritten(self.before, finding), self.gist])
        return told_singles(self.before, [finding]) if isinstance(finding, LastMark | LastPlace) else self.gist

    @cached_property
    def gist(self) -> Telling:
        """Enough for a beat, whose other steps have shown the board."""
        return self.findings[0].tell(self.before)

    def _in_turn(self, part: Step) -> Telling:
        """The picture has the marks from before them all, so a part says if it needs the one before."""
        told = part.telling
        return told._replace(text=f"After that, {running_on(told.text)}") if part.uses & self.before.alive else told

    @property
    def text(self) -> str:
        if not self.certain or isinstance(self.findings[0], Supposing):
            return self.telling.text + self.upshot
        return f"{'But then' if self.contradiction else 'Then'} {running_on(self.telling.text)}{self.upshot}"

    @property
    def rule(self) -> str:
        return self.findings[0].rule

    @property
    def name(self) -> str:
        return self.findings[0].title

    @property
    def idea(self) -> str:
        """What a player calls its kind, wherever on the grid it is."""
        return self.before.book.names.get(self.rule, f"the {self.rule} rule")

    @property
    def length(self) -> int:
        """The links of a what-if, or of all the cases of an either-way. Each supposition counts as one."""
        return sum(1 + link.length for link in self.chain)

    @property
    def level(self) -> Level:
        return max(finding.difficulty[0] for finding in self.findings)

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
        if self.rule in ("search", "given"):
            return "search" if self.rule == "search" else "givens"
        clues = self.before.book.puzzle.clues
        return next((name for name in self.cites if clues[name].rule != "sudoku"), "sudoku")

    @property
    def clause(self) -> str:
        clue = self.before.book.puzzle.clues.get(self.clue)
        return clue.clause if clue else ""

    @property
    def clauses(self) -> tuple[str, ...]:
        """The numbers of the clauses behind its clues, and of those that no clue stands for."""
        clues = self.before.book.puzzle.clues
        numbers = [clues[name].clause for name in self.cites]
        for finding in self.findings:
            numbers += finding.clauses()
        return tuple(dict.fromkeys(filter(None, numbers)))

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
        return self.before.book.catalogue.closed(self.before.alive, self.after.alive)

    @property
    def notes(self) -> tuple[str, ...]:
        """What else it writes, such as 'pink=R4C3'."""
        return self.after.noted_since(self.before, self.struck)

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

    def outline(self) -> Iterator[str]:
        """Its links or cases as lines of text, with each case's own links under it."""
        for n, link in enumerate(self.chain, 1):
            yield f"{n}. {link.text}"
            yield from (f"   {line}" for line in link.outline())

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
            "notes": list(self.notes),
            "closed": [str(option) for option in self.closed],
            "chain": [link.to_dict() for link in self.chain],
        }

    def scene(self) -> Scene:
        on_the_way = (self.agreed | union(finding.uses for finding in self.findings[1:])) & self.before.alive
        on_the_way &= ~pencil(cell for cell, _ in self.placed if cell not in self.telling.pencil)
        scene = picture(self.before, self.after, self.telling, self.struck | on_the_way, self.certain)
        title = f"{self.heading}: {self.name}" if self.heading else self.name
        return scene.marked(*rings(self.agreed, GONE), title=title, caption=self.text)


def behind(steps: Sequence[Step], wanted: Group = 0) -> tuple[Step, ...]:
    """The last, after just those that it rests on or that take some of what is `wanted`."""
    *earlier, last = steps
    kept = [last]
    wanted |= last.uses
    for step in reversed(earlier):
        if wanted & step.before.alive & ~step.after.alive:
            kept.append(step)
            wanted |= step.uses
    return tuple(reversed(kept))


def pairs(marks: Iterable[Candidate]) -> list[list[object]]:
    """For JSON."""
    return [[str(cell), digit] for cell, digit in marks]


@dataclass(frozen=True, eq=False)
class Supposing(Finding):
    """The opening of a case. The first case also says why there are no others, if the argument needs that."""

    case: Branch
    preamble: Finding | None

    rule = "suppose"
    title = "the supposition"

    def cites(self) -> tuple[str, ...]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        supposition = self.case.supposition
        own = Telling(f"Suppose {supposition.claim}.", (*supposition.marks, *rings(supposition.placed, "focus")))
        return together([self.preamble.tell(sheet), own]) if self.preamble else own


def _cases(finding: ByCases, sheet: Sheet, certain: Sheet) -> tuple[Step, ...]:
    if isinstance(finding, WhatIf):
        [case] = finding.tried
        preamble = None if case.supposition.denied or isinstance(finding, Refuted) else finding.split
        opening = _opening(case, sheet, certain, preamble)
        return _numbered([opening, *_links(case, opening.after, certain)], "Link")
    told = finding.broken and not finding.split.tell(sheet).insets  # by the link that comes just before its cases
    cases = []
    for n, case in enumerate(finding.tried):
        opening = _opening(case, sheet, certain, None if n or told else finding.split)
        *rest, last = (opening, *_links(case, opening.after, certain))
        opening, *links = (*rest, _ending(last, finding, sheet))
        cases.append(replace(opening, chain=_numbered(links, "Link")))
    return _numbered(cases, "Case")


def _ending(last: Step, finding: ByCases, sheet: Sheet) -> Step:
    """A case's last picture says and shows what all the cases agree on, unless that is its own conclusion."""
    agreed = (finding.gone | finding.placed) & sheet.alive
    said = last.after.placed & ~last.before.placed
    if not isinstance(last.findings[0], Supposing):
        said |= last.struck
    if finding.broken or not agreed & ~said:
        return last
    upshot = f" In this case, {concluded(sheet, finding)}."
    fits = len((last.text + upshot).split()) <= LONGEST_TEXT  # or the beat's own sentence has it
    return replace(last, upshot=upshot if fits else "", agreed=finding.gone & sheet.alive)


def _opening(case: Branch, sheet: Sheet, certain: Sheet, preamble: Finding | None) -> Step:
    _, gone, placed, _, _ = case.supposition
    return Step.of([Supposing(case, preamble, gone=gone, placed=placed, uses=0, effort=0)], sheet, certain)


def _links(case: Branch, sheet: Sheet, certain: Sheet) -> list[Step]:
    links = []
    for group in case.grouped():
        if news := [link for link in group if link.lost & sheet.alive]:
            link = Step.of(news, sheet, certain)
            links += link.one_by_one() if news[1:] and len(link.text.split()) > LONGEST_TEXT else [link]
            sheet = links[-1].after
    return links


def _numbered(parts: list[Step], noun: str) -> tuple[Step, ...]:
    return tuple(replace(part, index=n, heading=f"{noun} {n + 1} of {len(parts)}") for n, part in enumerate(parts))
