"""The file, beside the notebook, in which one piece of work and its history outlive the kernel."""

import json
import os
import re
from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from poolkit.errors import PuzzleError, quoted
from poolkit.puzzle import Draft
from poolkit.rule import Rule
from poolkit.support.atomic import write_atomically

FORMAT = 2
MOST_KEPT = 16_000_000  # bytes
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
State = TypeVar("State")


class Found(NamedTuple, Generic[State]):
    """What a file holds."""

    path: Path
    boards: list[State]  # in the order in which Redo goes through them
    at: int  # the one on show
    format: int
    whole: bool  # whether every board could be read
    time: int
    data: bytes
    lasting: frozenset[str] = frozenset()  # digests of the boards that stay however old they are


class Kept(Generic[State]):
    """`owner` tells this work from any other. `old_owner` is what format 1 named its files by."""

    def __init__(self, kind: str, title: str, owner: str, old_owner: str) -> None:
        words = re.findall(r"[a-z0-9]+", title.lower())
        self._title = "-".join(words)[:40].strip("-") or "puzzle"
        self._kind = kind
        self._owner = digest(owner)
        self._tags = (self._owner[:8], digest(old_owner)[:8])
        self._folder = Path.cwd()
        self._path: Path | None = None
        self._data = b""  # what that file held when it was last read or written

    # For a subclass to fill in

    def fields(self, board: State) -> dict[str, Any]:
        raise NotImplementedError

    def board(self, fields: dict[str, Any]) -> State:
        raise NotImplementedError

    def old_boards(self, fields: dict[str, Any]) -> list[State]:
        """From a whole file of format 1. The last is the one on show."""
        raise NotImplementedError

    # Reading

    def find(self) -> tuple[list[Found[State]], list[str]]:
        """The files of this work, and what is wrong with any. The last is the one to go on from."""
        found, faults = [], []
        paths = {path for tag in self._tags for path in self._folder.glob(f"*-{tag}*.{self._kind}.json")}
        for path in sorted(paths):
            try:
                found.append(self.read(path, self._owner))
            except PuzzleError as error:
                faults.append(str(error))
        faults += (f"Part of {each.path.name} is damaged, so it is left as it is." for each in found if not each.whole)
        found.sort(key=lambda each: (each.format, each.whole, each.time))
        self._path = None
        for last in found[-1:]:
            if last.format == FORMAT and last.whole and is_writable(last.path):
                self._path, self._data = last.path, last.data
        return found, faults

    def namesakes(self) -> list[str]:
        """The files of other work under the same title, the latest first."""
        paths = self._folder.glob(f"{self._title}-{'[0-9a-f]' * 8}*.{self._kind}.json")
        others = (path for path in paths if not any(tag in path.name for tag in self._tags))
        return [path.name for path in sorted(others, key=lambda path: -path.lstat().st_mtime_ns)]

    def read(self, path: Path, owner: str | None = None) -> Found[State]:
        if not os.path.isfile(path):
            raise PuzzleError(f"There is no file {quoted(path.name)} to open.")
        try:
            return self._found(path, owner)
        except OSError as error:
            why = f"{error.strerror}."
        except DAMAGE as error:
            why = str(error) if isinstance(error, PuzzleError) else "It is damaged."
        raise PuzzleError(f"{path.name} cannot be opened, and is left as it is. {why}")

    def _found(self, path: Path, owner: str | None) -> Found[State]:
        status = path.stat()
        if status.st_size > MOST_KEPT:
            raise PuzzleError(f"It is too large: the limit is {MOST_KEPT // 10**6} MB.")
        data = path.read_bytes()
        fields = json.loads(data)
        if not isinstance(fields, dict) or fields.get("poolkit") != self._kind:
            raise PuzzleError(f"It is not a poolkit {self._kind} file.")
        if fields["format"] == 1:
            boards = self.old_boards(fields)
            return Found(path, boards, len(boards) - 1, 1, True, status.st_mtime_ns, data)
        if fields["format"] != FORMAT:
            raise PuzzleError(f"Its format is {quoted(fields['format'])}, and this poolkit reads 1 and {FORMAT}.")
        if owner not in (None, fields["owner"]):
            raise PuzzleError("It holds work on another puzzle.")
        done = self._readable(fields["done"])
        undone = self._readable(fields["undone"])
        if not done:
            raise PuzzleError("It is damaged.")
        whole = len(done + undone) == len(fields["done"] + fields["undone"])
        lasting = frozenset(map(str, fields.get("lasting", ())))
        return Found(path, done + undone, len(done) - 1, FORMAT, whole, status.st_mtime_ns, data, lasting)

    def _readable(self, written: list[dict[str, Any]]) -> list[State]:
        """One damaged board must not cost the others."""
        boards = []
        for fields in written:
            with suppress(*DAMAGE):
                boards.append(self.board(fields))
        return boards

    # Writing

    @property
    def is_as_left(self) -> bool:
        """Whether there is a file, and nobody else has changed it."""
        return self._path is not None and holds(self._path, self._data) and is_writable(self._path)

    def write(self, done: Sequence[str], undone: Sequence[str], lasting: set[str]) -> None:
        """Each board comes as JSON already, since most were written the last time too."""
        head = json.dumps({"poolkit": self._kind, "format": FORMAT, "owner": self._owner, "lasting": sorted(lasting)})
        room = (MOST_KEPT - len(head)) // 2 - 100
        done = _fitting(done[::-1], room)[::-1]
        lists = [",\n".join(boards) for boards in (done, _fitting(undone, room))]
        data = f'{head[:-1]},\n"done": [\n{lists[0]}\n],\n"undone": [\n{lists[1]}\n]}}\n'.encode()
        path = self._path or self._free_name()
        try:
            write_atomically(path, data)
        except OSError as error:
            why = f"cannot write in {self._folder} ({error.strerror})"
            raise PuzzleError(f"Your work is not being kept: {why}.") from None
        self._path, self._data = path, data

    def _free_name(self) -> Path:
        stem = f"{self._title}-{self._tags[0]}"
        path = self._folder / f"{stem}.{self._kind}.json"
        number = 1
        while os.path.lexists(path):
            number += 1
            path = self._folder / f"{stem}-{number}.{self._kind}.json"
        return path


def _fitting(boards: Sequence[str], room: int) -> Sequence[str]:
    """As many of the first as there is room for."""
    sizes = list(accumulate(len(board) + 2 for board in boards))
    if sizes and sizes[0] > room:
        raise PuzzleError("Your work is not being kept: it is too large.")
    return boards[: bisect(sizes, room)]


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def identity(draft: Draft) -> str:
    """The same for the same clues and readings, in any order and under any title. Kept work is found by it."""
    rules = sorted(json.dumps(_said_by(rule, draft.off), sort_keys=True) for rule in draft.rules)
    clauses = draft.off - {clue.name for rule in draft.rules for clue in rule.clues()}
    return json.dumps([draft.givens, rules, sorted(clauses)])


def _said_by(rule: Rule, off: frozenset[str]) -> list[object]:
    """As a puzzle file would have it. A rule of the user's own may have only its clues to go by."""
    switches = [clue.name in off for clue in sorted(rule.clues())]
    if "key" in vars(type(rule)):
        with suppress(PuzzleError):
            return [rule.key, rule.tidied().section(), switches]
    return [type(rule).__name__, sorted(str((clue.name, clue.text, clue.cells)) for clue in rule.clues()), switches]


def holds(path: Path, data: bytes) -> bool:
    """Whether the file can be read, and holds exactly this."""
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def is_writable(path: Path) -> bool:
    """A file's folder, or root, may allow it to be replaced though it is marked read-only."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)
