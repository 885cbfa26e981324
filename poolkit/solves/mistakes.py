"""What a player has written that no solution bears out. Z3 says what is wrong, and is the reason only at the last."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from poolkit.grid import Cell
from poolkit.reasoning.idea import Supposition
from poolkit.reasoning.playing import contradictions
from poolkit.reasoning.step import Step
from poolkit.reasoning.writing import BLANKS
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.refuting import ONLY_SEARCH, Refutation, as_written, refutation, short_refutation
from poolkit.solves.standing import Drawn, Standing, unmarked
from poolkit.sudoku.reasons.places import supposing_digit
from poolkit.support.grammar import counted, either
from poolkit.support.groups import Group, cells_in, one, pencil, within


class Mistake(NamedTuple):
    opening: str
    why: Refutation
    cells: tuple[Cell, ...] = ()  # whose digit or pencil marks are wrong
    strays: tuple[Drawn, ...] = ()


class Written(NamedTuple):
    """One cell's digit, or its full set of pencil marks."""

    cell: Cell
    digits: tuple[int, ...]
    pencilled: bool

    @property
    def belief(self) -> Supposition:
        if not self.pencilled:
            return supposing_digit(one(self.cell, *self.digits))
        return Supposition(f"{self.cell} is {either(self.digits)}", unmarked({self.cell: self.digits}))

    @property
    def opening(self) -> str:
        if self.pencilled:
            return f"Check your pencil marks in {self.cell}: it can't be {either(self.digits)}."
        return f"{self.cell} can't be {self.digits[0]}."

    def onto(self, standing: Standing) -> Standing:
        if self.pencilled:
            return replace(standing, marks={**standing.marks, self.cell: self.digits})
        return replace(standing, digits={**standing.digits, self.cell: self.digits[0]})


def mistake(standing: Standing, hindsight: Hindsight) -> Mistake | None:
    if hindsight.doomed:
        return None
    return _in_a_cell(standing, hindsight) or _together(standing, hindsight) or _in_the_drawing(standing, hindsight)


def _written(standing: Standing) -> Iterator[Written]:
    yield from (Written(cell, (digit,), False) for cell, digit in standing.digits.items())
    yield from (Written(cell, held, True) for cell, held in standing.marks.items())


def _in_a_cell(standing: Standing, hindsight: Hindsight) -> Mistake | None:
    wrong = [each for each in _written(standing) if not hindsight.possible & pencil([each.cell], each.digits)]
    if not wrong:
        return None
    if broken := _broken_rule(standing, [each for each in wrong if not each.pencilled], hindsight):
        return broken
    first = wrong[0]
    return Mistake(
        first.opening, refutation(_certain(standing, hindsight).sheet, first.belief, hindsight), (first.cell,)
    )


def _broken_rule(standing: Standing, wrong: list[Written], hindsight: Hindsight) -> Mistake | None:
    """One that the digits break among themselves, whether or not the others are right."""
    for each in wrong:
        others = {cell: digit for cell, digit in standing.digits.items() if cell != each.cell}
        sheet = Standing(standing.puzzle, others).sheet
        if not sheet.alive & each.belief.placed and (why := short_refutation(sheet, each.belief, hindsight)):
            return Mistake(each.opening, why, (each.cell,))
    sheet = Standing(standing.puzzle, standing.digits).sheet
    for finding in contradictions(sheet):
        read = cells_in(finding.uses)
        culprits = [each for each in wrong if each.cell in read]
        if culprits and all(cell in sheet.grid for cell in read):
            step = Step.of([finding], sheet)
            return Mistake(culprits[0].opening, Refutation(step.text, (step,)), (culprits[0].cell,))
    return None


def _certain(standing: Standing, hindsight: Hindsight) -> Standing:
    """Only what every solution bears out."""
    kept = Standing(standing.puzzle, {})
    for each in _written(standing):
        if within(hindsight.possible & pencil([each.cell]), pencil([each.cell], each.digits)):
            kept = each.onto(kept)
    drawn = (each for each in standing.drawn if not hindsight.allows(0, [each.supposition.gone]))
    return replace(kept, drawn=tuple(drawn))


def _together(standing: Standing, hindsight: Hindsight) -> Mistake | None:
    """With several solutions, entries that are each possible may not go together."""
    if not hindsight.several or hindsight.allows(replace(standing, drawn=()).sheet.dead):
        return None
    so_far = Standing(standing.puzzle, {})
    for each in _written(standing):
        if not hindsight.allows(each.onto(so_far).sheet.dead):
            why = short_refutation(so_far.sheet, each.belief, hindsight) or Refutation(ONLY_SEARCH)
            return Mistake(f"{each.opening.rstrip('.')}, given your other entries.", why, (each.cell,))
        so_far = each.onto(so_far)
    return None


def _in_the_drawing(standing: Standing, hindsight: Hindsight) -> Mistake | None:
    wrong = strays(standing, hindsight)
    if not wrong:
        return None
    first, *others = wrong
    opening = f"You have drawn that {first.supposition.claim}, but that is wrong."
    also = f"Also wrong: {counted(len(others), 'other piece')} of your drawing."
    if first.objection:
        why = Refutation(first.objection)
    elif first.supposition.gone and (plain := _plainly(standing, wrong)):
        why = plain
    elif broken := _broken_drawing(standing, wrong):
        opening, why = "Your drawing breaks a rule.", broken
        also = f"In all, {counted(len(wrong), 'piece')} of it must go."
    else:
        why = _against(standing, wrong, hindsight)
    if others:
        why = why._replace(text=f"{why.text}\n{also}")
    return Mistake(opening, why, strays=wrong)


def _plainly(standing: Standing, wrong: tuple[Drawn, ...]) -> Refutation | None:
    """The rest of the board already denies the first, as when a dot is on a cell that can't be 8."""
    return as_written(_without(standing, wrong).sheet, wrong[0].supposition)


def _without(standing: Standing, wrong: tuple[Drawn, ...]) -> Standing:
    return replace(standing, drawn=tuple(each for each in standing.drawn if each not in wrong))


def _broken_drawing(standing: Standing, wrong: tuple[Drawn, ...]) -> Refutation | None:
    """Such as a loop, which may take several wrong pieces to make."""
    for finding in contradictions(standing.sheet):
        if any(finding.uses & each.supposition.gone for each in wrong):
            step = Step.of([finding], standing.sheet)
            return Refutation(step.text, (step,))
    return None


def _against(standing: Standing, wrong: tuple[Drawn, ...], hindsight: Hindsight) -> Refutation:
    belief = wrong[0].supposition._replace(denied=wrong[0].needs or 0)
    rest = _without(standing, wrong)
    if not hindsight.allows(belief.gone, _needs(wrong[:1])):
        return short_refutation(rest.sheet, belief, hindsight) or refutation(
            _certain(standing, hindsight).sheet, belief, hindsight
        )
    return short_refutation(rest.sheet, belief, hindsight) or Refutation(ONLY_SEARCH)


def strays(standing: Standing, hindsight: Hindsight) -> tuple[Drawn, ...]:
    """The drawing that fits no solution, together with the digits and the rest of it."""
    if not standing.drawn or hindsight.allows(standing.sheet.dead, _needs(standing.drawn)):
        return ()
    dead = replace(standing, drawn=()).sheet.dead & ~BLANKS
    kept: list[Drawn] = []
    wrong = []
    for each in standing.drawn:
        if hindsight.allows(dead | each.supposition.gone, _needs((*kept, each))):
            dead |= each.supposition.gone
            kept.append(each)
        else:
            wrong.append(each)
    return tuple(wrong)


def _needs(drawn: tuple[Drawn, ...]) -> list[Group]:
    return [each.needs for each in drawn if each.needs is not None]
