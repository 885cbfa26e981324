"""Try Bumper Pool shots."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

import ipywidgets as ui

from poolkit.board.lab import Lab, PuzzleSource, classed
from poolkit.bumper.editing import toggled
from poolkit.bumper.practice import Practice
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Shot
from poolkit.bumper.table import Table
from poolkit.bumper.walls import ON_TABLE
from poolkit.errors import PuzzleError
from poolkit.grid import DIGITS, Cell, Direction
from poolkit.scene import Scene
from poolkit.walk.explain import Walk, explain

EXAMPLE = Cell(4, 7)  # where the setter's example A starts


class ShotLab(Lab):
    """Shots on a table (the usual one, if none is given), or on a puzzle's board before step `at`.

    `compare` draws all three aims at once, and `length="all"` every length. A puzzle starts with both.
    """

    def __init__(
        self,
        table: Table | Walk | PuzzleSource | None = None,
        *,
        start: Cell | str | None = None,
        arrow: Direction | str | None = None,
        aim: Aim | str | None = None,
        length: int | Literal["all"] | None = None,
        at: int = 0,
        compare: bool | None = None,
        theme: str = "felt",
    ) -> None:
        super().__init__(theme)
        self._walk: Walk | None = None
        self._at = at
        self._balls: dict[Cell, tuple[Direction, ...]] = {}
        if table is None or isinstance(table, Table):
            if at:
                raise PuzzleError("at= names a step of a solve, and a bare table has none. Pass a puzzle or a walk.")
            table = table or Table()
        else:
            source = table if isinstance(table, Walk) else self._load(table)
            game = (source.puzzle if isinstance(source, Walk) else source).rule(BumperPool)
            table, self._balls = game.table, {ball.cell: ball.arrows for ball in game.balls}
            self._walk = source if isinstance(source, Walk) else explain(source)
            self._walk.board(at)  # refuses a position that the walk lacks
        starts = (*self._balls, EXAMPLE, *sorted(ON_TABLE))
        cell = next(cell for cell in starts if cell not in table.holes) if start is None else Cell.of(start)
        way = self._balls.get(cell, [Direction.W])[0] if arrow is None else Direction.of(arrow)
        aimed = Aim.CENTRE if aim is None else Aim.of(aim)
        compare = bool(self._balls and aim is None) if compare is None else compare
        length = ("all" if self._balls else 7) if length is None else length
        self._practice = Practice(table, cell, way, None if compare else aimed, None if length == "all" else length)

        self._arrow = self._choice("Arrow", [(str(way), way) for way in Direction], lambda way: self._set(arrow=way))
        aims = [*((str(aim), aim) for aim in Aim), ("compare", "")]
        self._aim = self._choice("Aim", aims, lambda aim: self._set(aim=aim or None))
        lengths = [*((str(n), n) for n in DIGITS), ("all", 0)]
        self._length = self._choice("Length", lengths, lambda n: self._set(length=n or None))
        if self._walk is None:
            self._tool = self._choice("Click for", ("start", "bumper", "hole"), lambda _: None)
        else:
            slider = ui.IntSlider(at, max=len(self._walk), description="Step")
            self._tool = classed(self._watched(slider, self._go), "pk-wide")
        head_on = self._button("Head-on English", self._head_on, tooltip="Show a shot that clause 3.4.4 forbids")
        self._lay_out([self._arrow], [self._aim], [self._length], [self._tool], [head_on])

    @property
    def table(self) -> Table:
        """The table, with any bumpers and holes that you have moved."""
        return self._practice.table

    @property
    def shots(self) -> list[Shot]:
        """What becomes of the chosen shot: one for each aim, fork and length."""
        return self._practice.shots

    def scene(self) -> Scene:
        return self._practice.scene() if self._walk is None else self._practice.during(self._walk, self._at)

    def _set(self, **changes: Any) -> None:
        self._practice = replace(self._practice, **changes)

    def _go(self, at: int) -> None:
        self._at = at

    def _head_on(self) -> None:
        self._practice = self._practice.head_on()

    def _clicked(self, cell: Cell) -> None:
        if self._walk is None and self._tool.value != "start":
            self._set(table=toggled(self.table, cell, self._tool.value))
            return
        # Clicking a ball again goes on to its next arrow.
        way, arrows = self._practice.arrow, self._balls.get(cell, ())
        if way in arrows and cell == self._practice.start:
            way = arrows[(arrows.index(way) + 1) % len(arrows)]
        self._set(start=cell, arrow=arrows[0] if arrows and way not in arrows else way)

    def _sync(self) -> None:
        now = self._practice
        self._arrow.value, self._aim.value, self._length.value = now.arrow, now.aim or "", now.length or 0
