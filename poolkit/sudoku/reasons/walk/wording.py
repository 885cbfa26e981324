"""Plain sudoku and entropic lines, in words and pictures."""

from typing import TypeVar

from poolkit.engine.book import Region
from poolkit.engine.phrases import absence, cant, fitting, rings, seen_by
from poolkit.engine.wording import ChoiceWording, Reason, Wording, closes
from poolkit.grid import DIGITS, Cell, shared_house, spelt
from poolkit.pictures.scene import Jotting, Label, Mark, Shade
from poolkit.sudoku.constraints import BANDS
from poolkit.sudoku.reasons.walk.bands import BandOrder
from poolkit.sudoku.reasons.walk.patterns import Pattern
from poolkit.sudoku.reasons.walk.singles import CellChoice, DigitChoice, Givens, Place
from poolkit.support.grammar import capital, either, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, digits_in, pencil, size

D = TypeVar("D", bound=DigitChoice)
SIZES = {2: "pair", 3: "triple", 4: "quad"}
NAMES = {
    "given": "the givens' clean-up",
    "sudoku.naked-single": "a cell's last candidate",
    "sudoku.hidden-single": "a digit's last place",
    "sudoku.pointing": "a pointing pair or triple",
    "sudoku.claiming": "a row or column that claims a box's digit",
    "sudoku.either-way": "a digit's few cases, which all agree",
    "sudoku.x-wing": "an X-wing",
    "sudoku.swordfish": "a swordfish",
    "sudoku.xy-wing": "an XY-wing",
    **{f"sudoku.{how}-{what}": f"a {how} {what}" for how in ("naked", "hidden") for what in ("pair", "triple", "quad")},
    "renban": "a renban's runs",
    "entropic": "an entropic line's bands",
    "killer": "a cage's combinations",
}


class GivensWording(Wording[Givens]):
    def twins(self) -> Reason:
        given, twins = self.about
        (cell, digit), (other, _) = candidates(given | twins)[:2]
        text = f"{cell} and {other} are both given as {digit}, in {next(self.book.between(given, twins)).name}."
        return Reason("given", text, rings(given | twins, "blocker"))

    def clean_up(self) -> Reason:
        text = "Each given clears its digit from the rest of its row, column and box."
        if closed := self.board.alive & ~self.board.after(self.gone).alive & ~ALL_DIGITS:
            text += f" Whatever needs a digit that has gone goes with it: here, {closes(self.book, closed)}."
        return Reason("given", text, pencil=ALL_DIGITS & ~self.gone)


class DigitWording(ChoiceWording[D]):
    def picture(self) -> tuple[Mark, ...]:
        shade = Shade(cells_in(self.move.options), "evidence" if self.move.cites else "focus")
        return shade, *absence(self.board, self.move.options), *rings(self.left, "focus")

    def pencilled(self) -> Group:
        return 0

    def single(self) -> Reason:
        return self.striking(f"{self.subject()}.")


class CellWording(DigitWording[CellChoice]):
    def picture(self) -> tuple[Mark, ...]:
        shade, *seen = super().picture()
        return (shade, *seen) if self.placed or not self.left else (shade, *rings(self.left))

    def subject(self) -> str:
        cell = self.move.cell
        if size(self.left) > 1 or self.board.placed & self.left:
            return f"{cell} is {either(self.board.digits(cell))}"
        [digit] = self.board.digits(cell)
        if self.board.supposed_from:
            return f"{cell} can only be {digit}"
        return f"{cell} must be {digit}, its last candidate"

    def nothing_left(self) -> str:
        return f"{self.move.cell} has no candidate left"

    def region(self) -> Reason:
        [(cell, digit)], region = candidates(self.left), self.about
        text = f"{cell} is {digit}, and {region.name} can have only one {digit}, so {cant(self.gone)}."
        return Reason(region.rule, text, (Shade(region.cells), *self.picture()), region.clause, pencil=self.gone)

    def closed(self) -> Reason:
        return super().closed()._replace(rule="sudoku.either-way")


class PlaceWording(DigitWording[Place]):
    def subject(self) -> str:
        cells, name, digit = cells_in(self.left), self.move.name, self.move.digit
        if len(cells) == 1 and self.move.region.member and self.brief:
            return f"only the {self.move.region.member} on {cells[0]} can be {digit}"
        if len(cells) == 1 and (self.brief or self.board.supposed_from):
            return f"the {digit} of {name} is {cells[0]}"
        if len(cells) == 1:
            return f"{cells[0]} must be {digit}: {name} has no other place for it"
        return f"{name} has room for {digit} only in {listed(cells, most=9)}"

    def nothing_left(self) -> str:
        return f"{self.move.name} has no place left for {self.move.digit}"

    def jottings(self) -> tuple[Jotting, ...]:
        """Where each digit can go in a region whose cells are scattered."""
        region = self.move.region
        if region.rule == "sudoku":
            return ()
        places = {digit: cells_in(self.board.alive & pencil(region.cells, [digit])) for digit in DIGITS}
        rows = ((str(d), spelt(cells) if len(cells) < 4 else f"{len(cells)} places") for d, cells in places.items())
        return (Jotting(capital(region.name), (("digit", "can be on"), *rows)),)

    def called(self, rule: str) -> str:
        """Only a house's deductions go by sudoku's names."""
        return rule if self.move.region.rule == "sudoku" else self.move.rule

    def digits(self) -> Reason:
        text = f"{self.subject()}, {seen_by(self.book, self.left, self.gone)}."
        if not (house := shared_house(*cells_in(self.left | self.gone))):
            return self.striking(text, rule=self.called("sudoku.either-way"))
        if self.brief and size(self.left) > 1:
            text = f"The {self.move.digit} of {self.move.name} lies in {house}, so {cant(self.gone)}."
        rule = "sudoku.pointing" if self.move.name.startswith("box") else "sudoku.claiming"
        return self.striking(text, rule=self.called(rule))

    def closed(self) -> Reason:
        return super().closed()._replace(rule=self.called("sudoku.either-way"))


class PatternWording(Wording[Pattern]):
    def picture(self) -> tuple[Mark, ...]:
        return rings(self.board.alive & self.about.where, "focus")

    def pencilled(self) -> Group:
        return pencil(cells_in(self.board.alive & self.about.where))

    def subset(self) -> tuple[tuple[Cell, ...], tuple[int, ...], Region]:
        cells = cells_in(self.about.where)
        return cells, digits_in(self.about.where, cells[0]), self.about.parts

    def naked(self) -> Reason:
        cells, digits, region = self.subset()
        text = f"In {region.name}, {listed(cells)} hold {listed(digits)} between them, so {cant(self.gone)}."
        rule = f"sudoku.naked-{SIZES[len(cells)]}" if region.rule == "sudoku" else region.rule
        return self.reason(text, Shade(region.cells), rule=rule)._replace(clause=region.clause)

    def hidden(self) -> Reason:
        cells, digits, house = self.subset()
        text = f"{house.name} has room for {listed(digits)} only in {listed(cells)}, so {cant(self.gone)}."
        return self.elsewhere(text, house.cells, digits, f"sudoku.hidden-{SIZES[len(cells)]}")

    def elsewhere(self, text: str, cells: tuple[Cell, ...], digits: tuple[int, ...], rule: str) -> Reason:
        """Also show that the rest of these cells lack these digits."""
        return self.reason(text, Shade(cells), *absence(self.board, pencil(cells, digits)), rule=rule)

    def fish(self) -> Reason:
        (base, cover), digit = self.about.parts, candidates(self.gone)[0].digit
        name = "X-wing" if len(base) == 2 else "swordfish"
        these, those = (f"{houses[0].kind}s {listed(house.number for house in houses)}" for houses in (base, cover))
        text = (
            f"{these} have room for {digit} only in {those}, and so take the {digit}s of those "
            f"{cover[0].kind}s ({name}): {cant(self.gone)}."
        )
        cells = tuple(cell for house in base for cell in house.cells)
        return self.elsewhere(text, cells, (digit,), f"sudoku.{name.lower()}")

    def wing(self) -> Reason:
        (pivot, left, right), z = self.about.parts, candidates(self.gone)[0].digit
        [x], [y] = (set(self.board.digits(wing)) - {z} for wing in (left, right))
        text = (
            f"If {pivot} is {x}, {left} is {z}; if it is {y}, {right} is {z} (XY-wing). "
            f"No cell that sees both can be {z}, so {cant(self.gone)}."
        )
        return self.reason(text, Shade((pivot,), "focus"), Shade((left, right)), rule="sudoku.xy-wing")


class EntropicWording(ChoiceWording[BandOrder]):
    recaps = True

    def picture(self) -> tuple[Mark, ...]:
        return (Shade(self.move.cells),)

    def pencilled(self) -> Group:
        return super().pencilled() | pencil(cells_in(self.gone))

    def forced(self) -> Reason:
        return self.digits()

    def digits(self) -> Reason:
        live = {case.label: banded for case, banded in self.move.patterns.items() if case in self.board}
        taken = {cell: {banded[cell] for banded in live.values()} for cell in cells_in(self.gone)}
        bands = {cell: tuple(band for band in BANDS if band in taken[cell]) for cell in taken}
        alike = {kind: [cell for cell in bands if bands[cell] == kind] for kind in bands.values()}
        verdict = listed(f"{listed(cells)} must be {either(kind)}" for kind, cells in alike.items())
        opening = f"from {self.move.cells[0]}, the bands of {self.move.name} can only repeat {either(live)}"
        text = fitting(f"{opening}{self.since()}, so {verdict}.", f"{opening}, so {verdict}.")
        labels = (Label(cell, "/".join(band[0].upper() for band in kind)) for cell, kind in bands.items())
        return self.striking(text, *labels)


WORDINGS = {
    Givens: GivensWording,
    CellChoice: CellWording,
    Place: PlaceWording,
    Pattern: PatternWording,
    BandOrder: EntropicWording,
}
