"""Snooker's news: a cue cell found, the ball that is potted twice, and the finished path."""

from collections.abc import Iterator, Sequence

from poolkit.grid import Cell
from poolkit.pictures.scene import Label, Mark
from poolkit.reasoning.passage import Teller
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.singles import LastPlace
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import TURNS
from poolkit.snooker.reasons.network import LEGS
from poolkit.snooker.reasons.options import Options
from poolkit.snooker.reasons.routes import leg_name
from poolkit.snooker.reasons.story.bands import BandCount, BandOrder, Pencilling, SharedBands
from poolkit.snooker.reasons.story.cages import Collecting, Totals
from poolkit.snooker.reasons.story.cues import CountedEights, DeadEnds, OneCue, PottingLines
from poolkit.snooker.reasons.story.path import Corners, OutOfReach, SomeRoutes, WhiteLines, WholeLegs
from poolkit.support.grammar import either, listed
from poolkit.support.groups import Group, living, one, pencil


class SnookerTeller(Teller):
    passages = (
        *(PottingLines, CountedEights, OneCue, DeadEnds),
        *(Corners, WholeLegs, SomeRoutes, OutOfReach, WhiteLines),
        *(BandOrder, Pencilling, BandCount, SharedBands),
        *(Collecting, Totals),
    )

    def __init__(self, options: Options) -> None:
        self.options = options

    def _cues(self, sheet: Sheet) -> dict[int, Cell]:
        """By turn, those that have their 8s."""
        cues = ((turn, self.options.cue(turn, sheet.alive)) for turn in range(len(TURNS)))
        return {turn: cue for turn, cue in cues if cue and sheet.placed & one(cue, 8)}

    def stars(self, sheet: Sheet) -> Group:
        return pencil(self._cues(sheet).values(), [8])

    def fallen(self, stars: Group, singles: Sequence[Step]) -> str:
        """The first comes with its reason."""
        owners = {cue: TURNS[turn] for turn, cue in self._cues(singles[-1].after).items()}
        first, *rest = (step for step in singles if step.findings[0].placed & stars)
        found = first.findings[0]
        cue = first.placed[0].cell
        if isinstance(found, LastPlace):
            opening = f"The 8 of {found.house} can then only be {cue}, the cue cell for {owners[cue]}"
        else:
            opening = f"That leaves only {cue} as the 8 for {owners[cue]}"
        others = listed(f"{step.placed[0].cell} for {owners[step.placed[0].cell]}" for step in rest)
        return f"{opening}; {others} {'follow' if rest[1:] else 'follows'}." if rest else f"{opening}."

    def news(self, before: Sheet, after: Sheet) -> Iterator[str]:
        was, now = (living(self.options.openers, sheet.alive) for sheet in (before, after))
        if len(now) == 1 < len(was):
            yield self._twice(now[0], after)
        if self._finishes(before, after):
            yield "That completes the path, numbered here from its first pot to its last."

    def _twice(self, ball: str, sheet: Sheet) -> str:
        cues = self.options.cues(0, sheet.alive)
        if any(pot.cue in cues and pot.colour != ball for pot in self.options.cloth.pots[0]):
            return f"So {ball} is the ball that is potted twice."
        return f"The opening pot is left with {either(cues)}, in line with {ball} alone, so {ball} is potted twice."

    def loose_ends(self, solved: Sheet) -> Iterator[str]:
        drawn = self.options.drawn(solved.alive).legs
        if self.options.skips and (legs := [f"from {leg_name(leg)}" for leg in LEGS if leg not in drawn]):
            yield f"No digit depended on the whole route {listed(legs)}."
        if len(living(self.options.openers, solved.alive)) > 1:
            yield "No digit depended on which ball is potted twice."

    def _finishes(self, before: Sheet, after: Sheet) -> bool:
        drawn = self.options.drawn
        return len(drawn(before.alive).legs) < len(drawn(after.alive).legs) == len(LEGS)

    def marks(self, before: Sheet, after: Sheet) -> Iterator[Mark]:
        if self._finishes(before, after):
            yield from (Label(cue, str(turn + 1), "route") for turn, cue in self._cues(after).items())
