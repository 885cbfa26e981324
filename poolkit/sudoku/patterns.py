"""Sudoku's named patterns: subsets, fish and the XY-wing."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations
from typing import TypeVar

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import ALL_DIGITS, Group, cells_in, pencil
from poolkit.engine.moves import Finding, Level, Move, Reason
from poolkit.engine.phrases import cant, rings
from poolkit.english import capital, listed
from poolkit.grid import CELLS, COLUMNS, DIGITS, PEERS, ROWS, shared_house
from poolkit.scene import Shade

K = TypeVar("K")
V = TypeVar("V", bound=Hashable)
SIZES = {2: "pair", 3: "triple", 4: "quad"}


def pencil_in(book: Book) -> None:
    for pattern in (Subsets, Fish, XYWing):
        pattern(book, ALL_DIGITS)


def tight(options: Mapping[K, Iterable[V]], size: int) -> Iterator[tuple[tuple[K, ...], set[V]]]:
    """`size` keys with only `size` values between them, so that they use those values up."""
    few = {key: set(values) for key, values in options.items() if 2 <= len(set(values)) <= size}
    for keys in combinations(few, size):
        if len(values := set().union(*(few[key] for key in keys))) == size:
            yield keys, values


class Pattern(Move):
    """Something that a player spots by eye. It is never a link of a what-if."""

    follows = False

    def found(self, gone: Group, reason: Reason, effort: int) -> Finding:
        return Finding(self.level, gone, lambda: reason._replace(text=capital(reason.text)), effort=effort)


class Subsets(Pattern):
    level = Level.SUBSET

    def findings(self, board: Board) -> Iterator[Finding]:
        for size in SIZES:
            yield from self.naked(board, size)
            yield from self.hidden(board, size)

    def naked(self, board: Board, size: int) -> Iterator[Finding]:
        for region in self.book.regions:
            held = {cell: board.digits(cell) for cell in region.cells}
            for cells, digits in tight({c: ds for c, ds in held.items() if set(ds) <= set(region.digits)}, size):
                if gone := board.alive & pencil(set(region.cells) - set(cells), digits):
                    held_by = f"{listed(cells)} hold {listed(sorted(digits))} between them"
                    text = f"In {region.name}, {held_by}, so {cant(gone)}."
                    rule = f"sudoku.naked-{SIZES[size]}" if region.rule == "sudoku" else region.rule
                    marks = (Shade(region.cells), *rings(board.alive & pencil(cells)))
                    yield self.found(gone, Reason(rule, text, (region.clue,), marks, region.clause), size)

    def hidden(self, board: Board, size: int) -> Iterator[Finding]:
        for house in (region for region in self.book.regions if region.rule == "sudoku"):
            held = {cell: board.digits(cell) for cell in house.cells}
            for digits, cells in tight({d: [cell for cell in held if d in held[cell]] for d in DIGITS}, size):
                if gone := board.alive & pencil(cells) & ~pencil(cells, digits):
                    text = (
                        f"{house.name} has room for {listed(digits)} only in {listed(sorted(cells))}, so {cant(gone)}."
                    )
                    marks = (Shade(house.cells), *rings(board.alive & pencil(cells, digits)))
                    yield self.found(gone, Reason(f"sudoku.hidden-{SIZES[size]}", text, (house.clue,), marks), size)


class Fish(Pattern):
    level = Level.FISH

    def findings(self, board: Board) -> Iterator[Finding]:
        for size, name in ((2, "X-wing"), (3, "swordfish")):
            for digit in DIGITS:
                for lines, across in ((ROWS, COLUMNS), (COLUMNS, ROWS)):
                    spots = {line: [n for n, c in enumerate(line.cells) if digit in board.digits(c)] for line in lines}
                    for base, positions in tight(spots, size):
                        cover = [across[n] for n in sorted(positions)]
                        inside, crossed = (pencil((c for h in hs for c in h.cells), [digit]) for hs in (base, cover))
                        if gone := board.alive & crossed & ~inside:
                            these, those = (f"{hs[0].kind}s {listed(h.number for h in hs)}" for hs in (base, cover))
                            text = (
                                f"{these} have room for {digit} only in {those}, and so take the {digit}s of those "
                                f"{cover[0].kind}s ({name}): {cant(gone)}."
                            )
                            marks = (Shade(cells_in(inside)), *rings(board.alive & inside))
                            cites = tuple(map(str, (*base, *cover)))
                            yield self.found(gone, Reason(f"sudoku.{name.lower()}", text, cites, marks), size)


class XYWing(Pattern):
    level = Level.FISH

    def findings(self, board: Board) -> Iterator[Finding]:
        pairs = {cell: set(board.digits(cell)) for cell in CELLS if len(board.digits(cell)) == 2}
        for pivot, held in pairs.items():
            wings = [cell for cell in pairs if cell.sees(pivot) and len(pairs[cell] & held) == 1]
            for left, right in combinations(wings, 2):
                if pairs[left] ^ pairs[right] != held:
                    continue
                [x], [y], [z] = pairs[left] & held, pairs[right] & held, pairs[left] & pairs[right]
                if gone := board.alive & pencil(PEERS[left] & PEERS[right], [z]):
                    text = (
                        f"If {pivot} is {x}, {left} is {z}; if it is {y}, {right} is {z} (XY-wing). "
                        f"No cell that sees both can be {z}, so {cant(gone)}."
                    )
                    houses = (shared_house(wing, cell) for wing in (left, right) for cell in (pivot, *cells_in(gone)))
                    trio = pencil((pivot, left, right)) & board.alive
                    marks = (Shade((pivot,), "focus"), Shade((left, right)), *rings(trio))
                    yield self.found(gone, Reason("sudoku.xy-wing", text, tuple(map(str, houses)), marks), 3)
