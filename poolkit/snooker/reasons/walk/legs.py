"""Deductions from the path (S4, S5): each leg chooses a route, and so does each step of a white line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain

from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Choice, Deduction, Level, Obvious
from poolkit.grid import Cell, shared_house
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import PATH, POTS, Route, WhiteStep, leg_name
from poolkit.snooker.reasons.walk.pots import PotChoice, turns_of
from poolkit.support.groups import ALL_DIGITS, Group, first, living, one, size, union, within


class Traffic:
    """Which routes go where."""

    def __init__(self, free: frozenset[Cell]) -> None:
        self.free = free
        self.ending: dict[Cell, Group] = defaultdict(int)
        # By how far into the leg the cell comes, counted in threes as the bands are.
        self.passing: dict[Cell, list[Group]] = defaultdict(partial(list, (0, 0, 0)))

    def through(self, cell: Cell) -> Group:
        return union(self.passing[cell]) if cell in self.passing else 0

    @cached_property
    def avoiding(self) -> dict[Cell, Group]:
        return {cell: ~(self.through(cell) | self.ending.get(cell, 0)) for cell in (*self.passing, *self.ending)}


def pencil_in(book: Book, table: Cloth, turns: list[PotChoice], white_steps: list[WhiteStep]) -> list[RouteChoice]:
    traffic, legs, on_line = Traffic(table.free), [], dict.fromkeys(white_steps, 0)
    for leg in range(6):
        routes = table.routes(leg)
        legs.append(RouteChoice(book, traffic, leg_name(leg), routes, PATH, POTS))
        ends: dict[tuple[int, Cell], Group] = defaultdict(int)
        for route in routes:
            option = book.group([route])
            ends[leg, route.cells[0]] |= option
            ends[leg + 1, route.cells[-1]] |= option
            for n, cell in enumerate(route.inside):
                traffic.passing[cell][n % 3] |= option
            for step in white_steps:
                on_line[step] |= option if step.on(route.cells) else 0
        for (turn, cue), options in ends.items():
            traffic.ending[cue] |= options
            book.needs(options, one(cue, 8))
            book.needs(options, turns[turn].at[cue], f"{turns[turn].name} can't be from {cue}")
        SameHouse(book, legs[-1], book.group(route for route in routes if route.cells[0].sees(route.cells[-1])))
    for cell in sorted(traffic.passing):
        book.apart(traffic.through(cell), union(turn.at.get(cell, 0) for turn in turns))
        book.rivals(traffic.through(cell))
    lines = [WhiteLine(book, traffic, step, routes) for step, routes in on_line.items()]
    return [*legs, *lines]


def legs_of(book: Book) -> list[RouteChoice]:
    return [choice for choice in book.choices if isinstance(choice, RouteChoice)]


class RouteChoice(Choice):
    noun = "route"
    clause = "S4"

    def __init__(self, book: Book, traffic: Traffic, name: str, routes: Group | Iterable[Route], *cites: str) -> None:
        super().__init__(book, name, routes, "snooker.no-leg", *cites)
        self.traffic = traffic

    def always(self, left: Group) -> list[Cell]:
        """The cells that every surviving route uses."""
        cells = self.book.each(Route, first(left))[0].cells
        return [cell for cell in cells if not left & self.traffic.avoiding[cell]]

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if board.supposed_from and size(self.left(board)) == 1:
            return super().parts(board, gone)
        # A pot that no route serves is the plainer reason for whatever 8s go with it.
        return chain(self.closings(board, gone & ~ALL_DIGITS), super().parts(board, gone & ALL_DIGITS))

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if not gone:
            return
        left, book = self.left(board), self.book
        turns, legs = turns_of(book), legs_of(book)
        for n, turn in enumerate(turns):
            # Each surviving route ends on a pot of this turn, and none on these.
            serving = union(leg.options for leg in legs[max(n - 1, 0) : n + 1])
            if within(left, serving) and (closed := gone & turn.options & ~book.needed(left)):
                gone &= ~closed
                yield self.found(board, "unreached", closed, Level.LOCKED, about=turn)
        inside = [cell for cell in self.always(left) if within(left, self.traffic.through(cell))]
        crossing = {cell: self.traffic.through(cell) | union(t.at.get(cell, 0) for t in turns) for cell in inside}
        if closed := gone & union(crossing.values()):
            gone &= ~closed
            yield self.found(board, "crossing", closed, Level.LOCKED, effort=1, about=tuple(living(crossing, closed)))
        yield from super().closings(board, gone)


class WhiteLine(RouteChoice):
    """The routes of any leg that take one step of a white line."""

    level = Level.CLUE
    clause = "S5"

    def __init__(self, book: Book, traffic: Traffic, step: WhiteStep, routes: Group) -> None:
        super().__init__(book, traffic, str(step), routes, step.name, PATH, POTS)
        self.step, self.rule = step, "snooker.white-line"
        self.missing = union(map(traffic.through, step.cells)) & ~routes  # those that run over it without taking it

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if closed := gone & self.missing:
            yield self.found(board, "missed", closed)
        gone &= ~closed
        for leg in legs_of(self.book):
            if within(self.left(board), leg.options) and (closed := gone & leg.options):
                gone &= ~closed
                yield self.found(board, "one_leg", closed, Level.LOCKED, about=leg)
        yield from super().closings(board, gone)


class SameHouse(Obvious):
    """A leg joins two 8s, so its ends do not see each other."""

    clause = "S4"

    def __init__(self, book: Book, leg: RouteChoice, routes: Group) -> None:
        super().__init__(book, routes, "snooker.eights", PATH, POTS)
        self.leg = leg

    def pairs(self, routes: Group) -> list[tuple[Cell, Cell]]:
        return list(self.book.grouped(Route, routes, lambda route: [route.ends]))

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, *(str(shared_house(*pair)) for pair in self.pairs(found.gone)))
