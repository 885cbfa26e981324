"""Where the shots stop."""

from collections.abc import Iterable, Iterator, Sequence

from poolkit.bumper.reasons.agreeing import ShotsAgree
from poolkit.bumper.reasons.arrows import AboutArrow, Landing, endings_of
from poolkit.bumper.reasons.boards import marks_of
from poolkit.bumper.reasons.endings import Ending, Roll
from poolkit.bumper.reasons.story.fates import rolls_of
from poolkit.bumper.shot import Aim
from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Label, Mark, Scene, Shade
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage, card
from poolkit.reasoning.phrases import homes
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.support.grammar import a, capital, either, in_words, listed
from poolkit.support.groups import cells_in, union

SHOTS = "the shots"
SHORT_SHOT = 1.6  # the effort of one that is played as soon as its ball is known
MOST_RIVALS = 3  # legal stops that are named
ON_A_BOARD = 2  # shots


def _working(found: AboutArrow, step: Step) -> list[Ending]:
    return [ending for ending in endings_of(rolls_of(found, step)) if ending.works(step.before.alive)]


def _rivals(roll: Roll, working: Sequence[Ending]) -> str:
    """Why its other legal stops won't do, if it has any."""
    stops = sorted({ending.shot.end for ending in roll.endings if ending.need and ending not in working})
    if len(stops) > MOST_RIVALS:
        return f", as none of its other {in_words(len(stops))} stops can take {a(roll.digit)}"
    return f", as {listed(stops)} can't take {a(roll.digit)}" if stops else ""


class Shots(Passage[Landing]):
    """Those of balls whose digits are known."""

    kinds = (Landing,)
    theme = SHOTS
    most = 4
    passes = 4

    @classmethod
    def eager(cls, found: Landing) -> bool:
        return bool(found.placed) and found.effort <= SHORT_SHOT

    @property
    def weight(self) -> float:
        return sum(0.4 if self.eager(found) else 2 for found in self.found)

    def title(self) -> str:
        balls = dict.fromkeys(f"the {found.rolls[0].digit}" for found in self.found)
        cells = {found.arrow.ball.cell for found in self.found}
        return f"Playing {listed(balls)} from {min(cells)}" if len(cells) == 1 else f"Playing {listed(balls)}"

    def lesson(self) -> str:
        if self.sequel:
            return ""
        return (
            "A known ball must stop on its own digit, along each of its arrows. "
            "We pass over stops in its own row, column or box, and, except for a 5, those on another ball."
        )

    def aim(self) -> str:
        return "" if self.sequel else "Other shots now have little choice."

    def text(self) -> str:
        sentences = []
        last = None
        for found, step in self.told:
            ball = found.arrow.ball.cell
            sentences.append(f"{capital(self._clause(found, step, again=ball == last))}.")
            last = ball
        return " ".join(sentences)

    def clause(self, found: Landing, step: Step) -> str:
        return self._clause(found, step, again=False)

    def _clause(self, found: Landing, step: Step, again: bool) -> str:
        [roll] = found.rolls
        ball = "it" if again else f"the {roll.digit} on {found.arrow.ball.cell}"
        way = found.arrow.direction.word
        working = _working(found, step)
        left = found.left(step.before)
        stops = either(cells_in(left))
        free = len(working) == len(roll.endings)
        if found.placed and free:
            return f"{ball} rolls {way} to put {a(roll.digit)} on {stops}"
        shot = f"shot {way}, {ball} {'stops' if free else 'can stop only'} on {stops}"
        aims = {ending.shot.aim for ending in working}
        if found.placed:
            english = f" ({aims.pop().phrase})" if len(aims) == 1 and Aim.CENTRE not in aims else ""
            return shot + english + _rivals(roll, working)
        if houses := homes(left, step.struck):
            return f"{shot}, so that is the {roll.digit} of {listed(houses)}"
        return f"{shot}, so {self.result(step)}"

    def outdated(self, later: Sheet) -> bool:
        """A choice of stops has been narrowed."""
        choices = union(found.left(step.before) for found, step in self.told if not found.placed)
        return bool(choices & (later.placed | ~later.alive))

    def scene(self, after: Sheet) -> Scene:
        first = self._parts()[0]
        return super().scene(first.after if first.outdated(after) else after)

    def sketch(self, found: Landing, step: Step) -> Iterable[Mark]:
        marks = marks_of(_working(found, step), step.before)
        yield from (mark for mark in marks if not isinstance(mark, Shade | Label))
        if not found.placed:
            yield from (Label(cell, "perhaps") for cell in cells_in(found.left(step.before)))

    def _parts(self) -> list["Shots"]:
        """Shots share a board unless they would run together."""
        boards: list[tuple[set[Cell], list[Step]]] = []
        for found, step in self.told:
            cells = {cell for ending in _working(found, step) for cell in ending.shot.path}
            clear = (board for board in boards if len(board[0] & cells) <= 1 and len(board[1]) < ON_A_BOARD)
            if board := next((each for each in clear if not Shots(each[1]).outdated(step.after)), None):
                board[0].update(cells)
                board[1].append(step)
            else:
                boards.append((cells, [step]))
        return [Shots(steps) for _, steps in boards]

    def _marks(self) -> Sequence[Mark]:
        return Shade(tuple(found.arrow.ball.cell for found in self.found), "focus"), *self.sketches()

    def _card(self) -> Inset:
        ways = listed(f"the {found.rolls[0].digit} {found.arrow.direction.word}" for found in self.found)
        return card(self.steps[-1], capital(ways), self._marks())

    def telling(self) -> Telling:
        if not self.steps[1:] and not self.steps[0].gist.insets:  # there is room for the ways that fail
            return self.steps[0].gist
        first, *rest = self._parts()
        return Telling("", tuple(first._marks()), (), tuple(part._card() for part in rest))

    def cards(self) -> Iterator[Inset]:
        return (part._card() for part in self._parts())


class AllShots(Passage[ShotsAgree]):
    """What an arrow's shots agree on, whichever digit its ball is."""

    kinds = (ShotsAgree,)
    theme = SHOTS

    def title(self) -> str:
        return f"Whatever {self.found[0].arrow.ball.cell} is"

    def clause(self, found: ShotsAgree, step: Step) -> str:
        rolls = rolls_of(found, step)
        first, *rest = (either(cells_in(roll.stops & step.before.alive)) for roll in rolls)
        stops = [f"{a(rolls[0].digit)} stops on {first}"]
        stops += (f"{a(roll.digit)} on {cells}" for roll, cells in zip(rolls[1:], rest, strict=True))
        way = f"shot {found.arrow.direction.word} from {found.arrow.ball.cell}"
        return f"{way}, {listed(stops)}, so in each case {self.result(step)}"

    def cards(self) -> Iterator[Inset]:
        [(found, step)] = self.told
        yield card(step, capital(step.name), marks_of(_working(found, step), step.before))
