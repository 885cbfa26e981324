"""How the digits of two options collide."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from poolkit.engine.book import Book
from poolkit.support.grammar import either
from poolkit.support.groups import Group, candidates


class Clash(NamedTuple):
    what: str  # "two 6s"
    where: str  # "row 2"

    def __str__(self) -> str:
        return f"{self.what} in {self.where}"


def clash(book: Book, this: Group, that: Group) -> Clash | None:
    for cell, digit in candidates(book.held(this)):
        for other, second in candidates(book.held(that)):
            if cell == other and digit != second:
                return Clash("two digits", str(cell))
            if cell != other and digit == second and (region := book.region(digit, cell, other)):
                return Clash(f"two {digit}s", region.name)
    return None


def gathered(clashes: Iterable[Clash | None]) -> str:
    """'two 6s in row 2 or box 1, or two digits in R1C1'."""
    places: dict[str, list[str]] = defaultdict(list)
    for each in dict.fromkeys(clashes):
        if each:
            places[each.what].append(each.where)
    return ", or ".join(f"{what} in {either(where)}" for what, where in places.items())
