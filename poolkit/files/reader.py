"""The TOML puzzle file."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress

from poolkit.errors import PuzzleError, quoted
from poolkit.files import variants
from poolkit.files.typed_grids import givens_of
from poolkit.games import GAMES
from poolkit.grid import Cell, digit_of, grid_text
from poolkit.puzzle import Draft
from poolkit.rule import Rule
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.support import fields
from poolkit.support.limits import check_count, check_nesting
from poolkit.writers.toml import FORMAT

LINES = (Renban, Entropic)
CREDITS = ("title", "author", "source")
_KEYS = ("format", *CREDITS, "givens", *(line.key for line in LINES), "killer", "off")
_TABLES = {game.rule.key: game.rule.keys for game in GAMES.values()}


def read_toml(text: str) -> Draft:
    typed = _parsed(text)
    # The format comes first: a newer file may well have keys that are unknown here.
    for key, value in typed.items():
        if fields.plain(key) == "format" and (format_ := fields.number("format", value)) != FORMAT:
            mend = "Upgrade poolkit" if format_ > FORMAT else f"Write format = {FORMAT}"
            raise PuzzleError(f"format: the file is format {format_}, but this poolkit reads format {FORMAT}. {mend}.")
    outer = (*_KEYS, *variants.keys()) if _has_a_strange_key(typed) else _KEYS
    _check_places(typed, outer)
    file = fields.keyed("The file", typed, (*outer, *_TABLES))
    rules = tuple(_rules(file))
    check_count(len(rules), "clues")
    title, author, source = (fields.text(key, file.get(key, "")) for key in CREDITS)
    off = frozenset(fields.text("off", name).strip() for name in fields.entries("off", file.get("off", [])))
    with fields.under("givens"):
        givens = _givens(file.get("givens", ""))
    return Draft(givens, rules, title, author, source, off)


def _parsed(text: str) -> dict[str, object]:
    check_nesting(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        problem = str(error)
    # A word processor curls quotes and hardens spaces, and Python programmers write True.
    mended = re.sub("[\u201c\u201d\u201e]", '"', text).replace("\xa0", " ")
    mended = re.sub(r"(?im)= *+(true|false)(?= *+(#|$))", lambda flag: flag[0].lower(), mended)
    check_nesting(mended)
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(mended)
    lines = text.rstrip().split("\n")
    at = re.search(r"at line (\d+), column \d+\)$", problem)
    number = min(int(at[1]), len(lines)) if at else len(lines)
    cause = problem.rpartition(" (at ")[0][:80]
    if re.search("overwrite|twice|Duplicate", cause):
        mend = "Give each key once"
    elif "\\" in lines[number - 1]:
        mend = "Write a backslash twice"
    else:
        mend = "Put text in double quotes and commas between entries, and close every quote and bracket"
    raise PuzzleError(f"The TOML breaks at line {number}, {quoted(lines[number - 1].strip())}: {cause}. {mend}.")


def _has_a_strange_key(typed: Mapping[str, object]) -> bool:
    """Only then are the installed variants looked up, since that is slow."""
    for key, value in typed.items():
        name = fields.plain(key)
        if name not in (*_KEYS, *_TABLES):
            return True
        if name in _TABLES and isinstance(value, dict) and set(map(fields.plain, value)).difference(_TABLES[name]):
            return True
    return False


def _check_places(typed: Mapping[str, object], outer: tuple[str, ...]) -> None:
    """In TOML a key belongs to the heading above it, which is easy to forget."""
    for key, value in typed.items():
        homes = [f"[{game.rule.key}]" for game in GAMES.values() if fields.plain(key) in game.rule.keys]
        if homes:
            raise PuzzleError(f"The key {quoted(key)} belongs to a table. Put it under {' or '.join(homes)}.")
        if isinstance(value, dict) and any(fields.plain(key) == game.rule.key for game in GAMES.values()):
            for inner in value:
                if fields.plain(inner) in outer:
                    raise PuzzleError(
                        f"The key {quoted(inner)} is under [{fields.plain(key)}]. Move it above that line."
                    )


def _givens(value: object) -> str:
    if isinstance(value, dict):
        grid = {Cell.of(name): digit_of(digit, Cell.of(name)) for name, digit in value.items()}
        if len(grid) < len(value):
            named = [Cell.of(name) for name in value]
            raise PuzzleError(f"{max(grid, key=named.count)} is there twice. Keep one.")
        return grid_text(grid)
    if isinstance(value, list):
        rows = [value] if len(value) > 20 else value
        value = "\n".join(map(_row_text, rows))
    return givens_of(str(value)) if str(value).strip() else grid_text({})


def _row_text(row: object) -> str:
    return ",".join(map(str, row)) if isinstance(row, list) else str(row)


def _rules(file: Mapping[str, object]) -> Iterator[Rule]:
    for kind in LINES:
        yield from map(kind, fields.lines(kind.key, file.get(kind.key, [])))
    for entry in fields.entries("killer", file.get("killer", [])):
        cage = fields.keyed("killer", entry, ("cells", "sum"), needs=["cells"])
        total = fields.number("killer: sum", cage["sum"]) if "sum" in cage else None
        yield Killer(fields.cells("killer", cage["cells"]), total)
    for key in sorted(file.keys() - {*_KEYS, *_TABLES}):
        yield from variants.read(key, file[key])
    games = [game for game in GAMES.values() if game.rule.key in file]
    if len(games) > 1:
        raise PuzzleError(f"The file has both [{games[0].rule.key}] and [{games[1].rule.key}]. Keep one table.")
    for game in games:
        if not isinstance(section := file[game.rule.key], dict):
            raise PuzzleError(
                f"{game.rule.key}: {quoted(section)} is no section. Write [{game.rule.key}] above its keys."
            )
        yield game.rule.read(fields.keyed(f"[{game.rule.key}]", section, game.rule.keys))
