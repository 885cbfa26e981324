"""Solve, explain and draw Bumper Pool and Snooker sudokus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from poolkit.errors import PuzzleError
    from poolkit.files.sources import load
    from poolkit.pictures.figure import draw
    from poolkit.puzzle import Puzzle
    from poolkit.setting import check, generate
    from poolkit.smt.certify import certify
    from poolkit.smt.solve import solve, true_candidates
    from poolkit.walk.explain import explain

__all__ = [
    "Puzzle",
    "PuzzleError",
    "certify",
    "check",
    "draw",
    "explain",
    "generate",
    "load",
    "solve",
    "true_candidates",
]

# Each name loads on first use, so that importing poolkit costs no z3, matplotlib or pandas.
_HOMES = {
    "Puzzle": "puzzle",
    "PuzzleError": "errors",
    "certify": "smt.certify",
    "check": "setting",
    "generate": "setting",
    "draw": "pictures.figure",
    "explain": "walk.explain",
    "load": "files.sources",
    "solve": "smt.solve",
    "true_candidates": "smt.solve",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'poolkit' has no attribute {name!r}")
        return getattr(import_module(f"poolkit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
