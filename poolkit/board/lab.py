"""What every widget is made of: a live board with its words, and rows of controls."""

import json
import os
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import RLock
from typing import Any, Self

import anywidget
import ipywidgets as ui
from traitlets import Unicode

from poolkit.board.state import Live, state_of
from poolkit.board.stills import OURS
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, CellsLike, Direction, cells_of
from poolkit.pictures.shown import Shown
from poolkit.pictures.theme import theme_of
from poolkit.puzzle import Puzzle

Control = Any  # ipywidgets has no type annotations
PuzzleSource = Puzzle | str | os.PathLike[str]
Action = Callable[..., str | None]  # what it returns is shown as a notice
Rows = Iterable[Iterable[Control]]
# Buttons that are pressed in quick runs. On any other, board.js takes a double click as one.
REPEATED = ("Undo", "Redo", "Back", "Next", "Next use")
ORDERED = (ui.Checkbox, ui.Dropdown, ui.Text, ui.ToggleButton, ui.ToggleButtons)  # a slider may skip values


class LiveBoard(anywidget.AnyWidget):  # type: ignore[misc]
    """The traits are JSON text, since ipywidgets would walk through every shape of a dict, several times."""

    _esm = Path(__file__).with_name("board.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("board.css").read_text(encoding="utf-8")
    state = Unicode().tag(sync=True)
    tips = Unicode('{"texts": [], "marks": {}}').tag(sync=True)  # on pencil marks; they seldom change
    ordered = Unicode("[]").tag(sync=True)  # the ids of the controls whose every change must arrive in its turn


class Lab(Shown):
    """A subclass keeps the state, changes it in actions, and says in `scene` and `_live` how it looks."""

    _load: Callable[[PuzzleSource], Puzzle]  # for a game's lab, from `poolkit.widgets`

    def __init__(self, theme: str) -> None:
        theme_of(theme)  # or refuse
        self._theme, self._notice = theme, ""
        self._acting = self._dragging = self._was_shown = self._closed = False
        self._turn = 0
        self._lock = RLock()  # JupyterLab may deliver a click on one thread while a cell runs on another

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.scene().title}>"

    @property
    def text(self) -> str:
        """The words beside the board."""
        scene = self.scene()
        return "\n".join(filter(None, (self._notice, self._live().get("where"), scene.title, scene.caption)))

    @property
    def widget(self) -> Control:
        """The ipywidgets box, to put in a layout of your own."""
        if self._closed:
            raise PuzzleError(f"This {type(self).__name__} is closed. Make a new one.")
        if not self._was_shown:
            self._was_shown = True
            self._act(self._pick_up, by_hand=False)
        return self._box_of_all

    def click(self, cells: CellsLike) -> Self:
        """Click these cells in turn. A click that is refused raises PuzzleError."""
        with self._lock:
            self._acting, self._notice = True, ""
            try:
                for cell in cells_of(cells):
                    self._notice = self._clicked(cell) or ""
            finally:
                self._refresh()
        return self

    def close(self) -> None:
        """Take the widget off the page and free it."""
        self._closed = True
        for part in list(parts(self._box_of_all)):
            for piece in (part, part.layout, getattr(part, "style", None)):
                if piece is not None:
                    piece.close()

    def board_state(self) -> dict[str, Any]:
        """What board.js needs to draw the widget as it is. The site records this after each of a widget's `pose`s."""
        return state_of(self.scene(), self._theme, self._live())

    def still(self, advice: str = "") -> Any:
        """The widget as a picture, with this under its words: a notebook output's data and metadata."""
        from poolkit.pictures.display import figure_bundle
        from poolkit.pictures.figure import draw

        scene = self.scene()
        caption = f"{scene.caption}\n{advice}".strip()
        return figure_bundle(draw(scene, theme=self._theme, caption=caption))

    def _repr_mimebundle_(self, **_: object) -> Any:
        live: dict[str, Any] = {}
        if self._closed:
            advice = "This is a still picture, because the widget is closed."
        else:
            live = self.widget._repr_mimebundle_() or {}
            advice = "This is a still picture. To use the widget, choose Run All Cells in the Run menu."
        still, metadata = self.still(advice)
        return live | still | {"text/plain": repr(self)}, metadata | {OURS: {"widget": type(self).__name__}}

    # For a subclass to fill in

    def _live(self) -> Live:
        return {}

    def _clicked(self, cell: Cell) -> str | None:
        raise NotImplementedError

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> str | None:
        """Called with the whole drag so far, each time that it changes. `_dragging` holds from the second call."""

    def _keyed(self, key: str, cell: Cell) -> str | None:
        """One of the keys that `_live` asks for, with the cell under the cursor."""

    def _told(self, event: dict[str, Any]) -> str | None:
        """A tick, a case, a zone of the cue ball, or Enter in a box."""

    def _sync(self) -> None:
        """Set the controls to match the state."""

    def _pick_up(self) -> str | None:
        """Go on from kept work. Only a widget that is shown does, so a program gets what it asked for."""

    def _keep(self) -> str | None:
        """Called after each move that is made on the page."""

    # Events in, state out

    def _receive(self, event: dict[str, Any]) -> None:
        match event:
            case {"type": "ping"}:
                self._board.send("here")
            case {"type": "click", "cell": cell}:
                self._act(lambda: self._clicked(Cell.of(cell)))
            case {"type": "key", "key": key, "cell": cell}:
                self._act(lambda: self._keyed(key, Cell.of(cell)))
            case {"type": "drag"}:
                self._act(self._drag, event)
            case {"type": "tick", "turn": turn} if turn != self._turn:
                pass  # it is late, or comes from a second view
            case _:
                self._act(self._told, event)

    def _drag(self, event: dict[str, Any]) -> str | None:
        try:
            return self._dragged(cells_of(event["cells"]), Direction.of(event["way"]))
        finally:
            self._dragging = not event["done"]

    def _act(self, action: Action, *values: object, by_hand: bool = True) -> None:
        """Run one action and redraw once. Nobody reads a callback's exception, so it is shown instead."""
        with self._lock:
            if self._acting:  # the widget is moving its own controls
                return
            self._acting = True
            try:
                if action != self._drag:
                    self._dragging = False
                try:
                    self._notice = action(*values) or ""
                except PuzzleError as error:
                    self._notice = str(error)
                self._refresh()
                if by_hand and not self._dragging:
                    self._try_to_keep()  # the picture need not wait for the disk
            except PuzzleError as error:
                self._say(str(error))
            except Exception:
                self._say(f"Something went wrong.\n{traceback.format_exc(limit=-3)}")
            finally:
                self._acting = False

    def _try_to_keep(self) -> None:
        try:
            news = self._keep()
        except PuzzleError as error:
            news = str(error)
        if news and news not in self._notice:
            self._say(f"{self._notice} {news}".strip())

    def _refresh(self) -> None:
        self._acting = True
        try:
            self._state = self.board_state()
            self._say(self._notice)
            self._sync()
        finally:
            self._acting = False

    def _say(self, notice: str) -> None:
        """Send the board, with this above its words. A slow action calls it to say what is going on."""
        self._notice, self._turn = notice, self._turn + 1
        self._board.state = json.dumps(self._state | {"notice": notice, "turn": self._turn}, separators=(",", ":"))

    # Controls

    def _lay_out(self, controls: Rows, more: Rows = ()) -> None:
        """Build the widget, with `controls` above the words and `more` below them."""

        def rows(these: Rows, name: str) -> Control:
            return classed(ui.VBox([classed(ui.Box(list(row)), "pk-row") for row in these]), "pk-rows", name)

        self._board = LiveBoard()
        self._board.on_msg(lambda _board, event, _buffers: self._receive(event))
        self._refresh()
        lab = ui.Box([rows(controls, "pk-controls"), self._board, rows(more, "pk-more")])
        self._box_of_all = classed(ui.VBox([classed(lab, "pk-lab")]), OURS)
        inputs = (part for part in parts(lab) if isinstance(part, ORDERED))
        self._board.ordered = json.dumps([control.model_id for control in inputs])

    def _button(self, label: str, action: Action, **traits: object) -> Control:
        button = ui.Button(description=label, **traits)
        button.on_click(lambda _: self._act(action))
        return button if label in REPEATED else classed(button, "pk-once")

    def _watched(self, control: Control, action: Action) -> Control:
        control.observe(lambda change: self._act(action, change["new"]), "value")
        return control

    def _choice(self, label: str, options: Iterable[object], action: Action) -> Control:
        return self._watched(ui.ToggleButtons(description=label, options=list(options)), action)

    def _tick(self, label: str, action: Action, **traits: object) -> Control:
        return self._watched(ui.Checkbox(description=label, indent=False, **traits), action)

    def _box(self, label: str, action: Action, **traits: object) -> Control:
        """A line of text, taken at each letter."""
        return self._watched(ui.Text(description=label, **traits), action)


def classed(control: Control, *names: str) -> Control:
    for name in names:
        control.add_class(name)
    return control


def shown_if(on: object, *controls: Control) -> None:
    for control in controls:
        control.layout.display = None if on else "none"


def parts(control: Control) -> Iterator[Control]:
    yield control
    for child in getattr(control, "children", ()):
        yield from parts(child)
