"""Work that outlives the kernel, in a file of its own beside the notebook."""

import json
import os
import re
from contextlib import suppress
from copy import copy
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from poolkit.errors import PuzzleError, quoted
from poolkit.support.atomic import write_atomically
from poolkit.support.grammar import listed
from poolkit.support.limits import MOST_TEXT, check_nesting, check_size

FORMAT = 1
COARSEST_CLOCK = 2  # seconds, on a memory stick
State = TypeVar("State")


class Kept(Generic[State]):
    """The file of one piece of work. Work with the same `key` is picked up by the same widget, the newest first.

    A file is replaced only if it holds what was last read or written here. Else the work goes to the next free name,
    so a damaged file, a stranger's and another widget's are all left alone.
    """

    def __init__(self, kind: str, title: str, key: str) -> None:
        words = re.findall(r"[a-z0-9]+", title.lower())
        self._title = "-".join(words)[:40].strip("-") or "puzzle"
        self._tag = sha256(key.encode(errors="replace")).hexdigest()[:8]
        self._kind = kind
        self._folder = Path.cwd()
        self._path: Path | None = None
        self._data = b""  # what that file held when it was last read or written

    # For a subclass to fill in

    def fields(self, state: State) -> dict[str, Any]:
        raise NotImplementedError

    def read(self, fields: dict[str, Any]) -> State:
        raise NotImplementedError

    def is_spare(self, state: State) -> bool:
        """Whether this state can be had again without its file."""
        raise NotImplementedError

    # Reading

    @property
    def name(self) -> str:
        """The file that holds the work, once there is one."""
        return self._path.name if self._path else ""

    def latest(self) -> tuple[State | None, list[str]]:
        """The newest work that can be read. The notes say what is wrong with any newer file, and name the older."""
        notes = []
        paths = self._files()
        while paths:
            path = paths.pop(0)
            try:
                state, self._data = self._opened(path)
            except PuzzleError as error:
                notes.append(str(error))
                continue
            self._path = path
            if paths:
                notes.append(f"Open reads your earlier work, in {listed((older.name for older in paths), most=3)}.")
            return state, notes
        return None, notes

    def open(self, path: Path) -> State:
        return self._opened(path)[0]

    def _files(self) -> list[Path]:
        """All with this key, the newest first."""
        found = self._folder.glob(f"*-{self._tag}*.{self._kind}.json")
        return sorted(found, key=lambda path: (path.lstat().st_mtime_ns, path.name), reverse=True)

    def _opened(self, path: Path) -> tuple[State, bytes]:
        if not os.path.isfile(path):
            raise PuzzleError(f"There is no file {quoted(path.name)} to open.")
        try:
            with path.open("rb") as file:
                data = file.read(MOST_TEXT + 1)
            check_size(len(data), "It")
            check_nesting(data.decode(errors="replace"))
            fields = json.loads(data)
            if not isinstance(fields, dict) or fields.get("poolkit") != self._kind:
                raise PuzzleError(f"It is not a poolkit {self._kind} file.")
            if fields["format"] != FORMAT:
                raise PuzzleError(f"Its format is {quoted(fields['format'])}, and this poolkit reads {FORMAT}.")
            return self.read(fields), data
        except OSError as error:
            why = f"{error.strerror}."
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            why = str(error) if isinstance(error, PuzzleError) else "It is damaged."
        raise PuzzleError(f"{path.name} cannot be opened, and is left as it is. {why}")

    # Writing

    def another(self) -> Self:
        """For a second piece of work with this key. It has no file yet."""
        other = copy(self)
        other._path = None
        return other

    def write(self, state: State) -> None:
        data = json.dumps({"poolkit": self._kind, "format": FORMAT, **self.fields(state)}, indent=1).encode()
        try:
            path = self._path if self._path and holds(self._path, self._data) else self._place_for(data)
            write_atomically(path, data)
        except OSError as error:
            why = f"cannot write in {self._folder} ({error.strerror})"
            raise PuzzleError(f"Your work is not being kept: {why}.") from None
        self._path, self._data = path, data
        self._make_newest(path)

    def _make_newest(self, path: Path) -> None:
        """The newest file is picked up, and a disk's clock may not tell two quick writes apart."""
        with suppress(OSError):
            newest = next(iter(self._files()), path)
            if newest != path:
                later = newest.lstat().st_mtime + COARSEST_CLOCK
                os.utime(path, (later, later))

    def set_aside(self, state: State) -> str:
        """Leave this in the file, and give its name. What comes next goes to another."""
        self.write(state)
        name = self.name
        self._path = None
        return name

    def leave(self, state: State) -> None:
        """The widget turns to other work. This stays in its file, unless it is spare."""
        self.write(state)
        if self._path and self.is_spare(state):
            with suppress(OSError):
                self._path.unlink()
            self._path = None

    def _place_for(self, data: bytes) -> Path:
        """The file that holds just this already, or else the first free name."""
        for path in self._files():
            if holds(path, data):
                return path
        path = self._folder / f"{self._title}-{self._tag}.{self._kind}.json"
        number = 1
        while os.path.lexists(path):
            number += 1
            path = self._folder / f"{self._title}-{self._tag}-{number}.{self._kind}.json"
        return path


def holds(path: Path, data: bytes) -> bool:
    """Whether the file can be read, and holds exactly this."""
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
