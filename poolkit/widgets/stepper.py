"""Step through a solve."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from functools import partial

import ipywidgets as ui

from poolkit.board.lab import Lab, classed, with_links
from poolkit.board.saver import Saver
from poolkit.engine.step import Step
from poolkit.english import capital, counted, either
from poolkit.errors import PuzzleError
from poolkit.files.sources import Source, load
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.export import save
from poolkit.scene import Scene, Shade
from poolkit.walk.explain import Walk, explain

PACE = 1500  # milliseconds a step, when playing


class Stepper(Lab):
    """A solve, one step at a time, from step `at`. With `highlights`, each run of routine steps is one."""

    def __init__(self, puzzle: Walk | Source, *, at: int = 0, highlights: bool = False, theme: str = "felt") -> None:
        super().__init__(theme)
        self.walk = puzzle if isinstance(puzzle, Walk) else explain(load(puzzle))
        self.walk.board(at)  # refuses a position that the walk lacks
        self._fold(highlights, at)

        uses = Counter((step.rule, step.name) for step in self.walk)
        rules = [(f"{capital(name)} ({times})", rule) for (rule, name), times in uses.items()]
        self._rule = classed(ui.Dropdown(description="Find", options=rules), "pk-wide")
        self._slider = classed(self._watched(ui.IntSlider(description="Step", readout=False), self._go), "pk-wide")
        self._player = self._watched(ui.Play(interval=PACE, show_repeat=False, tooltip="Play or pause"), self._go)
        self._folding = self._tick("Highlights only", lambda on: self._fold(on, self.at))
        self._links = [
            self._button("Previous link", partial(self._follow, -1)),
            self._button("Next link", partial(self._follow, 1)),
        ]
        self._saver = Saver(self, "Save figure", lambda path: save(self._figure(), path, theme=self._theme))
        self._lay_out(
            [
                self._button("First", lambda: self._go(0)),
                self._button("Back", lambda: self._go(self._place - 1)),
                self._button("Next", lambda: self._go(self._place + 1)),
                self._button("Last", lambda: self._go(len(self._steps))),
                self._player,
            ],
            [self._slider, self._folding],
            [self._rule, self._button("Next use", self._next_use)],
            [ui.Label("What-if"), *self._links],
            self._saver.row,
            [ui.Label("Why not"), *(self._button(str(digit), partial(self._why_not, digit)) for digit in DIGITS)],
            [],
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
        scene = self._figure()
        if self.step and self.step.chain and not (self._link or self._cell):
            tip = f"Press Next link to follow its {counted(len(self.step.chain), 'link')}."
            return replace(scene, caption=f"{scene.caption}\n{tip}")
        return scene

    def _figure(self) -> Scene:
        if self._answer:
            return self._answer
        if not self.step:
            scene = replace(self.walk.scene(), title=f"The end: {self.walk.outcome}")
        elif self._link:
            link = self.step.chain[self._link - 1].scene()
            scene = replace(link, title=f"Step {self.at}. {link.title}")
        else:
            scene = self.step.scene()
        if not self._cell:
            return scene
        held = f"{self._cell} can be {either(self.walk.board(self.at).digits(self._cell)) or 'nothing'} before this."
        tip = "Press a digit to ask why not, or click the cell again to go back."
        return replace(scene, marks=(*scene.marks, Shade((self._cell,), "focus")), caption=f"{held} {tip}")

    def _fold(self, highlights: bool, at: int) -> None:
        self._highlights = bool(highlights)
        self._steps = self.walk.highlights() if highlights else list(self.walk)
        self._go(bisect_right([*(step.index for step in self._steps), len(self.walk)], at) - 1)

    def _go(self, place: int) -> None:
        self._place, self._link = max(0, min(place, len(self._steps))), 0
        self._cell: Cell | None = None
        self._answer: Scene | None = None

    def _next_use(self) -> str | None:
        uses = [step.index for step in self.walk if step.rule == self._rule.value]
        if not uses:
            return "This walk has no steps."
        later = [at for at in uses if at > self.at]
        at = (later or uses)[0]
        self._fold(self._highlights and any(step.index == at and not step.folded for step in self._steps), at)
        return None if later else "That rule is not used again, so here is its first use."

    def _follow(self, by: int) -> None:
        """Link 0 is the what-if as a whole, which comes before its first link and again after its last."""
        link = (self._link + by) % (len(self.step.chain) + 1) if self.step else 0
        self._go(self._place)
        self._link = link

    def _clicked(self, cell: Cell) -> None:
        self._cell, self._answer, self._link = None if cell == self._cell else cell, None, 0

    def _why_not(self, digit: int) -> None:
        if not self._cell:
            raise PuzzleError("Click a cell first, then the digit that you want to ask about.")
        self._wait("Looking for a reason...")
        answer = self.walk.why_not(self._cell, digit, self.at)
        caption = with_links(answer.text, answer.step)
        scene = answer.scene()
        marks = (*scene.marks, Shade((self._cell,), "focus"))
        self._answer = replace(scene, marks=marks, title=f"Why not {digit} in {self._cell}?", caption=caption)

    def _sync(self) -> None:
        for control in (self._slider, self._player):
            control.max = len(self._steps)
            control.value = self._place
        self._folding.value = self._highlights
        for button in self._links:
            button.disabled = not (self.step and self.step.chain)
        self._saver.name.placeholder = f"step-{self.at}{f'-link-{self._link}' if self._link else ''}.png"
