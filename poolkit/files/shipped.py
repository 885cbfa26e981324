"""The puzzles and notebooks that come with poolkit."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent.parent


def folder(name: Literal["data", "notebooks"]) -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def names() -> list[str]:
    """The names that `load` knows."""
    return sorted(path.stem for path in folder("data").glob("*.toml"))
