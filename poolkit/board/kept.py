"""Work that outlives the kernel, in a file of its own beside the notebook."""

import json
import os
import re
from collections.abc import Callable
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from poolkit.errors import PuzzleError, quoted
from poolkit.support.atomic import write_atomically
from poolkit.support.limits import MOST_TEXT, check_nesting, check_size

FORMAT = 1
Work = TypeVar("Work")


class Kept(Generic[Work]):
    """The files of one piece of work, which `key` tells from any other. `read` makes the work from a file's fields.

    A file is replaced only if it holds what was last read or written here. Else the work goes to the next free name,
    so a damaged file, a stranger's and another widget's are all left alone.
    """

    def __init__(self, kind: str, title: str, key: str, read: Callable[[dict[str, Any]], Work]) -> None:
        self._kind, self._read, self._folder = kind, read, Path.cwd()
        self._title = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:40].strip("-") or "puzzle"
        self._tag = sha256(key.encode(errors="replace")).hexdigest()[:8]
        self._held: tuple[Path, bytes] | None = None

    @property
    def name(self) -> str:
        """The file that holds the work, once there is one."""
        return self._held[0].name if self._held else ""

    def latest(self) -> tuple[Work | None, list[str]]:
        """The newest work that can be read, and what is wrong with any newer file."""
        found = self._folder.glob(f"*-{self._tag}*.{self._kind}.json")
        faults = []
        for path in sorted(found, key=lambda path: (path.lstat().st_mtime_ns, path.name), reverse=True):
            try:
                work, data = self._opened(path)
            except PuzzleError as error:
                faults.append(str(error))
            else:
                self._held = path, data
                return work, faults
        return None, faults

    def open(self, path: Path) -> Work:
        return self._opened(path)[0]

    def leave(self) -> str:
        """Keep what comes next in a new file, and say where the old work is."""
        name, self._held = self.name, None
        return f" Your earlier work stays in {name}." if name else ""

    def write(self, fields: dict[str, Any]) -> None:
        data = json.dumps({"poolkit": self._kind, "format": FORMAT, **fields}, indent=1).encode()
        try:
            if self._held and self._held[0].is_file() and self._held[0].read_bytes() == self._held[1]:
                path = self._held[0]
            else:
                names = (f"{self._title}-{self._tag}{f'-{n}' * (n > 1)}.{self._kind}.json" for n in count(1))
                path = next(self._folder / name for name in names if not os.path.lexists(self._folder / name))
            write_atomically(path, data)
        except OSError as error:
            raise PuzzleError(
                f"Your work is not being kept: cannot write in {self._folder} ({error.strerror})."
            ) from None
        self._held = path, data

    def _opened(self, path: Path) -> tuple[Work, bytes]:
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
            return self._read(fields), data
        except OSError as error:
            why = f"{error.strerror}."
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            why = str(error) if isinstance(error, PuzzleError) else "It is damaged."
        raise PuzzleError(f"{path.name} cannot be opened, and is left as it is. {why}")
