"""The one list of games. Shared code knows a game only through it."""

from collections.abc import Callable
from random import Random
from types import ModuleType
from typing import NamedTuple

from poolkit.bumper import BumperPool
from poolkit.bumper import editing as bumper_editing
from poolkit.bumper import exercises as bumper_exercises
from poolkit.bumper import generator as bumper_generator
from poolkit.bumper import playing as bumper_playing
from poolkit.bumper import positions as bumper_positions
from poolkit.bumper import section as bumper_section
from poolkit.grid import Grid
from poolkit.puzzle import Puzzle
from poolkit.rule import Rule
from poolkit.snooker import Snooker
from poolkit.snooker import editing as snooker_editing
from poolkit.snooker import exercises as snooker_exercises
from poolkit.snooker import generator as snooker_generator
from poolkit.snooker import playing as snooker_playing
from poolkit.snooker import positions as snooker_positions
from poolkit.snooker import section as snooker_section


class Game(NamedTuple):
    """What a game supplies besides its `Rule`."""

    name: str
    inventor: str
    rule: type[Rule]
    lay: Callable[[Random], tuple[Puzzle, Grid] | None]  # random clues that fit a random grid
    section: ModuleType  # reads its part of a puzzle file
    exercises: ModuleType  # for worksheets
    editing: ModuleType  # the editor's tools for its table
    playing: ModuleType  # what a player draws on it
    positions: ModuleType  # practice positions


GAMES = {
    "bumper": Game(
        "Bumper Pool",
        "Zombie Hunter",
        BumperPool,
        bumper_generator.lay,
        bumper_section,
        bumper_exercises,
        bumper_editing,
        bumper_playing,
        bumper_positions,
    ),
    "snooker": Game(
        "Snooker",
        "Tobias Brixner",
        Snooker,
        snooker_generator.lay,
        snooker_section,
        snooker_exercises,
        snooker_editing,
        snooker_playing,
        snooker_positions,
    ),
}


def game_of(rules: tuple[Rule, ...]) -> Game | None:
    """The game whose table is among these rules."""
    return next((game for game in GAMES.values() for rule in rules if isinstance(rule, game.rule)), None)
