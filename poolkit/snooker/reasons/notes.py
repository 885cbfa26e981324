"""Snooker's notes: how they are written, read, drawn and kept tidy."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Cell, straight
from poolkit.pictures.scene import Band, Dot, Jotting, Label, Mark, Strip, Stroke, Trail
from poolkit.reasoning.notes import Notes, Rubbing
from poolkit.reasoning.writing import BLANK, blanks
from poolkit.snooker.frame import Frame
from poolkit.snooker.pieces import POTS, TURNS, VALUES, Collects, Order, Route
from poolkit.snooker.reasons import meanings
from poolkit.snooker.reasons.options import Options, Way
from poolkit.support.grammar import either, listed
from poolkit.support.groups import Group, living, one, pencil, union
from poolkit.terms import Term, Terms

SUBJECTS = ("opening", *VALUES)
TAGS = ("1st", "Y", "G", "Br", "Bl", "P", "Bk")
MOST_TAGGED = 3  # dots of the opening pot; with more, each is only a pip


def initials(order: Order) -> str:
    return "".join(band[0].upper() for band in order)


def banded(options: Options, alive: Group, cell: Cell, place: int) -> Band:
    """Lettered a, b or c, or by its band once the whole order is known."""
    orders = options.live_orders(alive)
    return Band(cell, place, initials(orders[0])[place] if len(orders) == 1 else "abc"[place])


def bands_along(options: Options, alive: Group, way: Way) -> list[Band]:
    return [banded(options, alive, cell, n % 3) for n, cell in enumerate(way[1:-1])]


def orders_left(options: Options, alive: Group) -> tuple[Strip, ...]:
    """For an argument that rests on them, while they are more than one and fewer than all."""
    orders = options.live_orders(alive)
    strip = Strip.plain("Band order", [(initials(order), False) for order in orders])
    return (strip,) if 1 < len(orders) < len(options.orders) else ()


def course(way: Way) -> str:
    """Its ends and its turns."""
    return Route(0, way).course


def commas(things: Iterable[object]) -> str:
    return ",".join(map(str, things))


class FrameNotes(Notes):
    cites = (POTS,)

    def __init__(self, options: Options) -> None:
        cues = options.dots[0]
        super().__init__(options.every_pot | pencil(cues, [8]) | blanks(cues))
        self.options = options
        self.families += (union(dots.values()) for dots in options.dots)
        self.families += (options.visits[cell] | options.avoids[cell] for cell in options.visits)
        self.families += (options.collects[pocket] | options.misses[pocket] for pocket in options.collects)
        self.families.append(options.every_order)
        for step in options.game.white_steps:
            if step.name in options.in_force and options.along(step.cells):
                self.printed[options.along(step.cells)] = step.name

    def rub(self, alive: Group) -> Iterator[Rubbing]:
        options = self.options
        for cue in options.dots[0]:
            if not alive & one(cue, 8):
                yield Rubbing(options.dotted[cue], one(cue, 8))
        for turn, own in enumerate(options.turns):
            if taken := self.settled(turn, alive):
                yield Rubbing(options.dotted[taken] & ~own, own & ~alive | BLANK[taken])

    def reminder(self, gone: Group) -> str:
        return "Dots go with their 8, or when another pot takes it."

    def settled(self, turn: int, alive: Group) -> Cell | None:
        """The turn's cue cell, once its 8 is written."""
        cue = self.options.cue(turn, alive)
        return cue if cue and not alive & BLANK[cue] else None

    def writable(self, gone: Group, alive: Group) -> Group:
        return self.options.writable(gone, alive)

    # As text

    def written(self, before: Group, after: Group, struck: Group) -> Iterator[str]:
        options = self.options
        for turn, subject in enumerate(SUBJECTS):
            lost = self._lost_cues(turn, after, struck)
            newly_settled = self.settled(turn, after) and not self.settled(turn, before)
            if newly_settled or (struck & options.elsewhere[turn] and options.cues(turn, after)):
                yield f"{subject}={commas(options.cues(turn, after))}"
            elif lost:
                yield f"{subject}<>{commas(lost)}"
        if lost_balls := self._lost_openers(after, struck):
            left = living(options.openers, after)
            yield f"opening={left[0]}" if len(left) == 1 else f"opening<>{commas(lost_balls)}"
        yield from (f"path={course(piece)}" for piece in self.pieces(struck))
        yield from (f"path={cell}" for cell in living(options.avoids, struck))
        yield from (f"path<>{cell}" for cell in living(options.visits, struck))
        if lost_orders := options.live_orders(struck):
            orders = options.live_orders(after)
            yield f"order={initials(orders[0])}" if len(orders) == 1 else f"order<>{commas(map(initials, lost_orders))}"
        yield from (f"collects={pocket}" for pocket in living(options.misses, struck))
        yield from (f"collects<>{pocket}" for pocket in living(options.collects, struck))

    def said(self, before: Group, after: Group, struck: Group) -> Iterator[str]:
        options = self.options
        for turn, name in enumerate(TURNS):
            if lost := self._lost_cues(turn, after, struck):
                potted = "potted " if turn else ""
                left = options.cues(turn, after)
                if 0 < len(left) <= max(1, len(lost) - 2):  # the shorter list
                    yield f"{name} is {potted}from {either(left, most=12)}"
                else:
                    yield f"{name} is not {potted}from {either(lost, most=12)}"
        if lost_balls := self._lost_openers(after, struck):
            balls = living(options.openers, after)
            # Where it only follows from the dots that go, those have said it.
            if self._lost_balls_with_cells(after) or not self._lost_cues(0, after, struck):
                yield f"the opening ball is {balls[0] if len(balls) == 1 else f'not {either(lost_balls)}'}"
        if pieces := self.pieces(struck):
            yield f"the path runs {listed(course(self._forwards(piece, after)) for piece in pieces)}"
        yield from (f"the path uses {cell}" for cell in living(options.avoids, struck))
        yield from (f"the path avoids {cell}" for cell in living(options.visits, struck))
        if lost_orders := options.live_orders(struck):
            yield order_news(options.live_orders(after), lost_orders)
        yield from (Collects(pocket, True).claim for pocket in living(options.misses, struck))
        yield from (Collects(pocket, False).claim for pocket in living(options.collects, struck))

    def against(self, alive: Group, need: Group) -> Iterator[str]:
        options = self.options
        cues = living(options.dotted, need)
        if not need:
            yield "From there the ball is not in line with a pocket."
        elif cues and not alive & pencil(cues, [8]):
            yield f"That would need a cue cell on {either(sorted(cues))}, where no 8 can go."
        else:
            yield f"The board already shows that {listed(self.said(alive | need, alive, need))}."

    def _lost_cues(self, turn: int, after: Group, struck: Group) -> list[Cell]:
        return [cue for cue, dot in self.options.dots[turn].items() if dot & struck and not dot & after]

    def _lost_openers(self, after: Group, struck: Group) -> list[str]:
        return [colour for colour, pots in self.options.openers.items() if pots & struck and not pots & after]

    def _forwards(self, piece: Way, alive: Group) -> Way:
        """As the path is walked, where the board shows that."""
        options = self.options
        steps = {step for way in options.drawn(alive).legs.values() for step in pairwise(way)}
        turns = {options.cue(turn, alive): turn for turn in range(len(TURNS))}
        visited = [turns[cell] for cell in piece if cell in turns]
        backwards = steps.intersection(pairwise(reversed(piece))) or visited != sorted(visited)
        return piece[::-1] if backwards else piece

    def pieces(self, steps: Group) -> list[Way]:
        """These steps, joined end to end."""
        left = {cell: living(skips, steps) for cell, skips in self.options.skips.items()}
        pieces = []
        for start in sorted(left, key=lambda cell: len(left[cell]) != 1):
            while left[start]:
                piece = [start]
                while left[piece[-1]]:
                    ahead = left[piece[-1]].pop()
                    left[ahead].remove(piece[-1])
                    piece.append(ahead)
                pieces.append(tuple(piece))
        return pieces

    def read(self, subject: str, denied: bool, values: list[str]) -> tuple[Group, Group] | None:
        options = self.options
        if subject in SUBJECTS:
            turn = SUBJECTS.index(subject)
            balls = [value for value in values if turn == 0 and value in VALUES]
            cues = [Cell.of(value) for value in values if value not in balls]
            named = union(options.openers[ball] for ball in balls)
            named |= union(options.dots[turn].get(cue, 0) for cue in cues)
            if denied:
                return named, 0
            return options.turns[turn] & ~named, one(cues[0], 8) if cues and len(values) == 1 else 0
        if subject == "order" and options.orders:
            known = {initials(order).lower(): option for order, option in options.orders.items()}
            if unknown := set(values) - known.keys():
                raise PuzzleError(f"{quoted(min(unknown))} is not a band order: write one such as LMH.")
            named = union(known[value] for value in values)
            return named if denied else options.every_order & ~named, 0
        if subject == "collects" and options.collects:
            return self._of_cells(subject, denied, values, options.collects if denied else options.misses), 0
        if subject == "path" and options.skips:
            if len(values) == 1 and "-" in values[0] and not denied:
                return self._piece(values[0]), 0
            return self._of_cells(subject, denied, values, options.visits if denied else options.avoids), 0
        return None

    def claimed(self, subject: str, denied: bool, values: list[str], alive: Group) -> str:
        if subject not in SUBJECTS:
            return super().claimed(subject, denied, values, alive)
        verb = "is not" if denied else "is"
        named = [value for value in values if value in VALUES]
        if cues := [Cell.of(value) for value in values if value not in VALUES]:
            named.append(f"from {either(cues)}")
        return (
            f"the opening pot {verb} {either(named)}"
            if subject == "opening"
            else f"{subject} {verb} potted {either(named)}"
        )

    def topic(self, subject: str) -> str:
        topics = {"order": "the band order", "collects": "the cages", "path": "the path"}
        return topics.get(subject, "the cue cells")

    def _of_cells(self, subject: str, denied: bool, values: list[str], options: dict[Cell, Group]) -> Group:
        if any("-" in value for value in values) or (len(values) > 1 and not denied):
            raise PuzzleError(f"The board has no mark for that. Claim one thing at a time about {quoted(subject)}.")
        cells = list(map(Cell.of, values))
        for cell in cells:
            if cell not in options:
                raise PuzzleError(f"{cell} is {'no pocket' if subject == 'collects' else 'not open to the path'}.")
        return union(options[cell] for cell in cells)

    def _piece(self, text: str) -> Group:
        corners = list(map(Cell.of, text.split("-")))
        way = corners[:1]
        for this, that in pairwise(corners):
            if not (steps := straight(this, that, diagonal=False)):
                raise PuzzleError(f"The path runs along rows and columns, and {that} is not in line with {this}.")
            way += steps
        if blocked := [cell for cell in way if cell not in self.options.skips]:
            raise PuzzleError(f"{blocked[0]} is not open to the path.")
        return self.options.along(tuple(way))

    # As drawn

    def marks(self, alive: Group, before: Group) -> Iterator[Mark]:
        options = self.options
        yield from self._dots(alive, before)
        legs = options.drawn(alive).legs.values()
        loose = options.every_skip & ~alive & ~union(map(options.along, legs))
        for way in legs:
            yield Trail(way, "route", colour="" if options.along(way) & before else "inked")
        for ink, steps in (("inked", loose & ~before), ("route", loose & before)):
            yield from (Stroke(piece, ink, 0.3) for piece in self.pieces(steps & ~union(self.printed)))
        yield from (Stroke((cell,), "route", 0.3) for cell in living(options.avoids, ~alive))
        yield from (Label(cell, "no path") for cell in living(options.visits, ~alive))
        for tag, ruled_out in (("✓", options.misses), ("✗", options.collects)):
            yield from (Label(pocket, tag, "works" if tag == "✓" else "fails") for pocket in living(ruled_out, ~alive))

    def _dots(self, alive: Group, before: Group) -> Iterator[Mark]:
        options = self.options
        for turn, tag in enumerate(TAGS):
            if alive & options.elsewhere[turn]:
                continue
            ink = SUBJECTS[turn] if turn else "white"
            balls = living(options.openers, alive)
            if turn == 0 and len(balls) == 1:
                ink = balls[0]
            # A dot that is new, or that goes just now, would otherwise be missed.
            shown = alive if before & options.elsewhere[turn] else before
            cues = options.cues(turn, shown)
            many = turn == 0 and len(cues) > MOST_TAGGED
            for cue in cues:
                gone = not alive & options.dots[turn][cue]
                sure = cue == self.settled(turn, alive)
                if gone and self._goes_unremarked(turn, cue, alive, before):
                    continue
                yield Dot(cue, ink, "" if many and not sure else tag, sure, gone)

    def _goes_unremarked(self, turn: int, cue: Cell, alive: Group, before: Group) -> bool:
        """A dot needs no cross if its cell is taken, nor a pip if other dots are crossed out beside it."""
        others = self.options.dotted[cue] & ~self.options.turns[0] & before & ~alive
        filled = not alive & BLANK[cue] and before & BLANK[cue]
        taken = any(self.settled(other, alive) == cue for other in range(len(TURNS)))
        return bool(filled or taken or (turn == 0 and others))

    def jottings(self, alive: Group, before: Group) -> Iterator[Jotting]:
        options = self.options
        if options.every_order & ~alive:
            entries = [(initials(order), not options.orders[order] & alive) for order in options.live_orders(before)]
            yield Strip.plain("Band order", entries)
        balls = living(options.openers, before)
        unnamed = self._lost_balls_with_cells(alive)
        if unnamed and len(balls) > 1:
            yield Strip.plain("Opening ball", [(ball, not options.openers[ball] & alive) for ball in balls])

    def _lost_balls_with_cells(self, alive: Group) -> bool:
        """Whether a ball can't go first though it is in line with an opening dot."""
        options = self.options
        return any(dot & alive and dot & ~alive for dot in options.dots[0].values())

    # For hindsight and for Z3

    def meanings(self, z: Terms) -> dict[Group, Term]:
        return meanings.in_z3(self.options, z)

    def true_in(self, plays: Iterable[object]) -> list[Group]:
        frames = (play for play in plays if isinstance(play, Frame))
        return [true for frame in frames for true in meanings.true_in(self.options, frame)]


def order_news(left: list[Order], lost: list[Order]) -> str:
    """What tells these orders from those, as briefly as it can be put."""
    if len(left) == 1:
        return f"the order is {left[0]}"
    for these, those, verb in ((left, lost, "is"), (lost, left, "is not")):
        for n, letter in enumerate("abc"):
            bands = {order[n] for order in these}
            if len(bands) == 1 and bands.isdisjoint(order[n] for order in those):
                return f"band {letter} {verb} {these[0][n]}"
    return f"the order is not {either(map(initials, lost))}"
