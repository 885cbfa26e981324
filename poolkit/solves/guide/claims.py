"""An author's claims: notes such as 'R6C6=124 pink<>R2C4', and whether every solution bears them out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, digit_of
from poolkit.reasoning.beat import Beat, Claim
from poolkit.reasoning.idea import Supposition, Telling
from poolkit.reasoning.passage import rested_on
from poolkit.reasoning.picture import picture
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.reasoning.writing import writing
from poolkit.solves.guide.beats import told
from poolkit.solves.guide.pruning import planned
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.refuting import refutation
from poolkit.solves.story.cutting import MOST_WORDS
from poolkit.solves.story.figure import figure
from poolkit.solves.story.paragraph import paragraph
from poolkit.solves.story.stretches import stretches
from poolkit.support.grammar import capital, either, listed, running_on
from poolkit.support.groups import ALL_DIGITS, IN_CELL, Group, pencil, size, union

NOTE = re.compile(r"(\w+)(==?|<>|!=|≠)([\w,-]+)")


class Claimed(NamedTuple):
    text: str
    subject: str  # as a title that gives nothing away
    gone: Group
    placed: Group
    said: Callable[[Group], str]  # in words, on a board that may show which way the path runs

    @property
    def lost(self) -> Group:
        return self.gone | writing(self.placed)


def read_claims(book: Book, typed: object) -> list[Claimed]:
    words = re.sub(r"\s*(==?|<>|!=|≠|,|-)\s*", r"\1", str(typed)).split()
    claims = [_claim(book, word) for word in words]
    if not claims or None in claims:
        raise PuzzleError(f"{quoted(typed)} is not a claim: write one such as 'R6C6<>1', 'R6C6=5' or 'pink=R4C3'.")
    return list(filter(None, claims))


def _claim(book: Book, word: str) -> Claimed | None:
    if not (parts := NOTE.fullmatch(word)):
        return None
    subject = parts[1].lower()
    sign = parts[2]
    values = parts[3].lower().split(",")
    denied = not sign.startswith("=")
    for notes in book.notes:
        if meaning := notes.read(subject, denied, values):
            return Claimed(word, notes.topic(subject), *meaning, partial(notes.claimed, subject, denied, values))
    if not re.fullmatch(r"r\d+c\d+", subject):
        return None
    cell = Cell.of(parts[1])
    digits = [digit_of(digit, cell) for digit in "".join(values)]
    marks = pencil([cell], digits)
    text = f"{cell}{'<>' if denied else '='}{''.join(map(str, digits))}"
    if denied:
        return Claimed(text, str(cell), marks, 0, lambda _: f"{cell} can't be {either(digits)}")
    gone, placed = (0, marks) if size(marks) == 1 else (IN_CELL[cell] & ~marks, 0)
    return Claimed(text, str(cell), gone, placed, lambda _: f"{cell} is {either(digits)}")


def topic(claims: Sequence[Claimed]) -> str:
    return listed(dict.fromkeys(claim.subject for claim in claims), most=3)


def claimed(sheet: Sheet, claims: Sequence[Claimed], hindsight: Hindsight) -> Beat:
    """The beat that writes these notes, with all that it takes to prove them."""
    for claim in claims:
        _check(sheet, claim, hindsight)
    placed = union(claim.placed for claim in claims)
    lost = union(claim.lost for claim in claims)
    steps = _steps(sheet, lost, hindsight)
    arguments = (argument for step in steps for argument in step.deductions)
    support = [replace(argument, index=n, heading=f"Step {n}") for n, argument in enumerate(arguments)]
    beat = Beat.of("claim", topic(claims), support, sheet)
    said = listed(claim.said(beat.after.alive) or claim.text for claim in claims)
    return replace(beat, steps=steps, claim=_argued(sheet, steps, lost, placed, said))


def _argued(sheet: Sheet, steps: Sequence[Beat], lost: Group, placed: Group, said: str) -> Claim:
    """Its paragraph tells as much of the end of its proof as there is room for."""
    if not steps:
        return Claim(lost, f"The board shows already that {said}.", "", picture(sheet, sheet, Telling(""), 0))
    run = list(stretches(steps, lost | rested_on(each for step in steps for each in step.deductions)))
    taught = {stretch.passage.lesson() for stretch in run if stretch.passage}  # an author sets the scene
    skipped = False
    while run[1:] and len(paragraph(run, taught).text.split()) > MOST_WORDS:
        skipped |= bool(run.pop(0).passage)
    text, named = paragraph(run, taught)
    if skipped:
        text = f"This is how its proof ends. {text}"
    if said not in running_on(text):
        text += f" So {said}."
    return Claim(lost, f"{capital(said)}.", text, figure(run, named | placed))


def _steps(sheet: Sheet, goal: Group, hindsight: Hindsight) -> tuple[Beat, ...]:
    """The beats that lead from the reader's board to a true claim."""
    plan, late = planned(sheet, goal, hindsight)
    if late:
        raise late
    steps = tuple(told(sheet, plan, False, until=goal))
    fewer = tuple(told(sheet, plan, False, until=goal, wanted=_digits_used(steps, goal)))
    return fewer if fewer and not fewer[-1].after.alive & goal else steps


def _digits_used(steps: Sequence[Beat], goal: Group) -> Group:
    """Those that these steps write, and that the goal leans on."""
    needed, digits = goal, 0
    for argument in reversed([argument for step in steps for argument in step.deductions]):
        if argument.before.alive & ~argument.after.alive & needed:
            needed |= argument.uses
            digits |= argument.after.placed & ~argument.before.placed
    return digits


def _check(sheet: Sheet, claim: Claimed, hindsight: Hindsight) -> None:
    """Refuse one that some solution does not bear out."""
    if hindsight.doomed:
        raise PuzzleError(f"The claim {claim.text} is false. The puzzle has no solution.")
    if not hindsight.possible & claim.lost and not (claim.gone & ~ALL_DIGITS and hindsight.allows(0, [claim.gone])):
        return
    if hindsight.allows(claim.lost):
        several = "several solutions" if hindsight.several else "several frames"
        raise PuzzleError(f"The claim {claim.text} is undecided. The puzzle has {several}, and only some bear it out.")
    belief = Supposition(claim.said(sheet.alive) or claim.text, claim.gone, claim.placed)
    raise PuzzleError(f"The claim {claim.text} is false. {refutation(sheet, belief, hindsight).in_full}")
