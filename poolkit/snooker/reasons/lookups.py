"""What can be read off the board, though no solve needs it written down. Only a claim or a mistake asks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from poolkit.grid import Cell
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import PATH, POTS
from poolkit.snooker.reasons.cages import PocketCage
from poolkit.snooker.reasons.options import THE_PATH, Options
from poolkit.support.groups import Group, union


@dataclass(frozen=True, eq=False)
class ReadOff(Finding):
    cell: Cell
    text: str

    rule = "snooker.dead-end"
    title = "the path as drawn"
    chapter = THE_PATH

    def cites(self) -> Iterable[str]:
        return PATH, POTS

    def tell(self, sheet: Sheet) -> Telling:
        return Telling(self.text, (Shade((self.cell,), "focus"),))


class PathUse(Idea):
    idle = True
    follows = False

    def __init__(self, options: Options) -> None:
        super().__init__(options.path | options.every_pot)
        self.options = options

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        legs = options.drawn(alive).legs.values()
        walked = {cell for way in legs for cell in way}
        whole = union(map(options.along, legs)) | options.every_pot & ~alive
        for cell, skips in options.skips.items():
            if shown := options.on_path(cell, alive | options.avoids[cell]):
                why = "The path is drawn through" if shown & options.every_skip else "The path visits the cue cell on"
                yield ReadOff(cell, f"{why} {cell}.", gone=options.avoids[cell], uses=shown, effort=1)
            elif len(skips) < 2 and not options.dotted[cell] & alive:
                text = f"{cell} has no dot, and the path could not both arrive there and leave."
                yield ReadOff(cell, text, gone=options.visits[cell], uses=options.dotted[cell], effort=1)
            elif len(legs) == 6 and cell not in walked:
                text = f"All six legs are drawn, and none uses {cell}."
                yield ReadOff(cell, text, gone=options.visits[cell], uses=whole, effort=1)


class Collected(Idea):
    """A cage that matches its pots matters to a solve only if the cages that do are counted."""

    idle = True
    follows = False

    def __init__(self, cage: PocketCage) -> None:
        super().__init__(cage.watch)
        self.cage = cage

    def look(self, alive: Group) -> Iterable[Finding]:
        return self.cage.judged(alive, ticking=True)
