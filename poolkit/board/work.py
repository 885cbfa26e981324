"""What a user has made in a widget: the moves that can be undone, and the files that keep the result."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from poolkit.board.history import History
from poolkit.board.kept import Kept

State = TypeVar("State")
File = TypeVar("File", bound=Kept[Any])
LONG_WAY_BACK = 10  # Undos in a row, beyond which one stray move would cost too much


class Moment(NamedTuple, Generic[State, File]):
    state: State
    kept: File


class Work(Generic[State, File]):
    """Open and Start afresh turn to another piece of work, with a file of its own. Undo turns back to both."""

    def __init__(self, state: State, kept: File) -> None:
        self.start_from(state, kept)

    @property
    def now(self) -> State:
        return self._history.now.state

    @now.setter
    def now(self, state: State) -> None:
        """A change that is no move to undo."""
        self._history.now = Moment(state, self.kept)

    @property
    def kept(self) -> File:
        return self._history.now.kept

    @property
    def past(self) -> list[State]:
        """All that Undo can bring back."""
        return [moment.state for moment in self._history.past]

    def start_from(self, state: State, kept: File) -> None:
        """Undo goes back no further than this, and nothing is written before the next move."""
        self._history = History(Moment(state, kept))
        self._aside = ""  # the file that holds what was there before a long run of Undos
        self._last_turn: dict[File, str] = {}
        self.take_as_kept()

    def take_as_kept(self) -> None:
        self._written = self.kept.fields(self.now)

    def do(self, state: State) -> None:
        self._history.do(Moment(state, self.kept))

    def drag(self, stages: Callable[[State], Iterable[State]], going_on: bool) -> None:
        def moments(start: Moment[State, File]) -> Iterator[Moment[State, File]]:
            return (Moment(state, start.kept) for state in stages(start.state))

        self._history.drag(moments, going_on)

    def keep(self) -> None:
        """Write the work to its file, if it has changed."""
        fields = self.kept.fields(self.now)
        if fields != self._written:
            self.kept.write(self.now)
            self._written = fields

    def turn_to(self, state: State, kept: File) -> str:
        """Says where the earlier work is, if it needed keeping."""
        left = self._history.now
        if state == left.state and kept.fields(state) == left.kept.fields(left.state):
            return self._last_turn.get(left.kept, "")  # a double click must not wipe what the first click said
        self._history.do(Moment(state, kept))
        earlier = self._turned_from(left)
        self._last_turn = {kept: earlier}
        return earlier

    def undo(self) -> str:
        left = self._history.now
        self._history.undo()
        if self.kept is not left.kept:
            self._turned_from(left)
            return "This is the work that you had before. Redo leaves it again."
        self._set_aside_what_is_undone()
        return f"Your work from before these Undos stays in {self._aside}." if self._aside else ""

    def _set_aside_what_is_undone(self) -> None:
        """The next move drops it. That is too much for a long run, or for work that was said to stay in its file."""
        future = self._history.future
        undone = [moment.state for moment in future if moment.kept is self.kept]
        if len(undone) == len(future) <= LONG_WAY_BACK:
            self._aside = ""
        elif not self._aside and not self.kept.is_spare(undone[0]):
            self._aside = self.kept.set_aside(undone[0])
            self.kept.write(self.now)  # the newer of the two, so that it is the one to be picked up

    def redo(self) -> str:
        left = self._history.now
        self._history.redo()
        return "" if self.kept is left.kept else self._turned_from(left)

    def _turned_from(self, left: Moment[State, File]) -> str:
        self._aside = ""
        left.kept.leave(left.state)
        self.kept.write(self.now)
        self.take_as_kept()
        if left.kept.name in ("", self.kept.name):
            return ""
        return f"Your earlier work stays in {left.kept.name}."
