"""The cages: those that can't collect, and what the others must add to."""

from collections.abc import Iterable
from typing import Any

from poolkit.pictures.scene import Mark, Shade, Trail
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.step import Step
from poolkit.snooker.reasons.cages import Matches, Misses, MustCollect, Three
from poolkit.support.grammar import either, in_words, listed
from poolkit.support.groups import ALL_DIGITS

CAGES = "the cages"
COLLECTS = "Say that a cage collects if it adds up to the balls potted in its pocket; at least three must."
MOST_FILLINGS = 2  # that are spelt out


def _gets(found: Any, step: Step) -> str:
    """What the pocket can get, to follow its name."""
    if ball := found.lone_ball(step.before):
        return f"can get only {ball}, for {found.totals[0]}"
    if len(found.hauls) == 1:
        [haul] = found.hauls
        balls = [pot.colour for pot in haul]
        twice = f"{balls[0]} twice" if balls[1:] and len(set(balls)) == 1 else listed(balls)
        return f"can get only {twice}, for {found.totals[0]}"
    return f"can get only {either(found.totals)}"


class AboutCages(Passage):
    theme = CAGES

    def lesson(self) -> str:
        return COLLECTS

    def shown(self) -> Step:
        return self.steps[-1]

    def telling(self) -> Telling:
        marks = (mark for step in self.steps for mark in self.sketch(step))
        read = (cell for step in self.steps for cell in step.gist.pencil)
        return Telling("", tuple(marks), tuple(read))

    def sketch(self, step: Step) -> Iterable[Mark]:
        found: Any = step.findings[0]
        if isinstance(found, Three):
            return ()
        pots = (mark for mark in step.gist.marks if isinstance(mark, Trail) and found.hauls)
        return (Shade(found.cage.cells, "focus"), *pots)


class Collecting(AboutCages):
    kinds = (Misses, Matches, Three)
    most = 5

    @property
    def weight(self) -> float:
        return 1.5 * len(self.steps)

    def title(self) -> str:
        if any(isinstance(found, Three) for found in self.found):
            return "Which cages collect?"
        return "Cages that can't collect" if self.steps[1:] else f"The cage at {self.found[0].cage.pocket}"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, Three):
            if found.broken:
                return (
                    f"{in_words(len(found.pockets))} cages {'collect' if found.ticked else 'fail'}, which is too many"
                )
            rest = listed(pocket for pocket in found.options.collects if pocket not in found.pockets)
            return f"{'three cages collect, so' if found.ticked else 'with three cages out,'} those at {rest} {'do not' if found.ticked else 'must collect'}"
        pocket = found.cage.pocket
        if isinstance(found, Matches):
            return f"pocket {pocket} {_gets(found, step)}, and its cage adds to that"
        yet = ", though its cage must collect" * found.broken
        if not found.hauls:
            return f"no ball can reach pocket {pocket}{yet}"
        return f"pocket {pocket} {_gets(found, step)}, but {found.why_not(step.before)}{yet}"

    def text(self) -> str:
        text = super().text()
        misses = [found for found in self.found if isinstance(found, Misses)]
        if len(misses) == len(self.steps):
            text += " So that cage can't collect." if len(misses) == 1 else " So those cages can't collect."
        return text


class Totals(AboutCages):
    kinds = (MustCollect,)
    most = 3

    @property
    def weight(self) -> float:
        return 2 + len(self.steps)

    def title(self) -> str:
        pockets = dict.fromkeys(found.cage.pocket for found in self.found)
        return f"The {'cages' if len(pockets) > 1 else 'cage'} at {listed(pockets)}"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        opening = f"pocket {found.cage.pocket} {_gets(found, step)}"
        fillings = {tuple(sorted(held)) for held in found.cage.fillings(step.after.alive) if sum(held) in found.totals}
        if step.struck & ALL_DIGITS and 0 < len(fillings) <= MOST_FILLINGS:
            return f"{opening}, so its cage holds {either(' + '.join(map(str, held)) for held in sorted(fillings))}"
        return f"{opening}, and its cage must match, so {self.result(step)}"
