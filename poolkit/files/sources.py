"""`load`: tell what kind of source this is, and hand it to its reader."""

from __future__ import annotations

import codecs
import os
import re
from pathlib import Path

from poolkit.english import listed
from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.files import shipped
from poolkit.files.draft import Draft
from poolkit.files.reader import read_toml
from poolkit.files.typed_grids import read_grid
from poolkit.limits import MOST_TEXT, check_size
from poolkit.puzzle import Puzzle

Source = str | bytes | os.PathLike[str] | Puzzle | Draft

_LINK = re.compile(
    r"""[\s<"']*+(https?://|www\.|(\w+\.)?(f-puzzles\.com|sudokupad\.app|tinyurl\.com)/|(fpuz(zles)?|scl|ctc)?N4[IS])"""
)
_TOML = re.compile(r"""^[^\S\n]*+(\[++ *+["']?[a-z]|(?!"?sep=)["']?[a-z][\w ."'\xa0\t-]*+=)""", re.I | re.M)
_ONE_LINE_GRID = re.compile(r"(?=.{20})[\d\s.,;|_*x?\[\]\"'/-]+", re.I)
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def load(source: Source, *, partial: bool = False) -> Puzzle:
    """Read a puzzle from a shipped name, a path, TOML, a grid or a link. Raises PuzzleError if it cannot.

    A link with rules or drawings that poolkit does not understand is refused, unless `partial` is true: then they
    are left out, with a warning.
    """
    return source if isinstance(source, Puzzle) else read(source, partial).puzzle()


def read(source: Source, partial: bool) -> Draft:
    if isinstance(source, Puzzle | Draft):
        return Draft.of(source)
    text = re.sub(r"\r+\n?", "\n", _text(source).lstrip("\ufeff").rstrip("\x1a"))
    if fenced := re.fullmatch(r"\s*+```\w*+\n(.*)```\s*+", text, re.S):  # copied from a chat or a manual
        text = "\n" + fenced[1]
    if not re.search(r"(?m)^[^\S\n]*+[^#\s]", text):
        raise PuzzleError("The puzzle is empty. Give it a grid of 81 cells, TOML keys or a link.")
    if not _LINK.match(text):
        return read_toml(text) if _TOML.search(text) else read_grid(text)

    from poolkit.files.links import read_link

    return read_link(text, partial)


def _text(source: object) -> str:
    if isinstance(source, bytes | bytearray):
        return _decoded(bytes(source), "The text")
    if isinstance(source, os.PathLike):
        return _file(os.fsdecode(source))
    if not isinstance(source, str):
        raise PuzzleError(f"Cannot load a puzzle from {type(source).__name__}. Give a name, a path, text or a link.")
    check_size(len(source[: MOST_TEXT + 1].encode(errors="replace")), "The text")
    line = source.strip().lstrip("\ufeff")
    if not line or "\n" in line or "\r" in line or _LINK.match(line):
        return source
    for name in shipped.names():
        if name.lower() == re.sub("[ _]", "-", line.lower()):
            return _file(str(shipped.folder("data") / f"{name}.toml"))
    typed = (_TOML.match(line) or _ONE_LINE_GRID.fullmatch(line)) and not line.endswith((".toml", ".csv", ".txt"))
    return source if typed and not os.path.isfile(source) else _file(source)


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
        reason = (
            "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", None) or "no file has that name"
        )
        raise PuzzleError(f"Cannot read {called}: {reason.lower()}.") from None
    return _decoded(data, f"The file {called}")


def _decoded(data: bytes, what: str) -> str:
    check_size(len(data), what)
    encodings = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding) if encodings else data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise PuzzleError(f"{what} is not plain text. Save it as UTF-8 text, or as CSV from a spreadsheet.")
