"""S6: the band order, and the bands of the cells along the drawn path."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.grid import DIGITS, HOUSES, Cell, House
from poolkit.pictures.scene import Mark, Shade, Strip
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Finding, Idea, Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import cant, rings
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import BANDS, ENTROPY, PATH, POTS
from poolkit.snooker.reasons.notes import banded, initials
from poolkit.snooker.reasons.options import THE_BANDS, Options, bands_allowed
from poolkit.snooker.reasons.routes import IN_HOUSE, LETTERS, leg_name
from poolkit.support.grammar import either, in_words, listed, written
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    IN_CELL,
    Group,
    cells_in,
    confined,
    pencil,
    rounded_up,
    size,
    union,
)


def order_verdict(options: Options, sheet: Sheet, gone: Group, place: int) -> str:
    """What an argument shows of the place that it is about, before what follows for the whole order."""
    left = options.live_orders(sheet.alive & ~gone)
    kept = bands_allowed(left)[place]
    lost = bands_allowed(options.live_orders(sheet.alive & gone))[place]
    news = kept[0] if len(kept) == 1 else f"not {either(lost)}"
    whole = f", which leaves the order {left[0]}" if len(left) == 1 else ""
    return f"So {LETTERS[place]} is {news}{whole}."


@dataclass(frozen=True, eq=False)
class AboutBands(Finding):
    options: Options
    cells: tuple[Cell, ...]

    rule = "snooker.band-order"
    level = Level.LOCKED
    title = "the band order"
    chapter = THE_BANDS

    def cites(self) -> Iterable[str]:
        return ENTROPY, PATH, POTS

    def letters(self, sheet: Sheet) -> Iterator[Mark]:
        """Along the whole of each leg, so that they can be counted."""
        places = self.options.drawn(sheet.alive).places
        legs = {places[cell].leg for cell in self.cells if cell in places}
        return (banded(self.options, sheet.alive, cell, at.number) for cell, at in places.items() if at.leg in legs)

    def verdict(self, sheet: Sheet, place: int) -> str:
        if not sheet.alive & self.options.every_order & ~self.gone:
            return f"That rules out {listed(self._orders(sheet))}, so no band order is left."
        return order_verdict(self.options, sheet, self.gone, place)

    def _orders(self, sheet: Sheet) -> list[str]:
        return list(map(initials, self.options.live_orders(sheet.alive)))

    def none_left(self, sheet: Sheet) -> tuple[Strip, ...]:
        """A contradiction writes nothing, so it crosses out the last orders itself."""
        crossed = [(order, True) for order in self._orders(sheet)]
        return (Strip.plain("Band order", crossed),) if self.broken and crossed else ()


@dataclass(frozen=True, eq=False)
class Misplaced(AboutBands):
    place: int
    lacking: tuple[str, ...]

    def tell(self, sheet: Sheet) -> Telling:
        [cell] = self.cells
        left = [band for band in BANDS if band not in self.lacking]
        holds = f"holds a {left[0]} digit" if len(left) == 1 else f"has no {either(self.lacking)} digit left"
        text = f"Counting along its leg, {cell} takes band {LETTERS[self.place]}, and it {holds}. "
        text += self.verdict(sheet, self.place)
        return Telling(text, (Shade(self.cells, "focus"), *self.letters(sheet)), self.cells, (), self.none_left(sheet))


@dataclass(frozen=True, eq=False)
class TooMany(AboutBands):
    place: int
    band: str
    house: House
    others: tuple[Cell, ...]  # its cells that are in the band already

    level = Level.SUBSET

    def cites(self) -> Iterable[str]:
        return (*super().cites(), str(self.house))

    def tell(self, sheet: Sheet) -> Telling:
        take = "both take" if len(self.cells) == 2 else "all take"
        room = f"{self.house} has only {in_words(len(BANDS[self.band]))} {self.band} digits"
        if self.others:
            room += f", and {listed(self.others)} {'is one' if len(self.others) == 1 else 'are among them'}"
        text = f"{listed(self.cells)} {take} band {LETTERS[self.place]}, but {room}. {self.verdict(sheet, self.place)}"
        marks = (Shade(self.house.cells), Shade(self.cells, "focus"), *rings(sheet.alive & pencil(self.others)))
        return Telling(text, (*marks, *self.letters(sheet)), self.others, (), self.none_left(sheet))


@dataclass(frozen=True, eq=False)
class WhichOrder(Split):
    text: str

    def cites(self) -> Iterable[str]:
        return [ENTROPY]

    def tell(self, sheet: Sheet) -> Telling:
        return Telling(self.text)


class Ordering(Idea):
    """An order must give each cell a band that it can hold, and no house more of a band than it has."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.every_order | options.every_pot | options.every_skip | ALL_DIGITS)
        self.options = options
        self.giving: dict[tuple[int, str], Group] = defaultdict(int)  # the orders that give a place a band
        for order, option in options.orders.items():
            for place, band in enumerate(order):
                self.giving[place, band] |= option

    def entries(self) -> Iterator[Entry]:
        for order, option in self.options.orders.items():
            yield Entry(order, "order", "the band order", ((option,),))

    def seen(self, alive: Group) -> Group:
        """Only the cells of the drawn path matter. With one order left, they are simply pencilled in."""
        options = self.options
        counting = size(alive & options.every_order) > 1 and options.drawn(alive).places
        return options.by_band[alive] & self.watch if counting else options.every_order | options.drawing

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        places = options.drawn(alive).places
        for cell, (n, _, uses) in places.items():
            lacking = [band for band, digits in options.bands[cell].items() if not digits & alive]
            gone = union(self.giving[n, band] for band in lacking)
            if gone & alive:
                uses |= union(options.bands[cell][band] for band in lacking)
                yield Misplaced(options, (cell,), n, tuple(lacking), **self._ruling_out(gone, uses, alive), effort=1.2)
        for (house, n), cells in options.drawn(alive).alike.items():
            if len(cells) > 1:
                yield from self._too_many(alive, house, n, tuple(cells))

    def _too_many(self, alive: Group, house: House, n: int, cells: tuple[Cell, ...]) -> Iterator[Finding]:
        places = self.options.drawn(alive).places
        for band, digits in BANDS.items():
            others = cells_in(confined(alive, digits) & IN_HOUSE[house] & ~pencil(cells))
            room = len(digits) - len(cells)
            if len(others) > room and self.giving[n, band] & alive:
                others = others[: max(0, room + 1)]
                uses = union(places[cell].uses for cell in cells) | pencil(others) & ~pencil(others, digits)
                ruling = self._ruling_out(self.giving[n, band], uses, alive)
                yield TooMany(self.options, cells, n, band, house, others, **ruling, effort=1.8 + len(others) / 3)

    def _ruling_out(self, gone: Group, uses: Group, alive: Group) -> dict[str, Group]:
        orders = self.options.every_order
        if alive & orders & ~gone:
            return {"gone": gone, "uses": uses}
        return {"gone": BROKEN, "uses": uses | orders & ~alive}

    def splits(self, alive: Group) -> Iterator[Split]:
        every = self.options.every_order
        orders = self.options.live_orders(alive)
        if len(orders) < 2:
            return
        each = (self._supposing(f"the order is {order}", self.options.orders[order]) for order in orders)
        yield WhichOrder(tuple(each), f"The order is {either(map(initials, orders))}.", uses=every & ~alive, effort=0.5)
        for n, letter in enumerate(LETTERS):
            bands = [band for band in BANDS if self.giving[n, band] & alive]
            if 1 < len(bands) < len(orders):
                each = (self._supposing(f"band {letter} is {band}", self.giving[n, band]) for band in bands)
                yield WhichOrder(tuple(each), f"Band {letter} is {either(bands)}.", uses=every & ~alive, effort=0.5)

    def _supposing(self, claim: str, orders: Group) -> Supposition:
        return Supposition(claim, self.options.every_order & ~orders, 0, orders)


@dataclass(frozen=True, eq=False)
class Painted(AboutBands):
    allowed: tuple[tuple[str, ...], ...]  # the bands for each place
    legs: tuple[int, ...]

    rule = "snooker.cell-band"
    title = "the bands along the path"

    def joined(self, other: Finding) -> Painted | None:
        if not isinstance(other, Painted) or other.allowed != self.allowed:
            return None
        cells = tuple(dict.fromkeys(self.cells + other.cells))
        legs = tuple(sorted({*self.legs, *other.legs}))
        gone, uses = self.gone | other.gone, self.uses | other.uses
        return Painted(self.options, cells, self.allowed, legs, gone=gone, uses=uses, effort=self.effort)

    def widened(self, sheet: Sheet) -> Finding:
        """Every leg that can be counted."""
        whole = self
        for other in Painting(self.options).look(sheet.alive):
            whole = whole.joined(other) or whole
        return whole

    def tell(self, sheet: Sheet) -> Telling:
        legs = f"The leg from {leg_name(self.legs[0])}" if len(self.legs) == 1 else "Each leg"
        orders = self.options.live_orders(sheet.alive)
        if len(orders) == 1:
            known = f"{legs} runs {', '.join(orders[0])} from its first 8."
        else:
            known = f"{legs} runs a, b, c from its first 8. {self._meanings()}"
        text = f"{known} Pencil in what each cell has left of its band."
        return Telling(text, tuple(self.letters(sheet)), cells_in(self.gone & sheet.alive))

    def _meanings(self) -> str:
        meanings = []
        for letter, bands in zip(LETTERS, self.allowed, strict=True):
            if len(bands) == 1:
                meanings.append(f"{letter} is {bands[0]} ({written(BANDS[bands[0]])})")
            elif len(bands) == 2:
                meanings.append(f"{letter} is {either(bands)}")
        return f"By the band order, {listed(meanings)}." if meanings else "No 8 lies inside a leg."


class Painting(Idea):
    """A cell inside a leg holds the band of its place."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.every_order | options.every_pot | options.every_skip)
        self.options = options

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        orders = options.live_orders(alive)
        allowed = bands_allowed(orders)
        places = options.drawn(alive).places
        for leg in range(6) if orders else ():
            cells = tuple(cell for cell, place in places.items() if place.leg == leg)
            gone = 0
            for cell in cells:
                gone |= IN_CELL[cell] & ~union(options.bands[cell][band] for band in allowed[places[cell].number])
            if cells:
                uses = places[cells[0]].uses | options.every_order & ~alive
                effort = 1 if len(orders) == 1 else 2.5
                yield Painted(options, cells, allowed, (leg,), gone=gone, uses=uses, effort=effort)


@dataclass(frozen=True, eq=False)
class FullBand(Finding):
    house: House
    band: str
    cells: tuple[Cell, ...]

    rule = "snooker.count"
    level = Level.SUBSET
    chapter = THE_BANDS

    @property
    def title(self) -> str:
        return f"the {self.band} digits of {self.house}"

    def cites(self) -> Iterable[str]:
        return [str(self.house)]

    def tell(self, sheet: Sheet) -> Telling:
        text = f"{listed(self.cells)} are all {self.band}, which is too many for {self.house}."
        if not self.broken:
            taken = f"{listed(self.cells)} take the {listed(BANDS[self.band])} of {self.house}"
            text = f"{taken}, so {cant(self.gone & sheet.alive)}."
        return Telling(text, (Shade(self.house.cells), Shade(self.cells, "focus")), self.cells)


class Counting(Idea):
    """Cells that must all be in one band use up a house's digits of that band. It is quick enough for a what-if."""

    level = Level.SUBSET

    def __init__(self, options: Options, band: str) -> None:
        super().__init__(ALL_DIGITS)
        self.options, self.band, self.digits = options, band, BANDS[band]
        self.others = tuple(digit for digit in DIGITS if digit not in self.digits)
        self.rooms = {house: pencil(house.cells, self.digits) for house in HOUSES}

    def seen(self, alive: Group) -> Group:
        """Only whether a cell has digits of the band, and others."""
        return rounded_up(alive & ALL_DIGITS, (self.digits, self.others))

    def look(self, alive: Group) -> Iterator[Finding]:
        sure = confined(alive, self.digits)
        full = len(self.digits) ** 2
        for house, room in self.rooms.items():
            count = size(sure & room)
            if count > full or (count == full and room & ~sure & alive):
                cells = cells_in(sure & room)
                gone = BROKEN if count > full else room & ~sure
                yield FullBand(house, self.band, cells, gone=gone, uses=pencil(cells) & ~room, effort=1.4)
