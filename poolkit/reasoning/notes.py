"""What a game's players write besides digits."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from poolkit.pictures.scene import Jotting, Mark
from poolkit.support.grammar import listed
from poolkit.support.groups import Group
from poolkit.support.memo import Memo
from poolkit.terms import Term, Terms


class Rubbing(NamedTuple):
    """What a player rubs out without a word, once all of `uses` has gone."""

    gone: Group
    uses: Group


class Notes:
    """What a game's players write besides digits, and how they keep the board tidy."""

    cites: tuple[str, ...] = ()  # the clues that its rubbings rest on
    legend = ""  # what its players rub out, if no mark in the pictures says so

    def __init__(self, watch: Group) -> None:
        self.watch = watch
        self.families: list[Group] = []  # of each, exactly one option is true
        self.printed: dict[Group, str] = {}  # what the puzzle has ruled out already, with the clue that does it
        self.rubbings = Memo(self._rubbings)  # by what is alive of `watch`

    def rub(self, alive: Group) -> Iterable[Rubbing]:
        raise NotImplementedError

    def reminder(self, gone: Group) -> str:
        """Why these are rubbed out without a beat, in a sentence."""
        return ""

    def _rubbings(self, watched: Group) -> tuple[Rubbing, ...]:
        return tuple(each for each in self.rub(watched) if each.gone & watched)

    def written(self, before: Group, after: Group, struck: Group) -> Iterable[str]:
        """As text, the notes that a step writes. `struck` is what its argument crosses out."""
        return ()

    def said(self, before: Group, after: Group, struck: Group) -> Iterable[str]:
        """The same in words."""
        return ()

    def against(self, alive: Group, need: Group) -> Iterable[str]:
        """What on the board has ruled out all of this, in sentences."""
        return ()

    def read(self, subject: str, denied: bool, values: list[str]) -> tuple[Group, Group] | None:
        """What a note crosses out and places; None if it is not one of these notes."""
        return None

    def claimed(self, subject: str, denied: bool, values: list[str], alive: Group) -> str:
        """A note that it can `read`, in words. `alive` is the board once that is proved."""
        gone, _ = self.read(subject, denied, values) or (0, 0)
        return listed(self.said(alive | gone, alive & ~gone, gone))

    def topic(self, subject: str) -> str:
        """What a note with this subject is about."""
        return subject

    def marks(self, alive: Group, before: Group) -> Iterable[Mark]:
        """The notes as drawn. What has changed since `before` stands out."""
        return ()

    def jottings(self, alive: Group, before: Group) -> Iterable[Jotting]:
        return ()

    def meanings(self, z: Terms) -> Mapping[Group, Term]:
        """What each of its options says, in Z3's terms."""
        return {}

    def true_in(self, plays: Iterable[object]) -> list[Group]:
        """For each way to play the solution, the options that it has. That is hindsight, and never a reason."""
        return [0]

    def writable(self, gone: Group, alive: Group) -> Group:
        """As much of this as a note can say."""
        return gone
