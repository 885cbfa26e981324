"""A what-if or an either-way as a passage. A what-if is one board, with its links numbered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import product

from poolkit.grid import Cell
from poolkit.pictures.scene import GONE, Heading, Label, Mark, Ring, Scene, Shade, Trail, pointed_at
from poolkit.reasoning.chains import ByCases
from poolkit.reasoning.idea import Supposition
from poolkit.reasoning.passage import AnyPassage, Passage, kind_of, rested_on
from poolkit.reasoning.phrases import placements, rings
from poolkit.reasoning.picture import supposing
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastMark, LastPlace, NoMark, NoPlace, unwritten
from poolkit.reasoning.step import Step
from poolkit.support.grammar import capital, either, in_words, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, one, pencil, size, union

MOST_WORDS = 76  # for the links of one paragraph
SUPPOSING = 100  # the weight of the lightest


def _passage(link: Step, ahead: Group) -> AnyPassage:
    return kind_of(link.findings[0], link.before)([link], ahead)


class Detail(IntEnum):
    """How much is said of a link."""

    RESULT = 0
    CLUE = 1
    REASON = 2


def _taken_as_read(link: Step) -> Group:
    """The last marks that it takes as digits, though no link has written them in."""
    cells = (cell for told in unwritten(link.before, link.findings[0]) for cell in told.pencil)
    return link.before.alive & pencil(cells)


def _clause(links: Sequence[Step], n: int, ahead: Group, detail: Detail) -> str:
    own = _own_clause(links[n], ahead, detail)
    forced = _taken_as_read(links[n]) & ~union(map(_taken_as_read, links[:n]))
    return f"{placements(forced)}, and {own}" if forced else own


def _own_clause(link: Step, ahead: Group, detail: Detail) -> str:
    match link.findings[0]:
        case LastMark() | LastPlace():
            return listed(_single(part, detail is Detail.REASON) for part in link.one_by_one())
        case NoMark(cell=cell) if link.before.blank(cell):
            return f"{cell} has no digit left"
        case NoPlace(house=house, digit=digit):
            return f"{house} has no place for its {digit}"
        case ByCases(tried=tried):
            return f"each of {in_words(len(tried))} further cases fails"
    passage = _passage(link, ahead)
    if detail is Detail.REASON or link.contradiction or not (result := passage.result(link)):
        return passage.clause(link.findings[0], link)
    credited = detail is Detail.CLUE and link.name.startswith("the ") and link.name not in result
    return f"by {link.name}, {result}" if credited else result


def _single(step: Step, reasoned: bool) -> str:
    [finding] = step.findings
    [(cell, digit)] = candidates(finding.placed)
    if reasoned and isinstance(finding, LastPlace):
        return f"{finding.house}'s {digit} is on {cell}"
    return f"{cell} is {digit}"


def _clauses(links: Sequence[Step], wanted: Group, room: float) -> list[str]:
    """The plainest links lose their reasons first, until all fit in that many words."""
    ahead = wanted | rested_on(links)
    clauses = [_clause(links, n, ahead, Detail.REASON) for n in range(len(links))]
    plainest = sorted(range(len(links)), key=lambda n: links[n].findings[0].effort)
    for detail, n in product((Detail.CLUE, Detail.RESULT), plainest):
        if _words(clauses) > room:
            clauses[n] = min(clauses[n], _clause(links, n, ahead, detail), key=len)
    return clauses


def _words(clauses: Sequence[str]) -> int:
    return sum(1 + len(clause.split()) for clause in clauses)


class _ByCases(Passage[ByCases]):
    apart = True

    @property
    def weight(self) -> float:
        return SUPPOSING + super().weight

    @property
    def lone(self) -> Group:
        """The digit that it leaves alone in its cell, if it is about one cell."""
        cells = cells_in(self.steps[0].struck)
        left = [one(cell, digit) for cell in cells for digit in self.after.digits(cell)]
        return left[0] if len(left) == 1 else 0

    @property
    def named(self) -> Group:
        return super().named | self.lone | self.concluded()

    def lesson(self) -> str:
        return "Now it pays to try a case."

    def aim(self) -> str:
        return "Another case is worth trying."

    def outcome(self) -> str:
        return placements(self.lone) if self.lone else self.result(self.steps[0])


class Supposed(_ByCases):
    @property
    def supposition(self) -> Supposition:
        return self.found[0].tried[0].supposition

    @property
    def links(self) -> Sequence[Step]:
        return self.steps[0].chain[1:]

    def title(self) -> str:
        return f"What if {self.supposition.claim}?"

    def _opening(self) -> str:
        placed = self.supposition.placed
        if size(placed) == 1 and self.lone and cells_in(placed) == cells_in(self.lone):
            [(cell, digit)] = candidates(placed)
            return f"{cell} is {either(self.before.digits(cell))}. Suppose it is {digit}."
        if rivals := self._rivals():
            return f"{rivals} Suppose the first."
        return f"Suppose {self.supposition.claim}."

    def _rivals(self) -> str:
        """The one other case, if that is why the outcome says more than that this one fails."""
        split = self.found[0].split
        others = [each for each in split.suppositions if each != self.supposition]
        if len(others) != 1 or not (split.of_notes and others[0].placed) or split.uses & self.before.alive:
            return ""
        return f"Either {self.supposition.claim}, or {others[0].claim}."

    def text(self) -> str:
        clauses = _clauses(self.links, 0, MOST_WORDS)
        *rest, last = (f"({n}) {clause}" for n, clause in enumerate(clauses, 1))
        if not rest:
            return f"{self._opening()} Then {clauses[0]}. So {self.outcome()}."
        told = len(rest)
        while told > 1 and _words([*clauses[:told], clauses[-1]]) > MOST_WORDS:
            told -= 1
        if len(rest) - told > 1:
            rest[told:] = [f"and ({told + 1}) to ({len(rest)}) follow as in the picture"]
        return f"{self._opening()} Then {'; '.join(rest)}. But now {last}. So {self.outcome()}."

    def scene(self, after: Sheet) -> Scene:
        *rest, last = self.links
        marks: list[Mark] = [*self.supposition.marks, *rings(self.supposition.placed, "focus")]
        marks += (Label(cell, "suppose") for cell in cells_in(self.supposition.placed) or pointed_at(marks)[:2])
        for link in rest:
            if not (passage := _passage(link, 0)).outdated(last.before):
                marks += passage.sketches()
        ending = last.gist
        marks += (mark for mark in ending.marks if not isinstance(mark, Heading) and not (rest and _is_stub(mark)))
        numbers: dict[Cell, list[str]] = {}
        for n, link in enumerate(self.links if rest else (), 1):
            for cell in _spots(link, self.links):
                numbers.setdefault(cell, []).append(f"({n})")
        marks += (Label(cell, " ".join(each)) for cell, each in numbers.items())
        forced = union(map(_taken_as_read, self.links)) & last.before.alive
        board = supposing(replace(last.before, placed=last.before.placed | forced), self.before)
        read = {*ending.pencil, *(cell for link in rest for cell in cells_in(_struck(link, self.links)))}
        used = frozenset(mark for mark in candidates(last.before.alive) if mark.cell in read)
        marks += (mark for link in rest for mark in _crossed(_struck(link, self.links), last.before))
        insets = tuple(inset._replace(board=inset.board or replace(board, used=frozenset())) for inset in ending.insets)
        return board.marked(*marks, used=used, standing=frozenset(), insets=insets, jottings=ending.jottings)


def _is_stub(mark: Mark) -> bool:
    """A route as far as the wall that stops it. Among the links, its cross would be taken for one of theirs."""
    return isinstance(mark, Trail) and mark.style == "route" and mark.closed


def _struck(link: Step, links: Sequence[Step]) -> Group:
    """The marks that it crosses out, and that a later link rests on."""
    return link.struck & ALL_DIGITS & rested_on(links)


def _crossed(marks: Group, sheet: Sheet) -> Iterator[Mark]:
    return (Ring(cell, digit, GONE) for cell, digit in candidates(marks) if sheet.blank(cell))


def _spots(link: Step, links: Sequence[Step]) -> Sequence[Cell]:
    """Where its number stands: on the digits that it writes, a mark that it crosses out, or else where it looks."""
    if link.placed:
        return [cell for cell, _ in link.placed]
    if struck := _struck(link, links):
        return cells_in(struck)[:1]
    shades = [mark for mark in link.gist.marks if isinstance(mark, Shade) and mark.tone != "evidence"]
    return pointed_at(shades)[:1]


class EveryCase(_ByCases):
    def title(self) -> str:
        return f"{capital(self.steps[0].name)}, {self.outcome().split(' and ')[0]}"

    def text(self) -> str:
        [step] = self.steps
        [finding] = self.found
        claims = [case.supposition.claim for case in finding.tried]
        room = MOST_WORDS / len(claims)
        sentences = []
        for claim, case in zip(claims, step.chain, strict=True):
            clauses = _clauses(case.chain, finding.lost, room - len(claim.split()))
            if _words(clauses) > room:
                clauses = [f"{in_words(len(clauses))} steps follow"]
            sentences.append(f"If {claim}, then {'; '.join(clauses)}." if clauses else f"If {claim}, that is enough.")
        opening = finding.split.in_short(self.before)
        return " ".join([opening, *sentences, f"{capital(step.name)}, {self.outcome()}."])
