"""A puzzle that may be unfinished."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from poolkit.grid import grid_of, grid_text
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle
from poolkit.rule import Rule
from poolkit.scene import Scene

if TYPE_CHECKING:
    from poolkit.files.sources import Source


@dataclass(frozen=True)
class Draft(Shown):
    """A `Puzzle`'s fields with its rules unchecked: three balls will do. It can be drawn, saved and reopened."""

    givens: str = "." * 81
    rules: tuple[Rule, ...] = ()
    title: str = ""
    author: str = ""
    source: str = ""
    off: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        # As in Puzzle, one spelling, so that a draft equals its saved copy. Rules of one kind keep their order.
        object.__setattr__(self, "givens", grid_text(grid_of(self.givens)))
        object.__setattr__(self, "rules", tuple(sorted(self.rules, key=lambda rule: type(rule).__name__)))

    @staticmethod
    def of(puzzle: Puzzle | Draft) -> Draft:
        return Draft(puzzle.givens, puzzle.rules, puzzle.title, puzzle.author, puzzle.source, puzzle.off)

    def puzzle(self) -> Puzzle:
        """The finished puzzle, or a PuzzleError that says what is still wrong or missing."""
        return Puzzle(self.givens, self.rules, self.title, self.author, self.source, self.off)

    def scene(self) -> Scene:
        # A mark's first field is its place, and a line or cage with no cells yet has none.
        marks = tuple(mark for rule in self.rules for mark in rule.scenery(self.off) if mark[0])
        balls = {cell: digit for rule in self.rules for cell, digit in rule.fixed().items()}
        caption = f"by {self.author}" if self.author else ""
        return Scene(marks, grid_of(self.givens) | balls, title=self.title, caption=caption)

    def to_toml(self) -> str:
        from poolkit.files.writer import to_toml

        return to_toml(self)


def load_draft(source: Source, partial: bool = False) -> Draft:
    """Read whatever `load` reads, without asking that the puzzle be finished."""
    from poolkit.files.sources import read

    return read(source, partial)
