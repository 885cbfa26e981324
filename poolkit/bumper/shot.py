"""A shot as the tracer records it, and how to put it into words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, NamedTuple, Protocol

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, Direction, House, cells_of, shared_house, spelt
from poolkit.pictures.scene import Disc, Inset, Label, Mark, Pointer, Scene, Shade, Stop, Trail
from poolkit.pictures.shown import Shown
from poolkit.support.grammar import a, capital, counted, listed

MOST_FAULTS = 4  # to spell out beside a fan, or under it


class TableLike(Protocol):
    """As much of its `Table` as a shot needs."""

    @property
    def holes(self) -> frozenset[Cell]: ...
    def scene(self) -> Scene: ...


class Aim(StrEnum):
    CENTRE = "centre"
    LEFT = "left"
    RIGHT = "right"

    @property
    def phrase(self) -> str:
        return "the centre shot" if self is Aim.CENTRE else f"{self} English"

    @property
    def label(self) -> str:
        """For a title."""
        return self.phrase.removeprefix("the ")

    @property
    def manner(self) -> str:
        """To follow 'rolls north, '."""
        return "aimed centre" if self is Aim.CENTRE else f"with {self} English"

    @staticmethod
    def of(name: str) -> Aim:
        try:
            return Aim(str(name).lower().replace("center", "centre"))
        except ValueError:
            raise PuzzleError(f"{quoted(name)} is not an aim: write centre, left or right.") from None


class Fault(StrEnum):
    """Why a shot is illegal."""

    SUNK = "sunk"
    SECOND_HIT = "second hit"
    HEAD_ON_ENGLISH = "head-on English"
    ALONG_THE_SLANT = "along the slant"
    OFF_THE_TABLE = "off the table"
    BACK_ON_START = "back on its start"


class Hit(NamedTuple):
    """One bounce."""

    at: int  # the count at which it happens
    cell: Cell
    obstacle: str
    arrives: Direction
    leaves: Direction | None  # None where the rules forbid the bounce
    clause: str

    def __str__(self) -> str:
        leaves = f"leaves {self.leaves.word}" if self.leaves else "may not take English"
        return f"at count {self.at} it hits the {self.obstacle} on {self.cell} and {leaves} ({self.clause})"


@dataclass(unsafe_hash=True, slots=True, repr=False)  # not frozen only because that trebles the tracer's cost
class Shot(Shown):
    """An attempt to roll `length` cells. `path` omits the start, and falls short if the shot has a `fault`."""

    start: Cell
    arrow: Direction
    aim: Aim
    length: int
    path: tuple[Cell, ...]
    hits: tuple[Hit, ...] = field(compare=False)  # the bounces made; stopping on an obstacle is not one
    fault: Fault | None
    table: TableLike = field(compare=False)
    pace: ClassVar[float] = 0.5

    def __post_init__(self) -> None:
        # The tracer gives cells already, and has no time to read them again.
        if type(self.start) is not Cell or type(self.path) is not tuple or str in map(type, self.path[:1]):
            self.start = Cell.of(self.start)
            self.path = cells_of(self.path)
            self.arrow = Direction.of(self.arrow)
            self.aim = Aim.of(self.aim)

    def __str__(self) -> str:
        return f"shot {self.start} {self.arrow} {self.aim}: {spelt(self.path)}"

    def __repr__(self) -> str:
        return f"<{self}{f' ({self.fault})' if self.fault else ''}>"

    @property
    def legal(self) -> bool:
        return self.fault is None

    @property
    def end(self) -> Cell:
        return self.path[-1] if self.path else self.start

    @property
    def own_house(self) -> House | None:
        """The row, column or box that its start shares with its stop, if that is another cell."""
        return shared_house(self.start, self.end) if self.legal and self.end.sees(self.start) else None

    @property
    def columns(self) -> dict[str, object]:
        """Its row of a table."""
        how = {"start": str(self.start), "arrow": str(self.arrow), "aim": str(self.aim), "length": self.length}
        return how | {"stop": str(self.end), "own_house": bool(self.own_house), "bounces": len(self.hits)}

    @property
    def listed(self) -> Shot:
        """As a solve lists it: a shot with no bounce is there once, as centre."""
        return self if self.hits else replace(self, aim=Aim.CENTRE)

    @property
    def illegal(self) -> str:
        """Why no grid allows it, if none does."""
        return "" if self.legal else f"That shot is illegal on any grid: it {self.ending}."

    def settles(self, length: int) -> bool:
        """Whether this is what becomes of a roll of that length: most faults spoil every longer roll too."""
        return length == self.length if self.fault in (None, Fault.BACK_ON_START) else length >= self.length

    @property
    def ending(self) -> str:
        """How it ends, to follow 'the ball'."""
        end = self.end
        match self.fault:
            case None:
                return f"drops into the hole on {end} (4.4)" if end in self.table.holes else f"stops on {end}"
            case Fault.SUNK:
                return f"sinks in the hole on {end} at count {len(self.path)} (4.4)"
            case Fault.SECOND_HIT:
                obstacle = next(hit.obstacle for hit in self.hits if hit.cell == end)
                return f"hits the {obstacle} on {end} twice (4.2)"
            case Fault.HEAD_ON_ENGLISH:
                return f"meets the wall on {end} head on, where English is not allowed (3.4.4)"
            case Fault.ALONG_THE_SLANT:
                return f"would run along the slanted wall from {end} (3.4.3)"
            case Fault.OFF_THE_TABLE:
                return f"would leave the table from {end}"
            case Fault.BACK_ON_START:
                return "stops on its own start, which this table forbids"

    @property
    def text(self) -> str:
        """The whole shot in words, bounce by bounce."""
        told = [str(hit) for hit in self.hits if hit.leaves]
        if told and self.fault in (Fault.OFF_THE_TABLE, Fault.ALONG_THE_SLANT):
            told[-1] = told[-1].replace("and leaves", "and would turn")
        bounces = "".join(f" {capital(hit)}." for hit in told)
        verdict = f"At count {self.length} it {self.ending}" if self.legal else f"No shot: it {self.ending}"
        rolls = f"{capital(a(self.length))} rolls {self.arrow.word} from {self.start}, {self.aim.manner}"
        return f"{rolls}.{bounces} {verdict}."

    @property
    def phrase(self) -> str:
        english = "" if self.aim is Aim.CENTRE else f" with {self.aim} English"
        return f"the {self.length}-cell shot {self.arrow.word} from {self.start}{english} to {self.end}"

    def trail(self) -> Trail:
        return Trail((self.start, *self.path), self.aim.value)

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        return (self.trail()._replace(closed=closed or not self.legal, counts=True),)

    def scene(self) -> Scene:
        clauses = (Label(hit.cell, hit.clause) for hit in self.hits)
        shades = Shade((self.start,), "focus"), Shade((self.end,), "evidence" if self.legal else "blocker")
        return self.table.scene().marked(*shades, *self.marks(), *clauses, caption=self.text)

    def stills(self) -> Iterator[Scene]:
        """The ball rolls a cell at a time."""
        whole = self.scene()
        cells = (self.start, *self.path)
        for n, cell in enumerate(cells):
            so_far = Trail(cells[: n + 1], self.aim.value, counts=True)
            clauses = (Label(hit.cell, hit.clause) for hit in self.hits if hit.at <= n)
            marks: tuple[Mark, ...] = (Shade((self.start,), "focus"), so_far, Disc(cell, "white", 0.34), *clauses)
            yield self.table.scene().marked(*marks, givens={cell: self.length}, caption=whole.caption)
        yield whole

    @staticmethod
    def fan(shots: Sequence[Shot]) -> Scene:
        """The count at each stop shows whether it can work. Among several aims, a failure gets a board of its own."""
        crowded = len({shot.aim for shot in shots if shot.hits}) > 1 and any(shot.legal for shot in shots)
        apart = [shot for shot in shots if crowded and not shot.legal]
        insets = [Inset(shot.aim.label, _fanned([shot]), shot.ending) for shot in apart[:MOST_FAULTS]]
        together = [shot for shot in shots if shot not in apart[:MOST_FAULTS]]
        caption = " ".join(_fan_words(together))
        return shots[0].table.scene().marked(*_fanned(together), caption=caption, insets=tuple(insets))


def _fanned(shots: Sequence[Shot]) -> tuple[Mark, ...]:
    """A shot that a longer one runs through shares its line."""
    marks: list[Mark] = [Shade(tuple(dict.fromkeys(shot.start for shot in shots)), "focus")]
    if barred := dict.fromkeys(shot.end for shot in shots if shot.own_house):
        marks.append(Shade(tuple(barred), "blocker"))
    for shot in shots:
        if not any(_runs_on(shot, other) for other in shots):
            marks += shot.marks()
        sunk = not shot.legal and any(other.legal and other.path == shot.path for other in shots)
        if shot.path and not sunk:  # a longer shot's failure would hide the one that stops in that hole
            marks.append(Stop(shot.end, len(shot.path), shot.legal and not shot.own_house))
        if shot.fault is Fault.SECOND_HIT:
            marks.append(Label(shot.end, "hit twice"))
    return tuple(marks)


def _runs_on(shot: Shot, other: Shot) -> bool:
    alike = other.start == shot.start and (other.aim is shot.aim or not shot.hits)
    beyond = len(other.path) > len(shot.path) or not other.legal
    return shot.legal and alike and beyond and other.path[: len(shot.path)] == shot.path


def _fan_words(shots: Sequence[Shot]) -> Iterator[str]:
    arrows = listed(dict.fromkeys(f"{shot.arrow.word} from {shot.start}" for shot in shots), most=4)
    legal = [shot for shot in shots if shot.legal]
    yield f"{counted(len(legal), 'shot') if legal else 'No shot'} {arrows}."
    own = sorted((shot for shot in legal if shot.own_house), key=lambda shot: shot.length)
    one_house = own and shared_house(*(cell for shot in own for cell in (shot.start, shot.end)))
    by_kind: dict[str, dict[str, None]] = {}
    for shot in own:
        if house := one_house or shot.own_house:
            by_kind.setdefault(house.kind, {})[f"{a(shot.length)} on {shot.end}"] = None
    for kind, stops in by_kind.items():
        yield f"{capital(listed(stops, most=5))} would repeat in the ball's own {kind}."
    faults = dict.fromkeys(f"{capital(shot.aim.phrase)} {shot.ending}." for shot in shots if not shot.legal)
    yield from list(faults)[:MOST_FAULTS]


def lone_ball(table: TableLike, cell: Cell, arrow: Direction, digit: int | None) -> Scene:
    """A white ball with one arrow, on the bare table."""
    return table.scene().marked(Disc(cell, "white", 0.39), Pointer(cell, arrow), givens={cell: digit} if digit else {})
