"""Something to look at while a puzzle is explained."""

from __future__ import annotations

import time
from dataclasses import replace
from importlib import import_module
from typing import Any

from poolkit.engine.step import Step
from poolkit.files.sources import Source, load
from poolkit.pictures.display import figure_bundle
from poolkit.pictures.figure import draw
from poolkit.walk.explain import Walk, explain

PAUSE = 0.7  # seconds between pictures; a quicker solve shows none


def progress_line(step: Step) -> str:
    return f"Explaining: step {step.index}, {len(step.after.grid)} of 81 digits"


def walk_of(source: Walk | Source) -> Walk:
    """In a notebook, a long solve shows its board as it goes, and leaves no trace."""
    if isinstance(source, Walk):
        return source
    ipython: Any = import_module("IPython")
    if not hasattr(ipython.get_ipython(), "kernel"):
        return explain(load(source))
    place = ipython.display.DisplayHandle()
    due, shown = time.monotonic() + PAUSE, False

    def progress(step: Step) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            data, metadata = figure_bundle(draw(replace(step.after.scene(), title=progress_line(step))))
            (place.update if shown else place.display)(data, metadata=metadata, raw=True)
            due, shown = time.monotonic() + PAUSE, True

    try:
        return explain(load(source), progress=progress)
    finally:
        if shown:
            place.update({"text/plain": ""}, raw=True)
