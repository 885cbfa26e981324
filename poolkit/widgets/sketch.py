"""The editor's tools: what a click does to a draft, while a line or cage may be half drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from poolkit.board.state import Drag
from poolkit.errors import PuzzleError, quoted
from poolkit.games import GAMES
from poolkit.grid import Cell, Direction, Grid, grid_of, grid_text, straight
from poolkit.puzzle import Draft
from poolkit.rule import Rule
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.support.grammar import a, listed

Cells = tuple[Cell, ...]

HOW_TO_DRAW = "Drag along the line. Or click its cells in order, and the last one twice."
SUDOKU_TOOLS = {
    "given": "Click a cell and type its digit. Or press a digit, then click cells; a second click takes it out.",
    "renban": HOW_TO_DRAW,
    "entropic": HOW_TO_DRAW,
    "killer cage": "Drag over the cage, then type its sum. Or click its cells, then Finish.",
    "erase": "Click a cell to erase one thing there: a given first, then a ball, line, cage or obstacle.",
}
LINES: dict[str, type[Renban | Entropic]] = {"renban": Renban, "entropic": Entropic}
TABLES = tuple(game.rule for game in GAMES.values())


@dataclass(frozen=True)
class Sketch:
    """`held` is what the tool has in hand: the line or cage being drawn, the selected ball, or a first corner."""

    draft: Draft
    tool: str = "given"
    held: Cells = ()
    shelved: tuple[Draft, ...] = ()  # the whole draft of each other table
    bad_sum: tuple[Cell, str] | None = None  # a cage's cell, and what was typed for it
    grid_text: str = ""  # what is typed under Givens, and not yet on the board
    remark: str = ""  # on what the last move did unasked
    file: str = ""  # where Save writes
    wrote: str = ""  # the mark of what it last wrote

    @staticmethod
    def of(draft: Draft) -> Sketch:
        """A line or cage with no cells could never be clicked, so it goes."""
        sketch = Sketch(replace(draft, rules=tuple(rule for rule in draft.rules if getattr(rule, "cells", True))))
        for tool in sketch._drawing_tools:
            sketch = sketch._redrawn(tool, (), ())
        return Sketch(sketch.draft, next(iter(sketch.tools)))

    def quiet(self) -> Sketch:
        return replace(self, remark="") if self.remark else self

    @property
    def game(self) -> Any:
        """The rule that holds the table, if there is one."""
        return next((rule for rule in self.draft.rules if isinstance(rule, TABLES)), None)

    @property
    def kind(self) -> str:
        return next((kind for kind, game in GAMES.items() if isinstance(self.game, game.rule)), "none")

    @property
    def table_name(self) -> str:
        return GAMES[self.kind].name

    @property
    def editing(self) -> Any:
        return self.game and GAMES[self.kind].part("editing")

    @property
    def tools(self) -> dict[str, str]:
        """Each tool, and how to use it."""
        return {**(self.editing.TOOLS if self.game else {}), **SUDOKU_TOOLS}

    @property
    def cage(self) -> Killer | None:
        """The killer cage in hand."""
        cages = (rule for rule in self.draft.rules if isinstance(rule, Killer) and rule.cells == self.held)
        return next(cages, None) if self.tool == "killer cage" else None

    @property
    def drag(self) -> Drag:
        if self.tool in self._drawing_tools:
            return "line" if self.tool in LINES else "path"
        return "aim" if self.game and self.tool in self.editing.AIMING else "ends"

    @property
    def sum_text(self) -> str:
        if self.cage and self.bad_sum and self.bad_sum[0] in self.held:
            return self.bad_sum[1]
        return str(self.cage.total or "") if self.cage else ""

    @property
    def troubles(self) -> list[str]:
        """What was typed and not taken. It is said until it is mended."""
        troubles = []
        cell, text = self.bad_sum or (None, "")
        if any(cell in cage for cage in self._groups("killer cage")):
            troubles.append(f"The cage on {cell} has no sum: {quoted(text)} is not a number from 1 to 45.")
        if self.grid_text.strip():
            troubles.append("The text under Givens is not on the board, so Save omits it. Finish it and press Enter.")
        return troubles

    def taking(self, tool: str) -> Sketch:
        """Finish what is in hand. A line that never left its first cell goes."""
        stub = self.tool in self._drawing_tools and not self.tool.endswith("cage") and len(self.held) == 1
        return replace(self._redrawn(self.tool, self.held, ()) if stub else self, tool=tool, held=())

    def with_table(self, kind: str) -> Sketch:
        """Each table has a whole draft of its own. A new one starts with the givens, lines and killer cages."""
        if kind == self.kind:
            return self
        old = self.taking(self.tool)
        shelf = {Sketch(draft).kind: draft for draft in self.shelved}
        if old.draft != Draft(rules=_empty_table(self.kind)):
            shelf[self.kind] = old.draft
        if kind in shelf:
            draft = shelf.pop(kind)
            remark = "This is the draft that you left on this table."
        else:
            draft = old._with_rules(TABLES, _empty_table(kind)).draft
            remark = ""
        new = replace(Sketch.of(draft), shelved=tuple(shelf.values()), remark=remark)
        return replace(new, grid_text=self.grid_text, file=self.file, wrote=self.wrote)

    def with_game(self, game: Rule) -> Sketch:
        """A ball may cover a given of its own value. The given is still there when the ball moves on."""
        givens = grid_of(self.draft.givens)
        balls = game.fixed()
        for cell in sorted(balls.keys() & givens.keys()):
            if balls[cell] not in (givens[cell], self.game.fixed().get(cell)):
                raise PuzzleError(
                    f"{cell} holds {a(givens[cell])}, but {self.tool} is {a(balls[cell])}. Erase the given first."
                )
        sketch = self._with_rules(TABLES, [game])
        uncovered = sorted((self.game.fixed().keys() - balls.keys()) & givens.keys())
        return replace(sketch, remark=f"The given on {listed(uncovered)} stays.") if uncovered else sketch

    def with_givens(self, givens: Grid) -> Sketch:
        """A whole grid. The balls stand for their own digits, so that none is left behind when a ball moves."""
        balls = self.game.fixed() if self.game else {}
        under = sorted(balls.keys() & givens.keys())
        for cell in under:
            if balls[cell] != givens[cell]:
                raise PuzzleError(f"The grid has {a(givens[cell])} on {cell}, where the ball is {a(balls[cell])}.")
        sketch = self._with_givens({cell: digit for cell, digit in givens.items() if cell not in balls})
        return replace(sketch, remark=f"The balls stand for the digits on {listed(under)}." if under else "")

    def with_arrow(self, way: Direction) -> Sketch:
        return self.with_game(self.editing.with_arrow(self.game, next(iter(self.held), None), way))

    def with_sum(self, text: str) -> Sketch:
        if not self.cage:
            raise PuzzleError("Click a cage first, with the killer cage tool.")
        text = text.strip()
        good = text in map(str, range(1, 46))
        summed = Killer(self.cage.cells, int(text) if good else None)
        cages = (summed if rule is self.cage else rule for rule in self.draft.rules if isinstance(rule, Killer))
        elsewhere = self.bad_sum if self.bad_sum and self.bad_sum[0] not in self.held else None
        bad_sum = elsewhere if good or not text else (min(self.held), text)
        return replace(self._with_rules(Killer, cages), bad_sum=bad_sum)

    def typed(self, cell: Cell, key: str) -> Sketch:
        """A digit or Delete: for the sum of the cage in hand, or else for the cell."""
        if self.cage:
            tens = self.sum_text if len(self.sum_text) == 1 else ""
            return self.with_sum("" if key == "Delete" else tens + key)
        return self.taking(self.tool)._erased(cell) if key in ("Delete", "0") else self._given(cell, int(key))

    def clicked(self, cell: Cell, digit: int | None) -> Sketch:
        if self.tool in self._drawing_tools:
            return self._caging(cell) if self.tool.endswith("cage") else self._lining(cell)
        if self.tool == "erase":
            return self._erased(cell)
        if self.tool != "given":
            game, held = self.editing.clicked(self.game, self.tool, cell, self.held)
            return replace(self.with_game(game), held=held)
        if digit is None:
            return self
        if grid_of(self.draft.givens).get(cell) == digit and not self._has_ball_digit(cell):
            return self._erased(cell)
        return self._given(cell, digit)

    def dragged(self, cells: Cells, way: Direction) -> Iterator[Sketch]:
        """Each stage of a drag. A line ends with it, and a cage stays in hand."""
        sketch = self.taking(self.tool)
        if self.tool in self._drawing_tools:
            caging = self.tool.endswith("cage")
            for cell in dict.fromkeys(cells) if caging else cells:
                sketch = sketch if caging and cell in sketch.held else sketch.clicked(cell, None)
                yield sketch if caging else sketch.taking(self.tool)
        elif self.tool not in SUDOKU_TOOLS:
            game, held = self.editing.dragged(self.game, self.tool, cells, way)
            yield replace(self.with_game(game), held=held)

    def _has_ball_digit(self, cell: Cell) -> bool:
        return bool(self.game) and cell in self.game.fixed()

    def _given(self, cell: Cell, digit: int) -> Sketch:
        if self._has_ball_digit(cell):
            raise PuzzleError(f"{cell} holds a ball, which is a given already.")
        return self._with_givens({**grid_of(self.draft.givens), cell: digit})

    def _with_givens(self, givens: Grid) -> Sketch:
        return replace(self, draft=replace(self.draft, givens=grid_text(givens)))

    def _with_rules(self, kind: Any, rules: Iterable[Rule]) -> Sketch:
        """With these rules in place of all of this kind. A clue that goes takes its off switch along."""
        old = self.draft
        new = replace(old, rules=(*(rule for rule in old.rules if not isinstance(rule, kind)), *rules))
        return replace(self, draft=replace(new, off=old.off - (_names(old) - _names(new))) if old.off else new)

    def _erased(self, cell: Cell) -> Sketch:
        givens = grid_of(self.draft.givens)
        if cell in givens and not self._has_ball_digit(cell):
            return self._with_givens({other: digit for other, digit in givens.items() if other != cell})
        if self.game and (game := self.editing.without_ball(self.game, cell)) != self.game:
            return self.with_game(game)
        for tool in self._drawing_tools:
            if group := next((group for group in self._groups(tool) if cell in group), None):
                return self._redrawn(tool, group, ())
        if self.game and (game := self.editing.without_fitting(self.game, cell)) != self.game:
            return self.with_game(game)
        raise PuzzleError(f"There is nothing to erase on {cell}.")

    # Lines and cages

    @property
    def _drawing_tools(self) -> tuple[str, ...]:
        return (*LINES, "killer cage", *(self.editing.GROUPS if self.game else ()))

    def _joins(self, cell: Cell) -> bool:
        return self.tool in SUDOKU_TOOLS or bool(self.editing.joins(self.game, self.tool, self.held, cell))

    def _holding(self, cells: Cells) -> Sketch:
        return replace(self._redrawn(self.tool, self.held, cells), held=cells)

    def _lining(self, cell: Cell) -> Sketch:
        if self.held[-1:] == (cell,) or not self._joins(cell):
            return self.taking(self.tool)
        if not self.held:
            return self._starting(cell)
        steps = straight(self.held[-1], cell, diagonal=self.tool in LINES)
        if not steps:
            raise PuzzleError(f"{cell} is not in line with {self.held[-1]}. To start another line, press Finish first.")
        sketch = self._holding(self.held + steps)
        if sum(cell in line for line in sketch._groups(self.tool)) > 1:
            return replace(sketch, remark=f"Two separate lines now share {cell}.")
        return sketch

    def _starting(self, cell: Cell) -> Sketch:
        """From the end of a line, go on with that line."""
        for line in self._groups(self.tool):
            if (cell == line[0]) != (cell == line[-1]):
                sketch = replace(self, held=line)._holding(line if cell == line[-1] else line[::-1])
                return replace(sketch, remark=f"This goes on with the line that ended on {cell}.")
        sketch = self._holding((cell,))
        if any(cell in line for line in self._groups(self.tool)):
            return replace(sketch, remark=f"This is a separate line, which shares {cell}.")
        return sketch

    def _caging(self, cell: Cell) -> Sketch:
        if cell in self.held:
            return self._holding(tuple(other for other in self.held if other != cell))
        other = next((cage for cage in self._groups(self.tool) if cell in cage), None)
        if other and not (self.held and self.tool == "killer cage"):  # killer cages may overlap
            return replace(self, held=other)
        if self._joins(cell):
            return self._holding((*self.held, cell))
        return replace(self.taking(self.tool)._holding((cell,)), remark=f"{cell} starts another cage.")

    def _groups(self, tool: str) -> list[Cells]:
        """The lines or cages that this tool draws."""
        if tool in LINES:
            return [rule.line for rule in self.draft.rules if isinstance(rule, LINES[tool])]
        if tool == "killer cage":
            return [rule.cells for rule in self.draft.rules if isinstance(rule, Killer)]
        return list(getattr(self.game, self.editing.GROUPS[tool]))

    def _redrawn(self, tool: str, old: Cells, new: Cells) -> Sketch:
        """With one line or cage changed. No `old` cells adds one, and no `new` cells removes one."""
        groups = self._groups(tool)
        at = max((n for n, group in enumerate(groups) if old and group == old), default=len(groups))
        groups[at : at + 1] = [new]
        if tool == "killer cage":
            totals = [*(rule.total for rule in self.draft.rules if isinstance(rule, Killer)), None]
            cages = (Killer(cells, total) for cells, total in zip(groups, totals, strict=False) if cells)
            return self._with_rules(Killer, cages)
        kept = tuple(filter(None, groups))
        if tool in LINES:
            return self._with_rules(LINES[tool], map(LINES[tool], kept))
        return self.with_game(replace(self.game, **{self.editing.GROUPS[tool]: kept}))


def _empty_table(kind: str) -> tuple[Rule, ...]:
    return (GAMES[kind].part("editing").EMPTY,) if kind in GAMES else ()


def _names(draft: Draft) -> set[str]:
    """All that an off switch may name."""
    names = set()
    for rule in draft.rules:
        for clue in rule.clues():
            names |= {clue.name, clue.rule}
    return names
