"""Set a beginner's puzzle round one clause: thin it as far as small ideas reach, then hand back what spoils nothing."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

from poolkit.errors import PuzzleError, quoted
from poolkit.games import Game
from poolkit.grid import CELLS, Cell, Grid, grid_of, grid_text
from poolkit.pictures.scene import Trail
from poolkit.puzzle import Puzzle
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.idea import Finding
from poolkit.reasoning.playing import offers, settled
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.smt.prover import Prover
from poolkit.solves.guide.guide import guide
from poolkit.sudoku.random_grids import shuffled
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import either
from poolkit.support.groups import size

TRIES = 60  # layouts; a clock would make a seed's puzzle depend on the machine
SMALL = 4  # cases that a beginner will check for one idea
FEWEST_IDEAS, ENOUGH_IDEAS, MOST_IDEAS = 5, 7, 16
HANDFUL = 12  # givens
ENOUGH_GIVENS = 28  # with fewer, the singles alone take too long
MOST_FREE_DIGITS = 4  # singles to be had before the first idea
MOST_FIRST_MOVES = 8  # from cell to cell, in the first picture of shots


def gentle(game: Game, rng: Random, needs: str | None, say: Callable[[str], object]) -> Puzzle:
    """Raises PuzzleError if the game has no such clause, or if no layout comes to need it."""
    setter = game.part("gentle")
    if needs not in (None, *setter.CLAUSES):
        raise PuzzleError(f"{game.name} has no clause {quoted(needs)}. A puzzle can need {either(setter.CLAUSES)}.")
    for tried in range(1, TRIES + 1):
        say(f"Layout {tried} of at most {TRIES}")
        while not (laid := setter.lay(rng, needs)):
            pass
        full, grid = laid
        if puzzle := _Layout(game, full, grid, needs).puzzle(rng):
            return puzzle
    wanted = f" that needs {needs}" if needs else ""
    raise PuzzleError(f"No gentle puzzle{wanted} turned up in {TRIES} layouts. Try another seed or clause.")


class _Layout:
    """Clues that fit a grid, and the choice of which digits to give."""

    def __init__(self, game: Game, full: Puzzle, grid: Grid, needs: str | None) -> None:
        self.setter = game.part("gentle")
        self.full = full
        self.grid = grid
        self.needs = needs
        # A learner may not have met the later clauses, so the puzzle must not lean on them.
        later = {*self.setter.LATER} & full.clauses.keys()
        if needs:
            later -= {needs, *full.clauses[needs].builds_on}
        self.taught = full.without(*later)

    def puzzle(self, rng: Random) -> Puzzle | None:
        cells = shuffled(rng, grid_of(self.full.givens))
        if not self._comes_out({*cells}):
            return None
        to_find = self.setter.to_find(self.full, self.grid)
        cells.sort(key=lambda cell: cell not in to_find)
        givens = self._thinned({*cells}, cells)
        if not self._teaches(givens):
            return None
        givens = self._eased(givens, cells[::-1])
        ideas = self._ideas(givens)
        return self._giving(self.full, givens) if _reads_gently(ideas) else None

    def _thinned(self, givens: set[Cell], cells: list[Cell]) -> set[Cell]:
        """Take away each of these that can go, by the handful where they all can."""
        if len(cells) <= HANDFUL and self._comes_out(givens - {*cells}):
            return givens - {*cells}
        if len(cells) < 2:
            return givens
        half = len(cells) // 2
        givens = self._thinned(givens, cells[:half])
        return self._thinned(givens, cells[half:])

    def _eased(self, givens: set[Cell], cells: list[Cell]) -> set[Cell]:
        """Hand back givens that shorten the solve and leave its lesson."""
        ideas = len(self._ideas(givens))
        if ideas < FEWEST_IDEAS:
            return givens
        balls = len(self.full.without("given").fixed)
        for cell in cells:
            if len(givens) + balls >= ENOUGH_GIVENS and ideas <= MOST_IDEAS:
                break
            if cell in givens or not self._teaches(givens | {cell}):
                continue
            left = len(self._ideas(givens | {cell}))
            if left >= min(ideas, ENOUGH_IDEAS):
                givens = givens | {cell}
                ideas = left
        return givens

    def _ideas(self, givens: set[Cell]) -> list[Beat]:
        beats = guide(self._giving(self.full, givens), timeout=None, progress=False)
        return [beat for beat in beats if beat.kind != "routine"]

    def _giving(self, puzzle: Puzzle, givens: set[Cell]) -> Puzzle:
        return replace(puzzle, givens=grid_text({cell: self.grid[cell] for cell in givens}))

    def _comes_out(self, givens: set[Cell]) -> bool:
        """Whether singles and the game's small ideas fill the grid, which then has one frame."""
        sheet = settled(Book(self._giving(self.taught, givens)).start())
        while size(sheet.placed) < len(CELLS):
            if not (small := _small_ideas(sheet)):
                return False
            for finding in small:
                if sheet.is_news(finding):
                    sheet = sheet.taking(finding)
            sheet = settled(sheet)
        puzzle = self._giving(self.full, givens)
        framed = [rule for rule in puzzle.rules if rule.one_play]
        return all(len(list(islice(rule.plays(puzzle, self.grid), 2))) == 1 for rule in framed)

    def _teaches(self, givens: set[Cell]) -> bool:
        """Whether plain sudoku soon stalls, and there is another solution without the clause."""
        puzzle = self._giving(self.full, givens)
        plain = Puzzle(grid_text(puzzle.fixed))
        free = size(settled(Book(plain).start()).placed) - len(puzzle.fixed)
        if free > MOST_FREE_DIGITS:
            return False
        lacking = self.setter.lacking(puzzle, self.grid, self.needs) if self.needs else plain
        return bool(Prover(lacking, Deadline(None)).another(self.grid))


def _small_ideas(sheet: Sheet) -> list[Finding]:
    small = [finding for _, finding in offers(sheet) if finding.effort <= SMALL]
    return [finding for finding in small if not finding.rule.startswith("sudoku")]


def _reads_gently(ideas: list[Beat]) -> bool:
    """A few direct ideas, with a digit almost at once and short shots first."""
    if not FEWEST_IDEAS <= len(ideas) <= MOST_IDEAS or any(beat.kind != "direct" for beat in ideas):
        return False
    on_digits = [beat for beat in ideas if beat.placed or beat.removed]
    if not any(beat.placed for beat in on_digits[:3]):
        return False
    shots = [beat for beat in ideas if any(name.startswith("arrow ") for name in beat.cites)]
    return not shots or _moves(shots[0]) <= MOST_FIRST_MOVES


def _moves(beat: Beat) -> int:
    scene = beat.scene()
    marks = [*scene.marks, *(mark for inset in scene.insets for mark in inset.marks)]
    trails = [mark for mark in marks if isinstance(mark, Trail)]
    return len({move for trail in trails for move in pairwise(trail.cells)})
