"""What a player has written that no solution bears out, and the shortest reason why."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from poolkit.grid import Cell, shared_house
from poolkit.ideas.argument import Argument
from poolkit.ideas.idea import Split, Supposition, Telling
from poolkit.ideas.sheet import Notebook, Sheet
from poolkit.ideas.stuck import Stuck
from poolkit.pictures.scene import Mark, Ring
from poolkit.solves.guide.hindsight import Hindsight, Searched
from poolkit.solves.guide.playing import offers
from poolkit.solves.onward import onward, until
from poolkit.solves.proofs import BeatProofs
from poolkit.solves.standing import Drawn, Standing
from poolkit.sudoku.reasons.guide.places import supposing_digit
from poolkit.support.grammar import counted, either
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, digits_in, one, pencil
from poolkit.terms import Term

FURTHEST = 40  # beats to look ahead for the reason why an entry is wrong
LONGEST = 12  # sentences in that reason
NO_REASON = "A search by Z3 shows it: there is no short reason from here yet."


class Mistake(NamedTuple):
    text: str
    cells: tuple[Cell, ...] = ()  # whose digit or pencil marks are wrong
    strays: tuple[Drawn, ...] = ()
    reason: tuple[Argument, ...] = ()
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, eq=False)
class AsWritten(Split):
    """The one supposition that the player is right."""

    def cites(self) -> Iterable[str]:
        return ()

    def tell(self, sheet: Sheet) -> Telling:
        return Telling("")


class Marker:
    """Z3 says what is wrong. It is the reason only where there is no other."""

    def __init__(self, book: Notebook) -> None:
        self.book = book
        self.hindsight = Hindsight(book)

    def mistake(self, standing: Standing) -> Mistake | None:
        if self.hindsight.doomed:
            return None
        return self._in_a_cell(standing) or self._together(standing) or self._in_the_drawing(standing)

    def _in_a_cell(self, standing: Standing) -> Mistake | None:
        possible, givens = self.hindsight.oracle.possible, standing.puzzle.fixed
        wrong = [cell for cell, digit in standing.digits.items() if not possible & one(cell, digit)]
        right = {cell: digit for cell, digit in standing.digits.items() if self.hindsight.sure & one(cell, digit)}
        for cell in wrong:
            opening = f"{cell} can't be {standing.digits[cell]}"
            if cell in givens:
                return Mistake(f"{opening}: it is given as {givens[cell]}.", (cell,))
            for other, digit in {**givens, **right}.items():
                if digit == standing.digits[cell] and other.sees(cell):
                    text = f"{opening}: {shared_house(cell, other)} has one on {other}."
                    return Mistake(text, (cell,), marks=(Ring(other, digit),))
        if wrong:
            sheet = self._without_strays(Standing(standing.puzzle, right, drawn=standing.drawn)).sheet
            return self._why_wrong(sheet, wrong[0], standing.digits[wrong[0]])
        for cell, held in standing.marks.items():
            if not possible & pencil([cell], held):
                return Mistake(f"Check your pencil marks in {cell}: it can't be {either(held)}.", (cell,))
        return None

    def _without_strays(self, standing: Standing) -> Standing:
        strays = self.strays(standing)
        return replace(standing, drawn=tuple(each for each in standing.drawn if each not in strays))

    def _why_wrong(self, sheet: Sheet, cell: Cell, digit: int) -> Mistake:
        """From the board that the right entries make."""
        entry = one(cell, digit)
        opening = f"{cell} can't be {digit}."
        if not sheet.alive & entry:
            return Mistake(f"{opening} The digits and notes on your board rule it out.", (cell,))
        reason = min(self._reasons(sheet, entry), key=_cost, default=())
        if not reason or _sentences(reason) > LONGEST:
            searched = Searched(tuple(self.book.puzzle.clues.values()), gone=entry, uses=0, cases=100)
            return Mistake(f"{opening} {NO_REASON}", (cell,), reason=(Argument.of([searched], sheet),))
        lines = [step.text for step in reason]
        if not reason[-1].chain:  # a what-if says so itself
            lines.insert(0, opening)
        return Mistake("\n".join(lines), (cell,), reason=reason)

    def _reasons(self, sheet: Sheet, entry: Group) -> Iterator[tuple[Argument, ...]]:
        direct = [step.finding for step in offers(sheet) if not sheet.taking(step.finding).alive & entry]
        if direct:
            yield (Argument.of([min(direct, key=lambda finding: finding.cases)], sheet),)
            return
        if supposed := self._supposing(sheet, supposing_digit(entry)):
            yield (supposed,)
        ahead = islice(onward(sheet, self.hindsight, plain=True), FURTHEST)
        if steps := until(ahead, lambda found: not found.after.alive & entry):
            yield tuple(steps)

    def _supposing(self, sheet: Sheet, supposition: Supposition) -> Argument | None:
        split = AsWritten((supposition,), uses=0, cases=0)
        found = Stuck(sheet, 0, self.hindsight.tick).what_if(split, supposition)
        return Argument.of([replace(found, gone=supposition.denied)], sheet) if found else None

    def _together(self, standing: Standing) -> Mistake | None:
        """With several solutions, entries that are each possible may not go together."""
        if not self.hindsight.oracle.several or self._holds(standing.sheet.dead & ALL_DIGITS):
            return None
        so_far = 0
        for cell, gone in standing.claims():
            so_far |= gone
            if not self._holds(so_far):
                held = either(digits_in(IN_CELL[cell] & ~gone, cell))
                return Mistake(
                    f"A search by Z3 finds no solution with {held} in {cell} and your other entries.", (cell,)
                )
        return None

    def _in_the_drawing(self, standing: Standing) -> Mistake | None:
        strays = self.strays(standing)
        if not strays:
            return None
        right = tuple(each for each in standing.drawn if each not in strays)
        sheet = replace(standing, drawn=right).sheet
        first = strays[0]
        sentences = [f"You have drawn that {first.supposition.claim}, but that is wrong."]
        reason = None if first.objection else self._supposing(sheet, first.supposition)
        if reason:
            sentences.append("Supposing so ends in a contradiction.")
        else:
            sentences.append(first.objection or NO_REASON)
        if strays[1:]:
            sentences.append(f"Also wrong: {counted(len(strays) - 1, 'other piece')} of your drawing.")
        return Mistake(" ".join(sentences), strays=strays, reason=(reason,) if reason else ())

    def strays(self, standing: Standing) -> tuple[Drawn, ...]:
        """The drawing that fits no solution, together with the digits and the rest of it."""
        dead = standing.sheet.dead & ALL_DIGITS
        kept: list[Term] = []
        strays = []
        if self._plainly_right(standing.drawn) or self._all_hold(standing):
            return ()
        for each in standing.drawn:
            needs = [] if each.needs is None else [self._proofs.any(each.needs)]
            if self._holds(dead | each.supposition.gone, [*kept, *needs]):
                dead |= each.supposition.gone
                kept += needs
            else:
                strays.append(each)
        return tuple(strays)

    def _all_hold(self, standing: Standing) -> bool:
        """One question to Z3, in place of one for each piece."""
        needs = [self._proofs.any(each.needs) for each in standing.drawn if each.needs is not None]
        return self._holds(standing.sheet.dead, needs)

    def _plainly_right(self, drawn: Iterable[Drawn]) -> bool:
        """Whether every solution has it all, which saves asking Z3."""
        if self.hindsight.oracle.several:
            return not drawn
        return all(each.needs is None and not each.supposition.gone & self.hindsight.true for each in drawn)

    @cached_property
    def _proofs(self) -> BeatProofs:
        return BeatProofs(self.book, self.hindsight.oracle.deadline)

    def _holds(self, dead: Group, claims: Iterable[Term] = ()) -> bool:
        proofs = self._proofs
        proofs.deadline = self.hindsight.oracle.deadline
        return not proofs.impossible(dead, list(self.book.puzzle.clues), proofs.z.all(claims))


def _sentences(steps: Iterable[Argument]) -> int:
    return sum(1 + len(step.chain) for step in steps)


def _cost(steps: tuple[Argument, ...]) -> int:
    """A digit that a reason gives away costs as much as two sentences."""
    return _sentences(steps) + 2 * sum(len(step.placed) for step in steps)
