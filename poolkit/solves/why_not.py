"""Why not this digit, this shot, this pot? A walk and a guide answer alike."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Candidate, Cell, digit_of
from poolkit.pictures.scene import Mark, Ring, Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.catalogue import Entry, Option
from poolkit.reasoning.phrases import cant, clearing, twin
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.solves.record import Beats, Steps
from poolkit.solves.refuting import Refutation, on_the_board, ruling_out
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import ALL_DIGITS, Group, one

Verdict = Literal["removed", "refutable", "possible"]


@runtime_checkable
class Attempted(Option, Protocol):
    """An option that a user can make up, such as a traced shot."""

    @property
    def illegal(self) -> str: ...
    @property
    def listed(self) -> Option: ...


@dataclass(frozen=True)
class Answer(Shown):
    verdict: Verdict
    text: str
    picture: Scene = field(repr=False)
    step: Step | Beat | None = field(default=None, repr=False)  # the step that rules it out
    later: tuple[Step, ...] = field(default=(), repr=False)  # the steps that must come before that one
    argues: bool = field(default=False, repr=False)  # whether its words and picture are that step's

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        step = self.step.to_dict() if self.step else None
        return {"verdict": self.verdict, "text": self.text, "step": step, "later": [s.index for s in self.later]}

    def scene(self) -> Scene:
        return replace(self.picture, title=capital(self.verdict), caption=self.text)


class Doubt(NamedTuple):
    """What is asked about."""

    option: Option | Candidate
    name: str
    needs: tuple[Group, ...]  # it goes with any of these

    def marks(self, closed: bool) -> tuple[Mark, ...]:
        if isinstance(self.option, Candidate):
            return (Ring(*self.option, "blocker" if closed else "focus"),)
        return self.option.marks(closed)


def ask(solve: Steps | Beats, what: Cell | str | Option, digit: int | None, at: int, inside: int = 0) -> Answer:
    """On the board before step or beat `at`, once `inside` of a beat's deductions are made."""
    ahead = [step for part in solve[at : at + 1] for step in _steps(part)][inside:]
    sheet = ahead[0].before if ahead else solve.board(at)
    if isinstance(what, Cell | str):
        cell = Cell.of(what)
        if digit is None:
            raise PuzzleError(f"Say which digit, as in why_not('{cell}', 5).")
        asked = Candidate(cell, digit_of(digit, cell))
        doubt = Doubt(asked, f"{asked.digit} in {cell}", (one(*asked),))
        return _at_a_glance(solve, sheet, asked, ahead) or _about(solve, sheet, doubt, at)
    if isinstance(what, Attempted):
        if what.illegal:
            return Answer("removed", what.illegal, sheet.scene().marked(*what.marks()))
        what = what.listed
    entry = _entry(sheet, what)
    if entry.objection:
        text = capital(f"{what.phrase} fits no grid: it {entry.objection}.")
        return Answer("removed", text, sheet.scene().marked(*what.marks(closed=True)))
    shared = (need for need in entry.ways[0] if all(need in way for way in entry.ways))
    return _about(solve, sheet, Doubt(what, what.phrase, tuple(shared)), at)


def _entry(sheet: Sheet, option: Option) -> Entry:
    try:
        return sheet.book.catalogue.entries[option]
    except (KeyError, TypeError):
        advice = "is not a shot, pot or route of this puzzle. See walk.options()."
        raise PuzzleError(f"{quoted(str(option))} {advice}") from None


def _steps(part: Step | Beat) -> tuple[Step, ...]:
    return part.deductions if isinstance(part, Beat) else (part,)


def _closer(solve: Steps | Beats, option: Option | Candidate) -> Step | Beat | None:
    return next((part for part in solve if option in part.before and option not in part.after), None)


def _at_a_glance(solve: Steps | Beats, sheet: Sheet, asked: Candidate, ahead: list[Step]) -> Answer | None:
    cell, digit = asked
    here = sheet.scene().marked(Ring(cell, digit, "focus"))
    if sheet.placed & one(cell, digit):
        return Answer("possible", f"{digit} in {cell} is already placed.", here)
    if cell in solve.puzzle.fixed:
        return Answer("removed", f"{cell} is given as {sheet.grid[cell]}.", here.marked(Shade((cell,), "blocker")))
    # Of a filled cell, a reader wants to know how it lost the mark, and not what has been placed since.
    seen = twin(sheet if sheet.blank(cell) else solve.board(0), cell, digit)
    if seen and asked not in sheet:
        house, other = seen
        text = capital(f"{house} has its {digit}, on {other}.")
        return Answer("removed", text, here.marked(Ring(other, digit)), _closer(solve, asked))
    if placing := next((step for step in ahead if asked in step.placed), None):
        text = f"{digit} in {cell} is right, and this {solve.part} places it. {placing.text}"
        return Answer("possible", text, replace(placing, heading="").scene(), placing, argues=True)
    return None


def _about(solve: Steps | Beats, sheet: Sheet, doubt: Doubt, at: int) -> Answer:
    option, name, needs = doubt
    closer = _closer(solve, option)
    if option not in sheet and not closer:
        return _as_printed(solve.board(0), sheet, doubt)
    if closer and option not in sheet:
        return _by("removed", f"{name} went at {solve.part} {closer.number}.", closer, doubt)
    if closer and closer.index == at:
        return _by("refutable", f"{name} goes in this {solve.part}.", closer, doubt)
    # Where a solve ends with every false digit gone, no digit that it keeps can be refuted.
    settled = isinstance(option, Candidate) and not closer and solve.outcome == "solved"
    clean = sheet.after(0, sheet.placed)  # nothing comes before the givens' clean-up
    if not settled and (now := ruling_out(clean, needs)):
        return _by("refutable", f"{name} can be ruled out now.", now, doubt)
    here = sheet.scene().marked(*doubt.marks(False))
    if closer:  # its sentence and picture belong to a later board, so they are not given away
        text = f"Ruling out {name} takes some work first. It goes at {solve.part} {closer.number}."
        later = tuple(step for part in solve[at : closer.index] for step in _steps(part))
        return Answer("refutable", text, here, closer, later)
    text = f"{name} is still possible: no {solve.part} rules it out."
    if solve.timed_out:
        text += " The solve stopped at its time limit, so a longer one might."
    elif solve.outcome == "contradiction":
        text += " But the puzzle has no solution at all."
    return Answer("possible", capital(text), here)


def _as_printed(start: Sheet, sheet: Sheet, doubt: Doubt) -> Answer:
    """No step closes it, since a given or a white line is in its way from the start."""
    lost = next((need for need in doubt.needs if not need & start.alive), 0)
    why = on_the_board(start, lost) if lost else Refutation("")
    text = capital(f"{doubt.name} fits no grid with these clues. {why.text}".strip())
    return Answer("removed", text, sheet.scene().marked(*doubt.marks(True), *why.marks))


def _by(verdict: Verdict, opening: str, part: Step | Beat, doubt: Doubt) -> Answer:
    """Of a run of singles or a claim, only the one deduction is told."""
    if isinstance(part, Beat) and part.kind in ("routine", "claim"):
        part = replace(next(step for step in part.deductions if doubt.option not in step.after), heading="")
    text = capital(f"{opening} {part.text}{_reaching(part, doubt)}")
    return Answer(verdict, text, part.scene().marked(*doubt.marks(True)), part, argues=True)


def _reaching(part: Step | Beat, doubt: Doubt) -> str:
    """How the argument bears on what was asked, where its own words don't say."""
    if isinstance(doubt.option, Candidate):
        return clearing(part.placed, part.struck, doubt.option)
    before, after = part.before.alive, part.after.alive
    for need in doubt.needs:
        if need & before and not need & after:
            lacks = [said for notes in part.before.book.notes for said in notes.said(before, after, need & before)]
            if need & ALL_DIGITS or lacks:
                return f" It can't be played once {cant(need) if need & ALL_DIGITS else listed(lacks)}."
    return ""
