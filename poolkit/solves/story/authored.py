"""A claim, or a beat in an author's own words, as a passage."""

from math import inf

from poolkit.pictures.scene import Scene
from poolkit.reasoning.author import Touches
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.idea import Finding
from poolkit.reasoning.passage import Passage
from poolkit.reasoning.sheet import Sheet
from poolkit.support.groups import Group


class Authored(Passage[Finding]):
    apart = True

    def __init__(self, beat: Beat) -> None:
        self.beat = beat
        self.steps = beat.deductions
        self.before, self.after = beat.before, beat.after

    @property
    def weight(self) -> float:
        """A chapter takes its title and figure from an author who has given it either."""
        own = self.beat.claim or self.beat.own_title or self.beat.touches != Touches()
        return inf if own else 1

    @property
    def named(self) -> Group:
        """The author has said as much as they want to."""
        return self.after.placed & ~self.before.placed

    @property
    def sequel(self) -> bool:
        return False

    def title(self) -> str:
        return self.beat.name

    def text(self) -> str:
        return self.beat.words or (self.beat.claim and self.beat.claim.summary) or self.beat.text

    def scene(self, after: Sheet) -> Scene:
        return self.beat.scene()
