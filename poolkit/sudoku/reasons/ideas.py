"""The ideas that every puzzle has."""

from collections.abc import Iterator

from poolkit.grid import DIGITS, HOUSES
from poolkit.reasoning.idea import Idea
from poolkit.sudoku.reasons.patterns import Fish, Wings
from poolkit.sudoku.reasons.places import Marks, Places
from poolkit.sudoku.reasons.subsets import SIZES, Subsets, Unit

NAMES = {
    "given": "the givens",
    "sudoku.naked-single": "a cell's last mark",
    "sudoku.hidden-single": "a digit's last place",
    "sudoku.pointing": "a pointing pair or triple",
    "sudoku.claiming": "a row or column that claims a box's digit",
    **{f"sudoku.{how}-{what}": f"a {how} {what}" for how in ("naked", "hidden") for what in SIZES.values()},
    "sudoku.x-wing": "an X-wing",
    "sudoku.swordfish": "a swordfish",
    "sudoku.xy-wing": "an XY-wing",
    "renban": "a renban's runs",
    "entropic": "an entropic line's bands",
    "killer": "a cage's sum",
    "either-way": "cases that agree",
    "what-if": "a what-if",
    "search": "a search",
}


def ideas() -> Iterator[Idea]:
    yield Marks()
    yield from map(Places, DIGITS)
    for house in HOUSES:
        yield Subsets(Unit(str(house), str(house), house.cells))
    yield from map(Fish, DIGITS)
    yield Wings()
