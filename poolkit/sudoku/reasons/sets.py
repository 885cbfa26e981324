"""Cells that hold one of a few sets of digits: a renban's runs, a cage's combinations, a colour's balls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from poolkit.clues import Case
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Jotting, Shade
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import cant, houses_between, rings, seeing_all, them_all
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.dealing import Digits, Way, dealt, less, room_for
from poolkit.support.grammar import a, capital, either, listed
from poolkit.support.groups import BROKEN, IN_CELL, Group, cells_in, digits_in, one, pencil, size, union

MOST_LIVE = 4  # ways, for a cell's digit to be tried in each
MOST_ROWS = 7  # in a table


def as_set(digits: Digits) -> str:
    """A set of digits, which can't be taken for a number."""
    return str(digits[0]) if len(digits) == 1 else f"({','.join(map(str, digits))})"


@dataclass(frozen=True, eq=False)
class AboutSets(Finding):
    holding: Holding
    known: Digits
    open_cells: tuple[Cell, ...]
    ways: tuple[Way, ...]

    level = Level.LOCKED

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.holding.rule

    @property
    def title(self) -> str:
        return self.holding.name

    def cites(self) -> Iterable[str]:
        return self.holding.cites

    @property
    def live(self) -> list[Digits]:
        return [way.digits for way in self.ways if not way.fault]

    def outdated(self, alive: Group) -> bool:
        return any(dealt(alive, self.open_cells, digits).fault for digits in self.live)

    def _worth_listing(self, pool: Sequence[int]) -> Sequence[Way]:
        """A player builds sets only from the marks that are there, unless the conclusion rests on the whole list."""
        ways = [way for way in self.ways if set(way.digits) <= set(pool)]
        keeps_the_live = all(way in ways for way in self.ways if not way.fault)
        return ways if self.live and keeps_the_live else self.ways

    def _choice_of(self, pool: Sequence[int]) -> str:
        """By the marks that are missing, or by those that are there, whichever are fewer."""
        lacking = [digit for digit in DIGITS if digit not in (*pool, *self.known)]
        return f"can't be {either(lacking)}" if 0 < len(lacking) < len(pool) else f"can only be {either(pool)}"

    def telling(self, sheet: Sheet, ending: str, places: Group = 0, rows: Sequence[tuple[str, str]] = ()) -> Telling:
        """The ways that the rule allows, those that the marks leave, and then the ending."""
        sentences = [self.holding.demand(self.known, self.open_cells)]
        pool = sorted({digit for cell in self.open_cells for digit in sheet.digits(cell)})
        ways = self._worth_listing(pool)
        if again := [digit for digit in pool if digit in self.known and self.holding.used_up(digit, self.known)]:
            sentences.append(f"The {either(again)} can't be used again.")
        faults: dict[str, list[str]] = {}
        for way in ways:
            if way.fault:
                faults.setdefault(way.fault, []).append(as_set(way.digits))
        live = list(map(as_set, self.live))
        who = listed(self.open_cells) if len(self.open_cells) <= 2 else "the open cells"
        if len(ways) < len(self.ways):
            sentences.append(f"{capital(who)} {self._choice_of(pool)}.")
            who = "it" if len(self.open_cells) == 1 else "they"
        if live and faults:
            sentences.append(f"Of the ways listed, {who} can take only {either(live)}.")
        elif live:
            sentences.append(f"{capital(who)} must be {either(live)}.")
        failed = [(" ".join(sets), fault) for fault, sets in faults.items()] + list(rows)
        fitting = [(" ".join(live), "possible")] if live and faults else []
        table = Jotting(
            f"Ways to fill {self.holding.name}",
            (("digits", "verdict"), *failed, *fitting),
            tuple((row, 0) for row in range(1, len(failed) + 1)),
        )
        named = (cells_in(way.uses) for way in ways if way.fault)
        outside = tuple(cells[0] for cells in named if len(cells) == 1 and cells[0] not in self.holding.cells)
        marks = (Shade(self.holding.cells), Shade(outside, "blocker"), *rings(places))
        return Telling(" ".join([*sentences, ending]), marks, self.holding.read, (), (table,) if failed else ())


@dataclass(frozen=True, eq=False)
class Absent(AboutSets):
    """Digits that no way has."""

    def tell(self, sheet: Sheet) -> Telling:
        if self.broken:
            return self.telling(sheet, "None of the ways listed fits." if self.ways else "No digits can do that.")
        return self.telling(sheet, f"So {cant(self.gone & sheet.alive)}.")


@dataclass(frozen=True, eq=False)
class Needed(AboutSets):
    """A digit that every way has."""

    digit: int
    places: Group

    def cites(self) -> Iterable[str]:
        return (*self.holding.cites, *houses_between(cells_in(self.places), cells_in(self.gone)))

    def tell(self, sheet: Sheet) -> Telling:
        needs = f"That needs {a(self.digit)}"
        cells = either(cells_in(self.places))
        if self.placed:
            return self.telling(sheet, f"{needs}, and only {cells} can take it.")
        lost = cant(self.gone & sheet.alive)
        why = f"No cell that sees {them_all(self.places)} can have one"
        return self.telling(sheet, f"{needs} on {cells}. {why}, so {lost}.", self.places)


@dataclass(frozen=True, eq=False)
class Undealt(AboutSets):
    """Digits of one cell that leave the others no way to take the rest."""

    cell: Cell
    rows: tuple[tuple[str, str], ...]

    def tell(self, sheet: Sheet) -> Telling:
        lost = either(digits_in(self.gone, self.cell))
        ending = f"With {lost} in {self.cell}, the other cells could not be filled. So {cant(self.gone)}."
        return self.telling(sheet, ending, rows=self.rows)


@dataclass(frozen=True, eq=False)
class Repeated(Finding):
    holding: Holding
    digits: Group

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.holding.rule

    @property
    def title(self) -> str:
        return self.holding.name

    def cites(self) -> Iterable[str]:
        return self.holding.cites

    def tell(self, sheet: Sheet) -> Telling:
        text = f"No digit repeats in {self.holding.name}, so {cant(self.gone & sheet.alive)}."
        return Telling(text, (Shade(self.holding.cells), *rings(self.digits)))


class Holding(Idea):
    """With no `sets`, the digits only have to differ."""

    repeats = False  # whether a set may hold a digit twice

    def __init__(self, name: str, rule: str, cites: tuple[str, ...], cells: tuple[Cell, ...]) -> None:
        super().__init__(pencil(cells))
        self.name, self.rule, self.cites, self.cells = name, rule, cites, cells
        self.read = cells  # the cells whose marks its arguments read
        self.sets: Mapping[Case, Digits] | None = None

    def demand(self, known: Digits, open_cells: tuple[Cell, ...]) -> str:
        """What the rule asks of the open cells, as a sentence."""
        raise NotImplementedError

    def used_up(self, digit: int, known: Digits) -> bool:
        """Inside a what-if, a digit that is known but unwritten is still among the other cells' marks."""
        return all(whole.count(digit) <= known.count(digit) for whole in (self.sets or {}).values())

    def judged(self, alive: Group, cells: tuple[Cell, ...], digits: Digits, whole: Digits) -> Way:
        """`digits` are what `whole` leaves for the open cells."""
        return dealt(alive, cells, digits)

    def entries(self) -> Iterator[Entry]:
        for case, digits in (self.sets or {}).items():
            yield Entry(case, case.noun, self.name, (room_for(self.cells, digits),))

    def look(self, alive: Group) -> Iterator[Finding]:
        settled = [cell for cell in self.cells if size(alive & IN_CELL[cell]) == 1]
        known = tuple(sorted(digits_in(alive, cell)[0] for cell in settled))
        open_cells = tuple(cell for cell in self.cells if cell not in settled)
        uses = pencil(settled) & ~alive
        if not self.repeats and alive & (gone := pencil(open_cells, known)):
            yield Repeated(self, alive & pencil(settled), gone=gone, uses=uses, effort=1)
            return
        if self.sets is None:
            if len(set(known)) < len(known):
                yield Absent(self, known, open_cells, (), gone=BROKEN, uses=uses, effort=1)
            return
        ways = []
        for whole in self.sets.values():
            if (rest := less(whole, known)) is not None:
                ways.append(self.judged(alive, open_cells, rest, whole))
        faults = {way.fault for way in ways if way.fault}
        if len(faults) < MOST_ROWS:
            uses |= union(way.uses for way in ways)
            effort = 1 + 0.3 * len(ways) + 0.5 * len(faults)
            seen = Absent(self, known, open_cells, tuple(ways), gone=BROKEN, uses=uses, effort=effort)
            yield from self._conclusions(alive, seen, MOST_ROWS - len(faults)) if seen.live else [seen]

    def _conclusions(self, alive: Group, seen: Absent, room: int) -> Iterator[Finding]:
        facts = (self, seen.known, seen.open_cells, seen.ways)
        live, cells = seen.live, seen.open_cells
        absent = [digit for digit in DIGITS if not any(digit in digits for digits in live)]
        if alive & (gone := pencil(cells, absent)):
            yield Absent(*facts, gone=gone, uses=seen.uses, effort=seen.effort)
        for digit in DIGITS:
            if all(digit in digits for digits in live):
                anywhere = pencil(cells, [digit])
                places = alive & anywhere
                placed = places if size(places) == 1 else 0
                gone = 0 if placed else seeing_all(places)
                uses = seen.uses | anywhere & ~alive
                yield Needed(*facts, digit, places, gone=gone, placed=placed, uses=uses, effort=seen.effort + 1)
        for cell in cells if 2 <= len(cells) <= 4 and len(live) <= MOST_LIVE else ():
            others = tuple(other for other in cells if other != cell)
            gone, uses = 0, seen.uses
            rows: list[tuple[str, str]] = []
            for digit in digits_in(alive, cell):
                rests = [less(digits, (digit,)) or () for digits in live if digit in digits]
                tried = [dealt(alive, others, rest) for rest in rests]
                if tried and all(way.fault for way in tried) and len(rows) + len(tried) <= room:
                    gone |= one(cell, digit)
                    uses |= union(way.uses for way in tried)
                    rows += ((f"{cell} is {digit}, leaving {as_set(way.digits)}", way.fault) for way in tried)
            if gone:
                work = seen.effort + 0.4 + 0.7 * len(rows)
                yield Undealt(*facts, cell, tuple(rows), gone=gone, uses=uses, effort=work)


class Sum(Holding):
    """Cells that add to a total."""

    total: int | None

    def demand(self, known: Digits, open_cells: tuple[Cell, ...]) -> str:
        if self.total is None:
            return f"{capital(self.name)} needs different digits, and has {listed(known)}."
        opening = f"The digits of {self.name} add to {self.total}"
        if not known:
            return f"{opening}."
        if not open_cells:
            return f"{opening}, and are {listed(known)}."
        return f"{opening}. After {listed(known)}, that leaves {self.total - sum(known)}."


class KillerCage(Sum):
    def __init__(
        self, name: str, clue: str, cells: tuple[Cell, ...], total: int | None, sets: Mapping[Case, Digits]
    ) -> None:
        super().__init__(name, "killer", (clue,), cells)
        self.total = total
        self.sets = None if total is None else sets


class Consecutive(Holding):
    def __init__(self, name: str, clue: str, cells: tuple[Cell, ...], sets: Mapping[Case, Digits]) -> None:
        super().__init__(name, "renban", (clue,), cells)
        self.sets = sets

    def demand(self, known: Digits, open_cells: tuple[Cell, ...]) -> str:
        having = f", and has {listed(known)}" if known else ""
        return f"{capital(self.name)} holds {len(self.cells)} consecutive digits{having}."
