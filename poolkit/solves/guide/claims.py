"""An author's claims: notes such as 'R6C6=124 pink<>R2C4', and whether every solution bears them out."""

import re
from typing import NamedTuple

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, digit_of
from poolkit.ideas.idea import writing
from poolkit.ideas.sheet import Notebook
from poolkit.support.groups import IN_CELL, Group, pencil, size

NOTE = re.compile(r"(\w+)(==?|<>|!=|≠)([\w,-]+)")


class Claim(NamedTuple):
    text: str
    gone: Group
    placed: Group

    @property
    def lost(self) -> Group:
        return self.gone | writing(self.placed)


def read_claims(book: Notebook, typed: object) -> list[Claim]:
    words = re.sub(r"\s*(==?|<>|!=|≠|,|-)\s*", r"\1", str(typed)).split()
    claims = [_claim(book, word) for word in words]
    if not claims or None in claims:
        raise PuzzleError(f"{quoted(typed)} is not a claim: write one such as 'R6C6<>1', 'R6C6=5' or 'pink=R4C3'.")
    return list(filter(None, claims))


def _claim(book: Notebook, word: str) -> Claim | None:
    if not (parts := NOTE.fullmatch(word)):
        return None
    subject, sign, values = parts[1].lower(), parts[2], parts[3].lower().split(",")
    denied = not sign.startswith("=")
    for notes in book.notes:
        if meaning := notes.read(subject, denied, values):
            return Claim(word, *meaning)
    if not re.fullmatch(r"r\d+c\d+", subject):
        return None
    cell = Cell.of(parts[1])
    digits = [digit_of(digit, cell) for digit in "".join(values)]
    marks = pencil([cell], digits)
    text = f"{cell}{'<>' if denied else '='}{''.join(map(str, digits))}"
    if denied:
        return Claim(text, marks, 0)
    return Claim(text, 0, marks) if size(marks) == 1 else Claim(text, IN_CELL[cell] & ~marks, 0)
