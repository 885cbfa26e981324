"""The moves that a guide adds for Bumper Pool: a ball as a whole, and where its shots land."""

from collections.abc import Iterable, Iterator

from poolkit.bumper.balls import ENGLISH, SET, Ball
from poolkit.bumper.reasons.walk.arrows import ShotChoice
from poolkit.bumper.reasons.walk.attempts import Attempts
from poolkit.bumper.shot import Aim, Shot
from poolkit.engine.book import Board, Book
from poolkit.engine.looks import Look
from poolkit.engine.moves import Deduction, Move
from poolkit.grid import DIGITS
from poolkit.support.groups import (
    ALL_DIGITS,
    BROKEN,
    IN_CELL,
    Group,
    cleared_by,
    digits_in,
    pencil,
    singly,
    size,
    union,
    within,
)

BALLS, SHOTS = "The balls", "Following the shots"


def pencil_in(book: Book, balls: Iterable[Ball]) -> None:
    arrows = book.moves_of(ShotChoice)
    book.looks += (Look(move, 14, "the ball set", BALLS, ALL_DIGITS) for move in book.moves if move.cites == (SET,))
    for ball in balls:
        if own := [arrow for arrow in arrows if arrow.arrow.ball == ball]:
            book.looks.append(Look(BallDigit(book, ball, own), 24, "what the arrows allow", BALLS))
    for arrow in arrows:
        book.looks.append(Look(Landing(arrow), 10, "where the shots land", SHOTS, whole=BROKEN))
        ball = arrow.arrow.ball
        book.looks.append(Look(arrow, 26, str(ball), SHOTS, ALL_DIGITS & ~IN_CELL[ball.cell], several=True, most=4))


class BallDigit(Move):
    """All that a ball's arrows say about its digit: each needs a shot, and their landings must go together."""

    follows = False
    clause = "2.3"

    def __init__(self, book: Book, ball: Ball, arrows: list[ShotChoice]) -> None:
        super().__init__(book, union(arrow.options for arrow in arrows), "bumper.shot")
        self.ball, self.arrows = ball, arrows
        self.lengths = book.grouped(Shot, self.watch, lambda shot: [shot.length])

    def quarrel(self, shots: Group) -> tuple[ShotChoice, ShotChoice] | None:
        """Two arrows that each have some of these shots, of which no two go together."""
        for n, this in enumerate(self.arrows):
            for that in self.arrows[:n]:
                mine, other = shots & this.options, shots & that.options
                if mine and other and within(other, self.book.excluded_in_turn(mine)):
                    return that, this
        return None

    def strike(self, alive: Group) -> Group:
        def fails(shots: Group) -> bool:
            return not all(shots & arrow.options for arrow in self.arrows) or bool(self.quarrel(shots))

        return pencil([self.ball.cell], (digit for digit in DIGITS if fails(alive & self.lengths[digit])))

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        """`about` holds the digits that each arrow rules out, the strongest arrow first, and then the quarrels."""
        cell, blamed = self.ball.cell, {}
        unblamed = set(digits_in(gone, cell))
        lacks = {a: {d for d in unblamed if not board.alive & self.lengths[d] & a.options} for a in self.arrows}
        while unblamed & set().union(*lacks.values()):
            arrow = max(lacks, key=lambda a: (len(lacks[a] & unblamed), -size(a.options)))
            blamed[arrow] = sorted(lacks[arrow] & unblamed)
            unblamed -= lacks[arrow]
        quarrels = {digit: self.quarrel(board.alive & self.lengths[digit]) for digit in sorted(unblamed)}
        left = board.alive & IN_CELL[cell] & ~gone
        sure = left if size(left) == 1 else 0
        yield self.found(board, "digits", gone | cleared_by(sure), placed=sure, about=(blamed, quarrels))

    def pieces(self, found: Deduction) -> list[Group]:
        """Arrow by arrow, or else digit by digit."""
        blamed, quarrels = found.about
        shares = [pencil([self.ball.cell], digits) for digits in (*blamed.values(), quarrels) if digits]
        return shares if len(shares) > 1 else list(singly(shares[0]))

    def tried(self, found: Deduction) -> list[tuple[ShotChoice, int]]:
        blamed, quarrels = found.about
        return [*((a, d) for a in blamed for d in blamed[a]), *((a, d) for d in quarrels for a in quarrels[d])]

    def facts(self, found: Deduction) -> Group:
        shots = union(arrow.options & self.lengths[digit] for arrow, digit in self.tried(found))
        return found.board.dead & (shots | (IN_CELL[self.ball.cell] if found.placed else 0))

    def clauses(self, found: Deduction) -> Iterable[str]:
        tried = (Attempts(arrow.game, found.board, arrow.arrow, digit) for arrow, digit in self.tried(found))
        return (number for attempts in tried for number in attempts.clauses)

    def citing(self, found: Deduction) -> Iterable[str]:
        yield from (clue for arrow, _ in self.tried(found) for clue in arrow.cites)
        yield from self.houses(found)
        for digit, (this, that) in found.about[1].items():
            for shot in singly(found.board.alive & self.lengths[digit] & this.options):
                others = found.board.alive & self.lengths[digit] & that.options
                yield from (region.clue for region in self.book.between(shot, others))


class Landing(Move):
    """An arrow whose shots all stop on one cell with one digit."""

    follows = False
    clause = "2.3"

    def __init__(self, arrow: ShotChoice) -> None:
        super().__init__(arrow.book, arrow.options, "bumper.last-shot", *arrow.cites)
        self.arrow = arrow

    def strike(self, alive: Group) -> Group:
        stops = {(shot.end, shot.length) for shot in self.book.each(Shot, alive)}
        return cleared_by(self.book.held(alive)) if len(stops) == 1 else 0

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        sure = self.book.held(board.alive & self.watch) & ~board.placed
        yield self.found(board, "lands", cleared_by(sure), placed=sure)

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & self.watch

    def clauses(self, found: Deduction) -> Iterable[str]:
        return (number for tried in self.arrow.attempts(found.board, found.board.alive) for number in tried.clauses)

    def citing(self, found: Deduction) -> Iterable[str]:
        english = all(shot.aim is not Aim.CENTRE for shot in self.book.each(Shot, found.board.alive & self.watch))
        return (*self.cites, *[ENGLISH] * english, *self.houses(found))
