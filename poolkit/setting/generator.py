"""Make a puzzle: lay clues on a random grid, take givens away, and keep it if it grades as asked.

Givens go back until the walk has that grade, and it starts again if that makes it too easy. Z3 is asked only
yes-or-no questions, with no time limit, so that a seed gives the same puzzle on any machine.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from random import Random

from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.games import GAMES, Game
from poolkit.grid import Cell, Grid, grid_of, grid_text
from poolkit.puzzle import Puzzle
from poolkit.reasoning.idea import Level
from poolkit.reasoning.sheet import Book
from poolkit.setting.bare import bare
from poolkit.setting.gentle import gentle
from poolkit.setting.trying import sound
from poolkit.solves.highlights import GRADES, graded
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.walker import walk_from
from poolkit.sudoku.random_grids import shuffled
from poolkit.support.deadline import Deadline

DIFFICULTIES = ("gentle", *GRADES[:3])
MOST_WHAT_IFS = 15  # beyond this a hard puzzle is a chore


def generate(
    game: str,
    seed: int,
    difficulty: str = "medium",
    *,
    needs: str | None = None,
    givens: int | None = None,
    progress: Callable[[str], object] | None = None,
) -> Puzzle:
    """A puzzle with one solution and, for Snooker, one frame. The same arguments give the same puzzle.

    A gentle one can't be solved without the clause that it `needs`, such as "3.4". With `givens`, it has at most
    that many, and its guide needs no search. If no such puzzle turns up, a PuzzleError.
    """
    for value, known in ((game, GAMES), (difficulty, DIFFICULTIES)):
        if value not in known:
            raise PuzzleError(f"{quoted(value)} is not one of {', '.join(known)}.{near_miss(str(value), known)}")
    if givens is not None and (givens not in range(82) or difficulty == "gentle"):
        problem = "a gentle puzzle needs many" if givens in range(82) else f"{quoted(givens)} is not from 0 to 81"
        raise PuzzleError(f"givens: {problem}.")
    rng = Random(f"{game} {seed}")
    say = progress or (lambda line: None)
    if difficulty == "gentle":
        puzzle = gentle(GAMES[game], rng, None if needs is None else str(needs).upper(), say)
    elif needs is None and givens is not None:
        puzzle = bare(GAMES[game], rng, difficulty, givens, say)
    elif needs is None:
        puzzle = _graded_as(GAMES[game], rng, difficulty, say)
    else:
        raise PuzzleError(f"Only a gentle puzzle is set round a clause. Ask for gentle, not {difficulty}.")
    source = "poolkit's own grid, not a published puzzle"
    return replace(puzzle, title=f"{GAMES[game].name} {seed} ({difficulty})", author="poolkit", source=source)


def _graded_as(game: Game, rng: Random, difficulty: str, say: Callable[[str], object]) -> Puzzle:
    layouts_tried = count(1)
    while True:
        laid = game.part("generator").lay(rng)
        if not laid or not sound(*laid):
            continue
        full, grid = laid
        say(f"Layout {next(layouts_tried)}: taking givens away")
        cells = shuffled(rng, grid_of(full.givens))
        barest = _thinned(full, grid, cells)
        if puzzle := _tuned(barest, grid, cells, difficulty, say):
            return puzzle


def _thinned(puzzle: Puzzle, grid: Grid, cells: list[Cell]) -> Puzzle:
    """Take away every given that can go: whole handfuls at first, then one by one."""
    fewer = _with_givens(puzzle, grid, grid_of(puzzle.givens).keys() - set(cells))
    if len(cells) <= 16 and sound(fewer, grid):
        return fewer
    if len(cells) < 2:
        return puzzle
    half = len(cells) // 2
    puzzle = _thinned(puzzle, grid, cells[:half])
    return _thinned(puzzle, grid, cells[half:])


def _with_givens(puzzle: Puzzle, grid: Grid, cells: Iterable[Cell]) -> Puzzle:
    return replace(puzzle, givens=grid_text({cell: grid[cell] for cell in cells}))


def _tuned(puzzle: Puzzle, grid: Grid, cells: list[Cell], wanted: str, say: Callable[[str], object]) -> Puzzle | None:
    """Hand givens back until the puzzle is no harder than wanted; None if it is then too easy."""
    while True:
        givens = grid_of(puzzle.givens)
        grade, stuck = _grade(puzzle, wanted)
        say(f"  {len(givens)} givens: {grade or 'too hard'}")
        if grade:
            return puzzle if grade == wanted else None
        # Help where the walk was stuck. On a Snooker table only cells off the path can be givens.
        helpful = [cell for cell in cells if cell not in givens and cell not in stuck]
        if not helpful:
            return None
        puzzle = _with_givens(puzzle, grid, [*givens, helpful[0]])


def _grade(puzzle: Puzzle, ceiling: str) -> tuple[str | None, Grid]:
    """The grade, or None as soon as the walk passes the ceiling; and the digits placed by then."""
    steps = []
    book = Book(puzzle)
    for step in walk_from(book.start(), Hindsight(book, Deadline(None)), supposing=ceiling != GRADES[0]):
        steps.append(step)
        if step.level > Level.LOCKED:
            too_long = sum(bool(each.chain) for each in steps) > MOST_WHAT_IFS
            if too_long or GRADES.index(graded(steps).name) > GRADES.index(ceiling):
                return None, step.before.grid
    end = steps[-1].after if steps else book.start()
    return (None, end.grid) if end.marks_left else (graded(steps).name, {})
