"""What one arrow says: digits that have no shot, and where a known digit's shot must stop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from poolkit.bumper.balls import ENGLISH, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.boards import MOST_BOARDS, by_board, crowded, drawn
from poolkit.bumper.reasons.endings import Ending, Roll, one_fault, other_ways, roll
from poolkit.bumper.reasons.one_by_one import shots
from poolkit.bumper.shot import Aim, Shot
from poolkit.grid import DIGITS
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Attempt, Finding, Idea, Level, Split, Telling
from poolkit.reasoning.phrases import houses_between, placements, seeing_all, sighted, together, twin
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.places import supposing_digit
from poolkit.support.grammar import a, capital, either, in_words, listed
from poolkit.support.groups import BROKEN, IN_CELL, Group, cells_in, digits_in, one, pencil, singly, size, union

MOST_ENDINGS = 5  # of several digits that share a beat
FEW_LEFT = 4  # pencil marks
BALLS, SHOTS = "The balls", "Following the shots"


def endings_of(rolls: Iterable[Roll]) -> list[Ending]:
    return [ending for each in rolls for ending in each.endings]


def places_of(rolls: Iterable[Roll]) -> int:
    """How many endings there are to check. Digits that sink in one hole have one between them."""
    return len({ending.shot.path for ending in endings_of(rolls)})


@dataclass(frozen=True, eq=False)
class AboutArrow(Finding):
    arrow: Arrow
    rolls: tuple[Roll, ...]

    @property
    def title(self) -> str:
        return str(self.arrow)

    def cites(self) -> Iterable[str]:
        yield self.arrow.name
        for ending in endings_of(self.rolls):
            yield from ending.cites

    def clauses(self) -> Iterable[str]:
        return (number for each in self.rolls for number in each.clauses)

    def one_by_one(self, sheet: Sheet) -> Iterable[Attempt]:
        rolls = [each for each in self.rolls if each.digit in sheet.digits(self.arrow.ball.cell)]
        return shots(rolls, sheet) if rolls else ()


@dataclass(frozen=True, eq=False)
class NoShot(AboutArrow):
    every: tuple[Roll, ...]  # of all nine digits

    chapter = BALLS

    @property
    def rule(self) -> str:  # type: ignore[override]
        """It is named for the subtlest thing that it needs."""
        endings = endings_of(self.rolls)
        if any(ending.need for ending in endings):
            return "bumper.shot"
        if any(ending.on_ball and not ending.own_house for ending in endings):
            return "bumper.other-ball"
        return "bumper.own-house" if any(ending.own_house for ending in endings) else "bumper.no-shot"

    @staticmethod
    def of(arrow: Arrow, rolls: Sequence[Roll], every: tuple[Roll, ...], held: Group) -> NoShot:
        """`held` is the ball's pencil marks."""
        cell = arrow.ball.cell
        gone = pencil([cell], (each.digit for each in rolls))
        uses = union(each.stops for each in rolls)
        paths = {ending.shot.path: len(ending.shot.path) for ending in endings_of(rolls)}
        effort = sum(0.55 + 0.05 * length for length in paths.values())
        if all(len(each.endings) == 1 for each in rolls):  # one path, read at several counts
            effort = 0.5 + 0.05 * max(paths.values()) + 0.25 * len(paths)
        if gone == held:
            return NoShot(arrow, tuple(rolls), every, gone=BROKEN, uses=uses | IN_CELL[cell] & ~held, effort=effort)
        return NoShot(arrow, tuple(rolls), every, gone=gone, uses=uses, effort=effort)

    def joined(self, other: Finding) -> NoShot | None:
        if not isinstance(other, NoShot) or other.arrow != self.arrow or self.broken or other.broken:
            return None
        rolls = sorted({*self.rolls, *other.rolls}, key=lambda each: each.digit)
        if places_of(rolls) > MOST_ENDINGS or crowded(endings_of(rolls)):
            return None
        return NoShot.of(self.arrow, rolls, self.every, IN_CELL[self.arrow.ball.cell])

    def widened(self, sheet: Sheet) -> NoShot:
        """Shorter rolls stop along the paths that are drawn, so a reader sees those that fail too."""
        cell = self.arrow.ball.cell
        held = sheet.digits(cell)
        paths = (ending.shot.path for each in self.rolls if each.digit in held for ending in each.endings)
        on_show = {path[:count] for path in paths for count in range(1, len(path) + 1)}
        rolls = []
        for each in self.every:
            fails = each.digit in held and not each.stops & sheet.alive
            if fails and all(ending.shot.path in on_show for ending in each.endings):
                rolls.append(each)
        if self.broken or len(rolls) == len(held):
            return self
        return NoShot.of(self.arrow, rolls, self.every, IN_CELL[cell])

    def tell(self, sheet: Sheet) -> Telling:
        cell = self.arrow.ball.cell
        rolls = [each for each in self.rolls if each.digit in sheet.digits(cell)]
        sentences = [f"Follow {self.arrow}.", *_fates(rolls, sheet)]
        left = digits_in(sheet.alive & ~self.gone, cell)
        if self.broken:
            sentences.append("So the ball has no shot that way.")
        elif len(left) > FEW_LEFT:
            sentences.append(f"Cross out {listed(each.digit for each in rolls)}.")
        elif len(left) > 1 and sheet.crossed & IN_CELL[cell]:
            sentences.append(f"That leaves {either(left)}.")
        elif len(left) > 1:
            sentences.append(f"Pencil in {listed(left)}.")
        marks, insets = drawn(by_board(endings_of(rolls), MOST_BOARDS), rolls, sheet)
        return Telling(" ".join(sentences), marks, (cell,), insets)


def _fates(rolls: Sequence[Roll], sheet: Sheet) -> Iterator[str]:
    """Digits that fail alike share a sentence. Of many ways, only one that comes near to working is put in words."""
    alike: dict[str, list[int]] = {}
    for each in rolls:
        near = _nearest(each.endings, sheet)
        if fault := one_fault(each.endings, sheet):
            fate = f"would {fault}{'' if len(each.endings) == 1 else ', whichever way it goes'}."
        elif near:
            others = [ending for ending in each.endings if ending not in near]
            fate = " ".join([f"could stop only {_spoilt(near[0], sheet)}.", *other_ways(others, sheet)])
        else:
            fate = f"can go {in_words(len(each.endings))} ways, and each fails as shown."
        alike.setdefault(fate, []).append(each.digit)
    for fate, (first, *rest) in alike.items():
        yield f"{capital(either([a(first), *rest]))} {fate}"


def _nearest(endings: Sequence[Ending], sheet: Sheet) -> list[Ending]:
    """The legal shots that stop in an empty cell, if that is the same cell for them all."""
    near = [ending for ending in endings if ending.need and sheet.blank(ending.shot.end)]
    return near if len({ending.shot.end for ending in near}) == 1 else []


def _spoilt(ending: Ending, sheet: Sheet) -> str:
    end, digit = ending.shot.end, ending.digit
    if seen := twin(sheet, end, digit):
        return f"on {end}, but {seen[0]} has its {digit}"
    return f"on {end}, which has lost its {digit}"


def _bouncing(shot: Shot) -> str:
    """To come before 'stops'."""
    bounces = [hit.cell for hit in shot.hits if hit.at < len(shot.path)]
    return f"bounces at {listed(bounces)}, then " if bounces else ""


@dataclass(frozen=True, eq=False)
class Landing(AboutArrow):
    """A ball's digit is known, so its shot stops on one of a few cells."""

    stops: Group

    chapter = SHOTS

    @property
    def rule(self) -> str:  # type: ignore[override]
        return "bumper.last-shot" if self.placed else "bumper.landing-house"

    @property
    def level(self) -> Level:  # type: ignore[override]
        return Level.CLUE if self.placed else Level.LOCKED

    def cites(self) -> Iterable[str]:
        yield from super().cites()
        yield from houses_between(cells_in(self.stops), cells_in(self.gone))
        if all(ending.shot.aim is not Aim.CENTRE for ending in self.rolls[0].endings if ending.works(self.stops)):
            yield ENGLISH

    def left(self, sheet: Sheet) -> Group:
        """Its stops as this board has them. It may have been found on an earlier one, which had more."""
        return self.stops & sheet.alive or self.stops

    def ways(self, sheet: Sheet) -> Telling:
        """Where the ways that work stop. The picture has every way that the digit can go."""
        [own] = self.rolls
        left = self.left(sheet)
        failed = [ending for ending in own.endings if not ending.works(left)]
        working = [ending for ending in own.endings if ending.works(left)]
        aims = {ending.shot.aim for ending in working}
        stops = f"{'can stop only' if failed else 'stops'} on {either(cells_in(left))}"
        if len(own.endings) == 1:
            stops = _bouncing(own.endings[0].shot) + stops
        if len(aims) == 1 and Aim.CENTRE not in aims:
            stops += f", with {aims.pop().phrase}"
        rolled = f"Rolled {self.arrow.direction.word}, the {own.digit} on {self.arrow.ball.cell} {stops}."
        marks, insets = drawn(by_board(working + failed, MOST_BOARDS), self.rolls, sheet)
        return Telling(" ".join([rolled, *other_ways(failed, sheet)]), marks, (), insets)

    def tell(self, sheet: Sheet) -> Telling:
        if self.placed:
            return together([self.ways(sheet), Telling(f"So {placements(self.placed)}.")])
        ending = sighted(self.left(sheet), self.gone & sheet.alive)
        return together([self.ways(sheet), ending])


@dataclass(frozen=True, eq=False)
class FewStops(Split):
    landing: Landing

    def cites(self) -> Iterable[str]:
        return self.landing.cites()

    def tell(self, sheet: Sheet) -> Telling:
        return self.landing.ways(sheet)

    def in_short(self, sheet: Sheet) -> str:
        arrow = self.landing.arrow
        ball = f"the {self.landing.rolls[0].digit} on {arrow.ball.cell}"
        return f"Shot {arrow.direction.word}, {ball} can stop only on {either(cells_in(self.landing.left(sheet)))}."


class Shooting(Idea):
    def __init__(self, game: Rack, off: frozenset[str], arrow: Arrow) -> None:
        self.arrow = arrow
        self.cell = arrow.ball.cell
        self.shots = game.shots(off)[arrow]
        self.rolls = {digit: roll(game, off, arrow, digit) for digit in DIGITS}
        super().__init__(IN_CELL[self.cell] | union(each.stops for each in self.rolls.values()))

    def entries(self) -> Iterator[Entry]:
        endings = {ending.shot.path: ending for ending in endings_of(self.rolls.values()) if ending.shot.legal}
        for shot in self.shots:
            ending = endings[shot.path]
            if ending.need:
                yield Entry(shot, "shot", str(self.arrow), ((one(self.cell, shot.length), ending.need),))
            else:
                yield Entry(shot, "shot", str(self.arrow), (), f"would {ending.objection().would}")

    def look(self, alive: Group) -> Iterator[Finding]:
        held = alive & IN_CELL[self.cell]
        rolls = [self.rolls[digit] for digit in digits_in(held, self.cell)]
        every = tuple(self.rolls.values())
        batches: dict[object, list[Roll]] = {}
        for each in rolls:
            if not each.stops & alive:
                # Digits that share one path, or the same few, are read off one picture.
                paths = frozenset(ending.shot.path for ending in each.endings)
                batches.setdefault(paths if len(paths) > 1 else None, []).append(each)
        for batch in batches.values():
            while len(batch) > 1 and len(batch[0].endings) == 1 and places_of(batch) > MOST_ENDINGS:
                yield NoShot.of(self.arrow, batch[:MOST_ENDINGS], every, held)
                batch = batch[MOST_ENDINGS:]
            yield NoShot.of(self.arrow, batch, every, held)
        if landing := self.landing(alive):
            yield landing

    def landing(self, alive: Group) -> Landing | None:
        held = digits_in(alive, self.cell)
        if len(held) != 1:
            return None
        own = self.rolls[held[0]]
        stops = own.stops & alive
        if not stops:
            return None
        uses = (IN_CELL[self.cell] | own.stops) & ~alive
        if size(stops) == 1:
            return Landing(self.arrow, (own,), stops, placed=stops, uses=uses, effort=own.effort)
        return Landing(self.arrow, (own,), stops, gone=seeing_all(stops), uses=uses, effort=own.effort + 1)

    def splits(self, alive: Group) -> Iterator[Split]:
        landing = self.landing(alive)
        if landing and 2 <= size(landing.stops) <= 3:
            suppositions = tuple(map(supposing_digit, singly(landing.stops)))
            yield FewStops(suppositions, landing, uses=landing.uses, effort=landing.effort)
