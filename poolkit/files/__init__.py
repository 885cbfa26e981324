"""Reading and writing puzzles: TOML files, bare grids and links."""

from poolkit.files.sources import load, load_draft
from poolkit.puzzle import Draft
from poolkit.support.atomic import write_atomically

__all__ = ["Draft", "load", "load_draft", "write_atomically"]
