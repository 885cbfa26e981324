"""An output folder that remembers what poolkit wrote, so that it never replaces or removes anything else."""

import json
import os
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from poolkit.errors import PuzzleError
from poolkit.support.atomic import write_atomically
from poolkit.support.grammar import listed

LEDGER = ".poolkit-figures.json"  # each file's name, with the hashes that poolkit may have left there


class Folder:
    def __init__(self, path: str | os.PathLike[str], force: bool) -> None:
        self.path = Path(path).expanduser()
        self.force = force
        if not os.fspath(path):
            raise PuzzleError("The output folder has no name. Write . for the current one.")
        self.check([])

    def check(self, names: Iterable[str]) -> None:
        """Refuse, before anything is written, if one of these files is the user's."""
        try:
            files = {name: self.path / name for name in names}
            for folder in (*self.path.parents, self.path, *(file.parent for file in files.values())):
                if os.path.lexists(folder) and not folder.is_dir():
                    raise PuzzleError(f"{str(folder)!r} is a file, not a folder. Choose another output folder.")
            if folders := [name for name, file in files.items() if file.is_dir()]:
                raise PuzzleError(f"{listed(folders, most=3)} in {str(self.path)!r} is a folder. Move it away.")
            ledger = self._ledger()
            ours = {name for name in ledger.keys() & files if _holds(files[name], ledger[name])}
            theirs = [name for name, file in files.items() if os.path.lexists(file) and name not in ours]
        except OSError as error:
            raise PuzzleError(f"Cannot use {error.filename!r}: {error.strerror}.") from None
        if theirs and not self.force:
            raise self._refusal(theirs)

    def write(self, files: Mapping[str, bytes], tidying: Collection[str] = ()) -> list[Path]:
        """Then remove poolkit's other unedited files with the endings in `tidying`. A site may share the folder."""
        self.check(files)
        old = self._ledger()
        new = {name: [_hash(data)] for name, data in files.items()}
        try:
            for name in files:
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            # Both versions count as poolkit's meanwhile, so that a run that is interrupted can be run again.
            both = {name: sorted({*old.get(name, ()), *hashes}) for name, hashes in new.items()}
            self._record(old | both)
            for name, data in files.items():
                write_atomically(self.path / name, data)
            for name in old.keys() - new.keys():
                if name.rpartition(".")[2] in tidying and self._is_left_over(name, old[name]):
                    (self.path / name).unlink()
                    del old[name]
            self._record(old | new)
        except OSError as error:
            raise PuzzleError(f"Cannot write {error.filename!r}: {error.strerror}.") from None
        return [self.path / name for name in files]

    def _is_left_over(self, name: str, hashes: list[str]) -> bool:
        """A link is the user's, and so is whatever lies outside the folder."""
        file = self.path.resolve() / name
        return file == file.resolve() and file.is_relative_to(self.path.resolve()) and _holds(file, hashes)

    def _ledger(self) -> dict[str, list[str]]:
        try:
            ledger = json.loads((self.path / LEDGER).read_bytes())
            return {name: [digest.lower() for digest in hashes] for name, hashes in ledger["sha256"].items()}
        except FileNotFoundError:
            return {}
        except (ValueError, KeyError, TypeError, AttributeError):
            if self.force:
                return {}
            raise self._refusal([LEDGER]) from None

    def _record(self, ledger: Mapping[str, list[str]]) -> None:
        write_atomically(self.path / LEDGER, json.dumps({"sha256": ledger}, indent=1, sort_keys=True).encode())

    def _refusal(self, names: list[str]) -> PuzzleError:
        return PuzzleError(
            f"Nothing was written: {listed(names, most=3)} in {str(self.path)!r} did not come from poolkit, or changed "
            "since. Choose another folder, or replace with --force (force=True)."
        )


def _holds(file: Path, hashes: list[str]) -> bool:
    return file.is_file() and _hash(file.read_bytes()) in hashes


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()
