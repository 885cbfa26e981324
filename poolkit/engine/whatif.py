"""Choose the best what-if."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from poolkit.engine.book import Board
from poolkit.engine.chain import what_if
from poolkit.engine.follow import Follower, Link, Refutation, Round
from poolkit.engine.moves import Deduction
from poolkit.support.groups import Group, singly, size

SHORT = 8  # links that a reader can hold in mind
MOST_LINKS = 40  # beyond this a chain explains no more than search does
FURTHER = 4  # rounds to look beyond the nearest short contradiction, for one that frees more
FINALISTS = 24
FEW = 4  # what-ifs, after which full searches become rare
RECALLED = 8  # of last time's leads, that are followed again


class Lead:
    """A supposition that fails. Tracing why is the costly part, so it waits until it is asked for."""

    def __init__(self, follower: Follower, option: Group, story: list[Round]) -> None:
        self.follower, self.option, self.story = follower, option, story

    @cached_property
    def refutation(self) -> Refutation:
        return self.follower.trimmed(self.option, self.story)

    @cached_property
    def worth(self) -> float:
        return self.follower.worth(self.option)

    def links(self) -> int:
        return len(self.refutation.links)

    def least(self) -> int:
        """Each round takes a link or more."""
        return len(self.story)


class WhatIfFinder:
    """Finds the what-ifs of one walk. `tick` is called often, and may raise to stop the work."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self.tick = tick
        self.calls = self.due = 0  # how many have been found, and when all suppositions are next tried
        self.recalled: dict[Group, int] = {}  # suppositions that failed before and so still fail, with their rounds

    def best(self, board: Board, true: Group = 0) -> Deduction | None:
        """The what-if that frees most for its length. Supposing what is `true` would only waste time."""
        follower = Follower(board)
        guesses = (guess & board.alive for guess in board.book.guesses if size(guess & board.alive) > 1)
        options = dict.fromkeys(o for o in (*guesses, *singly(board.alive & ~board.placed)) if not o & true)
        # A long solve changes little between steps, so there most looks go only to the last leads.
        self.calls += 1
        if self.calls < self.due:
            old = [option for option in self.recalled if option in options]
            old.sort(key=lambda option: -follower.worth(option) / (self.recalled[option] + 1) ** 2)
            for tried in (old[:RECALLED], old[RECALLED:]):
                if (found := _choose(self.leads(follower, tried), patient=False)) and len(found.links) <= SHORT:
                    return found
        leads = self.leads(follower, options)
        self.due = 2 * self.calls if self.calls >= FEW else 0
        self.recalled = {lead.option: lead.least() for lead in leads}
        return _choose(leads, patient=True)

    def leads(self, follower: Follower, options: Iterable[Group]) -> list[Lead]:
        """Follow all the suppositions abreast, so that the nearest contradictions are met first."""
        running = {option: follower.suppose(option) for option in options}
        found: list[Lead] = []
        further = FURTHER
        while running and further >= 0:
            for option, rounds in list(running.items()):
                self.tick()
                story: list[Round] | None = next(rounds, [])
                if story is not None:
                    del running[option]
                if story:
                    found.append(Lead(follower, option, story))
            further -= any(lead.least() < SHORT and lead.links() < SHORT for lead in found)
        return found


def _best(leads: list[Lead], score: Callable[[Lead, int], float], count: int) -> list[Lead]:
    """Those that score highest for their links, tracing only the ones that might."""
    best: list[Lead] = []
    for lead in sorted(leads, key=lambda lead: -score(lead, lead.least())):
        if len(best) == count and score(lead, lead.least()) <= score(best[-1], best[-1].links()):
            break
        best = sorted([*best, lead], key=lambda lead: -score(lead, lead.links()))[:count]
    return best


def _choose(leads: list[Lead], patient: bool) -> Deduction | None:
    """Telling can split a link or spare one, so compare the best as told. If `patient`, go on until one is short."""
    if not (shortest := _best(leads, lambda _, links: -links, 1)):
        return None
    allowed = max(SHORT, shortest[0].links() + 1)

    def rate(lead: Lead, links: int) -> float:
        return lead.worth / (links + 1) ** 2 if links < allowed else 0

    def told(some: list[Lead]) -> Iterator[tuple[Lead, Deduction]]:
        chains = ((lead, what_if(lead.follower.board, lead.refutation)) for lead in some)
        return ((lead, chain) for lead, chain in chains if chain and len(chain.links) <= MOST_LINKS)

    chains = dict(told(list(dict.fromkeys([*_best(leads, rate, 4 if patient else 1), *shortest * patient]))))
    if patient and all(len(chain.links) > SHORT for chain in chains.values()):
        for lead, chain in told(_best(leads, lambda _, links: -links, FINALISTS)):
            chains[lead] = chain
            if len(chain.links) <= SHORT:
                break
    lengths = {lead: len(chain.links) for lead, chain in chains.items()}
    best = min(chains, key=lambda lead: (max(lengths[lead], SHORT), -lead.worth / lengths[lead] ** 2), default=None)
    return chains[best] if best else None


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
