"""S7: what each pocket can get, which cages can collect, and what that takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod

from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Jotting, Shade
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.chains import concluded
from poolkit.reasoning.idea import Finding, Idea, Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import houses_between
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import CAGES, POTS, TURNS, Collects, Pot
from poolkit.snooker.reasons.cues import lines
from poolkit.snooker.reasons.options import THE_CAGES, Options
from poolkit.support.grammar import either, in_words, listed
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, digits_in, living, one, pencil, union
from poolkit.support.memo import Memo

SMALL = 3  # cells in a cage whose fillings are few enough to go through
MOST_HAULS = 32  # ways for the pots to fall, as far as one pocket goes
MOST_TOTALS = 6
MOST_FILLINGS = 6  # that are spelt out
MOST_PAIRS = 3  # that fail, and are spelt out
Haul = tuple[Pot, ...]  # what goes into one pocket


def total_of(haul: Haul) -> int:
    return sum(pot.value for pot in haul)


def _made_of(haul: Haul) -> str:
    return " + ".join(f"{pot.colour} {pot.value}" if pot.turn else f"opening {pot.colour} {pot.value}" for pot in haul)


@dataclass(frozen=True, eq=False)
class AboutCage(Finding):
    cage: PocketCage
    hauls: tuple[Haul, ...]
    sums: frozenset[int]  # what its marks can make

    rule = "snooker.cages"
    level = Level.LOCKED
    chapter = THE_CAGES

    @property
    def title(self) -> str:
        return f"the cage at {self.cage.pocket}"

    def cites(self) -> Iterable[str]:
        cues = [pot.cue for pot in self.cage.pots]
        return CAGES, POTS, *houses_between(self.cage.cells, self.cage.cells), *houses_between(cues, cues)

    @property
    def totals(self) -> list[int]:
        return sorted({total_of(haul) for haul in self.hauls})

    @property
    def made_of(self) -> str:
        return either(map(_made_of, self.hauls))

    def lone_ball(self, sheet: Sheet) -> str:
        """The only ball that can reach the pocket, if that can't go in twice."""
        balls = {pot.colour for pot in self.cage.pots if sheet.alive & self.cage.options.pots[pot]}
        once = all(len(haul) == 1 for haul in self.hauls)
        return balls.pop() if once and len(balls) == 1 else ""

    def gets(self, sheet: Sheet) -> str:
        """What the pocket gets, if it gets anything."""
        if ball := self.lone_ball(sheet):
            pots = [pot for pot in self.cage.pots if sheet.alive & self.cage.options.pots[pot]]
            if self.clashes(pots):
                once = "and only once, as its two 8s would clash"
                return f"Only {ball} can reach {self.cage.pocket}, {once}. It gives {self.totals[0]}"
            return f"Only {ball} can reach {self.cage.pocket}, for {self.totals[0]}"
        if len(self.hauls) > 1:
            return f"Pocket {self.cage.pocket} can get only {either(self.totals)}"
        [haul] = self.hauls
        total = f" = {total_of(haul)}" if len(haul) > 1 else ""
        return f"Pocket {self.cage.pocket} can get only {_made_of(haul)}{total}"

    def clashes(self, pots: Sequence[Pot]) -> list[tuple[str, str]]:
        """A row for the balls that can't both go in, from whichever of these cue cells."""
        clashing: dict[str, bool] = {}
        for pair in combinations(sorted(pots), 2):
            this, that = pair
            if this.turn != that.turn:
                made = _made_of(pair)
                clashing[made] = clashing.get(made, True) and _clash(this, that)
        never = ", or ".join(made for made, always in clashing.items() if always)
        return [("impossible", f"{never}: their 8s would share a cell or see each other")] if never else []

    def shown(self, text: str, sheet: Sheet) -> Telling:
        """With the pots that make each total."""
        pots = [pot for pot in self.cage.pots if sheet.alive & self.cage.options.pots[pot]]
        marks = (Shade(self.cage.cells, "focus"), *lines(pots))
        if self.lone_ball(sheet):
            return Telling(text, marks, self.cage.cells)
        rows = []
        for total in self.totals:
            made = dict.fromkeys(_made_of(haul) for haul in self.hauls if total_of(haul) == total)
            rows.append((str(total), ", or ".join(made)))
        rows += self.clashes(pots)
        turns = self.cage.options.turns
        bound = dict.fromkeys(TURNS[pot.turn] for pot in pots if not sheet.alive & turns[pot.turn] & ~self.cage.into)
        if bound and len(self.hauls) > 1:
            rows.append(("always", f"{listed(bound)}: no other pocket is left"))
        struck = tuple((row, 0) for row, total in enumerate(self.totals, 1) if total not in self.sums)
        table = Jotting(f"Into {self.cage.pocket}", (("total", "pots"), *rows), struck)
        return Telling(text, marks, self.cage.cells if self.hauls else (), (), (table,) if len(rows) > 1 else ())


@dataclass(frozen=True, eq=False)
class Misses(AboutCage):
    sharing = 3

    def tell(self, sheet: Sheet) -> Telling:
        verdict = "Yet that cage must collect." if self.broken else "That cage does not collect."
        if not self.hauls:
            left = lines(living(self.cage.options.pots, sheet.alive))
            text = f"No dot that is left pots into {self.cage.pocket}. {verdict}"
            return Telling(text, (Shade(self.cage.cells, "focus"), *left))
        return self.shown(f"{self.gets(sheet)}, but {self.why_not(sheet)}. {verdict}", sheet)

    def why_not(self, sheet: Sheet) -> str:
        if len(self.sums) == 1:
            return f"its cage adds to {min(self.sums)}"
        if self.sums and min(self.sums) > max(self.totals):
            return f"its cage adds to at least {min(self.sums)}"
        if self.sums and max(self.sums) < min(self.totals):
            return f"its cage adds to at most {max(self.sums)}"
        return self._would_need(sheet) or "its cage's marks can't make that"

    def _would_need(self, sheet: Sheet) -> str:
        """In a cage of two, what the cell with fewer marks asks of the other."""
        if len(self.cage.cells) != 2:
            return ""
        this, that = sorted(self.cage.cells, key=lambda cell: len(sheet.digits(cell)))
        pairs = [(digit, total - digit) for total in self.totals for digit in sheet.digits(this)]
        pairs = [(digit, rest) for digit, rest in pairs if rest in DIGITS]
        if not 0 < len(pairs) <= MOST_PAIRS:
            return ""
        needs = f"that would need {either(f'{digit} + {rest}' for digit, rest in pairs)}"
        lacking = sorted({rest for digit, rest in pairs if digit != rest})
        unmet = f", and {that} can't be {either(lacking)}" if lacking else ""
        named = {frozenset(pair) for pair in pairs}
        every = {frozenset((digit, total - digit)) for total in self.totals for digit in DIGITS}
        if any(pair.issubset(DIGITS) and len(pair) == 2 for pair in every - named):
            return f"as {this} is {either(sheet.digits(this))}, {needs}{unmet}"
        if lacking and set(lacking).isdisjoint(sheet.digits(this)):
            return f"{needs}, and neither cell can be {either(lacking)}"
        return needs + unmet


@dataclass(frozen=True, eq=False)
class Matches(AboutCage):
    def tell(self, sheet: Sheet) -> Telling:
        verdict = "Yet that cage must not collect." if self.broken else "That cage collects."
        return self.shown(f"{self.gets(sheet)}, and its cage adds to that. {verdict}", sheet)


@dataclass(frozen=True, eq=False)
class MustCollect(AboutCage):
    def _only_fitting(self) -> str:
        fitting = [total for total in self.totals if total in self.sums]
        return f" Of those, the cage fits only {either(fitting)}." if fitting != self.totals else ""

    def tell(self, sheet: Sheet) -> Telling:
        cage = self.cage
        text = f"{self.gets(sheet)}, and its cage is ticked."
        if self.gone & ALL_DIGITS:
            fillings = [held for held in cage.fillings(sheet.alive) if sum(held) in self.totals]
            if 0 < len(fillings) <= MOST_FILLINGS:
                text += self._only_fitting()
                ways = either(" + ".join(map(str, held)) for held in fillings)
                text += f" So {' + '.join(map(str, cage.cells))} is {ways}."
            else:
                text += f" Its other cells could not make up the rest, so {concluded(sheet, self)}."
        else:
            text += f"{self._only_fitting()} So {concluded(sheet, self)}."
        return self.shown(text, sheet)


@dataclass(frozen=True, eq=False)
class Whether(Split):
    cage: PocketCage

    def cites(self) -> Iterable[str]:
        return [CAGES]

    def tell(self, sheet: Sheet) -> Telling:
        return Telling(f"The cage at {self.cage.pocket} collects or it doesn't.", (Shade(self.cage.cells, "focus"),))


class PocketCage(Idea):
    def __init__(self, options: Options, pocket: Cell) -> None:
        self.options, self.pocket = options, pocket
        self.cells = options.game.cage(pocket)
        self.pots = [pot for pot in options.pots if pot.pocket == pocket]
        self.marks = pencil(self.cells)
        self._hauls = Memo(self.hauls)
        self._sums = Memo(self._work_out_sums)
        self.into = options.of(self.pots)
        self.elsewhere = [dots & ~self.into & ~options.undotted for dots in options.turns]
        self.collects, self.misses = options.collects[pocket], options.misses[pocket]
        self.unequal = [(a, b) for a, b in combinations(range(len(self.cells)), 2) if self.cells[a].sees(self.cells[b])]
        super().__init__(options.every_pot | pencil(self.cells) | self.collects | self.misses)

    def entries(self) -> Iterator[Entry]:
        for does, option in ((True, self.collects), (False, self.misses)):
            yield Entry(Collects(self.pocket, does), "case", f"the cage at {self.pocket}", ((option,),))

    def fillings(self, alive: Group) -> list[tuple[int, ...]]:
        """The ways to fill a small cage; none for a large one, which has too many to list."""
        every = product(*(digits_in(alive, cell) for cell in self.cells)) if len(self.cells) <= SMALL else ()
        return [held for held in every if all(held[a] != held[b] for a, b in self.unequal)]

    def sums(self, alive: Group) -> frozenset[int]:
        return self._sums[alive & self.marks]

    def _work_out_sums(self, alive: Group) -> frozenset[int]:
        if len(self.cells) <= SMALL:
            return frozenset(map(sum, self.fillings(alive)))
        sums = {0}
        for cell in self.cells:
            sums = {total + digit for total in sums for digit in digits_in(alive, cell)}
        return frozenset(sums)

    def hauls(self, alive: Group) -> list[Haul] | None:
        """Each set of pots that the dots allow into the pocket, the empty one too; None if there are too many."""
        choices: list[list[Pot | None]] = []
        for turn, dots in enumerate(self.options.turns):
            choices.append([pot for pot in self.pots if pot.turn == turn and alive & self.options.pots[pot]])
            if alive & dots & ~self.into:
                choices[-1].append(None)
        if prod(map(len, choices)) > MOST_HAULS:
            return None
        hauls = (tuple(filter(None, chosen)) for chosen in product(*choices))
        return [haul for haul in hauls if not any(_clash(this, that) for this, that in combinations(haul, 2))]

    def seen(self, alive: Group) -> Group:
        """Until the cage is ticked, it matters only whether a ball has a dot for some other pocket."""
        seen = alive & self.watch
        for others in self.elsewhere if alive & self.misses else ():
            if others & alive:
                seen |= others
        return seen

    def look(self, alive: Group) -> Iterator[Finding]:
        return self.judged(alive, ticking=self.options.game.exactly_three)

    def judged(self, alive: Group, ticking: bool) -> Iterator[Finding]:
        """With `ticking`, it also says that a cage which is complete collects."""
        options = self.options
        every = None if alive & options.undotted else self._hauls[alive & options.every_pot]
        if not every:
            return
        hauls = tuple(haul for haul in every if haul)
        totals = {total_of(haul) for haul in hauls}
        if len(totals) > MOST_TOTALS:
            return
        sums = self.sums(alive)
        facts = (self, hauls, sums)
        uses = self._pots_used(alive) | (pencil(self.cells) & ~alive if hauls else 0)
        effort = 1 + 0.6 * len(totals)
        if not totals & sums:
            gone = self.collects if alive & self.misses else BROKEN
            yield Misses(*facts, gone=gone, uses=uses | self.misses & ~alive, effort=effort)
        elif not alive & self.misses:
            uses |= self.misses
            yield MustCollect(*facts, gone=self._unfit_digits(alive, totals), uses=uses, effort=effort + 0.5)
            yield MustCollect(*facts, gone=self._unfit_pots(alive, hauls, sums), uses=uses, effort=effort + 1)
        elif len(every) == len(sums) == 1 and (ticking or not alive & self.collects):
            gone = self.misses if alive & self.collects else BROKEN
            yield Matches(*facts, gone=gone, uses=uses | self.collects & ~alive, effort=effort)

    def _pots_used(self, alive: Group) -> Group:
        """The dots into the pocket that have gone, and all the others of a ball that must go there."""
        uses = self.into | self.options.undotted
        uses |= union(dots for dots in self.options.turns if not alive & dots & ~self.into)
        return uses & ~alive

    def _unfit_digits(self, alive: Group, totals: set[int]) -> Group:
        gone = 0
        for cell in self.cells:
            for digit in digits_in(alive, cell):
                if not totals & self.sums(alive & ~pencil([cell]) | one(cell, digit)):
                    gone |= one(cell, digit)
        return gone

    def _unfit_pots(self, alive: Group, hauls: tuple[Haul, ...], sums: frozenset[int]) -> Group:
        fitting = [haul for haul in hauls if total_of(haul) in sums]
        gone = self.into & ~union(map(self.options.of, fitting))
        for turn, dots in enumerate(self.options.turns):
            if all(any(pot.turn == turn for pot in haul) for haul in fitting):
                gone |= dots & ~self.into
        return self.options.writable(gone & alive, alive)

    def splits(self, alive: Group) -> Iterator[Split]:
        if alive & self.collects and alive & self.misses:
            does = Supposition(Collects(self.pocket, True).claim, self.misses, 0, self.collects)
            does_not = Supposition(Collects(self.pocket, False).claim, self.collects, 0, self.misses)
            yield Whether((does, does_not), self, uses=0, effort=0.5)


def _clash(this: Pot, that: Pot) -> bool:
    return this.cue == that.cue or this.cue.sees(that.cue)


@dataclass(frozen=True, eq=False)
class Three(Finding):
    options: Options
    pockets: tuple[Cell, ...]  # those that are crossed, or else ticked
    ticked: bool

    rule = "snooker.cages"
    title = "three cages collect"
    chapter = THE_CAGES

    def cites(self) -> Iterable[str]:
        return [CAGES]

    def tell(self, sheet: Sheet) -> Telling:
        count = in_words(len(self.pockets))
        rest = [pocket for pocket in self.options.collects if pocket not in self.pockets]
        if self.ticked:
            text = f"Exactly three cages collect, and {count} are ticked."
        else:
            text = f"Three of the six cages must collect, and {count} are crossed."
        if not self.broken:
            text += f" So {'cross' if self.ticked else 'tick'} the others: {listed(rest)}."
        return Telling(text, (Shade(tuple(cell for pocket in rest for cell in self.options.game.cage(pocket))),))


class ThreeCages(Idea):
    def __init__(self, options: Options) -> None:
        super().__init__(union((*options.collects.values(), *options.misses.values())))
        self.options = options

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        for ticked, noted, opposite in (
            (False, options.collects, options.misses),
            (True, options.misses, options.collects),
        ):
            pockets = living(noted, ~alive)
            if len(pockets) >= 3 and (options.game.exactly_three or not ticked):
                rest = union(option for pocket, option in opposite.items() if pocket not in pockets)
                uses = union(noted[pocket] for pocket in pockets)
                yield Three(
                    options, tuple(pockets), ticked, gone=rest if len(pockets) == 3 else BROKEN, uses=uses, effort=0.8
                )
