"""Put a widget through its moves, and keep each state of its board. site.js plays them back, and knows no rule."""

from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from itertools import product
from typing import Any, cast

from poolkit.board.state import tips_of
from poolkit.grid import CELLS, DIGITS, Cell, Direction
from poolkit.reasoning.beat import Beat
from poolkit.site.tape import Plain, Tape
from poolkit.solves.guide.guide import Guide
from poolkit.widgets import Practice, Quiz, ShotLab, Stepper
from poolkit.widgets.stepper import BEATS, CHAPTERS, EVERY_STEP

QUESTIONS = 12  # in a quiz, before it starts again
HOLES = "4.4"

Takes = dict[str, Callable[[Tape], object]]  # by the name of its file, how to fill each tape


def shot_lab(lab: ShotLab) -> tuple[Plain, Takes] | None:
    """Every shot on the usual table. With a clause off there are only this lab's arrow and its head-on one.

    With the holes' clause off, there is also each arrow that points at a hole.
    """
    if not lab.clauses or lab.table != ShotLab().table:
        return None
    start: Plain = {}
    takes: Takes = {f"shots-{cell}": partial(_shots_from, lab, cell) for cell in CELLS}
    for name, shot in (("first", lab.trial), ("headOn", lab.trial.head_on())):
        start[name] = {
            "start": str(shot.start),
            "arrow": str(shot.arrow),
            "aim": shot.aim or "all",
            "length": str(shot.length or "all"),
        }
        takes[f"shots-{shot.start}-{shot.arrow}"] = partial(_shots_without, lab, shot.start, shot.arrow)
    at_holes = lab.arrows_at_holes()
    takes["holes"] = partial(_shots_at_holes, lab, at_holes)
    start["holes"] = {"clause": HOLES, "arrows": [f"{cell}-{arrow}" for cell, arrow in at_holes]}
    return start | {"arrows": list(map(str, Direction)), "clauses": lab.clauses}, takes


def _shots_at_holes(lab: ShotLab, arrows: list[tuple[Cell, Direction]], tape: Tape) -> Plain:
    return {f"{cell}-{arrow}": _shots(lab, cell, arrow, HOLES, tape) for cell, arrow in arrows}


def _shots_from(lab: ShotLab, start: Cell, tape: Tape) -> Plain:
    return {str(arrow): _shots(lab, start, arrow, "", tape) for arrow in Direction}


def _shots_without(lab: ShotLab, start: Cell, arrow: Direction, tape: Tape) -> Plain:
    return {clause: _shots(lab, start, arrow, clause, tape) for clause in lab.clauses}


def _shots(lab: ShotLab, start: Cell, arrow: Direction, without: str, tape: Tape) -> Plain:
    aims = lab.board_state()["cue_ball"]["zones"]
    shots = {}
    for aim, length in product((*aims, None), (*DIGITS, None)):
        move = partial(lab.pose, without, start=start, arrow=arrow, aim=aim, length=length)
        shots[f"{aim or 'all'} {length or 'all'}"] = tape.after(lab, move)
    return shots


def quiz(lab: Quiz) -> tuple[Plain, Takes]:
    return _on_one_tape("quiz", lab.text, partial(_questions, lab))


def _questions(lab: Quiz, tape: Tape) -> list[Plain]:
    questions = []
    for _ in range(QUESTIONS):
        asked = tape.state(lab)
        right = sorted(str(cell or "none") for cell in lab.question.answers)
        told = {str(cell or "none"): tape.after(lab, partial(lab.pose, cell)) for cell in (*CELLS, None)}
        questions.append({"asked": asked, "told": told, "right": right})
        lab.ask_another()
    return questions


def practice(lab: Practice) -> tuple[Plain, Takes]:
    about = "".join(position.question.text for position in lab.positions)
    return _on_one_tape("practice", about, partial(_positions, lab))


def _positions(lab: Practice, tape: Tape) -> list[Plain]:
    positions = []
    for place, position in enumerate(lab.positions):
        lab.pose(place, answered=False)
        asked = tape.state(lab)
        lab.pose(place, answered=True)
        told = tape.state(lab)
        answers = {"choices": position.question.choices, "right": sorted(position.answer)}
        slips = {}
        for picked in lab.likely_slips():
            lab.pose(place, answered=True, picked=picked)
            slips[" ".join(sorted(picked))] = tape.state(lab)
        positions.append({"asked": asked, "told": told, "slips": slips, **answers})
    return positions


def stepper(lab: Stepper) -> tuple[Plain, Takes] | None:
    """A guide and its full walk. A state is found by its view, its place there, its deduction, and its case."""
    if not isinstance(lab.solve, Guide):
        return None
    start, takes = _on_one_tape("guide", str(lab.solve), partial(_views, lab))
    return start | {"view": lab.view, "at": lab.at}, takes


def _views(lab: Stepper, tape: Tape) -> Plain:
    guide = cast(Guide, lab.solve)
    firsts = [chapter.beats[0].index for chapter in guide.chapters]
    views = {}
    for view in (CHAPTERS, BEATS, EVERY_STEP):
        lab.pose(view)
        solve = lab.solve
        starts = [*(firsts if view == CHAPTERS else range(len(solve))), len(solve)]
        places = [_place(lab, view, at, tape) for at in starts]
        views[view] = {"starts": starts, "places": places, "tips": tips_of(solve)}
    return {"views": views, "headings": [chapter.heading for chapter in guide.chapters]}


def _place(lab: Stepper, view: str, at: int, tape: Tape) -> list[list[Plain]]:
    """A chapter, beat or step, and then a beat's deductions, each as a whole and then case by case."""
    lab.pose(view, at)
    deductions = len(lab.step.deductions) if view == BEATS and isinstance(lab.step, Beat) else 0
    place = []
    for deduction in range(1 + deductions):
        lab.pose(view, at, deduction)
        states = []
        for case in range(1 + len(lab.cases)):
            lab.pose(view, at, deduction, case)
            states.append(tape.state(lab))
        place.append(states)
    return place


def _on_one_tape(kind: str, about: str, take: Callable[[Tape], object]) -> tuple[Plain, Takes]:
    """Named after what it is about, so that two lessons with the same guide share a file."""
    name = f"{kind}-{sha256(about.encode()).hexdigest()[:8]}"
    return {"tape": name}, {name: take}


# For each kind of widget: how its player starts, and the tapes that it needs. None, if this one needs Python.
RECORDERS: Mapping[str, Callable[[Any], tuple[Plain, Takes] | None]] = {
    "ShotLab": shot_lab,
    "Quiz": quiz,
    "Practice": practice,
    "Stepper": stepper,
}
