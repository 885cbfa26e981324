"""What every widget is made of: rows of controls, a board that takes clicks, and a few words."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from pathlib import Path
from threading import RLock
from typing import Any, Self

import ipywidgets as ui

from poolkit.engine.step import Step
from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, Cell, CellsLike, cells_of
from poolkit.pictures.display import MARGIN, board_png, figure_bundle
from poolkit.pictures.figure import draw
from poolkit.pictures.scenes import without_words
from poolkit.pictures.shown import Shown
from poolkit.pictures.theme import theme_of
from poolkit.puzzle import Puzzle
from poolkit.scene import Scene

PIXELS = 540  # as wide as the board is ever shown; 720 is sharper on a dense screen, but adds 30 ms to a click
STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
STYLE += f".poolkit .pk-cells {{ inset: {MARGIN:.3%}; margin: 0; }}"

Control = Any  # ipywidgets has no type annotations
PuzzleSource = Puzzle | str | os.PathLike[str]
Action = Callable[..., str | None]  # what it returns is shown as a notice


class Lab(Shown):
    """A subclass keeps the state, changes it in actions, and says in `scene` how it looks."""

    _load: Callable[[PuzzleSource], Puzzle]  # for a game's lab, from `poolkit.widgets`

    def __init__(self, theme: str) -> None:
        self._theme = theme_of(theme).name
        self._drawn: Scene | None = None
        self._notice = ""
        self._acting = False
        self._turn = RLock()  # JupyterLab may deliver a click on one thread while a cell runs on another

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.scene().title}>"

    @property
    def text(self) -> str:
        """The words beside the board."""
        scene = self.scene()
        return "\n".join(filter(None, (self._notice, scene.title, scene.caption)))

    def click(self, cells: CellsLike) -> Self:
        """Click these cells in turn. A click that is refused raises PuzzleError."""
        with self._turn:
            self._acting, self._notice = True, ""
            try:
                self._notice = self._click_all(cells) or ""
            finally:
                self._refresh()
        return self

    def close(self) -> None:
        """Take the widget off the page and free it."""
        for part in list(parts(self.widget)):
            for piece in (part, part.layout, getattr(part, "style", None)):
                if piece is not None:
                    piece.close()

    def _repr_mimebundle_(self, **_: object) -> Any:
        scene = self.scene()
        caption = f"{scene.caption}\nThis is a still picture: run the cell to use the widget.".lstrip()
        still, metadata = figure_bundle(draw(scene, theme=self._theme, caption=caption))
        return (self.widget._repr_mimebundle_() or {}) | still | {"text/plain": repr(self)}, metadata

    # For a subclass to fill in

    def _clicked(self, cell: Cell) -> str | None:
        raise NotImplementedError

    def _sync(self) -> None:
        """Set the controls to match the state."""

    # Wiring

    def _lay_out(self, *rows: Iterable[Control], on_board: Iterable[Control] = ()) -> None:
        """Build the widget. The last row gains a box for typing cells, so that nobody need tab through 81."""
        self._picture, self._words = ui.Image(format="png"), classed(ui.HTML(), "pk-words")
        shared = {"layout": ui.Layout(), "style": ui.ButtonStyle()}
        cells = [self._button(str(cell), partial(self._clicked, cell), tooltip=str(cell), **shared) for cell in CELLS]
        self._typed = classed(self._box("Cell", self._submitted, placeholder="R4C7"), "pk-short")
        lines = [classed(ui.Box(list(row)), "pk-row") for row in (*rows[:-1], (self._typed, *rows[-1]))]
        board = classed(ui.Box([self._picture, *on_board, classed(ui.Box(cells), "pk-cells")]), "pk-board")
        lab = classed(ui.Box([classed(ui.VBox(lines), "pk-controls"), board, self._words]), "pk-lab")
        self.widget = classed(ui.VBox([classed(ui.HTML(f"<style>{STYLE}</style>"), "pk-style"), lab]), "poolkit")
        self._refresh()

    def _button(self, label: str, action: Action, **traits: object) -> Control:
        button = ui.Button(description=label, **traits)
        button.on_click(lambda _: self._act(action))
        return button

    def _watched(self, control: Control, action: Action) -> Control:
        control.observe(lambda change: self._act(action, change["new"]), "value")
        return control

    def _choice(self, label: str, options: Iterable[object], action: Action) -> Control:
        return self._watched(ui.ToggleButtons(description=label, options=list(options)), action)

    def _tick(self, label: str, action: Action) -> Control:
        return self._watched(ui.Checkbox(description=label, indent=False), action)

    def _box(self, label: str, action: Action, **traits: object) -> Control:
        """A line of text, taken on Enter or on leaving it."""
        return self._watched(ui.Text(description=label, continuous_update=False, **traits), action)

    def _act(self, action: Action, *values: object) -> None:
        """Run one action and redraw once. Nobody reads a callback's exception, so it is shown instead."""
        with self._turn:
            if self._acting:  # the widget is moving its own controls
                return
            self._acting = True
            try:
                try:
                    self._notice = action(*values) or ""
                except PuzzleError as error:
                    self._notice = str(error)
                self._refresh()
            except Exception:
                self._notice = f"Something went wrong.\n{traceback.format_exc(limit=-3)}"
                self._say(Scene())
            finally:
                self._acting = False

    def _refresh(self) -> None:
        self._acting = True
        try:
            scene = self.scene()
            if (board := without_words(scene)) != self._drawn:
                self._picture.value, self._drawn = board_png(board, self._theme, PIXELS), board
            self._say(scene)
            self._sync()
        finally:
            self._acting = False

    def _say(self, scene: Scene) -> None:
        notice = f'<p class="pk-notice" role="alert">{escape(self._notice)}</p>' if self._notice else ""
        lines = "".join(f"<p>{escape(line)}</p>" for line in scene.caption.splitlines())
        self._words.value = f"{notice}<p><strong>{escape(scene.title)}</strong></p>{lines}"

    def _wait(self, words: str) -> None:
        """Say what is going on, in the middle of a slow action."""
        self._say(Scene(title=words))

    def _click_all(self, cells: CellsLike) -> str | None:
        notices = [self._clicked(cell) for cell in cells_of(cells)]
        return notices[-1] if notices else None

    def _submitted(self, text: str) -> str | None:
        self._typed.value = ""
        return self._click_all(text)


def with_links(text: str, step: Step | None) -> str:
    """The text, and the links of a what-if that is too long for it to quote."""
    links = [link.text for link in step.chain] if step else []
    quoted = all(link in text for link in links)
    return text if quoted else "\n".join([text, *(f"{n}. {link}" for n, link in enumerate(links, 1))])


def classed(control: Control, name: str) -> Control:
    control.add_class(name)
    return control


def parts(control: Control) -> Iterator[Control]:
    yield control
    for child in getattr(control, "children", ()):
        yield from parts(child)
