"""Choose a guide's what-ifs by where they lead, and not by how short they are."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice

from poolkit.engine.book import Board
from poolkit.engine.chain import what_if
from poolkit.engine.follow import Follower
from poolkit.engine.moves import Deduction
from poolkit.engine.whatif import SHORT
from poolkit.support.groups import ALL_DIGITS, SUDOKU_CHOICES, Group, fewest, singly, size, union, within

MOST_CITED = 7  # clues in one what-if, houses aside
MOST_CASES = 3  # what-ifs that one target may take
TARGETS = 40  # that are tried without help
WORTHWHILE = 3  # pencil marks that a what-if must free; with none such, all are taken and the spare ones dropped later
HELPED = 5  # that are tried with the help of other what-ifs


def short_refutation(board: Board, option: Group, follower: Follower | None = None) -> Deduction | None:
    follower = follower or Follower(board)
    for story in islice(follower.suppose(option), SHORT):
        # Telling can spare a link or two.
        if story and len((refutation := follower.trimmed(option, story)).links) <= SHORT + 1:
            found = what_if(board, refutation)
            clues = board.book.puzzle.clues
            cited = sum(clues[name].rule != "sudoku" for name in found.cites) if found else 0
            return found if found and len(found.links) <= SHORT and cited <= MOST_CITED else None
    return None


class Campaign:
    """From one position: a target that opens the grid, and the few what-ifs that win it.

    `false` is hindsight. Once some options go, `after` gives the board, and `ends` says whether the rest is plain.
    """

    def __init__(
        self,
        board: Board,
        false: Group,
        after: Callable[[Group], Board],
        ends: Callable[[Group], bool],
        tick: Callable[[], object],
    ) -> None:
        self.board, self.after, self.ends, self.tick = board, after, ends, tick
        self.false = false & board.alive & (ALL_DIGITS | union(choice.options for choice in board.book.choices))
        self.follower = Follower(board)
        guesses = (guess & board.alive for guess in board.book.guesses)
        self.guesses = [guess for guess in dict.fromkeys(guesses) if size(guess) > 1 and within(guess, self.false)]
        self.short = cache(self._short)

    def _short(self, option: Group) -> Deduction | None:
        self.tick()
        return short_refutation(self.board, option, self.follower)

    def targets(self) -> dict[tuple[Group, ...], float]:
        """Things to rule out together, with what that frees for each what-if; the best first."""
        choices = (*SUDOKU_CHOICES, *(choice.options for choice in self.board.book.choices))
        rests = (choice & self.false for choice in choices)
        every: list[tuple[Group, ...]] = [(option,) for option in (*self.guesses, *singly(self.false))]
        every += (tuple(singly(rest)) for rest in rests if 1 < size(rest) <= MOST_CASES)
        worth = {target: self.worth(union(target)) / len(target) for target in dict.fromkeys(every)}
        return dict(sorted(worth.items(), key=lambda item: -item[1]))

    def worth(self, gone: Group) -> float:
        self.tick()
        return self.follower.worth(gone)

    def plan(self) -> list[Group]:
        """What to suppose, in order. Nothing if no what-if is short."""
        targets, best, rate = self.targets(), list[Group](), 0.0
        for target, worth in islice(targets.items(), TARGETS):
            if worth <= rate:
                break
            if all(map(self.short, target)):
                own = worth * SHORT / (SHORT + self.links(target) / len(target) / 2)
                best, rate = (list(target), own) if own > rate else (best, rate)
        if best and self.ends(union(best)):
            # The last what-if of a solve need not free most: the shortest that ends it will do.
            others = [target for target in islice(targets, 3 * TARGETS) if len(target) == 1 and self.short(target[0])]
            shorter = sorted((t for t in others if self.links(t) < self.links(best)), key=self.links)
            return next((list(target) for target in shorter if self.ends(target[0])), best)
        dear = [(target, worth) for target, worth in targets.items() if worth > 2.5 * rate]
        if not dear:
            return best
        helpers = [option for option in (*singly(self.false), *self.guesses) if self.short(option)]
        helpers.sort(key=lambda option: targets[option,])
        helped, tries = self.after(union(helpers)), 0
        for target, worth in dear[:TARGETS]:
            if worth <= 2 * rate or tries == HELPED:
                break
            if self.wins(helped, target):
                tries += 1
                needed = fewest(helpers, partial(self.wins_after, target))
                plan = [*(option for option in helpers if within(option, needed)), *target]
                if (own := worth * len(target) / len(plan)) > rate:
                    best, rate = plan, own
        return best if rate >= WORTHWHILE else helpers[::-1]

    def links(self, target: Sequence[Group]) -> int:
        return sum(len(found.links) for option in target if (found := self.short(option)))

    def wins_after(self, target: tuple[Group, ...], gone: Group) -> bool:
        return self.wins(self.after(gone), target)

    def wins(self, board: Board, target: tuple[Group, ...]) -> bool:
        self.tick()
        left = (option & board.alive for option in target if option & board.alive and not self.short(option))
        return all(short_refutation(board, option) for option in left)
