"""A Snooker frame played by hand, a pot or a stretch of path at a time, with a reason for each move that is refused."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import product
from typing import Any

from poolkit.board.entries import unseen
from poolkit.errors import PuzzleError
from poolkit.grid import HOUSES_OF, Cell, Direction, Grid, shared_house, straight
from poolkit.pictures.scene import Label, Mark, Scene, Shade, Trail
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.frame import Frame
from poolkit.snooker.pieces import BAND_OF, BANDS, CAGES, ENTROPY, ORDERS, VALUES, Order, Pot, Route, leg_name
from poolkit.snooker.rule import Snooker
from poolkit.support.grammar import a, capital, either, listed, running_on


def obstruction(cloth: Cloth, cell: Cell) -> str:
    """Why the cell can be neither a cue cell nor on the path, if so."""
    if cell in cloth.free:
        return ""
    if not cloth.game.on_table(cell):
        return "is off the table"
    ball = next((f", the {colour} ball" for colour, spot in cloth.game.balls if spot == cell), "")
    return "is a pocket" if cell in cloth.game.pockets else f"is a given{ball}"


def _dragged_on(readings: list[Visit], cell: Cell) -> list[Visit]:
    """Those that can go on to the cell, with the fewest pots first. If none can, the first one's refusal is raised."""
    going, refusals = [], []
    for reading in readings:
        try:
            going.append(reading._step(cell))
        except PuzzleError as refusal:
            refusals.append(refusal)
    if not going:
        raise refusals[0]
    return sorted(going, key=lambda reading: len(reading.pots))


@dataclass(frozen=True)
class Visit(Shown):
    """`known` holds the givens and any other digits. `leg` runs from the last cue cell to where the path has got."""

    puzzle: Puzzle
    table: Cloth
    known: Grid
    order: Order | None = None  # the band order, if the player has chosen one
    pots: tuple[Pot, ...] = ()
    legs: tuple[Route, ...] = ()
    leg: tuple[Cell, ...] = ()

    @staticmethod
    def start(puzzle: Puzzle, digits: Grid) -> Visit:
        for cell, digit in digits.items():
            if puzzle.fixed.get(cell, digit) != digit:
                raise PuzzleError(f"digits: {cell} is {digit}, but the puzzle gives {a(puzzle.fixed[cell])} there.")
        return Visit(puzzle, Cloth(puzzle.rule(Snooker), puzzle.fixed), {**digits, **puzzle.fixed})

    @cached_property
    def frame(self) -> Frame:
        return Frame(self.pots, self.legs, self.orders, self.puzzle, self.grid)

    @cached_property
    def grid(self) -> Grid:
        return {**self.known, **{pot.cue: 8 for pot in self.pots}}

    @property
    def path(self) -> tuple[Cell, ...]:
        return self.frame.path + self.leg[1:]

    @property
    def ball_on(self) -> str | None:
        """The colour to pot next. Any ball may open, and none follows the black."""
        return list(VALUES)[len(self.pots) - 1] if 0 < len(self.pots) < 7 else None

    def pots_of(self, colour: str) -> list[Pot]:
        return [pot._replace(turn=len(self.pots)) for pot in self.table.pots[0] if pot.colour == colour]

    def pottable(self, cue: Cell) -> list[str]:
        """The balls that lie between this cell and a pocket."""
        return list(dict.fromkeys(pot.colour for pot in self.table.pots[0] if pot.cue == cue))

    @cached_property
    def ahead(self) -> list[Cell]:
        """Where the path may run straight on to."""
        if not self.ball_on:
            return []
        cells = []
        for way in Direction:
            if way.diagonal:
                continue
            with suppress(PuzzleError):
                visit = self
                while (cell := visit.leg[-1].step(way)) in self.table.free:
                    visit = visit.to(cell)
                    cells.append(cell)
        return cells

    # Moves

    def along(self, cells: tuple[Cell, ...], colour: str) -> Iterator[Visit]:
        """Each stage of a drag. It starts on this leg, or with the opening pot; ending on a cue cell pots from it.

        A cue cell on the way may be crossed or potted from, so both readings are kept while they are legal.
        """
        readings = [self._held_at(cells[0], colour)]
        yield readings[0]
        for cell in cells[1:]:
            potted = [after for reading in readings for after in reading._potted()]
            readings = _dragged_on([*readings, *potted], cell)
            yield readings[0]
        potted = [after for reading in readings for after in reading._potted()]
        yield from potted[:1]

    def on_the_way(self, cells: tuple[Cell, ...], colour: str, reached: Visit) -> str:
        """The pots that a drag made without stopping, and what the same route is told without them."""
        pots = [pot for pot in reached.pots[len(self.pots) or 1 :] if pot.cue != cells[-1]]
        if not pots:
            return ""
        notice = f"On the way, this drag potted {listed(f'{pot.colour} from {pot.cue}' for pot in pots)}."
        try:
            reduce(Visit._step, cells[1:], self._held_at(cells[0], colour))
        except PuzzleError as refusal:
            return f"{notice} Without that, {running_on(str(refusal))}"
        return notice

    def _held_at(self, cell: Cell, colour: str) -> Visit:
        """Where a drag starts."""
        visit = self if self.pots else self.potting(colour, cell)
        visit._check_playing()
        if cell not in visit.leg:
            raise PuzzleError(f"Drag from the end of the path, on {visit.leg[-1]}.")
        return visit._back_to(cell)

    def _potted(self) -> list[Visit]:
        """The pot from the end of the path, if it is legal."""
        if self.ball_on in self.pottable(self.leg[-1]):
            with suppress(PuzzleError):
                return [self.potting(self.ball_on or "", self.leg[-1])]
        return []

    def _step(self, cell: Cell) -> Visit:
        """A drag goes back along the leg only a cell at a time."""
        return self._back_to(cell) if cell in self.leg[-2:] else self.to(cell)

    def _back_to(self, cell: Cell) -> Visit:
        return replace(self, leg=self.leg[: self.leg.index(cell) + 1])

    def to(self, cell: Cell) -> Visit:
        """Run the path straight on to this cell."""
        self._check_playing()
        steps = straight(self.leg[-1], cell, diagonal=False)
        if not steps:
            raise PuzzleError(
                f"The path runs along rows and columns (S4), and {cell} is not in line with {self.leg[-1]}."
            )
        for step in steps:
            if why := obstruction(self.table, step):
                raise PuzzleError(f"The path can't enter {step}, which {why} (S4).")
            if step in self.path:
                raise PuzzleError(f"The path can't enter {step}, which is on the path already (S4).")
        leg = self.leg + steps
        if len(turns := Route(0, leg).corners[1:-1]) > 2:
            raise PuzzleError(f"A leg turns at most twice (S4), and this one would turn on {listed(turns)}.")
        return self._moved(leg=leg)

    def potting(self, colour: str, cue: Cell) -> Visit:
        """Pot from this cell: anywhere for the opening pot, and after that where the path has got to."""
        if self.pots:
            self._check_playing()
            if len(self.leg) == 1:
                raise PuzzleError(f"The seven cue cells differ (S3), so run the path on from {cue} first.")
        if why := obstruction(self.table, cue):
            raise PuzzleError(f"{cue} {why}, so it is no cue cell (S3).")
        pot = next((pot for pot in self.pots_of(colour) if pot.cue == cue), None)
        if self.ball_on and (colour != self.ball_on or not pot):
            others = [colour] if pot else self.pottable(cue)
            if others:
                order = f"the balls go in order, and {self.ball_on} is on (S2)"
                raise PuzzleError(f"{cue} would pot {others[0]}, but {order}.")
        if not pot:
            raise PuzzleError(f"The line from {cue} through the {colour} ball meets no pocket beyond it (S3).")
        if why := self._no_eight(cue):
            raise PuzzleError(f"A cue cell holds an 8 (S3), but {why}.")
        legs = (*self.legs, Route(len(self.legs), self.leg)) if self.pots else ()
        return self._moved(pots=(*self.pots, pot), legs=legs, leg=(cue,))

    def ordered(self, order: Order | None) -> Visit:
        return self._moved(order=order)

    def _moved(self, **changes: Any) -> Visit:
        return replace(self, **changes)._checked(self)

    # The rules

    def _check_playing(self) -> None:
        if not self.ball_on:
            raise PuzzleError("The frame is over: the path ends on the last cue cell (S4). Undo, or start again.")

    def _no_eight(self, cell: Cell) -> str:
        if self.grid.get(cell, 8) != 8:
            return f"{cell} holds {a(self.grid[cell])}"
        seen = (other for other, digit in self.grid.items() if digit == 8 and other.sees(cell))
        return next((f"{shared_house(cell, other)} has its 8 on {other}" for other in seen), "")

    @cached_property
    def _places(self) -> dict[Cell, int]:
        """Each cell inside a leg, with its place in the band order. The path's end may yet be a cue cell."""
        on_cue = self.ball_on and self.ball_on in self.pottable(self.leg[-1]) and not self._no_eight(self.leg[-1])
        insides = (*(leg.inside for leg in self.legs), self.leg[1:-1] if on_cue else self.leg[1:])
        return {cell: n % 3 for inside in insides for n, cell in enumerate(inside)}

    def _misfit(self, order: Order) -> str:
        for cell, place in self._places.items():
            if not any(BAND_OF.get(digit) == order[place] for digit in unseen(self.grid, cell)):
                holds = f"holds {a(self.grid[cell])}" if cell in self.grid else f"sees {listed(BANDS[order[place]])}"
                return f"{cell} would be {order[place]}, but it {holds}"
        touched = dict.fromkeys(house for cell in self._places for house in HOUSES_OF[cell])
        for house, (place, band) in product(touched, enumerate(order)):
            cells = [c for c in house.cells if self._places.get(c) == place or self.grid.get(c) in BANDS[band]]
            if len(cells) > len(BANDS[band]) and not self._places.keys().isdisjoint(cells):
                return f"{house} would have {len(cells)} {band} digits"
        return ""

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        """The band orders that the known digits allow."""
        return tuple(order for order in ORDERS if self.order in (None, order) and not self._misfit(order))

    def _why_no_order(self, left: tuple[Order, ...]) -> str:
        """`left` are the orders that fitted before this move."""
        if self.order and (others := replace(self, order=None).orders):
            why = f"The chosen band order fails (S6): {self._misfit(self.order)}."
            return f"{why} {capital(either(f'({other})' for other in others))} would fit."
        failing: dict[str, list[Order]] = {}
        for order in left:
            failing.setdefault(self._misfit(order), []).append(order)
        reasons = " ".join(f"With {either(orders)}, {why}." for why, orders in failing.items())
        return f"No band order fits (S6). {reasons}"

    def _cage_range(self, pocket: Cell) -> range:
        """The least and the most that the cage might add to."""
        cage = self.table.game.cage(pocket)
        digits = [unseen(self.grid, cell) or (0,) for cell in cage]
        # Two cells of one house cannot both take their lowest digit if it is the same one.
        sums = []
        if len(cage) == 2 and cage[0].sees(cage[1]):
            sums = [one + other for one, other in product(*digits) if one != other]
        if not sums:
            sums = [sum(map(min, digits)), sum(map(max, digits))]
        return range(min(sums), max(sums) + 1)

    def _checked(self, before: Visit) -> Visit:
        game = self.table.game
        path = self.path
        over = len(self.pots) == 7
        in_force = game.in_force(self.puzzle.off)
        for step in game.white_steps:
            too_late = over or set(step.cells) & set(path[:-1])
            if step.name in in_force and not step.on(path) and too_late:
                raise PuzzleError(f"Every white line is part of the path (S5), and that would leave out {step}.")
        if ENTROPY in in_force and not self.orders:
            raise PuzzleError(self._why_no_order(before.orders))
        if CAGES in in_force and over:
            able = [pocket for pocket in game.pockets if self.frame.potted(pocket) in self._cage_range(pocket)]
            if len(able) < 3:
                raise PuzzleError(f"Three cages must add up to their pots (S7), and only {len(able)} could.")
            if game.exactly_three and sum(len(self._cage_range(pocket)) == 1 for pocket in able) > 3:
                raise PuzzleError(f"Exactly three cages may add up to their pots (S7), and {len(able)} would.")
        return self

    # The picture

    def scene(self, colour: str | None = None) -> Scene:
        """With a colour, that ball's cue cells and its lines to the pockets too."""
        marks: list[Mark] = [Shade(self.leg[-1:], "focus")]
        if len(self.leg) > 1:
            marks.append(Trail(self.leg, "route"))
        words = [self._next_move(colour)]
        if colour:
            pots = self.pots_of(colour)
            live = [pot for pot in pots if not self._no_eight(pot.cue) and pot.cue not in self.frame.path]
            marks += [Shade(tuple(pot.cue for pot in live)), *(pot.marks()[0] for pot in live)]
            dead = [pot.cue for pot in pots if pot not in live]
            marks.append(Shade(tuple(cue for cue in dead if cue not in self.path), "blocker"))
            into = {pot.pocket: [other.cue for other in live if other.pocket == pot.pocket] for pot in live}
            ways = "; ".join(f"into {pocket} from {either(cues)}" for pocket, cues in into.items())
            words.append(f"{capital(colour)} goes {ways}." if live else f"{capital(colour)} has no cue cell left.")
            if dead:
                words[-1] += f" In line too, but used or unable to hold an 8: {listed(dead)}."
        if self.pots:
            words.append(f"Potted: {listed(f'{pot.colour} from {pot.cue}' for pot in self.pots)}.")
            words += [self._bands(marks), self._cages(marks)]
        scene = self.frame.scene()
        title = "The frame is complete" if len(self.pots) == 7 else f"Pot {len(self.pots) + 1} of 7"
        return scene.marked(*marks, title=title, caption="\n".join(filter(None, words)))

    def _next_move(self, colour: str | None) -> str:
        if self.ball_on:
            leg = capital(leg_name(len(self.legs)))
            turns = len(Route(0, self.leg).corners[1:-1])
            move = f"Drag the path to a cue cell of {self.ball_on}. Or click marked cells, and twice to pot."
            return f"{leg} has made {turns} of its 2 turns. {move}"
        if not self.pots:
            ending = "pot it" if colour else "pot from"
            return f"Any ball may open. Choose one, then click one of its cue cells to {ending}."
        if len(self.known) == 81:
            return "It keeps every rule."
        return "It keeps every rule, as far as these digits can tell."

    def _bands(self, marks: list[Mark]) -> str:
        if not self.orders or ENTROPY not in self.table.game.in_force(self.puzzle.off):
            return ""
        names = []  # a place has its band's initial once that is known
        for place, letter in enumerate("abc"):
            band, *others = {order[place] for order in self.orders}
            names.append(letter if others else band[0].upper())
        marks += [Label(cell, names[place]) for cell, place in self._places.items()]
        if len(self.orders) == 1:
            return f"Bands: {self.orders[0]}."
        orders = "in any order" if len(self.orders) == len(ORDERS) else either(self.orders)
        return f"Bands: each leg runs through a, b and c, which may be {orders}."

    def _cages(self, marks: list[Mark]) -> str:
        totals = []
        for pocket in self.table.game.pockets:
            if potted := self.frame.potted(pocket):
                sums = self._cage_range(pocket)
                holds = f"holds {sums[0]}" if len(sums) == 1 else f"can hold {sums[0]} to {sums[-1]}"
                totals.append(f"{pocket} has taken {potted} and its cage {holds}")
                marks.append(Label(pocket, f"+{potted}"))
        return f"Pockets: {'; '.join(totals)}."
