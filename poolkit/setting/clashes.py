"""Why a puzzle has no solution: a few clues that clash, and a guide that argues from just those."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from poolkit.clues import Clue
from poolkit.grid import DIGITS, grid_of
from poolkit.pictures.scene import Strip
from poolkit.puzzle import Puzzle
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.sheet import Sheet
from poolkit.setting.plainness import Plainness
from poolkit.smt.prover import Prover
from poolkit.smt.solve import clash, demands
from poolkit.solves.guide.guide import Guide, guide
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import capital, counted, listed
from poolkit.support.groups import cleared_by, one, size, union

TELLING = 5  # seconds for each guide
WHOLE = 4  # beats: an argument this short is told in full
MOST_CELLS = 10  # whose pencil marks it spells out


def refuted(puzzle: Puzzle, deadline: Deadline) -> Guide | None:
    """The plainer of two guides: from all the clues, and from the fewest that still clash. None if both search."""
    first = _argued(puzzle, deadline)
    second = None
    with suppress(TimeoutError):
        suspects = _only(puzzle, cited(first), deadline) if first else puzzle
        fewest = _only(suspects, clash(suspects, deadline), deadline)
        second = _argued(fewest, deadline) if fewest != puzzle else None
    both = filter(None, (first, second))
    return min(both, key=lambda told: (Plainness.of(told), len(cited(told))), default=None)


def cited(why: Guide) -> tuple[Clue, ...]:
    """The clues that it rests on. A guide starts with the givens written in, so it does not cite those."""
    names = {name for beat in why for name in beat.cites}
    used = union(step.uses for beat in why for step in beat.deductions)
    clears = {cell: cleared_by(one(cell, digit)) & used for cell, digit in why.puzzle.fixed.items()}
    while any(clears.values()):
        cell = max(clears, key=lambda cell: size(clears[cell]))
        names.add(f"given {cell}")
        clears = {other: cleared & ~clears[cell] for other, cleared in clears.items()}
    return tuple(clue for clue in demands(why.puzzle) if clue.name in names)


def reason(why: Guide) -> str:
    """Every beat of a short argument. Of a long one, where it leads, and why that can't be."""
    last = why[-1]
    if len(why) <= WHOLE:
        beats = (" ".join([beat.text, *beat.outline()]) for beat in why)
        left = _left(last, why.board(0))
        return " ".join([f"The givens leave {left}.", *beats] if left else beats)
    left = _left(last, last.before)
    placed = len(last.before.grid) - len(why.puzzle.fixed)
    done = f"place {counted(placed, 'digit')}" if placed else "narrow the choices"
    lead_up = f"In {counted(len(why) - 1, 'beat')}, these clues {f'leave {left}' if left else done}"
    return f"{lead_up}. {last.text}"


def jotted(why: Guide) -> Iterator[str]:
    """For a report with no picture: the tables, cases and shots that the last beat points to."""
    last = why[-1]
    told = last.telling
    for jotting in told.jottings:
        if not isinstance(jotting, Strip):
            yield f"{jotting.title}:"
            yield from ("  " + ": ".join(filter(None, row)) for row in jotting.rows[1:])
    shots = [shot.telling.text for step in last.deductions for shot in step.findings[0].one_by_one(step.before)]
    if shots and "as shown" in last.text:
        yield "Every way, in turn:"
        yield from (f"  {shot}" for shot in shots)
    else:
        yield from (f"{capital(inset.title)}: {inset.verdict}." for inset in told.insets if inset.verdict)


def _left(beat: Beat, board: Sheet) -> str:
    """What is left in the cells of the beat's own clue that it reads, such as a ball: 'R4C5 only (2,7)'."""
    puzzle = board.book.puzzle
    clue = puzzle.clues.get(beat.deductions[-1].clue)
    cells = [cell for cell in clue.cells if cell in beat.knows] if clue and clue.rule != "sudoku" else []
    narrowed = [cell for cell in cells if cell not in puzzle.fixed and 0 < len(board.digits(cell)) < len(DIGITS)]
    if len(narrowed) > MOST_CELLS:
        return ""
    return listed((f"{cell} only ({','.join(map(str, board.digits(cell)))})" for cell in narrowed), most=MOST_CELLS)


def _argued(puzzle: Puzzle, deadline: Deadline) -> Guide | None:
    told = guide(puzzle, timeout=min(deadline.left(), TELLING), progress=False)
    return told if told.outcome == "contradiction" and not Plainness.of(told).searches else None


def _only(puzzle: Puzzle, clues: Collection[Clue], deadline: Deadline) -> Puzzle:
    """With the other clues off, if that still leaves no solution. A given may be needed to block Snooker's path."""
    others = [clue for clue in demands(puzzle) if clue not in clues]
    fewer = puzzle.without(*(clue.name for clue in others if clue.rule != "given"))
    givens = grid_of(puzzle.givens)
    barer = fewer.without(*(clue.name for clue in others if clue.rule == "given" and clue.cells[0] in givens))
    return next((trial for trial in (barer, fewer) if not Prover(trial, deadline).find()), puzzle)
