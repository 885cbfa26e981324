"""Every way in which one digit can roll along one arrow, and what is wrong with each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poolkit.bumper.balls import SET, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.grid import Cell, House, shared_house
from poolkit.pictures.scene import Label, Mark, Shade
from poolkit.reasoning.phrases import absence, twin
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import a, either, in_words
from poolkit.support.groups import Group, one

# A ball that may not leave an obstacle in some way has no path to draw for it.
BARRED = (Fault.HEAD_ON_ENGLISH, Fault.ALONG_THE_SLANT, Fault.OFF_THE_TABLE)
ONE_FORK = "one fork"
CLAUSES = {Fault.HEAD_ON_ENGLISH: "3.4.4", Fault.SECOND_HIT: "4.2", Fault.SUNK: "4.4"}


class Verdict(NamedTuple):
    """What is wrong with an ending."""

    tag: str  # for the picture
    would: str  # to follow "it would"
    marks: tuple[Mark, ...] = ()


class Ending(NamedTuple):
    digit: int
    shot: Shot
    own_house: House | None  # the ball's own, if it stops there
    on_ball: bool  # whether it stops on another ball that can't hold the same digit
    need: Group  # the pencil mark where it stops; nothing if it fails on any board

    def works(self, alive: Group) -> bool:
        return bool(self.need & alive)

    @property
    def cites(self) -> Iterator[str]:
        if self.own_house:
            yield str(self.own_house)
        elif self.on_ball:
            yield SET

    def objection(self) -> Verdict:
        """For one that fails on any board."""
        end = self.shot.end
        count = len(self.shot.path)
        match self.shot.fault:
            case Fault.SUNK:
                return Verdict("longer rolls sink", f"drop into the hole too early, at count {count}")
            case Fault.SECOND_HIT:
                return Verdict("second hit", f"hit {end} twice")
            case Fault.BACK_ON_START:
                return Verdict("its own start", "stop on its own start, which this table forbids")
            case Fault.ALONG_THE_SLANT | Fault.OFF_THE_TABLE | Fault.HEAD_ON_ENGLISH:
                return Verdict("no way on", f"have no way on from {end}")
        if house := self.own_house:
            return Verdict(f"own {house.kind}", f"stop in its own {house.kind}", (Shade(house.cells, "blocker"),))
        return Verdict("another ball", "stop on another ball (only 5 repeats on balls)")

    def verdict(self, sheet: Sheet) -> Verdict:
        if not self.need:
            return self.objection()
        end, digit = self.shot.end, self.digit
        if not sheet.blank(end):
            return Verdict(f"holds {a(sheet.grid[end])}", f"stop on the {sheet.grid[end]} in {end}")
        marks = absence(sheet, self.need)
        if seen := twin(sheet, end, digit):
            return Verdict(f"{digit} in {seen[0]}", f"stop in {seen[0]}, which has its {digit}", marks)
        return Verdict(f"{digit} crossed out", f"stop on {end}, where {digit} is crossed out", marks)


class Roll(NamedTuple):
    """One digit along one arrow."""

    digit: int
    endings: tuple[Ending, ...]
    barred: tuple[Shot, ...]  # the aims and forks that go nowhere
    stops: Group  # the pencil marks that would give it a shot

    @property
    def effort(self) -> float:
        """A longer path is more to follow."""
        return sum(0.55 + 0.05 * len(ending.shot.path) for ending in self.endings)

    @property
    def clauses(self) -> Iterator[str]:
        for shot in (*self.barred, *(ending.shot for ending in self.endings)):
            if shot.fault in CLAUSES:
                yield CLAUSES[shot.fault]


def roll(game: Rack, off: frozenset[str], arrow: Arrow, digit: int) -> Roll:
    table = game.table_for(off)
    start = arrow.ball.cell
    paths: dict[object, Shot] = {}
    barred = []
    for aim in Aim:
        for shot in table.trace(start, arrow.direction, aim, digit):
            if shot.fault in BARRED:
                barred.append(shot)
            else:
                paths.setdefault(shot.path, shot)
    # One that is barred further on still has the way there to show.
    for shot in barred:
        if not any(path[: len(shot.path)] == shot.path for path in (drawn.path for drawn in paths.values())):
            paths[shot.path] = shot
    endings = []
    stops = 0
    for shot in paths.values():
        own = shared_house(start, shot.end) if shot.legal and shot.end.sees(start) else None
        on_ball = shot.legal and shot.end != start and shot.end in game.cells() and digit != 5 and SET not in off
        need = one(shot.end, digit) if shot.legal and not own and not on_ball else 0
        endings.append(Ending(digit, shot, own, on_ball, need))
        stops |= need
    return Roll(digit, tuple(endings), tuple(shot for shot in barred if shot not in paths.values()), stops)


def _barred(rolls: Sequence[Roll]) -> Iterator[tuple[Shot, str]]:
    """A shot for each cell where some aims or forks go nowhere, and which do: 'left English', or 'one fork'."""
    ways: dict[tuple[Fault | None, Cell], dict[Aim | None, Shot]] = {}
    for each in rolls:
        for shot in each.barred:
            aim = shot.aim if len(shot.hits) == 1 and shot.aim is not Aim.CENTRE else None
            ways.setdefault((shot.fault, shot.end), {})[aim] = shot
    for shots in ways.values():
        if aims := [aim for aim in shots if aim]:
            yield shots[aims[0]], f"{either(aims)} English"
        if None in shots:
            yield shots[None], ONE_FORK


def barred_ways(rolls: Sequence[Roll]) -> list[str]:
    """Why some aims or forks go nowhere, as sentences."""
    sentences = []
    for shot, which in _barred(rolls):
        if shot.fault is Fault.HEAD_ON_ENGLISH:
            sentences.append(f"It meets {shot.end}'s wall head on, so takes no English.")
        else:
            fate = "run along the slant" if shot.fault is Fault.ALONG_THE_SLANT else "leave the table"
            sentences.append(f"At {shot.end}, {which} would {fate}.")
    return sentences


def barred_tags(rolls: Sequence[Roll]) -> Iterator[tuple[Shot, Label]]:
    """The same, for a picture."""
    for shot, which in _barred(rolls):
        if shot.fault is Fault.HEAD_ON_ENGLISH:
            yield shot, Label(shot.end, "head on")
        else:
            yield shot, Label(shot.end, "no other fork" if which == ONE_FORK else f"no {which}")


def one_fault(endings: Sequence[Ending], sheet: Sheet) -> str:
    """What these all do wrong, to follow 'would'; nothing if they fail in different ways."""
    own = all(ending.own_house for ending in endings)
    alike = len({ending.verdict(sheet).would for ending in endings}) == 1
    return failing(endings, sheet) if own or alike else ""


def other_ways(failed: Sequence[Ending], sheet: Sheet) -> list[str]:
    """A sentence for the ways that don't matter. If they fail differently, the picture says how."""
    if not failed:
        return []
    subject = "Its other way" if len(failed) == 1 else f"Its other {in_words(len(failed))} ways"
    fault = one_fault(failed, sheet)
    return [f"{subject} would {fault}." if fault else f"{subject} fail as shown."]


def failing(endings: Sequence[Ending], sheet: Sheet) -> str:
    """All that these endings would do wrong, to follow 'would'."""
    own = {ending.own_house.kind: None for ending in endings if ending.own_house}
    twice = {ending.shot.end: None for ending in endings if ending.shot.fault is Fault.SECOND_HIT}
    unfit = [ending for ending in endings if ending.need]
    faults = [f"stop in its own {either(own)}"] if own else []
    if twice:
        faults.append(f"hit {either(twice)} twice")
    if len(unfit) > 2:
        faults.append(f"stop where no {unfit[0].digit} can go")
    for ending in endings:
        told = ending.own_house or ending.shot.fault is Fault.SECOND_HIT or (ending.need and len(unfit) > 2)
        if not told:
            faults.append(ending.verdict(sheet).would)
    return ", or ".join(dict.fromkeys(faults))
