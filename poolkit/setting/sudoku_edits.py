"""Every single change to the givens, lines and killer cages, which any puzzle may have."""

from collections.abc import Iterator
from dataclasses import replace

from poolkit.edit import Edit, Odds, beside, swapped
from poolkit.grid import CELLS, DIGITS, Candidate, Cell, Direction, Grid, grid_of, grid_text, neighbours, straight
from poolkit.puzzle import Draft, Puzzle
from poolkit.sudoku import Killer, Renban
from poolkit.sudoku.lines import Line

Cells = tuple[Cell, ...]


def edits(puzzle: Puzzle) -> Iterator[Edit]:
    for rule in puzzle.rules:
        if isinstance(rule, Line) and rule.name not in puzzle.off:
            yield from _line(puzzle, rule)
        elif isinstance(rule, Killer) and rule.name not in puzzle.off:
            yield from _cage(puzzle, rule)
    yield from _givens(puzzle)


def _givens(puzzle: Puzzle) -> Iterator[Edit]:
    def giving(digits: Grid) -> Draft:
        return replace(Draft.of(puzzle), givens=grid_text(digits))

    givens = grid_of(puzzle.givens)
    empty = [cell for cell in CELLS if cell not in puzzle.fixed]
    for cell, digit in givens.items():
        others = {other: givens[other] for other in givens if other != cell}
        eased = giving(others)
        old = f"the given {digit} in {cell}"
        for new in DIGITS:
            if new != digit:
                yield Edit(f"change {old} to {new}", giving(others | {cell: new}), (cell,), Odds.MISREAD, eased=eased)
        for other, odds in beside(cell, Odds.MISREAD):
            if other in empty:
                yield Edit(f"move {old} to {other}", giving(others | {other: digit}), (cell, other), odds, eased=eased)
        yield Edit(f"leave out {old}", eased, (cell,), Odds.FAIR, eased=eased)
    for cell in empty:
        for digit in DIGITS:
            more = giving(givens | {cell: digit})
            given = Candidate(cell, digit)
            yield Edit(f"add a given {digit} in {cell}", more, (cell,), Odds.LAST, adds=True, given=given)


def _line(puzzle: Puzzle, rule: Line) -> Iterator[Edit]:
    called = rule.called(puzzle) if isinstance(rule, Renban) else str(rule)
    eased = swapped(puzzle, rule)
    for text, line, odds in _redrawn(rule.line):
        if set(line).issubset(CELLS) and len(set(line)) == len(line) - rule.loop:
            cells = tuple(sorted({*line} ^ {*rule.line}))
            yield Edit(text.format(called), swapped(puzzle, rule, replace(rule, line=line)), cells, odds, eased=eased)
    yield Edit(f"leave out {called}", eased, rule.cells, Odds.UNLIKELY, eased=eased)


def _redrawn(line: Cells) -> Iterator[tuple[str, Cells, Odds]]:
    """The line slid, lengthened, shortened, or with a cell moved. One that stays straight is the likelier."""
    for way in Direction:
        slid = tuple(cell.step(way) for cell in line)
        yield f"move {{}} one cell {way.word}", slid, Odds.FAIR if way.diagonal else Odds.LIKELY
    for n, old in enumerate(line):
        for new, _ in beside(old):
            yield f"run {{}} through {new}, not {old}", (*line[:n], new, *line[n + 1 :]), Odds.UNLIKELY
    if line[0] == line[-1]:
        return
    for drawn in (line, line[::-1]):
        yield f"leave {drawn[-1]} off {{}}", drawn[:-1], Odds.LIKELY
        for new, _ in beside(drawn[-1]):
            in_line = straight(drawn[-2], new, diagonal=True) == (drawn[-1], new)
            yield f"extend {{}} from {drawn[-1]} to {new}", (*drawn, new), Odds.LIKELY if in_line else Odds.UNLIKELY


def _cage(puzzle: Puzzle, cage: Killer) -> Iterator[Edit]:
    eased = swapped(puzzle, cage)
    for cell in CELLS:
        if cell in cage.cells and cage.cells[1:]:
            text = f"leave {cell} out of {cage}"
            cells = tuple(other for other in cage.cells if other != cell)
        elif cell not in cage.cells and neighbours(cell) & {*cage.cells}:
            text = f"add {cell} to {cage}"
            cells = (*cage.cells, cell)
        else:
            continue
        yield Edit(text, swapped(puzzle, cage, replace(cage, cells=cells)), (cell,), eased=eased)
    size = len(cage.cells)
    for total in range(sum(DIGITS[:size]), sum(DIGITS[-size:]) + 1):
        if total != cage.total:
            summed = swapped(puzzle, cage, replace(cage, total=total))
            yield Edit(f"make the sum of {cage} {total}", summed, cage.cells, eased=eased)
    yield Edit(f"leave out {cage}", eased, cage.cells, Odds.UNLIKELY, eased=eased)
