"""The moves that a guide adds for the path. They treat a leg as a shape, since nobody holds forty routes in mind."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from poolkit.clues import Case
from poolkit.engine.book import Board, Book
from poolkit.engine.moves import Deduction, Level, Move
from poolkit.grid import CELLS, Cell, neighbours
from poolkit.snooker.pieces import ENTROPY, PATH, POTS, Route
from poolkit.snooker.reasons.walk.legs import RouteChoice, WhiteLine, legs_of
from poolkit.snooker.reasons.walk.pots import turns_of
from poolkit.support.groups import Group, candidates, cleared_by, first, living, one, pencil, size, union, within
from poolkit.terms import Term, Terms

OUTSIDE = 3
EIGHTS = pencil(CELLS, [8])


def comes(cell: Cell, place: int) -> Case:
    """A cell's place in the band order, from 0 to 2; or OUTSIDE, if it is a cue cell or off the path."""
    return Case(str(cell), ("a", "b", "c", "outside the legs")[place], "place")


class Places:
    """Each cell's options for its place in the band order."""

    def __init__(self, book: Book, cells: Iterable[Cell], routes: list[Route]) -> None:
        self.of = {cell: [book.add([comes(cell, place)]) for place in range(4)] for cell in cells}
        self.options, self.routes = self.among(self.of), routes
        book.meanings.append(self.meaning)

    def meaning(self, z: Terms) -> Iterator[Term]:
        passing = z.options_by(self.routes, lambda route: zip(route.inside, cycle(range(3))))
        for cell in self.of:
            *inside, outside = (z.option(comes(cell, place)) for place in range(4))
            yield from (z.same(term, z.any(passing[cell, place])) for place, term in enumerate(inside))
            yield z.same(outside, z.no(z.any(inside)))

    def among(self, cells: Iterable[Cell]) -> Group:
        return union(option for cell in cells for option in self.of[cell])

    def known(self, alive: Group) -> dict[Cell, list[int]]:
        """The cells that are sure to lie inside a leg, with the places that each can have."""
        inside = ((cell, places) for cell, places in self.of.items() if not places[OUTSIDE] & alive)
        return {cell: [n for n in range(3) if places[n] & alive] for cell, places in inside}


class DeadEnd(Move):
    """The path both arrives at and leaves every cue cell but the first and last, so it needs two free neighbours."""

    follows = False
    clause = "S4"

    def __init__(self, book: Book, free: frozenset[Cell]) -> None:
        super().__init__(book, 0, "snooker.dead-end", PATH, POTS)
        self.exits = {cell: neighbours(cell) & free for cell in free}

    def strike(self, alive: Group) -> Group:
        middle = turns_of(self.book)[1:-1]
        return union(pots for turn in middle for cue, pots in turn.at.items() if len(self.exits[cue]) < 2)


class RouteMove(Move):
    """Reasoning from the routes that a leg or a white line has left."""

    def __init__(self, choice: RouteChoice, rule: str, *cites: str) -> None:
        super().__init__(choice.book, choice.options, rule, *choice.cites, *cites)
        self.choice, self.clause = choice, choice.clause

    def facts(self, found: Deduction) -> Group:
        return found.board.dead & self.watch


class Reach(RouteMove):
    """A cue cell needs a leg that reaches it, and a leg that alone can take a white line must take it."""

    follows = False

    def leg(self, alive: Group) -> RouteChoice | None:
        return next((leg for leg in legs_of(self.book) if alive and within(alive, leg.options)), None)

    def strike(self, alive: Group) -> Group:
        if not (leg := self.leg(alive)):
            return 0
        at = legs_of(self.book).index(leg)
        pots = union(turn.options for turn in turns_of(self.book)[at : at + 2])
        return pots & ~self.book.needed(alive) | leg.options & ~self.watch

    def facts(self, found: Deduction) -> Group:
        if isinstance(self.choice, WhiteLine):
            return super().facts(found)
        return Move.facts(self, found)


class Ends(RouteMove):
    """If every route ends on one of a few cells, a cell that sees them all is no 8."""

    follows = False

    def strike(self, alive: Group) -> Group:
        return self.book.excluded(alive) & EIGHTS if alive else 0

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        while gone:
            [(loser, _)], left, ends = candidates(first(gone)), self.choice.left(board), []
            seen = {end: routes for end, routes in self.choice.traffic.ending.items() if end.sees(loser)}
            while left:
                ends.append(max(seen, key=lambda end: size(seen[end] & left)))
                left &= ~seen[ends[-1]]
            lost = gone & self.book.excluded(pencil(ends, [8]))
            gone &= ~lost
            yield self.found(board, "ends", lost, about=tuple(sorted(ends)))

    def citing(self, found: Deduction) -> Iterable[str]:
        return (*self.cites, *(region.clue for region in self.book.between(pencil(found.about, [8]), found.gone)))


class Shape(RouteMove):
    """Cells that every route uses are closed to other legs, and get their places in the band order."""

    level = Level.LOCKED

    def __init__(self, choice: RouteChoice, places: Places | None) -> None:
        super().__init__(choice, "snooker.crossing", *[ENTROPY] * bool(places))
        self.places = places

    def at(self, cell: Cell, left: Group) -> Group:
        traffic = self.choice.traffic
        gone = traffic.through(cell) & ~self.watch & self.book.excluded(left)
        if inside := within(left, traffic.through(cell)):
            gone |= union(turn.at.get(cell, 0) for turn in turns_of(self.book))
        if self.places and (places := self.places.of.get(cell)):
            gone |= union(places[n] for n in range(3) if not left & traffic.passing[cell][n])
            gone |= places[OUTSIDE] | one(cell, 8) if inside else 0
        return gone

    def strike(self, alive: Group) -> Group:
        """Its cue cells come with it once there is one route."""
        if not alive:
            return 0
        gone = union(self.at(cell, alive) for cell in self.choice.always(alive))
        if size(alive) == 1:
            gone |= self.book.excluded_in_turn(alive) & self.pots(alive) | cleared_by(self.book.held(alive))
        return gone

    def pots(self, route: Group) -> Group:
        """What one route settles besides its cells: its leg, that leg's two turns, and any pot from its ends."""
        [only] = self.book.each(Route, route)
        leg, turns = only.leg, turns_of(self.book)
        there = (turn.at.get(cue, 0) for turn in turns for cue in only.ends)
        own = turns[leg].options | turns[leg + 1].options | legs_of(self.book)[leg].options
        return (own | union(there)) & ~self.watch

    def parts(self, board: Board, gone: Group) -> Iterator[Deduction]:
        left = self.choice.left(board)
        sure = self.book.held(left) & ~board.placed if size(left) == 1 else 0
        cells = living({cell: self.at(cell, left) for cell in self.choice.always(left)}, gone)
        yield self.found(board, "shape", gone | cleared_by(sure), placed=sure, about=tuple(cells))

    def citing(self, found: Deduction) -> Iterable[str]:
        left = self.choice.left(found.board)
        return (*self.cites, *(region.clue for region in self.book.between(left, found.gone & found.board.alive)))
