"""The cue cells: where each ball can be potted from, and what the seven 8s leave each other."""

from collections.abc import Iterable
from typing import Any

from poolkit.pictures.scene import Dot, Inset, Mark, Shade, Trail
from poolkit.reasoning.idea import Telling
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.phrases import homes
from poolkit.reasoning.step import Step
from poolkit.snooker.pieces import TURNS
from poolkit.snooker.reasons.cues import Crowd, InLine, InSight, LastDot, potted
from poolkit.snooker.reasons.notes import TAGS
from poolkit.support.grammar import capital, either, in_words, listed
from poolkit.support.groups import pencil

CUES = "the cue cells"
FEW_DOTS = 3


class PottingLines(Passage):
    kinds = (InLine,)
    theme = CUES
    survey = apart = True
    most = len(TURNS)

    def _cues(self) -> dict[int, list[Any]]:
        """By turn, for the six balls."""
        pairs = zip(self.steps, self.found, strict=True)
        return {each.turn: each.options.cues(each.turn, step.before.alive) for step, each in pairs if each.turn}

    @property
    def weight(self) -> float:
        return len(self.steps)

    def title(self) -> str:
        cues = self._cues()
        return f"Where {'each ball' if len(cues) > 1 else TURNS[min(cues, default=0)]} can be potted from"

    def lesson(self) -> str:
        return (
            "Every pot is made from an 8, so start with the 8s. Look back from each pocket through each ball, "
            "and dot the cells on that line where an 8 can go."
        )

    def text(self) -> str:
        fewest = sorted(self._cues().items(), key=lambda item: len(item[1]))
        few = [(turn, cues) for turn, cues in fewest if len(cues) <= FEW_DOTS] or fewest[:1]
        clauses = [
            f"{TURNS[turn]} has only {listed(cues)}" if cues else f"{TURNS[turn]} has none" for turn, cues in few
        ]
        sentences = [f"{capital('; '.join(clauses))}."] if clauses else []
        if rest := [len(cues) for _, cues in fewest[len(few) :]]:
            sentences.append(f"The {'others have' if rest[1:] else 'other has'} {in_words(min(rest))} or more.")
        if any(finding.turn == 0 for finding in self.found):
            sentences.append("The opening pot may be any ball, so it may use any of the dots.")
        return " ".join(sentences)

    def shown(self) -> Step:
        return self.steps[0]

    def telling(self) -> Telling:
        cards = []
        for step, finding in zip(self.steps, self.found, strict=True):
            if turn := finding.turn:
                marks: list[Mark] = [mark for mark in step.gist.marks if isinstance(mark, Trail)]
                marks += (Dot(cue, TURNS[turn], TAGS[turn]) for cue in self._cues()[turn])
                cards.append((turn, Inset(capital(TURNS[turn]), tuple(marks))))
        return Telling("", insets=tuple(inset for _, inset in sorted(cards)))


class Eights(Passage):
    kinds = (InSight, Crowd, LastDot)
    theme = CUES

    @property
    def weight(self) -> float:
        return super().weight + 3 * isinstance(self.found[0], Crowd)

    def title(self) -> str:
        [found] = self.found
        if not isinstance(found, Crowd):
            return f"{capital(TURNS[found.turn])}'s 8"
        count = in_words(len(found.turns))
        return f"{capital(count)} 8s in {in_words(len(found.houses))} {_kinds(found)}"

    def clause(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, Crowd):
            return self._crowd(found)
        if isinstance(found, LastDot):
            return f"{TURNS[found.turn]} has no cue cell left" if found.broken else self.result(step)
        opening = f"{potted(found.turn)} from {either(found.cues)}"
        if houses := homes(pencil(found.cues, [8]), step.struck):
            return f"{opening}, so that is the 8 of {listed(houses)}"
        return f"{opening}, so no cell that sees {'both' if len(found.cues) == 2 else 'them all'} holds another 8"

    def result(self, step: Step) -> str:
        found: Any = step.findings[0]
        if isinstance(found, LastDot):
            return f"{potted(found.turn)} from {step.placed[0].cell}" if step.placed else super().result(step)
        return super().result(step)

    @staticmethod
    def _crowd(found: Crowd) -> str:
        count = in_words(len(found.turns))
        who = "the seven pots" if len(found.turns) == len(TURNS) else listed(TURNS[turn] for turn in found.turns)
        numbers = listed(house.number for house in found.houses)
        where = f"{_kinds(found)} {numbers}" if found.houses[1:] else str(found.houses[0])
        opening = f"{who} need {count} different 8s, and have dots only in {where}"
        return f"{opening}, which is too few" if found.broken else f"{opening}, so every 8 there is one of theirs"

    def sketch(self, step: Step) -> Iterable[Mark]:
        return (mark for mark in step.gist.marks if isinstance(mark, Shade) and mark.tone == "focus")


def _kinds(found: Crowd) -> str:
    kind = found.houses[0].kind
    return "boxes" if kind == "box" else f"{kind}s"
