"""A puzzle: givens and rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from poolkit.clues import Breach, Clue
from poolkit.english import listed
from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import CELLS, Cell, Grid, grid_of, grid_text
from poolkit.pictures.shown import Shown
from poolkit.rule import Rule
from poolkit.scene import Mark, Scene
from poolkit.sudoku.classic import Sudoku

R = TypeVar("R", bound=Rule)


@dataclass(frozen=True, repr=False)
class Puzzle(Shown):
    """An immutable puzzle. `givens` is 81 characters, and `rules` holds every rule but plain sudoku."""

    givens: str = "." * 81
    rules: tuple[Rule, ...] = ()
    title: str = ""
    author: str = ""
    source: str = ""
    off: frozenset[str] = frozenset()  # names of the clues that are switched off

    def __post_init__(self) -> None:
        givens = grid_of(self.givens)
        for rule in self.rules:
            rule.validate()
            for cell, digit in rule.fixed().items():
                if (given := givens.pop(cell, digit)) != digit:
                    raise PuzzleError(f"givens: {cell} is {given}, but the ball there is {digit}. Clear that given.")
        # One spelling for one puzzle, so that equal puzzles compare equal.
        rules = sorted(dict.fromkeys(self.rules), key=lambda rule: type(rule).__name__)
        object.__setattr__(self, "givens", grid_text(givens))
        object.__setattr__(self, "rules", tuple(rules))
        object.__setattr__(self, "off", frozenset(clue.name for clue in self._named(self.off, self.rules)))

    def __repr__(self) -> str:
        return f"<Puzzle {self.title!r}: {len(self.fixed)} givens>"

    @cached_property
    def fixed(self) -> Grid:
        """Every given digit, Snooker's balls included."""
        return grid_of(self.givens) | {cell: digit for rule in self.rules for cell, digit in rule.fixed().items()}

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        return (Sudoku(tuple(self.fixed.items())), *self.rules)

    @cached_property
    def clues(self) -> Mapping[str, Clue]:
        """The clues in force, by name."""
        return {clue.name: clue for rule in self.all_rules for clue in rule.clues() if clue.name not in self.off}

    def rule(self, kind: type[R]) -> R:
        """The puzzle's rule of this class, such as `BumperPool`."""
        for rule in self.rules:
            if isinstance(rule, kind):
                return rule
        raise PuzzleError(f"The puzzle {quoted(self.title)} has no {kind.__name__} rule.")

    def without(self, *names: str) -> Puzzle:
        """A copy with these clues, or every clue of these rules, switched off. See `clues` for the names."""
        givens, off = grid_of(self.givens), set(self.off)
        for name in names:
            clues = self._named([name], self.all_rules)
            for clue in clues:
                if clue.rule == "given" and clue.cells[0] in grid_of(self.givens):
                    givens.pop(clue.cells[0], None)
                elif clue.rule == "sudoku" or clue.rule == "given" != name:
                    raise PuzzleError(f"{quoted(name)} cannot be switched off: the puzzle is built on it.")
                elif clue.rule != "given":
                    off.add(clue.name)
        return replace(self, givens=grid_text(givens), off=frozenset(off))

    def breaches(self, grid: str | Mapping[Cell, int]) -> list[Breach]:
        """The rules that a full grid breaks: none if it is a solution. This check uses no Z3."""
        digits = grid_of(grid)
        if empty := [cell for cell in CELLS if cell not in digits]:
            raise PuzzleError(f"The checker needs a full grid, but has no digit for {listed(empty, most=4)}.")
        found = (breach for rule in self.all_rules for breach in rule.breaches(self, digits))
        return [breach for breach in found if breach.clue not in self.off]

    @cached_property
    def scenery(self) -> tuple[Mark, ...]:
        return tuple(mark for rule in self.rules for mark in rule.scenery(self.off))

    def scene(self) -> Scene:
        caption = ". ".join(filter(None, (self.author and f"by {self.author}", self.switched_off)))
        return Scene(self.scenery, self.fixed, title=self.title, caption=caption)

    @property
    def switched_off(self) -> str:
        """A reminder for captions and verdicts, if any clue is off."""
        return f"Switched off: {listed(sorted(self.off), most=5)}." if self.off else ""

    def filled(self, grid: Grid) -> Scene:
        """The picture of a solution, with the shots or the frame that realise it."""
        played = tuple(mark for rule in self.rules for mark in rule.played(self, grid))
        digits = {cell: digit for cell, digit in grid.items() if cell not in self.fixed}
        return replace(self.scene(), marks=self.scenery + played, digits=digits)

    def to_toml(self) -> str:
        from poolkit.files.writer import to_toml

        return to_toml(self)

    def to_link(self) -> str:
        """A SudokuPad link that draws the table and states the rules."""
        from poolkit.files.sudokupad import to_link

        return to_link(self)

    @staticmethod
    def _named(names: Iterable[str], rules: Iterable[Rule]) -> list[Clue]:
        found = []
        for name in names:
            clues = [clue for rule in rules for clue in rule.clues()]
            named = [clue for clue in clues if str(name).lower() in (clue.name.lower(), clue.rule)]
            if not named:
                hint = near_miss(str(name), (word for clue in clues for word in (clue.name, clue.rule)))
                raise PuzzleError(f"This puzzle has no clue or rule called {quoted(name)} to switch off.{hint}")
            found += named
        return found


def checked(puzzle: object) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"{quoted(puzzle)} is not a Puzzle. Read it with poolkit.load() first.")
    return puzzle
