"""What a player draws on a Bumper Pool board: one arrow's shots, tried against their own digits."""

from poolkit.board.entries import Entries, Note
from poolkit.bumper.balls import Arrow
from poolkit.bumper.reasons.boards import marks_of
from poolkit.bumper.reasons.endings import Roll, barred_ways, failing, roll
from poolkit.bumper.rule import BumperPool
from poolkit.errors import PuzzleError
from poolkit.grid import DIGITS, Cell, Direction
from poolkit.pictures.scene import Label, Scene
from poolkit.reasoning.sheet import Sheet
from poolkit.solves.standing import Standing
from poolkit.support.grammar import a, capital, counted, either, listed

PENS = {"shots": "Click a ball to try its shots, and again for its next arrow. A digit tries that length alone."}
DRAG = {"shots": "aim"}
TRIALS = ("shots",)  # pens whose drawing goes with the next move


def can_hold(entries: Entries) -> bool:
    """Whether the pen could have drawn these notes."""
    balls = entries.puzzle.rule(BumperPool).balls
    turns = [(ball.cell, ball.cell.step(arrow)) for ball in balls for arrow in ball.arrows]
    trials = [(Note("shots", turn, digit),) for turn in turns for digit in (0, *DIGITS)]
    return entries.notes in [(), *trials]


def drawn(entries: Entries, pen: str, cells: tuple[Cell, ...], way: Direction | None, digit: int) -> tuple[Note, ...]:
    """The notes after a click, a drag in some way, or a digit. A note holds a ball and the cell that it rolls to."""
    if digit:
        return tuple(note._replace(digit=0 if note.digit == digit else digit) for note in entries.notes)
    ball = next((ball for ball in entries.puzzle.rule(BumperPool).balls if ball.cell == cells[0]), None)
    if not ball:
        return ()
    if way and way not in ball.arrows:
        raise PuzzleError(f"That ball's arrows point {listed(arrow.word for arrow in ball.arrows)}.")
    turns = [(ball.cell, ball.cell.step(arrow)) for arrow in ([way] if way else ball.arrows)]
    shown = [n + 1 for n, turn in enumerate(turns) for note in entries.notes if note.cells == turn and not way]
    return tuple(Note(pen, turn) for turn in turns[max(shown, default=0) :][:1])


def shown(entries: Entries) -> Scene:
    """The marks and words that the notes add to the board."""
    if not entries.notes:
        return Scene()
    [(_, (start, ahead), digit)] = entries.notes
    game = entries.puzzle.rule(BumperPool)
    off = entries.puzzle.off
    arrows = (arrow for arrow in game.shots(off) if arrow.ball.cell == start)
    arrow = next((arrow for arrow in arrows if start.step(arrow.direction) == ahead), None)
    if not arrow:
        return Scene(caption="That arrow is switched off.")
    sheet = entries.standing().sheet
    if digit:
        return _one_length(arrow, roll(game, off, arrow, digit), sheet)
    return _every_length(arrow, [roll(game, off, arrow, length) for length in sheet.digits(start)], sheet)


def _one_length(arrow: Arrow, tried: Roll, sheet: Sheet) -> Scene:
    start, digit = arrow.ball.cell, tried.digit
    stops = dict.fromkeys(ending.shot.end for ending in tried.endings if ending.works(sheet.alive))
    failed = [ending for ending in tried.endings if not ending.works(sheet.alive)]
    opening = capital(f"{a(digit)} from {start} {arrow.direction.word}")
    words = [f"{opening} can stop on {either(stops)}." if stops else f"{opening} has no shot on your board."]
    if failed:
        words.append(f"{'Any other way, it' if stops else 'It'} would {failing(failed, sheet)}.")
    words += barred_ways([tried])
    if digit not in sheet.digits(start):
        words.append(f"{start} itself can't hold {digit} on your board.")
    clauses = (Label(hit.cell, hit.clause) for ending in tried.endings for hit in ending.shot.hits)
    return Scene((*marks_of(tried.endings, sheet), *clauses), caption=" ".join(words))


def _every_length(arrow: Arrow, rolls: list[Roll], sheet: Sheet) -> Scene:
    shots = [ending.shot for each in rolls for ending in each.endings if ending.works(sheet.alive)]
    lengths = f", of length {either(sorted({shot.length for shot in shots}))}" if shots else ""
    words = [f"{arrow.ball.cell} {arrow.direction.word}: {counted(len(shots), 'shot')} open{lengths}."]
    for each in rolls:
        if stops := dict.fromkeys(shot.end for shot in shots if shot.length == each.digit):
            words.append(f"{each.digit}: stops on {either(stops)}.")
        else:
            words.append(f"{each.digit}: it would {failing(each.endings, sheet)}.")
    return Scene(tuple(mark for shot in shots for mark in shot.marks()), caption="\n".join(words))


# For hints. A trial claims nothing, and no hint draws one.


def standing(entries: Entries) -> Standing:
    return entries.standing()


def written(entries: Entries, sheet: Sheet) -> tuple[Note, ...]:
    return ()
