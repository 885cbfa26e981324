"""Choose the best what-if."""

from __future__ import annotations

from collections.abc import Callable

from poolkit.logic.book import Board
from poolkit.logic.chain import shortest, told
from poolkit.logic.follow import Follower, Refutation, Round
from poolkit.logic.groups import ALL_DIGITS, Group, singly, size
from poolkit.logic.step import Step

SHORT = 8  # links that a reader can hold in mind
MOST_LINKS = 40  # beyond this a chain explains no more than search does
FURTHER = 4  # rounds to look beyond the nearest short contradiction, for one that frees more
MEMO = 100_000  # remembered strikes, which bounds the memory


def best(board: Board, tick: Callable[[], object]) -> Step | None:
    """The what-if that frees most for its length. `tick` is called often, and may raise to stop the work."""
    book, follower = board.book, Follower(board)
    if sum(len(move.memo) for move in book.moves) > MEMO:
        for move in book.moves:
            move.memo.clear()
    guesses = (guess & board.alive for guess in book.guesses if size(guess & board.alive) > 1)
    running = {option: follower.suppose(option) for option in (*guesses, *singly(board.alive & ~board.placed))}
    found: list[Refutation] = []
    further = FURTHER
    while running and further >= 0:
        for option, rounds in list(running.items()):
            tick()
            story: list[Round] | None = next(rounds, [])
            if story is not None:
                del running[option]
            if story:
                found.append(follower.trimmed(option, story))
        further -= any(len(refutation.links) < SHORT for refutation in found)
    if not found:
        return None
    allowed = max(SHORT, min(len(refutation.links) + 1 for refutation in found))
    worth = {r.option: _worth(follower.freed(r.option)) for r in found if len(r.links) + 1 <= allowed}
    found.sort(key=lambda r: (-worth.get(r.option, 0) / (len(r.links) + 1) ** 2, len(r.links)))
    # Telling can split a link or spare one, so compare the best few and the shortest few as told.
    finalists = dict.fromkeys((*found[:4], *sorted(found, key=lambda r: len(r.links))[: 1 if allowed == SHORT else 8]))
    chains = {r.option: chain for r in finalists if (chain := shortest(board, r)) and chain.links <= MOST_LINKS}
    if not chains:
        return None
    option = min(chains, key=lambda o: (max(chains[o].links, allowed), -worth.get(o, 0) / chains[o].links ** 2))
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
