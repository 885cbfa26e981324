"""S4 and S5: a leg between known 8s, a dot that no leg reaches, and a white line that some leg must take."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from poolkit.grid import Cell
from poolkit.ideas.chains import concluded
from poolkit.ideas.idea import Finding, Idea, Split, Supposition, Telling
from poolkit.ideas.phrases import EVERY, cant, houses_between
from poolkit.ideas.sheet import Sheet
from poolkit.pictures.scene import Inset, Label, Mark, Shade, Trail
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BANDS, ENTROPY, PATH, POTS, TURNS
from poolkit.snooker.reasons.guide.notes import course, initials
from poolkit.snooker.reasons.guide.options import THE_PATH, Options, Way
from poolkit.snooker.reasons.guide.routes import Routes, Tried, leg_name
from poolkit.support.grammar import either, in_words, listed
from poolkit.support.groups import ALL_DIGITS, BROKEN, IN_CELL, Group, cells_in, cleared_by, pencil, union

MOST_OPEN = 3  # routes that are left
MOST_FAILED = 6  # routes that fail for more than a wall; they share three boards
MOST_PARTNERS = 3  # dots at the other end of a leg
FEW_PAIRS = 6  # of dots, that a link of a what-if may go through


@dataclass(frozen=True, eq=False)
class AboutRoutes(Finding):
    options: Options
    pairs: tuple[tuple[Cell, Cell], ...]  # the ends that it goes through, whether or not they see each other
    tried: tuple[Tried, ...]

    rule = "snooker.no-leg"
    chapter = THE_PATH

    def cites(self) -> Iterable[str]:
        yield from (PATH, POTS)
        if self.options.orders:
            yield ENTROPY
        for start, end in self.pairs:
            yield from houses_between([start], [end])
        if not self.broken:
            yield from houses_between(self.ends, cells_in(self.gone))
        yield from (str(each.fault.house) for each in self.tried if each.fault and each.fault.house)

    @property
    def ends(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for each in self.open for cell in (each.way[0], each.way[-1])))

    @property
    def open(self) -> list[Tried]:
        return [each for each in self.tried if not each.fault]

    @property
    def failed(self) -> list[Tried]:
        working = {frozenset(each.way) for each in self.open}
        failed = [each for each in self.tried if each.fault and each.fault.words]
        return [each for each in failed if frozenset(each.way) not in working or (each.fault and each.fault.lettered)]

    def walls(self) -> tuple[Cell, ...]:
        """For each way that the bare table would allow, the first cell that stands in it."""
        bare = Cloth(self.options.game, ())
        closed = {each.fault.cells[0] for each in self.tried if each.fault and not each.fault.words}
        closed |= bare.free - self.options.cloth.free
        walls = self._pockets_between()
        for start, end in self.pairs:
            for way in () if start.sees(end) else bare.ways(start, end):
                walls += [cell for cell in way if cell in closed][:1]
        walked = {cell for each in self.open for cell in each.way}
        return tuple(cell for cell in dict.fromkeys(walls) if cell not in walked)

    def _pockets_between(self) -> list[Cell]:
        """Those in the row or column of an end, where a reader might try to turn."""
        ends = [cell for start, end in self.pairs if not start.sees(end) for cell in (start, end)]
        rows = {end.row for end in ends}
        columns = {end.column for end in ends}
        return [pocket for pocket in self.options.game.pockets if pocket.row in rows or pocket.column in columns]

    def limits(self) -> str:
        """What every route keeps to, to follow 'with'."""
        text = "at most two turns"
        walked = {cell for each in self.open for cell in each.way}
        if any(each.fault and not each.fault.words and each.fault.cells[0] in walked for each in self.tried):
            text += ", crossing no drawn line,"
        return f"{text} and clear of the hatched cells" if self.walls() else text.rstrip(",")

    def count(self) -> str:
        """How many ways there are, to follow 'there'."""
        ways = len(distinct(self.open)) + len(self.failed)
        text = "is no way" if not ways else "is one way" if ways == 1 else f"are {in_words(ways)} ways"
        if not self.failed:
            return text
        if not self.open:
            return f"{text}, and {'it fails' if ways == 1 else 'each fails'} as shown"
        return f"{text}, and {in_words(len(self.failed))} fail{'s' if len(self.failed) == 1 else ''} as shown"

    def shown(self, text: str, *marks: Mark) -> Telling:
        """The open routes on the main board, and the failing ones on boards of their own."""
        alternatives = [Trail(way, "arrow") for way in distinct(self.open)] if len(distinct(self.open)) > 1 else []
        failed = self.failed
        share = 1 if len(failed) <= 3 else 2
        insets = tuple(_board(failed[n : n + share]) for n in range(0, len(failed), share))
        read = tuple(cell for each in failed if each.fault and each.fault.lettered for cell in each.fault.cells)
        return Telling(text, (*marks, *alternatives), read, insets)


def distinct(routes: Sequence[Tried]) -> list[Way]:
    """One line may serve as several legs, or in both directions."""
    return list({frozenset(each.way): each.way for each in routes}.values())


def _board(failed: Sequence[Tried]) -> Inset:
    marks: list[Mark] = []
    verdicts = []
    for _, way, fault in failed:
        assert fault
        marks += (Trail(way, "route", closed=True), Shade(fault.cells, "blocker"))
        marks += (Trail(other.way, "arrow") for other in fault.others)
        if fault.lettered:
            letters = zip(way[1:-1], cycle("abc"))
            marks += (Label(cell, letter) for cell, letter in letters if len(failed) == 1 or cell in fault.cells)
        verdicts.append(fault.words)
    return Inset(" or ".join(course(each.way) for each in failed), tuple(marks), "; ".join(dict.fromkeys(verdicts)))


@dataclass(frozen=True, eq=False)
class Leg(AboutRoutes):
    leg: int

    @property
    def title(self) -> str:
        return f"from {leg_name(self.leg)}"

    def ways(self) -> Telling:
        [(start, end)] = self.pairs
        walls = self.walls()
        text = f"From {leg_name(self.leg)}, with {self.limits()}, there {self.count()}."
        return self.shown(text, Shade((start, end), "focus"), Shade(walls, "blocker"))

    def tell(self, sheet: Sheet) -> Telling:
        text, *picture = self.ways()
        if len(self.open) == 1:
            text += f" Draw {course(self.open[0].way)}."
        elif self.open:
            text += f" Whichever it takes, {concluded(sheet, self)}."
        return Telling(text, *picture)  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False)
class LegBands(Leg):
    """What a leg's few routes agree on, of a cell's band or of the order."""

    misfits: tuple[Cell, ...]  # the cells that spoil the orders that go

    rule = "snooker.cell-band"

    def tell(self, sheet: Sheet) -> Telling:
        text, marks, read, insets, _ = self.ways()
        cells = cells_in(self.gone & sheet.alive)
        boards = []
        for each in self.open:
            letters = map(Label, each.way[1:-1], cycle("abc"))
            marked = Shade(tuple(cell for cell in (*cells, *self.misfits) if cell in each.way), "focus")
            boards.append(Inset(course(each.way), (Trail(each.way, "route"), marked, *letters), "possible", True))
        if cells:
            places = []
            for cell in cells:
                letters_of = sorted({"abc"[(each.way.index(cell) - 1) % 3] for each in self.open})
                places.append(f"{cell} is {either(letters_of)}")
            text += f" Whichever it takes, {listed(places)}, so {cant(self.gone & sheet.alive)}."
        else:
            orders = either(map(initials, self.options.live_orders(self.gone & sheet.alive)))
            text += f" With {orders}, each gives a marked cell a band that it can't hold. So {concluded(sheet, self)}."
        return Telling(text, marks, (*read, *cells, *self.misfits), (*boards, *insets))


@dataclass(frozen=True, eq=False)
class WhichWay(Split):
    leg: Leg

    def cites(self) -> Iterable[str]:
        return self.leg.cites()

    def tell(self, sheet: Sheet) -> Telling:
        return self.leg.ways()


@dataclass(frozen=True, eq=False)
class Unreached(AboutRoutes):
    turn: int
    other: int
    cues: tuple[Cell, ...]
    partners: tuple[Cell, ...]

    title = "a dot that no leg reaches"

    def joined(self, other: Finding) -> Finding | None:
        if not isinstance(other, Unreached) or (other.turn, other.partners) != (self.turn, self.partners):
            return None
        if len(self.cues) >= 3 or len(self.failed) + len(other.failed) > 3:
            return None
        both = (self.options, self.pairs + other.pairs, self.tried + other.tried, self.turn, self.other)
        gone, uses = self.gone | other.gone, self.uses | other.uses
        return Unreached(*both, self.cues + other.cues, self.partners, gone=gone, uses=uses, cases=self.cases + 1)

    def tell(self, sheet: Sheet) -> Telling:
        name = TURNS[self.turn]
        sentences = [f"If {name} were from {either(self.cues)}, a leg would join it to {TURNS[self.other]} on "]
        sentences[0] += f"{either(self.partners)}."
        if any(start == end or start.sees(end) for start, end in self.pairs):
            sentences.append("Two cue cells can't share a row, column or box.")
        walls = self.walls()
        if any(start != end and not start.sees(end) for start, end in self.pairs):
            sentences.append(f"With {self.limits()}, there {self.count()}.")
        sentences.append(f"So {concluded(sheet, self)}.")
        marks = (Shade(self.partners), Shade(self.cues, "focus"), Shade(walls, "blocker"))
        return self.shown(" ".join(sentences), *marks)


def agreed(options: Options, routes: Sequence[Tried]) -> Group:
    """What goes whichever of these is walked: the steps that all take are drawn, and no 8 lies inside them."""
    if not routes:
        return BROKEN
    gone = BROKEN
    for leg, way, _ in routes:
        own = options.along(way) | cleared_by(pencil((way[0], way[-1]), [8])) & EVERY[8]
        if options.orders:
            own |= pencil(way[1:-1], [8])
        for turn, cue in ((leg, way[0]), (leg + 1, way[-1])):
            own |= options.turns[turn] & ~options.dots[turn][cue]
        gone &= own
    return gone


def checked(tried: Sequence[Tried]) -> tuple[Group, float] | None:
    """What going through these routes uses, and how much it is to check; None if it is too much to draw."""
    faults = [each.fault for each in tried if each.fault]
    failed = [fault for fault in faults if fault.words]
    left = len(distinct([each for each in tried if not each.fault]))
    if left > MOST_OPEN or len(failed) > MOST_FAILED:
        return None
    cases = 0.8 + 0.7 * left + sum(1 + len(fault.others) / 2 for fault in failed) + 0.05 * min(len(faults), 20)
    return union(fault.uses for fault in faults), cases


class Legs(Idea):
    """With `far`, it goes through several pairs of dots at once, which is too much inside a what-if."""

    def __init__(self, options: Options, far: bool) -> None:
        super().__init__(options.path | options.every_pot | options.every_order | ALL_DIGITS)
        self.options, self.far = options, far
        self.follows = not far

    def findings(self, alive: Group) -> tuple[Finding, ...]:
        """Once the path is drawn there is nothing to look at, however the digits change."""
        return () if len(self.options.drawn(alive).legs) == 6 else super().findings(self.options.by_band(alive))

    def look(self, alive: Group) -> Iterator[Finding]:
        options = self.options
        if alive & union(options.elsewhere):
            return
        routes = Routes(options, alive)
        undrawn = [leg for leg in range(6) if leg not in options.drawn(alive).legs]
        for leg in undrawn:
            if not self.far:
                yield from self._leg(routes, leg)
            yield from self._unreached(routes, leg, leg, leg + 1)
            yield from self._unreached(routes, leg, leg + 1, leg)

    def _leg(self, routes: Routes, leg: int) -> Iterator[Leg]:
        options = self.options
        start, end = options.cue(leg, routes.alive), options.cue(leg + 1, routes.alive)
        if not start or not end or start == end or start.sees(end):
            return
        ends = (options.turns[leg] | options.turns[leg + 1]) & ~routes.alive
        for tried in both_ways(routes, routes.between(leg, start, end)):
            if work := checked(tried):
                gone = agreed(options, [each for each in tried if not each.fault])
                found = Leg(options, ((start, end),), tried, leg, gone=gone, uses=work[0] | ends, cases=work[1])
                yield found
                if routes.orders and len(found.open) > 1 and len(found.open) + len(found.failed) <= 3:
                    yield from self._bands(routes, found)

    def _bands(self, routes: Routes, found: Leg) -> Iterator[Leg]:
        options = self.options
        facts = (options, found.pairs, found.tried, found.leg)
        ways = [each.way for each in found.open]
        gone = 0
        for cell in ways[0][1:-1]:
            if all(cell in way for way in ways):
                bands = {band for way in ways for band in routes.allowed[(way.index(cell) - 1) % 3]}
                if len(bands) < len(BANDS):
                    gone |= IN_CELL[cell] & ~union(options.bands[cell][band] for band in bands)
        yield LegBands(*facts, (), gone=gone, uses=found.uses | routes.lost_orders, cases=found.cases + 1)
        for order in routes.orders if len(routes.orders) > 1 else ():
            misfits = list(filter(None, (routes.misfit_for(order, way) for way in ways)))
            if len(misfits) == len(ways):
                uses = found.uses | union(options.bands[cell][band] for cell, band in misfits)
                cells = tuple(cell for cell, _ in misfits)
                yield LegBands(*facts, cells, gone=options.orders[order], uses=uses, cases=found.cases + 2)

    def _unreached(self, routes: Routes, leg: int, turn: int, other: int) -> Iterator[Finding]:
        options = self.options
        cues, partners = options.cues(turn, routes.alive), tuple(options.cues(other, routes.alive))
        if len(partners) > MOST_PARTNERS or len(cues) == len(partners) == 1:
            return
        if self.far != (len(partners) > 1 or len(cues) > FEW_PAIRS):
            return
        for cue in cues:
            pairs = tuple((cue, partner) if turn == leg else (partner, cue) for partner in partners)
            apart = [(start, end) for start, end in pairs if start != end and not start.sees(end)]
            if any(routes.one_works(leg, *pair) for pair in apart):
                continue
            every = [each for pair in apart for each in routes.between(leg, *pair)]
            for tried in both_ways(routes, every):
                if all(each.fault for each in tried) and (work := checked(tried)):
                    uses = work[0] | options.turns[other] & ~routes.alive
                    facts = (options, pairs, tried, turn, other, (cue,), partners)
                    yield Unreached(*facts, gone=options.dots[turn][cue], uses=uses, cases=work[1] + len(partners))

    def splits(self, alive: Group) -> Iterator[Split]:
        for found in self.findings(alive):
            if type(found) is Leg and len(found.open) > 1:
                suppositions = []
                for each in found.open:
                    claim = f"{leg_name(each.leg)} runs {course(each.way)}"
                    suppositions.append(Supposition(claim, agreed(self.options, [each])))
                yield WhichWay(tuple(suppositions), found, uses=found.uses, cases=found.cases)


def both_ways(routes: Routes, tried: Sequence[Tried]) -> Iterator[tuple[Tried, ...]]:
    """As they stand, and then with those that would shut in another leg ruled out too."""
    yield tuple(tried)
    if sum(not each.fault for each in tried) <= MOST_OPEN + 3:
        further = tuple(map(routes.shutting_in, tried))
        if further != tuple(tried):
            yield further
