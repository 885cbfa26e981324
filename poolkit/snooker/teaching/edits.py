"""Every single change to a Snooker table."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise

from poolkit.edit import Edit, Odds, beside, swapped
from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, Cell, Direction, neighbours
from poolkit.puzzle import Draft, Puzzle
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import CAGES, WhiteStep
from poolkit.snooker.rule import Snooker
from poolkit.snooker.teaching.editing import READINGS, usual

Cells = tuple[Cell, ...]


def edits(puzzle: Puzzle) -> Iterator[Edit]:
    game = puzzle.rule(Snooker)
    for kind in (_layouts, _white_lines, _balls, _cages):
        yield from kind(puzzle, game)


def remarks(puzzle: Puzzle, timeout: float) -> Iterable[str]:
    return ()


def _layouts(puzzle: Puzzle, game: Snooker) -> Iterator[Edit]:
    with suppress(PuzzleError):  # the table has no middle
        laid = usual(game)
        if strays := {*laid.pockets} ^ {*game.pockets}:
            text = "put the pockets in their usual places"
            yield Edit(text, swapped(puzzle, game, laid), tuple(sorted(strays)), Odds.USUAL)
    on = game.exactly_three
    text = f"switch {'off' if on else 'on'} the reading '{READINGS['exactly_three']}'"
    yield Edit(text, swapped(puzzle, game, replace(game, exactly_three=not on)), (), Odds.FAIR, adds=not on)


def _white_lines(puzzle: Puzzle, game: Snooker) -> Iterator[Edit]:
    def drawn(lines: Iterable[Cells]) -> Draft:
        return swapped(puzzle, game, replace(game, white_lines=tuple(lines)))

    free = Cloth(game, puzzle.fixed).free
    pairs = (pair for pair in combinations(sorted(free), 2) if pair[1] in neighbours(pair[0]))
    unused = [pair for pair in pairs if WhiteStep(pair) not in game.white_steps]
    for a, b in unused:
        yield Edit(f"add a white line {a}-{b}", drawn([*game.white_lines, (a, b)]), (a, b), adds=True)
    for step in game.white_steps:
        if step.name in puzzle.off:
            continue
        others = [piece for line in game.white_lines for piece in _cut(line, step)]
        eased = drawn(others)
        yield Edit(f"leave out {step}", eased, step.cells, eased=eased)
        first, second = step.cells
        slid = [(first.step(way), second.step(way)) for way in Direction if not way.diagonal]
        for a, b in unused:
            if (a, b) in slid or a in step.cells or b in step.cells:
                cells = tuple(dict.fromkeys((*step.cells, a, b)))
                yield Edit(f"move {step} to {a}-{b}", drawn([*others, (a, b)]), cells, eased=eased)


def _cut(line: Cells, step: WhiteStep) -> list[Cells]:
    """What is left of the line without that step."""
    pieces = [line[:1]]
    for a, b in pairwise(line):
        if {a, b} == {*step.cells}:
            pieces.append(())
        pieces[-1] += (b,)
    return [piece for piece in pieces if len(piece) > 1]


def _balls(puzzle: Puzzle, game: Snooker) -> Iterator[Edit]:
    def spotted(moved: dict[str, Cell]) -> Draft:
        return swapped(puzzle, game, replace(game, balls=tuple((dict(game.balls) | moved).items())))

    for colour, spot in game.balls:
        for cell, odds in beside(spot):
            if cell not in puzzle.fixed:
                yield Edit(f"move {colour} from {spot} to {cell}", spotted({colour: cell}), (spot, cell), odds)
    for (one, here), (other, there) in combinations(game.balls, 2):
        yield Edit(f"swap {one} on {here} and {other} on {there}", spotted({one: there, other: here}), (here, there))


def _cages(puzzle: Puzzle, game: Snooker) -> Iterator[Edit]:
    if CAGES in puzzle.off:
        return
    eased = puzzle.without(CAGES)
    caged = {cell for cage in game.cages for cell in cage}
    for pocket in game.pockets:
        old = game.cage(pocket)
        rest = [cell for cell in old if cell != pocket]
        outside = [cell for cell in CELLS if cell not in caged and neighbours(cell) & {*old}]
        changes: dict[Cells, str] = {}
        for cell in outside:
            changes[cell,] = f"add {cell} to the cage at {pocket}"
        for cell in rest:
            changes[cell,] = f"leave {cell} out of the cage at {pocket}"
            for other in outside:
                if neighbours(other) & {*old} - {cell}:
                    changes[cell, other] = f"replace {cell} with {other} in the cage at {pocket}"
        for cells, text in changes.items():
            new = (*(cell for cell in old if cell not in cells), *(cell for cell in cells if cell not in old))
            cages = tuple(new if cage is old else cage for cage in game.cages)
            odds = Odds.LIKELY if len(old) == 1 else Odds.FAIR  # a pocket alone is seldom its whole cage
            yield Edit(text, swapped(puzzle, game, replace(game, cages=cages)), cells, odds, eased=eased)
