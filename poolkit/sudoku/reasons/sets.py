"""Cells that hold one of a few sets of digits: a renban's runs, a cage's combinations, a colour's balls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from poolkit.clues import Case
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Jotting, Shade
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import cant, houses_between, rings, seeing_all, sighted, together
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.dealing import Digits, Way, dealt, less, room_for
from poolkit.support.grammar import a, capital, either, in_words, listed, written
from poolkit.support.groups import BROKEN, IN_CELL, Group, candidates, cells_in, digits_in, one, pencil, size, union

MOST_LIVE = 4  # ways, for a cell's digit to be tried in each
MOST_NAMED = 2  # ways that are left, before it is shorter to tell those that fail
MOST_ROWS = 7  # in a table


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

    def named(self, digits: Digits) -> str:
        return self.holding.named(digits, self.known)

    def opening(self) -> str:
        return self.holding.demand(self.known, self.open_cells)

    def spoils(self, way: Way, sheet: Sheet) -> bool:
        """Whether the conclusion needs this way to fail."""
        return False

    def spoiling(self, sheet: Sheet) -> str:
        """What such ways have in common, to open a sentence."""
        raise NotImplementedError

    def telling(self, sheet: Sheet, ending: Telling, rows: Sequence[tuple[str, str]] = ()) -> Telling:
        """The ways that the rule allows, those that the marks leave, and then the ending."""
        sentences = [self.opening()]
        pool = sorted({digit for cell in self.open_cells for digit in sheet.digits(cell)})
        ways = self._worth_listing(pool)
        if again := [digit for digit in pool if digit in self.known and self.holding.used_up(digit, self.known)]:
            sentences.append(f"The {either(again)} can't be used again.")
        # With many ways left, a player goes only through those that would spoil the conclusion.
        spoilers = [way for way in ways if self.spoils(way, sheet)] if len(self.live) > MOST_NAMED else []
        faults: dict[str, list[str]] = {}
        for way in spoilers or ways:
            if way.fault:
                faults.setdefault(way.fault, []).append(self.named(way.digits))
        failed = [(either(sets), fault) for fault, sets in faults.items()]
        live = either(map(self.named, self.live))
        if len(failed) == 1:  # one fault is told in words, and more in a table
            rivals, fault = failed.pop()
            opening = f"{self.spoiling(sheet)} it is {rivals}, but" if spoilers else f"That can't be {rivals}, as"
            sentences.append(f"{opening} {fault}.")
        elif spoilers:
            sentences.append(f"{self.spoiling(sheet)} every way fails, as listed.")
        if live and not spoilers:
            if faults:
                sentences.append(f"The table leaves {live}." if failed else f"So it is {live}.")
            else:
                sentences.append(f"{'The marks allow only' if len(ways) < len(self.ways) else 'It must be'} {live}.")
        failed += rows
        struck = tuple((row, 0) for row in range(1, len(failed) + 1))
        table = Jotting(f"Ways to fill {self.holding.name}", (("digits", "why not"), *failed), struck)
        named = (cells_in(way.uses) for way in ways if way.fault)
        outside = tuple(cells[0] for cells in named if len(cells) == 1 and cells[0] not in self.holding.cells)
        marks = (Shade(self.holding.cells, "focus"), Shade(outside, "blocker"), *ending.marks)
        read = self.holding.read if faults else self.holding.cells
        return Telling(" ".join([*sentences, ending.text]).strip(), marks, read, (), (table,) if failed else ())


@dataclass(frozen=True, eq=False)
class Absent(AboutSets):
    """Digits that no way has."""

    def _lost(self, sheet: Sheet) -> list[int]:
        return sorted({digit for _, digit in candidates(self.gone & sheet.alive)})

    def spoils(self, way: Way, sheet: Sheet) -> bool:
        return any(digit in way.digits for digit in self._lost(sheet))

    def spoiling(self, sheet: Sheet) -> str:
        return f"With {either(map(a, self._lost(sheet)))}"

    def tell(self, sheet: Sheet) -> Telling:
        if self.broken:
            return self.telling(sheet, Telling("No way is left." if self.ways else "No digits can do that."))
        return self.telling(sheet, Telling(f"{capital(cant(self.gone & sheet.alive))}."))


@dataclass(frozen=True, eq=False)
class Needed(AboutSets):
    """A digit that every way has."""

    digit: int
    places: Group

    def cites(self) -> Iterable[str]:
        return (*self.holding.cites, *houses_between(cells_in(self.places), cells_in(self.gone)))

    def spoils(self, way: Way, sheet: Sheet) -> bool:
        return self.digit not in way.digits

    def spoiling(self, sheet: Sheet) -> str:
        return f"With no {self.digit}"

    def tell(self, sheet: Sheet) -> Telling:
        cells = either(cells_in(self.places))
        if len(self.open_cells) == len(self.ways) == 1:
            return Telling(self.holding.last(self.known, self.open_cells[0], self.digit), (Shade(self.holding.cells),))
        if self.placed:
            return self.telling(sheet, Telling(f"Only {cells} can take the {self.digit}."))
        needs = Telling(f"The {self.digit} is on {cells}.", rings(self.places))
        return self.telling(sheet, together([needs, sighted(self.places, self.gone & sheet.alive)]))


@dataclass(frozen=True, eq=False)
class Undealt(AboutSets):
    """Digits of one cell that leave the others no way to take the rest."""

    cell: Cell
    rows: tuple[tuple[str, str], ...]

    def tell(self, sheet: Sheet) -> Telling:
        lost = either(digits_in(self.gone, self.cell))
        ending = f"{self.cell} can't be {lost}, or the other cells could not be filled."
        return self.telling(sheet, Telling(ending), self.rows)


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

    def named(self, digits: Digits, known: Digits) -> str:
        """One way to fill the open cells."""
        return "+".join(map(str, digits))

    def last(self, known: Digits, cell: Cell, digit: int) -> str:
        """The whole argument, when one cell is open."""
        return f"{self.demand(known, (cell,))} So {cell} is {digit}."

    def used_up(self, digit: int, known: Digits) -> bool:
        """Inside a what-if, a digit that is known but unwritten is still among the other cells' marks."""
        return all(whole.count(digit) <= known.count(digit) for whole in (self.sets or {}).values())

    def judged(self, alive: Group, cells: tuple[Cell, ...], digits: Digits, whole: Digits) -> Way:
        """`digits` are what `whole` leaves for the open cells."""
        return dealt(alive, cells, digits)

    def entries(self) -> Iterator[Entry]:
        for case, digits in (self.sets or {}).items():
            yield Entry(case, case.noun, self.name, (room_for(self.cells, digits),))

    def so_far(self, alive: Group) -> tuple[Digits, tuple[Cell, ...], Group]:
        """The digits that are known, the cells that are open, and what shows that."""
        settled = [cell for cell in self.cells if size(alive & IN_CELL[cell]) == 1]
        known = tuple(sorted(digits_in(alive, cell)[0] for cell in settled))
        open_cells = tuple(cell for cell in self.cells if cell not in settled)
        return known, open_cells, pencil(settled) & ~alive

    def ways(self, alive: Group, known: Digits, open_cells: tuple[Cell, ...]) -> Iterator[Way]:
        for whole in (self.sets or {}).values():
            if (rest := less(whole, known)) is not None:
                yield self.judged(alive, open_cells, rest, whole)

    def look(self, alive: Group) -> Iterator[Finding]:
        known, open_cells, uses = self.so_far(alive)
        if not self.repeats and alive & (gone := pencil(open_cells, known)):
            yield Repeated(self, alive & pencil(self.cells) & ~pencil(open_cells), gone=gone, uses=uses, effort=1)
            return
        if self.sets is None:
            if len(set(known)) < len(known):
                yield Absent(self, known, open_cells, (), gone=BROKEN, uses=uses, effort=1)
            return
        ways = list(self.ways(alive, known, open_cells))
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
        if len(cells) == len(live) == 1:
            last = one(cells[0], live[0][0])
            adding = 0.15 * len(seen.known)
            yield Needed(*facts, live[0][0], last, placed=last, uses=seen.uses, effort=seen.effort - 0.5 + adding)
        if alive & (gone := pencil(cells, absent)):
            yield Absent(*facts, gone=gone, uses=seen.uses, effort=seen.effort)
        for digit in DIGITS if len(cells) > 1 else ():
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
                    rows += ((f"{cell} is {digit}, leaving {listed(way.digits)}", way.fault) for way in tried)
            if gone:
                work = seen.effort + 0.4 + 0.7 * len(rows)
                yield Undealt(*facts, cell, tuple(rows), gone=gone, uses=uses, effort=work)


class Consecutive(Holding):
    def __init__(self, name: str, clue: str, cells: tuple[Cell, ...], sets: Mapping[Case, Digits]) -> None:
        super().__init__(name, "renban", (clue,), cells)
        self.sets = sets

    def demand(self, known: Digits, open_cells: tuple[Cell, ...]) -> str:
        having = f", and has {listed(known)}" if known else ""
        return f"{capital(self.name)} holds {in_words(len(self.cells))} consecutive digits{having}."

    def named(self, digits: Digits, known: Digits) -> str:
        return written(sorted((*digits, *known)))
