"""What one arrow says: digits that have no shot, and where a known digit's shot must stop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from poolkit.bumper.balls import ENGLISH, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.boards import MOST_BOARDS, by_board, crowded, drawn
from poolkit.bumper.reasons.endings import Ending, Roll, barred_ways, failing, roll
from poolkit.bumper.reasons.one_by_one import shots
from poolkit.bumper.shot import Aim
from poolkit.grid import DIGITS, shared_house
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Attempt, Finding, Idea, Level, Split, Telling
from poolkit.reasoning.phrases import cant, houses_between, seeing_all, them_all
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
        sentences = [f"Follow {self.arrow}.", *barred_ways(rolls)]
        fates: dict[tuple[str, int], list[int]] = {}
        for each in rolls:
            fates.setdefault((failing(each.endings, sheet), len(each.endings)), []).append(each.digit)
        for (fate, ways), digits in fates.items():
            subject = capital(either([a(digits[0]), *digits[1:]]))
            if ways == 1:
                sentences.append(f"{subject} would {fate}.")
            else:
                sentences.append(f"{subject} can go {in_words(ways)} ways, and each would {fate}.")
        left = digits_in(sheet.alive & ~self.gone, cell)
        if self.broken:
            sentences.append("So the ball has no shot that way.")
        elif len(left) > FEW_LEFT:
            sentences.append(f"Cross out {listed(each.digit for each in rolls)}.")
        elif len(left) > 1 and sheet.crossed & IN_CELL[cell]:
            sentences.append(f"That leaves {either(left)}.")
        elif len(left) > 1:
            sentences.append(f"Pencil in {listed(left)}.")
        marks, insets = drawn(by_board(endings_of(rolls), MOST_BOARDS), sheet)
        return Telling(" ".join(sentences), marks, (cell,), insets)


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
        """Every way that the digit can go, and where those that work stop."""
        [own] = self.rolls
        endings = own.endings
        left = self.left(sheet)
        failed = [ending for ending in endings if not ending.works(left)]
        working = [ending for ending in endings if ending.works(left)]
        stops = either(cells_in(left))
        sentences = [f"The {own.digit} on {self.arrow.ball.cell} rolls {self.arrow.direction.word}."]
        sentences += barred_ways(self.rolls)
        if len(endings) > 1:
            sentences.append(f"It has {in_words(len(endings))} ways.")
        if failed:
            sentences.append(f"{capital(in_words(len(failed)))} would {failing(failed, sheet)}.")
        aims = {ending.shot.aim for ending in working}
        shot = working[0].shot
        bounces = [hit.cell for hit in shot.hits if hit.at < shot.length]
        if len(aims) == 1 and Aim.CENTRE not in aims:
            sentences.append(f"With {aims.pop().phrase} it stops on {stops}.")
        elif len(working) > 1:
            sentences.append(f"{'The rest' if failed else 'They'} stop on {stops}.")
        elif bounces and not failed and not own.barred:
            sentences.append(f"After bouncing at {listed(bounces)}, it stops on {stops}.")
        else:
            sentences.append(f"{'So it' if failed else 'It'} stops on {stops}.")
        marks, insets = drawn(by_board(working + failed, MOST_BOARDS), sheet)
        return Telling(" ".join(sentences), marks, (), insets)

    def tell(self, sheet: Sheet) -> Telling:
        ways = self.ways(sheet)
        digit = self.rolls[0].digit
        if self.placed:
            return Telling(f"{ways.text} That cell is {digit}.", ways.marks, (), ways.insets)
        gone = self.gone & sheet.alive
        left = self.left(sheet)
        house = shared_house(*cells_in(left | gone))
        why = f"That is the {digit} of {house}" if house else f"No cell that sees {them_all(left)} can be {digit}"
        return Telling(f"{ways.text} {why}, so {cant(gone)}.", ways.marks, (), ways.insets)


@dataclass(frozen=True, eq=False)
class FewStops(Split):
    landing: Landing

    def cites(self) -> Iterable[str]:
        return self.landing.cites()

    def tell(self, sheet: Sheet) -> Telling:
        return self.landing.ways(sheet)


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
