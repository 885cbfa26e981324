"""Choose the looks that a guide takes: solve by what gains most, then drop all that can be spared.

Hindsight chooses here, and is never a reason. A position is just the group that is alive, since many are tried.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from poolkit.engine import direct
from poolkit.engine.book import Board, Book
from poolkit.engine.looks import Look, look_for, looks_of
from poolkit.engine.moves import ByEye, Deduction
from poolkit.engine.whatif import WhatIfFinder
from poolkit.solves.search import Oracle
from poolkit.solves.supposing import Campaign, short_refutation
from poolkit.sudoku.reasons.walk import ideas
from poolkit.support.groups import ALL_DIGITS, Group, cleared_by, singles, size, union

Plan = list[Look]
PLAIN = 30  # the cost up to which a look is tried before any pattern
RANKS = 3
MOST_ADDED = 6  # looks, in place of one that is left out
EFFORT = 2000  # positions to try, in looking for a shorter plan


class Planner:
    def __init__(self, book: Book, oracle: Oracle) -> None:
        ideas.looks(book)
        self.book, self.oracle, self.looks = book, oracle, looks_of(book)
        self.what_ifs = WhatIfFinder(self.tick)
        self.settled: dict[Group, Group] = book.memo()
        self.offered: dict[Group, list[Look]] = book.memo()
        self.ends: dict[Group, Group] = book.memo()
        self.refuted: dict[tuple[Group, Group], Look | None] = book.memo()
        self.tried = 0

    def tick(self) -> None:
        self.oracle.deadline.left()

    def plan(
        self, alive: Group, goal: Group, report: Callable[[int], object] = int
    ) -> tuple[Plan, TimeoutError | None]:
        """Looks that strike all of `goal`; or as many as there was time for. `report` hears of the digits placed."""
        plan, start = list[Look](), self.settle(alive, 0)
        try:
            for look, left in self.onward(start, goal):
                plan.append(look)
                report(size(singles(left)))
        except TimeoutError as error:
            return plan, error
        if self.oracle.possible:
            with suppress(TimeoutError):
                plan = self.pruned(start, goal, plan)
                plan = self.unaided(start, goal, plan)
                plan = self.improved(start, goal, plan)
        return plan, None

    def settle(self, alive: Group, gone: Group) -> Group:
        """What is left after `gone` goes, with the singles that follow."""
        start = alive & ~gone
        if (after := self.settled.get(start)) is None:
            self.tried += 1
            after, written = start, singles(alive) if gone else 0
            while new := singles(after) & ~written:
                after, written = after & ~cleared_by(new), written | new
            after = self.book.remember(self.settled, start, self.book.standing(after))
        return after

    def board(self, alive: Group) -> Board:
        return Board(self.book, alive, singles(alive))

    def gain(self, alive: Group, look: Look) -> float:
        """For each word: digits placed count most, then the share of each choice that closes, then pencil marks."""
        after = self.settle(alive, look.scope if look.found else look.strikes(alive))
        lost, placed = alive & ~after, size(singles(after)) - size(singles(alive))
        closed = sum(size(lost & choice.options) / (size(alive & choice.options) or 1) for choice in self.book.choices)
        return (0.1 + 5 * placed + 3 * closed + math.sqrt(size(lost & ALL_DIGITS))) / look.cost

    def useful(self, alive: Group, without: Look | None = None) -> list[Look]:
        """The looks that find something, of the easiest kind that has any."""

        board = self.board(alive)
        kinds = (
            (offer for look in self.looks if look.cost <= PLAIN for offer in look.offers(board)),
            (look_for(found) for move in self.book.moves_of(ByEye) for found in move.deductions(board)),
            (offer for look in self.looks if look.cost > PLAIN for offer in look.offers(board)),
        )
        return next(filter(None, (_other_than(without, looks) for looks in kinds)), [])

    def exhausted(self, alive: Group) -> Group:
        """What is left when no look finds anything more."""
        if (left := self.ends.get(alive)) is None:
            left = alive
            while gone := union(look.strikes(left) for look in self.looks) or self.spotted(left):
                left = self.settle(left, gone)
            self.book.remember(self.ends, alive, left)
        return left

    def spotted(self, alive: Group) -> Group:
        return union(look.scope for look in self.useful(alive))

    def onward(self, alive: Group, goal: Group, known: Sequence[Look] = ()) -> Iterator[tuple[Look, Group]]:
        """Each next look and what it leaves, until the goal is gone, or the board is broken."""
        planned: list[Group] = []
        while alive & goal:
            self.tick()
            if not self.oracle.possible and direct.contradiction(self.board(alive)):
                return
            ready = chain(self.ranked(alive), (look for look in known if look.strikes(alive)))
            look = next(ready, None) or look_for(self.hard(self.board(alive), goal, planned))
            alive = self.settle(alive, look.strikes(alive))
            yield look, alive

    def hard(self, board: Board, goal: Group, planned: list[Group]) -> Deduction:
        """The next what-if of those planned, planning more if need be; failing that, a long one, or search."""
        while planned:
            if (option := planned.pop(0) & board.alive) and (found := short_refutation(board, option)):
                return found
        campaign = Campaign(
            board,
            self.oracle.false_options(self.book),
            lambda gone: self.board(self.settle(board.alive, gone)),
            lambda gone: not self.exhausted(self.settle(board.alive, gone)) & goal,
            self.tick,
        )
        planned += campaign.plan()
        found = campaign.short(planned.pop(0)) if planned else self.what_ifs.best(board, self.oracle.possible)
        return found or self.oracle.search(board)

    def ranked(self, alive: Group, without: Look | None = None) -> list[Look]:
        """The useful looks, those that gain most for their cost first."""

        def by_gain(looks: list[Look]) -> list[Look]:
            return sorted(looks, key=lambda look: -self.gain(alive, look))

        if (looks := self.offered.get(alive)) is None:
            looks = self.book.remember(self.offered, alive, by_gain(self.useful(alive)))
        return looks and (_other_than(without, looks) or by_gain(self.useful(alive, without)))

    def replay(self, alive: Group, goal: Group, plan: Plan, budget: int) -> Plan | None:
        """The looks that still find something, going round again if need be. None if they fall short or cost more."""
        taken: Plan = []
        while True:
            before = alive
            for look in plan:
                if gone := look.strikes(alive):
                    if (budget := budget - look.cost) < 0:
                        return None
                    taken.append(look)
                    alive = self.settle(alive, gone)
                    if not alive & goal:
                        return taken
            if alive == before:
                return None

    def pruned(self, alive: Group, goal: Group, plan: Plan) -> Plan:
        """Try without each look in turn, the dearest first."""
        for look in sorted(plan, key=lambda look: -look.cost):
            for at in [n for n, other in enumerate(plan) if other is look][:3]:
                self.tick()
                if (shorter := self.replay(alive, goal, plan[:at] + plan[at + 1 :], cost(plan) - 1)) is not None:
                    plan = shorter
                    break
        return plan

    def unaided(self, alive: Group, goal: Group, plan: Plan) -> Plan:
        """Solve on without each what-if. The later ones are found afresh: they may do with other help, or none."""
        hard = kept = [look for look in plan if look.hard]
        for look in reversed(hard) if len(hard) > 2 else ():
            if any(other.scope == look.scope for other in kept):
                others = self.won(alive, goal, [other for other in kept if other.scope != look.scope])
                kept = kept if others is None else others
        if len(kept) == len(hard):
            return plan
        again = [look for look, _ in self.onward(alive, goal, kept)]
        return min(plan, self.pruned(alive, goal, again), key=cost)

    def won(self, alive: Group, goal: Group, hard: Plan) -> Plan | None:
        """Those of these hard looks that it takes to reach the goal, in an order that works; or None."""
        taken: Plan = []
        while (alive := self.exhausted(alive)) & goal:
            self.tick()
            hard = [look for look in hard if look.scope & alive]
            ready = (look if look.strikes(alive) else self.afresh(look, alive) for look in hard)
            if not (look := next(filter(None, ready), None)):
                return None
            taken.append(look)
            alive = self.settle(alive, look.scope)
        return taken

    def afresh(self, look: Look, alive: Group) -> Look | None:
        if (key := (alive, look.scope & alive)) not in self.refuted:
            found = short_refutation(self.board(alive), look.scope & alive)
            return self.book.remember(self.refuted, key, look_for(found) if found else None)
        return self.refuted[key]

    def improved(self, alive: Group, goal: Group, plan: Plan) -> Plan:
        """Try solving on without each look, by other means: the best, then the second best, and so on."""
        self.tried = 0
        for rank in range(RANKS):
            for look in sorted(dict.fromkeys(plan), key=lambda look: -look.cost):
                if self.tried > EFFORT:
                    return plan
                if look in plan and (mended := self.mended(alive, goal, plan, look, rank)):
                    plan = min(self.pruned(alive, goal, mended), plan, key=cost)
        return plan

    def mended(self, alive: Group, goal: Group, plan: Plan, without: Look, rank: int) -> Plan | None:
        taken, added = list[Look](), 0
        while alive & goal:
            before = alive
            for look in plan:
                if look is not without and (gone := look.strikes(alive)):
                    taken.append(look)
                    alive = self.settle(alive, gone)
            if alive == before:
                others = self.ranked(alive, without)[0 if added else rank :]
                if not others or (added := added + 1) > MOST_ADDED:
                    return None
                taken.append(others[0])
                alive = self.settle(alive, others[0].strikes(alive))
        return taken


def _other_than(without: Look | None, looks: Iterable[Look]) -> list[Look]:
    return [look for look in looks if not (without and look.move is without.move and look.scope & without.scope)]


def cost(plan: Plan) -> int:
    return sum(look.cost for look in plan)
