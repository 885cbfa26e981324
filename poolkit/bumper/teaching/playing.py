"""What a player draws on a Bumper Pool board: one arrow's shots, tried against their own digits."""

from poolkit.board.entries import Entries, Note
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Shot
from poolkit.bumper.teaching.trial import clash
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction
from poolkit.pictures.scene import Label, Mark, Scene
from poolkit.support.grammar import counted, either, listed

PENS = {"shots": "Click a ball to try its shots, and again for its next arrow. A digit tries that length alone."}
DRAG = "aim"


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
    every = entries.puzzle.rule(BumperPool).shots(entries.puzzle.off)
    [arrow] = [arrow for arrow in every if arrow.ball.cell == start and start.step(arrow.direction) == ahead]
    shots = [shot for shot in every.get(arrow, ()) if shot.length in ([digit] if digit else entries.may_hold(start))]
    open_shots = [shot for shot in shots if not _hindrance(entries, shot)]
    words = [f"{start} {arrow.direction.word}: {counted(len(open_shots), 'shot')} open on your board."]
    for length in sorted({shot.length for shot in open_shots}):
        words.append(f"{length}: stops on {either(dict.fromkeys(s.end for s in open_shots if s.length == length))}.")
    marks: list[Mark] = [mark for shot in open_shots for mark in shot.marks()]
    for shot in (shot for shot in shots if digit and shot not in open_shots):
        marks += shot.marks(closed=True)
        words.append(f"Not {shot.end}: {_hindrance(entries, shot)}.")
    marks += [Label(hit.cell, hit.clause) for shot in shots for hit in shot.hits if digit]
    return Scene(tuple(marks), caption="\n".join(dict.fromkeys(words)))


def _hindrance(entries: Entries, shot: Shot) -> str:
    barred = [cell for cell in (shot.start, shot.end) if shot.length not in entries.may_hold(cell)]
    return clash(shot) or (f"{barred[0]} can't hold {shot.length} on your board" if barred else "")
