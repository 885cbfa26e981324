"""Choose the best what-if."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from poolkit.engine.book import Board
from poolkit.engine.chain import Chain, shortest, told
from poolkit.engine.follow import Follower, Refutation, Round
from poolkit.engine.groups import ALL_DIGITS, Group, singly, size
from poolkit.engine.step import Step

SHORT = 8  # links that a reader can hold in mind
MOST_LINKS = 40  # beyond this a chain explains no more than search does
FURTHER = 4  # rounds to look beyond the nearest short contradiction, for one that frees more
SLOG = 12  # what-ifs, after which a walk is a slog
FINALISTS = 24
MEMO = 100_000  # entries in the moves' memos, beyond which they are cleared


class Scout:
    """Finds the what-ifs of one walk. `tick` is called often, and may raise to stop the work."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self.tick = tick
        self.leads: list[Group] = []  # suppositions that failed last time, and so still fail
        self.calls = 0

    def best(self, board: Board) -> Step | None:
        """The what-if that frees most for its length."""
        book, follower = board.book, Follower(board)
        if sum(len(move.memo) for move in book.moves) > MEMO:
            for move in book.moves:
                move.memo.clear()
        guesses = (guess & board.alive for guess in book.guesses if size(guess & board.alive) > 1)
        options = dict.fromkeys((*guesses, *singly(board.alive & ~board.placed)))
        self.calls += 1
        # A long slog changes little between steps, so there most looks go only to the leads.
        if self.calls > SLOG and self.calls % 4:
            found = self.refutations(follower, (lead for lead in self.leads if lead in options))
            if (step := _choose(follower, found)) and len(step.chain) <= SHORT:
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


def _choose(follower: Follower, found: list[Refutation]) -> Step | None:
    board, by_length = follower.board, sorted(found, key=lambda r: len(r.links))
    allowed = max(SHORT, len(by_length[0].links) + 1 if found else 0)
    worth = {r.option: _worth(follower.freed(r.option)) for r in found if len(r.links) < allowed}
    by_worth = sorted(by_length, key=lambda r: -worth.get(r.option, 0) / (len(r.links) + 1) ** 2)
    # Telling can split a link or spare one, so compare the best few as told, and go on until one is short.
    chains: dict[Group, Chain] = {}
    for n, refutation in enumerate(dict.fromkeys((*by_worth[:4], *by_length[:FINALISTS]))):
        if n > 4 and any(chain.links <= SHORT for chain in chains.values()):
            break
        if (chain := shortest(board, refutation)) and chain.links <= MOST_LINKS:
            chains[refutation.option] = chain
    if not chains:
        return None
    option = min(chains, key=lambda o: (max(chains[o].links, SHORT), -worth.get(o, 0) / chains[o].links ** 2))
    return told(board, option, chains[option])


def refute(board: Board, option: Group) -> Step | None:
    """The what-if that rules out this option now, if there is one."""
    follower = Follower(board)
    for story in follower.suppose(option):
        if story and (chain := shortest(board, follower.trimmed(option, story))) and chain.links <= MOST_LINKS:
            return told(board, option, chain)
    return None


def _worth(freed: Group) -> float:
    """Routes are many and cheap, so a digit counts for more."""
    return size(freed & ALL_DIGITS) + size(freed & ~ALL_DIGITS) / 2
