"""Choose the best what-if."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from poolkit.engine.book import Board
from poolkit.engine.chain import what_if
from poolkit.engine.follow import Follower, Link, Refutation, Round
from poolkit.engine.groups import ALL_DIGITS, Group, singly, size
from poolkit.engine.moves import Deduction

SHORT = 8  # links that a reader can hold in mind
MOST_LINKS = 40  # beyond this a chain explains no more than search does
FURTHER = 4  # rounds to look beyond the nearest short contradiction, for one that frees more
MANY = 12  # what-ifs, after which most looks go only to the leads
FINALISTS = 24


class WhatIfFinder:
    """Finds the what-ifs of one walk. `tick` is called often, and may raise to stop the work."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self.tick = tick
        self.leads: list[Group] = []  # suppositions that failed last time, and so still fail
        self.calls = 0

    def best(self, board: Board) -> Deduction | None:
        """The what-if that frees most for its length."""
        book, follower = board.book, Follower(board)
        guesses = (guess & board.alive for guess in book.guesses if size(guess & board.alive) > 1)
        options = dict.fromkeys((*guesses, *singly(board.alive & ~board.placed)))
        self.calls += 1
        # A long solve changes little between steps, so there most looks go only to the leads.
        if self.calls > MANY and self.calls % 4:
            found = self.refutations(follower, (lead for lead in self.leads if lead in options))
            if (step := _choose(follower, found)) and len(step.links) <= SHORT:
                return step
        found = self.refutations(follower, options)
        self.leads = [refutation.option for refutation in found if len(refutation.links) < 2 * SHORT]
        return _choose(follower, found)

    def refutations(self, follower: Follower, options: Iterable[Group]) -> list[Refutation]:
        """Follow all the suppositions abreast, so that the nearest contradictions are met first."""
        running = {option: follower.suppose(option) for option in options}
        found: list[Refutation] = []
        further = FURTHER
        while running and further >= 0:
            for option, rounds in list(running.items()):
                self.tick()
                story: list[Round] | None = next(rounds, [])
                if story is not None:
                    del running[option]
                if story:
                    found.append(follower.trimmed(option, story))
            further -= any(len(refutation.links) < SHORT for refutation in found)
        return found


def _choose(follower: Follower, found: list[Refutation]) -> Deduction | None:
    board, by_length = follower.board, sorted(found, key=lambda r: len(r.links))
    allowed = max(SHORT, len(by_length[0].links) + 1 if found else 0)
    worth = {r.option: _worth(follower.freed(r.option)) for r in found if len(r.links) < allowed}
    by_worth = sorted(by_length, key=lambda r: -worth.get(r.option, 0) / (len(r.links) + 1) ** 2)
    # Telling can split a link or spare one, so compare the best few as told, and go on until one is short.
    chains: dict[Group, Deduction] = {}
    for n, refutation in enumerate(dict.fromkeys((*by_worth[:4], *by_length[:FINALISTS]))):
        if n > 4 and any(len(chain.links) <= SHORT for chain in chains.values()):
            break
        if (chain := what_if(board, refutation)) and len(chain.links) <= MOST_LINKS:
            chains[refutation.option] = chain
    if not chains:
        return None
    option = min(chains, key=lambda o: (max(len(chains[o].links), SHORT), -worth.get(o, 0) / len(chains[o].links) ** 2))
    return chains[option]


def refute(board: Board, option: Group) -> Deduction | None:
    """The what-if that rules out this option now, if there is one."""
    follower = Follower(board)
    for story in follower.suppose(option):
        if story and (chain := what_if(board, follower.trimmed(option, story))) and len(chain.links) <= MOST_LINKS:
            return chain
    return None


def retold(found: Deduction, board: Board) -> Deduction:
    """A what-if on another board that lacks its facts. There it may need fewer links."""
    option, (supposing, *rest) = found.gone & board.alive, found.links
    links = tuple(Link(link.move, link.gone) for link in rest)
    again = what_if(board, Refutation(option, supposing.gone & board.book.excluded(option), links))
    fresh = refute(board, option) if not again or len(again.links) > len(found.links) else None
    return min(filter(None, (again, fresh)), key=lambda each: len(each.links))


def _worth(freed: Group) -> float:
    """Routes are many and cheap, so a digit counts for more."""
    return size(freed & ALL_DIGITS) + size(freed & ~ALL_DIGITS) / 2
