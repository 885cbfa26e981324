"""A guide's words and pictures for the bands and the cages."""

from collections.abc import Iterable
from itertools import takewhile
from typing import TypeVar

from poolkit.engine.groups import ALL_DIGITS, candidates, cells_in, living, pencil
from poolkit.engine.phrases import cant, rings
from poolkit.engine.wording import Reason, Wording, closes
from poolkit.english import capital, either, listed
from poolkit.grid import Cell
from poolkit.scene import Jotting, Label, Mark, Shade, Trail
from poolkit.snooker.band_wording import BandingWording, MisfitWording, orders_left
from poolkit.snooker.brief import between
from poolkit.snooker.cage_wording import AllCagesWording, CageWording, cage_table, spans
from poolkit.snooker.cages import AllCages, CageSum
from poolkit.snooker.counting import AnyOrder, Count, FullBand, Misplaced, Paint, PlaceMove
from poolkit.snooker.entropy import Banding, Misfits
from poolkit.snooker.legs import legs_of
from poolkit.snooker.pieces import BAND_OF, BANDS, Pot, Route

P = TypeVar("P", bound=PlaceMove)
PLACES, LETTERS, NUMBERS = ("first", "second", "third"), "abc", {2: "two", 3: "three"}


class OrderBrief(Wording[P]):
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

    def verdict(self) -> str:
        """What is left of the order."""
        left, lost = self.move.bands.live(self.board.alive & ~self.gone), self.move.bands.live(self.gone)
        if len(left) == 1:
            return f"the order is {left[0]}"
        for n, place in enumerate(PLACES):
            if len(bands := {order[n] for order in left}) == 1 and bands.isdisjoint(order[n] for order in lost):
                return f"{left[0][n]} comes {place}"
        for n, place in enumerate(PLACES):
            if len(bands := {order[n] for order in lost}) == 1 and bands.isdisjoint(order[n] for order in left):
                return f"{lost[0][n]} is not {place}"
        return f"the order is not {either(lost)}"


class PaintBrief(OrderBrief[Paint]):
    def strikes(self) -> Reason:
        allowed, cells = self.move.allowed(self.board.alive), cells_in(self.gone)
        orders = self.move.bands.live(self.board.alive)
        alike: dict[str, list[Cell]] = {}
        for cell in cells:
            alike.setdefault(either(band for band in BANDS if band in allowed[cell]), []).append(cell)
        each = "; ".join(
            f"{listed(these, most=9)} {'is' if len(these) == 1 else 'are'} {band}" for band, these in alike.items()
        )
        if len(cells) > 9:
            bands = (either(band for band in BANDS if any(order[n] == band for order in orders)) for n in range(3))
            text = f"Pencil the bands along the path: after every 8 comes {', then '.join(bands)}, and round again."
        else:
            text = f"Counting on from each 8, {each}."
        return self.reason(text, *self.letters(cells))._replace(pencil=pencil(cells))


class MisplacedBrief(OrderBrief[Misplaced]):
    def cell(self) -> Reason:
        cell = self.about
        places = either(PLACES[place] for place in self.move.places.known(self.board.alive)[cell])
        can = living(self.move.bands.digits[cell], self.board.alive)
        holds = f"is {can[0]}" if len(can) == 1 else f"can't be {either(band for band in BANDS if band not in can)}"
        text = f"{cell} takes the {places} band and {holds}, so {self.verdict()}."
        return self.reason(text, Shade((cell,), "focus"), *self.letters([cell]))._replace(pencil=pencil([cell]))


class CountBrief(OrderBrief[Count]):
    def crowd(self) -> Reason:
        house, band, place, cells, others = self.about
        room = f"{house} has only {NUMBERS[len(BANDS[band])]} {band} digits"
        if others:
            room += f", and {listed(others)} {'is one' if len(others) == 1 else 'are among them'}"
        take = "takes" if len(cells) == 1 else "both take" if len(cells) == 2 else "all take"
        text = f"{listed(cells)} {take} the {PLACES[place]} band, but {room}. So {self.verdict()}."
        marks = Shade(house.cells), Shade(tuple(cells), "focus"), *rings(self.board.alive & pencil(others))
        return self.reason(text, *marks, *self.letters(cells))


class AnyOrderBrief(OrderBrief[AnyOrder]):
    def any_order(self) -> Reason:
        cells, digit = cells_in(self.about), candidates(self.about)[0].digit
        band = BAND_OF[digit]
        text = f"Whatever the order, {either(cells)} is {band}, which there means {digit}."
        reason = self.reason(f"{text} So {cant(self.gone)}.", *rings(self.about), *self.letters(cells))
        return reason._replace(pencil=pencil(cells))


class FullBandBrief(Wording[FullBand]):
    def picture(self) -> tuple[Mark, ...]:
        house, cells = self.about
        return Shade(house.cells), *rings(self.board.alive & pencil(cells))

    def full(self) -> Reason:
        house, cells = self.about
        return self.reason(f"{listed(cells)} take the {self.move.band} digits of {house}, so {cant(self.gone)}.")

    def impossible(self) -> Reason:
        house, cells = self.about
        return self.reason(f"{listed(cells)} are all {self.move.band}: too many for {house}.")


class BandingBrief(BandingWording):
    """Where a leg's routes are as the reader last saw them, the picture shows them and the words need not."""

    def shortened(self, reason: Reason) -> Reason:
        recital, leg = capital(self.routes.subject()), self.move.choice.name.partition(" (")[0]
        for tail in (", where ", ". So, ", ". So "):
            if reason.text.startswith(recital + tail):
                return reason._replace(text=f"On {leg}, " + reason.text.removeprefix(recital + tail))
        return reason

    def orders(self) -> Reason:
        return self.shortened(super().orders())

    def cells(self) -> Reason:
        return self.shortened(super().cells())


class AllCagesBrief(AllCagesWording):
    def why(self) -> str:
        potted = {cage: cage.potted(self.board.alive) for cage in self.failing}
        short = [
            f"{spans(own)} at {cage.pocket}"
            for cage, own in potted.items()
            if own and own.isdisjoint(cage.sums(self.board.alive))
        ]
        empty = [cage.pocket for cage, own in potted.items() if not own]
        if len(short) + len(empty) < len(potted):
            return super().why()
        told = [f"no ball goes into {either(empty)}"] * bool(empty) + [
            f"the cages can't make {', nor '.join(short)}"
        ] * bool(short)
        return ", and ".join(told)


class CageBrief(CageWording):
    def jottings(self) -> tuple[Jotting, ...]:
        return cage_table(
            self.board.after(self.gone & self.move.collects) if self.gone != self.board.alive else self.board
        )

    def strikes(self, verdict: str = "can't collect") -> Reason:
        reason, cage, alive = super().strikes(verdict), self.move, self.board.alive
        potted = cage.potted(alive)
        fillings = ["+".join(map(str, held)) for held in cage.fillings(alive) if sum(held) in potted]
        if self.gone == cage.collects:
            text = f"No ball goes into {cage.pocket}."
            if potted:
                text = f"Pocket {cage.pocket} gets {spans(potted)}, which its cage can't add up to."
        elif cells_in(self.gone) and not self.book.options(self.gone) and 0 < len(fillings) <= 4:
            cells = " + ".join(map(str, cage.cells))
            text = f"Pocket {cage.pocket} gets {spans(potted)}, so {cells} is {either(fillings)}."
        elif cells_in(self.gone) and not self.book.options(self.gone):
            text = f"Pocket {cage.pocket} gets {spans(potted)}. For its cage to match, {cant(self.gone)}."
        elif self.book.each(Pot, self.gone) and not self.gone & (ALL_DIGITS | cage.collects | cage.misses):
            sums, lost = spans(cage.sums(alive)), closes(self.book, self.gone)
            text = f"The cage at {cage.pocket} must match, and can make {sums}. That rules out {lost}."
        else:
            return reason
        return reason._replace(text=text)


class MisfitBrief(MisfitWording):
    def misfits(self) -> Reason:
        reason, routes = super().misfits(), self.book.each(Route, self.gone)
        if len({route.leg for route in routes}) > 1 or len(routes) > 2 or not reason.jottings:
            return reason
        facts = self.facts([cell for cell in self.about if any(cell in r.inside for r in routes)], self.gone)[0]
        text = f"{between(routes[0].leg)} can't run {either(route.course for route in routes)}"
        return reason._replace(text=capital(f"{text}: {facts}, which no band order left allows."))


WORDINGS = {
    Misfits: MisfitBrief,
    AllCages: AllCagesBrief,
    Banding: BandingBrief,
    Paint: PaintBrief,
    Misplaced: MisplacedBrief,
    Count: CountBrief,
    AnyOrder: AnyOrderBrief,
    FullBand: FullBandBrief,
    CageSum: CageBrief,
}
