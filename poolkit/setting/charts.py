"""Pictures of what each clause prunes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell
from poolkit.pictures.scene import Area, Mark, Scene
from poolkit.pictures.theme import mixed
from poolkit.puzzle import Puzzle
from poolkit.setting.clauses import Trials
from poolkit.solves.explain import Walk
from poolkit.solves.tables import clause_of
from poolkit.support.grammar import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CAPTIONS = {
    "alone": "How many candidates each clause removes from each cell, given only the clauses that it builds on.",
    "without": "How many candidates come back to each cell when one clause is off.",
}
_CORNERS = ((-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5))
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # safe for colour blindness


def heat_maps(puzzle: Puzzle, column: Literal["alone", "without"] = "alone", *, timeout: float | None = 120) -> Figure:
    """A column of `pruning`, cell by cell: one board for each clause."""
    from poolkit.pictures.sheets import contact_sheet

    if column not in _CAPTIONS:
        raise PuzzleError(f"A heat map shows 'alone' or 'without', not {quoted(column)}.")
    trials = Trials(puzzle, timeout)
    count_for, fate = (trials.alone, "removed") if column == "alone" else (trials.without, "back")
    scenes = []
    for number, clause in puzzle.clauses.items():
        counts = count_for(number)
        caption = f"{counted(sum(counts.values()), 'candidate')} {fate}."
        if column == "without" and trials.candidates(puzzle.without(number)).status == "none":
            caption = "No solution is left."
        # The counts stand where digits would, so the givens are left out.
        shown = {cell: count for cell, count in counts.items() if count}
        title = f"{number}: {clause.says}"
        scenes.append(Scene(_heat(puzzle, shown), shown, title=title, caption=caption, used=frozenset()))
    if not scenes:
        raise PuzzleError("This puzzle is plain sudoku, so it has no clause to switch off.")
    return contact_sheet(scenes, columns=3, theme="plain", title=puzzle.title, caption=_CAPTIONS[column])


def _heat(puzzle: Puzzle, counts: Mapping[Cell, int]) -> tuple[Mark, ...]:
    marks = [*puzzle.scenery]
    for cell in counts:
        square = tuple((cell.row + down, cell.column + right) for down, right in _CORNERS)
        marks.append(Area(square, mixed("#fff3c4", "#e8590c", (counts[cell] - 1) / 8)))
    return tuple(marks)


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
