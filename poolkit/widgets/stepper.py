"""Step through a solve."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as ui

from poolkit.board.lab import Lab, classed, shown_if
from poolkit.board.saver import Saver
from poolkit.board.state import DIGIT_KEYS, Live, tips_of
from poolkit.engine.step import Step
from poolkit.english import capital, counted, either
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.grid import DIGITS, Candidate, Cell
from poolkit.pictures.export import save
from poolkit.scene import Scene, Shade
from poolkit.walk.explain import Walk, explain
from poolkit.walk.why_not import Answer, with_links

PACE, PER_WORD = 1000, 150  # milliseconds that a picture stays, when playing
KEYS = (*DIGIT_KEYS, "PageDown", "PageUp", "Escape", "Arrow")


class Stepper(Lab):
    """A solve, one step at a time, from step `at`. With `highlights`, each run of routine steps is one."""

    def __init__(self, puzzle: Walk | Source, *, at: int = 0, highlights: bool = False, theme: str = "felt") -> None:
        super().__init__(theme)
        self.walk = puzzle if isinstance(puzzle, Walk) else explain(load(puzzle))
        self.walk.board(at)  # refuses a position that the walk lacks
        self._playing = False
        self._show("highlights" if highlights else "every step", at)
        self._build()
        self._board.tips = json.dumps(tips_of(self.walk))

    def _build(self) -> None:
        uses = Counter((step.rule, step.name) for step in self.walk)
        rules = [(f"{capital(name)} ({times})", rule) for (rule, name), times in uses.items()]
        self._rule = classed(ui.Dropdown(description="Find", options=rules), "pk-wide")
        self._slider = classed(self._watched(ui.IntSlider(description="Step", readout=False), self._go), "pk-wide")
        self._player = self._button("Play", self._play)
        self._views = self._choice("Show", ("highlights", "every step"), lambda view: self._show(view, self._mark))
        self._all_marks = self._tick("All pencil marks", lambda _: None)
        self._links = [
            self._button("Previous link", partial(self._follow, -1)),
            self._button("Next link", partial(self._follow, 1)),
        ]
        self._later = self._button("Show that step", self._show_later)
        self._saver = Saver(self, "Save figure", lambda path: save(self._figure(), path, theme=self._theme))
        moves = [
            self._button("First", lambda: self._go(0)),
            self._button("Back", partial(self._move, -1), tooltip="Page Up"),
            self._button("Next", partial(self._move, 1), tooltip="Page Down"),
            self._button("Last", lambda: self._go(len(self._steps))),
        ]
        digits = (self._button(str(digit), partial(self._why_not, digit)) for digit in DIGITS)
        self._lay_out(
            [[*moves, self._player, self._slider], [self._views, self._all_marks]],
            [
                [*self._links, self._later],
                [ui.Label("Why not"), *digits],
                [self._rule, self._button("Next use", self._next_use)],
                self._saver.row,
            ],
        )

    @property
    def step(self) -> Step | None:
        """The step on show, or None after the last."""
        return self._steps[self._place] if self._place < len(self._steps) else None

    @property
    def at(self) -> int:
        """The position in the walk."""
        return self.step.index if self.step else len(self.walk)

    def scene(self) -> Scene:
        scene, tip = self._figure(), ""
        if self._cell and scene.used is not None:
            scene = replace(scene, used=scene.used | {Candidate(self._cell, digit) for digit in DIGITS})
        if self._cell and not self._answer:
            held = either(self.walk.board(self.at).digits(self._cell)) or "nothing"
            tip = f"{self._cell} can be {held} before this. Type a digit to ask why not."
        elif self.step and self.step.chain and not (self._link or self._answer):
            tip = f"Press Next link to follow its {counted(len(self.step.chain), 'link')}."
        return replace(scene, caption=f"{scene.caption}\n{tip}".rstrip())

    def _figure(self) -> Scene:
        """The picture and its own words, with no tip."""
        return replace(self._picture(), used=None) if self._all_marks.value else self._picture()

    def _picture(self) -> Scene:
        if self._answer and self._cell:
            digit, answer = self._answer
            scene, title = answer.scene(), f"Why not {digit} in {self._cell}?"
            caption = with_links(answer.text, None if answer.later else answer.step)
            return replace(scene, marks=(*scene.marks, Shade((self._cell,), "focus")), title=title, caption=caption)
        if not self.step:
            return replace(self.walk.scene(), title=f"The end: {self.walk.outcome}")
        if self._link:
            link = self.step.chain[self._link - 1].scene()
            return replace(link, title=f"{self.step.heading}. {link.title}")
        return self.step.scene()

    def _live(self) -> Live:
        where = f"{len(self.walk) - self.at} of {counted(len(self.walk), 'step')} to go"
        digits = len((self.step.before if self.step else self.walk.board()).grid)
        pause = PACE + PER_WORD * len(self._figure().caption.split()) if self._playing else 0
        return Live(where=f"{where} · {digits} of 81 digits", keys=KEYS, selected=str(self._cell or ""), tick=pause)

    def _sync(self) -> None:
        self._slider.max, self._slider.value = len(self._steps), self._place
        self._views.value, self._player.description = self._view, "Pause" if self._playing else "Play"
        for button in self._links:
            button.disabled = not (self.step and self.step.chain)
        shown_if(self._answer and self._answer[1].later, self._later)
        self._saver.name.placeholder = f"step-{self.at}{f'-link-{self._link}' if self._link else ''}.png"

    # Moving about

    def _show(self, view: str, at: int) -> None:
        self._view = view
        self._steps: Sequence[Step] = self.walk.highlights() if view == "highlights" else self.walk
        self._go(bisect_right([*(step.index for step in self._steps), len(self.walk)], at) - 1)
        self._mark = at  # a step inside a folded run is come back to

    def _go(self, place: int) -> None:
        self._place, self._link = max(0, min(place, len(self._steps))), 0
        self._mark, self._playing = self.at, self._playing and bool(self.step)
        self._cell: Cell | None = None
        self._answer: tuple[int, Answer] | None = None

    def _move(self, by: int) -> None:
        self._go(self._place + by)

    def _play(self) -> None:
        self._playing = not self._playing and bool(self.step)

    def _next_use(self) -> str | None:
        uses = [step.index for step in self.walk if step.rule == self._rule.value]
        if not uses:
            return "This walk has no steps."
        later = [at for at in uses if at > self.at]
        self._visit((later or uses)[0])
        return None if later else "That rule is not used again, so here is its first use."

    def _visit(self, at: int) -> None:
        alone = any(step.index == at and not step.folded for step in self._steps)
        self._show(self._view if alone else "every step", at)

    def _follow(self, by: int) -> None:
        """Link 0 is the what-if as a whole, which comes before its first link and again after its last."""
        self._link = (self._link + by) % (len(self.step.chain) + 1) if self.step else 0
        self._cell = self._answer = None

    def _told(self, event: dict[str, Any]) -> str | None:
        if event["type"] == "tick":
            self._move(1)
            return None
        self._saver.name.value = event["text"]
        return self._saver.save()

    # Asking why not

    def _clicked(self, cell: Cell) -> None:
        self._choose(None if cell == self._cell else cell)

    def _choose(self, cell: Cell | None) -> None:
        self._cell, self._answer, self._playing = cell, None, False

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
        self._answer = digit, self.walk.why_not(self._cell, digit, self.at)

    def _show_later(self) -> None:
        if self._answer and (step := self._answer[1].step):
            self._visit(step.index)
