"""The octagon, and the one tracer that rolls a ball across it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from poolkit.bumper.balls import SWITCHES
from poolkit.bumper.shot import Aim, Fault, Hit, Shot
from poolkit.bumper.walls import CORNERS, FLATS, NEXT, OCTAGON, ON_TABLE, SLANTS, along_slant
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import DIGITS, Cell, CellsLike, Direction, cells_of
from poolkit.pictures.scene import Area, Disc, Scene, Stroke
from poolkit.pictures.shown import Shown
from poolkit.support.grammar import either

if TYPE_CHECKING:
    from pandas import DataFrame

USUAL_BUMPERS = "R1C4 R1C6 R3C5 R4C5 R5C3 R5C4 R5C6 R5C7 R6C5 R7C5 R9C4 R9C6"
USUAL_HOLES = "R1C5 R9C5"
READINGS = ("stop_on_start", "wall_bumper_english")

Roll = tuple[Cell, Direction, Aim, int, tuple[Cell, ...], tuple[Hit, ...], Fault | None]  # a Shot, less its table


@dataclass(frozen=True, init=False)
class Table(Shown):
    """A Bumper Pool table: the usual layout, unless you give bumpers or holes. The two flags switch readings."""

    bumpers: frozenset[Cell]
    holes: frozenset[Cell]
    stop_on_start: bool
    wall_bumper_english: bool
    off: frozenset[str]  # numbers of clauses

    def __init__(
        self,
        bumpers: CellsLike = USUAL_BUMPERS,
        holes: CellsLike = USUAL_HOLES,
        *,
        stop_on_start: bool = True,
        wall_bumper_english: bool = True,
        off: Iterable[str] = (),
    ) -> None:
        if unknown := (off := frozenset(map(str, off))) - SWITCHES.keys():
            raise PuzzleError(f"A table can do without {either(SWITCHES)}, not {quoted(min(unknown))}.")
        holes = () if "4.4" in off else holes
        for key, cells in (("bumpers", cells_of(bumpers)), ("holes", cells_of(holes))):
            for cell in cells:
                if cell not in ON_TABLE:
                    raise PuzzleError(f"{key}: {cell} is off the table. Move it inside the octagon.")
                if cell in SLANTS or cell in CORNERS:
                    kind = "slant" if cell in SLANTS else "corner"
                    raise PuzzleError(f"{key}: {cell} is a {kind} cell. Move it clear of the slanted wall.")
            object.__setattr__(self, key, frozenset(cells))
        if both := self.bumpers & self.holes:
            raise PuzzleError(f"holes: {min(both)} is a bumper too. Keep one of the two.")
        vars(self).update(stop_on_start=stop_on_start, wall_bumper_english=wall_bumper_english, off=off)

    def without(self, *clauses: str) -> Table:
        """A copy on which these clauses don't apply. Without 4.4 it has no holes."""
        return replace(self, off=self.off.union(clauses))

    def scene(self) -> Scene:
        holes = (Disc(cell, "hole", 0.46) for cell in sorted(self.holes))
        bumpers = (Disc(cell, "bumper", 0.48) for cell in sorted(self.bumpers))
        return Scene((Area(OCTAGON, "felt"), Stroke((*OCTAGON, OCTAGON[0]), "rail", 0.12), *holes, *bumpers))

    def shots(self, start: Cell | str, arrow: Direction | str) -> list[Shot]:
        """The legal shots of every length. One that stops on or before its first hit is listed once, as centre."""
        return [Shot(*roll, self) for roll in self._rolls(start, arrow) if roll[-1] is None]

    def trace(
        self, start: Cell | str, arrow: Direction | str, aim: Aim | str | None = None, length: int | None = None
    ) -> list[Shot]:
        """What becomes of an attempt, legal or not: a shot for each fork. Leave out the aim or length to try all."""
        tried = _attempts(self, Cell.of(start), Direction.of(arrow))
        if length is not None:
            if length not in DIGITS:
                raise PuzzleError(f"A ball rolls 1 to 9 cells, not {quoted(length)}.")
            tried = [shot for shot in tried if shot.settles(length)]
        if aim is not None:
            aim = Aim.of(aim) if "3.4" not in self.off else Aim.CENTRE
            tried = [shot for shot in tried if shot.aim is aim or not shot.hits]
        return [replace(shot, aim=aim or shot.aim, length=length or shot.length) for shot in tried]

    def to_frame(self) -> DataFrame:
        """A row for each legal shot from every cell, as `shots` lists them."""
        import pandas as pd

        arrows = product(sorted(ON_TABLE - self.holes), Direction)
        every = (shot for start, arrow in arrows for shot in self.shots(start, arrow))
        return pd.DataFrame([shot.columns | {"shot": shot} for shot in every])

    def _rolls(self, start: Cell | str, arrow: Direction | str) -> Iterator[Roll]:
        """Every way to stop, and every way to fail, each at the shortest length that meets it."""
        origin = Cell.of(start)
        first = Direction.of(arrow)
        if origin not in ON_TABLE:
            raise PuzzleError(f"{origin} is off the table, so no shot starts there.")
        if origin in self.holes:
            raise PuzzleError(f"{origin} is a hole, so no shot starts there.")
        rolling: list[tuple[Cell, Direction, Aim, tuple[Cell, ...], tuple[Hit, ...]]]
        rolling = [(origin, first, Aim.CENTRE, (), ())]
        while rolling:
            cell, heading, aim, path, hits = rolling.pop()
            ahead = NEXT[cell].get(heading)
            fault = None
            if cell in self.holes:
                fault = Fault.SUNK
            elif hits and hits[-1].leaves is None:
                fault = Fault.HEAD_ON_ENGLISH
            elif ahead is None:
                fault = Fault.OFF_THE_TABLE
            elif along_slant(cell, ahead):
                fault = Fault.ALONG_THE_SLANT
            if fault or ahead is None:
                yield origin, first, aim, len(path) + 1, path, hits, fault
                continue
            path += (ahead,)
            obstacle = self.obstacle(ahead, heading)
            if obstacle and hits and ahead in [hit.cell for hit in hits] and "4.2" not in self.off:
                yield origin, first, aim, len(path), path, hits, Fault.SECOND_HIT
                continue
            back_home = Fault.BACK_ON_START if ahead == origin and not self.stop_on_start else None
            yield origin, first, aim, len(path), path, hits, back_home
            if len(path) == 9:
                continue
            if not obstacle:
                rolling.append((ahead, heading, aim, path, hits))
                continue
            for new_aim in (aim,) if hits or "3.4" in self.off else (Aim.RIGHT, Aim.LEFT, Aim.CENTRE):
                # 4.1: the aim matters at the first hit only.
                for hit in self.bounces(ahead, heading, Aim.CENTRE if hits else new_aim, len(path)):
                    rolling.append((ahead, hit.leaves or heading, new_aim, path, (*hits, hit)))

    def obstacle(self, cell: Cell, heading: Direction) -> str | None:
        """3.1: what a ball hits on entering the cell, if anything."""
        if cell in self.bumpers:
            return "bumper"
        if cell in SLANTS or CORNERS.get(cell) is heading:
            return "slanted wall"
        return "wall" if cell in FLATS and FLATS[cell] in heading and cell not in self.holes else None

    def bounces(self, cell: Cell, heading: Direction, aim: Aim, count: int = 0) -> list[Hit]:
        """3.3 and 3.4: how a ball leaves the obstacle that it has hit. Two ways make a fork."""
        obstacle = self.obstacle(cell, heading) or ""
        facing = SLANTS.get(cell) or CORNERS.get(cell) or FLATS.get(cell)
        leaves: list[Direction | None]
        if aim is not Aim.CENTRE:
            if heading is facing and not ("3.4.4" in self.off or (obstacle == "bumper" and self.wall_bumper_english)):
                clause, leaves = "3.4.4", [None]
            else:
                clause = "3.4.3" if cell in SLANTS else "3.4.1" if aim is Aim.LEFT else "3.4.2"
                leaves = [heading.turned(-135 if aim is Aim.LEFT else 135)]
        elif obstacle == "bumper" or facing is None:
            clause = "3.3.2" if heading.diagonal else "3.3.1"
            leaves = [heading.turned(turn) for turn in ((90, -90) if heading.diagonal else (180,))]
        else:
            clause = "3.3.3" if facing.diagonal else "3.3.2" if heading.diagonal else "3.3.1"
            leaves = [heading.turned(180 if heading is facing else 90 if facing.turned(45) is heading else -90)]
        return [Hit(count, cell, obstacle, heading, way, clause) for way in leaves]


@lru_cache(64)
def _attempts(table: Table, start: Cell, arrow: Direction) -> list[Shot]:
    """A reason goes through one arrow's aims and lengths in turn."""
    return [Shot(*roll, table) for roll in table._rolls(start, arrow)]
