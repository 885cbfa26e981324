"""Snooker's news: a cue cell found, the ball that is potted twice, the band order, and the finished path."""

from collections.abc import Iterator

from poolkit.grid import Cell
from poolkit.pictures.scene import Label, Mark
from poolkit.reasoning.passage import Teller
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import TURNS
from poolkit.snooker.reasons.network import LEGS
from poolkit.snooker.reasons.options import Options
from poolkit.snooker.reasons.story.bands import BandCount, Order, Painting
from poolkit.snooker.reasons.story.cages import Collecting, Totals
from poolkit.snooker.reasons.story.cues import Eights, PottingLines
from poolkit.snooker.reasons.story.path import Corners, DeadEnds, SomeRoutes, WhiteLines, WholeLegs
from poolkit.support.grammar import listed
from poolkit.support.groups import Group, living, one, pencil


class SnookerTeller(Teller):
    passages = (
        *(PottingLines, Eights),
        *(Corners, DeadEnds, WholeLegs, SomeRoutes, WhiteLines),
        *(Order, Painting, BandCount),
        *(Collecting, Totals),
    )

    def __init__(self, options: Options) -> None:
        self.options = options

    def _cues(self, sheet: Sheet) -> dict[int, Cell]:
        """By turn, those that have their 8s."""
        cues = ((turn, self.options.cue(turn, sheet.alive)) for turn in range(len(TURNS)))
        return {turn: cue for turn, cue in cues if cue and sheet.placed & one(cue, 8)}

    def stars(self, after: Sheet) -> Group:
        return pencil(self._cues(after).values(), [8])

    def fallen(self, stars: Group, after: Sheet) -> str:
        cues = [(TURNS[turn], cue) for turn, cue in self._cues(after).items() if stars & one(cue, 8)]
        if len(cues) == 1:
            return f"That leaves {cues[0][1]} as the 8 for {cues[0][0]}."
        return f"The 8s then fall into place: {listed(f'{cue} for {name}' for name, cue in cues)}."

    def news(self, before: Sheet, after: Sheet) -> Iterator[str]:
        options = self.options
        was, now = (living(options.openers, sheet.alive) for sheet in (before, after))
        if len(now) == 1 < len(was):
            yield f"So {now[0]} opens, and is the ball that is potted twice."
        orders = options.live_orders(after.alive)
        if len(orders) == 1 < len(options.live_orders(before.alive)):
            yield f"The order is {', '.join(orders[0])}."
        if self._finishes(before, after):
            yield "That completes the path, numbered here from its first pot to its last."

    def _finishes(self, before: Sheet, after: Sheet) -> bool:
        drawn = self.options.drawn
        return len(drawn(before.alive).legs) < len(drawn(after.alive).legs) == len(LEGS)

    def marks(self, before: Sheet, after: Sheet) -> Iterator[Mark]:
        if self._finishes(before, after):
            yield from (Label(cue, str(turn + 1), "route") for turn, cue in self._cues(after).items())
