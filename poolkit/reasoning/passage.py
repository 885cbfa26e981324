"""A passage: steps in a row that a story tells in one breath. It gives the deciding reason, and not every case."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from poolkit.pictures.scene import Heading, Inset, Mark, Scene
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.phrases import placements
from poolkit.reasoning.picture import picture
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.support.grammar import capital, either, in_words, listed, running_on
from poolkit.support.groups import ALL_DIGITS, EVERYTHING, Group, candidates, cells_in, cleared_by, digits_in, union

MOST_LOSERS = 3  # cells that a story names for what they lose


class Passage:
    """This one serves any rule, in its step's own words. A game's passages say less, and tell like things once."""

    kinds: ClassVar[tuple[type[Finding], ...]] = ()
    theme: ClassVar[str] = ""  # a chapter would rather keep to one
    most: ClassVar[int] = 1  # steps
    apart: ClassVar[bool] = False  # whether it wants a chapter's figure to itself
    survey: ClassVar[bool] = False  # whether it only sets out the first marks, and so is told before all else

    def __init__(self, steps: Sequence[Step], ahead: Group = EVERYTHING) -> None:
        """`ahead` is what later steps rest on. A loss that none of them needs is not worth telling."""
        self.steps, self.ahead = steps, ahead
        self.before, self.after = steps[0].before, steps[-1].after

    @classmethod
    def tells(cls, finding: Finding, sheet: Sheet) -> bool:
        return isinstance(finding, cls.kinds)

    @classmethod
    def subject(cls, finding: Any) -> object:
        """Steps share a passage only if they share this."""
        return None

    @classmethod
    def eager(cls, finding: Any) -> bool:
        """Whether a solver writes it down on sight, whatever they were after."""
        return cls.survey

    @classmethod
    def closes(cls, finding: Any) -> bool:
        """Whether the story is unfinished without it, though no digit needs it."""
        return False

    @property
    def found(self) -> list[Any]:
        return [step.findings[0] for step in self.steps]

    @property
    def weight(self) -> float:
        """The heaviest passage gives a chapter its title and its figure."""
        return max(float(finding.effort) for finding in self.found)

    @property
    def named(self) -> Group:
        """The digits that its words place."""
        return union(step.after.placed & ~step.before.placed for step in self.steps)

    # In words

    def title(self) -> str:
        return capital(self.steps[0].name)

    def lesson(self) -> str:
        """What a story says just once, the first time that it is needed."""
        return ""

    def aim(self) -> str:
        """What we are after, and why here. It is said if the passage opens a chapter."""
        return ""

    def text(self) -> str:
        return " ".join(f"{capital(self.clause(step))}." for step in self.steps)

    def clause(self, step: Step) -> str:
        """One step in short, as it would follow 'then'."""
        return running_on(step.gist.text).removesuffix(".")

    def result(self, step: Step) -> str:
        """What it writes that matters, to follow 'so'."""
        placed = step.after.placed & ~step.before.placed
        struck = step.struck & ~cleared_by(placed)
        parts = [placements(placed)] if placed else []
        if gone := struck & ALL_DIGITS & self.ahead or (0 if placed else struck & ALL_DIGITS):
            parts.append(lost(gone))
        return listed(parts + noted(step, struck))

    # In the figure

    def shown(self) -> Step:
        """The step on whose board it is drawn."""
        return max(self.steps, key=lambda step: step.findings[0].effort)

    def telling(self) -> Telling:
        return self.shown().gist

    def scene(self, after: Sheet) -> Scene:
        """The cause on the board that it was seen on, with the effects as far as `after`."""
        step = self.shown()
        struck = union(each.struck for each in self.steps) & step.before.alive
        return picture(step.before, after, self.telling(), struck)

    def cards(self) -> Iterator[Inset]:
        """Its small boards, for a figure that is another passage's."""
        return iter(())

    def sketch(self, step: Step) -> Iterable[Mark]:
        """What it adds to the board of a what-if, as one of its links."""
        return ()


class Teller:
    """How a story tells one rule's findings. Each rule may enter one in the book."""

    passages: ClassVar[tuple[type[Passage], ...]] = ()

    def stars(self, after: Sheet) -> Group:
        """The digits that are worth naming however they fall, such as a ball's."""
        return 0

    def fallen(self, stars: Group, after: Sheet) -> str:
        """A sentence for those of them that fall as singles."""
        return ""

    def news(self, before: Sheet, after: Sheet) -> Iterator[str]:
        """The milestones that are passed between these boards, as sentences."""
        return iter(())

    def marks(self, before: Sheet, after: Sheet) -> Iterator[Mark]:
        """The same, for a figure."""
        return iter(())


def kind_of(finding: Finding, sheet: Sheet) -> type[Passage]:
    """A game has the first say, before plain sudoku."""
    kinds = (kind for teller in reversed(sheet.book.tellers) for kind in teller.passages)
    return next((kind for kind in kinds if kind.tells(finding, sheet)), Passage)


def lost(gone: Group) -> str:
    """'R2C1 and R2C3 can't be 7', or a count of the cells where they are many."""
    cells = cells_in(gone)
    losers: dict[tuple[int, ...], list[object]] = {}
    for cell in cells:
        losers.setdefault(digits_in(gone, cell), []).append(cell)
    if len(cells) <= MOST_LOSERS and len(losers) <= 2:
        return " and ".join(f"{listed(alike)} can't be {either(digits)}" for digits, alike in losers.items())
    digits = sorted({digit for _, digit in candidates(gone)})
    marks = listed(f"{digit}s" for digit in digits) if len(digits) <= 3 else "some marks"
    return f"{marks} go from {in_words(len(cells))} cells"


def noted(step: Step, struck: Group) -> list[str]:
    """Its first two notes. A beat has the rest."""
    every = step.before.book.notes
    return [said for notes in every for said in notes.said(step.before.alive, step.after.alive, struck)][:2]


def card(
    step: Step, title: str, marks: Iterable[Mark] | None = None, placed: Group = 0, after: Sheet | None = None
) -> Inset:
    """A step's main board, to stand beside another. It shows only the pencil marks that the step reads."""
    own = step.gist.marks if marks is None else marks
    read = step.gist.pencil
    board = picture(step.before, after or step.before.after(0, placed), Telling("", pencil=read), 0)
    used = frozenset(mark for mark in board.used or () if mark.cell in read)
    shown = tuple(mark for mark in own if not isinstance(mark, Heading))
    return Inset(title, shown, board=replace(board, jottings=(), used=used, standing=frozenset()))
