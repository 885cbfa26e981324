"""Pictures of puzzles, steps, shots and frames."""

from poolkit.marks import Label, Ring, Shade, Trail
from poolkit.pictures.figure import draw

__all__ = ["Label", "Ring", "Shade", "Trail", "draw"]
