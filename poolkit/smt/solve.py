"""Verdicts: how many solutions, and which digits they use."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from poolkit.clues import Clue
from poolkit.grid import CELLS, DIGITS, Cell, grid_of, grid_text, shared_house
from poolkit.pictures.scene import Label, Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle, checked
from poolkit.smt.prover import Prover, constraints
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import counted, listed
from poolkit.support.limits import MOST_PLAYS
from poolkit.terms import Terms

Status = Literal["unique", "multiple", "none", "unknown"]


@dataclass(frozen=True, repr=False)
class Result(Shown):
    """What `solve` found. `solutions` holds up to two grids of 81 digits."""

    puzzle: Puzzle
    status: Status
    solutions: tuple[str, ...] = ()
    timeout: float | None = None

    def __repr__(self) -> str:
        return f"<Result: {self.status}>"

    def __str__(self) -> str:
        return self.text

    @property
    def solution(self) -> str | None:
        """The solution, or one of several."""
        return self.solutions[0] if self.solutions else None

    @property
    def differences(self) -> tuple[Cell, ...]:
        """Where the two solutions differ."""
        return tuple(cell for cell, *digits in zip(CELLS, *self.solutions, strict=True) if len(set(digits)) > 1)

    @property
    def rows(self) -> list[str]:
        """The solutions side by side, as lines of text."""
        starts = range(0, 81, 9) if self.solutions else ()
        return ["  " + "   ".join(grid[n : n + 9] for grid in self.solutions) for n in starts]

    @cached_property
    def plays(self) -> tuple[Shown, ...]:
        """The shots or frames that realise the solution (the first thousand, if there are more)."""
        if not self.solution:
            return ()
        grid = grid_of(self.solution)
        every = (play for rule in self.puzzle.rules for play in rule.plays(self.puzzle, grid))
        return tuple(islice(every, MOST_PLAYS))

    @cached_property
    def clash(self) -> tuple[Clue, ...]:
        """With no solution: clues that cannot all hold, and of which none can be spared."""
        return clash(self.puzzle, Deadline(self.timeout)) if self.status == "none" else ()

    @property
    def text(self) -> str:
        return f"{self._verdict()} {self.puzzle.switched_off}".strip()

    def _verdict(self) -> str:
        if self.status == "multiple":
            cells = self.differences
            return f"Several solutions. Two of them differ in {counted(len(cells), 'cell')}: {listed(cells)}."
        if self.status == "none":
            twins = len(self.clash) == 2 and all(clue.rule == "given" for clue in self.clash)
            house = shared_house(*(clue.cells[0] for clue in self.clash)) if twins else None
            where = f" in {house}" if house else ""
            return f"No solution. {cannot_hold(self.clash)}{where}: {'; '.join(clue.text for clue in self.clash)}."
        if self.status == "unique":
            return "One solution."
        return f"Unknown: stopped at the time limit of {self.timeout:g} s."

    def to_dict(self) -> dict[str, str | None]:
        return {"status": self.status, "solution": self.solution}

    def scene(self) -> Scene:
        scene = replace(self.puzzle.scene(), caption=self.text)
        if not self.solution:
            culprits = tuple(cell for clue in self.clash for cell in clue.cells)
            return scene.marked(Shade(culprits, "blocker"))
        grid = grid_of(self.solution)
        other = grid_of(self.solutions[-1])
        scene = self.puzzle.filled(grid)
        if self.status == "multiple":
            labels = (Label(cell, f"or {other[cell]}") for cell in self.differences)
            scene = replace(scene, marks=(*self.puzzle.scenery, Shade(self.differences, "focus"), *labels))
        return replace(scene, caption=self.text)


class TrueCandidates(dict[Cell, frozenset[int]], Shown):
    """For each cell, the digits that some solution puts there."""

    puzzle: Puzzle

    @property
    def status(self) -> Status:
        if not any(self.values()):
            return "none"
        return "unique" if max(map(len, self.values())) == 1 else "multiple"

    def scene(self) -> Scene:
        scene = self.puzzle.scene()
        unknown = {cell: tuple(sorted(digits)) for cell, digits in self.items() if cell not in scene.givens}
        sure = {cell: digits[0] for cell, digits in unknown.items() if len(digits) == 1}
        marks = {cell: digits for cell, digits in unknown.items() if len(digits) > 1}
        return replace(scene, digits=sure, pencil=marks, caption="The digits that some solution puts in each cell.")


def solve(puzzle: Puzzle, *, timeout: float | None = 60, prune: bool = True) -> Result:
    """Count the solutions up to two. With prune=False, Z3 works from the rules alone."""
    prover = Prover(checked(puzzle), Deadline(timeout), prune)
    found = []
    try:
        if first := prover.find():
            found.append(grid_text(first))
            if second := prover.another(first):
                found.append(grid_text(second))
    except TimeoutError:
        return Result(puzzle, "unknown", (), timeout)
    statuses: tuple[Status, ...] = ("none", "unique", "multiple")
    return Result(puzzle, statuses[len(found)], tuple(found), timeout)


def true_candidates(puzzle: Puzzle, *, timeout: float | None = 60) -> TrueCandidates:
    """The digits that some solution puts in each cell. Raises TimeoutError at the time limit."""
    return candidates_by(checked(puzzle), Deadline(timeout))


def candidates_by(puzzle: Puzzle, deadline: Deadline) -> TrueCandidates:
    prover = Prover(puzzle, deadline)
    seen: dict[Cell, set[int]] = {cell: set() for cell in CELLS}
    z = prover.z
    while grid := prover.find(z.any(z.among(cell, set(DIGITS) - seen[cell]) for cell in CELLS)):
        for cell, digit in grid.items():
            seen[cell].add(digit)
        # Left to itself, Z3 finds nearly the same grid again. Random ones show four times as many new digits.
        if (count := sum(map(len, seen.values()))) > 81:
            prover.solver.set(phase="random", random_seed=count)
    found = TrueCandidates({cell: frozenset(digits) for cell, digits in seen.items()})
    found.puzzle = puzzle
    return found


def cannot_hold(clues: tuple[Clue, ...]) -> str:
    return "This cannot hold" if len(clues) == 1 else "These cannot all hold"


def demands(puzzle: Puzzle) -> list[Clue]:
    """The clues that may clash. One with no constraint of its own, such as English, only allows things."""
    demanding = {name for name, _ in constraints(Terms(puzzle))}
    return [clue for clue in puzzle.clues.values() if clue.rule != "sudoku" and clue.name in demanding]


def clash(puzzle: Puzzle, deadline: Deadline, keeping: Collection[Clue] = ()) -> tuple[Clue, ...]:
    """Drop each clue in turn unless that lets a solution in. A given that is dropped still blocks Snooker's path."""
    clues = demands(puzzle)
    spare: list[Clue] = []
    for clue in reversed([clue for clue in clues if clue not in keeping]):
        dropped = [*spare, clue]
        trial = replace(puzzle, off=puzzle.off | {other.name for other in dropped if other.rule != "given"})
        opened = [other.cells[0] for other in dropped if other.rule == "given"]
        try:
            if not Prover(trial, deadline, ignoring=opened).find():
                spare = dropped
        except TimeoutError:
            break  # what is left does clash, even if some of it is spare
    return tuple(clue for clue in clues if clue not in spare)
