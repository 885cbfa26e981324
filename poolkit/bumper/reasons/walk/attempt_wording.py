"""Why an arrow has no shot of some length, aim by aim."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from poolkit.bumper.reasons.walk.attempts import Attempts, Failure
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.engine.phrases import blocker, twin
from poolkit.engine.wording import Reason
from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Jotting, Mark, Shade
from poolkit.support.grammar import capital, counted, either
from poolkit.support.groups import pencil

MOST_PANELS = 8
FAULTS = {
    Fault.SUNK: "sinks early on {}",
    Fault.SECOND_HIT: "hits {} twice",
    Fault.HEAD_ON_ENGLISH: "head-on English",
    Fault.ALONG_THE_SLANT: "runs along the slant",
    Fault.OFF_THE_TABLE: "leaves the table",
    Fault.BACK_ON_START: "back on its start",
}
CAUSES = {
    Fault.SUNK: "sinks too soon (4.4)",
    Fault.SECOND_HIT: "hits an obstacle twice (4.2)",
    Fault.HEAD_ON_ENGLISH: "takes English head on (3.4.4)",
    Fault.ALONG_THE_SLANT: "runs along the slant (3.4.3)",
    Fault.OFF_THE_TABLE: "leaves the table",
    Fault.BACK_ON_START: "stops on its own start",
}


def own_houses(failures: Sequence[tuple[Shot, Failure]]) -> str:
    """'row or box': those of the ball's own that these shots stop in."""
    houses = {failure.house for _, failure in failures}
    return either(kind for kind in ("row", "column", "box") if kind in houses)


def one_shot(shots: Sequence[Shot]) -> str:
    """Of an arrow whose shots all stop on one cell."""
    aims = sorted({shot.aim for shot in shots})
    english = "" if Aim.CENTRE in aims else f", with {either(aims)} English (3.4)"
    return f"{shots[0].start} has one {'shot' if len(shots) == 1 else 'landing'} {shots[0].arrow.word}{english}"


class AttemptWording:
    def __init__(self, attempts: Attempts) -> None:
        self.board, self.arrow, self.digit = attempts.board, attempts.arrow, attempts.digit
        self.shots, self.failures, self.straight = attempts.shots, attempts.failures, attempts.straight

    def why(self, shot: Shot, failure: Failure) -> tuple[str, tuple[Mark, ...]]:
        """What follows 'stops on R2C8, ', and what shows it."""
        if not shot.legal:
            return "", ()
        if failure.rule == "bumper.own-house":
            return f"in the ball's own {failure.house}", (Shade((shot.end,), "blocker"),)
        if failure.rule == "bumper.other-ball":
            return "which is another ball (only 5 repeats)", (Shade((shot.end,), "blocker"),)
        if self.digit in self.board.digits(shot.end):
            return "but that shot is already ruled out", ()
        return blocker(self.board, shot.end, self.digit)

    def verdict(self, shot: Shot, failure: Failure) -> str:
        """What is wrong with one shot, in a few words."""
        if shot.fault:
            return FAULTS[shot.fault].format(shot.end)
        if failure.rule != "bumper.shot":
            return f"own {failure.house}" if failure.rule == "bumper.own-house" else "another ball"
        if self.digit in (left := self.board.digits(shot.end)):
            return "ruled out earlier"
        if len(left) > 1 and (seen := twin(self.board, shot.end, self.digit)):
            return f"{seen[0]} has its {self.digit}"
        return f"{shot.end} is {left[0] if len(left) == 1 else f'not {self.digit}'}"

    @property
    def marks(self) -> tuple[Mark, ...]:
        """For the big board: where the shots stop, and the shot itself if there is only one."""
        stops = (mark for shot, failure in self.failures for mark in self.why(shot, failure)[1])
        alone = () if self.insets else self.shots[0].marks(closed=True)
        return Shade((self.arrow.ball.cell,), "focus"), *stops, *alone

    def landing(self, aim: Aim) -> str:
        """For a table: where this aim still lands, or else why it can't."""
        forks = [(shot, failure) for shot, failure in self.failures if shot.aim is aim]
        if ends := [shot.end for shot, _ in forks if shot.listed in self.board]:
            return f"to {either(dict.fromkeys(ends))}"
        twice = {self.verdict(shot, why) for shot, why in forks if shot.fault is Fault.SECOND_HIT}
        told = (self.verdict(shot, why) for shot, why in forks)
        return "; ".join(dict.fromkeys("hits twice" if len(twice) > 1 and fate in twice else fate for fate in told))

    @property
    def insets(self) -> tuple[Inset, ...]:
        """A panel for each way to play. In a wide fan, an aim's illegal forks share one."""
        cases: dict[object, list[tuple[Shot, Failure]]] = {}
        for shot, failure in self.failures:
            alike = shot.aim if len(self.shots) > MOST_PANELS and not shot.legal else shot.path
            cases.setdefault(alike, []).append((shot, failure))
        return tuple(map(self._inset, cases.values())) if len(cases) > 1 else ()

    def _inset(self, case: list[tuple[Shot, Failure]]) -> Inset:
        (shot, failure), aims = case[0], list(dict.fromkeys(shot.aim for shot, _ in case))
        name = {2: "either English", 3: "any aim"}.get(len(aims), shot.aim.label)
        if aims[0] is Aim.CENTRE and len(aims) == 2:
            name = f"centre or {aims[1]}"
        paths = list({each.path: each for each, _ in case}.values())
        if len(paths) > 1:  # one fork stands for the rest
            shot, failure = min(case, key=lambda each: len(each[0].path))
            verdict = f"{self.verdict(shot, failure)}; {len(paths) - 1} more, illegal too"
            return Inset(capital(name), shot.marks(), verdict)
        verdict = self.verdict(shot, failure)
        verdict = f"{shot.end}: {verdict}" if shot.legal and str(shot.end) not in verdict else verdict
        marks = self.why(shot, failure)[1] if shot.legal else (Shade((shot.end,), "blocker"),)
        forks = [each for each in self.shots if each.aim is shot.aim]
        fork = f", fork {forks.index(shot) + 1}" if len(forks) > 1 else ""
        return Inset(capital(name) + fork, (*marks, *shot.marks(closed=True)), verdict)

    @property
    def told(self) -> str:
        """Aim by aim while that is short, and otherwise cause by cause."""
        by_aim = self.aim_by_aim
        return by_aim if len(by_aim.split()) <= 24 else min(by_aim, self.in_short, key=len)

    @property
    def aim_by_aim(self) -> str:
        told = {aim: self._fate(aim) for aim in dict.fromkeys(shot.aim for shot in self.shots)}
        if not self.shots[0].hits:
            return f"it {told[Aim.CENTRE]}"
        if Aim.LEFT in told and len(set(told.values())) == 1:
            return f"whatever the aim, it {told[Aim.CENTRE]}"
        if Aim.LEFT in told and told[Aim.LEFT] == told[Aim.RIGHT]:
            return f"the centre shot {told[Aim.CENTRE]}; with either English it {told[Aim.LEFT]}"
        return "; ".join(f"{aim.phrase} {fate}" for aim, fate in told.items())

    def _fate(self, aim: Aim) -> str:
        forks = [(shot, failure) for shot, failure in self.failures if shot.aim is aim]
        twice = sorted({shot.end for shot, _ in forks if shot.fault is Fault.SECOND_HIT})
        fates = dict.fromkeys(
            f"stops on {shot.end}, {self.why(shot, failure)[0]}"
            if shot.legal
            else f"hits {either(twice)} twice (4.2)"
            if shot.fault is Fault.SECOND_HIT and len(twice) > 1
            else shot.ending
            for shot, failure in forks
        )
        opening = "forks: one way it " if len(fates) > 1 else "forks, and every way " if len(twice) > 1 else ""
        return opening + ", another it ".join(fates)

    @property
    def in_short(self) -> str:
        """Each cause once, with the landing cells that it accounts for."""
        ends: dict[str, set[Cell]] = defaultdict(set)
        for shot, failure in sorted(self.failures, key=lambda each: each[1].rule):
            if failure.rule == "bumper.shot":
                closed = self.digit in self.board.digits(shot.end)
                ends["by a shot already ruled out" if closed else f"where no {self.digit} can go"].add(shot.end)
            elif shot.legal:
                ends["on another ball" if failure.rule == "bumper.other-ball" else "in its own house"].add(shot.end)
        own = own_houses(self.failures)
        stops = [f"{why.replace('house', own)} ({', '.join(map(str, sorted(cells)))})" for why, cells in ends.items()]
        faults = dict.fromkeys(CAUSES[shot.fault] for shot in self.shots if shot.fault)
        return "every shot " + ", or ".join([*[f"stops {either(stops)}"] * bool(stops), *faults])


def table(title: str, tried: Iterable[AttemptWording]) -> Jotting:
    """What becomes of each aim. With no bounce, or no English, only the first column is filled."""
    rows = sorted((f"{each.digit} {each.arrow.direction}", *map(each.landing, Aim)) for each in tried)
    return Jotting(title, (("shot", *map(str, Aim)), *rows))


def no_shot(failed: Sequence[Attempts]) -> Reason:
    """Why the ball can't hold these digits, which fail alike."""
    batch = [AttemptWording(attempts) for attempts in failed]
    last, digits = batch[-1], either(attempts.digit for attempts in batch)
    opening = capital(f"{last.arrow.ball} can't be {digits}")
    way = last.arrow.direction.word
    if last.straight and len(batch) > 1:
        ends: dict[str, list[Cell]] = defaultdict(list)
        for each in batch:
            ends[each.why(*each.failures[0])[0]].append(each.shots[0].end)
        stops = "; or on ".join(f"{either(cells)}, {why}" for why, cells in ends.items())
        text = f"{opening}. Rolling {way}, it would stop on {stops}."
        marks = (*last.marks, *(mark for each in batch for mark in each.why(*each.failures[0])[1]))
    else:
        rolling = f"Rolling {counted(last.digit, 'cell') if len(batch) == 1 else 'that far'} {way}"
        text = f"{opening}. {rolling}, {last.told}."
        marks = last.marks
    # The step is named for the subtlest thing that it needs.
    rules = {failure.rule for each in batch for _, failure in each.failures}
    rule = next(r for r in ("bumper.shot", "bumper.other-ball", "bumper.own-house", "bumper.no-shot") if r in rules)
    return Reason(rule, text, marks, "2.3", last.insets, pencil=pencil([last.arrow.ball.cell]))
