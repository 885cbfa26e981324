"""An arrow's shots on the board: each to its end, with its counts, and on more boards where one would be crowded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from poolkit.bumper.reasons.guide.endings import Ending
from poolkit.bumper.shot import Aim
from poolkit.ideas.sheet import Sheet
from poolkit.pictures.scene import Inset, Label, Mark, Shade, Stop, Trail
from poolkit.support.grammar import capital

MOST_PATHS = 4  # on one board, unless they are the forks of one aim
MOST_SHARED = 2  # cells that hold more than one count
MOST_TAGS = 6


def _longest(endings: Sequence[Ending]) -> list[Ending]:
    """A short roll is the start of a long one, so one path shows several digits."""
    kept: list[Ending] = []
    for ending in sorted(endings, key=lambda ending: -len(ending.shot.path)):
        path = ending.shot.path
        if not any(other.shot.path[: len(path)] == path for other in kept):
            kept.append(ending)
    return kept


def crowded(endings: Sequence[Ending]) -> bool:
    paths = [ending.shot.path for ending in _longest(endings)]
    ways_in = {path[:n] for path in paths for n in range(1, len(path) + 1)}
    visits = Counter(way[-1] for way in ways_in)
    shared = sum(visits.values()) - len(visits)
    return len(paths) > MOST_PATHS or (len(paths) > 1 and shared > MOST_SHARED)


def by_board(endings: Sequence[Ending]) -> list[list[Ending]]:
    """All on one, or an aim to a board."""
    if not crowded(endings):
        return [list(endings)]
    aimed = [[ending for ending in endings if ending.shot.aim is aim] for aim in Aim]
    return [each for each in aimed if each]


def marks_of(endings: Sequence[Ending], sheet: Sheet) -> Iterator[Mark]:
    start = endings[0].shot.start
    yield Shade((start,), "focus")
    for ending in _longest(endings):
        yield Trail((start, *ending.shot.path), ending.shot.aim.value, counts=True)
    places = {(ending.shot.end, len(ending.shot.path)) for ending in endings}
    for ending in endings:
        end, works = ending.shot.end, ending.works(sheet.alive)
        yield Stop(end, len(ending.shot.path), works)
        if not works:
            verdict = ending.verdict(sheet)
            yield from verdict.marks
            if len(places) <= MOST_TAGS:
                yield Label(end, verdict.tag)


def drawn(boards: Sequence[Sequence[Ending]], sheet: Sheet) -> tuple[tuple[Mark, ...], tuple[Inset, ...]]:
    """The first on the main board, and a board of its own for each of the rest."""
    insets = []
    for endings in boards[1:]:
        aims = {ending.shot.aim for ending in endings}
        title = capital(endings[0].shot.arrow.word)
        if len(aims) == 1:
            title += f", {aims.pop().label}"
        insets.append(Inset(title, tuple(marks_of(endings, sheet))))
    return tuple(marks_of(boards[0], sheet)), tuple(insets)
