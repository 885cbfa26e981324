"""S2 and S3: where each ball can be potted from, and what the seven 8s leave each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import gcd

from poolkit.grid import Cell, House, steps_apart
from poolkit.pictures.scene import Label, Mark, Point, Shade, Stroke, Trail
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Finding, Idea, Level, Split, Supposition, Telling
from poolkit.reasoning.phrases import absence, cant, homes, houses_between, seeing_all, twin
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import POTS, TURNS, Pot
from poolkit.snooker.reasons.options import CUES, Options
from poolkit.support.grammar import a, capital, either, in_words, listed
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, cells_in, living, one, pencil, union


def lines(pots: Iterable[Pot]) -> tuple[Mark, ...]:
    """One line for all the pots of a ball into a pocket."""
    nearest_first = sorted(pots, key=lambda pot: steps_apart(pot.cue, pot.ball))
    longest = {(pot.ball, pot.pocket): Trail((pot.cue, pot.ball, pot.pocket), "pot") for pot in nearest_first}
    return tuple(longest.values())


def potted(turn: int) -> str:
    return f"{TURNS[turn]} is potted" if turn else "the opening pot is made"


@dataclass(frozen=True, eq=False)
class AboutCues(Finding):
    options: Options
    turn: int

    rule = "snooker.cue-cells"
    chapter = CUES

    @property
    def title(self) -> str:
        return f"{TURNS[self.turn]}'s cue cell"

    def cites(self) -> Iterable[str]:
        return [POTS]

    def losses(self, sheet: Sheet) -> str:
        """The 8s and dots that go."""
        gone = self.gone & sheet.alive
        eights = gone & ALL_DIGITS
        parts = [cant(eights)] if eights else []
        others = [cue for cue in sorted(living(self.options.dotted, gone)) if cue not in cells_in(eights)]
        if others:
            parts.append("other pots lose their dots there")
        return ", and ".join(parts)


@dataclass(frozen=True, eq=False)
class InLine(AboutCues):
    @property
    def title(self) -> str:
        return f"where {potted(self.turn)} from"

    def tell(self, sheet: Sheet) -> Telling:
        options, turn = self.options, self.turn
        cues = options.cues(turn, sheet.alive)
        if turn == 0:
            text = "The opening pot may be any ball, so it is made from one of the same cells. Note it in each."
            return Telling(text if cues else "No cell is left for the opening pot.")
        sentences = [f"{capital(TURNS[turn])} needs an 8 in line with it and a pocket."]
        barred = [cue for cue in options.dots[turn] if cue not in cues]
        if barred:
            sentences.append(
                f"{listed(barred, most=12)} {'is' if len(barred) == 1 else 'are'} in line, but can't be its 8."
            )
        if len(cues) == 1:
            sentences.append(f"Only {cues[0]} will do, so that is its 8.")
        else:
            sentences.append(f"Dot {listed(cues, most=12)}." if cues else "No cell will do.")
        _, ball = options.game.balls[turn - 1]
        pots = [pot for pot in options.cloth.pots[turn] if pot.cue in cues]
        used = sorted({pot.pocket for pot in pots})
        marks = [*lines(pots), *absence(sheet, pencil(barred, [8])), Shade(tuple(barred), "blocker")]
        marks += (Stroke((ball, cue), "ghost", 0.014) for cue in barred)
        marks += (Label(cue, _why_barred(sheet, cue)) for cue in barred)
        unused = [pocket for pocket in options.game.pockets if pocket not in used]
        marks += (Stroke((pocket, _edge(pocket, ball)), "ghost", 0.014) for pocket in unused)
        marks += (Label(pocket, "a nearer pocket") for pocket in unused if self._is_hidden(ball, pocket))
        if unused and cues:
            sentences.insert(-1, "No cell on a grey line will do.")
        return Telling(" ".join(sentences), tuple(marks))

    def _is_hidden(self, ball: Cell, pocket: Cell) -> bool:
        """Whether another pocket lies between."""
        down, right = ball.row - pocket.row, ball.column - pocket.column
        steps = gcd(down, right)
        between = (Cell(ball.row - n * down // steps, ball.column - n * right // steps) for n in range(1, steps))
        return any(cell in self.options.game.pockets for cell in between)


def _why_barred(sheet: Sheet, cue: Cell) -> str:
    if sheet.grid.get(cue) == 8:
        return "another pot's 8"
    if cue in sheet.grid:
        return f"holds {a(sheet.grid[cue])}"
    if seen := twin(sheet, cue, 8):
        return f"8 in {seen[0]}"
    return "has lost its 8" if 8 not in sheet.digits(cue) else "crossed out"


def _edge(pocket: Cell, ball: Cell) -> Point:
    """Where the line from a pocket through a ball leaves the grid."""
    step = ball.row - pocket.row, ball.column - pocket.column
    lengths = [((9.5 if way > 0 else 0.5) - at) / way for at, way in zip(ball, step, strict=True) if way]
    return ball.row + min(lengths) * step[0], ball.column + min(lengths) * step[1]


@dataclass(frozen=True, eq=False)
class LastDot(AboutCues):
    sharing = 3

    @property
    def routine(self) -> bool:
        return not self.broken

    def tell(self, sheet: Sheet) -> Telling:
        name = capital(TURNS[self.turn])
        if self.broken:
            return Telling(f"{name} has no cue cell left.", (Shade(tuple(self.options.dots[self.turn]), "blocker"),))
        [cue] = cells_in(self.placed)
        return Telling(f"{name} has one dot left, so {cue} is its 8.")


@dataclass(frozen=True, eq=False)
class InSight(AboutCues):
    cues: tuple[Cell, ...]

    level = Level.LOCKED

    def cites(self) -> Iterable[str]:
        losers = (*cells_in(self.gone), *living(self.options.dotted, self.gone))
        return (POTS, *houses_between(self.cues, losers))

    def tell(self, sheet: Sheet) -> Telling:
        opening = capital(f"{potted(self.turn)} from {either(self.cues)}")
        if houses := homes(pencil(self.cues, [8]), self.gone & sheet.alive):
            text = f"{opening}, and takes the 8 of {listed(houses)}. So {self.losses(sheet)}."
            shaded = tuple(cell for house in houses for cell in house.cells)
            return Telling(text, (Shade(shaded), Shade(self.cues, "focus")))
        text = f"{opening}. No cell that sees {'both' if len(self.cues) == 2 else 'them all'} can hold another 8."
        return Telling(f"{text} So {self.losses(sheet)}.", (Shade(self.cues, "focus"),))


@dataclass(frozen=True, eq=False)
class WhichDot(Split):
    text: str
    cues: tuple[Cell, ...]

    def cites(self) -> Iterable[str]:
        return [POTS]

    def tell(self, sheet: Sheet) -> Telling:
        return Telling(self.text, (Shade(self.cues, "focus"),))


class Dotting(Idea):
    """A turn's cue cells are dotted at the start, and its last one gets its 8 at once."""

    prompt = True

    def __init__(self, options: Options, turn: int) -> None:
        super().__init__(options.turns[turn] | pencil(options.dots[turn], [8]))
        self.options, self.turn = options, turn

    def entries(self) -> Iterator[Entry]:
        for pot in self.options.cloth.pots[self.turn]:
            yield Entry(pot, "pot", TURNS[self.turn], ((self.options.pots[pot], one(pot.cue, 8)),))

    def look(self, alive: Group) -> Iterator[Finding]:
        options, turn = self.options, self.turn
        cues = options.cues(turn, alive)
        uses = options.turns[turn] & ~alive
        placed = one(cues[0], 8) if len(cues) == 1 else 0
        # A ball with one cell in line for an 8 is the plainest, and the opening pot is told last.
        in_line = sum(bool(alive & one(cue, 8)) for cue in options.dots[turn])
        place = turn or len(TURNS)
        effort = 0.7 + 0.01 * place
        if in_line > 1:
            effort += 0.1
        if alive & options.elsewhere[turn]:
            gone = options.elsewhere[turn] if cues else BROKEN
            yield InLine(options, turn, gone=gone, placed=placed, uses=uses, effort=effort)
        elif len(cues) <= 1:
            yield LastDot(options, turn, gone=0 if cues else BROKEN, placed=placed, uses=uses, effort=effort - 0.05)


class Cues(Idea):
    """One of a turn's dots is an 8, and serves no other pot."""

    def __init__(self, options: Options, turn: int) -> None:
        super().__init__(options.turns[turn])
        self.options, self.turn = options, turn

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        cues = options.cues(self.turn, alive)
        if len(cues) < 2 or alive & options.elsewhere[self.turn]:
            return
        gone = seeing_all(pencil(cues, [8]))
        for cue in cues:
            if all(cue.sees(other) for other in cues if other != cue):
                gone |= options.dotted[cue] & ~self.watch
        yield InSight(options, self.turn, tuple(cues), gone=gone, uses=self.watch & ~alive, effort=1 + len(cues) / 10)

    def splits(self, alive: Group) -> Iterator[Split]:
        options, turn = self.options, self.turn
        cues = tuple(options.cues(turn, alive))
        uses = self.watch & ~alive
        if len(cues) > 1:
            dots = options.dots[turn]
            each = (Supposition(f"{potted(turn)} from {c}", self.watch & ~dots[c], one(c, 8), dots[c]) for c in cues)
            yield WhichDot(tuple(each), capital(f"{potted(turn)} from {either(cues)}."), cues, uses=uses, effort=0.5)
        balls = living(options.openers, alive) if turn == 0 else []
        if len(balls) > 1:
            pots = options.openers
            each = (Supposition(f"{ball} is potted first", self.watch & ~pots[ball], 0, pots[ball]) for ball in balls)
            yield WhichDot(tuple(each), f"The opening ball is {either(balls)}.", cues, uses=uses, effort=1)


@dataclass(frozen=True, eq=False)
class Crowd(AboutCues):
    turns: tuple[int, ...]
    houses: tuple[House, ...]

    rule = "snooker.eights"
    title = "counting the 8s"

    @property
    def level(self) -> Level:  # type: ignore[override]
        """A count of all seven has no subset to spot."""
        return Level.LOCKED if len(self.turns) == len(TURNS) else Level.SUBSET

    def cites(self) -> Iterable[str]:
        return (POTS, *map(str, self.houses))

    def tell(self, sheet: Sheet) -> Telling:
        kinds = "boxes" if self.houses[0].kind == "box" else f"{self.houses[0].kind}s"
        first, last = self.houses[0].number, self.houses[-1].number
        in_a_row = len(self.houses) == last - first + 1 > 3
        numbers = f"{first} to {last}" if in_a_row else listed(house.number for house in self.houses)
        where = f"{kinds} {numbers}" if self.houses[1:] else str(self.houses[0])
        count = in_words(len(self.turns))
        who = "All seven pots" if len(self.turns) == len(TURNS) else capital(listed(TURNS[turn] for turn in self.turns))
        text = f"{who} need {count} different 8s, and have dots only in {where}."
        cues = tuple(cue for turn in self.turns for cue in self.options.cues(turn, sheet.alive))
        marks = [Shade(tuple(cell for house in self.houses for cell in house.cells))]
        if len(self.turns) < len(TURNS):  # or every dot is meant
            marks.append(Shade(cues, "focus"))
        if self.broken:
            return Telling(f"{text} Those have too few.", tuple(marks))
        return Telling(f"{text} They take every 8 there, so {self.losses(sheet)}.", tuple(marks))


class Eights(Idea):
    """The cue cells are different 8s, so n pots that fit only n houses take all the 8s of those houses."""

    level = Level.LOCKED

    def __init__(self, options: Options, houses: tuple[House, ...]) -> None:
        super().__init__(options.every_pot)
        self.options = options
        self.within = {house: union(options.dotted.get(cell, 0) for cell in house.cells) for house in houses}

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        if alive & options.undotted:
            return
        unsettled = [turn for turn in range(len(TURNS)) if not options.cue(turn, alive)]
        reach = {turn: frozenset(living(self.within, alive & options.turns[turn])) for turn in unsettled}
        for count in range(2, len(unsettled) + 1):
            for turns in combinations((turn for turn in unsettled if len(reach[turn]) <= count), count):
                houses = frozenset[House]().union(*(reach[turn] for turn in turns))
                if len(houses) <= count:
                    yield self._crowd(alive, turns, tuple(sorted(houses)))

    def _crowd(self, alive: Group, turns: tuple[int, ...], houses: tuple[House, ...]) -> Crowd:
        options = self.options
        own = union(options.turns[turn] for turn in turns)
        cells = [cell for house in houses for cell in house.cells]
        spare = [cell for cell in cells if not alive & own & options.dotted.get(cell, 0)]
        gone = pencil(spare, [8]) | union(self.within[house] for house in houses) & ~own
        gone = gone if len(houses) == len(turns) else BROKEN
        return Crowd(options, 0, turns, houses, gone=gone, uses=own & ~alive, effort=1 + min(len(turns), 4) / 2)
