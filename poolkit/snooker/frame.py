"""Frames: find the ones that a full grid allows, with no Z3."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import ClassVar

from poolkit.clues import Breach, PuzzleLike
from poolkit.grid import Cell, Grid, grid_of, spelt
from poolkit.pictures.scene import Label, Mark, Scene
from poolkit.pictures.shown import Shown
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BAND_OF, CAGES, ENTROPY, ORDERS, PATH, POTS, Order, Pot, Route
from poolkit.snooker.setup import Setup
from poolkit.support.grammar import capital


@dataclass(frozen=True)
class Frame(Shown):
    """The pots with their path. One that is still being played has fewer than seven pots."""

    pots: tuple[Pot, ...]
    legs: tuple[Route, ...]
    orders: tuple[Order, ...]  # the band orders that fit: one, unless every leg is very short
    puzzle: PuzzleLike = field(compare=False, repr=False)
    grid: Grid = field(compare=False, repr=False)
    pace: ClassVar[float] = 1.5

    def __str__(self) -> str:
        return f"frame: {self.text} Path: {spelt(self.path) or 'none'}"

    @property
    def path(self) -> tuple[Cell, ...]:
        cells = [self.pots[0].cue] if self.pots else []
        for leg in self.legs:
            cells += leg.cells[1:]
        return tuple(cells)

    def potted(self, pocket: Cell) -> int:
        return sum(pot.value for pot in self.pots if pot.pocket == pocket)

    @property
    def text(self) -> str:
        pots = "; ".join(f"{pot.colour} from {pot.cue} into {pot.pocket}" for pot in self.pots)
        return f"{capital(pots or 'no pots yet')}." + (f" Bands: {self.orders[0]}." if len(self.orders) == 1 else "")

    def marks(self) -> tuple[Mark, ...]:
        numbers = (Label(pot.cue, str(pot.turn + 1)) for pot in self.pots)
        return *(mark for piece in chain[Route | Pot](self.legs, self.pots) for mark in piece.marks()), *numbers

    def scene(self) -> Scene:
        return self.puzzle.scene().holding(grid_of(self.grid)).marked(*self.marks(), caption=self.text)

    def stills(self) -> Iterator[Scene]:
        """The frame is played a pot at a time."""
        for n in range(len(self.pots) + 1):
            orders = self.orders if n == len(self.pots) else ()
            yield replace(self, pots=self.pots[:n], legs=self.legs[: max(0, n - 1)], orders=orders).scene()


def frames(game: Setup, puzzle: PuzzleLike, grid: Grid, in_force: set[str]) -> Iterator[Frame]:
    """Every frame on this grid that obeys the named clues."""
    table = Cloth(game, puzzle.fixed)
    pots = [[pot for pot in turn if grid[pot.cue] == 8] for turn in table.pots]

    def finished(frame: Frame) -> bool:
        matches = sum(frame.potted(pocket) == sum(grid[cell] for cell in game.cage(pocket)) for pocket in game.pockets)
        cages = CAGES not in in_force or matches == 3 or (matches > 3 and not game.exactly_three)
        return cages and all(step.on(frame.path) for step in game.white_steps if step.name in in_force)

    def fits(order: Order, route: Route) -> bool:
        return ENTROPY not in in_force or all(BAND_OF.get(grid[c]) == order[n % 3] for n, c in enumerate(route.inside))

    def play(frame: Frame) -> Iterator[Frame]:
        if len(frame.pots) == 7:
            if finished(frame):
                yield frame
            return
        used = {*frame.path, *(pot.cue for pot in frame.pots)}
        for pot in pots[len(frame.pots)]:
            if pot.cue in used:
                continue
            if not frame.pots or PATH not in in_force:
                yield from play(replace(frame, pots=(*frame.pots, pot)))
                continue
            for way in table.ways(frame.pots[-1].cue, pot.cue):
                if not used.isdisjoint(way[1:]):
                    continue
                route = Route(pot.turn - 1, way)
                if orders := tuple(order for order in frame.orders if fits(order, route)):
                    yield from play(Frame((*frame.pots, pot), (*frame.legs, route), orders, puzzle, grid))

    if POTS in in_force:
        yield from play(Frame((), (), ORDERS, puzzle, grid))


def breaches(game: Setup, puzzle: PuzzleLike, grid: Grid) -> Iterator[Breach]:
    """Add the clues one at a time, and blame each that leaves no frame."""
    in_force = game.in_force(puzzle.off)
    if not in_force or any(frames(game, puzzle, grid, in_force)):
        return
    kept: set[str] = set()
    # The bands come before the white lines because they cut the search most.
    for clue in sorted(game.clues(), key=lambda clue: {POTS: 0, PATH: 1, ENTROPY: 2}.get(clue.name, 3)):
        if clue.name not in in_force:
            continue
        if any(frames(game, puzzle, grid, kept | {clue.name})):
            kept.add(clue.name)
            continue
        yield Breach(clue.rule, clue.name, f"This grid has no frame in which {clue.text}.", clue.cells)
        if clue.name == POTS:
            return
        if clue.name == PATH:
            in_force = game.in_force(puzzle.off | {PATH})
