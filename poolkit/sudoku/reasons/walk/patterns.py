"""Sudoku's named patterns: subsets, fish and the XY-wing."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations, product
from typing import Any, NamedTuple, TypeVar

from poolkit.engine.book import Board, Book, Region
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.grid import CELLS, COLUMNS, DIGITS, PEERS, ROWS, shared_house
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, digits_in, pencil

K = TypeVar("K")
V = TypeVar("V", bound=Hashable)


def pencil_in(book: Book) -> None:
    for pattern in (Subsets, Fish, XYWing):
        pattern(book, ALL_DIGITS, "sudoku")


def tight(options: Mapping[K, Iterable[V]], size: int) -> Iterator[tuple[tuple[K, ...], set[V]]]:
    """`size` keys with only `size` values between them, so that they use those values up."""
    few = {key: set(values) for key, values in options.items() if 2 <= len(set(values)) <= size}
    for keys in combinations(few, size):
        if len(values := set().union(*(few[key] for key in keys))) == size:
            yield keys, values


class Sighting(NamedTuple):
    """A pattern on the board."""

    where: Group  # its own candidates, alive or not
    absent: Group  # the candidates whose absence makes it
    clues: tuple[str, ...]
    parts: Any  # its region, its lines, or its cells


class Pattern(ByEye):
    """Something that a player spots by eye. It is never a link of a what-if."""

    def citing(self, found: Deduction) -> Iterable[str]:
        seen: Sighting = found.about
        return seen.clues

    def facts(self, found: Deduction) -> Group:
        seen: Sighting = found.about
        return seen.absent


class Subsets(Pattern):
    level = Level.SUBSET

    def deductions(self, board: Board) -> Iterator[Deduction]:
        regions = [(region, board.alive & pencil(region.cells)) for region in self.book.regions]
        for count, how in product((2, 3, 4), ("naked", "hidden")):
            for region, marks in regions:
                if (key := (how, count, region.name, marks)) not in self._seen:
                    self.book.remember(self._seen, key, list(getattr(self, how)(region, marks, count)))
                for gone, seen in self._seen[key]:
                    yield self.found(board, how, gone, effort=count, about=seen)

    @cached_property
    def _seen(self) -> dict[object, list[tuple[Group, Sighting]]]:
        """Most regions are as they were at the last look."""
        return self.book.memo()

    def naked(self, region: Region, marks: Group, count: int) -> Iterator[tuple[Group, Sighting]]:
        held = {cell: digits_in(marks, cell) for cell in region.cells}
        for cells, digits in tight({c: own for c, own in held.items() if set(own) <= set(region.digits)}, count):
            where = pencil(cells, digits)
            if gone := marks & pencil(region.cells, digits) & ~where:
                yield gone, Sighting(where, pencil(cells) & ~where, (region.clue,), region)

    def hidden(self, house: Region, marks: Group, count: int) -> Iterator[tuple[Group, Sighting]]:
        held = {cell: digits_in(marks, cell) for cell in house.cells if house.rule == "sudoku"}
        for digits, cells in tight({digit: [c for c in held if digit in held[c]] for digit in DIGITS}, count):
            where = pencil(cells, digits)
            if gone := marks & pencil(cells) & ~where:
                yield gone, Sighting(where, pencil(house.cells, digits) & ~where, (house.clue,), house)


class Fish(Pattern):
    level = Level.FISH

    def deductions(self, board: Board) -> Iterator[Deduction]:
        held = {cell: board.digits(cell) for cell in CELLS}
        for count, digit, (lines, across) in product((2, 3), DIGITS, ((ROWS, COLUMNS), (COLUMNS, ROWS))):
            spots = {line: [n for n, cell in enumerate(line.cells) if digit in held[cell]] for line in lines}
            for base, positions in tight(spots, count):
                cover = tuple(across[n] for n in sorted(positions))
                inside, crossed = (pencil((c for h in houses for c in h.cells), [digit]) for houses in (base, cover))
                if gone := board.alive & crossed & ~inside:
                    seen = Sighting(inside, inside & ~crossed, tuple(map(str, (*base, *cover))), (base, cover))
                    yield self.found(board, "fish", gone, effort=count, about=seen)


class XYWing(Pattern):
    level = Level.FISH

    def deductions(self, board: Board) -> Iterator[Deduction]:
        pairs = {cell: set(board.digits(cell)) for cell in CELLS if len(board.digits(cell)) == 2}
        for pivot, held in pairs.items():
            wings = [cell for cell in pairs if cell.sees(pivot) and len(pairs[cell] & held) == 1]
            for left, right in combinations(wings, 2):
                if pairs[left] ^ pairs[right] != held:
                    continue
                if gone := board.alive & pencil(PEERS[left] & PEERS[right], pairs[left] & pairs[right]):
                    houses = (shared_house(wing, cell) for wing in (left, right) for cell in (pivot, *cells_in(gone)))
                    trio = pencil((pivot, left, right))
                    seen = Sighting(trio, trio & board.dead, tuple(map(str, houses)), (pivot, left, right))
                    yield self.found(board, "wing", gone, effort=3, about=seen)
