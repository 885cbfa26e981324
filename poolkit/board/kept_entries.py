"""A player's entries, as a .play.json file holds them."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from poolkit.board.entries import Entries, Note
from poolkit.board.kept import Kept
from poolkit.errors import PuzzleError, quoted
from poolkit.grid import Candidate, Cell, cells_of, digit_of, grid_of, grid_text, spelt
from poolkit.puzzle import Puzzle


class KeptEntries(Kept[Entries]):
    """`check_notes` raises if what was drawn with the game's own pens makes no sense."""

    def __init__(self, puzzle: Puzzle, check_notes: Callable[[Entries, list[str]], Entries]) -> None:
        self._puzzle, self._check_notes = puzzle, check_notes
        self._key = _key_of(puzzle)
        super().__init__("play", puzzle.title, self._key)

    def is_spare(self, state: Entries) -> bool:
        return state == Entries(self._puzzle)

    def fields(self, state: Entries) -> dict[str, Any]:
        waiting: dict[str, str] = {}
        for cell, digit in sorted(state.waiting):
            waiting[str(cell)] = waiting.get(str(cell), "") + str(digit)
        pencil = {str(cell): "".join(map(str, marks)) for cell, marks in sorted(state.pencil.items())}
        return {
            "puzzle": self._key,
            "title": self._puzzle.title,
            "digits": grid_text(state.digits),
            "pencil": pencil,
            "complete": spelt(sorted(state.complete)),
            "waiting": waiting,
            "notes": [[note.pen, spelt(note.cells), note.digit] for note in state.notes],
        }

    def read(self, fields: dict[str, Any]) -> Entries:
        if fields["puzzle"] != self._key:
            raise PuzzleError(f"It holds work on another puzzle, {quoted(fields['title'])}.")
        entries = Entries(self._puzzle)
        for cell, marks in fields["pencil"].items():
            entries = entries.written(Cell.of(cell), marks=[digit_of(mark, cell) for mark in marks])
        for cell, digit in grid_of(fields["digits"]).items():
            entries = entries.written(cell, digit)
        notes = tuple(Note(str(pen), cells_of(cells), int(digit)) for pen, cells, digit in fields["notes"])
        complete = frozenset(cells_of(fields["complete"])).intersection(entries.pencil)
        entries = self._check_notes(replace(entries, complete=complete, notes=notes), fields.get("learnt", []))
        return replace(entries, waiting=_waiting(entries, fields.get("waiting")))


def _key_of(puzzle: Puzzle) -> str:
    """The same for the same clues, whatever the title."""
    clues = sorted(f"{name} {spelt(sorted(clue.cells))}" for name, clue in puzzle.clues.items())
    return sha256("\n".join([grid_text(puzzle.fixed), *clues]).encode()).hexdigest()[:16]


def _waiting(entries: Entries, listed: dict[str, str] | None) -> frozenset[Candidate]:
    """In a file that lists none, every mark that a digit of the player's bars is taken to be waiting."""
    waiting = set()
    for cell in entries.complete:
        for digit in entries.barred(cell).difference(entries.pencil[cell]):
            if listed is None or str(digit) in listed.get(str(cell), ""):
                waiting.add(Candidate(cell, digit))
    return frozenset(waiting)
