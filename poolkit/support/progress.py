"""The one progress display."""

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET = 2.0  # seconds before it first shows


def progress_bar(doing: str, total: int | None, unit: str, shown: bool = True) -> "tqdm[Any]":
    """Shown only to someone who is watching, in a terminal or a notebook, and cleared when the work is done."""
    from tqdm import tqdm

    options: dict[str, Any] = {}  # only these, since any option that is passed overrides the user's TQDM_DISABLE
    if shown and _in_notebook():
        options["file"] = _NotebookLine()
    elif not (shown and sys.stderr and sys.stderr.isatty()):
        options["disable"] = True
    look = "{desc}: {n} of {total} {unit} |{bar:20}|{postfix}" if total else "{desc}: {n} {unit}{postfix}"
    return tqdm(desc=doing, total=total, unit=unit, bar_format=look, delay=QUIET, leave=False, miniters=0, **options)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine:
    """One output that is rewritten, and at last emptied. A notebook can't take back what goes to standard error."""

    encoding = "utf-8"  # tqdm reads this to choose the bar's characters

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        line = text.strip()
        shown = {"text/plain": line} if line else {}
        if self._output:
            self._output.update(shown, raw=True)
        elif line:
            self._output = display(shown, raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def flush(self) -> None:
        """Nothing is held back."""
