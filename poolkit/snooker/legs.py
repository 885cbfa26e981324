"""Deductions from the path (S4, S5): each leg chooses a route, and so does each step of a white line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import cast

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import ALL_DIGITS, Group, first, one, size, union
from poolkit.engine.moves import Choice, Finding, Level, Move, Reason
from poolkit.engine.phrases import MOST_DRAWN, cant, closes, drawn
from poolkit.english import counted, either, listed
from poolkit.grid import Cell, Direction, shared_house
from poolkit.scene import Mark, Shade
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import PATH, POTS, Route, WhiteStep, leg_name
from poolkit.snooker.pots import PotChoice, turns_of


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


def routes_in(book: Book, group: Group) -> list[Route]:
    return cast(list[Route], book.options(group))


class RouteChoice(Choice):
    noun = "route"
    clause = "S4"

    def __init__(self, book: Book, traffic: Traffic, name: str, routes: Group | Iterable[Route], *cites: str) -> None:
        super().__init__(book, name, routes, "snooker.no-leg", *cites)
        self.traffic, self.route = traffic, f"route left for {name}"

    def always(self, left: Group) -> list[Cell]:
        """The cells that every surviving route uses."""
        cells = routes_in(self.book, first(left))[0].cells
        return [cell for cell in cells if not left & self.traffic.avoiding[cell]]

    def hemmed_in(self, board: Board, cells: Collection[Cell]) -> str:
        """Why every route runs over these cells, if that can be seen without going through the routes."""
        return ""

    def subject(self, board: Board) -> str:
        routes = routes_in(self.book, self.left(board))
        if len(routes) > 3:
            return f"{self.name} has {len(routes)} routes left"
        return f"{self.name} {'must' if len(routes) == 1 else 'can only'} run {either(r.course for r in routes)}"

    def some(self, options: Group) -> str:
        return f"{counted(size(options), 'route')} for {self.name.partition(' (')[0]}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        """Too many routes to draw become the cloth that they cover."""
        left = self.left(board)
        if size(left) <= MOST_DRAWN:
            return super().picture(board)
        return (Shade(tuple(sorted({cell for route in routes_in(self.book, left) for cell in route.cells}))),)

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        if board.supposed_from and size(self.left(board)) == 1:
            return super().parts(board, gone)
        # A pot that no route serves is the plainer reason for whatever 8s go with it.
        return chain(self.closings(board, gone & ~ALL_DIGITS), super().parts(board, gone & ALL_DIGITS))

    def closings(self, board: Board, gone: Group) -> Iterator[Finding]:
        if not gone:
            return
        left, book = self.left(board), self.book
        turns = turns_of(book)
        for turn in turns:
            # Each surviving route ends on a pot of this turn, and none on these.
            if (closed := gone & turn.options & ~book.needed(left)) and not left & ~self.serving(turn):
                gone &= ~closed
                yield Finding(Level.LOCKED, closed, partial(self.tell_unreached, board, turn, closed))
        inside = [cell for cell in self.always(left) if not left & ~self.traffic.through(cell)]
        crossing = {cell: self.traffic.through(cell) | union(t.at.get(cell, 0) for t in turns) for cell in inside}
        if closed := gone & union(crossing.values()):
            gone &= ~closed
            cells = [cell for cell in inside if crossing[cell] & closed]
            yield Finding(Level.LOCKED, closed, partial(self.tell_crossing, board, cells, closed), effort=1)
        yield from super().closings(board, gone)

    def serving(self, turn: PotChoice) -> Group:
        """The routes that start or end at this turn."""
        return union(home.options for leg, home in enumerate(self.legs) if leg in (turn.turn - 1, turn.turn))

    @property
    def legs(self) -> list[RouteChoice]:
        return [home for home in self.book.homes if isinstance(home, RouteChoice)]

    def tell_unreached(self, board: Board, turn: PotChoice, gone: Group) -> Reason:
        leg = routes_in(self.book, first(self.left(board)))[0].leg
        cues = [cue for cue, pots in sorted(turn.at.items()) if pots & gone]
        verb = "starts" if leg == turn.turn else "ends"
        text = f"no {self.route}{self.since(board)} {verb} on {either(cues, 8)}. That rules out {turn.some(gone)}."
        return self.reason(board, gone, text, Shade(tuple(cues), "blocker"))

    def tell_crossing(self, board: Board, cells: list[Cell], gone: Group) -> Reason:
        why = self.hemmed_in(board, cells) or f"every {self.route}{self.since(board)} runs over {listed(cells)}"
        text = f"{why}. No other leg or pot may use {either(cells)}, which rules out {closes(self.book, gone)}."
        return self.reason(board, gone, text, Shade(tuple(cells), "focus"), rule="snooker.crossing")

    def tell_digits(self, board: Board, gone: Group) -> Reason:
        text = f"{self.subject(board)}{self.since(board)}. A route ends on two 8s, so whichever it is, {cant(gone)}."
        return self.reason(board, gone, text, rule="snooker.eights")

    def tell_closed(self, board: Board, gone: Group) -> Reason:
        each, them = "It" if size(self.left(board)) == 1 else "Each one", "it" if size(gone) == 1 else "them"
        text = (
            f"{self.subject(board)}{self.since(board)}. {each} rules out {closes(self.book, gone)}, "
            f"by crossing {them} or by needing a cue cell that won't go with {them}."
        )
        return self.reason(board, gone, text, rule="snooker.crossing")


class WhiteLine(RouteChoice):
    """The routes of any leg that take one step of a white line."""

    level = Level.CLUE
    clause = "S5"

    def __init__(self, book: Book, traffic: Traffic, step: WhiteStep, routes: Group) -> None:
        super().__init__(book, traffic, str(step), routes, step.name, PATH, POTS)
        self.step, self.rule, self.route = step, "snooker.white-line", f"route that can take {step}"

    def subject(self, board: Board) -> str:
        routes = routes_in(self.book, self.left(board))
        if len(routes) > 2:
            return f"{self.name} needs a leg, and {len(routes)} routes left can take it"
        return f"{self.name} can only be taken by {either(route.phrase for route in routes)}"

    def hemmed_in(self, board: Board, cells: Collection[Cell]) -> str:
        cues = {cue for turn in turns_of(self.book) for cue in turn.cues(board)}
        onward = {}
        for end, other in (self.step.cells, self.step.cells[::-1]):
            exits = {end.step(way) for way in Direction if not way.diagonal} & self.traffic.free - {other}
            if end not in cues and len(exits) == 1 and (cell := exits.pop()) in cells:
                onward[end] = cell
        if not set(cells) <= {*self.step.cells, *onward.values()} - cues:
            return ""
        forced = "".join(f", and from {end} it can go on only to {cell}" for end, cell in onward.items())
        return f"the path takes {self.name}{forced}. No pot is made from {either(sorted({*cells, *onward}))}"

    def nothing_left(self, board: Board) -> str:
        return f"no leg can take {self.name}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        few = size(self.left(board)) <= 2 * MOST_DRAWN
        return *(super().picture(board) if few else ()), Shade(self.step.cells, "focus")

    def closings(self, board: Board, gone: Group) -> Iterator[Finding]:
        if closed := gone & union(map(self.traffic.through, self.step.cells)):
            yield Finding(Level.CLUE, closed, partial(self.tell_missed, board, closed))
        gone &= ~closed
        for leg in self.legs:
            if not self.left(board) & ~leg.options and (closed := gone & leg.options):
                gone &= ~closed
                yield Finding(Level.LOCKED, closed, partial(self.tell_one_leg, board, leg, closed))
        yield from super().closings(board, gone)

    def tell_missed(self, board: Board, gone: Group) -> Reason:
        text = (
            f"the path must take {self.name}, so a leg can't run over either of its cells without taking it. "
            f"That closes {closes(self.book, gone)}."
        )
        reason = self.reason(board, gone, text)
        return reason._replace(marks=(Shade(self.step.cells, "focus"), *drawn(self.book, gone, closed=True)))

    def tell_one_leg(self, board: Board, leg: RouteChoice, gone: Group) -> Reason:
        text = f"only {leg.name} can still take {self.name}{self.since(board)}. That closes {closes(self.book, gone)}."
        return self.reason(board, gone, text)


class SameHouse(Move):
    """A leg joins two 8s, so its ends do not see each other."""

    follows = False

    def __init__(self, book: Book, leg: RouteChoice, routes: Group) -> None:
        super().__init__(book, routes)
        self.leg = leg

    def strike(self, alive: Group) -> Group:
        return alive

    def parts(self, board: Board, gone: Group) -> Iterator[Finding]:
        yield Finding(self.level, gone, partial(self.tell, gone))

    def tell(self, gone: Group) -> Reason:
        pairs = dict.fromkeys((route.cells[0], route.cells[-1]) for route in routes_in(self.book, gone))
        joins = either((f"{start} to {end}" for start, end in pairs), 5) + " such pairs" * (len(pairs) > 5)
        text = f"Both ends of {self.leg.name} are 8s, so they can't share a row, column or box. It can't join {joins}."
        cites = (PATH, POTS, *(str(shared_house(*pair)) for pair in pairs))
        return Reason("snooker.eights", text, cites, drawn(self.book, gone, closed=True), "S4")
