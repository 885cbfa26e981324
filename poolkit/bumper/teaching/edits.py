"""Every single change to a Bumper Pool table, its balls and its cue."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from poolkit.bumper.balls import Arrow, Ball
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.table import USUAL_BUMPERS, USUAL_HOLES, Table
from poolkit.bumper.teaching.editing import READINGS, readings
from poolkit.bumper.teaching.generator import straight_lines
from poolkit.bumper.walls import CORNERS, NEXT, ON_TABLE, SLANTS
from poolkit.edit import Edit, Odds, beside, swapped
from poolkit.errors import PuzzleError
from poolkit.grid import Cell, Direction
from poolkit.puzzle import Draft, Puzzle
from poolkit.smt.solve import solve
from poolkit.sudoku import Renban

USUAL = Table()


def edits(puzzle: Puzzle) -> Iterator[Edit]:
    game = puzzle.rule(BumperPool)
    yield from _layouts(puzzle, game)
    for ball in game.balls:
        yield from _arrows(puzzle, game, ball)
    yield from _balls(puzzle, game)
    for kind in ("bumper", "hole"):
        yield from _fittings(puzzle, game, kind)
    if not any(isinstance(rule, Renban) for rule in puzzle.rules):
        for line in straight_lines():
            text = f"add a cue from {line[0]} to {line[-1]}"
            yield Edit(text, swapped(puzzle, None, Renban(line)), line, adds=True)


def remarks(puzzle: Puzzle, timeout: float) -> Iterator[str]:
    """What else may explain what is wrong with it."""
    game = puzzle.rule(BumperPool)
    if not game.table.bumpers and not game.table.holes:
        usual = f'bumpers = "{USUAL_BUMPERS}" and holes = "{USUAL_HOLES}"'
        yield f"This table has no bumpers or holes. For the usual layout, a file must say {usual}."
    elif solve(puzzle, timeout=timeout).status == "none":
        yield from _eggs(puzzle, game, timeout)


def _eggs(puzzle: Puzzle, game: BumperPool, timeout: float) -> Iterator[str]:
    """Zombie Hunter hid one shot that breaks 3.4.4."""
    if "3.4.4" not in puzzle.clauses:
        return
    free = solve(puzzle.without("3.4.4"), timeout=timeout)
    if free.status != "unique":
        return
    broken = {breach.clue for breach in puzzle.breaches(free.solutions[0])}
    arrows = [arrow for arrow in game.arrows if arrow.name in broken]
    if len(arrows) == 1:
        yield (
            f"The {arrows[0].direction.word} arrow on {arrows[0].ball.cell} works only with head-on English, which "
            "3.4.4 forbids. If you copied it right, it may be the setter's easter egg: with 3.4.4 switched off there "
            "is one solution."
        )


def _layouts(puzzle: Puzzle, game: BumperPool) -> Iterator[Edit]:
    table = game.table
    if strays := table.bumpers ^ USUAL.bumpers | table.holes ^ USUAL.holes:
        usual = replace(game, table=replace(table, bumpers=USUAL.bumpers, holes=USUAL.holes))
        text = "lay the usual bumpers and holes"
        # Where one bumper or hole does as much, the edit that names it comes first.
        yield Edit(
            text, swapped(puzzle, game, usual), tuple(sorted(strays)), Odds.USUAL if len(strays) > 2 else Odds.LIKELY
        )
    for key, on in readings(game).items():
        switched = replace(game, table=replace(table, **{key: not on}))  # type: ignore[arg-type]
        text = f"switch {'off' if on else 'on'} the reading '{READINGS[key]}'"
        yield Edit(text, swapped(puzzle, game, switched), (), Odds.FAIR, adds=on)


def _arrows(puzzle: Puzzle, game: BumperPool, ball: Ball) -> Iterator[Edit]:
    def aimed(ways: Iterable[Direction]) -> Draft:
        return _with_balls(puzzle, game, {ball: Ball(ball.cell, ball.colour, sorted(ways, key=[*Direction].index))})

    cells = (ball.cell,)
    unused = [way for way in NEXT[ball.cell] if way not in ball.arrows]
    for way in unused:
        yield Edit(f"add an arrow {way.word} on {ball.cell}", aimed([*ball.arrows, way]), cells, adds=True)
    for old in ball.arrows:
        arrow = Arrow(ball, old)
        if arrow.name in puzzle.off:
            continue
        others = [way for way in ball.arrows if way is not old]
        eased = puzzle.without(arrow.name)
        yield Edit(f"leave out {arrow}", aimed(others), cells, Odds.FAIR, eased=eased)
        for way in unused:
            odds = Odds.LIKELY if way in (old.turned(45), old.turned(-45)) else Odds.FAIR
            yield Edit(f"turn {arrow} to {way.word}", aimed([*others, way]), cells, odds, eased=eased)


def _balls(puzzle: Puzzle, game: BumperPool) -> Iterator[Edit]:
    for ball in game.balls:
        for cell, odds in beside(ball.cell):
            moved = _with_balls(puzzle, game, {ball: ball._replace(cell=cell)})
            yield Edit(f"move {ball} to {cell}", moved, (ball.cell, cell), odds)
    eased = puzzle.without("colour sums")
    for red, white in product(game.balls, repeat=2):
        if (red.colour, white.colour) == ("red", "white"):
            recoloured = {red: red._replace(colour="white"), white: white._replace(colour="red")}
            text = f"swap the colours of the balls on {red.cell} and {white.cell}"
            yield Edit(text, _with_balls(puzzle, game, recoloured), (red.cell, white.cell), eased=eased)


def _with_balls(puzzle: Puzzle, game: BumperPool, changed: dict[Ball, Ball]) -> Draft:
    return swapped(puzzle, game, replace(game, balls=tuple(changed.get(ball, ball) for ball in game.balls)))


def _fittings(puzzle: Puzzle, game: BumperPool, kind: str) -> Iterator[Edit]:
    """Bumpers or holes. A step toward the usual layout is likely, and a step away from it is not."""
    key = f"{kind}s"
    placed: frozenset[Cell] = getattr(game.table, key)
    strays = placed ^ getattr(USUAL, key)
    changes: dict[tuple[Cell, ...], str] = {}
    for cell in sorted(placed):
        changes[cell,] = f"leave out the {kind} on {cell}"
        for other, _ in beside(cell):
            if other not in placed:
                changes[cell, other] = f"move the {kind} on {cell} to {other}"
    for cell in sorted(ON_TABLE - placed - SLANTS.keys() - CORNERS.keys()):
        changes[cell,] = f"add a {kind} on {cell}"
    for cells, text in changes.items():
        with suppress(PuzzleError):  # it can't stand there
            table = replace(game.table, **{key: placed ^ {*cells}})  # type: ignore[arg-type]
            odds = Odds.USUAL if strays.issuperset(cells) else Odds.UNLIKELY
            yield Edit(text, swapped(puzzle, game, replace(game, table=table)), cells, odds)
