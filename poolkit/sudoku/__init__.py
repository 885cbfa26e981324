"""Plain sudoku, lines and cages."""

from poolkit.sudoku.killer import Killer
from poolkit.sudoku.lines import Entropic, Renban

__all__ = ["Entropic", "Killer", "Renban"]
