"""What the editor says of a draft."""

from dataclasses import replace

from poolkit.errors import PuzzleError
from poolkit.pictures.scene import Scene, Shade
from poolkit.puzzle import Draft
from poolkit.smt.solve import solve


def verdict(draft: Draft, seconds: float) -> Scene:
    """What is still missing, or else how many solutions there are, with any clues that clash."""
    try:
        result = solve(draft.puzzle(), timeout=seconds)
    except PuzzleError as error:
        key, named, problem = str(error).partition(": ")
        return Scene(caption=f"Unfinished ({key}): {problem}" if named else f"Unfinished. {error}")
    clashing = tuple(cell for clue in result.clash for cell in clue.cells)
    return Scene((Shade(clashing, "blocker"),), caption=result.text)


class LastVerdict:
    """A verdict holds until the clues change."""

    def __init__(self) -> None:
        self._clues: Draft | None = None
        self._verdict = Scene()

    def on(self, draft: Draft) -> Scene | None:
        return self._verdict if _clues_of(draft) == self._clues else None

    def seek(self, draft: Draft, seconds: float) -> None:
        self._verdict = verdict(_clues_of(draft), seconds)
        self._clues = _clues_of(draft)


def _clues_of(draft: Draft) -> Draft:
    return replace(draft, title="", author="")
