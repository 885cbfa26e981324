"""How much poolkit takes on. Every real puzzle is far inside these limits."""

import re

from poolkit.errors import PuzzleError

MOST_TEXT = 1_000_000  # bytes, in a file and in a link once unpacked
MOST_CLUES = 500  # lines and cages in all, and entries in any one list
MOST_CELLS = 200  # in one line or group
MOST_ROWS = 2000  # in a grid's text: a spreadsheet may save a thousand empty ones
DEEPEST = 20
MOST_PLAYS = 1000  # frames to list for one grid

# A string or comment may run on unclosed, so that no text is scanned twice.
_PROSE = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*+''', re.S
)


def check_size(size: int, what: str) -> None:
    if size > MOST_TEXT:
        raise PuzzleError(f"{what} is too large: the limit is 1 MB. Check that it is a puzzle.")


def check_count(count: int, what: str, most: int = MOST_CLUES) -> None:
    if count > most:
        raise PuzzleError(f"There are {count} {what}, and the limit is {most}. Remove some.")


def check_nesting(text: str) -> None:
    """Refuse TOML or JSON that would exhaust its parser."""
    bare = _PROSE.sub("s", text)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > DEEPEST:
            break
    if depth > DEEPEST or re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}", bare):
        raise PuzzleError(f"The puzzle is nested too deeply: the limit is {DEEPEST} levels. Check its brackets.")
    if long := re.search(r"\b\w{500}", bare):
        raise PuzzleError(f"The word or number {long[0][:20]}... is too long: the limit is 500 characters.")
