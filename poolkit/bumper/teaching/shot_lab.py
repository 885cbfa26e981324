"""Try Bumper Pool shots."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, Literal

import ipywidgets as ui

from poolkit.board.lab import Control, Lab, PuzzleSource, classed
from poolkit.board.state import DIGIT_KEYS, Live, RollingBall
from poolkit.bumper.balls import SWITCHES
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Shot
from poolkit.bumper.table import Table
from poolkit.bumper.teaching.editing import toggled
from poolkit.bumper.teaching.trial import TrialShot
from poolkit.bumper.walls import ON_TABLE
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction
from poolkit.pictures.scene import Scene
from poolkit.solves.explain import Walk, explain

EXAMPLE = Cell(4, 7)  # where the setter's example A starts
ZONES = (Aim.LEFT, Aim.CENTRE, Aim.RIGHT)


def rolls(shots: list[Shot]) -> list[RollingBall]:
    balls = []
    for shot in shots:
        cells = [str(cell) for cell in (shot.start, *shot.path)]
        balls.append(RollingBall(style=shot.aim, cells=cells, hits=[hit.at for hit in shot.hits]))
    return balls


class ShotBench(Lab):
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
        self._at, self._take = at, 0
        self._balls: dict[Cell, tuple[Direction, ...]] = {}
        if table is None or isinstance(table, Table):
            if at:
                raise PuzzleError("at= names a step of a solve, and a bare table has none. Pass a puzzle or a walk.")
            table = table or Table()
        else:
            source = table if isinstance(table, Walk) else self._load(table)
            puzzle = source.puzzle if isinstance(source, Walk) else source
            game = puzzle.rule(BumperPool)
            table = game.table_for(puzzle.off)
            self._balls = {ball.cell: ball.arrows for ball in game.balls}
            self._walk = source if isinstance(source, Walk) else explain(source)
            self._walk.board(at)  # refuses a position that the walk lacks
        starts = (*self._balls, EXAMPLE, *sorted(ON_TABLE))
        cell = next(cell for cell in starts if cell not in table.holes) if start is None else Cell.of(start)
        way = self._balls.get(cell, [Direction.W])[0] if arrow is None else Direction.of(arrow)
        aimed = Aim.CENTRE if aim is None else Aim.of(aim)
        if compare is None:
            compare = bool(self._balls) and aim is None
        if length is None:
            length = "all" if self._balls else 7
        self._trial = TrialShot(table, cell, way, None if compare else aimed, None if length == "all" else length)
        self._set()
        self._first = (self._trial, at)
        self._before_drag = self._trial
        self._one_aim, self._holes = aimed, table.holes  # to go back to
        self._build()

    def _build(self) -> None:
        self._arrow = self._choice("Arrow", [(str(way), way) for way in Direction], lambda way: self._set(arrow=way))
        self._length = self._slider("Length", lambda n: self._set(length=n), value=7, min=1, max=9)
        self._every = self._tick("All lengths", lambda on: self._set(length=None if on else self._length.value))
        self._compare = self._tick("Compare aims", lambda on: self._aim(None if on else self._one_aim))
        if self._walk is None:
            self._tool = self._choice("Click for", ("start", "bumper", "hole"), lambda _: None)
        else:
            self._tool = self._slider("Step", self._go, value=self._at, max=len(self._walk))
        head_on = self._button("Head-on English", self._head_on, tooltip="Show a shot that clause 3.4.4 forbids")
        buttons = [self._button("Roll again", self._roll), head_on, self._button("Reset", self._reset)]
        self._switches = {}
        if self._walk is None:
            for number, clause in SWITCHES.items():
                self._switches[number] = self._tick(f"{number} {clause.says}", partial(self._switch, number))
        self._lay_out(
            [[self._arrow], [self._length], [self._every, self._compare]],
            [self._switches.values(), [self._tool], buttons],
        )

    def _slider(self, label: str, action: Any, **traits: int) -> Control:
        return classed(self._watched(ui.IntSlider(description=label, **traits), action), "pk-wide")

    @property
    def table(self) -> Table:
        """The table, with any bumpers and holes that you have moved."""
        return self._trial.table

    @property
    def shots(self) -> list[Shot]:
        """What becomes of the chosen shot: one for each aim, fork and length."""
        return self._trial.shots

    @property
    def trial(self) -> TrialShot:
        """The shot that is chosen."""
        return self._trial

    @property
    def clauses(self) -> dict[str, str]:
        """Those that can be unticked, with their labels. On a puzzle there are none."""
        return {number: tick.description for number, tick in self._switches.items()}

    def arrows_at_holes(self) -> list[tuple[Cell, Direction]]:
        """For the site: the arrows that send a ball into a hole with no bounce, on the first table."""
        table = self._first[0].table
        arrows = []
        for cell, arrow in product(sorted(ON_TABLE - table.holes), Direction):
            if any(shot.end in table.holes and not shot.hits for shot in table.shots(cell, arrow)):
                arrows.append((cell, arrow))
        return arrows

    def pose(self, without: str = "", **shot: Any) -> None:
        """For the site: the first trial with these fields changed, and perhaps a clause off. No page is redrawn."""
        self._trial, self._at = self._first
        if without:
            self._switch(without, False)
        self._set(**shot)
        self._aim(shot.get("aim", self._trial.aim))

    def scene(self) -> Scene:
        return self._trial.scene() if self._walk is None else self._trial.during(self._walk, self._at)

    def _live(self) -> Live:
        now = self._trial
        movable = " A mouse drags bumpers too." if self._walk is None else ""
        chosen: list[str] = [now.aim] if now.aim else list(ZONES)
        grips = [str(cell) for cell in (now.start, *self._balls)]
        rolling = rolls(self.shots) if now.length and not self._dragging else []
        return Live(
            where=f"Drag from a ball to aim. Tap the cue ball for English.{movable}",
            keys=DIGIT_KEYS,
            drag="aim",
            grips=grips,
            rolls=rolling,
            take=self._take,
            cue_ball={"label": "English", "zones": list(ZONES), "chosen": chosen},
        )

    def _set(self, **changes: Any) -> None:
        now = replace(self._trial, **changes)
        self._trial = replace(now, aim=Aim.CENTRE) if "3.4" in now.table.off else now

    def _aim(self, aim: Aim | None) -> None:
        if aim != Aim.CENTRE:
            self._needs("3.4")
        self._set(aim=aim)

    def _switch(self, number: str, on: bool) -> None:
        table = self.table
        if "4.4" in table.off:  # the holes are put by, and a bumper may have taken the place of one
            self._holes -= table.bumpers
        else:
            self._holes = table.holes
        off = table.off - {number} if on else table.off | {number}
        self._set(table=replace(table, holes=self._holes, off=off))

    def _needs(self, *numbers: str) -> None:
        for number in self.table.off.intersection(numbers):
            raise PuzzleError(f"That needs clause {number} ({SWITCHES[number].says}), which is off.")

    def _go(self, at: int) -> None:
        self._at = at

    def _roll(self) -> None:
        self._take += 1

    def _reset(self) -> None:
        self._trial, self._at = self._first
        self._tool.value = "start" if self._walk is None else self._at
        self._roll()

    def _head_on(self) -> None:
        self._needs("3.4", "3.4.4")
        self._trial = self._trial.head_on()

    def _clicked(self, cell: Cell) -> None:
        if self._walk is None and self._tool.value != "start":
            if self._tool.value == "hole":
                self._needs("4.4")
            self._set(table=toggled(self.table, cell, self._tool.value))
            return
        # Clicking a ball again goes on to its next arrow.
        way = self._trial.arrow
        arrows = self._balls.get(cell, ())
        if way in arrows and cell == self._trial.start:
            way = arrows[(arrows.index(way) + 1) % len(arrows)]
        elif arrows and way not in arrows:
            way = arrows[0]
        self._set(start=cell, arrow=way)
        self._roll()

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> None:
        if not self._dragging:
            self._before_drag = self._trial
        first, last, table = cells[0], cells[-1], self._before_drag.table
        fittings = table.bumpers | table.holes
        if self._walk is not None or first not in fittings or first == self._before_drag.start:
            self._set(start=first, arrow=way)
        elif last == first or last not in fittings:
            kind = "hole" if first in table.holes else "bumper"
            self._set(table=toggled(toggled(table, first, kind), last, kind))
        else:
            raise PuzzleError(f"{last} has a bumper or a hole already.")

    def _keyed(self, key: str, cell: Cell) -> None:
        self._set(length=int(key))

    def _told(self, event: dict[str, Any]) -> None:
        aim = Aim.of(event["zone"])
        self._aim(aim)
        self._one_aim = aim
        self._roll()

    def _sync(self) -> None:
        now = self._trial
        self._arrow.value = now.arrow
        if now.length:
            self._length.value = now.length
        self._every.value = now.length is None
        self._compare.value = now.aim is None
        for number, tick in self._switches.items():
            tick.value = number not in now.table.off
