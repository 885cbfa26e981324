"""Choose the best what-if."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property

from poolkit.engine.book import Board
from poolkit.engine.chain import what_if
from poolkit.engine.consequences import Consequences, Refutation, Round
from poolkit.engine.moves import Deduction
from poolkit.support.groups import Group, singly, size

SHORT = 8  # links that a reader can hold in mind
MOST_LINKS = 40  # beyond this a chain explains no more than search does
FURTHER = 4  # rounds to look beyond the nearest short contradiction, for one that frees more
FINALISTS = 24
FEW = 4  # what-ifs, after which full searches become rare
RECALLED = 8  # of the suppositions that failed last time, that are followed again first
RIVALS = 4  # of the most promising, that a full search tells in full before it chooses


class FailedGuess:
    """A supposition that ends in a contradiction. Tracing why is the costly part, so it waits until it is asked for."""

    def __init__(self, consequences: Consequences, option: Group, story: list[Round]) -> None:
        self.consequences, self.option, self.story = consequences, option, story

    @cached_property
    def refutation(self) -> Refutation:
        return self.consequences.trimmed(self.option, self.story)

    @cached_property
    def worth(self) -> float:
        return self.consequences.worth(self.option)

    @property
    def links(self) -> int:
        return len(self.refutation.links)

    @property
    def rounds(self) -> int:
        """Each takes a link or more."""
        return len(self.story)


class WhatIfFinder:
    """Finds the what-ifs of one walk. `tick` is called often, and may raise to stop the work."""

    def __init__(self, tick: Callable[[], object]) -> None:
        self.tick = tick
        self.calls = 0
        self.due = 0  # the call at which all suppositions are next tried
        self.recalled: dict[Group, int] = {}  # suppositions that failed before and so still fail, with their rounds

    def best(self, board: Board, true: Group = 0) -> Deduction | None:
        """The what-if that frees most for its length. Supposing what is `true` would only waste time."""
        consequences = Consequences(board)
        guesses = (guess & board.alive for guess in board.book.guesses if size(guess & board.alive) > 1)
        supposable = (*guesses, *singly(board.alive & ~board.placed))
        options = dict.fromkeys(option for option in supposable if not option & true)
        self.calls += 1
        if self.calls < self.due and (found := self._again(consequences, options)):
            return found
        failed = self._failing(consequences, options)
        self.due = 2 * self.calls if self.calls >= FEW else 0
        self.recalled = {guess.option: guess.rounds for guess in failed}
        return _choose(failed, patient=True)

    def _again(self, consequences: Consequences, options: Container[Group]) -> Deduction | None:
        """A long solve changes little between steps, so what failed last time usually has a short what-if."""

        def promise(option: Group) -> float:
            self.tick()
            return consequences.worth(option) / (self.recalled[option] + 1) ** 2

        old = [option for option in self.recalled if option in options]
        old.sort(key=promise, reverse=True)
        for tried in (old[:RECALLED], old[RECALLED:]):
            found = _choose(self._failing(consequences, tried), patient=False)
            if found and len(found.links) <= SHORT:
                return found
        return None

    def _failing(self, consequences: Consequences, options: Iterable[Group]) -> list[FailedGuess]:
        """Follow all the suppositions abreast, so that the nearest contradictions are met first."""
        running = {option: consequences.suppose(option) for option in options}
        failed: list[FailedGuess] = []
        further = FURTHER
        while running and further >= 0:
            for option, rounds in list(running.items()):
                self.tick()
                story: list[Round] | None = next(rounds, [])
                if story is not None:
                    del running[option]
                if story:
                    failed.append(FailedGuess(consequences, option, story))
            if any(guess.rounds < SHORT and guess.links < SHORT for guess in failed):
                further -= 1
        return failed


def _highest(failed: list[FailedGuess], score: Callable[[FailedGuess, int], float], count: int) -> list[FailedGuess]:
    """Those that score highest for their links, tracing only the ones that might."""

    def at_most(guess: FailedGuess) -> float:
        return score(guess, guess.rounds)

    def exactly(guess: FailedGuess) -> float:
        return score(guess, guess.links)

    best: list[FailedGuess] = []
    for guess in sorted(failed, key=at_most, reverse=True):
        if len(best) == count and at_most(guess) <= exactly(best[-1]):
            break
        best.append(guess)
        best.sort(key=exactly, reverse=True)
        del best[count:]
    return best


def _shortest(failed: list[FailedGuess], count: int) -> list[FailedGuess]:
    return _highest(failed, lambda _, links: -links, count)


def _told(failed: list[FailedGuess]) -> Iterator[tuple[FailedGuess, Deduction]]:
    """Each with its what-if, unless that is too long."""
    for guess in failed:
        chain = what_if(guess.consequences.board, guess.refutation)
        if chain and len(chain.links) <= MOST_LINKS:
            yield guess, chain


def _choose(failed: list[FailedGuess], patient: bool) -> Deduction | None:
    """Telling can split a link or spare one, so compare the best as told. If `patient`, go on until one is short."""
    if not failed:
        return None
    [shortest] = _shortest(failed, 1)
    allowed = max(SHORT, shortest.links + 1)

    def rate(guess: FailedGuess, links: int) -> float:
        return guess.worth / (links + 1) ** 2 if links < allowed else 0

    rivals = _highest(failed, rate, RIVALS if patient else 1)
    if patient and shortest not in rivals:
        rivals.append(shortest)
    chains = dict(_told(rivals))
    if patient and all(len(chain.links) > SHORT for chain in chains.values()):
        for guess, chain in _told(_shortest(failed, FINALISTS)):
            chains[guess] = chain
            if len(chain.links) <= SHORT:
                break

    def cost(guess: FailedGuess) -> tuple[int, float]:
        links = len(chains[guess].links)
        return max(links, SHORT), -guess.worth / links**2

    return chains[min(chains, key=cost)] if chains else None


def refute(board: Board, option: Group) -> Deduction | None:
    """The what-if that rules out this option now, if there is one."""
    consequences = Consequences(board)
    for story in consequences.suppose(option):
        if story:
            chain = what_if(board, consequences.trimmed(option, story))
            if chain and len(chain.links) <= MOST_LINKS:
                return chain
    return None
