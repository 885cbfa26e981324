"""The games' own widgets. A game knows no files, so here its lab is handed `load`."""

from poolkit.bumper.teaching import shot_lab
from poolkit.bumper.teaching.quiz import Quiz
from poolkit.files.sources import load
from poolkit.snooker.teaching import snooker_lab

__all__ = ["Quiz", "ShotLab", "SnookerLab"]


class ShotLab(shot_lab.ShotBench):
    _load = staticmethod(load)


class SnookerLab(snooker_lab.FrameBench):
    _load = staticmethod(load)
