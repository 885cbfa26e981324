"""A Snooker table, set up: pockets, balls, white lines and cages."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from poolkit.clues import Clause, Clue
from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import Cell, Grid, cells_of, neighbours, spelt
from poolkit.snooker.pieces import CAGES, ENTROPY, PATH, POTS, VALUES, WhiteStep
from poolkit.support import fields
from poolkit.support.grammar import listed


@dataclass(frozen=True)
class Setup:
    table: tuple[Cell, Cell]
    pockets: tuple[Cell, ...]
    balls: tuple[tuple[str, Cell], ...]
    white_lines: tuple[tuple[Cell, ...], ...] = ()
    cages: tuple[tuple[Cell, ...], ...] = ()
    exactly_three: bool = False  # the other reading of S7: no fourth cage may match

    def __post_init__(self) -> None:
        corners = fields.cells("table", re.sub("[:-]", " ", self.table) if isinstance(self.table, str) else self.table)
        if len(corners) != 2:
            raise PuzzleError(f"table: {quoted(self.table)} is not two cells. Write two opposite corners: 'R1C2 R9C8'.")
        (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
        balls = self.balls.items() if isinstance(self.balls, Mapping) else self.balls
        pockets = cells_of(self.pockets)
        spots = [(colour, Cell.of(cell)) for colour, cell in balls]
        spots.sort(key=lambda spot: VALUES.get(spot[0], 0))
        white_lines = fields.lines("white_lines", self.white_lines)
        cages = tuple(fields.cells("cages", cage) for cage in fields.entries("cages", self.cages))
        vars(self).update(
            table=(Cell(top, left), Cell(bottom, right)),
            pockets=pockets,
            balls=tuple(spots),
            white_lines=white_lines,
            cages=cages,
        )

    def on_table(self, cell: Cell) -> bool:
        first, last = self.table
        return first.row <= cell.row <= last.row and first.column <= cell.column <= last.column

    def validate(self) -> None:
        spots = [cell for _, cell in self.balls]
        line_cells = [cell for line in self.white_lines for cell in line]
        for key, cells in (("pockets", self.pockets), ("balls", spots), ("white_lines", line_cells)):
            for cell in cells:
                if not self.on_table(cell):
                    raise PuzzleError(f"{key}: {cell} is off the table ({spelt(self.table)}). Move it onto the table.")
        caged = [cell for cage in self.cages for cell in cage]
        for key, cells in (("pockets", self.pockets), ("balls", spots), ("cages", caged)):
            for cell, times in Counter(cells).items():
                if times > 1:
                    raise PuzzleError(f"{key}: two {key} are on {cell}. Move one.")
        if len(self.pockets) != 6:
            raise PuzzleError(f"pockets: there are {len(self.pockets)}. Make it six.")
        self._validate_balls()
        self._validate_lines_and_cages()

    def _validate_balls(self) -> None:
        for colour, cell in self.balls:
            if colour not in VALUES:
                hint = near_miss(colour, VALUES) or f" The colours are {listed(VALUES)}."
                raise PuzzleError(f"balls: {quoted(colour)} is not a Snooker ball.{hint}")
            if cell in self.pockets:
                raise PuzzleError(f"balls: {colour} is on the pocket {cell}. Move the ball.")
        colours = [colour for colour, _ in self.balls]
        for colour in VALUES:
            if colours.count(colour) != 1:
                problem = "is there twice" if colour in colours else "is missing"
                raise PuzzleError(f"balls: {colour} {problem}. Give each of the six colours one cell.")

    def _validate_lines_and_cages(self) -> None:
        for line in self.white_lines:
            if len(line) < 2:
                raise PuzzleError(f"white_lines: {quoted(spelt(line))} is too short. Give it two cells or more.")
            for a, b in pairwise(line):
                if b not in neighbours(a):
                    raise PuzzleError(f"white_lines: the line breaks from {a} to {b}. Step up, down, left or right.")
        for cage in self.cages:
            if (held := len(set(cage) & set(self.pockets))) != 1:
                raise PuzzleError(f"cages: {quoted(spelt(cage))} holds {held} pockets. Draw each cage round one.")
        for pocket in self.pockets:
            if not any(pocket in cage for cage in self.cages):
                raise PuzzleError(f"cages: the pocket {pocket} lies in no cage. Add a cage that holds it.")

    @cached_property
    def white_steps(self) -> tuple[WhiteStep, ...]:
        steps = (WhiteStep((min(pair), max(pair))) for line in self.white_lines for pair in pairwise(line))
        return tuple(dict.fromkeys(steps))

    def cage(self, pocket: Cell) -> tuple[Cell, ...]:
        return next(cage for cage in self.cages if pocket in cage)

    def in_force(self, off: frozenset[str]) -> set[str]:
        """The clues that apply: with no pots there is no path, and with no path no bands or white lines."""
        if POTS in off:
            return set()
        on_path = () if PATH in off else (PATH, ENTROPY, *(step.name for step in self.white_steps))
        return {POTS, CAGES, *on_path} - off

    def fixed(self) -> Grid:
        return {cell: VALUES[colour] for colour, cell in self.balls}

    def clauses(self) -> Iterator[Clause]:
        yield Clause("S3", "seven pots, each from an 8", ("snooker.pots",), also="S2")
        yield Clause("S4", "one path joins the cue cells", ("snooker.path",), ("S3",))
        yield Clause("S5", "the path takes the white lines", ("snooker.white-lines",), ("S3", "S4"))
        yield Clause("S6", "every leg has one band order", ("snooker.entropy",), ("S3", "S4"))
        yield Clause("S7", "three cages add up to their pots", ("snooker.cages",), ("S3",))

    def clues(self) -> Iterator[Clue]:
        yield Clue(POTS, "snooker.pots", "seven pots are made from seven different 8s that are not givens")
        path = "one path joins the cue cells, clear of the givens, with at most two turns in a leg"
        yield Clue(PATH, "snooker.path", path)
        for step in self.white_steps:
            yield Clue(step.name, "snooker.white-lines", f"{step} is on the path", step.cells)
        yield Clue(ENTROPY, "snooker.entropy", "every leg runs through the bands in one order")
        number = "exactly" if self.exactly_three else "at least"
        yield Clue(CAGES, "snooker.cages", f"{number} three cages add up to the balls in their pocket", self.pockets)
