"""A hint from the user's own position."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from poolkit.engine import direct
from poolkit.engine.book import Board
from poolkit.engine.groups import ALL_DIGITS, Group, cells_in, cleared_by, entered, pencil, union
from poolkit.engine.step import Step
from poolkit.english import either, listed
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CELLS, Cell, Grid, digit_of, grid_of, shared_house
from poolkit.pictures.shown import Shown
from poolkit.scene import Scene, Shade
from poolkit.smt.prover import Deadline, Prover
from poolkit.walk import why_not
from poolkit.walk.record import Record


@dataclass(frozen=True)
class Hint(Shown):
    text: str
    picture: Scene = field(repr=False)
    wrong: tuple[Cell, ...] = ()  # entries or pencil marks that cannot be right
    step: Step | None = field(default=None, repr=False)
    lead_up: tuple[Step, ...] = field(default=(), repr=False)  # earlier steps that only close shots, pots or routes

    def __str__(self) -> str:
        return self.text

    def scene(self) -> Scene:
        return replace(self.picture, title="Hint", caption=self.text)


def hint(
    walk: Record,
    entries: str | Mapping[Cell, int] | Mapping[str, int],
    marks: Mapping[Cell, Iterable[int]] | Mapping[str, Iterable[int]],
    strength: int,
) -> Hint:
    if strength not in (1, 2, 3):
        raise PuzzleError(f"A hint's strength is 1 (where), 2 (which rule) or 3 (the step), not {quoted(strength)}.")
    if not isinstance(marks, Mapping) or not all(isinstance(held, Iterable) for held in marks.values()):
        raise PuzzleError(f"Pencil marks are a dict such as {{'R1C1': [2, 5]}}, not {quoted(marks)}.")
    fixed = walk.puzzle.fixed
    digits = {cell: digit for cell, digit in grid_of(entries).items() if fixed.get(cell) != digit}
    noted = {Cell.of(cell): tuple(digit_of(digit, cell) for digit in held) for cell, held in marks.items()}
    claims = {cell: held for cell, held in noted.items() if held and cell not in fixed}
    claims |= {cell: (digit,) for cell, digit in digits.items()}
    own = replace(walk.puzzle.scene(), digits={c: d for c, d in digits.items() if c not in fixed})
    own = replace(own, pencil={cell: held for cell, held in claims.items() if cell not in digits})
    if mistake := _mistake(walk, digits, claims, own):
        return mistake

    start = walk.board(0)
    placed = start.placed | entered(digits)
    crossed_out = union(pencil([cell]) & ~pencil([cell], held) for cell, held in claims.items())
    step, lead_up = _next(walk, start.after(cleared_by(placed) | crossed_out, placed))
    if not step:
        done = len(digits) + len(fixed) == len(CELLS)
        return Hint("Solved: every digit is right." if done else f"No deduction is left. {walk.ending}", own)
    cells = tuple(cell for cell, _ in step.placed) or cells_in(step.before.alive & ~step.after.alive) or step.evidence
    house = shared_house(*cells) if len(cells) > 1 else None
    text = f"Look at {house or listed(cells, most=4)}." + (f" Think about {step.name}." if strength == 2 else "")
    if strength < 3:
        return Hint(
            text, replace(own, marks=(*own.marks, Shade(house.cells if house else cells, "focus"))), (), step, lead_up
        )
    return Hint(step.text, step.scene(), (), step, lead_up)


def _mistake(walk: Record, digits: Grid, claims: Mapping[Cell, tuple[int, ...]], own: Scene) -> Hint | None:
    def pointing(text: str, *cells: Cell, step: Step | None = None) -> Hint:
        return Hint(text, replace(own, marks=(*own.marks, Shade(cells, "blocker"))), cells, step)

    end = walk.board()
    for cell, held in claims.items():
        if walk.outcome == "contradiction" or set(held) & set(end.digits(cell)):
            continue
        if cell not in digits:
            return pointing(f"Check your pencil marks in {cell}: it can't be {either(held)}.", cell)
        # The plainest reason is a clash with a given, or with an entry that is right.
        right = {**walk.puzzle.fixed, **{c: d for c, d in digits.items() if end.digits(c) == (d,)}}
        if other := next((c for c, d in right.items() if d == digits[cell] and c.sees(cell)), None):
            return pointing(f"{cell} can't be {digits[cell]}: {shared_house(cell, other)} has one on {other}.", cell)
        answer = why_not.ask(walk, cell, digits[cell], 0)
        return replace(
            pointing(f"{cell} can't be {digits[cell]}. {answer.text}", cell, step=answer.step), picture=answer.picture
        )
    if walk.outcome == "stalled" and claims:
        # With several solutions, entries that are each possible may not go together.
        prover, so_far = Prover(walk.puzzle, Deadline(60)), {}
        if not prover.find(prover.z.all(prover.z.among(*claim) for claim in claims.items())):
            for cell, held in claims.items():
                so_far[cell] = prover.z.among(cell, held)
                if not prover.find(prover.z.all(so_far.values())):
                    return pointing(
                        f"A search by Z3 finds no solution with {either(held)} in {cell} and your other entries.", cell
                    )
    return None


def _next(walk: Record, board: Board) -> tuple[Step | None, tuple[Step, ...]]:
    """The next step that changes a digit, and the steps that prepare it."""

    def news(step: Step) -> Group:
        return board.alive & ALL_DIGITS & ~step.after.alive | step.after.placed & ~board.placed

    # Shots and routes can't be pencilled in, so grant those that the walk closes with what the user has.
    known = list(takewhile(lambda step: not (news(step) or step.contradiction), walk))
    here = walk.board(len(known)).after(~board.alive, board.placed)
    found = direct.contradiction(here) or direct.best(here)
    step = Step.of(found) if found else None
    if not step or not (news(step) or step.contradiction):
        step = walk[len(known)] if len(known) < len(walk) else None
    lead_up = takewhile(lambda step: not (step.removed or step.placed), reversed(known))
    return step, tuple(lead_up)[::-1]
