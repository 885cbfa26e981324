"""The names that a variant of your own is built from."""

from poolkit.clues import Breach, Clue
from poolkit.encoding import Terms
from poolkit.engine.book import Book
from poolkit.engine.groups import digits_in, pencil
from poolkit.engine.moves import Case, Choice, Move
from poolkit.grid import CELLS, DIGITS, Cell, cells_of
from poolkit.rule import Rule
from poolkit.scene import Area, Cage, Disc, Stroke

__all__ = [
    "CELLS",
    "DIGITS",
    "Area",
    "Book",
    "Breach",
    "Cage",
    "Case",
    "Cell",
    "Choice",
    "Clue",
    "Disc",
    "Move",
    "Rule",
    "Stroke",
    "Terms",
    "cells_of",
    "digits_in",
    "pencil",
]
