"""The values of a puzzle file, as people type them. Each reader takes the key, so that it can name it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from poolkit.errors import PuzzleError, near_miss, quoted
from poolkit.grid import Cell, cells_of, spelt
from poolkit.support.grammar import listed
from poolkit.support.limits import MOST_CELLS, check_count

_SPELLINGS = {"color": "colour", "bumperpool": "bumper_pool", "whitelines": "white_lines"}


@contextmanager
def under(key: str) -> Iterator[None]:
    """Name the key in any error raised inside."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{key}: {error}") from None


def plain(key: str) -> str:
    """One spelling for `White-Lines` and `white_lines`."""
    key = re.sub(r"[\s-]", "_", key.strip().lower())
    return _SPELLINGS.get(key, key)


def keyed(key: str, value: object, known: Iterable[str], needs: Iterable[str] = ()) -> dict[str, object]:
    """A table whose keys are all known, under their plain spellings."""
    names = list(known)
    if not isinstance(value, dict):
        raise PuzzleError(f"{key}: {quoted(value)} is not a table. Write {{ {names[0]} = ... }}.")
    spellings: dict[str, str] = {}
    for typed in value:
        if (name := plain(typed)) not in names:
            hint = near_miss(name, names) or f" The keys are {listed(names, most=20)}."
            raise PuzzleError(f"{key}: the key {quoted(typed)} is unknown.{hint}")
        if spellings.setdefault(name, typed) != typed:
            raise PuzzleError(f"{key}: {quoted(spellings[name])} and {quoted(typed)} are the same key. Keep one.")
    for name in needs:
        if name not in spellings:
            raise PuzzleError(f"{key}: {quoted(value)} has no {name}. Add {name} = ... to it.")
    return {name: value[typed] for name, typed in spellings.items()}


def entries(key: str, value: object) -> list[object]:
    """A list. One entry needs no brackets."""
    if isinstance(value, Iterable) and not isinstance(value, str | dict | Cell):
        found = list(value)
    else:
        found = [] if value == "" else [value]
    check_count(len(found), f"entries in {key}")
    return found


def text(key: str, value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise PuzzleError(f"{key}: {quoted(value)} is not text. Put it in double quotes.")
    return str(value)


def number(key: str, value: object) -> int:
    if not (whole := re.fullmatch(r"\s*(-?[0-9]{1,9})(\.0*)?\s*", str(value))):
        raise PuzzleError(f"{key}: {quoted(value)} is not a whole number. Write it in digits.")
    return int(whole[1])


def flag(key: str, value: object) -> bool:
    if (word := str(value).strip().lower()) not in ("true", "yes", "false", "no"):
        raise PuzzleError(f"{key}: {quoted(value)} is neither true nor false. Write one of the two.")
    return word in ("true", "yes")


def cells(key: str, value: object) -> tuple[Cell, ...]:
    """A group of cells: one string, or a list of names."""
    names = [name for part in entries(key, value) for name in _names(str(part))]
    check_count(len(names), f"cells in one group of {key}", MOST_CELLS)
    with under(key):
        return cells_of(names)


def distinct_cells(key: str, value: object) -> tuple[Cell, ...]:
    """A repeat is most likely a slip for another cell, so it is not let pass."""
    group = cells(key, value)
    if len(set(group)) < len(group):
        raise PuzzleError(f"{key}: {max(group, key=group.count)} is there twice. Change or drop one.")
    return group


def cell(key: str, value: object) -> Cell:
    if len(group := cells(key, value)) != 1:
        raise PuzzleError(f"{key}: {quoted(value)} is not one cell. Write a name such as R4C7.")
    return group[0]


def lines(key: str, value: object) -> tuple[tuple[Cell, ...], ...]:
    """A list of lines. A flat list of single cells is one line, since no line is that short."""
    parts = entries(key, value)
    if parts and all(map(_is_one_name, parts)):
        parts = [parts]
    return tuple(cells(key, part) for part in parts)


def spelt_lines(drawn: Iterable[tuple[Cell, ...]]) -> list[object]:
    """What `lines` reads back, even for a draft's lines of one cell."""
    return [[spelt(line)] if len(line) == 1 else spelt(line) for line in drawn]


def _is_one_name(part: object) -> bool:
    return isinstance(part, str) and len(_names(part)) == 1


def _names(group: str) -> list[str]:
    return re.findall(r"[^\s,;]+", group)
