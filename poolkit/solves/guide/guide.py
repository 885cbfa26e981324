"""`guide`: a solve as a good teacher would tell it. `Guide`: one that an author writes, checked claim by claim."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, Self

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CellsLike
from poolkit.pictures.scene import Mark
from poolkit.puzzle import Puzzle, checked
from poolkit.reasoning.author import Touches
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.legend import legend
from poolkit.reasoning.sheet import Book
from poolkit.reasoning.writing import blanks
from poolkit.solves import tables
from poolkit.solves.guide.beats import beat_of, told
from poolkit.solves.guide.claims import claimed, read_claims, topic
from poolkit.solves.guide.contents import Contents
from poolkit.solves.guide.planner import plainest
from poolkit.solves.guide.pruning import planned
from poolkit.solves.guide.threads import loose_ends
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.record import SOLVED, TIME_LIMIT, Beats, Outcome, no_solution, open_cells, out_of_time
from poolkit.solves.story.chapter import Chapter
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import counted
from poolkit.support.groups import cells_in, union
from poolkit.support.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from poolkit.pictures.drawable import Drawable, Played

UNFINISHED = Outcome("stalled", "The guide is not finished.")
PAGE = """<div class="tex2jax_ignore mathjax_ignore">{% for chapter in guide.chapters %}
<h4>{{ chapter.heading }}</h4><p>{{ chapter.text }}</p><details><summary>Its beats</summary>
<ol start="{{ chapter.beats[0].number }}">{% for beat in chapter.beats %}<li>{{ beat.text }}
{% for line in beat.outline() %}<div style="white-space: pre-wrap">{{ line }}</div>{% endfor %}</li>
{% endfor %}</ol></details>{% endfor %}<p>{{ guide.ending }}</p></div>"""


def guide(puzzle: Puzzle, *, timeout: float | None = TIME_LIMIT, progress: bool = True) -> Guide:
    """A few chapters of beats that solve the puzzle. Long work shows a progress line, unless `progress` is false."""
    return Guide(puzzle).finish(timeout=timeout, progress=progress)


class Guide(Beats):
    """A sequence of beats. It starts empty: `claim` and `add` build it in place, and `finish` tells the rest."""

    part = "beat"

    def __init__(self, puzzle: Puzzle) -> None:
        book = Book(checked(puzzle))
        self._contents = Contents()
        self._hindsight = Hindsight(book, Deadline(None))
        super().__init__(book.start(), [], UNFINISHED)

    def __repr__(self) -> str:
        return f"<Guide: {counted(len(self), 'beat')}. {self.ending}>"

    def __str__(self) -> str:
        lines = []
        for chapter in self.chapters:
            lines += ["", f"Chapter {chapter.heading}", chapter.text, ""]
            for beat in chapter.beats:
                lines.append(f"{beat.number:>3}. {beat.text}")
                lines += (f"       {line}" for line in beat.outline())
        return "\n".join([*lines, "", self.ending]).lstrip("\n")

    @property
    def legend(self) -> list[str]:
        """How to read its pictures, as paragraphs."""
        marks = " ".join(legend(beat.scene() for beat in self).sentences)
        return [words for words in (marks, *(notes.legend for notes in self.board().book.notes)) if words]

    @property
    def chapters(self) -> list[Chapter]:
        return list(self._contents.story(self._parts).chapters)

    @property
    def break_in(self) -> Chapter | None:
        """The first chapter in which an argument leads to a digit. A guide with no beats has none."""
        return self._contents.story(self._parts).break_in

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"chapters": [chapter.to_dict() for chapter in self.chapters]}

    def to_frame(self) -> DataFrame:
        """A row for each beat, with the number of candidates left after it."""
        return tables.beats(self)

    def tally(self, by: Literal["rule", "clue"] = "rule") -> DataFrame:
        """Beats, placements, removals and notes for each rule or clue."""
        return tables.beat_tally(self, by)

    def _repr_mimebundle_(self, **_: object) -> Any:
        """The words alone. Each beat displays its own picture."""
        from jinja2 import Template

        return {"text/html": Template(PAGE, autoescape=True).render(guide=self), "text/plain": str(self)}

    # An author's own

    def chapter(self, title: str) -> None:
        """Start a chapter with the next beat."""
        self._contents.open(len(self), title)

    def retell(
        self,
        number: int,
        text: str = "",
        *,
        title: str | None = None,
        marks: Iterable[Mark | Played] | None = None,
        crop: CellsLike | None = None,
        figure: Figure | Drawable | None = None,
    ) -> Chapter:
        """Change the words or figure of the chapter with this number, as `claim` would. What you leave out stays."""
        self._contents.retell(self._parts, number, text, title, lambda old: old.changed(marks, crop, figure))
        return self.chapters[int(number) - 1]

    def join(self, number: int) -> Chapter:
        """Make one chapter of the chapter with this number and the next."""
        self._contents.join(self._parts, number)
        return self.chapters[int(number) - 1]

    def split(self, beat: int) -> Chapter:
        """Start a new chapter at the beat with this number, and return it."""
        first = self._numbered(beat)
        self._contents.split(self._parts, first.index)
        return next(chapter for chapter in self.chapters if chapter.beats[0] is first)

    def claim(
        self,
        claim: str,
        text: str = "",
        *,
        title: str | None = None,
        marks: Iterable[Mark | Played] | None = None,
        crop: CellsLike | None = None,
        figure: Figure | Drawable | None = None,
        timeout: float | None = TIME_LIMIT,
    ) -> Beat:
        """Add true notes, such as 'R6C6<>1' or 'pink=R4C3', in your own words. Its `leap` says how big a step it is.

        `marks` and `crop` change its picture, as in `draw`. A `figure`, or anything that `draw` takes, replaces the
        picture and those of its steps. Claiming the same notes again rewords that claim.
        """
        touches = Touches().changed(marks, crop, figure)
        notes = read_claims(self.board().book, claim)
        lost = union(note.lost for note in notes)
        for earlier in self:
            if earlier.claim and earlier.claim.lost == lost:
                self._contents.forget(earlier.index, bool(text), bool(title))
                self._contents.move(len(self), earlier.index)  # its cell may have opened its chapter again too
                plain = replace(earlier, words="", title=topic(notes), own_title=False)
                return self._replace(plain.reworded(text, title, touches))
        beat = claimed(self.board(), notes, self._hindsight.within(timeout))
        if self.outcome == "solved" and not beat.deductions:
            advice = "To tell the solve your way, start from Guide(puzzle), or take beats back."
            warnings.warn(f"This guide is finished, so the claim adds nothing. {advice}", stacklevel=2)
        return self._append(beat.reworded(text, title, touches))

    def reword(
        self,
        number: int,
        text: str = "",
        *,
        title: str | None = None,
        marks: Iterable[Mark | Played] | None = None,
        crop: CellsLike | None = None,
        figure: Figure | Drawable | None = None,
    ) -> Beat:
        """Change the words or picture of the beat with this number, as `claim` would. What you leave out stays."""
        old = self._numbered(number)
        return self._replace(old.reworded(text, title, old.touches.changed(marks, crop, figure)))

    def take_back(self) -> Beat:
        """Remove the last beat, and return it."""
        if not self:
            raise PuzzleError("This guide has no beat to take back.")
        last = self[-1]
        self._parts = self[:-1]
        self._contents.shorten(len(self))
        self.outcome, self.ending, self.timed_out = UNFINISHED
        return last

    def offers(self, most: int = 3, *, timeout: float | None = TIME_LIMIT) -> list[Beat]:
        """The best beats to come next, the guide's own choice first. Pass one to `add`."""
        sheet = self.board()
        offers = {beat.after: beat for beat in self._rest(timeout, False)[0][:1]}
        for step in plainest(sheet)[: 2 * most] if offers else ():
            beat = beat_of(sheet, step.finding, [], self._hindsight.doomed)
            offers.setdefault(beat.after, beat)
        return [beat.following(self) for beat in offers.values()][:most]

    def add(self, beat: Beat, text: str = "") -> Beat:
        """Add one of the offers, or the next beat of another guide to this puzzle, in your own words if you like."""
        if not isinstance(beat, Beat) or beat.before.book.puzzle != self.puzzle or beat.before != self.board():
            raise PuzzleError("That beat does not start from this guide's board. Choose one of guide.offers().")
        return self._append(beat.reworded(text, None, beat.touches))

    def finish(self, *, timeout: float | None = TIME_LIMIT, progress: bool = True) -> Self:
        """Tell the rest of the solve, as far as it goes."""
        rest, late = self._rest(timeout, progress)
        for beat in rest:
            self._append(beat)
        self.outcome, self.ending, self.timed_out = self._ending(late)
        return self

    def _numbered(self, number: int) -> Beat:
        if number not in range(1, len(self) + 1):
            raise PuzzleError(f"This guide has no beat {quoted(number)}: it has {counted(len(self), 'beat')}, from 1.")
        return self[int(number) - 1]

    def _replace(self, beat: Beat) -> Beat:
        self._parts = (*self[: beat.index], beat, *self[beat.index + 1 :])
        return beat

    def _append(self, beat: Beat) -> Beat:
        self._parts += (beat.following(self),)
        return self[-1]

    def _ending(self, late: TimeoutError | None) -> Outcome:
        end = self.board()
        if self and self[-1].contradiction:
            ending = no_solution(self[-1].deductions[-1])
        elif late and (end.marks_left or not self._hindsight.asked):
            return out_of_time(end, late)
        elif end.marks_left:
            ending = Outcome(
                "stalled", f"The puzzle has several solutions, which differ in the {open_cells(end)} still open."
            )
        else:
            ending = SOLVED
        if late:
            return Outcome(ending.outcome, f"{ending.text} {late} With longer, the guide might be shorter.", True)
        return ending

    def _rest(self, timeout: float | None, progress: bool) -> tuple[list[Beat], TimeoutError | None]:
        """The beats that place every digit that all solutions share, and the time limit if that cut them short."""
        hindsight = self._hindsight.within(timeout)
        if self and self[-1].contradiction:
            return [], None
        try:
            goal = blanks(cells_in(hindsight.sure))
        except TimeoutError as error:
            return [], error
        with progress_bar("Planning the guide", 81, "digits", progress) as bar:
            plan, late = planned(self.board(), goal, hindsight, lambda digits: bar.update(digits - bar.n))
        if not late and not hindsight.doomed:
            plan += loose_ends(self.board(), plan)
        return list(told(self.board(), plan, hindsight.doomed)), late
