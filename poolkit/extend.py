"""The names that a variant of your own is built from."""

from poolkit.clues import Breach, Case, Clue
from poolkit.grid import CELLS, DIGITS, Cell, cells_of
from poolkit.pictures.scene import Area, Cage, Disc, Stroke
from poolkit.reasoning.move import Move
from poolkit.reasoning.sheet import Book
from poolkit.rule import Rule
from poolkit.support.groups import digits_in, pencil
from poolkit.terms import Terms

__all__ = [
    "CELLS",
    "DIGITS",
    "Area",
    "Book",
    "Breach",
    "Cage",
    "Case",
    "Cell",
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
