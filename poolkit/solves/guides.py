"""`guide`: a solve as a good teacher would tell it. `Guide`: one that an author writes, checked claim by claim."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple, Self

from poolkit.engine import direct
from poolkit.engine.beat import Beat
from poolkit.engine.book import Book
from poolkit.engine.moves import Obvious
from poolkit.engine.phrases import cant, placements, twin
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, digit_of
from poolkit.puzzle import Puzzle, checked
from poolkit.solves.grounds import beat_of
from poolkit.solves.planner import Planner
from poolkit.solves.record import SOLVED, TIME_LIMIT, Ending, Record, no_solution, open_cells, out_of_time
from poolkit.solves.search import Oracle
from poolkit.solves.slicing import Thought, sliced
from poolkit.solves.telling import Teller
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import capital, counted
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, candidates, cleared_by, one, size, union
from poolkit.support.progress import progress_bar

CLAIM = re.compile(r"\s*(\w+)\s*(==?|<>|!=|≠)\s*(\w+)\s*")
PAGE = """<div class="tex2jax_ignore mathjax_ignore">{% for title, beats in guide.chapters %}<h4>{{ title }}</h4>
<ol start="{{ beats[0].number }}">{% for beat in beats %}<li>{{ beat.text }}
{% if beat.chain %}<ul>{% for link in beat.chain %}<li>{{ link.text }}</li>{% endfor %}</ul>{% endif %}</li>
{% endfor %}</ol>{% endfor %}<p>{{ guide.ending }}</p></div>"""


class Chapter(NamedTuple):
    title: str
    beats: tuple[Beat, ...]


def guide(puzzle: Puzzle, *, timeout: float | None = TIME_LIMIT, progress: bool = True) -> Guide:
    """A few chapters of beats that solve the puzzle. Long work shows a progress line, unless `progress` is false."""
    return Guide(puzzle).finish(timeout=timeout, progress=progress)


class Guide(Record[Beat]):
    """A sequence of beats. It starts empty: `claim` and `add` build it in place, and `finish` tells the rest."""

    part = "beat"

    def __init__(self, puzzle: Puzzle) -> None:
        book = Book(checked(puzzle), for_guide=True)
        start = book.start().after(union(move.watch for move in book.moves_of(Obvious)))
        self._titles: dict[int, str] = {}  # of the chapters, by their first beats
        self._planner = Planner(book, Oracle(puzzle, Deadline(None)))
        beats = []
        if opening := direct.opening(start):
            start = opening.after
            if (step := Step.of(opening)).contradiction:
                beats.append(beat_of("direct", "a contradiction", [step], start, ()))
        super().__init__(start, beats, Ending("stalled", "The guide is not finished."))

    def __repr__(self) -> str:
        return f"<Guide: {counted(len(self), 'beat')}. {self.ending}>"

    def __str__(self) -> str:
        lines = []
        for chapter in self.chapters:
            lines += ["", chapter.title]
            for beat in chapter.beats:
                lines += [f"{beat.number:>3}. {beat.text}", *(f"       - {link.text}" for link in beat.chain)]
        return "\n".join([*lines, "", self.ending]).lstrip("\n")

    @property
    def chapters(self) -> list[Chapter]:
        titles = {0: "The start"} | self._titles
        starts = [start for start in sorted(titles) if start < len(self)]
        return [Chapter(titles[a], self[a:b]) for a, b in zip(starts, [*starts[1:], len(self)], strict=False)]

    def to_dict(self) -> dict[str, Any]:
        chapters = [{"title": title, "beats": [beat.to_dict() for beat in beats]} for title, beats in self.chapters]
        return super().to_dict() | {"chapters": chapters}

    def _repr_mimebundle_(self, **_: object) -> Any:
        """The words alone. Each beat displays its own picture."""
        from jinja2 import Template

        return {"text/html": Template(PAGE, autoescape=True).render(guide=self), "text/plain": str(self)}

    # An author's own

    def chapter(self, title: str) -> None:
        """Start a chapter with the next beat."""
        self._titles[len(self)] = str(title)

    def claim(self, claim: str, text: str = "", *, timeout: float | None = TIME_LIMIT) -> Beat:
        """Add a true claim, such as 'R6C6<>1' or 'R6C6=5', in your own words. Its `leap` says how big a step it is."""
        if not (parts := CLAIM.fullmatch(str(claim))):
            raise PuzzleError(f"{quoted(claim)} is not a claim: write one such as 'R6C6<>1' or 'R6C6=5'.")
        cell, digit, denied = Cell.of(parts[1]), digit_of(parts[3], parts[1]), "=" not in parts[2][0]
        board, mark, possible = self.board(), one(cell, digit), self._oracle(timeout).possible
        place, strike = (0, mark) if denied else (mark, 0)
        if not possible or possible & (strike or IN_CELL[cell] & ~place):
            raise PuzzleError(f"The claim {cell}{'<>' if denied else '='}{digit} is false. {self._refusal(cell, mark)}")
        beat = beat_of("claim", "a claim", self._support(place, strike), board, self)
        after = board.after(strike | cleared_by(place), place)
        said = f"{placements(place) if place else cant(strike)}."
        self._parts += (replace(beat, title=said[:-1], after=after, closes=0, words=str(text).strip() or said),)
        return self[-1]

    def offers(self, most: int = 3, *, timeout: float | None = TIME_LIMIT) -> list[Beat]:
        """The best beats to come next, the guide's own choice first. Pass one to `add`."""
        rest = self._told(self._thoughts(timeout, False)[0]).beats[len(self) :]
        board, planner, offers = self.board(), self._planner, {beat.after: beat for beat in rest[:1]}
        looks = planner.ranked(board.alive)
        for look in looks[: 2 * most] if rest else ():
            beat = Teller(board, list(self)).fitted(look, look.strikes(board.alive))
            offers.setdefault(beat.after, beat)
        return list(offers.values())[:most]

    def add(self, beat: Beat, text: str = "") -> Beat:
        """Add one of the offers, in your own words if you like."""
        if not isinstance(beat, Beat) or beat.before.book is not self._start.book or beat.before != self.board():
            raise PuzzleError("That beat does not start from this guide's board. Choose one of guide.offers().")
        self._parts += (replace(beat, index=len(self), words=str(text).strip()),)
        return self[-1]

    def finish(self, *, timeout: float | None = TIME_LIMIT, progress: bool = True) -> Self:
        """Tell the rest of the solve, as far as it goes."""
        thoughts, late = self._thoughts(timeout, progress)
        start, teller = len(self), self._told(thoughts)
        self._parts, self._titles = tuple(teller.beats), _titles(teller, start) | self._titles
        ending, end = SOLVED, self.board()
        if teller.broken:
            ending = no_solution(self[-1].deductions[-1])
        elif late:
            ending = out_of_time(end, late)
        elif end.marks_left:
            assert self._planner.oracle.several, "a plan that reaches its goal is told to the end"
            text = f"The puzzle has several solutions, which differ in the {open_cells(end)} still open."
            ending = Ending("stalled", text)
        self.outcome, self.ending, self.timed_out = ending
        return self

    def _oracle(self, timeout: float | None) -> Oracle:
        self._planner.oracle.deadline = Deadline(timeout)
        return self._planner.oracle

    def _thoughts(self, timeout: float | None, progress: bool) -> tuple[list[Thought], TimeoutError | None]:
        """What it takes to place every digit that all solutions share, and the time limit if that cut it short."""
        oracle, board = self._oracle(timeout), self.board()
        if self and self[-1].contradiction:
            return [], None
        try:
            sure = union(oracle.possible & cell for cell in IN_CELL.values() if size(oracle.possible & cell) == 1)
        except TimeoutError as error:
            return [], error
        with progress_bar("Planning the guide", 81, "digits", progress) as bar:
            goal = cleared_by(sure) if oracle.possible else ALL_DIGITS
            plan, late = self._planner.plan(board.alive, goal, lambda digits: bar.update(digits - bar.n))
        return sliced(board, plan, sure, 0, self._doomed), late

    @property
    def _doomed(self) -> bool:
        return self._planner.oracle.known and not self._planner.oracle.possible

    def _told(self, thoughts: list[Thought]) -> Teller:
        teller = Teller(self.board(), list(self), self._doomed)
        if self._planner.oracle.known:
            teller.tell(thoughts)
        return teller

    def _support(self, place: Group, strike: Group) -> list[Step]:
        """The deductions that lead from the reader's board to a true claim."""
        board = self.board()
        plan, late = self._planner.plan(board.alive, strike | cleared_by(place))
        if late:
            raise late
        steps: list[Step] = []
        for thought in sliced(board, plan, place, strike):
            for found in thought.again(board):
                steps.append(Step.of(found).numbered(len(steps)))
                board = found.after
        return steps

    def _refusal(self, cell: Cell, mark: Group) -> str:
        possible, board = self._planner.oracle.possible & IN_CELL[cell], self.board()
        [(_, digit)] = candidates(mark)
        if not possible:
            return "The puzzle has no solution."
        if possible & mark and possible != mark:
            return f"The puzzle has several solutions, and some have {digit} in {cell} while others do not."
        if cell in board.grid:
            return f"{cell} is already {board.grid[cell]}."
        if seen := twin(board, cell, digit):
            return f"{capital(seen[0])} already has its {digit}, on {seen[1]}."
        steps = self._support(mark & possible, mark & ~possible)
        if not steps:
            return f"An earlier beat has ruled out {digit} in {cell}."
        truth = placements(mark) if mark & possible else cant(mark)
        return f"{truth}, by {counted(len(steps), 'deduction')} from here. The last: {steps[-1].text}"


def _titles(teller: Teller, start: int) -> dict[int, str]:
    """A new chapter starts where the theme turns to one that has not had a chapter, once the last has two ideas."""
    titles: dict[int, str] = {}
    ideas = 0
    for beat in teller.beats[start:]:
        theme = teller.themes.get(beat.index, "")
        if theme and theme not in titles.values() and (not titles or ideas >= 2):
            titles[beat.index if titles else start], ideas = theme, 0
        ideas += beat.kind != "routine"
    return titles or {start: "The rest" if start else "The solve"}
