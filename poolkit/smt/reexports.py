"""Public names of `poolkit.smt` whose code lives with a game. Only its `__init__` loads this."""

from poolkit.bumper.builders import ball_set, colour_sums, shots
from poolkit.snooker.builders import cages, entropy, path, pots, white_lines

__all__ = ["ball_set", "cages", "colour_sums", "entropy", "path", "pots", "shots", "white_lines"]
