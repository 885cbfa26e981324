"""The one progress display."""

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET = 2.0  # seconds before it first shows


def progress_bar(doing: str, total: int | None, unit: str, shown: bool = True) -> "tqdm[Any]":
    """Shown only to someone who is watching, in a terminal or a notebook, and cleared when the work is done."""
    from tqdm import tqdm

    watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    look = "{desc}: {n} of {total} {unit} |{bar:20}|{postfix}" if total else "{desc}: {n} {unit}{postfix}"
    hidden = not (shown and watched)
    return tqdm(
        desc=doing, total=total, unit=unit, bar_format=look, delay=QUIET, leave=False, miniters=0, disable=hidden
    )
