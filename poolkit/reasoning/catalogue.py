"""The shots, pots, routes and sets of a puzzle, and what each needs. No argument rests on these: they are a view."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from poolkit.pictures.scene import Mark
from poolkit.support.groups import Group, numbers
from poolkit.support.memo import Memo

Needs = tuple[Group, ...]  # each must keep a member


class Option(Protocol):
    """One way to meet a clue: a shot, a pot, a run. Hashable, with a unique str()."""

    @property
    def phrase(self) -> str:
        """As a noun: 'the run 3456'."""

    def marks(self, closed: bool = False) -> tuple[Mark, ...]: ...

    def __hash__(self) -> int: ...


class Entry(NamedTuple):
    option: Option
    kind: str  # such as "shot"
    choice: str  # what it is one way of, such as an arrow
    ways: tuple[Needs, ...]  # it fits a board that meets all the needs of one of these
    objection: str = ""  # why it fits no board, to follow "it"


class Catalogue:
    """Each way of each option has a bit of its own, so that all are tried against a board at once."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.option: entry for entry in entries}
        self._owners: list[Option] = []
        self._ways: dict[Option, int] = {}
        self._needing: dict[Group, int] = defaultdict(int)
        for option, entry in self.entries.items():
            self._ways[option] = (1 << len(entry.ways)) - 1 << len(self._owners)
            for needs in entry.ways:
                way = 1 << len(self._owners)
                self._owners.append(option)
                for need in needs:
                    self._needing[need] |= way
        self._open = Memo(self._met, most=400)

    def _met(self, alive: Group) -> int:
        lost = 0
        for need, ways in self._needing.items():
            if not need & alive:
                lost |= ways
        return (1 << len(self._owners)) - 1 & ~lost

    def fits(self, option: Option, alive: Group) -> bool:
        return bool(self._ways.get(option, 0) & self._open[alive])

    def closed(self, before: Group, after: Group) -> list[Option]:
        """Those that fit the one board and not the other."""
        lost = self._open[before] & ~self._open[after]
        touched = dict.fromkeys(self._owners[at] for at in numbers(lost))
        return [option for option in touched if not self.fits(option, after)]
