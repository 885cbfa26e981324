"""The shots that 3.4.4 forbids. Zombie Hunter hid one in the published puzzle."""

from dataclasses import replace

from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Shot
from poolkit.errors import PuzzleError
from poolkit.grid import Direction, Grid, grid_of
from poolkit.pictures.scene import Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle, checked
from poolkit.support.grammar import capital, counted


class HeadOnShots(list[Shot], Shown):
    """A list that draws itself on the solved grid."""

    solved: Scene

    def scene(self) -> Scene:
        balls = Shade(tuple(shot.start for shot in self), "focus")
        trails = (mark for shot in self for mark in shot.marks())
        caption = f"This grid has {counted(len(self), 'shot')} with English head on at a wall (3.4.4)."
        told = (f"{capital(shot.phrase)}." for shot in self)
        return self.solved.marked(balls, *trails, caption=" ".join((caption, *told)))


def head_on_shots(puzzle: Puzzle, grid: str | Grid | None = None) -> HeadOnShots:
    """Every shot that would fit the solution, or this grid, but for 3.4.4: from any ball, along an arrow or not."""
    from poolkit.smt.solve import solve

    game = checked(puzzle).rule(BumperPool)
    if grid is None:
        if (result := solve(puzzle)).status != "unique":
            raise PuzzleError(f"{result.text} Pass the grid to look in as well.")
        grid = result.solutions[0]
    digits = grid_of(grid)
    table = game.table_for(puzzle.off)
    strict = replace(table, off=table.off - {"3.4.4"})
    free = table.without("3.4.4")
    found = HeadOnShots()
    for cell in game.cells():
        for way in Direction:
            for shot in free.shots(cell, way):
                fits = digits.get(cell) == shot.length == digits.get(shot.end)
                if fits and shot not in strict.shots(cell, way):
                    found.append(shot)
    found.solved = puzzle.scene().holding(digits)
    return found
