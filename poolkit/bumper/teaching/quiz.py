"""Predict a shot, then see it."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from poolkit.board.lab import Lab
from poolkit.board.state import Live
from poolkit.bumper.table import Table
from poolkit.bumper.teaching.questions import Slip, questions
from poolkit.bumper.teaching.shot_lab import rolls
from poolkit.bumper.walls import ON_TABLE
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell
from poolkit.pictures.scene import Scene
from poolkit.support.grammar import listed


class Quiz(Lab):
    """Questions on where a shot stops. A seed always gives the same ones; without `english`, all are aimed centre."""

    def __init__(self, seed: int = 0, *, english: bool = True, table: Table | None = None, theme: str = "felt") -> None:
        super().__init__(theme)
        if not isinstance(seed, int):
            raise PuzzleError(f"seed: {quoted(seed)} is not a whole number.")
        if not isinstance(table, Table | None):
            raise PuzzleError(
                f"table: {quoted(table)} is not a Table. For a puzzle's, pass puzzle.rule(BumperPool).table."
            )
        self._questions = questions(table or Table(), seed, english)
        self._number = 0
        self._marks: list[bool] = []
        self._slips: Counter[Slip] = Counter()
        self._revealed: Scene | None = None
        self.ask_another()
        no_shot = self._button("No legal shot", lambda: self._clicked(None))
        self._lay_out([[no_shot, self._button("Next question", self._next)]])

    @property
    def score(self) -> tuple[int, int]:
        """How many were right, and how many answered."""
        return sum(self._marks), len(self._marks)

    def scene(self) -> Scene:
        scene = self._revealed or self.question.scene()
        how = "Click the cell where it stops (either one, if the shot forks), or press No legal shot."
        words = [scene.caption] if self._revealed else [scene.caption, how]
        if self._marks:
            slips = listed(f"{slip} ({times})" for slip, times in self._slips.most_common())
            right, answered = self.score
            run = sum(takewhile(bool, reversed(self._marks)))
            score = f"Score: {right} of {answered}. Right in a row: {run}."
            words.append(f"{score} Slips so far: {slips}." if slips else score)
        return replace(scene, title=f"Question {self._number}. {scene.title}", caption="\n".join(words))

    def pose(self, guess: Cell | None) -> None:
        """For the site: this guess as the only one that has been made. No page is redrawn."""
        self._revealed = None
        self._clicked(guess)
        self._marks.clear()

    def _live(self) -> Live:
        return Live(rolls=rolls(self.question.shots) if self._revealed else [])

    def _next(self) -> str | None:
        """Not before an answer, or a double click would skip a question."""
        if not self._revealed:
            return "Answer this one first."
        self.ask_another()
        return None

    def ask_another(self) -> None:
        self.question = next(self._questions)
        self._number += 1
        self._revealed = None

    def _clicked(self, cell: Cell | None) -> None:
        if self._revealed:
            raise PuzzleError("This one is answered. Press Next question.")
        if cell and cell not in ON_TABLE:
            raise PuzzleError(f"{cell} is off the table, so no ball stops there.")
        self._revealed = self.question.revealed(cell)
        self._marks.append(cell in self.question.answers)
        if slip := self.question.slip(cell):
            self._slips[slip] += 1
