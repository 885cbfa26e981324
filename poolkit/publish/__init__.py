"""Whole write-ups: figures, Markdown, a web page, a booklet and a worksheet."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from poolkit.publish.exercises import worksheet
    from poolkit.publish.writeup import write_figures

__all__ = ["worksheet", "write_figures"]

# Each name loads on first use, so that the command line starts without matplotlib.
_HOMES = {"worksheet": "exercises", "write_figures": "writeup"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
