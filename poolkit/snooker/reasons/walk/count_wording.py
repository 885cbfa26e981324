"""A guide's words and pictures for counting the bands."""

from collections.abc import Iterable
from itertools import takewhile
from typing import TypeVar

from poolkit.engine.phrases import cant, rings
from poolkit.engine.wording import Reason, Wording
from poolkit.grid import Cell
from poolkit.pictures.scene import Jotting, Label, Mark, Shade, Trail
from poolkit.snooker.pieces import BAND_OF, BANDS, Route
from poolkit.snooker.reasons.walk.band_wording import PLACES, order_now, orders_left
from poolkit.snooker.reasons.walk.counting import AnyOrder, Count, FullBand, Misplaced, Paint, PlaceMove
from poolkit.snooker.reasons.walk.legs import legs_of
from poolkit.support.grammar import either, listed
from poolkit.support.groups import candidates, cells_in, living, pencil

P = TypeVar("P", bound=PlaceMove)
LETTERS, NUMBERS = "abc", {2: "two", 3: "three"}


class PlaceMoveWording(Wording[P]):
    def picture(self) -> tuple[Mark, ...]:
        """The legs are the argument, so each is drawn as far as it is known."""
        marks = []
        for leg in legs_of(self.book):
            routes = (route.cells for route in self.book.each(Route, leg.left(self.board)))
            shared = takewhile(lambda cells: len(set(cells)) == 1, zip(*routes, strict=False))
            if len(known := tuple(cells[0] for cells in shared)) > 1:
                marks.append(Trail(known, "route"))
        return tuple(marks)

    def pencilled(self) -> int:
        return 0

    def jottings(self) -> tuple[Jotting, ...]:
        return (orders_left(self.board, self.gone),)

    def letters(self, cells: Iterable[Cell]) -> list[Mark]:
        known = self.move.places.known(self.board.alive)
        return [Label(cell, "/".join(LETTERS[place] for place in known[cell])) for cell in cells]


class PaintWording(PlaceMoveWording[Paint]):
    def strikes(self) -> Reason:
        allowed, cells = self.move.allowed(self.board.alive), cells_in(self.gone)
        orders = self.move.bands.live(self.board.alive)
        alike: dict[str, list[Cell]] = {}
        for cell in cells:
            alike.setdefault(either(band for band in BANDS if band in allowed[cell]), []).append(cell)
        each = "; ".join(f"{listed(who, most=9)} {'are' if who[1:] else 'is'} {band}" for band, who in alike.items())
        if len(cells) > 9:
            bands = (either(band for band in BANDS if any(order[n] == band for order in orders)) for n in range(3))
            text = f"Pencil the bands along the path: after every 8 comes {', then '.join(bands)}, and round again."
        else:
            text = f"Counting on from each 8, {each}."
        return self.reason(text, *self.letters(cells))._replace(pencil=pencil(cells))


class MisplacedWording(PlaceMoveWording[Misplaced]):
    def cell(self) -> Reason:
        cell = self.about
        places = either(PLACES[place] for place in self.move.places.known(self.board.alive)[cell])
        can = living(self.move.bands.digits[cell], self.board.alive)
        holds = f"is {can[0]}" if len(can) == 1 else f"can't be {either(band for band in BANDS if band not in can)}"
        text = f"{cell} takes the {places} band and {holds}, so {order_now(self.board, self.gone)}."
        return self.reason(text, Shade((cell,), "focus"), *self.letters([cell]))._replace(pencil=pencil([cell]))


class CountWording(PlaceMoveWording[Count]):
    def crowd(self) -> Reason:
        house, band, place, cells, others = self.about
        room = f"{house} has only {NUMBERS[len(BANDS[band])]} {band} digits"
        if others:
            room += f", and {listed(others)} {'is one' if len(others) == 1 else 'are among them'}"
        take = "takes" if len(cells) == 1 else "both take" if len(cells) == 2 else "all take"
        text = f"{listed(cells)} {take} the {PLACES[place]} band, but {room}. So {order_now(self.board, self.gone)}."
        marks = Shade(house.cells), Shade(tuple(cells), "focus"), *rings(self.board.alive & pencil(others))
        return self.reason(text, *marks, *self.letters(cells))


class AnyOrderWording(PlaceMoveWording[AnyOrder]):
    def any_order(self) -> Reason:
        cells, digit = cells_in(self.about), candidates(self.about)[0].digit
        band = BAND_OF[digit]
        text = f"Whatever the order, {either(cells)} is {band}, which there means {digit}."
        reason = self.reason(f"{text} So {cant(self.gone)}.", *rings(self.about), *self.letters(cells))
        return reason._replace(pencil=pencil(cells))


class FullBandWording(Wording[FullBand]):
    def picture(self) -> tuple[Mark, ...]:
        house, cells = self.about
        return Shade(house.cells), *rings(self.board.alive & pencil(cells))

    def full(self) -> Reason:
        house, cells = self.about
        return self.reason(f"{listed(cells)} take the {self.move.band} digits of {house}, so {cant(self.gone)}.")

    def impossible(self) -> Reason:
        house, cells = self.about
        return self.reason(f"{listed(cells)} are all {self.move.band}: too many for {house}.")


WORDINGS = {
    Paint: PaintWording,
    Misplaced: MisplacedWording,
    Count: CountWording,
    AnyOrder: AnyOrderWording,
    FullBand: FullBandWording,
}
