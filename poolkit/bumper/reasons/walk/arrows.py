"""Deductions from the arrows: each chooses among its shots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from poolkit.bumper.balls import ENGLISH, SET, Arrow
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.walk.attempts import Attempts, aims_table
from poolkit.bumper.reasons.walk.landings import OTHER_BALL, OWN_HOUSE, bad_landing, ends_by_length, panel_title
from poolkit.bumper.shot import Aim, Shot
from poolkit.engine.book import Board, Book
from poolkit.engine.choices import Choice, ChoiceDeduction, ClosedOptions, LastOption, NoOptionLeft, SureDigits
from poolkit.engine.clashes import clash, gathered
from poolkit.engine.moves import Deduction, Level
from poolkit.engine.phrases import cant, drawn
from poolkit.engine.reason import Reason, untangled
from poolkit.grid import Cell, shared_house
from poolkit.pictures.scene import Inset, Jotting, Mark, Ring, Shade
from poolkit.support.grammar import a, capital, counted, either
from poolkit.support.groups import BROKEN, IN_CELL, Group, cells_in, cleared_by, digits_in, one, pencil, singly, size

SUBTLEST_FIRST = ("bumper.shot", OTHER_BALL, OWN_HOUSE, "bumper.no-shot")


class ShotChoice(Choice):
    level = Level.CLUE
    cases_level = Level.LOCKED
    noun = "shot"
    clause = "2.3"

    def __init__(self, book: Book, game: Rack, arrow: Arrow, shots: list[Shot]) -> None:
        super().__init__(book, str(arrow), shots, "bumper.shot", arrow.name)
        self.game, self.arrow, self.shots = game, arrow, shots
        self.cell = arrow.ball.cell
        self.hopeless = book.group(shot for shot in shots if bad_landing(game, book.puzzle, shot))
        for shot in shots:
            for cell in (shot.start, shot.end):
                book.needs(book.group([shot]), one(cell, shot.length))

    def shots_left(self, board: Board) -> list[Shot]:
        return self.book.each(Shot, self.left(board))

    def attempts(self, board: Board, digits: Group) -> list[Attempts]:
        return [Attempts(self.game, board, self.arrow, digit) for digit in digits_in(digits, self.cell)]

    def clauses(self, found: Deduction) -> Iterator[str]:
        for attempts in self.attempts(found.board, found.gone & found.board.alive):
            yield from attempts.clauses

    def strike(self, alive: Group) -> Group:
        # A player does not wait for a hopeless shot to be crossed out before discounting it.
        gone = super().strike(alive & ~self.hopeless)
        if alive & self.hopeless and gone != BROKEN:
            return gone & IN_CELL[self.cell]
        return gone

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        return super().premise(alive & ~self.hopeless, lost, gone) | lost & self.hopeless

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        left = self.left(board)
        if board.supposed_from and size(left) == 1 and not left & self.hopeless:
            yield from super().parts(board, gone)
            return
        alike: dict[object, list[Attempts]] = defaultdict(list)
        for attempts in self.attempts(board, gone):
            alike[attempts.likeness].append(attempts)
        for batch in sorted(alike.values(), key=lambda batch: len(batch[0].shots)):
            digits = pencil([self.cell], (attempts.digit for attempts in batch))
            yield NoShot(self, board, digits, tuple(batch))
        if elsewhere := gone & ~IN_CELL[self.cell]:
            yield from super().parts(board, elsewhere)

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        shots = self.book.group(self.book.each(Shot, gone))
        if board.supposed_from and size(shots) > 1:
            shots = 0  # one link for them all
        for shot in singly(shots):
            yield ArrowsDisagree(self, board, shot)
        yield from super().closings(board, gone & ~shots)

    def link(self, board: Board, used: Group, sure: Group) -> Deduction:
        return LastShot(self, board, used | cleared_by(sure), used, placed=sure)

    def placing(self, board: Board, sure: Group) -> Deduction:
        return LastLanding(self, board, cleared_by(sure), placed=sure)

    def removing(self, board: Board, digits: Group) -> Deduction:
        return ShotsAgree(self, board, digits)

    def broken(self, board: Board) -> Deduction:
        return NoShotAtAll(self, board)

    def english(self, board: Board) -> list[str]:
        """That clue, if a surviving shot uses it."""
        return [ENGLISH] if any(shot.aim is not Aim.CENTRE for shot in self.shots_left(board)) else []

    def subject(self, board: Board) -> str:
        shots = self.shots_left(board)
        if len(shots) == 1:
            [shot] = shots
            english = "" if shot.aim is Aim.CENTRE else f", with {shot.aim} English (3.4)"
            return f"{self.name} has one shot left{english}: {counted(shot.length, 'cell')} to {shot.end}"
        landings = (f"{a(length)} on {either(ends)}" for length, ends in ends_by_length(shots).items())
        return f"{self.name} can only put {', or '.join(landings)}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        ends = (Ring(shot.end, shot.length, "focus") for shot in self.shots_left(board))
        return Shade((self.cell,), "focus"), *ends, *super().picture(board)

    def pencilled(self, board: Board) -> Group:
        return super().pencilled(board) | IN_CELL[self.cell]

    def jottings(self, board: Board, gone: Group) -> tuple[Jotting, ...]:
        """Where each aim lands, or why it can't, for each digit that the ball may hold."""
        tried = self.attempts(board, board.alive)
        if len(tried) > 4 or all(attempts.straight for attempts in tried):
            return ()
        return (aims_table(capital(self.name), tried),)


@dataclass(frozen=True)
class NoShot(Deduction):
    """The ball can't hold these digits, whose shots along one arrow all fail alike."""

    move: ShotChoice
    failed: tuple[Attempts, ...] = field(compare=False)  # for each digit

    @property
    def effort(self) -> int:
        """Finish one ball before the next, each digit by its simplest arrow."""
        ball = self.move.game.balls.index(self.move.arrow.ball)
        return 100 * ball + len(self.failed[0].shots)

    def clues(self) -> Iterable[str]:
        return (clue for attempts in self.failed for clue in attempts.cites)

    @property
    def facts(self) -> Group:
        its_shots = (shot for shot in self.move.shots if one(shot.start, shot.length) & self.gone)
        return self.book.group(its_shots) & ~self.move.hopeless

    @property
    def rule(self) -> str:
        """The step is named for the subtlest thing that it needs."""
        rules = {attempt.rule for attempts in self.failed for attempt in attempts.each}
        return min(rules, key=SUBTLEST_FIRST.index)

    def reason(self) -> Reason:
        arrow = self.move.arrow
        way = arrow.direction.word
        last = self.failed[-1]
        marks = last.marks()
        if len(self.failed) == 1:
            why = f"Rolling {counted(last.digit, 'cell')} {way}, {last.told()}"
        elif not last.straight:
            why = f"Rolling that far {way}, {last.told()}"
        else:
            ends: dict[str, list[Cell]] = defaultdict(list)
            for attempts in self.failed:
                only = attempts.each[0]
                ends[only.obstacle].append(only.shot.end)
                marks += only.marks
            stops = "; or on ".join(f"{either(cells)}, {obstacle}" for obstacle, cells in ends.items())
            why = f"Rolling {way}, it would stop on {stops}"
        digits = either(attempts.digit for attempts in self.failed)
        text = capital(f"{arrow.ball} can't be {digits}. {why}.")
        return Reason(self.rule, text, marks, self.move.clause, last.panels(), pencil=IN_CELL[self.move.cell])


@dataclass(frozen=True)
class LastShot(LastOption):
    move: ShotChoice

    def clues(self) -> Iterable[str]:
        return *super().clues(), *self.move.english(self.board)


@dataclass(frozen=True)
class LastLanding(SureDigits):
    move: ShotChoice
    rule = "bumper.last-shot"

    def clues(self) -> Iterable[str]:
        return *super().clues(), *self.move.english(self.board)


@dataclass(frozen=True)
class ShotsAgree(ChoiceDeduction):
    """Wherever the ball lands, these candidates of other cells go."""

    move: ShotChoice

    def reason(self) -> Reason:
        shots = self.move.shots_left(self.board)
        ends = {shot.end for shot in shots}
        lengths = {shot.length for shot in shots}
        losers = cells_in(self.struck)
        opening = self.opening()
        lost = cant(self.struck)
        house = shared_house(*ends, *losers)
        if house and len(lengths) == 1:
            return self.illustrated(f"{opening}. Each lands in {house}, so {lost}.", rule="bumper.landing-house")
        if len(losers) == 1 and ends == set(losers):
            return self.illustrated(f"{opening}. So {lost}.")
        why = "each shot fills the cell or puts that digit in sight of it"
        if any(region.clue == SET for region in self.book.between(self.left, self.struck)):
            why += ", or on another ball"
        return self.illustrated(f"{opening}. Whichever it is, {lost}: {why}.")


@dataclass(frozen=True)
class ArrowsDisagree(ClosedOptions):
    """One shot of another arrow would leave this arrow none."""

    move: ShotChoice

    def reason(self) -> Reason:
        book, cell = self.book, self.move.cell
        [other] = book.each(Shot, self.struck)
        mine = self.move.shots_left(self.board)
        making = ""
        if cell in (other.start, other.end):
            making = f"{cell} is {other.length} and "
            mine = [shot for shot in mine if shot.length == other.length]
        clashes = [clash(book, book.group([shot]), self.struck) for shot in mine]
        ends = either(dict.fromkeys(shot.end for shot in mine))
        why = f"landing on {ends} would put {gathered(clashes)}" if mine else f"it has no {other.length} left"
        supposing = f"If {other.claim}, {making}{self.move.name} has no shot"
        text = f"Two arrows disagree. {supposing}: {why}. So that shot is closed."

        supposed = Ring(other.start, other.length, "focus"), Ring(other.end, other.length, "focus")
        blocked = [Ring(shot.end, shot.length, "blocker") for shot in mine]
        panels = []
        for shot, ring, wrong in zip(mine, blocked, clashes, strict=True):
            marks = (*supposed, ring, *shot.marks(closed=True))
            panels.append(Inset(panel_title(shot), marks, str(wrong or "")))
        return Reason("bumper.two-arrows", text, (*supposed, *blocked, *other.marks()), self.move.clause, tuple(panels))


@dataclass(frozen=True)
class NoShotAtAll(NoOptionLeft):
    move: ShotChoice

    def clues(self) -> Iterable[str]:
        failed = self.move.attempts(self.board, self.board.alive)
        return *self.move.cites, *(clue for attempts in failed for clue in attempts.cites)

    def reason(self) -> Reason:
        move, board = self.move, self.board
        failed = move.attempts(board, board.alive)
        if len(failed) == 1:
            [only] = failed
            text = f"{move.arrow.ball} is {only.digit}, and has no shot {move.arrow.direction.word}: {only.told()}."
            return Reason(self.rule, capital(text), only.marks(), move.clause, only.panels(), pencil=IN_CELL[move.cell])
        table = move.jottings(board, self.gone)
        if not table:
            return super().reason()
        # The table has every shot, so none needs a panel.
        marks = untangled((*move.picture(board), *drawn(self.book, self.lost, closed=True))).marks
        return Reason(self.rule, capital(self.sentence()), marks, move.clause, (), table, move.pencilled(board))
