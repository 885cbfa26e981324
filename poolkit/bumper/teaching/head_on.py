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
    on_arrows: list[Shot]  # those that follow an arrow that is drawn

    def scene(self) -> Scene:
        balls = Shade(tuple(shot.start for shot in self), "focus")
        trails = (mark for shot in self for mark in shot.marks())
        caption = f"This grid has {counted(len(self), 'shot')} with English head on at a wall (3.4.4)."
        told = []
        for shot in self:
            arrow = "a drawn arrow" if shot in self.on_arrows else "no drawn arrow"
            told.append(f"{capital(shot.phrase)} follows {arrow}.")
        return self.solved.marked(balls, *trails, caption=" ".join((caption, *told)))


def head_on_shots(puzzle: Puzzle, grid: str | Grid | None = None) -> HeadOnShots:
    """Every shot that would fit the solution, or this grid, but for 3.4.4: from any ball, along an arrow or not."""
    from poolkit.smt.solve import solve

    game = checked(puzzle).rule(BumperPool)
    if grid is None:
        result = solve(puzzle)
        if result.status == "none" and "3.4.4" in puzzle.clauses:  # a drawn arrow may need such a shot
            result = solve(puzzle.without("3.4.4"))
        if result.status != "unique":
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
    drawn = {(arrow.ball.cell, arrow.direction) for arrow in game.arrows}
    found.on_arrows = [shot for shot in found if (shot.start, shot.arrow) in drawn]
    found.solved = puzzle.scene().holding(digits)
    return found
