"""Snooker, invented by Tobias Brixner."""

from poolkit.snooker.frame import Frame
from poolkit.snooker.pieces import Pot, Route
from poolkit.snooker.rule import Snooker

__all__ = ["Frame", "Pot", "Route", "Snooker"]
