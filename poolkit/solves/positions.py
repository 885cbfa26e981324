"""A practice position: one question about a moment of a guide, on a board that knows only what the learner is shown."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Move, Obvious
from poolkit.engine.step import Step
from poolkit.grid import DIGITS, Cell, grid_of
from poolkit.ideas.beat import Beat
from poolkit.pictures.scene import Mark, Scene
from poolkit.puzzle import Puzzle
from poolkit.solves.grounds import beat_of
from poolkit.sudoku.reasons.walk import ideas
from poolkit.support.grammar import listed
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, candidates, cleared_by, entered, pencil, singly, union

DIGIT_CHOICES = tuple(map(str, DIGITS))


class Question(NamedTuple):
    about: str  # tells it from the other questions of its topic on one board
    text: str
    moves: Sequence[Move]  # those that answer it
    answer: Callable[[Board], Collection[object]]  # read from the board that they leave; empty if they don't settle it
    choices: tuple[str, ...] = DIGIT_CHOICES  # none, if the answer is cells
    marks: tuple[Mark, ...] = ()
    pencilled: tuple[Cell, ...] = ()  # the cells whose pencil marks are shown
    known: Group = 0  # the pots, legs and so on that its words or marks give as found
    scope: Group = BROKEN  # as much of the moves' strike as it asks about
    unspoken: Sequence[Move] = ()  # moves that only read the picture
    near: tuple[Cell, ...] = ()  # the board is cropped round these, if any
    preface: str = ""  # to the reason
    work: int = 0  # what it costs a learner besides the reason, roughly in words


Topic = Callable[[Board], Iterator[Question]]


@dataclass(frozen=True)
class Position:
    board: Board
    question: Question

    @staticmethod
    def of(puzzle: Puzzle, topic: Topic, saved: Mapping[str, Any]) -> Position:
        """`saved` has what the question is `about`, and the `digits`, `pencil` marks and `known` options on show."""
        book, digits = Book(puzzle, for_guide=True), entered(grid_of(saved["digits"]))
        ideas.looks(book)
        marks = {Cell.of(name): map(int, held) for name, held in saved.get("pencil", {}).items()}
        known = book.group(option for option in book.options(book.everything) if str(option) in saved.get("known", ()))
        gone = [cleared_by(digits), *(move.watch for move in book.moves_of(Obvious))]
        gone += (book.excluded(option) & ~ALL_DIGITS for option in singly(known))
        gone += (pencil([cell]) & ~pencil([cell], held) for cell, held in marks.items())
        board = book.start().after(union(gone), digits)
        return Position(board, next(each for each in topic(board) if each.about == saved["about"]))

    @cached_property
    def steps(self) -> list[Step]:
        """The deductions that answer it, or none if its moves can't."""
        question, board, steps = self.question, self.board, []
        for move in (*question.unspoken, *question.moves):
            scope = question.scope if move in question.moves else BROKEN
            while gone := move.strikes(board.alive) & board.alive & scope:
                steps.append(Step.of(next(move.parts(board, gone))))
                board = steps[-1].after
                if move in question.moves and question.answer(board):
                    return steps
        return []

    @cached_property
    def reason(self) -> Beat:
        told = [step for step in self.steps if step.deduction.move in self.question.moves]
        return beat_of("direct", "", told, told[0].before, ())

    @cached_property
    def answer(self) -> frozenset[str]:
        return frozenset(map(str, self.question.answer(self.reason.after)))

    def verdict(self, picked: Iterable[str]) -> str:
        missed, wrong = sorted(self.answer.difference(picked)), sorted(set(picked) - self.answer)
        slips = [f"You missed {listed(missed)}."] * bool(missed) + [f"It is not {listed(wrong, 'or')}."] * bool(wrong)
        return " ".join(slips) or "Right."

    @property
    def crop(self) -> tuple[Cell, Cell]:
        """Opposite corners of a square, with a margin."""
        rows, columns = zip(*self.question.near or (Cell(1, 1), Cell(9, 9)), strict=True)
        side = min(9, max(5, max(rows) - min(rows) + 3, max(columns) - min(columns) + 3))
        top, left = (min(max((min(each) + max(each) + 1 - side) // 2, 1), 10 - side) for each in (rows, columns))
        return Cell(top, left), Cell(top + side - 1, left + side - 1)

    def asked(self) -> Scene:
        scene, question = self.board.scene(), self.question
        return replace(
            scene,
            marks=(*self.board.book.puzzle.scenery, *question.marks),
            pencil={cell: digits for cell, digits in scene.pencil.items() if cell in question.pencilled},
            title=question.text,
        )

    def told(self) -> Scene:
        scene, asked = self.reason.scene(), self.asked()
        argued = (mark for step in self.reason.deductions for mark in step.marks)
        return replace(
            scene,
            marks=tuple(dict.fromkeys((*asked.marks, *argued))),
            used=frozenset(candidates(self.board.alive & pencil(asked.pencil))).union(scene.used or ()),
            title=asked.title,
            caption=f"{self.question.preface} {scene.caption}".strip(),
        )
