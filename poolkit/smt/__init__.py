"""Z3, the second opinion: a builder for each rule, to add to your own solver."""

from poolkit.smt.builders import (
    ball_set,
    cages,
    colour_sums,
    constraints,
    digit,
    entropic,
    entropy,
    killer,
    path,
    pots,
    read_grid,
    renban,
    shots,
    sudoku,
    white_lines,
)

__all__ = [
    "ball_set",
    "cages",
    "colour_sums",
    "constraints",
    "digit",
    "entropic",
    "entropy",
    "killer",
    "path",
    "pots",
    "read_grid",
    "renban",
    "shots",
    "sudoku",
    "white_lines",
]
