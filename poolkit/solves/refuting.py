"""Why something that a player or an author believes is not so, argued from their own board."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from poolkit.grid import Candidate, shared_house
from poolkit.pictures.scene import Mark, Ring
from poolkit.reasoning.chains import Refuted
from poolkit.reasoning.idea import Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import clearing, rings, rubbed_by, together, twin
from poolkit.reasoning.playing import direct, easiest, prompts
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step, behind
from poolkit.reasoning.stuck import ROUNDS, Stuck
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.walker import walk_from
from poolkit.support.grammar import capital, counted, listed
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, candidates, cells_in, one, singly, size, union

FURTHEST = 60  # steps to look ahead for a short reason
LONGEST = 12  # sentences in one
NEAR = 2  # rounds of following, within which a later board counts as showing it
ONLY_SEARCH = "No reason was found that a reader could follow; a search by Z3 shows it."


class Refutation(NamedTuple):
    text: str
    steps: tuple[Step, ...] = ()  # the last shows it, and rests on the others
    marks: tuple[Mark, ...] = ()
    later: bool = False  # then `text` only names the last step
    bearing: str = ""  # and this is how that step bears on the belief

    @property
    def pictured(self) -> Step | None:
        """The step whose picture goes with `text`, if one does."""
        if self.later or not self.steps:
            return None
        last = self.steps[-1]
        return last.chain[-1] if _at_once(last) else None if last.kind == "what-if" else last

    @property
    def has_links(self) -> bool:
        """Whether the last step has links or cases that `text` leaves to be played."""
        return bool(self.steps) and not self.later and not _at_once(self.steps[-1])

    @property
    def in_full(self) -> str:
        """For someone who does not mind being told what comes later."""
        text = self.text
        if self.later:
            work = f"It takes {counted(len(self.steps), 'deduction')} from here{_searching(self.steps)}."
            text = f"{work} The last: {self.steps[-1].text}{self.bearing}"
        return "\n".join([text, *(self.steps[-1].outline() if self.later or self.has_links else ())])


@dataclass(frozen=True, eq=False)
class AsBelieved(Split):
    """The one supposition that the believer is right."""

    def cites(self) -> Iterable[str]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        return Telling("")


def refutation(sheet: Sheet, belief: Supposition, hindsight: Hindsight) -> Refutation:
    """The belief must be false, and the board true."""
    if soon := short_refutation(sheet, belief, hindsight):
        return soon
    steps = _until(_to_the_end(sheet, hindsight), belief, hindsight)
    if not steps:
        return Refutation(ONLY_SEARCH)
    if steps[-1].kind == "search":
        return Refutation(ONLY_SEARCH, steps, later=True)
    later = f"A later step will{_searching(steps)}. The idea to look out for is {_foretold(steps)}."
    text = f"Nothing on your board shows that yet. {later}"
    return Refutation(text, steps, later=True, bearing=_bearing(steps[-1], belief))


def as_written(sheet: Sheet, belief: Supposition) -> Refutation | None:
    """If the board denies it with no further step."""
    lost = [need for need in _needs(sheet, belief) if not need & sheet.alive]
    return on_the_board(sheet, lost[0]) if lost else None


def short_refutation(sheet: Sheet, belief: Supposition, hindsight: Hindsight) -> Refutation | None:
    if plain := as_written(sheet, belief):
        return plain
    steps = min(_reasons(sheet, belief, hindsight), key=_cost, default=())
    if not steps or _sentences(steps) > LONGEST:
        return None
    *lead_up, last = steps
    lines = [step.text for step in lead_up]
    if _at_once(last):
        supposed = f"Now suppose {belief.claim}. " if lead_up else ""
        lines.append(supposed + capital(last.chain[-1].telling.text))
    else:
        lines.append(last.text + _bearing(last, belief))
    return Refutation("\n".join(lines), steps)


def _bearing(last: Step, belief: Supposition) -> str:
    """Where the step's own words don't reach the belief: its digit clears the mark, or a dot goes with its 8."""
    if isinstance(last.findings[0], Refuted):
        return ""
    if size(belief.placed) == 1 and not belief.placed & last.after.alive and not belief.gone:
        return clearing(last.placed, last.struck, *candidates(belief.placed))
    for need in _needs(last.after, belief):
        if not need & (last.after.alive | last.struck | ALL_DIGITS):
            return f" {on_the_board(last.after, need).text}"
    return ""


def ruling_out(sheet: Sheet, needs: Sequence[Group]) -> Step | None:
    """The one step that takes all of some need: the easiest direct one, or else a what-if."""
    if step := _directly(sheet, needs):
        return step
    stuck = Stuck(sheet, 0, int)
    what_ifs = (stuck.refuting(need & sheet.alive) for need in needs)
    return next((Step.of([found], sheet) for found in what_ifs if found), None)


def _needs(sheet: Sheet, belief: Supposition) -> list[Group]:
    """It is false once all of any of these has gone."""
    families = chain(IN_CELL.values(), *(notes.families for notes in sheet.book.notes))
    needs = [family & ~belief.gone for family in families if family & belief.gone]
    return [*singly(belief.placed), *needs, *filter(None, [belief.denied])]


def on_the_board(sheet: Sheet, need: Group) -> Refutation:
    """What is written already, that rules all of this out."""
    marks = candidates(need)
    if not marks:
        said = [text for notes in sheet.book.notes for text in notes.against(sheet.alive, need)]
        return Refutation(" ".join(said))
    if (cell := marks[0].cell) in sheet.grid:
        verb = "given as" if cell in sheet.book.puzzle.fixed else "already"
        return Refutation(f"{cell} is {verb} {sheet.grid[cell]}.", marks=(Ring(cell, sheet.grid[cell]),))
    each = [_lacking(sheet, mark) for mark in marks]
    told = together(each)
    return Refutation(told.text, marks=told.marks)


def _lacking(sheet: Sheet, mark: Candidate) -> Telling:
    cell, digit = mark
    if seen := twin(sheet, cell, digit):
        _, other = seen
        return Telling(capital(f"{shared_house(cell, other)} has its {digit}, on {other}."), (Ring(other, digit),))
    if culprits := rubbed_by(sheet, one(cell, digit)):
        why = (notes.reminder(one(cell, digit)) for notes in sheet.book.notes)
        return Telling(f"{' '.join(why).rstrip('.')}, on {listed(cells_in(culprits))}.", rings(culprits))
    return Telling(f"The {digit} in {cell} is crossed out.")


def _directly(sheet: Sheet, needs: Sequence[Group]) -> Step | None:
    for finding in direct(sheet, asked=union(needs)):
        left = sheet.taking(finding).alive
        if not all(need & left for need in needs):
            return Step.of([finding], sheet)
    return None


def _supposing(sheet: Sheet, belief: Supposition, hindsight: Hindsight, rounds: int) -> Step | None:
    split = AsBelieved((belief,), uses=0, effort=0)
    found = Stuck(sheet, 0, hindsight.tick).what_if(split, belief, rounds)
    if not found:
        return None
    gone = min(_needs(sheet, belief), key=size, default=0)
    return Step.of([Refuted(split, found.tried, gone=gone, uses=found.uses, effort=found.effort)], sheet)


def _reasons(sheet: Sheet, belief: Supposition, hindsight: Hindsight) -> Iterator[tuple[Step, ...]]:
    if step := _directly(sheet, _needs(sheet, belief)):
        yield (step,)
        return
    if step := _supposing(sheet, belief, hindsight, ROUNDS):
        yield (step,)
        if _at_once(step):
            return
    elif (dotting := list(_prompted(sheet))) and (step := _supposing(dotting[-1].after, belief, hindsight, ROUNDS)):
        yield behind([*dotting, step])
    plain = islice(walk_from(sheet, hindsight, supposing=False), FURTHEST)
    if steps := _until(plain, belief, hindsight):
        yield steps


def _prompted(sheet: Sheet) -> Iterator[Step]:
    """Such as Snooker's dots, which nearly every argument about the path reads."""
    while found := prompts(sheet):
        step = Step.of(found[:1], sheet)
        yield step
        sheet = step.after


def _to_the_end(sheet: Sheet, hindsight: Hindsight) -> Iterator[Step]:
    """A walk, and then the notes that no digit needed."""
    for step in walk_from(sheet, hindsight):
        yield step
        sheet = step.after
    while found := easiest(sheet):
        step = Step.of([found], sheet)
        yield step
        if step.contradiction:
            return
        sheet = step.after


def _until(steps: Iterable[Step], belief: Supposition, hindsight: Hindsight) -> tuple[Step, ...]:
    """The first that shows the belief false, after just those that it rests on."""
    passed: list[Step] = []
    for step in steps:
        passed.append(step)
        needs = _needs(step.after, belief)
        if lost := [need for need in needs if not need & step.after.alive]:
            return behind(passed, lost[0])
        # No argument crosses out a piece of path, so it is tried on each board instead.
        if belief.placed or not belief.gone & ~ALL_DIGITS:
            continue
        if last := _directly(step.after, needs) or _supposing(step.after, belief, hindsight, NEAR):
            return behind([*passed, last])
    return ()


def _at_once(step: Step) -> bool:
    """Whether a rule is broken as soon as the belief is written down."""
    return isinstance(step.findings[0], Refuted) and len(step.chain) == 2


def _foretold(steps: Sequence[Step]) -> str:
    """The last, by name. "A what-if" or "a cell's last mark" alone would not say what to look out for."""
    last = steps[-1]
    if isinstance(last.findings[0], Refuted):
        return f"a what-if that fails on {last.chain[-1].idea}"
    ideas = [step for step in steps if step.level > Level.SINGLE and not step.chain]
    if last.level == Level.SINGLE and ideas:
        return f"{last.name}, after a look at {ideas[-1].idea}"
    return last.name


def _searching(steps: Iterable[Step]) -> str:
    return ", with the help of search" if any(step.kind == "search" for step in steps) else ""


def _sentences(steps: Iterable[Step]) -> int:
    return sum(1 + step.length for step in steps)


def _cost(steps: tuple[Step, ...]) -> int:
    """A digit that a reason gives away costs as much as two sentences."""
    return _sentences(steps) + 2 * sum(len(step.placed) for step in steps)
