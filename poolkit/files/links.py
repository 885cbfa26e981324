"""Share links, decoded offline: find the data and unpack it."""

import base64
import re
import zlib
from urllib.parse import unquote

from poolkit.errors import PuzzleError, quoted
from poolkit.files import foreign, fpuzzles, penpa, scl
from poolkit.files.prose import Reading
from poolkit.files.typed_grids import read_grid
from poolkit.support.limits import MOST_TEXT, check_count, check_size
from poolkit.writers import lzstring


def read_link(text: str) -> Reading:
    """A link, or the JSON that one would hold."""
    try:
        reading = fpuzzles.read(text) if text.lstrip().startswith("{") else _unpacked(text)
    except PuzzleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, zlib.error) as error:
        # Whatever is wrong with the data's shape, the reader's mend is the same.
        raise PuzzleError("The link or its JSON is damaged or cut short. Copy the whole of it again.") from error
    check_count(len(reading.draft.rules), "clues")
    return reading


def _unpacked(text: str) -> Reading:
    link = re.sub(r"\n\s*", "", text.strip()).lstrip("<\"' ").rstrip(">\"'.,) ")
    path, *query = re.split("[?#&]", link)
    # A query parser on the way may have turned + into a space.
    fields = {name: unquote(value).replace(" ", "+") for name, _, value in (field.partition("=") for field in query)}
    if "p" in fields and ("m" in fields or "penpa" in path):
        return penpa.read(_inflated(fields["p"]))
    if "sudokumaker" in path.lower() or fields.get("puzzle", "").startswith("N4I"):
        raise PuzzleError(foreign.SUDOKUMAKER_LINK)
    name = fields.get("load") or fields.get("puzzleid") or unquote(path).replace(" ", "+")
    # The data may hold a slash, so the path is not split.
    packed = re.search(r"(?:^|/)(fpuzzles|fpuz|scl|ctc|scf|^(?=N4[IS]))(?=N[0-9A-Z]|.{40})(.*)", name)
    if (packed and packed[1] != "scf") or "load" in fields:
        return fpuzzles.read(scl.as_json(lzstring.decompress(packed[2] if packed else name)))
    if not packed and len(re.findall(r"[\d.]", text)) >= 81:
        return read_grid(unquote(text))
    what = "an scf link, which poolkit does not read" if packed else "a short link or a page, and poolkit stays offline"
    raise PuzzleError(
        f"{quoted(link)} is {what}. Open it in a browser and copy the long address, if it becomes one. Or ask the "
        "setter for the f-puzzles or Penpa+ link, or enter the puzzle in the editor."
    )


def _inflated(packed: str) -> str:
    inflater = zlib.decompressobj(-15)
    packed = packed.rstrip("=")
    text = inflater.decompress(base64.b64decode(packed + "=" * (-len(packed) % 4), validate=True), MOST_TEXT + 1)
    check_size(len(text), "The link, once unpacked,")
    if not inflater.eof:
        raise ValueError("cut short")
    return text.decode()
