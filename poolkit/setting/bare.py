"""Set a puzzle with few givens or none: climb from a good layout by small changes, toward a plain solve."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from poolkit.errors import PuzzleError
from poolkit.games import Game
from poolkit.grid import CELLS, Grid, grid_of, grid_text
from poolkit.puzzle import Puzzle
from poolkit.setting.plainness import Plainness, stuck_at
from poolkit.setting.trying import obeys, sound
from poolkit.solves.guide.guide import guide
from poolkit.sudoku.random_grids import shuffled
from poolkit.support.grammar import counted
from poolkit.support.groups import size

# Counts, since a clock would make a seed's puzzle depend on the machine.
LAYOUTS = 20
TRIES = 120  # changes to one layout
PATIENCE = 50  # changes in a row that don't help
WITHIN_REACH = 350  # candidates left when nothing is plain. With more, a guide is slow, and seldom short.
WHAT_IFS = {"easy": 0, "medium": 4, "hard": 15}  # at most


class Height(NamedTuple):
    """How far a puzzle is from one that plain reasoning solves. Less is better."""

    loose: bool  # it has a second solution, or a second frame
    options: int  # all that is open when nothing is plain, be it digits or notes
    candidates: int


def bare(game: Game, rng: Random, difficulty: str, givens: int, say: Callable[[str], object]) -> Puzzle:
    """Raises PuzzleError if no layout comes good."""
    setter = game.part("bare")
    for tried in range(1, LAYOUTS + 1):
        say(f"Layout {tried} of at most {LAYOUTS}")
        while not (laid := setter.lay(rng)):
            pass
        climb = _Climb(game, rng, laid[1], givens, WHAT_IFS[difficulty])
        puzzle, height = climb.top(laid[0])
        if climb.will_do(puzzle, height):
            say("  taking spare clues away")
            return climb.thinned(puzzle, height)
    wanted = f"{difficulty} {game.name} with at most {counted(givens, 'given')}"
    raise PuzzleError(f"No {wanted} turned up in {LAYOUTS} layouts. Try another seed, or allow more givens.")


class _Climb:
    """Changes to the clues, all of which keep one grid a solution."""

    def __init__(self, game: Game, rng: Random, grid: Grid, givens: int, what_ifs: int) -> None:
        self.setter = game.part("bare")
        self.rng = rng
        self.grid = grid
        self.givens = givens
        self.what_ifs = what_ifs

    def top(self, puzzle: Puzzle) -> tuple[Puzzle, Height]:
        """Take the first change that helps, again and again."""
        height = self._height(puzzle)
        waiting = self._changes(puzzle)
        idle = 0
        for _ in range(TRIES):
            if not (waiting and height.candidates and idle < PATIENCE):
                break
            changed = waiting.pop()
            idle += 1
            if (new := self._height(changed)) < height:
                puzzle = changed
                height = new
                waiting = self._changes(puzzle)
                idle = 0
        return puzzle, height

    def will_do(self, puzzle: Puzzle, height: Height) -> bool:
        if height.loose or height.candidates > (WITHIN_REACH if self.what_ifs else 0):
            return False
        plainness = Plainness.of(guide(puzzle, timeout=None, progress=False))
        return not plainness.searches and plainness.what_ifs <= self.what_ifs

    def thinned(self, puzzle: Puzzle, height: Height) -> Puzzle:
        """Without the clues that plain reasoning does not miss, if its guide will still do."""
        thinner = puzzle
        for clue in shuffled(self.rng, puzzle.clues.values()):
            given = clue.rule == "given" and clue.cells[0] in grid_of(puzzle.givens)
            fewer = thinner.without(clue.name) if given else self.setter.without(thinner, clue)
            if fewer and stuck_at(fewer).marks_left <= height.candidates and sound(fewer, self.grid):
                thinner = fewer
        return thinner if thinner is not puzzle and self.will_do(thinner, height) else puzzle

    def _height(self, puzzle: Puzzle) -> Height:
        sheet = stuck_at(puzzle)
        return Height(not sound(puzzle, self.grid), size(sheet.alive), sheet.marks_left)

    def _changes(self, puzzle: Puzzle) -> list[Puzzle]:
        return shuffled(self.rng, [*self.setter.variations(puzzle, self.grid), *self._other_givens(puzzle)])

    def _other_givens(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        """One more, or with no room for that, one moved. On a Snooker table it must keep off the path."""
        if not self.givens:
            return
        givens = grid_of(puzzle.givens)
        if len(givens) == self.givens:
            del givens[self.rng.choice(list(givens))]
        for cell in CELLS:
            if cell not in puzzle.fixed:
                given = replace(puzzle, givens=grid_text(givens | {cell: self.grid[cell]}))
                if obeys(given, self.grid):
                    yield given
