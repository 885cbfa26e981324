"""Public names of `poolkit.pictures` whose code lives elsewhere. Only its `__init__` loads this."""

from poolkit.bumper.teaching.rule_card import rule_card
from poolkit.pictures.scene import Label, Ring, Shade, Trail

__all__ = ["Label", "Ring", "Shade", "Trail", "rule_card"]
