"""A passage: steps in a row that a story tells in one breath. It gives the deciding reason, and not every case."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from poolkit.grid import Cell
from poolkit.pictures.scene import Heading, Inset, Mark, Scene
from poolkit.reasoning.idea import Finding, Telling
from poolkit.reasoning.phrases import placements
from poolkit.reasoning.picture import picture
from poolkit.reasoning.playing import prompts
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.support.grammar import capital, either, listed, running_on
from poolkit.support.groups import (
    ALL_DIGITS,
    EVERYTHING,
    Group,
    candidates,
    cells_in,
    cleared_by,
    digits_in,
    pencil,
    size,
    union,
)

F = TypeVar("F", bound=Finding)
MOST_LOSERS = 4  # cells that a story names for what they lose


class Passage(Generic[F]):
    """This one serves any rule, in its step's own words. A game's passages say less, and tell like things once."""

    kinds: ClassVar[tuple[type[Finding], ...]] = ()
    theme: ClassVar[str] = ""  # a chapter would rather keep to one; with none, it fits any
    most: ClassVar[int] = 1  # steps
    passes: ClassVar[int] = 0  # singles between two of its steps, which are left to the figure
    apart: ClassVar[bool] = False  # whether it needs a chapter's figure to itself
    panelled: ClassVar[bool] = False  # whether its figure is its cards, all of one size
    survey: ClassVar[bool] = False  # whether it only sets out the first marks, and so is told before all else

    def __init__(self, steps: Sequence[Step], ahead: Group = EVERYTHING) -> None:
        """`ahead` is what later steps rest on. A loss that none of them needs is not worth telling."""
        self.steps, self.ahead = steps, ahead
        self.found = [cast(F, step.findings[0]) for step in steps]
        self.told = list(zip(self.found, steps, strict=True))
        self.before, self.after = steps[0].before, steps[-1].after

    @classmethod
    def tells(cls, found: Finding) -> bool:
        return isinstance(found, cls.kinds)

    @classmethod
    def subject(cls, found: F) -> object:
        """Steps share a passage only if they share this."""
        return None

    @classmethod
    def eager(cls, found: F) -> bool:
        """Whether a solver writes it down on sight, whatever they were after."""
        return cls.survey

    @classmethod
    def closes(cls, found: F) -> bool:
        """Whether the story is unfinished without it, though no digit may need it."""
        return False

    @property
    def weight(self) -> float:
        """The heaviest passage gives a chapter its title and its figure."""
        return max(found.effort for found in self.found)

    @property
    def sequel(self) -> bool:
        """Whether it only follows up the passage before it, and so would open a chapter badly."""
        return not self.survey and self.eager(self.found[0])

    @property
    def named(self) -> Group:
        """The digits that its words place."""
        return union(step.after.placed & ~step.before.placed for step in self.steps)

    def joined(self, following: AnyPassage) -> AnyPassage | None:
        """Both as one, if they are alike enough to be told once."""
        return None

    # In words

    def title(self) -> str:
        return capital(self.steps[0].name)

    def lesson(self) -> str:
        """What a story says just once, the first time that it is needed."""
        return ""

    def aim(self) -> str:
        """What we are after, and why here. It is said if the chapter is about this passage."""
        return ""

    def words(self, taught: set[str]) -> str:
        """Its text in a story, which may lean on what has been `taught`, and add to that."""
        return self.text()

    def text(self) -> str:
        return " ".join(f"{capital(self.clause(found, step))}." for found, step in self.told)

    def clause(self, found: F, step: Step) -> str:
        """One step in short, as it would follow 'then'."""
        return running_on(step.gist.text).removesuffix(".")

    def result(self, step: Step) -> str:
        """What a step writes that matters, to follow 'so'."""
        placed = step.after.placed & ~step.before.placed
        struck = step.struck & ~cleared_by(placed)
        notes = step.before.book.notes
        noted = [said for each in notes for said in each.said(step.before.alive, step.after.alive, struck)]
        parts = [placements(placed)] if placed else []
        gone = struck & ALL_DIGITS & self.ahead
        if not (parts or noted or gone) or (gone and size(struck & ALL_DIGITS) <= MOST_LOSERS):
            gone = struck & ALL_DIGITS
        return listed([*parts, *noted[:2], *([lost(gone)] if gone and not (placed or noted) else [])])

    def concluded(self) -> Group:
        """The digits that go without saying once its `result` is said, such as the 8 on a ball's last cue cell."""
        struck = union(step.struck for step in self.steps)
        return union(prompt.placed for prompt in prompts(self.after) if prompt.uses & struck)

    # In the figure

    @property
    def most_struck(self) -> int:
        """With more marks crossed out than this, its figure shows only what is left."""
        return 10

    def shown(self) -> Step:
        """The step on whose board it is drawn."""
        return self.steps[0]

    def outdated(self, later: Sheet) -> bool:
        """Whether its marks would be untrue on that board, and so need one of their own."""
        return False

    def telling(self) -> Telling:
        return self.shown().gist

    def scene(self, after: Sheet) -> Scene:
        """The cause on the board that it was seen on, with the effects as far as `after`."""
        before = self.shown().before
        struck = union(step.struck for step in self.steps) & before.alive
        telling = self.telling()
        listed_cells = pencil((*telling.pencil, *cells_in(struck)))
        struck |= listed_cells & before.alive & cleared_by(self.after.placed)  # by the digits that it shows
        struck |= pencil(telling.pencil) & before.alive & ~self.after.alive  # by singles between its steps
        struck &= ~after.alive
        if size(struck & ALL_DIGITS) > self.most_struck:
            struck &= pencil(telling.pencil)
        return picture(before, after, telling, struck, most_struck=self.most_struck)

    def cards(self) -> Iterator[Inset]:
        """Its small boards."""
        return iter(())

    def sketch(self, found: F, step: Step) -> Iterable[Mark]:
        """The least that shows a step, on a board that it shares with others."""
        return ()

    def sketches(self) -> tuple[Mark, ...]:
        return tuple(mark for found, step in self.told for mark in self.sketch(found, step))


AnyPassage = Passage[Any]


class Teller:
    """How a story tells one rule's findings. A rule may enter one in the book."""

    passages: ClassVar[tuple[type[AnyPassage], ...]] = ()

    def stars(self, sheet: Sheet) -> Group:
        """The digits that are worth naming however they fall, such as a ball's."""
        return 0

    def fallen(self, stars: Group, singles: Sequence[Step]) -> str:
        """A sentence for those of them that fall among these singles."""
        return ""

    def news(self, before: Sheet, after: Sheet) -> Iterator[str]:
        """The milestones that are passed between these boards, as sentences."""
        return iter(())

    def marks(self, before: Sheet, after: Sheet) -> Iterator[Mark]:
        """The same, for a figure."""
        return iter(())

    def loose_ends(self, solved: Sheet) -> Iterator[str]:
        """What the solve has left open besides digits, as sentences."""
        return iter(())


def kind_of(found: Finding, sheet: Sheet) -> type[AnyPassage]:
    """A game has the first say, before plain sudoku."""
    kinds = (kind for teller in reversed(sheet.book.tellers) for kind in teller.passages)
    return next((kind for kind in kinds if kind.tells(found)), Passage)


def rested_on(steps: Iterable[Step]) -> Group:
    """What these steps use that no digit on their boards shows."""
    return union(step.uses & (step.before.unseen | ~ALL_DIGITS) for step in steps)


def lost(gone: Group) -> str:
    """'R2C1 and R2C3 can't be 7', or less where there is more to go."""
    cells = cells_in(gone)
    losers: dict[tuple[int, ...], list[Cell]] = {}
    for cell in cells:
        losers.setdefault(digits_in(gone, cell), []).append(cell)
    if len(cells) <= MOST_LOSERS and len(losers) <= 2:
        return ", and ".join(f"{listed(alike)} can't be {either(digits)}" for digits, alike in losers.items())
    digits = sorted({digit for _, digit in candidates(gone)})
    if len(digits) > 3:
        return f"{listed(cells, most=MOST_LOSERS + 1)} lose some marks"
    return f"{listed(cells, most=MOST_LOSERS + 1)} lose their {listed(f'{digit}s' for digit in digits)}"


def card(step: Step, title: str, marks: Iterable[Mark], before: Sheet | None = None) -> Inset:
    """A board of its own for these marks. It shows only the pencil marks that the step reads."""
    read = step.gist.pencil
    board = picture(before or step.before, step.after, Telling("", pencil=read), step.struck)
    used = frozenset(mark for mark in board.used or () if mark.cell in read)
    struck = tuple(mark for mark in board.struck if mark.cell in read)
    shown = tuple(mark for mark in marks if not isinstance(mark, Heading))
    return Inset(title, shown, board=replace(board, jottings=(), used=used, struck=struck, standing=frozenset()))
