"""Build a Snooker frame by hand."""

from collections.abc import Mapping

import ipywidgets as ui

from poolkit.board.history import History
from poolkit.board.lab import Lab, PuzzleSource, classed
from poolkit.board.state import UNDO_KEYS, Live
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, Direction, grid_of, straight
from poolkit.pictures.scene import Scene
from poolkit.snooker.frame import Frame
from poolkit.snooker.pieces import ORDERS, VALUES
from poolkit.snooker.teaching.visit import Visit
from poolkit.support.grammar import either


class FrameBench(Lab):
    """Each ball's cue cells, and a frame built pot by pot. With `digits`, such as a solution, they must fit too."""

    def __init__(
        self,
        puzzle: PuzzleSource,
        *,
        ball: str = "yellow",
        digits: str | Mapping[Cell, int] | Mapping[str, int] | None = None,
        theme: str = "felt",
    ) -> None:
        super().__init__(theme)
        if str(ball).lower() not in VALUES:
            raise PuzzleError(f"ball: {quoted(ball)} is not a Snooker ball. Write {either(VALUES)}.")
        start = Visit.start(self._load(puzzle), grid_of(digits or {}))
        self._history = History(start)
        self._colour = self._opener = self._in_hand = ball.lower()
        self._before_drag = start
        self._pots = 0
        self._ball = self._choice("Ball", [*((colour, colour) for colour in VALUES), ("none", "")], self._choose)
        orders = [("any that fits", ""), *((str(order), order) for order in ORDERS)]
        bands = ui.Dropdown(description="Bands", options=orders)
        self._order = self._watched(bands, lambda order: self._do(self._now.ordered(order or None)))
        moves = [
            self._button("Pot", self._pot, tooltip="Pot from the end of the path"),
            self._button("Undo", self._history.undo),
            self._button("Redo", self._history.redo),
            self._button("Start again", lambda: self._do(start)),
        ]
        self._lay_out([[self._ball], moves], [[classed(self._order, "pk-wide")]])

    @property
    def frame(self) -> Frame:
        """The pots made so far, and the legs between them."""
        return self._now.frame

    @property
    def _now(self) -> Visit:
        return self._history.now

    @property
    def _shown(self) -> str:
        """The chosen ball, until a pot or an undo brings another ball on."""
        if self._pots != len(self._now.pots):
            self._pots = len(self._now.pots)
            if self._pots:
                self._opener = self._now.pots[0].colour
                self._colour = self._now.ball_on or ""
            else:
                self._colour = self._opener
        return self._colour

    def scene(self) -> Scene:
        return self._now.scene(self._shown)

    def _live(self) -> Live:
        now = self._now
        grips = now.leg or [pot.cue for pot in now.pots_of(self._shown)]
        return Live(keys=UNDO_KEYS, drag="path", grips=list(map(str, grips)), dots=list(map(str, now.ahead)))

    def _do(self, visit: Visit) -> None:
        self._history.do(visit)

    def _choose(self, colour: str) -> None:
        self._colour = colour
        self._pots = len(self._now.pots)

    def _pot(self) -> None:
        if not self._now.pots:
            raise PuzzleError("For the opening pot, click a cue cell.")
        now = self._now
        cue = now.leg[-1]
        colour = self._shown if self._shown in now.pottable(cue) else now.ball_on
        self._do(now.potting(colour or "", cue))

    def _clicked(self, cell: Cell) -> str | None:
        now = self._now
        if colour := next((colour for colour, spot in now.table.game.balls if spot == cell), None):
            self._choose(colour)
            if now.ball_on and straight(now.leg[-1], cell, diagonal=False):
                return f"The path can't enter {cell}: the {colour} ball is a given (S4). Here are its cue cells."
        elif now.pots and cell == now.leg[-1]:
            self._pot()
        elif now.pots:
            self._do(now.to(cell))
        elif self._shown:
            self._do(now.potting(self._shown, cell))
        else:
            raise PuzzleError("Choose a ball for the opening pot first.")
        return None

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> str:
        if not self._dragging:
            self._in_hand = self._shown
            self._before_drag = self._now
        if not (self._in_hand or self._now.pots):
            raise PuzzleError("Choose a ball for the opening pot first.")
        refusal = ""
        try:
            self._history.drag(lambda start: start.along(cells, self._in_hand), self._dragging)
        except PuzzleError as error:
            refusal = str(error)
        potted = self._before_drag.on_the_way(cells, self._in_hand, self._now)
        return "\n".join(filter(None, (potted, refusal)))

    def _keyed(self, key: str, cell: Cell) -> None:
        if key == "Undo":
            self._history.undo()
        else:
            self._history.redo()

    def _sync(self) -> None:
        self._ball.value = self._shown
        self._order.value = self._now.order or ""
