"""What a wrong answer in practice is told: the fault in the learner's own route, or in a cell that is in line."""

from collections.abc import Collection, Iterator
from math import dist, isclose

from poolkit.grid import CELLS, Cell, neighbours, steps_apart
from poolkit.pictures.scene import Scene, Shade, Stroke, Trail
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import Route
from poolkit.snooker.reasons.cues import InLine
from poolkit.snooker.reasons.legs import Leg
from poolkit.snooker.teaching.visit import obstruction
from poolkit.solves.guide.positions import Position
from poolkit.support.grammar import listed

Way = tuple[Cell, ...]
MOST_TURNS = 5  # cells that need more are not read as a route


def route_ends(position: Position) -> tuple[Cell, ...]:
    """The two cue cells, if the answer is a route."""
    finding = position.question.finding
    return finding.pairs[0] if isinstance(finding, Leg) else ()


def likely_slips(position: Position) -> Iterator[Collection[str]]:
    """The wrong answers that the site records: routes of two turns, givens or no, and the shortest of three."""
    leg = position.question.finding
    if isinstance(leg, Leg):
        start, end = route_ends(position)
        bare = Cloth(leg.options.game, ())
        staircases = (way for way in _straight_on((start,), end) if len(_turns(way)) == 3)
        for way in (*bare.ways(start, end), *staircases):
            yield [str(cell) for cell in way[1:-1]]


def _straight_on(way: Way, end: Cell) -> Iterator[Way]:
    """Each way on to the end that never steps away from it."""
    if way[-1] == end:
        yield way
    for cell in sorted(neighbours(way[-1])):
        if steps_apart(cell, end) < steps_apart(way[-1], end):
            yield from _straight_on((*way, cell), end)


def told(position: Position, picked: Collection[str]) -> Scene:
    scene = position.told()
    finding = position.question.finding
    if isinstance(finding, InLine):
        scene = _with_barred_cells(scene, finding)
    if not isinstance(finding, Leg) or position.answer == set(picked):
        return scene.marked(caption=f"{position.verdict(picked)}\n{scene.caption}")
    start, end = route_ends(position)
    cells = frozenset(map(Cell.of, picked))
    way = min(_through(cells, (start,), end), key=lambda each: len(_turns(each)), default=())
    fault, culprits = _fault(position, finding, cells, way)
    mine = Trail(way, "arrow", closed=True) if way else Shade(tuple(sorted(cells)))
    return scene.marked(mine, Shade(culprits, "blocker"), caption=f"{fault}\n{scene.caption}")


def _with_barred_cells(scene: Scene, finding: InLine) -> Scene:
    """A guide passes over a cell that could never be a cue cell, but a learner may well pick it."""
    cloth = finding.options.cloth
    _, ball = cloth.game.balls[finding.turn - 1]
    barred = []
    for cell in CELLS:
        if cell not in cloth.free and any(_between(cell, ball, pocket) for pocket in cloth.game.pockets):
            barred.append(cell)
    if not barred:
        return scene
    reasons = "; ".join(f"{cell} {obstruction(cloth, cell)}" for cell in barred)
    lines = (Stroke((ball, cell), "ghost", 0.035) for cell in barred)
    caption = f"{scene.caption}\nIn line, but no cue cell (S3): {reasons}."
    return scene.marked(*lines, Shade(tuple(barred), "blocker"), caption=caption)


def _between(cue: Cell, ball: Cell, pocket: Cell) -> bool:
    """Whether the ball lies on the straight line from one to the other."""
    return cue != ball and isclose(dist(cue, ball) + dist(ball, pocket), dist(cue, pocket))


def _turns(way: Way) -> Way:
    return tuple(Route(0, way).corners[1:-1])


def _through(cells: frozenset[Cell], way: Way, end: Cell) -> Iterator[Way]:
    """Each way to go on through all of these cells, to the end."""
    if len(_turns(way)) > MOST_TURNS:
        return
    for cell in sorted(cells or {end}):
        if steps_apart(cell, way[-1]) != 1:
            continue
        if cells:
            yield from _through(cells - {cell}, (*way, cell), end)
        else:
            yield (*way, end)


def _fault(position: Position, leg: Leg, cells: frozenset[Cell], way: Way) -> tuple[str, Way]:
    """In words, with the cells to blame."""
    cloth = Cloth(leg.options.game, position.board.book.puzzle.fixed)
    for cell in way[1:-1] or sorted(cells):
        if why := obstruction(cloth, cell):
            return f"Your route can't enter {cell}, which {why} (S4).", (cell,)
    if not way:
        return "Your cells don't make one route of at most two turns between the 8s, along rows and columns (S4).", ()
    if len(turns := _turns(way)) > 2:
        return f"A leg turns at most twice (S4), and yours turns on {listed(turns)}.", turns
    for tried in leg.tried:
        if tried.way == way and tried.fault and (words := tried.fault.words or tried.fault.wall):
            return f"Your route fails: {words} (S4).", tried.fault.cells
    for cell in way[1:-1]:
        if position.board.grid.get(cell) == 8:
            return f"Your route crosses the 8 on {cell}, and no 8 lies inside a leg (S6).", (cell,)
    return position.verdict(map(str, cells)), ()
