"""What the editor says of a draft."""

from collections.abc import Callable
from dataclasses import replace

from poolkit.errors import PuzzleError
from poolkit.grid import Cell
from poolkit.pictures.scene import Label, Scene, Shade
from poolkit.puzzle import Draft
from poolkit.setting.mending import Mend, Mends, remarks
from poolkit.setting.report import MOST_LISTED
from poolkit.smt.solve import solve
from poolkit.support.deadline import Deadline


def verdict(draft: Draft, seconds: float) -> Scene:
    """What is still missing, or else how many solutions there are, with any clues that clash."""
    try:
        result = solve(draft.puzzle(), timeout=seconds)
    except PuzzleError as error:
        key, named, problem = str(error).partition(": ")
        return Scene(caption=f"Unfinished ({key}): {problem}" if named else f"Unfinished. {error}")
    clashing = tuple(cell for clue in result.clash for cell in clue.cells)
    words = result.text
    if len(result.clash) > MOST_LISTED:
        words = f"No solution. {len(result.clash)} clues clash, on the shaded cells."
    advice = " To mend it, press Suggest a change." if result.status in ("none", "multiple") else ""
    return Scene((Shade(clashing, "blocker"),), caption=words + advice)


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


class Offers:
    """The changes last suggested. They outlast the taking of one, so that after Undo another can be tried."""

    def __init__(self) -> None:
        self._clues: Draft | None = None
        self._verdict = Scene()
        self._best: list[Mend] = []

    def on(self, draft: Draft) -> Scene | None:
        """The words and marks, if the offers were made for this draft."""
        return self._verdict if _clues_of(draft) == self._clues else None

    def beside(self, draft: Draft) -> list[Mend]:
        """Those to list: with the draft that they were made for, and with what each makes of it."""
        taken = any(Draft.of(mend.puzzle) == _clues_of(draft) for mend in self._best)
        return self._best if taken or self.on(draft) else []

    def seek(self, draft: Draft, seconds: float, report: Callable[[int, int], object]) -> None:
        """Raises PuzzleError if the draft is unfinished, or needs no change."""
        puzzle = _clues_of(draft).puzzle()
        result = solve(puzzle, timeout=seconds)
        if result.status in ("unique", "unknown"):
            raise PuzzleError(f"{result.text} There is no change to suggest.")
        found = Mends(puzzle, Deadline(seconds), report)
        words = ["No solution." if result.status == "none" else "Several solutions."]
        words += [*remarks(puzzle, Deadline(None)), found.heading]
        if found.timed_out:
            words.append(f"The search stopped at {seconds:g} s.")
        numbers: dict[Cell, list[str]] = {}
        for number, mend in enumerate(found.best, 1):
            for cell in mend.edit.cells[:1]:
                numbers.setdefault(cell, []).append(str(number))
        shades = (Shade(mend.edit.cells, "evidence") for mend in found.best)
        labels = (Label(cell, ",".join(some)) for cell, some in numbers.items())
        self._verdict = Scene((*shades, *labels), caption=" ".join(filter(None, words)))
        self._clues = _clues_of(draft)
        self._best = found.best


def _clues_of(draft: Draft) -> Draft:
    return replace(draft, title="", author="")
