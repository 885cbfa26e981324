"""Share links, decoded offline: find the data, unpack it, and account for everything in it."""

import base64
import re
import warnings
import zlib
from urllib.parse import unquote

from poolkit.english import listed
from poolkit.errors import PuzzleError, quoted
from poolkit.files import fpuzzles, penpa, prose
from poolkit.limits import MOST_TEXT, check_count, check_size
from poolkit.puzzle import Draft
from poolkit.sharing import lzstring

_WAY_ROUND = "Ask the setter for the f-puzzles or Penpa+ link, or enter the puzzle in a TOML file or the editor."


def read_link(link: str, partial: bool) -> Draft:
    try:
        draft, unread, text = _unpacked(re.sub(r"\n\s*", "", link.strip()).lstrip("<\"' ").rstrip(">\"'.,) "))
    except PuzzleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, zlib.error) as error:
        # Whatever is wrong with the data's shape, the reader's mend is the same.
        raise PuzzleError("The link is damaged or cut short. Copy the whole of it again.") from error
    check_count(len(draft.rules), "clues")
    demands, remarks = prose.not_understood(text, draft.rules)
    unread = list(dict.fromkeys([*unread, *(f"the rule {quoted(each)}" for each in demands)]))
    if unread and not partial:
        raise PuzzleError(
            f"The link has rules or drawings that poolkit does not understand: {listed(unread, most=12)}. "
            "Load it with partial=True to take the rest."
        )
    if unread:
        warnings.warn(f"Left out of the link: {listed(unread, most=100)}.", stacklevel=4)
    if remarks:
        text = listed(map(quoted, remarks), most=100)
        warnings.warn(f"Taken as remarks, not as rules of the puzzle: {text}.", stacklevel=4)
    return draft


def _unpacked(link: str) -> tuple[Draft, list[str], str]:
    """What was understood, the names of what was not, and the rule text."""
    path, *query = re.split("[?#&]", link)
    fields = {name: value for name, _, value in (field.partition("=") for field in query)}

    def data(text: str) -> str:
        return unquote(text).replace(" ", "+")  # a query parser on the way may have turned + into a space

    if "p" in fields and ("m" in fields or "penpa" in path):
        return penpa.read(_inflated(data(fields["p"])))
    name = data(fields.get("load") or fields.get("puzzleid") or path)
    # The data may hold a slash, so the path is not split.
    packed = re.search(r"(?:^|/)(fpuzzles|fpuz|scl|ctc|scf|^(?=N4I))(?=N[0-9A-Z]|.{40})(.*)", name)
    if packed and packed[1] in ("scl", "ctc", "scf"):
        raise PuzzleError(
            f"This is an {packed[1]} link, which holds SudokuPad's drawing of a puzzle but not its rules. {_WAY_ROUND}"
        )
    if packed or "load" in fields:
        return fpuzzles.read(lzstring.decompress(packed[2] if packed else name))
    raise PuzzleError(
        f"{quoted(link)} is a short link or a page: it holds no puzzle, and poolkit does not go online. Open it in a "
        f"browser and copy the long address, if it becomes one. {_WAY_ROUND}"
    )


def _inflated(packed: str) -> str:
    inflater = zlib.decompressobj(-15)
    packed = packed.rstrip("=")
    text = inflater.decompress(base64.b64decode(packed + "=" * (-len(packed) % 4), validate=True), MOST_TEXT + 1)
    check_size(len(text), "The link, once unpacked,")
    if not inflater.eof:
        raise ValueError("cut short")
    return text.decode()
