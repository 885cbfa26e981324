"""The editor's tools: what a click does to a draft, while a line or cage may be half drawn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from poolkit.board.strokes import HOW_TO_DRAW, straight
from poolkit.english import a
from poolkit.errors import PuzzleError
from poolkit.files import Draft
from poolkit.games import GAMES
from poolkit.grid import Cell, Direction, Grid, grid_of, grid_text
from poolkit.rule import Rule
from poolkit.sudoku import Entropic, Killer, Renban

Cells = tuple[Cell, ...]

SUDOKU_TOOLS = {
    "given": "Choose a digit, then click cells. Click again to take it out.",
    "renban": HOW_TO_DRAW,
    "entropic": HOW_TO_DRAW,
    "killer cage": "Click the cage's cells, type its sum, then press Finish. Click a finished cage to change it.",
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

    @staticmethod
    def of(draft: Draft) -> Sketch:
        """A line or cage with no cells could never be clicked, so it goes."""
        sketch = Sketch(replace(draft, rules=tuple(rule for rule in draft.rules if getattr(rule, "cells", True))))
        for tool in sketch._drawing_tools:
            sketch = sketch._redrawn(tool, (), ())
        return Sketch(sketch.draft, next(iter(sketch.tools)))

    @property
    def game(self) -> Any:
        """The rule that holds the table, if there is one."""
        return next((rule for rule in self.draft.rules if isinstance(rule, TABLES)), None)

    @property
    def kind(self) -> str:
        return next((kind for kind, game in GAMES.items() if isinstance(self.game, game.rule)), "none")

    @property
    def editing(self) -> Any:
        return self.game and GAMES[self.kind].editing

    @property
    def tools(self) -> dict[str, str]:
        """Each tool, and how to use it."""
        return {**(self.editing.TOOLS if self.game else {}), **SUDOKU_TOOLS}

    @property
    def cage(self) -> Killer | None:
        """The killer cage in hand."""
        cages = (rule for rule in self.draft.rules if isinstance(rule, Killer) and rule.cells == self.held)
        return next(cages, None) if self.tool == "killer cage" else None

    def taking(self, tool: str) -> Sketch:
        """Finish what is in hand. A line that never left its first cell goes."""
        stub = self.tool in self._drawing_tools and not self.tool.endswith("cage") and len(self.held) == 1
        return Sketch((self._redrawn(self.tool, self.held, ()) if stub else self).draft, tool)

    def with_table(self, kind: str) -> Sketch:
        """An empty table in place of the present one. Givens, lines and killer cages stay."""
        empty = [GAMES[kind].editing.EMPTY] if kind in GAMES else []
        return Sketch.of(self.taking(self.tool)._with_rules(TABLES, empty).draft)

    def with_game(self, game: Rule) -> Sketch:
        """A ball replaces a given of its own value, which is how an imported link holds it."""
        givens, balls = grid_of(self.draft.givens), game.fixed()
        for cell in balls.keys() - self.game.fixed().keys():
            if givens.get(cell, balls[cell]) != balls[cell]:
                raise PuzzleError(
                    f"{cell} holds {a(givens[cell])}, but {self.tool} is {a(balls[cell])}. Erase the given first."
                )
        return self._with_rules(TABLES, [game])._with_givens({c: d for c, d in givens.items() if balls.get(c) != d})

    def with_arrow(self, way: Direction) -> Sketch:
        return self.with_game(self.editing.with_arrow(self.game, next(iter(self.held), None), way))

    def with_sum(self, text: str) -> Sketch:
        if not self.cage:
            raise PuzzleError("Click a cage first, with the killer cage tool.")
        if text.strip() not in ("", *map(str, range(1, 46))):
            raise PuzzleError("A cage's sum is a number from 1 to 45. Leave the box empty for a cage with none.")
        summed = Killer(self.held, int(text) if text.strip() else None)
        cages = (summed if rule is self.cage else rule for rule in self.draft.rules if isinstance(rule, Killer))
        return self._with_rules(Killer, cages)

    def clicked(self, cell: Cell, digit: int) -> Sketch:
        if self.tool in self._drawing_tools:
            return self._caging(cell) if self.tool.endswith("cage") else self._lining(cell)
        if self.tool == "erase":
            return self._erased(cell)
        if self.tool != "given":
            game, held = self.editing.clicked(self.game, self.tool, cell, self.held)
            return replace(self.with_game(game), held=held)
        givens = dict(grid_of(self.draft.givens))
        if givens.pop(cell, None) == digit:
            return self._with_givens(givens)
        if self.game and cell in self.game.fixed():
            raise PuzzleError(f"{cell} holds a ball, which is a given already.")
        return self._with_givens({**givens, cell: digit})

    def _with_givens(self, givens: Grid) -> Sketch:
        return replace(self, draft=replace(self.draft, givens=grid_text(givens)))

    def _with_rules(self, kind: Any, rules: Iterable[Rule]) -> Sketch:
        """With these rules in place of all of this kind. A clue that goes takes its off switch along."""
        old = self.draft
        new = replace(old, rules=(*(rule for rule in old.rules if not isinstance(rule, kind)), *rules))
        return replace(self, draft=replace(new, off=old.off - (_names(old) - _names(new))) if old.off else new)

    def _erased(self, cell: Cell) -> Sketch:
        if cell in (givens := grid_of(self.draft.givens)):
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
        steps = straight(self.held[-1], cell, diagonal=self.tool in LINES) if self.held else (cell,)
        if not steps:
            raise PuzzleError(f"{cell} is not in line with {self.held[-1]}. To start another line, press Finish first.")
        return self._holding(self.held + steps)

    def _caging(self, cell: Cell) -> Sketch:
        if cell in self.held:
            return self._holding(tuple(other for other in self.held if other != cell))
        other = next((cage for cage in self._groups(self.tool) if cell in cage), None)
        if other and not (self.held and self.tool == "killer cage"):  # killer cages may overlap
            return replace(self, held=other)
        return self._holding((*self.held, cell)) if self._joins(cell) else self.taking(self.tool)._holding((cell,))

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


def _names(draft: Draft) -> set[str]:
    return {name for rule in draft.rules for clue in rule.clues() for name in (clue.name, clue.rule)}
