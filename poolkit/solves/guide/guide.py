"""`guide`: a solve as a good teacher would tell it. `Guide`: one that an author writes, checked claim by claim."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, Self

from poolkit.errors import PuzzleError
from poolkit.ideas.argument import Argument
from poolkit.ideas.beat import Beat
from poolkit.ideas.chains import concluded
from poolkit.ideas.idea import blanks
from poolkit.ideas.phrases import twin
from poolkit.ideas.picture import LEGEND
from poolkit.ideas.sheet import Notebook
from poolkit.puzzle import Puzzle, checked
from poolkit.solves.guide import telling
from poolkit.solves.guide.claims import Claim, read_claims
from poolkit.solves.guide.hindsight import Hindsight, Searched
from poolkit.solves.guide.planner import Planner, plainest
from poolkit.solves.guide.playing import Step
from poolkit.solves.guide.pruning import absorbed, pruned, sliced
from poolkit.solves.proofs import Doubter
from poolkit.solves.record import SOLVED, TIME_LIMIT, Beats, Ending, no_solution, open_cells, out_of_time
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import capital, counted
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, union
from poolkit.support.progress import progress_bar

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


class Guide(Beats):
    """A sequence of beats. It starts empty: `claim` and `add` build it in place, and `finish` tells the rest."""

    part = "beat"

    def __init__(self, puzzle: Puzzle) -> None:
        book = Notebook(checked(puzzle))
        self._titles: dict[int, str] = {}  # of the chapters, by their first beats
        self._hindsight = Hindsight(book)
        super().__init__(book.start(), [], Ending("stalled", "The guide is not finished."))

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
    def legend(self) -> list[str]:
        """How to read its pictures, as paragraphs."""
        return [LEGEND, *(notes.legend for notes in self.board().book.notes)]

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
        """Add true notes, such as 'R6C6<>1' or 'pink=R4C3', in your own words. Its `leap` says how big a step it is."""
        sheet = self.board()
        claims = read_claims(sheet.book, claim)
        self._hindsight.oracle.deadline = Deadline(timeout)
        for each in claims:
            self._check(each)
        gone = union(each.gone for each in claims)
        placed = union(each.placed for each in claims)
        support = self._support(union(each.lost for each in claims))
        said = concluded(sheet, Searched((), gone=gone, placed=placed, uses=0, cases=0))
        said = capital(said or f"{' '.join(each.text for each in claims)} is on the board already")
        beat = Beat.of("claim", said, support, sheet)
        return self._append(replace(beat, words=str(text).strip() or f"{said}."))

    def offers(self, most: int = 3, *, timeout: float | None = TIME_LIMIT) -> list[Beat]:
        """The best beats to come next, the guide's own choice first. Pass one to `add`."""
        sheet = self.board()
        offers = {beat.after: beat for beat in self._rest(timeout, False)[0][:1]}
        for step in plainest(sheet)[: 2 * most] if offers else ():
            beat = telling.beat_of(sheet, step.finding, [], self._hindsight.doomed)
            offers.setdefault(beat.after, beat)
        return [beat.following(self) for beat in offers.values()][:most]

    def add(self, beat: Beat, text: str = "") -> Beat:
        """Add one of the offers, or the next beat of another guide to this puzzle, in your own words if you like."""
        if not isinstance(beat, Beat) or beat.before.book.puzzle != self.puzzle or beat.before != self.board():
            raise PuzzleError("That beat does not start from this guide's board. Choose one of guide.offers().")
        return self._append(replace(beat, words=str(text).strip()))

    def finish(self, *, timeout: float | None = TIME_LIMIT, progress: bool = True) -> Self:
        """Tell the rest of the solve, as far as it goes."""
        start = len(self)
        rest, late = self._rest(timeout, progress)
        for beat in rest:
            self._append(beat)
        self._titles = _titles(self[start:], start) | self._titles
        self.outcome, self.ending, self.timed_out = self._ending(late)
        return self

    def _append(self, beat: Beat) -> Beat:
        self._parts += (beat.following(self),)
        return self[-1]

    def _ending(self, late: TimeoutError | None) -> Ending:
        end = self.board()
        if self and self[-1].contradiction:
            ending = no_solution(self[-1].deductions[-1])
        elif late and (end.marks_left or not self._hindsight.oracle.known):
            return out_of_time(end, late)
        elif end.marks_left:
            ending = Ending(
                "stalled", f"The puzzle has several solutions, which differ in the {open_cells(end)} still open."
            )
        else:
            ending = SOLVED
        if late:
            return Ending(ending.outcome, f"{ending.text} {late} With longer, the guide might be shorter.", True)
        return ending

    def _rest(self, timeout: float | None, progress: bool) -> tuple[list[Beat], TimeoutError | None]:
        """The beats that place every digit that all solutions share, and the time limit if that cut them short."""
        hindsight = self._hindsight
        hindsight.oracle.deadline = Deadline(timeout)
        if self and self[-1].contradiction:
            return [], None
        try:
            goal = blanks(cells_in(hindsight.sure))
        except TimeoutError as error:
            return [], error
        with progress_bar("Planning the guide", 81, "digits", progress) as bar:
            plan, late = self._plan(goal, lambda digits: bar.update(digits - bar.n))
        return list(telling.beats(self.board(), plan, hindsight.doomed)), late

    def _plan(self, goal: Group, report: Callable[[int], object] = int) -> tuple[list[Step], TimeoutError | None]:
        sheet, doomed = self.board(), self._hindsight.doomed
        planner = Planner(sheet, goal, self._hindsight)
        plan: list[Step] = []
        try:
            planner.onward(plan, report)
            hard = [step.finding for step in plan if step.hard]
            needed = [step.finding for step in sliced(sheet, plan, goal, doomed) if step.hard]
            fewer = planner.fewer_hard(needed)
            if len(fewer) < len(hard):
                again: list[Step] = []
                planner.onward(again, int, fewer)
                plan = again
            plan = pruned(planner, sliced(sheet, plan, goal, doomed))
            return pruned(planner, absorbed(planner, plan)), None
        except TimeoutError as error:
            return sliced(sheet, plan, goal, doomed), error

    def _support(self, goal: Group) -> list[Argument]:
        """The deductions that lead from the reader's board to a true claim."""
        plan, late = self._plan(goal)
        if late:
            raise late
        beats = telling.beats(self.board(), plan, False, until=goal)
        arguments = [argument for beat in beats for argument in beat.deductions]
        return [replace(argument, index=n, heading=f"Step {n}") for n, argument in enumerate(arguments)]

    def _check(self, claim: Claim) -> None:
        """Refuse one that some solution does not bear out."""
        if self._hindsight.doomed:
            raise PuzzleError(f"The claim {claim.text} is false. The puzzle has no solution.")
        doubter = Doubter(self.board().book, self._hindsight.oracle.deadline)
        if not doubter.can_fail(claim.gone, claim.placed, self._hindsight.oracle.possible):
            return
        if doubter.can_hold(claim.gone, claim.placed):
            several = "several solutions" if self._hindsight.oracle.several else "several frames"
            raise PuzzleError(
                f"The claim {claim.text} is undecided. The puzzle has {several}, and only some bear it out."
            )
        raise PuzzleError(f"The claim {claim.text} is false. {self._refusal(claim)}".strip())

    def _refusal(self, claim: Claim) -> str:
        """Why a claim about one digit is false."""
        sheet = self.board()
        marks = candidates(claim.placed or claim.gone)
        if len(marks) != 1 or claim.gone & ~ALL_DIGITS:
            return ""
        [(cell, digit)] = marks
        if cell in sheet.grid:
            return f"{cell} is already {sheet.grid[cell]}."
        if seen := twin(sheet, cell, digit):
            return f"{capital(str(seen[0]))} already has its {digit}, on {seen[1]}."
        support = self._support(claim.placed or blanks([cell]))
        if not support:
            return f"An earlier beat has ruled out {digit} in {cell}."
        truth = f"{cell} can't be {digit}" if claim.placed else f"{cell} is {digit}"
        return f"{truth}, by {counted(len(support), 'deduction')} from here. The last: {support[-1].text}"


def _titles(beats: tuple[Beat, ...], start: int) -> dict[int, str]:
    """A new chapter starts where the theme turns to one that has not had a chapter, once the last has two ideas."""
    titles: dict[int, str] = {}
    ideas = 0
    for beat in beats:
        theme = beat.deductions[0].findings[0].chapter
        if theme and theme not in titles.values() and (not titles or ideas >= 2):
            titles[beat.index if titles else start] = theme
            ideas = 0
        ideas += beat.kind != "routine"
    return titles or {start: "The rest" if start else "The solve"}
