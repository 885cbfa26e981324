"""An idea looks at the reader's board. What it sees is a finding, which can tell itself in words and a picture."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from poolkit.grid import CELLS, Cell
from poolkit.pictures.scene import Inset, Jotting, Mark
from poolkit.support.groups import BROKEN, CANDIDATES, Group, cells_in, cleared_by, union

if TYPE_CHECKING:
    from poolkit.ideas.sheet import Sheet

# After the candidates comes one option for each cell: that nothing is written in it yet.
BLANK = {cell: 1 << len(CANDIDATES) + n for n, cell in enumerate(CELLS)}
MOST_REMEMBERED = 4000  # boards, for one idea


def blanks(cells: Iterable[Cell]) -> Group:
    return union(BLANK[cell] for cell in cells)


def writing(placed: Group) -> Group:
    """All that goes when these digits are written in."""
    return cleared_by(placed) | blanks(cells_in(placed)) if placed else 0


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
class Finding:
    """One argument. It holds on any board from which all of `uses` has gone. Subclasses add their own facts."""

    _: KW_ONLY
    gone: Group = 0  # what it crosses out, or BROKEN for a contradiction
    placed: Group = 0
    uses: Group
    cases: float  # how much a reader has to check: 1 is a glance

    rule: ClassVar[str]  # the kind of step, as a walk names it
    chapter: ClassVar[str] = ""
    kind: ClassVar[str] = "direct"
    sharing: ClassVar[int] = 1  # how many of its kind can be told on one board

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
    def broken(self) -> bool:
        return self.gone == BROKEN

    @cached_property
    def lost(self) -> Group:
        return self.gone | writing(self.placed)


class Idea:
    """One place to look. It sees only the options in `watch`, so what it finds is remembered by them."""

    prompt = False  # whether a player acts on it at once, as on a single
    follows = True  # whether it may be a link of a what-if

    def __init__(self, watch: Group) -> None:
        self.watch = watch
        self._seen: dict[Group, tuple[Finding, ...]] = {}

    def look(self, alive: Group) -> Iterable[Finding]:
        raise NotImplementedError

    def findings(self, alive: Group) -> tuple[Finding, ...]:
        """Some may be old news on this board."""
        watched = alive & self.watch
        found = self._seen.get(watched)
        if found is None:
            if len(self._seen) > MOST_REMEMBERED:
                self._seen.clear()
            found = self._seen[watched] = tuple(self.look(watched))
        return found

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
