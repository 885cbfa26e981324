"""The language in which rules state their constraints: one Boolean for each candidate and option.

A term is SMT-LIB text, because Z3 parses text far faster than its Python API builds terms.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from poolkit.clues import PuzzleLike
from poolkit.grid import CELLS, DIGITS, Cell

Term = str
Constraints = Iterator[tuple[str, Term]]  # each term with the name of the clue that demands it
TRUE, FALSE = "true", "false"
Option = TypeVar("Option", bound=Hashable)
Key = TypeVar("Key")


class Terms:
    """Builds terms for one puzzle. Given the digits `left` in each cell, it folds away whatever they settle."""

    def __init__(self, puzzle: PuzzleLike, left: Mapping[Cell, tuple[int, ...]] | None = None) -> None:
        self.puzzle = puzzle
        self.pruned = left is not None
        self.names: dict[Hashable, Term] = {}
        self._digits: dict[Cell, list[Term]] = {}
        self._left = left or dict.fromkeys(CELLS, DIGITS)
        for cell, digits in self._left.items():
            stem = f"R{cell.row}C{cell.column}="
            terms = self._digits[cell] = [FALSE] * 10
            for digit in digits:
                terms[digit] = TRUE if len(digits) == 1 else f"{stem}{digit}"

    def digit(self, cell: Cell, digit: int) -> Term:
        return self._digits[cell][digit]

    def digits(self, cell: Cell) -> tuple[int, ...]:
        """The digits that the cell may hold."""
        return self._left[cell]

    def places(self, cells: Iterable[Cell]) -> Iterator[tuple[Term, ...]]:
        """For each digit from 1 to 9, its Booleans in these cells."""
        return islice(zip(*(self._digits[cell] for cell in cells), strict=True), 1, None)

    def among(self, cell: Cell, digits: Iterable[int]) -> Term:
        """The cell holds one of these digits."""
        terms = self._digits[cell]
        return self.any([terms[digit] for digit in digits])

    def option(self, option: Hashable) -> Term:
        """The Boolean for a shot, a pot or any other option. It is named by str(option) unless speed is all."""
        if (name := self.names.get(option)) is None:
            name = self.names[option] = f"o{len(self.names)}" if self.pruned else f"|{_plain(str(option))}|"
        return name

    def options_by(self, options: Iterable[Option], keys: Callable[[Option], Iterable[Key]]) -> dict[Key, list[Term]]:
        """Their Booleans, each filed under its keys: the routes through each cell, say."""
        filed = defaultdict(list)
        for option in options:
            term = self.option(option)
            for key in keys(option):
                filed[key].append(term)
        return filed

    def no(self, term: Term) -> Term:
        return FALSE if term is TRUE else TRUE if term is FALSE else f"(not {term})"

    def any(self, terms: Iterable[Term]) -> Term:
        return _joined("or", [term for term in terms if term is not FALSE], TRUE, FALSE)

    def all(self, terms: Iterable[Term]) -> Term:
        return _joined("and", [term for term in terms if term is not TRUE], FALSE, TRUE)

    def implies(self, this: Term, that: Term) -> Term:
        if this is FALSE or that is TRUE:
            return TRUE
        return that if this is TRUE else self.no(this) if that is FALSE else f"(=> {this} {that})"

    def same(self, this: Term, that: Term) -> Term:
        return this if that is TRUE else self.no(this) if that is FALSE else f"(= {this} {that})"

    def at_most(self, count: int, terms: Iterable[Term]) -> Term:
        count, open_terms = _unsettled(count, terms)
        if count < 0 or len(open_terms) <= count:
            return FALSE if count < 0 else TRUE
        return f"((_ at-most {count}) {' '.join(open_terms)})"

    def at_least(self, count: int, terms: Iterable[Term]) -> Term:
        count, open_terms = _unsettled(count, terms)
        if count <= 0 or len(open_terms) < count:
            return TRUE if count <= 0 else FALSE
        return self.any(open_terms) if count == 1 else f"((_ at-least {count}) {' '.join(open_terms)})"

    def exactly(self, count: int, terms: Iterable[Term]) -> Term:
        count, open_terms = _unsettled(count, terms)
        if count == 1 and len(open_terms) > 1:  # nearly every call
            spelt = " ".join(open_terms)
            return f"(and (or {spelt}) ((_ at-most 1) {spelt}))"
        return self.all((self.at_least(count, open_terms), self.at_most(count, open_terms)))

    def adds_to(self, total: int, amounts: Iterable[tuple[int, Term]]) -> Term:
        """The amounts whose terms are true add to the total."""
        amounts = [(amount, term) for amount, term in amounts if amount]
        # Z3 takes no negative amount, and -n if a term is true is n if it is false, less n.
        total -= sum(amount for amount, _ in amounts if amount < 0)
        amounts = [(abs(amount), term if amount > 0 else self.no(term)) for amount, term in amounts]
        total -= sum(amount for amount, term in amounts if term is TRUE)
        amounts = [(amount, term) for amount, term in amounts if term is not TRUE and term is not FALSE]
        if total < 0 or not amounts:
            return TRUE if total == 0 else FALSE
        weights, terms = (" ".join(map(str, column)) for column in zip(*amounts, strict=True))
        return f"((_ pbeq {total} {weights}) {terms})"

    def declarations(self) -> str:
        digits = [term for terms in self._digits.values() for term in terms if term is not TRUE and term is not FALSE]
        return "".join([f"(declare-const {name} Bool)" for name in (*digits, *self.names.values())])


def _joined(operator: str, terms: list[Term], decisive: Term, empty: Term) -> Term:
    if decisive in terms:
        return decisive
    return f"({operator} {' '.join(terms)})" if len(terms) > 1 else terms[0] if terms else empty


def _unsettled(count: int, terms: Iterable[Term]) -> tuple[int, list[Term]]:
    possible = [term for term in terms if term is not FALSE]
    if TRUE not in possible:
        return count, possible
    return count - possible.count(TRUE), [term for term in possible if term is not TRUE]


def _plain(name: str) -> str:
    """SMT-LIB allows any character between bars except these two."""
    return name.replace("|", "/").replace("\\", "/")
