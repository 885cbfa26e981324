"""A hint from where the player stands. It is drawn over their own entries, and gives nothing else away."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from poolkit.engine import direct, whatif
from poolkit.engine.book import Board
from poolkit.engine.moves import Deduction
from poolkit.engine.step import Step
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CELLS, Cell, Grid, digit_of, grid_of, shared_house
from poolkit.pictures.scene import Ring, Scene, Shade
from poolkit.pictures.shown import Shown
from poolkit.smt.prover import Prover
from poolkit.solves.record import Steps
from poolkit.solves.why_not import reaching, refuted, with_links
from poolkit.support.deadline import Deadline
from poolkit.support.grammar import either, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, cleared_by, entered, pencil, union

FURTHEST = 60  # deductions to look ahead for the reason why an entry is wrong
Marks = Mapping[Cell, tuple[int, ...]]


@dataclass(frozen=True)
class Hint(Shown):
    text: str
    picture: Scene = field(repr=False)
    wrong: tuple[Cell, ...] = ()  # entries or pencil marks that cannot be right
    step: Step | None = field(default=None, repr=False)
    lead_up: tuple[Step, ...] = field(default=(), repr=False)  # steps that it rests on, which the board can't show

    def __str__(self) -> str:
        return self.text

    def scene(self) -> Scene:
        return replace(self.picture, title="Hint", caption=self.text)


def hint(
    walk: Steps,
    entries: str | Mapping[Cell, int] | Mapping[str, int],
    marks: Mapping[Cell, Iterable[int]] | Mapping[str, Iterable[int]],
    strength: int,
    jotted: Collection[Cell] = (),
) -> Hint:
    """A cell's marks are all that it may hold, unless it is `jotted`: then they are neither a mistake nor a reason."""
    if strength not in (1, 2, 3):
        raise PuzzleError(f"A hint's strength is 1 (where), 2 (which rule) or 3 (the step), not {quoted(strength)}.")
    if not isinstance(marks, Mapping) or not all(isinstance(held, Iterable) for held in marks.values()):
        raise PuzzleError(f"Pencil marks are a dict such as {{'R1C1': [2, 5]}}, not {quoted(marks)}.")
    fixed = walk.puzzle.fixed
    digits = {cell: digit for cell, digit in grid_of(entries).items() if fixed.get(cell) != digit}
    noted = {Cell.of(cell): tuple(digit_of(digit, cell) for digit in held) for cell, held in marks.items()}
    noted = {cell: held for cell, held in noted.items() if held and cell not in fixed and cell not in digits}
    claims = _as_marks(digits) | {cell: held for cell, held in noted.items() if cell not in jotted}
    written = {cell: digit for cell, digit in digits.items() if cell not in fixed}
    own = replace(walk.puzzle.scene(), digits=written, pencil=noted)
    if mistake := _mistake(walk, digits, claims, own) or _no_fit(walk, claims, own):
        return mistake

    unmarked = _unmarked(noted)
    onward = _onward(walk, _standing(walk, digits, claims))

    def is_news(found: Deduction) -> bool:
        removed = found.gone & found.board.alive & ALL_DIGITS
        return bool(found.placed or removed & ~unmarked)

    steps = _until(onward, is_news)
    if not steps:
        done = len(digits) + len(fixed) == len(CELLS)
        return Hint("Solved: every digit is right." if done else f"No deduction is left. {walk.ending}", own)
    *lead_up, step = steps
    if strength == 3:
        return Hint(step.text, _over(own, step), (), step, tuple(lead_up))
    filled = tuple(cell for cell, _ in step.placed)
    cells = filled or cells_in(step.before.alive & ~step.after.alive) or step.evidence
    house = shared_house(*cells) if len(cells) > 1 else None
    text = f"Look at {house or listed(cells, most=4)}."
    if strength == 2:
        text += f" Think about {step.name}."
    return Hint(text, own.marked(Shade(house.cells if house else cells)), (), step, tuple(lead_up))


def _as_marks(digits: Grid) -> dict[Cell, tuple[int, ...]]:
    return {cell: (digit,) for cell, digit in digits.items()}


def _unmarked(marks: Marks) -> Group:
    return union(pencil([cell]) & ~pencil([cell], held) for cell, held in marks.items())


def _standing(walk: Steps, digits: Grid, claims: Marks) -> Board:
    start = walk.board(0)
    placed = start.placed | entered(digits)
    return start.after(cleared_by(placed) | _unmarked(claims), placed)


def _onward(walk: Steps, board: Board) -> Iterator[Deduction]:
    """The easiest deductions from this board on. Where there is none, the walk has found the way."""
    steps = iter(walk)
    while not (found := direct.contradiction(board)):
        if not (found := direct.best(board)):
            step = next((step for step in steps if step.struck & board.alive or step.contradiction), None)
            if not step:
                return
            retold = whatif.refute(board, step.struck & board.alive) if step.chain else None
            found = retold or step.deduction
            if step.contradiction:
                break
        yield found
        board = board.after(found.gone, found.placed)
    yield found


def _until(onward: Iterable[Deduction], wanted: Callable[[Deduction], bool]) -> list[Step]:
    """The first deduction that is wanted, after just those that it rests on."""
    passed: list[Deduction] = []
    for found in onward:
        if wanted(found):
            kept, facts = [found], found.facts
            for earlier in reversed(passed):
                if facts & earlier.board.alive & ~earlier.after.alive:
                    kept.insert(0, earlier)
                    facts |= earlier.facts
            return [Step.of(one) for one in kept]
        passed.append(found)
    return []


def _over(own: Scene, step: Step) -> Scene:
    """The step's marks on the player's board. A digit that it finds is ringed, and left for the player to write."""
    told = step.scene()
    found = [Ring(cell, digit, "focus") for cell, digit in step.placed]
    struck = () if found else tuple(candidates(step.struck))
    rings = (mark[:2] for mark in (*step.marks, *found) if isinstance(mark, Ring))
    read = (used for used in told.used or () if used in step.before)
    marks = dict(own.pencil)
    for cell, digit in (*rings, *struck, *read):
        if cell not in own.digits and cell not in own.givens:
            marks[cell] = tuple(sorted({*marks.get(cell, ()), digit}))
    drawn = (*own.marks, *step.marks, *found)
    return replace(own, marks=drawn, pencil=marks, struck=struck, insets=told.insets, jottings=told.jottings)


def _pointing(own: Scene, text: str, cell: Cell, step: Step | None = None) -> Hint:
    return Hint(text, own.marked(Shade((cell,), "blocker")), (cell,), step)


def _mistake(walk: Steps, digits: Grid, claims: Marks, own: Scene) -> Hint | None:
    end = walk.board()
    wrong = [cell for cell, held in claims.items() if not set(held) & set(end.digits(cell))]
    if not wrong or walk.outcome == "contradiction":
        return None
    right = {cell: digit for cell, digit in digits.items() if end.digits(cell) == (digit,)}
    for cell in (cell for cell in wrong if cell in digits):
        if cell in own.givens:
            return _pointing(own, f"{cell} can't be {digits[cell]}: it is given as {own.givens[cell]}.", cell)
        for other, digit in {**own.givens, **right}.items():
            if digit == digits[cell] and other.sees(cell):
                text = f"{cell} can't be {digit}: {shared_house(cell, other)} has one on {other}."
                return _pointing(own.marked(Ring(other, digit)), text, cell)
    cell = wrong[0]
    if cell not in digits:
        return _pointing(own, f"Check your pencil marks in {cell}: it can't be {either(claims[cell])}.", cell)
    return _why_wrong(walk, _standing(walk, right, _as_marks(right)), cell, digits[cell], own)


def _why_wrong(walk: Steps, board: Board, cell: Cell, digit: int, own: Scene) -> Hint:
    """The shortest reason against an entry, from the board that the right entries make."""
    entry = pencil([cell], [digit])
    opening = f"{cell} can't be {digit}."
    at_once = refuted(board, entry)
    supposed = whatif.refute(board, entry)
    reasons = [[Step.of(found)] for found in (supposed, at_once) if found]
    if not at_once or at_once.links:
        ahead = islice(_onward(walk, board), FURTHEST)
        reasons.append(_until(ahead, lambda found: not found.after.alive & entry))
    steps = min(filter(None, reasons), key=lambda steps: _sentences(steps) + _spoilt(steps), default=[])
    if not steps or _sentences(steps) > whatif.SHORT:
        closer = next(step for step in walk if not step.after.alive & entry)
        how = "A search by Z3" if closer.kind == "search" else "Only the full solve"
        return _pointing(own, f"{opening} {how} shows it: there is no short reason from here yet.", cell, closer)
    *earlier, last = steps
    ending, _ = reaching(last, entry)
    lines = [] if opening in ending else [opening]
    lines += [with_links(step.text, step) for step in earlier]
    lines.append(with_links(ending, last))
    return _pointing(_over(own, last), "\n".join(lines), cell, last)


def _sentences(steps: list[Step]) -> int:
    return sum(len(step.chain) or 1 for step in steps)


def _spoilt(steps: list[Step]) -> int:
    """A digit that a reason gives away costs as much as two sentences."""
    return 2 * sum(len(step.placed) for step in steps)


def _no_fit(walk: Steps, claims: Marks, own: Scene) -> Hint | None:
    """With several solutions, entries that are each possible may not go together."""
    if walk.outcome != "stalled":
        return None
    end = walk.board()
    claims = {cell: held for cell, held in claims.items() if not set(held).issuperset(end.digits(cell))}
    if not claims:
        return None
    prover = Prover(walk.puzzle, Deadline(60))
    so_far = {}
    if not prover.find(prover.z.all(prover.z.among(*claim) for claim in claims.items())):
        for cell, held in claims.items():
            so_far[cell] = prover.z.among(cell, held)
            if not prover.find(prover.z.all(so_far.values())):
                text = f"A search by Z3 finds no solution with {either(held)} in {cell} and your other entries."
                return _pointing(own, text, cell)
    return None
