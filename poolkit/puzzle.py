"""A puzzle, finished or not: givens and rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TypeVar

from poolkit.clues import Breach, Clause, Clue
from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import CELLS, Cell, Grid, grid_of, grid_text
from poolkit.pictures.scene import Mark, Scene, with_cells
from poolkit.pictures.shown import Shown
from poolkit.rule import Rule
from poolkit.sudoku.classic import Sudoku
from poolkit.support.grammar import listed
from poolkit.writers.link import to_link
from poolkit.writers.toml import to_toml

R = TypeVar("R", bound=Rule)


@dataclass(frozen=True)
class Draft(Shown):
    """Givens and rules, unchecked: three balls will do. It can be drawn, saved and reopened."""

    givens: str = "." * 81
    rules: tuple[Rule, ...] = ()  # all but plain sudoku
    title: str = ""
    author: str = ""
    source: str = ""
    off: frozenset[str] = frozenset()  # names of the clues that are switched off

    def __post_init__(self) -> None:
        rules = [*self.rules] if isinstance(self.rules, Iterable) else [self.rules]
        if not all(isinstance(rule, Rule) for rule in rules):
            raise PuzzleError(f"{quoted(self.rules)} is not a list of rules, such as [Renban('R1C1 R1C2')].")
        # As a file lists them: by kind, and then as given.
        rules.sort(key=lambda rule: type(rule).__name__)
        vars(self).update(givens=grid_text(grid_of(self.givens)), rules=tuple(rules))

    @staticmethod
    def of(puzzle: Draft) -> Draft:
        return Draft(*(getattr(puzzle, field.name) for field in fields(Draft)))

    def puzzle(self) -> Puzzle:
        """The finished puzzle, or a PuzzleError that says what is still wrong or missing."""
        return Puzzle(*(getattr(self, field.name) for field in fields(Draft)))

    @property
    def fixed(self) -> Grid:
        """Every given digit, Snooker's balls included."""
        return self._fixed.copy()

    @cached_property
    def _fixed(self) -> dict[Cell, int]:
        return grid_of(self.givens) | {cell: digit for rule in self.rules for cell, digit in rule.fixed().items()}

    @cached_property
    def scenery(self) -> tuple[Mark, ...]:
        # A line or cage with no cells yet has no place.
        return tuple(with_cells(mark) for rule in self.rules for mark in rule.scenery(self.off) if mark[0])

    def scene(self) -> Scene:
        caption = ". ".join(filter(None, (self.author and f"by {self.author}", self.switched_off)))
        return Scene(self.scenery, self.fixed, title=self.title, caption=caption)

    @property
    def switched_off(self) -> str:
        """A reminder for captions and verdicts, if any clue is off."""
        return f"Switched off: {listed(sorted(self.off), most=5)}." if self.off else ""

    def to_toml(self) -> str:
        return to_toml(self.givens, self.rules, self.off, title=self.title, author=self.author, source=self.source)


@dataclass(frozen=True, repr=False, eq=False)
class Puzzle(Draft):
    """An immutable puzzle, with its rules checked. The order and direction of its clues don't affect `==`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        givens = grid_of(self.givens)
        for rule in self.rules:
            rule.validate()
            for cell, digit in rule.fixed().items():
                if (given := givens.pop(cell, digit)) != digit:
                    raise PuzzleError(f"givens: {cell} is {given}, but the ball there is {digit}. Clear that given.")
        vars(self).update(givens=grid_text(givens), rules=tuple(dict.fromkeys(self.rules)))
        vars(self).update(off=frozenset(clue.name for name in self.off for clue in named(name, self.rules)))

    def __repr__(self) -> str:
        return f"<Puzzle {self.title!r}: {len(self.fixed)} givens>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._tidied == other._tidied

    def __hash__(self) -> int:
        return hash(self._tidied)

    @cached_property
    def _tidied(self) -> tuple[object, ...]:
        # A line's name lists its cells as drawn, so a clue that is off is known by its rule and its place there.
        rules = {(rule.tidied(), tuple(clue.name in self.off for clue in sorted(rule.clues()))) for rule in self.rules}
        small = self.off & {clause.name for clause in _clauses(self.rules)}
        return self.givens, frozenset(rules), small, self.title, self.author, self.source

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        return (Sudoku(tuple(self.fixed.items())), *self.rules)

    @property
    def clues(self) -> Mapping[str, Clue]:
        """The clues in force, by name."""
        return self._clues.copy()

    @cached_property
    def _clues(self) -> dict[str, Clue]:
        numbers = {kind: clause.number for clause in _clauses(self.rules) for kind in clause.kinds}
        every = (clue for rule in self.all_rules for clue in rule.clues() if clue.name not in self.off)
        clues = [Clue(*with_cells(clue)) for clue in every]
        for clue in clues:
            clue.clause = numbers.get(clue.rule, "")
        return {clue.name: clue for clue in clues}

    @property
    def clauses(self) -> Mapping[str, Clause]:
        """The clauses in force that can be switched off, by number."""
        every = _clauses(self.rules)
        return {c.number: c for c in every if any(clue.name not in self.off for clue in named(c.number, self.rules))}

    def rule(self, kind: type[R]) -> R:
        """The puzzle's rule of this class, such as `BumperPool`."""
        for rule in self.rules:
            if isinstance(rule, kind):
                return rule
        raise PuzzleError(f"The puzzle {quoted(self.title)} has no {kind.__name__} rule.")

    def without(self, *names: str) -> Puzzle:
        """A copy with these clues, kinds of clue or clauses switched off. See `clues` and `clauses`."""
        givens = grid_of(self.givens)
        off = set(self.off)
        for name in names:
            for clue in named(name, self.all_rules):
                if clue.rule not in ("given", "sudoku"):
                    off.add(clue.name)
                elif clue.rule == "given" and clue.cells[0] in grid_of(self.givens):
                    givens.pop(clue.cells[0], None)
                elif _words(name) != {"given"}:  # which takes all the givens that are not balls
                    raise PuzzleError(f"{quoted(name)} cannot be switched off: the puzzle is built on it.")
        return replace(self, givens=grid_text(givens), off=frozenset(off))

    def breaches(self, grid: str | Mapping[Cell, int]) -> list[Breach]:
        """The rules that a full grid breaks: none if it is a solution. This check uses no Z3."""
        digits = grid_of(grid)
        if empty := [cell for cell in CELLS if cell not in digits]:
            raise PuzzleError(f"The checker needs a full grid, but has no digit for {listed(empty, most=4)}.")
        found = (breach for rule in self.all_rules for breach in rule.breaches(self, digits))
        return [with_cells(breach) for breach in found if breach.clue not in self.off]

    def filled(self, grid: Grid) -> Scene:
        """The picture of a solution, with the shots or the frame that realise it."""
        return self.scene().holding(grid).marked(*(mark for rule in self.rules for mark in rule.played(self, grid)))

    def to_link(self) -> str:
        """A SudokuPad link that draws the table and states the rules."""
        return to_link(self, self.author, self.source)


def named(name: str, rules: Sequence[Rule]) -> list[Clue]:
    """The clue of this name, or all of this kind or clause. Letter case is free, and so is the order of cells."""
    clues = [clue for rule in rules for clue in rule.clues()]
    clauses = _clauses(rules)
    words = _words(name)
    found = [clue for clue in clues if name in (clue.name, clue.rule)]
    if not found:
        found = [clue for clue in clues if words in (_words(clue.name), _words(clue.rule))]
    if found:
        return found
    for clause in clauses:
        if words - {"clause"} in ({clause.number.lower()}, {clause.also.lower()}):
            return [clue for clue in clues if clue.rule in clause.kinds] or [Clue(clause.name, "clause", clause.says)]
    hint = near_miss(str(name), (word for clue in clues for word in (clue.name, clue.rule)))
    if not hint and (numbers := [clause.number for clause in clauses]):
        hint = f" Its switches are {listed(numbers, most=12)}."
    raise PuzzleError(f"This puzzle has no clue, rule or clause called {quoted(name)}.{hint}")


def _clauses(rules: Sequence[Rule]) -> list[Clause]:
    """Those that these rules have clues for. A game's number for a kind of clue wins over the kind's own name."""
    unclaimed = {clue.rule for rule in rules for clue in rule.clues()}
    every = [clause for rule in rules for clause in rule.clauses()]
    found = []
    for clause in sorted(every, key=lambda clause: clause.number in clause.kinds):
        if unclaimed.intersection(clause.kinds) or not clause.kinds:
            unclaimed.difference_update(clause.kinds)
            found.append(clause)
    return found


def _words(name: str) -> set[str]:
    return set(str(name).lower().split())


def checked(puzzle: object) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"{quoted(puzzle)} is not a Puzzle. Read it with poolkit.load() first.")
    return puzzle
