"""Reading and writing puzzles: TOML files, bare grids and links."""

from poolkit.atomic import write_atomically
from poolkit.files.draft import Draft, load_draft
from poolkit.files.sources import load

__all__ = ["Draft", "load", "load_draft", "write_atomically"]
