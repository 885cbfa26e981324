"""A practice position: one question about a moment of a guide, on a board that knows only what the learner is shown."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from poolkit.grid import DIGITS, Cell, grid_of
from poolkit.pictures.scene import Mark, Scene
from poolkit.puzzle import Puzzle
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.idea import Finding, Idea
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.reasoning.step import Step
from poolkit.solves.guide.claims import read_claims
from poolkit.support.grammar import listed
from poolkit.support.groups import candidates, entered, pencil

DIGIT_CHOICES = tuple(map(str, DIGITS))
SMALLEST_CROP = 5


class Question(NamedTuple):
    about: str  # tells it from the other questions of its topic on one board
    text: str
    finding: Finding  # the argument that answers it
    answer: Collection[object]
    choices: tuple[str, ...] = DIGIT_CHOICES  # none, if the answer is cells
    marks: tuple[Mark, ...] = ()
    pencilled: tuple[Cell, ...] = ()  # the cells whose pencil marks are shown
    near: tuple[Cell, ...] = ()  # the board is cropped round these, if any


Topic = Callable[[Sheet], Iterator[Question]]


def found_by(sheet: Sheet, kind: type[Idea]) -> Iterator[tuple[Idea, Finding]]:
    """What the ideas of one kind can write on this board."""
    ideas = (idea for idea in sheet.book.ideas if isinstance(idea, kind))
    return ((idea, finding) for idea in ideas for finding in idea.news(sheet) if not finding.broken)


@dataclass(frozen=True)
class Position:
    board: Sheet
    question: Question

    @staticmethod
    def of(puzzle: Puzzle, topic: Topic, saved: Mapping[str, Any]) -> Position | None:
        """`saved` has what the question is `about`, and the `digits`, `pencil` marks and `notes` on show."""
        book = Book(puzzle)
        sheet = book.start().after(0, entered(grid_of(saved["digits"])))
        marks = [f"{cell}={digits}" for cell, digits in saved.get("pencil", {}).items()]
        for note in (*marks, *saved.get("notes", ())):
            [claim] = read_claims(book, note)
            sheet = sheet.after(claim.gone, claim.placed)
        question = next((each for each in topic(sheet) if each.about == saved["about"]), None)
        return Position(sheet, question) if question else None

    @cached_property
    def reason(self) -> Beat:
        finding = self.question.finding
        return Beat.of("direct", finding.title, [Step.of([finding], self.board)], self.board)

    @property
    def steps(self) -> list[Step]:
        return list(self.reason.deductions)

    @cached_property
    def answer(self) -> frozenset[str]:
        return frozenset(map(str, self.question.answer))

    def verdict(self, picked: Iterable[str]) -> str:
        slips = []
        if missed := sorted(self.answer.difference(picked)):
            slips.append(f"You missed {listed(missed)}.")
        if wrong := sorted(set(picked) - self.answer):
            slips.append(f"It is not {listed(wrong, 'or')}.")
        return " ".join(slips) or "Right."

    @property
    def crop(self) -> tuple[Cell, Cell]:
        """Opposite corners of a square, with a margin."""
        rows, columns = zip(*self.question.near or (Cell(1, 1), Cell(9, 9)), strict=True)
        span = max(max(rows) - min(rows), max(columns) - min(columns))
        side = min(9, max(SMALLEST_CROP, span + 3))
        top = _first_of(side, rows)
        left = _first_of(side, columns)
        return Cell(top, left), Cell(top + side - 1, left + side - 1)

    def asked(self) -> Scene:
        scene = self.board.scene()
        question = self.question
        shown = {cell: digits for cell, digits in scene.pencil.items() if cell in question.pencilled}
        return scene.marked(*question.marks, pencil=shown, title=question.text)

    def told(self) -> Scene:
        scene = self.reason.scene()
        shown = frozenset(candidates(self.board.alive & pencil(self.question.pencilled)))
        return scene.marked(*self.question.marks, used=shown.union(scene.used or ()), title=self.question.text)


def _first_of(side: int, lines: Sequence[int]) -> int:
    """Of that many rows or columns, centred on these."""
    centred = (min(lines) + max(lines) + 1 - side) // 2
    return min(max(centred, 1), 10 - side)
