"""Cells that add to a total, and the least or most that some of them can make."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from poolkit.clues import Case
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Level, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.dealing import Digits, marks_for
from poolkit.sudoku.reasons.sets import Holding
from poolkit.support.grammar import capital, in_words, listed
from poolkit.support.groups import BROKEN, Group, pencil, size, union


class Bound(NamedTuple):
    """The least, or the most, that some cells can hold between them."""

    cells: tuple[Cell, ...]
    digits: Digits
    uses: Group

    @property
    def added(self) -> str:
        return " + ".join(map(str, self.digits))


@dataclass(frozen=True, eq=False)
class Extreme(Finding):
    """The open cells make their total only at their least or most, or can't make it, or leave one cell few digits."""

    holding: Sum
    known: Digits
    open_cells: tuple[Cell, ...]
    needed: int  # from the open cells
    side: str  # "least" or "most"
    bounds: tuple[Bound, ...]  # of all the open cells; or of one and of the rest; or of all but the one that is capped

    level = Level.LOCKED

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.holding.rule

    @property
    def title(self) -> str:
        return self.holding.name

    @property
    def capped(self) -> list[Cell]:
        """The cell that takes what the others leave, if there is one."""
        return [cell for cell in self.open_cells if all(cell not in bound.cells for bound in self.bounds)]

    def cites(self) -> Iterable[str]:
        return self.holding.cites

    def tell(self, sheet: Sheet) -> Telling:
        text = f"{self.holding.demand(self.known, self.open_cells)} {self.reason()}"
        return Telling(text, (Shade(self.holding.cells, "focus"),), self.open_cells)

    def reason(self) -> str:
        *alone, rest = self.bounds
        reached = sum(digit for bound in self.bounds for digit in bound.digits)
        if self.capped:
            [cell] = self.capped
            others = f"{rest.cells[0]} is" if len(rest.cells) == 1 else f"All but {cell} make"
            limit = f"at {'most' if self.side == 'least' else 'least'} {self.needed - reached}"
            return f"{others} at {self.side} {rest.added}, so {cell} is {limit}."
        made = f"The marks make at {self.side} {rest.added}"
        if alone:
            who = "the rest" if rest.cells[1:] else rest.cells[0]
            made = f"{alone[0].cells[0]} is at {self.side} {alone[0].added}, and {who} at {self.side} {rest.added}"
        if self.broken:
            return f"{made}: that is {'already' if self.side == 'least' else 'only'} {reached}."
        just = f"{reached} already" if self.side == "least" else f"only just {reached}"
        held = [f"{bound.cells[0]} is {bound.added}" for bound in self.bounds if len(bound.cells) == 1]
        if rest.cells[1:]:
            held.append(f"{'the rest' if alone else 'they'} are {listed(sorted(rest.digits))}")
        return f"{made}: that is {just}. So {', and '.join(held)}."


class Sum(Holding):
    """Cells that add to a total."""

    total: int | None

    def copies(self, digit: int) -> int:
        """How often a digit may come in it."""
        return 1

    def demand(self, known: Digits, open_cells: tuple[Cell, ...]) -> str:
        name = capital(self.name)
        if self.total is None:
            return f"{name} needs different digits, and has {listed(known)}."
        if not known:
            return f"{name} adds to {self.total}."
        if not open_cells:
            return f"{name} adds to {self.total}, but holds {listed(known)}."
        rest = "last cell is" if len(open_cells) == 1 else f"other {in_words(len(open_cells))} cells make"
        return f"{name} adds to {self.total}, so its {rest} {self.total - sum(known)}."

    def last(self, known: Digits, cell: Cell, digit: int) -> str:
        return f"{capital(self.name)} adds to {self.total}, so its last cell, {cell}, is {digit}."

    def look(self, alive: Group) -> Iterator[Finding]:
        known, cells, uses = self.so_far(alive)
        if self.total is not None and len(cells) > 1:
            for side in ("least", "most"):
                yield from self._extremes(alive, known, cells, uses, side, self.total - sum(known))
        yield from super().look(alive)

    def _bound(self, alive: Group, known: Digits, cells: tuple[Cell, ...], side: str) -> Bound | None:
        """Their marks, taken from one end; None if they have too few."""
        digits: list[int] = []
        uses = 0
        for digit in DIGITS if side == "least" else reversed(DIGITS):
            spare = self.copies(digit) - known.count(digit)
            marks = marks_for(cells, (digit,))
            places = size(alive & marks)
            wanted = min(spare, len(cells) - len(digits))
            if places < wanted:
                uses |= marks & ~alive
            digits += [digit] * min(places, wanted)
            if len(digits) == len(cells):
                return Bound(cells, tuple(digits), uses)
        return None

    def _extremes(
        self, alive: Group, known: Digits, cells: tuple[Cell, ...], uses: Group, side: str, needed: int
    ) -> Iterator[Extreme]:
        sign = 1 if side == "least" else -1

        def found(bounds: tuple[Bound, ...], gone: Group, effort: float, placed: Group = 0) -> Extreme:
            grounds = uses | union(bound.uses for bound in bounds)
            facts = (self, known, cells, needed, side, bounds)
            return Extreme(*facts, gone=gone, placed=placed, uses=grounds, effort=effort)

        splits = [(cells,), *(((cell,), tuple(other for other in cells if other != cell)) for cell in cells)]
        caps = []
        for parts in splits:
            bounds = tuple(filter(None, (self._bound(alive, known, part, side) for part in parts)))
            if len(bounds) < len(parts):
                return
            slack = sign * (needed - sum(digit for bound in bounds for digit in bound.digits))
            if slack <= 0:
                kept = union(pencil(bound.cells, bound.digits) for bound in bounds)
                gone = BROKEN if slack else pencil(cells) & ~kept
                lone = pencil(bound.cells[0] for bound in bounds if len(bound.cells) == 1 and not slack)
                if gone & alive:
                    yield found(bounds, gone, 1 + 0.3 * len(parts), kept & lone)
                return
            if len(parts) == 2:
                limit = needed - sum(bounds[1].digits)
                beyond = pencil(parts[0], (digit for digit in DIGITS if sign * digit > sign * limit))
                caps += [found(bounds[1:], beyond, 1.4 + 0.2 * len(cells))] if beyond & alive else []
        yield from caps


class KillerCage(Sum):
    def __init__(
        self, name: str, clue: str, cells: tuple[Cell, ...], total: int | None, sets: Mapping[Case, Digits]
    ) -> None:
        super().__init__(name, "killer", (clue,), cells)
        self.total = total
        self.sets = None if total is None else sets
