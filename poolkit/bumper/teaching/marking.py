"""What a wrong answer in practice is told: the shots that it missed."""

from collections.abc import Collection, Iterator
from itertools import combinations

from poolkit.bumper.reasons.arrows import NoShot
from poolkit.bumper.shot import Shot
from poolkit.grid import Cell
from poolkit.pictures.scene import Scene, Shade
from poolkit.solves.guide.positions import Position
from poolkit.support.grammar import a, capital
from poolkit.support.groups import pencil


def route_ends(position: Position) -> tuple[Cell, ...]:
    """None: no answer here is a route."""
    return ()


def likely_slips(position: Position) -> Iterator[Collection[str]]:
    """The wrong answers that the site records: each part of the right one, alone and with a wrong digit."""
    if not isinstance(position.question.finding, NoShot):
        return
    wrong = min(set(position.question.choices) - position.answer)
    for size in range(len(position.answer)):
        for part in combinations(sorted(position.answer), size):
            yield (*part, wrong)
            if part:
                yield part


def told(position: Position, picked: Collection[str]) -> Scene:
    scene = position.told()
    words = [position.verdict(picked)]
    shots = _missed(position, picked)
    if shots and position.answer.issuperset(picked):  # the shots that fail were not in doubt
        scene = position.asked()
    else:
        words.append(scene.caption)
    for shot in shots:
        aim = f", {shot.aim.manner}" if shot.hits else ""
        words.append(f"{capital(a(shot.length))} can stop on {shot.end}{aim}.")
        scene = scene.marked(Shade((shot.end,)), *shot.marks())
    return scene.marked(caption="\n".join(words))


def _missed(position: Position, picked: Collection[str]) -> list[Shot]:
    """One shot for each digit that fits and was not picked."""
    finding = position.question.finding
    if not isinstance(finding, NoShot):
        return []
    shots = []
    for roll in finding.every:
        if str(roll.digit) in position.answer.difference(picked):
            stops = roll.stops & position.board.alive
            fitting = [each.shot for each in roll.endings if stops & pencil([each.shot.end], [roll.digit])]
            legal = [shot for shot in fitting if shot.legal]
            shots += legal[:1]
    return shots
