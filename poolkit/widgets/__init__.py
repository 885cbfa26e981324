"""Widgets for JupyterLab. Each is one call, and displays itself."""

from poolkit.widgets.editor import Editor
from poolkit.widgets.play import Play
from poolkit.widgets.quiz import Quiz
from poolkit.widgets.shot_lab import ShotLab
from poolkit.widgets.snooker_lab import SnookerLab
from poolkit.widgets.stepper import Stepper

__all__ = ["Editor", "Play", "Quiz", "ShotLab", "SnookerLab", "Stepper"]
