"""Where a digit can go: pointing and claiming, and the cases that plain sudoku offers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

from poolkit.grid import BOXES, CELLS, COLUMNS, HOUSES, ROWS, Cell, House
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import EVERY, absence, cant, rings
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import capital, either, listed
from poolkit.support.groups import IN_CELL, Group, candidates, cells_in, pencil, singly, size, union, within
from poolkit.support.memo import Memo

CROSSINGS = [(box, line) for box, line in product(BOXES, ROWS + COLUMNS) if set(box.cells) & set(line.cells)]


@dataclass(frozen=True, eq=False)
class Pointing(Finding):
    """A house's digit lies where it crosses another, so the rest of that one loses it."""

    digit: int
    house: House
    other: House

    level = Level.LOCKED

    @property
    def rule(self) -> str:  # type: ignore[override]
        return "sudoku.pointing" if self.house.kind == "box" else "sudoku.claiming"

    @property
    def title(self) -> str:
        return f"the {self.digit} of {self.house}"

    def cites(self) -> Iterable[str]:
        return str(self.house), str(self.other)

    def outdated(self, alive: Group) -> bool:
        """With one place left, it is a single."""
        return size(alive & pencil(self.house.cells, [self.digit])) < 2

    def tell(self, sheet: Sheet) -> Telling:
        places = sheet.alive & pencil(self.house.cells, [self.digit])
        opening = f"{capital(str(self.house))} has room for {self.digit} only on {listed(cells_in(places))}"
        text = f"{opening}, in {self.other}. So {cant(self.gone & sheet.alive)}."
        return Telling(text, (Shade(self.house.cells), *absence(sheet, self.uses), *rings(places)))


@dataclass(frozen=True, eq=False)
class FewPlaces(Split):
    digit: int
    house: House

    def cites(self) -> Iterable[str]:
        return [str(self.house)]

    def tell(self, sheet: Sheet) -> Telling:
        places = sheet.alive & pencil(self.house.cells, [self.digit])
        text = f"{capital(str(self.house))} has its {self.digit} on {either(cells_in(places))}."
        return Telling(text, (Shade(self.house.cells), *absence(sheet, self.uses), *rings(places)))


@dataclass(frozen=True, eq=False)
class FewLines(FewPlaces):
    """A box's digit is in one of its rows, or one of its columns."""

    lines: tuple[House, ...]

    def tell(self, sheet: Sheet) -> Telling:
        where = f"{self.lines[0].kind} {either(line.number for line in self.lines)}"
        return super().tell(sheet)._replace(text=f"{capital(str(self.house))} has its {self.digit} in {where}.")

    def cites(self) -> Iterable[str]:
        return map(str, (self.house, *self.lines))


@cache
def supposing_digit(candidate: Group) -> Supposition:
    [(cell, digit)] = candidates(candidate)
    return Supposition(f"{cell} is {digit}", 0, candidate, candidate)


class Places(Idea):
    """One digit, all over the grid."""

    level = Level.LOCKED

    def __init__(self, digit: int) -> None:
        super().__init__(EVERY[digit])
        self.digit = digit
        self.within = {house: pencil(house.cells, [digit]) for house in HOUSES}
        self.pointings: list[Pointing] = []
        for box, line in CROSSINGS:
            for house, other in ((box, line), (line, box)):
                here, there = self.within[house], self.within[other]
                self.pointings.append(Pointing(digit, house, other, gone=there & ~here, uses=here & ~there, effort=1.5))
        # Each lies within three lines, which look the same on far more boards than the whole grid does.
        chutes = (lines[n : n + 3] for lines in (ROWS, COLUMNS) for n in (0, 3, 6))
        areas = (union(self.within[line] for line in chute) for chute in chutes)
        self.chutes = [(area, Memo(partial(self._pointing, self._inside(area)))) for area in areas]

    def _inside(self, area: Group) -> list[int]:
        return [n for n, each in enumerate(self.pointings) if within(each.gone | each.uses, area)]

    def _pointing(self, numbers: list[int], alive: Group) -> tuple[int, ...]:
        found = []
        for n in numbers:
            each = self.pointings[n]
            if not each.uses & alive and each.gone & alive and size(self.within[each.house] & alive) > 1:
                found.append(n)
        return tuple(found)

    def look(self, alive: Group) -> Iterable[Finding]:
        found: list[int] = []
        for area, pointing in self.chutes:
            found += pointing[alive & area]
        return [self.pointings[n] for n in sorted(found)]

    def splits(self, alive: Group) -> Iterator[Split]:
        for house, places in self.within.items():
            if 2 <= size(places & alive) <= 3:
                suppositions = tuple(map(supposing_digit, singly(places & alive)))
                yield FewPlaces(suppositions, self.digit, house, uses=places & ~alive, effort=1)
        for box, lines in product(BOXES, (ROWS, COLUMNS)):
            places = self.within[box] & alive
            used = tuple(line for line in lines if self.within[line] & places)
            if 1 < len(used) < size(places):
                suppositions = tuple(
                    _supposing_line(self.digit, box, line, places & self.within[line]) for line in used
                )
                yield FewLines(suppositions, self.digit, box, used, uses=self.within[box] & ~alive, effort=1.5)


@cache
def _supposing_line(digit: int, box: House, line: House, places: Group) -> Supposition:
    if size(places) == 1:
        return supposing_digit(places)
    rest = pencil(box.cells, [digit]) ^ pencil(line.cells, [digit])
    return Supposition(f"{box} has its {digit} in {line}", rest, 0, places, rings(places))


@dataclass(frozen=True, eq=False)
class FewMarks(Split):
    cell: Cell

    def cites(self) -> Iterable[str]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        text = f"{self.cell} is {either(sheet.digits(self.cell))}."
        return Telling(text, (Shade((self.cell,), "focus"),), (self.cell,))


class Marks(Idea):
    """A cell holds one of its pencil marks. Singles are found apart from the ideas, so this only offers cases."""

    def __init__(self) -> None:
        super().__init__(0)

    def look(self, alive: Group) -> Iterable[Finding]:
        return ()

    def splits(self, alive: Group) -> Iterator[Split]:
        for cell in CELLS:
            marks = alive & IN_CELL[cell]
            if size(marks) > 1:
                suppositions = tuple(map(supposing_digit, singly(marks)))
                yield FewMarks(suppositions, cell, uses=IN_CELL[cell] & ~alive, effort=0.5)
