"""What can be done to a board: cross things out, and write digits in."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from poolkit.grid import CELLS, Cell
from poolkit.support.groups import BROKEN, CANDIDATES, CLEARS, Group, numbers, union

# After the candidates comes one option for each cell: that nothing is written in it yet.
BLANK = {cell: 1 << len(CANDIDATES) + n for n, cell in enumerate(CELLS)}
BLANKS = union(BLANK.values())
_WRITES = tuple(cleared | BLANK[cell] for cleared, (cell, _) in zip(CLEARS, CANDIDATES, strict=True))


def blanks(cells: Iterable[Cell]) -> Group:
    return union(BLANK[cell] for cell in cells)


def writing(placed: Group) -> Group:
    """All that goes when these digits are written in."""
    return union(_WRITES[at] for at in numbers(placed)) if placed else 0


@dataclass(frozen=True, eq=False)
class Change:
    """It can be made on any board from which all of `uses` has gone."""

    _: KW_ONLY
    gone: Group = 0  # what it crosses out, or BROKEN for a contradiction
    placed: Group = 0
    uses: Group

    @property
    def broken(self) -> bool:
        return self.gone == BROKEN

    @cached_property
    def lost(self) -> Group:
        return self.gone | writing(self.placed)
