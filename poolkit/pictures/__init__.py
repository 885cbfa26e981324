"""Pictures of puzzles, steps, shots and frames."""

from poolkit.marks import Label, Ring, Shade, Trail
from poolkit.pictures.figure import draw
from poolkit.pictures.saving import save
from poolkit.pictures.sheets import before_after, contact_sheet, rule_card, what_if

__all__ = ["Label", "Ring", "Shade", "Trail", "before_after", "contact_sheet", "draw", "rule_card", "save", "what_if"]
