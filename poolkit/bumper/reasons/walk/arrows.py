"""Deductions from the arrows: each chooses among its shots."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from poolkit.bumper.balls import ENGLISH, Arrow, Ball
from poolkit.bumper.rack import Rack
from poolkit.bumper.reasons.walk.attempts import Attempts, bad_landing
from poolkit.bumper.shot import Aim, Shot
from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Choice, Deduction, Level, Obvious
from poolkit.support.groups import BROKEN, IN_CELL, Group, digits_in, one, pencil, singly, size, union


def pencil_in(game: Rack, book: Book) -> None:
    choices = [ShotChoice(book, game, arrow, shots) for arrow, shots in game.shots(book.puzzle.off).items()]
    for ball in game.balls:
        BadLandings(book, game, ball, union(choice.hopeless for choice in choices if choice.arrow.ball == ball))


class ShotChoice(Choice):
    level = Level.CLUE
    noun = "shot"
    clause = "2.3"

    def __init__(self, book: Book, game: Rack, arrow: Arrow, shots: list[Shot]) -> None:
        super().__init__(book, str(arrow), shots, "bumper.shot", arrow.name)
        self.game, self.arrow, self.shots = game, arrow, shots
        self.hopeless = book.group(shot for shot in shots if bad_landing(game, book.puzzle, shot))
        for shot in shots:
            for cell in (shot.start, shot.end):
                book.needs(book.group([shot]), one(cell, shot.length))

    def strike(self, alive: Group) -> Group:
        # A player does not wait for a hopeless shot to be crossed out before discounting it.
        gone = super().strike(alive & ~self.hopeless)
        return gone & IN_CELL[self.arrow.ball.cell] if alive & self.hopeless and gone != BROKEN else gone

    def premise(self, alive: Group, lost: Group, gone: Group) -> Group:
        return super().premise(alive & ~self.hopeless, lost, gone) | lost & self.hopeless

    def attempts(self, board: Board, digits: Group) -> list[Attempts]:
        return [Attempts(self.game, board, self.arrow, digit) for digit in digits_in(digits, self.arrow.ball.cell)]

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        cell = self.arrow.ball.cell
        if board.supposed_from and size(self.left(board)) == 1 and not self.left(board) & self.hopeless:
            yield from super().parts(board, gone)
            return
        alike: dict[object, list[Attempts]] = defaultdict(list)
        for attempts in self.attempts(board, gone):
            alike[attempts.likeness].append(attempts)
        for batch in sorted(alike.values(), key=lambda batch: len(batch[0].shots)):
            # Finish one ball before the next, each digit by its simplest arrow.
            effort = 100 * self.game.balls.index(self.arrow.ball) + len(batch[0].shots)
            yield self.found(board, "no_shot", pencil([cell], (attempts.digit for attempts in batch)), effort=effort)
        if gone := gone & ~IN_CELL[cell]:
            yield from (replace(part, level=max(part.level, Level.LOCKED)) for part in super().parts(board, gone))

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        shots = self.book.group(self.book.each(Shot, gone))
        if board.supposed_from and size(shots) > 1:
            shots = 0  # one link for them all
        for shot in singly(shots):
            yield self.found(board, "disagreement", shot, Level.CROSS, effort=size(self.left(board)))
        yield from super().closings(board, gone & ~shots)

    def facts(self, found: Deduction) -> Group:
        if found.how != "no_shot":
            return super().facts(found)
        return self.book.group(s for s in self.shots if one(s.start, s.length) & found.gone) & ~self.hopeless

    def citing(self, found: Deduction) -> Iterable[str]:
        if found.how not in ("no_shot", "impossible"):
            english = any(shot.aim is not Aim.CENTRE for shot in self.book.each(Shot, self.left(found.board)))
            return (*super().citing(found), *[ENGLISH] * (english and found.how in ("sure", "forced")))
        failed = self.attempts(found.board, found.gone & found.board.alive)
        return (*self.cites, *(clue for attempts in failed for clue in attempts.cites))


class BadLandings(Obvious):
    """Close the shots that would repeat a ball's digit where it may not repeat."""

    level = Level.LOCKED
    clause = "2.3"

    def __init__(self, book: Book, game: Rack, ball: Ball, hopeless: Group) -> None:
        super().__init__(book, hopeless, "bumper.own-house")
        self.ball = ball
        self.failures = {s: why for s in book.each(Shot, hopeless) if (why := bad_landing(game, book.puzzle, s))}

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        kinds = self.book.grouped(Shot, gone, lambda shot: [self.failures[shot].rule])
        for rule in ("bumper.own-house", "bumper.other-ball"):
            if kinds[rule]:
                yield self.found(board, "landings", kinds[rule], about=rule)

    def citing(self, found: Deduction) -> Iterable[str]:
        shots = self.book.each(Shot, found.gone)
        return (*(Arrow(self.ball, shot.arrow).name for shot in shots), *(self.failures[shot].clue for shot in shots))
