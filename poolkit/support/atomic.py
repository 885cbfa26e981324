"""Saving a file whole or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one move, so that an interrupt or a full disk leaves the old one. Raises OSError."""
    target = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    # Not tempfile, whose files are private to their owner.
    spare = target.parent / f".poolkit-{os.urandom(8).hex()}.tmp"
    try:
        with open(spare, "xb") as file:
            with suppress(FileNotFoundError):
                spare.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        spare.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            spare.unlink()
