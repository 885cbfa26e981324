"""What a user has made in a widget: one history, kept in one file."""

import json
from collections.abc import Callable, Iterable

from poolkit.board.history import History, State
from poolkit.board.kept import FORMAT, Found, Kept, digest
from poolkit.errors import PuzzleError


class Work(History[State]):
    def __init__(self, first: State, kept: Kept[State]) -> None:
        super().__init__(first)
        self.kept, self._first = kept, first
        self._texts: dict[int, tuple[State, str]] = {}  # by `id`, so that a move costs one board's JSON
        self._seen: set[str] = set()  # the boards that the file held, when it was last read or written
        self._lasting: set[str] = set()  # digests of the boards that no later one was made from
        self.take_as_kept()

    @property
    def boards(self) -> list[State]:
        """All that Undo and Redo can reach."""
        return [*self.past, self.now, *reversed(self.future)]

    def pick_up(self) -> tuple[Found[State] | None, list[str]]:
        """Go on from the kept work, if there is any. Gives its file, and what to tell the user."""
        found, notes = self.kept.find()
        if not found:
            return None, notes
        *others, last = found
        self.past = last.boards[: last.at]
        self.now = last.boards[last.at]
        self.future = last.boards[: last.at : -1]
        self._lasting = set(last.lasting)
        # Format 1 had no history, but a file for each time that work was set aside.
        earlier = [] if last.format == FORMAT else [self._first]
        earlier += (each.boards[each.at] for each in others)
        self.past[:0] = self._new_among(earlier)
        self._seen = set(map(self._text, self.boards))
        return last, [f"Picked up your work from {last.path.name}.", *notes]

    def take_as_kept(self) -> None:
        """Nothing is written before the next change."""
        self._written = self._as_text()

    def keep(self) -> str:
        """Write the work, if it has changed. Says if another widget has written it meanwhile."""
        return self._write() if self._as_text() != self._written else ""

    def secure(self) -> str:
        """Write the work before something of it goes, or else refuse."""
        return self._write() if self.past or self.future else ""

    def start_over(self, board: State) -> str:
        """A move that replaces the whole board. Says how to get the old one back."""
        if self._text(board) == self._text(self.now):
            return ""
        try:
            news = self.secure()
        except PuzzleError as error:
            raise PuzzleError(f"The board stays as it is. {error}") from None
        self.set_aside_for(board)
        return f"Undo brings back what you had. {news}".strip()

    def set_aside_for(self, board: State) -> None:
        """Later moves do not build on the board that was on show, so they must never push it out."""
        self._make_last(self.now)
        self.do(board)

    def amend(self, change: Callable[[State], State]) -> None:
        """Change every board that Undo and Redo can reach."""
        for board in filter(self._lasts, self.boards):
            self._make_last(change(board))
        self.past = list(map(change, self.past))
        self.future = list(map(change, self.future))

    def _make_last(self, board: State) -> None:
        self._lasting.add(digest(self._text(board)))

    def _lasts(self, state: State) -> bool:
        return digest(self._text(state)) in self._lasting

    def _write(self) -> str:
        theirs = [] if self.kept.is_as_left else self._from_elsewhere()
        self.past += theirs
        done, undone = self._as_text()
        self.kept.write(done, undone, self._lasting)
        self._written, self._seen = (done, undone), {*done, *undone}
        return "This work was also changed in another cell or notebook. Undo brings that back." if theirs else ""

    def _from_elsewhere(self) -> list[State]:
        """The boards that another widget has added to the file, ending with the one that it shows."""
        found, _ = self.kept.find()
        if not found:
            return []
        boards, shown = found[-1].boards, found[-1].boards[found[-1].at]
        self._lasting |= found[-1].lasting
        self._make_last(shown)
        new = [board for board in self._new_among(boards) if self._text(board) not in self._seen]
        return sorted(new, key=lambda board: board is shown)

    def _new_among(self, boards: Iterable[State]) -> list[State]:
        own = set(map(self._text, self.boards))
        return [board for board in boards if self._text(board) not in own]

    def _text(self, board: State) -> str:
        if id(board) not in self._texts:
            self._texts[id(board)] = board, json.dumps(self.kept.fields(board), separators=(",", ":"))
        return self._texts[id(board)][1]

    def _as_text(self) -> tuple[list[str], list[str]]:
        """The boards up to the one on show, and those after it."""
        boards = self.boards
        texts = list(map(self._text, boards))
        self._texts = {id(board): self._texts[id(board)] for board in boards}
        return texts[: len(self.past) + 1], texts[len(self.past) + 1 :]
