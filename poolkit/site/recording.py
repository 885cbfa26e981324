"""Put a widget through its moves, and keep each state of its board. site.js plays them back, and knows no rule."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from itertools import product
from typing import Any

from poolkit.board.lab import Lab
from poolkit.board.state import state_of, tips_of
from poolkit.errors import PuzzleError
from poolkit.grid import CELLS, DIGITS, Cell, Direction
from poolkit.widgets import Practice, Quiz, ShotLab, Stepper
from poolkit.widgets.stepper import EVERY_STEP, GUIDE

QUESTIONS = 12  # in a quiz, before it starts again

Plain = dict[str, Any]  # ready for JSON
Takes = dict[str, Callable[["Tape"], object]]  # by the name of its file, how to fill each tape


class Tape:
    """One file of states. They have most of their shapes in common, so each shape is kept once."""

    def __init__(self) -> None:
        self._states: list[Plain] = []

    def state(self, lab: Lab) -> Plain:
        """Keep the board as it is now, and return a mark to find it by."""
        state = state_of(lab.scene(), lab._theme, lab._live())
        drawing = state.pop("drawing")
        # A trail's name goes on to list its cells, which the live board doesn't read.
        shapes = [each | {"trail": each["trail"].split()[0]} if "trail" in each else each for each in drawing["shapes"]]
        self._states.append(state | {"box": drawing["box"], "shapes": list(map(_json, shapes))})
        return {"state": len(self._states) - 1}

    def after(self, lab: Lab, move: Callable[[], object]) -> Plain | str:
        """The state after a move, or the words that refuse it."""
        try:
            move()
        except PuzzleError as error:
            return str(error)
        return self.state(lab)

    def script(self, recorded: object) -> bytes:
        """A page that is opened from a folder may run a script beside it, but may not fetch a file."""
        numbers = {shape: n for n, shape in enumerate(sorted({s for state in self._states for s in state["shapes"]}))}
        states = [state | {"shapes": [numbers[shape] for shape in state["shapes"]]} for state in self._states]
        tape = {"shapes": _columns(list(map(json.loads, numbers))), "states": _columns(states), "recorded": recorded}
        packed = b64encode(gzip.compress(_json(tape).encode(), mtime=0))
        return b'document.currentScript.dataset.tape = "%s";\n' % packed


def _columns(rows: list[Plain]) -> Plain:
    """Like with like, it packs to half the size."""
    return {key: [row.get(key) for row in rows] for key in dict.fromkeys(key for row in rows for key in row)}


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def shot_lab(lab: ShotLab) -> tuple[Plain, Takes] | None:
    """Every shot on the usual table. With a clause off there are only this lab's arrow and its head-on one."""
    if lab._walk is not None or lab.table != ShotLab().table:
        return None
    first = lab._trial
    shots = {"first": first, "headOn": first.head_on()}
    takes: Takes = {f"shots-{cell}": partial(_shots_from, lab, cell) for cell in CELLS}
    for shot in shots.values():
        takes[f"shots-{shot.start}-{shot.arrow}"] = partial(_shots_without, lab, shot.start, shot.arrow)
    places = {
        name: {"start": str(s.start), "arrow": str(s.arrow), "aim": s.aim or "all", "length": str(s.length or "all")}
        for name, s in shots.items()
    }
    clauses = {number: tick.description for number, tick in lab._switches.items()}
    return places | {"arrows": list(map(str, Direction)), "clauses": clauses}, takes


def _shots_from(lab: ShotLab, start: Cell, tape: Tape) -> Plain:
    lab._reset()
    return {str(arrow): _shots(lab, start, arrow, tape) for arrow in Direction}


def _shots_without(lab: ShotLab, start: Cell, arrow: Direction, tape: Tape) -> Plain:
    recorded = {}
    for clause in lab._switches:
        lab._reset()
        lab._switch(clause, False)
        recorded[clause] = _shots(lab, start, arrow, tape)
    return recorded


def _shots(lab: ShotLab, start: Cell, arrow: Direction, tape: Tape) -> Plain:
    return {
        f"{aim or 'all'} {length or 'all'}": tape.after(
            lab, partial(lab._set, start=start, arrow=arrow, aim=aim, length=length)
        )
        for aim, length in product((*lab._live()["cue_ball"]["zones"], None), (*DIGITS, None))
    }


def quiz(lab: Quiz) -> tuple[Plain, Takes]:
    def guess(cell: Cell | None) -> None:
        lab._revealed = None
        lab._clicked(cell)
        lab._marks.clear()  # the page keeps the score

    def take(tape: Tape) -> list[Plain]:
        questions = []
        for _ in range(QUESTIONS):
            asked, right = tape.state(lab), [str(cell or "none") for cell in lab.question.answers]
            told = {str(cell or "none"): tape.after(lab, partial(guess, cell)) for cell in (*CELLS, None)}
            questions.append({"asked": asked, "told": told, "right": sorted(right)})
            lab._ask()
        return questions

    return _on_one_tape("quiz", lab.text, take)


def practice(lab: Practice) -> tuple[Plain, Takes]:
    def take(tape: Tape) -> list[Plain]:
        positions = []
        for place, position in enumerate(lab.positions):
            lab._ask(place)
            asked = tape.state(lab)
            lab._picked, lab._checked = set(position.answer), True
            answers = {"choices": position.question.choices, "right": sorted(position.answer)}
            positions.append({"asked": asked, "told": tape.state(lab), **answers})
        return positions

    return _on_one_tape("practice", "".join(position.question.text for position in lab.positions), take)


def stepper(lab: Stepper) -> tuple[Plain, Takes] | None:
    """A guide and its full walk. A state is found by its view, its beat or step, its deduction, and its link."""

    def links(tape: Tape, inside: int) -> list[Plain]:
        lab._inside, states = inside, []
        for link in range(1 + len(lab._shown.chain if lab._shown else ())):
            lab._link = link
            states.append(tape.state(lab))
        return states

    def take(tape: Tape) -> Plain:
        views = {}
        for view in (GUIDE, EVERY_STEP):
            lab._show(view, 0)
            places = []
            for place in range(len(lab._steps) + 1):
                lab._go(place)
                places.append([links(tape, inside) for inside in range(1 + len(lab._deductions))])
            chapters = [(title, beats[0].index) for title, beats in lab._guide.chapters if view == GUIDE]
            views[view] = {"places": places, "chapters": chapters, "tips": tips_of(lab._solve)}
        return views

    if lab._view != GUIDE:
        return None
    start, takes = _on_one_tape("guide", str(lab._guide), take)
    return start | {"at": lab.at}, takes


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
