"""Suppose an option, follow the consequences, and keep only the links that a contradiction used."""

from collections.abc import Iterator
from typing import NamedTuple

from poolkit.engine.book import Board
from poolkit.engine.direct import easiest_first
from poolkit.engine.moves import Level, Move
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, size

ENDINGS = 6  # contradictions in one round that are traced, to find the shortest chain


class Link(NamedTuple):
    move: Move
    gone: Group  # only as much of its strike as later links use


class Refutation(NamedTuple):
    option: Group
    gone: Group  # what the chain uses of the option's own exclusions
    links: tuple[Link, ...]  # the last one is the contradiction


class Round(NamedTuple):
    """Everything that follows in one move from the round before."""

    falls: list[tuple[Group, Group]]  # (need, the options that fell with it)
    alive: Group
    strikes: list[Link]

    @property
    def broken(self) -> bool:
        return bool(self.strikes) and self.strikes[0].gone == BROKEN


class Consequences:
    """Follows changes to one board, a round at a time, so that the nearest contradiction is met first."""

    def __init__(self, board: Board) -> None:
        self.board = board
        # A digit that is written in settles its houses, and only its cell need watch over it.
        moves = [move for move in board.book.in_order(easiest_first) if move.follows]
        settled = {move for move in moves if move.level is Level.SINGLE and move.cites and move.watch & board.placed}
        self.moves = [(move.watch, move) for move in moves if move not in settled]
        self.needs = [(need, options) for need, options in board.book.dependents.items() if options & board.alive]

    def rounds(self, gone: Group) -> Iterator[Round]:
        alive = self.board.alive
        while gone := gone & alive:
            alive ^= gone
            falls = []
            for need, options in self.needs:
                if not need & alive and (fallen := options & alive):
                    falls.append((need, fallen))
                    alive ^= fallen
                    gone |= fallen
            changed = gone
            gone = 0
            strikes = []
            broken = []
            for watch, move in self.moves:
                if watch & changed:
                    struck = move.memo.get(alive & watch)  # move.strikes(), inlined: this is the hot loop
                    if struck is None:
                        struck = move.strikes(alive)
                    if struck == BROKEN:
                        broken.append(Link(move, BROKEN))
                    elif struck := struck & alive:
                        strikes.append(Link(move, struck))
                        gone |= struck
            yield Round(falls, alive, broken or strikes)
            if broken:
                return

    def suppose(self, option: Group) -> Iterator[list[Round] | None]:
        """Yield None after each quiet round, and the rounds so far on reaching a contradiction."""
        story = []
        for this in self.rounds(self.board.book.excluded(option)):
            story.append(this)
            yield story if this.broken else None

    def freed(self, option: Group) -> Group:
        """All that goes by plain moves once the option does."""
        *_, last = self.rounds(option)
        return self.board.alive & ~last.alive

    def worth(self, option: Group) -> float:
        """How much that is. Routes are many and cheap, so a digit counts for more."""
        freed = self.freed(option)
        return size(freed & ALL_DIGITS) + size(freed & ~ALL_DIGITS) / 2

    def trimmed(self, option: Group, story: list[Round]) -> Refutation:
        """The shortest chain to one of the story's contradictions."""
        traced = (self._trace(option, story, end) for end in story[-1].strikes[:ENDINGS])
        return min(traced, key=lambda refutation: len(refutation.links))

    def _trace(self, option: Group, story: list[Round], end: Link) -> Refutation:
        """Walk back from the contradiction, keeping each link that something kept depends on."""
        start = self.board.alive
        wanted = 0
        links: list[Link] = []
        for falls, alive, strikes in reversed(story):
            lost = start & ~alive
            if not links:
                links.append(end)
                wanted = end.move.premise(alive, lost, BROKEN)
            while wanted & alive:
                owed = wanted & alive
                move, gone = max(strikes, key=lambda link: size(link.gone & owed))
                used = gone & owed
                links.append(Link(move, used))
                wanted &= ~used
                wanted |= move.premise(alive, lost, used)
            for need, fallen in reversed(falls):
                if fallen & wanted:
                    wanted &= ~fallen
                    wanted |= need & start
        return Refutation(option, wanted, tuple(reversed(links)))
