"""The editor's tools: what a click does to a draft, while a line or cage may be half drawn."""

from __future__ import annotations

from dataclasses import dataclass, replace

from poolkit.board.strokes import straight
from poolkit.bumper import BumperPool
from poolkit.errors import PuzzleError
from poolkit.files.draft import Draft
from poolkit.grid import Cell, grid_of
from poolkit.pictures.shown import Shown
from poolkit.scene import Scene, Shade
from poolkit.snooker import Snooker
from poolkit.snooker.pieces import VALUES
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.widgets import edits

Cells = tuple[Cell, ...]

_LINE = "Click the line's cells in order; a straight stretch needs only its ends. Click the last again to finish."
_BALL = "Click a cell to put a ball there or select one, then press its arrows. A second click gives it this colour."
SUDOKU_TOOLS = {
    "given": "Choose a digit, then click cells. Click again to take it out.",
    "renban": _LINE,
    "entropic": _LINE,
    "killer cage": "Click the cage's cells, type its sum, then press Finish. Click a finished cage to change it.",
    "erase": "Click a cell to erase one thing there: a given first, then a ball, line, cage or obstacle.",
}
TABLE_TOOLS: dict[str, dict[str, str]] = {
    "none": {},
    "bumper": {
        "bumper": "Click to put a bumper on a cell, or take it off.",
        "hole": "Click to put a hole on a cell, or take it off.",
        "red ball": _BALL,
        "white ball": _BALL,
    },
    "snooker": {
        "corners": "Click two opposite corners of the table.",
        "pocket": "Click to put a pocket on a cell, or take it off.",
        "pocket cage": "Click a pocket, then the other cells of its cage. Clicking another pocket starts its cage.",
        "white line": _LINE,
        **{colour: f"Click the cell of the {colour} ball ({value})." for colour, value in VALUES.items()},
    },
}
LINES: dict[str, type[Renban | Entropic]] = {"renban": Renban, "entropic": Entropic}
GROUPS = (*LINES, "white line", "killer cage", "pocket cage")


@dataclass(frozen=True)
class Sketch(Shown):
    """`held` is what the tool has in hand: the line or cage being drawn, the selected ball, or a first corner."""

    draft: Draft
    tool: str = "given"
    held: Cells = ()

    @staticmethod
    def of(draft: Draft) -> Sketch:
        """A line or cage with no cells could never be clicked, so it goes."""
        draft = replace(draft, rules=tuple(rule for rule in draft.rules if getattr(rule, "cells", True)))
        for tool in ("white line", "pocket cage") if edits.kind_of(draft) == "snooker" else ():
            draft = _redrawn(draft, tool, (), ())
        return Sketch(draft, next(iter(TABLE_TOOLS[edits.kind_of(draft)]), "given"))

    @property
    def tools(self) -> dict[str, str]:
        """Each tool, and how to use it."""
        return TABLE_TOOLS[edits.kind_of(self.draft)] | SUDOKU_TOOLS

    @property
    def cage(self) -> Killer | None:
        """The killer cage in hand."""
        cages = (rule for rule in self.draft.rules if isinstance(rule, Killer) and rule.cells == self.held)
        return next(cages, None) if self.tool == "killer cage" else None

    def scene(self) -> Scene:
        scene = self.draft.scene()
        return replace(scene, marks=(*scene.marks, Shade(self.held, "focus")))

    def taking(self, tool: str) -> Sketch:
        """Finish what is in hand. A line that never left its first cell goes."""
        stub = self.tool in (*LINES, "white line") and len(self.held) == 1
        return Sketch(_redrawn(self.draft, self.tool, self.held, ()) if stub else self.draft, tool)

    def with_table(self, kind: str) -> Sketch:
        return Sketch.of(edits.with_table(self.taking(self.tool).draft, kind))

    def with_sum(self, text: str) -> Sketch:
        if not self.cage:
            raise PuzzleError("Click a cage first, with the killer cage tool.")
        if text.strip() not in ("", *map(str, range(1, 46))):
            raise PuzzleError("A cage's sum is a number from 1 to 45. Leave the box empty for a cage with none.")
        summed = Killer(self.held, int(text) if text.strip() else None)
        cages = (summed if rule is self.cage else rule for rule in self.draft.rules if isinstance(rule, Killer))
        return replace(self, draft=edits.with_rules(self.draft, Killer, cages))

    def clicked(self, cell: Cell, digit: int) -> Sketch:
        draft, tool = self.draft, self.tool
        if tool in GROUPS:
            return self._caging(cell) if tool.endswith("cage") else self._lining(cell)
        if tool.endswith(" ball"):
            if cell in self.held or cell not in edits.rule_of(draft, BumperPool).cells():
                draft = edits.with_pool_ball(draft, cell, tool.removesuffix(" ball"))
            return Sketch(draft, tool, (cell,))
        if tool == "corners":
            if not self.held:
                return replace(self, held=(cell,))
            draft = edits.changed(draft, edits.rule_of(draft, Snooker), table=(self.held[0], cell))
        elif tool == "given":
            draft = edits.with_given(draft, cell, None if grid_of(draft.givens).get(cell) == digit else digit)
        elif tool == "pocket":
            draft = edits.with_pocket(draft, cell)
        elif tool in VALUES:
            draft = edits.with_snooker_ball(draft, cell, tool)
        else:
            draft = self._erased(cell) if tool == "erase" else edits.with_obstacle(draft, cell, tool)
        return Sketch(draft, tool)

    def _holding(self, cells: Cells) -> Sketch:
        return Sketch(_redrawn(self.draft, self.tool, self.held, cells), self.tool, cells)

    def _lining(self, cell: Cell) -> Sketch:
        white = self.tool == "white line"
        if self.held[-1:] == (cell,):
            return self.taking(self.tool)
        if white:
            edits.check_on_table(edits.rule_of(self.draft, Snooker), [cell])
        steps = straight(self.held[-1], cell, diagonal=not white) if self.held else (cell,)
        if not steps:
            raise PuzzleError(f"{cell} is not in line with {self.held[-1]}. To start another line, press Finish first.")
        return self._holding(self.held + steps)

    def _caging(self, cell: Cell) -> Sketch:
        if cell in self.held:
            return self._holding(tuple(other for other in self.held if other != cell))
        pocketed = self.tool == "pocket cage"
        other = next((cage for cage in _groups(self.draft, self.tool) if cell in cage), None)
        if other and (pocketed or not self.held):  # killer cages may overlap
            return replace(self, held=other)
        pockets = edits.rule_of(self.draft, Snooker).pockets if pocketed else ()
        if cell in pockets and set(pockets) & set(self.held):
            return self.taking(self.tool)._holding((cell,))
        return self._holding((*self.held, cell))

    def _erased(self, cell: Cell) -> Draft:
        draft = self.draft
        if cell in grid_of(draft.givens):
            return edits.with_given(draft, cell, None)
        game = next((rule for rule in draft.rules if isinstance(rule, BumperPool | Snooker)), None)
        if game and len(balls := tuple(ball for ball in game.balls if cell not in ball)) < len(game.balls):
            return edits.changed(draft, game, balls=balls)
        for tool in (tool for tool in GROUPS if tool in self.tools):
            if group := next((group for group in _groups(draft, tool) if cell in group), None):
                return _redrawn(draft, tool, group, ())
        if isinstance(game, Snooker) and cell in game.pockets:
            return edits.with_pocket(draft, cell)
        if isinstance(game, BumperPool) and cell in game.table.bumpers | game.table.holes:
            return edits.with_obstacle(draft, cell, "hole" if cell in game.table.holes else "bumper")
        raise PuzzleError(f"There is nothing to erase on {cell}.")


def _groups(draft: Draft, tool: str) -> list[Cells]:
    """The lines or cages that this tool draws."""
    if tool in LINES:
        return [rule.line for rule in draft.rules if isinstance(rule, LINES[tool])]
    if tool == "killer cage":
        return [rule.cells for rule in draft.rules if isinstance(rule, Killer)]
    game = edits.rule_of(draft, Snooker)
    return list(game.white_lines if tool == "white line" else game.cages)


def _redrawn(draft: Draft, tool: str, old: Cells, new: Cells) -> Draft:
    """With one line or cage changed. No `old` cells adds one, and no `new` cells removes one."""
    groups = _groups(draft, tool)
    at = max((n for n, group in enumerate(groups) if old and group == old), default=len(groups))
    groups[at : at + 1] = [new]
    if tool == "killer cage":
        totals = [*(rule.total for rule in draft.rules if isinstance(rule, Killer)), None]
        cages = (Killer(cells, total) for cells, total in zip(groups, totals, strict=False) if cells)
        return edits.with_rules(draft, Killer, cages)
    kept = tuple(filter(None, groups))
    if tool in LINES:
        return edits.with_rules(draft, LINES[tool], map(LINES[tool], kept))
    return edits.changed(draft, edits.rule_of(draft, Snooker), **{"cages" if "cage" in tool else "white_lines": kept})
