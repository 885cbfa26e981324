"""The cages: those that can't collect, and what the others must add to."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from poolkit.pictures.scene import Mark, Shade, Trail
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.snooker.reasons.cages import AboutCage, Matches, Misses, MustCollect, Three
from poolkit.support.grammar import capital, either, in_words, listed
from poolkit.support.groups import ALL_DIGITS, Group

C = TypeVar("C", bound=AboutCage | Three)
CAGES = "the cages"
MOST_FILLINGS = 2  # that are spelt out


def _haul(found: AboutCage) -> str:
    """What the pocket can get, if it gets anything."""
    hauls: dict[int, list[str]] = {}
    for haul in found.hauls:
        balls = Counter(pot.colour for pot in sorted(haul, key=lambda pot: pot.value))
        made = listed(f"{ball} twice" if count > 1 else ball for ball, count in balls.items())
        hauls.setdefault(sum(pot.value for pot in haul), []).append(made)
    ways = [f"{either(dict.fromkeys(made))}, for {total}" for total, made in sorted(hauls.items())]
    return ", or ".join(ways) if len(ways) <= 2 else either(found.totals)


class AboutCages(Passage[C]):
    theme = CAGES

    def lesson(self) -> str:
        return "Now the cages. One collects if it adds up to the balls potted in its pocket, and three must."

    def telling(self) -> Telling:
        return Telling("", self.sketches(), tuple(cell for step in self.steps for cell in step.gist.pencil))

    def outdated(self, later: Sheet) -> bool:
        """A pot that it draws has been ruled out."""
        cages = ((found.cage, step) for found, step in self.told if not isinstance(found, Three))
        return any(cage.into & step.before.alive & ~later.alive for cage, step in cages)

    def sketch(self, found: C, step: Step) -> Iterable[Mark]:
        if isinstance(found, Three):
            return ()
        pots = (mark for mark in step.gist.marks if isinstance(mark, Trail) and found.hauls)
        return Shade(found.cage.cells, "focus" if isinstance(found, MustCollect) else "evidence"), *pots


class Collecting(AboutCages[Misses | Matches | Three]):
    kinds = (Misses, Matches, Three)
    most = 5

    @property
    def weight(self) -> float:
        return 1.5 * len(self.steps)

    def title(self) -> str:
        cages = [found.cage.pocket for found in self.found if not isinstance(found, Three)]
        if len(cages) < len(self.steps):
            return "Which cages collect?"
        return f"The {'cages' if cages[1:] else 'cage'} at {listed(cages)}"

    def text(self) -> str:
        misses = [found for found in self.found if isinstance(found, Misses) and not found.broken]
        empty = [found for found in misses if not found.hauls]
        sentences = [f"No ball can now be potted into {either(found.cage.pocket for found in empty)}."] if empty else []
        sentences += (f"{capital(self.clause(found, step))}." for found, step in self.told if found not in empty)
        if self.found[-1] in misses:
            sentences.append(f"So {'those cages' if misses[1:] else 'that cage'} can't collect.")
        return " ".join(sentences)

    def result(self, step: Step) -> str:
        found = step.findings[0]
        return self._count(found) if isinstance(found, Three) else super().result(step)

    def clause(self, found: Misses | Matches | Three, step: Step) -> str:
        if isinstance(found, Three):
            return self._count(found)
        pocket = found.cage.pocket
        if isinstance(found, Matches):
            return f"pocket {pocket} gets {_haul(found)}, and its cage adds to that"
        if not found.hauls:
            return f"no ball can now be potted into {pocket}{', which must collect' if found.broken else ''}"
        must = " must collect, and" if found.broken else ""
        return f"pocket {pocket}{must} can get only {_haul(found)}, but {found.why_not(step.before)}"

    @staticmethod
    def _count(found: Three) -> str:
        if found.broken:
            return f"{in_words(len(found.pockets))} cages {'collect' if found.ticked else 'fail'}, which is too many"
        rest = listed(pocket for pocket in found.options.collects if pocket not in found.pockets)
        if found.ticked:
            return f"three cages collect, so those at {rest} do not"
        return f"three cages now fail, so those at {rest} must collect"


class Totals(AboutCages[MustCollect]):
    kinds = (MustCollect,)
    most = 3

    @property
    def named(self) -> Group:
        return super().named | self.concluded()

    @property
    def weight(self) -> float:
        return 2 + len(self.steps)

    def title(self) -> str:
        pockets = dict.fromkeys(found.cage.pocket for found in self.found)
        return f"The {'cages' if len(pockets) > 1 else 'cage'} at {listed(pockets)}"

    def aim(self) -> str:
        return "A cage that must collect works like a killer cage, with its pots for a total."

    def words(self, taught: set[str]) -> str:
        """A total that has been told is not added up again."""
        sentences = []
        for found, step in self.told:
            total = f"the cage at {found.cage.pocket} must make {either(_fitting(found))}"
            if total not in taught:
                sentences.append(f"{capital(self.clause(found, step))}.")
            elif sums := _sums(found, step):
                sentences.append(f"{capital(total)}, which can now only be {sums}.")
            else:
                sentences.append(f"As {total}, {self.result(step)}.")
            taught.add(total)
        return " ".join(sentences)

    def clause(self, found: MustCollect, step: Step) -> str:
        opening = f"pocket {found.cage.pocket} gets {_haul(found)}"
        sums = _sums(found, step)
        if _fitting(found) != found.totals:
            opening += f"; its cage can make only {either(_fitting(found))}"
            return f"{opening}, as {sums}" if sums else f"{opening}, so {self.result(step)}"
        if sums:
            return f"{opening}, which its cage can make only as {sums}"
        return f"{opening}, and its cage must match, so {self.result(step)}"


def _fitting(found: MustCollect) -> list[int]:
    return [total for total in found.totals if total in found.sums]


def _sums(found: MustCollect, step: Step) -> str:
    """The ways to fill the cage that the step leaves, if they are few."""
    fillings = {tuple(sorted(held)) for held in found.cage.fillings(step.after.alive) if sum(held) in found.totals}
    few = step.struck & ALL_DIGITS and len(fillings) <= MOST_FILLINGS
    return either(" + ".join(map(str, held)) for held in sorted(fillings)) if few and fillings else ""
