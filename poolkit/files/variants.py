"""Rules that other packages add. Each is an entry point, named for its key in a puzzle file."""

from typing import TYPE_CHECKING

from poolkit.errors import PuzzleError
from poolkit.rule import Rule
from poolkit.support import fields

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow to import

    return {fields.plain(point.name): point for point in entry_points(group="poolkit.variants")}


def keys() -> list[str]:
    return sorted(_installed())


def read(key: str, value: object) -> list[Rule]:
    point = _installed()[key]
    entries = fields.entries(key, value)
    with fields.under(key):
        try:
            reader = point.load().read
        except (ImportError, AttributeError) as error:
            raise PuzzleError(f"its entry point {point.value} does not load: {error}. Mend or reinstall it.") from None
        return [reader(entry) for entry in entries]
