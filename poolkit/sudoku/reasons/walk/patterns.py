"""Sudoku's named patterns: subsets, fish and the XY-wing. A player spots them by eye, so no what-if uses them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.engine.phrases import absence, cant, rings
from poolkit.engine.reason import Reason
from poolkit.grid import CELLS, COLUMNS, DIGITS, PEERS, ROWS, Cell, House, shared_house
from poolkit.pictures.scene import Mark, Shade
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, digits_in, pencil

K = TypeVar("K")
V = TypeVar("V", bound=Hashable)
SIZES = {2: "pair", 3: "triple", 4: "quad"}


def pencil_in(book: Book) -> None:
    for pattern in (Subsets, Fish, XYWing):
        pattern(book, ALL_DIGITS, "sudoku")


def tight(options: Mapping[K, Iterable[V]], size: int) -> Iterator[tuple[tuple[K, ...], set[V]]]:
    """`size` keys with only `size` values between them, so that they use those values up."""
    few = {key: set(values) for key, values in options.items() if 2 <= len(set(values)) <= size}
    for keys in combinations(few, size):
        values = set().union(*(few[key] for key in keys))
        if len(values) == size:
            yield keys, values


def _ringed(rule: str, text: str, pattern: Group, *marks: Mark, clause: str = "") -> Reason:
    """With the pattern's own candidates ringed, and their cells' pencil marks shown."""
    return Reason(rule, capital(text), (*rings(pattern, "focus"), *marks), clause, pencil=pencil(cells_in(pattern)))


class Subset(NamedTuple):
    """As many cells as digits, and the candidates that go because they use each other up."""

    cells: tuple[Cell, ...]
    digits: tuple[int, ...]
    gone: Group


class Subsets(ByEye):
    level = Level.SUBSET

    def deductions(self, board: Board) -> Iterator[Deduction]:
        regions = [(region, board.alive & pencil(region.cells)) for region in self.book.regions]
        for count, kind in product(SIZES, (NakedSubset, HiddenSubset)):
            for region, marks in regions:
                key = kind, count, region.name, marks
                if key not in self._seen:
                    self.book.remember(self._seen, key, list(kind.find(region, marks, count)))
                for cells, digits, gone in self._seen[key]:
                    yield kind(self, board, gone, region, cells, digits)

    @cached_property
    def _seen(self) -> dict[object, list[Subset]]:
        """Most regions are as they were at the last look."""
        return self.book.memo()


@dataclass(frozen=True)
class SubsetDeduction(Deduction):
    region: Region
    cells: tuple[Cell, ...]
    digits: tuple[int, ...]

    @staticmethod
    def find(region: Region, marks: Group, count: int) -> Iterator[Subset]:
        raise NotImplementedError

    @property
    def effort(self) -> int:
        return len(self.cells)

    @property
    def pattern(self) -> Group:
        return pencil(self.cells, self.digits)

    def clues(self) -> Iterable[str]:
        return [self.region.clue]


@dataclass(frozen=True)
class NakedSubset(SubsetDeduction):
    """The cells hold only these digits, so the rest of the region loses them."""

    @staticmethod
    def find(region: Region, marks: Group, count: int) -> Iterator[Subset]:
        held = {cell: digits_in(marks, cell) for cell in region.cells}
        unrepeatable = {cell: own for cell, own in held.items() if set(own) <= set(region.digits)}
        for cells, digits in tight(unrepeatable, count):
            if gone := marks & pencil(region.cells, digits) & ~pencil(cells):
                yield Subset(tuple(sorted(cells)), tuple(sorted(digits)), gone)

    @property
    def facts(self) -> Group:
        return pencil(self.cells) & ~self.pattern

    def reason(self) -> Reason:
        region = self.region
        holding = f"{listed(self.cells)} hold {listed(self.digits)} between them"
        text = f"In {region.name}, {holding}, so {cant(self.struck)}."
        rule = f"sudoku.naked-{SIZES[len(self.cells)]}" if region.is_house else region.rule
        return _ringed(rule, text, self.board.alive & self.pattern, Shade(region.cells), clause=region.clause)


@dataclass(frozen=True)
class HiddenSubset(SubsetDeduction):
    """The digits fit only these cells of a house, so the cells lose all others."""

    @staticmethod
    def find(region: Region, marks: Group, count: int) -> Iterator[Subset]:
        if not region.is_house:
            return
        places: dict[int, list[Cell]] = {digit: [] for digit in DIGITS}
        for cell in region.cells:
            for digit in digits_in(marks, cell):
                places[digit].append(cell)
        for digits, cells in tight(places, count):
            if gone := marks & pencil(cells) & ~pencil(cells, digits):
                yield Subset(tuple(sorted(cells)), digits, gone)

    @property
    def facts(self) -> Group:
        return pencil(self.region.cells, self.digits) & ~self.pattern

    def reason(self) -> Reason:
        house = self.region
        text = f"{house.name} has room for {listed(self.digits)} only in {listed(self.cells)}, so {cant(self.struck)}."
        rule = f"sudoku.hidden-{SIZES[len(self.cells)]}"
        elsewhere = absence(self.board, pencil(house.cells, self.digits))
        return _ringed(rule, text, self.board.alive & self.pattern, Shade(house.cells), *elsewhere)


class Fish(ByEye):
    level = Level.FISH

    def deductions(self, board: Board) -> Iterator[Deduction]:
        held = {cell: board.digits(cell) for cell in CELLS}
        for count, digit, (lines, across) in product((2, 3), DIGITS, ((ROWS, COLUMNS), (COLUMNS, ROWS))):
            spots = {line: [n for n, cell in enumerate(line.cells) if digit in held[cell]] for line in lines}
            for base, positions in tight(spots, count):
                cover = tuple(across[n] for n in sorted(positions))
                if gone := board.alive & _along(cover, digit) & ~_along(base, digit):
                    yield FishFound(self, board, gone, digit, base, cover)


def _along(lines: tuple[House, ...], digit: int) -> Group:
    return pencil((cell for line in lines for cell in line.cells), [digit])


def _named(lines: tuple[House, ...]) -> str:
    return f"{lines[0].kind}s {listed(line.number for line in lines)}"


@dataclass(frozen=True)
class FishFound(Deduction):
    """The `base` lines have the digit only where the `cover` lines cross them."""

    digit: int
    base: tuple[House, ...]
    cover: tuple[House, ...]

    @property
    def effort(self) -> int:
        return len(self.base)

    def clues(self) -> Iterable[str]:
        return map(str, (*self.base, *self.cover))

    @property
    def facts(self) -> Group:
        return _along(self.base, self.digit) & ~_along(self.cover, self.digit)

    def reason(self) -> Reason:
        name = "X-wing" if len(self.base) == 2 else "swordfish"
        text = (
            f"{_named(self.base)} have room for {self.digit} only in {_named(self.cover)}, "
            f"and so take the {self.digit}s of those {self.cover[0].kind}s ({name}): {cant(self.struck)}."
        )
        places = _along(self.base, self.digit)
        cells = tuple(cell for line in self.base for cell in line.cells)
        elsewhere = absence(self.board, places)
        return _ringed(f"sudoku.{name.lower()}", text, self.board.alive & places, Shade(cells), *elsewhere)


class XYWing(ByEye):
    level = Level.FISH

    def deductions(self, board: Board) -> Iterator[Deduction]:
        pairs = {cell: set(board.digits(cell)) for cell in CELLS if len(board.digits(cell)) == 2}
        for pivot, held in pairs.items():
            wings = [cell for cell in pairs if cell.sees(pivot) and len(pairs[cell] & held) == 1]
            for left, right in combinations(wings, 2):
                if pairs[left] ^ pairs[right] != held:
                    continue
                if gone := board.alive & pencil(PEERS[left] & PEERS[right], pairs[left] & pairs[right]):
                    yield WingFound(self, board, gone, pivot, (left, right))


@dataclass(frozen=True)
class WingFound(Deduction):
    """Whichever of its two digits the pivot holds, one wing holds the digit that goes."""

    pivot: Cell
    wings: tuple[Cell, Cell]
    effort = 3

    def clues(self) -> Iterable[str]:
        seen = (self.pivot, *cells_in(self.gone))
        return (str(shared_house(wing, cell)) for wing in self.wings for cell in seen)

    @property
    def facts(self) -> Group:
        return pencil((self.pivot, *self.wings)) & self.board.dead

    def reason(self) -> Reason:
        left, right = self.wings
        z = candidates(self.gone)[0].digit
        [x] = set(self.board.digits(left)) - {z}
        [y] = set(self.board.digits(right)) - {z}
        text = (
            f"If {self.pivot} is {x}, {left} is {z}; if it is {y}, {right} is {z} (XY-wing). "
            f"No cell that sees both can be {z}, so {cant(self.struck)}."
        )
        pattern = self.board.alive & pencil((self.pivot, left, right))
        return _ringed("sudoku.xy-wing", text, pattern, Shade((self.pivot,), "focus"), Shade(self.wings))
