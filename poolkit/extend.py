"""The names that a variant of your own is built from."""

from poolkit.clues import Breach, Case, Clue
from poolkit.engine.book import Book
from poolkit.engine.choices import Choice
from poolkit.engine.moves import Move
from poolkit.grid import CELLS, DIGITS, Cell, cells_of
from poolkit.pictures.scene import Area, Cage, Disc, Stroke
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
