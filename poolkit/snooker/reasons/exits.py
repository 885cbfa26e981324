"""S4, close up: the path needs a way into a cell and a way out, unless it starts or ends there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from poolkit.grid import Cell, neighbours
from poolkit.pictures.scene import Mark, Shade
from poolkit.reasoning.chains import concluded
from poolkit.reasoning.idea import Finding, Idea, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.writing import BLANK, blanks
from poolkit.snooker.pieces import ENTROPY, PATH, POTS, TURNS
from poolkit.snooker.reasons.options import THE_PATH, Options
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import BROKEN, IN_CELL, Group, one, pencil, size, union

MOST_HEMMED = 4  # cells in one beat


@dataclass(frozen=True, eq=False)
class AboutExits(Finding):
    cell: Cell
    exits: tuple[Cell, ...]

    rule = "snooker.dead-end"
    chapter = THE_PATH

    def cites(self) -> Iterable[str]:
        return PATH, POTS

    @property
    def hemmed_in(self) -> tuple[Mark, ...]:
        return Shade((self.cell,), "focus"), Shade(tuple(neighbours(self.cell) - set(self.exits)), "blocker")

    @property
    def ways(self) -> str:
        if not self.exits:
            return "no free neighbour"
        return f"only {'one free neighbour' if len(self.exits) == 1 else 'two free neighbours'}, {listed(self.exits)}"


@dataclass(frozen=True, eq=False)
class DeadEnd(AboutExits):
    title = "a dead end"

    def tell(self, sheet: Sheet) -> Telling:
        text = f"{self.cell} has {self.ways}, so the path can't both arrive and leave."
        if self.broken:
            return Telling(f"{text} Yet it must pass through.", self.hemmed_in)
        return Telling(f"{text} So {concluded(sheet, self)}.", self.hemmed_in)


@dataclass(frozen=True, eq=False)
class GoesOn(AboutExits):
    options: Options
    further: tuple[GoesOn, ...] = ()  # the cells that it then reaches, which are hemmed in too

    title = "the path must go on"

    def joined(self, other: Finding) -> Finding | None:
        parts = (self, *self.further)
        if not isinstance(other, GoesOn) or len(parts) == MOST_HEMMED or not len(self.exits) == len(other.exits) == 2:
            return None
        if not any(other.cell in part.exits for part in parts):
            return None
        uses = self.uses | other.uses & ~self.gone
        further = (*self.further, other)
        return replace(self, further=further, gone=self.gone | other.gone, uses=uses, effort=self.effort + 0.5)

    def tell(self, sheet: Sheet) -> Telling:
        marks = tuple(mark for part in (self, *self.further) for mark in part.hemmed_in)
        if len(self.exits) == 1:
            return Telling(f"The path uses {self.cell}, which has {self.ways}. Draw that step.", marks)
        text = self._forced(sheet)
        if self.further:
            text += f" The same goes for {listed(part.cell for part in self.further)}."
        return Telling(text, marks)

    def _forced(self, sheet: Sheet) -> str:
        cell, options = self.cell, self.options
        onward = [other for other in self.exits if other not in options.joined_to(cell, sheet.alive)]
        balls = [name for turn, name in enumerate(TURNS) if options.cue(turn, sheet.alive) == cell]
        subject = f"{capital(balls[0])}'s 8 on {cell}" if balls else str(cell)
        middle = "is in mid-path" if balls else "is on the path, can't be its first or last cell,"
        if len(onward) == 1:
            return f"{subject} {middle} and has only one way on, to {onward[0]}."
        return f"{subject} {middle} and has only two free neighbours, so the path takes both."


@dataclass(frozen=True, eq=False)
class PassesThrough(AboutExits):
    title = "not an end of the path"

    def tell(self, sheet: Sheet) -> Telling:
        text = f"The path runs through {self.cell} and doesn't end there, so {concluded(sheet, self)}."
        return Telling(text, (Shade((self.cell,), "focus"),))


@dataclass(frozen=True, eq=False)
class Branches(AboutExits):
    title = "a branch in the path"

    def tell(self, sheet: Sheet) -> Telling:
        text = f"The path would branch on {self.cell}, to {listed(self.exits)}. It uses no cell twice."
        return Telling(text, (Shade((self.cell,), "blocker"), Shade(self.exits)))


@dataclass(frozen=True, eq=False)
class Loops(AboutExits):
    title = "a loop in the path"

    def tell(self, sheet: Sheet) -> Telling:
        text = f"The path would close into a loop through {self.cell}. It uses no cell twice, and has two ends."
        return Telling(text, (Shade(self.exits, "blocker"),))


class Exits(Idea):
    def __init__(self, options: Options) -> None:
        super().__init__(options.path | options.every_pot)
        self.options = options
        self.ends = options.turns[0] | options.turns[-1]

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        yield from self._tangles(alive)
        if alive & options.undotted:
            return
        for cell, skips in options.skips.items():
            shown = options.on_path(cell, alive)
            dots = options.dotted[cell] & alive
            if not shown and not dots:
                continue
            drawn = options.round[cell] & ~alive
            if size(drawn) > 1:
                yield PassesThrough(cell, (), gone=dots & self.ends, uses=drawn, effort=1)
                continue
            walls = {other: self._wall(other, alive) for other, skip in skips.items() if skip & alive}
            exits = tuple(other for other in skips if not walls.get(other))
            uses = union(walls.values())
            if len(exits) < 2 and dots & ~self.ends:
                yield DeadEnd(cell, exits, gone=dots & ~self.ends, uses=uses, effort=1.2)
            if shown:
                yield from self._onward(cell, exits, alive, uses | shown)

    def _tangles(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        drawn = options.every_skip & ~alive
        inside = {
            cell: options.joined_to(cell, alive) for cell, sides in options.round.items() if size(sides & drawn) > 1
        }
        for cell, joined in inside.items():
            if len(joined) > 2:
                yield Branches(cell, tuple(joined), gone=BROKEN, uses=drawn & options.round[cell], effort=1)
                return
        while inside:
            start, (ahead, _) = inside.popitem()
            way = [start]
            while ahead in inside:
                way.append(ahead)
                [ahead] = (cell for cell in inside.pop(ahead) if cell != way[-2])
            if ahead == start:
                yield Loops(min(way), tuple(way), gone=BROKEN, uses=options.along((*way, start)), effort=1)

    def _wall(self, cell: Cell, alive: Group) -> Group:
        """What keeps any more of the path out of a cell."""
        drawn = self.options.round[cell] & ~alive
        return drawn if size(drawn) > 1 else self.options.visits[cell] & ~alive

    def _onward(self, cell: Cell, exits: tuple[Cell, ...], alive: Group, uses: Group) -> Iterator[Finding]:
        ends = self.options.dotted[cell] & self.ends
        needed = 1 if ends & alive else 2
        if needed == 2:
            uses |= ends | self.options.elsewhere[0] | self.options.elsewhere[-1]
        if len(exits) < needed:
            yield DeadEnd(cell, exits, gone=BROKEN, uses=uses, effort=1.2)
        elif len(exits) == needed:
            steps = union(self.options.skips[cell][other] for other in exits)
            yield GoesOn(cell, exits, self.options, gone=steps, uses=uses, effort=1.2)


@dataclass(frozen=True, eq=False)
class EightOnPath(Finding):
    cell: Cell
    turn: int | None  # the only one that has a dot there

    rule = "snooker.eights"
    title = "an 8 on the path"
    chapter = THE_PATH
    sharing = 2

    def cites(self) -> Iterable[str]:
        return PATH, POTS, ENTROPY

    def tell(self, sheet: Sheet) -> Telling:
        marks = (Shade((self.cell,), "focus"),)
        if self.turn is not None:
            text = f"The 8 on {self.cell} is on the path, so it is a cue cell."
            return Telling(f"{text} Only {TURNS[self.turn]} has a dot there.", marks)
        return Telling(f"{self.cell} is on the path and has no dot, so it lies inside a leg and can't be 8.", marks)


class PathEights(Idea):
    """S6 keeps 8s out of the legs, so an 8 on the path is a cue cell."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.path | options.every_pot | pencil(options.skips, [8]) | blanks(options.skips))
        self.options = options

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        unmarked = options.undotted
        if alive & unmarked:
            return
        for cell in options.skips:
            shown = (options.round[cell] | options.avoids[cell]) & ~alive
            if not shown or not alive & one(cell, 8):
                continue
            turns = [turn for turn, dots in enumerate(options.dots) if alive & dots.get(cell, 0)]
            uses = shown | unmarked | options.dotted[cell] & ~alive
            if not turns:
                yield EightOnPath(cell, None, gone=one(cell, 8), uses=uses, effort=1)
            elif len(turns) == 1 and not alive & BLANK[cell]:
                gone = options.turns[turns[0]] & ~options.dotted[cell]
                yield EightOnPath(cell, turns[0], gone=gone, uses=uses | IN_CELL[cell] & ~one(cell, 8), effort=1)
