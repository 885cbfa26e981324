"""The one error that bad input raises."""

from collections.abc import Iterable


class PuzzleError(ValueError):
    """A puzzle, or a question about one, that poolkit cannot use. The message names the cause and the place."""


def quoted(value: object) -> str:
    """A user's value, short and on one line, fit to stand in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def near_miss(word: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' if the word looks like a slip for a known one, else nothing."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:100], spellings, n=1)
    return f" Did you mean {spellings[close[0]]!r}?" if close else ""
