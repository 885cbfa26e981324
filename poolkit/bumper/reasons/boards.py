"""An arrow's shots on the board: each to its end, with its counts, and on more boards where one would be crowded."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from poolkit.bumper.reasons.endings import Ending, Roll, barred_tags
from poolkit.bumper.shot import Fault, Shot
from poolkit.bumper.walls import CORNERS
from poolkit.grid import Cell, Direction
from poolkit.pictures.scene import Heading, Inset, Label, Mark, Shade, Stop, Stroke, Trail
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import capital

MOST_BOARDS = 4
MOST_PATHS = 4  # on one board, unless they are the forks of one aim
MOST_SHARED = 2  # cells that hold more than one count


def _longest(endings: Sequence[Ending]) -> list[Ending]:
    """A short roll is the start of a long one, so one path shows several digits."""
    kept: list[Ending] = []
    for ending in sorted(endings, key=lambda ending: -len(ending.shot.path)):
        path = ending.shot.path
        if not any(other.shot.path[: len(path)] == path for other in kept):
            kept.append(ending)
    return kept


def _mistakable(endings: Sequence[Ending]) -> bool:
    """Whether one aim stops on another's path, so that it could be taken for the other's stop."""
    for this, that in permutations(endings, 2):
        rivals = this.digit == that.digit and this.shot.aim is not that.shot.aim
        if rivals and this.shot.end in that.shot.path[:-1]:
            return True
    return False


def crowded(endings: Sequence[Ending]) -> bool:
    paths = [ending.shot.path for ending in _longest(endings)]
    ways_in = {path[:n] for path in paths for n in range(1, len(path) + 1)}
    visits = Counter(way[-1] for way in ways_in)
    shared = sum(visits.values()) - len(visits)
    return len(paths) > MOST_PATHS or (len(paths) > 1 and shared > MOST_SHARED)


def by_board(endings: Sequence[Ending], most: int = 0) -> list[list[Ending]]:
    """All on one, or an aim to a board. With room for `most`, it also parts mistakable stops and crowded forks."""
    if not crowded(endings) and not (most and _mistakable(endings)):
        return [list(endings)]
    aims = dict.fromkeys(ending.shot.aim for ending in endings)
    boards = [[ending for ending in endings if ending.shot.aim is aim] for aim in aims]
    while len(boards) < most and (busy := [board for board in boards if crowded(board)]):
        busiest = max(busy, key=len)
        at = boards.index(busiest)
        boards[at : at + 1] = _halves(busiest)
    return boards


def _halves(endings: Sequence[Ending]) -> list[list[Ending]]:
    """Those that go the first one's way at the first fork, and the rest."""
    paths = [ending.shot.path for ending in endings]
    fork = next(n for n in range(1, 11) if len({path[:n] for path in paths}) > 1)
    this = [ending for ending in endings if ending.shot.path[:fork] == paths[0][:fork]]
    return [this, [ending for ending in endings if ending not in this]]


def marks_of(endings: Sequence[Ending], sheet: Sheet) -> Iterator[Mark]:
    start = endings[0].shot.start
    yield Shade((start,), "focus")
    for ending in _longest(endings):
        closed = ending.shot.fault is Fault.SECOND_HIT
        yield Trail((start, *ending.shot.path), ending.shot.aim.value, closed, counts=True)
        for hit in ending.shot.hits:
            # The rail may touch no more than the cell's corner, so the ball seems to turn back for nothing.
            if hit.cell in CORNERS and hit.obstacle != "bumper" and hit.at < len(ending.shot.path):
                yield from (Label(hit.cell, "wall"), _touching(hit.cell, hit.arrives))
    tagged = set()  # a house is shaded and named once, however many rolls stop in it
    for ending in sorted(endings, key=lambda ending: -len(ending.shot.path)):
        end = ending.shot.end
        works = ending.works(sheet.alive)
        if ending.shot.fault in (Fault.SUNK, Fault.SECOND_HIT):  # a ringed count would pass for a failing digit
            yield Shade((end,), "blocker")
        else:
            yield Stop(end, len(ending.shot.path), works)
        if not works:
            verdict = ending.verdict(sheet)
            yield from verdict.marks
            if (reason := ending.own_house or (end, verdict.tag)) not in tagged:
                tagged.add(reason)
                yield Label(end, verdict.tag)


def _touching(cell: Cell, heading: Direction) -> Stroke:
    """The piece of slanted wall at the corner of this cell."""
    down, across = heading.vector
    ends = ((cell.row + down * part, cell.column + across * (1 - part)) for part in (0.3, 0.7))
    return Stroke(tuple(ends), "cage", 0.09)


def drawn(
    boards: Sequence[Sequence[Ending]], rolls: Sequence[Roll], sheet: Sheet, *shared: Mark
) -> tuple[tuple[Mark, ...], tuple[Inset, ...]]:
    """The main board has a way that works, or else the most ways. Each board has the `shared` marks."""
    first, *rest = boards
    if not _working(first, sheet):
        first, *rest = sorted(boards, key=lambda board: (not _working(board, sheet), -len(board)))
    boards = [first, *rest]
    marks = [[*shared, *marks_of(endings, sheet)] for endings in boards]
    for shot, tag in barred_tags(rolls):
        own = next(own for own, endings in zip(marks, boards, strict=True) if _passes(endings, shot))
        own[:] = [tag, *(mark for mark in own if mark != Label(tag.cell, "wall"))]
    titles = _titles(boards)
    heading = [Heading(first[0].shot.start, titles[0])] if rest else []
    return (*marks[0], *heading), tuple(map(Inset, titles[1:], map(tuple, marks[1:])))


def _passes(endings: Sequence[Ending], shot: Shot) -> bool:
    """Whether one of these goes as far as that shot does, by the same way."""
    return any(ending.shot.path[: len(shot.path)] == shot.path for ending in endings)


def _titles(boards: Sequence[Sequence[Ending]]) -> list[str]:
    titles = []
    seen: Counter[str] = Counter()
    for endings in boards:
        aims = {ending.shot.aim for ending in endings}
        title = capital(endings[0].shot.arrow.word)
        if len(aims) == 1:
            title += f", {aims.pop().label}"
        titles.append(title + ("", ", other forks", ", more forks", ", last forks")[seen[title]])
        seen[title] += 1
    return titles


def _working(endings: Sequence[Ending], sheet: Sheet) -> list[Ending]:
    return [ending for ending in endings if ending.works(sheet.alive)]
