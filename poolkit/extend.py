"""The names that a variant of your own is built from."""

from poolkit.grid import CELLS, DIGITS, Cell, cells_of
from poolkit.logic.book import Book
from poolkit.logic.groups import pencil
from poolkit.logic.moves import Case, Choice
from poolkit.marks import Area, Cage, Disc, Stroke
from poolkit.rule import Breach, Clue, Rule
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
    "Rule",
    "Stroke",
    "Terms",
    "cells_of",
    "pencil",
]
