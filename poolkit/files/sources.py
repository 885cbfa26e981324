"""`load`: tell what kind of source this is, and hand it to its reader."""

import os
import re
from pathlib import Path

from charset_normalizer import from_bytes

from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.files import foreign, shipped
from poolkit.files.links import read_link
from poolkit.files.reader import read_toml
from poolkit.files.typed_grids import read_grid
from poolkit.puzzle import Draft, Puzzle
from poolkit.support.grammar import listed
from poolkit.support.limits import MOST_TEXT, check_size

Source = str | bytes | os.PathLike[str] | Draft

_LINK = re.compile(
    r"""[\s<"']*+(https?://|www\.|(\w+\.)?(f-puzzles\.com|sudokupad\.app|tinyurl\.com)/|(fpuz(zles)?|scl|ctc)?N4[IS]"""
    r"""|[\w-]++(\.[\w-]++)++/(?=\S*[?#]\w+=|\S{80})|\{\s*+")"""
)
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_TOML = re.compile(r"""(?im)^[^\S\n]*+(\[++ *+["']?[a-z]|(?!"?sep=)["']?[a-z][\w ."'\xa0\t-]*+=)""")
_ONE_LINE_GRID = re.compile(r"(?=.{20})[\d\s.,;|_*x?\[\]\"'/-]+|.*[\d.+_*x-]{81}.*", re.I)


def load(source: Source, *, partial: bool = False) -> Puzzle:
    """Read a puzzle from a shipped name, a path, TOML, a grid or a link. Raises PuzzleError if it cannot.

    Rules or drawings that poolkit does not understand are refused, or with `partial` left out with a warning.

    A file may have a byte-order mark, CRLF or CR, curled double quotes and a Markdown code fence. It may be in UTF-8,
    -16 or -32, or Windows-1252 or -1251, which a short title may confuse. Besides what `to_toml` writes, it may have:

    - keys and values in any letter case, `color`, `-` for `_` in a key, and a quoted `yes` or `no` for a reading;
    - commas or semicolons between cells, a list of cells, or a lone line without its brackets;
    - `north-east`, `up-right` or `↗` for an arrow. Commas or a list make `north east` one arrow. Otherwise it is two
      if the file joins its diagonals elsewhere, and is refused if not;
    - `0`, `_`, `-`, `*`, `?` or `x` for an empty cell;
    - `givens` with spaces and rule lines, as a list of rows or numbers, or as a table, `{ R1C1 = 5 }`.

    A bare grid is one of these. The words round it are read as a link's rule text. Several puzzles are refused.

    - 81 cells on one line or nine, ruled or not, or in an address. An id, a rating or the solution may stand beside.
    - A spreadsheet block or CSV, with commas, semicolons or tabs, and with or without column headings.
    - Pencil marks, 729 characters or `.sdx`: a lone digit is a given, and other marks are dropped with a warning.
    - The `[Puzzle]` of an `.sdk`, or a HoDoKu library line. A digit marked `+` or `u` is a given, with a warning.

    A link must hold a 9x9 grid. Its `https://` may be missing, and its raw JSON will do. A cage without cells, or an
    invisible one, holds metadata such as `title: ...`.
    """
    return source if isinstance(source, Puzzle) else _read(source, partial).puzzle()


def load_draft(source: Source, partial: bool = False) -> Draft:
    """Read whatever `load` reads, without asking that the puzzle be finished."""
    return _read(source, partial)


def _read(source: Source, partial: bool) -> Draft:
    if isinstance(source, Draft):
        return Draft.of(source)
    text = re.sub(r"\r+\n?", "\n", _text(source).lstrip("\ufeff").rstrip("\x1a"))
    if fenced := re.fullmatch(r"\s*+```\w*+\n(.*)```\s*+", text, re.S):  # copied from a chat or a manual
        text = "\n" + fenced[1]
    if not re.search(r"(?m)^[^\S\n]*+[^#\s]", text):
        raise PuzzleError("The puzzle is empty. Give it a grid of 81 cells, TOML keys or a link.")
    if foreign.SUDOKUMAKER.match(text):
        raise PuzzleError(foreign.SUDOKUMAKER_DATA)
    if not _LINK.match(text) and _is_toml(text):
        return read_toml(text)
    if foreign.KILLER_CODE.search(text):
        raise PuzzleError(foreign.KILLER_CODE_REFUSED)
    called = os.fspath(source) if isinstance(source, os.PathLike) else source
    reading = read_link(text) if _LINK.match(text) else read_grid(text)
    return reading.accounted(partial, repr(called) if len(called) <= 120 else "link")


def _is_toml(text: str) -> bool:
    """A grid may have 'Rating = 2.6' beside it, and an .sdk file has sections."""
    if len(re.findall(r"[\d.]", text)) > 81:
        text = re.sub(r"(?im)^(?! *+givens)[\w ]++= *+\d", "", text)
    return bool(_TOML.search(text)) and not re.search(r"(?im)^\[puzzle]\s*?\n[\d.]", text)


def _text(source: object) -> str:
    if isinstance(source, bytes | bytearray):
        return _decoded(bytes(source), "The text")
    if isinstance(source, os.PathLike):
        return _file(os.fsdecode(source))
    if not isinstance(source, str):
        raise PuzzleError(f"Cannot load a puzzle from {type(source).__name__}. Give a name, a path, text or a link.")
    check_size(len(source[: MOST_TEXT + 1].encode(errors="replace")), "The text")
    line = source.strip().lstrip("\ufeff")
    if not line or "\n" in line or "\r" in line:
        return source
    for name in shipped.names():
        if name.lower() == re.sub("[ _]", "-", line.lower()):
            path = str(shipped.folder("data") / f"{name}.toml")
            if os.path.isfile(source):
                both = f"{quoted(source)} is both a file here and a shipped puzzle."
                raise PuzzleError(f"{both} Write {'./' + source!r} for the file, or {path!r} for the shipped one.")
            return _file(path)
    if _is_pasted(line) and not os.path.isfile(source):
        return source
    return _file(source)


def _is_pasted(line: str) -> bool:
    """Whether one line is a puzzle itself, and not the name of a file."""
    if _LINK.match(line) or foreign.SUDOKUMAKER.match(line) or foreign.KILLER_CODE.search(line):
        return True
    if line.endswith((".toml", ".csv", ".txt")):
        return False
    return bool(_TOML.match(line) or _ONE_LINE_GRID.fullmatch(line))


def _file(name: str) -> str:
    path = Path(name)
    called = quoted(name if len(name) < 58 else path.name or name)
    try:
        path = Path(os.path.expanduser(name))
        with open(path, "rb") as file:
            data = file.read(MOST_TEXT + 1)
    except FileNotFoundError:
        beside = os.listdir(path.parent) if os.access(path.parent, os.R_OK) and path.parent.is_dir() else []
        hint = near_miss(path.name, [*beside, *shipped.names()])
        hint = hint or f" The shipped puzzles are {listed(shipped.names(), most=20)}."
        raise PuzzleError(f"There is no file or shipped puzzle called {called}.{hint}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "no file has that name"
        reason = "it is a folder" if os.path.isdir(path) else reason
        raise PuzzleError(f"Cannot read {called}: {reason.lower()}.") from None
    return _decoded(data, f"The file {called}")


def _decoded(data: bytes, what: str) -> str:
    check_size(len(data), what)
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)  # the likeliest first
    # poolkit saves UTF-8, so that reading wins: by likelihood alone, a saved "Łódź" comes back as Cyrillic.
    match = min(readings, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if match is None or "\0" in str(match):
        raise PuzzleError(f"{what} is not plain text. Save it as UTF-8 text, or as CSV from a spreadsheet.")
    return str(match)
