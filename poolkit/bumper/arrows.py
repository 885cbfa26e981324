"""Deductions from the arrows: each chooses among its shots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import cast

from poolkit.bumper.attempts import Attempts, doom
from poolkit.bumper.balls import SET, Arrow, Ball
from poolkit.bumper.rack import Rack
from poolkit.bumper.shot import Shot
from poolkit.engine.book import Board, Book
from poolkit.engine.groups import BROKEN, IN_CELL, Group, cells_in, digits_in, one, pencil, singly, size, union
from poolkit.engine.moves import Choice, Finding, Level, Move, Reason, clash
from poolkit.engine.phrases import cant, drawn
from poolkit.english import a, capital, counted, either, first_to_fit, listed
from poolkit.grid import shared_house
from poolkit.scene import Mark, Shade


def pencil_in(game: Rack, book: Book) -> None:
    choices = [ShotChoice(book, game, arrow, shots) for arrow, shots in game.shots(book.puzzle.off).items()]
    for ball in game.balls:
        BadLandings(book, game, ball, union(choice.doomed for choice in choices if choice.arrow.ball == ball))


def live_shots(board: Board, group: Group) -> list[Shot]:
    return cast(list[Shot], board.book.options(board.alive & group))


class ShotChoice(Choice):
    level = Level.CLUE
    noun = "shot"
    clause = "2.3"

    def __init__(self, book: Book, game: Rack, arrow: Arrow, shots: list[Shot]) -> None:
        super().__init__(book, str(arrow), shots, "bumper.shot", arrow.name)
        self.game, self.arrow = game, arrow
        self.doomed = book.group(shot for shot in shots if doom(game, book.puzzle, shot))
        for shot in shots:
            for cell in (shot.start, shot.end):
                book.needs(book.group([shot]), one(cell, shot.length))

    def strike(self, alive: Group) -> Group:
        # A player does not wait for a doomed shot to be crossed out before discounting it.
        gone = super().strike(alive & ~self.doomed)
        return gone & IN_CELL[self.arrow.ball.cell] if alive & self.doomed and gone != BROKEN else gone

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        return super().premise(alive & ~self.doomed, lost, gone) | lost & self.doomed

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        cell = self.arrow.ball.cell
        if board.supposed_from and size(self.left(board)) == 1 and not self.left(board) & self.doomed:
            yield from super().parts(board, gone)
            return
        alike: dict[object, list[Attempts]] = defaultdict(list)
        for digit in digits_in(gone, cell):
            attempts = Attempts(self.game, board, self.arrow, digit)
            alike[attempts.likeness].append(attempts)
        for batch in sorted(alike.values(), key=lambda batch: len(batch[0].shots)):
            # Finish one ball before the next, each digit by its simplest arrow.
            effort = 100 * self.game.balls.index(self.arrow.ball) + len(batch[0].shots)
            lost = pencil([cell], (attempts.digit for attempts in batch))
            yield Finding(Level.CLUE, lost, partial(Attempts.tell, batch), effort=effort)
        if gone := gone & ~IN_CELL[cell]:
            yield from (part._replace(level=max(part.level, Level.LOCKED)) for part in super().parts(board, gone))

    def subject(self, board: Board) -> str:
        shots = live_shots(board, self.options)
        if len(shots) == 1:
            [shot] = shots
            return f"{self.name} has one shot left: {shot.aim.phrase}, {counted(shot.length, 'cell')} to {shot.end}"
        stops = dict.fromkeys(f"{a(shot.length)} on {shot.end}" for shot in sorted(shots, key=lambda s: s.length))
        return f"{self.name} has {len(shots)} shots left, which put {either(stops, 6)}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        ends = tuple(shot.end for shot in live_shots(board, self.options))
        return Shade((self.arrow.ball.cell,), "focus"), Shade(ends), *super().picture(board)

    def tell_sure(self, board: Board, sure: Group) -> Reason:
        return super().tell_sure(board, sure)._replace(rule="bumper.last-shot")

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        shots = live_shots(board, self.options)
        house = shared_house(*(shot.end for shot in shots), *cells_in(gone))
        if house and len({shot.length for shot in shots}) == 1:
            text = f"{self.subject(board)}{self.since(board)}. Each lands in {house}, so {cant(gone)}."
            return self.reason(board, gone, text, rule="bumper.landing-house")
        if {shot.end for shot in shots} == set(cells_in(gone)) and len(cells_in(gone)) == 1:
            return self.reason(board, gone, f"{self.subject(board)}{self.since(board)}. So {cant(gone)}.")
        balls = any(region.clue == SET for region in self.book.between(self.left(board), gone))
        why = f"each shot fills the cell or puts that digit in sight of it{', or on another ball' * balls}"
        opening = f"{self.subject(board)}{self.since(board)}. Whichever it is, {cant(gone)}"
        return self.reason(board, gone, first_to_fit(f"{opening}: {why}.", f"{opening}."))

    def closings(self, board: Board, gone: Group) -> Iterator[Finding]:
        shots = self.book.group(option for option in self.book.options(gone) if isinstance(option, Shot))
        if board.supposed_from and size(shots) > 1:
            shots = 0  # one link for them all
        for shot in singly(shots):
            yield Finding(
                Level.CROSS, shot, partial(self.tell_disagreement, board, shot), effort=size(self.left(board))
            )
        yield from super().closings(board, gone & ~shots)

    def tell_disagreement(self, board: Board, gone: Group) -> Reason:
        [other] = live_shots(board, gone)
        same_ball = self.arrow.ball.cell in (other.start, other.end)
        mine = [shot for shot in live_shots(board, self.options) if not same_ball or shot.length == other.length]
        cases = (f"{s.length} to {s.end} would put {clash(self.book, self.book.group([s]), gone)}" for s in mine)
        making = f"{self.arrow.ball.cell} is {other.length} and " if same_ball else ""
        opening = f"Two arrows disagree. If {other.claim}, {making}{self.name} has no shot"
        why = listed(dict.fromkeys(cases), most=12) or f"it has no {other.length} left"
        text = first_to_fit(f"{opening}: {why}. So that shot is closed.", f"{opening}. So that shot is closed.")
        marks = (*other.marks(closed=True), *(mark for shot in mine for mark in shot.marks()))
        ends = Shade(tuple(shot.end for shot in mine)), Shade((other.start, other.end), "focus")
        return self.reason(board, gone, text, rule="bumper.two-arrows")._replace(marks=(*ends, *marks))

    def impossible(self, board: Board) -> Reason:
        reason = super().impossible(board)
        batch = [Attempts(self.game, board, self.arrow, digit) for digit in board.digits(self.arrow.ball.cell)]
        cites = (*reason.cites, *(clue for attempts in batch for clue in attempts.cites))
        if len(batch) != 1:
            return reason._replace(cites=cites)
        [only] = batch
        opening = capital(f"{self.arrow.ball} is {only.digit}, and has no shot {self.arrow.direction.word}")
        text = first_to_fit(f"{opening}: {only.aim_by_aim}.", f"{opening}: {only.in_short}.")
        return reason._replace(text=text, cites=cites, marks=only.marks)


class BadLandings(Move):
    """Close the shots that would repeat a ball's digit where it may not repeat."""

    level = Level.LOCKED
    follows = False

    def __init__(self, book: Book, game: Rack, ball: Ball, doomed: Group) -> None:
        super().__init__(book, doomed)
        self.game, self.ball = game, ball

    def strike(self, alive: Group) -> Group:
        return alive

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        for rule in ("bumper.own-house", "bumper.other-ball"):
            dooms = {shot: doom(self.game, self.book.puzzle, shot) for shot in live_shots(board, gone)}
            if clues := {shot: found.clue for shot, found in dooms.items() if found and found.rule == rule}:
                yield Finding(self.level, self.book.group(clues), partial(self.tell, rule, clues))

    def tell(self, rule: str, clues: dict[Shot, str]) -> Reason:
        lengths = sorted({shot.length for shot in clues})
        stops = "; ".join(f"{n} to {either(sorted({s.end for s in clues if s.length == n}), 4)}" for n in lengths)
        where = "in its own row, column or box" if rule == "bumper.own-house" else "on another ball, unless both are 5"
        text = f"{self.ball} can't stop {where}. That closes every shot that rolls {stops}."
        cites = (*(Arrow(self.ball, shot.arrow).name for shot in clues), *clues.values())
        ends = Shade(tuple(shot.end for shot in clues), "blocker")
        marks = (Shade((self.ball.cell,), "focus"), ends, *drawn(self.book, self.book.group(clues), closed=True))
        return Reason(rule, capital(text), cites, marks, "2.3")
