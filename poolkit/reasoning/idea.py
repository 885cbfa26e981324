"""An idea looks at the reader's board. What it sees is a finding, which can tell itself in words and a picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import ClassVar, NamedTuple

from poolkit.grid import Cell
from poolkit.pictures.scene import Inset, Jotting, Mark
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.writing import Change
from poolkit.support.groups import ALL_DIGITS, Group
from poolkit.support.memo import Memo

PLAIN = 7  # the effort up to which a direct argument is taken before any supposing
LINK = 5  # an argument with more is too much to hold in mind inside another


class Level(IntEnum):
    """How hard a step is to see."""

    SINGLE = 1
    CLUE = 2  # one clue, read directly
    LOCKED = 3  # one clue's cases, which all agree
    SUBSET = 4
    CROSS = 5  # two clues against each other, or one with many cases
    FISH = 6
    SUPPOSING = 7
    SEARCH = 8


class Telling(NamedTuple):
    """The words and the picture of one argument. Together they are its whole proof."""

    text: str
    marks: tuple[Mark, ...] = ()
    pencil: tuple[Cell, ...] = ()  # the cells whose pencil marks it reads
    insets: tuple[Inset, ...] = ()
    jottings: tuple[Jotting, ...] = ()


class Attempt(NamedTuple):
    """One shot of an argument, for a board of its own."""

    label: str
    telling: Telling
    crossed: Group  # by this shot and those before it
    before: tuple[Jotting, ...]  # its jottings, until the ball has stopped


@dataclass(frozen=True, eq=False)
class Finding(Change):
    """One argument. Subclasses add their own facts."""

    _: KW_ONLY
    effort: float  # how much a reader has to check: 1 is a glance

    rule: ClassVar[str]  # the kind of step
    level: ClassVar[Level] = Level.CLUE
    chapter: ClassVar[str] = ""
    kind: ClassVar[str] = "direct"
    sharing: ClassVar[int] = 1  # how many of its kind can be told on one board

    @property
    def routine(self) -> bool:
        """Whether a story passes over it, as it does over a single."""
        return self.level is Level.SINGLE and not self.broken

    @property
    def title(self) -> str:
        raise NotImplementedError

    def cites(self) -> Iterable[str]:
        """The names of the clues that it rests on."""
        raise NotImplementedError

    def tell(self, sheet: Sheet) -> Telling:
        raise NotImplementedError

    def one_by_one(self, sheet: Sheet) -> Iterable[Attempt]:
        """Its shots, for a board that can play them in turn."""
        return ()

    def clauses(self) -> Iterable[str]:
        """Those that it uses and that are no clues, such as one that makes a shot illegal."""
        return ()

    def joined(self, other: Finding) -> Finding | None:
        """Both as one argument, if that is no harder to follow."""
        return None

    def widened(self, sheet: Sheet) -> Finding:
        """With all else that its picture shows to be so, though the solve can do without it."""
        return self

    def outdated(self, alive: Group) -> bool:
        """Whether it would show as possible something that this board has ruled out."""
        return False

    @property
    def difficulty(self) -> tuple[Level, float]:
        """A walk takes the least. Many cases make even a simple idea hard."""
        return max(self.level, Level.CROSS) if self.effort > PLAIN else self.level, self.effort


class Idea:
    """One place to look. It sees only the options in `watch`, so what it finds is remembered by them."""

    prompt = False  # whether a player acts on it at once, as on a single
    follows = True  # whether it may be a link of a what-if
    idle = False  # whether it is of no use to a solve, and so looked at only when asked about
    level = Level.CLUE  # of its easiest finding
    least = 0.0  # the effort of its plainest finding, where that is worth knowing before it looks

    def __init__(self, watch: Group) -> None:
        self.watch = watch
        self._found = Memo(self._findings)
        self._links = Memo(self._plain_findings)

    def look(self, alive: Group) -> Iterable[Finding]:
        raise NotImplementedError

    def look_for(self, alive: Group, most: float) -> Iterable[Finding]:
        """Override this to save working out findings of more effort than `most`."""
        return self._found[alive]

    def seen(self, alive: Group) -> Group:
        """As much of the board as it looks at."""
        return alive & self.watch

    def findings(self, alive: Group) -> tuple[Finding, ...]:
        """Some may be old news on this board."""
        return self._found[self.seen(alive)]

    def links(self, alive: Group) -> tuple[Finding, ...]:
        """Those that are plain enough for a what-if."""
        return self._links[self.seen(alive)]

    def _findings(self, seen: Group) -> tuple[Finding, ...]:
        return tuple(self.look(seen))

    def _plain_findings(self, seen: Group) -> tuple[Finding, ...]:
        unknown = seen | ~self.watch
        return tuple(each for each in self.look_for(seen, LINK) if each.effort <= LINK and each.lost & unknown)

    def news(self, sheet: Sheet) -> Iterator[Finding]:
        """Those that can be argued on this board, and write something."""
        return filter(sheet.is_news, self.findings(sheet.alive))

    def entries(self) -> Iterable[Entry]:
        """The shots, pots, routes or sets that it goes through."""
        return ()

    def splits(self, alive: Group) -> Iterable[Split]:
        """What a player who is stuck might try case by case."""
        return ()


class Supposition(NamedTuple):
    """Something that can be written on the board, to see what follows."""

    claim: str  # to follow "Suppose"
    gone: Group
    placed: Group = 0
    denied: Group = 0  # what is crossed out if it fails
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, eq=False)
class Split(Finding):
    """One of these suppositions is true. It tells why there is no other."""

    suppositions: tuple[Supposition, ...]

    def in_short(self, sheet: Sheet) -> str:
        """The same for a story, with no picture."""
        return self.tell(sheet).text

    @property
    def of_notes(self) -> bool:
        """Whether its cases are about something other than a digit."""
        return not self.suppositions[0].denied & ALL_DIGITS
