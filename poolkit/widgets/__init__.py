"""Widgets for JupyterLab. Each is one call, and displays itself."""

from poolkit.widgets.shot_lab import ShotLab
from poolkit.widgets.stepper import Stepper

__all__ = ["ShotLab", "Stepper"]
