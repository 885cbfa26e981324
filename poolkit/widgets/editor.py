"""Enter or set a puzzle."""

import os
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import ipywidgets as ui

from poolkit.board.history import History
from poolkit.board.kept import Kept
from poolkit.board.lab import Lab, classed, shown_if
from poolkit.board.saver import Saver, path_in
from poolkit.board.state import DIGIT_KEYS, UNDO_KEYS, Live
from poolkit.errors import PuzzleError, quoted
from poolkit.files import load_draft
from poolkit.files.sources import Source
from poolkit.files.typed_grids import givens_of
from poolkit.games import GAMES
from poolkit.grid import DIGITS, Cell, CellsLike, Direction, grid_of
from poolkit.pictures.scene import Scene, Shade
from poolkit.puzzle import Draft, Puzzle
from poolkit.smt.solve import solve
from poolkit.support.atomic import write_atomically
from poolkit.widgets.sketch import Sketch

QUICK, PATIENT = 1, 30  # seconds for the verdict after each change, and for "Check longer"
LULL = 400  # milliseconds without a move before the verdict is sought
TABLES = (*((game.name, kind) for kind, game in GAMES.items()), ("none", "none"))
READINGS = {key: label for game in GAMES.values() for key, label in game.part("editing").READINGS.items()}
KEYS = (*DIGIT_KEYS, *UNDO_KEYS, "0", "Delete", "Escape", "Arrow")


def verdict(draft: Draft, seconds: float) -> Scene:
    """What is still missing, or else how many solutions there are, with any clues that clash."""
    try:
        result = solve(draft.puzzle(), timeout=seconds)
    except PuzzleError as error:
        key, named, problem = str(error).partition(": ")
        return Scene(caption=f"Unfinished ({key}): {problem}" if named else f"Unfinished. {error}")
    return Scene((Shade(tuple(cell for clue in result.clash for cell in clue.cells), "blocker"),), caption=result.text)


class Saved(NamedTuple):
    """A puzzle file, as the editor last wrote it or would have written it on opening."""

    name: str
    draft: Draft


class Editor(Lab):
    """Start from "bumper" or "snooker" (an empty table), or from a puzzle, a draft, a file or a link.

    `path` is where Save writes; a TOML file that is opened is saved in place. From your first move on the page, your
    work is kept beside the notebook. When the editor is next shown it picks that up, or else what `path` holds.
    """

    def __init__(
        self, source: Source = "bumper", *, path: str | os.PathLike[str] | None = None, theme: str = "felt"
    ) -> None:
        super().__init__(theme)
        game = GAMES.get(source.strip().lower()) if isinstance(source, str) else None
        self._warnings: list[str] = []
        draft = Draft(rules=(game.part("editing").EMPTY,)) if game else self._loaded(source)
        self._history = History(Sketch.of(draft))
        self._first = self._last_kept = self._now
        self._verdict: tuple[Draft, Scene] | None = None
        self._digit: int | None = 1
        self._cell: Cell | None = None
        name = os.path.expanduser(source) if isinstance(source, str | os.PathLike) else ""
        self._saved = Saved(name, draft) if name.endswith(".toml") and os.path.isfile(name) else None
        self._last_saved, self._path = self._saved, str(path or (name if self._saved else ""))
        clues = sorted(clue.name for rule in draft.rules for clue in rule.clues())
        key = os.path.normpath(self._path) if self._path else " ".join([self._now.kind, draft.givens, *clues])
        self._kept = Kept("editor", Path(self._path).stem or draft.title or self._now.kind, key, _read)
        self._check(QUICK)
        self._build()

    def _loaded(self, source: Source) -> Draft:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            draft = load_draft(source, partial=True)
        self._warnings = [f"Warning: {one.message}" for one in caught if issubclass(one.category, UserWarning)]
        return draft

    def _build(self) -> None:
        self._saver = Saver(self, "Save", self._write, self._is_own)
        self._saver.name.placeholder, self._saver.name.value = "puzzle.toml", self._path
        self._table = self._choice("Table", TABLES, lambda kind: self._do(self._now.with_table(kind)))
        self._usual = self._button("Usual layout", lambda: self._change(self._now.editing.usual))
        self._tool = self._choice("Tool", self._now.tools, self._take)
        self._digits = {digit: self._button(str(digit), partial(self._take_digit, digit)) for digit in DIGITS}
        self._arrows = [ui.Label("Arrows"), *(self._button(way, partial(self._arrow, way)) for way in Direction)]
        self._sum = classed(self._box("Sum", lambda text: self._do(self._now.with_sum(text))), "pk-short")
        self._finish = self._button("Finish", lambda: self._take(self._now.tool), tooltip="End this line or cage (Esc)")
        self._credits = {key: self._box(key.title(), partial(self._credit, key)) for key in ("title", "author")}
        self._readings = {key: self._tick(label, partial(self._read, key)) for key, label in READINGS.items()}
        self._givens = self._box("Givens", self._paste, placeholder="or paste all 81 cells")
        moves = [self._button(key, partial(self._step, key)) for key in UNDO_KEYS]
        check = self._button("Check longer", self._check_longer, tooltip=f"Give the verdict up to {PATIENT} s")
        self._lay_out(
            [
                [self._table, self._usual],
                [self._tool],
                [*self._digits.values(), *moves],
                [*self._arrows, self._sum, self._finish],
            ],
            [
                [classed(self._givens, "pk-wide"), check],
                [classed(box, "pk-wide") for box in self._credits.values()],
                self._readings.values(),
                [*self._saver.row, self._button("Open", self._open), self._button("Start afresh", self._afresh)],
            ],
        )

    @property
    def draft(self) -> Draft:
        """The puzzle as it stands, finished or not."""
        return self._now.draft

    @property
    def puzzle(self) -> Puzzle:
        """The finished puzzle, or a PuzzleError that says what is missing."""
        return self.draft.puzzle()

    @property
    def _now(self) -> Sketch:
        return self._history.now

    def click(self, cells: CellsLike) -> Self:
        super().click(cells)
        self._act(self._check, QUICK, by_hand=False)
        return self

    def scene(self) -> Scene:
        now, scene, found = self._now, self.draft.scene(), self._found or Scene(caption="Checking...")
        words = [now.tools[now.tool], found.caption, *now.troubles, *self._warnings]
        marks = (*scene.marks, Shade(now.held, "focus"), *found.marks)
        return replace(scene, marks=marks, title=scene.title or "Untitled", caption="\n".join(words))

    def _live(self) -> Live:
        saved, now = self._saved, self._now
        return Live(
            where=f"{'As in' if saved.draft == now.draft else 'Changed since'} {saved.name}" if saved else "Not saved",
            keys=KEYS,
            drag=now.drag,
            selected=str(self._cell or ""),
            tracing=True,
            tick=0 if self._found or self._dragging else LULL,
        )

    def _sync(self) -> None:
        now = self._now
        if self._tool.options != tuple(now.tools):
            self._tool.options = tuple(now.tools)
        self._table.value, self._tool.value, self._usual.disabled = now.kind, now.tool, not now.game
        for digit, button in self._digits.items():
            (button.add_class if (now.tool, self._digit) == ("given", digit) else button.remove_class)("mod-active")
        self._sum.value = now.sum_text
        for key, box in self._credits.items():
            box.value = getattr(self.draft, key)
        shown_if(hasattr(now.editing, "with_arrow"), *self._arrows)
        readings = now.editing.readings(now.game) if now.game else {}
        for key, tick in self._readings.items():
            tick.value = readings.get(key, False)
            shown_if(key in readings, tick)

    # Moves

    def _do(self, sketch: Sketch) -> str:
        self._history.do(sketch.quiet())
        return sketch.remark

    def _change(self, edit: Callable[[Any], Any]) -> str:
        return self._do(self._now.with_game(edit(self._now.game)))

    def _clicked(self, cell: Cell) -> str:
        self._cell = cell
        return self._do(self._now.clicked(cell, self._digit))

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> str:
        self._cell = cells[-1]
        self._history.drag(lambda start: start.dragged(cells, way), self._dragging)
        remark, self._history.now = self._now.remark, self._now.quiet()
        return remark

    def _keyed(self, key: str, cell: Cell) -> str | None:
        if key in UNDO_KEYS:
            self._step(key)
        elif key == "Escape":
            self._take(self._now.tool)
        elif key == "Arrow":
            self._cell = cell
        elif not self._cell:
            raise PuzzleError("Click a cell first.")
        else:
            self._cell, self._digit = cell, None  # for a typist, a click only chooses the cell
            return self._do(self._now.typed(cell, key))
        return None

    def _told(self, event: dict[str, Any]) -> str:
        if event["type"] == "tick":
            return self._check(QUICK)
        self._saver.name.value = event["text"]
        return self._saver.save()

    def _take(self, tool: str) -> None:
        """Changing tools is no move to undo."""
        self._history.now = self._now.taking(tool)

    def _take_digit(self, digit: int) -> None:
        self._digit = digit
        self._take("given")

    def _step(self, key: str) -> None:
        """Undo or redo, with the same tool in hand."""
        tool = self._now.tool
        self._history.undo() if key == "Undo" else self._history.redo()
        if tool != self._now.tool:
            self._take(tool if tool in self._now.tools else next(iter(self._now.tools)))

    def _arrow(self, way: Direction) -> str:
        return self._do(self._now.with_arrow(way))

    def _credit(self, key: str, text: Any) -> str:
        return self._do(replace(self._now, draft=replace(self.draft, **{key: text})))

    def _read(self, reading: str, on: bool) -> str:
        return self._change(partial(self._now.editing.with_readings, **{reading: on}))

    def _paste(self, text: str) -> str:
        remark = self._do(self._now.with_givens(grid_of(givens_of(text)))) if text.strip() else ""
        self._givens.value = ""
        return remark

    # The verdict. The picture goes first, and a run of moves is checked once.

    @property
    def _clues(self) -> Draft:
        return replace(self.draft, title="", author="")

    @property
    def _found(self) -> Scene | None:
        return self._verdict[1] if self._verdict and self._verdict[0] == self._clues else None

    def _check(self, seconds: float) -> str:
        if not self._found or seconds > QUICK:
            self._verdict = self._clues, verdict(self._clues, seconds)
        return self._notice

    def _check_longer(self) -> None:
        self._say(f"Checking for up to {PATIENT} s...")
        self._check(PATIENT)

    # Files

    def _write(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            raise PuzzleError(f"{quoted(path.name)} is not a puzzle file's name: end it in .toml.")
        write_atomically(path, self.draft.to_toml().encode())
        self._saved = Saved(str(path), self.draft)

    def _is_own(self, path: Path) -> bool:
        """Not if it was changed behind the editor's back, or holds comments or a table that a save would lose."""
        if not self._saved or path.resolve() != Path(self._saved.name).resolve() or not os.access(path, os.R_OK):
            return False
        same_table = Sketch(self._saved.draft).kind in ("none", self._now.kind)
        return same_table and path.is_file() and path.read_bytes() == self._saved.draft.to_toml().encode()

    def _take_up(self, sketch: Sketch, saved: Saved | None) -> None:
        self._history.do(sketch)
        self._saved, self._saver.name.value = saved, saved.name if saved else self._path

    def _take_up_file(self, path: Path) -> str:
        draft = self._loaded(path)
        saved = Saved(str(path), draft) if path.suffix.lower() == ".toml" else None
        self._take_up(replace(Sketch.of(draft), shelved=self._now.shelved), saved)
        return f"Opened {path}."

    def _open(self) -> str:
        path = path_in(self._saver.name)
        self._take_up(*self._kept.open(path)) if path.name.endswith(".editor.json") else self._take_up_file(path)
        return f"Opened {path}.{self._kept.leave()}"

    def _afresh(self) -> str:
        self._take_up(self._first, None)
        return f"Started afresh.{self._kept.leave()}"

    def _pick_up(self) -> str:
        """Work that was never saved comes first. Else the puzzle file does, since it may have been edited."""
        work, notes = self._kept.latest()
        if work:
            self._take_up(*work)
        path, saved = Path(os.path.expanduser(self._saver.name.value)), self._saved
        found = f"Picked up your work from {self._kept.name}." if work else ""
        if os.path.isfile(path) and (saved and saved.draft == self.draft if work else not saved):
            try:
                found = self._take_up_file(path)
            except PuzzleError as error:
                notes.append(f"{path} cannot be opened, and is left as it is. {error}")
        notes += [found, "Start afresh brings back what the cell asks for."] * bool(found)
        self._last_kept, self._last_saved = self._now, self._saved
        self._check(QUICK)
        return " ".join(notes)

    def _keep(self) -> None:
        now, old, saved = self._now, self._last_kept, self._saved
        if (now.draft, now.shelved, saved) != (old.draft, old.shelved, self._last_saved):
            drafts = [draft.to_toml() for draft in (now.draft, *now.shelved)]
            self._kept.write({"drafts": drafts, "saved": saved and [saved.name, saved.draft.to_toml()]})
            self._last_kept, self._last_saved = now, saved


def _read(fields: dict[str, Any]) -> tuple[Sketch, Saved | None]:
    (draft, *shelved), saved = (load_draft(text + "\n") for text in fields["drafts"]), fields["saved"]
    sketch = replace(Sketch.of(draft), shelved=tuple(shelved))
    return sketch, saved and Saved(str(saved[0]), load_draft(saved[1] + "\n"))
