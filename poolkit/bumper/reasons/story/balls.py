"""What the arrows say of a ball whose digit is still open."""

from collections.abc import Iterator

from poolkit.bumper.reasons.arrows import NoShot, endings_of
from poolkit.bumper.reasons.boards import marks_of
from poolkit.bumper.reasons.endings import Ending
from poolkit.bumper.reasons.story.fates import any_of, fates, rolls_of
from poolkit.bumper.reasons.two_arrows import Clash
from poolkit.bumper.shot import Fault
from poolkit.grid import DIGITS, Cell
from poolkit.pictures.scene import Heading, Inset, Shade, Stop, Trail
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.passage import AnyPassage, Passage, card
from poolkit.reasoning.phrases import placements, together
from poolkit.reasoning.step import Step
from poolkit.support.grammar import a, capital, either, listed, running_on
from poolkit.support.groups import IN_CELL, Group, candidates, cells_in, size

BALLS = "the balls"
MOST_PANELS = 6
IN_FULL = 3  # steps about several balls
FEW_LEFT = 4  # pencil marks


def _sinks(ending: Ending) -> bool:
    return ending.shot.fault is Fault.SUNK


def _stays_in_line(ending: Ending) -> bool:
    start, end = ending.shot.start, ending.shot.end
    down, across = ending.shot.arrow.vector
    return bool(ending.own_house) and (start.row == end.row if not down else start.column == end.column and not across)


class FirstMarks(Passage[NoShot]):
    """What an arrow says on any grid: its ball must outlast a straight run, and can't pass a hole."""

    theme = BALLS
    survey = True
    most = 10

    @classmethod
    def tells(cls, found: Finding) -> bool:
        if not isinstance(found, NoShot) or found.broken or any(roll.endings[1:] for roll in found.rolls):
            return False
        return all(_sinks(ending) or _stays_in_line(ending) for ending in endings_of(found.rolls))

    def _by_ball(self, sunk: bool) -> dict[Cell, list[Ending]]:
        balls: dict[Cell, list[Ending]] = {}
        for found, step in self.told:
            for ending in endings_of(rolls_of(found, step)):
                if _sinks(ending) == sunk:
                    balls.setdefault(ending.shot.start, []).append(ending)
        return balls

    def title(self) -> str:
        if not self._by_ball(sunk=False):
            return "A hole cuts a shot short"
        return "Too short, or too long" if self._by_ball(sunk=True) else "Outlasting a straight run"

    def lesson(self) -> str:
        if not self._by_ball(sunk=False):
            return ""
        return (
            "Look at the arrows that point along a row or column. A ball that stops further along that line "
            "repeats its own digit, so it must roll far enough to bounce out."
        )

    def text(self) -> str:
        return " ".join([*self._too_short(), *self._too_long()])

    def _too_short(self) -> Iterator[str]:
        least: dict[int, list[Cell]] = {}
        others = []
        for ball, endings in self._by_ball(sunk=False).items():
            digits = sorted({ending.digit for ending in endings})
            if digits[-1] < min(self.after.digits(ball), default=0):
                least.setdefault(digits[-1] + 1, []).append(ball)
            else:
                others.append(f"{any_of(digits)} on {ball}")
        if least:
            (most, first), *rest = sorted(least.items(), reverse=True)
            bounds = [f"{listed(sorted(first))} must be at least {most}"]
            bounds += (f"{listed(sorted(balls))} at least {digit}" for digit, balls in rest)
            yield f"To outlast a straight run, {_in_turn(bounds)}."
        if others:
            yield f"{'That also' if least else 'A straight run'} rules out {_in_turn(others)}."

    def _too_long(self) -> Iterator[str]:
        for ball, (ending, *_) in self._by_ball(sunk=True).items():
            count = len(ending.shot.path)
            hole = f"Shot {ending.shot.arrow.word}, the ball on {ball} drops into the hole on {ending.shot.end}"
            yield f"{hole} at count {count}, so it is {'1' if count == 1 else f'at most {count}'}."

    def clause(self, found: NoShot, step: Step) -> str:
        return OneBall([step]).clause(found, step)

    @property
    def most_struck(self) -> int:
        return len(DIGITS) * self.most

    def telling(self) -> Telling:
        marks = (mark for found, step in self.told for mark in marks_of(endings_of(rolls_of(found, step)), step.before))
        balls = tuple(found.arrow.ball.cell for found in self.found)
        return Telling("", (Shade(balls, "focus"), *(mark for mark in marks if isinstance(mark, Trail | Stop))), balls)


def _in_turn(parts: list[str]) -> str:
    """A list of things that may be lists themselves."""
    *rest, last = parts
    joint = ";" if any("," in part for part in parts) else ","
    return f"{f'{joint} '.join(rest)}{joint} and {last}" if rest else last


class OneBall(Passage[NoShot | Clash]):
    """The digits that one ball's arrows rule out."""

    kinds = (NoShot, Clash)
    theme = BALLS
    most = 4
    panelled = True

    @classmethod
    def subject(cls, found: NoShot | Clash) -> Cell:
        return (found.arrows[0] if isinstance(found, Clash) else found.arrow).ball.cell

    @property
    def ball(self) -> Cell:
        return self.subject(self.found[0])

    @property
    def named(self) -> Group:
        left = self.after.alive & IN_CELL[self.ball]
        return left if size(left) == 1 and not self.steps[-1].contradiction else 0

    @property
    def weight(self) -> float:
        work = min(super().weight, 3) / 2 + len(self.steps)
        return work + 4 if self.named else work

    def joined(self, following: AnyPassage) -> AnyPassage | None:
        return Thinning.of(self, following)

    def title(self) -> str:
        return f"{self.ball} must be {self.after.digits(self.ball)[0]}" if self.named else f"Narrowing {self.ball}"

    def aim(self) -> str:
        ways = {found.arrow for found in self.found if isinstance(found, NoShot)}
        if len(ways) > 1 or any(isinstance(found, Clash) for found in self.found):
            return "A ball with several arrows has most to satisfy."
        return ""

    def text(self) -> str:
        left = self.after.digits(self.ball)
        narrowed = 1 < len(left) < FEW_LEFT and not self.steps[-1].contradiction
        leaves = f" That leaves {either(left)} for {self.ball}." if narrowed else ""
        if not self.steps[1:] and not self.named:
            return super().text() + leaves
        by_arrow: dict[str, list[tuple[NoShot, Step]]] = {}
        clashes = []
        for found, step in self.told:
            if isinstance(found, Clash):
                clashes.append(f"{capital(self._clash(found, step))}.")
            else:
                by_arrow.setdefault(found.arrow.direction.word, []).append((found, step))
        sentences = [self._opening(), *(f"Shot {way}, {fates(told)}." for way, told in by_arrow.items()), *clashes]
        if self.named:
            sentences.append(f"So {placements(self.named)}.")
        return " ".join(sentences) + leaves

    def _opening(self) -> str:
        held = self.before.digits(self.ball)
        if len(held) <= 6:
            return f"The ball on {self.ball} {'is down to' if len(held) <= FEW_LEFT else 'can be'} {either(held)}."
        gone = [digit for digit in DIGITS if digit not in held]
        anything = f"anything but {either(gone)}" if gone else "anything"
        return f"{self.ball} can still be {anything}."

    @staticmethod
    def _clash(found: Clash, step: Step, where: str = "") -> str:
        digit = found.rolls[0].digit
        here, there = (either(cells_in(stops & step.before.alive or stops)) for stops in found.stops)
        this, that = (arrow.direction.word for arrow in found.arrows)
        stops = f"would have to stop on {here} going {this}, and on {there} going {that}"
        return f"{a(digit)}{where} {stops}: two {digit}s in {either(found.houses())}"

    def clause(self, found: NoShot | Clash, step: Step) -> str:
        if isinstance(found, Clash):
            return self._clash(found, step, f" on {self.ball}")
        way = found.arrow.direction.word
        if found.broken and rolls_of(found, step)[1:]:
            return f"no digit left on {self.ball} has a shot {way}"
        return f"shot {way} from {self.ball}, {fates([(found, step)])}"

    def _panels(self, found: NoShot | Clash, step: Step) -> list[Inset]:
        """Each with a title that stands alone."""
        if isinstance(found, Clash):
            digits = [found.rolls[0].digit]
            way = "two arrows"
        else:
            digits = [roll.digit for roll in rolls_of(found, step)]
            way = found.arrow.direction.word
        [heading] = [mark.text for mark in step.gist.marks if isinstance(mark, Heading)] or [way]
        boards = [(heading, step.gist.marks), *((inset.title, inset.marks) for inset in step.gist.insets)]
        subject = f"{either(digits)} on {self.ball}"
        return [card(step, f"{subject}: {running_on(title)}", marks, self.before) for title, marks in boards]

    def cards(self) -> Iterator[Inset]:
        """A step is shown whole or not at all, and those that need most boards are left to their beats."""
        told = sorted(self.told, key=lambda each: isinstance(each[0], Clash))  # as the words have them
        panels = {found: self._panels(found, step) for found, step in told}
        while sum(map(len, panels.values())) > MOST_PANELS:
            del panels[max(panels, key=lambda found: (isinstance(found, NoShot), len(panels[found])))]
        return (panel for own in panels.values() for panel in own)


class Thinning(Passage[NoShot | Clash]):
    """Several balls each lose some digits, and none is settled."""

    theme = BALLS
    most = 12

    @staticmethod
    def of(this: AnyPassage, that: AnyPassage) -> "Thinning | None":
        steps = [*this.steps, *that.steps]
        alike = isinstance(that, OneBall) and not (this.named or that.named or steps[-1].contradiction)
        return Thinning(steps, this.ahead) if alike and len(steps) <= Thinning.most else None

    def joined(self, following: AnyPassage) -> AnyPassage | None:
        return Thinning.of(self, following)

    @property
    def weight(self) -> float:
        return min(1.5 + len(self.steps) / 2, 4)

    @property
    def _balls(self) -> list[Cell]:
        return list(dict.fromkeys(map(OneBall.subject, self.found)))

    def title(self) -> str:
        return f"Narrowing {listed(self._balls)}" if len(self._balls) <= 2 else "Every arrow needs a stop"

    def aim(self) -> str:
        return "Next, see what each arrow rules out."

    def text(self) -> str:
        """One or two show the way, and the rest are only listed."""
        told = self.steps if len(self.steps) <= IN_FULL else [self.shown()]
        sentences = [OneBall([step]).text() for step in told]
        losses: dict[Cell, list[str]] = {}
        for found, step in self.told:
            if step not in told:
                way = "two arrows" if isinstance(found, Clash) else found.arrow.direction.word
                digits = either(mark.digit for mark in candidates(step.struck))
                losses.setdefault(OneBall.subject(found), []).append(f"{digits} ({way})")
        if losses:
            others = [f"{ball} can't be {' or '.join(lost)}" for ball, lost in losses.items()]
            sentences.append(f"In the same way, {_in_turn(others)}.")
        return " ".join(sentences)

    def shown(self) -> Step:
        """The first that needs just one board."""
        return next((step for step in self.steps if not step.gist.insets), self.steps[0])

    @property
    def most_struck(self) -> int:
        return len(DIGITS) * self.most

    def telling(self) -> Telling:
        others = [step for step in self.steps if step is not self.shown() and len(self.steps) <= IN_FULL]
        cards = [panel for step in others for panel in OneBall([step]).cards()]
        balls = Telling("", (Shade(tuple(self._balls), "focus"),), tuple(self._balls), tuple(cards))
        told = together([self.shown().gist, balls])
        return told._replace(insets=told.insets[: MOST_PANELS - 1])

    def cards(self) -> Iterator[Inset]:
        return OneBall([self.shown()]).cards()
