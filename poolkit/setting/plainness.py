"""How plain a puzzle is to solve: a quick guess, and what its guide shows."""

from typing import NamedTuple

from poolkit.puzzle import Puzzle
from poolkit.reasoning.playing import contradiction, offers, settled
from poolkit.reasoning.sheet import Book, Sheet
from poolkit.solves.guide.guide import Guide
from poolkit.support.grammar import counted


class Plainness(NamedTuple):
    """The plainer of two is the less."""

    searches: int
    what_ifs: int  # either-way beats too

    @staticmethod
    def of(told: Guide) -> "Plainness":
        searches = sum(beat.kind == "search" for beat in told)
        return Plainness(searches, sum(bool(beat.chain) for beat in told))

    def __str__(self) -> str:
        if self.searches:
            return "search"
        return counted(self.what_ifs, "what-if") if self.what_ifs else "no what-if"


def stuck_at(puzzle: Puzzle) -> Sheet:
    """The board when nothing more is plain. Z3 is not asked."""
    sheet = settled(Book(puzzle).start())
    while sheet.marks_left and not contradiction(sheet):
        found = [offer.finding for offer in offers(sheet) if not offer.hard]
        if not found:
            break
        for finding in found:
            if sheet.is_news(finding):
                sheet = sheet.taking(finding)
        sheet = settled(sheet)
    return sheet
