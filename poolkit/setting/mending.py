"""`edits`: try each single change to a puzzle, and keep those that leave a solution."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from poolkit.edit import Edit, Odds
from poolkit.errors import PuzzleError
from poolkit.games import game_of
from poolkit.grid import CELLS
from poolkit.pictures.scene import Inset, Scene, Shade
from poolkit.puzzle import Puzzle, checked
from poolkit.setting import sudoku_edits
from poolkit.setting.plainness import Plainness, stuck_at
from poolkit.setting.trying import Solver
from poolkit.smt.prover import glanced
from poolkit.smt.solve import TrueCandidates, candidates_by
from poolkit.solves.guide.guide import guide
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import capital, counted
from poolkit.support.groups import size
from poolkit.support.progress import progress_bar

if TYPE_CHECKING:
    from pandas import DataFrame

FEW = 5  # edits to offer, and to look into
SHORTLIST = 10  # edits to reason about, for those few
GUIDING = 1.5  # seconds for the guide of each


@dataclass(eq=False)
class Mend:
    """An edit that leaves a solution."""

    edit: Edit
    puzzle: Puzzle
    unique: bool
    candidates: int | None = None  # true ones, beyond one a cell
    plainness: Plainness | None = None

    def __str__(self) -> str:
        return f"{capital(self.edit.text)}: {self.outcome}."

    @property
    def outcome(self) -> str:
        if self.unique:
            return f"one solution, with {self.plainness}" if self.plainness else "one solution"
        left = f", with {counted(self.candidates, 'candidate')} too many" if self.candidates else ""
        return f"several solutions{left}"


def offered(scene: Scene, few: list[Mend]) -> Scene:
    """With each change shaded, and beside the board a close-up of the puzzle as it would be."""
    insets = []
    for number, mend in enumerate(few, 1):
        if cells := mend.edit.cells:
            title = f"{number}. {capital(mend.edit.text)}"
            insets.append(Inset(title, (Shade(cells, "focus"),), mend.outcome, mend.unique, mend.puzzle.scene()))
    return scene.marked(*(mark for inset in insets for mark in inset.marks), insets=tuple(insets))


def remarks(puzzle: Puzzle, deadline: Deadline) -> tuple[str, ...]:
    """What its game knows of why a puzzle may have no single solution."""
    game = game_of(puzzle.rules)
    return tuple(game.part("edits").remarks(puzzle, min(deadline.left(), GUIDING))) if game else ()


def every_edit(puzzle: Puzzle) -> list[Edit]:
    """The likeliest first."""
    game = game_of(puzzle.rules)
    listed = [*(game.part("edits").edits(puzzle) if game else ()), *sudoku_edits.edits(puzzle)]
    return sorted(listed, key=lambda edit: edit.odds)


class Mends(list[Mend]):
    """The most useful first. At its time limit it has those that it has found, which are the likeliest."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, report: Callable[[int, int], object]) -> None:
        self.puzzle = puzzle
        self.timed_out = False
        self.true: TrueCandidates | None = None
        self._deadline = deadline
        self._solver = Solver(deadline)
        try:
            self.true = candidates_by(puzzle, deadline)
            self._try_all(self.true, report)
            self._look_into(self.true)
        except TimeoutError:
            self.timed_out = True
            self.sort(key=lambda mend: not mend.unique)

    @property
    def best(self) -> list[Mend]:
        """Those worth offering: the first few with one solution, or else those that come nearer to it."""
        if unique := [mend for mend in self if mend.unique]:
            return unique[:FEW]
        if self.true and self.true.status == "multiple":
            return [mend for mend in self if mend.candidates and mend.candidates < _excess(self.true)][:FEW]
        return self[:FEW]

    @property
    def heading(self) -> str:
        """To stand above the best."""
        if not self.best:
            return "" if self.timed_out else "No single change mends it. Look for two slips or more."
        unique = sum(mend.unique for mend in self)
        more = f" poolkit.edits lists all {unique} that leave one solution." if unique > FEW else ""
        if self.true and self.true.status == "none":
            return f"Did you mean {'one of these' if self.best[1:] else 'this'}?{more}"
        if not unique:
            return "No single change makes it unique. These come nearer:"
        return f"{'Any one of these changes' if self.best[1:] else 'This change'} makes it unique.{more}"

    def _try_all(self, true: TrueCandidates, report: Callable[[int, int], object]) -> None:
        doomed = true.status == "none"
        edits = [edit for edit in every_edit(self.puzzle) if not (doomed and edit.adds)]
        seen = {self.puzzle}
        for done, edit in enumerate(edits):
            report(done, len(edits))
            if edit.given and not {edit.given.digit} < true[edit.given.cell]:
                continue  # it is false, or tells nothing new
            if doomed and edit.eased and not self._solver.solvable(edit.eased):
                continue
            try:
                changed = edit.draft.puzzle()
            except PuzzleError:
                continue
            if changed not in seen and (found := self._solver.solutions(changed)):
                unique = len(found) == 1
                self.append(Mend(edit, changed, unique, 0 if unique else None))
            seen.add(changed)

    def _look_into(self, true: TrueCandidates) -> None:
        self.sort(key=lambda mend: not mend.unique)
        if self and not self[0].unique:
            self._put_nearest_first()
        elif true.status == "multiple":
            self._put_plainest_first()

    def _put_nearest_first(self) -> None:
        """With no edit that settles it, work out how near the most promising few come."""
        self.sort(key=lambda mend: (_standing(mend), size(glanced(mend.puzzle, mend.puzzle.fixed))))
        givens = [mend for mend in self if mend.edit.given]
        others = [mend for mend in self if not mend.edit.given]
        for mend in (*others[:FEW], *givens[:2]):
            mend.candidates = _excess(candidates_by(mend.puzzle, self._deadline))
        self.sort(key=lambda mend: (not mend.candidates, bool(mend.edit.given), mend.candidates or 0))

    def _put_plainest_first(self) -> None:
        """A setter has to live with the solve. Guides are slow, so a quicker measure picks the few to guide."""
        self.sort(key=lambda mend: (not mend.unique, _standing(mend), not mend.edit.adds))
        shortlist = [mend for mend in self[:SHORTLIST] if mend.unique]
        stuck = {mend: stuck_at(mend.puzzle).marks_left for mend in shortlist}
        shortlist.sort(key=lambda mend: (_standing(mend), stuck[mend]))
        self[: len(shortlist)] = shortlist
        few = shortlist[:FEW]
        for mend in few:
            mend.plainness = self._guided(mend.puzzle) if stuck[mend] else Plainness(0, 0)
        self[: len(few)] = sorted(few, key=lambda mend: (_standing(mend), not mend.plainness, mend.plainness or ()))

    def _guided(self, puzzle: Puzzle) -> Plainness | None:
        told = guide(puzzle, timeout=min(GUIDING, self._deadline.left()), progress=False)
        return Plainness.of(told) if told.outcome == "solved" else None


def _standing(mend: Mend) -> int:
    """With several solutions: the usual layout, then any fair change to the clues, and only then a given."""
    if mend.edit.odds in (Odds.MISREAD, Odds.LAST):
        return 2
    return {Odds.USUAL: 0, Odds.LIKELY: 1, Odds.FAIR: 1, Odds.UNLIKELY: 3}[mend.edit.odds]


def _excess(true: TrueCandidates) -> int:
    return sum(map(len, true.values())) - len(CELLS)


def mends(puzzle: Puzzle, deadline: Deadline, progress: bool = True) -> Mends:
    with progress_bar("Trying changes", 100, "per cent", progress) as bar:
        return Mends(puzzle, deadline, lambda done, total: bar.update(100 * done // total - bar.n))


def edits(puzzle: Puzzle, *, timeout: float | None = 120, progress: bool = True) -> DataFrame:
    """A row for each single change that leaves a solution, the most useful first.

    At the time limit it warns, and gives the rows that it has.
    """
    import pandas as pd

    deadline = Deadline(timeout)
    found = mends(checked(puzzle), deadline, progress)
    if found.timed_out:
        warnings.warn(f"{deadline.error()} Some edits may be missing, or out of order.", stacklevel=2)
    rows = [(each.edit.text, "unique" if each.unique else "multiple", each.candidates, each.puzzle) for each in found]
    table = pd.DataFrame(rows, columns=["edit", "verdict", "candidates", "puzzle"])
    return table.astype({"candidates": "Int64"})
