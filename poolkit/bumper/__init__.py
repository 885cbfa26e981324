"""Bumper Pool, invented by Zombie Hunter."""

from poolkit.bumper.balls import Ball
from poolkit.bumper.head_on import head_on_shots
from poolkit.bumper.rule import BumperPool
from poolkit.bumper.shot import Aim, Fault, Shot
from poolkit.bumper.table import Table

__all__ = ["Aim", "Ball", "BumperPool", "Fault", "Shot", "Table", "head_on_shots"]
