"""The cue cells: where each ball can be potted from, and what the seven 8s leave each other."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from poolkit.grid import Cell
from poolkit.pictures.scene import Dot, Inset, Label, Mark, Shade, Trail
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.phrases import homes, together
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import TURNS
from poolkit.snooker.reasons.cues import Crowd, InLine, InSight, LastDot, potted
from poolkit.snooker.reasons.exits import DeadEnd, EightOnPath, PassesThrough
from poolkit.snooker.reasons.notes import TAGS
from poolkit.support.grammar import capital, either, in_words, listed
from poolkit.support.groups import ALL_DIGITS, cells_in, pencil

CUES = "the cue cells"
FEW_DOTS = 3


class PottingLines(Passage[InLine]):
    kinds = (InLine,)
    theme = CUES
    survey = panelled = True
    most = len(TURNS)

    def _cues(self) -> dict[int, list[Cell]]:
        """By turn, for the six balls."""
        return {
            found.turn: found.options.cues(found.turn, step.before.alive) for found, step in self.told if found.turn
        }

    @property
    def weight(self) -> float:
        return len(self.steps)

    def title(self) -> str:
        cues = self._cues()
        return f"Where {'each ball' if len(cues) > 1 else TURNS[min(cues, default=0)]} can be potted from"

    def lesson(self) -> str:
        return (
            "Every pot is made from an 8, so the 8s come first. Look from each pocket through each ball, "
            "and dot the cells beyond it where an 8 can go."
        )

    def text(self) -> str:
        fewest = sorted(self._cues().items(), key=lambda item: len(item[1]))
        least = max(FEW_DOTS, len(fewest[0][1])) if fewest else 0
        few = [(turn, cues) for turn, cues in fewest if len(cues) <= least][:3]
        sentences = [self._dots(turn, cues) for turn, cues in few]
        rest = [len(cues) for _, cues in fewest[len(few) :]]
        if rest and len(fewest) == len(TURNS) - 1:
            sentences.append(f"The {'others have' if rest[1:] else 'other has'} at least {in_words(min(rest))}.")
        if any(found.turn == 0 for found in self.found):
            sentences.append("The opening pot may be of any ball, so it may use any dot.")
        return " ".join(sentences)

    @staticmethod
    def _dots(turn: int, cues: list[Cell]) -> str:
        name = capital(TURNS[turn])
        if len(cues) == 1:
            return f"{name} has only {cues[0]}, so that is an 8."
        return f"{name} has just {in_words(len(cues))} dots, {listed(cues)}." if cues else f"{name} has none."

    def cards(self) -> Iterator[Inset]:
        cues = self._cues()
        board = replace(self.before.scene(), used=frozenset())
        board = replace(board, marks=tuple(mark for mark in board.marks if not isinstance(mark, Dot)))
        for found, step in sorted(self.told, key=lambda each: each[0].turn):
            if turn := found.turn:
                lines = (mark for mark in step.gist.marks if isinstance(mark, Trail))
                dots = (Dot(cue, TURNS[turn], TAGS[turn]) for cue in cues[turn])
                yield Inset(capital(TURNS[turn]), (*lines, *dots), board=board)


def _houses(found: Crowd) -> str:
    """'rows 2 and 4', or 'rows 2 to 8'."""
    first, *rest = found.houses
    numbers = [house.number for house in found.houses]
    if not rest:
        return str(first)
    unbroken = len(numbers) > 3 and numbers[-1] - numbers[0] == len(rest)
    return f"{_kinds(found)} {f'{numbers[0]} to {numbers[-1]}' if unbroken else listed(numbers)}"


def _kinds(found: Crowd) -> str:
    kind = found.houses[0].kind
    return "boxes" if kind == "box" else f"{kind}s"


class CountedEights(Passage[Crowd]):
    kinds = (Crowd,)
    theme = CUES

    @property
    def weight(self) -> float:
        return super().weight + 3

    def title(self) -> str:
        [found] = self.found
        return f"{capital(in_words(len(found.turns)))} 8s in {in_words(len(found.houses))} {_kinds(found)}"

    def lesson(self) -> str:
        return "No two cue cells share a row, column or box, so count where the dots lie."

    def clause(self, found: Crowd, step: Step) -> str:
        every = len(found.turns) == len(TURNS)
        who = "the seven pots" if every else listed(TURNS[turn] for turn in found.turns)
        opening = f"{who} need {in_words(len(found.turns))} different 8s, and have dots only in {_houses(found)}"
        if found.broken:
            return f"{opening}, which is too few"
        return (
            f"{opening}, so the 8 of each of those {_kinds(found)} lies on {'a dot' if every else 'one of their dots'}"
        )


class OneCue(Passage[InSight | LastDot]):
    kinds = (InSight, LastDot)
    theme = CUES

    def title(self) -> str:
        return f"The 8 for {TURNS[self.found[0].turn]}"

    def clause(self, found: InSight | LastDot, step: Step) -> str:
        if found.broken:
            return f"{TURNS[found.turn]} has no dot left"
        if isinstance(found, LastDot):
            return f"{TURNS[found.turn]}'s last dot, {step.placed[0].cell}, is an 8"
        opening = f"{potted(found.turn)} from {either(found.cues)}"
        if houses := homes(pencil(found.cues, [8]), step.struck):
            return f"{opening}, so that is the 8 of {listed(houses)}"
        them = "both" if len(found.cues) == 2 else "them all"
        if losers := cells_in(step.struck & ALL_DIGITS):
            return f"{opening}, so no 8 goes on {either(losers)}, which {'see' if losers[1:] else 'sees'} {them}"
        return f"{opening}, so no other pot is made from a cell that sees {them}"


class DeadEnds(Passage[DeadEnd | PassesThrough | EightOnPath]):
    """Dots that the path rules in or out, close up."""

    kinds = (DeadEnd, PassesThrough, EightOnPath)
    theme = CUES
    most = 4

    @classmethod
    def subject(cls, found: DeadEnd | PassesThrough | EightOnPath) -> object:
        return None if isinstance(found, DeadEnd) and not found.broken else found

    @property
    def weight(self) -> float:
        return 2.5 if isinstance(self.found[0], DeadEnd) else 1

    def title(self) -> str:
        found = self.found[0]
        if self.steps[1:]:
            return "Dead ends"
        return f"A dead end on {found.cell}" if isinstance(found, DeadEnd) else f"The path through {found.cell}"

    def text(self) -> str:
        if not self.steps[1:]:
            return super().text()
        cells = either(found.cell for found in self.found)
        return f"The path could not both enter and leave {cells}, so only its first or last pot can be made there."

    def telling(self) -> Telling:
        return together([step.gist for step in self.steps])

    def clause(self, found: DeadEnd | PassesThrough | EightOnPath, step: Step) -> str:
        if isinstance(found, PassesThrough):
            return f"the path runs on through {found.cell}, so {self.result(step)}"
        if isinstance(found, DeadEnd):
            ending = (
                "though it must pass through" if found.broken else "so only its first or last pot can be made there"
            )
            return f"the path could not both enter and leave {found.cell}, {ending}"
        if found.turn is None:
            return f"{found.cell} is on the path and has no dot, so it can't be 8"
        return f"the 8 on {found.cell} is on the path, so it is the cue cell for {TURNS[found.turn]}"

    def sketch(self, found: DeadEnd | PassesThrough | EightOnPath, step: Step) -> Iterable[Mark]:
        return (Shade((found.cell,), "blocker"), Label(found.cell, "dead end")) if isinstance(found, DeadEnd) else ()
