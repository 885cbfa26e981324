"""Snooker, invented by Tobias Brixner."""

from poolkit.snooker.frame import Frame
from poolkit.snooker.play import Pot, Route
from poolkit.snooker.rule import Snooker

__all__ = ["Frame", "Pot", "Route", "Snooker"]
