"""The pieces of a frame: pots, routes and band orders, and the names of Snooker's clues."""

from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple, Self

from poolkit.grid import Cell, CellsLike, cells_of, spelt
from poolkit.pictures.scene import Mark, Ring, Shade, Trail

VALUES = {"yellow": 2, "green": 3, "brown": 4, "blue": 5, "pink": 6, "black": 7}
BANDS = {"low": (1, 2, 3), "middle": (4, 5, 6), "high": (7, 9)}
BAND_OF = {digit: band for band, digits in BANDS.items() for digit in digits}
POTS, PATH, ENTROPY, CAGES = "pots", "path", "entropy", "cages"
TURNS = ("the opening pot", *VALUES)  # S2: any ball, then the colours in order
SHORT_TURNS = ("opening pot", *VALUES)  # for tables and labels


def leg_name(leg: int) -> str:
    """Legs count from 0 in code, and from 1 for players."""
    return f"leg {leg + 1} ({SHORT_TURNS[leg]} to {TURNS[leg + 1]})"


class _Pot(NamedTuple):
    turn: int
    colour: str
    cue: Cell
    ball: Cell
    pocket: Cell


class Pot(_Pot):
    """One way to make a pot. Turn 0 is the opening pot of any ball; 1 to 6 are yellow to black."""

    __slots__ = ()

    def __new__(cls, turn: int, colour: str, cue: Cell | str, ball: Cell | str, pocket: Cell | str) -> Self:
        return super().__new__(cls, turn, colour, Cell.of(cue), Cell.of(ball), Cell.of(pocket))

    def __str__(self) -> str:
        return f"pot {self.turn + 1}: {self.colour} from {self.cue} into {self.pocket}"

    @property
    def value(self) -> int:
        return VALUES[self.colour]

    @property
    def phrase(self) -> str:
        return f"the {'pot' if self.turn else 'opening pot'} of {self.colour} from {self.cue} into {self.pocket}"

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        """A closed pot leaves its cue cell's 8 alone."""
        line = Trail((self.cue, self.ball, self.pocket), "pot", closed)
        return (line,) if closed else (line, Ring(self.cue, 8, "focus"))


class _Route(NamedTuple):
    leg: int
    cells: tuple[Cell, ...]


class Route(_Route):
    """One way to walk a leg, cue cells included. Leg 0 joins the opening pot to yellow."""

    __slots__ = ()

    def __new__(cls, leg: int, cells: CellsLike) -> Self:
        return super().__new__(cls, leg, cells_of(cells))

    def __str__(self) -> str:
        return f"leg {self.leg + 1}: {spelt(self.cells)}"

    @property
    def inside(self) -> tuple[Cell, ...]:
        return self.cells[1:-1]

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.cells[0], self.cells[-1]

    @property
    def corners(self) -> tuple[Cell, ...]:
        """Its ends and its turns, which is how a player would name it."""
        threes = zip(self.cells, self.cells[1:], self.cells[2:], strict=False)
        return (self.cells[0], *(b for a, b, c in threes if a.row != c.row and a.column != c.column), self.cells[-1])

    @property
    def course(self) -> str:
        return "-".join(map(str, self.corners))

    @property
    def phrase(self) -> str:
        return f"the route {self.course} for leg {self.leg + 1}"

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        return (Trail(self.cells, "route", closed),)


class Order(NamedTuple):
    """The order in which every leg runs through the bands."""

    first: str
    second: str
    third: str

    def __str__(self) -> str:
        return "-".join(self)

    @property
    def phrase(self) -> str:
        return f"the band order {self}"

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        return ()


ORDERS = tuple(Order(*bands) for bands in permutations(BANDS))


@dataclass(frozen=True)
class Collects:
    """Whether a pocket's cage adds up to the balls potted there."""

    pocket: Cell
    does: bool

    def __str__(self) -> str:
        return f"cage {self.pocket} {'collects' if self.does else 'misses'}"

    @property
    def phrase(self) -> str:
        return f"the cage at {self.pocket} {'collecting' if self.does else 'not collecting'}"

    @property
    def claim(self) -> str:
        return f"the cage at {self.pocket} {'collects' if self.does else 'does not collect'}"

    def marks(self, closed: bool = False) -> tuple[Mark, ...]:
        return (Shade((self.pocket,), "blocker" if closed else "focus"),)


class WhiteStep(NamedTuple):
    """One step of a white line."""

    cells: tuple[Cell, Cell]

    def __str__(self) -> str:
        return f"the white line {self.cells[0]}-{self.cells[1]}"

    @property
    def name(self) -> str:
        return f"white line {spelt(self.cells)}"

    def on(self, cells: tuple[Cell, ...]) -> bool:
        """Whether a path over these cells takes this step."""
        a, b = self.cells
        return a in cells and b in cells and abs(cells.index(a) - cells.index(b)) == 1
