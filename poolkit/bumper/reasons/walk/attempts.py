"""What becomes of each way to roll a digit along an arrow, in facts, words and panels."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from poolkit.bumper.balls import ENGLISH, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.walk.landings import BadLanding, bad_landing
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.engine.book import Board
from poolkit.engine.phrases import blocker, twin
from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Jotting, Mark, Shade
from poolkit.support.grammar import capital, either

MOST_PANELS = 8
MOST_WORDS = 24  # for going aim by aim
FAULTS = {
    Fault.SUNK: "sinks early on {}",
    Fault.SECOND_HIT: "hits {} twice",
    Fault.HEAD_ON_ENGLISH: "head-on English",
    Fault.ALONG_THE_SLANT: "runs along the slant",
    Fault.OFF_THE_TABLE: "leaves the table",
    Fault.BACK_ON_START: "back on its start",
}
CLAUSES = {Fault.SUNK: "4.4", Fault.SECOND_HIT: "4.2", Fault.HEAD_ON_ENGLISH: "3.4.4", Fault.ALONG_THE_SLANT: "3.4.3"}
CAUSES = {
    Fault.SUNK: "sinks too soon (4.4)",
    Fault.SECOND_HIT: "hits an obstacle twice (4.2)",
    Fault.HEAD_ON_ENGLISH: "takes English head on (3.4.4)",
    Fault.ALONG_THE_SLANT: "runs along the slant (3.4.3)",
    Fault.OFF_THE_TABLE: "leaves the table",
    Fault.BACK_ON_START: "stops on its own start",
}


class Attempt(NamedTuple):
    """One way to play. It is illegal, or lands badly, or else depends on what its landing cell can hold."""

    board: Board
    digit: int
    shot: Shot
    landing: BadLanding | None

    @property
    def rule(self) -> str:
        """The kind of step that its failure makes."""
        if not self.shot.legal:
            return "bumper.no-shot"
        return self.landing.rule if self.landing else "bumper.shot"

    @property
    def has_room(self) -> bool:
        """Whether its landing cell can still hold the digit."""
        return self.digit in self.board.digits(self.shot.end)

    @property
    def obstacle(self) -> str:
        """For a legal shot, what follows 'stops on R2C8, '."""
        if self.landing and self.landing.house:
            return f"in the ball's own {self.landing.house.kind}"
        if self.landing:
            return "which is another ball (only 5 repeats)"
        if self.has_room:
            return "but that shot is already ruled out"
        words, _ = blocker(self.board, self.shot.end, self.digit)
        return words

    @property
    def marks(self) -> tuple[Mark, ...]:
        """What shows that obstacle."""
        if self.landing:
            return (Shade((self.shot.end,), "blocker"),)
        if not self.shot.legal or self.has_room:
            return ()
        _, marks = blocker(self.board, self.shot.end, self.digit)
        return marks

    def verdict(self, with_cell: bool = False) -> str:
        """What is wrong, in a few words. `with_cell` makes sure that a legal shot's landing cell is named."""
        end = self.shot.end
        where = f"{end}: " if with_cell else ""
        if self.shot.fault:
            return FAULTS[self.shot.fault].format(end)
        if self.landing:
            return f"{where}{self.landing}"
        if self.has_room:
            return f"{where}ruled out earlier"
        left = self.board.digits(end)
        if len(left) == 1:
            return f"{end} is {left[0]}"
        if left and (seen := twin(self.board, end, self.digit)):
            return f"{where}{seen[0]} has its {self.digit}"
        return f"{end} is not {self.digit}"


class Attempts:
    """All the ways to roll one digit along one arrow."""

    def __init__(self, game: Rack, board: Board, arrow: Arrow, digit: int) -> None:
        self.game, self.board, self.arrow, self.digit = game, board, arrow, digit
        off = board.book.puzzle.off
        aims = [Aim.CENTRE] if ENGLISH in off else list(Aim)
        table = game.table_for(off)
        self.shots: list[Shot] = []
        for aim in aims:
            traced = table.trace(arrow.ball.cell, arrow.direction, aim, digit)
            # Until the first bounce the aim makes no difference.
            forks = [shot for shot in traced if shot.hits or aim is Aim.CENTRE]
            # Half a fork that points off the table is no fork to a player.
            on_table = [shot for shot in forks if shot.fault is not Fault.OFF_THE_TABLE]
            self.shots += on_table or forks

    @property
    def straight(self) -> bool:
        return self.shots[0].legal and not self.shots[0].hits

    @property
    def likeness(self) -> object:
        """Digits that fail alike share a step."""
        if self.straight:
            return "straight"
        if any(shot.legal for shot in self.shots):
            return self.digit
        return frozenset((shot.aim, shot.fault, shot.end) for shot in self.shots)

    @cached_property
    def each(self) -> list[Attempt]:
        attempts = []
        for shot in self.shots:
            landing = bad_landing(self.game, self.board.book.puzzle, shot) if shot.legal else None
            attempts.append(Attempt(self.board, self.digit, shot, landing))
        return attempts

    @property
    def cites(self) -> tuple[str, ...]:
        return self.arrow.name, *(attempt.landing.clue for attempt in self.each if attempt.landing)

    @property
    def clauses(self) -> list[str]:
        """Those that make its shots illegal."""
        return [CLAUSES[shot.fault] for shot in self.shots if shot.fault in CLAUSES]

    def forks(self, aim: Aim) -> list[Attempt]:
        return [attempt for attempt in self.each if attempt.shot.aim is aim]

    def hit_twice(self, aim: Aim) -> list[Cell]:
        return sorted({shot.end for shot in self.shots if shot.aim is aim and shot.fault is Fault.SECOND_HIT})

    # In words, when none of them works

    def told(self) -> str:
        """Aim by aim while that is short, and otherwise cause by cause."""
        by_aim = self._aim_by_aim()
        if len(by_aim.split()) <= MOST_WORDS:
            return by_aim
        return min(by_aim, self._cause_by_cause(), key=len)

    def _aim_by_aim(self) -> str:
        aims = dict.fromkeys(shot.aim for shot in self.shots)
        fates = {aim: self._fate(aim) for aim in aims}
        if not self.shots[0].hits:
            return f"it {fates[Aim.CENTRE]}"
        if Aim.LEFT in fates and fates[Aim.LEFT] == fates[Aim.RIGHT]:
            if fates[Aim.LEFT] == fates[Aim.CENTRE]:
                return f"whatever the aim, it {fates[Aim.CENTRE]}"
            return f"the centre shot {fates[Aim.CENTRE]}; with either English it {fates[Aim.LEFT]}"
        return "; ".join(f"{aim.phrase} {fate}" for aim, fate in fates.items())

    def _fate(self, aim: Aim) -> str:
        twice = self.hit_twice(aim)
        fates = []
        for attempt in self.forks(aim):
            shot = attempt.shot
            if shot.legal:
                fate = f"stops on {shot.end}, {attempt.obstacle}"
            elif shot.fault is Fault.SECOND_HIT and len(twice) > 1:
                fate = f"hits {either(twice)} twice (4.2)"
            else:
                fate = shot.ending
            if fate not in fates:
                fates.append(fate)
        if len(fates) > 1:
            return "forks: one way it " + ", another it ".join(fates)
        return f"forks, and every way {fates[0]}" if len(twice) > 1 else fates[0]

    def _cause_by_cause(self) -> str:
        """Each cause once, with the landing cells that it accounts for."""
        houses = (attempt.landing.house for attempt in self.each if attempt.landing)
        kinds = {house.kind for house in houses if house}
        own = either(kind for kind in ("row", "column", "box") if kind in kinds)
        ends: dict[str, set[Cell]] = defaultdict(set)
        for attempt in sorted(self.each, key=lambda attempt: attempt.rule):
            if attempt.landing:
                where = f"in its own {own}" if attempt.landing.house else "on another ball"
            elif attempt.shot.legal:
                where = "by a shot already ruled out" if attempt.has_room else f"where no {self.digit} can go"
            else:
                continue
            ends[where].add(attempt.shot.end)
        stops = [f"{where} ({', '.join(map(str, sorted(cells)))})" for where, cells in ends.items()]
        causes = [f"stops {either(stops)}"] if stops else []
        causes += dict.fromkeys(CAUSES[shot.fault] for shot in self.shots if shot.fault)
        return "every shot " + ", or ".join(causes)

    # In pictures

    def marks(self) -> tuple[Mark, ...]:
        """For the big board: where the shots stop, and the shot itself if there is only one."""
        stops = (mark for attempt in self.each for mark in attempt.marks)
        alone = self.shots[0].marks(closed=True) if len(self._cases()) == 1 else ()
        return Shade((self.arrow.ball.cell,), "focus"), *stops, *alone

    def panels(self) -> tuple[Inset, ...]:
        cases = self._cases()
        return tuple(map(self._panel, cases)) if len(cases) > 1 else ()

    def _cases(self) -> list[list[Attempt]]:
        """Those that take one path. In a wide fan, an aim's illegal forks make one case."""
        wide = len(self.shots) > MOST_PANELS
        cases: dict[object, list[Attempt]] = defaultdict(list)
        for attempt in self.each:
            shot = attempt.shot
            alike = shot.aim if wide and not shot.legal else shot.path
            cases[alike].append(attempt)
        return list(cases.values())

    def _panel(self, case: list[Attempt]) -> Inset:
        title = capital(_aims_named([attempt.shot.aim for attempt in case]))
        paths = {attempt.shot.path for attempt in case}
        if len(paths) > 1:  # one fork stands for the rest
            shortest = min(case, key=lambda attempt: len(attempt.shot.path))
            return Inset(title, shortest.shot.marks(), f"{shortest.verdict()}; {len(paths) - 1} more, illegal too")
        attempt = case[0]
        shot = attempt.shot
        forks = [other for other in self.shots if other.aim is shot.aim]
        if len(forks) > 1:
            title += f", fork {forks.index(shot) + 1}"
        marks = attempt.marks if shot.legal else (Shade((shot.end,), "blocker"),)
        return Inset(title, (*marks, *shot.marks(closed=True)), attempt.verdict(with_cell=True))

    def table_entry(self, aim: Aim) -> str:
        """Where this aim still lands, or else why it can't."""
        forks = self.forks(aim)
        if ends := [attempt.shot.end for attempt in forks if attempt.shot.listed in self.board]:
            return f"to {either(dict.fromkeys(ends))}"
        several = len(self.hit_twice(aim)) > 1
        verdicts = []
        for attempt in forks:
            one_of_several = several and attempt.shot.fault is Fault.SECOND_HIT
            verdicts.append("hits twice" if one_of_several else attempt.verdict())
        return "; ".join(dict.fromkeys(verdicts))


def _aims_named(aims: list[Aim]) -> str:
    first, *others = dict.fromkeys(aims)
    if not others:
        return first.label
    if len(others) == 2:
        return "any aim"
    return f"centre or {others[0]}" if first is Aim.CENTRE else "either English"


def aims_table(title: str, tried: Iterable[Attempts]) -> Jotting:
    """What becomes of each aim. With no bounce, or no English, only the first column is filled."""
    rows = sorted((f"{each.digit} {each.arrow.direction}", *map(each.table_entry, Aim)) for each in tried)
    return Jotting(title, (("shot", *map(str, Aim)), *rows))
