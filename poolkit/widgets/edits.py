"""Single changes to a draft. Each returns a new one, or refuses with a reason."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from poolkit.bumper import Aim, Ball, BumperPool, Table
from poolkit.bumper.practice import toggled
from poolkit.bumper.walls import ON_TABLE
from poolkit.english import a
from poolkit.errors import PuzzleError
from poolkit.files.draft import Draft
from poolkit.grid import CELLS, Cell, Direction, grid_of, grid_text
from poolkit.rule import Rule
from poolkit.snooker import Snooker
from poolkit.snooker.pieces import VALUES

R = TypeVar("R", bound=Rule)
EMPTY: dict[str, Rule] = {"bumper": BumperPool(Table("", ""), ()), "snooker": Snooker((CELLS[0], CELLS[-1]), (), ())}


def kind_of(draft: Draft) -> str:
    """'bumper', 'snooker' or 'none'."""
    return next((kind for kind, empty in EMPTY.items() if type(empty) in map(type, draft.rules)), "none")


def rule_of(draft: Draft, kind: type[R]) -> R:
    return next(rule for rule in draft.rules if isinstance(rule, kind))


def with_rules(draft: Draft, kind: Any, rules: Iterable[Rule]) -> Draft:
    """With these rules in place of all of this kind. A clue that goes takes its off switch along."""
    new = replace(draft, rules=(*(rule for rule in draft.rules if not isinstance(rule, kind)), *rules))
    return replace(new, off=draft.off - (_names(draft) - _names(new))) if draft.off else new


def _names(draft: Draft) -> set[str]:
    return {name for rule in draft.rules for clue in rule.clues() for name in (clue.name, clue.rule)}


def changed(draft: Draft, game: BumperPool | Snooker, **changes: Any) -> Draft:
    return with_rules(draft, type(game), [replace(game, **changes)])


def with_table(draft: Draft, kind: str) -> Draft:
    """An empty table in place of the present one. Givens, renban and entropic lines and killer cages stay."""
    return with_rules(draft, BumperPool | Snooker, [EMPTY[kind]] if kind in EMPTY else [])


def with_usual_layout(draft: Draft) -> Draft:
    """The setter's bumpers and holes; or pockets in the table's corners and halfway along its long sides."""
    if kind_of(draft) == "bumper":
        pool, usual = rule_of(draft, BumperPool), Table()
        _check_clear(pool.cells(), usual.holes)
        return changed(draft, pool, table=replace(pool.table, bumpers=usual.bumpers, holes=usual.holes))
    game = rule_of(draft, Snooker)
    (top, left), (bottom, right) = game.table
    tall = bottom - top > right - left
    ends = (top, bottom) if tall else (left, right)
    if sum(ends) % 2 or top == bottom or left == right:
        raise PuzzleError("The table has no middle cell on each long side. Move its corners, or click the pockets.")
    along = (ends[0], sum(ends) // 2, ends[1])
    pockets = tuple(Cell(r, c) for r in (along if tall else (top, bottom)) for c in ((left, right) if tall else along))
    _check_clear(game.fixed(), pockets)
    return changed(draft, game, pockets=pockets)


def _check_clear(balls: Iterable[Cell], holes: Iterable[Cell]) -> None:
    if both := set(balls) & set(holes):
        raise PuzzleError(f"A ball can't share {min(both)} with a hole or a pocket. Erase one of the two first.")


def with_reading(draft: Draft, reading: str, on: bool) -> Draft:
    if reading == "exactly_three":
        return changed(draft, rule_of(draft, Snooker), exactly_three=on)
    pool = rule_of(draft, BumperPool)
    flag: dict[str, Any] = {reading: on}
    return changed(draft, pool, table=replace(pool.table, **flag))


def with_given(draft: Draft, cell: Cell, digit: int | None) -> Draft:
    if digit and any(cell in rule.fixed() for rule in draft.rules):
        raise PuzzleError(f"{cell} holds a ball, which is a given already.")
    givens = {**grid_of(draft.givens), cell: digit}
    return replace(draft, givens=grid_text({cell: digit for cell, digit in givens.items() if digit}))


# Bumper Pool


def with_obstacle(draft: Draft, cell: Cell, kind: str) -> Draft:
    pool = rule_of(draft, BumperPool)
    table = toggled(pool.table, cell, kind)
    _check_clear(pool.cells(), table.holes & {cell})
    return changed(draft, pool, table=table)


def with_pool_ball(draft: Draft, cell: Cell, colour: str) -> Draft:
    """A ball that is there already takes the colour, and keeps its arrows."""
    pool = rule_of(draft, BumperPool)
    if cell not in ON_TABLE:
        raise PuzzleError(f"{cell} is off the table. Put the ball inside the octagon.")
    _check_clear([cell], pool.table.holes)
    balls = tuple(ball._replace(colour=colour) if ball.cell == cell else ball for ball in pool.balls)
    return changed(draft, pool, balls=balls if cell in pool.cells() else (*balls, Ball(cell, colour, ())))


def with_arrow(draft: Draft, cell: Cell | None, way: Direction) -> Draft:
    """The arrow put on the ball, or taken off it."""
    pool = rule_of(draft, BumperPool)
    ball = next((ball for ball in pool.balls if ball.cell == cell), None)
    if not ball:
        raise PuzzleError("Click a ball first, with the red ball or white ball tool.")
    if way not in ball.arrows and not (shot := pool.table.trace(ball.cell, way, Aim.CENTRE, 1)[0]).legal:
        raise PuzzleError(f"No arrow {way.word}: the ball {shot.ending}.")
    arrows = tuple(arrow for arrow in Direction if (arrow in ball.arrows) != (arrow is way))
    return changed(draft, pool, balls=tuple(b._replace(arrows=arrows) if b is ball else b for b in pool.balls))


# Snooker


def with_pocket(draft: Draft, cell: Cell) -> Draft:
    """The pocket put on the cell, or taken off it."""
    game = rule_of(draft, Snooker)
    if cell in game.pockets:
        return changed(draft, game, pockets=tuple(pocket for pocket in game.pockets if pocket != cell))
    check_on_table(game, [cell])
    _check_clear(game.fixed(), [cell])
    return changed(draft, game, pockets=(*game.pockets, cell))


def with_snooker_ball(draft: Draft, cell: Cell, colour: str) -> Draft:
    """The ball moves here, and replaces a given of its own value, which is how an imported link holds it."""
    game = rule_of(draft, Snooker)
    check_on_table(game, [cell])
    _check_clear([cell], game.pockets)
    if (given := grid_of(draft.givens).get(cell, VALUES[colour])) != VALUES[colour]:
        raise PuzzleError(f"{cell} holds {a(given)}, but {colour} is {a(VALUES[colour])}. Erase the given first.")
    others = (ball for ball in game.balls if ball[0] != colour and ball[1] != cell)
    return changed(with_given(draft, cell, None), game, balls=(*others, (colour, cell)))


def check_on_table(game: Snooker, cells: Iterable[Cell]) -> None:
    for cell in cells:
        if not game.on_table(cell):
            raise PuzzleError(f"{cell} is off the table. Move the table's corners first.")
