"""Why not this digit, this shot, this pot?"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol, runtime_checkable

from poolkit.engine import direct, whatif
from poolkit.engine.book import Board, Option
from poolkit.engine.lacks import lacking
from poolkit.engine.moves import Deduction
from poolkit.engine.phrases import cant, drawn, rings, twin
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Candidate, Cell, digit_of
from poolkit.ideas.argument import Argument
from poolkit.ideas.beat import Beat
from poolkit.pictures.scene import Mark, Ring, Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.solves.record import Steps
from poolkit.support.grammar import a, capital, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates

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
    step: Step | Beat | Argument | None = field(default=None, repr=False)  # the step that rules it out
    later: tuple[Step | Argument, ...] = field(default=(), repr=False)  # the steps that must come before that one

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        step = self.step.to_dict() if self.step else None
        return {"verdict": self.verdict, "text": self.text, "step": step, "later": [s.index for s in self.later]}

    def scene(self) -> Scene:
        return replace(self.picture, title=capital(self.verdict), caption=self.text)


def ask(walk: Steps, what: Cell | str | Option, digit: int | None, at: int) -> Answer:
    board = walk.board(at)
    book = board.book
    if isinstance(what, Cell | str):
        cell = Cell.of(what)
        if digit is None:
            raise PuzzleError(f"Say which digit, as in why_not('{cell}', 5).")
        option = book.group([Candidate(cell, digit_of(digit, cell))])
        if not option & walk.board(0).alive:
            text = f"{cell} is given as {walk.puzzle.fixed[cell]}."
            return Answer("removed", text, board.scene().marked(Shade((cell,), "blocker")))
        return _about(walk, option, at)
    if isinstance(what, Attempted):
        if what.illegal:
            return Answer("removed", what.illegal, board.scene().marked(*what.marks()))
        what = what.listed
    if what not in book:
        raise PuzzleError(f"{quoted(str(what))} is not a shot, pot or route of this puzzle. See walk.options().")
    return _about(walk, book.group([what]), at)


def _named(board: Board, option: Group) -> str:
    if option & ALL_DIGITS:
        [(cell, digit)] = candidates(option)
        return f"{digit} in {cell}"
    return board.book.options(option)[0].phrase


def _about(walk: Steps, option: Group, at: int) -> Answer:
    board = walk.board(at)
    name = _named(board, option)
    closer = next((step for step in walk if not step.after.alive & option), None)
    if closer and closer.index < at:
        return _by("removed", capital(f"{name} went at step {closer.index}."), closer, option)
    # Where the walk ends with every false digit gone, no digit that it keeps can be refuted.
    settled = option & ALL_DIGITS and not closer and walk.outcome != "contradiction" and not walk.timed_out
    now = closer if closer and closer.index == at else None
    if not now and not settled:
        now = _refuted(walk, at, option)
    if now:
        return _by("refutable", capital(f"{name} can be ruled out now."), now, option)
    marks = (*rings(option, "focus"), *drawn(board.book, option & ~ALL_DIGITS))
    if closer:  # its sentence and picture belong to a later board, so they are not given away
        wait = f"step {at}" if closer.index == at + 1 else f"steps {at} to {closer.index - 1}"
        opening = f"Ruling out {name} takes some work first. It goes at step {closer.index}, after {wait}."
        return Answer("refutable", opening, board.scene().marked(*marks), closer, walk[at : closer.index])
    text = f"{name} is already placed." if option & board.placed else f"{name} is still possible: no step rules it out."
    if walk.timed_out:
        text += " The walk stopped at its time limit, so a longer one might."
    elif walk.outcome == "contradiction":
        text += " But the puzzle has no solution at all."
    return Answer("possible", capital(text), board.scene().marked(*marks))


def _refuted(walk: Steps, at: int, option: Group) -> Step | None:
    if at == 0 and walk and walk[0].rule == "given":  # nothing comes before the givens' clean-up
        return None if walk[0].contradiction else _refuted(walk, 1, option)
    found = refuted(walk.board(at), option)
    return Step.of(found).numbered(at) if found else None


def refuted(board: Board, option: Group) -> Deduction | None:
    """What rules out this option on this board at once: a direct deduction, or else a what-if."""
    return direct.ruling_out(board, option) or whatif.refute(board, option)


def with_links(text: str, step: Step | Argument | None) -> str:
    """The text, and the links of a what-if that is too long for it to quote."""
    links = [link.text for link in step.chain] if step else []
    quoted = all(link in text for link in links)
    return text if quoted else "\n".join([text, *(f"{n}. {link}" for n, link in enumerate(links, 1))])


def _by(verdict: Verdict, opening: str, step: Step, option: Group) -> Answer:
    text, marks = reaching(step, option)
    return Answer(verdict, f"{opening} {text}", step.scene().marked(*marks), step)


def reaching(step: Step, option: Group) -> tuple[str, tuple[Mark, ...]]:
    """The step's sentence, and how it reaches this option where that sentence does not say."""
    book, text = step.before.book, step.text
    marks: tuple[Mark, ...] = (*rings(option, "blocker"), *drawn(book, option, closed=True))
    for cell, digit in candidates(option):
        seen = twin(step.after, cell, digit)
        if seen and step.rule == "given":
            text = f"There is a given {digit} in {seen[0]}, on {seen[1]}."
        elif seen and Candidate(seen[1], digit) in step.placed:
            text += f" That puts {a(digit)} in {seen[0]}, so {cant(option)}."
        if seen:
            marks += (Ring(seen[1], digit),)
    if not option & (ALL_DIGITS | step.struck) and (facts := lacking(step.after, option)):
        text += f" It cannot be played once {listed(facts)}."
    return text, marks
