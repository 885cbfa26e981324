"""Step through a solve."""

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import ipywidgets as ui

from poolkit.board.casebook import at_case, live_cases
from poolkit.board.lab import Lab, classed, shown_if
from poolkit.board.saver import Saver
from poolkit.board.state import DIGIT_KEYS, Live, tips_of
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.grid import DIGITS, Candidate, Cell
from poolkit.pictures.export import save
from poolkit.pictures.scene import Scene, Shade
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.solves.cases import View, boards_of, cases_of
from poolkit.solves.explain import Walk, explain
from poolkit.solves.guide.guide import Guide, guide
from poolkit.solves.story.chapter import Chapter
from poolkit.solves.why_not import Answer, ask
from poolkit.support.grammar import capital, counted, either

PACE, PER_WORD, PER_COUNT = 1000, 150, 200  # milliseconds that a picture stays, when playing
TAKES = 1000  # more than any beat has cases, so that each ball rolls from its start
VIEWS = CHAPTERS, BEATS, HIGHLIGHTS, EVERY_STEP = "chapters", "beats", "highlights", "every step"
IN_GUIDE = CHAPTERS, BEATS
KEYS = (*DIGIT_KEYS, "PageDown", "PageUp", "Escape", "Arrow")


def _boards(chapter: Chapter) -> Iterator[View]:
    """The paragraph tells of them all, so it stays beside each."""
    for board in boards_of(chapter.scene()):
        yield board._replace(scene=replace(board.scene, caption=f"{chapter.text}\nOn the board: {board.scene.caption}"))


def _cases(subject: Answer | Chapter | Step | Beat | None) -> list[View]:
    if isinstance(subject, Chapter):
        return list(_boards(subject))
    if not isinstance(subject, Answer):
        return cases_of(subject) if subject else []
    return cases_of(subject.step) if subject.step and subject.argues else boards_of(subject.scene())


class Stepper(Lab):
    """A guide by its chapters, or by its beats from `at`; or a solve by its steps.

    With `highlights`, each run of routine steps is one.
    """

    def __init__(
        self, puzzle: Guide | Walk | Source, *, at: int | None = None, highlights: bool = False, theme: str = "felt"
    ) -> None:
        super().__init__(theme)
        self._puzzle = puzzle.puzzle if isinstance(puzzle, Guide | Walk) else load(puzzle)
        if isinstance(puzzle, Walk):
            self.walk = puzzle
        elif isinstance(puzzle, Guide):
            self._guide = puzzle
        self.view = HIGHLIGHTS if highlights else EVERY_STEP
        if isinstance(puzzle, Guide) and not highlights:
            self.view = CHAPTERS if at is None else BEATS
        self.solve.board(at)  # refuses a position that it lacks
        self._playing = False
        self._listed: object = None  # the solve that the lists and tips are for
        self._began_in_guide = self.view in IN_GUIDE
        self._left: dict[bool, int] = {}  # the place in the guide, and in the walk
        self._split: tuple[object, list[View]] = None, []  # what was last split into cases, and those
        self._show(self.view, at or 0)
        self._build()

    def _build(self) -> None:
        self._slider = classed(self._watched(ui.IntSlider(description="Step", readout=False), self._go), "pk-wide")
        self._player = self._button("Play", self._play)
        self._views = self._choice("Show", VIEWS, self._switch)
        self._all_marks = self._tick("All pencil marks", lambda _: None)
        self._opener = self._button("Open beat", self._open, tooltip="Go through its parts, one by one")
        self._skipper = self._button("Skip cases", partial(self._pass, 1), tooltip="Go on without seeing them")
        self._later = self._button("Show that step", self._show_later)
        self._chapter = classed(self._watched(ui.Dropdown(description="Chapter"), self._turn_to), "pk-wide")
        self._finder = classed(ui.Dropdown(description="Find"), "pk-wide"), self._button("Next use", self._next_use)
        self._saver = Saver(self, "Save figure", lambda path: save(self._figure(), path, theme=self._theme))
        moves = [
            self._button("First", lambda: self._go(0)),
            self._button("Back", partial(self._move, -1), tooltip="Page Up"),
            self._button("Next", partial(self._move, 1), tooltip="Page Down"),
            self._button("Last", lambda: self._go(len(self._steps))),
        ]
        self._asking = [ui.Label("Why not"), *(self._button(str(d), partial(self._why_not, d)) for d in DIGITS)]
        self._prompt = ui.Label("Click a cell to ask why not.")
        self._lay_out(
            [[*moves, self._player, self._slider], [self._views, self._all_marks]],
            [
                [self._opener, self._skipper, self._prompt, *self._asking, self._later],
                [self._chapter, *self._finder, *self._saver.row],
            ],
        )

    @cached_property
    def walk(self) -> Walk:
        """The whole solve. For a guide, it is found when it is first asked for."""
        return explain(self._puzzle, progress=False if self._was_shown else None)

    @cached_property
    def _guide(self) -> Guide:
        return guide(self._puzzle, progress=False)

    @property
    def solve(self) -> Guide | Walk:
        """The guide or the walk, whichever is on show."""
        return self._guide if self.view in IN_GUIDE else self.walk

    @property
    def step(self) -> Step | Beat | None:
        """The step or beat on show, or a chapter's first beat. It is None after the last."""
        return self._steps[self._place] if self._place < len(self._steps) else None

    @property
    def at(self) -> int:
        """The position in the walk, or in the guide."""
        return self.step.index if self.step else len(self.solve)

    @property
    def chapter(self) -> Chapter | None:
        """The one that is on show, or that holds the beat on show."""
        if self.view not in IN_GUIDE:
            return None
        return next((each for each in self._guide.chapters if self.at <= each.beats[-1].index), None)

    @property
    def _deductions(self) -> Sequence[Step]:
        return self.step.deductions if isinstance(self.step, Beat) else ()

    @property
    def _shown(self) -> Chapter | Step | Beat | None:
        """In a beat that is open, one of its deductions."""
        if self.view == CHAPTERS:
            return self.chapter
        return self._deductions[self._inside - 1] if self._inside else self.step

    @property
    def _board_on_show(self) -> Sheet:
        return self._shown.before if self._shown else self.solve.board()

    @property
    def cases(self) -> list[View]:
        """Those of the argument on show."""
        answer = self._answer[1] if self._answer else None
        subject = answer or self._shown
        if subject is not self._split[0]:
            self._split = subject, _cases(subject)
        return self._split[1]

    @property
    def _cases_to_play(self) -> int:
        """A chapter's small boards are there to click, and Next passes them."""
        return 0 if self.view == CHAPTERS and not self._answer else len(self.cases)

    def scene(self) -> Scene:
        scene = self._figure()
        tip = ""
        if self._cell and scene.used is not None:
            scene = replace(scene, used=scene.used | {Candidate(self._cell, digit) for digit in DIGITS})
        if self._cell and not self._answer:
            held = either(self._board_on_show.digits(self._cell)) or "nothing"
            tip = f"{self._cell} can be {held} before this. Type a digit to ask why not."
        elif self._cases_to_play and not self._case:
            tip = "Press Next to see it happen, or click a case."
        elif self.cases and not self._case:
            tip = "The buttons above show this figure's other boards."
        return replace(scene, caption=f"{scene.caption}\n{tip}".rstrip())

    def pose(self, view: str, at: int = 0, deduction: int = 0, case: int = 0) -> None:
        """For the site: a place in a view, or a deduction or case of it, which count from 1. No page is redrawn."""
        self._show(view, at)
        self._inside = deduction
        self._case = case

    def _figure(self) -> Scene:
        """The picture and its own words, with no tip."""
        scene = at_case(self._whole(), self.cases, self._case)
        return replace(scene, used=None) if self._all_marks.value else scene

    def _whole(self) -> Scene:
        if self._answer and self._cell:
            digit, answer = self._answer
            return answer.scene().marked(Shade((self._cell,), "focus"), title=f"Why not {digit} in {self._cell}?")
        if not (step := self.chapter if self.view == CHAPTERS else self.step):
            return replace(self.solve.scene(), title=f"The end: {self.solve.outcome}")
        if not self._inside:
            return step.scene()
        scene = replace(self._deductions[self._inside - 1], heading="").scene()
        title = step.heading if scene.title in step.heading.lower() else f"{step.heading}. {capital(scene.title)}"
        return replace(scene, title=title)

    def _where(self) -> str:
        solve = self.solve
        digits = f"{len(solve.board(self.at).grid)} of 81 digits"
        if not (chapter := self.chapter):
            return f"{len(solve) - self.at} of {counted(len(solve), solve.part)} to go · {digits}"
        if self.view == CHAPTERS:
            return f"Chapter {chapter.number} of {len(self._steps)} · {counted(len(chapter.beats), 'beat')} · {digits}"
        inside = f", deduction {self._inside} of {len(self._deductions)}" if self._inside else ""
        return f"Chapter {chapter.heading} · beat {self.at + 1} of {len(solve)}{inside} · {digits}"

    def _live(self) -> Live:
        scene = self._figure()
        live = live_cases(scene, self.cases, self._case)
        counts = sum(len(ball["cells"]) for ball in live["rolls"])
        pause = PACE + PER_WORD * len(scene.caption.split()) + PER_COUNT * counts if self._playing else 0
        live["take"] += TAKES * self.at
        return live | Live(where=self._where(), keys=KEYS, selected=str(self._cell or ""), tick=pause)

    def _sync(self) -> None:
        if self._listed is not self.solve:
            self._list(self.solve)
        self._slider.max = len(self._steps)
        self._slider.value = self._place
        self._views.value = self.view
        self._player.description = "Pause" if self._playing else "Play"
        part = "chapter" if self.view == CHAPTERS else "beat"
        self._opener.description = f"{'Close' if self._inside else 'Open'} {part}"
        if self.view in IN_GUIDE:
            self._chapter.value = max((at for _, at in self._chapter.options if at <= self.at), default=None)
        self._skipper.disabled = not self.cases
        shown_if(self._cell, *self._asking)
        shown_if(not self._cell, self._prompt)
        shown_if(not self._cell and self.view != CHAPTERS, self._skipper)
        shown_if(not self._cell and self.view in IN_GUIDE, self._opener)
        shown_if(self._answer and self._answer[1].later, self._later)
        number = self._place + 1 if self.view in IN_GUIDE else self.at
        name = f"{part if self.view in IN_GUIDE else 'step'}-{number}"
        if self._inside:
            name += f"-{self._inside}"
        if self._case:
            name += f"-case-{self._case}"
        self._saver.name.placeholder = f"{name}.png"
        self._saver.sync(self._notice)

    def _list(self, solve: Guide | Walk) -> None:
        self._listed = solve
        if isinstance(solve, Guide):
            self._chapter.options = [(each.heading, each.beats[0].index) for each in solve.chapters]
        else:
            uses = Counter((step.rule, step.idea) for step in solve)
            self._finder[0].options = [(f"{capital(name)} ({times})", rule) for (rule, name), times in uses.items()]
            self._finder[0].index = 0 if uses else None
        shown_if(self.view in IN_GUIDE, self._chapter)
        shown_if(self.view not in IN_GUIDE, *self._finder)
        self._board.tips = json.dumps(tips_of(solve))

    # Moving about

    def _switch(self, view: str) -> None:
        """The view that the stepper began in keeps its place. The other goes to a board like it, once it has moved."""
        self._say(f"Finding the {'guide' if view in IN_GUIDE else 'steps'}...")
        old, left = self.solve, self._left
        solve = self._guide if view in IN_GUIDE else self.walk
        to_go = old.board(self.at).marks_left
        like = next((step.index for step in solve if step.after.marks_left < to_go), len(solve))
        self._show(view, left.get(view in IN_GUIDE, like))
        self._left |= left

    def _show(self, view: str, at: int) -> None:
        self.view = view
        self._steps: Sequence[Step | Beat] = self.walk.highlights() if view == HIGHLIGHTS else self.solve
        if view == CHAPTERS:
            self._steps = [chapter.beats[0] for chapter in self._guide.chapters]
        self._go(bisect_right([*(step.index for step in self._steps), len(self.solve)], at) - 1)
        self._left[view in IN_GUIDE] = at

    def _turn_to(self, at: int) -> None:
        self._show(self.view, at)

    def _go(self, place: int) -> None:
        self._place = max(0, min(place, len(self._steps)))
        self._inside = 0
        in_guide = self.view in IN_GUIDE
        kept = {} if in_guide == self._began_in_guide else self._left
        self._left = kept | {in_guide: self.at}
        self._playing = self._playing and bool(self.step)
        self._ask_about(None)

    def _ask_about(self, cell: Cell | None) -> None:
        self._cell = cell
        self._answer: tuple[int, Answer] | None = None
        self._case = 0

    def _move(self, by: int) -> None:
        """Through the cases, and then on. Back undoes Next."""
        if self._cases_to_play and 0 <= self._case + by <= self._cases_to_play:
            self._see(self._case + by)
            return
        before = self._place, self._inside
        self._pass(by)
        if by < 0 and before != (self._place, self._inside):
            self._case = self._cases_to_play

    def _see(self, case: int) -> None:
        if not self._answer:
            self._cell = None
        self._case = max(0, min(case, len(self.cases)))

    def _pass(self, by: int) -> None:
        """Back from an open beat's first deduction is the beat, and on from its last is the next beat."""
        inside = self._inside + by
        if self._inside and inside <= len(self._deductions):
            self._go(self._place)
            self._inside = inside
        else:
            self._go(self._place + by)

    def _open(self) -> str | None:
        was_open = bool(self._inside)
        self._go(self._place)
        if not (self.chapter if self.view == CHAPTERS else self._deductions):
            return "There is nothing here to open."
        if self.view == CHAPTERS:
            self._show(BEATS, self.at)
        else:
            self._inside = 0 if was_open else 1
        return None

    def _play(self) -> None:
        self._playing = not self._playing and bool(self.step)

    def _next_use(self) -> str | None:
        uses = [step.index for step in self.walk if step.rule == self._finder[0].value]
        if not uses:
            return "This walk has no steps."
        later = [at for at in uses if at > self.at]
        self._visit((later or uses)[0])
        return None if later else "That rule is not used again, so here is its first use."

    def _visit(self, at: int) -> None:
        alone = any(step.index == at and not getattr(step, "folded", ()) for step in self._steps)
        unfolded = BEATS if self.view in IN_GUIDE else EVERY_STEP
        self._show(self.view if alone and self.view != CHAPTERS else unfolded, at)

    def _told(self, event: dict[str, Any]) -> str | None:
        if event["type"] == "tick":
            self._move(1)
            return None
        if event["type"] == "case":
            self._playing = False
            self._see(event["case"])
            return None
        return self._saver.save()

    # Asking why not

    def _clicked(self, cell: Cell) -> None:
        self._choose(None if cell == self._cell else cell)

    def _choose(self, cell: Cell | None) -> None:
        self._playing = False
        self._ask_about(cell)

    def _keyed(self, key: str, cell: Cell) -> None:
        if key.startswith("Page"):
            self._move(1 if key == "PageDown" else -1)
        elif key in DIGIT_KEYS:
            self._choose(self._cell and cell)
            self._why_not(int(key))
        else:
            self._choose(cell if key == "Arrow" else None)

    def _why_not(self, digit: int) -> None:
        if not self._cell:
            raise PuzzleError("Click a cell first, then the digit that you want to ask about.")
        self._say("Looking for a reason...")
        at = self._reaching(Candidate(self._cell, digit))
        self._answer = digit, ask(self.solve, self._cell, digit, at, max(self._inside - 1, 0))
        self._case = 0

    def _reaching(self, mark: Candidate) -> int:
        """In a chapter or a run of folded steps, the part that takes the mark."""
        run: Sequence[Step | Beat] = self.step.folded if isinstance(self.step, Step) else ()
        if isinstance(self._shown, Chapter):
            run = self._shown.beats
        return next((step.index for step in run if mark in step.before and mark not in step.after), self.at)

    def _show_later(self) -> None:
        if self._answer and self._cell:
            asked = Candidate(self._cell, self._answer[0])
            self._visit(next(step.index for step in self.solve if asked not in step.after))
