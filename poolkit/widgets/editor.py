"""Enter or set a puzzle."""

import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import ipywidgets as ui

from poolkit.board.lab import Lab, classed, shown_if
from poolkit.board.saver import Saver, path_in
from poolkit.board.state import DIGIT_KEYS, UNDO_KEYS, Live
from poolkit.board.work import Work
from poolkit.errors import PuzzleError, quoted
from poolkit.files import load_draft
from poolkit.files.sources import Source
from poolkit.files.typed_grids import givens_of
from poolkit.games import GAMES
from poolkit.grid import DIGITS, Cell, CellsLike, Direction, grid_of
from poolkit.pictures.scene import Scene, Shade
from poolkit.puzzle import Draft, Puzzle
from poolkit.setting.mending import FEW
from poolkit.widgets.draft_files import DraftFiles, at_stake, draft_in, is_own, save
from poolkit.widgets.sketch import Sketch
from poolkit.widgets.verdict import LastVerdict, Offers

QUICK, PATIENT = 1, 30  # seconds for the verdict after each change, and for the two buttons
EVERY = 40  # changes tried, between two words on the progress
LONGEST_GRID = 5000  # characters; one with rules drawn round every cell has under 2,000
LULL = 400  # milliseconds without a move before the verdict is sought
TABLES = (*((game.name, kind) for kind, game in GAMES.items()), ("none", "none"))
READINGS = {key: label for game in GAMES.values() for key, label in game.part("editing").READINGS.items()}
KEYS = (*DIGIT_KEYS, *UNDO_KEYS, "0", "Delete", "Escape", "Arrow")


class Editor(Lab):
    """Start from "bumper" or "snooker" (an empty table), or from a puzzle, a draft, a file or a link.

    `path` is where Save writes; a TOML file that is opened is saved in place. From your first move on the page, your
    work is kept beside the notebook. When the editor is next shown it picks that up, or what `path` holds if newer.
    """

    def __init__(
        self, source: Source = "bumper", *, path: str | os.PathLike[str] | None = None, theme: str = "felt"
    ) -> None:
        super().__init__(theme)
        game = GAMES.get(source.strip().lower()) if isinstance(source, str) else None
        if game and isinstance(source, str) and os.path.isfile(source):
            both = f"{quoted(source)} is both a file here and a game."
            raise PuzzleError(f"{both} Write {'./' + source!r} for the file, or move it to start an empty table.")
        self._is_from_a_puzzle = not game
        self._warnings: list[str] = []
        draft = Draft(rules=(game.part("editing").EMPTY,)) if game else self._loaded(source)
        name = os.path.expanduser(source) if isinstance(source, str | os.PathLike) else ""
        in_place = name.endswith(".toml") and os.path.isfile(name)
        self._first = replace(Sketch.of(draft), file=str(path or (name if in_place else "")))
        self._files = DraftFiles(draft, self._first.file)
        self._work = Work(self._first, self._files)
        self._verdict = LastVerdict()
        self._offers = Offers()
        self._digit: int | None = None  # until one is pressed, a click only chooses a cell
        self._cell: Cell | None = None
        self._typed: dict[str, Sketch] = {}  # the box that was last typed in, and the board that it left
        self._check()
        self._build()

    def _loaded(self, source: Source) -> Draft:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            draft = load_draft(source, partial=True)
        self._warnings = [f"Warning: {one.message}" for one in caught if issubclass(one.category, UserWarning)]
        return draft

    def _build(self) -> None:
        self._saver = Saver(self, "Save", self._save, self._at_stake)
        self._saver.name.placeholder = "puzzle.toml"
        self._name_file()
        self._table = self._choice("Table", TABLES, lambda kind: self._do(self._now.with_table(kind)))
        self._usual = self._button("Usual layout", lambda: self._change(self._now.editing.usual))
        self._tool = self._choice("Tool", self._now.tools, self._choose)
        self._digits = {digit: self._button(str(digit), partial(self._take_digit, digit)) for digit in DIGITS}
        self._arrows = [ui.Label("Arrows"), *(self._button(way, partial(self._arrow, way)) for way in Direction)]
        self._sum = classed(self._box("Sum", lambda text: self._type_in("sum", self._now.with_sum(text))), "pk-short")
        self._finish = self._button("Finish", lambda: self._take(self._now.tool), tooltip="End this line or cage (Esc)")
        self._credits = {key: self._box(key.title(), partial(self._credit, key)) for key in ("title", "author")}
        self._readings = {key: self._tick(label, partial(self._read, key)) for key, label in READINGS.items()}
        self._givens = classed(self._box("Givens", self._type_grid, placeholder="or paste all 81 cells"), "pk-commits")
        moves = [self._button(key, partial(self._step, key)) for key in UNDO_KEYS]
        check = self._button("Check longer", self._check_longer, tooltip=f"Give the verdict up to {PATIENT} s")
        suggest = self._button("Suggest a change", self._suggest, tooltip="Try every single change to the clues")
        self._takers = [classed(self._button("Offer", partial(self._apply, n)), "pk-offer") for n in range(FEW)]
        files = [*self._saver.row, self._button("Open", self._open), self._button("Start afresh", self._afresh)]
        for box in (self._givens, *self._credits.values()):
            classed(box, "pk-wide")
        self._lay_out(
            [
                [self._table, self._usual],
                [self._tool],
                [*self._digits.values(), *moves],
                [*self._arrows, self._sum, self._finish],
            ],
            [[suggest, check], self._takers, [self._givens], self._credits.values(), self._readings.values(), files],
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
        return self._work.now

    def click(self, cells: CellsLike) -> Self:
        super().click(cells)
        self._act(self._check, by_hand=False)
        return self

    def scene(self) -> Scene:
        now = self._now
        scene = self.draft.scene()
        found = self._offers.on(self.draft) or self._verdict.on(self.draft) or Scene(caption="Checking...")
        words = [now.tools[now.tool], found.caption, *now.troubles, *self._warnings]
        marks = (*scene.marks, Shade(now.held, "focus"), *found.marks)
        return replace(scene, marks=marks, title=scene.title or "Untitled", caption="\n".join(words))

    def _live(self) -> Live:
        checked = self._verdict.on(self.draft) is not None
        return Live(
            where=self._standing(),
            keys=KEYS,
            drag=self._now.drag,
            selected=str(self._cell or ""),
            tracing=True,
            tick=0 if checked or self._dragging else LULL,
        )

    def _standing(self) -> str:
        file = self._now.file
        if not (saved := draft_in(Path(os.path.expanduser(file)))):
            return "Not saved"
        return f"As in {file}" if saved.to_toml() == self.draft.to_toml() else f"Differs from {file}"

    def _sync(self) -> None:
        now = self._now
        if self._tool.options != tuple(now.tools):
            self._tool.options = tuple(now.tools)
        self._table.value, self._tool.value, self._usual.disabled = now.kind, now.tool, not now.game
        for digit, button in self._digits.items():
            if now.tool == "given" and digit == self._digit:
                button.add_class("mod-active")
            else:
                button.remove_class("mod-active")
        self._sum.value = now.sum_text
        self._givens.value = now.grid_text
        for key, box in self._credits.items():
            box.value = getattr(self.draft, key)
        shown_if(hasattr(now.editing, "with_arrow"), *self._arrows)
        readings = now.editing.readings(now.game) if now.game else {}
        for key, tick in self._readings.items():
            tick.value = readings.get(key, False)
            shown_if(key in readings, tick)
        offers = self._offers.beside(self.draft)
        for place, button in enumerate(self._takers):
            shown_if(place < len(offers), button)
            if place < len(offers):
                button.description = f"{place + 1}. {offers[place]}"
                button.disabled = not self._offers.on(self.draft)
        self._saver.sync(self._notice)

    # Moves

    def _do(self, sketch: Sketch) -> str:
        self._work.do(sketch.quiet())
        return sketch.remark

    def _change(self, edit: Callable[[Any], Any]) -> str:
        return self._do(self._now.with_game(edit(self._now.game)))

    def _clicked(self, cell: Cell) -> str:
        self._cell = cell
        return self._do(self._now.clicked(cell, self._digit))

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> str:
        self._cell = cells[-1]
        self._work.drag(lambda start: start.dragged(cells, way), self._dragging)
        remark = self._now.remark
        self._work.now = self._now.quiet()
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
            return self._check()
        if event["type"] == "commit":
            return self._take_grid()
        return self._saver.save()

    def _take(self, tool: str) -> None:
        """Changing tools is no move to undo."""
        self._work.now = self._now.taking(tool)

    def _choose(self, tool: str) -> None:
        self._digit = None
        self._take(tool)

    def _take_digit(self, digit: int) -> None:
        self._digit = digit
        self._take("given")

    def _step(self, key: str) -> None:
        """Undo or redo, with the same tool in hand. A puzzle that was opened brings the name of its own file."""
        tool, file = self._now.tool, self._now.file
        if key == "Undo":
            self._work.undo()
        else:
            self._work.redo()
        if tool != self._now.tool:
            self._take(tool if tool in self._now.tools else next(iter(self._now.tools)))
        if file != self._now.file:
            self._name_file()

    def _arrow(self, way: Direction) -> str:
        return self._do(self._now.with_arrow(way))

    def _credit(self, key: str, text: Any) -> None:
        self._type_in(key, replace(self._now, draft=replace(self.draft, **{key: text})))

    def _type_in(self, box: str, sketch: Sketch) -> None:
        """Kept at each letter, though a run of typing is one move."""
        if self._typed.get(box) is self._now:
            self._work.now = sketch
        else:
            self._work.do(sketch)
        self._typed = {box: self._now}

    def _read(self, reading: str, on: bool) -> str:
        return self._change(partial(self._now.editing.with_readings, **{reading: on}))

    def _type_grid(self, text: str) -> None:
        if len(text) > LONGEST_GRID:
            raise PuzzleError(f"That is too long for a grid: Givens takes up to {LONGEST_GRID:,} characters.")
        if not text.strip():
            self._typed = {}  # clearing the box is a move of its own
        self._type_in("givens", replace(self._now, grid_text=text))

    def _take_grid(self) -> str:
        now = self._now
        if not now.grid_text.strip():
            return self._notice
        return self._do(replace(now.with_givens(grid_of(givens_of(now.grid_text))), grid_text=""))

    # The verdict. The picture goes first, and a run of moves is checked once.

    def _check(self) -> str:
        if not self._verdict.on(self.draft):
            self._verdict.seek(self.draft, QUICK)
        return self._notice

    def _check_longer(self) -> None:
        self._say(f"Checking for up to {PATIENT} s...")
        self._verdict.seek(self.draft, PATIENT)

    def _suggest(self) -> None:
        def report(done: int, total: int) -> None:
            if done % EVERY == 0:
                self._say(f"Trying changes: {done} of {total}...")

        if not self._offers.on(self.draft):  # a double click searches once
            self._say("Trying changes...")
            self._offers.seek(self.draft, PATIENT, report)

    def _apply(self, place: int) -> str:
        """A second click may arrive after the first has changed the draft."""
        offers = self._offers.beside(self.draft)
        if place >= len(offers) or not self._offers.on(self.draft):
            return self._notice
        mend = offers[place]
        draft = replace(Draft.of(mend.puzzle), title=self.draft.title, author=self.draft.author)
        self._do(replace(self._now, draft=draft, held=()))
        return f"Done: {mend.edit.text}. Undo takes it back."

    # Files

    def _save(self, path: Path) -> None:
        """Under a new name, this puzzle's earlier boards go to that file too."""
        work, old = self._work, self._now.file
        work.now = replace(self._now, file=str(path), wrote=save(self.draft, path))
        if old != str(path):
            work.amend(lambda board: replace(board, file=str(path)) if board.file == old else board)

    def _at_stake(self, path: Path) -> str | None:
        with suppress(PuzzleError):  # what the file holds can't be kept, so ask
            if is_own(path, self._now, self._work.boards):
                self._work.secure()
                return None
        return at_stake(self.draft, path)

    def _name_file(self) -> None:
        self._saver.name.value = self._now.file

    def _sketch_in(self, path: Path) -> Sketch:
        """What a puzzle file holds, or a file of kept work. Only a TOML file is saved in place."""
        if path.name.endswith(".editor.json"):
            found = self._files.read(path)
            return found.boards[found.at]
        file = str(path) if path.suffix.lower() == ".toml" else self._first.file
        return replace(Sketch.of(self._loaded(path)), file=file)

    def _start_over(self, sketch: Sketch, said: str) -> str:
        way_back = self._work.start_over(sketch)
        self._name_file()
        return f"{said} {way_back}".strip()

    def _open(self) -> str:
        path = path_in(self._saver.name)
        return self._start_over(self._sketch_in(path), f"Opened {path}.")

    def _afresh(self) -> str:
        return self._start_over(self._first, "Started afresh.")

    def _pick_up(self) -> str:
        """The kept work; and on top of that the puzzle file, if it has been edited since."""
        found, notes = self._work.pick_up()
        path = Path(os.path.expanduser(self._now.file))
        if os.path.isfile(path) and (not found or path.stat().st_mtime_ns > found.time):
            notes += self._catch_up_with(path)
        if self._now is not self._first and (found or notes):
            notes.append("Start afresh brings back what the cell asks for.")
        first, others = self._first.draft, self._files.others()
        if sequels := self._new_among(self._files.sequels(first, others)):
            self._work.future += reversed(sequels)
            notes.append("You went on after saving this puzzle: Redo brings back those changes, one at a time.")
        elif not found and self._is_from_a_puzzle and (names := self._files.relatives(first, others)):
            notes.append(f"Looking for earlier work? Put {names[0]} under File and press Open.")
        self._name_file()
        self._work.take_as_kept()  # clicks from code are not the user's work
        self._check()
        return " ".join(notes)

    def _catch_up_with(self, path: Path) -> list[str]:
        try:
            sketch = self._sketch_in(path)
        except PuzzleError as error:
            return [f"{path} cannot be opened, and is left as it is. {error}"]
        if not self._new_among([sketch]):
            return []
        self._work.set_aside_for(sketch)
        return [f"Opened {path}. Undo brings back what you had."]

    def _new_among(self, sketches: list[Sketch]) -> list[Sketch]:
        """Those whose draft neither Undo nor Redo reaches."""
        own = {board.draft.to_toml() for board in self._work.boards} if sketches else set()
        return [sketch for sketch in sketches if sketch.draft.to_toml() not in own]

    def _keep(self) -> str:
        return self._work.keep()
