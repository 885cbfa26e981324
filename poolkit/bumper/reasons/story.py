"""How a story tells Bumper Pool: the first marks, one ball at a time, and the shots that are then forced."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from poolkit.bumper.reasons.agreeing import ShotsAgree
from poolkit.bumper.reasons.arrows import Landing, NoShot, endings_of
from poolkit.bumper.reasons.ball_set import FewBalls
from poolkit.bumper.reasons.boards import marks_of
from poolkit.bumper.reasons.colours import Colour
from poolkit.bumper.reasons.endings import Ending, Roll
from poolkit.bumper.reasons.two_arrows import Clash
from poolkit.bumper.shot import Aim, Fault
from poolkit.grid import Cell
from poolkit.pictures.scene import Heading, Inset, Label, Mark, Shade, Stop, Trail
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.passage import Passage, Teller, card
from poolkit.reasoning.phrases import homes, placements, twin
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.sudoku.reasons.story import Filling, Pair
from poolkit.support.grammar import a, capital, either, in_words, listed
from poolkit.support.groups import IN_CELL, Group, candidates, cells_in, pencil, size

BALLS, SHOTS = "the balls", "the shots"
SHORT_SHOT = 1.6  # the effort of one that is played as soon as its ball is known
MOST_FATES = 3  # in a sentence about one arrow
MOST_CARDS = 4
ON_A_BOARD = 3  # shots


def _any(digits: Sequence[int]) -> str:
    """'a 1, 2 or 3'."""
    return either([a(digits[0]), *digits[1:]])


def _rolls(step: Step) -> list[Roll]:
    """Those that it crosses out."""
    finding: Any = step.findings[0]
    return [roll for roll in finding.rolls if roll.digit in step.before.digits(finding.arrow.ball.cell)]


def _ball(finding: Any) -> Cell:
    arrow = finding.arrows[0] if isinstance(finding, Clash) else finding.arrow
    cell: Cell = arrow.ball.cell
    return cell


def _plain_fate(ending: Ending) -> str:
    if ending.own_house:
        return f"stop in its own {ending.own_house.kind}"
    if ending.shot.fault is Fault.SUNK:
        return f"drop into the hole on {ending.shot.end} too early"
    if ending.shot.fault is Fault.SECOND_HIT:
        return f"hit {ending.shot.end} twice"
    return "stop on another ball" if ending.on_ball else ending.objection().would


def _fate(roll: Roll, sheet: Sheet) -> str:
    """Why it has no shot, to follow its digit. Of many ways, only those that come near to working are named."""
    legal = [ending for ending in roll.endings if ending.need]
    stops = sorted({ending.shot.end for ending in legal})
    if not stops:
        kinds = [ending.own_house.kind for ending in roll.endings if ending.own_house]
        if len(kinds) == len(roll.endings):
            return f"would stop in its own {either(dict.fromkeys(kinds))}"
        fates = list(dict.fromkeys(map(_plain_fate, roll.endings)))
        return f"would {either(fates)}" if len(fates) <= 2 else "has no legal stop"
    if stops[1:]:
        return f"could stop only on {either(stops)}, where no {roll.digit} can go"
    [stop] = stops
    verb = "would stop" if len(roll.endings) == 1 else "could stop only"
    if not sheet.blank(stop):
        return f"{verb} on the {sheet.grid[stop]} in {stop}"
    if seen := twin(sheet, stop, roll.digit):
        return f"{verb} on {stop}, but {seen[0]} has its {roll.digit}"
    return f"{verb} on {stop}, which can't be {roll.digit}"


def _fates(steps: Iterable[Step]) -> str:
    """For the digits that one arrow rules out."""
    alike: dict[str, list[int]] = {}
    for step in steps:
        for roll in _rolls(step):
            alike.setdefault(_fate(roll, step.before), []).append(roll.digit)
    if len(alike) > MOST_FATES:
        return f"{_any(sorted(digit for digits in alike.values() for digit in digits))} has nowhere to stop"
    *rest, last = (
        f"{_any(sorted(digits))} {fate}" for fate, digits in sorted(alike.items(), key=lambda item: min(item[1]))
    )
    joint = ";" if any("," in clause for clause in (*rest, last)) else ","
    return f"{f'{joint} '.join(rest)}{joint} and {last}" if rest else last


def _working(step: Step) -> list[Ending]:
    """The shots that a ball has left along the step's arrow."""
    return [ending for ending in endings_of(_rolls(step)) if ending.works(step.before.alive)]


class FirstMarks(Passage):
    """What an arrow says before any digit is known: its ball must outlast a straight run, and not pass a hole."""

    theme = BALLS
    survey = True
    most = 8

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        if not isinstance(finding, NoShot) or finding.broken:
            return False
        return all(len(roll.endings) == 1 and cls._is_plain(roll.endings[0]) for roll in finding.rolls)

    @staticmethod
    def _is_plain(ending: Ending) -> bool:
        straight = 0 in ending.shot.arrow.vector and ending.own_house is not None
        return straight or ending.shot.fault is Fault.SUNK

    def _by_fate(self, sunk: bool) -> dict[Cell, list[Ending]]:
        balls: dict[Cell, list[Ending]] = {}
        for ending in (ending for step in self.steps for ending in endings_of(_rolls(step))):
            if (ending.shot.fault is Fault.SUNK) == sunk:
                balls.setdefault(ending.shot.start, []).append(ending)
        return balls

    @property
    def weight(self) -> float:
        return len(self.steps)

    def title(self) -> str:
        return "Too short, or too long" if self._by_fate(True) else "Outlasting a straight run"

    def lesson(self) -> str:
        if not self._by_fate(False):
            return ""
        return (
            "A shot can't stop in its ball's own row, column or box, as that would repeat the digit. "
            "So a ball sent along a row or column must roll far enough to bounce out of it."
        )

    def text(self) -> str:
        alike: dict[str, list[Cell]] = {}
        for ball, endings in self._by_fate(False).items():
            alike.setdefault(self._bound(ball, [ending.digit for ending in endings]), []).append(ball)
        bounds = [f"{listed(balls)} {bound}" for bound, balls in sorted(alike.items())]
        sentences = [f"To clear its line, {'; '.join(bounds)}."] if len(bounds) == 1 else []
        if bounds[1:]:
            sentences.append(f"That gives the first marks: {'; '.join(bounds)}.")
        for ball, (ending, *_) in self._by_fate(True).items():
            count = len(ending.shot.path)
            hole = f"{ball}'s {ending.shot.arrow.word} shot drops into the hole after {in_words(count)}"
            sentences.append(f"{hole} {'cells' if count > 1 else 'cell'}, so that ball is at most {count}.")
        return " ".join(sentences)

    def _bound(self, ball: Cell, digits: Sequence[int]) -> str:
        if max(digits) < min(self.after.digits(ball)) and len(set(digits)) == max(digits):
            return f"must be at least {max(digits) + 1}"
        return f"can't be {either(sorted(set(digits)))}"

    def clause(self, step: Step) -> str:
        return OneBall([step]).clause(step)

    def shown(self) -> Step:
        return self.steps[0]

    def telling(self) -> Telling:
        marks = (mark for step in self.steps for mark in marks_of(endings_of(_rolls(step)), step.before))
        drawn = tuple(mark for mark in marks if isinstance(mark, Trail | Stop))
        balls = tuple(map(_ball, self.found))
        return Telling("", (Shade(balls, "focus"), *drawn), balls)


class OneBall(Passage):
    """The digits that one ball's arrows rule out."""

    kinds = (NoShot, Clash)
    theme = BALLS
    most = 5

    @classmethod
    def subject(cls, finding: Any) -> object:
        return _ball(finding)

    @property
    def ball(self) -> Cell:
        return _ball(self.found[0])

    @property
    def named(self) -> Group:
        left = self.after.alive & IN_CELL[self.ball]
        return left if size(left) == 1 else 0

    @property
    def weight(self) -> float:
        return super().weight + len(self.steps) + 6 * bool(self.named)

    def title(self) -> str:
        if self.named:
            return f"The ball on {placements(self.named)}"
        return f"Narrowing {self.ball}"

    def _opening(self) -> str:
        held = self.before.digits(self.ball)
        return f"The ball on {self.ball} is {either(held)}." if len(held) <= 5 else f"Take the ball on {self.ball}."

    def text(self) -> str:
        clashes = [step for step in self.steps if isinstance(step.findings[0], Clash)]
        by_arrow: dict[str, list[Step]] = {}
        for step, finding in zip(self.steps, self.found, strict=True):
            if step not in clashes:
                by_arrow.setdefault(finding.arrow.direction.word, []).append(step)
        left = self.after.digits(self.ball)
        if len(self.steps) == 1 and len(left) > 1:
            return f"{capital(self.clause(self.steps[0]))}{f', which leaves {either(left)}' * (len(left) <= 3)}."
        sentences = [self._opening()]
        sentences += (f"Shot {way}, {_fates(steps)}." for way, steps in by_arrow.items())
        sentences += (f"{capital(self._clash(step))}." for step in clashes)
        if self.named:
            sentences.append(f"So {placements(self.named)}.")
        elif 1 < len(left) <= 4 and not self.steps[-1].contradiction:
            sentences.append(f"That leaves {either(left)}.")
        return " ".join(sentences)

    @staticmethod
    def _clash(step: Step, where: str = "") -> str:
        finding: Any = step.findings[0]
        digit = finding.rolls[0].digit
        here, there = (either(cells_in(stops & step.before.alive or stops)) for stops in finding.stops)
        this, that = (arrow.direction.word for arrow in finding.arrows)
        stops = f"would stop on {here} going {this} and on {there} going {that}"
        return f"{a(digit)}{where} {stops}, making two {digit}s in {either(finding.houses())}"

    def clause(self, step: Step) -> str:
        finding: Any = step.findings[0]
        if isinstance(finding, Clash):
            return self._clash(step, f" on {self.ball}")
        way = finding.arrow.direction.word
        if finding.broken and _rolls(step)[1:]:
            return f"{self.ball} has no digit left that can be shot {way}"
        return f"shot {way} from {self.ball}, {_fates([step])}"

    def _label(self, step: Step) -> str:
        finding: Any = step.findings[0]
        if isinstance(finding, Clash):
            return f"{capital(a(finding.rolls[0].digit))} on {self.ball}"
        return f"{capital(_any([roll.digit for roll in _rolls(step)]))} from {self.ball}"

    def _boards(self, step: Step) -> list[Inset]:
        """Its main board and its others, each with a title that stands alone."""
        finding: Any = step.findings[0]
        way = "" if isinstance(finding, Clash) else finding.arrow.direction.word
        headings = [mark.text for mark in step.gist.marks if isinstance(mark, Heading)] or [way]
        boards = [(headings[0], step.gist.marks), *((inset.title, inset.marks) for inset in step.gist.insets)]
        label = self._label(step)
        return [
            card(step, ": ".join(filter(None, (label, title[:1].lower() + title[1:]))), marks)
            for title, marks in boards
        ]

    def shown(self) -> Step:
        """The last that needs just one board."""
        return next((step for step in reversed(self.steps) if not step.gist.insets), self.steps[-1])

    def telling(self) -> Telling:
        shown = self.shown()
        cards = self._boards(shown)[1:]
        for step in reversed(self.steps):
            own = self._boards(step) if step is not shown else []
            cards = own + cards if len(own + cards) <= MOST_CARDS else cards
        return shown.gist._replace(insets=tuple(cards))

    def cards(self) -> Iterator[Inset]:
        return iter(self._boards(self.shown()))


class Shots(Passage):
    """Where the shots of known balls stop."""

    kinds = (Landing,)
    theme = SHOTS
    most = 4

    @classmethod
    def eager(cls, finding: Any) -> bool:
        return bool(finding.placed and finding.effort <= SHORT_SHOT)

    @property
    def weight(self) -> float:
        return len(self.steps) + super().weight / 3

    def title(self) -> str:
        balls = dict.fromkeys((each.rolls[0].digit, _ball(each)) for each in self.found)
        shots = "shots" if self.steps[1:] else "shot"
        if len(balls) == 1:
            [(digit, ball)] = balls
            return f"The {shots} of the {digit} on {ball}"
        return f"The shots of the {listed(dict.fromkeys(digit for digit, _ in balls))}"

    def aim(self) -> str:
        return ""

    def text(self) -> str:
        sentences = []
        for _, alike in groupby(self.steps, lambda step: _ball(step.findings[0])):
            first, *rest = alike
            sentences.append(f"{capital(self.clause(first))}.")
            sentences += (f"Going {self._way(step)}, it {self._stops(step)}." for step in rest)
        return " ".join(sentences)

    @staticmethod
    def _way(step: Step) -> str:
        finding: Any = step.findings[0]
        return str(finding.arrow.direction.word)

    def clause(self, step: Step) -> str:
        finding: Any = step.findings[0]
        return f"the {finding.rolls[0].digit} on {_ball(finding)}, shot {self._way(step)}, {self._stops(step)}"

    def _stops(self, step: Step) -> str:
        finding: Any = step.findings[0]
        working = _working(step)
        left = finding.left(step.before)
        verb = "stops" if len(working) == len(finding.rolls[0].endings) else "can stop only"
        stops = f"{verb} on {either(cells_in(left))}"
        aims = {ending.shot.aim for ending in working}
        if finding.placed:
            return f"{stops}, with {aims.pop().phrase}" if len(aims) == 1 and Aim.CENTRE not in aims else stops
        if houses := homes(left, step.struck):
            return f"{stops}, and that is the {finding.rolls[0].digit} of {listed(houses)}"
        return f"{stops}, so {self.result(step)}"

    def sketch(self, step: Step) -> Iterable[Mark]:
        return (mark for mark in marks_of(_working(step), step.before) if not isinstance(mark, Shade | Label))

    def _marks(self, steps: Sequence[Step]) -> tuple[Mark, ...]:
        balls = Shade(tuple(_ball(step.findings[0]) for step in steps), "focus")
        return (balls, *(mark for step in steps for mark in self.sketch(step)))

    def _groups(self) -> list[list[Step]]:
        """Shots share a board unless they would share cells."""
        groups: list[tuple[set[Cell], list[Step]]] = []
        for step in self.steps:
            cells = {cell for ending in _working(step) for cell in ending.shot.path}
            clear = (group for group in groups if len(group[0] & cells) <= 1 and len(group[1]) < ON_A_BOARD)
            if group := next(clear, None):
                group[0].update(cells)
                group[1].append(step)
            else:
                groups.append((cells, [step]))
        return [steps for _, steps in groups]

    def _card(self, steps: Sequence[Step]) -> Inset:
        return card(steps[-1], Shots(steps).title(), self._marks(steps), Shots(steps).named)

    def shown(self) -> Step:
        return self.steps[-1]

    def telling(self) -> Telling:
        if not self.steps[1:]:  # there is room for the ways that fail
            return self.steps[0].gist
        first, *rest = self._groups()
        return Telling("", self._marks(first), (), tuple(map(self._card, rest)))

    def cards(self) -> Iterator[Inset]:
        return map(self._card, self._groups())


class AllShots(Passage):
    """What an arrow's shots agree on, whichever digit its ball is."""

    kinds = (ShotsAgree,)
    theme = SHOTS

    def title(self) -> str:
        return f"Whatever {_ball(self.found[0])} is"

    def clause(self, step: Step) -> str:
        finding: Any = step.findings[0]
        first, *rest = _rolls(step)
        stops = [f"{a(first.digit)} stops on {either(cells_in(first.stops & step.before.alive))}"]
        stops += (f"{a(roll.digit)} on {either(cells_in(roll.stops & step.before.alive))}" for roll in rest)
        way = f"shot {finding.arrow.direction.word} from {_ball(finding)}"
        return f"{way}, {listed(stops)}, so in each case {self.result(step)}"

    def sketch(self, step: Step) -> Iterable[Mark]:
        return ()

    def cards(self) -> Iterator[Inset]:
        [step] = self.steps
        yield card(step, capital(step.name), marks_of(_working(step), step.before))


class BallSet(Passage):
    kinds = (FewBalls,)
    theme = BALLS

    def title(self) -> str:
        return f"Which ball is the {self.found[0].digit}?"

    def clause(self, step: Step) -> str:
        finding: Any = step.findings[0]
        cells = cells_in(finding.places)
        if finding.broken:
            return "no two balls can be the 5s" if finding.digit == 5 else f"no ball can be {finding.digit}"
        if finding.placed:
            who = f"{cells[0]} is the only ball" if len(cells) == 1 else f"{listed(cells)} are the only balls"
            return f"{who} that can be {finding.digit}"
        return f"only the balls on {listed(cells)} can be {finding.digit}, so {self.result(step)}"


class BallPair(Pair):
    theme = BALLS

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        return finding.rule == "bumper.set" and super().tells(finding, sheet)

    def title(self) -> str:
        return f"Which balls are the {listed(self.found[0].digits)}?"

    def where(self, step: Step) -> str:
        return "among the balls"


class Colours(Filling):
    theme = BALLS
    most = 2

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        return isinstance(getattr(finding, "holding", None), Colour)

    @classmethod
    def subject(cls, finding: Any) -> object:
        return None

    def title(self) -> str:
        colours = {finding.holding.colour for finding in self.found}
        return f"{capital(colours.pop())} adds to 25" if len(colours) == 1 else "Each colour adds to 25"


class BumperTeller(Teller):
    passages = (FirstMarks, OneBall, Shots, AllShots, BallSet, BallPair, Colours)

    def __init__(self, balls: tuple[Cell, ...]) -> None:
        self.balls = pencil(balls)

    def stars(self, after: Sheet) -> Group:
        return self.balls

    def fallen(self, stars: Group, after: Sheet) -> str:
        digits = [f"{a(digit)} for {cell}" for cell, digit in candidates(stars)]
        return f"Among the balls, that leaves {listed(digits, most=10)}."

    def news(self, before: Sheet, after: Sheet) -> Iterator[str]:
        if size(before.placed & self.balls) < size(after.placed & self.balls) == len(cells_in(self.balls)):
            yield "All ten balls are known."
