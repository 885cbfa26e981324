"""Clues, and as much of a puzzle as the layers below `Puzzle` may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from poolkit.grid import Cell, Grid
from poolkit.pictures.scene import Mark, Scene


class _Clue(NamedTuple):
    name: str
    rule: str  # its kind, such as "renban"
    text: str  # what it demands, in words
    cells: tuple[Cell, ...] = ()


class Clue(_Clue):
    """One thing that a step can cite and a user can switch off: an arrow, a line, a cage, a whole rule."""

    clause = ""  # its puzzle fills this in, since a renban is clause 5 only in Bumper Pool


class Clause(NamedTuple):
    """A numbered part of the rules that can be switched off. One with no number goes by its kind of clue."""

    number: str
    says: str
    kinds: tuple[str, ...] = ()  # of its clues; none if it only changes what other clues mean
    builds_on: tuple[str, ...] = ()
    also: str = ""  # another number for the same switch

    @property
    def name(self) -> str:
        """How `Puzzle.off` lists it, if it has no clues."""
        return f"clause {self.number}"


class Breach(NamedTuple):
    """A clue that a full grid breaks."""

    rule: str
    clue: str
    text: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Case:
    """A ready-made option with no picture of its own, such as one run of a renban."""

    clue: str
    label: str
    noun: str = field(default="case", compare=False)
    owner: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.clue}: {self.label}"

    @property
    def phrase(self) -> str:
        return f"the {self.noun} {self.label} for {self.owner or self.clue}"

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        return ()


class PuzzleLike(Protocol):
    """A `Puzzle`, as its rules and the engine see it."""

    @property
    def title(self) -> str: ...
    @property
    def off(self) -> frozenset[str]: ...
    @property
    def fixed(self) -> Grid: ...
    @property
    def clues(self) -> Mapping[str, Clue]: ...
    @property
    def rules(self) -> Sequence[Any]: ...
    @property
    def all_rules(self) -> Sequence[Any]: ...
    @property
    def scenery(self) -> tuple[Mark, ...]: ...
    def scene(self) -> Scene: ...
