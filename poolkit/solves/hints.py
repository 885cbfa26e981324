"""A hint is the next beat from the player's own board. It is drawn over their entries, and gives nothing else away."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import CELLS, Cell, digit_of, grid_of, shared_house
from poolkit.pictures.painter import every
from poolkit.pictures.scene import Dot, Scene, Shade, pointed_at
from poolkit.pictures.shown import Shown
from poolkit.puzzle import Puzzle
from poolkit.reasoning.step import Step
from poolkit.solves import mistakes
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.mistakes import Mistake
from poolkit.solves.onward import onward, until
from poolkit.solves.standing import Drawn, Standing, hindsight_of, unmarked
from poolkit.support.grammar import listed
from poolkit.support.groups import Group, cells_in

TIME_LIMIT = 60  # seconds, for one hint
MOST_NAMED = 4  # cells to look at
NO_SOLUTION = "This puzzle has no solution, so check its clues. poolkit.solve names those that clash."


@dataclass(frozen=True)
class Hint(Shown):
    text: str
    picture: Scene = field(repr=False)
    wrong: tuple[Cell, ...] = ()  # entries or pencil marks that cannot be right
    step: Step | None = field(default=None, repr=False)
    lead_up: tuple[Step, ...] = field(default=(), repr=False)  # steps that it rests on, and takes as done
    strays: tuple[Drawn, ...] = field(default=(), repr=False)  # drawing that cannot be right
    plays: bool = field(default=True, repr=False)  # whether its step has cases or links that add to its words

    def __str__(self) -> str:
        return self.text

    def scene(self) -> Scene:
        return replace(self.picture, title="Hint", caption=self.text)


def hint(
    puzzle: Puzzle,
    entries: str | Mapping[Cell, int] | Mapping[str, int],
    marks: Mapping[Cell, Iterable[int]] | Mapping[str, Iterable[int]],
    strength: int,
) -> Hint:
    """For a board of digits and pencil marks alone. It can hold no other note, so those are taken as written."""
    if strength not in (1, 2, 3):
        raise PuzzleError(f"A hint's strength is 1 (where), 2 (which rule) or 3 (the step), not {quoted(strength)}.")
    if not isinstance(marks, Mapping) or not all(isinstance(held, Iterable) for held in marks.values()):
        raise PuzzleError(f"Pencil marks are a dict such as {{'R1C1': [2, 5]}}, not {quoted(marks)}.")
    fixed = puzzle.fixed
    digits = {cell: digit for cell, digit in grid_of(entries).items() if fixed.get(cell) != digit}
    noted = {Cell.of(cell): tuple(digit_of(digit, cell) for digit in held) for cell, held in marks.items()}
    noted = {cell: held for cell, held in noted.items() if held and cell not in fixed and cell not in digits}
    found = _hint(Standing(puzzle, digits, noted), strength)
    if found.wrong and found.step and found.plays:  # there is no page here to play its links on
        return replace(found, text="\n".join([found.text, *found.step.outline()]))
    return found


def next_beat(standing: Standing, strength: int) -> Hint:
    """For a board that the hint may be written on, so none is given where none can be true."""
    if _hindsight(standing).doomed:
        return Hint(NO_SOLUTION, standing.scene())
    return _hint(standing, strength)


def strays(standing: Standing) -> tuple[Drawn, ...]:
    return mistakes.strays(standing, _hindsight(standing))


def _hindsight(standing: Standing) -> Hindsight:
    return hindsight_of(standing.puzzle).within(TIME_LIMIT)


def _hint(standing: Standing, strength: int) -> Hint:
    hindsight = _hindsight(standing)
    if mistake := mistakes.mistake(standing, hindsight):
        return _pointing(standing, mistake)
    showable = standing.writable & ~unmarked(standing.jotted)  # what is left out of a jotted cell needs no hint
    steps = until(onward(standing.sheet, hindsight, standing.prompts), _writes(showable))
    if not steps:
        if len(standing.sheet.grid) == len(CELLS):
            return Hint("Solved: every digit is right.", standing.scene())
        return Hint("No deduction is left. The puzzle has several solutions.", standing.scene())
    *lead_up, step = steps
    if strength == 3:
        return Hint(step.text, _over(standing, step), (), step, tuple(lead_up))
    cells = _where_to_look(step)
    house = shared_house(*cells) if len(cells) > 2 else None
    named = listed(cells) if len(cells) <= MOST_NAMED else "the shaded cells"
    text = f"Look at {house or named or 'the whole table'}."
    if strength == 2:
        text += f" Think about this: {step.name}."
    return Hint(text, standing.scene().marked(Shade(house.cells if house else cells)), (), step, tuple(lead_up))


def _writes(showable: Group) -> Callable[[Step], bool]:
    return lambda step: bool(step.contradiction or step.placed or step.struck & showable)


def _where_to_look(step: Step) -> tuple[Cell, ...]:
    """What the argument is about; or else where it writes."""
    finding = step.findings[0]
    focus = pointed_at(shade for shade in every(Shade, step.marks) if shade.tone == "focus")
    changed = set(step.before.scene().marks) ^ set(step.after.scene().marks)
    dotted = tuple(sorted({dot.cell for dot in every(Dot, changed)}))
    return focus or cells_in(finding.placed) or cells_in(finding.gone & step.struck) or dotted or step.evidence


def _over(standing: Standing, step: Step) -> Scene:
    return standing.under(step.scene(), step.after.placed & ~step.before.placed)


def _pointing(standing: Standing, mistake: Mistake) -> Hint:
    why = mistake.why
    step = why.steps[-1] if why.steps else None
    scene = _over(standing, why.pictured) if why.pictured else standing.scene()
    cells = (*mistake.cells, *(cell for stray in mistake.strays for cell in stray.cells))
    scene = scene.marked(*why.marks, Shade(cells, "blocker"))
    # Steps that lead up to the reason have a line each, so the first must not pass for the reason itself.
    text = (" " if why.later or len(why.steps) < 2 else "\n").join([mistake.opening, why.text])
    return Hint(text, scene, mistake.cells, step, why.steps[:-1], mistake.strays, why.has_links)
