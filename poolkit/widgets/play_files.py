"""A player's entries, as a .play.json file holds them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from poolkit.board.entries import Entries, Note
from poolkit.board.kept import Kept, digest, identity
from poolkit.errors import PuzzleError, quoted
from poolkit.games import game_of
from poolkit.grid import Candidate, Cell, cells_of, digit_of, grid_of, grid_text, spelt
from poolkit.puzzle import Puzzle
from poolkit.solves.guide.claims import read_claims
from poolkit.solves.standing import book_of
from poolkit.support.groups import union


class PlayFiles(Kept[Entries]):
    def __init__(self, puzzle: Puzzle) -> None:
        game = game_of(puzzle.rules)
        self._puzzle = puzzle
        self._playing = game.part("playing") if game else None
        super().__init__("play", puzzle.title, identity(puzzle), _old_owner(puzzle))

    def fields(self, board: Entries) -> dict[str, Any]:
        waiting: dict[str, str] = {}
        for cell, digit in sorted(board.waiting):
            waiting[str(cell)] = waiting.get(str(cell), "") + str(digit)
        pencil = {str(cell): "".join(map(str, marks)) for cell, marks in sorted(board.pencil.items())}
        return {
            "digits": grid_text(board.digits),
            "pencil": pencil,
            "complete": spelt(sorted(board.complete)),
            "waiting": waiting,
            "notes": [[note.pen, spelt(note.cells), note.digit] for note in board.notes],
        }

    def board(self, fields: dict[str, Any]) -> Entries:
        digits = grid_of(fields["digits"])
        pencil = {Cell.of(cell): _marks(marks, cell) for cell, marks in fields["pencil"].items() if marks}
        complete = frozenset(cells_of(fields["complete"])).intersection(pencil)
        notes = tuple(Note(pen, cells_of(cells), int(digit)) for pen, cells, digit in fields["notes"])
        entries = Entries(self._puzzle, digits, pencil, complete, notes)
        written_once = len(entries.grid.keys() | pencil.keys()) == len(self._puzzle.fixed) + len(digits) + len(pencil)
        drawable = self._playing.can_hold(entries) if self._playing else not notes
        if not (written_once and drawable):
            raise PuzzleError("It is damaged.")
        return replace(entries, waiting=_waiting(entries, fields.get("waiting")))

    def old_boards(self, fields: dict[str, Any]) -> list[Entries]:
        """Hints wrote notes as text, perhaps for a twin of this puzzle. They become the player's, to be checked."""
        if fields["puzzle"] != _old_owner(self._puzzle):
            raise PuzzleError(f"It holds work on another puzzle, {quoted(fields['title'])}.")
        entries = self.board(fields)
        if not (self._playing and fields.get("learnt")):
            return [entries]
        book = book_of(self._puzzle)
        gone = union(claim.gone for text in fields["learnt"] for claim in read_claims(book, text))
        learnt = self._playing.written(Entries(self._puzzle), book.start().after(gone))
        return [replace(entries, notes=tuple(dict.fromkeys((*entries.notes, *learnt))))]


def _old_owner(puzzle: Puzzle) -> str:
    clues = sorted(f"{name} {spelt(sorted(clue.cells))}" for name, clue in puzzle.clues.items())
    return digest("\n".join([grid_text(puzzle.fixed), *clues]))


def _marks(marks: Iterable[str], cell: str) -> tuple[int, ...]:
    return tuple(sorted({digit_of(mark, cell) for mark in marks}))


def _waiting(entries: Entries, listed: dict[str, str] | None) -> frozenset[Candidate]:
    """In a file that lists none, every mark that a digit of the player's bars is taken to be waiting."""
    if listed is None:
        marks = [Candidate(cell, digit) for cell in entries.complete for digit in entries.barred(cell)]
    else:
        marks = [Candidate(Cell.of(cell), digit) for cell, held in listed.items() for digit in _marks(held, cell)]
    full = [mark for mark in marks if mark.cell in entries.complete]
    return frozenset(mark for mark in full if mark.digit not in entries.pencil[mark.cell])
