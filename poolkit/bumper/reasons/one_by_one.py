"""An argument's shots, each alone on the board."""

from collections.abc import Iterator, Sequence

from poolkit.bumper.reasons.boards import marks_of
from poolkit.bumper.reasons.endings import Ending, Roll
from poolkit.grid import Cell
from poolkit.pictures.scene import Strip
from poolkit.reasoning.idea import Attempt, Telling
from poolkit.reasoning.sheet import Sheet
from poolkit.support.grammar import a, capital, either, listed, written
from poolkit.support.groups import pencil

Paths = dict[tuple[Cell, ...], list[Ending]]


def shots(rolls: Sequence[Roll], sheet: Sheet, clash: str = "") -> Iterator[Attempt]:
    """A digit is crossed off when its last way has failed. With a `clash`, the last shot of all ends it."""
    paths: Paths = {}  # digits that sink in one hole share a path
    for each in rolls:
        for ending in each.endings:
            paths.setdefault(ending.shot.path, []).append(ending)
    ball = rolls[0].endings[0].shot.start
    held = sheet.digits(ball)
    failing = [each for each in rolls if not each.stops & sheet.alive]
    tried: set[Ending] = set()
    crossed: list[int] = []
    for n, endings in enumerate(paths.values(), 1):
        tried.update(endings)
        sentences = [_fate(endings, rolls, sheet)]
        done = [each.digit for each in failing if tried.issuperset(each.endings) and each.digit not in crossed]
        if clash and n == len(paths):
            done = [rolls[0].digit]
            sentences.append(f"The two arrows would make {clash}.")
        if done:
            sentences.append(f"Cross off {listed(done)}.")
        before = _strip(ball, held, crossed)
        crossed += done
        marks = tuple(marks_of(endings, sheet))
        telling = Telling(" ".join(sentences), marks, (ball,), (), _strip(ball, held, crossed))
        yield Attempt(_label(endings, rolls, bool(clash)), telling, pencil([ball], crossed), before)


def _strip(ball: Cell, held: Sequence[int], crossed: Sequence[int]) -> tuple[Strip, ...]:
    """A ball whose digit is known has none."""
    digits = [(str(digit), digit in crossed) for digit in held]
    return (Strip.plain(f"The ball on {ball}", digits),) if held[1:] else ()


def _rivals(ending: Ending, rolls: Sequence[Roll]) -> Sequence[Ending]:
    """All the ways of its digit along its arrow."""
    return next(each.endings for each in rolls if ending in each.endings)


def _label(endings: Sequence[Ending], rolls: Sequence[Roll], with_arrow: bool) -> str:
    shot = endings[0].shot
    words = [written(ending.digit for ending in endings)]
    if with_arrow:
        words.append(str(shot.arrow))
    rivals = _rivals(endings[0], rolls)
    if len(rivals) > 1:
        words.append(shot.aim)
    forks = [rival for rival in rivals if rival.shot.aim is shot.aim]
    if len(forks) > 1:
        words.append(chr(ord("a") + forks.index(endings[0])))
    return " ".join(words)


def _fate(endings: Sequence[Ending], rolls: Sequence[Roll], sheet: Sheet) -> str:
    first, *others = endings
    shot = first.shot
    subject = either([a(first.digit), *(ending.digit for ending in others)])
    manner = f", {shot.aim.manner}," if len(_rivals(first, rolls)) > 1 else ""
    if first.works(sheet.alive):
        return capital(f"{subject} rolled {shot.arrow.word}{manner} can stop on {shot.end}.")
    faults = dict.fromkeys(ending.verdict(sheet).would for ending in endings)
    return capital(f"{subject} rolled {shot.arrow.word}{manner} would {either(faults)}.")
