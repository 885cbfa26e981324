"""Practice positions: one question on one board, checked, with the reason."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

import ipywidgets as ui

from poolkit.board.lab import Lab
from poolkit.board.state import DIGIT_KEYS, Live
from poolkit.errors import PuzzleError, quoted
from poolkit.files.sources import load
from poolkit.games import GAMES
from poolkit.grid import Cell, Direction
from poolkit.pictures.scene import Scene
from poolkit.solves.guide.positions import Position
from poolkit.support.grammar import either, listed

TOPICS = {topic: game.part("positions") for game in GAMES.values() for topic in game.part("positions").TOPICS}
MARKING = {topic: game.part("marking") for game in GAMES.values() for topic in game.part("positions").TOPICS}
# A guide's reason ends in what to write down, which a question doesn't ask.
WHAT_TO_WRITE = re.compile(r"(?m) (Pencil in|Dot|Draw|Cross out|That leaves) [^.]*\.$")


def positions(topic: str) -> list[Position]:
    """From easy to hard."""
    if not (game := TOPICS.get(str(topic))):
        raise PuzzleError(f"{quoted(topic)} is not a topic to practise. Write {either(map(repr, TOPICS))}.")
    saved = tomllib.loads(Path(str(game.__file__)).with_suffix(".toml").read_text(encoding="utf-8"))
    puzzles, asking = saved["puzzles"], game.TOPICS[topic]
    found = (Position.of(load(puzzles[each["puzzle"]]), asking, each) for each in saved["topics"][topic])
    return list(filter(None, found))


class Practice(Lab):
    """The positions of one topic, from easy to hard."""

    def __init__(self, topic: str = "arrows", *, theme: str = "felt") -> None:
        super().__init__(theme)
        self.positions = positions(topic)
        self._marking = MARKING[str(topic)]
        self._marks: dict[int, bool] = {}
        self._picked: set[str] = set()
        self._before_drag: set[str] = set()
        self._ask(0)
        self._choices = {
            choice: self._watched(ui.ToggleButton(description=choice), partial(self._toggled, choice))
            for choice in self.position.question.choices
        }
        moves = [self._button("Check", self._check), self._button("Next position", self._next)]
        self._lay_out([self._choices.values(), moves])

    @property
    def position(self) -> Position:
        return self.positions[self._place]

    @property
    def score(self) -> tuple[int, int]:
        """How many were right at the first try, and how many tried."""
        return sum(self._marks.values()), len(self._marks)

    def scene(self) -> Scene:
        if self._checked:
            told: Scene = self._marking.told(self.position, self._picked)
            reason = WHAT_TO_WRITE.sub("", told.caption)
            return replace(told, caption=f"{reason}\nThe answer is {self._answer}.")
        how = "Press every button that fits" if self.position.question.choices else "Click every cell that fits"
        if self._ends:
            how = "Drag the route, or click each of its cells"
        picked = f"\nYou say {listed(sorted(self._picked), most=12)}." if self._picked else ""
        return replace(self.position.asked(), caption=f"{how}, then Check.{picked}")

    def likely_slips(self) -> list[Collection[str]]:
        """For the site: wrong answers to this position that have a reason of their own."""
        return list(self._marking.likely_slips(self.position))

    def pose(self, place: int, answered: bool, picked: Collection[str] = ()) -> None:
        """For the site: a position as it is asked, or answered (rightly, if nothing is picked). No page is redrawn."""
        self._ask(place)
        if answered:
            self._picked = set(picked or self.position.answer)
            self._checked = True

    @property
    def _answer(self) -> str:
        """A route's cells keep their order."""
        answer = self.position.question.answer if self._ends else sorted(self.position.answer)
        return listed(answer, most=len(answer))

    @property
    def _ends(self) -> list[str]:
        """Those of the route that is asked for, if one is."""
        return list(map(str, self._marking.route_ends(self.position)))

    def _live(self) -> Live:
        where = f"Position {self._place + 1} of {len(self.positions)}"
        right, tried = self.score
        if tried:
            where += f" · {right} right of {tried}"
        digits = [key for key in DIGIT_KEYS if key in self._choices]
        live = Live(
            where=where,
            crop=list(map(str, self.position.crop)),
            keys=digits,
            dots=[] if self._choices or self._checked else sorted(self._picked),
        )
        if self._ends and not self._checked:
            live["drag"] = "path"
            live["grips"] = self._ends
        return live

    def _sync(self) -> None:
        for choice, button in self._choices.items():
            button.value = choice in self._picked

    def _ask(self, place: int) -> None:
        self._place = place
        self._picked = set()
        self._checked = False

    def _toggled(self, choice: str, _: bool = True) -> None:
        if self._checked:
            raise PuzzleError("This one is answered. Press Next position.")
        self._picked ^= {choice}

    def _clicked(self, cell: Cell) -> None:
        if self._choices and not self._checked:
            raise PuzzleError(f"Answer this one with the buttons: {either(self._choices)}.")
        if str(cell) in self._ends:
            raise PuzzleError("That is an end of the route. Mark only the cells between the two.")
        self._toggled(str(cell))

    def _dragged(self, cells: tuple[Cell, ...], way: Direction) -> None:
        if self._checked or not self._ends:
            return
        if not self._dragging:  # a drag from an end starts afresh, and any other adds to the route
            self._before_drag = set() if str(cells[0]) in self._ends else set(self._picked)
        self._picked = self._before_drag.union(map(str, cells)).difference(self._ends)

    def _keyed(self, key: str, cell: Cell) -> None:
        self._toggled(key)

    def _check(self) -> None:
        if not self._picked:
            raise PuzzleError("Have a go first. A wrong answer shows the reason too.")
        self._checked = True
        self._marks.setdefault(self._place, self._picked == self.position.answer)

    def _next(self) -> str | None:
        self._ask((self._place + 1) % len(self.positions))
        return None if self._place else "That was the last, so here is the first again."
