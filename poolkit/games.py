"""The one list of games. Shared code knows them only through it."""

from importlib import import_module
from types import ModuleType
from typing import Literal, NamedTuple

from poolkit.bumper.rule import BumperPool
from poolkit.rule import Rule
from poolkit.snooker.rule import Snooker

# The files that every game's `teaching` folder has, for shared code to call.
Part = Literal[
    "generator", "gentle", "exercises", "editing", "playing", "positions", "marking", "readings", "edits", "bare"
]


class Game(NamedTuple):
    name: str
    inventor: str
    rule: type[BumperPool | Snooker]

    def part(self, name: Part) -> ModuleType:
        """It is loaded when first wanted, so that reading a puzzle does not load an editor."""
        return import_module(f"{self.rule.__module__.rpartition('.')[0]}.teaching.{name}")


GAMES = {
    "bumper": Game("Bumper Pool", "Zombie Hunter", BumperPool),
    "snooker": Game("Snooker", "Tobias Brixner", Snooker),
}


def game_of(rules: tuple[Rule, ...]) -> Game | None:
    """The game whose table is among these rules."""
    return next((game for game in GAMES.values() for rule in rules if isinstance(rule, game.rule)), None)
