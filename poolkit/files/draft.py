"""The old home of `Draft`."""

from poolkit.files.sources import load_draft
from poolkit.puzzle import Draft

__all__ = ["Draft", "load_draft"]
