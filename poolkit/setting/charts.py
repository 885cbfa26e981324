"""Pictures of what each clause prunes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell
from poolkit.pictures.scene import Area, Scene
from poolkit.pictures.theme import mixed
from poolkit.puzzle import Puzzle
from poolkit.setting.clauses import Trials
from poolkit.solves.explain import Walk
from poolkit.solves.tables import clause_of
from poolkit.support.grammar import counted, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import Series

    from poolkit.pictures.drawable import HasScene

_CAPTIONS = {
    "alone": ("How many candidates each clause removes from each cell, given only those that it builds on.", "removed"),
    "without": ("How many candidates come back to each cell when one clause is off.", "back"),
    "allows": ("How many candidates each cell loses when one clause is off.", "allowed"),
}
_CORNERS = ((-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5))
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # safe for colour blindness


def heat_maps(
    puzzle: Puzzle, column: Literal["alone", "without", "allows"] = "alone", *, timeout: float | None = 120
) -> Figure:
    """A column of `pruning`, cell by cell: one board for each clause that scores in it."""
    from poolkit.pictures.sheets import contact_sheet

    if column not in _CAPTIONS:
        raise PuzzleError(f"A heat map shows 'alone', 'without' or 'allows', not {quoted(column)}.")
    trials = Trials(puzzle, timeout)
    if not puzzle.clauses:
        raise PuzzleError("This puzzle is plain sudoku, so it has no clause to switch off.")
    caption, fate = _CAPTIONS[column]
    scenes = []
    blank = []
    for number, clause in puzzle.clauses.items():
        counts = getattr(trials, column)(number)
        if total := sum(counts.values()):
            words = {"title": f"{number}: {clause.says}", "caption": f"{counted(total, 'candidate')} {fate}."}
            scenes.append(_heat(puzzle.scene(), counts, hottest=9).marked(**words))
        elif column == "without" and trials.candidates(puzzle.without(number)).status == "none":
            caption += f" No solution is left without {number}."
        else:
            blank.append(number)
    if blank:
        caption += f" There are none for {listed(blank, most=len(blank))}."
    boards = scenes or [replace(puzzle.scene(), title="", caption="")]
    return contact_sheet(boards, columns=min(3, len(boards)), theme="plain", title=puzzle.title, caption=caption)


def heat_map(board: HasScene, counts: Mapping[Any, int] | Series[int], *, title: str = "") -> Figure:
    """Counts of your own on a table or a puzzle, such as a pandas Series by the names of cells."""
    from poolkit.pictures.drawable import scene_of
    from poolkit.pictures.figure import draw

    if not hasattr(counts, "items"):
        raise PuzzleError(f"{quoted(counts)} is not a count for each cell, such as {{'R1C4': 3}}.")
    by_cell: dict[Cell, int] = {}
    for name, count in counts.items():
        if not isinstance(count, Real) or count not in range(1000):
            raise PuzzleError(f"The count {quoted(count)} for {name} is not a whole number from 0 to 999.")
        by_cell[Cell.of(str(name))] = int(float(count))
    scene = _heat(scene_of(board), by_cell, hottest=max([2, *by_cell.values()]))
    return draw(scene, theme="plain", title=title)


def _heat(board: Scene, counts: Mapping[Cell, int], hottest: int) -> Scene:
    """The counts stand where digits would, so the givens are left out."""
    shown = {cell: count for cell, count in counts.items() if count}
    marks = [*board.marks]
    for cell, count in shown.items():
        square = tuple((cell.row + down, cell.column + right) for down, right in _CORNERS)
        marks.append(Area(square, mixed("#fff3c4", "#e8590c", (count - 1) / (hottest - 1))))
    return Scene(tuple(marks), shown, used=frozenset())


def countdown(walk: Walk) -> Figure:
    """The candidates left after each step of a walk, coloured by the clause that the step uses."""
    from matplotlib.ticker import MaxNLocator

    from poolkit.pictures.figure import Picture
    from poolkit.pictures.fonts import fonts_for

    if not isinstance(walk, Walk):
        raise PuzzleError(f"{quoted(walk)} is not a walk. Get one from poolkit.explain().")
    left = [board.marks_left for board in map(walk.board, range(len(walk) + 1))]
    clauses = walk.puzzle.clauses
    used = [clause_of(step) for step in walk]
    rest = "sudoku" if all(step.kind == "direct" for step in walk) else "sudoku, and what-ifs"
    figure = Picture((8, 4), dpi=120, layout="constrained")
    axes = figure.add_subplot(xlabel="Step", ylabel="Candidates left", xmargin=0.01)
    for n, number in enumerate(key for key in (*clauses, "") if key in used):
        steps = [at for at, clause in enumerate(used) if clause == number]
        colour = _COLOURS[n % len(_COLOURS)] if number else "#c8ccd2"
        label = f"{number}: {clauses[number].says}" if number else rest
        axes.bar(steps, [left[at + 1] for at in steps], 1, color=colour, label=label.replace("$", r"\$"), linewidth=0)
    font = fonts_for(walk.puzzle.title, bold=True).properties
    axes.set_title(walk.puzzle.title, loc="left", fontproperties=font, size="large", parse_math=False)
    axes.legend(frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    figure.alt = f"Candidates left: {left[0]} at first, and {left[-1]} after {counted(len(walk), 'step')}."
    return figure
