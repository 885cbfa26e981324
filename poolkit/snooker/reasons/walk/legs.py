"""Deductions from the path (S4): each leg chooses a route."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain, cycle

from poolkit.engine.book import Board, Book, Lack
from poolkit.engine.choices import Choice, ChoiceDeduction, ClosedOptions
from poolkit.engine.lacks import lacking
from poolkit.engine.moves import Deduction, Level, Obvious
from poolkit.engine.phrases import cant, closes, examples, rings
from poolkit.engine.reason import Reason
from poolkit.grid import Cell, shared_house
from poolkit.pictures.scene import Inset, Label, Mark, Shade, Trail
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BAND_OF, ORDERS, PATH, POTS, Route, WhiteStep, between, leg_name
from poolkit.snooker.reasons.walk.pots import PotChoice, pots_from, turns_of
from poolkit.support.grammar import capital, counted, either, listed
from poolkit.support.groups import ALL_DIGITS, Group, first, living, one, pencil, size, union, within

MOST_PANELS = 4  # of failed routes; beyond that, each fault has one example


def _by_place() -> list[Group]:
    """Not a lambda, so that a walk can be pickled."""
    return [0, 0, 0]


class RouteMap:
    """Which routes go where."""

    def __init__(self, free: frozenset[Cell], white_steps: list[WhiteStep]) -> None:
        self.free = free
        self.ending: dict[Cell, Group] = defaultdict(int)
        # By how far into the leg the cell comes, counted in threes as the bands are.
        self.passing: dict[Cell, list[Group]] = defaultdict(_by_place)
        self.taking: dict[WhiteStep, Group] = dict.fromkeys(white_steps, 0)

    def add(self, route: Route, option: Group) -> None:
        for cue in route.ends:
            self.ending[cue] |= option
        for n, cell in enumerate(route.inside):
            self.passing[cell][n % 3] |= option
        for step in self.taking:
            if step.on(route.cells):
                self.taking[step] |= option

    def through(self, cell: Cell) -> Group:
        return union(self.passing[cell]) if cell in self.passing else 0

    @cached_property
    def avoiding(self) -> dict[Cell, Group]:
        return {cell: ~(self.through(cell) | self.ending.get(cell, 0)) for cell in (*self.passing, *self.ending)}


def pencil_in(book: Book, table: Cloth, turns: list[PotChoice], white_steps: list[WhiteStep]) -> RouteMap:
    route_map = RouteMap(table.free, white_steps)
    for number in range(6):
        routes = table.routes(number)
        leg = Leg(book, route_map, number, routes)
        ends: dict[tuple[PotChoice, Cell], Group] = defaultdict(int)
        for route in routes:
            option = book.group([route])
            route_map.add(route, option)
            ends[turns[number], route.cells[0]] |= option
            ends[turns[number + 1], route.cells[-1]] |= option
        for (turn, cue), options in ends.items():
            book.needs(options, one(cue, 8))
            book.needs(options, turn.at[cue], Lack(turn.name, "can't be from", (str(cue),)))
        SameHouse(book, leg, book.group(route for route in routes if route.cells[0].sees(route.cells[-1])))
    for cell in sorted(route_map.passing):
        book.apart(route_map.through(cell), pots_from(turns, cell))
        book.rivals(route_map.through(cell))
    return route_map


def legs_of(book: Book) -> list[Leg]:
    return [choice for choice in book.choices if isinstance(choice, Leg)]


def lettered(route: Route, closed: bool, letters: str = "abc") -> tuple[Mark, ...]:
    """The route between its two 8s, with each cell's place in the band order."""
    return *rings(pencil(route.ends, [8])), *route.marks(closed), *map(Label, route.inside, cycle(letters))


class RouteFault(StrEnum):
    """Why a route has gone."""

    ONE_HOUSE = "joins two 8s that see each other"
    CUTS_LINE = "cuts a white line"
    OVER_AN_EIGHT = "runs over an 8"
    BLOCKS_LEG = "blocks another leg"
    BANDS = "misfits the bands"
    SUPPOSED = "falls in this what-if"
    EARLIER = "was ruled out earlier"


def in_the_way(board: Board, route: Route) -> tuple[Cell, ...]:
    """Its cells that another leg must use."""
    taken = set()
    for leg in legs_of(board.book):
        if leg.number != route.leg and leg.left(board):
            taken.update(leg.always(leg.left(board)))
    return tuple(cell for cell in route.inside if cell in taken)


def misfits_bands(board: Board, route: Route) -> bool:
    """Whether band orders are left, and its cells suit none of them."""
    orders = [order for order in ORDERS if order in board]
    bands = [{BAND_OF.get(digit) for digit in board.digits(cell)} for cell in route.inside]
    for order in orders:
        if all(order[n % 3] in possible for n, possible in enumerate(bands)):
            return False
    return bool(orders)


class RouteChoice(Choice):
    """One of these routes is walked: a leg's, or those that take a white line."""

    noun = "route"
    clause = "S4"

    def __init__(
        self, book: Book, route_map: RouteMap, name: str, routes: Group | Iterable[Route], *cites: str
    ) -> None:
        super().__init__(book, name, routes, "snooker.no-leg", *cites)
        self.map = route_map

    def routes(self, board: Board) -> list[Route]:
        return self.book.each(Route, self.left(board))

    def always(self, left: Group) -> list[Cell]:
        """The cells that every surviving route uses."""
        cells = self.book.each(Route, first(left))[0].cells
        return [cell for cell in cells if not left & self.map.avoiding[cell]]

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if board.supposed_from and size(self.left(board)) == 1:
            return super().parts(board, gone)
        # A pot that no route serves is the plainer reason for whatever 8s go with it.
        return chain(self.closings(board, gone & ~ALL_DIGITS), super().parts(board, gone & ALL_DIGITS))

    def closings(self, board: Board, gone: Group) -> Iterator[Deduction]:
        if not gone:
            return
        left = self.left(board)
        turns = turns_of(self.book)
        legs = legs_of(self.book)
        for turn in turns:
            # Each surviving route ends on a pot of this turn, and none on these.
            serving = union(leg.options for leg in legs if turn.turn in (leg.number, leg.number + 1))
            if within(left, serving) and (closed := gone & turn.options & ~self.book.needed(left)):
                gone &= ~closed
                yield CueUnreached(self, board, closed, turn)
        inside = [cell for cell in self.always(left) if within(left, self.map.through(cell))]
        crossing = {cell: self.map.through(cell) | pots_from(turns, cell) for cell in inside}
        if closed := gone & union(crossing.values()):
            gone &= ~closed
            yield CellsTaken(self, board, closed, tuple(living(crossing, closed)))
        yield from super().closings(board, gone)

    def removing(self, board: Board, digits: Group) -> Deduction:
        return EndsAreEights(self, board, digits)

    def closing(self, board: Board, options: Group) -> Deduction:
        return RoutesClash(self, board, options)

    def one_route(self) -> str:
        """Any of its routes, to follow 'every' or 'no'."""
        raise NotImplementedError

    def hemmed_in(self, board: Board, cells: Collection[Cell]) -> str:
        """Why every route runs over these cells, if that can be seen without going through the routes."""
        return ""

    def line(self) -> tuple[Mark, ...]:
        """Its white line, if it has one."""
        return ()

    def fault(self, board: Board, route: Route) -> RouteFault:
        """As far as the board shows."""
        if shared_house(*route.ends):
            return RouteFault.ONE_HOUSE
        for step in self.map.taking:
            if set(step.cells) & set(route.inside) and not step.on(route.cells):
                return RouteFault.CUTS_LINE
        if any(board.digits(cell) == (8,) for cell in route.inside):
            return RouteFault.OVER_AN_EIGHT
        if in_the_way(board, route):
            return RouteFault.BLOCKS_LEG
        if misfits_bands(board, route):
            return RouteFault.BANDS
        return RouteFault.SUPPOSED if board.supposed_from & self.book.group([route]) else RouteFault.EARLIER

    def why_lost(self, board: Board, option: Group) -> str:
        [route] = self.book.each(Route, option)
        return listed(lacking(board, option)) or str(self.fault(board, route))


class Leg(RouteChoice):
    def __init__(self, book: Book, route_map: RouteMap, number: int, routes: list[Route]) -> None:
        super().__init__(book, route_map, leg_name(number), routes, PATH, POTS)
        self.number = number

    def one_route(self) -> str:
        return f"route left for {self.name}"

    def some(self, options: Group) -> str:
        return f"{counted(size(options), 'route')} for leg {self.number + 1}"

    def subject(self, board: Board) -> str:
        routes = self.routes(board)
        if len(routes) > 3:
            return f"{self.name} has {len(routes)} routes left"
        must = "must" if len(routes) == 1 else "can only"
        return f"{self.name} {must} run {either(route.course for route in routes)}"

    def picture(self, board: Board) -> tuple[Mark, ...]:
        """Of too many routes to draw, only their ends are shown."""
        ends = {cell for route in self.routes(board) for cell in route.ends}
        return *rings(pencil(ends, [8])), *super().picture(board)


@dataclass(frozen=True)
class CueUnreached(ChoiceDeduction):
    """No surviving route starts, or ends, on these pots of one turn."""

    move: RouteChoice
    turn: PotChoice
    level = Level.LOCKED

    def reason(self) -> Reason:
        move, board = self.move, self.board
        cues = sorted(living(self.turn.at, self.struck))
        leg = move.routes(board)[0].leg
        starts = leg == self.turn.turn
        far = turns_of(self.book)[leg + 1 if starts else leg]
        partners = far.cues(board)
        froms, tos = (cues, partners) if starts else (partners, cues)
        failed: dict[RouteFault, list[Route]] = defaultdict(list)
        for route in self.book.each(Route, move.options):
            if route.leg == leg and route.cells[0] in froms and route.cells[-1] in tos:
                failed[move.fault(board, route)].append(route)

        count = sum(map(len, failed.values()))
        if count:
            why = f"{'each' if count > 1 else 'the only one'} {either(failed)}"
        else:
            why = f"none can link it with a cue cell for {far.name}"
        opening = f"No {move.one_route()}{move.since(board)} {'starts' if starts else 'ends'} on {either(cues, 8)}"
        text = f"{opening}: {why}. That rules out {self.turn.some(self.struck)}."
        marks = Shade(tuple(cues), "blocker"), *rings(pencil(partners, [8])), *move.line()
        panels = []
        for fault, routes in failed.items():
            if count <= MOST_PANELS:
                panels += [self._panel(route, fault) for route in routes]
            else:
                panels.append(self._panel(routes[0], fault, more=len(routes) - 1))
        return Reason(self.rule, text, marks, move.clause, tuple(panels))

    def _panel(self, route: Route, fault: RouteFault, more: int = 0) -> Inset:
        blocked = in_the_way(self.board, route) if fault is RouteFault.BLOCKS_LEG else ()
        letters = "abc" if fault is RouteFault.BANDS else ""
        marks = (Shade(blocked, "blocker"), *lettered(route, closed=True, letters=letters))
        verdict = f"{fault}, like {more} more" if more else str(fault)
        return Inset(capital(between(route.leg)), marks, verdict)


@dataclass(frozen=True)
class CellsTaken(ChoiceDeduction):
    """Every surviving route runs over these cells, so no other leg or pot may use them."""

    move: RouteChoice
    cells: tuple[Cell, ...]
    level = Level.LOCKED
    effort = 1
    rule = "snooker.crossing"

    def reason(self) -> Reason:
        move, board, cells = self.move, self.board, self.cells
        why = move.hemmed_in(board, cells) or f"every {move.one_route()} runs over {listed(cells)}{move.since(board)}"
        text = f"{why}. No other leg or pot may use {either(cells)}, which rules out {closes(self.book, self.struck)}."
        return self.striking(text, Shade(cells, "focus"), verdict=f"uses {either(cells, 3)}")


@dataclass(frozen=True)
class EndsAreEights(ChoiceDeduction):
    rule = "snooker.eights"

    def reason(self) -> Reason:
        return self.illustrated(f"{self.opening()}. A route ends on two 8s, so whichever it is, {cant(self.struck)}.")


@dataclass(frozen=True)
class RoutesClash(ClosedOptions):
    rule = "snooker.crossing"

    def reason(self) -> Reason:
        each = "It" if size(self.left) == 1 else "Each one"
        text = f"{self.opening()}. {each} rules out {closes(self.book, self.struck)}"
        return self.striking(f"{text}: they would cross, or their cue cells clash.")


class SameHouse(Obvious):
    """A leg joins two 8s, so its ends do not see each other."""

    clause = "S4"

    def __init__(self, book: Book, leg: Leg, routes: Group) -> None:
        super().__init__(book, routes, "snooker.eights", PATH, POTS)
        self.leg = leg

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        yield EndsSeeEachOther(self, board, gone)

    def picture(self, board: Board) -> tuple[Mark, ...]:
        return ()


@dataclass(frozen=True)
class EndsSeeEachOther(Deduction):
    move: SameHouse

    def pairs(self, routes: Group) -> list[tuple[Cell, Cell]]:
        return list(dict.fromkeys(route.ends for route in self.book.each(Route, routes)))

    def clues(self) -> Iterable[str]:
        return *self.move.cites, *(str(shared_house(*pair)) for pair in self.pairs(self.gone))

    def reason(self) -> Reason:
        pairs = self.pairs(self.struck)
        shown = examples(pairs, most=4)
        joins = either(f"{start} to {end}" for start, end in shown)
        if len(shown) < len(pairs):
            joins = f"{len(pairs)} pairs of cue cells, such as {joins}"
        opening = f"Both ends of {self.move.leg.name} are 8s, so they can't share a row, column or box."
        ends = pencil(chain(*shown), [8])
        trails = (Trail(pair, closed=True) for pair in shown)
        return self.illustrated(f"{opening} It can't join {joins}.", *rings(ends), *trails)
